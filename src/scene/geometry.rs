//! Points, rectangles and paths on a page, with y downward.

use crate::tiling::Gap;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub(crate) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(crate) fn shifted(self, by: Self) -> Self {
        Self::new(self.x + by.x, self.y + by.y)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(crate) struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub(crate) const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    pub(crate) fn origin(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub(crate) fn right(self) -> f64 {
        self.x + self.width
    }

    pub(crate) fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub(crate) fn center(self) -> Point {
        Point::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Larger by `amount` on every side; smaller if that is negative.
    pub(crate) fn grown(self, amount: f64) -> Self {
        Self::new(
            self.x - amount,
            self.y - amount,
            self.width + 2.0 * amount,
            self.height + 2.0 * amount,
        )
    }

    pub(crate) fn shifted(self, by: Point) -> Self {
        Self { x: self.x + by.x, y: self.y + by.y, ..self }
    }

    /// Clockwise from the top left.
    pub(crate) fn corners(self) -> [Point; 4] {
        let (right, bottom) = (self.right(), self.bottom());
        [
            self.origin(),
            Point::new(right, self.y),
            Point::new(right, bottom),
            Point::new(self.x, bottom),
        ]
    }

    /// The corners of the L that is this square without one quadrant, clockwise.
    pub(crate) fn piece_corners(self, gap: Gap) -> [Point; 6] {
        let (corners, left_out) = (self.corners(), [0, 1, 3, 2][gap as usize]);
        let corner = |step: usize| corners[(left_out + step) % 4];
        let halfway =
            |to: Point| Point::new((corner(0).x + to.x) / 2.0, (corner(0).y + to.y) / 2.0);
        [halfway(corner(3)), self.center(), halfway(corner(1)), corner(1), corner(2), corner(3)]
    }

    /// The top, right, bottom and left side, each from its smaller end.
    pub(crate) fn sides(self) -> [[Point; 2]; 4] {
        let [a, b, c, d] = self.corners();
        [[a, b], [b, c], [d, c], [a, d]]
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    Cubic(Point, Point, Point),
    Close,
}

/// Filled by the nonzero rule: a hole runs counterclockwise.
#[derive(Debug, Clone, PartialEq, Default)]
pub(crate) struct Path(pub Vec<Segment>);

impl Path {
    pub(crate) fn of_rect(rect: Rect) -> Self {
        let mut path = Self::default();
        path.polygon(rect.corners());
        path
    }

    pub(crate) fn polygon(&mut self, corners: impl IntoIterator<Item = Point>) {
        let segment =
            |(index, point)| if index == 0 { Segment::Move(point) } else { Segment::Line(point) };
        self.0.extend(corners.into_iter().enumerate().map(segment));
        self.0.push(Segment::Close);
    }

    pub(crate) fn line(&mut self, [from, to]: [Point; 2]) {
        self.0.extend([Segment::Move(from), Segment::Line(to)]);
    }

    /// An L: `square` without one quadrant.
    pub(crate) fn of_piece(square: Rect, gap: Gap) -> Self {
        let mut path = Self::default();
        path.polygon(square.piece_corners(gap));
        path
    }

    /// The band between two circles.
    pub(crate) fn ring(center: Point, inner: f64, outer: f64) -> Self {
        /// The handle of the cubic that best follows a quarter circle.
        const KAPPA: f64 = 0.551_915;
        let mut path = Self::default();
        for (radius, turn) in [(outer, 1.0), (inner, -1.0)] {
            let at =
                |x: f64, y: f64| Point::new(center.x + radius * x, center.y + radius * y * turn);
            path.0.push(Segment::Move(at(1.0, 0.0)));
            for (x, y) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
                path.0.push(Segment::Cubic(
                    at(x - KAPPA * y, y + KAPPA * x),
                    at(KAPPA * x - y, KAPPA * y + x),
                    at(-y, x),
                ));
            }
            path.0.push(Segment::Close);
        }
        path
    }

    pub(crate) fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        let segment = |segment: &Segment| match *segment {
            Segment::Move(point) => Segment::Move(map(point)),
            Segment::Line(point) => Segment::Line(map(point)),
            Segment::Cubic(a, b, c) => Segment::Cubic(map(a), map(b), map(c)),
            Segment::Close => Segment::Close,
        };
        Self(self.0.iter().map(segment).collect())
    }

    /// A rectangle that holds the path and its handles.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let mut points = self
            .0
            .iter()
            .flat_map(|segment| match *segment {
                Segment::Move(point) | Segment::Line(point) => [Some(point), None, None],
                Segment::Cubic(a, b, c) => [Some(a), Some(b), Some(c)],
                Segment::Close => [None; 3],
            })
            .flatten();
        let first = points.next()?;
        let (low, high) = points.fold((first, first), |(low, high), Point { x, y }| {
            (Point::new(low.x.min(x), low.y.min(y)), Point::new(high.x.max(x), high.y.max(y)))
        });
        Some(Rect::new(low.x, low.y, high.x - low.x, high.y - low.y))
    }
}
