//! The counts for each defect, as a board to draw: each cell is a piece that shows its count.

use num_bigint::BigUint;

use super::residues::lowest_word;
use super::{Count, Filter};
use crate::control::Control;
use crate::error::Result;
use crate::tiling::{Cell, Region, Tiling};

/// A cell has room for this many digits. Longer counts are all rounded to three.
const EXACT_DIGITS: usize = 5;
const ROUNDED_DIGITS: usize = 3;
/// The legend names this many counts, from the least to the greatest.
const LEGEND_COUNTS: u32 = 4;
/// Shares are worked out in whole parts of this.
const PARTS: u32 = 1 << 16;

#[derive(Debug)]
pub(crate) struct Heat {
    /// For each patch, where its count lies from the least that is not 0 to the greatest. `None` for 0.
    pub shares: Vec<Option<f32>>,
    /// For each patch, its count, in the unit that the heading names.
    pub labels: Vec<String>,
    pub heading: String,
    /// Counts with their shares.
    pub legend: Vec<(String, Option<f32>)>,
    pub description: String,
}

/// The range of the counts that are not 0, and the unit that they are shown in.
struct Scale {
    least: BigUint,
    greatest: BigUint,
    exponent: usize,
}

impl Scale {
    fn new<'a>(counts: impl Iterator<Item = &'a Count> + Clone) -> Self {
        let positive = counts.filter(|count| !count.is_zero());
        let [least, greatest] = [positive.clone().min(), positive.max()]
            .map(|count| count.cloned().unwrap_or_default().0);
        let digits = greatest.to_string().len();
        Self {
            least,
            greatest,
            exponent: if digits > EXACT_DIGITS { digits - ROUNDED_DIGITS } else { 0 },
        }
    }

    fn share(&self, count: &BigUint) -> Option<f32> {
        if *count == BigUint::ZERO {
            return None;
        }
        let span = &self.greatest - &self.least;
        let parts = if span == BigUint::ZERO {
            (PARTS / 2).into()
        } else {
            (count - &self.least) * PARTS / span
        };
        Some(lowest_word(&parts) as f32 / PARTS as f32)
    }

    fn label(&self, count: &BigUint) -> String {
        let unit = BigUint::from(10u8).pow(self.exponent as u32);
        let rounded = (count + &unit / 2u8) / unit;
        if rounded == BigUint::ZERO && *count != rounded {
            "<1".to_owned()
        } else {
            rounded.to_string()
        }
    }

    /// As in ` (× 10²²)`.
    fn unit(&self) -> String {
        let raised = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'));
        let exponent: String = self.exponent.to_string().bytes().filter_map(raised).collect();
        if self.exponent == 0 { String::new() } else { format!(" (× 10{exponent})") }
    }

    fn ticks(&self) -> Vec<BigUint> {
        let tick =
            |index: u32| &self.least + (&self.greatest - &self.least) * index / (LEGEND_COUNTS - 1);
        let mut ticks: Vec<BigUint> = (0..LEGEND_COUNTS).map(tick).collect();
        ticks.dedup_by_key(|tick| self.label(tick));
        ticks
    }
}

impl Region {
    pub(crate) fn heat_map(&self, filter: Filter, control: &Control) -> Result<Tiling> {
        let (extent, counts) = (self.extent(), self.count_each_defect(filter, control)?);
        let cells = || extent.cells().filter(|&cell| self.is_free(cell));
        let count_at = |cell: Cell| counts[extent.index_of(cell)].clone().unwrap_or_default();
        let scale = Scale::new(counts.iter().flatten());
        let monominoes = self.clone().with_tiles("monomino".parse()?);
        let tiling = monominoes.tiling_by(cells().map(|cell| vec![cell]), control)?;
        let matrix = tiling.matrix().expect("it was made cell by cell");
        let by_patch = (0..matrix.patches().len()).map(|patch| {
            matrix.piece(patch).map_or(BigUint::ZERO, |piece| count_at(piece.middle()).0)
        });
        let mut ticks = scale.ticks();
        if scale.greatest != BigUint::ZERO && cells().any(|cell| count_at(cell).is_zero()) {
            ticks.insert(0, BigUint::ZERO);
        }
        let noun = match (filter.fault_free, filter.unique) {
            (false, false) => "Tilings",
            (true, false) => "Fault-free tilings",
            (false, true) => "Tilings up to symmetry",
            (true, true) => "Fault-free tilings up to symmetry",
        };
        let heat = Heat {
            shares: by_patch.clone().map(|count| scale.share(&count)).collect(),
            labels: by_patch.map(|count| scale.label(&count)).collect(),
            heading: format!("{noun}{}", scale.unit()),
            legend: ticks.iter().map(|tick| (scale.label(tick), scale.share(tick))).collect(),
            description: format!(
                "The color of each cell shows the number of {} by {} if the defect lies there, which is at most {}.",
                noun.to_lowercase(),
                self.tiles().plural(),
                Count(scale.greatest.clone()).grouped()
            ),
        };
        let mut arguments = self.arguments();
        arguments.retain(|&(key, _)| key != "defect");
        arguments.extend(filter.options().map(|key| (key, "true".to_owned())));
        Ok(Tiling { heat: Some(heat.into()), arguments: Some(arguments.into()), ..tiling })
    }
}
