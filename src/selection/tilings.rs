//! Which tilings of one board a gallery or a contact sheet has.

use std::sync::{Arc, OnceLock};

use super::{Criteria, Sample};
use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::note::Note;
use crate::tiling::{Catalog, Count, Filter, Region};
use crate::words::grouped;

#[derive(Debug, Clone)]
pub(crate) struct Tilings {
    pub region: Box<Region>,
    pub filter: Filter,
    pub sample: Option<Sample>,
    /// About the holes that were chosen.
    pub notes: Vec<Note>,
    /// These two follow from the rest, and may take seconds to find. The manifest of another gallery
    /// is often read without needing them.
    catalog: Arc<OnceLock<Catalog>>,
    numbers: Arc<OnceLock<Vec<Count>>>,
}

impl Tilings {
    /// There is at least one, and at most `most`.
    pub(crate) fn new(
        region: &Region,
        criteria: &Criteria,
        most: u64,
        seed: u64,
        control: &Control,
    ) -> Result<Self> {
        let (region, notes) = region.with_holes_found(seed, control)?;
        let sample = criteria.sample.map(|count| Sample { count, seed });
        let tilings = Self { notes, ..Self::stored(region, criteria.filter, sample) };
        let numbers = tilings.find_numbers(most, control)?;
        if numbers.is_empty() {
            let total = tilings.catalog(control)?.total().grouped();
            let message = format!(
                "a straight line runs through each of the board's {total} tilings; leave out ‹-fault-free›"
            );
            return Err(Error::new(ErrorKind::Untileable, message));
        }
        tilings.numbers.get_or_init(|| numbers);
        Ok(tilings)
    }

    /// Those that a manifest names.
    pub(crate) fn stored(region: Region, filter: Filter, sample: Option<Sample>) -> Self {
        let (catalog, numbers) = Default::default();
        Self { region: region.into(), filter, sample, notes: Vec::new(), catalog, numbers }
    }

    pub(crate) fn catalog(&self, control: &Control) -> Result<&Catalog> {
        if let Some(catalog) = self.catalog.get() {
            return Ok(catalog);
        }
        let catalog = self.region.catalog("tilings", control)?;
        Ok(self.catalog.get_or_init(|| catalog))
    }

    /// In rising order. A manifest that could not have been written names none.
    pub(crate) fn numbers(&self) -> &[Count] {
        let find = || self.find_numbers(crate::limits::GALLERY_TILINGS, &Control::new());
        self.numbers.get_or_init(|| find().unwrap_or_default())
    }

    fn find_numbers(&self, most: u64, control: &Control) -> Result<Vec<Count>> {
        let catalog = self.catalog(control)?;
        match self.sample {
            Some(Sample { count, .. }) if count > most => Err(Error::limit(format!(
                "‹sample› is {}, and at most {} tilings can be drawn here; give fewer",
                grouped(count),
                grouped(most)
            ))),
            Some(Sample { count, seed }) => catalog.sample(self.filter, count, seed, control),
            None => Ok(catalog
                .select(self.filter, most, control)?
                .into_iter()
                .map(Count::from)
                .collect()),
        }
    }
}
