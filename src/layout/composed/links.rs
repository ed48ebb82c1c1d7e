//! Arrows and zoom lines, which lead from one place to another, in any panel.

use std::collections::HashSet;

use kurbo::{Affine, BezPath, CubicBez, ParamCurve, Point, Rect, Size, Vec2};

use super::pencil::{Overlay, Pencil};
use super::{SlotPlace, strokes};
use crate::error::Result;
use crate::figure::composition::{Annotation, AnnotationKind, Composition, Spot, SpotKind};
use crate::scene::{Paint, Pen, add_line, corners, grow, rect_path};

/// In ems: the length of an arrowhead, the space between a whole panel and an arrow, that between
/// an arrow and its text, and the shortest arrow between panels.
const HEAD: f64 = 0.7;
const CLEARANCE: f64 = 0.5;
const TEXT_DISTANCE: f64 = 0.3;
const SHORTEST: f64 = 2.2;
/// In ems: how far each of two opposite arrows between panels moves to its left.
const LANE_OFFSET: f64 = 0.35;
/// An arrow stops short of the center of a cell by this share of a cell, which leaves room for a mark.
const CELL_CLEARANCE: f64 = 0.22;
/// The handles of a bent arrow are this share of its length, as in TikZ.
const HANDLE: f64 = 0.39;
/// The weights of pens, in thin lines. A halo in the page's color keeps a line visible on any piece.
const ARROW_WEIGHT: f64 = 1.6;
const FRAME_WEIGHT: f64 = 2.2;
const HALO_WEIGHT: f64 = 2.0;
/// A corner that is this many pixels off a line still lies on it.
const ON_LINE: f64 = 1e-6;

/// Each link, with the slot that it starts from and the one that it leads to.
fn all(composition: &Composition) -> impl Iterator<Item = (&Annotation, [usize; 2])> {
    composition.slots.iter().enumerate().flat_map(|(index, slot)| {
        slot.annotations.iter().filter_map(move |annotation| match &annotation.kind {
            AnnotationKind::Arrow { to, .. } | AnnotationKind::Zoom { to, .. } => {
                Some((annotation, [index, to.slot]))
            }
            _ => None,
        })
    })
}

pub(super) fn are_drawn(composition: &Composition) -> bool {
    all(composition).next().is_some()
}

/// The space between columns, and between rows, that the links between panels need.
pub(super) fn room(composition: &Composition, pencil: Pencil<'_>) -> Result<Size> {
    let row_of = |slot: usize| composition.slots_by_row().position(|row| row.contains(&slot));
    let mut room = Size::ZERO;
    for (annotation, [from, to]) in all(composition).filter(|(_, [from, to])| from != to) {
        let text = match &annotation.kind {
            AnnotationKind::Arrow { text: Some(text), .. } => {
                pencil.label(text, annotation.size, None)?.size()
            }
            _ => Size::ZERO,
        };
        let shortest = annotation.size.max(1.0) * SHORTEST * pencil.em;
        let needed = |text: f64| text.max(shortest) + 2.0 * CLEARANCE * pencil.em;
        room = room.max(if row_of(from) == row_of(to) {
            Size::new(needed(text.width), 0.0)
        } else {
            Size::new(0.0, needed(text.height))
        });
    }
    Ok(room)
}

pub(super) fn draw_between_slots(
    composition: &Composition,
    places: &[SlotPlace],
    pencil: Pencil<'_>,
    overlay: &mut Overlay,
) -> Result<()> {
    let links = || all(composition).filter(|(_, [from, to])| from != to);
    let joined: HashSet<[usize; 2]> =
        links().filter(|(link, _)| joins_centers(link)).map(|(_, slots)| slots).collect();
    links().try_for_each(|(annotation, [from, to])| {
        let has_opposite = joins_centers(annotation) && joined.contains(&[to, from]);
        draw(annotation, [places[from], places[to]], has_opposite, pencil, overlay)
    })
}

/// Whether it is a straight arrow from one whole panel to another.
fn joins_centers(annotation: &Annotation) -> bool {
    matches!(&annotation.kind, AnnotationKind::Arrow { from, to, bend, .. }
        if *bend == 0.0 && from.kind == SpotKind::Whole && to.spot.kind == SpotKind::Whole)
}

