//! The layout `poster`: the board above a title block set flush left, or beside it on a wide page.

use std::f64::consts::SQRT_2;

use kurbo::{Point, Rect, Size};

use super::Drawn;
use super::arrangement::no_room;
use super::context::Context;
use super::inset::Inset;
use super::legend::legend;
use super::signature::signature;
use super::stack::Stack;
use super::typography::{BODY, BOLD, TextKind};
use crate::error::Result;
use crate::figure::Fact;
use crate::options::PageSize;
use crate::scene::{Anchor, Pen, rect_at};
use crate::text::Wrap;

/// The share of the page's shorter side that each margin takes.
const MARGIN: f64 = 0.07;
/// On a page that is this much wider than high, the text goes beside the board.
pub(super) const WIDE_ASPECT: f64 = 1.15;

/// Large bold type needs less space between its letters and its lines.
const TITLE: TextKind = TextKind { size: 5.2, tracking: -0.022, leading: 1.04, ..BOLD };
const TITLE_LINES: usize = 2;
const SIDE_TITLE: TextKind = TextKind { size: 4.6, ..TITLE };
const SIDE_TITLE_LINES: usize = 4;
const SUBTITLE: TextKind = TextKind { size: 2.1, tracking: -0.008, leading: 1.2, ..BODY };
const CAPTION: TextKind = TextKind { size: 1.3, leading: 1.4, ..BODY };
/// Spaced capitals.
const FACT_NAME: TextKind = TextKind { size: 0.72, tracking: 0.12, is_muted: true, ..BOLD };
const FACT_VALUE: TextKind = TextKind { size: 1.25, ..BODY };

/// Spaces and lengths in ems. The caption's lines are short enough to read with ease.
const BELOW_BOARD: f64 = 3.0;
const BESIDE_BOARD: f64 = 3.4;
const ABOVE_SUBTITLE: f64 = 0.5;
const ABOVE_CAPTION: f64 = 1.1;
const ABOVE_SIGNATURE: f64 = 1.6;
const CAPTION_WIDTH: f64 = 40.0;
const ABOVE_LEGEND: f64 = 1.4;
const ABOVE_FACTS: f64 = 2.1;
const ABOVE_SIDE_FACTS: f64 = 2.0;
const RULE_WIDTH: f64 = 1.0 / 9.0;
const ABOVE_FACT_NAME: f64 = 1.1;
const ABOVE_FACT_VALUE: f64 = 0.4;

/// Three facts share a row. The first two are long, so the row is only this many of their columns
/// wide, and their text fills this share of a column.
const FACTS_IN_A_ROW: usize = 3;
const FACT_COLUMNS: f64 = 2.614;
const FACT_FILL: f64 = 0.95;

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
/// On a wide page: the most of its width that the board takes, the least that the text gets, and
/// the share of the text's width that the inset takes.
const SIDE_BOARD_SHARE: f64 = 0.68;
const SIDE_TEXT_SHARE: f64 = 0.1;
const SIDE_INSET_SHARE: f64 = 0.62;
/// Where the text leaves the inset less than this share, it lies over the board.
const LEAST_SIDE_INSET_SHARE: f64 = 0.3;

/// Draws the layout, and returns the size of the page.
pub(super) fn draw(context: &Context<'_>, drawn: &mut Drawn) -> Result<Size> {
    let margin = context.margin(MARGIN * context.scale, &mut drawn.warnings);
    // Without a paper, the page has the proportions of one.
    let upright = |width: f64| Size::new(width, context.units.snap(width * SQRT_2));
    let mut page = match context.size {
        PageSize::Paper(paper) => paper,
        PageSize::Width(width) => {
            Size::new(width, upright(width).height.min(context.page.max_height))
        }
        PageSize::Cell(cell) => upright(context.panels.extent(cell).width + 2.0 * margin),
    };
    let area = rect_at(
        margin,
        margin,
        context.inside(page.width, margin)?,
        context.inside(page.height, margin)?,
    );
    let inset = Inset::new(context, &mut drawn.warnings);
    if page.width > WIDE_ASPECT * page.height {
        text_beside(context, area, inset, drawn)?;
    } else {
        page.height += text_below(context, area, inset, drawn)?;
    }
    Ok(page)
}

