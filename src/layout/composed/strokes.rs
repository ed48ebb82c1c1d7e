//! The outlines of arrowheads, braces and marks, and the parts of a line.

use kurbo::{BezPath, Line, ParamCurve, PathSeg, Point, Rect, Vec2};

use crate::figure::composition::MarkShape;
use crate::scene::{add_line, add_polygon, disk_path, rect_path, sides};

/// As shares of an arrowhead's length: half its width, and where its notch lies from the tip.
const HEAD_HALF_WIDTH: f64 = 0.36;
const HEAD_NOTCH: f64 = 0.72;
/// The curls of a brace are this share of its depth long.
const BRACE_CURL: f64 = 0.6;
/// A ring and a cross are this many times as large as a dot.
const OPEN_MARK_SCALE: f64 = 1.3;

/// Adds an arrowhead that points along the unit vector `direction`, and returns where its shaft ends.
pub(super) fn add_arrowhead(path: &mut BezPath, tip: Point, direction: Vec2, length: f64) -> Point {
    let (back, aside) =
        (tip - direction * length, direction.turn_90() * (HEAD_HALF_WIDTH * length));
    let notch = tip - direction * (HEAD_NOTCH * length);
    add_polygon(path, [tip, back + aside, notch, back - aside]);
    notch
}

/// A brace between two points, whose tip lies `depth` from the middle between them.
pub(super) fn brace([from, to]: [Point; 2], depth: Vec2) -> BezPath {
    let middle = from.midpoint(to);
    let mut path = BezPath::new();
    for end in [from, to] {
        let curl = (middle - end).normalize()
            * (depth.length() * BRACE_CURL).min(end.distance(middle) / 2.0);
        let (start, stop) = (end + depth / 2.0, middle + depth / 2.0);
        path.move_to(end);
        path.quad_to(start, start + curl);
        path.line_to(stop - curl);
        path.quad_to(stop, middle + depth);
    }
    path
}

/// Whether the mark is a line to stroke, and not an area to fill.
pub(super) fn is_open(shape: MarkShape) -> bool {
    matches!(shape, MarkShape::Ring | MarkShape::Cross)
}

/// `radius` is that of a dot.
pub(super) fn mark(shape: MarkShape, center: Point, radius: f64) -> BezPath {
    match shape {
        MarkShape::Dot => disk_path(center, radius),
        MarkShape::Square => {
            rect_path(Rect::from_center_size(center, (2.0 * radius, 2.0 * radius)))
        }
        MarkShape::Ring => disk_path(center, OPEN_MARK_SCALE * radius),
        MarkShape::Cross => {
            let mut path = BezPath::new();
            for arm in [Vec2::new(1.0, 1.0), Vec2::new(1.0, -1.0)]
                .map(|arm| arm * OPEN_MARK_SCALE * radius)
            {
                add_line(&mut path, [center - arm, center + arm]);
            }
            path
        }
    }
}

/// The parts of `path` that lie in any of `rects`.
pub(super) fn within(path: &BezPath, rects: &[Rect]) -> BezPath {
    let parts = path.segments().flat_map(|segment| {
        let edges = rects.iter().flat_map(|&rect| sides(rect));
        let crossings = edges.flat_map(|[from, to]| segment.intersect_line(Line::new(from, to)));
        let mut cuts: Vec<f64> = crossings.map(|at| at.segment_t).chain([0.0, 1.0]).collect();
        cuts.sort_by(f64::total_cmp);
        cuts.windows(2).map(|ends| segment.subsegment(ends[0]..ends[1])).collect::<Vec<_>>()
    });
    let is_inside = |part: &PathSeg| rects.iter().any(|rect| rect.contains(part.eval(0.5)));
    BezPath::from_path_segments(parts.filter(is_inside))
}
