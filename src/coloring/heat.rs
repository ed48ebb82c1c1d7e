//! The colors of a heat map: the greater a count, the farther its color is from the page's.

use std::sync::Arc;

use super::ramp::Ramp;
use super::{Color, ColorSettings, ColoredPieces, Legend, LegendEntry, Swatches};
use crate::tiling::{Heat, PieceList};

/// The steps of the ramp. Swatch 0 comes before them, and is for a count of 0.
const STEPS: usize = 64;
/// How far that moves from the page's color toward its ink.
const ZERO_TONE: f32 = 0.04;
/// The least count lies this far along the ramp, so that it differs from 0.
const RAMP_START: f32 = 0.08;

impl ColoredPieces {
    pub(crate) fn of_heat(list: PieceList, heat: &Heat, settings: &ColorSettings) -> Self {
        let (ramp, paper) = (Ramp::new(&settings.palette), settings.paper);
        // A built-in ramp runs from dark to light. A user's list is taken from its first color to its last.
        let is_reversed = settings.palette.is_builtin() && !paper.is_dark();
        let start = if settings.palette.is_builtin() { RAMP_START } else { 0.0 };
        let color = |step: usize| {
            let at = start + (1.0 - start) * step as f32 / (STEPS - 1) as f32;
            Color::from_oklab(ramp.at(if is_reversed { 1.0 - at } else { at }))
        };
        let zero = paper.toward(paper.plain_ink(), ZERO_TONE);
        let table: Vec<Color> = [zero].into_iter().chain((0..STEPS).map(color)).collect();
        let swatch = |share: Option<f32>| {
            share.map_or(0, |share| 1 + (share * (STEPS - 1) as f32).round() as usize)
        };
        let entry = |(name, share): &(String, Option<f32>)| {
            LegendEntry::squares(name.clone(), vec![swatch(*share)])
        };
        let legend = Legend {
            heading: heat.heading.clone().into(),
            entries: heat.legend.iter().map(entry).collect(),
        };
        let of_patch: Vec<u16> = heat.shares.iter().map(|&share| swatch(share) as u16).collect();
        let near = (0..list.len()).filter(|&index| list.is_beside_hole(index));
        let near: Vec<Color> = near.map(|index| table[usize::from(of_patch[index])]).collect();
        let swatches = Swatches::of_image(table, &near, false, settings);
        Self::Painted(list, of_patch, Arc::new(swatches), Some(legend))
    }
}
