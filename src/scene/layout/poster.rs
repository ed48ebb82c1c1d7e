//! The layout `poster`: the board above a title block set flush left, or beside it on a wide page.

use super::legend::legend;
use super::stack::Stack;
use super::{Brief, Page, Size};
use crate::error::Result;
use crate::scene::text::Type;
use crate::scene::{Anchor, Point, Rect, Style};

/// The share of the page's shorter side that each margin takes.
const MARGIN: f64 = 0.07;

pub(super) fn page(brief: &Brief<'_>) -> Result<Page> {
    let snap = |length| brief.draft.units.snap(length);
    let margin = brief.margin(MARGIN * brief.scale);
    let upright = |width: f64| (width, snap(width * std::f64::consts::SQRT_2));
    let (width, height) = match brief.size {
        Size::Paper(width, height) => (width, height),
        Size::Width(width) => upright(width),
        Size::Cell(cell) => upright(brief.boards.extent(cell).x + 2.0 * margin),
    };
    let area =
        Rect::new(margin, margin, brief.inside(width, margin)?, brief.inside(height, margin)?);
    let mut page = Page { width, height, items: Vec::new(), boxes: None };
    if width > 1.15 * height {
        beside(brief, area, &mut page)?
    } else {
        above(brief, area, &mut page)?
    }
    Ok(page)
}

fn above(brief: &Brief<'_>, mut area: Rect, page: &mut Page) -> Result<()> {
    let (boards, font) = (&brief.boards, brief.font);
    let (gap, inset) = (3.0 * font, boards.inset_window());
    // The text is as wide as the board, which on a squat page narrows to make room for the text.
    let mut width = area.width;
    let mut rounds = 0;
    let (cell, heading, facts, inset_side) = loop {
        let inset_side = inset.map_or(0.0, |_| brief.draft.units.snap(0.235 * width));
        let heading = heading(brief, width - inset_side * 1.15, 5.2 * font, 2)?;
        let facts = facts(brief, width, true)?;
        let text = heading.height_with(gap).max(inset.map_or(0.0, |_| inset_side + gap))
            + facts.height_with(0.7 * gap);
        let cell = match brief.size {
            Size::Cell(cell) => cell,
            _ => boards.fit(
                width,
                if matches!(brief.size, Size::Paper(..)) { area.height - text } else { f64::MAX },
            )?,
        };
        let extent = boards.extent(cell);
        rounds += 1;
        if extent.x >= 0.999 * width || rounds == 4 || extent.x < 0.6 * area.width {
            // A page whose height was not given grows to hold a long text.
            let more = brief.draft.units.snap((extent.y + text - area.height).max(0.0));
            if !matches!(brief.size, Size::Paper(..)) {
                (page.height, area.height) = (page.height + more, area.height + more);
            }
            break (cell, heading, facts, inset_side);
        }
        width = extent.x;
    };
    let (left, extent) = (area.x + (area.width - width) / 2.0, boards.extent(cell));
    boards.draw(
        Point::new(left + (width - extent.x) / 2.0, area.y),
        cell,
        area.x,
        &mut page.items,
    )?;
    let top = area.y + extent.y + gap;
    if let Some(window) = inset {
        boards.inset(
            window,
            Rect::new(left + width - inset_side, top, inset_side, inset_side),
            &mut page.items,
        )?;
    }
    heading.place(Point::new(left, top), &mut page.items);
    let facts_top = area.bottom() - facts.height;
    facts.place(Point::new(left, facts_top), &mut page.items);
    Ok(())
}

fn beside(brief: &Brief<'_>, area: Rect, page: &mut Page) -> Result<()> {
    let (boards, font) = (&brief.boards, brief.font);
    let (gap, inset) = (3.4 * font, boards.inset_window());
    let cell = boards.fit(0.68 * area.width, area.height)?;
    let extent = boards.extent(cell);
    boards.draw(
        Point::new(area.x, area.y + (area.height - extent.y) / 2.0),
        cell,
        area.x,
        &mut page.items,
    )?;
    let left = area.x + extent.x + gap;
    let width = (area.right() - left).max(0.1 * area.width);
    let (heading, facts) = (heading(brief, width, 4.6 * font, 4)?, facts(brief, width, false)?);
    let free = area.height - heading.height_with(font) - facts.height_with(2.0 * font);
    // Fails if the text is taller than the page.
    boards.fit(area.width, free + area.height / 1000.0)?;
    let facts_top = area.bottom() - facts.height;
    if let Some(window) = inset {
        let side = brief.draft.units.snap((0.62 * width).min(free - font).max(font));
        boards.inset(
            window,
            Rect::new(left, area.bottom() - facts.height_with(2.0 * font) - side, side, side),
            &mut page.items,
        )?;
    }
    heading.place(Point::new(left, area.y), &mut page.items);
    facts.place(Point::new(left, facts_top), &mut page.items);
    Ok(())
}

/// The title, the caption and the legend.
fn heading(brief: &Brief<'_>, width: f64, title_size: f64, lines: usize) -> Result<Stack> {
    let (draft, font) = (brief.draft, brief.font);
    let (body, mut stack) = (draft.body(font), Stack::new(width, Anchor::Start));
    stack.title(
        brief.title,
        Type { style: Style::Bold, size: title_size, tracking: -0.022, leading: 1.04, ..body },
        lines,
    )?;
    let mut caption = Stack::new(width.min(40.0 * font), Anchor::Start);
    caption.text(0.0, brief.caption, Type { size: 1.3 * font, leading: 1.4, ..body }, false)?;
    stack.add(1.1 * font, brief.caption.map(|_| caption));
    stack.add(1.4 * font, legend(draft, body, width, Anchor::Start)?);
    Ok(stack)
}

/// A rule, and under it each fact below its name: side by side, or one under another.
fn facts(brief: &Brief<'_>, width: f64, side_by_side: bool) -> Result<Stack> {
    let (draft, font) = (brief.draft, brief.font);
    let (facts, mut stack) = (&draft.subject.facts, Stack::new(width, Anchor::Start));
    if facts.is_empty() {
        return Ok(stack);
    }
    stack.rule(0.0, width, draft.units.line(font / 9.0), draft.theme.text);
    let name = Type {
        style: Style::Bold,
        size: 0.72 * font,
        tracking: 0.12,
        color: draft.theme.muted,
        ..draft.body(font)
    };
    for row in facts.chunks(if side_by_side { 3 } else { 1 }) {
        // The first two are long, and take more than their share.
        let (share, room) = if row.len() > 1 { (width / 2.614, 0.95) } else { (width, 1.0) };
        let (mut items, mut height) = (Vec::new(), 0.0f64);
        for (index, (label, value)) in row.iter().enumerate() {
            let x = index as f64 * share;
            let mut fact = Stack::new((room * share).min(width - x), Anchor::Start);
            fact.text(0.0, Some(&label.to_uppercase()), name, false)?;
            let mut size = 1.25 * font;
            size *= (fact.width / draft.body(size).widest_word(value)?).min(1.0);
            fact.text(0.4 * font, Some(value), draft.body(size), false)?;
            height = height.max(fact.height);
            fact.place(Point::new(x, 0.0), &mut items);
        }
        stack.add(1.1 * font, Some(Stack::of(width, height, items)));
    }
    Ok(stack)
}
