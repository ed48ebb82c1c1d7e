//! Text: fonts, shaping and paragraphs.

mod face;
mod line;
mod paragraph;

pub(super) use face::Fonts;
pub(crate) use face::{Face, Style};
pub(crate) use line::Line;
pub(super) use paragraph::{CAP_HEIGHT, Type};
