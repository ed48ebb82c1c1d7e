//! A world that holds only what it is given.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{FontLibrary, World};
use crate::error::Result;

/// Files, fonts and a date that are given as values. Nothing else is ever read.
#[derive(Clone, Default)]
pub struct Memory {
    files: BTreeMap<PathBuf, Vec<u8>>,
    fonts: FontLibrary,
    date: Option<u64>,
}

impl Memory {
    /// No files, and only the built-in fonts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, which an option or a figure file may then name.
    #[must_use]
    pub fn with_file(mut self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) -> Self {
        self.files.insert(normalized(path.as_ref()), content.into());
        self
    }

    /// Adds the fonts of a `.ttf`, `.otf` or `.ttc` file, as if they were installed.
    #[must_use]
    pub fn with_font(mut self, file: impl Into<Vec<u8>>) -> Self {
        self.fonts.add(file);
        self
    }

    /// Sets the date that a PDF/X file states, in seconds since 1970.
    #[must_use]
    pub fn with_date(self, seconds: u64) -> Self {
        Self { date: Some(seconds), ..self }
    }

    /// A world with these files, in which all else is that of `base`: other files, fonts and the date.
    pub fn over(self, base: Arc<dyn World>) -> impl World {
        Overlay { top: self, base }
    }
}

impl World for Memory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        match self.files.get(&normalized(path)) {
            Some(content) => Ok(Box::new(&content[..])),
            None => Err(io::Error::new(
                io::ErrorKind::NotFound,
                "no file of that name was given; check the path",
            )),
        }
    }

    fn contains(&self, path: &Path) -> bool {
        self.files.contains_key(&normalized(path))
    }

    fn fonts(&self) -> &FontLibrary {
        &self.fonts
    }

    fn date(&self) -> Result<Option<u64>> {
        Ok(self.date)
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory").field("files", &self.files.keys()).finish_non_exhaustive()
    }
}

struct Overlay {
    top: Memory,
    base: Arc<dyn World>,
}

impl World for Overlay {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        if self.top.contains(path) { self.top.open(path) } else { self.base.open(path) }
    }

    fn contains(&self, path: &Path) -> bool {
        self.top.contains(path) || self.base.contains(path)
    }

    fn fonts(&self) -> &FontLibrary {
        self.base.fonts()
    }

    fn date(&self) -> Result<Option<u64>> {
        self.base.date()
    }

    fn mark_as_input(&self, path: &Path) {
        self.base.mark_as_input(path);
    }

    fn is_input(&self, path: &Path) -> bool {
        self.base.is_input(path)
    }
}

/// `path` without `.` and `..`, so that `figures/../logo.svg` is `logo.svg`.
fn normalized(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            other => plain.push(other),
        }
    }
    plain
}
