//! A smooth path through a palette's colors.

use palette::{FromColor, Mix, Oklab, Oklch};

use super::{Color, Palette};

/// A built-in ramp spans at least this Oklab lightness, so that its structure shows in gray too.
const DARK_END: f32 = 0.40;
const LIGHT_END: f32 = 0.92;
/// Below this Oklab chroma a color looks gray, and its hue means nothing.
const GRAY_CHROMA: f32 = 0.03;
/// Hues that are more degrees apart count as opposite.
const OPPOSITE_HUES: f32 = 140.0;

pub(super) struct Ramp {
    stops: Vec<Oklab>,
}

impl Ramp {
    /// A built-in ramp is stretched to run from dark to light. A user's is taken as it is.
    pub(super) fn new(palette: &Palette) -> Self {
        let Self { mut stops } = Self::through(&palette.stops());
        if palette.is_builtin() {
            let last = stops.len() - 1;
            let (darkest, lightest) = (stops[0].l.min(DARK_END), stops[last].l.max(LIGHT_END));
            for (index, stop) in stops.iter_mut().enumerate() {
                stop.l = darkest + (lightest - darkest) * index as f32 / last as f32;
            }
        }
        Self { stops }
    }

    /// Through two or more colors, as they are.
    pub(super) fn through(stops: &[Color]) -> Self {
        Self { stops: stops.iter().map(|color| color.oklab()).collect() }
    }

    /// The color at `position`, from 0 at the first stop to 1 at the last.
    pub(super) fn at(&self, position: f32) -> Oklab {
        let scaled = position.clamp(0.0, 1.0) * (self.stops.len() - 1) as f32;
        let index = (scaled as usize).min(self.stops.len() - 2);
        let from = self.stops[index];
        let to = self.stops[index + 1];
        let part = scaled - index as f32;
        let (from_polar, to_polar) = (Oklch::from_color(from), Oklch::from_color(to));
        // Going around the hue circle keeps the colors between two stops from turning gray. But
        // gray has no hue, and between opposite hues it would bring in a third color.
        let turn = (to_polar.hue - from_polar.hue).into_degrees().abs();
        if from_polar.chroma.min(to_polar.chroma) < GRAY_CHROMA || turn > OPPOSITE_HUES {
            from.mix(to, part)
        } else {
            Oklab::from_color(from_polar.mix(to_polar, part))
        }
    }
}
