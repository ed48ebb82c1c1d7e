//! The style `hatch`: line art in which neighbors have different hatchings.
//!
//! Viewers blur or misplace patterns, so each line is cut to the piece here.

use std::f64::consts::FRAC_1_SQRT_2;

use kurbo::{BezPath, Line, ParamCurve, PathEl, Point, Shape as _, Vec2};

use super::halftone::HAIRLINE_SHARE;
use super::line::{MOST_COVERED, outline};
use super::{Body, Rule};
use crate::coloring::Color;
use crate::scene::{CURVE_TOLERANCE, Ink, LeastSize, Pen, Shade, add_line};

/// From one line to the next is about the first number of their widths, along a row of cells. An
/// arm has as many lines as that gives, within these bounds.
const PITCH: f64 = 8.0;
const LINES_AN_ARM: [f64; 2] = [3.0, 48.0];
/// An image has about this many lines across, with at least that many of the finest detail between them.
const ENGRAVED_LINES_ACROSS: f64 = 250.0;
const ENGRAVED_PITCH: f64 = 5.0;
/// A dot is this many times as wide as a line.
const DOT_WIDTH: f64 = 1.7;

/// In arms. The round corners of an L that is millions of pages wide would otherwise have millions
/// of sides, and each line is tried against all.
const FINEST_TOLERANCE: f64 = 1e-6;

/// Parallel lines are those along which the dot product with one of these is constant.
const RISING: Vec2 = Vec2::new(1.0, 1.0);
const FALLING: Vec2 = Vec2::new(1.0, -1.0);
const LEVEL: Vec2 = Vec2::new(0.0, 1.0);
const UPRIGHT: Vec2 = Vec2::new(1.0, 0.0);

/// The sets of lines in each hatching. The one that has none is dotted.
const HATCHINGS: [&[Vec2]; 7] =
    [&[RISING], &[FALLING], &[], &[LEVEL], &[UPRIGHT], &[RISING, FALLING], &[LEVEL, UPRIGHT]];

pub(super) const RULE: Rule = Rule {
    phrase: "hatched, with neighbors in different hatchings",
    least_arm: LeastSize { pixels: 12.0, points: 4.0 },
    is_patterned: true,
    segments_a_piece: 80,
    parts,
    ..super::line::RULE
};

fn parts(body: &Body) -> Vec<(BezPath, Ink)> {
    if let Some((ink, strength)) = body.tone {
        return engraved(body, ink, strength);
    }
    let ground = (body.contour.path(), Ink::Fill(Shade::Own));
    let Some(pen) = body.fine_pen else { return vec![ground] };
    let [fewest, most] = LINES_AN_ARM;
    let lines = (body.arm / (PITCH * pen.width)).round().clamp(fewest, most);
    // Should there be more classes than hatchings, those come again with more lines.
    let pitch = body.arm / (lines * (1 + body.pattern / HATCHINGS.len()) as f64);
    let normals = HATCHINGS[body.pattern % HATCHINGS.len()];
    if normals.is_empty() {
        return vec![ground, dots(body, pitch, pen)];
    }
    vec![ground, lines_of(body, normals, pitch, pen)]
}

/// A piece of an image, whose slanted lines are as heavy as that is dark.
fn engraved(body: &Body, ink: Color, strength: f64) -> Vec<(BezPath, Ink)> {
    let wanted = (body.span / ENGRAVED_LINES_ACROSS).max(ENGRAVED_PITCH * body.least_detail);
    let pitch = body.arm / (body.arm / wanted).round().clamp(1.0, LINES_AN_ARM[1]);
    let width = MOST_COVERED * strength * pitch * FRAC_1_SQRT_2;
    // The outline is wide enough to take the ends of the lines.
    let mut parts = vec![(outline(body, strength * width / 2.0), Ink::Plain(ink))];
    if width >= HAIRLINE_SHARE * body.least_detail {
        parts.push(lines_of(body, HATCHINGS[body.pattern % 2], pitch, Pen { width, color: ink }));
    }
    parts
}

fn lines_of(body: &Body, normals: &[Vec2], pitch: f64, pen: Pen) -> (BezPath, Ink) {
    // The square caps of slanted lines then end under the border.
    let sides = sides_of(&body.contour.inset(FRAC_1_SQRT_2 * pen.width).path(), body.arm);
    let count = (body.length / pitch).round() as i32;
    let mut path = BezPath::new();
    for &normal in normals {
        for index in -count..2 * count {
            let ends = crossings(&sides, normal, (f64::from(index) + 0.5) * pitch);
            ends.as_chunks().0.iter().for_each(|&line| add_line(&mut path, line));
        }
    }
    (path, Ink::Stroke(pen))
}

/// Each dot is a square: a line that is nothing but its caps.
fn dots(body: &Body, pitch: f64, pen: Pen) -> (BezPath, Ink) {
    let pen = Pen { width: DOT_WIDTH * pen.width, ..pen };
    let inside = body.contour.inset(pen.width / 2.0).path();
    // Viewers drop a line of no length.
    let half = Vec2::new(pen.width / 20.0, 0.0);
    let count = (body.length / pitch).round() as u32;
    let along = || (0..count).map(|index| (f64::from(index) + 0.5) * pitch);
    let mut path = BezPath::new();
    for center in along().flat_map(|y| along().map(move |x| Point::new(x, y))) {
        if inside.contains(center) {
            add_line(&mut path, [center - half, center + half]);
        }
    }
    (path, Ink::Stroke(pen))
}

fn sides_of(outline: &BezPath, arm: f64) -> Vec<Line> {
    let mut flat = BezPath::new();
    let tolerance = CURVE_TOLERANCE.max(FINEST_TOLERANCE * arm);
    kurbo::flatten(outline, tolerance, |element: PathEl| flat.push(element));
    flat.segments().map(|side| Line::new(side.start(), side.end())).collect()
}

/// Where a line enters and leaves what has these `sides`, in order. Its points give `offset` with `normal`.
fn crossings(sides: &[Line], normal: Vec2, offset: f64) -> Vec<Point> {
    let mut points = Vec::new();
    for &Line { p0: from, p1: to } in sides {
        let [before, after] = [from, to].map(|point| point.to_vec2().dot(normal) - offset);
        if (before < 0.0) != (after < 0.0) {
            points.push(from.lerp(to, before / (before - after)));
        }
    }
    points.sort_by(|a, b| a.to_vec2().cross(normal).total_cmp(&b.to_vec2().cross(normal)));
    points
}
