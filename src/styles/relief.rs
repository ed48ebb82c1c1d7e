//! The style `relief`: a raised piece, whose sloping sides are lit from above.

use kurbo::{BezPath, Vec2};

use super::{Body, Rule, solid};
use crate::scene::{Ink, Shade};

/// The slopes take this share of an arm's width. The flat top that they leave is a thinner L, which
/// tells the eye where one piece ends and the next begins.
const SLOPES_SHARE: f64 = 0.4;

pub(super) const RULE: Rule =
    Rule { phrase: "raised, with lit facets", segments_a_piece: 56, parts, ..solid::RULE };

/// The whole piece lies under its facets, so that nothing else shows in the seams between them.
fn parts(body: &Body) -> Vec<(BezPath, Ink)> {
    let foot = &body.contour;
    let top = foot.inset(SLOPES_SHARE * body.half_width);
    let mut parts = vec![(foot.path(), Ink::Fill(Shade::Own))];
    for shade in [Shade::Lit, Shade::Bright, Shade::Dim, Shade::Dark] {
        let mut facets = BezPath::new();
        for side in (0..foot.side_count()).filter(|&side| shade_facing(foot.outward(side)) == shade)
        {
            facets.extend(foot.band_to(&top, side));
        }
        parts.push((facets, Ink::Fill(shade)));
    }
    parts
}

/// The light comes from above, and a little from the left.
fn shade_facing(outward: Vec2) -> Shade {
    match outward {
        Vec2 { y: ..0.0, .. } => Shade::Lit,
        Vec2 { x: ..0.0, .. } => Shade::Bright,
        Vec2 { y: 0.0, .. } => Shade::Dim,
        _ => Shade::Dark,
    }
}
