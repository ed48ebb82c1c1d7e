//! Fits the page to its figure. A size that nobody typed grows until what was asked for shows, and
//! what nobody typed is left out without a warning.

use std::borrow::Cow;

use kurbo::Size;

use crate::error::{Error, Result};
use crate::figure::Figure;
use crate::layout::{self, Need, Page};
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::options::{Length, PageSettings, PageSize, Paper, Settings, ValueOrigin, spec};
use crate::scene::Scene;
use crate::warning::{Warning, WarningKind, Warnings};
use crate::words::grouped;

/// Text and margins keep a page from growing in proportion, so it may take a few rounds.
const ROUNDS: usize = 4;
/// A page that lacks less than this factor of an ample size stays as it is.
const NEAR_ENOUGH: f64 = 1.06;
/// Below this, ink spreads over a cell.
const PRINTABLE_CELL_MM: f64 = 0.2;

/// A figure on its page, and the settings that gave that page.
pub(super) struct Fitted<'a> {
    pub page: Page,
    pub settings: Cow<'a, PageSettings>,
    pub notes: Vec<Note>,
}

/// Whether the user asked for `option`, for the page or for a panel. A job's own have no template.
fn is_typed(option: &str, figure: &Figure, settings: &PageSettings) -> bool {
    spec(option).is_none()
        || settings.is_typed(option)
        || figure.distinct_panels().iter().any(|panel| panel.settings().is_typed(option))
}

pub(super) fn fit<'a>(figure: &Figure, all: &'a Settings) -> Result<Fitted<'a>> {
    let first = first_layout(figure, &all.page)?;
    let scene = &first.page.scene;
    let trimmed =
        scene.boxes.map_or(Size::new(scene.width, scene.height), |boxes| boxes.trim.size());
    if all.page.size_origin == ValueOrigin::Typed {
        Ok(first)
    } else if all.page.is_typed("max-height") && trimmed.height > all.page.max_height + 0.5 {
        shrunk(first, figure, trimmed)
    } else if figure.composition.is_some() {
        // A stored figure must open, even if some of its details cannot be shown.
        grown(first, figure, all).or_else(|_| first_layout(figure, &all.page))
    } else {
        grown(first, figure, all)
    }
}

/// The page, which has the size `trimmed`, at its greatest height.
fn shrunk<'a>(mut fitted: Fitted<'a>, figure: &Figure, trimmed: Size) -> Result<Fitted<'a>> {
    let settings = fitted.settings.to_mut();
    let width = settings.units.snap(trimmed.width * settings.max_height / trimmed.height);
    settings.size = Some(PageSize::Width(width.max(1.0)));
    fitted.page = layout::page(figure, settings)?;
    Ok(fitted)
}

/// The page at a size that meets its needs.
fn grown<'a>(mut fitted: Fitted<'a>, figure: &Figure, all: &Settings) -> Result<Fitted<'a>> {
    for round in 0..ROUNDS {
        let Some((option, size)) = next_size(&fitted, figure, round == 0)? else { break };
        let settings = fitted.settings.to_mut();
        settings.size = Some(size);
        if settings.size_origin == ValueOrigin::Template {
            let (key, value) = as_option(size, settings);
            settings.template = all.recorded.clone().set(key, &value)?.to_toml();
            if !settings.is_typed("max-height") {
                settings.max_height = f64::INFINITY;
            }
            let message = format!(
                "the template's size is too small for ‹{option}›, so it is drawn with ‹{key}={value}›"
            );
            fitted.notes = vec![Note::new(NoteKind::GaveWay, message).about(key)];
        }
        fitted.page = layout::page(figure, &fitted.settings)?;
    }
    Ok(fitted)
}

/// A template's type size and margin give way if they leave no room.
fn first_layout<'a>(figure: &Figure, given: &'a PageSettings) -> Result<Fitted<'a>> {
    let error = match layout::page(figure, given) {
        Ok(page) => return Ok(Fitted { page, settings: Cow::Borrowed(given), notes: Vec::new() }),
        Err(error) => error,
    };
    let mut settings = given.clone();
    let sizes = [
        ("font-size", &mut settings.font_size),
        ("title-size", &mut settings.title_size),
        ("margin", &mut settings.margin),
    ];
    let mut notes = Vec::new();
    for (key, size) in sizes {
        if size.take_if(|_| !given.is_typed(key)).is_some() {
            let message =
                format!("the page is small, so it is drawn without the template's ‹{key}›");
            notes.push(Note::new(NoteKind::GaveWay, message));
        }
    }
    match (!notes.is_empty()).then(|| layout::page(figure, &settings)) {
        Some(Ok(page)) => Ok(Fitted { page, settings: Cow::Owned(settings), notes }),
        _ => Err(error),
    }
}

