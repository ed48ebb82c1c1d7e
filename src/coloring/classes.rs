//! The graph coloring of the divide-and-conquer tiling, in constant time a piece.

use crate::tiling::{Cell, Piece};
use crate::words::keywords;

keywords! {
    /// Which pieces count as neighbors, and so must differ in color.
    pub enum Touch as "touch" {
        /// Pieces that share an edge.
        Edge = "edge",
        /// Pieces that share an edge or a corner.
        Corner = "corner",
    }
}

impl Touch {
    pub(super) fn class_count(self) -> usize {
        match self {
            Self::Edge => 3,
            Self::Corner => 5,
        }
    }

    /// The class of `piece`, which none of its neighbors has. See `docs/mathematics.md`.
    pub(super) fn class(self, piece: &Piece) -> usize {
        let Cell { row, col } = piece.block;
        let class = match (self, piece.order) {
            (Self::Edge, 1) => (row ^ col) & 1,
            (Self::Edge, _) => 2,
            (Self::Corner, 1) => ((row ^ col) & 2) | ((row ^ col ^ (row >> 1)) & 1),
            (Self::Corner, 2) => 2 * (!(row ^ col) & 1),
            (Self::Corner, _) => 4,
        };
        class as usize
    }
}
