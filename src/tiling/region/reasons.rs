//! Says why a region has no tiling, and what would give it one. Each remedy has been tried.

use super::Region;

use super::search::{Failure, Search};
use super::theorem::obstacle;

use crate::diagnostic::Diagnostic;
use crate::error::{Error, ErrorKind};
use crate::limits;
use crate::tiling::{Cell, Window};
use crate::words::{counted, grouped};

/// The most cells that a remedy names one by one.
const MOST_NAMED: usize = 2;
/// No remedy is sought for a larger board.
const REMEDY_CELLS: u64 = 1 << 19;
/// The steps of all tries. A refusal must not take long, with a remedy or without.
const REMEDY_STEPS: u64 = 150_000;
/// Among the cells of a square this wide there is always a defect that works, if any does.
const NEARBY: u32 = 3;

pub(super) fn out_of_steps() -> Error {
    Error::limit(format!(
        "the search used up its {} steps, so it is not known whether the board can be tiled; try another ‹+seed›, or a board with smoother edges and fewer holes",
        grouped(limits::SEARCH_STEPS)
    ))
}

impl Region {
    pub(super) fn explain(&self, failure: Failure, search: &mut Search<'_>) -> Error {
        let place = |cell: Cell| self.names.describe(cell);
        let at_fault = match failure {
            Failure::Uncoverable(cell) | Failure::PartCount(cell, _) => {
                Some(Window::of_block(cell, 0))
            }
            Failure::Refuted(window, _) => Some(window).filter(|&window| window != self.extent),
            Failure::Canceled(_) | Failure::OutOfSteps => None,
        };
        let reason = match failure {
            Failure::Canceled(error) => return error,
            Failure::OutOfSteps => return out_of_steps(),
            Failure::Uncoverable(cell) => format!("no piece can cover the cell in {}", place(cell)),
            Failure::PartCount(cell, count) => format!(
                "it falls into separate parts, and the one at {} has {}, which is not a multiple of 3",
                place(cell),
                counted(count, "cell")
            ),
            Failure::Refuted(window, _) if window == self.extent => {
                "a complete search found no way to cover it".to_owned()
            }
            Failure::Refuted(window, _) => format!(
                "a complete search found no way to cover the cells from {} to {}",
                place(window.first),
                place(window.last())
            ),
        };
        let cells = at_fault.map(|window| [window.first, window.last()].map(|at| (at.row, at.col)));
        self.untileable(&reason, search).map(|problem| Diagnostic { cells, ..problem })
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
        let found = if self.has_auto_holes { None } else { self.remedy(search) };
        let remedy = match (found, self.cell_count() % 3) {
            (Some(remedy), _) => format!("; it can be tiled with {remedy}"),
            (None, _) if self.has_auto_holes => "; ‹hole=auto› found no few cells that would mend it, so draw the region larger, or its thin parts wider".to_owned(),
            (None, 0) => String::new(),
            (None, spare) => format!(
                "; leave {} uncovered with ‹+hole›, or add {}",
                counted(spare, "more cell"),
                3 - spare
            ),
        };
        let gap = self.empty_row().map_or(String::new(), |row| {
            format!(
                "; row {} is empty and splits the region, so remove it if it is a slip",
                self.names.row_number(row)
            )
        });
        match search.control.check() {
            Ok(()) => Error::new(
                ErrorKind::Untileable,
                format!("the board has no tiling: {reason}{gap}{remedy}"),
            ),
            Err(canceled) => canceled,
        }
    }

    /// Options that give a board that can be tiled.
    fn remedy(&self, search: &mut Search<'_>) -> Option<String> {
        let show = |cell: Cell| self.names.of(cell);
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
            restored.tried_cells(search).filter(|cells| cells.len() <= 1)
        } else {
            None
        };
        match other_defect.as_deref() {
            Some([]) => Some("‹+defect=none›".to_owned()),
            Some(&[cell]) => Some(format!("‹+defect={}›", show(cell))),
            _ => {
                let cells = self.tried_cells(search).filter(|cells| !cells.is_empty())?;
                if cells.len() > MOST_NAMED {
                    return Some(format!(
                        "‹+hole=auto›, which leaves out about {} cells",
                        cells.len()
                    ));
                }
                let holes: Vec<String> =
                    cells.into_iter().map(|cell| format!("‹+hole={}›", show(cell))).collect();
                Some(holes.join(" "))
            }
        }
    }

    fn tried_cells(&self, search: &mut Search<'_>) -> Option<Vec<Cell>> {
        (self.core().area() <= REMEDY_CELLS).then(|| self.spare_cells(search))?
    }

    /// The first row without a cell that has cells above it and below.
    fn empty_row(&self) -> Option<u32> {
        self.inside.as_ref()?;
        let has_cell =
            |&row: &u32| self.extent.col_range().any(|col| self.contains(Cell::new(row, col)));
        let (first, last) =
            (self.extent.row_range().find(has_cell)?, self.extent.row_range().rfind(has_cell)?);
        (first..last).find(|row| !has_cell(row))
    }
}
