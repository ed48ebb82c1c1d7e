//! What becomes of each property of CSS: it is drawn, refused, or changes no picture.

use cssparser::Token;

use super::colors::{self, Context};
use super::parts::{Part, parse, words};
use super::{cannot_draw, links_to};
use crate::error::Result;
use crate::words::{is_among, quoted};

const COLORS: &str = "fill stroke color stop-color flood-color lighting-color background-color";
/// With the colors, those that usvg draws.
const DRAWN: &str = "alignment-baseline baseline-shift clip-path clip-rule color-interpolation \
    color-interpolation-filters display dominant-baseline fill-opacity fill-rule filter \
    flood-opacity font-family font-kerning font-optical-sizing font-size font-stretch font-style \
    font-variation-settings font-weight image-rendering isolation letter-spacing \
    marker-end marker-mid marker-start mask mask-type mix-blend-mode opacity overflow paint-order \
    shape-rendering stop-opacity stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin \
    stroke-miterlimit stroke-opacity stroke-width text-anchor text-rendering \
    transform-origin visibility word-spacing writing-mode";
/// A shape's attributes that CSS may set too.
pub(super) const GEOMETRY: &str = "x y width height cx cy r rx ry d";
/// These change a picture unless they have one of the `NEUTRAL` values, and usvg ignores them.
pub(super) const UNDRAWN: &str = "animation animation-name backdrop-filter background-image \
    mask-image -webkit-mask -webkit-mask-image offset-path rotate scale translate zoom";
/// The same, for text alone.
pub(super) const UNDRAWN_IN_TEXT: &str = "direction font-feature-settings font-variant-caps \
    font-variant-numeric font-variant font-variant-position text-decoration-line \
    text-orientation text-shadow text-transform";
pub(super) const NEUTRAL: &str = "none normal ltr mixed 1";
/// Elements take these from their parents, and we need to know them.
const TRACKED: &str = "color color-scheme stroke stroke-width stroke-dasharray stroke-dashoffset";
const LENGTH_UNITS: &str = "px pt pc mm cm in em ex deg rad grad turn";
/// usvg wants these keywords so, and all others in lower case.
const CAPITALIZED: &str = "sRGB linearRGB currentColor optimizeSpeed optimizeQuality \
    optimizeLegibility crispEdges geometricPrecision";
const FILTERS: &str =
    "blur brightness contrast drop-shadow grayscale hue-rotate invert opacity saturate sepia";
const BLEND_MODES: &str = "normal multiply screen overlay darken lighten color-dodge color-burn \
    hard-light soft-light difference exclusion hue saturation color luminosity";
/// The font size of a browser, in pixels.
pub(in crate::artwork) const FONT_SIZE: f32 = 16.0;

pub(super) fn is_drawn(name: &str) -> bool {
    is_among(COLORS, name) || is_among(DRAWN, name)
}

pub(super) fn is_tracked(name: &str) -> bool {
    name.starts_with("--") || is_among(TRACKED, name) || is_among(UNDRAWN_IN_TEXT, name)
}

/// What `initial` stands for, where leaving the property out would inherit another value.
pub(super) fn initial(name: &str) -> Option<&'static str> {
    match name {
        "fill" => Some("black"),
        "stroke" | "stroke-dasharray" => Some("none"),
        "stroke-width" | "fill-opacity" | "stroke-opacity" => Some("1"),
        "visibility" => Some("visible"),
        _ => None,
    }
}

/// `value`, which has no variables, as usvg reads it; `None` if browsers would ignore it.
pub(super) fn plain_value(name: &str, value: &str, context: Context<'_>) -> Result<Option<String>> {
    let parts = parse(value);
    let unknown = || cannot_draw(format_args!("the CSS {}", quoted(&format!("{name}: {value}"))));
    match name {
        _ if value.is_empty() => Ok(None),
        _ if is_among(COLORS, name) => paint(&words(&parts), context),
        "font-family" | "font-variation-settings" => Ok(Some(value.to_owned())),
        "transform" => transform(&parts).map(Some).ok_or_else(unknown),
        "d" => {
            match parts.first().and_then(|path| words(&path.inner).first().map(|data| &data.token))
            {
                Some(Token::QuotedString(data)) => Ok(Some(data.to_string())),
                _ => Err(unknown()),
            }
        }
        "mix-blend-mode" if !is_among(BLEND_MODES, &value.to_ascii_lowercase()) => Err(unknown()),
        _ => plain_parts(&parts, name == "filter", context)?.map(Some).ok_or_else(unknown),
    }
}

