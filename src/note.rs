//! What is worth knowing though nothing is amiss.

use crate::diagnostic::{Diagnostic, DiagnosticKind, Severity};

/// What a [`Note`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoteKind {
    /// A reader skipped or inferred something, such as a title line above a matrix.
    Inferred,
    /// Another option may suit this picture better.
    Advice,
    /// Something is drawn more plainly than elsewhere, such as pieces too small for their style.
    Simplified,
    /// A template's value does not suit the board, and is not used.
    GaveWay,
    /// Another run, or another machine, may give another picture.
    MayVary,
}

impl DiagnosticKind for NoteKind {
    const SEVERITY: Severity = Severity::Note;
}

/// Something that is worth knowing though nothing is amiss.
pub type Note = Diagnostic<NoteKind>;

/// What a reader has to say of its input.
pub(crate) fn inferred(messages: Vec<String>) -> Vec<Note> {
    messages.into_iter().map(|message| Note::new(NoteKind::Inferred, message)).collect()
}
