//! The settings of the page: its size, its layout and its text.

use std::path::PathBuf;
use std::sync::Arc;

use kurbo::Size;

use super::page_colors::PageColors;
use super::page_text::PageText;
use super::{is_on, palette, slips};
use crate::artwork::{Logo, Surroundings};
use crate::coloring::Medium;
use crate::error::{Error, Errors, Result};
use crate::limits;
use crate::note::Note;
use crate::options::ValueOrigin;
use crate::options::length::Length;
use crate::options::table::Options;
use crate::options::values::{Layout, TextAt};
use crate::scene::Units;
use crate::text::{Fonts, TEXT_POINTS};
use crate::warning::Warnings;
use crate::world::World;

/// The resolution that print shops ask for, and that of CSS pixels.
pub(in crate::options) const PRINT_DPI: u32 = 300;
pub(crate) const SCREEN_DPI: u32 = 96;
/// Wide enough for a glue stick.
const USUAL_OVERLAP: Length = Length::mm(10.0);

/// A picture of one board is at most this many times as high as a template's width.
const TALLEST_TEMPLATE: f64 = 5.0;

/// The three ways to give the size.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum PageSize {
    /// The side of a cell.
    Cell(f64),
    /// The width of the page, whose height follows.
    Width(f64),
    /// The page, turned as `--landscape` asks.
    Paper(Size),
}

/// The small sheets that the page is split onto.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Split {
    /// Either way up.
    pub sheet: Size,
    pub overlap: f64,
}

#[derive(Debug, Clone)]
pub(crate) struct PageSettings {
    pub units: Units,
    pub size: Option<PageSize>,
    /// Any size but a typed one may grow. One that must stay for another reason counts as typed.
    pub size_origin: ValueOrigin,
    /// The page grows to hold a ring that reaches past the board.
    pub has_ring_room: bool,
    /// Infinite if there is no limit.
    pub max_height: f64,
    pub layout: Layout,
    pub margin: Option<f64>,
    pub bleed: f64,
    pub crop_marks: bool,
    pub split: Option<Split>,
    pub colors: PageColors,
    /// Vector files have no background.
    pub is_see_through: bool,
    pub medium: Medium,
    pub fonts: Arc<Fonts>,
    pub font_size: Option<f64>,
    /// `None` for the fonts of all other text.
    pub title_fonts: Option<Arc<Fonts>>,
    pub title_size: Option<f64>,
    pub text: PageText,
    pub text_at: Option<TextAt>,
    /// The host's, and then those of any partners.
    pub logos: Vec<Arc<Logo>>,
    pub logo_size: Option<f64>,
    /// What stands between dollar signs is TeX math.
    pub math: bool,
    /// Replaces the figure's own description.
    pub alt: Option<String>,
    /// The options as a template, for the file to carry.
    pub template: String,
    pub warnings: Warnings,
    /// The keys of the options that were typed. All others give way.
    pub typed: Vec<&'static str>,
}

