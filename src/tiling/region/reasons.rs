//! Says why a region has no tiling, and what would give it one. Each remedy has been tried.

use super::Region;
use super::cover::Spot;
use super::search::{Failure, Search};
use super::theorem::obstacle;
use super::walk::parts;
use crate::error::{Error, ErrorKind};
use crate::tiling::{Cell, Window};
use crate::words::{counted, grouped};
use crate::{limits, random};

/// The most cells that a remedy names.
const MOST_NAMED: usize = 24;
/// The most choices of cells that are tried, and the most cells that all tries together may have.
const MOST_TRIES: u64 = 200;
const TRIED_CELLS: u64 = 1 << 19;
/// The steps of all tries. A refusal must not take long, with a remedy or without.
const REMEDY_STEPS: u64 = 150_000;
/// The first tries take cells at the top of a part, where they are least missed.
const TRIES_AT_THE_TOP: u64 = 2;
/// Among the cells of a square this wide there is always a defect that works, if any does.
const NEARBY: u32 = 3;

impl Region {
    pub(super) fn explain(&self, failure: Failure, search: &mut Search<'_>) -> Error {
        let place = |cell: Cell| self.origin.describe(cell);
        let reason = match failure {
            Failure::Canceled(error) => return error,
            Failure::OutOfSteps => {
                return Error::limit(format!(
                    "the search used up its {} steps, so it is not known whether the board can be tiled; try another ‹+seed›, or a board with smoother edges and fewer holes",
                    grouped(limits::SEARCH_STEPS)
                ));
            }
            Failure::Uncoverable(cell) => format!("no piece can cover the cell in {}", place(cell)),
            Failure::PartCount(cell, count) => format!(
                "it falls into separate parts, and the one at {} has {}, which is not a multiple of 3",
                place(cell),
                counted(count, "cell")
            ),
            Failure::Refuted(window) if window == self.extent => {
                "a complete search found no way to cover it".to_owned()
            }
            Failure::Refuted(window) => format!(
                "a complete search found no way to cover the cells from {} to {}",
                place(window.first),
                place(window.last())
            ),
        };
        self.untileable(&reason, search)
    }

    pub(super) fn miscounted(&self, search: &mut Search<'_>) -> Error {
        let reason = format!(
            "it has {} to cover, which is not a multiple of 3",
            counted(self.cell_count(), "cell")
        );
        self.untileable(&reason, search)
    }

    pub(super) fn untileable(&self, reason: &str, search: &mut Search<'_>) -> Error {
        search.steps = REMEDY_STEPS;
        let remedy = match (self.remedy(search), self.cell_count() % 3) {
            (Some(remedy), _) => format!("; it can be tiled with {remedy}"),
            (None, 0) => String::new(),
            (None, spare) => format!(
                "; leave {} uncovered with ‹+hole›, or add {}",
                counted(spare, "more cell"),
                3 - spare
            ),
        };
        match search.control.check() {
            Ok(()) => Error::new(
                ErrorKind::Untileable,
                format!("the board has no tiling: {reason}{remedy}"),
            ),
            Err(canceled) => canceled,
        }
    }

    /// Options that give a board that can be tiled.
    fn remedy(&self, search: &mut Search<'_>) -> Option<String> {
        let show = |cell: Cell| self.origin.show(cell);
        let mut restored = self.clone();
        if let Some(defect) = restored.defect.take() {
            restored.holes.remove(&defect);
        }
        let is_plain_rectangle = restored.inside.is_none() && restored.holes.is_empty();
        let other_defect = if is_plain_rectangle {
            let nearby = self.extent.around(self.defect.unwrap_or_default(), NEARBY);
            let mut defects = [None].into_iter().chain(nearby.cells().map(Some));
            defects.find(|&defect| obstacle(self.extent, defect).is_none()).map(Vec::from_iter)
        } else if restored.cell_count() % 3 < 2 && self.defect.is_some() {
            restored.cells_to_remove(search).filter(|cells| cells.len() <= 1)
        } else {
            None
        };
        match other_defect.as_deref() {
            Some([]) => Some("‹+defect=none›".to_owned()),
            Some(&[cell]) => Some(format!("‹+defect={}›", show(cell))),
            _ => {
                let holes: Vec<String> = self
                    .cells_to_remove(search)?
                    .into_iter()
                    .map(|cell| format!("‹+hole={}›", show(cell)))
                    .collect();
                (!holes.is_empty()).then(|| holes.join(" "))
            }
        }
    }

    /// A few cells without which there is a tiling: those that no piece can cover, and one or two
    /// more of each part that has too many.
    fn cells_to_remove(&self, search: &mut Search<'_>) -> Option<Vec<Cell>> {
        let core: Window = Some(self.core()).filter(|core| core.area() <= TRIED_CELLS)?;
        let mut start = self.uncovered(core);
        let hopeless: Vec<Cell> = start.uncoverable().take(MOST_NAMED + 1).collect();
        hopeless.iter().for_each(|&cell| start.set(cell, Spot::Hole));
        let mut uneven = parts(&start);
        uneven.retain(|part| part.len() % 3 != 0);
        let count = hopeless.len() + uneven.iter().map(|part| part.len() % 3).sum::<usize>();
        if count > MOST_NAMED || count as u64 == self.cell_count() {
            return None;
        }
        let tries =
            if uneven.is_empty() { 1 } else { (TRIED_CELLS / core.area()).clamp(1, MOST_TRIES) };
        for attempt in 0..tries {
            let mut removed = hopeless.clone();
            for part in &uneven {
                let spare = part.len() % 3;
                let places = (part.len() - spare + 1) as u64;
                let first = if attempt < TRIES_AT_THE_TOP {
                    attempt % places
                } else {
                    random::below(attempt, part[0].key(), places)
                };
                removed.extend(&part[first as usize..][..spare]);
            }
            let mut cover = start.clone();
            removed.iter().for_each(|&cell| cover.set(cell, Spot::Hole));
            match search.cover(&mut cover) {
                Ok(()) => return Some(removed),
                Err(Failure::OutOfSteps | Failure::Canceled(_)) => break,
                Err(_) => {}
            }
        }
        None
    }
}