/// The text below the board, set for one width, and the cell that it leaves room for.
struct TitleBlock {
    width: f64,
    heading: Stack,
    facts: Stack,
    inset_side: f64,
    /// With the space above it.
    height: f64,
    cell: f64,
}

impl TitleBlock {
    fn new(context: &Context<'_>, area: Rect, width: f64, has_inset: bool) -> Result<Self> {
        let gap = BELOW_BOARD * context.em;
        let inset_side = if has_inset { context.units.snap(INSET_SHARE * width) } else { 0.0 };
        let heading = heading(context, width - inset_side * INSET_CLEARANCE, TITLE, TITLE_LINES)?;
        let facts = foot(context, width, FACTS_IN_A_ROW)?;
        let inset_height = if has_inset { inset_side + gap } else { 0.0 };
        let height = heading.height_with(gap).max(inset_height)
            + facts.height_with(ABOVE_FACTS * context.em);
        let cell = match context.size {
            PageSize::Cell(cell) => cell,
            PageSize::Width(_) => {
                context.panels.fit(width, context.page.max_height - 2.0 * area.y0 - height)?
            }
            PageSize::Paper(_) => context.panels.fit(width, area.height() - height)?,
        };
        Ok(Self { width, heading, facts, inset_side, height, cell })
    }
}

/// Returns how much a page whose height was not given grows to hold a long text, or shrinks for
/// want of facts at its foot.
fn text_below(
    context: &Context<'_>,
    area: Rect,
    inset: Option<Inset<'_>>,
    drawn: &mut Drawn,
) -> Result<f64> {
    let mut block = TitleBlock::new(context, area, area.width(), inset.is_some())?;
    for _ in 1..NARROWING_ROUNDS {
        let board_width = context.panels.extent(block.cell).width;
        if board_width >= SETTLED_SHARE * block.width
            || board_width < NARROWEST_SHARE * area.width()
        {
            break;
        }
        block = TitleBlock::new(context, area, board_width, inset.is_some())?;
    }
    let TitleBlock { width, heading, facts, inset_side, height, cell } = block;
    let extent = context.panels.extent(cell);
    let spare = area.height() - extent.height - height;
    let has_foot = facts.height > 0.0;
    let (growth, top) = match context.size {
        // Without facts to hold its foot, the page has its content in the middle.
        PageSize::Paper(_) if !has_foot => (0.0, area.y0 + context.units.snap(spare / 2.0)),
        PageSize::Paper(_) => (0.0, area.y0),
        _ if has_foot => (context.units.snap((-spare).max(0.0)), area.y0),
        _ => (context.units.snap(-spare), area.y0),
    };

    let left = area.x0 + (area.width() - width) / 2.0;
    let board = context.panels.draw(
        Point::new(left + (width - extent.width) / 2.0, top),
        cell,
        area.x0,
        drawn,
    )?;
    let top = top + extent.height + BELOW_BOARD * context.em;
    if let Some(inset) = inset {
        inset.draw(
            rect_at(left + width - inset_side, top, inset_side, inset_side),
            board,
            drawn,
        )?;
    }
    heading.place(Point::new(left, top), &mut drawn.items);
    let facts_top = area.y1 + growth - facts.height;
    facts.place(Point::new(left, facts_top), &mut drawn.items);
    Ok(growth)
}

