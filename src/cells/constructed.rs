//! The grid of a large rectangle, whose pieces are computed as their blocks are drawn.

use std::sync::Arc;

use super::Fading;
use super::builder::BlockBuilder;
use crate::coloring::GroupPainter;
use crate::scene::{BLOCK_SIDE, Block, CellGrid, ColorIndex, DEFECT, FIRST_SWATCH, Tile, cells_of};
use crate::tiling::{Cell, Construction, Footprint, LShape, Window};

#[derive(Debug)]
pub(crate) struct ConstructedGrid {
    pub construction: Arc<Construction>,
    pub painter: GroupPainter,
    pub fading: Option<Fading>,
}

impl ConstructedGrid {
    #[inline]
    fn color(&self, piece: LShape, group: usize) -> ColorIndex {
        let fade =
            |fading: &Fading| fading.offset_in(self.construction.matrix(), Footprint::L(piece));
        FIRST_SWATCH + self.painter.swatch(piece, group) + self.fading.as_ref().map_or(0, fade)
    }

    /// The tiles whose first cell within `window` lies in `strip`, in the reading order of those cells.
    fn tiles_beginning_in(&self, strip: Window, window: Window) -> impl Iterator<Item = Tile<'_>> {
        let mut found = Vec::new();
        self.construction.for_each_piece_near(strip, |piece, group| {
            let first = piece.cells().into_iter().find(|&cell| window.contains(cell));
            found.extend(first.filter(|&first| strip.contains(first)).map(|at| (at, piece, group)));
        });
        found.sort_unstable_by_key(|&(first, ..)| first);
        found.dedup();
        found.into_iter().map(|(_, piece, group)| {
            let (shape, color) = (Footprint::L(piece), self.color(piece, group));
            Tile { shape, order: 0, color, layer: None, number: None }
        })
    }
}

impl CellGrid for ConstructedGrid {
    fn extent(&self) -> Window {
        self.construction.extent()
    }

    fn block(&self, place: Cell) -> Arc<Block> {
        let cells = cells_of(place);
        let mut builder = BlockBuilder::new(cells.first, [DEFECT; 2]);
        self.construction.for_each_piece_near(cells, |piece, group| {
            builder.add_piece(piece, self.color(piece, group));
        });
        if let Some(defect) = self.defect() {
            builder.add(defect, [0b01, 0b00], DEFECT);
        }
        Arc::new(builder.finish())
    }

    fn tiles(&self, window: Window, _: u32) -> Box<dyn Iterator<Item = Tile<'_>> + '_> {
        let strip = move |top: u32| Window {
            first: Cell::new(top, window.first.col),
            rows: (window.row_range().end - top).min(BLOCK_SIDE as u32),
            cols: window.cols,
        };
        let strips = window.row_range().step_by(BLOCK_SIDE).map(strip);
        Box::new(strips.flat_map(move |strip| self.tiles_beginning_in(strip, window)))
    }

    fn defect(&self) -> Option<Cell> {
        self.construction.defect()
    }

    fn may_use(&self, color: ColorIndex) -> bool {
        color == DEFECT || color >= FIRST_SWATCH
    }
}
