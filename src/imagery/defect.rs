//! Finds the place where the defect does least harm to an image.

use kurbo::Point;

use super::pyramid::Pyramid;
use super::{Framing, Source, framing};
use crate::coloring::Color;
use crate::tiling::{Cell, Window};

/// The image is judged on this many cells across, in squares of side `2^SQUARE_ORDER`.
const SKETCH_SIDE: u32 = 128;
const SQUARE_ORDER: u32 = 2;
/// The defect keeps this share of the free part's width and height from its edges. No layout then
/// has to move the board to show it.
const INSET: f64 = 0.17;
/// On this Oklab lightness, a black cell just shows.
const BEST_LIGHTNESS: f32 = 0.42;
/// From this deviation of its sRGB parts on, a square is as busy as it gets.
const BUSY_DEVIATION: f32 = 40.0;
/// The harm of lying in the very middle, where the subject is, and of lying in a photograph's
/// detail. That of the wrong lightness is its distance from the best.
const CENTRAL_HARM: f64 = 0.5;
const BUSY_HARM: f64 = 0.3;

/// In shares of the frame's width and height.
pub(super) fn least_harmful(
    source: &Source,
    framing: Framing,
    frame: Window,
    backdrop: Color,
) -> Point {
    let sketch = framing::frame(f64::from(frame.cols) / f64::from(frame.rows), SKETCH_SIDE);
    let pyramid = Pyramid::new(source, framing, sketch, backdrop);
    let free = framing.free;
    let zone = free.inflate(-INSET * free.width(), -INSET * free.height());
    let place = |square: Cell| {
        let center = Window::of_block(square, SQUARE_ORDER).rect().center();
        Point::new(center.x / f64::from(sketch.cols), center.y / f64::from(sketch.rows))
    };
    let ground = pyramid.covered([Cell::default()], 0).color;
    let harm = |square: Cell| {
        let patch = pyramid.patch([square], SQUARE_ORDER);
        let busyness = f64::from(((patch.error / patch.weight).sqrt() / BUSY_DEVIATION).min(1.0));
        let color = pyramid.covered([square], SQUARE_ORDER).color;
        let central = CENTRAL_HARM * (1.0 - 2.0 * place(square).distance(free.center()));
        // On letters or on a logo, it would be a flaw. Beside them it is a part of the tiling.
        if source.has_ground {
            return central + busyness + f64::from(u8::from(color != ground));
        }
        central + f64::from((color.lightness() - BEST_LIGHTNESS).abs()) + BUSY_HARM * busyness
    };
    let squares =
        sketch.blocks(SQUARE_ORDER).cells().filter(|&square| zone.contains(place(square)));
    let rated = squares.map(|square| (harm(square), place(square)));
    rated.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(zone.center(), |(_, place)| place)
}
