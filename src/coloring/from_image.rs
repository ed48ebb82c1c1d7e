//! Colors pieces by what they cover of an image.

use std::sync::Arc;

use foldhash::HashMap;
use palette::Lab;

use super::graph::Graph;
use super::ramp::Ramp;
use super::separate::is_within;
use super::{Color, ColorSettings, ColoredPieces, Swatches, neighbors};
use crate::error::Result;
use crate::tiling::{Cell, PieceList};

/// To step away from a neighbor, Oklab's lightness moves by multiples of this, up to that many of them.
const NUDGE: f32 = 0.003;
const MOST_NUDGES: u16 = 160;
/// The thicknesses that a halftone has.
const HALFTONE_STEPS: f32 = 47.0;
/// A table has room for this many swatches and their faded copies.
const MOST_SWATCHES: usize = 32_000;
/// While there are more, each part of a color becomes a multiple of the next of these. The last
/// leaves 30^3 colors.
const ROUNDINGS: [u8; 4] = [1, 3, 5, 9];
/// An image is in the inks already if this share of its area is that near to them, in CIEDE2000.
const IN_INKS_SHARE: f64 = 0.9;
const NEAR_AN_INK: f32 = 12.0;

/// What a piece covers.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Covered {
    /// The mean; transparent where the page shows through.
    pub color: Color,
    /// How much of the image it covers; 0 beside that.
    pub samples: f32,
    /// From 0 for the darkest of the image to 1 for the lightest.
    pub tone: f32,
}

/// What becomes of the image's colors.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Mapping {
    Own,
    /// Tones lie along a ramp through these colors, or each takes one of them.
    Ramp(Vec<Color>),
    Inks(Vec<Color>),
    /// Tones run from the first color to the second, in few steps. One is the page, and one the ink.
    Halftone([Color; 2]),
}

#[derive(Debug, Clone)]
pub(crate) struct ImageColors {
    pub mapping: Mapping,
    /// In CIEDE2000, how far neighbors must differ in lightness; `None` if lines, spaces or facets
    /// part them.
    pub step: Option<f32>,
}

impl ImageColors {
    pub(crate) fn of(
        &self,
        list: PieceList,
        covered: &dyn Fn(Vec<Cell>, u32) -> Covered,
        settings: &ColorSettings,
    ) -> Result<ColoredPieces> {
        let within = |index: usize| {
            let (squares, order) = list.squares(index);
            (!squares.is_empty())
                .then(|| covered(squares, order))
                .filter(|covered| covered.samples > 0.0)
        };
        let wanted = self.wanted(&(0..list.len()).map(within).collect::<Vec<_>>(), settings);
        let graph = self.step.map(|_| neighbors::graph(&list, settings.touch, &settings.control));
        let graph = graph.transpose()?;
        let (mut of_piece, mut table) = (Vec::new(), Vec::new());
        for rounding in ROUNDINGS {
            settings.control.check()?;
            (of_piece, table) =
                indexed(&settled(&wanted, graph.as_ref().zip(self.step), rounding, settings));
            if table.len() <= MOST_SWATCHES {
                break;
            }
        }
        let near = (0..list.len()).filter(|&index| list.is_beside_hole(index));
        let near: Vec<Color> = near.map(|index| table[usize::from(of_piece[index])]).collect();
        let are_inks = matches!(self.mapping, Mapping::Inks(_));
        let swatches = Swatches::of_image(table, &near, are_inks, settings);
        Ok(ColoredPieces::Painted(list, of_piece, Arc::new(swatches), None))
    }

