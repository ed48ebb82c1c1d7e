//! What every layout starts from: the figure, the page's settings, and the sizes fitted to both.

use std::f64::consts::SQRT_2;

use kurbo::Size;

use super::arrangement::{Arranged, Arrangement};
use super::composed::Composed;
use super::fitting::Attempt;
use super::typography::{HALF_STEP_DOWN, TextKind};
use crate::error::{Error, Result};
use crate::figure::composition::Composition;
use crate::figure::{Fact, Figure, Panel, SharedLegend, SheetPage};
use crate::options::{Layout, PageSettings, PageSize};
use crate::scene::{LeastSize, Units};
use crate::text::TextStyle;
use crate::warning::{WarningKind, Warnings};

/// Without a size, the side of a cell by the order of the figure's width in cells: about a thousand
/// pixels across, and more once the pieces would get too small to see.
const DEFAULT_CELLS: [f64; 11] = [128.0, 128.0, 96.0, 64.0, 48.0, 32.0, 16.0, 10.0, 8.0, 4.0, 2.0];
/// A graded tiling needs no more pixels as it grows, so beyond this order it keeps this width.
const GRADED_ORDER: u32 = 8;
const GRADED_PIXELS: f64 = 2048.0;
/// How many ems of body text fit across a poster, a figure on screen, and one on paper.
const POSTER_EMS: f64 = 62.0;
const SCREEN_FIGURE_EMS: f64 = 56.0;
const PRINTED_FIGURE_EMS: f64 = 72.0;
/// No text of a poster is smaller, nor the body text of a figure.
const LEGIBLE: LeastSize = LeastSize { pixels: 14.0, points: 8.0 };
/// On a small poster, an em starts at this share of that.
const LEAST_EM: f64 = 0.8;
/// For a long word's sake, type shrinks to no less than this many ems.
const LEAST_UNBROKEN: f64 = 0.8;
/// A long page has more room for text, and its type grows with its proportions up to these. On a
/// tall one, whose lines stay short, it grows only by this power of them.
const MOST_STRETCH: f64 = 4.0;
const TALL_STRETCH: f64 = 0.7;
/// Beside a narrow board, text still gets lines of this many ems.
const LEAST_LINE: f64 = 16.0;
/// A margin that nobody typed shrinks with the type, down to this share.
const LEAST_MARGIN_SHARE: f64 = 0.6;
/// Print shops may trim this much off any side.
const SAFE_MM: f64 = 5.0;
/// A poster's text stands right at its margin, and a letter such as j reaches over that.
const SAFE_WITH_OVERHANG: f64 = 1.1;
/// A margin may miss that by this share, since it went through pixels.
const SAFE_TOLERANCE: f64 = 0.001;
/// No layout has a narrower margin, as a share of the page, or fewer ems between its board and its text.
const FREE_IN_FIGURE: (f64, f64) = (0.019, 0.85);
const FREE_IN_POSTER: (f64, f64) = (0.065, 2.9);

/// The sizes that are the same in every attempt. Finding them sets no text.
pub(super) struct PageScale {
    cells: Size,
    pub size: PageSize,
    scale: f64,
    /// The em that follows from the page: in proportion to it, and as large as it must be to be read.
    poster_em: f64,
    pub usual_em: f64,
}

impl PageScale {
    pub(super) fn new(figure: &Figure, page: &PageSettings) -> Self {
        Self::with(figure, page, &Arrangement::new(figure, page))
    }

    fn with(figure: &Figure, page: &PageSettings, grid: &Arrangement<'_>) -> Self {
        let units = page.units;
        let cells =
            figure.composition.as_ref().map_or_else(|| grid.cell_count(), Composition::cell_count);
        let size = page.size.unwrap_or_else(|| {
            let order = (cells.max_side().ceil() as u64).next_power_of_two().ilog2();
            if figure
                .panels
                .iter()
                .all(|panel| panel.settings().image.is_some() && panel.is_graded())
            {
                return PageSize::Cell((GRADED_PIXELS / cells.max_side()).min(DEFAULT_CELLS[0]));
            }
            if order > GRADED_ORDER && figure.panels.iter().all(Panel::is_graded) {
                return PageSize::Cell(GRADED_PIXELS / f64::from(order).exp2());
            }
            PageSize::Cell(DEFAULT_CELLS.get(order as usize).copied().unwrap_or(1.0))
        });
        let scale = match size {
            PageSize::Cell(cell) => cell * cells.width,
            PageSize::Width(width) => width,
            PageSize::Paper(paper) => paper.min_side(),
        };
        let poster_em = scale / POSTER_EMS * stretch(page);
        let usual_em = if page.layout != Layout::Figure {
            poster_em.max(LEAST_EM * legible(units))
        } else if units.on_grid {
            (scale / SCREEN_FIGURE_EMS).max(LEGIBLE.pixels)
        } else {
            (scale / PRINTED_FIGURE_EMS).max(units.points(LEGIBLE.points))
        };
        Self { cells, size, scale, poster_em, usual_em }
    }
}

