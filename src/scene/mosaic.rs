//! A board whose pieces are shapes: a few motifs, each stamped many times in many colors.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use kurbo::{BezPath, Rect, Vec2};

use super::geometry::grow;
use super::grid::{ColorIndex, Placement};
use super::item::{Paint, Pen};
use crate::coloring::Color;

/// A piece's color, and then those of its facets, from the lightest to the darkest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shade {
    Own,
    Lit,
    Bright,
    Dim,
    Dark,
}

/// One color for each [`Shade`].
pub(crate) type Shades = [Color; 5];

/// How one part of a motif is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Ink {
    /// Filled with a shade of the stamp's color.
    Fill(Shade),
    /// Filled with one color, whatever the stamp's.
    Plain(Color),
    Stroke(Pen),
}

impl Ink {
    pub(crate) fn color(self, shades: &Shades) -> Color {
        match self {
            Self::Fill(shade) => shades[shade as usize],
            Self::Plain(color) => color,
            Self::Stroke(pen) => pen.color,
        }
    }

    /// What it covers of `path`, as a path to fill.
    pub(crate) fn area_of(self, path: &BezPath) -> BezPath {
        match self {
            Self::Fill(_) | Self::Plain(_) => path.clone(),
            Self::Stroke(pen) => pen.outline_of(path),
        }
    }

    pub(crate) fn paint(self, shades: &Shades) -> Paint {
        match self {
            Self::Fill(_) | Self::Plain(_) => Paint::fill(self.color(shades)),
            Self::Stroke(pen) => Paint::stroke(pen),
        }
    }
}

/// The shape of a piece, in any color. Its origin is the top left of the piece's square.
#[derive(Debug, Clone)]
pub(crate) struct Motif {
    /// From the bottom up.
    pub parts: Vec<(BezPath, Ink)>,
    /// All that it paints lies within these.
    pub bounds: Rect,
}

impl Motif {
    pub(crate) fn new(parts: Vec<(BezPath, Ink)>) -> Self {
        let painted = |(path, ink): &(BezPath, Ink)| match ink {
            Ink::Fill(_) | Ink::Plain(_) => path.control_box(),
            Ink::Stroke(pen) => grow(path.control_box(), pen.width),
        };
        let bounds = parts.iter().map(painted).reduce(|a, b| a.union(b)).unwrap_or_default();
        Self { parts, bounds }
    }
}

/// One use of a motif.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stamp {
    pub motif: usize,
    /// From the origin of the mosaic's placement.
    pub at: Vec2,
    pub color: ColorIndex,
    /// The layer and the number of its tile, for files in which each can be edited by itself.
    pub layer: Option<u32>,
    pub number: Option<u64>,
}

impl Stamp {
    pub(crate) fn new(motif: usize, at: Vec2, color: ColorIndex) -> Self {
        Self { motif, at, color, layer: None, number: None }
    }
}

/// The stamps of a mosaic, which may be far too many to store.
pub(crate) trait Stamps: fmt::Debug + Send + Sync {
    /// In the order of drawing, at least those that reach between these two heights, which are
    /// measured from the placement's origin.
    fn between(&self, top: f64, bottom: f64) -> Box<dyn Iterator<Item = Stamp> + '_>;

    /// About how many there are.
    fn count(&self) -> u64;

    /// At least those that some stamp has, each once.
    fn colors(&self) -> Vec<ColorIndex>;

    /// All of them, if they are stored.
    fn as_list(&self) -> Option<&[Stamp]> {
        None
    }
}

impl Stamps for Vec<Stamp> {
    fn between(&self, _: f64, _: f64) -> Box<dyn Iterator<Item = Stamp> + '_> {
        Box::new(self.iter().copied())
    }

    fn count(&self) -> u64 {
        self.len() as u64
    }

    fn colors(&self) -> Vec<ColorIndex> {
        let colors: BTreeSet<ColorIndex> = self.iter().map(|stamp| stamp.color).collect();
        colors.into_iter().collect()
    }

    fn as_list(&self) -> Option<&[Stamp]> {
        Some(self)
    }
}

/// Stamps, cut off at the edge of a view.
#[derive(Debug, Clone)]
pub(crate) struct Mosaic {
    pub placement: Placement,
    pub motifs: Vec<Motif>,
    /// By [`ColorIndex`].
    pub shades: Arc<[Shades]>,
    pub stamps: Arc<dyn Stamps>,
    /// The pen of the patterns, or else that around the pieces. A very small piece has a thinner one.
    pub finest_pen: Option<Pen>,
}

impl Mosaic {
    pub(crate) fn all_stamps(&self) -> impl Iterator<Item = Stamp> + '_ {
        self.stamps.between(0.0, f64::INFINITY)
    }

    pub(crate) fn shades_of(&self, stamp: Stamp) -> &Shades {
        &self.shades[usize::from(stamp.color)]
    }
}
