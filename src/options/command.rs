//! Spells options as flags, and whole commands for metadata and for the pages. No other part of
//! the library does.

use std::borrow::Cow;
use std::fmt;

use super::table::{Options, spec};
use super::values::Syntax;

/// Puts quotes around a word, as one kind of shell needs them.
type Quoting = fn(Cow<'_, str>) -> Cow<'_, str>;

/// A command line. It prints for a POSIX shell.
#[derive(Debug, Clone)]
pub(crate) struct Command {
    name: &'static str,
    /// A flag may stand without a value.
    arguments: Vec<(&'static str, Option<String>)>,
}

impl Command {
    /// `name` is what follows `triomino`.
    pub(crate) fn new(name: &'static str) -> Self {
        Self { name, arguments: Vec::new() }
    }

    pub(crate) fn with(self, key: &'static str, value: impl ToString) -> Self {
        self.with_all([(key, value.to_string())])
    }

    pub(crate) fn with_some(self, key: &'static str, value: Option<impl ToString>) -> Self {
        self.with_all(value.map(|value| (key, value.to_string())))
    }

    pub(crate) fn with_all(
        mut self,
        arguments: impl IntoIterator<Item = (&'static str, String)>,
    ) -> Self {
        self.arguments.extend(arguments.into_iter().map(|(key, value)| (key, Some(value))));
        self
    }

    pub(crate) fn with_switch(mut self, key: &'static str, is_on: bool) -> Self {
        self.arguments.extend(is_on.then_some((key, None)));
        self
    }

    /// For the shell of the system that this runs on.
    pub(crate) fn for_this_system(&self) -> String {
        self.spelled(shell_escape::escape)
    }

    fn spelled(&self, quoting: Quoting) -> String {
        let mut line = format!("triomino {}", self.name);
        for (key, value) in &self.arguments {
            line.push(' ');
            line += &argument(key, value.as_deref(), quoting);
        }
        line
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(shell_escape::unix::escape))
    }
}

impl Options {
    /// The options that are set, each as a flag with its value.
    pub(crate) fn flags(&self) -> Vec<String> {
        self.entries().iter().map(|(key, _, value)| flag(key, Some(value))).collect()
    }
}

/// The switches that belong to a job, and so are not in the table of drawing options.
const JOB_SWITCHES: [&str; 4] = ["overwrite", "unique", "pages", "board-captions"];

/// One option for a POSIX shell: `-k 3`, `--axes`, `--outlines=2`, `--title 'A title'`.
pub(crate) fn flag(key: &str, value: Option<&str>) -> String {
    argument(key, value, shell_escape::unix::escape)
}

fn argument(key: &str, value: Option<&str>, quoting: Quoting) -> String {
    let name = match key {
        "k" => "-k".to_owned(),
        "output" => "-o".to_owned(),
        _ => format!("--{key}"),
    };
    let Some(value) = value else { return name };
    let form =
        spec(key).map(|spec| spec.form).or(JOB_SWITCHES.contains(&key).then_some(Syntax::Switch));
    let joint = match form {
        Some(Syntax::Switch) if value == "true" => return name,
        Some(Syntax::Optional(usual)) if value == usual => return name,
        Some(Syntax::Switch | Syntax::Optional(_)) => '=',
        // By itself, such a value would be taken for an option.
        _ if value.starts_with('-') && value.len() > 1 => '=',
        _ => ' ',
    };
    // The crate would quote `level:2` and `15%` too.
    let is_plain = |c: char| c.is_ascii_alphanumeric() || ".,:-_/%".contains(c);
    if !value.is_empty() && value.chars().all(is_plain) {
        format!("{name}{joint}{value}")
    } else {
        format!("{name}{joint}{}", quoting(value.into()))
    }
}
