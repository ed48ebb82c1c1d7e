//! Arrows and zoom lines, which lead from one place to another, in any panel.

use std::collections::HashSet;

use kurbo::{Affine, BezPath, CubicBez, ParamCurve, PathEl, Point, Rect, Size, Vec2};

use super::pencil::{ARROW_SHAFT, Overlay, Pencil, ZOOM_LINE};
use super::route::{self, Map};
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
        let goes_around = matches!(annotation.kind, AnnotationKind::Arrow { bend: None, .. })
            && from.abs_diff(to) > 1;
        room = room.max(if row_of(from) == row_of(to) && !goes_around {
            Size::new(needed(text.width), 0.0)
        } else {
            // The text of an arrow that runs along the gap has only half of it.
            let is_beside =
                row_of(from) == row_of(to) || composition.rows.iter().any(|&count| count > 1);
            let lanes = if goes_around {
                2.0 * (route::LEAST_DISTANCE - CLEARANCE) * pencil.em
            } else {
                0.0
            };
            Size::new(
                0.0,
                needed(lanes.max(if is_beside { 2.0 * text.height } else { text.height })),
            )
        });
    }
    Ok(room)
}

pub(super) fn draw_between_slots(
    composition: &Composition,
    places: &[SlotPlace],
    gap: Size,
    pencil: Pencil<'_>,
    overlay: &mut Overlay,
) -> Result<()> {
    let mut detours = 0;
    let map = Map { composition, places, gap, em: pencil.em };
    let links = || all(composition).filter(|(_, [from, to])| from != to);
    let joined: HashSet<[usize; 2]> =
        links().filter(|(link, _)| joins_centers(link)).map(|(_, slots)| slots).collect();
    links().try_for_each(|(annotation, [from, to])| {
        let ends = [places[from], places[to]];
        let detour = match &annotation.kind {
            AnnotationKind::Arrow { from: start, to: end, bend: None, .. } => {
                map.detour([from, to], End::pair([start, &end.spot], ends).map(End::focus), detours)
            }
            _ => None,
        };
        detours += usize::from(detour.is_some());
        let way = match detour {
            Some(turns) => Way::Around(turns),
            None if joins_centers(annotation) && joined.contains(&[to, from]) => Way::KeepingLeft,
            None => Way::Direct,
        };
        overlay.showing(pencil.shows(annotation.step), |overlay| {
            draw(annotation, ends, way, pencil, overlay)
        })
    })
}

/// Whether it is a straight arrow from one whole panel to another.
fn joins_centers(annotation: &Annotation) -> bool {
    matches!(&annotation.kind, AnnotationKind::Arrow { from, to, bend, .. }
        if bend.unwrap_or(0.0) == 0.0 && from.kind == SpotKind::Whole && to.spot.kind == SpotKind::Whole)
}

/// How an arrow gets from one end to the other.
pub(super) enum Way {
    Direct,
    /// With its text, since another comes the other way.
    KeepingLeft,
    /// By these turns.
    Around(Vec<Point>),
}

/// `places` are those of the slot that it starts from and of the one that it leads to.
pub(super) fn draw(
    annotation: &Annotation,
    places: [SlotPlace; 2],
    way: Way,
    pencil: Pencil<'_>,
    overlay: &mut Overlay,
) -> Result<()> {
    match &annotation.kind {
        AnnotationKind::Arrow { text, from, to, bend } => {
            let ends = End::pair([from, &to.spot], places);
            let course = match way {
                Way::Around(turns) => Some(Course::around(ends, &turns, pencil.em)),
                Way::Direct => Course::direct(ends, bend.unwrap_or(0.0), 0.0, pencil.em),
                Way::KeepingLeft => {
                    Course::direct(ends, 0.0, annotation.size * LANE_OFFSET * pencil.em, pencil.em)
                }
            };
            let Some(Course { shaft, middle, outward }) = course else { return Ok(()) };
            arrow(shaft, annotation, places, pencil, overlay);
            if let Some(text) = text {
                let label = pencil.label(text, annotation.size, annotation.color)?;
                let rect = label.beside(middle + outward * (TEXT_DISTANCE * pencil.em), outward);
                overlay.add_label(label, rect, Some(pencil.page.colors.paper()));
            }
        }
        AnnotationKind::Zoom { from, to } => {
            let rects = End::pair([from, &to.spot], places).map(End::rect);
            let mut lines = BezPath::new();
            tangents(rects).for_each(|line| add_line(&mut lines, line));
            let frames: BezPath = rects.into_iter().flat_map(rect_path).collect();
            let parts = [(lines, 1.0), (frames, FRAME_WEIGHT)].map(|(path, weight)| {
                (path, pencil.pen(annotation.size * weight, annotation.color))
            });
            for (path, pen) in &parts {
                add_halo(path, *pen, places, pencil, overlay);
            }
            for (path, pen) in parts {
                overlay.add_shape(ZOOM_LINE, path, Paint::stroke(pen));
            }
        }
        _ => {}
    }
    Ok(())
}

