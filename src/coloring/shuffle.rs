//! A random proper coloring that any piece can compute by itself.
//!
//! Pieces choose in a fixed order of ranks, each at random among the colors that its earlier
//! neighbors left. No step prefers one color to another, so all are equally frequent, and a piece
//! depends only on the few pieces around it.

use super::Touch;
use crate::random;
use crate::tiling::{Board, Cell, Gap, Piece};

#[derive(Debug, Clone, Copy)]
pub(super) struct Shuffle {
    pub board: Board,
    pub touch: Touch,
    pub seed: u64,
    /// At least 5 for edges and 8 for corners: one more than a piece has earlier neighbors.
    pub colors: usize,
}

impl Shuffle {
    pub(super) fn color(&self, piece: &Piece) -> usize {
        let color = if piece.order == 1 { self.smallest(piece.block) } else { self.larger(piece) };
        color as usize
    }

    /// The choice of the piece whose 2x2 square starts at `corner`.
    fn choose(&self, corner: Cell, taken: u32) -> u32 {
        random::pick_bit(self.seed, corner.key(), (u32::MAX >> (32 - self.colors)) & !taken)
    }

    /// Pieces of order 1 choose first, ranked by the parities of their blocks.
    fn smallest(&self, block: Cell) -> u32 {
        let rank = |block: Cell| match self.touch {
            Touch::Edge => (block.row ^ block.col) & 1,
            Touch::Corner => Gap::of(block) as u32,
        };
        let mut taken = 0;
        if rank(block) > 0 {
            let steps = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
            let blocks = self.board.extent().blocks(1);
            for (index, (down, right)) in
                steps.into_iter().take(if self.touch == Touch::Edge { 4 } else { 8 }).enumerate()
            {
                let other = Cell::new(
                    block.row.wrapping_add_signed(down),
                    block.col.wrapping_add_signed(right),
                );
                // Across the center of an order-2 block lies that block's piece, never a contact.
                let parted = index >= 4 && other.block(1) == block.block(1);
                if blocks.contains(other) && rank(other) < rank(block) && !parted {
                    taken |= 1 << self.smallest(other);
                }
            }
        }
        self.choose(Cell::new(2 * block.row, 2 * block.col), taken)
    }

    /// A larger piece touches the four smallest around its center. From order 3 on, each of its
    /// cells may also touch a piece of order 2 at a corner.
    fn larger(&self, piece: &Piece) -> u32 {
        let shape = piece.shape();
        let around = [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(down, right)| Cell::new(shape.corner.row + down, shape.corner.col + right));
        let mut taken =
            around.iter().fold(0, |taken, cell| taken | 1 << self.smallest(cell.block(1)));
        if self.touch == Touch::Corner && piece.order > 2 {
            for cell in shape.cells() {
                taken |= 1 << self.larger(&self.board.piece_in(2, cell.block(2)));
            }
        }
        self.choose(shape.corner, taken)
    }
}
