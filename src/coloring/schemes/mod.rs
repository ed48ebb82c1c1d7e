//! The schemes, one file each.
//!
//! A scheme has two parts. Its [`Values`] give each piece a swatch, which is an index, and so does
//! its [`Field`] where blocks repeat. Its [`Recipe`] derives the color of each swatch from the palette.

mod distance;
mod level;
mod nested;
mod orientation;
mod plain;
mod shuffle;
mod supertile;

use std::fmt::Debug;

use super::color::Color;

use super::recipe::Recipe;
use super::{Class, Classes, ColorSettings, Legend, Movement, Palette, SwatchSpec, Touch};
use crate::error::Result;
use crate::tiling::{
    Board, Cell, Construction, Footprint, LShape, Piece, PieceList, Triomino, Window,
};
use crate::words::keywords;

keywords! {
    /// What a piece's color shows. Every scheme keeps neighbors apart.
    pub enum Scheme as "scheme" {
        /// One color a class: the fewest colors.
        Plain = "plain",
        /// The recursion level of each piece, the earliest standing out.
        Level = "level",
        /// The four gaps, which brings out the long diagonals.
        Orientation = "orientation",
        /// The big Ls that the pieces form.
        Supertile = "supertile",
        /// How many splits separate a piece from the defect.
        Distance = "distance",
        /// Several scales of supertiles along one ramp.
        Nested = "nested",
        /// Every color of the palette, evenly and without pattern.
        Shuffle = "shuffle",
    }
}

impl Scheme {
    pub(super) fn rule(self) -> &'static dyn Rule {
        match self {
            Self::Plain => &plain::Plain,
            Self::Level => &level::Level,
            Self::Orientation => &orientation::Orientation,
            Self::Supertile => &supertile::Supertile,
            Self::Distance => &distance::Distance,
            Self::Nested => &nested::Nested,
            Self::Shuffle => &shuffle::Shuffle,
        }
    }

    pub(crate) fn default_palette(self) -> Palette {
        Palette::builtin(self.rule().default_palette())
    }

    /// Whether pieces get the palette's colors themselves, and no shades of them.
    pub(crate) fn uses_own_colors(self) -> bool {
        matches!(self, Self::Plain | Self::Shuffle)
    }

    /// The fewest colors that a list must have on the divide-and-conquer tiling.
    pub(crate) fn fewest_colors(self, touch: Touch) -> usize {
        self.rule().fewest_colors(touch, touch.class_count()).0
    }

    /// Whether only the divide-and-conquer tiling can be colored this way.
    pub(crate) fn needs_recursion(self) -> bool {
        self.rule().needs_recursion()
    }

    /// Completes `The pieces are colored ...` in a picture's description.
    pub(crate) fn phrase(self) -> &'static str {
        self.rule().phrase()
    }
}

/// The listed pieces of any tiling, for a scheme to give them their values.
#[derive(Clone, Copy)]
pub(super) struct Listing<'a> {
    pub list: &'a PieceList,
    pub view: Window,
    pub settings: &'a ColorSettings,
    pub movement: Movement,
}

impl Listing<'_> {
    /// For a scheme that [needs the recursion](Rule::needs_recursion).
    fn board(&self) -> Board {
        self.list.board().expect("the settings were fitted to the board")
    }
}

/// The pieces of a large rectangle, which get their values as they are drawn.
#[derive(Clone, Copy)]
pub(super) struct Unlisted<'a> {
    pub construction: &'a Construction,
    pub view: Window,
    pub settings: &'a ColorSettings,
}

/// What a scheme shows of each piece, such as its level or its gap.
pub(super) struct Values<'a> {
    /// All values are less than this.
    pub count: usize,
    of: Valuation<'a>,
    pub legend: Option<Legend>,
}

