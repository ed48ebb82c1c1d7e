//! Another grid, whose bare cells have three tones that take turns from diagonal to diagonal.

use std::sync::Arc;

use crate::scene::{BARE, BLOCK_SIDE, Block, CellGrid, ColorIndex, Tile, cells_of};
use crate::tiling::{Cell, Polyomino, Window};

#[derive(Debug)]
pub(crate) struct DiagonalGrid(pub Arc<dyn CellGrid>);

impl CellGrid for DiagonalGrid {
    fn extent(&self) -> Window {
        self.0.extent()
    }

    fn block(&self, place: Cell) -> Arc<Block> {
        let mut block = Block { id: None, ..*self.0.block(place) };
        for Cell { row, col } in cells_of(place).cells() {
            let color = &mut block.colors[row as usize % BLOCK_SIDE][col as usize % BLOCK_SIDE];
            if BARE.contains(color) {
                *color = BARE[((row % 3 + col % 3) % 3) as usize];
            }
        }
        Arc::new(block)
    }

    fn tiles(&self, window: Window, last_layer: u32) -> Box<dyn Iterator<Item = Tile<'_>> + '_> {
        self.0.tiles(window, last_layer)
    }

    fn polyominoes(&self) -> &[Polyomino] {
        self.0.polyominoes()
    }

    fn layer_count(&self) -> Option<u32> {
        self.0.layer_count()
    }

    fn defect(&self) -> Option<Cell> {
        self.0.defect()
    }

    fn is_partial(&self) -> bool {
        true
    }

    fn may_use(&self, color: ColorIndex) -> bool {
        BARE.contains(&color) || self.0.may_use(color)
    }
}
