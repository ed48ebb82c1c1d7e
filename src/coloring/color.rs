//! An sRGB color: how it is typed, and its way into and out of Oklab.

use std::fmt;
use std::str::FromStr;

use palette::convert::FromColorUnclamped;
use palette::{Clamp, FromColor, Lab, LinSrgb, Mix, Oklab, Srgb};

use crate::error::{Error, Result};
use crate::words::{nearest, quoted};

/// How far a component may lie outside 0 to 1 and still count as within sRGB.
const GAMUT_TOLERANCE: f32 = 0.001;
/// The search for the greatest chroma stops at this share of it, about one step of 8 bits.
const CHROMA_PRECISION: f32 = 0.004;
/// The L* on which black and white have equal WCAG contrast: a relative luminance of 0.179.
const EQUAL_CONTRAST_LIGHTNESS: f32 = 49.4;

/// A color is near black below this L* and this chroma. Navy has the lightness, and six times the chroma.
const NEAR_BLACK_LIGHTNESS: f32 = 20.0;
const NEAR_BLACK_CHROMA: f32 = 13.0;

/// An opaque sRGB color, or no color at all.
///
/// It parses from `#4477aa`, `4477AA`, `#47a`, `rgb(68, 119, 170)`, any other opaque CSS color
/// within sRGB, or `transparent`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color([u8; 4]);

impl Color {
    /// No color. Only the background may be transparent.
    pub const TRANSPARENT: Self = Self([255, 255, 255, 0]);
    pub(crate) const WHITE: Self = Self::hex(0xffffff);
    /// For lines, text and the defect: near black, and neutral so that gray pictures stay gray.
    pub(crate) const INK: Self = Self::hex(0x0c0c0c);
    pub(crate) const BLACK: Self = Self::hex(0x000000);

