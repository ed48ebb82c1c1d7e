//! The rows of pixels of one board: its cells, its borders and its outlines.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::layer::{Layer, Stretch};
use super::{Area, Index, describe, reach};
use crate::scene::pattern::{Block, SIDE};
use crate::scene::{BoardItem, Pen};

/// The most pixels of ready-made rows that one thread keeps for a board.
const STRIP_PIXELS: usize = 2 << 20;
/// A board with fewer columns has too few equal blocks to gain from ready-made rows.
const STRIP_COLUMNS: u32 = 256;

pub(super) struct BoardRows<'a, P> {
    paints: Vec<P>,
    cells: Layer<'a>,
    border: Option<(Pen, P)>,
    outlines: Vec<(Layer<'a>, Pen, P)>,
    /// Only where all blocks have the same pixels: with cells of a whole number of them.
    strips: Option<Strips<P>>,
}

/// Ready-made rows of pixels of the blocks that repeat, with their borders.
struct Strips<P> {
    /// Where each block's strip starts in `pixels`. Such blocks live as long as their pattern.
    starts: HashMap<(*const Block, u8, bool), usize>,
    pixels: Vec<P>,
}

impl<'a, P: Index> BoardRows<'a, P> {
    pub(super) fn new(board: &'a BoardItem, area: &Area, paints: &[u16], pens: &[u16]) -> Self {
        let mut inks = pens.iter().copied().map(P::new);
        let repeats = board.cell.fract() == 0.0 && board.window.cols >= STRIP_COLUMNS;
        Self {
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
            strips: repeats.then(|| Strips { starts: HashMap::default(), pixels: Vec::new() }),
        }
    }

    /// Draws the pixel row `y`, and returns the next row that may differ.
    pub(super) fn draw(&mut self, y: usize, pixels: &mut [P]) -> usize {
        let mut next = self.draw_cells(y, pixels);
        for (layer, pen, ink) in &mut self.outlines {
            let (crossing, end) = layer.crossing(y, layer.row_at(y), *pen);
            layer
                .along(crossing.row)
                .for_each(|stretch| stretch.stroke(crossing, u32::MAX, reach(*pen), *ink, pixels));
            next = next.min(end);
        }
        next.max(y as i64 + 1) as usize
    }

    fn draw_cells(&mut self, y: usize, pixels: &mut [P]) -> i64 {
        let row = self.cells.row_at(y);
        let (border, next) = match self.border {
            Some((pen, ink)) => {
                let (crossing, next) = self.cells.crossing(y, row, pen);
                (Some((crossing, reach(pen), ink)), next)
            }
            None => (None, self.cells.y(row + 1)),
        };
        // The upper half of a line shows two rows of cells at once, which no strip holds.
        let Some(strips) = self
            .strips
            .as_mut()
            .filter(|_| border.is_none_or(|(crossing, ..)| crossing.row == row))
        else {
            self.cells.along(row).for_each(|stretch| stretch.fill(row, &self.paints, pixels));
            if let Some((crossing, reach, ink)) = border {
                self.cells
                    .along(crossing.row)
                    .for_each(|stretch| stretch.stroke(crossing, u32::MAX, reach, ink, pixels));
            }
            return next;
        };
        let (on_line, mut line_from_left) =
            (border.is_some_and(|(crossing, ..)| crossing.on_line), false);
        for stretch in self.cells.along(row) {
            // Each block keeps to its own pixels, so that they depend on nothing else.
            let clip = stretch.clip.clone();
            let own = (stretch.xs[0].max(0) as usize).max(clip.start)
                ..(stretch.xs[SIDE].max(0) as usize).min(clip.end);
            let is_whole =
                own.len() == (stretch.xs[SIDE] - stretch.xs[0]) as usize && !stretch.at_outer_edge;
            let key = (is_whole && stretch.block.repeats).then_some((
                Arc::as_ptr(stretch.block),
                row as u8 % SIDE as u8,
                on_line,
            ));
            let stretch = Stretch { clip: own.clone(), ..stretch };
            if let Some(&start) = key.and_then(|key| strips.starts.get(&key)) {
                pixels[own.clone()].copy_from_slice(&strips.pixels[start..start + own.len()]);
            } else {
                stretch.fill(row, &self.paints, pixels);
                if let Some((crossing, reach, ink)) = border {
                    stretch.stroke(crossing, u32::MAX, reach, ink, pixels);
                }
                if let Some(key) = key.filter(|_| strips.pixels.len() + own.len() <= STRIP_PIXELS) {
                    strips.starts.insert(key, strips.pixels.len());
                    strips.pixels.extend_from_slice(&pixels[own]);
                }
            }
            // Then the corner that it shares with the block before it.
            if let Some((_, (before, after), ink)) = border {
                let (top, left) = (
                    if on_line { stretch.block.top[row as usize % SIDE] } else { 0 },
                    stretch.block.left[row as usize % SIDE],
                );
                if std::mem::replace(&mut line_from_left, top >> (SIDE - 1) == 1)
                    || ((top | left) & 1 == 1 && !stretch.at_outer_edge)
                {
                    let x = i64::from(stretch.xs[0]);
                    Stretch { clip, ..stretch }.span(pixels, x - before, x + after, ink);
                }
            }
        }
        next
    }

    /// Appends all that the pixel rows `ys` depend on.
    pub(super) fn describe(&mut self, ys: Range<usize>, key: &mut Vec<u16>) {
        let BoardItem { window, origin, cell, .. } = self.cells.board;
        describe(
            key,
            [
                origin.x.to_bits(),
                origin.y.to_bits(),
                cell.to_bits(),
                window.first.key(),
                self.outlines.len() as u64,
            ],
        );
        let inks = self
            .border
            .iter()
            .map(|&(_, ink)| ink)
            .chain(self.outlines.iter().map(|&(.., ink)| ink));
        key.extend(self.paints.iter().copied().chain(inks).map(|index| index.get() as u16));
        self.cells.describe(&ys, self.border.map(|(pen, _)| pen), true, key);
        for (layer, pen, _) in &mut self.outlines {
            layer.describe(&ys, Some(*pen), false, key);
        }
    }
}
