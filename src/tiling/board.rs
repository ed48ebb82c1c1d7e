//! The defective board and its divide-and-conquer tiling. `docs/mathematics.md` has the algorithm.
//!
//! A block of order j is an aligned square of side 2^j, and is counted in such squares. Each block
//! with j >= 1 has one piece at its center, a piece of order j, whose level is k - j + 1.

use std::iter::FusedIterator;

use super::{Cell, Gap, Origin, Piece, Triomino, Window};
use crate::error::{Error, Result};
use crate::{limits, random};

/// A board of 2^k x 2^k cells with one defect, and its divide-and-conquer tiling.
///
/// A board stores no matrix: every query takes constant time and memory, up to k = 31.
///
/// ```
/// use triomino::{Board, Cell};
///
/// let board = Board::new(3, Cell::new(2, 2))?;
/// assert_eq!(board.pieces().count(), 21);
/// assert_eq!(board.piece_at(Cell::new(0, 7)).unwrap().number(), Some(9));
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    k: u32,
    defect: Cell,
}

impl Board {
    /// The board of side `2^k`. It fails if k is above 31 or `defect` is off the board.
    pub fn new(k: u32, defect: Cell) -> Result<Self> {
        Ok(Self { k, defect: Origin(0).locate(defect, Self::cells(k)?)? })
    }

    /// The board of side `2^k` with a defect drawn from `seed`, the same on every machine.
    pub fn random(k: u32, seed: u64) -> Result<Self> {
        let side = Self::cells(k)?.rows;
        let draw = |index| random::below(seed, index, side.into()) as u32;
        Self::new(k, Cell::new(draw(0), draw(1)))
    }

    /// All cells of a board of side `2^k`, if there is such a board.
    pub(crate) fn cells(k: u32) -> Result<Window> {
        if k > limits::K {
            return Err(Error::limit(format!(
                "k is {k}, but it runs from 0 to {}; the board has 2^k cells a side",
                limits::K
            )));
        }
        Ok(Window::whole(1 << k, 1 << k))
    }

    /// The number of splits from the whole board down to single cells.
    pub fn k(&self) -> u32 {
        self.k
    }

    /// The number of cells along one side: 2^k.
    pub fn side(&self) -> u32 {
        1 << self.k
    }

    /// The cell that stays uncovered.
    pub fn defect(&self) -> Cell {
        self.defect
    }

    /// The number of pieces: (4^k - 1) / 3.
    pub fn piece_count(&self) -> u64 {
        (1 << (2 * self.k)) / 3
    }

    /// The pieces in the order of their numbers, computed as they are asked for.
    pub fn pieces(&self) -> Pieces {
        Pieces(self.pieces_in(self.extent(), self.k))
    }

    /// The piece that covers `cell`, or `None` for the defect and for cells off the board.
    pub fn piece_at(&self, cell: Cell) -> Option<Triomino> {
        self.piece_covering(cell).map(Piece::triomino)
    }

    pub(crate) fn piece_covering(&self, cell: Cell) -> Option<Piece> {
        if cell == self.defect || !self.extent().contains(cell) {
            return None;
        }
        let smallest = self.piece_in(1, cell.block(1));
        if smallest.gap != Gap::of(cell) {
            return Some(smallest);
        }
        // The cell lies beside the center line of a larger block, at the nearest even coordinate.
        let order = 1 + ((cell.row + 1) & !1).trailing_zeros();
        Some(self.piece_in(order, cell.block(order)))
    }

    /// The piece that has this number.
    pub(crate) fn numbered(&self, number: u64) -> Option<Piece> {
        let mut earlier = number.checked_sub(1).filter(|&earlier| earlier < self.piece_count())?;
        let (mut order, mut block) = (self.k, Cell::default());
        while earlier > 0 {
            order -= 1;
            // After the central piece come the quadrants, each with this many.
            let in_quadrant = (1u64 << (2 * order)) / 3;
            let quadrant = ((earlier - 1) / in_quadrant) as u32;
            earlier = (earlier - 1) % in_quadrant;
            block = Cell::new(2 * block.row + quadrant / 2, 2 * block.col + quadrant % 2);
        }
        Some(self.piece_in(order, block))
    }

