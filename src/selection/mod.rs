//! Which boards a gallery or a contact sheet has: one for each defect, or the tilings of one board.

mod defects;
mod sheet;
mod size;
mod tilings;

use std::ops::RangeInclusive;

pub(crate) use defects::{Defects, part};
use serde::{Deserialize, Serialize};
pub(crate) use size::{BoardSize, untileable_defects, why_untileable};
pub(crate) use tilings::Tilings;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::figure::Member;
use crate::options::Options;
use crate::tiling::{BoardSummary, Filter, Origin, Region, Tiling, Window};
use crate::words::Argument;

/// What the boards are chosen from.
#[derive(Debug, Clone)]
pub(crate) enum Pool {
    Defects(BoardSize),
    /// With the name of the file that the board came from, if it did.
    Tilings(Box<Region>, Option<String>),
}

impl Pool {
    /// It fails if the size is beyond the limits.
    pub(crate) fn summary(&self) -> Result<BoardSummary> {
        match self {
            Self::Defects(size) => size.summary(),
            Self::Tilings(region, _) => Ok(BoardSummary {
                tiles: region.tiles(),
                ..BoardSummary::new(region.extent(), None)
            }),
        }
    }

    pub(crate) fn extent(&self) -> Result<Window> {
        Ok(self.summary()?.extent)
    }

    /// Whether the seed decides a board's tiling.
    pub(crate) fn is_seeded(&self) -> bool {
        matches!(self, Self::Defects(BoardSize::Rectangle { .. }))
    }
}

/// Which boards of a pool are wanted. Rows and columns are counted as they were typed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Criteria {
    pub rows: Option<RangeInclusive<u32>>,
    pub cols: Option<RangeInclusive<u32>>,
    pub filter: Filter,
    pub sample: Option<u64>,
}

impl Criteria {
    /// Whether the seed decides more than colors.
    pub(crate) fn uses_seed(&self, pool: &Pool) -> bool {
        self.sample.is_some() || pool.is_seeded()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub count: u64,
    pub seed: u64,
}

/// The chosen boards, as a numbered sequence.
#[derive(Debug, Clone)]
pub(crate) enum Selection {
    Defects(BoardSize, Defects),
    Tilings(Tilings),
}

impl Selection {
    /// It fails if there would be over `most` tilings.
    pub(crate) fn new(
        pool: &Pool,
        criteria: &Criteria,
        most: u64,
        options: &Options,
        control: &Control,
    ) -> Result<Self> {
        match pool {
            Pool::Defects(_) if criteria.filter.fault_free => Err(Error::invalid(
                "‹fault-free› chooses among the tilings of one board; add ‹+tilings=true›",
            )),
            Pool::Tilings(..) if criteria.rows.is_some() || criteria.cols.is_some() => {
                Err(Error::invalid(
                    "‹rows› and ‹cols› choose among defects, and ‹tilings› has one board; name its ‹+defect›",
                ))
            }
            &Pool::Defects(size) => Ok(Self::Defects(size, Defects::new(size, criteria, options)?)),
            Pool::Tilings(region, _) => {
                Tilings::new(region, criteria, most, options.seed_or_default(), control)
                    .map(Self::Tilings)
            }
        }
    }

    pub(crate) fn len(&self) -> u64 {
        match self {
            Self::Defects(_, defects) => defects.len(),
            Self::Tilings(tilings) => tilings.numbers().len() as u64,
        }
    }

    pub(crate) fn get(&self, index: u64) -> Member {
        match self {
            Self::Defects(_, defects) => Member::Defect(defects.get(index)),
            Self::Tilings(tilings) => Member::Tiling(tilings.numbers()[index as usize].clone()),
        }
    }

    pub(crate) fn index_of(&self, member: &Member) -> Option<u64> {
        match (self, member) {
            (Self::Defects(_, defects), &Member::Defect(cell)) => defects.index_of(cell),
            (Self::Tilings(tilings), Member::Tiling(number)) => {
                tilings.numbers().binary_search(number).ok().map(|index| index as u64)
            }
            _ => None,
        }
    }

    pub(crate) fn defects(&self) -> Option<&Defects> {
        if let Self::Defects(_, defects) = self { Some(defects) } else { None }
    }

    /// The tiling that `render` draws for `member`, which need not be selected.
    pub(crate) fn tiling(
        &self,
        member: &Member,
        seed: u64,
        origin: Origin,
        control: &Control,
    ) -> Result<Tiling> {
        match (self, member) {
            (Self::Defects(size, _), &Member::Defect(defect)) => {
                size.tiling(defect, seed, origin, control)
            }
            (Self::Tilings(tilings), Member::Tiling(number)) => {
                tilings.catalog(control)?.tiling(number, &control.without_reports())
            }
            _ => Err(Error::invalid("that is no board of this gallery")),
        }
    }

    /// The options that name what all its boards have in common.
    pub(crate) fn arguments(&self) -> Vec<Argument> {
        match self {
            Self::Defects(size, _) => vec![size.argument()],
            Self::Tilings(tilings) => tilings.region.arguments(),
        }
    }
}
