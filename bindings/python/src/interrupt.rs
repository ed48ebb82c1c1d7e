//! Runs work without the GIL, and stops it on Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use triomino::{Control, Error};

use crate::diagnostics::OrRaise;

/// How often Python gets to run its handlers of signals.
const WATCH_INTERVAL: Duration = Duration::from_millis(50);
/// How long canceled work may take to stop and to remove its temporary file. Work that is within
/// another crate's long loop is then left to end by itself, and saves nothing.
const GRACE: Duration = Duration::from_millis(400);
/// That of a program's main thread, on which the command does the same work.
const STACK_BYTES: usize = 8 << 20;

/// Only the main thread hears of signals, so it waits while another does the work.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Control) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let (control, (sender, receiver)) = (Control::new(), mpsc::channel());
    let own = control.clone();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || drop(sender.send(work(own))))?;
    let waited = py.detach(move || {
        loop {
            match receiver.recv_timeout(WATCH_INTERVAL) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err(
                        "this is a bug in triomino; please report it",
                    ));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Err(interruption) = Python::attach(|py| py.check_signals()) {
                control.cancel();
                let _ = receiver.recv_timeout(GRACE);
                return Err(interruption);
            }
        }
    });
    waited?.or_raise()
}
