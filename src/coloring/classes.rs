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

/// One color of a proper coloring of the pieces, which has `count` colors.
#[derive(Debug, Clone, Copy)]
pub(super) struct Class {
    pub index: usize,
    pub count: usize,
}

impl Class {
    /// The swatch for this class's shade of the color that a field's `value` stands for.
    pub(super) fn shade_of(self, value: usize) -> usize {
        value * self.count + self.index
    }
}

impl Touch {
    /// The steps, down and right, from a cell to those that it touches.
    pub(super) fn steps(self) -> &'static [(i32, i32)] {
        const STEPS: [(i32, i32); 8] =
            [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];
        match self {
            Self::Edge => &STEPS[..4],
            Self::Corner => &STEPS,
        }
    }

    pub(super) fn class_count(self) -> usize {
        match self {
            Self::Edge => 3,
            Self::Corner => 5,
        }
    }

    /// The class of `piece`, which none of its neighbors has. `docs/mathematics.md` shows
    /// that three classes suffice across edges.
    ///
    /// Five also part the pieces that meet at a corner. A SAT solver finds colorings with four up
    /// to k=7, but no formula for one is known.
    ///
    /// A scheme's color is a function of the class and of a field, such as the gap. Colors of
    /// different classes are kept apart whatever their fields, so every field gives a proper
    /// coloring. `shuffle` has no classes: its pieces choose in a fixed order, in which each has at
    /// most four earlier neighbors across edges and seven with corners. So it needs five and eight colors.
    pub(super) fn class(self, piece: &Piece) -> Class {
        let Cell { row, col } = piece.block;
        let index = match (self, piece.order) {
            (Self::Edge, 1) => (row ^ col) & 1,
            (Self::Edge, _) => 2,
            (Self::Corner, 1) => ((row ^ col) & 2) | ((row ^ col ^ (row >> 1)) & 1),
            (Self::Corner, 2) => 2 * (!(row ^ col) & 1),
            (Self::Corner, _) => 4,
        };
        Class { index: index as usize, count: self.class_count() }
    }
}
