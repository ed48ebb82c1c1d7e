//! The lines along which the recursion splits its squares. They stop at each square's central
//! piece and run around it.

use std::sync::Arc;

use super::builder::BlockBuilder;
use super::recursion::Progress;
use crate::scene::{BLOCK_SIDE, Block, CellGrid, ColorIndex, DEFECT, FIRST_SWATCH, Tile, cells_of};
use crate::tiling::{Board, Cell, Window};

#[derive(Debug)]
pub(crate) struct SplitGrid {
    pub board: Board,
    /// The last level whose splits are drawn.
    pub level: u32,
    /// Where a central piece has not been placed yet, the lines run through.
    pub progress: Progress,
}

impl CellGrid for SplitGrid {
    fn extent(&self) -> Window {
        self.board.extent()
    }

    fn block(&self, place: Cell) -> Arc<Block> {
        let cells = cells_of(place);
        let side = 1 << (self.board.k() - self.level);
        let is_on_line = |first: u32, offset: usize| (first + offset as u32).is_multiple_of(side);
        let columns = (0..BLOCK_SIDE)
            .filter(|&col| is_on_line(cells.first.col, col))
            .fold(0, |bits, col| bits | 1 << col);

        let mut pieces = BlockBuilder::new(cells.first, [DEFECT; 2]);
        let reach = cells.grown(self.extent());
        for piece in self.progress.pieces_in(self.board, reach, self.level) {
            pieces.add_piece(piece.shape(), FIRST_SWATCH);
        }
        let mut block = pieces.finish();
        for row in 0..BLOCK_SIDE {
            // A line that is on no piece's outline and touches a piece lies inside that piece.
            let covered = (0..BLOCK_SIDE)
                .filter(|&col| block.colors[row][col] == FIRST_SWATCH)
                .fold(0u32, |bits, col| bits | 1 << col);
            block.left[row] |= columns & !covered;
            if is_on_line(cells.first.row, row) {
                block.top[row] |= !covered;
            }
        }
        Arc::new(block)
    }

    fn tiles(&self, _: Window, _: u32) -> Box<dyn Iterator<Item = Tile<'_>> + '_> {
        Box::new(std::iter::empty())
    }

    fn may_use(&self, color: ColorIndex) -> bool {
        color == DEFECT || color == FIRST_SWATCH
    }
}
