//! The layout `full`: the tiling covers the page and its bleed, and any text sits on a plate.

use super::legend::legend;
use super::stack::Stack;
use super::{Brief, Page, Size};
use crate::error::{Error, Result};
use crate::scene::panel::{Edge, Placement};
use crate::scene::text::Type;
use crate::scene::{Anchor, Item, Point, Rect, Style};
use crate::tiling::{Cell, Window};

pub(super) fn page(brief: &Brief<'_>) -> Result<Page> {
    let (draft, view) = (brief.draft, brief.draft.subject.view);
    let [painted] = &draft.painted[..] else {
        return Err(Error::invalid(
            "--layout full shows one board; for panels or a sheet, choose another layout",
        ));
    };
    let (cols, rows) = (f64::from(view.cols), f64::from(view.rows));
    let (width, height) = match brief.size {
        Size::Cell(cell) => (cols * cell, rows * cell),
        Size::Width(width) => (width, draft.units.snap(width * rows / cols).max(1.0)),
        Size::Paper(width, height) => (width, height),
    };
    let trim = Rect::new(0.0, 0.0, width, height);
    let area = trim.grown(super::press::bleed(draft));
    let mut cell = (area.width / cols).max(area.height / rows);
    if draft.units.on_grid && cell > 1.0 && matches!(brief.size, Size::Paper(..)) {
        cell = cell.ceil();
    }

    // Along each axis: the first and last cell that show, and where the first begins. The page
    // stays centered on the board unless that would put the defect near the edge or off it.
    let defect = painted.panel.tiling.defect().filter(|&defect| view.contains(defect));
    let axis = |start: f64, length: f64, count: f64, defect: Option<u32>| {
        let mut hidden = (count * cell - length) / 2.0;
        if let Some(at) = defect.map(|index| (f64::from(index) + 0.5) * cell) {
            hidden = hidden.min(at - 0.15 * length).max(at - 0.85 * length);
        }
        let hidden = draft.units.snap(hidden.min(count * cell - length).max(0.0));
        let first = (hidden / cell).floor().min(count - 1.0);
        let last = (((hidden + length) / cell).ceil() - 1.0).min(count - 1.0).max(first);
        (first as u32, last as u32, start - hidden + first * cell)
    };
    let (left, right, x) =
        axis(area.x, area.width, cols, defect.map(|defect| defect.col - view.first.col));
    let (top, bottom, y) =
        axis(area.y, area.height, rows, defect.map(|defect| defect.row - view.first.row));
    let at = |row: u32, col: u32| Cell::new(view.first.row + row, view.first.col + col);
    let window = Window::between(at(top, left), at(bottom, right));

    let mut items = Vec::new();
    draft.panel(
        painted,
        Placement { window, origin: Point::new(x, y), cell, edge: Edge::None },
        &mut items,
    )?;
    brief.boards.inset_over(trim, &mut items)?;
    if brief.has_text() {
        let defect_at = defect.map(|defect| {
            Point::new(
                x + f64::from(defect.col.saturating_sub(window.first.col)) * cell,
                y + f64::from(defect.row.saturating_sub(window.first.row)) * cell,
            )
        });
        plate(brief, trim, defect_at, &mut items)?;
    }
    Ok(Page { width, height, items, boxes: None })
}

/// The text on a plate at the bottom left, or wherever else it leaves the defect in sight.
fn plate(
    brief: &Brief<'_>,
    trim: Rect,
    defect: Option<Point>,
    items: &mut Vec<Item>,
) -> Result<()> {
    let (draft, font) = (brief.draft, brief.font);
    let (margin, padding) = (brief.margin(0.06 * brief.scale), 1.9 * font);
    let width = brief.inside(trim.width, margin + padding)?.min(38.0 * font);
    let body = Type { over: draft.theme.paper(), ..draft.body(font) };
    let mut text = Stack::new(width, Anchor::Start);
    text.title(
        brief.title,
        Type { style: Style::Bold, size: 3.2 * font, tracking: -0.015, leading: 1.08, ..body },
        3,
    )?;
    text.text(0.8 * font, brief.caption, body, true)?;
    text.add(font, legend(draft, body, width, Anchor::Start)?);
    text.text(
        0.8 * font,
        brief.facts_line().as_deref(),
        Type { size: 0.85 * font, color: draft.theme.muted, ..body },
        true,
    )?;

    let (plate_width, plate_height) =
        (text.text_width + 2.0 * padding, text.height + 1.9 * padding);
    let (right, low) = (trim.width - margin - plate_width, trim.height - margin - plate_height);
    if low < margin {
        return Err(Error::invalid(
            "the text is taller than the page; give a larger size, a smaller --margin or --font-size, or less text",
        ));
    }
    let places = [(margin, low), (right, low), (margin, margin)]
        .map(|(x, y)| Rect::new(x, y, plate_width, plate_height));
    let hides = |plate: Rect| {
        defect.is_some_and(|Point { x, y }| {
            (plate.x..plate.right()).contains(&x) && (plate.y..plate.bottom()).contains(&y)
        })
    };
    let plate = places.into_iter().find(|plate| !hides(plate.grown(padding))).unwrap_or(places[0]);
    items.push(Item::Fill(plate, body.over));
    text.place(Point::new(plate.x + padding, plate.y + padding), items);
    Ok(())
}
