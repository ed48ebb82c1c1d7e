//! The style `solid`: one flat color.

use super::Rule;
use crate::scene::{Ink, LeastSize, Shade};

pub(super) const RULE: Rule = Rule {
    phrase: "flat",
    spacing: 0.0,
    radius: 0.0,
    least_arm: LeastSize { pixels: 5.0, points: 1.5 },
    is_open: false,
    is_line_art: false,
    is_patterned: false,
    segments_a_piece: 24,
    parts: |body| vec![(body.contour.path(), Ink::Fill(Shade::Own))],
};
