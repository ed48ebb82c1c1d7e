//! The grid of the divide-and-conquer tiling. Blocks that repeat are computed once.

use std::sync::Arc;

use super::builder::BlockBuilder;
use super::cache::{BlockCache, BlockCaches, LEAST_ORDER};
use super::{Fading, shows_in};
use crate::coloring::Painter;
use crate::scene::{
    BARE, BLOCK_ORDER, Block, BlockId, CellGrid, ColorIndex, DEFECT, FAULT, FIRST_SWATCH, OUTSIDE,
    Tile,
};
use crate::tiling::{Board, Cell, Footprint, Matrix, Piece, Window};

/// How far the recursion has got.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Progress {
    /// The last level that has been placed; `None` for all.
    pub level: Option<u32>,
    /// The number of the last piece that has been placed; `None` for all.
    pub number: Option<u64>,
}

impl Progress {
    /// The pieces down to `level` that have been placed in the squares that touch `window`.
    pub(super) fn pieces_in(
        self,
        board: Board,
        window: Window,
        level: u32,
    ) -> impl Iterator<Item = Piece> {
        let pieces = board.pieces_in(window, self.level.map_or(level, |last| last.min(level)));
        pieces.take_while(move |piece| self.number.is_none_or(|last| piece.number() <= last))
    }
}

/// The divide-and-conquer tiling, or the part of it that has been placed.
#[derive(Debug)]
pub(crate) struct RecursionGrid {
    board: Board,
    /// Without one, only the edges are of use.
    painter: Option<Painter>,
    progress: Progress,
    fading: Option<Fading>,
    /// The matrix whose labels the highlight means, in place of the textbook's numbers.
    numbering: Option<Arc<Matrix>>,
    cache: Arc<BlockCache>,
}

impl RecursionGrid {
    /// The edges between all pieces, without colors.
    pub(crate) fn edges(board: Board) -> Self {
        Self {
            board,
            painter: None,
            progress: Progress::default(),
            fading: None,
            numbering: None,
            cache: Arc::default(),
        }
    }

    pub(crate) fn new(
        board: Board,
        painter: Painter,
        progress: Progress,
        caches: &BlockCaches,
    ) -> Self {
        Self {
            board,
            cache: caches.for_painter(&painter),
            painter: Some(painter),
            progress,
            fading: None,
            numbering: None,
        }
    }

    /// Fades the pieces that are not highlighted. They go by the labels of `numbering`, if given.
    pub(crate) fn with_fading(self, fading: Fading, numbering: Option<Arc<Matrix>>) -> Self {
        // Faded blocks depend on the highlight, so they are shared with no other grid.
        Self { fading: Some(fading), numbering, cache: Arc::default(), ..self }
    }

