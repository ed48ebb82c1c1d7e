//! The lines between the cells of another grid, wherever nothing covers them.

use std::sync::Arc;

use crate::scene::{BLOCK_SIDE, Block, CellGrid, ColorIndex, Tile};
use crate::tiling::{Cell, Window};

#[derive(Debug)]
pub(crate) struct HairlineGrid {
    pub cells: Arc<dyn CellGrid>,
    /// By [`ColorIndex`], whether the lines show between cells of that color.
    pub shows_on: Vec<bool>,
    /// Whether they also run along the borders, as they must where the pieces stand apart.
    pub follows_borders: bool,
}

impl CellGrid for HairlineGrid {
    fn extent(&self) -> Window {
        self.cells.extent()
    }

    fn block(&self, place: Cell) -> Arc<Block> {
        let mut block = Block::clone(&self.cells.block(place));
        for row in 0..BLOCK_SIDE {
            let shows = |col: &usize| self.shows_on[usize::from(block.colors[row][*col])];
            let open = (0..BLOCK_SIDE).filter(shows).fold(0u32, |bits, col| bits | 1 << col);
            for edges in [&mut block.top[row], &mut block.left[row]] {
                // Without a border between them, two cells are of one kind.
                *edges = if self.follows_borders { open | *edges } else { open & !*edges };
            }
        }
        Arc::new(block)
    }

    fn tiles(&self, _: Window, _: u32) -> Box<dyn Iterator<Item = Tile<'_>> + '_> {
        Box::new(std::iter::empty())
    }

    fn may_use(&self, color: ColorIndex) -> bool {
        self.cells.may_use(color)
    }
}
