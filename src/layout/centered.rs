//! The layouts `figure`, `centered` and `exhibit`: title, boards and caption, each centered.

use kurbo::{Point, Rect, Size};

use super::Drawn;
use super::beside;
use super::context::Context;
use super::plan::{Plan, Room, Way, draw_first};
use super::text::TextBlock;
use super::text::voice::{CENTERED, FIGURE, Voice};
use super::typography::BODY;
use crate::error::Result;
use crate::options::{Layout, PageSize};
use crate::scene::LeastSize;

/// On paper, a figure's margin is this share of the shorter side.
const PAPER_MARGIN: f64 = 0.06;
/// Otherwise it is about 2%: the page is this many margins wide, and its boards two fewer.
const MARGINS_ACROSS: f64 = 50.0;
/// A small board still gets a margin that can be seen, up to an eighth of its side.
const LEAST_MARGIN: LeastSize = LeastSize { pixels: 8.0, points: 1.0 };
const SMALL_BOARD_MARGINS: f64 = 8.0;
/// Beyond this many pixels across, a margin would only push the picture past the raster limit.
const MARGINLESS_PIXELS: f64 = 200_000.0;
/// A poster's margin, as a share of the shorter side.
const POSTER_MARGIN: f64 = 0.09;
/// In ems: the space between the boards and the text above and below them.
const FIGURE_AROUND_BOARDS: f64 = 0.9;
const POSTER_AROUND_BOARDS: f64 = 3.6;
/// A poster's spare height is cut into five: two parts above, two below, and one between text and board.
const SPARE_PARTS: f64 = 5.0;

/// Draws the layout `figure`, and returns the size of the page; `None` if the text does not fit.
pub(super) fn figure(context: &Context<'_>, drawn: &mut Drawn) -> Result<Option<Size>> {
    let margin = match context.size {
        PageSize::Paper(_) => PAPER_MARGIN * context.scale,
        PageSize::Width(width) => width / MARGINS_ACROSS,
        PageSize::Cell(cell) => {
            let span = context.panels.extent(cell).max_side();
            let least = context.units.least(LEAST_MARGIN).min(span / SMALL_BOARD_MARGINS);
            if span > MARGINLESS_PIXELS { 0.0 } else { (span / (MARGINS_ACROSS - 2.0)).max(least) }
        }
    };
    let margin = context.margin(margin, &mut drawn.warnings);
    let mut voice = FIGURE;
    // Journals allow one narrow range of sizes, so a given size holds for the title too.
    if context.page.font_size.is_some() && context.units.for_print {
        voice.title.size = BODY.size;
    }
    draw_first(context, &[&|| stacked(context, &voice, margin)], drawn)
}

/// The same for the layouts `centered` and `exhibit`.
pub(super) fn poster(context: &Context<'_>, drawn: &mut Drawn) -> Result<Option<Size>> {
    let margin = context.margin(POSTER_MARGIN * context.scale, &mut drawn.warnings);
    let stacked = || stacked(context, &CENTERED, margin);
    let page = match context.size {
        PageSize::Paper(paper) => paper,
        PageSize::Width(width) if context.page.max_height < width => {
            Size::new(width, context.page.max_height)
        }
        PageSize::Width(_) | PageSize::Cell(_) => return draw_first(context, &[&stacked], drawn),
    };
    let room = Room::new(context, page, margin)?;
    let column = || beside::column(context, &CENTERED, room);
    let flanked = || beside::flanked(context, &CENTERED, room);
    let corner = || beside::corner(context, &CENTERED, room);
    let ways: &[Way<'_>] = match (room.is_wide(), context.page.layout) {
        (true, Layout::Exhibit) if context.has_text() => &[&column, &flanked, &stacked],
        (true, _) => &[&stacked, &flanked, &column],
        (false, _) if context.attempt.is_tight => &[&stacked, &corner, &column],
        (false, _) => &[&stacked, &corner],
    };
    draw_first(context, ways, drawn)
}

/// The head above the boards, and all other text below them.
fn stacked(context: &Context<'_>, voice: &Voice, margin: f64) -> Result<Option<Plan>> {
    let Context { panels, size, units, em, .. } = context;
    let inside = match *size {
        PageSize::Cell(cell) => context.width_for(cell),
        PageSize::Width(width) | PageSize::Paper(Size { width, .. }) => {
            context.inside(width, margin)?
        }
    };
    let gap = if context.is_poster() { POSTER_AROUND_BOARDS } else { FIGURE_AROUND_BOARDS };
    let gap = units.snap(gap * em);
    let text = TextBlock::new(context, voice, inside)?;
    // In a figure, a formula may reach into the margins, but no logo or code.
    let has_marks = !context.page.logos.is_empty() || context.page.text.link.is_some();
    if (has_marks && text.foot.overflows()) || (context.is_poster() && !text.is_sound(context)) {
        return Ok(None);
    }
    let (header, footer) = text.head_and_lower(0.0);
    let above = units.snap(header.height_with(gap));
    let below = units.snap(footer.height_with(gap));

    let fit = |height: f64| panels.fit(inside, height - above - below);
    let cell = match *size {
        PageSize::Cell(cell) => Ok(cell),
        PageSize::Width(_) => fit(context.page.max_height - 2.0 * margin),
        PageSize::Paper(paper) => fit(context.inside(paper.height, margin)?),
    };
    let cell = match cell {
        Err(_) if context.is_poster() => return Ok(None),
        cell => cell?,
    };
    let extent = panels.extent(cell);
    let slack = (inside - extent.width) / 2.0;
    let content = above + extent.height + below;
    let height = match *size {
        PageSize::Paper(paper) => paper.height,
        // What whole pixels leave over at the sides goes above and below too.
        PageSize::Width(_) => (content + 2.0 * (margin + slack)).min(context.page.max_height),
        PageSize::Cell(_) => content + 2.0 * margin,
    };
    let has_paper = context.page.paper().is_some();
    let spread = if context.is_poster() && has_paper {
        ((height - content - 2.0 * margin) / SPARE_PARTS).min(gap)
    } else {
        0.0
    };
    // On a sheet of paper, a figure file is read like any other page.
    let is_document = has_paper
        && units.for_print
        && !context.is_poster()
        && context.figure.composition.is_some();
    let top = if is_document { margin } else { (height - content) / 2.0 };

    let page = Size::new(inside + 2.0 * margin, height);
    let footer_top = top + above + extent.height + gap + spread;
    Ok(Some(Plan {
        room: Room { page, area: Rect::new(margin, margin, margin + inside, height - margin) },
        cell,
        boards: Point::new(margin + slack, top + above),
        texts: vec![
            (Point::new(margin, top - spread), header),
            (Point::new(margin, footer_top), footer),
        ],
        inset: None,
    }))
}
