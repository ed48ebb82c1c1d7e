//! Where things fall on whole pixels. Both rasterizers agree on that.

use std::hash::Hash;
use std::ops::Range;

use kurbo::Rect;

use crate::scene::{Lines, Pen, Scene, times};

/// A color with alpha, not premultiplied.
pub(crate) type Rgba = [u8; 4];

/// What a row is made of: indexes, or premultiplied colors.
pub(crate) trait Pixel: Copy + Hash {
    /// Lays it over `pixels`.
    #[inline]
    fn paint(self, pixels: &mut [Self]) {
        match pixels {
            [pixel] => *pixel = self,
            _ => pixels.fill(self),
        }
    }
}

impl Pixel for u8 {}
impl Pixel for u16 {}

impl Pixel for [u8; 4] {
    #[inline]
    fn paint(self, pixels: &mut [Self]) {
        if self[3] == u8::MAX {
            return pixels.fill(self);
        }
        for pixel in pixels {
            *pixel = std::array::from_fn(|part| self[part] + times(pixel[part], u8::MAX - self[3]));
        }
    }
}

/// The alpha of the pixels of a line.
pub(super) fn opacity(pen: Pen) -> u8 {
    if pen.is_faint() { (pen.width * 255.0).round() as u8 } else { u8::MAX }
}

/// How `color` looks on white.
#[inline]
pub(crate) fn on_white([red, green, blue, alpha]: Rgba) -> [u8; 3] {
    if alpha == u8::MAX {
        return [red, green, blue];
    }
    [red, green, blue].map(|part| 255 - ((255 - u32::from(part)) * u32::from(alpha) / 255) as u8)
}

/// The pixel edge nearest to `position`.
pub(super) fn snap(position: f64) -> i64 {
    // `floor` is a call where SSE4 cannot be assumed, and this runs for every column.
    let rounded = (position + 0.5) as i64;
    rounded.saturating_sub(i64::from(rounded as f64 > position + 0.5))
}

/// How many pixels a line covers before its edge and after it. It has one width wherever it lies.
pub(super) fn reach(pen: Pen) -> (i64, i64) {
    let width = snap(pen.width).clamp(1, i32::MAX.into());
    (width / 2, width - width / 2)
}

/// A rectangle of pixels within the picture.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Area {
    pub xs: Range<usize>,
    pub ys: Range<usize>,
}

impl Area {
    pub(super) fn of_page(scene: &Scene) -> Self {
        let (width, height) = scene.pixels();
        Self { xs: 0..width as usize, ys: 0..height as usize }
    }

    pub(super) fn to_rect(&self) -> Rect {
        Rect::new(
            self.xs.start as f64,
            self.ys.start as f64,
            self.xs.end as f64,
            self.ys.end as f64,
        )
    }

    pub(super) fn is_empty(&self) -> bool {
        self.xs.is_empty() || self.ys.is_empty()
    }

    pub(super) fn meets_rows(&self, ys: &Range<usize>) -> bool {
        self.ys.start < ys.end && ys.start < self.ys.end
    }

    /// Its part in the rows `ys`, which it meets.
    pub(super) fn in_rows(&self, ys: &Range<usize>) -> Self {
        Self { xs: self.xs.clone(), ys: self.ys.start.max(ys.start)..self.ys.end.min(ys.end) }
    }

    /// The pixels of this page whose centers lie in `rect`.
    pub(super) fn within(&self, rect: Rect) -> Self {
        let span = |from: f64, to: f64, size: usize| {
            snap(from).clamp(0, size as i64) as usize..snap(to).clamp(0, size as i64) as usize
        };
        Self { xs: span(rect.x0, rect.x1, self.xs.end), ys: span(rect.y0, rect.y1, self.ys.end) }
    }

    /// The pixels of a filled rectangle. Even the thinnest rule gets one row.
    pub(super) fn filled_by(&self, rect: Rect) -> Self {
        self.within(Rect { y1: rect.y1.max(rect.y0 + 1.0), ..rect })
    }

    /// The pixels of each line.
    pub(super) fn covered_by<'a>(&'a self, lines: &'a Lines) -> impl Iterator<Item = Self> + 'a {
        let (before, after) = reach(lines.pen);
        let span = move |from: f64, to: f64, size: usize| {
            let inside = |edge: f64| snap(edge).min(size as i64 - after).max(before);
            (inside(from) - before) as usize..((inside(to) + after) as usize).min(size)
        };
        let segments = if lines.is_vector_only { &[] } else { &lines.segments[..] };
        segments.iter().map(move |[from, to]| Self {
            xs: span(from.x, to.x, self.xs.end),
            ys: span(from.y, to.y, self.ys.end),
        })
    }
}

/// Some whole rows of a picture, with premultiplied colors.
pub(super) struct Strip<'a> {
    pub pixels: &'a mut [[u8; 4]],
    pub width: usize,
    pub ys: Range<usize>,
}

impl Strip<'_> {
    pub(super) fn row(&mut self, y: usize) -> &mut [[u8; 4]] {
        &mut self.pixels[(y - self.ys.start) * self.width..][..self.width]
    }
}
