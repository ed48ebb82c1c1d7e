//! What users call a cell: `ROW,COL`, or a square of chess such as `c3`.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Origin, Window};
use crate::error::{Error, Result};
use crate::words::{keywords, letters, quoted};

keywords! {
    /// How a picture names the cells.
    pub enum Coordinates as "kind of coordinates" {
        /// By row and column, from the top left.
        Numbers = "numbers" | "numeric",
        /// As in chess: by a letter for the column, and a number for the row from the bottom.
        Chess = "chess",
    }
}

/// A cell as it was typed. Only a board tells which cell it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TypedCell {
    /// Counted from the user's [`Origin`].
    Numbers(Cell),
    /// The file counts from 0, and the rank from 1.
    Chess { file: u32, rank: u32 },
}

impl TypedCell {
    /// The cell that it means, if that lies on `board`.
    pub(crate) fn on(self, board: Window, origin: Origin) -> Result<Cell> {
        match self {
            Self::Numbers(cell) => origin.locate(cell, board),
            Self::Chess { file, rank } if file < board.cols && (1..=board.rows).contains(&rank) => {
                Ok(Cell::new(board.rows - rank, file))
            }
            Self::Chess { .. } => Err(Error::invalid(format!(
                "{self} is off the {}x{} board, whose cells run from a1 to {}",
                board.rows,
                board.cols,
                Self::Chess { file: board.cols - 1, rank: board.rows }
            ))),
        }
    }
}

impl From<Cell> for TypedCell {
    fn from(cell: Cell) -> Self {
        Self::Numbers(cell)
    }
}

impl fmt::Display for TypedCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Numbers(cell) => cell.fmt(f),
            Self::Chess { file, rank } => write!(f, "{}{rank}", letters(file)),
        }
    }
}

impl FromStr for TypedCell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase();
        let digits = name.trim_start_matches(|c: char| c.is_ascii_lowercase());
        if digits.len() == name.len() {
            return text.parse().map(Self::Numbers);
        }
        let file = name[..name.len() - digits.len()].bytes().try_fold(0u32, |file, letter| {
            file.checked_mul(26)?.checked_add(u32::from(letter - b'a') + 1)
        });
        match (file, digits.parse()) {
            (Some(file), Ok(rank)) => Ok(Self::Chess { file: file - 1, rank }),
            _ => Err(Error::invalid(format!(
                "{} is neither ROW,COL nor a square such as c3",
                quoted(text)
            ))),
        }
    }
}

/// The names of one board's cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct CellNames {
    coordinates: Coordinates,
    origin: Origin,
    /// The rows of the grid that is counted, and where the board's first cell lies on that.
    rows: u32,
    corner: Cell,
}

impl CellNames {
    pub(crate) fn new(coordinates: Coordinates, origin: Origin, board: Window) -> Self {
        Self { coordinates, origin, rows: board.rows, corner: Cell::default() }
    }

    /// Numbers from 0.
    pub(crate) fn usual(board: Window) -> Self {
        Self::new(Coordinates::Numbers, Origin(0), board)
    }

    /// The same names, for the part of the board that begins at `corner` and counts from there.
    pub(crate) fn of_part(self, corner: Cell) -> Self {
        Self { corner, ..self }
    }

    pub(crate) fn origin(self) -> Origin {
        self.origin
    }

    pub(crate) fn is_chess(self) -> bool {
        self.coordinates == Coordinates::Chess
    }

    /// The cell as users would type it.
    pub(crate) fn of(self, cell: Cell) -> TypedCell {
        let (row, col) = (self.corner.row + cell.row, self.corner.col + cell.col);
        match self.coordinates {
            Coordinates::Numbers => TypedCell::Numbers(self.origin.show(Cell::new(row, col))),
            Coordinates::Chess => TypedCell::Chess { file: col, rank: self.row_number(cell.row) },
        }
    }

    pub(crate) fn row_number(self, row: u32) -> u32 {
        let row = self.corner.row + row;
        if self.is_chess() { self.rows - row } else { row + self.origin.0 }
    }

    pub(crate) fn column(self, col: u32) -> String {
        let col = self.corner.col + col;
        if self.is_chess() { letters(col) } else { (col + self.origin.0).to_string() }
    }

    /// `row 3, column 5`, or `c3`.
    pub(crate) fn describe(self, cell: Cell) -> String {
        match self.of(cell) {
            TypedCell::Numbers(shown) => Origin(0).describe(shown),
            square => square.to_string(),
        }
    }
}
