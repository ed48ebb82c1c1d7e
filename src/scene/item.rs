//! The things that a scene is made of.

use kurbo::{Affine, BezPath, Point, Rect, Size, Vec2};

use super::bitmap::Bitmap;
use super::chart::Chart;
use super::geometry::{CURVE_TOLERANCE, grow};
use super::grid::GridItem;
use super::mosaic::Mosaic;
use crate::coloring::{Color, Role};
use crate::error::Result;
use crate::text::{ShapedLine, TextStyle};

#[derive(Debug, Clone)]
pub(crate) enum Item {
    Grid(Box<GridItem>),
    Mosaic(Box<Mosaic>),
    Lines(Lines),
    /// A rectangle whose edges fall on whole pixels in a raster.
    Fill(Rect, Color),
    Shape(Shape),
    Text(Text),
    Bitmap(Bitmap),
    Chart(Box<Chart>),
    /// It draws nothing. In formats that have links, a click within it opens the address.
    Link(Rect, String),
}

impl Item {
    pub(crate) fn as_text(&self) -> Option<&Text> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// About where it draws: strokes and tall letters may reach a little farther.
    pub(crate) fn bounds(&self) -> Rect {
        match self {
            Self::Grid(grid) => grid.placement.bounds(),
            Self::Mosaic(mosaic) => mosaic.placement.bounds(),
            Self::Chart(_) => Rect::ZERO,
            Self::Lines(lines) => {
                let segments = lines.segments.iter().map(|&[from, to]| Rect::from_points(from, to));
                grow(
                    segments.reduce(|all, one| all.union(one)).unwrap_or_default(),
                    lines.pen.width / 2.0,
                )
            }
            Self::Fill(rect, _) | Self::Link(rect, _) => *rect,
            Self::Shape(shape) => shape.path.control_box(),
            Self::Text(text) => {
                let Point { x, y } = text.start();
                let (above, below) =
                    (text.line.ascent.max(text.line.cap_height), text.line.descent);
                Rect::new(x, y - above * text.size, x + text.width(), y + below * text.size)
            }
            Self::Bitmap(bitmap) => bitmap.rect,
        }
    }

    pub(crate) fn translate(&mut self, by: Vec2) {
        match self {
            Self::Grid(grid) => grid.placement.origin += by,
            Self::Mosaic(mosaic) => mosaic.placement.origin += by,
            Self::Chart(chart) => chart.placement.origin += by,
            Self::Lines(lines) => lines.segments.iter_mut().flatten().for_each(|end| *end += by),
            Self::Fill(rect, _) | Self::Link(rect, _) => *rect = *rect + by,
            Self::Shape(shape) => shape.path.apply_affine(Affine::translate(by)),
            Self::Text(text) => text.at += by,
            Self::Bitmap(bitmap) => bitmap.rect = bitmap.rect + by,
        }
    }
}

/// A line's width and color. Lines have square caps and mitered corners.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pen {
    pub width: f64,
    pub color: Color,
}

impl Pen {
    /// The area that it covers along `path`.
    pub(crate) fn outline_of(self, path: &BezPath) -> BezPath {
        let stroke = kurbo::Stroke::new(self.width)
            .with_caps(kurbo::Cap::Square)
            .with_join(kurbo::Join::Miter);
        kurbo::stroke(path, &stroke, &kurbo::StrokeOpts::default(), CURVE_TOLERANCE)
    }

    /// Whether it is under a pixel wide. A raster then draws it one pixel wide, and that much fainter.
    pub(crate) fn is_faint(self) -> bool {
        /// The eye misses nothing that is this near to a whole pixel.
        const NEARLY_A_PIXEL: f64 = 0.9;
        self.width < NEARLY_A_PIXEL
    }

    /// Whether, in whole pixels, it would cover most of a cell of that size.
    pub(crate) fn swallows_in_raster(self, cell: f64) -> bool {
        !self.is_faint() && self.width.round() > cell / 2.0
    }
}

/// Horizontal and vertical lines, each from its smaller end. In a raster they lie on whole pixels.
/// One that would hang over the edge of the page moves in, so that it keeps its whole width.
#[derive(Debug, Clone)]
pub(crate) struct Lines {
    /// What vector editors call it.
    pub name: &'static str,
    pub segments: Vec<[Point; 2]>,
    pub pen: Pen,
    /// A raster leaves them out, since they would swallow the cells beside them.
    pub is_vector_only: bool,
}

