//! The CSS of an SVG drawing. usvg knows only that of SVG 1.1 and paints black where it is lost, so
//! each element's style is settled here, and written in the words that usvg knows.

mod colors;
mod parts;
mod properties;
mod sheet;
mod style;

pub(super) use properties::FONT_SIZE;
pub(super) use sheet::{Matcher, Sheet};
pub(super) use style::Style;

use crate::error::Error;

/// `feature` completes `the drawing has`.
pub(super) fn cannot_draw(feature: impl std::fmt::Display) -> Error {
    Error::invalid(format!(
        "the drawing has {feature}, which cannot be drawn as its own program shows it; turn that into plain paths, or export the drawing as PNG"
    ))
}

pub(super) fn links_to(file: &str) -> Error {
    Error::invalid(format!(
        "the drawing links to {}, and no other file is ever read; embed that in it",
        crate::words::quoted(file)
    ))
}
