//! An sRGB color: how it is typed, and its way into and out of Oklab.

use std::fmt;
use std::str::FromStr;

use palette::convert::FromColorUnclamped;
use palette::{Clamp, FromColor, Lab, LinSrgb, Mix, Oklab, Srgb};

use crate::error::{Error, Result};
use crate::words::{nearest, quoted};

/// An opaque sRGB color, or no color at all.
///
/// It parses from `#4477aa`, `4477AA`, `#47a`, `rgb(68, 119, 170)`, a CSS name or `transparent`.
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

    pub(crate) fn to_rgb(self) -> [u8; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }

    /// Without its alpha, a transparent color is white.
    pub(crate) fn to_rgba(self) -> [u8; 4] {
        self.0
    }

    pub(crate) fn is_transparent(self) -> bool {
        self.0[3] == 0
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
        let fits = |rgb: LinSrgb| {
            [rgb.red, rgb.green, rgb.blue].iter().all(|part| (-0.001..=1.001).contains(part))
        };
        let (mut inside, mut outside) = (if fits(at(1.0)) { 1.0 } else { 0.0 }, 1.0);
        while outside - inside > 0.004 {
            let middle = (inside + outside) / 2.0;
            if fits(at(middle)) { inside = middle } else { outside = middle }
        }
        Self::from_linear(at(inside))
    }

    /// Oklab's lightness, from 0 to 1.
    pub(crate) fn lightness(self) -> f32 {
        self.oklab().l
    }

    /// This color, `amount` of the way to `other` in Oklab.
    pub(crate) fn toward(self, other: Self, amount: f32) -> Self {
        Self::from_oklab(self.oklab().mix(other.oklab(), amount))
    }

    /// Whether white has more WCAG contrast on this color than black has.
    pub(crate) fn is_dark(self) -> bool {
        self.lab().l < 49.4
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
        let named = palette::named::from_str(&name.replace([' ', '-', '_'], ""));
        if let Some(color) = named.or_else(|| from_hex(&name)).or_else(|| from_function(&name)) {
            return Ok(Self::rgb(color.red, color.green, color.blue));
        }
        let mut message = format!(
            "{} is not a color; write #4477aa, #47a, rgb(68, 119, 170) or a CSS name",
            quoted(text)
        );
        if name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            let mut names: Vec<&str> = palette::named::names().collect();
            names.sort_unstable();
            message += &format!(", of which the nearest is `{}`", nearest(&name, &names));
        }
        Err(Error::invalid(message))
    }
}

fn from_hex(text: &str) -> Option<Srgb<u8>> {
    let digits = text.strip_prefix('#').or(text.strip_prefix("0x")).unwrap_or(text);
    // Plotting libraries often append a full alpha.
    let digits = digits.strip_suffix("ff").filter(|rest| rest.len() == 6).unwrap_or(digits);
    digits.bytes().all(|byte| byte.is_ascii_hexdigit()).then(|| digits.parse().ok())?
}

fn from_function(text: &str) -> Option<Srgb<u8>> {
    let inside = text.strip_prefix("rgb")?.trim_start().strip_prefix('(')?.strip_suffix(')')?;
    let component = |part: &str| match part.strip_suffix('%') {
        Some(percent) => percent
            .parse()
            .ok()
            .filter(|value| (0.0..=100.0).contains(value))
            .map(|value: f32| (value * 2.55).round() as u8),
        None => part.parse().ok(),
    };
    let parts: Option<Vec<u8>> =
        inside.split([',', ' ']).filter(|part| !part.is_empty()).map(component).collect();
    <[u8; 3]>::try_from(parts?).ok().map(Srgb::from)
}
