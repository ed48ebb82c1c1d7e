//! The crate's error: one or more problems that stop the work.

use std::path::Path;
use std::{fmt, io};

use crate::diagnostic::{Diagnostic, DiagnosticKind, Location, Severity};
use crate::note::Note;
use crate::words::shown;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument, an option or an input file cannot be used as given.
    Invalid,
    /// The request is larger than one of the documented limits.
    Limit,
    /// A matrix was read, but it is not a tiling by L-triominoes.
    Faulty,
    /// Reading or writing failed.
    Io,
    /// The work was canceled through its [`Control`](crate::Control).
    Canceled,
    /// A board has no tiling, and that has been proved.
    Untileable,
}

impl DiagnosticKind for ErrorKind {
    const SEVERITY: Severity = Severity::Error;
}

type Problem = Diagnostic<ErrorKind>;

/// Why work was refused or failed. A request with several bad options has a
/// [diagnostic](Self::diagnostics) for each, and prints each on a line of its own.
#[derive(Debug)]
pub struct Error {
    /// At least one.
    problems: Vec<Problem>,
    notes: Vec<Note>,
    source: Option<io::Error>,
}

impl Error {
    /// What sort of thing went wrong first.
    pub fn kind(&self) -> ErrorKind {
        self.problems[0].kind
    }

    /// Each thing that went wrong. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic<ErrorKind>] {
        &self.problems
    }

    /// What a reader skipped or inferred before the work failed, which may explain why it did.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// What the system reported, if reading or writing failed. The message has its text.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.source.as_ref().map(io::Error::kind)
    }

    /// `message` has [placeholders](crate::message).
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Problem::new(kind, message).into()
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// An input file that cannot be opened is a bad argument, not failed work.
    pub(crate) fn unreadable(path: &Path, error: io::Error) -> Self {
        // A world that words its own errors gives its own remedy.
        let remedy = if error.get_ref().is_some() { "" } else { "; check the path" };
        let message = format!("cannot read {}: {error}{remedy}", shown(path.display()));
        Self { source: Some(error), ..Self::invalid(message) }
    }

    /// Changes each problem.
    pub(crate) fn map(self, change: impl Fn(Problem) -> Problem) -> Self {
        Self { problems: self.problems.into_iter().map(change).collect(), ..self }
    }

    /// Puts `notes` before any that it has.
    pub(crate) fn with_notes(mut self, notes: &[Note]) -> Self {
        self.notes.splice(..0, notes.iter().cloned());
        self
    }

    pub(crate) fn without_notes(self) -> Self {
        Self { notes: Vec::new(), ..self }
    }

    /// Names the option at fault, which the message need not do.
    pub(crate) fn about(self, option: &str) -> Self {
        self.map(|problem| problem.about(option))
    }

    /// Names the option at fault, and puts it before the message.
    pub(crate) fn of_option(self, option: &str) -> Self {
        self.within(format_args!("‹{option}›")).about(option)
    }

    /// Puts `context` before the message.
    pub(crate) fn within(self, context: impl fmt::Display) -> Self {
        self.map(|problem| problem.within(&context))
    }

    /// Puts `advice` after the message.
    pub(crate) fn followed_by(self, advice: &str) -> Self {
        self.map(|mut problem| {
            problem.message.0 += &format!("; {advice}");
            problem
        })
    }

    /// Names the template or the figure file, unless a file is named already.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        self.map(|problem| problem.located(&Location { file: Some(path.to_owned()), line: None }))
    }

    /// The same problems, as one kind.
    pub(crate) fn of_kind(self, kind: ErrorKind) -> Self {
        self.map(|problem| Problem { kind, ..problem })
    }

    /// Names the input that could not be read, which makes any failure one of the arguments.
    pub(crate) fn reading(self, name: impl fmt::Display) -> Self {
        let kind = if self.kind() == ErrorKind::Io { ErrorKind::Invalid } else { self.kind() };
        self.of_kind(kind).within(shown(name))
    }

    /// Names the destination of a failed write, and adds the usual remedy.
    pub(crate) fn writing(self, path: &Path) -> Self {
        use io::ErrorKind::*;
        // The innermost destination is the one that failed.
        let is_bare = |source: &&io::Error| self.problems[0].message.0 == source.to_string();
        let Some(source) = self.source.as_ref().filter(is_bare) else { return self };
        let context = format!("cannot write {}", shown(path.display()));
        let remedy = match source.kind() {
            NotFound => "create its folder first",
            PermissionDenied | ReadOnlyFilesystem => "choose a place that you may write to",
            StorageFull | QuotaExceeded | FileTooLarge => "free some space or choose another disk",
            IsADirectory => "name a file, not a folder",
            NotADirectory | AlreadyExists => "a file is in the way, so choose another name",
            _ => return self.within(context),
        };
        self.followed_by(remedy).within(context)
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.io_kind() == Some(io::ErrorKind::BrokenPipe)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Error {}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem], notes: Vec::new(), source: None }
    }
}

impl From<io::Error> for Error {
    fn from(source: io::Error) -> Self {
        let error = Self::new(ErrorKind::Io, source.to_string());
        Self { source: Some(source), ..error }
    }
}

/// Collects errors, so that all bad options are reported at once.
#[derive(Debug, Default)]
pub(crate) struct Errors(Option<Error>);

impl Errors {
    pub(crate) fn push(&mut self, error: Error) {
        let Some(all) = &mut self.0 else { return self.0 = Some(error) };
        for problem in error.problems {
            if !all.problems.contains(&problem) {
                all.problems.push(problem);
            }
        }
        all.notes.extend(error.notes);
        all.source = all.source.take().or(error.source);
    }

    /// The value, or else `None` after keeping the error.
    pub(crate) fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    /// Fails with all errors so far, if there are any.
    pub(crate) fn check(self) -> Result<()> {
        self.0.map_or(Ok(()), Err)
    }

    /// `result`, unless it failed or there were errors before it.
    pub(crate) fn and<T>(mut self, result: Result<T>) -> Result<T> {
        match result {
            Ok(value) => self.check().map(|()| value),
            Err(error) if self.0.is_none() => Err(error),
            Err(error) => {
                self.push(error);
                Err(self.0.expect("an error was just kept"))
            }
        }
    }
}
