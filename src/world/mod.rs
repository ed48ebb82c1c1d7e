//! All that a picture takes from outside: files, fonts and the date.

#[cfg(not(target_family = "wasm"))]
mod disk;
mod fonts;
mod memory;
mod typesetter;

use std::fmt;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

#[cfg(not(target_family = "wasm"))]
pub use disk::Disk;
pub use fonts::FontLibrary;
pub use memory::Memory;
pub use typesetter::{TextExtent, TextRun, Typesetter};

use crate::error::{Error, Result};
use crate::input::as_utf8;
use crate::limits;
use crate::words::shown;

/// Where a request finds the files that it names, fonts, and the date.
///
/// `Disk` is this machine, and [`Memory`] holds only what it is given.
pub trait World: Send + Sync {
    /// The content of a file. A reader may stop before its end.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    /// Whether there is a file at `path`. That tells a font's file from its family.
    fn contains(&self, path: &Path) -> bool;

    /// The fonts that are found by family, or by a character that the built-in ones lack. It is
    /// called only if one is needed.
    fn fonts(&self) -> &FontLibrary;

    /// The date that a PDF/X file states, in seconds since 1970; `None` for a fixed one.
    fn date(&self) -> Result<Option<u64>> {
        Ok(None)
    }

    /// What sets the text, if that is left to another program. It serves the Typst package alone.
    #[cfg(feature = "bindings")]
    #[doc(hidden)]
    fn typesetter(&self) -> Option<&dyn Typesetter> {
        None
    }

    /// Says that a request names this file, though it may never be opened.
    fn mark_as_input(&self, _path: &Path) {}

    /// Whether the file at `path` on the disk was opened or named, so that no output may replace it.
    fn is_input(&self, _path: &Path) -> bool {
        false
    }
}

impl dyn World + '_ {
    /// Only the bindings can give a world one.
    #[cfg(not(feature = "bindings"))]
    pub(crate) fn typesetter(&self) -> Option<&dyn Typesetter> {
        None
    }

    /// Hands `reader` a file, and names that in any error.
    pub(crate) fn read_with<T>(
        &self,
        path: &Path,
        reader: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<T> {
        let mut input = self.open(path).map_err(|error| Error::unreadable(path, error))?;
        let name = if is_stdio(path) { Path::new("standard input") } else { path };
        reader(&mut input).map_err(|error| error.reading(name.display()))
    }

    /// A whole file, unless it has more than `limit` bytes.
    pub(crate) fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .map_err(|error| Error::unreadable(path, error))?;
        if bytes.len() as u64 > limit {
            return Err(Error::limit(format!(
                "{} is over {} MiB, too large for its purpose; check the path",
                shown(path.display()),
                limit >> 20
            )));
        }
        Ok(bytes)
    }

    /// A template, a figure file or a manifest.
    pub(crate) fn read_text(&self, path: &Path) -> Result<String> {
        Ok(io::read_to_string(as_utf8(&self.read(path, limits::SETTINGS_BYTES)?[..])?)?)
    }

    /// Fails if writing `output` would destroy an input.
    pub(crate) fn protect(&self, output: &Path) -> Result<()> {
        if !self.is_input(output) {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{} is an input, and the output would replace it; give the output another name",
            shown(output.display())
        )))
    }
}

impl fmt::Debug for dyn World + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("World")
    }
}

/// Whether `path` is the name that commands have for standard input and output.
pub(crate) fn is_stdio(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The world of the functions that take none: the disk, where there is one.
pub(crate) fn usual() -> Arc<dyn World> {
    #[cfg(not(target_family = "wasm"))]
    return Arc::new(Disk::new());
    #[cfg(target_family = "wasm")]
    return Arc::new(Memory::new());
}
