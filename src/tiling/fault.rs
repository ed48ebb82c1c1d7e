//! What keeps a matrix from being a tiling by L-triominoes.

use super::{Cell, Form, Matrix, Origin, Shape};
use crate::words::{counted, keywords, quoted};

keywords! {
    /// A kind of fault. The words appear in the JSON of `check`, so they never change.
    pub(crate) enum FaultKind as "fault" {
        ShortRow = "short-row",
        LongRow = "long-row",
        Straight = "straight-triomino",
        WrongSize = "wrong-size",
        SecondDefect = "second-defect",
        MergedDefect = "merged-defect",
    }
}

/// One fault, at the first cell that shows it.
#[derive(Debug, Clone)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    pub cell: Cell,
    pub message: String,
}

impl Matrix {
    pub(crate) fn fault_count(&self) -> usize {
        self.grid.ragged.len() + self.forms().iter().filter(|form| self.is_faulty(form)).count()
    }

    fn is_faulty(&self, form: &Form) -> bool {
        match *form {
            Form::Piece(_) | Form::Missing => false,
            Form::Lone(cell) => Some(cell) != self.defect,
            Form::Other(..) => true,
        }
    }

    /// Ragged rows first, since they cause other faults; then regions, in reading order.
    pub(crate) fn faults(&self, origin: Origin) -> impl Iterator<Item = Fault> + '_ {
        let cols = self.extent().cols;
        let rows = self.grid.ragged.iter().map(move |ragged| {
            let short = ragged.cells < cols as usize;
            Fault {
                kind: if short { FaultKind::ShortRow } else { FaultKind::LongRow },
                cell: Cell::new(ragged.row, (ragged.cells as u32).min(cols - 1)),
                message: format!(
                    "a {} row: line {} has {} where the others have {cols}",
                    if short { "short" } else { "long" },
                    ragged.line,
                    counted(ragged.cells as u64, "cell")
                ),
            }
        });
        let may_be_merged = self.defect.is_none() && self.extent().area() % 3 == 1;
        let regions =
            self.forms().iter().filter(|form| self.is_faulty(form)).filter_map(move |form| {
                match *form {
                    Form::Lone(cell) => Some(self.region_fault(cell, 1, false, origin)),
                    Form::Other(cell, size) => {
                        Some(self.region_fault(cell, size, may_be_merged, origin))
                    }
                    _ => None,
                }
            });
        rows.chain(regions)
    }

    fn region_fault(&self, cell: Cell, size: u32, may_be_merged: bool, origin: Origin) -> Fault {
        let label = match self.grid.text(cell).as_str() {
            "" => "nothing".to_owned(),
            text => quoted(text),
        };
        let candidates = if size == 4 && may_be_merged {
            self.defect_candidates(cell, origin)
        } else {
            Vec::new()
        };
        let (kind, message) = match (size, self.defect) {
            (1, Some(defect)) => (
                FaultKind::SecondDefect,
                format!(
                    "a second defect: {label} stands alone (the first is taken to be at {})",
                    origin.describe(defect)
                ),
            ),
            (3, _) => (
                FaultKind::Straight,
                format!("a straight triomino: the three cells that hold {label} lie in a line"),
            ),
            _ if !candidates.is_empty() => (
                FaultKind::MergedDefect,
                format!(
                    "4 connected cells hold {label} and no cell stands alone, so the defect may share its label with a piece, \
                     as when a program numbers from 0; settle it with {}",
                    candidates.join(" or ")
                ),
            ),
            _ => (
                FaultKind::WrongSize,
                format!(
                    "a region of the wrong size: {size} connected cells hold {label}, and a piece has 3"
                ),
            ),
        };
        Fault { kind, cell, message }
    }

    /// `--defect` for each cell of a region of four that leaves an L when taken away.
    fn defect_candidates(&self, first: Cell, origin: Origin) -> Vec<String> {
        let region = self.region_at(first);
        let near = self.extent().around(first, 8).cells();
        let cells: Vec<Cell> = near.filter(|&cell| self.region_at(cell) == region).collect();
        let leaves_piece = |defect: &&Cell| {
            let rest: Vec<Cell> = cells.iter().copied().filter(|cell| cell != *defect).collect();
            Shape::of(&rest).is_some()
        };
        cells
            .iter()
            .filter(leaves_piece)
            .map(|&cell| format!("--defect {}", origin.show(cell)))
            .collect()
    }
}
