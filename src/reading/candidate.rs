//! A block with its pieces found, and the evidence that it is a board.

use std::ops::Range;

use super::pieces::{self, Pieces};
use super::proposal::Block;
use super::states::History;
use crate::tiling::{Cell, Footprint, LabelGrid, Matrix, Origin, Patch, TileKind, Tiles, Window};

/// What a cell outside all pieces explains if it lies in an area of one label, as unfilled cells
/// and touching pieces do. A cell of a piece explains 1.
const IN_AREA: f64 = 0.7;
/// The same if it only has an equal beside it, as in a broken piece or a doubled letter, or
/// if it is a monomino.
const IN_STRIPE: f64 = 0.125;

pub(super) struct Candidate {
    pub pieces: Pieces,
    pub line: usize,
    pub rows: Range<usize>,
    /// What was inferred about the rows.
    pub notes: Vec<String>,
    /// The line and the rows of each earlier state.
    pub states: Vec<(usize, Range<usize>)>,
    began_with: Option<String>,
    /// The labels are the user's, and so may touch.
    has_labels: bool,
}

/// A board whose file names its pieces, so that nothing is left to find.
impl From<Matrix> for Candidate {
    fn from(matrix: Matrix) -> Self {
        Self {
            pieces: matrix.into(),
            line: 1,
            rows: 0..0,
            notes: Vec::new(),
            states: Vec::new(),
            began_with: None,
            has_labels: false,
        }
    }
}

impl Candidate {
    pub(super) fn new(history: History, has_labels: bool, origin: Origin) -> Self {
        let History {
            result: Block { grid, line, rows, mut notes, .. },
            states,
            began_with,
            overwritten,
        } = history;
        let pieces = find_pieces(grid, None, has_labels, began_with.as_deref(), origin);
        notes.extend(overwritten.map(|cell| {
            format!(
                "the board began with its defect at {}, and that cell was written over",
                origin.describe(cell)
            )
        }));
        let board = Self { pieces, line, rows, notes, states, began_with, has_labels };
        match overwritten {
            // It tiles another board than the one that it began with.
            Some(defect) if board.matrix().is_tiling() => board.with_defect(defect, origin),
            _ => board,
        }
    }

    /// The same board, with `defect` standing alone whatever it holds.
    pub(super) fn with_defect(self, defect: Cell, origin: Origin) -> Self {
        let (grid, began_with) = (self.pieces.matrix.grid, self.began_with.as_deref());
        let pieces = find_pieces(grid, Some(defect), self.has_labels, began_with, origin);
        Self { pieces, ..self }
    }

    pub(super) fn matrix(&self) -> &Matrix {
        &self.pieces.matrix
    }

    pub(super) fn extent(&self) -> Window {
        self.matrix().extent()
    }

    pub(super) fn piece_count(&self) -> usize {
        self.telling_pieces().count()
    }

    /// Any text is a tiling by monominoes, so those are no evidence.
    fn telling_pieces(&self) -> impl Iterator<Item = Footprint<'_>> {
        self.matrix().pieces().filter(|piece| piece.kind() != Some(TileKind::Monomino))
    }

    pub(super) fn has_piece(&self) -> bool {
        self.telling_pieces().next().is_some()
    }

    /// Whether pieces, and the cells that have a role, cover at least half of it. That hardly
    /// happens by chance.
    pub(super) fn is_mostly_pieces(&self) -> bool {
        let uncovered = &self.matrix().uncovered;
        let with_roles = if uncovered.is_plain() { 0 } else { uncovered.count() };
        let in_pieces = self.telling_pieces().flat_map(Footprint::cells).count() as u64;
        2 * (in_pieces + with_roles) >= self.extent().area()
    }

    /// How much of the input it explains, in cells. A wrong form finds some pieces by chance among
    /// many cells, so the count is weighed by the square of its share.
    pub(super) fn score(&self) -> f64 {
        let (matrix, area) = (self.matrix(), self.extent().area() as f64);
        let explained = if matrix.is_tiling() && !matrix.allowed_tiles().has(TileKind::Monomino) {
            area
        } else {
            matrix.extent().cells().map(|cell| explained(matrix, cell)).sum()
        };
        explained * (explained / area).powi(2) * (1 + self.states.len()) as f64
    }

    /// Whether both have the same pieces in the same places, under whatever labels.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|board| board.matrix().pieces().flat_map(Footprint::cells));
        self.extent() == other.extent() && own.eq(others)
    }
}

fn find_pieces(
    grid: LabelGrid,
    defect: Option<Cell>,
    has_labels: bool,
    began_with: Option<&str>,
    origin: Origin,
) -> Pieces {
    if has_labels && grid.names.roles.tiles == Tiles::L {
        pieces::find(grid, defect, began_with, origin)
    } else {
        Matrix::new(grid, defect).into()
    }
}

fn explained(matrix: &Matrix, cell: Cell) -> f64 {
    let patch = matrix.patch_at(cell);
    let joins = |row, col| {
        let other = Cell::new(row, col);
        matrix.extent().contains(other) && matrix.patch_at(other) == patch
    };
    let Cell { row, col } = cell;
    match matrix.patches()[patch] {
        _ if matrix.piece(patch).is_some_and(|piece| piece.kind() == Some(TileKind::Monomino)) => {
            IN_STRIPE
        }
        Patch::Piece(_) | Patch::Polyomino(..) => 1.0,
        Patch::Hole(_) | Patch::Outside | Patch::Bare => IN_AREA,
        Patch::Other(..) if !matrix.grid.label(cell).is_empty() => {
            let across = joins(row, col + 1) || joins(row, col.wrapping_sub(1));
            let down = joins(row + 1, col) || joins(row.wrapping_sub(1), col);
            match (across, down) {
                (true, true) => IN_AREA,
                (true, false) => IN_STRIPE,
                // The lines of any log repeat each other.
                (false, _) => 0.0,
            }
        }
        _ => 0.0,
    }
}