enum Valuation<'a> {
    OfLs(Box<dyn Fn(Triomino) -> usize + Send + Sync + 'a>),
    /// Of the pieces of a matrix, whatever their shapes.
    OfPatches(Box<dyn Fn(Footprint<'_>) -> usize + Send + Sync + 'a>),
}

impl<'a> Values<'a> {
    fn new(count: usize, of: impl Fn(Triomino) -> usize + Send + Sync + 'a) -> Self {
        Self { count, of: Valuation::OfLs(Box::new(of)), legend: None }
    }

    fn of_patches(count: usize, of: impl Fn(Footprint<'_>) -> usize + Send + Sync + 'a) -> Self {
        Self { count, of: Valuation::OfPatches(Box::new(of)), legend: None }
    }

    #[inline]
    pub(super) fn of_l(&self, piece: LShape) -> usize {
        match &self.of {
            Valuation::OfLs(of) => of(Triomino::new(piece, 0, None)),
            Valuation::OfPatches(of) => of(Footprint::L(piece)),
        }
    }

    /// A patch that is no piece has 0.
    pub(super) fn of_entry(&self, list: &PieceList, index: usize) -> usize {
        match (&self.of, list) {
            (Valuation::OfLs(of), _) => list.get(index).map_or(0, of),
            (Valuation::OfPatches(of), PieceList::Patches(matrix)) => {
                matrix.piece(index).map_or(0, of)
            }
            (Valuation::OfPatches(_), PieceList::Graded { .. }) => 0,
        }
    }
}

/// All that there is to know about one scheme.
pub(super) trait Rule {
    /// The name of a built-in palette.
    fn default_palette(&self) -> &'static str;

    /// Completes `The pieces are colored ...`.
    fn phrase(&self) -> &'static str;

    /// The fewest distinct colors that a user's list must have, and the reason.
    fn fewest_colors(&self, touch: Touch, classes: usize) -> (usize, &'static str);

    fn recipe(&self, palette: &Palette, spec: SwatchSpec) -> Recipe;

    /// The color of each swatch, all taken from a palette of two or more as they are. Unless a
    /// scheme knows better, they are the bands of a ramp.
    fn exact_colors(&self, palette: &Palette, spec: SwatchSpec) -> Vec<Color> {
        let stops = palette.stops();
        spec.by_value(|value| stops[band(value, spec.values, stops.len())])
    }

    fn needs_recursion(&self) -> bool {
        false
    }

    /// The value of any piece of any tiling, fitted to the part that is in view. Unless a scheme
    /// knows better, all have the same one, so that the class alone decides the color.
    fn values<'a>(&self, _: Listing<'a>, _classes: usize) -> Result<Values<'a>> {
        Ok(Values::new(1, |_| 0))
    }

    /// Like [`values`](Self::values), for pieces that are not listed. `None` if the scheme needs the list.
    fn unlisted_values(&self, _: Unlisted<'_>, _classes: usize) -> Option<Values<'static>> {
        None
    }

    /// Whether it [scatters](Self::scatter) that many pieces by their neighbors.
    fn needs_graph(&self, _pieces: usize) -> bool {
        false
    }

    /// Spreads the classes over more colors. Neighbors must still differ.
    fn scatter(&self, _: &mut Classes, _: Listing<'_>) {}

    /// The fast path for the divide-and-conquer tiling, which is too large to list.
    fn field(&self, board: Board, view: Window, settings: &ColorSettings)
    -> Result<Box<dyn Field>>;
}

/// A scheme on the divide-and-conquer tiling of one board, in which blocks repeat.
pub(super) trait Field: Debug + Send + Sync {
    /// How many values the field takes.
    fn value_count(&self) -> usize;

    /// The swatch of a piece. Pieces of different classes must get swatches that the recipe keeps
    /// apart.
    fn swatch(&self, piece: &Piece, class: Class) -> usize;

    /// A number for all that the swatches within a block depend on, besides the corner that a
    /// larger piece takes. The block has order 3 or more and does not hold the defect. `None` if
    /// no two blocks are alike.
    fn block_context(&self, block: Cell, order: u32) -> Option<u32>;

    /// A number for the size that the field was fitted to, if it has such a scale. Block
    /// contexts can be compared only between fields of one scale.
    fn scale(&self) -> u32 {
        0
    }

    /// The legend, if colors can be looked up.
    fn legend(&self, _classes: usize) -> Option<Legend> {
        None
    }
}

/// What [`Rule::fewest_colors`] says of every scheme that runs along a ramp.
const RAMP_ENDS: (usize, &str) = (2, "the two ends of a ramp");

/// Which of `bands` equal parts of `count` values holds `value`. The last value is in the last band.
fn band(value: usize, count: usize, bands: usize) -> usize {
    if count < bands { value * (bands - 1) / (count - 1).max(1) } else { value * bands / count }
}
