//! A pattern laid over the pixels of a board: where its cells lie, and how a block's row is drawn.

use std::ops::Range;
use std::sync::Arc;

use super::{Area, Index, reach, snap};
use crate::scene::pattern::{self, Block, Pattern, SIDE};
use crate::scene::{BoardItem, Pen};
use crate::tiling::{Cell, Window};

/// The pattern's cells may be blocks of the board's.
pub(super) struct Layer<'a> {
    pub board: &'a BoardItem,
    pattern: &'a Pattern,
    order: u32,
    /// The cells that can reach into the window, and the last row of the pattern.
    cells: Window,
    last_row: u32,
    /// The left edge of each column of the blocks that hold `cells`, and one more.
    xs: Vec<i32>,
    clip: Range<usize>,
    /// The last two rows of blocks that were asked for: a line may straddle them.
    recent: [(u32, Vec<Arc<Block>>); 2],
}

/// Which edges show in a row of pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Crossing {
    /// The row of cells whose left edges show.
    pub row: u32,
    /// Whether its top edges show too.
    pub on_line: bool,
}

/// The part of one block that lies along a row.
pub(super) struct Stretch<'a> {
    pub block: &'a Arc<Block>,
    /// The left edge of each column, and one more.
    pub xs: &'a [i32],
    /// The columns that matter.
    pub cols: Range<usize>,
    /// The block's left side is the board's, which the frame draws.
    pub at_outer_edge: bool,
    pub clip: Range<usize>,
}

impl<'a> Layer<'a> {
    pub(super) fn new(board: &'a BoardItem, pattern: &'a Pattern, order: u32, area: &Area) -> Self {
        let extent = board.tiling.extent().blocks(order);
        let cells = board.window.blocks(order).grown(extent);
        let places = pattern::blocks_of(cells).col_range();
        let columns =
            u64::from(places.start) * SIDE as u64..u64::from(places.end) * SIDE as u64 + 1;
        let offset = |col: u64| ((col << order) as i64 - i64::from(board.window.first.col)) as f64;
        // Far edges are drawn in, to where no line reaches back from them.
        let xs = columns
            .map(|col| {
                snap(board.origin.x + offset(col) * board.cell).clamp(-1 << 30, 1 << 30) as i32
            })
            .collect();
        let recent = [(u32::MAX, Vec::new()), (u32::MAX, Vec::new())];
        Self {
            board,
            pattern,
            order,
            cells,
            last_row: extent.rows - 1,
            xs,
            clip: area.xs.clone(),
            recent,
        }
    }

    /// The top edge of a row.
    pub(super) fn y(&self, row: u32) -> i64 {
        let offset = (i64::from(row) << self.order) - i64::from(self.board.window.first.row);
        snap(self.board.origin.y + offset as f64 * self.board.cell)
    }

    /// The row that holds the pixel row `y`.
    pub(super) fn row_at(&self, y: usize) -> u32 {
        let guess = (y as f64 + 0.5 - self.board.origin.y) / self.board.cell
            + f64::from(self.board.window.first.row);
        let row = (guess as u32 >> self.order).min(self.last_row);
        match y as i64 {
            y if y < self.y(row) => row.saturating_sub(1),
            y if y >= self.y(row + 1) => (row + 1).min(self.last_row),
            _ => row,
        }
    }

    /// The edges that the pixel row `y`, within `row`, crosses; and the next row that may differ.
    ///
    /// Where lines meet without a horizontal one, the vertical one runs through. So on a line, the
    /// row below has all that is needed.
    pub(super) fn crossing(&self, y: usize, row: u32, pen: Pen) -> (Crossing, i64) {
        let ((before, after), y, top, bottom) =
            (reach(pen), y as i64, self.y(row), self.y(row + 1));
        let (row, on_line, next) = match row {
            1.. if y < top + after => (row, true, (top + after).min(bottom)),
            _ if y >= bottom - before && row < self.last_row => (row + 1, true, bottom),
            _ => (row, false, if y < bottom - before { bottom - before } else { bottom }),
        };
        (Crossing { row, on_line }, next)
    }