/// The option that needs the most room, and the size that gives it that; `None` if the page is large enough.
fn next_size(
    fitted: &Fitted<'_>,
    figure: &Figure,
    is_first: bool,
) -> Result<Option<(&'static str, PageSize)>> {
    let Fitted { page, settings, .. } = fitted;
    let is_free = settings.size_origin == ValueOrigin::Default;
    let most =
        (limits::CHOSEN_PIXELS as f64 / (page.scene.width * page.scene.height)).sqrt().max(1.0);
    // A template's own options give way to its size, and to the limit.
    let counts =
        |need: &&Need| is_typed(need.option, figure, settings) || (is_free && need.least <= most);
    let needs = || page.needs.iter().filter(counts);
    let Some(&Need { option, least, .. }) = needs().max_by(|a, b| a.least.total_cmp(&b.least))
    else {
        return Ok(None);
    };
    if least > most {
        return Err(Error::limit(format!(
            "to show ‹{option}›, the picture would be {} pixels wide; show fewer pieces with ‹+crop› or ‹+graded›, or give its size with ‹+cell›, ‹+width› or ‹+paper›",
            grouped((least * page.scene.width) as u64)
        )));
    }
    // A template's size is left only as far as it must be.
    let ample =
        if is_free { needs().map(|need| need.ample).fold(0.0, f64::max).min(most) } else { least };
    if least <= 1.0 && (is_first || ample < NEAR_ENOUGH) {
        return Ok(None);
    }
    let whole = |side: f64| (side * least).ceil().max((side * ample).floor());
    let size = match page.size {
        PageSize::Cell(cell) => PageSize::Cell(whole(cell)),
        PageSize::Width(width) if is_free => PageSize::Width(whole(width)),
        PageSize::Width(width) => PageSize::Width((width * least * NEAR_ENOUGH).ceil()),
        // From one size of paper to the next.
        PageSize::Paper(paper) => {
            let grown = paper * ((2.0 * least.log2()).ceil() / 2.0).exp2();
            PageSize::Paper(if settings.units.on_grid { grown.round() } else { grown })
        }
    };
    Ok((size != page.size).then_some((option, size)))
}

/// The option that gives each cell of `scene` the pixel that a raster needs, if it lacks that and
/// nobody typed the option.
pub(super) fn finer_pixels(scene: &Scene, settings: &Settings) -> Option<(&'static str, String)> {
    let cell = scene
        .grids()
        .map(|grid| grid.placement.cell)
        .reduce(f64::min)
        .filter(|&cell| cell < 1.0)?;
    let (page, factor) = (&settings.page, (NEAR_ENOUGH / cell).ceil());
    let finer = Size::new(scene.width, scene.height) * factor;
    if finer.area() > limits::CHOSEN_PIXELS as f64
        || finer.max_side() > limits::RASTER_SIDE as f64
        || settings.options.is_pinned()
    {
        return None;
    }
    let dpi = factor * page.units.dpi;
    match page.size? {
        _ if !page.units.on_grid => {
            (!page.is_typed("dpi") && dpi <= limits::DPI.into()).then(|| ("dpi", dpi.to_string()))
        }
        _ if page.size_origin != ValueOrigin::Template => None,
        PageSize::Cell(cell) => Some(as_option(PageSize::Cell(cell * factor), page)),
        PageSize::Width(width) => Some(as_option(PageSize::Width(width * factor), page)),
        PageSize::Paper(paper) => Some(as_option(PageSize::Paper(paper * factor), page)),
    }
}

/// The option that gives `size`.
fn as_option(size: PageSize, settings: &PageSettings) -> (&'static str, String) {
    let units = settings.units;
    let length = |pixels: f64| match units.on_grid {
        true => Length::px(pixels),
        false => Length::mm((10.0 * units.in_mm(pixels)).round() / 10.0),
    };
    match size {
        PageSize::Cell(cell) => ("cell", length(cell).to_string()),
        PageSize::Width(width) => ("width", length(width).to_string()),
        PageSize::Paper(paper) => {
            ("paper", Paper::new(length(paper.width), length(paper.height)).to_string())
        }
    }
}

impl Fitted<'_> {
    /// Sorts what the layout `found` into warnings, about what was typed, and notes on what gave way.
    pub(super) fn sort_out(&mut self, found: Warnings, figure: &Figure) -> Warnings {
        let mut warnings = Warnings::default();
        for warning in found.into_vec() {
            let Some(option) =
                warning.option().filter(|option| !is_typed(option, figure, &self.settings))
            else {
                warnings.push(warning);
                continue;
            };
            let note = |kind| Note::new(kind, warning.message.0.clone()).about(option);
            match warning.kind() {
                WarningKind::Adjusted if option.ends_with("font") => {
                    self.notes.push(note(NoteKind::MayVary))
                }
                WarningKind::LeftOut => self.notes.push(note(NoteKind::GaveWay)),
                WarningKind::Adjusted | WarningKind::NoEffect => {}
                _ => warnings.push(warning),
            }
        }
        if let Some(message) = self.too_fine_to_print() {
            match self.settings.size_origin {
                ValueOrigin::Typed => {
                    warnings.push(Warning::new(WarningKind::TooFineToPrint, message))
                }
                _ => self.notes.push(Note::new(NoteKind::Simplified, message)),
            }
        }
        warnings
    }

    fn too_fine_to_print(&self) -> Option<String> {
        let scene = &self.page.scene;
        let mm =
            scene.grids().map(|grid| scene.units.in_mm(grid.placement.cell)).reduce(f64::min)?;
        (scene.units.for_print && mm < PRINTABLE_CELL_MM).then(|| format!(
            "a cell is {mm:.3} mm wide, too small to print; enlarge the page, or choose a smaller k or a window with ‹+crop›"
        ))
    }
}
