//! The mean and the error of an image on every square of the recursion. An L is three such squares.

use std::fmt;

use kurbo::Point;

use super::{Framing, Source};
use crate::artwork::Samples;
use crate::coloring::{Color, Covered};
use crate::limits;
use crate::tiling::{Cell, Window};

/// The share of the image that may lie beyond each end of its tones, as glints do.
const STRAY_SHARE: f32 = 0.005;
/// Tones are stretched to the whole ramp as if they spanned at least this much of it. Any more
/// would only show noise.
const LEAST_TONE_SPAN: f32 = 0.35;
/// The share that red, green and blue have in a tone, as in Rec. 709.
const LUMA: [f32; 3] = [0.2126, 0.7152, 0.0722];

/// What the image has on some cells.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Patch {
    /// The number of samples in it; 0 beside the frame.
    pub weight: f32,
    /// Red, green and blue in sRGB, multiplied by the alpha that follows them. Each runs to 255.
    pub mean: [f32; 4],
    /// The sum of the samples' squared distances from the mean.
    pub error: f32,
}

impl Patch {
    /// The error of two together is theirs, and what lies between their means.
    fn joined(self, other: Self) -> Self {
        let weight = self.weight + other.weight;
        let share = if weight > 0.0 { other.weight / weight } else { 0.0 };
        let step: [f32; 4] = std::array::from_fn(|part| other.mean[part] - self.mean[part]);
        let apart: f32 = step.iter().map(|step| step * step).sum();
        Self {
            weight,
            mean: std::array::from_fn(|part| self.mean[part] + share * step[part]),
            error: self.error + other.error + self.weight * share * apart,
        }
    }

    /// Its color with `backdrop` behind it. Before a transparent one, it is either opaque or clear.
    fn color(self, backdrop: Color) -> Color {
        let opacity = self.mean[3] / 255.0;
        if backdrop.is_transparent() && opacity < 0.5 {
            return backdrop;
        }
        let part = |index: usize| match backdrop.is_transparent() {
            true => self.mean[index] / opacity,
            false => self.mean[index] + (1.0 - opacity) * f32::from(backdrop.to_rgb()[index]),
        };
        let [red, green, blue] = [0, 1, 2].map(|index| (part(index) + 0.5) as u8);
        Color::rgb(red, green, blue)
    }
}

/// The patches of all squares of one size.
struct Layer {
    squares: Window,
    patches: Vec<Patch>,
}

impl Layer {
    fn at(&self, square: Cell) -> Patch {
        let is_within = self.squares.contains(square);
        if is_within { self.patches[self.squares.index_of(square)] } else { Patch::default() }
    }

    fn coarsened(&self) -> Self {
        let squares = self.squares.blocks(1);
        let join = |square: Cell| {
            let quarters = Window::of_block(square, 1).cells();
            quarters.map(|quarter| self.at(quarter)).fold(Patch::default(), Patch::joined)
        };
        Self { squares, patches: squares.cells().map(join).collect() }
    }
}

pub(super) struct Pyramid {
    pub frame: Window,
    /// Where a photograph has its subject, in shares of the frame; `None` for what has a ground.
    pub subject: Option<Point>,
    /// The order of the squares that are sampled. The image has no finer detail.
    pub finest: u32,
    /// From those squares up to one that holds the frame.
    layers: Vec<Layer>,
    backdrop: Color,
    /// The lumas that have the tones 0 and 1.
    tones: [f32; 2],
}

impl fmt::Debug for Pyramid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pyramid").field("frame", &self.frame).finish_non_exhaustive()
    }
}

impl Pyramid {
    pub(super) fn new(source: &Source, framing: Framing, frame: Window, backdrop: Color) -> Self {
        let finest = frame.order().saturating_sub(limits::IMAGE_ORDER);
        let squares = frame.blocks(finest);
        let mut patches = Vec::with_capacity(squares.area() as usize);
        let (part, count) = (framing.shown_part(source, frame), [squares.cols, squares.rows]);
        Samples::of(&source.pixels)
            .average(part, count, |mean| patches.push(Patch { weight: 1.0, mean, error: 0.0 }));
        let tones = tone_range(patches.iter().map(|patch| luma(patch.color(backdrop))));
        let coarser = |layer: &Layer| (layer.squares.area() > 1).then(|| layer.coarsened());
        let layers = std::iter::successors(Some(Layer { squares, patches }), coarser).collect();
        let subject = (!source.has_ground).then(|| {
            let (image, own) = (source.size(), Framing::OWN.subject());
            let at = Point::new(own.x * image.width, own.y * image.height) - part.origin();
            Point::new(at.x / part.width(), at.y / part.height())
        });
        Self { frame, subject, finest, layers, backdrop, tones }
    }

    /// What lies on these `squares` of side `2^order`.
    pub(super) fn patch(&self, squares: impl IntoIterator<Item = Cell>, order: u32) -> Patch {
        let index = (order.saturating_sub(self.finest) as usize).min(self.layers.len() - 1);
        let at =
            |square: Cell| self.layers[index].at(square.block(self.finest.saturating_sub(order)));
        squares.into_iter().map(at).fold(Patch::default(), Patch::joined)
    }

    pub(super) fn covered(&self, squares: impl IntoIterator<Item = Cell>, order: u32) -> Covered {
        let patch = self.patch(squares, order);
        let color = patch.color(self.backdrop);
        let [darkest, lightest] = self.tones;
        Covered {
            color,
            samples: patch.weight,
            tone: ((luma(color) - darkest) / (lightest - darkest)).clamp(0.0, 1.0),
        }
    }
}

/// From 0 for black to 1 for white, or for no color.
fn luma(color: Color) -> f32 {
    color.to_rgb().into_iter().zip(LUMA).map(|(part, share)| f32::from(part) / 255.0 * share).sum()
}

/// The least and the greatest of `lumas`. A narrow range grows toward black and white in proportion,
/// so that one flat gray keeps its tone.
fn tone_range(lumas: impl ExactSizeIterator<Item = f32>) -> [f32; 2] {
    let strays = (STRAY_SHARE * lumas.len() as f32) as usize;
    let mut counts = [0; 256];
    lumas.for_each(|luma| counts[(luma * 255.0 + 0.5) as usize] += 1);
    let steps_past_strays = |counts: &mut dyn Iterator<Item = &usize>| {
        let mut seen = 0;
        let within = counts.take_while(|&count| {
            seen += count;
            seen <= strays
        });
        within.count() as f32 / 255.0
    };
    let (below, above) =
        (steps_past_strays(&mut counts.iter()), steps_past_strays(&mut counts.iter().rev()));
    let kept = ((1.0 - LEAST_TONE_SPAN) / (below + above)).min(1.0);
    [kept * below, 1.0 - kept * above]
}
