//! The table of drawing options, for the signatures and the docstrings of other languages.

use serde::Serialize;

use crate::options::{OptionSpec, SPECS, ValueKind};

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
    /// Whether it takes a list of those too.
    pub repeats: bool,
    /// The keywords of a [`ValueKind::Choice`].
    pub choices: Vec<&'static str>,
}

/// In the order of the manual.
pub fn drawing_options() -> Vec<OptionRow> {
    let row = |spec: &OptionSpec| OptionRow {
        key: spec.key,
        group: spec.group,
        help: spec.help.trim(),
        kind: spec.kind(),
        repeats: spec.repeats,
        choices: (spec.choices)(),
    };
    SPECS.iter().map(row).collect()
}
