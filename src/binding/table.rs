//! The table of drawing options, for the signatures and the docstrings of other languages.

use serde::Serialize;

use crate::options::{OptionSpec, SPECS, Syntax};

/// One drawing option.
#[derive(Debug, Clone, Serialize)]
pub struct OptionRow {
    /// As in `font-size`.
    pub key: &'static str,
    /// As in `Text`.
    pub group: &'static str,
    /// What it does, with other options named by their flags.
    pub help: &'static str,
    /// What it takes.
    pub kind: ValueKind,
    /// The keywords of a [`ValueKind::Choice`].
    pub choices: Vec<&'static str>,
}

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

/// In the order of the manual.
pub fn drawing_options() -> Vec<OptionRow> {
    let row = |spec: &OptionSpec| OptionRow {
        key: spec.key,
        group: spec.group,
        help: spec.help.trim(),
        kind: kind_of(spec),
        choices: (spec.choices)(),
    };
    SPECS.iter().map(row).collect()
}

fn kind_of(spec: &OptionSpec) -> ValueKind {
    match (spec.form, spec.key, spec.value_name) {
        _ if spec.names_file => ValueKind::File,
        _ if !(spec.choices)().is_empty() => ValueKind::Choice,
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
