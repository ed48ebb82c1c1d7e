//! `/purpose`: what a file that was dropped on the page is for.

use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use super::catalog::values_of;
use super::exchange::{Question, Response};
use crate::coloring::Palette;
use crate::options::Options;
use crate::reading::ReadOptions;
use crate::tiling::{Region, Tiling};
use crate::world::World;

/// The key of the state for these extensions. Any other file is told by its content.
const KEYS: [(&str, &[&str]); 5] = [
    (
        "logo",
        &[
            "svg", "png", "jpg", "jpeg", "gif", "webp", "tif", "tiff", "pdf", "eps", "ai", "heic",
            "avif",
        ],
    ),
    ("font", &["ttf", "otf", "ttc", "woff", "woff2"]),
    ("template", &["toml"]),
    ("palette", &["gpl", "hex"]),
    ("cmyk", &["icc", "icm"]),
];

/// The `key` that the file `name` suits, its `boardKey` if it is meant as a board, and its `values`
/// if it is a template. What is wrong with the file is for the preview to say.
pub(super) fn answer(question: &Question, shared: &Arc<dyn World>) -> Response {
    let world = &**shared;
    let name = question.parameter("name").unwrap_or_default();
    let path = Path::new(&*name);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let key = KEYS.iter().find(|(_, extensions)| extensions.contains(&&*extension));
    let content_key = if key.is_none() { key_by_content(path, world) } else { "region" };
    Response::json(&json!({
        "key": match key {
            Some(("logo", _)) if is_photograph(path, &extension, shared) => "image",
            Some((key, _)) => key,
            None => content_key,
        },
        "boardKey": if content_key == "region" { "region" } else { "from" },
        "values": values_of(&Options::template_in(path, world).unwrap_or_default()),
    }))
}

/// A logo stands on a plain or clear ground. What cannot be read is told by its extension.
fn is_photograph(path: &Path, extension: &str, world: &Arc<dyn World>) -> bool {
    let mut options = Options::new().image(path);
    match options.read_image(world).map(|()| options.source()) {
        Ok(Some(source)) => extension != "svg" && !source.has_ground,
        _ => ["heic", "avif"].contains(&extension),
    }
}

/// A matrix's rows of 0 and 1 would pass for a region, and three columns of numbers for colors. So
/// it is a matrix if its pieces cover more cells than another reading has.
fn key_by_content(path: &Path, world: &dyn World) -> &'static str {
    let verdict = world.read_with(path, |input| Tiling::check(input, &ReadOptions::new()));
    let covered = verdict.map_or(0, |verdict| 3 * verdict.as_read.piece_count());
    match world.read_with(path, |input| Region::read(input)) {
        Ok(region) if region.cell_count() >= covered => "region",
        Err(_) if is_palette(path, covered, world) => "palette",
        _ => "from",
    }
}

/// Digits of colors that stand below each other may form a few pieces by chance.
fn is_palette(path: &Path, covered: u64, world: &dyn World) -> bool {
    let mut palette = Palette::in_file(path.to_owned());
    let has_hashes = world.read_text(path).is_ok_and(|text| text.contains('#'));
    palette.read(world).is_ok() && (covered == 0 || has_hashes)
}
