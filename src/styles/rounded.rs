//! The style `rounded`: solid pieces with round corners and space between them.

use super::{Rule, solid};

pub(super) const RULE: Rule =
    Rule { phrase: "rounded", spacing: 0.16, radius: 0.34, segments_a_piece: 40, ..solid::RULE };
