//! Covers any region: bricks inside, and a search along the edges, one small window at a time.
//!
//! The search works from the far ends of a part toward one root. Each window must cover what lies
//! behind, may cover what lies ahead, and lays anew the pieces that are in it already. A window
//! that fails is widened, in the end to the whole part.

use super::bricks;
use super::cover::{Cover, Spot};
use super::exact::{Outcome, Problem};
use super::walk::{Walk, parts};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::tiling::{Cell, Window};

/// The side of the first window. Each next one is larger by one part in the second number.
const FIRST_SIDE: u32 = 11;
const WIDENING: u32 = 3;
/// A window is given up after this many steps for each cell that it must cover.
const STEPS_A_CELL: u64 = 12;

/// Why a region was not covered.
#[derive(Debug)]
pub(super) enum Failure {
    /// No piece fits on this cell.
    Uncoverable(Cell),
    /// The part with this cell has this many cells, which is no multiple of 3.
    PartCount(Cell, u64),
    /// No pieces cover the cells of this window that are joined to this one, even with the freedom to reach out of it.
    Refuted(Window, Cell),
    OutOfSteps,
    Canceled(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Canceled(error)
    }
}

pub(super) struct Search<'a> {
    pub seed: u64,
    /// What is left of the budget. Setting up a window takes one for each of its cells.
    pub steps: u64,
    pub control: &'a Control,
}

impl Search<'_> {
    /// Covers all cells of `cover`, which are free.
    pub(super) fn cover(&mut self, cover: &mut Cover) -> Result<(), Failure> {
        if let Some(cell) = cover.uncoverable().next() {
            return Err(Failure::Uncoverable(cell));
        }
        let parts = parts(cover);
        if let Some(part) = parts.iter().find(|part| part.len() % 3 != 0) {
            return Err(Failure::PartCount(part[0], part.len() as u64));
        }
        let roots = bricks::lay(cover, &parts, self.seed, self.control)?;
        drop(parts);
        let mut band = Walk::within(cover.extent);
        for root in roots {
            for cell in band.spread(root, |cell| cover.at(cell) == Spot::Free).into_iter().rev() {
                if cover.at(cell) == Spot::Free {
                    self.cover_cell(cell, &band, cover)?;
                }
            }
        }
        Ok(())
    }

    /// Whether the cells of `window` that are joined to `target` fail by themselves: by their shape,
    /// and not by the count of a whole part.
    pub(super) fn is_blocked(
        &mut self,
        cover: &Cover,
        target: Cell,
        window: Window,
    ) -> Result<bool, Failure> {
        let problem = afresh(cover, target, window);
        Ok(!problem.optional.is_empty()
            && matches!(self.attempt(&problem, STEPS_A_CELL)?, Outcome::Impossible))
    }

    /// Whether all cells of `window` can be covered, by pieces that may reach out of it.
    pub(super) fn can_cover(&mut self, cover: &Cover, window: Window) -> Result<bool, Failure> {
        let cells = window.grown(cover.extent).cells().filter(|&cell| cover.at(cell).is_cell());
        let (required, optional) = cells.partition(|&cell| window.contains(cell));
        Ok(matches!(
            self.attempt(&Problem { required, optional }, STEPS_A_CELL)?,
            Outcome::Solved(_)
        ))
    }

    /// Covers `target`, and leaves covered what was.
    fn cover_cell(&mut self, target: Cell, band: &Walk, cover: &mut Cover) -> Result<(), Failure> {
        let mut side = FIRST_SIDE;
        let pieces = loop {
            let window = cover.extent.around(target, side);
            if let Outcome::Solved(pieces) =
                self.attempt(&next_stretch(cover, target, window, band), STEPS_A_CELL)?
            {
                break pieces;
            }
            let afresh = afresh(cover, target, window);
            let is_whole_part = afresh.optional.is_empty();
            match self.attempt(&afresh, if is_whole_part { u64::MAX } else { STEPS_A_CELL })? {
                Outcome::Solved(pieces) if is_whole_part => break pieces,
                Outcome::Impossible => return Err(Failure::Refuted(window, target)),
                Outcome::Solved(_) | Outcome::Undecided => side += side / WIDENING,
            }
        };
        pieces.into_iter().for_each(|piece| cover.place(piece));
        Ok(())
    }

    fn attempt(&mut self, problem: &Problem, steps_a_cell: u64) -> Result<Outcome, Failure> {
        let size = problem.required.len() as u64;
        // A solver takes very long to find out what counting shows at once.
        if problem.optional.is_empty() && !size.is_multiple_of(3) {
            return Ok(Outcome::Impossible);
        }
        self.steps = self.steps.checked_sub(size + 1).ok_or(Failure::OutOfSteps)?;
        let allowed = size.saturating_mul(steps_a_cell).min(self.steps);
        let mut left = allowed;
        let outcome = problem.solve(self.seed ^ self.steps, &mut left, self.control);
        self.steps -= allowed - left;
        self.control.check()?;
        Ok(outcome)
    }
}

/// The free cells in `window` that lie about as far from the root as `target`, with the pieces
/// that lie wholly in it. Nearer cells, and those on the window's rim, may be left for later.
fn next_stretch(cover: &Cover, target: Cell, window: Window, band: &Walk) -> Problem {
    let can_change = |cell: Cell| match cover.piece_at(cell) {
        Some(piece) => piece.cells().into_iter().all(|cell| window.contains(cell)),
        None => cover.at(cell) == Spot::Free,
    };
    let nearest_required =
        band.steps_to(target).unwrap_or(0).saturating_sub(window.longer_side() / 4);
    let can_wait = |&cell: &Cell| {
        let leads_out = |beside: Cell| !window.contains(beside) && cover.at(beside) == Spot::Free;
        cover.at(cell) == Spot::Free
            && cell != target
            && (band.steps_to(cell) < Some(nearest_required)
                || cell.neighbors().into_iter().any(leads_out))
    };
    let (optional, required) =
        Walk::within(window).spread(target, can_change).into_iter().partition(can_wait);
    Problem { required, optional }
}

/// The cells in `window` that are joined to `target`, whatever lies on them now. Pieces may reach
/// out, so any tiling of the region solves this too.
fn afresh(cover: &Cover, target: Cell, window: Window) -> Problem {
    let reach = window.grown(cover.extent);
    let cells = Walk::within(reach).spread(target, |cell| cover.at(cell).is_cell());
    let (required, optional) = cells.into_iter().partition(|&cell| window.contains(cell));
    Problem { required, optional }
}
