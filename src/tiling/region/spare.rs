//! Finds a few cells without which a region can be tiled. They are few, but not always the fewest.

use super::Region;
use super::cover::{Cover, Spot};
use super::search::{Failure, Search};
use super::walk::parts;
use crate::random;
use crate::tiling::{Cell, Window};

/// So many cells are few on any board, and on a large one, one in so many.
const FEW: usize = 24;
const FEW_AMONG: u64 = 20;
/// The most choices of cells that are tried for one part.
const MOST_TRIES: u64 = 100;
/// The first tries take cells at the top of a part, where they are least missed.
const TRIES_AT_THE_TOP: u64 = 2;
/// Going over this many cells counts as a step of the search.
const CELLS_A_STEP: u64 = 32;
/// The most cells that are tried as the one that blocks a window.
const MOST_SUSPECTS: usize = 64;

enum Finding {
    /// Without these, the part has a tiling.
    Spare(Vec<Cell>),
    /// This cell has to go before the part is looked at again.
    Blocking(Cell),
}

impl Region {
    /// Those that no piece can cover, those that block a narrow place, and one or two more of each
    /// part that has too many. `None` if it takes more than a few, or the steps run out.
    pub(super) fn spare_cells(&self, search: &mut Search<'_>) -> Option<Vec<Cell>> {
        let cell_count = self.cell_count();
        let most =
            FEW.max((cell_count / FEW_AMONG) as usize).min(cell_count.checked_sub(1)? as usize);
        let (mut spare, mut pending) = (Vec::new(), vec![self.uncovered(self.core())]);
        while let Some(mut cover) = pending.pop() {
            let hopeless: Vec<Cell> = cover.uncoverable().collect();
            cover = without(cover, &hopeless);
            spare.extend(hopeless);
            for part in parts(&cover) {
                if spare.len() > most {
                    return None;
                }
                let alone = alone(&part)?;
                match examine(&alone, &part, search).ok()? {
                    Finding::Spare(cells) => spare.extend(cells),
                    Finding::Blocking(cell) => {
                        spare.push(cell);
                        pending.push(without(alone, &[cell]));
                    }
                }
            }
        }
        spare.sort_unstable();
        (spare.len() <= most).then_some(spare)
    }
}

fn without(mut cover: Cover, cells: &[Cell]) -> Cover {
    cells.iter().for_each(|&cell| cover.set(cell, Spot::Hole));
    cover
}

/// A board of just these cells.
fn alone(part: &[Cell]) -> Option<Cover> {
    let mut cover = Cover::new(Window::holding(part.iter().copied())?);
    cover.fill(cover.extent, Spot::Outside);
    part.iter().for_each(|&cell| cover.set(cell, Spot::Free));
    Some(cover)
}

fn neighbor_count(cover: &Cover, cell: Cell) -> usize {
    cell.neighbors().into_iter().filter(|&beside| cover.at(beside).is_cell()).count()
}

/// `cover` has the cells of `part`, which are joined.
fn examine(cover: &Cover, part: &[Cell], search: &mut Search<'_>) -> Result<Finding, Failure> {
    let excess = part.len() % 3;
    let edge: Vec<Cell> =
        part.iter().copied().filter(|&cell| neighbor_count(cover, cell) < 4).collect();
    let mut stuck = (cover.extent, part[0]);
    for attempt in 0..if excess == 0 { 1 } else { MOST_TRIES } {
        search.steps = search
            .steps
            .checked_sub(cover.extent.area() / CELLS_A_STEP)
            .ok_or(Failure::OutOfSteps)?;
        let choices = if attempt < MOST_TRIES / 2 { &edge } else { part };
        let pick = |index: u64| match attempt {
            ..TRIES_AT_THE_TOP => part[(attempt + index) as usize % part.len()],
            _ => choices[random::below(attempt, index, choices.len() as u64) as usize],
        };
        let spare: Vec<Cell> = (0..excess as u64).map(pick).collect();
        match search.cover(&mut without(cover.clone(), &spare)) {
            Ok(()) => return Ok(Finding::Spare(spare)),
            Err(Failure::Refuted(window, target)) => {
                stuck = (window, target);
                if search.is_blocked(cover, target, window)? {
                    break;
                }
            }
            Err(Failure::Uncoverable(_) | Failure::PartCount(..)) => {}
            Err(failure) => return Err(failure),
        }
    }
    blocking_cell(cover, stuck, search).map(Finding::Blocking)
}

/// A cell without which the cells of `window` around `target` can be covered. If it takes several,
/// it is the one that sticks out most.
fn blocking_cell(
    cover: &Cover,
    (window, target): (Window, Cell),
    search: &mut Search<'_>,
) -> Result<Cell, Failure> {
    let is_cell = |&cell: &Cell| cover.at(cell).is_cell();
    let mut suspects: Vec<Cell> = window.cells().filter(is_cell).collect();
    let distance = |cell: Cell| cell.row.abs_diff(target.row) + cell.col.abs_diff(target.col);
    suspects.sort_by_key(|&cell| (neighbor_count(cover, cell), distance(cell)));
    let mut near = Cover::new(window.grown(cover.extent));
    near.extent.cells().for_each(|cell| near.set(cell, cover.at(cell)));
    for &suspect in suspects.iter().take(MOST_SUSPECTS) {
        if search.can_cover(&without(near.clone(), &[suspect]), window)? {
            return Ok(suspect);
        }
    }
    Ok(suspects.first().copied().unwrap_or(target))
}
