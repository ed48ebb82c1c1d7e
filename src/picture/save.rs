//! Saves a picture as a file.

use std::path::Path;

use super::Picture;
use crate::encode::{self, Format};
use crate::error::Result;
use crate::file;

impl Picture {
    /// Writes a file in the format that its extension names.
    ///
    /// The file appears whole or not at all, and an old one stays until then. It never replaces a
    /// file that the picture was made from, such as its logo.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_as(Format::from_path(&path)?, path)
    }

    /// Like [`save`](Self::save), whatever the extension.
    pub fn save_as(&self, format: Format, path: impl AsRef<Path>) -> Result<()> {
        self.check(format)?;
        self.ingredients.iter().try_for_each(|made| made.pipeline.world.protect(path.as_ref()))?;
        file::save(path.as_ref(), &self.control, |out| {
            encode::write(&self.document, format, out, &self.control, None)
        })
    }
}
