//! A board as users name it: a shape, with a defect and holes that are counted as they were typed.

use std::str::FromStr;

use super::{Board, Cell, Origin, Region, TypedCell};
use crate::error::{Error, Result};
use crate::words::quoted;

pub(crate) fn parse_k(text: &str) -> Result<u32> {
    let k = text.parse().map_err(|_| {
        Error::invalid(format!("{} is not a whole number from 0 to 31", quoted(text)))
    })?;
    Board::cells(k).map(|_| k)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Defect {
    At(TypedCell),
    Random,
    None,
}

impl FromStr for Defect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "random" => Ok(Self::Random),
            "none" => Ok(Self::None),
            _ => text.parse().map(Self::At),
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) enum BoardShape {
    /// With its k.
    Square(u32),
    Rectangle(Region),
    /// It brings its own holes, and so gets no defect by default.
    Drawn(Region),
}

#[derive(Debug, Clone)]
pub(crate) struct BoardChoice {
    pub shape: BoardShape,
    pub defect: Option<Defect>,
    pub holes: Vec<TypedCell>,
}

/// A board whose uncovered cells are settled.
pub(crate) enum ChosenBoard {
    Recursive(Board),
    /// It is yet to be tiled, which may take a search.
    Other(Region),
}

impl BoardChoice {
    /// `defect_seed` places a random defect.
    pub(crate) fn settle(self, defect_seed: u64, origin: Origin) -> Result<ChosenBoard> {
        let is_drawn = matches!(self.shape, BoardShape::Drawn(_));
        let region = match self.shape {
            BoardShape::Square(k) if self.holes.is_empty() && self.defect != Some(Defect::None) => {
                return self.recursive(k, defect_seed, origin).map(ChosenBoard::Recursive);
            }
            BoardShape::Square(k) => Region::rectangle(1 << k, 1 << k).map_err(|_| {
                Error::limit("‹hole› and ‹defect=none› work up to k=12; choose a smaller k")
            })?,
            BoardShape::Rectangle(region) | BoardShape::Drawn(region) => region,
        };
        let mut region = region.counted_from(origin);
        let extent = region.extent();
        for &typed in &self.holes {
            region = typed
                .on(extent, origin)
                .and_then(|hole| region.with_hole(hole))
                .map_err(|error| error.of_option("hole"))?;
        }
        let region = match self.defect {
            Some(Defect::At(typed)) => typed
                .on(extent, origin)
                .and_then(|defect| region.with_defect(defect))
                .map_err(|error| error.of_option("defect"))?,
            Some(Defect::Random) => region.with_random_defect(defect_seed)?,
            None if !is_drawn => region.with_usual_defect()?,
            None | Some(Defect::None) => region,
        };
        Ok(ChosenBoard::Other(region))
    }

    fn recursive(&self, k: u32, defect_seed: u64, origin: Origin) -> Result<Board> {
        match self.defect {
            Some(Defect::At(typed)) => {
                let defect = typed.on(Board::cells(k)?, origin);
                Board::new(k, defect.map_err(|error| error.of_option("defect"))?)
            }
            Some(Defect::Random) => Board::random(k, defect_seed),
            _ => Board::new(k, Cell::default()),
        }
    }
}