fn text_beside(
    context: &Context<'_>,
    area: Rect,
    inset: Option<Inset<'_>>,
    drawn: &mut Drawn,
) -> Result<()> {
    let em = context.em;
    let cell = context.panels.fit(SIDE_BOARD_SHARE * area.width(), area.height())?;
    let extent = context.panels.extent(cell);
    let at = Point::new(area.x0, area.y0 + (area.height() - extent.height) / 2.0);
    let board = context.panels.draw(at, cell, area.x0, drawn)?;

    let left = area.x0 + extent.width + BESIDE_BOARD * em;
    let width = (area.x1 - left).max(SIDE_TEXT_SHARE * area.width());
    let heading = heading(context, width, SIDE_TITLE, SIDE_TITLE_LINES)?;
    let facts = foot(context, width, 1)?;
    let facts_height = facts.height_with(ABOVE_SIDE_FACTS * em);
    let free = area.height() - heading.height_with(em) - facts_height;
    if free < 0.0 {
        return Err(no_room());
    }
    if let Some(inset) = inset {
        let side = context.units.snap((SIDE_INSET_SHARE * width).min(free - em));
        if side >= LEAST_SIDE_INSET_SHARE * width {
            inset.draw(rect_at(left, area.y1 - facts_height - side, side, side), board, drawn)?;
        } else {
            inset.draw_over(board.bounds(), board, drawn)?;
        }
    }
    heading.place(Point::new(left, area.y0), &mut drawn.items);
    let facts_top = area.y1 - facts.height;
    facts.place(Point::new(left, facts_top), &mut drawn.items);
    Ok(())
}

/// The facts, and under them the credit and the logo.
fn foot(context: &Context<'_>, width: f64, facts_in_a_row: usize) -> Result<Stack> {
    let mut stack = facts(context, width, facts_in_a_row)?;
    stack.add(ABOVE_SIGNATURE * context.em, signature(context, width, Anchor::Start)?);
    Ok(stack)
}

/// The title, the subtitle, the caption and the legend.
fn heading(
    context: &Context<'_>,
    width: f64,
    title: TextKind,
    title_lines: usize,
) -> Result<Stack> {
    let em = context.em;
    let mut stack = Stack::new(width, Anchor::Start);
    context.add_title(&mut stack, title, title_lines)?;
    stack.text(ABOVE_SUBTITLE * em, context.subtitle(), context.style(SUBTITLE), Wrap::Balance)?;
    let mut caption = Stack::new(width.min(CAPTION_WIDTH * em), Anchor::Start);
    caption.text(0.0, context.caption(), context.style(CAPTION), Wrap::Fill)?;
    stack.add(ABOVE_CAPTION * em, caption);
    stack.add(ABOVE_LEGEND * em, legend(context, context.style(BODY), width, Anchor::Start)?);
    Ok(stack)
}

/// A rule, and under it each fact below its name.
fn facts(context: &Context<'_>, width: f64, in_a_row: usize) -> Result<Stack> {
    let em = context.em;
    let mut stack = Stack::new(width, Anchor::Start);
    if context.facts().is_empty() {
        return Ok(stack);
    }
    stack.rule(
        0.0,
        width,
        Pen { width: context.units.line(RULE_WIDTH * em), color: context.page.colors.text },
    );
    for row in context.facts().chunks(in_a_row) {
        let (column, fill) =
            if row.len() > 1 { (width / FACT_COLUMNS, FACT_FILL) } else { (width, 1.0) };
        let mut items = Vec::new();
        let mut height = 0.0f64;
        for (index, Fact { name, value }) in row.iter().enumerate() {
            let x = index as f64 * column;
            let mut fact = Stack::new((fill * column).min(width - x), Anchor::Start);
            fact.text(0.0, Some(&name.to_uppercase()), context.style(FACT_NAME), Wrap::Fill)?;
            // A long number shrinks, since it cannot be broken.
            let mut style = context.style(FACT_VALUE);
            style.size *= (fact.width / style.widest_word(value)?).min(1.0);
            fact.text(ABOVE_FACT_VALUE * em, Some(value), style, Wrap::Fill)?;
            height = height.max(fact.height);
            fact.place(Point::new(x, 0.0), &mut items);
        }
        stack.add(ABOVE_FACT_NAME * em, Stack::of(width, height, items));
    }
    Ok(stack)
}
