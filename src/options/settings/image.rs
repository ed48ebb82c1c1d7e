//! The settings of an image or of lettering, and the board that suits it.

use std::path::Path;
use std::sync::Arc;

use kurbo::Rect;

use super::page_colors::PageColors;
use super::page_text::with_line_breaks;
use super::{Encoding, Occasion, is_line_art, is_on, palette};
use crate::artwork::Surroundings;
use crate::coloring::{Color, ImageColors, Mapping, Medium};
use crate::error::{Error, Errors, Result};
use crate::imagery::{Detail, Emphasis, Framing, Imagery, Source};
use crate::limits;
use crate::options::{Graded, Layout, Length, Options, TextAt};
use crate::styles::{Style, StyleSettings};
use crate::text::Fonts;
use crate::tiling::{BoardSpec, SplitRule};
use crate::warning::Warnings;
use crate::words::grouped;
use crate::world::World;

/// What an image or lettering is read from, besides its file.
const SOURCE_KEYS: [&str; 5] = ["image", "lettering", "title-font", "font", "math"];
/// A cell is at least this large, where the page decides the k. If all pieces have one size, it needs
/// the second number of pixels.
const LEAST_CELL_PIXELS: [f64; 2] = [4.0, 7.0];
const LEAST_CELL_MM: f64 = 0.6;
/// The order of the cells across a page of no given size, the smallest and the largest.
const USUAL_ORDER: u32 = 8;
const LEAST_ORDER: u32 = 5;
const MOST_ORDER: u32 = 9;
/// Without a paper, lettering is broken to fill a frame this wide, over its height.
const LETTERING_ASPECT: f64 = 2.0;
/// Text that lies on the art leaves it this share of the page's longer side, and the art keeps the
/// second share of that from its edges.
const FREE_SHARE: f64 = 0.52;
const FREE_MARGIN: f64 = 0.04;
/// Pieces of one size are this many on a page of the usual order, and twice as many with each more.
/// They still show a face, and are seen to be Ls.
const UNIFORM_PIECES: u32 = 9000;
/// In CIEDE2000, the step between neighbors that nothing else parts. A photograph gets the least
/// that shows along an edge, since more would blotch it. Flat art has only this to show its pieces.
const PHOTOGRAPH_STEP: f32 = 1.0;
const FLAT_ART_STEP: f32 = 2.5;
/// A ramp of one color ends at the page's, unless that is nearer in Oklab lightness than this.
const LEAST_RAMP_SPAN: f32 = 0.25;

/// An image as it was read.
#[derive(Debug, Clone)]
pub(crate) struct ReadImage {
    /// The values of the options that it was read from; none if its file may have changed since.
    values: Vec<Option<String>>,
    source: Arc<Source>,
}

impl ReadImage {
    /// For another request, which must look at the file again.
    pub(crate) fn of_the_past(self) -> Self {
        Self { values: Vec::new(), ..self }
    }
}

#[derive(Debug)]
pub(crate) struct ImageSettings {
    pub imagery: Imagery,
    /// `None` for line art.
    pub colors: Option<ImageColors>,
}

