//! Tells the earlier states of a board, such as the empty board or each step, from its result.

use std::ops::Range;

use super::pieces::{commonest, is_mark};
use super::proposal::Block;
use crate::tiling::{Cell, LabelGrid};

/// The last state of a board, and what was printed of it besides.
pub(super) struct History {
    pub result: Block,
    /// The line and the rows of each other state.
    pub states: Vec<(usize, Range<usize>)>,
    /// The label that filled the board at first.
    pub began_with: Option<String>,
    /// The defect of an earlier state, if a later one wrote over it.
    pub overwritten: Option<Cell>,
}

pub(super) fn histories(blocks: Vec<Block>) -> Vec<History> {
    let mut histories: Vec<History> = Vec::new();
    // The latest history of each size: lines of numbers may stand between two states.
    let mut latest = foldhash::HashMap::default();
    for block in blocks {
        let place = latest.get(&block.grid.extent).copied();
        let leftover = match place {
            Some(index) => History::extend(&mut histories[index], block),
            None => Some(block),
        };
        if let Some(result) = leftover {
            latest.insert(result.grid.extent, histories.len());
            histories.push(result.into());
        }
    }
    histories.sort_by_key(|history| history.result.line);
    histories
}

impl From<Block> for History {
    fn from(result: Block) -> Self {
        Self { result, states: Vec::new(), began_with: None, overwritten: None }
    }
}

impl History {
    /// Gives `next` back if it is another board.
    fn extend(&mut self, next: Block) -> Option<Block> {
        let last = &self.result.grid;
        let bare = self.began_with.clone().or_else(|| filler(last));
        let Some(step) = bare.as_ref().and_then(|bare| step_to(last, &next.grid, bare)) else {
            return Some(next);
        };
        let earlier = std::mem::replace(&mut self.result, next);
        self.states.push((earlier.line, earlier.rows));
        self.began_with = bare;
        self.overwritten = self.overwritten.or(step.overwritten);
        None
    }
}

/// The way from one state to the next.
struct Step {
    overwritten: Option<Cell>,
}

/// The label of most cells, unless those are just one piece.
fn filler(grid: &LabelGrid) -> Option<String> {
    let text = grid.names.text(commonest(grid)?);
    (grid.labels.len() > 4 || is_mark(&text) || text.is_empty()).then_some(text)
}

/// `None` unless `later` is `earlier` with more of its `bare` cells filled.
fn step_to(earlier: &LabelGrid, later: &LabelGrid, bare: &str) -> Option<Step> {
    let bare_count = |grid: &LabelGrid| {
        let bare = grid.names.find(bare);
        grid.labels.iter().filter(|&&label| Some(label) == bare).count()
    };
    let bare = earlier.names.find(bare);
    let is_same = |cell: Cell| {
        earlier.label(cell).number() == later.label(cell).number()
            && earlier.names.name(earlier.label(cell)) == later.names.name(later.label(cell))
    };
    let mut changed =
        earlier.extent.cells().filter(|&cell| Some(earlier.label(cell)) != bare && !is_same(cell));
    // Only the defect may change: it may be marked in another way at first, or a faulty program may cover it.
    let defect = changed.next();
    if !earlier.ragged.is_empty()
        || changed.next().is_some()
        || defect.is_some_and(|cell| !is_alone(earlier, cell))
    {
        return None;
    }
    let overwritten = defect.filter(|&cell| !is_alone(later, cell));
    // A whole tiling with another defect is another board.
    let goes_on = || bare_count(later) < bare_count(earlier) && !later.is_tiling();
    (overwritten.is_none() || goes_on()).then_some(Step { overwritten })
}

fn is_alone(grid: &LabelGrid, cell: Cell) -> bool {
    let near = grid.extent.around(cell, 3).cells();
    let touches = |other: &Cell| other.row.abs_diff(cell.row) + other.col.abs_diff(cell.col) == 1;
    near.filter(touches).all(|other| grid.label(other) != grid.label(cell))
}
