//! Errors, warnings and notes in the page's words, each with the field that it belongs beside.

use serde::Serialize;

use crate::diagnostic::{Diagnostic, DiagnosticKind, Severity};
use crate::error::{Error, ErrorKind};
use crate::limits;
use crate::note::{Note, NoteKind};

/// The keys whose labels are in capitals.
const ACRONYMS: [&str; 4] = ["qr", "dpi", "rgb", "cmyk"];

#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Problem {
    severity: &'static str,
    /// A key of the state.
    field: Option<String>,
    message: String,
}

impl Problem {
    pub(super) fn new<K: DiagnosticKind>(diagnostic: &Diagnostic<K>) -> Self {
        Self {
            severity: match K::SEVERITY {
                Severity::Error => "error",
                Severity::Warning => "warning",
                Severity::Note => "note",
            },
            field: diagnostic.option().map(String::from),
            message: with_quotes(&diagnostic.spelled(as_field)),
        }
    }

    /// The page draws attention to an option that it shows, and that the picture does not follow.
    pub(super) fn of_note(note: &Note) -> Self {
        match note.kind() {
            NoteKind::GaveWay => Self { severity: "substitution", ..Self::new(note) },
            _ => Self::new(note),
        }
    }

    /// Work is canceled when its client has left, or when its time is up. Only the second is read.
    pub(super) fn all_of(error: &Error) -> Vec<Self> {
        if error.kind() != ErrorKind::Canceled {
            return error.diagnostics().iter().map(Self::new).collect();
        }
        Self::all_of(&Error::limit(format!(
            "this takes over {} s, the limit in the explorer; make it smaller, or run the command",
            limits::ANSWER_SECONDS
        )))
    }

    pub(super) fn beside(self, field: &str) -> Self {
        Self { field: Some(field.to_owned()), ..self }
    }
}

/// All that `error` says, as plain text.
pub(super) fn message(error: &Error) -> String {
    Problem::all_of(error).into_iter().map(|problem| problem.message).collect::<Vec<_>>().join("\n")
}

/// What the page calls the field of `key`.
pub(super) fn label(key: &str) -> String {
    match key.split_at_checked(1) {
        _ if ACRONYMS.contains(&key) => key.to_uppercase(),
        Some((first, rest)) if key != "k" => first.to_uppercase() + &rest.replace('-', " "),
        _ => key.to_owned(),
    }
}

/// The help of an option, which the table has as the command prints it.
pub(super) fn help(text: &str) -> String {
    let word = |word: &str| word.strip_prefix("--").map_or_else(|| word.to_owned(), label);
    with_quotes(&text.trim().split(' ').map(word).collect::<Vec<_>>().join(" "))
}

/// A terminal's backticks become quotation marks. Users' text may bring an odd one, which stays.
fn with_quotes(text: &str) -> String {
    let (mut quoted, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('`')
        && let Some((inside, after)) = after.split_once('`')
    {
        quoted += &format!("{before}“{inside}”");
        rest = after;
    }
    quoted + rest
}

fn as_field(key: &str, value: Option<&str>) -> String {
    match value {
        None | Some("true") => label(key),
        Some("false") => format!("{} off", label(key)),
        Some(value) => format!("{} “{value}”", label(key)),
    }
}
