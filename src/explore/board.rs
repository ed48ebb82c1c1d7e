//! The board that a state names.

use super::drawing::{Drawing, REGION_FILE};
use super::start::Start;
use super::state::{SHAPE_KEYS, State};
use crate::board_spec::{MATRIX_KEYS, Shape};
use crate::error::{Error, Result};
use crate::request::{Job, Request};

/// A request that names the board of `state`, and nothing else. Without one, an image chooses
/// the board, or else it is the usual one.
pub(super) fn request(
    state: &State,
    drawing: Option<&Drawing>,
    start: &Start,
    has_image: bool,
) -> Result<Request> {
    let mut request = Request::new(Job::Render);
    match (shape_entry(state)?, drawing) {
        (_, Some(drawing)) => {
            request = request.set("region", &drawing.text);
            request.board.shape_argument = Some(("region", REGION_FILE.to_owned()));
        }
        (Some(("file", _)), None) => {
            request.board = start.board_file.clone().ok_or_else(|| {
                Error::invalid(
                    "the board of this address is in a file; give that under Board, or start `triomino explore` with it",
                )
            })?;
        }
        (Some((key, text)), None) => request = request.set(key, text),
        (None, None) if has_image => {}
        (None, None) => request = request.set("k", Start::USUAL_K.to_string()),
    }
    let cell_key = ["defect", "hole", "tiling"].into_iter().find(|key| state.get(key).is_some());
    if let Some(key) = cell_key.filter(|_| matches!(request.board.shape, Some(Shape::Tiled(_)))) {
        return Err(Error::invalid(format!(
            "‹{key}› is for a board that is yet to be tiled, and this one is a matrix; leave it out"
        )));
    }
    for key in MATRIX_KEYS.into_iter().chain(["defect", "tiles", "tiling"]) {
        request =
            state.get(key).into_iter().fold(request, |request, value| request.set(key, value));
    }
    Ok(state.holes().iter().fold(request, |request, hole| request.set("hole", hole)))
}

/// The one key that gives the board's shape, if any does, with its value.
fn shape_entry(state: &State) -> Result<Option<(&'static str, &str)>> {
    let mut given = SHAPE_KEYS.into_iter().filter_map(|key| Some((key, state.get(key)?)));
    match (given.next(), given.next()) {
        (entry, None) => Ok(entry),
        _ => Err(Error::invalid("the address names two boards; choose one under Board")),
    }
}
