//! A block of 32x32 cells: their paints, and the edges between pieces.

use super::{DEFECT, Paint};
use crate::tiling::{Cell, Window};

/// Blocks of this size are few enough to reuse well, and large enough for viewers to draw quickly.
pub(super) const ORDER: u32 = 5;
pub(crate) const SIDE: usize = 1 << ORDER;

/// The places of the blocks that `window` touches.
pub(crate) fn blocks_of(window: Window) -> Window {
    window.blocks(ORDER)
}

/// The cells of the block at `place`.
pub(crate) fn cells_of(place: Cell) -> Window {
    Window::of_block(place, ORDER)
}

#[derive(Debug, Clone)]
pub(crate) struct Block {
    /// It may come again, at the same address, which is its own while the pattern lives.
    pub repeats: bool,
    pub paints: [[Paint; SIDE]; SIDE],
    /// Bit c of row r is set if a line runs along the top of that cell.
    pub top: [u32; SIDE],
    /// The same for the left side.
    pub left: [u32; SIDE],
}

impl Block {
    pub(super) const EMPTY: Self =
        Self { repeats: false, paints: [[DEFECT; SIDE]; SIDE], top: [0; SIDE], left: [0; SIDE] };

    /// The paint of a cell of the board that lies in this block.
    pub(crate) fn paint(&self, cell: Cell) -> Paint {
        self.paints[cell.row as usize % SIDE][cell.col as usize % SIDE]
    }

    /// Fills the empty `cells` of the board, a square in this block, from the top left of `source`.
    pub(super) fn paste(&mut self, cells: Window, source: &Self) {
        let (top, left, side) =
            (cells.first.row as usize % SIDE, cells.first.col as usize % SIDE, cells.rows as usize);
        let mask = u32::MAX >> (SIDE - side);
        for row in 0..side {
            self.paints[top + row][left..][..side].copy_from_slice(&source.paints[row][..side]);
            self.top[top + row] |= (source.top[row] & mask) << left;
            self.left[top + row] |= (source.left[row] & mask) << left;
        }
    }
}

/// A block in the making, with a rim of two cells, so that pieces that cross its sides need no cutting.
pub(super) struct Sketch {
    first: Cell,
    paints: [[Paint; Self::SIDE]; Self::SIDE],
    top: [u64; Self::SIDE],
    left: [u64; Self::SIDE],
}

impl Sketch {
    const RIM: usize = 2;
    const SIDE: usize = SIDE + 2 * Self::RIM;

    /// A sketch without edges whose top left cell is `first`. `ground` alternates like a chessboard.
    pub(super) fn new(first: Cell, ground: [Paint; 2]) -> Self {
        let rows: [_; 2] =
            std::array::from_fn(|row| std::array::from_fn(|col| ground[(row ^ col) & 1]));
        let mut sketch = Self { first, paints: [rows[0]; _], top: [0; _], left: [0; _] };
        sketch.paints.iter_mut().skip(1).step_by(2).for_each(|row| *row = rows[1]);
        sketch
    }

    /// Adds a figure within the 2x2 square at `corner`, unless that is too far out to matter. Bit c
    /// of `rows[r]` is set if the figure has that cell.
    #[inline]
    pub(super) fn add(&mut self, corner: Cell, rows: [u64; 2], paint: Paint) {
        let local =
            |at: u32, first: u32| at.wrapping_sub(first).wrapping_add(Self::RIM as u32) as usize;
        let (row, col) = (local(corner.row, self.first.row), local(corner.col, self.first.col));
        if row >= SIDE + Self::RIM || col >= SIDE + Self::RIM {
            return;
        }
        for (step, edges) in [rows[0], rows[0] ^ rows[1], rows[1]].into_iter().enumerate() {
            self.top[row + step] |= edges << col;
        }
        for (step, cells) in rows.into_iter().enumerate() {
            self.left[row + step] |= (cells ^ cells << 1) << col;
            for (right, cell) in self.paints[row + step][col..col + 2].iter_mut().enumerate() {
                *cell = if cells >> right & 1 == 1 { paint } else { *cell };
            }
        }
    }

    pub(super) fn finish(&self) -> Block {
        let mut block = Block::EMPTY;
        for row in 0..SIDE {
            block.paints[row].copy_from_slice(&self.paints[row + Self::RIM][Self::RIM..][..SIDE]);
            block.top[row] = (self.top[row + Self::RIM] >> Self::RIM) as u32;
            block.left[row] = (self.left[row + Self::RIM] >> Self::RIM) as u32;
        }
        block
    }
}

/// The positions of the set bits, from the lowest.
pub(crate) fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
