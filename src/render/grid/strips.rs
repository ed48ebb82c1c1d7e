//! Ready-made rows of pixels of the blocks that repeat, with their borders.

use foldhash::HashMap;

use super::layer::{BlockSpan, RowStroke};
use crate::render::pixels::Pixel;
use crate::scene::{BLOCK_SIDE, BlockId};

/// One thread keeps no further strips of a grid once it has this many pixels.
const KEPT_PIXELS: usize = 2 << 20;

/// Where each strip of one block starts among the pixels: by its row of cells, and by whether it
/// lies on the line above that row.
type Starts = [[Option<u32>; 2]; BLOCK_SIDE];

pub(super) struct Strips<P> {
    /// By block, a place in `starts`.
    places: HashMap<BlockId, usize>,
    starts: Vec<Starts>,
    /// For each column of blocks, its latest entry of `places`. That holds for many rows of pixels.
    latest: Vec<Option<(BlockId, usize)>>,
    pixels: Vec<P>,
}

impl<P: Pixel> Strips<P> {
    pub(super) fn new() -> Self {
        Self {
            places: HashMap::default(),
            starts: Vec::new(),
            latest: Vec::new(),
            pixels: Vec::new(),
        }
    }

    /// `None` for a new block once there is no room for its strips.
    #[inline]
    fn place_of(&mut self, column: usize, id: BlockId) -> Option<usize> {
        if let Some(&Some((known, place))) = self.latest.get(column)
            && known == id
        {
            return Some(place);
        }
        if self.pixels.len() < KEPT_PIXELS && !self.places.contains_key(&id) {
            self.places.insert(id, self.starts.len());
            self.starts.push([[None; 2]; BLOCK_SIDE]);
        }
        let place = *self.places.get(&id)?;
        self.latest.resize(self.latest.len().max(column + 1), None);
        self.latest[column] = Some((id, place));
        Some(place)
    }

    /// Draws a row of pixels that lies in the cells of `row`, copying what it can.
    #[inline]
    pub(super) fn draw<'a>(
        &mut self,
        spans: impl Iterator<Item = BlockSpan<'a>>,
        row: u32,
        colors: &[P],
        border: Option<RowStroke<P>>,
        pixels: &mut [P],
    ) {
        let on_line = border.is_some_and(|border| border.edges.on_line);
        let row_in_block = row as usize % BLOCK_SIDE;
        let mut line_from_left = false;
        for (column, span) in spans.enumerate() {
            // Each block keeps to its own pixels, so that they depend on nothing else.
            let (left, right) = (span.xs[0], span.xs[BLOCK_SIDE]);
            let own = (left.max(0) as usize).max(span.clip.start)
                ..(right.max(0) as usize).min(span.clip.end);
            let is_whole = own.len() == (right - left) as usize && !span.at_outer_edge;
            let id = if is_whole { span.block.id } else { None };
            let place = id.and_then(|id| self.place_of(column, id));
            let start =
                place.map(|place| &mut self.starts[place][row_in_block][usize::from(on_line)]);
            if let Some(&mut Some(start)) = start {
                pixels[own.clone()].copy_from_slice(&self.pixels[start as usize..][..own.len()]);
            } else {
                let clipped = BlockSpan { clip: own.clone(), cols: span.cols.clone(), ..span };
                clipped.fill(row, colors, pixels);
                if let Some(border) = border {
                    clipped.stroke(border, pixels);
                }
                if let Some(start) = start
                    && self.pixels.len() < KEPT_PIXELS
                {
                    *start = Some(self.pixels.len() as u32);
                    self.pixels.extend_from_slice(&pixels[own]);
                }
            }
            // Then the corner that it shares with the block before it.
            if let Some(RowStroke { reach: (before, after), ink, .. }) = border {
                let tops = if on_line { span.block.top[row_in_block] } else { 0 };
                let has_own_line =
                    (tops | span.block.left[row_in_block]) & 1 == 1 && !span.at_outer_edge;
                if line_from_left || has_own_line {
                    span.fill_pixels(
                        pixels,
                        i64::from(left) - before,
                        i64::from(left) + after,
                        ink,
                    );
                }
                line_from_left = tops >> (BLOCK_SIDE - 1) == 1;
            }
        }
    }
}
