//! The names of the rows, to the left of a board, and of the columns: above it, or in chess below.

use std::ops::Range;

use kurbo::{Insets, Point};

use super::PlacedPanel;
use crate::error::Result;
use crate::figure::Panel;
use crate::layout::typography::{BODY, MUTED};
use crate::options::PageSettings;
use crate::scene::{Anchor, Item, Placement, Text};
use crate::text::CAP_HEIGHT;

/// In ems: the distance from the numbers to the board, the room beside the widest row number, and
/// the room above the board.
const DISTANCE: f64 = 0.55;
const LEFT_ROOM: f64 = 0.6;
const TOP_ROOM: f64 = 1.35;
/// In ems: the room for letters below the board, and the depth of their baseline.
const BOTTOM_ROOM: f64 = 1.4;
const BOTTOM_BASELINE: f64 = 1.15;
/// From one number to the next is at least this many times its size, and between column numbers
/// this many ems more.
const PITCH: f64 = 1.3;
const BETWEEN_COLUMNS: f64 = 0.3;
/// The most numbers on one axis.
const MOST_NUMBERS: f64 = 256.0;

/// The room that a panel's axes take on each side of its board.
pub(crate) fn axes_room(panel: &Panel, page: &PageSettings, em: f64) -> Result<Insets> {
    if !panel.settings().axes {
        return Ok(Insets::ZERO);
    }
    let (names, window) =
        (panel.settings().names(panel.content.tiling.extent()), panel.content.view.window);
    let largest = names.row_number(window.first.row).max(names.row_number(window.last().row));
    let left = page.units.snap(BODY.on(page, em).width(&largest.to_string())? + LEFT_ROOM * em);
    Ok(if names.is_chess() {
        Insets::new(left, 0.0, 0.0, page.units.snap(BOTTOM_ROOM * em))
    } else {
        Insets::new(left, page.units.snap(TOP_ROOM * em), 0.0, 0.0)
    })
}

/// The numbers keep clear of any ring.
pub(crate) fn draw_axes(placed: PlacedPanel<'_>, em: f64, items: &mut Vec<Item>) -> Result<()> {
    let PlacedPanel { panel, placement, page } = placed;
    if !panel.settings().axes {
        return Ok(());
    }
    let Placement { origin, cell, .. } = placement;
    let (window, bounds) = (placement.window(), placement.bounds());
    let names = panel.settings().names(panel.content.tiling.extent());
    let style = MUTED.on(page, em);

    let ring = placed.ring_overhang();
    let half_height = em * CAP_HEIGHT / 2.0;
    for row in numbered(window.row_range(), PITCH * em / cell) {
        let center = origin.y + (f64::from(row - window.first.row) + 0.5) * cell;
        let y = center.min(bounds.y1 - half_height).max(bounds.y0 + half_height);
        let number = Text::new(
            &names.row_number(row).to_string(),
            style,
            Point::new(bounds.x0 - ring.x0 - DISTANCE * em, y),
            Anchor::End,
        )?;
        items.push(Item::Text(number.centered_vertically()));
    }
    let pitch = PITCH * style.width(&names.column(window.last().col))? + BETWEEN_COLUMNS * em;
    let baseline = if names.is_chess() {
        bounds.y1 + ring.y1 + BOTTOM_BASELINE * em
    } else {
        bounds.y0 - ring.y0 - DISTANCE * em
    };
    for col in numbered(window.col_range(), pitch / cell) {
        let center = origin.x + (f64::from(col - window.first.col) + 0.5) * cell;
        let mut number =
            Text::new(&names.column(col), style, Point::new(center, baseline), Anchor::Middle)?;
        number.at.x = center.min(bounds.x1 - number.width() / 2.0);
        items.push(Item::Text(number));
    }
    Ok(())
}

/// The indexes that get a number: every one, or every second, fourth and so on, so that they are
/// at least `least_step` apart. There is always one.
fn numbered(range: Range<u32>, least_step: f64) -> impl Iterator<Item = u32> {
    let count = f64::from(range.end - range.start);
    let step =
        (least_step.max(count / MOST_NUMBERS).ceil().min(2.0 * count) as u64).next_power_of_two();
    let first_multiple = u64::from(range.start).next_multiple_of(step);
    let first = if first_multiple < range.end.into() { first_multiple as u32 } else { range.start };
    // In WebAssembly, a `usize` has 32 bits.
    (first..range.end).step_by(usize::try_from(step).unwrap_or(usize::MAX))
}
