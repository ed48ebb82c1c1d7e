//! Tells whether a photograph has room for text at its top, as under an empty sky.

use std::ops::Range;

use super::pyramid::Pyramid;
use super::{Framing, Source, framing};
use crate::coloring::Color;
use crate::tiling::Cell;

/// The photograph is judged on this many cells along its longer side. Text covers about the second
/// number of their rows.
const SKETCH_SIDE: u32 = 48;
const COVERED_ROWS: u32 = 20;
/// The most that neighbors differ in a calm part, in sRGB from 0 to 255. It is far under what a
/// face gives, since to cover one would be the worst mistake.
const CALM_DIFFERENCE: f32 = 8.0;
/// The text leaves the bottom only if that is this many times as busy.
const LEAST_GAIN: f32 = 2.0;

impl Source {
    /// Whether text would hide far less at the top of an upright page of that `aspect` than at its bottom.
    pub(crate) fn is_calm_at_top(&self, aspect: f64) -> bool {
        let sketch = framing::frame(aspect, SKETCH_SIDE);
        let framing = Framing { aspect: Some(aspect), ..Framing::OWN };
        let pyramid = Pyramid::new(self, framing, sketch, Color::WHITE);
        let mean = |row: u32, col: u32| pyramid.patch([Cell::new(row, col)], 0).mean;
        // The root mean square of the differences between neighbors.
        let difference = |rows: Range<u32>| {
            let cells = rows.flat_map(|row| (1..sketch.cols).map(move |col| (row, col)));
            let pairs = cells.flat_map(|(row, col)| {
                [mean(row - 1, col), mean(row, col - 1)].map(|other| (mean(row, col), other))
            });
            let squares: Vec<f32> = pairs
                .flat_map(|(a, b)| [0, 1, 2].map(|part| (a[part] - b[part]).powi(2)))
                .collect();
            (squares.iter().sum::<f32>() / squares.len().max(1) as f32).sqrt()
        };
        let top = difference(1..COVERED_ROWS);
        top <= CALM_DIFFERENCE
            && difference(SKETCH_SIDE - COVERED_ROWS..SKETCH_SIDE) > LEAST_GAIN * top
    }
}
