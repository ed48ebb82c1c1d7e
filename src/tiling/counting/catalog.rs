//! All tilings of a board, each under its number.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::count::random_below;
use super::sweep::{Placed, Sweep};
use super::table::Table;
use super::{Count, Filter, too_wide};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::limits;
use crate::tiling::{Cell, Region, Tiling};
use crate::words::grouped;

/// Up to this many tilings, a filter sees all before a sample is taken. Of more, it sees random ones.
const QUICKLY_LISTED: u64 = 1 << 20;
/// Those are drawn this many at a time, and at most so many for each that is wanted.
const DRAWS_A_ROUND: u64 = 1 << 12;
const DRAWS_A_TILING: u64 = 1 << 8;

#[derive(Debug)]
pub(crate) struct Catalog {
    pub region: Region,
    table: Table,
}

impl Catalog {
    /// It fails if the board is too wide. `option` is the one that needs it.
    pub(crate) fn new(region: &Region, option: &'static str, control: &Control) -> Result<Self> {
        let sweep = Sweep::new(region);
        let (stride, bytes) = Table::forecast(&sweep, false);
        if bytes > limits::COUNT_BYTES {
            return Err(too_wide(&sweep, option, |sweep| Table::forecast(sweep, false).1));
        }
        Ok(Self { region: region.clone(), table: Table::new(sweep, stride, control)? })
    }

    /// `None` unless it can be made in a moment.
    pub(in crate::tiling) fn if_quick(region: &Region, control: &Control) -> Result<Option<Self>> {
        const QUICK_BYTES: u64 = 1 << 28;
        let sweep = Sweep::new(region);
        let is_quick = Table::forecast(&sweep, true).1 <= QUICK_BYTES;
        is_quick.then(|| Self::new(region, "tiles", control)).transpose()
    }

    pub(crate) fn total(&self) -> Count {
        Count(self.table.total.clone())
    }

    /// The number of a tiling, each as likely as any other. There must be one.
    pub(crate) fn random_number(&self, seed: u64) -> Count {
        Count(random_below(seed, 0, &self.table.total) + 1u8)
    }

    pub(crate) fn tiling(&self, number: &Count, control: &Control) -> Result<Tiling> {
        Ok(self.tilings(std::slice::from_ref(number), control)?.remove(0))
    }

    /// The tilings that have these numbers, which count from 1.
    pub(crate) fn tilings(&self, numbers: &[Count], control: &Control) -> Result<Vec<Tiling>> {
        if let Some(number) =
            numbers.iter().find(|number| number.is_zero() || number.0 > self.table.total)
        {
            return Err(Error::invalid(format!(
                "‹tiling› is {}, but the tilings of this board have the numbers 1 to {}",
                number.grouped(),
                self.total().grouped()
            )));
        }
        let ranks: Vec<BigUint> = numbers.iter().map(|number| &number.0 - 1u8).collect();
        let sweep = &self.table.sweep;
        let cells = |&piece: &Placed| -> Vec<Cell> {
            sweep.cells_of(piece).map(|cell| sweep.on_board(sweep.extent.index_of(cell))).collect()
        };
        let tiling = |(pieces, number): (&Vec<Placed>, &Count)| {
            Ok(self.region.tiling_by(pieces.iter().map(cells), control)?.numbered(number))
        };
        self.table.tilings(&ranks, control)?.iter().zip(numbers).map(tiling).collect()
    }

    /// The numbers of the tilings that pass `filter`, in order. It fails if there are over `most`.
    pub(crate) fn select(&self, filter: Filter, most: u64, control: &Control) -> Result<Vec<u64>> {
        let too_many = |count: &str, most: u64| {
            Error::limit(format!(
                "the board has {count} tilings, and at most {} can be listed here; take a ‹+sample›, or choose a smaller board",
                grouped(most)
            ))
        };
        let most_seen = if filter == Filter::default() { most } else { limits::FILTERED_TILINGS };
        let total = self.total().to_u64().filter(|&total| total <= most_seen);
        let total = total.ok_or_else(|| too_many(&self.total().grouped(), most_seen))?;
        if filter == Filter::default() {
            return Ok((1..=total).collect());
        }
        let sweep = &self.table.sweep;
        if Table::forecast(sweep, true).1 > limits::COUNT_BYTES {
            return Err(too_wide(sweep, filter.option(), |sweep| Table::forecast(sweep, true).1));
        }
        let (passes, mut number, mut numbers) = (self.test(filter), 0, Vec::new());
        Table::new(sweep.clone(), 1, &control.without_reports())?.list(|tiling| {
            number += 1;
            numbers.extend(passes(tiling).then_some(number));
            if numbers.len() as u64 > most {
                return Err(too_many("too many such", most));
            }
            if number % DRAWS_A_ROUND == 0 { control.advance(number, total) } else { Ok(()) }
        })?;
        Ok(numbers)
    }

