//! The value of an option that may be given several times. As one text, its items have a blank line
//! between them.

use std::ops::Deref;
use std::path::PathBuf;

use super::Options;
use super::values::OptionValue;
use crate::error::{Error, Result};
use crate::limits;

const BETWEEN_ITEMS: &str = "\n\n";

/// The values of an option that may be given several times: `logo` or `section`. It is made from
/// one value, or collected from several.
///
/// ```
/// use triomino::{List, Options};
///
/// let options = Options::new().logo(List::from_iter(["host.svg", "partner.png"]));
/// assert_eq!(options, Options::new().set("logo", "host.svg\n\npartner.png")?);
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct List<T>(pub(super) Vec<T>);

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Into<PathBuf>> FromIterator<T> for List<PathBuf> {
    fn from_iter<I: IntoIterator<Item = T>>(files: I) -> Self {
        let files = files.into_iter().map(Into::<PathBuf>::into);
        Self(files.filter(|file| !file.as_os_str().is_empty()).collect())
    }
}

impl<T: Into<String>> FromIterator<T> for List<String> {
    fn from_iter<I: IntoIterator<Item = T>>(texts: I) -> Self {
        Self(items(&joined(texts.into_iter().map(Into::<String>::into))))
    }
}

impl<T: Into<PathBuf>> From<T> for List<PathBuf> {
    fn from(file: T) -> Self {
        Self::from_iter([file])
    }
}

impl<T: Into<String>> From<T> for List<String> {
    fn from(text: T) -> Self {
        Self::from_iter([text])
    }
}

/// What a list may hold.
trait ListItem: OptionValue {
    /// Refuses too many of them.
    fn check_together(items: &[Self]) -> Result<()>;
}

impl ListItem for PathBuf {
    fn check_together(logos: &[Self]) -> Result<()> {
        if logos.len() <= limits::LOGOS {
            return Ok(());
        }
        Err(Error::limit(format!(
            "it is given more than {} times; leave some out, or join them in one file",
            limits::LOGOS
        )))
    }
}

impl ListItem for String {
    fn check_together(sections: &[Self]) -> Result<()> {
        if sections.iter().flat_map(|section| section.chars()).count() <= limits::SECTION_CHARS {
            return Ok(());
        }
        Err(Error::limit(format!(
            "together they are over {} characters long; shorten them",
            limits::SECTION_CHARS
        )))
    }
}

impl<T: ListItem> OptionValue for List<T> {
    const NAMES_FILE: bool = T::NAMES_FILE;
    const REPEATS: bool = true;

    fn parse(text: &str) -> Result<Self> {
        items(text).iter().map(|item| T::parse(item)).collect::<Result<_>>().map(Self)
    }

    fn show(&self) -> String {
        joined(self.iter().map(T::show))
    }

    fn check(&self) -> Result<()> {
        T::check_together(self)?;
        self.iter().try_for_each(T::check)
    }
}

impl Options {
    /// With one more item in the list that is named `key`.
    pub(crate) fn adding(self, key: &str, value: &str) -> Result<Self> {
        let mut all = items(&self.get(key)?.unwrap_or_default());
        all.push(value.to_owned());
        self.set(key, &joined(all))
    }
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Several values as one text. Each stays one item, so it loses any blank lines of its own.
pub(crate) fn joined(values: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let item = |value: &str| items(value).join("\n");
    let items = values.into_iter().map(|value| item(value.as_ref()));
    items.filter(|item| !item.is_empty()).collect::<Vec<_>>().join(BETWEEN_ITEMS)
}

/// The items that one text stands for.
pub(crate) fn items(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().collect();
    let items = lines.split(|line| is_blank(line)).filter(|lines| !lines.is_empty());
    items.map(|lines| lines.join("\n")).collect()
}
