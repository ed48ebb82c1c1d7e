//! The style `line`: pieces in the color of the page, which only their borders show. Those of an image
//! have outlines that are as heavy as it is dark.

use kurbo::BezPath;

use super::halftone::HAIRLINE_SHARE;
use super::{Body, Rule, solid};
use crate::scene::Ink;

/// In black, lines cover this share of a piece. Any more would hide that they are lines.
pub(super) const MOST_COVERED: f64 = 0.8;

pub(super) const RULE: Rule =
    Rule { phrase: "drawn as outlines", is_line_art: true, parts, ..solid::RULE };

fn parts(body: &Body) -> Vec<(BezPath, Ink)> {
    let Some((ink, strength)) = body.tone else { return (solid::RULE.parts)(body) };
    // As in a halftone, an L of thickness t covers t^2 + 2t of its 3 squares. This one is the page.
    let bare = (1.0 + 3.0 * (1.0 - MOST_COVERED * strength)).sqrt() - 1.0;
    vec![(outline(body, body.half_width * (1.0 - bare)), Ink::Plain(ink))]
}

/// A band of about that `width` within the piece's edge, which always leaves a hairline of the page.
/// With that of its neighbor, it is at least a hairline wide itself.
pub(super) fn outline(body: &Body, width: f64) -> BezPath {
    let half_hairline = HAIRLINE_SHARE * body.least_detail / 2.0;
    let width = width.max(half_hairline).min(body.half_width - half_hairline);
    let mut band = body.contour.path();
    band.extend(body.contour.inset(width).path().reverse_subpaths());
    band
}
