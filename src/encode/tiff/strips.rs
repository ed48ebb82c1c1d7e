//! The samples of a TIFF, strip by strip.

use std::ops::Range;
use std::sync::Arc;

use crate::coloring::{Color, Role};
use crate::encode::inks::Inks;
use crate::encode::lzw::{Dialect, LzwEncoder};
use crate::render::{ColorRows, Rgba, on_white};
use crate::scene::{Bitmap, Item, Scene};

/// The scene as two that a rasterizer can draw: cyan, magenta and yellow in place of red, green and
/// blue, and black as gray. Their smooth edges then blend inks, so black text gets no colored fringe.
/// Both are negatives, in which white means no ink.
pub(super) fn plates(scene: &Scene, inks: Inks<'_>) -> [Scene; 2] {
    let plate = |channels: [usize; 3]| {
        let mut plate = scene.recolored(&|color: Color, role: Role| {
            let tint = inks.tint(color, role);
            let [first, second, third] = channels.map(|channel| u8::MAX - tint.parts()[channel]);
            Color::rgb(first, second, third)
        });
        for item in &mut plate.items {
            if let Item::Bitmap(Bitmap { pixels, inks: Some(inks), .. }) = item {
                for (pixel, inks) in Arc::make_mut(pixels).pixels_mut().zip(inks.pixels()) {
                    pixel.0[..3].copy_from_slice(&channels.map(|channel| u8::MAX - inks[channel]));
                }
            }
        }
        plate
    };
    [plate([0, 1, 2]), plate([3; 3])]
}

/// Pixels side by side that are alike.
#[derive(Clone, Copy)]
struct Stretch {
    samples: [u8; 4],
    /// The column after its last.
    end: usize,
}

/// Compresses strips on one thread.
pub(super) struct StripEncoder<'a> {
    rows: ColorRows<'a>,
    /// With CMYK, `rows` has the first of the [`plates`], and this has the second.
    black_rows: Option<ColorRows<'a>>,
    channels: usize,
    lzw: LzwEncoder,
}

impl<'a> StripEncoder<'a> {
    pub(super) fn new(
        rows: ColorRows<'a>,
        black_rows: Option<ColorRows<'a>>,
        channels: usize,
    ) -> Self {
        Self { rows, black_rows, channels, lzw: LzwEncoder::new(Dialect::Tiff) }
    }

    pub(super) fn encode(&mut self, ys: Range<usize>) -> Vec<u8> {
        let Self { rows, black_rows, channels, lzw } = self;
        // For each row, an index into the distinct rows of black.
        let (mut blacks, mut black_of_row) = (Vec::new(), Vec::new());
        if let Some(black_rows) = black_rows {
            black_rows.draw(ys.clone(), |row, count| {
                black_of_row.extend(std::iter::repeat_n(blacks.len(), count));
                blacks.push(stretches(row));
            });
        }
        let mut black_of_row = black_of_row.into_iter();
        rows.draw(ys, |row, count| {
            let colors = stretches(row);
            for _ in 0..count {
                match black_of_row.next() {
                    Some(black) => add_row(&inks_of(&colors, &blacks[black]), *channels, lzw),
                    None => add_row(&colors, *channels, lzw),
                }
            }
        });
        lzw.finish()
    }
}

fn stretches(row: &[Rgba]) -> Vec<Stretch> {
    let mut end = 0;
    let stretch = |alike: &[Rgba]| {
        let [red, green, blue] = on_white(alike[0]);
        end += alike.len();
        Stretch { samples: [red, green, blue, 0], end }
    };
    row.chunk_by(|a, b| a == b).map(stretch).collect()
}

/// One row of both [`plates`] as amounts of ink.
fn inks_of(mut colors: &[Stretch], mut blacks: &[Stretch]) -> Vec<Stretch> {
    let mut merged = Vec::with_capacity(colors.len() + blacks.len());
    while let (Some(color), Some(black)) = (colors.first(), blacks.first()) {
        let ([cyan, magenta, yellow, _], end) = (color.samples, color.end.min(black.end));
        merged.push(Stretch {
            samples: [cyan, magenta, yellow, black.samples[0]].map(|negative| u8::MAX - negative),
            end,
        });
        (colors, blacks) =
            (&colors[usize::from(color.end == end)..], &blacks[usize::from(black.end == end)..]);
    }
    merged
}

/// With the horizontal predictor: each pixel less the one to its left.
fn add_row(row: &[Stretch], channels: usize, lzw: &mut LzwEncoder) {
    let mut before = Stretch { samples: [0; 4], end: 0 };
    for &stretch in row {
        for channel in 0..channels {
            lzw.run(stretch.samples[channel].wrapping_sub(before.samples[channel]), 1);
        }
        lzw.run(0, channels * (stretch.end - before.end - 1));
        before = stretch;
    }
}