    /// The opaque color with these sRGB components.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    pub(crate) const fn hex(value: u32) -> Self {
        Self::rgb((value >> 16) as u8, (value >> 8) as u8, value as u8)
    }

    /// Its sRGB components: red, green and blue. Those of no color are white.
    pub fn to_rgb(self) -> [u8; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }

    /// Without its alpha, a transparent color is white.
    pub(crate) fn to_rgba(self) -> [u8; 4] {
        self.0
    }

    /// Whether it is no color at all.
    pub fn is_transparent(self) -> bool {
        self.0[3] == 0
    }

    pub(crate) fn is_neutral(self) -> bool {
        self.0[0] == self.0[1] && self.0[1] == self.0[2]
    }

    /// Whether small text in this color would pass for black.
    pub(crate) fn is_near_black(self) -> bool {
        let Lab { l, a, b, .. } = self.lab();
        l < NEAR_BLACK_LIGHTNESS && a.hypot(b) < NEAR_BLACK_CHROMA
    }

    pub(super) fn linear(self) -> LinSrgb {
        Srgb::from(self.to_rgb()).into_linear()
    }

    pub(super) fn from_linear(color: LinSrgb) -> Self {
        let (red, green, blue) = Srgb::<u8>::from_linear(color.clamp()).into_components();
        Self::rgb(red, green, blue)
    }

    pub(super) fn lab(self) -> Lab {
        Lab::from_color(self.linear())
    }

    pub(super) fn oklab(self) -> Oklab {
        Oklab::from_color(self.linear())
    }

    /// The color of that lightness and hue, with as much of the chroma as sRGB holds.
    pub(super) fn from_oklab(color: Oklab) -> Self {
        let at = |scale: f32| {
            LinSrgb::from_color_unclamped(Oklab::new(
                color.l.clamp(0.0, 1.0),
                color.a * scale,
                color.b * scale,
            ))
        };
        let fits = |rgb: LinSrgb| [rgb.red, rgb.green, rgb.blue].into_iter().all(is_in_gamut);
        let (mut inside, mut outside) = (if fits(at(1.0)) { 1.0 } else { 0.0 }, 1.0);
        while outside - inside > CHROMA_PRECISION {
            let middle = (inside + outside) / 2.0;
            if fits(at(middle)) { inside = middle } else { outside = middle }
        }
        Self::from_linear(at(inside))
    }

    /// Oklab's lightness, from 0 to 1.
    pub(crate) fn lightness(self) -> f32 {
        self.oklab().l
    }

    /// Oklab's chroma, which is 0 for grays and up to about 0.3.
    pub(crate) fn chroma(self) -> f32 {
        let Oklab { a, b, .. } = self.oklab();
        a.hypot(b)
    }

    /// What at least one color looks like from afar. They are mixed in sRGB, as viewers smooth edges.
    pub(crate) fn mean(colors: impl ExactSizeIterator<Item = Self>) -> Self {
        let count = colors.len();
        let sums = colors.fold([0; 3], |sums, color| {
            std::array::from_fn(|part| sums[part] + usize::from(color.0[part]))
        });
        let [red, green, blue] = sums.map(|sum| ((sum + count / 2) / count) as u8);
        Self::rgb(red, green, blue)
    }

    /// The same hue with `step` more of Oklab's lightness.
    pub(crate) fn lightened(self, step: f32) -> Self {
        let color = self.oklab();
        // Less light has less chroma too, or shadows would glow.
        let chroma = ((color.l + step) / color.l.max(f32::EPSILON)).clamp(0.0, 1.0).sqrt();
        Self::from_oklab(Oklab::new(color.l + step, color.a * chroma, color.b * chroma))
    }

    /// This color, `amount` of the way to `other` in Oklab.
    pub(crate) fn toward(self, other: Self, amount: f32) -> Self {
        Self::from_oklab(self.oklab().mix(other.oklab(), amount))
    }

    /// The WCAG contrast, from 1 to 21.
    pub(crate) fn contrast_on(self, ground: Self) -> f32 {
        palette::color_difference::Wcag21RelativeContrast::relative_contrast(
            self.linear(),
            ground.linear(),
        )
    }

    /// The one of `inks` with the most WCAG contrast on this color.
    pub(crate) fn clearest_of(self, inks: impl Iterator<Item = Self>) -> Option<Self> {
        inks.max_by(|a, b| a.contrast_on(self).total_cmp(&b.contrast_on(self)))
    }

    /// Black or white, whichever has more WCAG contrast on this color.
    pub(crate) fn plain_ink(self) -> Self {
        if self.is_dark() { Self::WHITE } else { Self::BLACK }
    }

    /// Whether white has more WCAG contrast on this color than black has.
    pub(crate) fn is_dark(self) -> bool {
        self.lab().l < EQUAL_CONTRAST_LIGHTNESS
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [.., 0] => f.write_str("transparent"),
            [red, green, blue, _] => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
        }
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().trim_matches(['"', '\'']).to_ascii_lowercase();
        if name == "transparent" || name == "none" {
            return Ok(Self::TRANSPARENT);
        }
        // CSS has no `0x` before digits, and no separators within a name such as `light blue`.
        let css = if name.contains('(') {
            name.replace(" (", "(")
        } else {
            name.trim_start_matches("0x").replace([' ', '-', '_'], "")
        };
        let is_opaque_srgb = |color: &csscolorparser::Color| {
            color.a >= 1.0 && [color.r, color.g, color.b].iter().all(|&part| is_in_gamut(part))
        };
        // CSS would clamp `rgb(1, 2, 256)`, which is far more likely a typing error.
        let is_out_of_range =
            |part: &str| part.parse().is_ok_and(|part: f32| !(0.0..=255.0).contains(&part));
        let is_mistyped =
            css.starts_with("rgb") && css.split(['(', ',', ' ', ')']).any(is_out_of_range);
        let parsed = csscolorparser::parse(&css).ok();
        if !is_mistyped && let Some(color) = parsed.as_ref().filter(|color| is_opaque_srgb(color)) {
            let [red, green, blue, _] = color.to_rgba8();
            return Ok(Self::rgb(red, green, blue));
        }
        if parsed.is_some_and(|color| color.a < 1.0) {
            return Err(Error::invalid(format!(
                "{} is not a color that a picture can have, since it lets the page show through; give an opaque one, or `transparent`",
                quoted(text)
            )));
        }
        let mut message = format!(
            "{} is not a color; write #4477aa, #47a, rgb(68, 119, 170) or a CSS name",
            quoted(text)
        );
        if name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            let mut names: Vec<&str> =
                csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str()).collect();
            names.sort_unstable();
            message.extend(
                nearest(&name, &names).map(|name| format!(", of which the nearest is `{name}`")),
            );
        }
        Err(Error::invalid(message))
    }
}

fn is_in_gamut(component: f32) -> bool {
    (-GAMUT_TOLERANCE..=1.0 + GAMUT_TOLERANCE).contains(&component)
}
