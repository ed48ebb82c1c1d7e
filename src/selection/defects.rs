//! Which defects a gallery or a contact sheet has, as a numbered sequence in reading order that is never stored.
//!
//! `templates/gallery/selection.js` repeats this arithmetic, and manifests rely on it staying as it is.

use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

use super::size::{self, BoardSize};
use super::{Criteria, Sample};
use crate::error::{Error, Result};
use crate::options::Options;
use crate::random;
use crate::tiling::{Cell, Window};
use crate::words::grouped;

/// Part `index`, from 0, of `count` even parts of `0..total`.
pub(crate) fn part(total: u64, index: u64, count: u64) -> Range<u64> {
    let bound = |index: u64| (u128::from(total) * u128::from(index) / u128::from(count)) as u64;
    bound(index)..bound(index + 1)
}

/// A range of defects. On a square board, `unique` keeps those on or above the diagonal, and each
/// of them has a place in reading order. Those that can be tiled are the pool. A sample is spread
/// evenly over the pool: each of its defects is picked at random from its own equal part.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Defects {
    /// The first and the last, counted from 0.
    pub rows: [u32; 2],
    pub cols: [u32; 2],
    pub unique: bool,
    pub sample: Option<Sample>,
    /// The defects that have a place but no tiling, in reading order. A manifest lists them for
    /// other programs. This and all below follow from the rest and the board.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    untileable: Vec<[u32; 2]>,
    /// For each of those, how many of the pool come before it.
    #[serde(skip)]
    pool_before_untileable: Vec<u64>,
    #[serde(skip)]
    pub is_triangular: bool,
}

impl Defects {
    pub(crate) fn new(size: BoardSize, criteria: &Criteria, options: &Options) -> Result<Self> {
        let (board, origin) = (size.extent()?, options.origin());
        size::check_tileable(board, origin)?;
        let ends = |range: &Option<RangeInclusive<u32>>, count: u32| {
            range.clone().map_or((origin.0, count - 1 + origin.0), RangeInclusive::into_inner)
        };
        let (rows, cols) = (ends(&criteria.rows, board.rows), ends(&criteria.cols, board.cols));
        let first = origin.locate(Cell::new(rows.0, cols.0), board)?;
        let mut last = origin.locate(Cell::new(rows.1, cols.1), board)?;
        if criteria.filter.unique {
            last.col = last.col.min((board.cols - 1) / 2);
            last.row = last.row.min((board.rows - 1) / 2);
            if board.rows == board.cols {
                last.row = last.row.min(last.col);
            }
        }
        if first.row > last.row || first.col > last.col {
            return Err(Error::invalid(
                "no board is selected; widen ‹+rows› and ‹+cols›, and note that ‹unique› keeps defects in the top left quadrant, and on a square those on or above the diagonal",
            ).about("rows"));
        }
        let pool = Self {
            rows: [first.row, last.row],
            cols: [first.col, last.col],
            unique: criteria.filter.unique,
            sample: None,
            untileable: Vec::new(),
            pool_before_untileable: Vec::new(),
            is_triangular: false,
        }
        .on(board);
        if pool.len() == 0 {
            return Err(size::none_selected(board, last, origin));
        }
        match criteria.sample {
            Some(count) if count == 0 || count > pool.len() => Err(Error::invalid(format!(
                "‹sample› is {count}, but it runs from 1 to the {} boards that there are",
                grouped(pool.len())
            ))),
            count => Ok(Self {
                sample: count.map(|count| Sample { count, seed: options.seed_or_default() }),
                ..pool
            }),
        }
    }

    /// The selection that a manifest has for `board`, unless `new` could not have made it, as after
    /// an edit.
    pub(crate) fn restored(self, board: Window) -> Option<Self> {
        let Self { rows, cols, unique, sample, .. } = self;
        let is_in_order = rows[0] <= rows[1]
            && cols[0] <= cols[1]
            && board.contains(Cell::new(rows[1], cols[1]))
            && (!unique || board.rows != board.cols || rows[1] <= cols[1]);
        let selection = is_in_order.then(|| self.on(board))?;
        let least = sample.map_or(1, |sample| sample.count);
        (1..=selection.pool()).contains(&least).then_some(selection)
    }

