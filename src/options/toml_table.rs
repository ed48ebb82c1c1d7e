//! A TOML file as users type it: keys in any letter case, values as text, and the line of each.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::list;
use crate::diagnostic::{Line, Location};
use crate::error::{Error, Result};
use crate::input::with_plain_line_ends;
use crate::words::{self, quoted};

/// Its entries are in the order of the file.
#[derive(Debug, Clone, Default)]
pub(crate) struct Table {
    pub line: Line,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    /// In lowercase, with hyphens for underscores.
    pub key: String,
    pub line: Line,
    pub value: Value,
}

#[derive(Debug, Clone)]
pub(crate) enum Value {
    /// A string, or any other single value as the command line would give it.
    Text(String),
    List(Vec<Value>),
    Table(Table),
}

/// The offset at which each line but the first begins.
struct LineStarts(Vec<usize>);

impl LineStarts {
    fn line_of(&self, offset: usize) -> Line {
        Line::Number(1 + self.0.partition_point(|&start| start <= offset))
    }

    fn table(&self, table: &DeTable<'_>, offset: usize) -> Result<Table> {
        let mut pairs: Vec<_> = table.iter().collect();
        pairs.sort_by_key(|(key, _)| key.span().start);
        let mut seen = std::collections::HashSet::new();
        let mut entries = Vec::new();
        for (key, value) in pairs {
            let entry = Entry {
                key: key_of(key.get_ref()),
                line: self.line_of(key.span().start),
                value: self.value(value)?,
            };
            if !seen.insert(entry.key.clone()) {
                return Err(at_line(
                    entry.line,
                    Error::invalid(format!("{} is given twice; keep one", quoted(&entry.key))),
                ));
            }
            entries.push(entry);
        }
        Ok(Table { line: self.line_of(offset), entries })
    }

    fn value(&self, value: &Spanned<DeValue<'_>>) -> Result<Value> {
        Ok(match value.get_ref() {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(number) => Value::Text(
                i128::from_str_radix(number.as_str(), number.radix())
                    .map_or_else(|_| number.to_string(), |number| number.to_string()),
            ),
            DeValue::Float(number) => Value::Text(number.as_str().to_owned()),
            DeValue::Boolean(switch) => Value::Text(switch.to_string()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.value(item)).collect::<Result<_>>()?)
            }
            DeValue::Table(table) => Value::Table(self.table(table, value.span().start)?),
        })
    }
}

/// The key that `name` means, in any letter case and with `_` for `-`.
pub(crate) fn key_of(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

/// Names the line, unless `error` names one already.
pub(crate) fn at_line(line: Line, error: Error) -> Error {
    error.map(|problem| problem.located(&Location { file: None, line: Some(line) }))
}

impl Table {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let text = with_plain_line_ends(text.trim_start_matches('\u{feff}'));
        let lines = LineStarts(text.match_indices('\n').map(|(at, _)| at + 1).collect());
        let table = DeTable::parse(&text).map_err(|error| {
            let cause = error.message().trim_end().replace('\n', ": ");
            let remedy = if text.contains('\0') { "the file is not text, so save it as UTF-8" } else if cause.contains("escape") {
                "put text that has backslashes in 'single quotes'"
            } else {
                "write each option as `key = \"value\"`, with straight quotes and plain spaces (not no-break ones)"
            };
            let line = lines.line_of(error.span().map_or(0, |span| span.start));
            at_line(line, Error::invalid(format!("{cause}; {remedy}")))
        })?;
        lines.table(table.get_ref(), 0)
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|entry| entry.key == key)
    }

    /// Removes an entry, so that those that nobody knows are left in the end.
    pub(crate) fn take(&mut self, key: &str) -> Option<Entry> {
        let index = self.entries.iter().position(|entry| entry.key == key)?;
        Some(self.entries.remove(index))
    }

    /// Removes the entries whose keys are `wanted`.
    pub(crate) fn take_all(&mut self, wanted: impl Fn(&str) -> bool) -> Self {
        Self {
            line: self.line,
            entries: self.entries.extract_if(.., |entry| wanted(&entry.key)).collect(),
        }
    }

    /// Removes an entry, and reads its one value with `parse`.
    pub(crate) fn read<T>(
        &mut self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.take(key).map(|entry| entry.read(parse)).transpose()
    }

    /// Fails on the first key that is not `known`.
    pub(crate) fn check_keys(&self, known: &[&str]) -> Result<()> {
        match self.entries.iter().find(|entry| !known.contains(&entry.key.as_str())) {
            Some(entry) => Err(at_line(entry.line, words::unknown_key("key", &entry.key, known))),
            None => Ok(()),
        }
    }

    /// Removes the version, and fails if it is beyond `newest`. `what` names the kind of file. One
    /// without a version is of version 1, now and in every later release.
    pub(crate) fn check_version(&mut self, what: &str, newest: u32) -> Result<()> {
        let Some(entry) = self.take("version") else { return Ok(()) };
        let version = entry.read(|text| Ok(text.to_owned()))?;
        match version.trim().trim_end_matches(".0").parse() {
            Ok(number @ 1..) if number <= newest => Ok(()),
            _ => Err(at_line(
                entry.line,
                Error::invalid(format!(
                    "the {what} has version {}, and this triomino reads version {newest}; upgrade triomino, or correct the version",
                    quoted(&version)
                )),
            )),
        }
    }
}

