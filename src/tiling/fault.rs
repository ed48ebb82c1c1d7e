//! What keeps a matrix from being a tiling.

use std::fmt;

use super::{Cell, LShape, Matrix, Origin, Patch, TileKind, Tiles};
use crate::message::Message;
use crate::words::{counted, keywords, quoted};

keywords! {
    /// A kind of [`Fault`]. It prints as, and parses from, the word that `check --json` has for it.
    pub enum FaultKind as "fault" {
        /// A row has fewer cells than most.
        ShortRow = "short-row",
        /// A row has more cells than most.
        LongRow = "long-row",
        /// Three cells of one label lie in a line.
        StraightTriomino = "straight-triomino",
        /// Connected cells have one label, and no tile has as many.
        WrongSize = "wrong-size",
        /// A cell stands alone, and is not the defect.
        SecondDefect = "second-defect",
        /// Four connected cells have one label, and one of them may be the defect.
        MergedDefect = "merged-defect",
        /// A cell, or three in the shape of a piece, are blank or were never filled.
        Unfilled = "unfilled",
        /// Three cells of one label form an L, and that is not among the tiles.
        LTriomino = "l-triomino",
    }
}

/// One thing that keeps a matrix from being a tiling. It prints as a phrase that explains it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    kind: FaultKind,
    cell: Cell,
    message: Message,
}

impl Fault {
    /// What is wrong.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The first cell that shows it.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The phrase that explains it.
    pub fn message(&self) -> &Message {
        &self.message
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl Matrix {
    pub(crate) fn fault_count(&self) -> usize {
        self.grid.ragged.len() + self.patches().iter().filter(|patch| self.is_faulty(patch)).count()
    }

    fn is_faulty(&self, patch: &Patch) -> bool {
        match *patch {
            Patch::Lone(cell) => Some(cell) != self.defect,
            Patch::Other(..) => true,
            _ => false,
        }
    }

    /// Ragged rows first, since they cause other faults; then patches, in reading order.
    pub(crate) fn faults(&self, origin: Origin) -> impl Iterator<Item = Fault> + '_ {
        let cols = self.extent().cols;
        let rows = self.grid.ragged.iter().map(move |ragged| {
            let short = ragged.cells < cols as usize;
            Fault {
                kind: if short { FaultKind::ShortRow } else { FaultKind::LongRow },
                cell: Cell::new(ragged.row, (ragged.cells as u32).min(cols - 1)),
                message: Message(format!(
                    "a {} row: line {} has {} where the others have {cols}",
                    if short { "short" } else { "long" },
                    ragged.line,
                    counted(ragged.cells as u64, "cell")
                )),
            }
        });
        let to_cover = self.extent().area() - self.uncovered.count();
        let may_be_merged = self.allowed_tiles() == Tiles::L
            && self.uncovered.holes.is_empty()
            && to_cover % 3 == 1;
        let mut unfilled = self.repeated_marks();
        unfilled.retain(|&mark| self.defect.is_some_and(|defect| self.grid.label(defect) != mark));
        let patches =
            self.patches().iter().filter(|patch| self.is_faulty(patch)).filter_map(move |patch| {
                match *patch {
                    Patch::Lone(cell) if unfilled.contains(&self.grid.label(cell)) => Some(Fault {
                        kind: FaultKind::Unfilled,
                        cell,
                        message: Message(format!(
                            "an unfilled cell: it holds {}, and no piece covers it",
                            quoted(&self.grid.text(cell))
                        )),
                    }),
                    Patch::Lone(cell) => Some(self.patch_fault(cell, 1, false, origin)),
                    Patch::Other(cell, size) => {
                        Some(self.patch_fault(cell, size, may_be_merged, origin))
                    }
                    _ => None,
                }
            });
        rows.chain(patches)
    }

    fn patch_fault(&self, cell: Cell, size: u32, may_be_merged: bool, origin: Origin) -> Fault {
        let label = match self.grid.text(cell).as_str() {
            "" => "nothing".to_owned(),
            text => quoted(text),
        };
        let candidates = if size == 4 && may_be_merged {
            self.defect_candidates(cell, origin)
        } else {
            Vec::new()
        };
        let tiles = self.allowed_tiles();
        let is_l = size == 3 && !self.is_straight(cell) && !self.grid.label(cell).is_empty();
        let (kind, message) = match (size, self.defect) {
            _ if is_l && !tiles.has(TileKind::L) => (
                FaultKind::LTriomino,
                format!("an L-triomino: the three cells that hold {label} do not lie in a line"),
            ),
            (1, Some(defect)) => (
                FaultKind::SecondDefect,
                format!(
                    "a second defect: {label} stands alone (the first is taken to be at {})",
                    origin.describe(defect)
                ),
            ),
            (1, None) => (
                FaultKind::SecondDefect,
                format!("a stray cell: {label} stands alone, and is not the label of the holes"),
            ),
            (3, _) if !self.is_straight(cell) => (
                FaultKind::Unfilled,
                format!("an unfilled place: the three cells that hold {label} are no piece"),
            ),
            (3, _) => (
                FaultKind::StraightTriomino,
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
                    "a region of the wrong size: {size} connected cells hold {label}, and {}",
                    match tiles.common_size() {
                        1 => format!("the tiles are {}", tiles.plural()),
                        size => format!("a piece has {size}"),
                    }
                ),
            ),
        };
        Fault { kind, cell, message: Message(message) }
    }

    /// Whether the patch of three cells that begins at `first` lies in a line.
    fn is_straight(&self, first: Cell) -> bool {
        let ends = [Cell::new(first.row, first.col + 2), Cell::new(first.row + 2, first.col)];
        let is_joined = |end: Cell| self.patch_at(end) == self.patch_at(first);
        ends.into_iter().any(|end| self.extent().contains(end) && is_joined(end))
    }

    /// The remedy for each cell of a patch of four that leaves an L when taken away.
    fn defect_candidates(&self, first: Cell, origin: Origin) -> Vec<String> {
        let patch = self.patch_at(first);
        let near = self.extent().around(first, 8).cells();
        let cells: Vec<Cell> = near.filter(|&cell| self.patch_at(cell) == patch).collect();
        let leaves_piece = |defect: &&Cell| {
            let rest: Vec<Cell> = cells.iter().copied().filter(|cell| cell != *defect).collect();
            LShape::of(&rest).is_some()
        };
        cells
            .iter()
            .filter(leaves_piece)
            .map(|&cell| format!("‹+defect={}›", origin.show(cell)))
            .collect()
    }
}
