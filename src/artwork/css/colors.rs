//! CSS's colors, in any space, as sRGB.

use color::{AlphaColor, ColorSpaceTag, DynamicColor, HueDirection, Srgb};
use cssparser::Token;

use super::cannot_draw;
use super::parts::{Part, between_commas, words};
use crate::error::Result;
use crate::words::quoted;

/// What a color may depend on.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    /// What `currentColor` stands for.
    pub current: &'a str,
    pub is_dark: bool,
}

/// As `#rrggbbaa`; `None` for a word that is no color, which browsers ignore.
pub(super) fn resolve(part: &Part<'_>, context: Context<'_>) -> Result<Option<String>> {
    let Some(color) = color_of(part, context) else {
        return match part.function() {
            Some(_) => Err(cannot_draw(format_args!("the color {}", quoted(part.text)))),
            None => Ok(None),
        };
    };
    // Like a browser on an ordinary screen, this clips what lies outside sRGB.
    let [red, green, blue, alpha] = color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array();
    Ok(Some(format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")))
}

fn color_of(part: &Part<'_>, context: Context<'_>) -> Option<DynamicColor> {
    let text = part.text.to_ascii_lowercase();
    let arguments = between_commas(&part.inner);
    match (part.function().as_deref().unwrap_or(&text), &arguments[..]) {
        ("currentcolor", _) => color::parse_color(context.current).ok(),
        ("canvastext", _) => {
            color::parse_color(if context.is_dark { "white" } else { "black" }).ok()
        }
        ("canvas", _) => color::parse_color(if context.is_dark { "#121212" } else { "white" }).ok(),
        ("light-dark", [light, dark]) => {
            color_of(words(if context.is_dark { dark } else { light }).first()?, context)
        }
        ("color-mix", [space, first, second]) => mix(space, [first, second], context),
        // Only the second crate knows relative colors, and only the first keeps a color's own space.
        _ if text.contains("from") => {
            let relative =
                csscolorparser::parse(&text.replace("currentcolor", context.current)).ok()?;
            Some(DynamicColor::from_alpha_color(AlphaColor::<Srgb>::new(relative.to_array())))
        }
        _ => color::parse_color(&text).ok(),
    }
}

fn mix(space: &[Part<'_>], colors: [&[Part<'_>]; 2], context: Context<'_>) -> Option<DynamicColor> {
    let [_, space] = words(space)[..] else { return None };
    let space = match space.text {
        "srgb" => ColorSpaceTag::Srgb,
        "srgb-linear" => ColorSpaceTag::LinearSrgb,
        "display-p3" => ColorSpaceTag::DisplayP3,
        "hsl" => ColorSpaceTag::Hsl,
        "lab" => ColorSpaceTag::Lab,
        "lch" => ColorSpaceTag::Lch,
        "oklab" => ColorSpaceTag::Oklab,
        "oklch" => ColorSpaceTag::Oklch,
        _ => return None,
    };
    let share_of = |part: &Part<'_>| match part.token {
        Token::Percentage { unit_value, .. } => Some(unit_value),
        _ => None,
    };
    let [first, second] = colors.map(|parts| {
        color_of(words(parts).into_iter().find(|part| share_of(part).is_none())?, context)
    });
    let shares = match colors.map(|parts| parts.iter().find_map(share_of)) {
        [None, None] => [0.5; 2],
        [Some(first), None] => [first, 1.0 - first],
        [None, Some(second)] => [1.0 - second, second],
        [Some(first), Some(second)] => [first, second],
    };
    let sum = Some(shares[0] + shares[1]).filter(|&sum| sum > 0.0)?;
    let mixed = first?.interpolate(second?, space, HueDirection::Shorter).eval(shares[1] / sum);
    Some(mixed.multiply_alpha(sum.min(1.0)))
}
