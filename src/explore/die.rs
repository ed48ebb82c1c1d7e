//! `/die`: a cell for the defect, at random.

use std::sync::Arc;

use serde_json::json;

use super::draft::Draft;
use super::exchange::{Question, Response};
use super::start::Start;
use super::state::State;
use crate::error::{Error, Result};
use crate::world::World;

/// It is the cell that `defect=random` gives with the query's `seed`: one of the board's own, and on a
/// rectangle one that leaves a tiling.
pub(super) fn answer(
    question: &Question,
    state: State,
    start: &Start,
    world: &Arc<dyn World>,
) -> Result<Response> {
    let seed = question.number("seed", 0..=u32::MAX)?;
    let state = state.with("defect", "random").with("seed", seed).without("step");
    let draft = Draft::new(&state, start, world)?;
    let name = draft.board.as_ref().and_then(|board| {
        Some(draft.names(board.summary().extent).of(board.defect()?).to_string())
    });
    let name = name.ok_or_else(|| Error::invalid("the board has an error; mend that first"))?;
    Ok(Response::json(&json!({"defect": name})))
}
