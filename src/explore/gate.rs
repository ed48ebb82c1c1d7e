//! Bounds the work that is under way.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::control::Control;
use crate::error::Result;

/// Work that waits looks this often whether it has been canceled.
const GLANCE: Duration = Duration::from_millis(20);

/// It lets a few through at a time.
pub(super) struct Gate {
    free_places: Mutex<usize>,
    freed: Condvar,
}

/// The place is free again once this is dropped.
pub(super) struct Place<'a>(&'a Gate);

impl Gate {
    pub(super) fn new(places: usize) -> Self {
        Self { free_places: Mutex::new(places), freed: Condvar::new() }
    }

    /// Waits for a place, unless the work is canceled first.
    pub(super) fn enter(&self, control: &Control) -> Result<Place<'_>> {
        let mut free = self.free_places.lock().unwrap_or_else(PoisonError::into_inner);
        while *free == 0 {
            free = self.freed.wait_timeout(free, GLANCE).unwrap_or_else(PoisonError::into_inner).0;
            control.check()?;
        }
        *free -= 1;
        Ok(Place(self))
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        *self.0.free_places.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        self.0.freed.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_waits_for_a_place_until_it_is_canceled() {
        let (gate, canceled) = (Gate::new(2), Control::new());
        canceled.cancel();
        let places = [gate.enter(&canceled).unwrap(), gate.enter(&canceled).unwrap()];
        assert!(gate.enter(&canceled).is_err());
        std::thread::scope(|scope| {
            let waiting = scope.spawn(|| gate.enter(&Control::new()).is_ok());
            drop(places);
            assert!(waiting.join().unwrap());
        });
    }
}
