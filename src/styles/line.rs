//! The style `line`: pieces in the color of the page, which only their borders show.

use super::{Rule, solid};

pub(super) const RULE: Rule =
    Rule { phrase: "drawn as outlines", is_line_art: true, ..solid::RULE };
