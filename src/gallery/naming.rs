//! The names of a gallery's files.

use std::str::FromStr;

use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::Member;
use crate::tiling::{Cell, MatrixFormat, Origin, Window};
use crate::words::{self, Keyword};

/// On a board of more cells (k=6), each row has a folder, so that none holds more than this many
/// files or one row.
const FLAT_CELLS: u64 = 4096;
const TILING_STEM: &str = "tiling-";
const PREVIEWS_FOLDER: &str = "previews/";

/// What a gallery has for each board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileFormat {
    Picture(Format),
    Matrix(MatrixFormat),
}

impl FileFormat {
    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Picture(format) => format.word(),
            Self::Matrix(MatrixFormat::Text) => "txt",
            Self::Matrix(format) => format.word(),
        }
    }

    /// What messages call one such file.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Picture(_) => "picture",
            Self::Matrix(_) => "file",
        }
    }
}

impl FromStr for FileFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let format = text.parse().map(Self::Picture).or_else(|_| text.parse().map(Self::Matrix));
        format.map_err(|_| {
            words::unknown("format", text, &["png", "svg", "pdf", "text", "csv", "json"])
        })
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Naming {
    pub digits: usize,
    pub origin: Origin,
    pub has_folders: bool,
    /// The files are named by the numbers of tilings, and not by defects.
    pub is_numbered: bool,
    pub format: FileFormat,
    /// Where these files lie within the gallery: empty, or a folder with its `/`.
    pub prefix: &'static str,
}

impl Naming {
    pub(super) fn new(board: Window, origin: Origin, format: FileFormat) -> Self {
        let widest = board.longer_side() - 1 + origin.0;
        Self {
            digits: widest.max(1).ilog10() as usize + 1,
            origin,
            has_folders: board.area() > FLAT_CELLS,
            is_numbered: false,
            format,
            prefix: "",
        }
    }

    /// That of tilings whose numbers have up to that many `digits`.
    pub(super) fn numbered(digits: usize, origin: Origin, format: FileFormat) -> Self {
        Self { digits, origin, has_folders: false, is_numbered: true, format, prefix: "" }
    }

    /// A page cannot show a PDF as an image, so each has a twin in SVG.
    pub(super) fn previews(self) -> Option<Self> {
        let previews =
            Self { format: FileFormat::Picture(Format::Svg), prefix: PREVIEWS_FOLDER, ..self };
        (self.format == FileFormat::Picture(Format::Pdf)).then_some(previews)
    }

    /// The names of each file that a board has: these, and then those of any previews.
    pub(super) fn series(self) -> impl Iterator<Item = Self> {
        std::iter::once(self).chain(self.previews())
    }

    /// Matrices are for programs, so their gallery has no page.
    pub(super) fn has_page(&self) -> bool {
        matches!(self.format, FileFormat::Picture(_))
    }

    /// `r05`
    pub(super) fn folder(&self, row: u32) -> String {
        format!("r{:01$}", row + self.origin.0, self.digits)
    }

    /// The row whose folder has the file of `member`, if there are folders.
    pub(super) fn row_of(&self, member: &Member) -> Option<u32> {
        member.defect().filter(|_| self.has_folders).map(|defect| defect.row)
    }

    /// `r05-c12`, or `tiling-042`
    pub(super) fn stem(&self, member: &Member) -> String {
        match member {
            Member::Defect(Cell { row, col }) => {
                format!("{}-c{:02$}", self.folder(*row), col + self.origin.0, self.digits)
            }
            Member::Tiling(number) => format!("{TILING_STEM}{number:00$}", self.digits),
        }
    }

    /// The path within the gallery, with `/` on every system.
    pub(super) fn path(&self, member: &Member) -> String {
        let folder = self.row_of(member).map_or(String::new(), |row| self.folder(row) + "/");
        format!("{}{folder}{}.{}", self.prefix, self.stem(member), self.format.extension())
    }

    pub(super) fn pattern(&self) -> String {
        if self.is_numbered {
            return format!("{}{TILING_STEM}{{tiling}}.{}", self.prefix, self.format.extension());
        }
        format!(
            "{}{}r{{row}}-c{{col}}.{}",
            self.prefix,
            if self.has_folders { "r{row}/" } else { "" },
            self.format.extension()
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

    pub(super) fn parse_stem(&self, stem: &str) -> Option<Member> {
        if self.is_numbered {
            let member = Member::Tiling(stem.strip_prefix(TILING_STEM)?.parse().ok()?);
            return (self.stem(&member) == stem).then_some(member);
        }
        let (row, col) = stem.split_once('-')?;
        Some(Member::Defect(Cell::new(self.index(row, 'r')?, self.index(col, 'c')?)))
    }

    pub(super) fn parse_file(&self, name: &str) -> Option<Member> {
        let (stem, extension) = name.split_once('.')?;
        if extension == self.format.extension() { self.parse_stem(stem) } else { None }
    }
}
