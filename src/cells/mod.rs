//! The cell grids of tilings: blocks of colored cells, and the cache of those that repeat.

mod builder;
mod cache;
mod clearing;
mod constructed;
mod diagonals;
mod graded;
mod hairlines;
mod matrix;
mod recursion;
mod splits;
mod squares;

pub(crate) use cache::BlockCaches;
pub(crate) use clearing::{ClearedGrid, Clearing};
pub(crate) use constructed::ConstructedGrid;
pub(crate) use diagonals::DiagonalGrid;
pub(crate) use graded::graded_tiles;
pub(crate) use hairlines::HairlineGrid;
pub(crate) use matrix::MatrixGrid;
pub(crate) use recursion::{Progress, RecursionGrid};
pub(crate) use splits::SplitGrid;
pub(crate) use squares::SquareGrid;

use crate::scene::{ColorIndex, Tile};
use crate::tiling::{Footprint, Highlight, Matrix, Piece, Window};

/// Which pieces keep their color while the rest fade.
#[derive(Debug, Clone)]
pub(crate) struct Fading {
    pub highlight: Highlight,
    /// What is added to a color's index to fade it.
    pub offset: ColorIndex,
}

impl Fading {
    /// What is added to the color of `piece`, which goes by its label in `numbering`, if given.
    #[inline]
    fn offset_for(&self, piece: &Piece, numbering: Option<&Matrix>) -> ColorIndex {
        let number = || match numbering {
            Some(matrix) => matrix.number_at(piece.shape().elbow()),
            None => Some(piece.number()),
        };
        if self.highlight.picks(piece.level(), number) { 0 } else { self.offset }
    }

    /// The same for a piece of `matrix`, which has no level.
    fn offset_in(&self, matrix: &Matrix, piece: Footprint<'_>) -> ColorIndex {
        if self.highlight.picks(0, || matrix.number_at(piece.middle())) { 0 } else { self.offset }
    }
}

/// Whether a tile has a cell in `window`.
fn shows_in(tile: &Tile, window: Window) -> bool {
    tile.shape.cells().any(|cell| window.contains(cell))
}