    /// Works out what follows from `board`.
    fn on(mut self, board: Window) -> Self {
        self.is_triangular = self.unique && board.rows == board.cols;
        for defect in size::untileable_defects(board) {
            if let Some(place) = self.place_of(defect) {
                self.pool_before_untileable.push(place - self.untileable.len() as u64);
                self.untileable.push([defect.row, defect.col]);
            }
        }
        self
    }

    /// The defects that would be selected if they could be tiled. A sample has none.
    pub(crate) fn untileable(&self) -> impl Iterator<Item = Cell> {
        let defects = if self.sample.is_some() { &[] } else { &self.untileable[..] };
        defects.iter().map(|&[row, col]| Cell::new(row, col))
    }

    pub(crate) fn range(&self) -> Window {
        Window::between(
            Cell::new(self.rows[0], self.cols[0]),
            Cell::new(self.rows[1], self.cols[1]),
        )
    }

    /// Whether the range has fewer rows or columns than `unique` alone would leave of `board`.
    pub(crate) fn is_narrowed(&self, board: Window) -> bool {
        let kept = |side: u32| if self.unique { side.div_ceil(2) } else { side };
        self.range() != Window::whole(kept(board.rows), kept(board.cols))
    }

    fn first_col(&self, row: u32) -> u32 {
        if self.is_triangular { self.cols[0].max(row) } else { self.cols[0] }
    }

    /// The number of places above `row`.
    fn above(&self, row: u32) -> u64 {
        let [top, left, right, row] =
            [self.rows[0], self.cols[0], self.cols[1], row].map(u64::from);
        // Rows past the first column lose one more cell each to the diagonal.
        let lost = |row: u64| {
            if self.is_triangular && row > left { (row - left) * (row - left - 1) / 2 } else { 0 }
        };
        (row - top) * (right - left + 1) - (lost(row) - lost(top))
    }

    fn pool(&self) -> u64 {
        self.above(self.rows[1] + 1) - self.untileable.len() as u64
    }

    fn place_of(&self, cell: Cell) -> Option<u64> {
        let first_col = self.first_col(cell.row);
        let has_place = self.range().contains(cell) && cell.col >= first_col;
        has_place.then(|| self.above(cell.row) + u64::from(cell.col - first_col))
    }

    pub(crate) fn len(&self) -> u64 {
        self.sample.map_or_else(|| self.pool(), |sample| sample.count)
    }

    /// How many of the pool come before defect number `index`.
    fn rank(&self, index: u64) -> u64 {
        let Some(Sample { count, seed }) = self.sample else { return index };
        let own_part = part(self.pool(), index, count);
        own_part.start + random::below(seed, index, own_part.end - own_part.start)
    }

    pub(crate) fn get(&self, index: u64) -> Cell {
        let rank = self.rank(index);
        let skipped = self.pool_before_untileable.partition_point(|&before| before <= rank);
        let place = rank + skipped as u64;
        let [mut low, mut high] = self.rows;
        while low < high {
            let middle = high - (high - low) / 2;
            if self.above(middle) <= place { low = middle } else { high = middle - 1 }
        }
        Cell::new(low, self.first_col(low) + (place - self.above(low)) as u32)
    }

    /// A selected defect within `window`, if the first few rows of the window have one.
    pub(crate) fn find_in(&self, window: Window) -> Option<Cell> {
        const ROWS_TRIED: usize = 4096;
        let first_from = |cell: Cell| {
            // The defects are in reading order, so they can be bisected.
            let (mut low, mut high) = (0, self.len());
            while low < high {
                let middle = low + (high - low) / 2;
                if self.get(middle) < cell { low = middle + 1 } else { high = middle }
            }
            (low < self.len()).then(|| self.get(low))
        };
        let mut from = window.first;
        for _ in 0..ROWS_TRIED {
            let found = first_from(from).filter(|found| found.row <= window.last().row)?;
            if window.contains(found) {
                return Some(found);
            }
            from =
                Cell::new(found.row + u32::from(found.col > window.last().col), window.first.col);
        }
        None
    }

    pub(crate) fn index_of(&self, cell: Cell) -> Option<u64> {
        let skipped = self.untileable.binary_search(&[cell.row, cell.col]).err()?;
        let rank = self.place_of(cell)? - skipped as u64;
        let index =
            ((u128::from(rank + 1) * u128::from(self.len()) - 1) / u128::from(self.pool())) as u64;
        (self.rank(index) == rank).then_some(index)
    }
}
