//! Messages, progress and standard output.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::signals;
use crate::control::Control;
use crate::diagnostic::{Diagnostic, DiagnosticKind, Severity};
use crate::error::{Error, Result};
use crate::options::flag;
use crate::warning::Warning;
pub(super) use crate::world::is_stdio;
use crate::{file, limits};

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(250);

/// The bar for one picture, and the one for a gallery.
pub(super) const SHARE_BAR: &str = "{wide_bar} {percent:>3}%  {eta} left";
pub(super) const COUNT_BAR: &str =
    "{wide_bar} {human_pos}/{human_len} pictures  {per_sec:0}  {eta} left";

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub(super) struct Terminal {
    /// How many threads to use; the output never depends on it [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::THREADS as i64))]
    threads: Option<u16>,
    /// Shows no progress, notes or warnings
    #[arg(short, long, global = true)]
    quiet: bool,
}

/// Writes to standard output.
pub(super) fn print(fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    fill(&mut out)
        .and_then(|()| Ok(out.flush().and_then(|()| file::check_stdout())?))
        .map_err(|error| error.writing(Path::new("to standard output")))
}

/// Writes to a file, or to standard output for `-`.
pub(super) fn deliver(
    path: &Path,
    control: &Control,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    if is_stdio(path) { print(fill) } else { file::save(path, control, fill) }
}

/// Options are flags, unless the problem lies in a file, where they are keys.
pub(super) fn spelled<K: DiagnosticKind>(diagnostic: &Diagnostic<K>) -> String {
    match diagnostic.line() {
        Some(_) => diagnostic.to_string(),
        None => diagnostic.spelled(flag),
    }
}

/// A message that cannot be shown is no reason to fail.
fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

impl Terminal {
    /// 0 means one a core.
    pub(super) fn threads(&self) -> usize {
        self.threads.map_or(0, usize::from)
    }

    pub(super) fn error(&self, error: &Error) {
        self.report(error.notes());
        self.report(error.diagnostics());
    }

    /// Shows errors, and unless the command is quiet, warnings and notes.
    pub(super) fn report<K: DiagnosticKind>(&self, diagnostics: &[Diagnostic<K>]) {
        for text in diagnostics.iter().map(spelled) {
            match K::SEVERITY {
                Severity::Error => say(format_args!("error: {text}")),
                Severity::Warning => self.tell(format_args!("warning: {text}")),
                Severity::Note => self.note(text),
            }
        }
    }

    pub(super) fn tell(&self, message: impl Display) {
        if !self.quiet {
            say(message);
        }
    }

    pub(super) fn note(&self, note: impl Display) {
        self.tell(format_args!("note: {note}"));
    }

    /// Warns of an option that was given and changes nothing.
    pub(super) fn warn_unused(&self, option: &'static str, reason: &str) {
        self.report(&[Warning::unused(option, reason)]);
    }

    /// Runs `work` that writes to `path`, with a progress bar in the given style.
    pub(super) fn watch<T>(
        &self,
        path: &Path,
        style: &'static str,
        work: impl FnOnce(Control) -> Result<T>,
    ) -> Result<T> {
        let control = if is_stdio(path) { Control::new() } else { signals::control() };
        let mut control = control.threads(self.threads());
        let bar = Arc::new(OnceLock::new());
        if !self.quiet
            && io::stderr().is_terminal()
            && !(is_stdio(path) && io::stdout().is_terminal())
        {
            let (bar, start) = (bar.clone(), Instant::now());
            control = control.on_progress(move |done, total| {
                if start.elapsed() > PATIENCE {
                    let make = || {
                        let style = ProgressStyle::with_template(style)
                            .unwrap_or_else(|_| ProgressStyle::default_bar());
                        let bar = ProgressBar::new(total).with_style(style).with_position(done);
                        bar.reset_eta();
                        bar
                    };
                    bar.get_or_init(make).update(|state| {
                        state.set_len(total);
                        state.set_pos(done);
                    });
                }
            });
        }
        let result = work(control);
        bar.get().inspect(|bar| bar.finish_and_clear());
        result
    }
}