impl ImageSettings {
    /// `None` without an image that has been [read](Options::read_image).
    pub(super) fn new(options: &Options, page: &PageColors, style: StyleSettings) -> Option<Self> {
        let imagery = options.imagery(page)?;
        let mapping = mapping(options, page.true_paper);
        let has_lines = options.border.is_some_and(|border| border.value() > 0.0);
        let is_parted = has_lines || style.has_spacing() || style.style == Style::Relief;
        let must_differ = !is_parted && matches!(mapping, Mapping::Own | Mapping::Ramp(_));
        let step = if imagery.source.has_ground { FLAT_ART_STEP } else { PHOTOGRAPH_STEP };
        let step = must_differ.then_some(step);
        let colors = (!is_line_art(options)).then_some(ImageColors { mapping, step });
        Some(Self { imagery, colors })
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
    if let Some(ink) = options.halftone_ink(paper) {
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

    /// The image or the lettering, once it has been [read](Self::read_image).
    pub(crate) fn source(&self) -> Option<&Arc<Source>> {
        self.provenance.image.as_ref().filter(|_| self.has_image()).map(|image| &image.source)
    }

    /// Reads the image or sets the lettering, unless these options have done so before.
    pub(crate) fn read_image(&mut self, world: &Arc<dyn World>) -> Result<()> {
        let keys =
            &SOURCE_KEYS[..if self.lettering_text().is_some() { SOURCE_KEYS.len() } else { 2 }];
        let values: Vec<Option<String>> =
            keys.iter().map(|key| self.get(key).ok().flatten()).collect();
        let known = self.provenance.image.as_ref();
        if !self.has_image() || known.is_some_and(|known| known.values == values) {
            return Ok(());
        }
        let (fitted, page, medium) = self.clone().with_read_image(None).rough_page(&**world);
        let source = if let Some(text) = fitted.lettering_text() {
            let lettering = fitted.set_lettering(text, world);
            Arc::new(lettering.map_err(|error| error.of_option("lettering"))?)
        } else {
            let PageColors { text, background, vision, .. } = page;
            let press = medium.press.as_deref();
            let surroundings = Surroundings { text, background, vision, press, world };
            let path = fitted.image_file().unwrap_or(Path::new(""));
            Source::read(path, &surroundings, known.map(|known| &known.source))
                .map_err(|error| error.of_option("image"))?
        };
        self.provenance.image = Some(ReadImage { values, source });
        Ok(())
    }

    pub(crate) fn image_as_read(&self) -> Option<ReadImage> {
        self.provenance.image.clone()
    }

    /// With an image that other options have read, and that may spare these the work.
    pub(crate) fn with_read_image(mut self, image: Option<ReadImage>) -> Self {
        self.provenance.image = image;
        self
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

    /// In the title's font. If that cannot be had, the settings say so.
    fn set_lettering(&self, text: &str, world: &Arc<dyn World>) -> Result<Source> {
        let wanted = self.title_font.as_deref().or(self.font.as_deref());
        let own = |font: &Path| {
            Fonts::new("title-font", font, None, world, &mut Warnings::default()).ok()
        };
        let fonts = wanted.and_then(own).unwrap_or_else(|| Fonts::builtin(world));
        let Framing { aspect, free } = self.framing();
        let aspect = aspect
            .map(|aspect| if self.may_turn_paper() { aspect.max(1.0 / aspect) } else { aspect });
        let aspect =
            aspect.map_or(LETTERING_ASPECT, |aspect| aspect * free.width() / free.height());
        let has_math = is_on(self.math);
        Source::lettering(
            &with_line_breaks(text, has_math),
            &fonts.with_outlines(),
            has_math,
            aspect,
        )
    }

    /// Whether the page is a sheet of paper that nothing keeps upright.
    pub(super) fn may_turn_paper(&self) -> bool {
        self.landscape.is_none()
            && self.paper.is_some_and(|paper| paper.is_named_sheet())
            && (matches!(self.layout, None | Some(Layout::Figure | Layout::Centered))
                || !self.has_words())
    }

    /// Whether the page has text or a logo.
    fn has_words(&self) -> bool {
        self.has_text() || self.is_given("logo")
    }

    fn framing(&self) -> Framing {
        let Some(paper) = self.paper_aspect() else { return Framing::OWN };
        let has_text = self.has_words();
        if self.layout.is_some_and(Layout::covers_page) {
            let free = if has_text { self.free_of_text(paper) } else { Framing::OWN.free };
            let free = free.inflate(-FREE_MARGIN * free.width(), -FREE_MARGIN * free.height());
            return Framing { aspect: Some(paper), free };
        }
        // Lettering has no proportions to keep, and a poster's text leaves room for a square.
        let is_square = has_text && self.layout.is_some_and(|layout| layout != Layout::Figure);
        let aspect = if has_text { is_square.then_some(1.0) } else { Some(paper) };
        Framing { aspect: aspect.filter(|_| self.lettering_text().is_some()), ..Framing::OWN }
    }

    /// The end of a page of that `aspect` that is away from the text on it.
    fn free_of_text(&self, aspect: f64) -> Rect {
        let (across, down) = self.text_at.unwrap_or(TextAt::BottomLeft).shares();
        let away = |text: f64| if text > 0.5 { (0.0, FREE_SHARE) } else { (1.0 - FREE_SHARE, 1.0) };
        if down == 0.5 || (across != 0.5 && aspect > 1.0) {
            let (left, right) = away(across);
            Rect::new(left, 0.0, right, 1.0)
        } else {
            let (top, bottom) = away(down);
            Rect::new(0.0, top, 1.0, bottom)
        }
    }

    fn imagery(&self, page: &PageColors) -> Option<Imagery> {
        let source = self.source()?.clone();
        let is_crisp = source.lettering.is_some();
        let emphasis = match self.style {
            _ if self.has_pieces_of_one_size() => Emphasis::Everything,
            Some(Style::Line) if is_crisp => Emphasis::Detail,
            _ if is_line_art(self) && (is_crisp || page.true_paper.is_dark()) => {
                Emphasis::Lightness
            }
            _ if is_line_art(self) => Emphasis::Darkness,
            _ => Emphasis::Detail,
        };
        let detail = Detail {
            emphasis,
            most_pieces: self.max_pieces,
            is_most_typed: self.is_typed("max-pieces"),
            is_crisp: is_crisp && emphasis == Emphasis::Detail,
            required: SplitRule::of(self.reach(), self.max_arm),
        };
        let is_clear = page.background.is_transparent() && !is_line_art(self);
        let backdrop = if is_clear { page.background } else { page.true_paper };
        Some(Imagery::new(source, self.framing(), detail, backdrop))
    }

    /// Whether an image has only pieces of three cells. A halftone does, unless it is graded.
    pub(super) fn has_pieces_of_one_size(&self) -> bool {
        let is_halftone = self.style == Some(Style::Halftone) && self.max_arm.is_none();
        self.graded.map_or(is_halftone, |graded| graded == Graded::Off)
    }

    /// The order of the number of cells that the page has room for, along its longer side.
    fn order_of_page(&self) -> u32 {
        let cells = |side: Length| match side.is_physical() {
            true => side.to_pixels(1.0) / Length::mm(LEAST_CELL_MM).to_pixels(1.0),
            false => side.value() / LEAST_CELL_PIXELS[usize::from(self.has_pieces_of_one_size())],
        };
        let sides = self.paper.into_iter().flat_map(|paper| [paper.width, paper.height]);
        let most = sides.chain(self.width).map(cells).reduce(f64::max);
        most.map_or(USUAL_ORDER, |cells| (cells.log2() as u32).clamp(LEAST_ORDER, MOST_ORDER))
    }

    /// Gives `board` what was left open, and what suits these options: with an image that has been
    /// read a k, and with that or the layout `open` a defect. It is shown as `occasion` says.
    pub(crate) fn complete(
        &mut self,
        board: &mut BoardSpec,
        occasion: Occasion,
        world: &dyn World,
    ) {
        let place = if self.source().is_some() {
            self.fit_to_image(board, occasion, world)
        } else {
            self.place_for_defect()
        };
        place.into_iter().for_each(|place| board.suggest_defect(place, self.origin()));
    }

    /// These options for a TikZ file, in which an image has only as many pieces as TeX can hold.
    pub(crate) fn for_tex(mut self) -> Self {
        self.provenance.is_for_tex = true;
        self
    }

    /// Chooses the k if `board` has none, and says how far down and across any defect should lie.
    fn fit_to_image(
        &mut self,
        board: &mut BoardSpec,
        occasion: Occasion,
        world: &dyn World,
    ) -> Option<[f64; 2]> {
        let (fitted, page, _) = self.rough_page(world);
        let mut fitted = fitted.with_screen_size(occasion, &mut Vec::new());
        let order = fitted.order_of_page();
        let is_uniform = !board.has_shape() && fitted.has_pieces_of_one_size();
        let of_one_size = is_uniform.then_some((UNIFORM_PIECES << order) >> USUAL_ORDER);
        let segments = fitted.style.unwrap_or(Style::Solid).segments_a_piece();
        let in_tex =
            self.provenance.is_for_tex.then_some(limits::TIKZ_OUTLINE_SEGMENTS as u32 / segments);
        if let Some(count) = of_one_size.into_iter().chain(in_tex).min()
            && self.max_pieces.is_none()
        {
            fitted = fitted.choosing("max-pieces", count);
            *self = self.clone().choosing("max-pieces", count);
        }
        let imagery = fitted.imagery(&page)?;
        board.suggest_k(imagery.suitable_k(order));
        Some(imagery.place_for_defect(board.summary_with_defect()?))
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
