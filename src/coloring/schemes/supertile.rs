//! The scheme `supertile`: one hue for each class of the big Ls of one level.

use super::{Field, Listing, Rule, Values};

use crate::coloring::recipe::Recipe;
use crate::coloring::{Class, Color, ColorSettings, Palette, SwatchSpec, Touch};
use crate::error::{Error, Result};
use crate::tiling::{Board, Cell, Piece, Triomino, Window};

/// Three classes of big Ls, and the square that holds the defect.
const VALUES: usize = 4;
/// With this many squares across the view, the big Ls read as a tiling of their own.
const SQUARES_ACROSS: u32 = 8;
/// With only three colors given, the defect's square gets the first, this far toward white.
const DEFECT_TINT: f32 = 0.8;

pub(super) struct Supertile;

impl Rule for Supertile {
    fn default_palette(&self) -> &'static str {
        "kiln"
    }

    fn phrase(&self) -> &'static str {
        "by the large L that they belong to"
    }

    fn fewest_colors(&self, _: Touch, _: usize) -> (usize, &'static str) {
        (3, "so that big Ls that touch differ")
    }

    fn recipe(&self, palette: &Palette, spec: SwatchSpec) -> Recipe {
        let mut hues;
        if palette.is_builtin() {
            // The lightest goes around the defect, and the darkest to the class with the least area.
            hues = palette.pick(VALUES);
            hues.sort_by(|a, b| a.lightness().total_cmp(&b.lightness()));
            hues.swap(0, 2);
        } else {
            hues = palette.pick(palette.colors().len().min(VALUES));
            hues.resize(VALUES, hues[0].toward(Color::WHITE, DEFECT_TINT));
        }
        Recipe::shades_of(hues, palette, spec)
    }

    fn exact_colors(&self, palette: &Palette, spec: SwatchSpec) -> Vec<Color> {
        let hues = match *palette.colors() {
            [a, b] => vec![a, a, b, b],
            [a, b, c] => vec![a, b, c, c],
            _ => self.recipe(palette, spec).sources,
        };
        spec.by_value(|value| hues[value])
    }

    fn field(
        &self,
        board: Board,
        view: Window,
        settings: &ColorSettings,
    ) -> Result<Box<dyn Field>> {
        Ok(Box::new(Supertiles { board, order: supertile_order(board, view, settings)? }))
    }

    fn needs_recursion(&self) -> bool {
        true
    }

    fn values<'a>(&self, listing: Listing<'a>, _: usize) -> Result<Values<'a>> {
        let board = listing.board();
        let order = supertile_order(board, listing.view, listing.settings)?;
        // An L that is larger than the supertiles has the class that it has among its equals.
        let value =
            move |piece: Triomino| class_at(board, piece.inner_cell(), order.max(piece.order()));
        Ok(Values::new(VALUES, value))
    }
}

fn supertile_order(board: Board, view: Window, settings: &ColorSettings) -> Result<u32> {
    match settings.supertile_level {
        None => Ok(view.order().saturating_sub(SQUARES_ACROSS.ilog2()).max(1).min(board.k())),
        Some(level @ 1..) if level <= board.k() => Ok(board.k() - level),
        Some(level) => Err(Error::invalid(format!(
            "‹supertile-level› is {level}, but this board has levels 1 to {}",
            board.k()
        ))),
    }
}

/// The class of the supertile of that order at `cell`, or 3 in the enlarged defect.
pub(super) fn class_at(board: Board, cell: Cell, order: u32) -> usize {
    let supertile = board.coarsened(order).piece_covering(cell.block(order));
    supertile.map_or(VALUES - 1, |piece| Touch::Edge.class(&piece).index)
}

#[derive(Debug)]
struct Supertiles {
    board: Board,
    /// A supertile's three squares have the side `2^order`.
    order: u32,
}

impl Field for Supertiles {
    fn value_count(&self) -> usize {
        VALUES
    }

    fn swatch(&self, piece: &Piece, class: Class) -> usize {
        // A piece lies within one supertile at every scale, so any of its cells will do.
        class.shade_of(class_at(self.board, piece.shape().elbow(), self.order))
    }

    fn block_context(&self, block: Cell, order: u32) -> Option<u32> {
        if self.order < order {
            // The block holds whole supertiles, whose classes alternate like a chessboard.
            return Some(block.parity());
        }
        Some(class_at(self.board, Window::of_block(block, order).first, self.order) as u32)
    }

    fn scale(&self) -> u32 {
        self.order
    }
}