impl Entry {
    /// Puts its line and its key before `error`.
    pub(crate) fn blame(&self, error: Error) -> Error {
        let error = match self.line {
            Line::Number(_) => error.within(&self.key).about(&self.key),
            Line::Data { .. } => error.of_option(&self.key),
        };
        at_line(self.line, error)
    }

    pub(crate) fn read<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        match &self.value {
            Value::Text(text) => parse(text).map_err(|error| self.blame(error)),
            _ => Err(at_line(
                self.line,
                Error::invalid(format!("‹{}› takes one value, not a list", self.key)),
            )),
        }
    }

    /// Like [`read`](Self::read), but a list stands for its items with commas between.
    pub(crate) fn read_joined<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        self.value.joined().and_then(|text| parse(&text)).map_err(|error| self.blame(error))
    }

    /// The same for an option that repeats, whose items `parse` gets as [one text](list::joined).
    pub(crate) fn read_list<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let text = self.value.mentions().map(list::joined);
        text.and_then(|text| parse(&text)).map_err(|error| self.blame(error))
    }

    /// Reads one value or a list of them. A list of numbers, such as `[2, 3]`, is one value.
    pub(crate) fn read_each<T>(&self, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let is_number =
            |item: &Value| matches!(item, Value::Text(text) if text.parse::<i64>().is_ok());
        let items = match &self.value {
            Value::List(items) if items.is_empty() || !items.iter().all(is_number) => items,
            one => std::slice::from_ref(one),
        };
        items
            .iter()
            .map(|item| parse(&item.joined()?))
            .collect::<Result<_>>()
            .map_err(|error| self.blame(error))
    }

    /// Reads one value or a list of them, which may be numbers.
    pub(crate) fn read_items<T>(&self, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let items =
            self.value.mentions().and_then(|items| items.iter().map(|item| parse(item)).collect());
        items.map_err(|error| self.blame(error))
    }

    /// One table or a list of them. `example` shows how to write one.
    pub(crate) fn into_tables(self, example: &str) -> Result<Vec<Table>> {
        let items = match self.value {
            Value::List(items) => items,
            one => vec![one],
        };
        let as_table = |item| match item {
            Value::Table(table) => Ok(table),
            _ => Err(at_line(
                self.line,
                Error::invalid(format!("`{}` takes tables; write each as {example}", self.key)),
            )),
        };
        items.into_iter().map(as_table).collect()
    }
}

impl Value {
    /// The values of an option that repeats. A list within the list has the lines of one.
    pub(crate) fn mentions(&self) -> Result<Vec<String>> {
        let Self::List(items) = self else { return self.mentions_in_list().map(|one| vec![one]) };
        items.iter().map(Self::mentions_in_list).collect()
    }

    fn mentions_in_list(&self) -> Result<String> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::List(_) => Ok(self.mentions()?.join("\n")),
            Self::Table(_) => Err(Error::invalid(
                "it takes text or a list of texts, as in [\"One\", \"Another\"]",
            )),
        }
    }

    /// A list stands for its items with commas between them.
    pub(crate) fn joined(&self) -> Result<String> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::List(items) => {
                Ok(items.iter().map(Self::joined).collect::<Result<Vec<_>>>()?.join(","))
            }
            Self::Table(_) => {
                Err(Error::invalid("it takes no tables; write it as `key = \"value\"`"))
            }
        }
    }
}