pub(super) struct Context<'a> {
    pub figure: &'a Figure,
    pub page: &'a PageSettings,
    pub units: Units,
    pub size: PageSize,
    /// The shorter side of the page, or an estimate of it.
    pub scale: f64,
    /// The size of body text, in which the space around text is measured too.
    pub em: f64,
    /// The same for the title, which keeps to the page's scale however small that is.
    pub title_em: f64,
    /// The same before any shrinking, and whatever size of type was given.
    pub usual_em: f64,
    pub least_text: f64,
    pub attempt: Attempt,
    /// The number of cells across all boards, and down.
    pub cells: Size,
    pub panels: Box<dyn Arranged + 'a>,
}

impl<'a> Context<'a> {
    pub(super) fn new(
        figure: &'a Figure,
        page: &'a PageSettings,
        attempt: Attempt,
    ) -> Result<Self> {
        let units = page.units;
        let grid = Arrangement::new(figure, page);
        let PageScale { cells, size, scale, poster_em, usual_em } =
            PageScale::with(figure, page, &grid);
        let is_poster = page.layout != Layout::Figure;
        let least_text = if is_poster { least_text(page) } else { 0.0 };
        let shrink = if page.is_typed("font-size") { 1.0 } else { attempt.shrink };
        let em = page.font_size.unwrap_or(usual_em) * shrink;
        let title_em =
            page.font_size.unwrap_or(if is_poster { poster_em } else { usual_em }) * attempt.shrink;
        let panels: Box<dyn Arranged> = match &figure.composition {
            Some(composition) => {
                Box::new(Composed::new(figure, composition, page, em.max(least_text))?)
            }
            None => {
                let largest_cell = match size {
                    PageSize::Paper(paper) => {
                        (paper.width / cells.width).min(paper.height / cells.height)
                    }
                    PageSize::Cell(_) | PageSize::Width(_) => scale / cells.width,
                };
                let free = free_around(figure, page, scale * attempt.shrink, em) / largest_cell;
                Box::new(grid.with_text_size(em.max(least_text))?.with_ring_room(free))
            }
        };
        Ok(Self {
            figure,
            page,
            units,
            size,
            scale,
            em,
            title_em,
            usual_em,
            least_text,
            attempt,
            cells,
            panels,
        })
    }

    pub(super) fn is_poster(&self) -> bool {
        self.page.layout != Layout::Figure
    }

