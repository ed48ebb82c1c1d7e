//! Tiles one board at a time, and keeps the last. That may take seconds, and most changes leave the
//! board as it is.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use super::gate::Gate;
use crate::board_spec::ChosenBoard;
use crate::coloring::find_classes;
use crate::control::Control;
use crate::diagnostic::Diagnostic;
use crate::error::{ErrorKind, Result};
use crate::options::Options;
use crate::tiling::{Region, Tiling};

/// The page drops a question just before it asks the next, which is often about the same board. So a
/// tiling that nobody waits for goes on for this long.
const GRACE: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(super) struct TiledBoard {
    /// The bare board, if there is an obstacle.
    pub tiling: Tiling,
    /// Why no tiling was found.
    pub obstacle: Option<Diagnostic<ErrorKind>>,
}

/// A region and its seed. Each question that waits for their tiling holds one share of this.
type Job = Arc<(Region, u64)>;

pub(super) struct Tilings {
    last: Mutex<Option<(Job, TiledBoard)>>,
    under_way: Mutex<Weak<(Region, u64)>>,
    turn: Gate,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tilings {
    pub(super) fn new() -> Self {
        Self { last: Mutex::default(), under_way: Mutex::default(), turn: Gate::new(1) }
    }

    pub(super) fn of(
        &self,
        board: &ChosenBoard,
        options: &Options,
        control: &Control,
    ) -> Result<TiledBoard> {
        let tiling = match board {
            ChosenBoard::Tiled(tiling) => tiling.clone(),
            ChosenBoard::Untiled(region) if options.is_bare() => Tiling::bare(region),
            ChosenBoard::Untiled(region) => {
                let job = Arc::new((region.clone(), options.seed_or_default()));
                let touch = options.touch_or_default();
                return self.do_once(job, control, |job, control| {
                    let board = tile(job, control)?;
                    find_classes(&board.tiling, touch, control).map(|()| board)
                });
            }
        };
        Ok(TiledBoard { tiling, obstacle: None })
    }

    fn do_once(
        &self,
        job: Job,
        control: &Control,
        tile: impl FnOnce(&Job, &Control) -> Result<TiledBoard>,
    ) -> Result<TiledBoard> {
        let known = |job: &Job| {
            let last = locked(&self.last);
            last.as_ref().filter(|(other, _)| other == job).map(|(_, board)| board.clone())
        };
        if let Some(board) = known(&job) {
            return Ok(board);
        }
        let job = locked(&self.under_way).upgrade().filter(|other| *other == job).unwrap_or(job);
        let _turn = self.turn.enter(control)?;
        if let Some(board) = known(&job) {
            return Ok(board);
        }
        // The last one may take as much memory as the next.
        *locked(&self.last) = None;
        *locked(&self.under_way) = Arc::downgrade(&job);
        let board = tile(&job, &while_wanted(&job, control))?;
        *locked(&self.last) = Some((job, board.clone()));
        Ok(board)
    }
}

fn tile(job: &Job, control: &Control) -> Result<TiledBoard> {
    let (region, seed) = &**job;
    match region.tile(*seed, control) {
        Ok(tiling) => Ok(TiledBoard { tiling, obstacle: None }),
        Err(error) if error.kind() == ErrorKind::Canceled => Err(error),
        Err(error) => Ok(TiledBoard {
            tiling: Tiling::bare(region),
            obstacle: Some(error.diagnostics()[0].clone()),
        }),
    }
}

/// It cancels `job` once the question that began it is canceled, and no other has come to wait.
fn while_wanted(job: &Job, first: &Control) -> Control {
    let (job, own) = (Arc::downgrade(job), first.clone());
    let unwanted_since = Mutex::new(None);
    first.until(move || {
        if !own.is_canceled() {
            return false;
        }
        let mut since = locked(&unwanted_since);
        if job.strong_count() > 1 {
            *since = None;
            return false;
        }
        since.get_or_insert_with(Instant::now).elapsed() > GRACE
    })
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    fn job(cols: u32) -> Job {
        Arc::new((Region::rectangle(2, cols).unwrap(), 0))
    }

    fn canceled() -> Control {
        let control = Control::new();
        control.cancel();
        control
    }

    #[test]
    fn a_tiling_that_nobody_waits_for_is_canceled() {
        let endless = |_: &Job, control: &Control| loop {
            control.check()?;
        };
        assert!(Tilings::new().do_once(job(3), &canceled(), endless).is_err());
    }

    #[test]
    fn a_later_question_takes_over_the_tiling_of_one_that_was_dropped() {
        let tilings = Tilings::new();
        let never = |_: &Job, _: &Control| panic!("it was tiled again");
        thread::scope(|scope| {
            let slowly = |first: &Job, control: &Control| {
                scope.spawn(|| tilings.do_once(job(3), &Control::new(), never).unwrap());
                while Arc::strong_count(first) == 1 {
                    thread::yield_now();
                }
                control.check()?;
                thread::sleep(2 * GRACE);
                tile(first, control)
            };
            tilings.do_once(job(3), &canceled(), slowly).unwrap();
        });
        assert_eq!(tilings.do_once(job(3), &canceled(), never).unwrap().tiling.piece_count(), 2);
        assert_eq!(tilings.do_once(job(6), &canceled(), tile).unwrap().tiling.piece_count(), 4);
    }
}
