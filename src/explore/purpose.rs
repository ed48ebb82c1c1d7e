//! `/purpose`: what a file that was dropped on the page is for.

use std::path::Path;

use serde_json::json;

use super::catalog::values_of;
use super::exchange::{Question, Response};
use crate::options::Options;
use crate::tiling::{ReadOptions, Region, Tiling};
use crate::world::World;

/// The key of the state for these extensions. Any other file is a board.
const KEYS: [(&str, &[&str]); 5] = [
    ("logo", &["svg", "png", "jpg", "jpeg", "gif", "webp", "tif", "tiff", "pdf", "eps", "ai"]),
    ("font", &["ttf", "otf", "ttc", "woff", "woff2"]),
    ("template", &["toml"]),
    ("palette", &["gpl", "hex"]),
    ("cmyk", &["icc", "icm"]),
];

/// The `key` that the file `name` suits, its `boardKey` if it is meant as a board, and its `values`
/// if it is a template. What is wrong with the file is for the preview to say.
pub(super) fn answer(question: &Question, world: &dyn World) -> Response {
    let name = question.parameter("name").unwrap_or_default();
    let path = Path::new(&*name);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let key = KEYS.iter().find(|(_, extensions)| extensions.contains(&&*extension));
    let board_key = if key.is_none() && is_matrix(path, world) { "from" } else { "region" };
    Response::json(&json!({
        "key": key.map_or(board_key, |(key, _)| key),
        "boardKey": board_key,
        "values": values_of(&Options::template_in(path, world).unwrap_or_default()),
    }))
}

/// A matrix's rows of 0 and 1 would pass for a region, so the reading that covers more cells wins.
fn is_matrix(path: &Path, world: &dyn World) -> bool {
    let Ok(region) = world.read_with(path, |input| Region::read(input)) else { return true };
    let verdict = world.read_with(path, |input| Tiling::check(input, &ReadOptions::new()));
    verdict.is_ok_and(|verdict| 3 * verdict.as_read.piece_count() > region.cell_count())
}
