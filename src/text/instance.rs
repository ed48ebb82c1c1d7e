//! Makes a static TrueType font of some glyphs of a variable one, since PDF and PostScript know no
//! variations. `subsetter` can, but only with a second copy of the font crates in the build.

use kurbo::{Affine, CubicBez, PathEl, Point, Rect};
use skrifa::Tag;
use write_fonts::FontBuilder;

use super::face::Face;

/// In font units, how far a quadratic curve may stray from a cubic one.
const TOLERANCE: f64 = 0.5;
/// Where `head` says that `loca` has long offsets, and where `hhea` counts the advances.
const OFFSET_FORMAT_AT: usize = 50;
const ADVANCE_COUNT_AT: usize = 34;

/// A point in whole font units, and whether it lies on the curve.
type Node = (Point, bool);

/// The font has `glyphs` in that order.
pub(super) fn static_subset(face: &Face, glyphs: impl Iterator<Item = u16>) -> Option<Vec<u8>> {
    let (mut outlines, mut offsets, mut metrics) = (Vec::new(), vec![0; 4], Vec::new());
    let [mut count, mut most_points, mut most_contours] = [0u16; 3];
    for glyph in glyphs {
        let contours = contours(face, glyph);
        let points = contours.iter().flatten().map(|&(point, _)| Rect::from_points(point, point));
        let bounds = points.reduce(|all, point| all.union(point));
        if let Some(bounds) = bounds {
            outlines.extend(glyph_data(&contours, bounds));
        }
        offsets.extend(u32::try_from(outlines.len()).ok()?.to_be_bytes());
        let advance = (face.advance(glyph) * face.units_per_em).round();
        metrics.extend(words([advance, bounds.unwrap_or_default().x0]));
        count = count.checked_add(1)?;
        most_points =
            most_points.max(contours.iter().map(Vec::len).sum::<usize>().try_into().ok()?);
        most_contours = most_contours.max(contours.len().try_into().ok()?);
    }
    let with_value = |tag: &[u8; 4], at: usize, value: u16| {
        let mut table = face.font().table_data(Tag::new(tag))?.as_bytes().to_vec();
        table.get_mut(at..at + 2)?.copy_from_slice(&value.to_be_bytes());
        Some(table)
    };
    // Version 1.0, with no composite glyph and no instructions.
    let maxima = [1, 0, count, most_points, most_contours, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0];
    let mut font = FontBuilder::new();
    for (tag, table) in [
        (b"head", with_value(b"head", OFFSET_FORMAT_AT, 1)?),
        (b"hhea", with_value(b"hhea", ADVANCE_COUNT_AT, count)?),
        (b"maxp", maxima.into_iter().flat_map(u16::to_be_bytes).collect()),
        (b"hmtx", metrics),
        (b"loca", offsets),
        (b"glyf", outlines),
    ] {
        font.add_raw(Tag::new(tag), table);
    }
    Some(font.build())
}

fn contours(face: &Face, glyph: u16) -> Vec<Vec<Node>> {
    let mut contours: Vec<Vec<Node>> = Vec::new();
    for element in Affine::FLIP_Y * face.outline(glyph, face.units_per_em) {
        if let PathEl::MoveTo(_) = element {
            contours.push(Vec::new());
        }
        let Some(nodes) = contours.last_mut() else { continue };
        match element {
            PathEl::MoveTo(to) | PathEl::LineTo(to) => nodes.push((to, true)),
            PathEl::QuadTo(control, to) => nodes.extend([(control, false), (to, true)]),
            PathEl::CurveTo(first, second, to) => {
                let from = nodes.last().map_or(first, |&(point, _)| point);
                let cubic = CubicBez::new(from, first, second, to);
                let quadratics = cubic.to_quads(TOLERANCE);
                nodes.extend(
                    quadratics.flat_map(|(.., curve)| [(curve.p1, false), (curve.p2, true)]),
                );
            }
            PathEl::ClosePath => {}
        }
    }
    contours.iter_mut().flatten().for_each(|(point, _)| *point = point.round());
    contours
}

/// A simple glyph of the table `glyf`, with two bytes for each coordinate.
fn glyph_data(contours: &[Vec<Node>], bounds: Rect) -> Vec<u8> {
    let nodes = || contours.iter().flatten();
    let mut data = words([contours.len() as f64, bounds.x0, bounds.y0, bounds.x1, bounds.y1]);
    data.extend(words(contours.iter().scan(-1.0, |last, contour| {
        *last += contour.len() as f64;
        Some(*last)
    })));
    // The length of its instructions.
    data.extend([0, 0]);
    data.extend(nodes().map(|&(_, is_on_curve)| u8::from(is_on_curve)));
    let previous = [Point::ZERO].into_iter().chain(nodes().map(|&(point, _)| point));
    let steps = nodes().zip(previous).map(|(&(point, _), previous)| point - previous);
    data.extend(words(steps.clone().map(|step| step.x).chain(steps.map(|step| step.y))));
    data.resize(data.len().next_multiple_of(4), 0);
    data
}

/// Whole numbers in 16 bits each, signed or not.
fn words(numbers: impl IntoIterator<Item = f64>) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| (number as i32 as u16).to_be_bytes()).collect()
}
