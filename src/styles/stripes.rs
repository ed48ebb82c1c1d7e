//! The style `stripes`: concentric outlines around a solid core.

use std::ops::RangeInclusive;

use kurbo::BezPath;

use super::{Body, Rule, solid};
use crate::scene::{Ink, LeastSize, Shade};

/// About this many stripes fit across a view, so that pieces of all sizes have the same stripes.
const STRIPES_ACROSS: f64 = 110.0;
/// A piece has at least a ring and a core, and never more stripes than the second number.
const STRIPES_A_PIECE: RangeInclusive<f64> = 2.0..=32.0;
/// The width of the gap between two stripes, in widths of a stripe.
const GAP: f64 = 0.55;

pub(super) const RULE: Rule = Rule {
    phrase: "drawn as concentric outlines",
    spacing: 0.18,

    least_arm: LeastSize { pixels: 10.0, points: 3.0 },
    is_open: true,
    segments_a_piece: 48,
    parts,
    ..solid::RULE
};

fn parts(body: &Body) -> Vec<(BezPath, Ink)> {
    let pitch = (body.span / STRIPES_ACROSS).max(3.0 * body.least_detail);
    let count = (body.half_width / pitch + 0.5)
        .round()
        .clamp(*STRIPES_A_PIECE.start(), *STRIPES_A_PIECE.end());
    // From the edge to the middle of the core lie the rings, their gaps, and half a stripe.
    let width = body.half_width / ((count - 1.0) * (1.0 + GAP) + 0.5);
    let mut path = BezPath::new();
    for stripe in 0..count as u32 {
        let depth = f64::from(stripe) * (1.0 + GAP) * width;
        path.extend(body.contour.inset(depth).path());
        if stripe + 1 < count as u32 {
            path.extend(body.contour.inset(depth + width).path().reverse_subpaths());
        }
    }
    vec![(path, Ink::Fill(Shade::Own))]
}