    /// The numbers of `count` tilings that pass `filter`, drawn by `seed`, in order.
    pub(crate) fn sample(
        &self,
        filter: Filter,
        count: u64,
        seed: u64,
        control: &Control,
    ) -> Result<Vec<Count>> {
        let total = &self.table.total;
        if filter == Filter::default() {
            return Ok(spread(total, count, seed)?.map(|rank| Count(rank + 1u8)).collect());
        }
        if *total > BigUint::from(QUICKLY_LISTED)
            && let Some(numbers) = self.draw(filter, count, seed, control)?
        {
            return Ok(numbers);
        }
        if *total > BigUint::from(limits::FILTERED_TILINGS) {
            return Err(Error::limit(format!(
                "too few of this board's tilings pass ‹{}› to find {} by chance; take a smaller ‹+sample›, or choose a shorter board",
                filter.option(),
                grouped(count)
            )));
        }
        let passing = self.select(filter, u64::MAX, control)?;
        let pool = BigUint::from(passing.len());
        let number =
            |rank: BigUint| Count::from(passing[super::residues::lowest_word(&rank) as usize]);
        Ok(spread(&pool, count, seed)?.map(number).collect())
    }

    /// Keeps the random tilings that pass; `None` if too few do.
    fn draw(
        &self,
        filter: Filter,
        count: u64,
        seed: u64,
        control: &Control,
    ) -> Result<Option<Vec<Count>>> {
        let (passes, mut found) = (self.test(filter), BTreeSet::new());
        let most_draws = count.saturating_mul(DRAWS_A_TILING).min(limits::FILTERED_TILINGS);
        for start in (0..most_draws.max(16 * DRAWS_A_ROUND)).step_by(DRAWS_A_ROUND as usize) {
            let draws = start..start + DRAWS_A_ROUND;
            let ranks: Vec<BigUint> =
                draws.map(|index| random_below(seed, index, &self.table.total)).collect();
            let tilings = self.table.tilings(&ranks, &control.without_reports())?;
            for (rank, _) in ranks.into_iter().zip(tilings).filter(|(_, tiling)| passes(tiling)) {
                found.insert(Count(rank + 1u8));
                if found.len() as u64 == count {
                    return Ok(Some(found.into_iter().collect()));
                }
            }
            control.advance(found.len() as u64, count)?;
        }
        Ok(None)
    }

    /// Tells whether a tiling passes `filter`.
    fn test(&self, filter: Filter) -> impl Fn(&[Placed]) -> bool + '_ {
        let sweep = &self.table.sweep;
        let symmetries = if filter.unique { sweep.symmetries() } else { Vec::new() };
        move |tiling| {
            (!filter.fault_free || sweep.has_no_fault(tiling))
                && sweep.is_first_of_class(tiling, &symmetries)
        }
    }
}

/// One random number from each of `count` even parts of `0..pool`.
fn spread(pool: &BigUint, count: u64, seed: u64) -> Result<impl Iterator<Item = BigUint>> {
    if count == 0 || BigUint::from(count) > *pool {
        return Err(Error::invalid(format!(
            "‹sample› is {count}, but it runs from 1 to the {} tilings that there are",
            Count(pool.clone()).grouped()
        )));
    }
    Ok((0..count).map(move |index| {
        let [start, end] = [index, index + 1].map(|index| pool * index / count);
        random_below(seed, index, &(end - &start)) + start
    }))
}
