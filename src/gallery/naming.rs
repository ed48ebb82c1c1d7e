//! The names of a gallery's files.

use crate::output::Format;
use crate::tiling::{Cell, Origin};

/// Above this k, each row has a folder, so that none holds more than 4,096 files or one row.
const FLAT_K: u32 = 6;

#[derive(Debug, Clone, Copy)]
pub(super) struct Naming {
    pub digits: usize,
    pub origin: Origin,
    pub has_folders: bool,
    pub format: Format,
}

impl Naming {
    pub(super) fn new(k: u32, origin: Origin, format: Format) -> Self {
        let widest = (1u32 << k) - 1 + origin.0;
        Self {
            digits: widest.max(1).ilog10() as usize + 1,
            origin,
            has_folders: k > FLAT_K,
            format,
        }
    }

    /// `r05`
    pub(super) fn folder(&self, row: u32) -> String {
        format!("r{:01$}", row + self.origin.0, self.digits)
    }

    /// `r05-c12`
    pub(super) fn stem(&self, defect: Cell) -> String {
        format!("{}-c{:02$}", self.folder(defect.row), defect.col + self.origin.0, self.digits)
    }

    /// The path within the gallery, with `/` on every system.
    pub(super) fn path(&self, defect: Cell) -> String {
        let folder = if self.has_folders { self.folder(defect.row) + "/" } else { String::new() };
        format!("{folder}{}.{}", self.stem(defect), self.format)
    }

    pub(super) fn pattern(&self) -> String {
        format!(
            "{}r{{row}}-c{{col}}.{}",
            if self.has_folders { "r{row}/" } else { "" },
            self.format
        )
    }

    fn index(&self, text: &str, letter: char) -> Option<u32> {
        let digits = text.strip_prefix(letter).filter(|digits| {
            digits.len() == self.digits && digits.bytes().all(|byte| byte.is_ascii_digit())
        })?;
        digits.parse::<u32>().ok()?.checked_sub(self.origin.0)
    }

    pub(super) fn parse_folder(&self, name: &str) -> Option<u32> {
        self.index(name, 'r')
    }

    pub(super) fn parse_stem(&self, stem: &str) -> Option<Cell> {
        let (row, col) = stem.split_once('-')?;
        Some(Cell::new(self.index(row, 'r')?, self.index(col, 'c')?))
    }

    pub(super) fn parse_file(&self, name: &str) -> Option<Cell> {
        let (stem, extension) = name.split_once('.')?;
        self.parse_stem(stem).filter(|_| extension == crate::words::Keyword::word(self.format))
    }
}
