//! The scheme `plain`: one color for each class.

use super::{Field, Listing, Rule, Unlisted, Values, band};
use crate::coloring::color::Color;
use crate::coloring::recipe::Recipe;
use crate::coloring::{Class, Classes, ColorSettings, Palette, SwatchSpec, Touch, graph};
use crate::error::Result;
use crate::tiling::{Board, Cell, Piece, Window};

/// Among as many pieces as 128 x 128 cells hold, none stands out by its color. Evening those out
/// would only break their repeats, and make a PNG over ten times as large.
const BLURRING_PIECES: usize = 5461;

pub(super) struct Plain;

impl Rule for Plain {
    fn default_palette(&self) -> &'static str {
        "tol-medium"
    }

    fn phrase(&self) -> &'static str {
        "so that neighbors differ"
    }

    fn fewest_colors(&self, _: Touch, classes: usize) -> (usize, &'static str) {
        (classes, "one for each class of pieces, so that neighbors differ")
    }

    fn recipe(&self, palette: &Palette, spec: SwatchSpec) -> Recipe {
        // A tiling that needs a further class should look like the others, with one more color.
        let usual = if spec.is_graded || palette.is_builtin() {
            spec.touch.class_count().min(spec.classes)
        } else {
            spec.classes
        };
        let mut colors = palette.pick(usual);
        if palette.is_builtin() {
            // The darkest color goes to the last class, the larger pieces, which cover the least area.
            colors.sort_by(|a, b| b.lightness().total_cmp(&a.lightness()));
            colors.swap(0, 1);
        }
        Recipe::unchanged(palette.extended(colors, spec.classes))
    }

    /// Of too few colors, the last goes to the last classes alone, which hold the pieces at the centers.
    fn exact_colors(&self, palette: &Palette, spec: SwatchSpec) -> Vec<Color> {
        let colors = palette.colors();
        if colors.len() >= spec.classes {
            return self.recipe(palette, spec).sources;
        }
        (0..spec.classes).map(|class| colors[band(class, spec.classes, colors.len())]).collect()
    }

    fn unlisted_values(&self, _: Unlisted<'_>, _: usize) -> Option<Values<'static>> {
        Some(Values::new(1, |_| 0))
    }

    fn needs_graph(&self, pieces: usize) -> bool {
        pieces < BLURRING_PIECES
    }

    fn scatter(&self, classes: &mut Classes, listing: Listing<'_>) {
        let shares_colors =
            listing.settings.is_exact && listing.settings.palette.colors().len() < classes.count;
        let may_even_out = !shares_colors && self.needs_graph(classes.of_piece.len());
        if let Some(graph) = classes.graph.as_ref().filter(|_| may_even_out) {
            graph::even_out(graph, &mut classes.of_piece);
        }
    }

    fn field(&self, _: Board, _: Window, _: &ColorSettings) -> Result<Box<dyn Field>> {
        Ok(Box::new(Uniform))
    }
}

/// Every piece has the same value, so its class alone decides its color.
#[derive(Debug)]
struct Uniform;

impl Field for Uniform {
    fn value_count(&self) -> usize {
        1
    }

    fn swatch(&self, _: &Piece, class: Class) -> usize {
        class.index
    }

    fn block_context(&self, _: Cell, _: u32) -> Option<u32> {
        Some(0)
    }
}
