//! A page as a PNG for the screen. It is laid out at its true size, and only then scaled.

use kurbo::Size;

use crate::control::Control;
use crate::encode::{self, Document, Format};
use crate::error::{Error, Result};
use crate::limits;
use crate::options::Encoding;
use crate::scene::Scene;
use crate::words::grouped;

/// To give thin lines their true weight, a picture may be this many times the size at which it is
/// shown, with up to this many pixels. More would take the browser too long.
const MOST_OVERSAMPLING: f64 = 3.0;
const OVERSAMPLED_PIXELS: f64 = 4e6;
/// A cell that is at most this much over a whole number of pixels is rounded down.
const CELL_SLACK: f64 = 0.25;

/// `room` is the size in which the browser shows it, in the screen's pixels.
pub(super) fn png(scene: &Scene, room: Size, control: &Control) -> Result<Vec<u8>> {
    let scene = scene.clone().scaled(scale(scene, room));
    let (width, height) = scene.pixels();
    if width.saturating_mul(height) > limits::PREVIEW_PIXELS {
        return Err(Error::limit(format!(
            "at one pixel a cell, the preview would have over {} pixels; zoom in, or use ‹+graded›",
            grouped(limits::PREVIEW_PIXELS)
        ))
        .about("graded"));
    }
    let document = Document::new(vec![scene], Encoding::default());
    let mut bytes = Vec::new();
    encode::write(&document, Format::Png, &mut bytes, control, None)?;
    Ok(bytes)
}

/// Flat cells and their lines lie on whole pixels, and would come out uneven at just any scale. So
/// they are drawn a little larger, and the browser shrinks them.
fn scale(scene: &Scene, room: Size) -> f64 {
    let fitting = (room.width / scene.width).min(room.height / scene.height);
    let Some(cell) = scene.grids().map(|grid| grid.placement.cell).reduce(f64::min) else {
        return fitting;
    };
    let affordable = (OVERSAMPLED_PIXELS / (scene.width * scene.height)).sqrt();
    let thinnest = scene.grids().flat_map(|grid| grid.pens()).map(|pen| pen.width).reduce(f64::min);
    let for_lines = thinnest.map_or(0.0, |width| 1.0 / width.max(1.0));
    let wanted = fitting.max(for_lines.min(affordable).min(MOST_OVERSAMPLING * fitting));
    (wanted * cell - CELL_SLACK).ceil().max(1.0) / cell
}
