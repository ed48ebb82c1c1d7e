//! The layout `poster`: the board above a title block set flush left, or beside it on a wide page.

use std::f64::consts::SQRT_2;

use kurbo::{Point, Size};

use super::Drawn;
use super::beside::{self, BELOW_BOARD};
use super::context::Context;
use super::inset::Inset;
use super::plan::{Plan, Room, Way, draw_first};
use super::stack::Stack;
use super::text::TextBlock;
use super::text::voice::{POSTER, ROOMY, Voice};
use crate::error::Result;
use crate::options::PageSize;
use crate::scene::rect_at;

/// The share of the page's shorter side that each margin takes.
const MARGIN: f64 = 0.07;
/// Below the board, the inset takes this share of the text's width, and keeps the text this many
/// of its sides from the right edge.
const INSET_SHARE: f64 = 0.235;
const INSET_CLEARANCE: f64 = 1.15;
/// The text narrows to the board, which narrows as the text grows taller. That settles within a
/// few rounds, when the board has this share of the text's width. It stops early where the board
/// gets under this share of the page's.
const NARROWING_ROUNDS: usize = 4;
const SETTLED_SHARE: f64 = 0.999;
const NARROWEST_SHARE: f64 = 0.6;
/// With this share of the page's height to spare, the type grows.
const EMPTY_SHARE: f64 = 0.25;

/// Draws the layout, and returns the size of the page; `None` if the text does not fit.
pub(super) fn draw(context: &Context<'_>, drawn: &mut Drawn) -> Result<Option<Size>> {
    let margin = context.margin(MARGIN * context.scale, &mut drawn.warnings);
    // Without a paper, the page has the proportions of one.
    let upright = |width: f64| Size::new(width, context.units.snap(width * SQRT_2));
    let page = match context.size {
        PageSize::Paper(paper) => paper,
        PageSize::Width(width) => {
            Size::new(width, upright(width).height.min(context.page.max_height))
        }
        PageSize::Cell(cell) => upright(context.width_for(cell) + 2.0 * margin),
    };
    let room = Room::new(context, page, margin)?;
    let below = || text_below(context, room, NARROWING_ROUNDS);
    let column = || beside::column(context, &POSTER, room);
    let corner = || beside::corner(context, &POSTER, room);
    // Text that is wider than the board shares no edge with it.
    let wide_below = || text_below(context, room, 1);
    let ways: &[Way<'_>] = match (room.is_wide(), context.attempt.is_tight) {
        // The page follows from the cells, or grows with the text.
        _ if context.page.paper().is_none() && context.page.max_height > page.height => &[&below],
        _ if matches!(context.size, PageSize::Cell(_)) => &[&below],
        // With nothing beside it, the board is in the middle.
        _ if !context.has_text() && !Inset::is_wanted(context) => &[&wide_below],
        (true, false) => &[&column, &below],
        (true, true) => &[&column, &below, &wide_below],
        (false, false) => &[&below, &corner],
        (false, true) => &[&below, &corner, &wide_below, &column],
    };
    draw_first(context, ways, drawn)
}

/// The text below the board, set for one width, and the cell that it leaves room for.
struct TitleBlock {
    width: f64,
    upper: Stack,
    foot: Stack,
    inset_side: f64,
    /// With the space above it.
    height: f64,
    cell: f64,
}

impl TitleBlock {
    /// `None` if it leaves no room at all.
    fn new(context: &Context<'_>, voice: &Voice, room: Room, width: f64) -> Result<Option<Self>> {
        let gap = BELOW_BOARD * context.em;
        let has_inset = Inset::is_wanted(context);
        let inset_side = if has_inset { context.units.snap(INSET_SHARE * width) } else { 0.0 };
        let beside_inset = width - inset_side * INSET_CLEARANCE;
        let text = TextBlock::with_widths(context, voice, [beside_inset, beside_inset, width])?;
        let is_sound = text.is_sound(context);
        let (upper, foot) = text.upper_and_foot();
        let inset_height = if has_inset { inset_side + gap } else { 0.0 };
        let height = upper.height_with(gap).max(inset_height)
            + foot.height_with(voice.above_foot * context.em);
        let cell = match context.size {
            PageSize::Cell(cell) => Ok(cell),
            PageSize::Width(_) => {
                context.panels.fit(width, context.page.max_height - 2.0 * room.area.y0 - height)
            }
            PageSize::Paper(_) => context.panels.fit(width, room.area.height() - height),
        };
        let cell = cell.ok().filter(|_| is_sound);
        Ok(cell.map(|cell| Self { width, upper, foot, inset_side, height, cell }))
    }

    /// The same in larger type, if much of the paper is empty and the board loses nothing by it.
    fn enlarged(self, context: &Context<'_>, room: Room) -> Result<Self> {
        let spare = room.area.height() - context.panels.extent(self.cell).height - self.height;
        let may_grow =
            matches!(context.size, PageSize::Paper(_)) && context.page.title_size.is_none();
        if !may_grow || spare < EMPTY_SHARE * room.area.height() {
            return Ok(self);
        }
        let larger = Self::new(context, &ROOMY, room, self.width)?;
        Ok(larger.filter(|larger| larger.cell >= self.cell).unwrap_or(self))
    }
}

/// The text gets that many `rounds` to narrow to the board. A page whose height was not given grows
/// to hold a long text, or shrinks for want of anything at its foot.
fn text_below(context: &Context<'_>, mut room: Room, rounds: usize) -> Result<Option<Plan>> {
    let area = room.area;
    let mut block = TitleBlock::new(context, &POSTER, room, area.width())?;
    for _ in 1..rounds {
        let Some(TitleBlock { cell, width, .. }) = block else { break };
        let board_width = context.panels.extent(cell).width;
        if board_width >= SETTLED_SHARE * width || board_width < NARROWEST_SHARE * area.width() {
            break;
        }
        block = TitleBlock::new(context, &POSTER, room, board_width)?;
    }
    let Some(block) = block else { return Ok(None) };
    let TitleBlock { width, upper, foot, inset_side, height, cell } =
        block.enlarged(context, room)?;
    let extent = context.panels.extent(cell);
    let spare = area.height() - extent.height - height;
    let has_foot = foot.height > 0.0;
    let (growth, top) = match context.size {
        // With nothing to hold its foot, the page has its content in the middle.
        PageSize::Paper(_) if !has_foot => (0.0, area.y0 + context.units.snap(spare / 2.0)),
        PageSize::Paper(_) => (0.0, area.y0),
        _ if has_foot => (context.units.snap((-spare).max(0.0)), area.y0),
        _ => (context.units.snap(-spare), area.y0),
    };
    room.page.height += growth;
    room.area.y1 += growth;

    let left = area.x0 + (area.width() - width) / 2.0;
    let text_top = top + extent.height + BELOW_BOARD * context.em;
    let foot_top = room.area.y1 - foot.height;
    Ok(Some(Plan {
        room,
        cell,
        boards: Point::new(left + (width - extent.width) / 2.0, top),
        texts: vec![(Point::new(left, text_top), upper), (Point::new(left, foot_top), foot)],
        inset: Some(rect_at(left + width - inset_side, text_top, inset_side, inset_side)),
    }))
}
