//! Cells laid over the pixels of a grid: where its cells lie, and how a block's row is drawn.

use std::ops::Range;
use std::sync::Arc;

use crate::render::key::Key;
use crate::render::pixels::{Area, Pixel, reach, snap};
use crate::scene::{BLOCK_SIDE, Block, CellGrid, GridItem, Pen, blocks_of, set_bits};
use crate::tiling::{Cell, Window};

/// The grid's own cells, or those of a mesh, each of which is a square of `2^order` of them.
pub(super) struct CellLayer<'a> {
    pub grid: &'a GridItem,
    source: &'a dyn CellGrid,
    order: u32,
    /// The cells that can reach into the window, and the last row of the source.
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
pub(super) struct EdgesInRow {
    /// The row of cells whose left edges show.
    pub row: u32,
    /// Whether its top edges show too.
    pub on_line: bool,
}

/// What one pen draws in a row of pixels.
#[derive(Debug, Clone, Copy)]
pub(super) struct RowStroke<P> {
    pub edges: EdgesInRow,
    /// How many pixels a line covers before its edge and after it.
    pub reach: (i64, i64),
    pub ink: P,
}

/// The part of one block that lies along a row.
pub(super) struct BlockSpan<'a> {
    pub block: &'a Arc<Block>,
    /// The left edge of each column, and one more.
    pub xs: &'a [i32],
    /// The columns that matter.
    pub cols: Range<usize>,
    /// The block's left side is the grid's, which the frame draws.
    pub at_outer_edge: bool,
    /// Each cell is one pixel wide.
    pub has_unit_cells: bool,
    pub clip: Range<usize>,
}

impl<'a> CellLayer<'a> {
    pub(super) fn new(
        grid: &'a GridItem,
        source: &'a dyn CellGrid,
        order: u32,
        area: &Area,
    ) -> Self {
        let extent = source.extent();
        let cells = grid.window().blocks(order).grown(extent);
        let places = blocks_of(cells).col_range();
        let columns = u64::from(places.start) * BLOCK_SIDE as u64
            ..u64::from(places.end) * BLOCK_SIDE as u64 + 1;
        let offset = |col: u64| ((col << order) as i64 - i64::from(grid.window().first.col)) as f64;
        // Far edges are drawn in, to where no line reaches back from them.
        let xs = columns
            .map(|col| {
                snap(grid.placement.origin.x + offset(col) * grid.placement.cell)
                    .clamp(-1 << 30, 1 << 30) as i32
            })
            .collect();
        let recent = [(u32::MAX, Vec::new()), (u32::MAX, Vec::new())];
        Self {
            grid,
            source,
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
        let offset = (i64::from(row) << self.order) - i64::from(self.grid.window().first.row);
        snap(self.grid.placement.origin.y + offset as f64 * self.grid.placement.cell)
    }

    /// The row that holds the pixel row `y`.
    pub(super) fn row_at(&self, y: usize) -> u32 {
        let guess = (y as f64 + 0.5 - self.grid.placement.origin.y) / self.grid.placement.cell
            + f64::from(self.grid.window().first.row);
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
    pub(super) fn edges(&self, y: usize, row: u32, pen: Pen) -> (EdgesInRow, i64) {
        let (before, after) = reach(pen);
        let y = y as i64;
        let top = self.y(row);
        let bottom = self.y(row + 1);
        let (row, on_line, next) = match row {
            1.. if y < top + after => (row, true, (top + after).min(bottom)),
            _ if y >= bottom - before && row < self.last_row => (row + 1, true, bottom),
            _ => (row, false, if y < bottom - before { bottom - before } else { bottom }),
        };
        (EdgesInRow { row, on_line }, next)
    }

    /// The blocks along `row`.
    pub(super) fn along(&mut self, row: u32) -> impl Iterator<Item = BlockSpan<'_>> {
        let (place, places) = (row / BLOCK_SIDE as u32, blocks_of(self.cells).col_range());
        let (known, blocks) = &mut self.recent[place as usize % 2];
        if *known != place {
            *known = place;
            blocks.clear();
            blocks.extend(places.clone().map(|col| self.source.block(Cell::new(place, col))));
        }
        let wanted = self.cells.col_range();
        let has_unit_cells = self.grid.placement.cell == 1.0;
        let xs = &self.xs;
        let clip = &self.clip;
        blocks.iter().zip(places).enumerate().map(move |(index, (block, place))| {
            let within =
                |col: u32| (col.saturating_sub(place * BLOCK_SIDE as u32) as usize).min(BLOCK_SIDE);
            let xs = &xs[index * BLOCK_SIDE..=(index + 1) * BLOCK_SIDE];
            let cols = within(wanted.start)..within(wanted.end);
            BlockSpan {
                block,
                xs,
                cols,
                at_outer_edge: place == 0,
                has_unit_cells,
                clip: clip.clone(),
            }
        })
    }

    /// Appends what the pixel rows `ys` show of this layer; the cells' colors too if `filled`.
    pub(super) fn describe(
        &mut self,
        ys: &Range<usize>,
        pen: Option<Pen>,
        filled: bool,
        key: &mut Key,
    ) {
        let (before, after) = pen.map_or((0, 0), reach);
        key.add((self.order, before, after));
        let rows = self.row_at(ys.start)
            ..(self.row_at(ys.end - 1) + u32::from(before > 0)).min(self.last_row) + 1;
        for place in rows.start / BLOCK_SIDE as u32..rows.end.div_ceil(BLOCK_SIDE as u32) {
            let top = place * BLOCK_SIDE as u32;
            let within =
                (rows.start.max(top) - top) as usize..((rows.end - top) as usize).min(BLOCK_SIDE);
            for BlockSpan { block, .. } in self.along(top) {
                key.add((&block.top[within.clone()], &block.left[within.clone()]));
                if filled {
                    key.add(block.colors[within.clone()].as_flattened());
                }
            }
        }
    }
}

impl BlockSpan<'_> {
    /// Fills the cells of `row`. It may paint a little past the last one, within the clip.
    #[inline]
    pub(super) fn fill<P: Copy>(&self, row: u32, colors: &[P], pixels: &mut [P]) {
        /// A store of fixed size is far quicker than a call that fills a few pixels.
        const STORE: usize = 16;
        let cells = &self.block.colors[row as usize % BLOCK_SIDE];
        let pixels = &mut pixels[..self.clip.end];
        if self.has_unit_cells {
            let first = self.xs[self.cols.start].max(self.clip.start as i32);
            let cells = cells.get((first - self.xs[0]) as usize..self.cols.end).unwrap_or_default();
            for (pixel, &cell) in
                pixels.get_mut(first as usize..).unwrap_or_default().iter_mut().zip(cells)
            {
                *pixel = colors[usize::from(cell)];
            }
            return;
        }
        for col in self.cols.clone() {
            let from = self.xs[col].max(self.clip.start as i32) as usize;
            let to = self.xs[col + 1].max(0) as usize;
            let index = colors[usize::from(cells[col])];
            match pixels.get_mut(from..).and_then(<[P]>::first_chunk_mut::<STORE>) {
                Some(store) if to <= from + STORE => *store = [index; STORE],
                _ => self.fill_pixels(pixels, from as i64, to as i64, index),
            }
        }
    }