/// `places` are those of the slot that it starts from and of the one that it leads to. An arrow
/// that `has_opposite` keeps to its left, with its text.
pub(super) fn draw(
    annotation: &Annotation,
    places: [SlotPlace; 2],
    has_opposite: bool,
    pencil: Pencil<'_>,
    overlay: &mut Overlay,
) -> Result<()> {
    match &annotation.kind {
        AnnotationKind::Arrow { text, from, to, bend } => {
            let ends =
                [End { spot: from, place: places[0] }, End { spot: &to.spot, place: places[1] }];
            let Some(curve) = course(ends, *bend, pencil.em) else { return Ok(()) };
            let left = -(curve.p3 - curve.p0).normalize().turn_90();
            let offset = if has_opposite { annotation.size * LANE_OFFSET * pencil.em } else { 0.0 };
            let curve = Affine::translate(left * offset) * curve;
            arrow(curve, annotation, pencil, overlay);
            if let Some(text) = text {
                let label = pencil.label(text, annotation.size, annotation.color)?;
                // Text goes on the outside of a bend, and above or to the right of a straight arrow.
                let is_left = if *bend == 0.0 {
                    has_opposite || left.y < 0.0 || (left.y == 0.0 && left.x > 0.0)
                } else {
                    *bend > 0.0
                };
                let outward = if is_left { left } else { -left };
                let rect =
                    label.beside(curve.eval(0.5) + outward * (TEXT_DISTANCE * pencil.em), outward);
                overlay.add_label(label, rect, Some(pencil.page.colors.paper()));
            }
        }
        AnnotationKind::Zoom { from, to } => {
            let rects =
                [End { spot: from, place: places[0] }, End { spot: &to.spot, place: places[1] }]
                    .map(End::rect);
            let mut lines = BezPath::new();
            tangents(rects).for_each(|line| add_line(&mut lines, line));
            let frames: BezPath = rects.into_iter().flat_map(rect_path).collect();
            let parts = [(lines, 1.0), (frames, FRAME_WEIGHT)].map(|(path, weight)| {
                (path, pencil.pen(annotation.size * weight, annotation.color))
            });
            for (path, pen) in &parts {
                overlay.add_shape("halo", path.clone(), Paint::stroke(halo(*pen, pencil)));
            }
            for (path, pen) in parts {
                overlay.add_shape("zoom", path, Paint::stroke(pen));
            }
        }
        _ => {}
    }
    Ok(())
}

fn halo(pen: Pen, pencil: Pencil<'_>) -> Pen {
    Pen {
        width: pen.width + pencil.pen(HALO_WEIGHT, None).width,
        color: pencil.page.colors.paper(),
    }
}

#[derive(Clone, Copy)]
struct End<'a> {
    spot: &'a Spot,
    place: SlotPlace,
}

impl End<'_> {
    fn rect(self) -> Rect {
        if self.spot.kind == SpotKind::Whole {
            self.place.body
        } else {
            self.place.rect(self.spot.bounds())
        }
    }

    fn focus(self) -> Point {
        if self.spot.kind == SpotKind::Whole {
            self.place.body.center()
        } else {
            self.place.point(self.spot.focus)
        }
    }

    /// Where an arrow ends that leaves the focus along the unit vector `direction`.
    fn exit(self, direction: Vec2, em: f64) -> Point {
        let focus = self.focus();
        let distance = match self.spot.kind {
            SpotKind::Corner => 0.0,
            SpotKind::Cells => CELL_CLEARANCE * self.place.cell,
            SpotKind::Whole => {
                let outer = grow(self.place.outer, CLEARANCE * em) - focus.to_vec2();
                let across = (outer.x0 / direction.x).max(outer.x1 / direction.x);
                across.min((outer.y0 / direction.y).max(outer.y1 / direction.y))
            }
        };
        focus + direction * distance
    }
}

/// `None` if both ends are one point.
fn course([from, to]: [End<'_>; 2], bend: f64, em: f64) -> Option<CubicBez> {
    let straight = Some(to.focus() - from.focus()).filter(|way| way.length() > 0.0)?.normalize();
    let turned = |angle: f64| straight * angle.cos() - straight.turn_90() * angle.sin();
    let (leaving, returning) = (turned(bend), -turned(-bend));
    let (start, end) = (from.exit(leaving, em), to.exit(returning, em));
    let handle = HANDLE * start.distance(end);
    (handle > 0.0)
        .then(|| CubicBez::new(start, start + leaving * handle, end + returning * handle, end))
}

fn arrow(curve: CubicBez, annotation: &Annotation, pencil: Pencil<'_>, overlay: &mut Overlay) {
    let pen = pencil.pen(annotation.size * ARROW_WEIGHT, annotation.color);
    let mut head = BezPath::new();
    let length = (annotation.size * HEAD * pencil.em).min(curve.p3.distance(curve.p2));
    let notch =
        strokes::add_arrowhead(&mut head, curve.p3, (curve.p3 - curve.p2).normalize(), length);
    let mut shaft = BezPath::new();
    shaft.move_to(curve.p0);
    shaft.curve_to(curve.p1, curve.p2 + (notch - curve.p3), notch);
    overlay.add_shape("halo", shaft.clone(), Paint::stroke(halo(pen, pencil)));
    overlay.add_shape("halo", head.clone(), Paint::stroke(halo(Pen { width: 0.0, ..pen }, pencil)));
    overlay.add_shape("arrow", shaft, Paint::stroke(pen));
    overlay.add_shape("arrowhead", head, Paint::fill(pen.color));
}

/// The two shortest lines from a corner of one rectangle to one of the other that cut neither.
fn tangents(rects: [Rect; 2]) -> impl Iterator<Item = [Point; 2]> {
    let [near, far] = rects.map(corners);
    [1.0, -1.0].into_iter().filter_map(move |side: f64| {
        let lines = near.into_iter().flat_map(|from| far.map(|to| [from, to]));
        let has_all_on_side = |&[from, to]: &[Point; 2]| {
            let along = (to - from).normalize();
            near.iter().chain(&far).all(|&corner| side * along.cross(corner - from) >= -ON_LINE)
        };
        lines
            .filter(has_all_on_side)
            .min_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])))
    })
}
