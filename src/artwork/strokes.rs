//! Strokes whose width no transform changes, which usvg draws like any other. Each becomes an
//! ordinary one that is as wide when the drawing has its own size.

use kurbo::Affine;
use resvg::usvg::roxmltree::Node;
use svgtypes::{Length, LengthListParser, LengthUnit, Transform, ViewBox};

use super::css::{Style, cannot_draw};
use crate::error::Result;

/// A transform may stretch one way this much more than another, and still count as even.
const EVEN_ENOUGH: f64 = 1.02;

/// The scale and the turn within `node`, from those `above` it.
pub(super) fn transform_within(
    node: Node<'_, '_>,
    style: &Style,
    above: Option<Affine>,
) -> Option<Affine> {
    let text = style.get("transform").or(node.attribute("transform")).unwrap_or_default();
    let Transform { a, b, c, d, .. } = text.parse().unwrap_or_default();
    let view = node.attribute("viewBox").and_then(|text| text.parse::<ViewBox>().ok());
    let side = |name: &str| pixels(node.attribute(name)?.parse().ok()?);
    let scale = match (node.tag_name().name(), view) {
        ("marker" | "pattern" | "mask", _) => return None,
        (_, None) => 1.0,
        ("svg", Some(view)) if node.parent_element().is_none() => {
            let scales = [
                side("width").map(|width| width / view.w),
                side("height").map(|height| height / view.h),
            ];
            scales.into_iter().flatten().reduce(f64::min).unwrap_or(1.0)
        }
        (_, Some(_)) => return None,
    };
    Some(above? * Affine::new([a, b, c, d, 0.0, 0.0]) * Affine::scale(scale))
}

/// The attributes that give `node` its non-scaling stroke; none if it has no such stroke.
pub(super) fn unscaled(
    node: Node<'_, '_>,
    style: &Style,
    transform: Option<Affine>,
) -> Result<Vec<(&'static str, String)>> {
    let is_stroked = style.get("stroke").is_some_and(|paint| paint != "none");
    // It does not reach the children of a group.
    let is_group = ["g", "svg", "a", "symbol"].contains(&node.tag_name().name());
    if !is_stroked || is_group || style.get("vector-effect") != Some("non-scaling-stroke") {
        return Ok(Vec::new());
    }
    let scale = transform.and_then(even_scale);
    let shrunk = |(name, usual): (&'static str, &str)| {
        let lengths =
            LengthListParser::from(style.get(name).filter(|&text| text != "none").unwrap_or(usual));
        let lengths = lengths.map(|length| Some((pixels(length.ok()?)? / scale?).to_string()));
        Some((name, lengths.collect::<Option<Vec<String>>>()?.join(" ")))
    };
    let attributes = [("stroke-width", "1"), ("stroke-dasharray", "0"), ("stroke-dashoffset", "0")];
    attributes
        .into_iter()
        .map(shrunk)
        .collect::<Option<_>>()
        .ok_or_else(|| cannot_draw("a non-scaling stroke on a stretched shape"))
}

/// By how much `transform` enlarges, if it does so alike in all directions.
fn even_scale(transform: Affine) -> Option<f64> {
    let radii = kurbo::Ellipse::from_affine(transform).radii();
    (radii.y > 0.0 && radii.x <= EVEN_ENOUGH * radii.y).then(|| (radii.x * radii.y).sqrt())
}

fn pixels(Length { number, unit }: Length) -> Option<f64> {
    let per_inch = match unit {
        LengthUnit::None | LengthUnit::Px => return Some(number),
        LengthUnit::In => 1.0,
        LengthUnit::Cm => 2.54,
        LengthUnit::Mm => 25.4,
        LengthUnit::Pt => 72.0,
        LengthUnit::Pc => 6.0,
        _ => return None,
    };
    Some(number / per_inch * 96.0)
}
