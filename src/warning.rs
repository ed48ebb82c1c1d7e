//! What a user should know about a picture that was drawn all the same.

use crate::diagnostic::{Diagnostic, DiagnosticKind, Severity};

/// What a [`Warning`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// Something that was asked for is not drawn, such as labels too small to read.
    LeftOut,
    /// Something is drawn otherwise than it was asked for, such as a margin that was widened.
    Adjusted,
    /// An option changes nothing in this picture, or not what it is meant to.
    NoEffect,
    /// A length in a file is so small on paper that its unit seems to be missing.
    MissingUnit,
    /// Two colors are hard to tell apart.
    CloseColors,
    /// Something is too fine to print.
    TooFineToPrint,
    /// Common viewers will refuse the file, or draw it slowly.
    HeavyFile,
    /// A gallery's folder holds files that this run keeps as they are.
    KeptFiles,
    /// A logo has too few pixels for the size at which it is drawn.
    TooCoarse,
}

impl DiagnosticKind for WarningKind {
    const SEVERITY: Severity = Severity::Warning;
}

/// A problem that does not stop the work.
pub type Warning = Diagnostic<WarningKind>;

impl Warning {
    /// The warning for an option that was given and changes nothing. `reason` follows `since`.
    pub(crate) fn unused(option: &str, reason: &str) -> Self {
        Self::new(WarningKind::NoEffect, format!("‹{option}› has no effect, since {reason}"))
    }
}

/// Warnings in the order in which they arose, each once.
#[derive(Debug, Clone, Default)]
pub(crate) struct Warnings(Vec<Warning>);

impl Warnings {
    pub(crate) fn push(&mut self, warning: Warning) {
        if !self.0.contains(&warning) {
            self.0.push(warning);
        }
    }

    /// Adds a warning about one option.
    pub(crate) fn add(
        &mut self,
        option: &'static str,
        kind: WarningKind,
        message: impl Into<String>,
    ) {
        self.push(Warning::new(kind, message).about(option));
    }

    pub(crate) fn extend(&mut self, warnings: impl IntoIterator<Item = Warning>) {
        warnings.into_iter().for_each(|warning| self.push(warning));
    }

    pub(crate) fn append(&mut self, others: &Self) {
        others.0.iter().for_each(|warning| self.push(warning.clone()));
    }

    pub(crate) fn into_vec(self) -> Vec<Warning> {
        self.0
    }
}
