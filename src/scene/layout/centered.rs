//! The layouts `figure` and `centered`: title, boards and caption on one axis.

use super::legend::legend;
use super::stack::Stack;
use super::{Brief, Page, Size};
use crate::error::Result;
use crate::scene::text::Type;
use crate::scene::{Anchor, Point, Style};

/// Beyond this many pixels across, a margin would only push the picture past the raster limit.
const MARGINLESS: f64 = 200_000.0;

/// `grand` chooses the type and the spacing of a poster over those of a figure.
pub(super) fn page(brief: &Brief<'_>, grand: bool) -> Result<Page> {
    let Brief { draft, boards, size, font, scale, .. } = brief;
    let units = draft.units;
    let margin = brief.margin(match *size {
        _ if grand => 0.09 * scale,
        Size::Paper(..) => 0.06 * scale,
        Size::Width(width) => width / 50.0,
        Size::Cell(cell) => {
            let span = boards.extent(cell).x.max(boards.extent(cell).y);
            if span > MARGINLESS {
                0.0
            } else {
                (span / 48.0).max(units.at_least(8.0, 1.0).min(span / 8.0))
            }
        }
    });
    let inside = match *size {
        Size::Cell(cell) => {
            boards.extent(cell).x.max(if brief.has_text() { (16.0 * font).ceil() } else { 0.0 })
        }
        Size::Width(width) | Size::Paper(width, _) => brief.inside(width, margin)?,
    };
    let gap = units.snap(if grand { 3.6 * font } else { 0.9 * font });
    let (header, footer) =
        if grand { grand_text(brief, inside)? } else { figure_text(brief, inside)? };
    let (above, below) = (units.snap(header.height_with(gap)), units.snap(footer.height_with(gap)));

    let cell = match *size {
        Size::Cell(cell) => cell,
        Size::Width(_) => boards.fit(inside, f64::MAX)?,
        Size::Paper(_, height) => {
            boards.fit(inside, brief.inside(height, margin)? - above - below)?
        }
    };
    let extent = boards.extent(cell);
    let slack = (inside - extent.x) / 2.0;
    let content = above + extent.y + below;
    let height = match *size {
        Size::Paper(_, height) => height,
        // What whole pixels leave over at the sides goes above and below too.
        Size::Width(_) => content + 2.0 * (margin + slack),
        Size::Cell(_) => content + 2.0 * margin,
    };

    // On a poster, spare height goes between the text and the board as well as around them.
    let spare = height - content - 2.0 * margin;
    let spread =
        if grand && matches!(size, Size::Paper(..)) { (spare / 5.0).min(gap) } else { 0.0 };
    let (top, mut items) = ((height - content) / 2.0, Vec::new());
    let board = boards.draw(Point::new(margin + slack, top + above), cell, margin, &mut items)?;
    boards.inset_over(board, &mut items)?;
    header.place(Point::new(margin, top - spread), &mut items);
    footer.place(Point::new(margin, top + above + extent.y + gap + spread), &mut items);
    Ok(Page { width: inside + 2.0 * margin, height, items, boxes: None })
}

fn figure_text(brief: &Brief<'_>, width: f64) -> Result<(Stack, Stack)> {
    let (draft, font) = (brief.draft, brief.font);
    let body = draft.body(font);
    let (mut header, mut footer) =
        (Stack::new(width, Anchor::Middle), Stack::new(width, Anchor::Middle));
    // Journals allow one narrow range of sizes, so a given size holds for the title too.
    let larger = if draft.options.font_size.is_some() && draft.units.for_print { 1.0 } else { 1.5 };
    header.text(
        0.0,
        brief.title,
        Type { style: Style::Bold, size: larger * font, leading: 1.2, ..body },
        true,
    )?;
    footer.add(0.0, legend(draft, body, width, Anchor::Middle)?);
    footer.text(0.8 * font, brief.caption, body, true)?;
    footer.text(
        0.5 * font,
        brief.facts_line().as_deref(),
        Type { color: draft.theme.muted, ..body },
        true,
    )?;
    Ok((header, footer))
}

fn grand_text(brief: &Brief<'_>, width: f64) -> Result<(Stack, Stack)> {
    let (draft, font) = (brief.draft, brief.font);
    let body = draft.body(font);
    let (mut header, mut footer) =
        (Stack::new(width, Anchor::Middle), Stack::new(width, Anchor::Middle));
    header.title(
        brief.title,
        Type { size: 3.7 * font, tracking: 0.11, leading: 1.25, ..body },
        2,
    )?;
    footer.add(0.0, legend(draft, body, width, Anchor::Middle)?);
    let mut caption = Stack::new(width.min(42.0 * font), Anchor::Middle);
    caption.text(
        0.0,
        brief.caption,
        Type { style: Style::Italic, size: 1.35 * font, ..body },
        true,
    )?;
    footer.add(1.6 * font, brief.caption.map(|_| caption));
    if let Some(facts) = brief.facts_line() {
        footer.rule(
            1.9 * font,
            (4.0 * font).min(width),
            draft.units.line(font / 11.0),
            draft.theme.muted,
        );
        footer.text(
            1.9 * font,
            Some(&facts),
            Type { size: 0.95 * font, tracking: 0.07, color: draft.theme.muted, ..body },
            true,
        )?;
    }
    Ok((header, footer))
}
