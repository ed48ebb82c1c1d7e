//! The figures that boards are made of, on top of `kurbo`. The y axis points down.

use kurbo::{BezPath, PathEl, Point, Rect, Vec2};

use crate::tiling::{Cell, Footprint, Gap};

/// The handle of the cubic that best follows a quarter circle of radius 1.
pub(crate) const QUARTER_CIRCLE_HANDLE: f64 = 0.551_915;
/// How many pixels an approximation may stray from its curve.
pub(crate) const CURVE_TOLERANCE: f64 = 0.04;
/// In a huge path it may stray by this share of the size, which bounds the number of lines.
const LEAST_RELATIVE_TOLERANCE: f64 = 1e-8;

/// The rectangle with that top left corner and that size.
pub(crate) fn rect_at(x: f64, y: f64, width: f64, height: f64) -> Rect {
    Rect::new(x, y, x + width, y + height)
}

/// Larger by `amount` on every side; smaller if that is negative.
pub(crate) fn grow(rect: Rect, amount: f64) -> Rect {
    rect.inflate(amount, amount)
}

/// Clockwise from the top left.
pub(crate) fn corners(Rect { x0, y0, x1, y1 }: Rect) -> [Point; 4] {
    [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from)
}

/// The top, right, bottom and left side, each from its smaller end.
pub(crate) fn sides(rect: Rect) -> [[Point; 2]; 4] {
    let [top_left, top_right, bottom_right, bottom_left] = corners(rect);
    [
        [top_left, top_right],
        [top_right, bottom_right],
        [bottom_left, bottom_right],
        [top_left, bottom_left],
    ]
}

/// The corners of the L that is `square` without one quadrant, clockwise. The second is the inner
/// corner, and the fifth the outer one.
pub(crate) fn l_corners(square: Rect, gap: Gap) -> [Point; 6] {
    let left_out = match gap {
        Gap::TopLeft => 0,
        Gap::TopRight => 1,
        Gap::BottomRight => 2,
        Gap::BottomLeft => 3,
    };
    let [missing, next, opposite, previous] =
        [0, 1, 2, 3].map(|step| corners(square)[(left_out + step) % 4]);
    [missing.midpoint(previous), square.center(), missing.midpoint(next), next, opposite, previous]
}

/// Adds a closed polygon. Paths are filled by the nonzero rule, so a hole runs counterclockwise.
pub(crate) fn add_polygon(path: &mut BezPath, corners: impl IntoIterator<Item = Point>) {
    let mut corners = corners.into_iter();
    if let Some(first) = corners.next() {
        // Unlike `line_to`, these calls are inlined.
        path.extend([PathEl::MoveTo(first)]);
        path.extend(corners.map(PathEl::LineTo));
        path.extend([PathEl::ClosePath]);
    }
}

pub(crate) fn add_line(path: &mut BezPath, [from, to]: [Point; 2]) {
    path.extend([PathEl::MoveTo(from), PathEl::LineTo(to)]);
}

pub(crate) fn polygon(corners: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    add_polygon(&mut path, corners);
    path
}

pub(crate) fn rect_path(rect: Rect) -> BezPath {
    polygon(corners(rect))
}

/// An L: `square` without one quadrant.
pub(crate) fn l_path(square: Rect, gap: Gap) -> BezPath {
    polygon(l_corners(square, gap))
}

/// The corners of each loop around a `piece` that just fits into `bounds`.
pub(crate) fn piece_loops(bounds: Rect, piece: Footprint<'_>) -> Vec<Vec<Point>> {
    match piece {
        Footprint::L(shape) => vec![l_corners(bounds, shape.gap).into()],
        Footprint::Other(_, shape) => {
            let cell = bounds.width() / f64::from(piece.bounds().cols);
            let point =
                |Cell { row, col }| bounds.origin() + Vec2::new(col.into(), row.into()) * cell;
            shape
                .loops()
                .into_iter()
                .map(|corners| corners.into_iter().map(point).collect())
                .collect()
        }
    }
}

pub(crate) fn disk_path(center: Point, radius: f64) -> BezPath {
    let handle = QUARTER_CIRCLE_HANDLE;
    let at = |x: f64, y: f64| Point::new(center.x + radius * x, center.y + radius * y);
    let mut path = BezPath::new();
    path.move_to(at(1.0, 0.0));
    for (x, y) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
        path.curve_to(
            at(x - handle * y, y + handle * x),
            at(handle * x - y, handle * y + x),
            at(-y, x),
        );
    }
    path.close_path();
    path
}

/// The band between two circles.
pub(crate) fn ring_path(center: Point, inner: f64, outer: f64) -> BezPath {
    let mut path = disk_path(center, outer);
    path.extend(disk_path(center, inner).reverse_subpaths());
    path
}

/// The part of a filled path that lies in `rect`, with straight lines for its curves.
pub(crate) fn clipped(path: &BezPath, rect: Rect) -> BezPath {
    let mut polygons: Vec<Vec<Point>> = Vec::new();

    let tolerance =
        CURVE_TOLERANCE.max(path.control_box().size().max_side() * LEAST_RELATIVE_TOLERANCE);
    kurbo::flatten(path, tolerance, |element| match (element, polygons.last_mut()) {
        (PathEl::MoveTo(point), _) => polygons.push(vec![point]),
        (PathEl::LineTo(point), Some(polygon)) => polygon.push(point),
        _ => {}
    });
    let mut result = BezPath::new();
    for polygon in polygons {
        let polygon = clip_polygon(&polygon, |point| point.x - rect.x0);
        let polygon = clip_polygon(&polygon, |point| rect.x1 - point.x);
        let polygon = clip_polygon(&polygon, |point| point.y - rect.y0);
        add_polygon(&mut result, clip_polygon(&polygon, |point| rect.y1 - point.y));
    }
    result
}

/// The part of a polygon where `depth` is not negative (Sutherland and Hodgman).
fn clip_polygon(polygon: &[Point], depth: impl Fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (from_depth, to_depth) = (depth(from), depth(to));
        if from_depth >= 0.0 {
            kept.push(from);
        }
        if (from_depth >= 0.0) != (to_depth >= 0.0) {
            kept.push(from.lerp(to, from_depth / (from_depth - to_depth)));
        }
    }
    kept
}
