//! A page as a PNG for the screen. It is laid out at its true size, and only then scaled.

use image::codecs::png::PngEncoder;
use kurbo::Size;

use super::Picture;
use crate::control::Control;
use crate::encode::{self, Document, Format};
use crate::error::{Error, Result};
use crate::limits;
use crate::options::{Encoding, SCREEN_DPI};
use crate::scene::{Scene, shrunk, unpremultiply};
use crate::words::grouped;

/// To give thin lines their true weight, a picture may be this many times the size at which it is
/// shown, with up to this many pixels. More would take the browser too long.
const MOST_OVERSAMPLING: f64 = 3.0;
const OVERSAMPLED_PIXELS: f64 = 4e6;
/// A cell that is at most this much over a whole number of pixels is rounded down.
const CELL_SLACK: f64 = 0.25;
/// A fine screen has this many pixels for each of a browser's.
const FINE_SCREEN: f64 = 2.0;

/// A picture as a notebook or a web page shows it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Preview {
    /// It may have more pixels than it is shown in, for sharp lines.
    pub png: Vec<u8>,
    /// The width at which to show it, in a browser's pixels.
    pub width: u32,
    /// The height that goes with that.
    pub height: u32,
}

impl Preview {
    /// `png`, to be shown at `size`.
    pub(crate) fn new(png: Vec<u8>, size: Size) -> Self {
        let [width, height] = whole_pixels(size);
        Self { png, width, height }
    }
}

impl Picture {
    /// The last page at its true size, or smaller if a side would be over `most_side` of a
    /// browser's pixels. It fails if the boards have over 2^25 cells.
    pub fn preview(&self, most_side: u32) -> Result<Preview> {
        let document = self.document.on_screen();
        let size = shown_size(document.last(), most_side);
        let room = size * FINE_SCREEN;
        let scene = fitted(document.last(), room)?;
        if scene.width * scene.height <= OVERSAMPLED_PIXELS.max(room.area()) {
            return Ok(Preview::new(encoded(scene, &self.control)?, size));
        }
        // It has a pixel for each cell, which is more than a notebook should keep.
        let [width, height] = whole_pixels(room);
        let mut pixels = shrunk(encode::image(&scene, &self.control)?, width, height);
        unpremultiply(&mut pixels);
        let mut png = Vec::new();
        pixels.write_with_encoder(PngEncoder::new(&mut png)).map_err(std::io::Error::other)?;
        Ok(Preview::new(png, size))
    }
}

fn whole_pixels(size: Size) -> [u32; 2] {
    [size.width, size.height].map(|side| side.round().max(1.0) as u32)
}

/// The size of `scene` in a browser's pixels, with no side over `most_side`.
pub(crate) fn shown_size(scene: &Scene, most_side: u32) -> Size {
    let size = Size::new(scene.width, scene.height);
    let natural = if scene.units.on_grid { 1.0 } else { f64::from(SCREEN_DPI) / scene.units.dpi };
    size * natural.min(f64::from(most_side.max(1)) / size.max_side())
}

/// `room` is the size in which the browser shows it, in the screen's pixels.
pub(crate) fn png(scene: &Scene, room: Size, control: &Control) -> Result<Vec<u8>> {
    encoded(fitted(scene, room)?, control)
}

fn fitted(scene: &Scene, room: Size) -> Result<Scene> {
    let scene = scene.clone().scaled(scale(scene, room));
    let (width, height) = scene.pixels();
    if width.saturating_mul(height) > limits::PREVIEW_PIXELS {
        return Err(Error::limit(format!(
            "at one pixel a cell, the preview would have over {} pixels; zoom in, or use ‹+graded›",
            grouped(limits::PREVIEW_PIXELS)
        ))
        .about("graded"));
    }
    Ok(scene)
}

fn encoded(scene: Scene, control: &Control) -> Result<Vec<u8>> {
    let document = Document::new(vec![scene], Encoding::default());
    let mut bytes = Vec::new();
    encode::write(&document, Format::Png, &mut bytes, control, None)?;
    Ok(bytes)
}

/// Flat cells and their lines lie on whole pixels, and would come out uneven at just any scale. So
/// they are drawn a little larger, and the browser shrinks them.
pub(crate) fn scale(scene: &Scene, room: Size) -> f64 {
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
