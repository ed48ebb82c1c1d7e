//! What the user said about the input.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::tiling::{Cell, Origin, Roles, Tiles, TypedCell};
use crate::words::quoted;

/// What the labels of a matrix mean, for [`Tiling::read`](crate::Tiling::read) and
/// [`Tiling::check`](crate::Tiling::check).
///
/// All spellings of a number are one label, and an empty label stands for blank cells.
///
/// ```
/// use triomino::{ReadOptions, Tiling};
///
/// let options = ReadOptions::new().hole_label("X").outside_label(".");
/// let tiling = Tiling::read("a a X\na X .\n".as_bytes(), &options)?;
/// assert_eq!((tiling.piece_count(), tiling.holes().count()), (1, 2));
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    pub(crate) defect: Option<TypedCell>,
    pub(crate) origin: Origin,
    pub(crate) which: Option<Which>,
    pub(crate) roles: Roles,
    /// Whether the tiles of `roles` were asked for. They then hold even if the input names its own.
    pub(crate) are_tiles_given: bool,
}

impl ReadOptions {
    /// A rectangle of pieces, in which one cell may stand alone as the defect.
    pub fn new() -> Self {
        Self::default()
    }

    /// The defect, where the labels leave it open. It stands alone whatever it holds.
    #[must_use]
    pub fn defect(mut self, defect: Cell) -> Self {
        self.defect = Some(defect.into());
        self
    }

    /// The label of the cells that are meant to stay uncovered. Any other lone cell is then a fault.
    #[must_use]
    pub fn hole_label(mut self, label: impl Into<String>) -> Self {
        self.roles.hole = Some(label.into());
        self
    }

    /// The label of the cells that are not on the board.
    #[must_use]
    pub fn outside_label(mut self, label: impl Into<String>) -> Self {
        self.roles.outside = Some(label.into());
        self
    }

    /// The label of the cells that a partial tiling has not covered yet.
    #[must_use]
    pub fn bare_label(mut self, label: impl Into<String>) -> Self {
        self.roles.bare = Some(label.into());
        self
    }

    /// The tiles that count as pieces. With other tiles than the L, equal labels must not touch.
    #[must_use]
    pub fn tiles(mut self, tiles: Tiles) -> Self {
        (self.roles.tiles, self.are_tiles_given) = (tiles, true);
        self
    }
}

/// One of the boards in an input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Which {
    /// Counted from 1.
    Number(NonZeroUsize),
    Last,
}

impl fmt::Display for Which {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Last => f.write_str("last"),
        }
    }
}

impl FromStr for Which {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("last") {
            return Ok(Self::Last);
        }
        text.parse().map(Self::Number).map_err(|_| {
            Error::invalid(format!(
                "{} is neither a board's number, from 1, nor `last`",
                quoted(text)
            ))
        })
    }
}