    /// Draws the edges that show.
    #[inline]
    pub(super) fn stroke<P: Pixel>(&self, stroke: RowStroke<P>, pixels: &mut [P]) {
        let RowStroke { edges, reach: (before, after), ink } = stroke;
        let wanted = ((1u64 << self.cols.end) - (1 << self.cols.start)) as u32;
        let row = edges.row as usize % BLOCK_SIDE;
        let lefts = self.block.left[row] & wanted & !u32::from(self.at_outer_edge);
        let mut tops = if edges.on_line { self.block.top[row] & wanted } else { 0 };
        // A line along the top of a cell also covers both of its corners.
        for col in set_bits(lefts & !(tops | tops << 1)) {
            self.paint(
                pixels,
                i64::from(self.xs[col]) - before,
                i64::from(self.xs[col]) + after,
                ink,
            );
        }
        while tops != 0 {
            let first = tops.trailing_zeros();
            let end = first + (tops >> first).trailing_ones();
            self.paint(
                pixels,
                i64::from(self.xs[first as usize]) - before,
                i64::from(self.xs[end as usize]) + after,
                ink,
            );
            tops &= (u64::MAX << end) as u32;
        }
    }

    /// The pixels from `from` to `to` that lie within the clip.
    #[inline]
    fn clipped<'p, P>(&self, pixels: &'p mut [P], from: i64, to: i64) -> &'p mut [P] {
        let (from, to) = (from.max(self.clip.start as i64), to.min(self.clip.end as i64));
        if from < to { &mut pixels[from as usize..to as usize] } else { &mut [] }
    }

    #[inline]
    fn paint<P: Pixel>(&self, pixels: &mut [P], from: i64, to: i64, ink: P) {
        ink.paint(self.clipped(pixels, from, to));
    }

    #[inline]
    pub(super) fn fill_pixels<P: Copy>(&self, pixels: &mut [P], from: i64, to: i64, index: P) {
        match self.clipped(pixels, from, to) {
            [pixel] => *pixel = index,
            pixels => pixels.fill(index),
        }
    }
}
