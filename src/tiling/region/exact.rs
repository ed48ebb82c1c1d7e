//! Covers a set of cells with a SAT solver. This is the only file that knows `batsat`.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use foldhash::HashMap;

use super::cover::placements;
use crate::control::Control;
use crate::random;
use crate::tiling::{Cell, LShape};

/// The solver first tries to lay a piece in one of this many places, and to leave the others.
const PREFERRED_ONE_IN: u64 = 2;

/// Each of `required` must be covered once, and each of `optional` once at most.
#[derive(Debug, Default)]
pub(super) struct Problem {
    pub required: Vec<Cell>,
    pub optional: Vec<Cell>,
}

pub(super) enum Outcome<Piece = LShape> {
    /// Each piece covers a required cell.
    Solved(Vec<Piece>),
    Impossible,
    /// The steps ran out, or the work was canceled.
    Undecided,
}

/// The solver asks it before each decision whether to stop. Counting those, not the time, gives
/// the same result on every machine.
struct Stopper<'a> {
    steps_left: &'a std::cell::Cell<u64>,
    control: &'a Control,
}

impl Callbacks for Stopper<'_> {
    fn stop(&self) -> bool {
        self.steps_left.set(self.steps_left.get().saturating_sub(1));
        self.steps_left.get() == 0 || self.control.check().is_err()
    }
}

impl Problem {
    /// Takes what it uses from `steps`. Another seed may give another solution.
    pub(super) fn solve(&self, seed: u64, steps: &mut u64, control: &Control) -> Outcome {
        let covering = |cell: Cell| placements(cell).map(LShape::cells);
        match self.solve_with(covering, seed, steps, control) {
            Outcome::Solved(pieces) => {
                Outcome::Solved(pieces.iter().filter_map(|cells| LShape::of(cells)).collect())
            }
            Outcome::Impossible => Outcome::Impossible,
            Outcome::Undecided => Outcome::Undecided,
        }
    }

    /// The same with any pieces. `placements` gives the cells of each that would cover a cell.
    pub(super) fn solve_with<Piece: AsRef<[Cell]>, Pieces: Iterator<Item = Piece>>(
        &self,
        placements: impl Fn(Cell) -> Pieces,
        seed: u64,
        steps: &mut u64,
        control: &Control,
    ) -> Outcome<Piece> {
        let cells = || self.required.iter().chain(&self.optional);
        let index_of: HashMap<Cell, usize> = cells().copied().zip(0..).collect();
        let steps_left = std::cell::Cell::new(*steps);
        let mut solver =
            Solver::new(SolverOpts::default(), Stopper { steps_left: &steps_left, control });

        // One variable for each place where a piece fits.
        let (mut pieces, mut indexes) = (Vec::new(), Vec::<usize>::new());
        let mut covering = vec![Vec::new(); index_of.len()];
        for (index, &cell) in self.required.iter().enumerate() {
            for piece in placements(cell) {
                indexes.clear();
                indexes.extend(piece.as_ref().iter().map_while(|cell| index_of.get(cell)));
                if indexes.len() == piece.as_ref().len() && indexes.iter().min() == Some(&index) {
                    let is_preferred =
                        random::below(seed, pieces.len() as u64, PREFERRED_ONE_IN) == 0;
                    let is_placed = Lit::new(solver.new_var(lbool::new(is_preferred), true), true);
                    pieces.push((piece, is_placed));
                    indexes.iter().for_each(|&index| covering[index].push(is_placed));
                }
            }
        }
        let mut clause = Vec::new();
        let mut add = |literals: &[Lit]| {
            clause.clear();
            clause.extend_from_slice(literals);
            solver.add_clause_reuse(&mut clause);
        };
        for (index, choices) in covering.iter().enumerate() {
            if index < self.required.len() {
                add(choices);
            }
            for (place, &first) in choices.iter().enumerate() {
                choices[..place].iter().for_each(|&second| add(&[!first, !second]));
            }
        }

        let answer = solver.solve_limited(&[]);
        *steps = steps_left.get();
        if answer == lbool::TRUE {
            pieces.retain(|&(_, is_placed)| solver.value_lit(is_placed) == lbool::TRUE);
            Outcome::Solved(pieces.into_iter().map(|(piece, _)| piece).collect())
        } else if answer == lbool::FALSE {
            Outcome::Impossible
        } else {
            Outcome::Undecided
        }
    }
}
