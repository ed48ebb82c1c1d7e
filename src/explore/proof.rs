//! The step of the proof that a state shows. The proof has a view of its own, and leaves the user's
//! `crop` for when it ends.

use super::state::State;
use super::substitutes::{ARMS_ACROSS, PROOF_ARMS_ACROSS};
use crate::error::{Error, Result};
use crate::tiling::{Board, Origin, Window};
use crate::words::quoted;

/// The level that the proof has reached, if it is shown. A board without recursion has no `k`.
pub(super) fn step(state: &State, k: Option<u32>) -> Result<Option<u32>> {
    let Some(text) = state.get("step") else { return Ok(None) };
    let k = k.ok_or_else(|| {
        Error::invalid("‹step›: the proof is for a square with one defect; leave the proof")
    })?;
    let level = text.parse().ok().filter(|&level| level <= k).ok_or_else(|| {
        Error::invalid(format!("‹step›: {} is not a level from 0 to {k}", quoted(text)))
    })?;
    Ok(Some(level))
}

/// What shows of `board` at `level`. The user's view stays if it was chosen at this level, or suits it.
/// Otherwise it is a square of the recursion around the defect. `usual` is the view outside the proof.
pub(super) fn view(state: &State, board: Board, level: u32, usual: Window) -> Window {
    let on_board = |text: &str| Origin(0).crop(Some(text.parse().ok()?), board.extent()).ok();
    let own = state.get("step-crop").and_then(on_board);
    let is_fresh = state.keys().find(|key| ["step", "step-crop"].contains(key)) != Some("step");
    let view = own.unwrap_or(usual);

    // A square of the level is `2^order` cells wide. It must show whole, and be large enough to see.
    let order = board.k() - level;
    let widest = (order + PROOF_ARMS_ACROSS.ilog2()).max(ARMS_ACROSS.ilog2()).min(board.k());
    let suits = match level {
        0 => view.contains(board.defect()),
        _ => view.longer_side() >> order >= 2 && view.order() <= widest,
    };
    if suits || (own.is_some() && is_fresh) {
        return view;
    }
    Window::of_block(board.defect().block(widest), widest)
}
