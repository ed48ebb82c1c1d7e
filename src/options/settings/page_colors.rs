//! The colors of the page and of its text.

use super::{Occasion, Showing, is_line_art, is_on, palette, scheme};
use crate::coloring::{Color, Medium, Palette, Vision};
use crate::error::{Error, Errors};
use crate::options::table::Options;
use crate::options::{Layout, Length};
use crate::warning::{WarningKind, Warnings};

/// Text on a dark page: short of white, which would glare.
const LIGHT_TEXT: Color = Color::hex(0xf4f4f4);
/// How far secondary text moves toward the page's color. It keeps a WCAG contrast over 4.5.
const MUTING: f32 = 0.32;
/// The contrast that WCAG asks of large text, and of small text.
const LEAST_CONTRAST: f32 = 3.0;
/// Under this, a line is lost.
const LEAST_LINE_CONTRAST: f32 = 1.5;
const SMALL_TEXT_CONTRAST: f32 = 4.5;

/// The page for light text that was given no page.
const DARK_PAGE: Color = Color::hex(0x14141c);
/// In CIEDE2000, colors that must stay as they are want a page that is this far from them.
const PAGE_FROM_COLORS: f32 = 10.0;
/// In Oklab: the steps of lightness by which an accent moves, and the chroma that a move of 1 is worth.
const ACCENT_STEP: f32 = 0.02;
const ACCENT_STEPS: u8 = 25;
const ACCENT_MOVE_COST: f32 = 0.2;
/// The options that put text on the page.
const TEXT_KEYS: [&str; 11] = [
    "title", "subtitle", "date", "place", "section", "link", "caption", "credit", "facts", "axes",
    "legend",
];

impl Options {
    pub(crate) fn has_text(&self) -> bool {
        TEXT_KEYS.iter().any(|key| self.is_given(key))
    }

    /// Whether it is a figure for a document, and nobody chose its background. The document's page, which
    /// may be tinted, is then to show behind it. Such a figure has its size and its type in units of print.
    pub(super) fn is_see_through(&self) -> bool {
        [self.width.or(self.cell), self.font_size]
            .iter()
            .all(|size| size.is_some_and(Length::is_physical))
            && self.layout.is_none_or(|layout| layout == Layout::Figure)
            && self.paper.is_none()
            && self.background.is_none()
            && palette(self).background().is_none()
    }

    /// With a page on which the typed colors show, unless the page is typed too.
    pub(super) fn with_fitted_page(self, occasion: Occasion, medium: &Medium) -> Self {
        if self.is_typed("background") || self.is_pinned() {
            return self;
        }
        let palette = palette(&self);
        let usual = self.background.or(palette.background());
        let mut page = usual.or(self.provenance.page).unwrap_or(Color::WHITE);
        if page.is_transparent() {
            return self;
        }
        let has_text = self.has_text()
            || matches!(
                occasion.showing,
                Showing::Figure | Showing::Steps { .. } | Showing::Sheet { .. }
            );
        let text = self
            .text_color
            .filter(|text| has_text && self.is_typed("text-color") && !text.is_transparent());
        let ink = self.tone_ink(page).filter(|_| self.is_typed("palette"));
        let lost_ink = ink.filter(|ink| ink.contrast_on(page) < LEAST_LINE_CONTRAST);
        if let Some(text) = text.filter(|text| text.contrast_on(page) < LEAST_CONTRAST).or(lost_ink)
        {
            page = if text.contrast_on(Color::WHITE) < LEAST_CONTRAST {
                DARK_PAGE
            } else {
                Color::WHITE
            };
        }
        let is_as_typed =
            is_on(self.exact_colors) || (scheme(&self).uses_own_colors() && !medium.is_gray);
        let has_flat_colors = ink.is_none() && !self.has_image();
        if is_as_typed && has_flat_colors && !palette.is_builtin() && self.is_typed("palette") {
            // If the plainest page is no better, a line goes around the pieces.
            let plainest = if page.is_dark() { Color::BLACK } else { Color::WHITE };
            let is_clear =
                |&page: &Color| medium.clearance(page, palette.colors()) >= PAGE_FROM_COLORS;
            page = [page, plainest].into_iter().find(is_clear).unwrap_or(page);
        }
        if page == usual.unwrap_or(Color::WHITE) { self } else { self.choosing("background", page) }
    }
}

