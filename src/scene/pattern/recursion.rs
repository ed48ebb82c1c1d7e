//! The blocks of the divide-and-conquer tiling. Those that repeat are computed once.

use std::sync::{Arc, PoisonError, RwLock};

use foldhash::HashMap;

use super::block::{Block, ORDER, Sketch};
use super::{BARE, DEFECT, FIRST_SWATCH, Paint};
use crate::coloring::Painter;
use crate::scene::Highlight;
use crate::tiling::{Board, Cell, Gap, Matrix, Piece, Window};

/// The order of the smallest squares whose colors repeat.
const LEAST_ORDER: u32 = 3;
/// The most squares of one order that a store keeps, about 4 MiB of them.
const KEPT_SQUARES: usize = 1800;

/// The divide-and-conquer tiling, or the part of it that has been placed.
#[derive(Debug, Clone)]
pub(crate) struct Recursion {
    pub(in crate::scene) board: Board,
    /// Without one, only the edges are of use.
    pub(in crate::scene) painter: Option<Painter>,
    /// The last level, and the last number, that has been placed.
    pub(in crate::scene) level: u32,
    pub(in crate::scene) number: u64,
    /// The pieces that keep their color, and what is added to the paint of all others.
    pub(in crate::scene) highlight: Option<(Highlight, Paint)>,
    /// The matrix whose numbers the highlight means.
    pub(in crate::scene) numbering: Option<Arc<Matrix>>,
    pub(in crate::scene) store: Arc<Store>,
}

impl Recursion {
    pub(in crate::scene) fn whole(board: Board) -> Self {
        Self {
            board,
            painter: None,
            level: board.k(),
            number: u64::MAX,
            highlight: None,
            numbering: None,
            store: Arc::default(),
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.level >= self.board.k() && self.number >= self.board.piece_count()
    }

    pub(super) fn pieces_in(&self, window: Window, level: u32) -> impl Iterator<Item = Piece> + '_ {
        self.board
            .pieces_in(window, level.min(self.level))
            .take_while(|piece| self.number == u64::MAX || piece.number() <= self.number)
    }

    #[inline]
    pub(super) fn paint(&self, piece: &Piece) -> Paint {
        let paint = FIRST_SWATCH
            + self.painter.as_ref().map_or(0, |painter| painter.swatch(piece)) as Paint;
        let number = || {
            self.numbering
                .as_ref()
                .map_or(Some(piece.number()), |matrix| matrix.number_at(piece.shape().elbow()))
        };
        match &self.highlight {
            Some((highlight, fade)) if !highlight.picks(piece.level(), number) => paint + fade,
            _ => paint,
        }
    }

    /// The block at `place`.
    pub(super) fn block(&self, place: Cell) -> Arc<Block> {
        let defect = self.board.defect();
        if place != defect.block(ORDER) || self.board.k() < ORDER || !self.has_repeats() {
            return self.square(place, ORDER);
        }
        // Every picture of a gallery has a new block here, but most of its quarters are known.
        let mut block = Block::EMPTY;
        for order in LEAST_ORDER..ORDER {
            for quarter in Window::of_block(defect.block(order + 1), 1).cells() {
                if order == LEAST_ORDER || quarter != defect.block(order) {
                    block.paste(Window::of_block(quarter, order), &self.square(quarter, order));
                }
            }
        }
        Arc::new(block)
    }

    /// A block whose top left holds the square of side `2^order` at `place`.
    fn square(&self, place: Cell, order: u32) -> Arc<Block> {
        let draw = || self.draw(Window::of_block(place, order));
        match self.key(place, order) {
            Some(key) => self.store.get_or_make(order, key, draw),
            None => Arc::new(draw()),
        }
    }

    /// Whether the pieces' numbers play no part.
    fn has_repeats(&self) -> bool {
        self.is_complete()
            && self.highlight.as_ref().is_none_or(|(highlight, _)| highlight.numbers.is_empty())
    }

    /// Equal for squares with equal contents; `None` for one that may be like no other.
    fn key(&self, place: Cell, order: u32) -> Option<Key> {
        if !self.has_repeats() || place == self.board.defect().block(order) {
            return None;
        }
        // A square without the defect has one corner taken by a larger piece, and the rest follows.
        let corner = self.board.piece_in(order, place).gap();
        let (first, offset, far) =
            (Window::of_block(place, order).first, corner.offset(), (1 << order) - 1);
        let larger = self
            .board
            .piece_at(Cell::new(first.row + offset.row * far, first.col + offset.col * far))?;
        let context =
            self.painter.as_ref().map_or(Some(0), |painter| painter.context(place, order))?;
        Some((corner, larger.gap(), self.paint(&larger), context))
    }

    fn draw(&self, cells: Window) -> Block {
        let (ground, reach) = if self.is_complete() {
            ([DEFECT; 2], cells)
        } else {
            // Where a cell is bare, its top and left edges come from pieces in other blocks.
            (BARE, cells.grown(self.board.extent()))
        };
        let mut sketch = Sketch::new(cells.first, ground);
        self.pieces_in(reach, u32::MAX).for_each(|piece| {
            let rows = [[2, 3], [1, 3], [3, 2], [3, 1]][piece.gap() as usize];
            sketch.add(piece.shape().corner, rows, self.paint(&piece));
        });
        sketch.add(self.board.defect(), [1, 0], DEFECT);
        sketch.finish()
    }
}

type Key = (Gap, Gap, Paint, u32);
type Shelf = RwLock<HashMap<Key, Arc<Block>>>;

/// The squares that repeat, by their order, for all threads and all boards that are painted alike.
#[derive(Debug, Default)]
pub(in crate::scene) struct Store([Shelf; (ORDER - LEAST_ORDER + 1) as usize]);

impl Store {
    fn get_or_make(&self, order: u32, key: Key, make: impl FnOnce() -> Block) -> Arc<Block> {
        let shelf = &self.0[(order - LEAST_ORDER) as usize];
        if let Some(block) = shelf.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return block.clone();
        }
        let mut block = make();
        let mut blocks = shelf.write().unwrap_or_else(PoisonError::into_inner);
        if blocks.len() >= KEPT_SQUARES {
            return Arc::new(block);
        }
        block.repeats = true;
        blocks.entry(key).or_insert(Arc::new(block)).clone()
    }
}
