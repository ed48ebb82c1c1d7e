//! The kind of value that each option takes, for the controls and the types of the front ends.

use serde::Serialize;

use super::table::OptionSpec;
use super::values::Syntax;

/// What an option takes. Each also takes the text of the command line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ValueKind {
    /// A boolean.
    Switch,
    /// A boolean, or a number.
    Optional,
    /// A whole number.
    Number,
    /// A keyword.
    Choice,
    /// A number with a unit.
    Length,
    /// A name, or two lengths.
    Paper,
    /// One color.
    Color,
    /// A name, colors, or a file.
    Palette,
    /// A file.
    File,
    /// Several numbers.
    Numbers,
    /// Any text.
    Text,
}

impl OptionSpec {
    pub(crate) fn kind(&self) -> ValueKind {
        match (self.form, self.key, self.value_name) {
            _ if self.names_file => ValueKind::File,
            _ if !(self.choices)().is_empty() => ValueKind::Choice,
            (Syntax::Switch, ..) => ValueKind::Switch,
            (Syntax::Optional(_), ..) => ValueKind::Optional,
            (Syntax::Number, ..) => ValueKind::Number,
            (_, "palette", _) => ValueKind::Palette,
            (_, "crop" | "highlight", _) => ValueKind::Numbers,
            (_, "paper", _) | (.., "PAPER") => ValueKind::Paper,
            (.., "LEN" | "LEN|PERCENT") => ValueKind::Length,
            (.., "COLOR") => ValueKind::Color,
            _ => ValueKind::Text,
        }
    }
}
