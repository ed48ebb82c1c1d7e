//! Makes an image of a word or two.

use image::RgbaImage;
use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _};
use resvg::tiny_skia::{self, FillRule, Paint, PathBuilder, Pixmap, Transform};

use super::Source;
use crate::coloring::Color;
use crate::error::{Error, Result};
use crate::limits;
use crate::scene::{CURVE_TOLERANCE, unpremultiply};
use crate::text::{FontStyle, Fonts, TextStyle, Wrap};

/// The pixels along the longer side of the image.
const LONGEST_SIDE: f64 = 2048.0;
/// The room around the letters: this share of the side of a square as large as they are.
const PADDING: f64 = 0.17;
/// In ems, from baseline to baseline.
const LEADING: f64 = 1.08;
/// Text that has spaces is tried in up to this many lines.
const MOST_LINES: u32 = 6;
/// The size at which it is set, before it is scaled to the image.
const EM: f64 = 1000.0;

impl Source {
    /// `text` in bold. Unless it has line breaks, it is broken to fill a frame of that `aspect`.
    pub(crate) fn lettering(
        text: &str,
        fonts: &Fonts,
        has_math: bool,
        aspect: f64,
    ) -> Result<Self> {
        if text.chars().count() > limits::LETTERING_CHARS {
            return Err(Error::limit(format!(
                "it may have {} characters, since each letter takes many Ls; give a word or a year, and the rest as ‹+title›",
                limits::LETTERING_CHARS
            )));
        }
        let style = TextStyle {
            fonts,
            style: FontStyle::Bold,
            size: EM,
            color: Color::WHITE,
            tracking: 0.0,
            leading: LEADING,
            has_math,
        };
        let mut ways = vec![outlines(text.lines(), style)?];
        let (width, least) = (ways[0].bounding_box().width(), style.widest_word(text)?);
        for count in (2..=MOST_LINES).filter(|_| !text.contains('\n')) {
            let widest = (width / f64::from(count) + least / 2.0).max(least);
            let lines = style.wrap(text, widest, Wrap::Heading)?;
            ways.push(outlines(lines.iter().map(String::as_str), style)?);
        }
        // The best way needs the least frame of that aspect.
        let frame = |path: &BezPath| {
            let size = path.bounding_box().size();
            size.width.max(size.height * aspect)
        };
        let best = ways.iter().min_by(|a, b| frame(a).total_cmp(&frame(b)));
        let pixels = best
            .and_then(painted)
            .ok_or_else(|| Error::invalid("it has no letter that shows; give a word or a year"))?;
        let lettering = Some(text.to_owned());
        Ok(Self {
            pixels,
            has_ground: true,
            plate: Some(Color::BLACK),
            suits_any_page: false,
            checksum: None,
            lettering,
            notes: Vec::new(),
        })
    }

    /// The letters alone, for a transparent page.
    pub(crate) fn without_plate(self) -> Self {
        Self { plate: None, ..self }
    }
}

/// The lines, centered under each other.
fn outlines<'a>(lines: impl Iterator<Item = &'a str>, style: TextStyle<'_>) -> Result<BezPath> {
    let mut path = BezPath::new();
    for (index, text) in (0..).zip(lines) {
        let line = style.shape(text.trim())?;
        let start = Point::new(-line.width * EM / 2.0, f64::from(index) * LEADING * EM);
        path.extend(line.path(start, EM));
        path.extend(line.rules(start, EM).into_iter().flatten());
    }
    Ok(path)
}

/// In white, with room around it; `None` if it is empty.
fn painted(path: &BezPath) -> Option<RgbaImage> {
    let ink: Rect = Some(path.bounding_box()).filter(|ink| ink.area() > 0.0)?;
    let padding = PADDING * ink.area().sqrt();
    let canvas = ink.inflate(padding, padding);
    let scale = LONGEST_SIDE / canvas.size().max_side();
    let path = Affine::scale(scale) * Affine::translate(-canvas.origin().to_vec2()) * path;
    let mut builder = PathBuilder::new();
    kurbo::flatten(path, CURVE_TOLERANCE, |element| match element {
        PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
        PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
        _ => builder.close(),
    });
    let size = (canvas.size() * scale).ceil();
    let mut pixmap = Pixmap::new(size.width as u32, size.height as u32)?;
    let mut white = Paint::default();
    white.set_color(tiny_skia::Color::WHITE);
    pixmap.fill_path(&builder.finish()?, &white, FillRule::Winding, Transform::identity(), None);
    let mut pixels = RgbaImage::from_raw(pixmap.width(), pixmap.height(), pixmap.take())?;
    unpremultiply(&mut pixels);
    Some(pixels)
}
