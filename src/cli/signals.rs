//! Ctrl-C, and the other signals that ask the command to end.

use std::sync::LazyLock;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::control::Control;
use crate::file;

/// The exit status after Ctrl-C, as shells have it.
pub(super) const INTERRUPTED: u8 = 130;
/// How long canceled work may take to stop by itself. A blocked pipe or another crate's long loop
/// never looks at the cancellation.
const GRACE: Duration = Duration::from_millis(400);
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

/// The control that signals cancel. From the first call on, they leave no temporary file.
pub(super) fn control() -> Control {
    static CONTROL: LazyLock<Control> = LazyLock::new(|| {
        let control = Control::new();
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
            // Without a handler, the signal still ends the process.
            let _ = flag::register(signal, control.cancellation());
        }
        // With a handler, a write past `ulimit -f` fails like any other, and does not end the process.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Control::new().cancellation());
        let is_canceled = control.cancellation();
        let _ = thread::Builder::new().spawn(move || {
            while !is_canceled.load(Ordering::Relaxed) {
                thread::sleep(WATCH_INTERVAL);
            }
            thread::sleep(GRACE);
            file::remove_all_and(|| signal_hook::low_level::exit(INTERRUPTED.into()));
        });
        control
    });
    CONTROL.clone()
}

/// SIGHUP, unless `nohup` has had it ignored, which a handler would undo.
///
/// Only Linux tells that without `unsafe`. Elsewhere a terminal does: `nohup` leaves no output on one.
#[cfg(unix)]
fn hangup() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    use std::io::{self, IsTerminal};

    let is_heeded = || {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        Some(u128::from_str_radix(ignored.trim(), 16).ok()? >> (SIGHUP - 1) & 1 == 0)
    };
    let has_terminal = || io::stdout().is_terminal() || io::stderr().is_terminal();
    is_heeded().unwrap_or_else(has_terminal).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<i32> {
    None
}