    pub(super) fn style(&self, kind: TextKind) -> TextStyle<'a> {
        let style = kind.on(self.page, self.em);
        TextStyle { size: style.size.max(self.least_text), ..style }
    }

    /// `style`, smaller if a word of `text` would otherwise be cut to fit into `width`.
    pub(super) fn unbroken(
        &self,
        mut style: TextStyle<'a>,
        text: &str,
        width: f64,
    ) -> Result<TextStyle<'a>> {
        let least = self.least_text.max(LEAST_UNBROKEN * self.em).min(style.size);
        while style.size > least && style.widest_word(text)? > width {
            style.size = least.max(style.size * HALF_STEP_DOWN);
        }
        Ok(style)
    }

    /// The facts, if they are to be shown.
    pub(super) fn facts(&self) -> &'a [Fact] {
        if self.page.text.facts { &self.figure.facts } else { &[] }
    }

    pub(super) fn legends(&self) -> Vec<SharedLegend<'a>> {
        if self.page.text.hides_legend { Vec::new() } else { self.figure.legends() }
    }

    /// That of a step, where the tiling leaves no room for it above the board.
    pub(super) fn plate_heading(&self) -> Option<&'a str> {
        let heading = self.figure.panels[0].content.heading.as_ref()?;
        self.page.layout.covers_page().then_some(&heading.note)
    }

    /// Whether there is a logo, or text besides that on and around the boards.
    pub(super) fn has_text(&self) -> bool {
        has_text(self.figure, self.page)
    }

    /// The margin: as given, or else `natural`. On paper it keeps text clear of the knife.
    pub(super) fn margin(&self, natural: f64, warnings: &mut Warnings) -> f64 {
        let is_trimmed = !self.units.on_grid && self.page.paper().is_some();
        let has_axes = || self.figure.panels.iter().any(|panel| panel.settings().axes);
        let has_panel_text = self.figure.sheet.as_ref().is_some_and(SheetPage::has_text)
            || self.figure.composition.is_some();
        let safe = if is_trimmed && (self.has_text() || has_axes() || has_panel_text) {
            self.units.mm(SAFE_MM)
        } else {
            0.0
        };
        let margin = self.page.margin.unwrap_or(natural);
        if !self.page.is_typed("margin") {
            let safe = if self.is_poster() { safe * SAFE_WITH_OVERHANG } else { safe };
            return self.units.snap(margin * self.attempt.shrink.max(LEAST_MARGIN_SHARE)).max(safe);
        }
        let margin = self.units.snap(margin);
        if margin < safe * (1.0 - SAFE_TOLERANCE) {
            warnings.add("margin", WarningKind::TooFineToPrint, "text may lie within 5 mm of the page's edge, where a shop may trim it off; give ‹+margin=5mm›, or to run the tiling off the edges ‹+layout=full›");
        }
        margin
    }

    /// The width between the margins of a page that follows from the side of its `cell`.
    pub(super) fn width_for(&self, cell: f64) -> f64 {
        let least = if self.has_text() { LEAST_LINE * self.em.max(self.least_text) } else { 0.0 };
        self.panels.extent(cell).width.max(least.ceil())
    }

    /// What two margins leave of one side of the page.
    pub(super) fn inside(&self, side: f64, margin: f64) -> Result<f64> {
        if side > 2.0 * margin {
            return Ok(side - 2.0 * margin);
        }
        let show = |length| self.units.show(length);
        Err(Error::invalid(format!(
            "margins of {} leave no room, since half the page is only {}; give a smaller ‹+margin›, or a larger size",
            show(margin),
            show(side / 2.0)
        )).about("margin"))
    }
}

fn legible(units: Units) -> f64 {
    if units.for_print { units.points(LEGIBLE.points) } else { LEGIBLE.pixels }
}

/// The size of a poster's smallest text. Only a typed size is less than legible.
pub(super) fn least_text(page: &PageSettings) -> f64 {
    let typed = page.font_size.filter(|_| page.is_typed("font-size"));
    legible(page.units).min(typed.unwrap_or(f64::MAX))
}

/// The factor by which type is larger on a page that is longer than one of the A series.
fn stretch(page: &PageSettings) -> f64 {
    let Some(paper) = page.paper() else { return 1.0 };
    let factor = (paper.max_side() / paper.min_side()).clamp(SQRT_2, MOST_STRETCH) / SQRT_2;
    if paper.width > paper.height { factor } else { factor.powf(TALL_STRETCH) }
}

fn has_text(figure: &Figure, page: &PageSettings) -> bool {
    !page.text.lengths().is_empty()
        || !page.logos.is_empty()
        || !(page.text.hides_legend || figure.legends().is_empty())
}

/// The least room that a layout leaves between its board and any text, or the edge of the page.
fn free_around(figure: &Figure, page: &PageSettings, scale: f64, em: f64) -> f64 {
    let (margin, gap) = if page.layout == Layout::Figure { FREE_IN_FIGURE } else { FREE_IN_POSTER };
    match (page.margin, has_text(figure, page)) {
        // The picture is to be the cells and nothing else, or each at a known place.
        (Some(0.0), false) => f64::INFINITY,
        (_, false) if page.is_typed("cell") && page.is_typed("margin") => f64::INFINITY,
        (given, false) => given.unwrap_or(margin * scale),
        (given, true) => given.unwrap_or(margin * scale).min(gap * em),
    }
}