/// A color, or a gradient or a pattern with the color to fall back on.
fn paint(words: &[&Part<'_>], context: Context<'_>) -> Result<Option<String>> {
    let [first, rest @ ..] = words else { return Ok(None) };
    if let Some(url) = first.url() {
        let fallback = paint(&rest[..rest.len().min(1)], context)?.unwrap_or_default();
        return Ok(Some(format!("{} {fallback}", reference(url)?).trim_end().to_owned()));
    }
    match first.text.to_ascii_lowercase().as_str() {
        "currentcolor" => Ok(Some("currentColor".to_owned())),
        keyword @ ("none" | "context-fill" | "context-stroke") => Ok(Some(keyword.to_owned())),
        // Inkscape puts `icc-color(...)` behind the same color in sRGB.
        _ => colors::resolve(first, context),
    }
}

fn reference(url: &str) -> Result<String> {
    if url.starts_with('#') { Ok(format!("url({url})")) } else { Err(links_to(url)) }
}

/// Keywords, lengths and references; `None` if there is anything else.
fn plain_parts(
    parts: &[Part<'_>],
    is_filter: bool,
    context: Context<'_>,
) -> Result<Option<String>> {
    let mut plain = String::new();
    for part in parts {
        plain += &match (&part.token, part.url(), part.function()) {
            (_, Some(url), _) => reference(url)?,
            (.., Some(name)) if is_filter && is_among(FILTERS, &name) => {
                match plain_parts(&part.inner, true, context)? {
                    Some(arguments) => format!("{name}({arguments})"),
                    None => return Ok(None),
                }
            }
            (.., Some(name)) if is_filter && name != "calc" => {
                colors::resolve(part, context)?.unwrap_or_default()
            }
            _ if let Some(length) = rem_as_pixels(part) => length,
            (Token::Dimension { unit, .. }, ..)
                if !is_among(LENGTH_UNITS, &unit.to_ascii_lowercase()) =>
            {
                return Ok(None);
            }
            (.., Some(_)) => return Ok(None),
            _ => {
                let mut spellings = CAPITALIZED.split(' ');
                spellings
                    .find(|word| word.eq_ignore_ascii_case(part.text))
                    .map_or_else(|| part.text.to_ascii_lowercase(), String::from)
            }
        };
    }
    Ok(Some(plain))
}

/// `None` unless `part` is a length in `rem`, which usvg does not know.
pub(super) fn rem_as_pixels(part: &Part<'_>) -> Option<String> {
    match &part.token {
        Token::Dimension { value, unit, .. } if unit.eq_ignore_ascii_case("rem") => {
            Some(format!("{}px", value * FONT_SIZE))
        }
        _ => None,
    }
}

/// CSS's flat transforms as those of SVG, which have no units.
fn transform(parts: &[Part<'_>]) -> Option<String> {
    let number = |part: &Part<'_>| match &part.token {
        Token::Number { value, .. } => Some(*value),
        Token::Dimension { value, unit, .. } => match unit.to_ascii_lowercase().as_str() {
            "px" | "deg" => Some(*value),
            "rad" => Some(value.to_degrees()),
            "turn" => Some(value * 360.0),
            _ => None,
        },
        _ => None,
    };
    let step = |part: &Part<'_>| {
        let arguments = words(&part.inner).into_iter().filter(|part| part.token != Token::Comma);
        let numbers: Vec<f32> = arguments.map(number).collect::<Option<_>>()?;
        Some(match (part.function().as_deref().unwrap_or(part.text), &numbers[..]) {
            ("none", []) => "scale(1)".to_owned(),
            ("matrix", [a, b, c, d, e, f]) => format!("matrix({a} {b} {c} {d} {e} {f})"),
            ("translate" | "translatex", [x]) => format!("translate({x})"),
            ("translate", [x, y]) | ("translate3d", [x, y, _]) => format!("translate({x} {y})"),
            ("translatey", [y]) => format!("translate(0 {y})"),
            ("scale", [both]) => format!("scale({both})"),
            ("scale", [x, y]) => format!("scale({x} {y})"),
            ("scalex", [x]) => format!("scale({x} 1)"),
            ("scaley", [y]) => format!("scale(1 {y})"),
            ("rotate" | "rotatez", [angle]) => format!("rotate({angle})"),
            ("skew" | "skewx", [angle]) => format!("skewX({angle})"),
            ("skewy", [angle]) => format!("skewY({angle})"),
            _ => return None,
        })
    };
    Some(words(parts).into_iter().map(step).collect::<Option<Vec<String>>>()?.join(" "))
}
