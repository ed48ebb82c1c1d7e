//! A grid with a line around every cell.

use std::sync::{Arc, LazyLock};

use crate::scene::{BLOCK_SIDE, Block, BlockId, CellGrid, ColorIndex, DEFECT, Tile};
use crate::tiling::{Cell, Window};

#[derive(Debug)]
pub(crate) struct SquareGrid {
    pub extent: Window,
}

impl CellGrid for SquareGrid {
    fn extent(&self) -> Window {
        self.extent
    }

    fn block(&self, _: Cell) -> Arc<Block> {
        static LINED: LazyLock<Arc<Block>> = LazyLock::new(|| {
            let every_edge = [u32::MAX; BLOCK_SIDE];
            Arc::new(Block {
                id: Some(BlockId(0)),
                top: every_edge,
                left: every_edge,
                ..Block::EMPTY
            })
        });
        LINED.clone()
    }

    fn tiles(&self, _: Window, _: u32) -> Box<dyn Iterator<Item = Tile<'_>> + '_> {
        Box::new(std::iter::empty())
    }

    fn may_use(&self, color: ColorIndex) -> bool {
        color == DEFECT
    }
}
