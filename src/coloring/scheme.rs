//! The names of the schemes, and what each asks of a palette.

use super::{Palette, Touch};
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
    pub(crate) fn default_palette(self) -> Palette {
        Palette::builtin(match self {
            Self::Plain => "tol-medium",
            Self::Level | Self::Nested => "dusk",
            Self::Orientation | Self::Supertile | Self::Shuffle => "kiln",
            Self::Distance => "lagoon",
        })
    }

    pub(crate) fn needs_recursion(self) -> bool {
        !matches!(self, Self::Plain | Self::Orientation | Self::Shuffle)
    }

    /// The fewest distinct colors that a user's list must have, and why.
    pub(super) fn need(self, touch: Touch, classes: usize) -> (usize, &'static str) {
        match (self, touch) {
            (Self::Plain, _) => (classes, "one for each class of pieces, so that neighbors differ"),
            (Self::Level | Self::Distance | Self::Nested, _) => (2, "the two ends of a ramp"),
            (Self::Orientation, _) => (4, "one for each way that a piece can turn"),
            (Self::Supertile, _) => (3, "so that big Ls that touch differ"),
            (Self::Shuffle, Touch::Edge) => {
                (classes.max(5), "a piece must avoid up to 4 neighbors that chose before it")
            }
            (Self::Shuffle, Touch::Corner) => {
                (classes.max(8), "a piece must avoid up to 7 neighbors that chose before it")
            }
        }
    }

    /// Completes `The pieces are colored ...` in a picture's description.
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Plain => "so that neighbors differ",
            Self::Level => "by the recursion level that placed them",
            Self::Orientation => "by their orientation",
            Self::Supertile => "by the large L that they belong to",
            Self::Distance => "by the number of splits between them and the defect",
            Self::Nested => "along one ramp by the large Ls, of several sizes, that they belong to",
            Self::Shuffle => "at random, with neighbors different",
        }
    }
}
