//! The scheme `level`: quiet tints for the smallest pieces, and one color for each earlier level.

use palette::Oklab;

use super::{Field, Listing, RAMP_ENDS, Rule, Values, band};
use crate::coloring::color::Color;

use crate::coloring::ramp::Ramp;
use crate::coloring::recipe::Recipe;
use crate::coloring::separate::TargetColor;
use crate::coloring::{Class, ColorSettings, Legend, LegendEntry, Palette, SwatchSpec, Touch};
use crate::error::Result;
use crate::tiling::{Board, Cell, Piece, Triomino, Window};

/// Below this Oklab lightness, the quiet end of a ramp counts as dark.
const MIDDLE_LIGHTNESS: f32 = 0.5;
/// The lightness that tints start from, close to a dark page or to a white one.
const DARK_TINT: f32 = 0.3;
const LIGHT_TINT: f32 = 0.965;
/// The step in lightness between tints: just enough to tell neighbors apart.
const DARK_TINT_STEP: f32 = 0.06;
const LIGHT_TINT_STEP: f32 = 0.058;
/// Tints keep this share of the ramp's chroma, so that they recede.
const TINT_CHROMA: f32 = 0.5;
/// Order 2 covers a fifth of the board, so the more orders follow, the quieter it is: its position
/// on the ramp is this over their number, within the next two bounds.
const FIRST_POSITION: f32 = 0.9;
const QUIETEST_POSITION: f32 = 0.13;
const LOUDEST_FIRST_POSITION: f32 = 0.26;
/// Below 1, so that the frequent low orders get the larger steps.
const RISE_EXPONENT: f32 = 0.7;

/// In a graded tiling, this many levels have colors of their own. Later ones are too small to see.
const GRADED_LEVELS: u32 = 9;

pub(super) struct Level;

impl Rule for Level {
    fn default_palette(&self) -> &'static str {
        "dusk"
    }

    fn phrase(&self) -> &'static str {
        "by the recursion level that placed them"
    }

    fn fewest_colors(&self, _: Touch, _: usize) -> (usize, &'static str) {
        RAMP_ENDS
    }

    fn recipe(&self, palette: &Palette, spec: SwatchSpec) -> Recipe {
        if spec.is_graded {
            return Recipe::shades_along_ramp(palette, spec, |at| at);
        }
        let ramp = Ramp::new(palette);
        // Positions count from the end of the ramp that is nearest to the page's color.
        let is_on_dark_page = palette.is_on_dark_page();
        let from_quiet_end =
            |position: f32| ramp.at(if is_on_dark_page { position } else { 1.0 - position });
        let tint_count = spec.classes - 1;
        let tints = (0..tint_count)
            .map(|class| TargetColor { color: tint(from_quiet_end(0.0), class), group: class });
        // Pieces of order 2 may touch larger ones at a corner; larger ones never touch each other.
        let orders = (0..spec.values).map(|index| TargetColor {
            color: from_quiet_end(ramp_position(index, spec.values)),
            group: tint_count + index.min(1),
        });
        Recipe::from_ramp(palette, tints.chain(orders).collect())
    }

    /// The smallest pieces get the first color, and the larger ones the others in bands.
    fn exact_colors(&self, palette: &Palette, spec: SwatchSpec) -> Vec<Color> {
        let stops = palette.stops();
        if spec.is_graded {
            return spec.by_value(|value| stops[value % stops.len()]);
        }
        let larger =
            (0..spec.values).map(|value| stops[1 + band(value, spec.values, stops.len() - 1)]);
        std::iter::repeat_n(stops[0], spec.classes - 1).chain(larger).collect()
    }

    fn field(&self, board: Board, view: Window, _: &ColorSettings) -> Result<Box<dyn Field>> {
        Ok(Box::new(Orders { k: board.k(), count: view.order().max(2) as usize - 1 }))
    }

    fn needs_recursion(&self) -> bool {
        true
    }

    /// Big Ls of one level may touch, so each level is a step of the ramp, in shades.
    fn values<'a>(&self, listing: Listing<'a>, classes: usize) -> Result<Values<'a>> {
        if listing.movement.is_endless() {
            // Only colors that alternate can repeat.
            return Ok(Values::new(2, |piece| piece.order() as usize % 2));
        }
        let k = listing.board().k();
        // The Ls of the levels before this one are larger than the view.
        let first = (k + 1).saturating_sub(listing.view.order()).clamp(1, k.max(1));
        let last = (first + GRADED_LEVELS - 1).min(k).max(first);
        let value = move |piece: Triomino| {
            (piece.level().unwrap_or(first).clamp(first, last) - first) as usize
        };
        let entry = |level: u32| {
            let (from, to) =
                (if level == first { 1 } else { level }, if level == last { k } else { level });
            let name = if from < to { format!("{from}–{to}") } else { level.to_string() };
            LegendEntry::squares(name, vec![(level - first) as usize * classes])
        };
        let legend = (k > 0).then(|| Legend {
            heading: "Level".into(),
            entries: (first..=last).map(entry).collect(),
        });
        Ok(Values { legend, ..Values::new((last - first + 1) as usize, value) })
    }
}

/// The pale or dark version of `quiet` for one class of the smallest pieces.
fn tint(quiet: Oklab, class: usize) -> Oklab {
    let (first, step) = if quiet.l < MIDDLE_LIGHTNESS {
        (quiet.l.min(DARK_TINT) - DARK_TINT_STEP, DARK_TINT_STEP)
    } else {
        (quiet.l.max(LIGHT_TINT), -LIGHT_TINT_STEP)
    };
    Oklab::new(first + step * class as f32, quiet.a * TINT_CHROMA, quiet.b * TINT_CHROMA)
}

/// Where color `index` of `count` lies on the ramp, from the quiet end.
fn ramp_position(index: usize, count: usize) -> f32 {
    let rise = if count == 1 { 0.5 } else { index as f32 / (count - 1) as f32 };
    let first = (FIRST_POSITION / count as f32).clamp(QUIETEST_POSITION, LOUDEST_FIRST_POSITION);
    first + (1.0 - first) * rise.powf(RISE_EXPONENT)
}

#[derive(Debug)]
struct Orders {
    k: u32,
    /// The orders from 2 up that have colors of their own. Larger ones share the last.
    count: usize,
}

impl Field for Orders {
    fn value_count(&self) -> usize {
        self.count
    }

    fn swatch(&self, piece: &Piece, class: Class) -> usize {
        match piece.order as usize {
            1 => class.index,
            order => class.count - 1 + (order - 2).min(self.count - 1),
        }
    }

    fn block_context(&self, _: Cell, _: u32) -> Option<u32> {
        Some(0)
    }

    fn legend(&self, classes: usize) -> Option<Legend> {
        if self.k == 0 {
            return None;
        }
        let largest = (self.count as u32 + 1).min(self.k);
        let larger_pieces = (2..=largest).rev().map(|order| {
            let level = self.k - order + 1;
            let name = if order == largest && level > 1 {
                format!("1–{level}")
            } else {
                level.to_string()
            };
            LegendEntry::squares(name, vec![classes + order as usize - 3])
        });
        let smallest_pieces = LegendEntry::squares(self.k.to_string(), (0..classes - 1).collect());
        Some(Legend {
            heading: "Level".into(),
            entries: larger_pieces.chain([smallest_pieces]).collect(),
        })
    }
}
