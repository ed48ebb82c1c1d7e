//! The rows of pixels of one board: its cells, and the lines between them.

use std::ops::Range;
use std::rc::Rc;

use super::{Area, Index, reach, snap};
use crate::scene::pattern::{self, Block, Blocks, Pattern, SIDE};
use crate::scene::{BoardItem, Pen};
use crate::tiling::{Cell, Window};

/// A pattern laid over the pixels of a board. Its cells may be blocks of the board's.
struct Layer<'a> {
    board: &'a BoardItem,
    order: u32,
    /// The cells that can reach into the window, and the last row of the pattern.
    cells: Window,
    last_row: u32,
    /// The left edge of each column of the blocks that hold `cells`, and one more.
    xs: Vec<i32>,
    clip: Range<usize>,
    blocks: Blocks<'a>,
    /// The last two rows of blocks that were asked for: a line may straddle them.
    recent: [(u32, Vec<Rc<Block>>); 2],
}

impl<'a> Layer<'a> {
    fn new(board: &'a BoardItem, pattern: &'a Pattern, order: u32, area: &Area) -> Self {
        let extent = board.tiling.extent().blocks(order);
        let cells = board.window.blocks(order).grown(extent);
        let places = pattern::blocks_of(cells).col_range();
        let columns = u64::from(places.start) * SIDE as u64..=u64::from(places.end) * SIDE as u64;
        // Far edges are drawn in, to where no line reaches back from them.
        let edge = |col: u64| {
            snap(
                board.origin.x
                    + ((col << order) as f64 - f64::from(board.window.first.col)) * board.cell,
            )
            .clamp(-1 << 30, 1 << 30) as i32
        };
        let recent = [(u32::MAX, Vec::new()), (u32::MAX, Vec::new())];
        Self {
            board,
            order,
            cells,
            last_row: extent.rows - 1,
            xs: columns.map(edge).collect(),
            clip: area.xs.clone(),
            blocks: pattern.blocks(),
            recent,
        }
    }

    /// The top edge of a row.
    fn y(&self, row: u32) -> i64 {
        snap(
            self.board.origin.y
                + ((u64::from(row) << self.order) as f64 - f64::from(self.board.window.first.row))
                    * self.board.cell,
        )
    }

    /// The row that holds the pixel row `y`.
    fn row_at(&self, y: usize) -> u32 {
        let guess = (y as f64 + 0.5 - self.board.origin.y) / self.board.cell
            + f64::from(self.board.window.first.row);
        let row = (guess as u32 >> self.order).min(self.last_row);
        match y as i64 {
            y if y < self.y(row) => row.saturating_sub(1),
            y if y >= self.y(row + 1) => (row + 1).min(self.last_row),
            _ => row,
        }
    }

    /// The blocks along `row`, each with its edges and the columns of it that matter.
    fn along(&mut self, row: u32) -> impl Iterator<Item = (&Block, &[i32], Range<usize>)> {
        let (place, places) = (row / SIDE as u32, pattern::blocks_of(self.cells).col_range());
        let (known, blocks) = &mut self.recent[place as usize % 2];
        if *known != place {
            *known = place;
            blocks.clear();
            blocks.extend(places.clone().map(|col| self.blocks.get(Cell::new(place, col))));
        }
        let (wanted, xs) = (self.cells.col_range(), &self.xs);
        blocks.iter().zip(places).enumerate().map(move |(index, (block, place))| {
            let within = |col: u32| (col.saturating_sub(place * SIDE as u32) as usize).min(SIDE);
            (
                &**block,
                &xs[index * SIDE..=(index + 1) * SIDE],
                within(wanted.start)..within(wanted.end),
            )
        })
    }

    /// Fills the cells of the pixel row `y`, and returns the next row that may differ.
    fn fill<P: Index>(&mut self, y: usize, paints: &[P], pixels: &mut [P]) -> i64 {
        let (row, clip) = (self.row_at(y), self.clip.clone());
        for (block, xs, cols) in self.along(row) {
            for col in cols {
                span(
                    pixels,
                    &clip,
                    xs[col].into(),
                    xs[col + 1].into(),
                    paints[usize::from(block.paints[row as usize % SIDE][col])],
                );
            }
        }
        self.y(row + 1)
    }

