//! The scheme `shuffle`: a random proper coloring that any piece can compute by itself.
//!
//! Pieces choose in a fixed order of ranks, each at random among the colors that its earlier
//! neighbors left. No step prefers one color to another, so all are equally frequent, and a piece
//! depends only on the few pieces around it.

use super::{Field, Listing, Rule};
use crate::coloring::color::Color;
use crate::coloring::graph::Graph;
use crate::coloring::recipe::Recipe;
use crate::coloring::{Class, Classes, ColorSettings, Palette, SwatchSpec, Touch};
use crate::error::Result;
use crate::random;
use crate::tiling::{Board, Cell, Gap, Piece, Window};

/// How often each piece of a tiling without recursion chooses anew.
const MIXING_ROUNDS: u64 = 8;

pub(super) struct Shuffle;

impl Rule for Shuffle {
    fn default_palette(&self) -> &'static str {
        "kiln"
    }

    fn phrase(&self) -> &'static str {
        "at random, with neighbors different"
    }

    fn fewest_colors(&self, touch: Touch, classes: usize) -> (usize, &'static str) {
        match touch {
            Touch::Edge => {
                (classes.max(5), "a piece must avoid up to 4 neighbors that chose before it")
            }
            Touch::Corner => {
                (classes.max(8), "a piece must avoid up to 7 neighbors that chose before it")
            }
        }
    }

    fn recipe(&self, palette: &Palette, spec: SwatchSpec) -> Recipe {
        Recipe::unchanged(palette.at_least(color_count(palette, spec.touch, spec.classes, false)))
    }

    fn exact_colors(&self, palette: &Palette, spec: SwatchSpec) -> Vec<Color> {
        palette
            .colors()
            .iter()
            .copied()
            .cycle()
            .take(color_count(palette, spec.touch, spec.classes, true))
            .collect()
    }

    fn field(&self, board: Board, _: Window, settings: &ColorSettings) -> Result<Box<dyn Field>> {
        let ColorSettings { touch, seed, .. } = *settings;
        let colors = color_count(&settings.palette, touch, touch.class_count(), settings.is_exact);
        Ok(Box::new(Choices { board, touch, seed, colors }))
    }

    fn needs_graph(&self, _: usize) -> bool {
        true
    }

    fn scatter(&self, classes: &mut Classes, listing: Listing<'_>) {
        match &classes.graph {
            Some(graph) => mix(graph, &mut classes.of_piece, classes.count, listing.settings),
            None => choose_within_classes(classes, listing),
        }
    }
}

/// The number of colors to choose from: the palette's, or more if that is too few. Exact
/// colors are then repeated, each equally often.
fn color_count(palette: &Palette, touch: Touch, classes: usize, is_exact: bool) -> usize {
    let (given, needed) = (palette.colors().len(), Shuffle.fewest_colors(touch, classes).0);
    if is_exact { needed.next_multiple_of(given) } else { given.max(needed) }
}

/// One bit for each of `count` colors.
fn all_colors(count: usize) -> u32 {
    u32::MAX >> (u32::BITS as usize - count)
}

/// Lets every piece choose again, several times, among the colors that its neighbors leave. Its
/// own is always among them, so the coloring stays proper while it forgets its start.
fn mix(graph: &Graph, swatches: &mut [u8], classes: usize, settings: &ColorSettings) {
    let colors =
        all_colors(color_count(&settings.palette, settings.touch, classes, settings.is_exact));
    for round in (0..MIXING_ROUNDS).take_while(|_| !settings.control.is_canceled()) {
        for vertex in 0..swatches.len() {
            let free = colors & !graph.colors_around(vertex, swatches);
            swatches[vertex] =
                random::pick_bit(settings.seed, round << 32 | vertex as u64, free) as u8;
        }
    }
}

/// The colors are dealt out to the classes, and each L draws one of its class's by itself, so that
/// it keeps that color whatever becomes of its neighbors.
fn choose_within_classes(classes: &mut Classes, Listing { list, settings, .. }: Listing<'_>) {
    let count = classes.count;
    let colors = settings.palette.colors().len().max(count);
    for (place, class) in classes.of_piece.iter_mut().enumerate() {
        let Some(piece) = list.get(place) else { continue };
        let index = usize::from(*class);
        let choices = (colors - index).div_ceil(count) as u64;
        let choice = random::below(settings.seed, piece.top_left().key(), choices);
        *class = Class { index, count }.shade_of(choice as usize) as u8;
    }
}

#[derive(Debug)]
struct Choices {
    board: Board,
    touch: Touch,
    seed: u64,
    /// At least one more than a piece has earlier neighbors.
    colors: usize,
}

impl Field for Choices {
    fn value_count(&self) -> usize {
        1
    }

    fn swatch(&self, piece: &Piece, _: Class) -> usize {
        let color = if piece.order == 1 { self.smallest(piece.block) } else { self.larger(piece) };
        color as usize
    }

    fn block_context(&self, _: Cell, _: u32) -> Option<u32> {
        None
    }
}

impl Choices {
    /// The choice of the piece whose 2x2 square starts at `corner`.
    fn choose(&self, corner: Cell, taken: u32) -> u32 {
        random::pick_bit(self.seed, corner.key(), all_colors(self.colors) & !taken)
    }

    /// Pieces of order 1 choose first, ranked by the parities of their blocks.
    fn smallest(&self, block: Cell) -> u32 {
        let rank = |block: Cell| match self.touch {
            Touch::Edge => block.parity(),
            Touch::Corner => Gap::of(block) as u32,
        };
        let mut taken = 0;
        if rank(block) > 0 {
            let steps = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
            let blocks = self.board.extent().blocks(1);
            for (index, (down, right)) in
                steps.into_iter().take(if self.touch == Touch::Edge { 4 } else { 8 }).enumerate()
            {
                let other = Cell::new(
                    block.row.wrapping_add_signed(down),
                    block.col.wrapping_add_signed(right),
                );
                // Across the center of an order-2 block lies that block's piece, never a contact.
                let parted = index >= 4 && other.block(1) == block.block(1);
                if blocks.contains(other) && rank(other) < rank(block) && !parted {
                    taken |= 1 << self.smallest(other);
                }
            }
        }
        self.choose(Cell::new(2 * block.row, 2 * block.col), taken)
    }

    /// A larger piece touches the four smallest around its center. From order 3 on, each of its
    /// cells may also touch a piece of order 2 at a corner.
    fn larger(&self, piece: &Piece) -> u32 {
        let shape = piece.shape();
        let around = [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(down, right)| Cell::new(shape.corner.row + down, shape.corner.col + right));
        let mut taken =
            around.iter().fold(0, |taken, cell| taken | 1 << self.smallest(cell.block(1)));
        if self.touch == Touch::Corner && piece.order > 2 {
            for cell in shape.cells() {
                taken |= 1 << self.larger(&self.board.piece_in(2, cell.block(2)));
            }
        }
        self.choose(shape.corner, taken)
    }
}
