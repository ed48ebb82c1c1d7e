//! What errors, warnings and notes have in common: a kind, the option at fault, a message, and
//! remedies.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::message::{Message, Remedy, as_key};
use crate::words::shown;

/// How much a [`Diagnostic`] matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The work was refused, or it failed.
    Error,
    /// The work was done, and something is amiss with the result.
    Warning,
    /// Nothing is amiss.
    Note,
}

/// The kinds of one severity: [`ErrorKind`](crate::ErrorKind), [`WarningKind`](crate::WarningKind)
/// or [`NoteKind`](crate::NoteKind).
pub trait DiagnosticKind: Copy {
    /// That of all these kinds.
    const SEVERITY: Severity;
}

/// Where a key stands in a template or a figure. Later ones are greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Line {
    /// In text, from 1.
    Number(usize),
    /// A figure that is given as data has only its panels and their annotations, each from 1.
    Data { panel: Option<usize>, annotation: Option<usize> },
}

impl Default for Line {
    fn default() -> Self {
        Self::Number(1)
    }
}

/// What stands before a message.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(line) => write!(f, "line {line}: "),
            Self::Data { panel, annotation } => {
                panel.iter().try_for_each(|number| write!(f, "panel {number}: "))?;
                annotation.iter().try_for_each(|number| write!(f, "annotation {number}: "))
            }
        }
    }
}

/// A place in a template or a figure file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Location {
    pub file: Option<PathBuf>,
    pub line: Option<Line>,
}

/// What stands before a message.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{}: ", file.display()))?;
        self.line.iter().try_for_each(|line| line.fmt(f))
    }
}

/// One problem of an [`Error`](crate::Error), a [`Warning`](crate::Warning) or a
/// [`Note`](crate::Note). It prints as a sentence with the cause and the remedy.
///
/// ```
/// use triomino::{Board, Cell, Format, Options, Picture, Remedy, WarningKind};
///
/// let options = Options::new().set("labels", "number")?.set("cell", "4")?;
/// let picture = Picture::new(Board::new(3, Cell::new(0, 0))?, &options)?;
/// let warning = &picture.warnings(Format::Png)?[0];
/// assert_eq!((warning.kind(), warning.option()), (WarningKind::LeftOut, Some("labels")));
/// assert_eq!(warning.remedies(), [Remedy::Change { option: "crop".into() }]);
/// assert!(warning.spelled(|option, _| option.to_uppercase()).ends_with("cells with CROP"));
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Diagnostic<K> {
    pub(crate) kind: K,
    pub(crate) option: Option<String>,
    pub(crate) location: Location,
    pub(crate) message: Message,
    /// The first and the last of the cells that it is about, each as a row and a column.
    pub(crate) cells: Option<[(u32, u32); 2]>,
}

impl<K: DiagnosticKind> Diagnostic<K> {
    /// Whether it is an error, a warning or a note.
    pub fn severity(&self) -> Severity {
        K::SEVERITY
    }

    /// What it is about.
    pub fn kind(&self) -> K {
        self.kind
    }

    /// The name of the option at fault, such as `labels`, if there is one.
    pub fn option(&self) -> Option<&str> {
        self.option.as_deref()
    }

    /// The template or the figure file that is at fault, if one is.
    pub fn file(&self) -> Option<&Path> {
        self.location.file.as_deref()
    }

    /// The line of the template or the figure file, from 1.
    pub fn line(&self) -> Option<usize> {
        match self.location.line? {
            Line::Number(line) => Some(line),
            Line::Data { .. } => None,
        }
    }

    /// The sentence, without the file and the line.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// The changes to options that it suggests.
    pub fn remedies(&self) -> Vec<Remedy> {
        self.message.remedies()
    }

    /// The file, the line and the sentence, with each option as `spell` writes it from its name
    /// and any value.
    pub fn spelled(&self, spell: impl Fn(&str, Option<&str>) -> String) -> String {
        format!("{}{}", self.location, self.message.spelled(spell))
    }

    /// `message` has [placeholders](crate::message).
    pub(crate) fn new(kind: K, message: impl Into<String>) -> Self {
        let message = Message(message.into());
        let option = message.cause().map(String::from);
        Self { kind, option, location: Location::default(), message, cells: None }
    }

    /// Names the option at fault.
    pub(crate) fn about(self, option: &str) -> Self {
        Self { option: Some(option.to_owned()), ..self }
    }

    /// Puts `context` before the message, and before any location, which becomes part of the text.
    pub(crate) fn within(self, context: impl fmt::Display) -> Self {
        let location = shown(&self.location);
        let message = Message(format!("{location}{}", self.message.0));
        Self { message, location: Location::default(), ..self }.prefixed(context)
    }

    /// Puts `context` between the location and the message.
    pub(crate) fn prefixed(self, context: impl fmt::Display) -> Self {
        Self { message: Message(format!("{context}: {}", self.message.0)), ..self }
    }

    /// Gives it the parts of `location` that it lacks. One that names a file is whole.
    pub(crate) fn located(mut self, location: &Location) -> Self {
        if self.location.file.is_none() {
            self.location.file.clone_from(&location.file);
            self.location.line = self.location.line.or(location.line);
        }
        self
    }
}

impl<K: DiagnosticKind> fmt::Display for Diagnostic<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(as_key))
    }
}
