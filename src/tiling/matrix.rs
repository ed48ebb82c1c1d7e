//! Finds the pieces in a rectangle of labels.

use std::sync::OnceLock;

use super::grid::{Label, LabelGrid, MARKS};
use super::roles::Uncovered;
use super::{Board, Cell, LShape, Window};

/// What a patch is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patch {
    Piece(LShape),
    /// One cell alone.
    Lone(Cell),
    /// One cell that is meant to stay uncovered.
    Hole(Cell),
    /// Cells that are not on the board.
    Outside,
    /// Cells that a partial tiling has not covered yet.
    Bare,
    /// Cells that a short row lacks.
    Missing,
    /// Any other set of cells, by its first cell in reading order and its size.
    Other(Cell, u32),
}

/// A rectangle of labels divided into patches: edge-connected cells of one label.
#[derive(Debug)]
pub(crate) struct Matrix {
    pub(super) grid: LabelGrid,
    /// The patch of each cell. Patches are counted in the reading order of their first cells.
    patch_of: Vec<u32>,
    patches: Vec<Patch>,
    pub(super) defect: Option<Cell>,
    pub uncovered: Uncovered,
    is_tiling: bool,
    /// The class of each patch, once it is known: for neighbors along an edge, and at a corner too.
    /// Finding those takes longer than tiling, and another picture of the board needs the same.
    pub classes: [OnceLock<Vec<u8>>; 2],
}

impl Matrix {
    /// `defect`, if given, stands alone whatever it holds. Where a label marks the holes, any other
    /// lone cell is a fault, and a single hole is the defect.
    pub(super) fn new(grid: LabelGrid, defect: Option<Cell>) -> Self {
        let (patch_of, patches) = flood(&grid, defect);
        let mut matrix = Self {
            is_tiling: is_tiling(&grid, &patches),
            grid,
            patch_of,
            patches,
            defect,
            uncovered: Uncovered::default(),
            classes: Default::default(),
        };
        if matrix.grid.names.roles.hole.is_none() {
            matrix.defect = defect.or_else(|| matrix.likeliest_defect());
        } else if matrix.lone_cells().any(|cell| Some(cell) != defect) {
            matrix.is_tiling = false;
        }
        matrix.uncovered = matrix.count_uncovered();
        if let [hole] = matrix.uncovered.holes[..] {
            matrix.defect = Some(hole);
        }
        matrix
    }

    /// Among several lone cells, the defect is the one that is marked most like a defect. A mark
    /// that several of them hold is rather that of cells which were never filled.
    fn likeliest_defect(&self) -> Option<Cell> {
        let repeated = self.repeated_marks();
        self.lone_cells().min_by_key(|&cell| {
            let rank = match self.grid.text(cell).as_str() {
                "X" | "x" | "#" | "*" | "-1" => 0,
                "" | "0" | "." => 1,
                _ => 3,
            };
            if repeated.contains(&self.grid.label(cell)) { rank.max(2) } else { rank }
        })
    }

    /// The usual marks of empty cells that several cells outside the pieces hold.
    pub(super) fn repeated_marks(&self) -> Vec<Label> {
        let count = |mark: Label| -> u32 {
            let size = |patch: &Patch| match *patch {
                Patch::Lone(cell) if self.grid.label(cell) == mark => 1,
                Patch::Other(first, size) if self.grid.label(first) == mark => size,
                _ => 0,
            };
            self.patches.iter().map(size).sum()
        };
        let marks = MARKS.into_iter().filter(|_| !self.is_tiling);
        marks
            .filter_map(|text| self.grid.names.find(text))
            .filter(|&mark| count(mark) > 1)
            .collect()
    }