/// The colors as they are drawn: any simulated vision has been applied.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PageColors {
    pub vision: Vision,
    pub background: Color,
    pub text: Color,
    pub muted: Color,
    /// For the date and for headings: from the palette, if any of its colors can be read.
    pub accent: Color,
    /// The background, or what a transparent one is taken to lie on, *without* the simulated vision:
    /// other colors are derived from it first.
    pub true_paper: Color,
}

impl PageColors {
    pub(super) fn new(
        options: &Options,
        palette: &Palette,
        medium: &Medium,
        warnings: &mut Warnings,
        errors: &mut Errors,
    ) -> Self {
        let vision = if is_on(options.gray) {
            Vision::Gray
        } else {
            options.simulate.unwrap_or(Vision::Normal)
        };
        let background = options.background.or(palette.background()).unwrap_or(Color::WHITE);
        let is_line_art = is_line_art(options);
        // Line art in a color that white would hide is meant to lie on something dark.
        let is_for_dark = is_line_art
            && options.is_typed("border-color")
            && options
                .border_color
                .is_some_and(|line| line.contrast_on(Color::WHITE) < LEAST_LINE_CONTRAST);
        let unknown_paper = if is_for_dark { DARK_PAGE } else { Color::WHITE };
        let true_paper = if background.is_transparent() { unknown_paper } else { background };
        let (usual, strongest) = match true_paper.is_dark() {
            true => (LIGHT_TEXT, Color::WHITE),
            false => (Color::INK, Color::BLACK),
        };
        let is_legible = |color: Color| {
            medium.look(color).contrast_on(medium.look(true_paper)) >= SMALL_TEXT_CONTRAST
        };
        let may_stay = |&color: &Color| {
            options.is_typed("text-color") || color.is_transparent() || is_legible(color)
        };
        let ink = options.tone_ink(true_paper);
        let text = (options.text_color.filter(may_stay))
            .or(ink.filter(|&ink| is_legible(ink)))
            .or(Some(usual).filter(|&usual| !is_line_art && is_legible(usual)))
            .unwrap_or(strongest);
        if text.is_transparent() {
            errors.push(Error::invalid(
                "‹text-color› cannot be transparent; give a color, or remove the text with ‹+title=›",
            ));
        }
        let contrast = text.contrast_on(true_paper);
        if contrast < LEAST_CONTRAST && !background.is_transparent() {
            warnings.add("text-color", WarningKind::CloseColors, format!("text in {text} is hard to read on {true_paper}, with a contrast of {contrast:.1} where {LEAST_CONTRAST} is the least; give another ‹+text-color› or ‹+background›"));
        }
        if let Some(ink) = ink.filter(|ink| ink.contrast_on(true_paper) < LEAST_LINE_CONTRAST) {
            let message = format!(
                "a halftone in {ink} is lost on {true_paper}; give another ‹+palette› or ‹+background›"
            );
            warnings.add("palette", WarningKind::CloseColors, message);
        }
        let muted = text.toward(true_paper, MUTING);
        let muted = if is_legible(muted) && !is_line_art && ink.is_none() { muted } else { text };
        let has_one_ink =
            is_line_art || ink.is_some() || options.is_typed("text-color") || medium.is_gray;
        let accent = (!has_one_ink)
            .then(|| accent(palette, is_on(options.exact_colors), true_paper, is_legible));
        Self {
            vision,
            accent: vision.see(accent.flatten().unwrap_or(text)),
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

/// The most colorful of the palette's colors that is legible on `paper`. Unless they must stay exact,
/// each moves away from the paper's lightness until it is, and counts for less the farther it moves.
fn accent(
    palette: &Palette,
    is_exact: bool,
    paper: Color,
    is_legible: impl Fn(Color) -> bool,
) -> Option<Color> {
    let step = if paper.is_dark() { ACCENT_STEP } else { -ACCENT_STEP };
    let legible = |color: &Color| {
        let moves =
            (0..if is_exact { 1 } else { ACCENT_STEPS }).map(|count| f32::from(count) * step);
        let mut moved = moves.map(|by| (if by == 0.0 { *color } else { color.lightened(by) }, by));
        moved.find(|&(color, _)| is_legible(color))
    };
    let merit = |&(color, moved): &(Color, f32)| color.chroma() - ACCENT_MOVE_COST * moved.abs();
    let best =
        palette.colors().iter().filter_map(legible).max_by(|a, b| merit(a).total_cmp(&merit(b)));
    best.map(|(color, _)| color)
}
