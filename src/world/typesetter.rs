//! A program that sets a picture's text itself, as Typst does. The layout only asks it for sizes.

/// Text in one font, within one line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TextRun {
    /// What it says.
    pub text: String,
    /// The font that the user named; `None` for the typesetter's own.
    pub family: Option<String>,
    /// Whether it is bold.
    pub is_bold: bool,
    /// Whether it is italic.
    pub is_italic: bool,
}

/// The room that a [`TextRun`] takes, in ems.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct TextExtent {
    /// How far it advances.
    pub width: f64,
    /// How far its ink reaches above the baseline.
    pub ascent: f64,
    /// How far its ink reaches below the baseline.
    pub descent: f64,
}

/// It has fonts of its own, so a picture that is made for it has boxes in place of glyphs.
pub trait Typesetter {
    /// The room that it will take for `run`.
    fn measure(&self, run: &TextRun) -> TextExtent;
}
