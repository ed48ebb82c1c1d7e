//! The colors of the page and of its text.

use super::{is_line_art, is_on};
use crate::coloring::{Color, Palette, Vision};
use crate::error::{Error, Errors};
use crate::options::table::Options;
use crate::warning::{WarningKind, Warnings};

/// Text on a dark page: short of white, which would glare.
const LIGHT_TEXT: Color = Color::hex(0xf4f4f4);
/// How far secondary text moves toward the page's color. It keeps a WCAG contrast over 4.5.
const MUTING: f32 = 0.32;
/// The contrast that WCAG asks of large text, and of small text.
const LEAST_CONTRAST: f32 = 3.0;
const SMALL_TEXT_CONTRAST: f32 = 4.5;

/// The colors as they are drawn: any simulated vision has been applied.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PageColors {
    pub vision: Vision,
    pub background: Color,
    pub text: Color,
    pub muted: Color,
    /// The background, or white in place of a transparent one, *without* the simulated vision:
    /// other colors are derived from it first.
    pub true_paper: Color,
}

impl PageColors {
    pub(super) fn new(
        options: &Options,
        palette: &Palette,
        warnings: &mut Warnings,
        errors: &mut Errors,
    ) -> Self {
        let vision = if is_on(options.gray) {
            Vision::Gray
        } else {
            options.simulate.unwrap_or(Vision::Normal)
        };
        let background = options.background.or(palette.background()).unwrap_or(Color::WHITE);
        let true_paper = if background.is_transparent() { Color::WHITE } else { background };
        let is_line_art = is_line_art(options);
        let text = options.text_color.unwrap_or(match true_paper.is_dark() {
            true if is_line_art => Color::WHITE,
            true => LIGHT_TEXT,
            false if is_line_art => Color::BLACK,
            false => Color::INK,
        });
        if text.is_transparent() {
            errors.push(Error::invalid(
                "‹text-color› cannot be transparent; give a color, or remove the text with ‹+title=›",
            ));
        }
        let contrast = text.contrast_on(true_paper);
        if contrast < LEAST_CONTRAST && !background.is_transparent() {
            warnings.add("text-color", WarningKind::CloseColors, format!("text in {text} is hard to read on {true_paper}, with a contrast of {contrast:.1} where {LEAST_CONTRAST} is the least; give another ‹+text-color› or ‹+background›"));
        }
        let muted = text.toward(true_paper, MUTING);
        let is_too_faint =
            options.text_color.is_some() && muted.contrast_on(true_paper) < SMALL_TEXT_CONTRAST;
        let muted = if is_too_faint || is_line_art { text } else { muted };
        Self {
            vision,
            background: vision.see(background),
            text: vision.see(text),
            muted: vision.see(muted),
            true_paper,
        }
    }

    /// The opaque color of the page.
    pub(crate) fn paper(&self) -> Color {
        self.vision.see(self.true_paper)
    }
}
