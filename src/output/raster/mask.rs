//! Text and shapes with smooth edges.

use std::borrow::Cow;

use tiny_skia::{FillRule, PathBuilder, Transform};

use super::table::Blends;
use super::{Area, Index, Table};
use crate::scene::{Item, Path, Point, Rect, Segment};

/// Coverage is computed for this many rows at a time, so that a large title takes little memory.
const STRIP_ROWS: usize = 64;

pub(super) struct Mask<'a> {
    item: &'a Item,
    ink: u16,
    blends: Vec<Blends>,
}

impl<'a> Mask<'a> {
    /// The mask of a shape or a text, and its bounds; `None` if it draws nothing.
    pub(super) fn new(item: &'a Item, table: &mut Table) -> Option<(Self, Rect)> {
        let (ink, over) = match item {
            Item::Shape(shape) => (shape.color, &shape.over[..]),
            Item::Text(text) => (text.color, std::slice::from_ref(&text.over)),
            _ => return None,
        };
        let bounds = outline(item).bounds()?;
        let blends = over.iter().map(|&under| table.blends(ink, under)).collect();
        Some((Self { item, ink: table.index(ink), blends }, bounds))
    }
}

/// Labels are too many to keep their outlines for the whole picture.
fn outline(item: &Item) -> Cow<'_, Path> {
    match item {
        Item::Shape(shape) => Cow::Borrowed(&shape.path),
        Item::Text(text) => Cow::Owned(text.path()),
        _ => Cow::default(),
    }
}

pub(super) struct MaskRows<'a> {
    mask: &'a Mask<'a>,
    area: &'a Area,
    /// The first row of the strip, and its coverage.
    strip: Option<(usize, tiny_skia::Mask)>,
}

impl<'a> MaskRows<'a> {
    pub(super) fn new(mask: &'a Mask<'a>, area: &'a Area) -> Self {
        Self { mask, area, strip: None }
    }

    /// Draws row `y` and returns the next row.
    pub(super) fn draw<P: Index>(&mut self, y: usize, row: &mut [P], table: &Table) -> usize {
        let (Mask { ink, blends, .. }, Area { xs, ys }) = (self.mask, self.area);
        let top = y - (y - ys.start) % STRIP_ROWS;
        if self.strip.as_ref().is_none_or(|(first, _)| *first != top) {
            self.strip = self.cover(top).map(|coverage| (top, coverage));
        }
        let coverage = self
            .strip
            .as_ref()
            .map_or(&[][..], |(_, coverage)| &coverage.data()[(y - top) * xs.len()..]);
        for (pixel, &covered) in row[xs.clone()].iter_mut().zip(coverage) {
            match ((u32::from(covered) * u32::from(table.shades) + 127) / 255) as u8 {
                0 => {}
                shade if shade == table.shades => *pixel = P::new(*ink),
                shade => {
                    match blends.iter().find(|blends| usize::from(blends.under) == pixel.get()) {
                        Some(&blends) => *pixel = P::new(table.shade(blends, shade)),
                        None if covered >= 128 => *pixel = P::new(*ink),
                        None => {}
                    }
                }
            }
        }
        y + 1
    }

    fn cover(&self, top: usize) -> Option<tiny_skia::Mask> {
        let Area { xs, ys } = self.area;
        let local =
            |point: Point| ((point.x - xs.start as f64) as f32, (point.y - top as f64) as f32);
        let mut builder = PathBuilder::new();
        for &segment in &outline(self.mask.item).0 {
            match segment {
                Segment::Move(point) => builder.move_to(local(point).0, local(point).1),
                Segment::Line(point) => builder.line_to(local(point).0, local(point).1),
                Segment::Cubic(a, b, c) => {
                    let [a, b, c] = [a, b, c].map(local);
                    builder.cubic_to(a.0, a.1, b.0, b.1, c.0, c.1);
                }
                Segment::Close => builder.close(),
            }
        }
        let mut coverage =
            tiny_skia::Mask::new(xs.len() as u32, STRIP_ROWS.min(ys.end - top) as u32)?;
        if let Some(path) = builder.finish() {
            coverage.fill_path(&path, FillRule::Winding, true, Transform::identity());
        }
        Some(coverage)
    }
}