    pub(crate) fn extent(&self) -> Window {
        Window::whole(self.side(), self.side())
    }

    /// The piece at the center of a block of side `2^order`.
    ///
    /// Its gap is the quadrant of the block's taken cell. In a block that holds the defect, that is
    /// the defect's quadrant. Any other block has a corner taken. If that corner is at the center of
    /// its parent, the parent's piece took it. If not, the block inherited its parent's own taken
    /// corner, and so lies on the parent's diagonal.
    pub(crate) fn piece_in(&self, order: u32, block: Cell) -> Piece {
        let home = self.defect.block(order);
        let gap = if block == home {
            Gap::of(self.defect.block(order - 1))
        } else {
            // A block hands its taken corner down its diagonal. So climb while the way up stays
            // on one diagonal, or until the parent holds the defect: the corner faces that
            // ancestor's center.
            let x = block.row ^ block.col;
            let run = (x ^ (x >> 1)).trailing_zeros();
            let apart = ((block.row ^ home.row) | (block.col ^ home.col)).ilog2();
            let ancestor = block.block(run.min(apart));
            Gap::of(Cell::new(!ancestor.row, !ancestor.col))
        };
        Piece { k: self.k, order, block, gap }
    }

    /// The pieces down to `level` of all blocks that touch `window`, in the order of their
    /// numbers. They include every such piece with a cell in the window.
    pub(crate) fn pieces_in(&self, window: Window, level: u32) -> Recursion {
        let smallest = self.k - level.min(self.k) + 1;
        let mut calls = Vec::with_capacity(3 * self.k as usize + 1);
        if self.k >= smallest {
            calls.push(Call { order: self.k, block: Cell::default(), hole: self.defect });
        }
        Recursion { k: self.k, smallest, window, calls }
    }

    /// The board whose cells are this one's blocks of side `2^order`. Its pieces, enlarged, are
    /// the supertiles: each piece of this board lies in one of them, or in the enlarged defect.
    pub(crate) fn coarsened(&self, order: u32) -> Self {
        Self { k: self.k - order, defect: self.defect.block(order) }
    }
}

/// A call of the recursion that has not run yet: cover `block`, in which `hole` is taken.
#[derive(Debug, Clone, Copy)]
struct Call {
    order: u32,
    block: Cell,
    hole: Cell,
}

/// The recursion, with its stack made explicit.
#[derive(Debug, Clone)]
pub(crate) struct Recursion {
    k: u32,
    smallest: u32,
    window: Window,
    calls: Vec<Call>,
}

impl Iterator for Recursion {
    type Item = Piece;

    #[inline]
    fn next(&mut self) -> Option<Piece> {
        let Call { order, block, hole } = self.calls.pop()?;
        let gap = Gap::of(hole.block(order - 1));
        let piece = Piece { k: self.k, order, block, gap };
        if order > self.smallest {
            let center = piece.shape().corner;
            let wanted = self.window.blocks(order - 1);
            for (down, right) in [(1, 1), (1, 0), (0, 1), (0, 0)] {
                let quadrant = Cell::new(2 * block.row + down, 2 * block.col + right);
                if wanted.contains(quadrant) {
                    let covered = Cell::new(center.row + down, center.col + right);
                    let hole = if Gap::of(quadrant) == gap { hole } else { covered };
                    self.calls.push(Call { order: order - 1, block: quadrant, hole });
                }
            }
        }
        Some(piece)
    }
}

/// The iterator of [`Board::pieces`].
#[derive(Debug, Clone)]
pub struct Pieces(Recursion);

impl Iterator for Pieces {
    type Item = Triomino;

    #[inline]
    fn next(&mut self) -> Option<Triomino> {
        self.0.next().map(Piece::triomino)
    }
}

impl FusedIterator for Pieces {}
