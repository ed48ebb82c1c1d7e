//! One L-triomino of the divide-and-conquer tiling.

use super::cell::Window;
use super::{Cell, Gap};

/// A piece of a [`Board`](super::Board)'s tiling, by the call of the recursion that placed it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub(super) k: u32,
    /// The piece lies at the center of a block of side `2^order`.
    pub(crate) order: u32,
    /// That block, counted in blocks of its size.
    pub(crate) block: Cell,
    pub(super) gap: Gap,
}

impl Piece {
    /// The piece's number, from 1, in the textbook's order: a block's central piece, then its
    /// quadrants top left, top right, bottom left and bottom right.
    #[inline]
    pub(crate) fn number(&self) -> u64 {
        // Each enclosing block of order l adds 1 + q (4^(l-1) - 1) / 3, where q is the quadrant
        // taken. The q are the base-4 digits of the block's Morton code, which sums the powers.
        let Cell { row, col } = self.block;
        let morton = spread(row) << 1 | spread(col);
        let digit_sum = u64::from(2 * row.count_ones() + col.count_ones());
        u64::from(self.level()) + ((morton << (2 * self.order)) - digit_sum) / 3
    }

    /// The depth of the recursion that placed the piece; the first split is level 1.
    #[inline]
    pub(crate) fn level(&self) -> u32 {
        self.k - self.order + 1
    }

    /// The quadrant of its 2x2 square that the piece leaves out.
    #[inline]
    pub(crate) fn gap(&self) -> Gap {
        self.gap
    }

    /// The three cells, in reading order.
    #[inline]
    pub(crate) fn cells(&self) -> [Cell; 3] {
        self.shape().cells()
    }

    #[inline]
    pub(crate) fn shape(&self) -> LShape {
        let corner = |block: u32| (block << self.order) + (1 << (self.order - 1)) - 1;
        LShape { corner: Cell::new(corner(self.block.row), corner(self.block.col)), gap: self.gap }
    }
}

/// Moves bit i to bit 2i.
#[inline]
fn spread(value: u32) -> u64 {
    let mut bits = u64::from(value);
    bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
    bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    (bits | bits << 1) & 0x5555_5555_5555_5555
}

/// Where an L lies, in any tiling.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct LShape {
    /// The top left cell of its 2x2 square.
    pub corner: Cell,
    pub gap: Gap,
}

impl LShape {
    /// The L that `cells` form, if they form one.
    pub(crate) fn of(cells: &[Cell]) -> Option<Self> {
        let &[a, b, c] = cells else { return None };
        let corner = Cell::new(a.row.min(b.row).min(c.row), a.col.min(b.col).min(c.col));
        let mut taken = 0u32;
        for cell in cells {
            let (down, right) = (cell.row - corner.row, cell.col - corner.col);
            if down > 1 || right > 1 {
                return None;
            }
            taken |= 1 << (2 * down + right);
        }
        let free = taken.trailing_ones();
        (taken.count_ones() == 3).then(|| Self { corner, gap: Gap::of(Cell::new(free >> 1, free)) })
    }

    /// The 2x2 square that it lies in.
    pub(crate) fn square(self) -> Window {
        Window { first: self.corner, rows: 2, cols: 2 }
    }

    fn quadrant(self, index: u32) -> Cell {
        Cell::new(self.corner.row + (index >> 1), self.corner.col + (index & 1))
    }

    pub(crate) fn cells(self) -> [Cell; 3] {
        [0, 1, 2].map(|index| self.quadrant(index + u32::from(index >= self.gap as u32)))
    }

    /// The cell that touches both others.
    pub(crate) fn elbow(self) -> Cell {
        self.quadrant(3 - self.gap as u32)
    }
}