    pub(super) fn lone_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.patches.iter().filter_map(|patch| match *patch {
            Patch::Lone(cell) => Some(cell),
            _ => None,
        })
    }

    pub(crate) fn extent(&self) -> Window {
        self.grid.extent
    }

    pub(crate) fn defect(&self) -> Option<Cell> {
        self.defect
    }

    pub(crate) fn patch_at(&self, cell: Cell) -> usize {
        self.patch_of[self.grid.index(cell)] as usize
    }

    pub(crate) fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// The cells whose label is spelled `text`.
    pub(crate) fn cells_labeled(&self, text: &str) -> impl Iterator<Item = Cell> + '_ {
        let label = self.grid.names.find(text);
        self.extent().cells().filter(move |&cell| Some(self.grid.label(cell)) == label)
    }

    /// The label of `cell`, if it is a number.
    pub(crate) fn number_at(&self, cell: Cell) -> Option<u64> {
        self.grid.label(cell).number().map(u64::from)
    }

    pub(crate) fn shapes(&self) -> impl Iterator<Item = LShape> + '_ {
        self.patches.iter().filter_map(|patch| match *patch {
            Patch::Piece(shape) => Some(shape),
            _ => None,
        })
    }

    /// Whether all patches are pieces, but for the defect.
    pub(crate) fn is_tiling(&self) -> bool {
        self.is_tiling
    }

    /// The board whose divide-and-conquer tiling this is, under any labels.
    pub(super) fn recognize(&self) -> Option<Board> {
        let Window { rows, cols, .. } = self.extent();
        if rows != cols || !rows.is_power_of_two() || !self.is_plain() {
            return None;
        }
        let board = Board::new(rows.ilog2(), self.defect?).ok()?;
        let same = |shape: LShape| {
            board.piece_covering(shape.elbow()).is_some_and(|piece| piece.shape() == shape)
        };
        self.shapes().all(same).then_some(board)
    }
}

impl LabelGrid {
    pub(super) fn is_tiling(&self) -> bool {
        let (_, patches) = flood(self, None);
        let is_lone = |patch: &Patch| matches!(patch, Patch::Lone(_));
        is_tiling(self, &patches)
            && !(self.names.roles.hole.is_some() && patches.iter().any(is_lone))
    }
}

fn is_tiling(grid: &LabelGrid, patches: &[Patch]) -> bool {
    let mut others = patches.iter().filter(|patch| {
        !matches!(patch, Patch::Piece(_) | Patch::Hole(_) | Patch::Outside | Patch::Bare)
    });
    grid.ragged.is_empty()
        && matches!((others.next(), others.next()), (None | Some(Patch::Lone(_)), None))
}

fn flood(grid: &LabelGrid, defect: Option<Cell>) -> (Vec<u32>, Vec<Patch>) {
    const UNSEEN: u32 = u32::MAX;
    let roles = grid.names.roles;
    let mut patch_of = vec![UNSEEN; grid.labels.len()];
    let (mut patches, mut cells) = (Vec::new(), Vec::new());
    for first in grid.extent.cells() {
        if patch_of[grid.index(first)] != UNSEEN {
            continue;
        }
        let (label, patch) = (grid.label(first), patches.len() as u32);
        patch_of[grid.index(first)] = patch;
        cells.clear();
        cells.push(first);
        let mut next = usize::from(Some(first) == defect || Some(label) == roles.hole);
        while let Some(&from) = cells.get(next) {
            next += 1;
            for cell in from.neighbors() {
                if grid.extent.contains(cell)
                    && grid.label(cell) == label
                    && patch_of[grid.index(cell)] == UNSEEN
                    && Some(cell) != defect
                {
                    patch_of[grid.index(cell)] = patch;
                    cells.push(cell);
                }
            }
        }
        patches.push(match LShape::of(&cells) {
            _ if label == Label::MISSING => Patch::Missing,
            _ if Some(first) != defect
                && let Some(patch) = roles.patch(label, first) =>
            {
                patch
            }
            Some(shape) if !label.is_empty() => Patch::Piece(shape),
            _ if cells.len() == 1 => Patch::Lone(first),
            _ => Patch::Other(first, cells.len() as u32),
        });
    }
    (patch_of, patches)
}
