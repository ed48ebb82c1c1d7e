//! One piece of any tiling.

use super::cell::Gap;
use super::graded::BigPiece;
use super::piece::{LShape, Piece};
use crate::tiling::Cell;

/// An L of any [`Tiling`](super::Tiling): three of the four quadrants of a square.
///
/// Each quadrant is [`arm`](Self::arm) cells wide, so an ordinary piece has an arm of 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Triomino {
    corner: Cell,
    order: u32,
    gap: Gap,
    level: Option<u32>,
}

impl Triomino {
    /// `shape` is counted in squares of side `2^order`.
    #[inline]
    pub(crate) fn new(shape: LShape, order: u32, level: Option<u32>) -> Self {
        let corner = Cell::new(shape.corner.row << order, shape.corner.col << order);
        Self { corner, order, gap: shape.gap, level }
    }

    /// The top left cell of its square. That is not one of its own cells if the gap lies there.
    pub fn top_left(&self) -> Cell {
        self.corner
    }

    /// The width of its arms, in cells.
    pub fn arm(&self) -> u32 {
        1 << self.order
    }

    /// The quadrant of its square that it leaves out.
    pub fn gap(&self) -> Gap {
        self.gap
    }

    /// The depth of the recursion that placed it, from 1; `None` in a tiling that has no recursion.
    pub fn level(&self) -> Option<u32> {
        self.level
    }

    /// Its number, from 1, in the textbook's order: a square's central piece, then its quadrants top
    /// left, top right, bottom left and bottom right. A big L has that of the ordinary piece at its
    /// inner corner. `None` in a tiling that has no recursion.
    #[inline]
    pub fn number(&self) -> Option<u64> {
        self.inner_piece().map(|piece| piece.number())
    }

    /// Its cells, in reading order.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let Self { corner, order, gap, .. } = *self;
        let gap = gap.offset();
        // The half that has the gap is one arm wide, and the other two.
        let width_order = move |half: u32| order + u32::from(half != gap.row);
        let in_top_half = 1u64 << (order + width_order(0));
        (0..3u64 << (2 * order)).map(move |index| {
            let half = u32::from(index >= in_top_half);
            let index = index - u64::from(half) * in_top_half;
            let indent = u32::from(half == gap.row && gap.col == 0) << order;
            let down = (half << order) + (index >> width_order(half)) as u32;
            let right = indent + (index & ((1 << width_order(half)) - 1)) as u32;
            Cell::new(corner.row + down, corner.col + right)
        })
    }

    /// Its arms are `2^order` cells wide.
    pub(crate) fn order(&self) -> u32 {
        self.order
    }

    /// The ordinary piece of the recursion that has the same inner corner.
    #[inline]
    pub(crate) fn inner_piece(&self) -> Option<Piece> {
        // That corner is the center of a block, and so an odd multiple of half its side.
        let center = Cell::new(self.corner.row + self.arm(), self.corner.col + self.arm());
        let order = center.row.trailing_zeros() + 1;
        Some(Piece { k: self.level? + order - 1, order, block: center.block(order), gap: self.gap })
    }

    /// The cell at its inner corner that lies across from the gap.
    pub(crate) fn inner_cell(&self) -> Cell {
        let gap = self.gap.offset();
        Cell::new(self.corner.row + self.arm() - gap.row, self.corner.col + self.arm() - gap.col)
    }

    /// The first cell of the quadrant that touches both others.
    pub(crate) fn elbow(&self) -> Cell {
        let gap = self.gap.offset();
        let [down, right] = [gap.row, gap.col].map(|offset| (1 - offset) << self.order);
        Cell::new(self.corner.row + down, self.corner.col + right)
    }
}

impl Piece {
    #[inline]
    pub(crate) fn triomino(self) -> Triomino {
        Triomino::new(self.shape(), 0, Some(self.level()))
    }
}

impl BigPiece {
    pub(crate) fn triomino(self) -> Triomino {
        Triomino::new(self.coarse.shape(), self.order, Some(self.coarse.level()))
    }
}
