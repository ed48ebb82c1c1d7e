//! The world of this machine: its files, its installed fonts and its environment.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use super::{FontLibrary, World, is_stdio};
use crate::date::Date;
use crate::error::{Error, Result};
use crate::words::quoted;

/// Reproducible builds name their date in this variable, in seconds since 1970.
const DATE_VARIABLE: &str = "SOURCE_DATE_EPOCH";

/// Listing them takes long, so it is done once, and only when one is needed.
static INSTALLED_FONTS: LazyLock<FontLibrary> = LazyLock::new(|| {
    let mut fonts = FontLibrary::new();
    fonts.database.load_system_fonts();
    fonts
});

/// The files and the installed fonts of this machine, and the date in `SOURCE_DATE_EPOCH`.
///
/// It remembers what was read or named, and a picture that was made in it is not saved over any of that.
#[derive(Debug, Default)]
pub struct Disk {
    has_standard_input: bool,
    inputs: Mutex<BTreeSet<PathBuf>>,
}

impl Disk {
    /// Relative paths count from the current folder.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, but the file `-` is standard input.
    pub(crate) fn with_standard_input() -> Self {
        Self { has_standard_input: true, ..Self::new() }
    }

    fn is_standard_input(&self, path: &Path) -> bool {
        self.has_standard_input && is_stdio(path)
    }

    fn inputs(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl World for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        self.mark_as_input(path);
        if self.is_standard_input(path) {
            return Ok(Box::new(io::stdin().lock()));
        }
        Ok(Box::new(File::open(path)?))
    }

    fn contains(&self, path: &Path) -> bool {
        path.exists()
    }

    fn fonts(&self) -> &FontLibrary {
        &INSTALLED_FONTS
    }

    fn date(&self) -> Result<Option<u64>> {
        let given = std::env::var_os(DATE_VARIABLE).unwrap_or_default();
        let given = given.to_string_lossy();
        if given.is_empty() {
            return Ok(None);
        }
        match given.trim().parse() {
            Ok(seconds) if Date::from_seconds(seconds).is_some() => Ok(Some(seconds)),
            _ => Err(Error::invalid(format!(
                "{DATE_VARIABLE} is {}, which is no date; set it to seconds since 1970, as `date +%s` prints them, or unset it",
                quoted(&given)
            ))),
        }
    }

    fn mark_as_input(&self, path: &Path) {
        // The current folder may change before the picture is saved.
        let absolute = std::path::absolute(path).ok().filter(|_| !self.is_standard_input(path));
        self.inputs().insert(absolute.unwrap_or_else(|| path.to_owned()));
    }

    fn is_input(&self, path: &Path) -> bool {
        // Opening anything but a regular file could wait forever.
        let regular = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let Some(output) = regular(path) else { return false };
        let handle = |input: &PathBuf| match self.is_standard_input(input) {
            true => Handle::stdin().ok(),
            false => regular(input),
        };
        self.inputs().iter().filter_map(handle).any(|input| input == output)
    }
}
