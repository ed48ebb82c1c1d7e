//! Color vision, and how far apart two colors look.

use palette::LinSrgb;
use palette::color_difference::Ciede2000;

use super::Color;
use crate::words::keywords;

/// Below this CIEDE2000, two colors of a user's list earn a warning.
pub(crate) const HARD_TO_TELL: f32 = 8.0;

/// Below this L*, the eye sees little hue in a small area, whatever CIEDE2000 says. Two such
/// colors are told apart only by the second difference in L*.
const DARK_LIGHTNESS: f32 = 25.0;
const DARKS_APART: f32 = 15.0;

keywords! {
    /// A kind of color vision to preview a picture in.
    pub enum Vision as "vision" {
        /// The colors as they are.
        Normal = "normal" | "none",
        /// Without the red-sensitive cones.
        Protan = "protan",
        /// Without the green-sensitive cones.
        Deutan = "deutan",
        /// Without the blue-sensitive cones.
        Tritan = "tritan",
        /// Lightness alone, as a grayscale print keeps it.
        Gray = "gray" | "grey",
    }
}

impl Vision {
    /// Normal vision and the three kinds of color blindness.
    pub(super) const WITH_HUE: [Self; 4] = [Self::Normal, Self::Protan, Self::Deutan, Self::Tritan];

    /// What `color` looks like. The matrices, for linear RGB at full severity, are those of
    /// Machado, Oliveira and Fernandes (2009); gray is the luminance of sRGB.
    pub(crate) fn see(self, color: Color) -> Color {
        let matrix: [[f32; 3]; 3] = match self {
            _ if color.is_transparent() => return color,
            Self::Normal => return color,
            Self::Protan => [
                [0.152286, 1.052583, -0.204868],
                [0.114503, 0.786281, 0.099216],
                [-0.003882, -0.048116, 1.051998],
            ],
            Self::Deutan => [
                [0.367322, 0.860646, -0.227968],
                [0.280085, 0.672501, 0.047413],
                [-0.011820, 0.042940, 0.968881],
            ],
            Self::Tritan => [
                [1.255528, -0.076749, -0.178779],
                [-0.078411, 0.930809, 0.147602],
                [0.004733, 0.691367, 0.303900],
            ],
            Self::Gray => [[0.2126, 0.7152, 0.0722]; 3],
        };
        let LinSrgb { red, green, blue, .. } = color.linear();
        Color::from_linear(matrix.map(|[r, g, b]| r * red + g * green + b * blue).into())
    }

    /// CIEDE2000 between the two as they look; for gray, the difference in L*.
    pub(crate) fn distance(self, a: Color, b: Color) -> f32 {
        match self {
            Self::Gray => (a.lab().l - b.lab().l).abs(),
            _ => self.see(a).lab().difference(self.see(b).lab()),
        }
    }

    /// The closest two of `colors`.
    pub(crate) fn closest(self, colors: &[Color]) -> Option<Pair> {
        (0..colors.len())
            .flat_map(|second| (0..second).map(move |first| (first, second)))
            .map(|(first, second)| Pair {
                colors: [colors[first], colors[second]],
                distance: self.distance(colors[first], colors[second]),
            })
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

/// Two colors and their distance.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pair {
    pub colors: [Color; 2],
    pub distance: f32,
}

impl Pair {
    /// Whether one cell of the first color is lost among cells of the second.
    pub(crate) fn hides_a_cell(self) -> bool {
        let [first, second] = self.colors.map(|color| color.lab().l);
        self.distance < HARD_TO_TELL
            || (first.max(second) < DARK_LIGHTNESS && (first - second).abs() < DARKS_APART)
    }
}

impl std::fmt::Display for Pair {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} and {} (CIEDE2000 {:.1})", self.colors[0], self.colors[1], self.distance)
    }
}