    /// Draws the lines of the pixel row `y`, and returns the next row that may differ.
    fn stroke<P: Index>(&mut self, y: usize, pen: Pen, ink: P, pixels: &mut [P]) -> i64 {
        let ((before, after), row, y, clip) =
            (reach(pen), self.row_at(y), y as i64, self.clip.clone());
        let (top, bottom) = (self.y(row), self.y(row + 1));
        // The row whose edges show, and whether its top ones do. Where lines meet without a
        // horizontal one, the vertical runs through, so the row below has all that is needed.
        let (row, on_line, next) = match row {
            1.. if y < top + after => (row, true, (top + after).min(bottom)),
            _ if y >= bottom - before && row < self.last_row => (row + 1, true, bottom),
            _ => (row, false, if y < bottom - before { bottom - before } else { bottom }),
        };
        let mut outer_edge = self.cells.first.col < SIDE as u32;
        for (block, xs, cols) in self.along(row) {
            let wanted = ((1u64 << cols.end) - (1 << cols.start)) as u32;
            let lefts = block.left[row as usize % SIDE]
                & wanted
                & !u32::from(std::mem::take(&mut outer_edge));
            let tops = if on_line { block.top[row as usize % SIDE] & wanted } else { 0 };
            for (edges, length) in [(lefts, 0), (tops, 1)] {
                for col in pattern::set_bits(edges) {
                    span(
                        pixels,
                        &clip,
                        i64::from(xs[col]) - before,
                        i64::from(xs[col + length]) + after,
                        ink,
                    );
                }
            }
        }
        next
    }

    /// Appends what the pixel rows `ys` show of this layer.
    fn describe(
        &mut self,
        ys: &Range<usize>,
        pen: Option<Pen>,
        paints: Option<&[u16]>,
        key: &mut Vec<u32>,
    ) {
        let (before, after) = pen.map_or((0, 0), reach);
        key.extend([self.order, before as u32, after as u32]);
        for row in self.row_at(ys.start)
            ..=(self.row_at(ys.end - 1) + u32::from(before > 0)).min(self.last_row)
        {
            for (block, _, cols) in self.along(row) {
                let row = row as usize % SIDE;
                key.extend([block.top[row], block.left[row]]);
                if let Some(paints) = paints {
                    let index = |paint: &u16| u32::from(paints[usize::from(*paint)]);
                    key.extend(
                        block.paints[row][cols].chunks(2).map(|pair| {
                            pair.iter().fold(0, |both, paint| both << 16 | index(paint))
                        }),
                    );
                }
            }
        }
    }
}

#[inline]
fn span<P: Index>(pixels: &mut [P], clip: &Range<usize>, from: i64, to: i64, index: P) {
    let (from, to) = (from.max(clip.start as i64), to.min(clip.end as i64));
    if from < to {
        pixels[from as usize..to as usize].fill(index);
    }
}

pub(super) struct BoardRows<'a, P> {
    indexes: &'a [u16],
    paints: Vec<P>,
    cells: Layer<'a>,
    border: Option<(Pen, P)>,
    outlines: Vec<(Layer<'a>, Pen, P)>,
}

impl<'a, P: Index> BoardRows<'a, P> {
    pub(super) fn new(board: &'a BoardItem, area: &Area, paints: &'a [u16], pens: &[u16]) -> Self {
        let mut inks = pens.iter().copied().map(P::new);
        Self {
            indexes: paints,
            paints: paints.iter().copied().map(P::new).collect(),
            cells: Layer::new(board, &board.pattern, 0, area),
            border: board.border.and_then(|pen| Some((pen, inks.next()?))),
            outlines: board
                .outlines
                .iter()
                .zip(inks)
                .map(|(mesh, ink)| {
                    (Layer::new(board, &mesh.pattern, mesh.order, area), mesh.pen, ink)
                })
                .collect(),
        }
    }

    /// Draws the pixel row `y`, and returns the next row that may differ.
    pub(super) fn draw(&mut self, y: usize, pixels: &mut [P]) -> usize {
        let mut next = self.cells.fill(y, &self.paints, pixels);
        if let Some((pen, ink)) = self.border {
            next = next.min(self.cells.stroke(y, pen, ink, pixels));
        }
        for (layer, pen, ink) in &mut self.outlines {
            next = next.min(layer.stroke(y, *pen, *ink, pixels));
        }
        next.max(y as i64 + 1) as usize
    }

    /// Appends all that the pixel rows `ys` depend on.
    pub(super) fn describe(&mut self, ys: Range<usize>, key: &mut Vec<u32>) {
        let BoardItem { window, origin, cell, .. } = self.cells.board;
        key.extend(
            [origin.x, origin.y, *cell]
                .map(f64::to_bits)
                .into_iter()
                .flat_map(|bits| [bits as u32, (bits >> 32) as u32]),
        );
        key.extend([
            window.first.row,
            window.first.col,
            self.border.map_or(0, |(_, ink)| ink.get() as u32),
            self.outlines.len() as u32,
        ]);
        self.cells.describe(&ys, self.border.map(|(pen, _)| pen), Some(self.indexes), key);
        for (layer, pen, ink) in &mut self.outlines {
            key.push(ink.get() as u32);
            layer.describe(&ys, Some(*pen), None, key);
        }
    }
}