impl Lines {
    pub(crate) fn new(name: &'static str, segments: Vec<[Point; 2]>, pen: Pen) -> Self {
        Self { name, segments, pen, is_vector_only: false }
    }

    /// Lines that continue the border between cells of that size, and show only where it does.
    pub(crate) fn border(
        name: &'static str,
        segments: Vec<[Point; 2]>,
        pen: Pen,
        cell: f64,
    ) -> Self {
        Self { is_vector_only: pen.swallows_in_raster(cell), ..Self::new(name, segments, pen) }
    }
}

/// Any path, with smooth edges: filled, and then stroked.
#[derive(Debug, Clone)]
pub(crate) struct Shape {
    /// What vector editors call it.
    pub name: &'static str,
    pub path: BezPath,
    pub paint: Paint,
}

impl Shape {
    pub(crate) fn filled(name: &'static str, path: BezPath, color: Color) -> Self {
        Self { name, path, paint: Paint::fill(color) }
    }
}

/// How a path is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Paint {
    pub fill: Option<Color>,
    /// A stroke is always a line.
    pub fill_role: Role,
    pub stroke: Option<Pen>,
    /// From 0 to 1, of the fill and of the stroke, each by itself.
    pub opacity: f64,
    /// The fill follows the even-odd rule, in place of the nonzero rule.
    pub is_even_odd: bool,
}

impl Paint {
    pub(crate) fn fill(color: Color) -> Self {
        Self {
            fill: Some(color),
            fill_role: Role::Area,
            stroke: None,
            opacity: 1.0,
            is_even_odd: false,
        }
    }

    /// The fill of a glyph's outline.
    pub(crate) fn text(color: Color) -> Self {
        Self { fill_role: Role::Line, ..Self::fill(color) }
    }

    pub(crate) fn stroke(pen: Pen) -> Self {
        Self {
            fill: None,
            fill_role: Role::Area,
            stroke: Some(pen),
            opacity: 1.0,
            is_even_odd: false,
        }
    }

    pub(crate) fn is_translucent(self) -> bool {
        self.opacity < 1.0
    }
}

/// Which point of a line of text its position gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// How far along a width the anchor lies.
    pub(crate) fn fraction(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

/// One line of text.
#[derive(Debug, Clone)]
pub(crate) struct Text {
    pub line: ShapedLine,
    /// A point on the baseline.
    pub at: Point,
    pub anchor: Anchor,
    pub size: f64,
    pub color: Color,
}

impl Text {
    /// Sets `text` with `at` on its baseline.
    pub(crate) fn new(text: &str, style: TextStyle<'_>, at: Point, anchor: Anchor) -> Result<Self> {
        Ok(Self { line: style.shape(text)?, at, anchor, size: style.size, color: style.color })
    }

    /// Moves the text down, so that its position lies at half the height of its capitals.
    pub(crate) fn centered_vertically(mut self) -> Self {
        self.at.y += self.size * self.line.cap_height / 2.0;
        self
    }

    pub(crate) fn width(&self) -> f64 {
        self.line.width * self.size
    }

    /// The left end of the baseline.
    pub(crate) fn start(&self) -> Point {
        Point::new(self.at.x - self.width() * self.anchor.fraction(), self.at.y)
    }

    /// A rectangle that holds all of its ink, found without the glyphs' outlines.
    pub(crate) fn reach(&self) -> Rect {
        /// No glyph's ink is farther from its origin, in ems.
        const GLYPH_REACH: f64 = 3.0;
        let origins =
            self.line.glyphs.iter().map(|glyph| self.start() + glyph.at.to_vec2() * self.size);
        let bounds = origins.fold(
            Rect::from_origin_size(self.start(), Size::new(self.width(), 0.0)),
            |bounds, at| bounds.union_pt(at),
        );
        let bounds = self.rules().map_or(bounds, |rules| bounds.union(rules.control_box()));
        grow(bounds, GLYPH_REACH * self.size)
    }

    /// The outlines of its glyphs.
    pub(crate) fn path(&self) -> BezPath {
        self.line.path(self.start(), self.size)
    }

    /// What its formulas have besides glyphs.
    pub(crate) fn rules(&self) -> Option<BezPath> {
        self.line.rules(self.start(), self.size)
    }

    /// All of its ink, as paths to fill one by one.
    pub(crate) fn outlines(&self) -> impl Iterator<Item = BezPath> {
        [self.path()].into_iter().chain(self.rules())
    }
}
