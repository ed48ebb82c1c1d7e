//! One piece of any tiling.

use super::cell::{Gap, Window};
use super::graded::BigPiece;
use super::piece::{LShape, Piece};
use crate::tiling::Cell;

/// An L of any [`Tiling`](super::Tiling): three of the four quadrants of a square.
///
/// Each quadrant is [`arm`](Self::arm) cells wide, so an ordinary piece has an arm of 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Triomino {
    corner: Cell,
    arm: u32,
    gap: Gap,
    level: Option<u32>,
}

impl Triomino {
    pub(super) fn new(shape: LShape, level: Option<u32>) -> Self {
        Self { corner: shape.corner, arm: 1, gap: shape.gap, level }
    }

    pub(super) fn of_big(BigPiece { order, coarse }: BigPiece) -> Self {
        Self {
            corner: Window::of_block(coarse.shape().corner, order).first,
            arm: 1 << order,
            ..coarse.into()
        }
    }

    /// The top left cell of its square. That is not one of its own cells if the gap lies there.
    pub fn top_left(&self) -> Cell {
        self.corner
    }

    /// The width of its arms, in cells.
    pub fn arm(&self) -> u32 {
        self.arm
    }

    /// The quadrant of its square that it leaves out.
    pub fn gap(&self) -> Gap {
        self.gap
    }

    /// The depth of the recursion that placed it, from 1; `None` in a tiling that has no recursion.
    pub fn level(&self) -> Option<u32> {
        self.level
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let Self { corner, arm, gap, .. } = *self;
        let is_covered = move |cell: &Cell| {
            Gap::of(Cell::new((cell.row - corner.row) / arm, (cell.col - corner.col) / arm)) != gap
        };
        Window { first: corner, rows: 2 * arm, cols: 2 * arm }.cells().filter(is_covered)
    }
}

impl From<Piece> for Triomino {
    fn from(piece: Piece) -> Self {
        Self::new(piece.shape(), Some(piece.level()))
    }
}
