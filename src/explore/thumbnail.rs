//! `/thumbnail`: the small picture of a template, or of one value of an option.

use std::sync::Arc;

use kurbo::Size;

use super::Start;
use super::exchange::{Question, Response};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::picture::screen;
use crate::request::{Job, Request};
use crate::tiling::{Board, Cell};
use crate::words::quoted;
use crate::world::World;

/// Twice the size at which they are shown, for screens with fine pixels.
const ROOM: Size = Size::new(160.0, 160.0);

/// An option that is chosen from pictures, with the board and the other options that show it best.
struct Sample {
    key: &'static str,
    k: u32,
    others: &'static [(&'static str, &'static str)],
}

const SAMPLES: [Sample; 3] = [
    Sample { key: "style", k: 2, others: &[("cell", "40")] },
    Sample { key: "scheme", k: 4, others: &[("cell", "10"), ("border", "0")] },
    Sample { key: "palette", k: 3, others: &[("scheme", "shuffle"), ("border", "0")] },
];
/// The k for a template: a poster takes more pieces than a figure.
const POSTER_K: u32 = 5;
const FIGURE_K: u32 = 3;

pub(super) fn answer(
    question: &Question,
    start: &Start,
    world: Arc<dyn World>,
    control: &Control,
) -> Result<Response> {
    let key = question.parameter("key").unwrap_or_default();
    let value = question.parameter("value").unwrap_or_default();
    let (k, options) = match SAMPLES.iter().find(|sample| sample.key == key) {
        Some(&Sample { key, k, others }) => {
            let mut values = others.iter().copied().chain([("margin", "0"), (key, &value)]);
            (k, values.try_fold(Options::new(), |options, (key, value)| options.set(key, value))?)
        }
        None if key == "template" => {
            let mut options =
                if value.is_empty() { Options::new() } else { start.template(&value, &*world)? };
            // These go by the cells and the levels of the user's own board.
            (options.crop, options.level, options.supertile_level) = (None, None, None);
            // A thumbnail shows neither inks nor sheets.
            (options.cmyk, options.split_onto) = (None, None);
            (if options.layout.is_some() { POSTER_K } else { FIGURE_K }, options)
        }
        None => {
            return Err(Error::invalid(format!(
                "{} has no pictures; ask for a template, style, scheme or palette",
                quoted(&key)
            )));
        }
    };
    let side = 1 << k;
    let board = Board::new(k, Cell::new(side / 3, 2 * side / 3))?;
    let thumbnail = Request::new(Job::Render).tiling(board).options(&options);
    let picture = thumbnail.picture(world)?;
    Ok(Response::ok("image/png", screen::png(&picture.document.pages[0], ROOM, control)?))
}
