//! Splits patches into pieces by forced moves alone, so the split is the only one there is.
//!
//! A move is forced if it is the only way to cover some cell that leaves each neighbor a way to be
//! covered. A move changes that only nearby, so the work is linear.

use crate::tiling::{Cell, Gap, LShape, Matrix};
use crate::words::Keyword;

/// How far from its cell a piece and the pieces beside it reach.
const REACH: u32 = 3;

/// The outcome for some patches, each named by its first cell. A patch that is in neither list
/// cannot be split at all.
pub(super) struct Split {
    /// The pieces of the `solved` patches.
    pub pieces: Vec<LShape>,
    pub solved: Vec<Cell>,
    /// Patches in which the forced moves ran out.
    pub ambiguous: Vec<Cell>,
}

pub(super) fn split(matrix: &Matrix, patches: &[Cell]) -> Split {
    let mut split = Split { pieces: Vec::new(), solved: Vec::new(), ambiguous: Vec::new() };
    let mut solver =
        Solver { matrix, patch: 0, states: vec![State::Unseen; matrix.grid.labels.len()] };
    for &first in patches {
        solver.patch = matrix.patch_at(first);
        let cells = solver.enqueue_patch(first);
        let size = cells.len();
        match solver.forced_moves(cells) {
            Some(pieces) if 3 * pieces.len() == size => {
                split.pieces.extend(pieces);
                split.solved.push(first);
            }
            Some(_) => split.ambiguous.push(first),
            None => {}
        }
    }
    split
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unseen,
    /// It waits to be looked at.
    Queued,
    /// It could be covered in several ways when it was last looked at.
    Open,
    Covered,
}

struct Solver<'a> {
    matrix: &'a Matrix,
    patch: usize,
    states: Vec<State>,
}

impl Solver<'_> {
    /// `None` outside the patch.
    fn state(&self, cell: Cell) -> Option<State> {
        let is_inside =
            self.matrix.extent().contains(cell) && self.matrix.patch_at(cell) == self.patch;
        is_inside.then(|| self.states[self.matrix.grid.index(cell)])
    }

    fn set(&mut self, cell: Cell, state: State) {
        self.states[self.matrix.grid.index(cell)] = state;
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.state(cell).is_some_and(|state| state != State::Covered)
    }

    fn enqueue_patch(&mut self, first: Cell) -> Vec<Cell> {
        self.set(first, State::Queued);
        let (mut cells, mut next) = (vec![first], 0);
        while let Some(&cell) = cells.get(next) {
            next += 1;
            for neighbor in cell.neighbors() {
                if self.state(neighbor) == Some(State::Unseen) {
                    self.set(neighbor, State::Queued);
                    cells.push(neighbor);
                }
            }
        }
        cells
    }

    /// `None` if some cell cannot be covered.
    fn forced_moves(&mut self, mut queue: Vec<Cell>) -> Option<Vec<LShape>> {
        let mut pieces = Vec::new();
        while let Some(cell) = queue.pop() {
            if !self.is_free(cell) {
                continue;
            }
            let (piece, is_forced) = {
                let mut moves = self.moves(cell).filter(|&piece| !self.strands_a_cell(piece));
                (moves.next()?, moves.next().is_none())
            };
            if !is_forced {
                self.set(cell, State::Open);
                continue;
            }
            piece.cells().into_iter().for_each(|cell| self.set(cell, State::Covered));
            pieces.push(piece);
            for near in self.matrix.extent().around(cell, 2 * (REACH + 1) + 1).cells() {
                if self.state(near) == Some(State::Open) {
                    self.set(near, State::Queued);
                    queue.push(near);
                }
            }
        }
        Some(pieces)
    }

    /// The pieces that cover `cell` and lie on free cells.
    fn moves(&self, cell: Cell) -> impl Iterator<Item = LShape> + '_ {
        let squares = Gap::ALL.iter().copied().filter_map(move |place| {
            let Cell { row, col } = place.offset();
            Some((Cell::new(cell.row.checked_sub(row)?, cell.col.checked_sub(col)?), place))
        });
        squares
            .flat_map(|(corner, place)| {
                Gap::ALL
                    .iter()
                    .copied()
                    .filter(move |&gap| gap != place)
                    .map(move |gap| LShape { corner, gap })
            })
            .filter(|piece| piece.cells().into_iter().all(|cell| self.is_free(cell)))
    }

    fn strands_a_cell(&self, piece: LShape) -> bool {
        let taken = piece.cells();
        let avoids = |other: LShape| !other.cells().iter().any(|cell| taken.contains(cell));
        let mut beside = taken.into_iter().flat_map(Cell::neighbors);
        beside.any(|cell| {
            self.is_free(cell) && !taken.contains(&cell) && !self.moves(cell).any(avoids)
        })
    }
}