    /// The blocks along `row`.
    pub(super) fn along(&mut self, row: u32) -> impl Iterator<Item = Stretch<'_>> {
        let (place, places) = (row / SIDE as u32, pattern::blocks_of(self.cells).col_range());
        let (known, blocks) = &mut self.recent[place as usize % 2];
        if *known != place {
            *known = place;
            blocks.clear();
            blocks.extend(places.clone().map(|col| self.pattern.block(Cell::new(place, col))));
        }
        let (wanted, xs, clip) = (self.cells.col_range(), &self.xs, &self.clip);
        blocks.iter().zip(places).enumerate().map(move |(index, (block, place))| {
            let within = |col: u32| (col.saturating_sub(place * SIDE as u32) as usize).min(SIDE);
            let (xs, cols) =
                (&xs[index * SIDE..=(index + 1) * SIDE], within(wanted.start)..within(wanted.end));
            Stretch { block, xs, cols, at_outer_edge: place == 0, clip: clip.clone() }
        })
    }

    /// Appends what the pixel rows `ys` show of this layer; the cells' paints too if `filled`.
    pub(super) fn describe(
        &mut self,
        ys: &Range<usize>,
        pen: Option<Pen>,
        filled: bool,
        key: &mut Vec<u16>,
    ) {
        let (before, after) = pen.map_or((0, 0), reach);
        super::describe(key, [self.order.into(), before as u64, after as u64]);
        let rows = self.row_at(ys.start)
            ..(self.row_at(ys.end - 1) + u32::from(before > 0)).min(self.last_row) + 1;
        for place in rows.start / SIDE as u32..rows.end.div_ceil(SIDE as u32) {
            let top = place * SIDE as u32;
            let within =
                (rows.start.max(top) - top) as usize..((rows.end - top) as usize).min(SIDE);
            for Stretch { block, .. } in self.along(top) {
                for edges in [&block.top, &block.left] {
                    let edges = &edges[within.clone()];
                    key.extend(edges.iter().map(|&bits| bits as u16));
                    key.extend(edges.iter().map(|&bits| (bits >> 16) as u16));
                }
                key.extend_from_slice(if filled {
                    block.paints[within.clone()].as_flattened()
                } else {
                    &[]
                });
            }
        }
    }
}

impl Stretch<'_> {
    /// Fills the cells of `row`. It may paint a little past the last one, within the clip.
    #[inline]
    pub(super) fn fill<P: Index>(&self, row: u32, paints: &[P], pixels: &mut [P]) {
        /// A store of fixed size is far quicker than a call that fills a few pixels.
        const STORE: usize = 16;
        let (cells, pixels) =
            (&self.block.paints[row as usize % SIDE], &mut pixels[..self.clip.end]);
        for col in self.cols.clone() {
            let (from, to) = (
                self.xs[col].max(self.clip.start as i32) as usize,
                self.xs[col + 1].max(0) as usize,
            );
            let index = paints[usize::from(cells[col])];
            match pixels.get_mut(from..).and_then(<[P]>::first_chunk_mut::<STORE>) {
                Some(store) if to <= from + STORE => *store = [index; STORE],
                _ => self.span(pixels, from as i64, to as i64, index),
            }
        }
    }

    /// Draws the edges that show, of the columns whose bits are in `only`.
    #[inline]
    pub(super) fn stroke<P: Index>(
        &self,
        crossing: Crossing,
        only: u32,
        (before, after): (i64, i64),
        ink: P,
        pixels: &mut [P],
    ) {
        let (wanted, row) = (
            only & ((1u64 << self.cols.end) - (1 << self.cols.start)) as u32,
            crossing.row as usize % SIDE,
        );
        let lefts = self.block.left[row] & wanted & !u32::from(self.at_outer_edge);
        let mut tops = if crossing.on_line { self.block.top[row] & wanted } else { 0 };
        for col in pattern::set_bits(lefts & !tops) {
            self.span(
                pixels,
                i64::from(self.xs[col]) - before,
                i64::from(self.xs[col]) + after,
                ink,
            );
        }
        while tops != 0 {
            let first = tops.trailing_zeros();
            let end = first + (tops >> first).trailing_ones();
            self.span(
                pixels,
                i64::from(self.xs[first as usize]) - before,
                i64::from(self.xs[end as usize]) + after,
                ink,
            );
            tops &= (u64::MAX << end) as u32;
        }
    }

    #[inline]
    pub(super) fn span<P: Index>(&self, pixels: &mut [P], from: i64, to: i64, index: P) {
        let (from, to) = (from.max(self.clip.start as i64), to.min(self.clip.end as i64));
        match to - from {
            1 => pixels[from as usize] = index,
            2.. => pixels[from as usize..to as usize].fill(index),
            _ => {}
        }
    }
}
