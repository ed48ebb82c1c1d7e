//! The scheme `nested`: several scales of supertiles, summed along one ramp.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};

use super::supertile::class_at;
use super::{Field, Listing, RAMP_ENDS, Rule, Values};

use crate::coloring::recipe::Recipe;
use crate::coloring::{Class, ColorSettings, Palette, SwatchSpec, Touch};
use crate::error::Result;
use crate::tiling::{Board, Cell, Piece, Window};

/// How much each scale of supertiles counts, the largest first.
const WEIGHTS: [u32; 7] = [10, 12, 10, 8, 6, 4, 3];
/// The weights pass from one scale to the next in this many steps, as the view halves. So a zoom
/// changes no color by a leap.
const STEPS_A_HALVING: u32 = 8;
/// A smaller view has too few scales, and gets the colors of one of this side.
const LEAST_SIDE: u32 = 16;
/// What a supertile adds, by its class; the last is the enlarged defect.
const HEIGHTS: [u32; 4] = [0, 1, 3, DEFECT_HEIGHT];
const DEFECT_HEIGHT: u32 = 3;
const MEAN_HEIGHT: u32 = 1;
/// The most steps along the ramp. With five classes the colors still fit in a byte.
const RAMP_STEPS: u32 = 36;
/// Smaller squares have too few pieces to pay for keeping their steps.
const LEAST_KEPT_ORDER: u32 = 3;
const UNKNOWN: u8 = u8::MAX;

pub(super) struct Nested;

impl Rule for Nested {
    fn default_palette(&self) -> &'static str {
        "dusk"
    }

    fn phrase(&self) -> &'static str {
        "along one ramp by the large Ls, of several sizes, that they belong to"
    }

    fn fewest_colors(&self, _: Touch, _: usize) -> (usize, &'static str) {
        RAMP_ENDS
    }

    fn recipe(&self, palette: &Palette, spec: SwatchSpec) -> Recipe {
        Recipe::shades_along_ramp(palette, spec, |at| at)
    }

    fn field(&self, board: Board, view: Window, _: &ColorSettings) -> Result<Box<dyn Field>> {
        Ok(Box::new(Heights::new(board, view)))
    }

    fn needs_recursion(&self) -> bool {
        true
    }

    fn values<'a>(&self, listing: Listing<'a>, _: usize) -> Result<Values<'a>> {
        let heights = Heights::new(listing.board(), listing.view);
        Ok(Values::new(heights.value_count(), move |piece| {
            // The scales that a big L has swallowed add their mean height.
            let finer = heights.scales.iter().filter(|&&(order, _)| order < piece.order());
            let swallowed: u32 = finer.map(|(_, weight)| weight * MEAN_HEIGHT).sum();
            heights.step(heights.height(piece.inner_cell(), piece.order()) + swallowed)
        }))
    }
}

/// The order and the weight of each scale, the largest first. The view is `2^(size / 8)` cells wide.
fn scales(size: u32) -> Vec<(u32, u32)> {
    let (order, part) = (size / STEPS_A_HALVING, size % STEPS_A_HALVING);
    // A scale has no weight while its arms are as wide as the view.
    let weight = |index: usize| WEIGHTS.get(index.wrapping_sub(1)).copied().unwrap_or(0);
    let between = |index: usize| {
        let sum = (STEPS_A_HALVING - part) * weight(index) + part * weight(index + 1);
        (sum + STEPS_A_HALVING / 2) / STEPS_A_HALVING
    };
    let weights = (0..=WEIGHTS.len()).map(between);
    (1..=order).rev().zip(weights).filter(|&(_, weight)| weight > 0).collect()
}

#[derive(Debug)]
struct Heights {
    board: Board,
    /// What [`scales`] takes, and what it gives.
    size: u32,
    scales: Vec<(u32, u32)>,
    /// The height of the defect, which lies in the enlarged defect at every scale.
    greatest: u32,
    /// The step is the same throughout a square of the finest scale. These are that scale's order,
    /// its squares in view, and for each of those its step, or [`UNKNOWN`] until that is needed.
    finest: u32,
    squares: Window,
    steps: OnceLock<Vec<AtomicU8>>,
}

impl Heights {
    fn new(board: Board, view: Window) -> Self {
        let side = view.longer_side().max(LEAST_SIDE).min(board.extent().longer_side());
        let size = (f64::from(side).log2() * f64::from(STEPS_A_HALVING)).round() as u32;
        let scales = scales(size);
        let greatest = scales.iter().map(|(_, weight)| weight * DEFECT_HEIGHT).sum();
        let finest = scales.last().map_or(0, |&(order, _)| order);
        let squares = view.blocks(finest);
        Self { board, size, scales, greatest, finest, squares, steps: OnceLock::new() }
    }

    fn step_at(&self, cell: Cell) -> usize {
        let (square, Window { first, cols, .. }) = (cell.block(self.finest), self.squares);
        let work_out = || self.step(self.height(cell, 0));
        if self.finest < LEAST_KEPT_ORDER || !self.squares.contains(square) {
            return work_out();
        }
        let unknown = || (0..self.squares.area()).map(|_| AtomicU8::new(UNKNOWN)).collect();
        let steps = self.steps.get_or_init(unknown);
        let step = &steps[((square.row - first.row) * cols + square.col - first.col) as usize];
        if step.load(Ordering::Relaxed) == UNKNOWN {
            step.store(work_out() as u8, Ordering::Relaxed);
        }
        step.load(Ordering::Relaxed).into()
    }

    /// The step of the ramp that is nearest to `height`.
    fn step(&self, height: u32) -> usize {
        let scaled = height * (self.value_count() as u32 - 1);
        ((scaled + self.greatest / 2) / self.greatest.max(1)) as usize
    }

    /// The weighted sum over the scales down to `smallest_order`.
    fn height(&self, cell: Cell, smallest_order: u32) -> u32 {
        (self.scales.iter())
            .take_while(|&&(order, _)| order >= smallest_order)
            .map(|&(order, weight)| weight * HEIGHTS[class_at(self.board, cell, order)])
            .sum()
    }
}

impl Field for Heights {
    fn value_count(&self) -> usize {
        (self.greatest + 1).min(RAMP_STEPS) as usize
    }

    fn swatch(&self, piece: &Piece, class: Class) -> usize {
        class.shade_of(self.step_at(piece.shape().elbow()))
    }

    fn block_context(&self, block: Cell, order: u32) -> Option<u32> {
        // The scales within the block follow from its parity, and the larger ones are constant.
        Some(2 * self.height(Window::of_block(block, order).first, order) + block.parity())
    }

    fn scale(&self) -> u32 {
        self.size
    }
}
