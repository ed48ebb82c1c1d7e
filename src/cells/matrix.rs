//! The grid of a tiling that is held in memory.

use std::sync::Arc;

use super::Fading;
use crate::scene::{
    BARE, BLOCK_SIDE, Block, CellGrid, ColorIndex, DEFECT, FAULT, FIRST_SWATCH, OUTSIDE, Tile,
    cells_of,
};
use crate::tiling::{Cell, Footprint, Matrix, Patch, Polyomino, Window};

#[derive(Debug)]
pub(crate) struct MatrixGrid {
    matrix: Arc<Matrix>,
    /// By patch.
    colors: Vec<ColorIndex>,
}

impl MatrixGrid {
    /// `swatches` has one for each patch. Patches that are not pieces are shown as faults.
    pub(crate) fn new(matrix: Arc<Matrix>, swatches: &[u16], fading: Option<&Fading>) -> Self {
        let color = |(index, &swatch): (usize, &u16)| match matrix.patches()[index] {
            _ if let Some(piece) = matrix.piece(index) => {
                FIRST_SWATCH + swatch + fading.map_or(0, |fading| fading.offset_in(&matrix, piece))
            }
            Patch::Lone(cell) if Some(cell) == matrix.defect() => DEFECT,
            Patch::Hole(_) => DEFECT,
            Patch::Outside => OUTSIDE,
            Patch::Bare => BARE[0],
            _ => FAULT,
        };
        let colors = swatches.iter().enumerate().map(color).collect();
        Self { matrix, colors }
    }
}

impl CellGrid for MatrixGrid {
    fn extent(&self) -> Window {
        self.matrix.extent()
    }

    fn block(&self, place: Cell) -> Arc<Block> {
        let mut block = Block::EMPTY;
        for cell in cells_of(place).intersect(self.extent()).into_iter().flat_map(Window::cells) {
            let (row, col) = (cell.row as usize % BLOCK_SIDE, cell.col as usize % BLOCK_SIDE);
            let patch = self.matrix.patch_at(cell);
            let differs = |row: u32, col: u32| self.matrix.patch_at(Cell::new(row, col)) != patch;
            let color = self.colors[patch];
            block.colors[row][col] =
                if color == BARE[0] { BARE[cell.parity() as usize] } else { color };
            block.top[row] |= u32::from(cell.row > 0 && differs(cell.row - 1, cell.col)) << col;
            block.left[row] |= u32::from(cell.col > 0 && differs(cell.row, cell.col - 1)) << col;
        }
        Arc::new(block)
    }

    fn tiles(&self, window: Window, _: u32) -> Box<dyn Iterator<Item = Tile<'_>> + '_> {
        // Users' own labels may repeat, so they cannot serve as numbers.
        let tile = move |cell: Cell| {
            let shape: Footprint<'_> = self.matrix.piece_at(cell)?;
            // Each piece comes with the first of its cells that lies in the window.
            let is_first = shape.cells().find(|&own| window.contains(own)) == Some(cell);
            let color = self.colors[self.matrix.patch_at(cell)];
            is_first.then_some(Tile { shape, order: 0, color, layer: None, number: None })
        };
        Box::new(window.cells().filter_map(tile))
    }

    fn polyominoes(&self) -> &[Polyomino] {
        self.matrix.polyominoes()
    }

    fn defect(&self) -> Option<Cell> {
        self.matrix.defect()
    }

    fn is_partial(&self) -> bool {
        !self.matrix.is_plain()
    }

    fn may_use(&self, color: ColorIndex) -> bool {
        match color {
            OUTSIDE => self.matrix.uncovered.outside > 0,
            FAULT => !self.matrix.is_tiling(),
            DEFECT | FIRST_SWATCH.. => true,
            _ => color != BARE[2] && self.matrix.uncovered.bare > 0,
        }
    }
}
