//! Draws a bitmap at another size than its own.

use std::ops::Range;

use image::imageops::{self};
use image::{Rgba as Pixel, RgbaImage};
use kurbo::Rect;

use super::key::Key;
use crate::scene::{Bitmap, shrunk, times};

pub(super) struct Resampler {
    /// Premultiplied, so that the color of clear pixels never shows. It is no larger than the area.
    source: RgbaImage,
    area: Rect,
}

impl Resampler {
    pub(super) fn new(bitmap: &Bitmap) -> Self {
        let area = bitmap.rect.round();
        let width = bitmap.pixels.width().min(area.width() as u32).max(1);
        let height = bitmap.pixels.height().min(area.height() as u32).max(1);
        Self { source: shrunk((*bitmap.pixels).clone(), width, height), area }
    }

    pub(super) fn key(&self) -> Key {
        let mut key = Key::default();
        key.add((self.source.dimensions(), self.source.as_raw()));
        key.add([self.area.x0, self.area.y0, self.area.x1, self.area.y1].map(f64::to_bits));
        key
    }

    /// Draws over the premultiplied pixels `xs` of row `y`.
    pub(super) fn draw(&self, y: usize, xs: Range<usize>, row: &mut [[u8; 4]]) {
        let down = (y as f64 + 0.5 - self.area.y0) / self.area.height();
        for x in xs {
            let across = (x as f64 + 0.5 - self.area.x0) / self.area.width();
            if let Some(Pixel(over)) =
                imageops::sample_bilinear(&self.source, across as f32, down as f32)
            {
                row[x] = std::array::from_fn(|part| {
                    over[part].saturating_add(times(row[x][part], u8::MAX - over[3]))
                });
            }
        }
    }
}
