//! Spells options as flags, and whole commands for metadata and for the pages. No other part of
//! the library does.

use std::fmt;

use super::shell::Shell;
use super::table::spec;
use super::values::Syntax;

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

    pub(crate) fn spelled(&self, shell: Shell) -> String {
        let mut line = format!("triomino {}", self.name);
        for (key, value) in &self.arguments {
            line.push(' ');
            line += &argument(key, value.as_deref(), shell);
        }
        line
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(Shell::Posix))
    }
}

/// The switches that belong to a job, and so are not in the table of drawing options.
const JOB_SWITCHES: [&str; 7] =
    ["overwrite", "unique", "pages", "board-captions", "tilings", "fault-free", "each-defect"];

/// One option for a POSIX shell: `-k 3`, `--axes`, `--outlines=2`, `--title 'A title'`.
pub(crate) fn flag(key: &str, value: Option<&str>) -> String {
    argument(key, value, Shell::Posix)
}

/// The same for any `shell`. Each item of a list gets a flag of its own.
pub(crate) fn argument(key: &str, value: Option<&str>, shell: Shell) -> String {
    let Some((spec, value)) = spec(key).zip(value) else { return mention(key, value, shell) };
    let values = spec.mentions(value);
    values.iter().map(|value| mention(key, Some(value), shell)).collect::<Vec<_>>().join(" ")
}

fn mention(key: &str, value: Option<&str>, shell: Shell) -> String {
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
    shell.join(&name, joint, value)
}
