//! The outline of a piece: a polygon of right angles, which can be shrunk and rounded exactly.

use kurbo::{BezPath, CubicBez, ParamCurve, PathEl, Point, Vec2};

use crate::scene::{QUARTER_CIRCLE_HANDLE, corners, piece_loops, rect_at};
use crate::tiling::Footprint;

/// A corner's arc, or half of it, as positions along it. Some run backward.
const WHOLE: [f64; 2] = [0.0, 1.0];
const FIRST_HALF: [f64; 2] = [0.0, 0.5];
const SECOND_HALF: [f64; 2] = [0.5, 1.0];
const FIRST_HALF_BACKWARD: [f64; 2] = [0.5, 0.0];
const SECOND_HALF_BACKWARD: [f64; 2] = [1.0, 0.5];

#[derive(Debug, Clone, Copy)]
struct Corner {
    at: Point,
    /// The directions, of length 1, of the side that ends here and of the one that starts here.
    incoming: Vec2,
    outgoing: Vec2,
    radius: f64,
    /// The index of the corner at the end of that side.
    next: usize,
}

impl Corner {
    /// The inner corner of an L is not.
    fn is_convex(self) -> bool {
        self.incoming.cross(self.outgoing) > 0.0
    }

    fn arc(self) -> CubicBez {
        let Self { at, incoming, outgoing, radius, .. } = self;
        let handle = radius * (1.0 - QUARTER_CIRCLE_HANDLE);
        CubicBez::new(
            at - incoming * radius,
            at - incoming * handle,
            at + outgoing * handle,
            at + outgoing * radius,
        )
    }

    /// Continues `path` with a share of the arc.
    fn add_to(self, path: &mut BezPath, [from, to]: [f64; 2]) {
        let arc = self.arc().subsegment(from..to);
        if matches!(path.elements().last(), None | Some(PathEl::ClosePath)) {
            path.move_to(arc.p0)
        } else {
            path.line_to(arc.p0)
        }
        if self.radius > 0.0 {
            path.curve_to(arc.p1, arc.p2, arc.p3);
        }
    }
}

/// It runs clockwise, and then counterclockwise around any holes. Side `i` starts at corner `i`.
#[derive(Debug, Clone)]
pub(super) struct Contour(Vec<Corner>);

impl Contour {
    /// A piece with arms of that width, in a rectangle whose top left is the origin.
    pub(super) fn of_piece(arm: f64, piece: Footprint<'_>) -> Self {
        let size = piece.bounds().rect().size() * arm;
        Self::through(&piece_loops(size.to_rect(), piece))
    }

    pub(super) fn of_square(side: f64) -> Self {
        Self::through(&[corners(rect_at(0.0, 0.0, side, side)).into()])
    }

    fn through(loops: &[Vec<Point>]) -> Self {
        let mut corners: Vec<Corner> = Vec::new();
        for points in loops {
            let (first, count) = (corners.len(), points.len());
            let direction = |side: usize| {
                (points[(side + 1) % count] - points[side % count]).normalize().round()
            };
            corners.extend(points.iter().enumerate().map(|(index, &at)| Corner {
                at,
                incoming: direction(index + count - 1),
                outgoing: direction(index),
                radius: 0.0,
                next: first + (index + 1) % count,
            }));
        }
        Self(corners)
    }

    pub(super) fn rounded(mut self, convex: f64, concave: f64) -> Self {
        for corner in &mut self.0 {
            corner.radius = if corner.is_convex() { convex } else { concave };
        }
        self
    }

    /// The parallel contour that lies `depth` inside this one, or outside if that is negative.
    /// Arcs keep their centers, and sharp corners stay sharp.
    pub(super) fn inset(&self, depth: f64) -> Self {
        let moved = |&corner: &Corner| {
            let change = if corner.is_convex() { -depth } else { depth };
            Corner {
                at: corner.at + (corner.incoming + corner.outgoing).turn_90() * depth,
                radius: if corner.radius > 0.0 { (corner.radius + change).max(0.0) } else { 0.0 },
                ..corner
            }
        };
        Self(self.0.iter().map(moved).collect())
    }

    pub(super) fn path(&self) -> BezPath {
        let mut path = BezPath::new();
        for (index, corner) in self.0.iter().enumerate() {
            corner.add_to(&mut path, WHOLE);
            if corner.next < index {
                path.close_path();
            }
        }
        path
    }

    pub(super) fn side_count(&self) -> usize {
        self.0.len()
    }

    /// The direction that a side faces.
    pub(super) fn outward(&self, side: usize) -> Vec2 {
        -self.0[side].outgoing.turn_90()
    }

    /// The area between one side and the same side of `inner`, from the middle of one corner to
    /// the middle of the next.
    pub(super) fn band_to(&self, inner: &Self, side: usize) -> BezPath {
        let next = self.0[side].next;
        let mut path = BezPath::new();
        self.0[side].add_to(&mut path, SECOND_HALF);
        self.0[next].add_to(&mut path, FIRST_HALF);
        inner.0[next].add_to(&mut path, FIRST_HALF_BACKWARD);
        inner.0[side].add_to(&mut path, SECOND_HALF_BACKWARD);
        path.close_path();
        path
    }
}