impl PageSettings {
    /// What is wrong goes into `errors`, and a default takes its place so that the rest is checked too.
    pub(super) fn new(
        options: &Options,
        template: String,
        medium: Medium,
        world: &Arc<dyn World>,
        errors: &mut Errors,
    ) -> Self {
        let units = units(options, errors);
        let pixels = |length: Length| length.to_pixels(units.dpi);
        let (font_size, title_size) =
            (options.font_size.map(pixels), options.title_size.map(pixels));
        if font_size == Some(0.0) {
            errors.push(Error::invalid("‹font-size› is 0; give a size such as 8pt"));
        }
        if title_size == Some(0.0) {
            errors.push(Error::invalid("‹title-size› is 0; give a size such as 72pt"));
        }
        let logo_size = options.logo_size.map(pixels);
        if logo_size == Some(0.0) {
            errors.push(Error::invalid("‹logo-size› is 0; give a height such as 30mm"));
        }
        slips::check_texts(options, errors);
        let mut warnings = slips::check_units(options, units, errors);
        let text = PageText::new(options, errors);
        slips::check_link(text.link.as_ref(), &mut warnings);
        let colors = PageColors::new(options, &palette(options), &medium, &mut warnings, errors);
        let surroundings = Surroundings {
            text: colors.text,
            background: colors.background,
            vision: colors.vision,
            press: medium.press.as_deref(),
            world,
        };
        let read_logo = |path: &PathBuf| {
            errors.keep(Logo::read(path, &surroundings).map_err(|error| error.of_option("logo")))
        };
        let paths = options.logo.iter().flat_map(|paths| paths.iter());
        let logos = paths.filter_map(read_logo).map(Arc::new).collect();
        // Beside a cut for larger type, the math fonts would look bold.
        let largest_cut = if is_on(options.math) { TEXT_POINTS } else { f32::INFINITY };
        let mut fonts = |option: &'static str, wanted: &Option<PathBuf>, size: Option<f64>| {
            let wanted = wanted.as_deref()?;
            if world.typesetter().is_some() {
                // A template's font gives way to the document's.
                return options.is_typed(option).then(|| Fonts::of_typesetter(wanted, world));
            }
            let points = size.map(|size| (units.in_points(size) as f32).min(largest_cut));
            errors.keep(Fonts::new(option, wanted, points, world, &mut warnings))
        };
        let (fonts, title_fonts) = (
            fonts("font", &options.font, font_size),
            fonts("title-font", &options.title_font, title_size),
        );
        Self {
            units,
            size: errors.keep(size(options, units)).flatten(),
            has_ring_room: !options.is_pinned(),
            size_origin: if options.is_pinned() {
                ValueOrigin::Typed
            } else {
                options.size_origin().unwrap_or(ValueOrigin::Default)
            },
            max_height: options.max_height.map_or(f64::INFINITY, pixels),
            layout: options.layout.unwrap_or(Layout::Figure),
            margin: options.margin.map(pixels),
            bleed: options.bleed.map_or(0.0, |bleed| units.snap(pixels(bleed))),
            crop_marks: is_on(options.crop_marks),
            split: options.split_onto.map(|paper| Split {
                sheet: Size::new(pixels(paper.width), pixels(paper.height)),
                overlap: pixels(options.overlap.unwrap_or(USUAL_OVERLAP)),
            }),
            colors,
            is_see_through: options.is_see_through(),
            medium,
            logos,
            logo_size,
            fonts: Arc::new(fonts.unwrap_or_else(|| Fonts::builtin(world))),
            title_fonts: title_fonts.map(Arc::new),
            title_size,
            font_size,
            text,
            text_at: options.text_at,
            math: is_on(options.math),
            alt: options.alt.clone(),
            template,
            warnings,
            typed: options.typed_keys(),
        }
    }

    /// Keeps a narrow board from filling a template's width, and so becoming very tall.
    pub(super) fn limit_height(&mut self) {
        if let (Some(PageSize::Width(width)), ValueOrigin::Template, true) =
            (self.size, self.size_origin, self.max_height.is_infinite())
        {
            self.max_height = TALLEST_TEMPLATE * width;
        }
    }

    /// What is worth knowing about its logo and its fonts.
    pub(crate) fn notes(&self) -> impl Iterator<Item = &Note> {
        let fonts = [&self.fonts].into_iter().chain(&self.title_fonts);
        self.logos.iter().flat_map(|logo| &logo.notes).chain(fonts.flat_map(|fonts| &fonts.note))
    }

    pub(crate) fn is_typed(&self, key: &str) -> bool {
        self.typed.contains(&key)
    }

    pub(crate) fn paper(&self) -> Option<Size> {
        match self.size {
            Some(PageSize::Paper(size)) => Some(size),
            _ => None,
        }
    }
}

fn units(options: &Options, errors: &mut Errors) -> Units {
    let paper_sides = options.paper.into_iter().flat_map(|paper| [paper.width, paper.height]);
    let is_physical = paper_sides.chain(options.cell).chain(options.width).any(Length::is_physical);
    let mut dpi = options.dpi.unwrap_or(if is_physical { PRINT_DPI } else { SCREEN_DPI });
    if !(1..=limits::DPI).contains(&dpi) {
        errors.push(Error::invalid(format!(
            "‹dpi› is {dpi}, but it runs from 1 to {}; print usually takes {PRINT_DPI}",
            limits::DPI
        )));
        dpi = PRINT_DPI;
    }
    Units {
        dpi: dpi.into(),
        for_print: is_physical || options.dpi.is_some() || options.split_onto.is_some(),
        on_grid: !is_physical,
    }
}

fn size(options: &Options, units: Units) -> Result<Option<PageSize>> {
    let positive = |key: &str, pixels: f64| {
        if pixels > 0.0 {
            return Ok(pixels);
        }
        Err(Error::invalid(format!(
            "‹{key}› is too small to hold anything; give a larger size, such as 512 or 89mm"
        )))
    };
    let page_side = |key: &str, side: Length| positive(key, units.snap(side.to_pixels(units.dpi)));
    if let Some(paper) = options.paper {
        let width = page_side("paper", paper.width)?;
        let height = page_side("paper", paper.height)?;
        let is_turned = is_on(options.landscape) && height > width;
        let size = if is_turned { Size::new(height, width) } else { Size::new(width, height) };
        return Ok(Some(PageSize::Paper(size)));
    }
    if let Some(width) = options.width {
        return Ok(Some(PageSize::Width(page_side("width", width)?)));
    }
    options
        .cell
        .map(|cell| positive("cell", cell.to_pixels(units.dpi)).map(PageSize::Cell))
        .transpose()
}