/// Where the page's color is not known, only the boards in `places` get it.
fn add_halo(
    path: &BezPath,
    pen: Pen,
    places: [SlotPlace; 2],
    pencil: Pencil<'_>,
    overlay: &mut Overlay,
) {
    let width = pen.width + pencil.pen(HALO_WEIGHT, None).width;
    let path = if pencil.shows_what_is_behind() {
        strokes::within(path, &places.map(|place| grow(place.body, pen.width)))
    } else {
        path.clone()
    };
    if !path.is_empty() {
        let pen = Pen { width, color: pencil.page.colors.paper() };
        overlay.add_shape("halo", path, Paint::stroke(pen));
    }
}

#[derive(Clone, Copy)]
struct End<'a> {
    spot: &'a Spot,
    place: SlotPlace,
}

impl<'a> End<'a> {
    fn pair(spots: [&'a Spot; 2], places: [SlotPlace; 2]) -> [Self; 2] {
        [0, 1].map(|end| Self { spot: spots[end], place: places[end] })
    }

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

/// The line of an arrow, and the place and the side for its text.
struct Course {
    shaft: BezPath,
    middle: Point,
    outward: Vec2,
}

impl Course {
    /// It lies `offset` to the left. `None` if both ends are one point.
    fn direct([from, to]: [End<'_>; 2], bend: f64, offset: f64, em: f64) -> Option<Self> {
        let straight =
            Some(to.focus() - from.focus()).filter(|way| way.length() > 0.0)?.normalize();
        let turned = |angle: f64| straight * angle.cos() - straight.turn_90() * angle.sin();
        let (leaving, returning) = (turned(bend), -turned(-bend));
        let (start, end) = (from.exit(leaving, em), to.exit(returning, em));
        let handle = Some(HANDLE * start.distance(end)).filter(|&handle| handle > 0.0)?;
        let left = -(end - start).normalize().turn_90();
        let curve = CubicBez::new(start, start + leaving * handle, end + returning * handle, end);
        let curve = Affine::translate(left * offset) * curve;
        // Text goes on the outside of a bend, and above or to the right of a straight arrow.
        let is_left = if bend == 0.0 {
            offset > 0.0 || left.y < 0.0 || (left.y == 0.0 && left.x > 0.0)
        } else {
            bend > 0.0
        };
        let shaft = BezPath::from_path_segments([curve.into()].into_iter());
        Some(Self { shaft, middle: curve.eval(0.5), outward: if is_left { left } else { -left } })
    }

    fn around([from, to]: [End<'_>; 2], turns: &[Point], em: f64) -> Self {
        let exit = |end: End<'_>, turn: Point| {
            end.exit(Vec2::new(0.0, (turn.y - end.focus().y).signum()), em)
        };
        let (start, end) = (exit(from, turns[0]), exit(to, turns[turns.len() - 1]));
        let is_below_both = turns[0].y > start.y.max(end.y);
        Self {
            shaft: route::rounded(&[&[start], turns, &[end]].concat(), em),
            middle: turns[0].midpoint(turns[1]),
            outward: Vec2::new(0.0, if is_below_both { 1.0 } else { -1.0 }),
        }
    }
}

fn arrow(
    mut shaft: BezPath,
    annotation: &Annotation,
    places: [SlotPlace; 2],
    pencil: Pencil<'_>,
    overlay: &mut Overlay,
) {
    let pen = pencil.pen(annotation.size * ARROW_WEIGHT, annotation.color);
    let (length, mut head) = (annotation.size * HEAD * pencil.em, BezPath::new());
    let last = shaft.segments().last();
    // The shaft ends in the notch of the head.
    match (shaft.elements_mut().last_mut(), last) {
        (Some(PathEl::CurveTo(_, handle, tip)), _) => {
            let direction = (*tip - *handle).normalize();
            let notch = strokes::add_arrowhead(
                &mut head,
                *tip,
                direction,
                length.min(tip.distance(*handle)),
            );
            (*handle, *tip) = (*handle + (notch - *tip), notch);
        }
        (Some(PathEl::LineTo(tip)), Some(last)) => {
            *tip =
                strokes::add_arrowhead(&mut head, *tip, (*tip - last.start()).normalize(), length);
        }
        _ => {}
    }
    add_halo(&shaft, pen, places, pencil, overlay);
    add_halo(&head, Pen { width: 0.0, ..pen }, places, pencil, overlay);
    overlay.add_shape(ARROW_SHAFT, shaft, Paint::stroke(pen));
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