    /// The color that each piece would have by itself. An entry that covers nothing adds no ink.
    fn wanted(&self, pieces: &[Option<Covered>], settings: &ColorSettings) -> Vec<Color> {
        let unseen = if let Mapping::Inks(inks) = &self.mapping { inks[0] } else { settings.paper };
        let each = |color_of: &dyn Fn(Covered) -> Color| {
            let or_clear = |covered: Covered| {
                if covered.color.is_transparent() { covered.color } else { color_of(covered) }
            };
            pieces.iter().map(|piece| piece.map_or(unseen, or_clear)).collect()
        };
        match &self.mapping {
            Mapping::Own => each(&|covered| covered.color),
            Mapping::Ramp(stops) => {
                let ramp = Ramp::through(stops);
                each(&|covered| Color::from_oklab(ramp.at(covered.tone)))
            }
            Mapping::Inks(inks) => match own_inks(pieces.iter().flatten(), inks, settings.paper) {
                Some(own) => each(&|covered| nearest(covered.color, &own)),
                None => each(&|covered| {
                    inks[((covered.tone * inks.len() as f32) as usize).min(inks.len() - 1)]
                }),
            },
            Mapping::Halftone([dark, light]) => each(&|covered| {
                dark.toward(*light, (covered.tone * HALFTONE_STEPS).round() / HALFTONE_STEPS)
            }),
        }
    }
}

/// The colors to choose from, if the image is in two or more of the `inks` already, as a logo is.
/// Its tones would then not tell them apart. Where it leaves the `paper` bare, so do the pieces.
fn own_inks<'a>(
    pieces: impl Iterator<Item = &'a Covered>,
    inks: &[Color],
    paper: Color,
) -> Option<Vec<Color>> {
    let choices: Vec<Color> = inks.iter().copied().chain([paper]).collect();
    let (mut all, mut near) = (0.0, HashMap::<Color, f64>::default());
    for Covered { color, samples, .. } in pieces {
        let (area, choice) = (f64::from(*samples), nearest(*color, &choices));
        all += area;
        if is_within(color.lab(), choice.lab(), NEAR_AN_INK) {
            *near.entry(choice).or_default() += area;
        }
    }
    let used = inks.iter().filter(|ink| near.contains_key(ink)).count();
    (used >= 2 && near.values().sum::<f64>() >= IN_INKS_SHARE * all).then_some(choices)
}

/// In sRGB, where a piece on the edge between two colors lies between them too.
fn nearest(color: Color, choices: &[Color]) -> Color {
    let distance = |choice: &Color| -> u32 {
        let parts = choice.to_rgb().into_iter().zip(color.to_rgb());
        parts.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    choices.iter().copied().min_by_key(distance).unwrap_or(color)
}

/// The colors with parts that are multiples of `rounding`. With a graph and a step, each moves as
/// little as it can to be that far from its neighbors before it. Large pieces come first, and so seldom move.
fn settled(
    wanted: &[Color],
    apart: Option<(&Graph, f32)>,
    rounding: u8,
    settings: &ColorSettings,
) -> Vec<Color> {
    let rounded = |color: Color| {
        let [red, green, blue] =
            color.to_rgb().map(|part| part.saturating_add(rounding / 2) / rounding * rounding);
        if color.is_transparent() { color } else { Color::rgb(red, green, blue) }
    };
    let Some((graph, step)) = apart else { return wanted.iter().copied().map(rounded).collect() };
    let look = |color: Color| settings.medium.look(color).lab();
    let mut placed: Vec<(Color, Lab)> = Vec::with_capacity(wanted.len());
    for (index, &color) in wanted.iter().enumerate() {
        let before = || graph.around(index).filter_map(|other| placed.get(other));
        let is_free = |&(own, look): &(Color, Lab)| {
            own.is_transparent() || !before().any(|&(_, other)| is_within(look, other, step))
        };
        let nudges =
            (1..=MOST_NUDGES).flat_map(|count| [1.0, -1.0].map(|sign| sign * f32::from(count)));
        let moved = nudges.map(|count| color.lightened(count * NUDGE));
        let mut tries = [color].into_iter().chain(moved).map(rounded).map(|own| (own, look(own)));
        let found = tries.find(is_free).unwrap_or_else(|| (rounded(color), look(color)));
        placed.push(found);
    }
    placed.into_iter().map(|(color, _)| color).collect()
}

/// The place of each color among the distinct ones, and those.
fn indexed(colors: &[Color]) -> (Vec<u16>, Vec<Color>) {
    let (mut places, mut table) = (HashMap::<Color, u16>::default(), Vec::new());
    let place = |&color: &Color| {
        *places.entry(color).or_insert_with(|| {
            table.push(color);
            (table.len() - 1) as u16
        })
    };
    (colors.iter().map(place).collect(), table)
}
