//! The checked description of a picture. Every decision has been made: writers only write.
//!
//! Lengths are pixels at the scene's resolution, from the top left of the page.

use std::sync::Arc;

use super::geometry::{Path, Point, Rect};
use super::pattern::{Paint, Pattern};
use super::text::Line;
use super::{Inks, Units};
use crate::coloring::Color;
use crate::tiling::{Cell, Tiling, Window};

/// Boards, lines, shapes and text on a page, in the order in which they are drawn.
#[derive(Debug, Clone)]
pub(crate) struct Scene {
    pub width: f64,
    pub height: f64,
    pub units: Units,
    pub background: Color,
    pub items: Vec<Item>,
    /// Present on pages that go to a print shop.
    pub boxes: Option<PrintBoxes>,
    pub title: String,
    /// The alt text.
    pub description: String,
    /// A template that gives this picture again.
    pub settings: String,
    pub encoding: Encoding,
    pub warnings: Vec<String>,
}

/// The options that choose among the forms of one format.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Encoding {
    pub rgb: bool,
    pub flat: bool,
    pub standalone: bool,
    pub text_as_paths: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct PrintBoxes {
    pub trim: Rect,
    pub bleed: Rect,
}

#[derive(Debug, Clone)]
pub(crate) enum Item {
    Board(Box<BoardItem>),
    Lines(Lines),
    /// A rectangle whose edges fall on whole pixels in a raster.
    Fill(Rect, Color),
    Shape(Shape),
    Text(Text),
}

/// A line's width and color. Lines have square caps, which fill their corners.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pen {
    pub width: f64,
    pub color: Color,
}

/// Horizontal and vertical lines, each from its smaller end. One that would hang over the edge of
/// the page moves in, so that it keeps its whole width.
#[derive(Debug, Clone)]
pub(crate) struct Lines {
    pub name: &'static str,
    pub segments: Vec<[Point; 2]>,
    pub pen: Pen,
}

#[derive(Debug, Clone)]
pub(crate) struct Shape {
    pub name: &'static str,
    pub path: Path,
    pub color: Color,
    /// The colors that its edge is smoothed against in a raster; on others the edge is hard.
    pub over: Vec<Color>,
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
        self as u8 as f64 / 2.0
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Text {
    pub line: Line,
    /// A point on the baseline.
    pub at: Point,
    pub anchor: Anchor,
    pub size: f64,
    pub color: Color,
    /// The color that it is written on.
    pub over: Color,
}

impl Text {
    /// The left end of the baseline.
    pub(crate) fn start(&self) -> Point {
        Point::new(self.at.x - self.line.width * self.size * self.anchor.fraction(), self.at.y)
    }

    pub(crate) fn path(&self) -> Path {
        self.line.path(self.start(), self.size)
    }
}

/// The edges of a pattern, drawn with one pen.
#[derive(Debug, Clone)]
pub(crate) struct Mesh {
    pub pattern: Pattern,
    /// One cell of the pattern is `2^order` cells of the board wide.
    pub order: u32,
    pub pen: Pen,
}

/// A window on a board: filled cells, then borders, then outlines. The lines along the outer edge
/// of the board are not part of it.
#[derive(Debug, Clone)]
pub(crate) struct BoardItem {
    pub tiling: Tiling,
    pub window: Window,
    /// The top left corner of the window.
    pub origin: Point,
    pub cell: f64,
    pub pattern: Pattern,
    pub inks: Arc<Inks>,
    pub border: Option<Pen>,
    /// From the finest to the heaviest.
    pub outlines: Vec<Mesh>,
}

impl BoardItem {
    /// Where the cells of `window` lie on the page.
    pub(crate) fn rect_of(&self, window: Window) -> Rect {
        let offset = |at: u32, first: u32| (f64::from(at) - f64::from(first)) * self.cell;
        Rect::new(
            self.origin.x + offset(window.first.col, self.window.first.col),
            self.origin.y + offset(window.first.row, self.window.first.row),
            f64::from(window.cols) * self.cell,
            f64::from(window.rows) * self.cell,
        )
    }

    pub(crate) fn rect(&self) -> Rect {
        self.rect_of(self.window)
    }

    pub(crate) fn cell_rect(&self, cell: Cell) -> Rect {
        self.rect_of(Window::of_block(cell, 0))
    }

    pub(crate) fn is_cropped(&self) -> bool {
        self.window != self.tiling.extent()
    }

    pub(crate) fn color(&self, paint: Paint) -> Color {
        self.inks.colors[usize::from(paint)]
    }

    /// The paints that may occur: exactly, for a board so small that it may lack some.
    pub(crate) fn paints(&self) -> Vec<Paint> {
        let all = 0..self.inks.colors.len() as Paint;
        if self.window.area() > 256 {
            return all.filter(|&paint| self.pattern.may_use(paint)).collect();
        }
        let mut seen = vec![false; all.len()];
        for place in super::pattern::blocks_of(self.window).cells() {
            let block = self.pattern.block(place);
            for cell in super::pattern::cells_of(place)
                .intersect(self.window)
                .into_iter()
                .flat_map(Window::cells)
            {
                seen[usize::from(block.paint(cell))] = true;
            }
        }
        all.filter(|&paint| seen[usize::from(paint)]).collect()
    }

    pub(crate) fn pens(&self) -> impl Iterator<Item = Pen> + '_ {
        self.border.into_iter().chain(self.outlines.iter().map(|mesh| mesh.pen))
    }
}

impl Item {
    pub(crate) fn as_text(&self) -> Option<&Text> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn shift(&mut self, by: Point) {
        match self {
            Self::Board(board) => board.origin = board.origin.shifted(by),
            Self::Lines(lines) => {
                lines.segments.iter_mut().flatten().for_each(|point| *point = point.shifted(by))
            }
            Self::Fill(rect, _) => *rect = rect.shifted(by),
            Self::Shape(shape) => shape.path = shape.path.mapped(|point| point.shifted(by)),
            Self::Text(text) => text.at = text.at.shifted(by),
        }
    }
}

impl Scene {
    pub(crate) fn boards(&self) -> impl Iterator<Item = &BoardItem> {
        self.items.iter().filter_map(|item| match item {
            Item::Board(board) => Some(&**board),
            _ => None,
        })
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &Text> {
        self.items.iter().filter_map(Item::as_text)
    }

    /// The size as a raster.
    pub(crate) fn pixels(&self) -> (u64, u64) {
        (self.width.round().max(1.0) as u64, self.height.round().max(1.0) as u64)
    }

    pub(crate) fn thinnest_line(&self) -> Option<f64> {
        let widths = self.items.iter().flat_map(|item| match item {
            Item::Board(board) => board.pens().map(|pen| pen.width).reduce(f64::min),
            Item::Lines(lines) => Some(lines.pen.width),
            _ => None,
        });
        widths.reduce(f64::min)
    }
}
