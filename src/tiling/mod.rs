//! Boards, pieces, the recursive tiling and tilings read from a matrix. No color, no pixels.

mod board;
mod cell;
mod export;
mod fault;
mod grid;
mod matrix;
mod piece;
mod read;

use std::io::Read;
use std::sync::Arc;

pub use board::{Board, Pieces};
pub(crate) use cell::Origin;
pub use cell::{Cell, Gap, Window};
#[cfg(feature = "cli")]
pub(crate) use export::{Export, MatrixFormat};
pub(crate) use matrix::{Form, Matrix};
pub use piece::Piece;
pub(crate) use piece::Shape;

use crate::error::{Error, ErrorKind, Result};
use crate::words::counted;

/// What a picture shows: a [`Board`]'s divide-and-conquer tiling, or any tiling read from a matrix.
///
/// ```
/// use triomino::Tiling;
///
/// let tiling = Tiling::read("a a b\na b b\n".as_bytes(), None)?;
/// assert_eq!((tiling.rows(), tiling.cols(), tiling.piece_count()), (2, 3, 2));
/// assert!(tiling.board().is_none());
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Tiling {
    source: Source,
    notes: Vec<String>,
}

#[derive(Debug, Clone)]
pub(crate) enum Source {
    /// The divide-and-conquer tiling, with the matrix that it was recognized in, if any.
    Recursive(Board, Option<Arc<Matrix>>),
    /// Any other matrix. Only `check` draws one that has faults.
    Other(Arc<Matrix>),
}

impl Tiling {
    /// Reads a rectangle of labels in any form that `triomino check` takes.
    ///
    /// `defect` names the defect where the labels leave it open, as when it holds the number of a
    /// piece beside it. A matrix that is not a tiling fails with [`ErrorKind::Faulty`].
    pub fn read(input: impl Read, defect: Option<Cell>) -> Result<Self> {
        Self::read_unchecked(input, defect, Origin(0))?.checked(Origin(0))
    }

    /// Reads a matrix that may have faults. `defect` is counted from `origin`.
    pub(crate) fn read_unchecked(
        mut input: impl Read,
        defect: Option<Cell>,
        origin: Origin,
    ) -> Result<Self> {
        let mut notes = Vec::new();
        let matrix = Arc::new(read::matrix(&mut input, defect, origin, &mut notes)?);
        let source = match matrix.recognize() {
            Some(board) => Source::Recursive(board, Some(matrix)),
            None => Source::Other(matrix),
        };
        Ok(Self { source, notes })
    }

    /// Fails with the first fault, if there is one.
    pub(crate) fn checked(self, origin: Origin) -> Result<Self> {
        let Source::Other(matrix) = &self.source else { return Ok(self) };
        let Some(fault) = matrix.faults(origin).next() else { return Ok(self) };
        let message = format!(
            "not a tiling by L-triominoes: {}: {} ({} in all; `triomino check` lists them)",
            origin.describe(fault.cell),
            fault.message,
            counted(matrix.fault_count() as u64, "fault")
        );
        Err(Error::new(ErrorKind::Faulty, message))
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.extent().rows
    }

    /// The number of columns.
    pub fn cols(&self) -> u32 {
        self.extent().cols
    }

    /// The cell that no piece covers, if there is one.
    pub fn defect(&self) -> Option<Cell> {
        match &self.source {
            Source::Recursive(board, _) => Some(board.defect()),
            Source::Other(matrix) => matrix.defect,
        }
    }

    /// The number of pieces.
    pub fn piece_count(&self) -> u64 {
        match &self.source {
            Source::Recursive(board, _) => board.piece_count(),
            Source::Other(matrix) => matrix.shapes().count() as u64,
        }
    }

    /// The board, if this is its divide-and-conquer tiling, under whatever labels.
    pub fn board(&self) -> Option<Board> {
        match self.source {
            Source::Recursive(board, _) => Some(board),
            Source::Other(_) => None,
        }
    }

    /// What the reader skipped or inferred, such as a title line above the matrix.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    pub(crate) fn extent(&self) -> Window {
        match &self.source {
            Source::Recursive(board, _) => board.extent(),
            Source::Other(matrix) => matrix.extent(),
        }
    }

    /// The matrix that this was read from.
    pub(crate) fn matrix(&self) -> Option<&Arc<Matrix>> {
        match &self.source {
            Source::Recursive(_, matrix) => matrix.as_ref(),
            Source::Other(matrix) => Some(matrix),
        }
    }

    /// What the piece at `cell` is called: the user's own label, or else the textbook's number.
    pub(crate) fn name_at(&self, cell: Cell) -> String {
        match self.matrix() {
            Some(matrix) => matrix.grid.text(cell),
            None => self
                .board()
                .and_then(|board| board.piece_at(cell))
                .map_or(0, |piece| piece.number())
                .to_string(),
        }
    }
}

impl From<Board> for Tiling {
    fn from(board: Board) -> Self {
        Self { source: Source::Recursive(board, None), notes: Vec::new() }
    }
}

impl From<&Tiling> for Tiling {
    fn from(tiling: &Tiling) -> Self {
        tiling.clone()
    }
}
