//! The settings of an image or of lettering: which Ls split, and what becomes of its colors.

mod board;
mod conflicts;
mod defaults;
mod framing;
mod reading;

use std::path::Path;

pub(crate) use board::Panels;
pub(crate) use reading::ReadImage;

use super::page_colors::PageColors;
use super::{Encoding, Occasion, is_line_art, is_on, palette};
use crate::coloring::{Color, ImageColors, Mapping, Medium};
use crate::error::{Error, Errors, Result};
use crate::imagery::{Detail, Imagery};
use crate::limits;
use crate::options::{Graded, Options};
use crate::styles::{Style, StyleSettings};
use crate::warning::Warnings;
use crate::words::grouped;
use crate::world::World;

/// In CIEDE2000, the step between neighbors that nothing else parts. A photograph gets the least
/// that shows along an edge, since more would blotch it. Flat art has only this to show its pieces.
const PHOTOGRAPH_STEP: f32 = 1.0;
const FLAT_ART_STEP: f32 = 2.5;
/// Gaps wash an image out, so they have only this share of their style's width. Pieces in exact colors
/// are parted by the second share of an arm, since a line would take another ink.
const SPACING_SHARE: f64 = 0.55;
const INK_SPACING: f64 = 0.09;
/// A ramp of one color ends at the page's, unless that is nearer in Oklab lightness than this.
const LEAST_RAMP_SPAN: f32 = 0.4;

#[derive(Debug)]
pub(crate) struct ImageSettings {
    pub imagery: Imagery,
    pub colors: ImageColors,
}

impl ImageSettings {
    /// `None` without an image that has been [read](Options::read_image).
    pub(super) fn new(options: &Options, page: &PageColors, style: StyleSettings) -> Option<Self> {
        let imagery = options.imagery(page)?;
        let mapping = mapping(options, page.true_paper);
        let is_parted =
            options.has_border_lines() || style.has_spacing() || style.style == Style::Relief;
        let must_differ = !is_parted && matches!(mapping, Mapping::Own | Mapping::Ramp(_));
        let step = if imagery.source.has_ground { FLAT_ART_STEP } else { PHOTOGRAPH_STEP };
        let step = must_differ.then_some(step);
        Some(Self { imagery, colors: ImageColors { mapping, step } })
    }
}

fn mapping(options: &Options, paper: Color) -> Mapping {
    let is_lettering = options.lettering_text().is_some();
    // Letters are light, and are what the ink or the last color goes to.
    let in_order = |mut colors: Vec<Color>| {
        if !is_lettering {
            colors.sort_by(|a, b| a.lightness().total_cmp(&b.lightness()));
        }
        colors
    };
    if let Some(ink) = options.tone_ink(paper) {
        let ends = in_order(vec![paper, ink]);
        return Mapping::Halftone([ends[0], ends[1]]);
    }
    let is_exact = is_on(options.exact_colors);
    if options.palette.is_none() && !is_lettering && !is_exact {
        return Mapping::Own;
    }
    let mut stops = palette(options).stops();
    if let [only] = stops[..] {
        let plain = if only.is_dark() { Color::WHITE } else { Color::INK };
        let is_apart = (only.lightness() - paper.lightness()).abs() >= LEAST_RAMP_SPAN;
        stops.insert(0, if is_apart { paper } else { plain });
    }
    if is_exact { Mapping::Inks(in_order(stops)) } else { Mapping::Ramp(in_order(stops)) }
}

impl Options {
    pub(super) fn image_file(&self) -> Option<&Path> {
        self.image.as_deref().filter(|path| !path.as_os_str().is_empty())
    }

    pub(super) fn lettering_text(&self) -> Option<&str> {
        self.lettering.as_deref().map(str::trim).filter(|text| !text.is_empty())
    }

    /// Whether the pieces show an image or lettering.
    pub(crate) fn has_image(&self) -> bool {
        self.image_file().is_some() || self.lettering_text().is_some()
    }

    /// These options as they apply to any board, with the colors and the medium of their page.
    /// What is wrong with them is for their settings to say.
    fn rough_page(&self, world: &dyn World) -> (Self, PageColors, Medium) {
        let (occasion, mut ignored) = (Occasion::default(), Errors::default());
        let mut options = self.clone();
        ignored.keep(options.read_palette(world));
        let (options, _) = options.fitted_to(occasion, &mut ignored);
        let medium = Encoding::new(&options, world).map(|encoding| encoding.medium());
        let medium = medium.unwrap_or_default();
        let options = options.with_fitted_page(occasion, &medium);
        let (palette, mut warnings) = (palette(&options), Warnings::default());
        let page = PageColors::new(&options, &palette, &medium, &mut warnings, &mut ignored);
        (options, page, medium)
    }

    fn imagery(&self, page: &PageColors) -> Option<Imagery> {
        let source = self.source()?.clone();
        let detail = Detail {
            is_uniform: self.has_pieces_of_one_size(),
            most_pieces: self.max_pieces,
            is_most_typed: self.is_typed("max-pieces"),
            required: self.split_rule(),
        };
        Some(Imagery::new(source, self.framing(), detail, page.background))
    }

    fn has_border_lines(&self) -> bool {
        self.border.is_some_and(|border| border.value() > 0.0)
    }

    /// `style` as it suits any image.
    pub(super) fn style_for_image(&self, mut style: StyleSettings) -> StyleSettings {
        if !self.has_image() {
            return style;
        }
        style.is_toned |= is_line_art(self);
        if !style.is_toned {
            style.usual_spacing *= SPACING_SHARE;
        }
        if is_on(self.exact_colors) && style.is_flat() && !self.has_border_lines() {
            style.usual_spacing = INK_SPACING;
        }
        style
    }

    /// The one ink on that `paper`, if each piece has as much of it as its tone is strong.
    pub(crate) fn tone_ink(&self, paper: Color) -> Option<Color> {
        let plain = paper.plain_ink();
        if self.has_image() && is_line_art(self) {
            return Some(
                self.border_color.filter(|_| self.is_typed("border-color")).unwrap_or(plain),
            );
        }
        let colors = self.palette.iter().flat_map(|palette| palette.colors()).copied();
        (self.style == Some(Style::Halftone)).then(|| paper.clearest_of(colors).unwrap_or(plain))
    }

    /// Whether an image has only pieces of three cells. A halftone does, unless it is graded.
    pub(super) fn has_pieces_of_one_size(&self) -> bool {
        let is_halftone = self.style == Some(Style::Halftone) && self.max_arm.is_none();
        self.graded.map_or(is_halftone, |graded| graded == Graded::Off)
    }

    pub(super) fn check_max_pieces(&self) -> Result<()> {
        match self.max_pieces {
            Some(most) if !(1..=limits::CAPPED_PIECES).contains(&most.into()) => {
                Err(Error::limit(format!(
                    "‹max-pieces› is {most}, but it runs from 1 to {}; a few thousand show a face",
                    grouped(limits::CAPPED_PIECES)
                )))
            }
            _ => Ok(()),
        }
    }
}
