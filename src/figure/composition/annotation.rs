//! What an author draws on and around a panel.

use kurbo::{Point, Rect, Vec2};

use super::area::Area;
use crate::coloring::Color;
use crate::words::keywords;

keywords! {
    pub(crate) enum Side as "side" {
        Top = "top" | "above",
        Right = "right",
        Bottom = "bottom" | "below",
        Left = "left",
    }
}

impl Side {
    /// The direction that it faces.
    pub(crate) fn outward(self) -> Vec2 {
        match self {
            Self::Top => Vec2::new(0.0, -1.0),
            Self::Right => Vec2::new(1.0, 0.0),
            Self::Bottom => Vec2::new(0.0, 1.0),
            Self::Left => Vec2::new(-1.0, 0.0),
        }
    }
}

keywords! {
    pub(crate) enum MarkShape as "shape" {
        Dot = "dot",
        Ring = "ring" | "circle",
        Cross = "cross" | "x",
        Square = "square",
    }
}

/// A place in a panel.
#[derive(Debug, Clone)]
pub(crate) struct Spot {
    pub kind: SpotKind,
    /// What it covers: at least one rectangle.
    pub parts: Vec<Rect>,
    /// Where text on it is centered, and where arrows end.
    pub focus: Point,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SpotKind {
    /// All of the panel. Arrows end outside it.
    Whole,
    Cells,
    /// A point, whose one rectangle is empty.
    Corner,
}

impl Spot {
    pub(crate) fn of_rect(kind: SpotKind, rect: Rect) -> Self {
        Self { kind, parts: vec![rect], focus: rect.center() }
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.parts.iter().fold(self.parts[0], |bounds, &part| bounds.union(part))
    }
}

/// A place in any panel.
#[derive(Debug, Clone)]
pub(crate) struct Target {
    pub slot: usize,
    pub spot: Spot,
}

#[derive(Debug)]
pub(crate) struct Annotation {
    pub kind: AnnotationKind,
    /// `None` for one that shows on what lies under it.
    pub color: Option<Color>,
    /// A factor for the size of its text, its marks or its outline.
    pub size: f64,
    /// It appears with this step, as the figure is built up.
    pub step: u32,
}

#[derive(Debug)]
pub(crate) enum AnnotationKind {
    /// On the spot, or beside it.
    Text {
        text: String,
        at: Spot,
        side: Option<Side>,
    },
    /// A double arrow or a brace along one side of `extent`.
    Dimension {
        text: String,
        extent: Rect,
        side: Side,
        is_brace: bool,
    },
    Marks {
        shape: MarkShape,
        centers: Vec<Point>,
    },
    Fill(Area),
    Outline(Area),
    Line {
        points: Vec<Point>,
        is_dashed: bool,
    },
    /// It leaves the straight line by `bend` radians, to the left if that is positive. Without one, it
    /// goes around any other panels.
    Arrow {
        text: Option<String>,
        from: Spot,
        to: Target,
        bend: Option<f64>,
    },
    Zoom {
        from: Spot,
        to: Target,
    },
}
