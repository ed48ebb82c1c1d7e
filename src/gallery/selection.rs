//! Which defects a gallery has, as a numbered sequence in reading order that is never stored.
//!
//! `templates/gallery.html` repeats this arithmetic, and manifests rely on it staying as it is.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Gallery;
use crate::error::{Error, Result};
use crate::random;
use crate::tiling::{Board, Cell};
use crate::words::{grouped, quoted};

/// One of several even, fixed shares of a gallery. As text it is `I/N`, with I from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// Share number `index`, from 1, of `count`.
    pub fn new(index: u64, count: u64) -> Result<Self> {
        if index == 0 || index > count {
            return Err(Error::invalid(format!(
                "there is no shard {index}/{count}; in I/N, I runs from 1 to N"
            )));
        }
        Ok(Self { index, count })
    }

    /// Neighbors stay together, since their pictures have the most in common.
    pub(super) fn of(self, total: u64) -> Range<u64> {
        part(total, self.index - 1, self.count)
    }
}

/// The whole gallery.
impl Default for Shard {
    fn default() -> Self {
        Self { index: 1, count: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text
            .split_once('/')
            .map(|(index, count)| (index.trim().parse(), count.trim().parse()))
        {
            Some((Ok(index), Ok(count))) => Self::new(index, count),
            _ => Err(Error::invalid(format!(
                "{} is not a shard; write I/N, as in 3/8",
                quoted(text)
            ))),
        }
    }
}

/// Part `index`, from 0, of `count` even parts of `0..total`.
fn part(total: u64, index: u64, count: u64) -> Range<u64> {
    let bound = |index: u64| (u128::from(total) * u128::from(index) / u128::from(count)) as u64;
    bound(index)..bound(index + 1)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sample {
    pub count: u64,
    pub seed: u64,
}

/// A rectangle of defects, of which `unique` keeps those on or above the diagonal. That is the
/// pool. A sample cuts the pool into equal stretches and draws one defect from each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Selection {
    /// The first and the last, counted from 0.
    pub rows: [u32; 2],
    pub cols: [u32; 2],
    pub unique: bool,
    pub sample: Option<Sample>,
}

impl Selection {
    pub(super) fn new(gallery: &Gallery) -> Result<Self> {
        let (board, origin) = (Board::cells(gallery.k)?, gallery.options.origin());
        let ends = |range: &Option<RangeInclusive<u32>>| {
            range.clone().map_or((origin.0, board.rows - 1 + origin.0), RangeInclusive::into_inner)
        };
        let (rows, cols) = (ends(&gallery.rows), ends(&gallery.cols));
        let first = origin.locate(Cell::new(rows.0, cols.0), board)?;
        let mut last = origin.locate(Cell::new(rows.1, cols.1), board)?;
        if gallery.unique {
            last.col = last.col.min((board.cols - 1) / 2);
            last.row = last.row.min(last.col);
        }
        if first.row > last.row || first.col > last.col {
            return Err(Error::invalid(
                "no board is selected; widen --rows and --cols, and note that --unique keeps defects in the top left quadrant, on or above the diagonal",
            ));
        }
        let pool = Self {
            rows: [first.row, last.row],
            cols: [first.col, last.col],
            unique: gallery.unique,
            sample: None,
        };
        match gallery.sample {
            Some(count) if count == 0 || count > pool.len() => Err(Error::invalid(format!(
                "--sample is {count}, but it runs from 1 to the {} boards that there are",
                grouped(pool.len())
            ))),
            count => Ok(Self {
                sample: count
                    .map(|count| Sample { count, seed: gallery.options.seed.unwrap_or(0) }),
                ..pool
            }),
        }
    }

    /// Whether `new` could have made this, as a manifest that was edited may not be.
    pub(super) fn is_sound(&self) -> bool {
        let Self { rows, cols, unique, sample } = *self;
        let in_order = rows[0] <= rows[1]
            && cols[0] <= cols[1]
            && rows[1].max(cols[1]) < 1 << 31
            && (!unique || rows[1] <= cols[1]);
        in_order && sample.is_none_or(|sample| (1..=self.pool()).contains(&sample.count))
    }

    fn first_col(&self, row: u32) -> u32 {
        if self.unique { self.cols[0].max(row) } else { self.cols[0] }
    }

    /// The size of the pool above `row`.
    fn above(&self, row: u32) -> u64 {
        let [top, left, right, row] =
            [self.rows[0], self.cols[0], self.cols[1], row].map(u64::from);
        // Rows past the first column lose one more cell each to the diagonal.
        let lost = |row: u64| {
            if self.unique && row > left { (row - left) * (row - left - 1) / 2 } else { 0 }
        };
        (row - top) * (right - left + 1) - (lost(row) - lost(top))
    }

    fn pool(&self) -> u64 {
        self.above(self.rows[1] + 1)
    }

    pub(super) fn len(&self) -> u64 {
        self.sample.map_or_else(|| self.pool(), |sample| sample.count)
    }

    /// The place in the pool of defect number `index`.
    fn rank(&self, index: u64) -> u64 {
        let Some(Sample { count, seed }) = self.sample else { return index };
        let stretch = part(self.pool(), index, count);
        stretch.start + random::below(seed, index, stretch.end - stretch.start)
    }

    pub(super) fn get(&self, index: u64) -> Cell {
        let (rank, [mut low, mut high]) = (self.rank(index), self.rows);
        while low < high {
            let middle = high - (high - low) / 2;
            if self.above(middle) <= rank { low = middle } else { high = middle - 1 }
        }
        Cell::new(low, self.first_col(low) + (rank - self.above(low)) as u32)
    }

    pub(super) fn index_of(&self, cell: Cell) -> Option<u64> {
        if !(self.rows[0]..=self.rows[1]).contains(&cell.row)
            || !(self.first_col(cell.row)..=self.cols[1]).contains(&cell.col)
        {
            return None;
        }
        let rank = self.above(cell.row) + u64::from(cell.col - self.first_col(cell.row));
        let index =
            ((u128::from(rank + 1) * u128::from(self.len()) - 1) / u128::from(self.pool())) as u64;
        (self.rank(index) == rank).then_some(index)
    }
}
