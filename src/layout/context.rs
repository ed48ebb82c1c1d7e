//! What every layout starts from: the figure, the page's settings, and the sizes fitted to both.

use super::arrangement::{Arranged, Arrangement};
use super::composed::Composed;
use super::stack::Stack;
use super::typography::TextKind;
use crate::error::{Error, Result};
use crate::figure::composition::Composition;
use crate::figure::{Fact, Figure, Panel, SheetPage};
use crate::options::{Layout, PageSettings, PageSize};
use crate::scene::Units;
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
/// A figure's body text is never smaller, in pixels on screen and in points on paper.
const SCREEN_TEXT_PIXELS: f64 = 14.0;
const PRINTED_TEXT_POINTS: f64 = 8.0;
/// Print shops may trim this much off any side.
const SAFE_MM: f64 = 5.0;
/// A margin may miss that by this share, since it went through pixels.
const SAFE_TOLERANCE: f64 = 0.001;
/// No layout has a narrower margin, as a share of the page, or fewer ems between its board and its text.
const FREE_IN_FIGURE: (f64, f64) = (0.019, 0.85);
const FREE_IN_POSTER: (f64, f64) = (0.065, 2.9);
/// Facts of more characters than this get a line each.
const FACTS_LINE_CHARS: usize = 90;

pub(super) struct Context<'a> {
    pub figure: &'a Figure,
    pub page: &'a PageSettings,
    pub units: Units,
    pub size: PageSize,
    /// The shorter side of the page, or an estimate of it.
    pub scale: f64,
    /// The size of body text, in which the space around text is measured too.
    pub em: f64,
    pub panels: Box<dyn Arranged + 'a>,
}

impl<'a> Context<'a> {
    pub(super) fn new(figure: &'a Figure, page: &'a PageSettings) -> Result<Self> {
        let units = page.units;
        let grid = Arrangement::new(figure, page);
        let cells =
            figure.composition.as_ref().map_or_else(|| grid.cell_count(), Composition::cell_count);
        let size = page.size.unwrap_or_else(|| {
            let order = (cells.max_side().ceil() as u64).next_power_of_two().ilog2();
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
        let em = match page.font_size {
            Some(size) => size,
            None if page.layout != Layout::Figure => scale / POSTER_EMS,
            None if units.on_grid => (scale / SCREEN_FIGURE_EMS).max(SCREEN_TEXT_PIXELS),
            None => (scale / PRINTED_FIGURE_EMS).max(units.points(PRINTED_TEXT_POINTS)),
        };
        let panels: Box<dyn Arranged> = match &figure.composition {
            Some(composition) => Box::new(Composed::new(figure, composition, page, em)?),
            None => {
                let largest_cell = match size {
                    PageSize::Paper(paper) => {
                        (paper.width / cells.width).min(paper.height / cells.height)
                    }
                    PageSize::Cell(_) | PageSize::Width(_) => scale / cells.width,
                };
                let free = free_around(figure, page, scale, em) / largest_cell;
                Box::new(grid.with_text_size(em)?.with_ring_room(free))
            }
        };
        Ok(Self { figure, page, units, size, scale, em, panels })
    }

    pub(super) fn style(&self, kind: TextKind) -> TextStyle<'a> {
        kind.on(self.page, self.em)
    }

    pub(super) fn title(&self) -> Option<&'a str> {
        self.page.text.title.as_deref()
    }

    pub(super) fn subtitle(&self) -> Option<&'a str> {
        self.page.text.subtitle.as_deref()
    }

    /// Adds the title to `stack`. Unless its size was given, it shrinks to fit into `most_lines`.
    pub(super) fn add_title(
        &self,
        stack: &mut Stack,
        kind: TextKind,
        most_lines: usize,
    ) -> Result<()> {
        let mut style = self.style(kind);
        if let Some(fonts) = &self.page.title_fonts {
            // Tighter spacing was chosen for the built-in font.
            style = TextStyle { fonts, tracking: style.tracking.max(0.0), ..style };
        }
        match self.page.title_size {
            Some(size) => stack.title(self.title(), TextStyle { size, ..style }, usize::MAX),
            None => stack.title(self.title(), style, most_lines),
        }
    }

    pub(super) fn caption(&self) -> Option<&'a str> {
        self.page.text.caption.as_deref()
    }

    /// The facts, if they are to be shown.
    pub(super) fn facts(&self) -> &'a [Fact] {
        if self.page.text.facts { &self.figure.facts } else { &[] }
    }

    /// The facts in one line, or long ones each in its own.
    pub(super) fn facts_line(&self) -> Option<String> {
        let facts: Vec<String> =
            self.facts().iter().map(|Fact { name, value }| format!("{name}: {value}")).collect();
        if facts.iter().map(|fact| fact.chars().count()).sum::<usize>() > FACTS_LINE_CHARS {
            return Some(facts.join("\n"));
        }
        // The line breaks between facts only.
        let unbreakable: Vec<String> =
            facts.iter().map(|fact| fact.replace(' ', "\u{a0}")).collect();
        (!facts.is_empty()).then(|| unbreakable.join("\u{a0}\u{a0}·  "))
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
        let margin = self.units.snap(self.page.margin.unwrap_or(natural));
        if !self.page.is_typed("margin") {
            return margin.max(safe);
        }
        if margin < safe * (1.0 - SAFE_TOLERANCE) {
            warnings.add("margin", WarningKind::TooFineToPrint, "text may lie within 5 mm of the page's edge, where a shop may trim it off; give ‹+margin=5mm›, or to run the tiling off the edges ‹+layout=full›");
        }
        margin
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

fn has_text(figure: &Figure, page: &PageSettings) -> bool {
    [&page.text.title, &page.text.subtitle, &page.text.caption, &page.text.credit]
        .into_iter()
        .any(Option::is_some)
        || !page.logos.is_empty()
        || page.text.facts
        || !figure.legends().is_empty()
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