    fn pieces_in(&self, window: Window, level: u32) -> impl Iterator<Item = Piece> + '_ {
        self.progress.pieces_in(self.board, window, level)
    }

    #[inline]
    fn color(&self, piece: &Piece) -> ColorIndex {
        let swatch = self.painter.as_ref().map_or(0, |painter| painter.swatch(piece));
        let fade = self
            .fading
            .as_ref()
            .map_or(0, |fading| fading.offset_for(piece, self.numbering.as_deref()));
        FIRST_SWATCH + swatch as ColorIndex + fade
    }

    /// A block whose top left holds the square of side `2^order` at `place`.
    fn square(&self, place: Cell, order: u32) -> Arc<Block> {
        let draw = || self.draw(Window::of_block(place, order));
        match self.square_id(place, order) {
            Some(id) => self.cache.get_or_make(order, id, draw),
            None => Arc::new(draw()),
        }
    }

    /// Whether the highlight picks the pieces of a square by their numbers; `None` if it picks only some.
    fn is_picked_by_number(&self, central: Piece) -> Option<bool> {
        let Some(fading) =
            self.fading.as_ref().filter(|fading| !fading.highlight.numbers.is_empty())
        else {
            return Some(false);
        };
        if self.numbering.is_some() {
            return None;
        }
        // The pieces of a square are numbered in a row, from its central one.
        let count = (1u64 << (2 * central.order)) / 3;
        fading.highlight.picks_numbers(central.number()..=central.number() + count - 1)
    }

    /// Equal for squares with equal contents; `None` for one that may be like no other.
    fn square_id(&self, place: Cell, order: u32) -> Option<BlockId> {
        if self.is_partial() || place == self.board.defect().block(order) {
            return None;
        }
        let central = self.board.piece_in(order, place);
        let is_picked = self.is_picked_by_number(central)?;
        // A square without the defect has one corner taken by a larger piece, and the rest follows.
        let corner = central.gap();
        let first = Window::of_block(place, order).first;
        let (offset, far) = (corner.offset(), (1 << order) - 1);
        let taken = Cell::new(first.row + offset.row * far, first.col + offset.col * far);
        let larger = self.board.piece_covering(taken)?;
        let context = match &self.painter {
            Some(painter) => painter.block_context(place, order)?,
            None => 0,
        };
        let kind = u64::from(is_picked) << 4 | (corner as u64) << 2 | larger.gap() as u64;
        Some(BlockId(kind << 48 | u64::from(self.color(&larger)) << 32 | u64::from(context)))
    }

    fn draw(&self, cells: Window) -> Block {
        let (ground, reach) = if self.is_partial() {
            // Where a cell is bare, its top and left edges come from pieces in other blocks.
            ([BARE[0], BARE[1]], cells.grown(self.board.extent()))
        } else {
            ([DEFECT; 2], cells)
        };
        let mut builder = BlockBuilder::new(cells.first, ground);
        self.pieces_in(reach, u32::MAX)
            .for_each(|piece| builder.add_piece(piece.shape(), self.color(&piece)));
        builder.add(self.board.defect(), [0b01, 0b00], DEFECT);
        builder.finish()
    }
}

impl CellGrid for RecursionGrid {
    fn extent(&self) -> Window {
        self.board.extent()
    }

    fn block(&self, place: Cell) -> Arc<Block> {
        let defect = self.board.defect();
        if place != defect.block(BLOCK_ORDER) || self.board.k() < BLOCK_ORDER || self.is_partial() {
            return self.square(place, BLOCK_ORDER);
        }
        // Every picture of a gallery has a new block here, but most of its quarters are known.
        let mut block = Block::EMPTY;
        for order in LEAST_ORDER..BLOCK_ORDER {
            for quarter in Window::of_block(defect.block(order + 1), 1).cells() {
                if order == LEAST_ORDER || quarter != defect.block(order) {
                    block.paste(Window::of_block(quarter, order), &self.square(quarter, order));
                }
            }
        }
        Arc::new(block)
    }

    /// The layers are the levels of the recursion.
    fn tiles(&self, window: Window, last_layer: u32) -> Box<dyn Iterator<Item = Tile<'_>> + '_> {
        let tile = |piece: Piece| Tile {
            shape: Footprint::L(piece.shape()),
            order: 0,
            color: self.color(&piece),
            layer: Some(piece.level()),
            number: Some(piece.number()),
        };
        Box::new(
            self.pieces_in(window, last_layer).map(tile).filter(move |tile| shows_in(tile, window)),
        )
    }

    fn layer_count(&self) -> Option<u32> {
        Some(self.board.k())
    }

    fn defect(&self) -> Option<Cell> {
        Some(self.board.defect())
    }

    fn is_partial(&self) -> bool {
        self.progress.level.is_some_and(|last| last < self.board.k())
            || self.progress.number.is_some_and(|last| last < self.board.piece_count())
    }

    fn has_repeats(&self) -> bool {
        let is_regular =
            |painter: &Painter| painter.block_context(Cell::default(), BLOCK_ORDER).is_some();
        self.board.k() > BLOCK_ORDER && self.painter.as_ref().is_none_or(is_regular)
    }

    fn may_use(&self, color: ColorIndex) -> bool {
        match color {
            DEFECT => true,
            FAULT | OUTSIDE => false,
            _ if color == BARE[2] => false,
            FIRST_SWATCH.. => self.progress.level != Some(0),
            _ => self.is_partial(),
        }
    }
}
