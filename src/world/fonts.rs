//! The fonts that a world has, besides the built-in ones.

use std::fmt;

use fontdb::Database;

/// Fonts that are found by the name of their family, or by a character.
#[derive(Clone, Default)]
pub struct FontLibrary {
    pub(crate) database: Database,
}

impl FontLibrary {
    /// No fonts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the fonts of a `.ttf`, `.otf` or `.ttc` file, and returns how many it has.
    pub fn add(&mut self, file: impl Into<Vec<u8>>) -> usize {
        let before = self.database.len();
        self.database.load_font_data(file.into());
        self.database.len() - before
    }
}

impl fmt::Debug for FontLibrary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FontLibrary").field("fonts", &self.database.len()).finish()
    }
}
