//! The style `halftone`: one ink, in which each L is as thick as its color is strong.

use kurbo::BezPath;

use super::{Body, Rule, solid};
use crate::scene::Ink;

/// The thinnest L, and the narrowest gap between two, as a share of the finest detail.
pub(super) const HAIRLINE_SHARE: f64 = 0.7;
/// However large the pieces are, the thinnest has this share of an arm.
const THINNEST_SHARE: f64 = 0.05;

pub(super) const RULE: Rule = Rule {
    phrase: "in one ink, each as thick as its tone is strong",
    spacing: 0.1,
    is_open: true,
    segments_a_piece: 9,
    parts,
    ..solid::RULE
};

/// The eye sees how much of its cells an L covers. With arms of 1 and a thickness of t, that is
/// t^2 + 2t of the 3.
fn parts(body: &Body) -> Vec<(BezPath, Ink)> {
    let Some((ink, strength)) = body.tone else { return (solid::RULE.parts)(body) };
    let hairline = HAIRLINE_SHARE * body.least_detail / body.arm;
    let thickest = (2.0 * body.half_width / body.arm).min(1.0 - hairline);
    let thinnest = hairline.max(THINNEST_SHARE).min(thickest);
    let [least, most] = [thinnest, thickest].map(|thickness| thickness * (thickness + 2.0));
    let thickness = (1.0 + least + strength * (most - least)).sqrt() - 1.0;
    let contour = body.contour.inset(body.half_width - thickness * body.arm / 2.0);
    vec![(contour.path(), Ink::Plain(ink))]
}
