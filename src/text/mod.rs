//! Fonts, shaping, math and paragraphs. No boards.

mod cut;
mod face;
mod family;
mod font_files;
mod fonts;
mod installed;
mod instance;
mod line;
mod math;
mod paragraph;
mod shaped;

pub(crate) use cut::{Cut, TEXT_POINTS};
pub(crate) use face::{Face, FaceSource, FontStyle};
pub(crate) use fonts::{Fonts, asks_for_sans_serif, is_file_name};
pub(crate) use line::{Glyph, ShapedLine};
pub(crate) use math::{
    Span, check_math, delimiters as math_delimiters, has_prices, in_characters, looks_like_math,
    spans,
};
pub(crate) use paragraph::{CAP_HEIGHT, TextStyle, Wrap};
