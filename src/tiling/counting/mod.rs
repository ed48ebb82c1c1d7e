//! Counts the tilings of a board exactly, and numbers them. `docs/counting.md` has the order.
//!
//! The [`sweep`] covers the cells one by one. All that the rest of a tiling depends on is which of
//! the next few cells are covered already, so it is enough to know a number for each such state.

mod catalog;
mod count;
mod heat;
mod layer;
mod residues;
mod sweep;
mod symmetry;
mod table;

pub(crate) use catalog::Catalog;
pub use count::Count;
pub(crate) use heat::Heat;
use layer::Stepper;
use num_bigint::BigUint;
use residues::Moduli;
use sweep::{Ground, Sweep};
use table::Table;

use super::Region;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::limits;
use crate::words::counted;

/// About what a state takes in the hash map of symmetric tilings, with its share of the next cell's.
const SYMMETRIC_STATE_BYTES: u64 = 1 << 12;

/// Which tilings are wanted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Filter {
    /// Only the first of each class under the board's rotations and mirrorings.
    pub unique: bool,
    /// Only those that no straight line runs through.
    pub fault_free: bool,
}

impl Filter {
    /// The switches that are on.
    pub(crate) fn options(self) -> impl Iterator<Item = &'static str> {
        let all = [("fault-free", self.fault_free), ("unique", self.unique)];
        all.into_iter().filter_map(|(key, is_on)| is_on.then_some(key))
    }

    /// The option to blame for its cost.
    fn option(self) -> &'static str {
        self.options().next().unwrap_or("board")
    }

    /// The most bytes for the symmetric tilings of `sweep`.
    fn symmetric_bytes(self, sweep: &Sweep) -> u64 {
        let state = SYMMETRIC_STATE_BYTES.max(sweep.len() as u64);
        if self.unique { state.saturating_mul(2u64.saturating_pow(sweep.ahead_bits)) } else { 0 }
    }
}

impl Region {
    /// The number of its tilings.
    ///
    /// It fails with [`ErrorKind::Limit`](crate::ErrorKind::Limit) if the board is too wide.
    ///
    /// ```
    /// use triomino::{Control, Region};
    ///
    /// let board = Region::rectangle(8, 8)?.with_tiles("domino".parse()?);
    /// assert_eq!(board.count(&Control::new())?.to_u64(), Some(12_988_816));
    /// # Ok::<(), triomino::Error>(())
    /// ```
    pub fn count(&self, control: &Control) -> Result<Count> {
        self.count_passing(Filter::default(), control)
    }

    pub(crate) fn count_passing(&self, filter: Filter, control: &Control) -> Result<Count> {
        if !self.area_allows(0) {
            return Ok(Count::default());
        }
        let two_layers = |sweep: &Sweep| 2u64.saturating_pow(sweep.state_bits()).saturating_mul(16);
        let sweep = self.checked_sweep(filter, filter.option(), two_layers)?;
        let total = total(&sweep, control)?;
        Ok(Count(if filter.unique { sweep.count_classes(total, control)? } else { total }))
    }

    /// Row by row, the number of tilings with a further hole in each cell; `None` outside the board.
    pub(crate) fn count_each_defect(
        &self,
        filter: Filter,
        control: &Control,
    ) -> Result<Vec<Option<Count>>> {
        let extent = self.extent();
        let zero = |cell| self.contains(cell).then(Count::default);
        let mut counts: Vec<Option<Count>> = extent.cells().map(zero).collect();
        if !self.area_allows(1) {
            return Ok(counts);
        }
        let cost = |sweep: &Sweep| Table::forecast_for(1, sweep, false).1;
        let sweep = self.checked_sweep(filter, "each-defect", cost)?;
        let totals = Table::count_for_each_defect(&sweep, control)?;
        for (index, mut total) in totals.into_iter().enumerate() {
            if filter.unique {
                control.advance(index as u64, sweep.len() as u64)?;
                let mut with_defect = sweep.clone();
                with_defect.ground[index] = Ground::Hole;
                total = with_defect.count_classes(total, &control.without_reports())?;
            }
            if let Some(count) = &mut counts[extent.index_of(sweep.on_board(index))] {
                *count = Count(total);
            }
        }
        Ok(counts)
    }

    /// Its sweep, unless the work would take too much memory. `cost` gives that without symmetries.
    fn checked_sweep(
        &self,
        filter: Filter,
        option: &'static str,
        cost: impl Fn(&Sweep) -> u64,
    ) -> Result<Sweep> {
        let sweep = Sweep::new(self).with_fault_rule(filter.fault_free);
        let cost = |sweep: &Sweep| cost(sweep).max(filter.symmetric_bytes(sweep));
        if cost(&sweep) > limits::COUNT_BYTES {
            Err(too_wide(&sweep, option, cost))
        } else {
            Ok(sweep)
        }
    }
}

/// One modulus at a time, so that two layers are all the memory.
fn total(sweep: &Sweep, control: &Control) -> Result<BigUint> {
    let (moduli, threads) = (Moduli::for_bits(sweep.most_bits()), control.thread_count());
    let (mut remainders, steps) = (Vec::new(), (moduli.list.len() * sweep.len()) as u64);
    for moduli in moduli.list.chunks(1) {
        let stepper = Stepper { sweep, moduli, threads };
        let (mut after, mut before) = (stepper.only(sweep.last_state())?, stepper.empty()?);
        for index in (0..sweep.len()).rev() {
            control.advance(((remainders.len() + 1) * sweep.len() - index) as u64, steps)?;
            stepper.step_back(index, &after, &mut before);
            std::mem::swap(&mut after, &mut before);
        }
        remainders.push(after[0]);
    }
    Ok(moduli.number(remainders.into_iter()))
}

/// The refusal of a board whose `cost` is too many bytes. It names the largest square that is not.
fn too_wide(sweep: &Sweep, option: &'static str, cost: impl Fn(&Sweep) -> u64) -> Error {
    let widest = (1..)
        .take_while(|&side| side <= 64 && cost(&sweep.square(side)) <= limits::COUNT_BYTES)
        .count();
    let work = if option == "board" { "counting".to_owned() } else { format!("‹{option}›") };
    let cause = match sweep.width() as usize {
        width if width <= widest => {
            format!("the board is {} long", counted(sweep.extent.rows.into(), "cell"))
        }
        width => format!("the board's narrower side has {width} cells"),
    };
    Error::limit(format!(
        "{cause}, so {work} would take over {} GiB of memory; with these tiles and options, the largest square is {widest}x{widest}",
        limits::COUNT_BYTES >> 30
    ))
}
