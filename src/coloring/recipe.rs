//! The ways in which schemes derive their colors from a palette.

use palette::Oklab;

use super::ramp::Ramp;
use super::separate::TargetColor;
use super::spacing::class_spacing;
use super::{Color, Palette, SwatchSpec};

/// The step in Oklab lightness between the shades of one color: just enough to tell neighbors
/// apart. With more than three classes it is smaller, to keep the outer shades near their color.
const SHADE_STEP_OF_THREE: f32 = 0.06;
const SHADE_STEP_OF_MORE: f32 = 0.055;
/// Shades stay within this lightness, clear of the defect's black and of the page's white.
const DARKEST_SHADE: f32 = 0.2;
const LIGHTEST_SHADE: f32 = 0.985;
/// Where on the ramp a field with a single value lies: a little lighter than the middle.
const LONE_POSITION: f32 = 0.6;

/// The colors that a scheme asks for.
pub(super) struct Recipe {
    /// The colors of the palette that are used.
    pub sources: Vec<Color>,
    /// The sources are the stops of a ramp. They may lie close, as long as not all do.
    pub is_ramp: bool,
    /// The color that each swatch should have; `None` if the sources are the swatches.
    pub targets: Option<Vec<TargetColor>>,
    /// Swatches before this one seldom lie beside the defect.
    pub first_near_defect: usize,
}

impl Recipe {
    /// One swatch for each color, as it is.
    pub(super) fn unchanged(colors: Vec<Color>) -> Self {
        Self { sources: colors, is_ramp: false, targets: None, first_near_defect: 0 }
    }

    /// One hue for each value of the field, in one shade for each class.
    pub(super) fn shades_of(hues: Vec<Color>, palette: &Palette, spec: SwatchSpec) -> Self {
        let targets = shades(hues.iter().map(|hue| hue.oklab()), palette, spec.classes);
        Self { targets: Some(targets), ..Self::unchanged(hues) }
    }

    /// Any colors that were taken from the palette's ramp.
    pub(super) fn from_ramp(palette: &Palette, targets: Vec<TargetColor>) -> Self {
        Self {
            sources: palette.stops(),
            is_ramp: true,
            targets: Some(targets),
            first_near_defect: 0,
        }
    }

    /// One step of the ramp for each value of a field that rises toward the defect, in one shade
    /// for each class. `bend` moves the even steps, which run from 0 to 1.
    pub(super) fn shades_along_ramp(
        palette: &Palette,
        spec: SwatchSpec,
        bend: fn(f32) -> f32,
    ) -> Self {
        let ramp = Ramp::new(palette);
        let position = |value: usize| match spec.values {
            1 => LONE_POSITION,
            count => value as f32 / (count - 1) as f32,
        };
        let steps = (0..spec.values).map(|value| ramp.at(bend(position(value))));
        let targets = shades(steps, palette, spec.classes);
        let last_third = targets.len() * 2 / 3;
        Self { first_near_defect: last_third, ..Self::from_ramp(palette, targets) }
    }
}

/// One shade of each base for each class, in the order of [`Class::shade_of`](super::Class::shade_of).
fn shades(
    bases: impl Iterator<Item = Oklab>,
    palette: &Palette,
    classes: usize,
) -> Vec<TargetColor> {
    let step = if classes == 3 { SHADE_STEP_OF_THREE } else { SHADE_STEP_OF_MORE };
    let spacing = class_spacing(palette.is_gray(), classes);
    // Alternately darker and lighter, so that the rarest classes are the farthest out.
    let offset = |class: usize| {
        let signed_step = if class % 2 == 1 { -step } else { step };
        class.div_ceil(2) as f32 * signed_step * spacing
    };
    let widest = offset(classes - 1).abs();
    let shades_of = |base: Oklab| {
        let middle = base.l.max(DARKEST_SHADE + widest).min(LIGHTEST_SHADE - widest);
        (0..classes).map(move |class| TargetColor {
            color: Oklab { l: middle + offset(class), ..base },
            group: class,
        })
    };
    bases.flat_map(shades_of).collect()
}
