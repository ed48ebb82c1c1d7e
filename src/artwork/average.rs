//! Resamples pixels by area: each new one is the mean of what it covers.

use std::ops::Range;

use image::RgbaImage;
use kurbo::{Rect, Size};

/// Rows of pixels with `N` parts each.
#[derive(Clone, Copy)]
pub(crate) struct Samples<'a, const N: usize> {
    pub pixels: &'a [[u8; N]],
    pub width: usize,
    /// The last part is an alpha by which the others count, and not everywhere opaque.
    pub has_alpha: bool,
}

impl<'a> Samples<'a, 4> {
    pub(crate) fn of(image: &'a RgbaImage) -> Self {
        let pixels: &[[u8; 4]] = image.as_chunks().0;
        let has_alpha = pixels.iter().any(|pixel| pixel[3] < u8::MAX);
        Self { pixels, width: image.width() as usize, has_alpha }
    }
}

impl<const N: usize> Samples<'_, N> {
    fn size(self) -> Size {
        Size::new(self.width as f64, (self.pixels.len() / self.width) as f64)
    }

    /// Cuts `part` into `columns` by `rows`, and gives `emit` the mean of each, row by row.
    /// Colors are multiplied by any alpha. Where `part` reaches past an edge, the edge continues.
    pub(crate) fn average(
        self,
        part: Rect,
        [columns, rows]: [u32; 2],
        mut emit: impl FnMut([f32; N]),
    ) {
        let size = self.size();
        let across: Vec<Span> = spans(part.x0..part.x1, columns, size.width).collect();
        let mut sums = vec![[0.0f32; N]; self.width];
        for down in spans(part.y0..part.y1, rows, size.height) {
            sums.fill([0.0; N]);
            let lines = self.pixels.chunks(self.width).skip(down.first);
            for (line, &weight) in lines.zip(&down.weights) {
                self.add(line, weight, &mut sums);
            }
            for Span { first, weights } in &across {
                let add = |mean: [f32; N], (sum, weight): (&[f32; N], &f32)| {
                    std::array::from_fn(|part| mean[part] + sum[part] * weight)
                };
                emit(sums[*first..].iter().zip(weights).fold([0.0; N], add));
            }
        }
    }

    fn add(self, line: &[[u8; N]], weight: f32, sums: &mut [[f32; N]]) {
        if !self.has_alpha {
            // As one flat loop, this takes vector instructions.
            let parts = sums.as_flattened_mut().iter_mut().zip(line.as_flattened());
            parts.for_each(|(sum, &part)| *sum += weight * f32::from(part));
            return;
        }
        for (sum, pixel) in sums.iter_mut().zip(line) {
            let opacity = weight * f32::from(pixel[N - 1]) / 255.0;
            (0..N - 1).for_each(|part| sum[part] += opacity * f32::from(pixel[part]));
            sum[N - 1] += opacity * 255.0;
        }
    }

    /// With at most `longest_side` pixels along a side. `expand` gives each its four parts.
    pub(super) fn shrunk(self, longest_side: u32, expand: fn([u8; N]) -> [u8; 4]) -> RgbaImage {
        let size = self.size();
        let small = (size * f64::from(longest_side).min(size.max_side()) / size.max_side()).ceil();
        let mut pixels: Vec<[u8; 4]> = Vec::with_capacity(small.area() as usize);
        if small == size {
            pixels.extend(self.pixels.iter().copied().map(expand));
        } else {
            self.average(size.to_rect(), [small.width as u32, small.height as u32], |mut mean| {
                if self.has_alpha {
                    let opacity = (mean[N - 1] / 255.0).max(f32::EPSILON);
                    mean[..N - 1].iter_mut().for_each(|part| *part /= opacity);
                }
                pixels.push(expand(mean.map(|part| (part + 0.5) as u8)));
            });
        }
        RgbaImage::from_raw(small.width as u32, small.height as u32, pixels.into_flattened())
            .expect("it has that many pixels")
    }
}

/// `image` with at most `longest_side` pixels along a side.
pub(super) fn at_most(image: &RgbaImage, longest_side: u32) -> RgbaImage {
    Samples::of(image).shrunk(longest_side, |pixel| pixel)
}

/// The old pixels that one new pixel covers along an axis, and the share of each.
struct Span {
    first: usize,
    weights: Vec<f32>,
}

/// `count` equal parts of `range`, on an axis of `length` pixels.
fn spans(range: Range<f64>, count: u32, length: f64) -> impl Iterator<Item = Span> {
    let step = (range.end - range.start) / f64::from(count);
    (0..count).map(move |index| {
        let from = range.start + f64::from(index) * step;
        let to = from + step;
        let [first, last] = [from.floor(), to.ceil() - 1.0].map(|at| at.clamp(0.0, length - 1.0));
        let weight = |pixel: usize| {
            let at = pixel as f64;
            let (start, end) =
                (if at == first { from } else { at }, if at == last { to } else { at + 1.0 });
            ((end - start) / step) as f32
        };
        Span {
            first: first as usize,
            weights: (first as usize..=last as usize).map(weight).collect(),
        }
    })
}
