//! The arrangements that have text beside the board, for pages that are square or wide.

use kurbo::{Point, Rect};

use super::context::Context;
use super::inset::Inset;
use super::plan::{Plan, Room};
use super::text::TextBlock;
use super::text::voice::Voice;
use crate::error::Result;
use crate::scene::{Anchor, rect_at};

/// In ems: the space between the board and the text beside it, and below it.
const BESIDE_BOARD: f64 = 3.4;
pub(super) const BELOW_BOARD: f64 = 3.0;
/// If the text fits beside that, the board takes up to this share of the width.
const BOARD_SHARE: f64 = 0.68;
/// The share of the text's width that the inset takes. Where the text leaves it less than the second
/// share, it lies over the board.
const INSET_SHARES: [f64; 2] = [0.62, 0.3];

/// The cells to try, from the one that looks best to the least.
fn cells(context: &Context<'_>, room: Room) -> Result<Vec<f64>> {
    let Room { area, .. } = room;
    let least = room.least_cell(context)?;
    let within = |share: f64| context.panels.fit(share * area.width(), area.height()).ok();
    let usual = within(BOARD_SHARE).filter(|&usual| usual > least);
    let small = within(1.0 - BOARD_SHARE).filter(|_| !context.attempt.keeps_share);
    Ok(usual.into_iter().chain([least]).chain(small).collect())
}

/// All text in one column, right of the board.
pub(super) fn column(context: &Context<'_>, voice: &Voice, room: Room) -> Result<Option<Plan>> {
    let (area, em) = (room.area, context.em);
    for cell in cells(context, room)? {
        let extent = context.panels.extent(cell);
        let boards =
            Rect::from_origin_size((area.x0, area.center().y - extent.height / 2.0), extent);
        let left = boards.x1 + BESIDE_BOARD * em;
        let width = area.x1 - left;
        let text = TextBlock::new(context, &voice.in_column(), width)?;
        if !text.is_sound(context) || text.height() > area.height() {
            continue;
        }
        // The text lines up with the board's edges, if it fits between them.
        let span = if text.height() <= boards.height() { boards } else { area };
        let is_flush = voice.anchor == Anchor::Start;
        let [usual, least] = INSET_SHARES.map(|share| share * width);
        let side = context.units.snap(usual.min(span.height() - text.height() - 2.0 * em));
        let inset_top = span.y1 - text.foot.height_with(2.0 * em) - side;
        let has_inset = is_flush && side >= least && Inset::is_wanted(context);
        let column = text.column(if is_flush { span.height() } else { 0.0 });
        let is_hung = is_flush
            && (has_inset
                || column.height == span.height()
                || room.page.width < 2.0 * room.page.height);
        let top = if is_hung { span.y0 } else { span.center().y - column.height / 2.0 };
        return Ok(Some(Plan {
            room,
            cell,
            boards: boards.origin(),
            texts: vec![(Point::new(left, top), column)],
            inset: has_inset.then(|| rect_at(left, inset_top, side, side)),
        }));
    }
    Ok(None)
}

/// The head under the board, and all other text in a narrow column right of the board.
pub(super) fn corner(context: &Context<'_>, voice: &Voice, room: Room) -> Result<Option<Plan>> {
    let (area, em) = (room.area, context.em);
    let cell = room.least_cell(context)?;
    let boards = Rect::from_origin_size(area.origin(), context.panels.extent(cell));
    let (left, top) = (boards.x1 + BELOW_BOARD * em, boards.y1 + BELOW_BOARD * em);
    let side = area.x1 - left;
    // Either the head runs on under the column, or the column runs down beside the head.
    for (head_width, column_height) in
        [(area.width(), boards.height()), (boards.width(), area.height())]
    {
        let text = TextBlock::with_widths(context, voice, [head_width, side, side])?;
        let is_sound = text.is_sound(context);
        let (head, lower) = text.head_and_lower(column_height);
        let has_both = head.height > 0.0 && lower.height > 0.0;
        if is_sound
            && has_both
            && top + head.height <= area.y1
            && lower.height <= column_height + 0.01
        {
            let texts = vec![
                (Point::new(area.x0, area.y1 - head.height), head),
                (Point::new(left, area.y0), lower),
            ];
            return Ok(Some(Plan { room, cell, boards: boards.origin(), texts, inset: None }));
        }
    }
    Ok(None)
}

/// The board in the middle of a strip, with the head on its left and all other text on its right.
pub(super) fn flanked(context: &Context<'_>, voice: &Voice, room: Room) -> Result<Option<Plan>> {
    let (area, cell) = (room.area, room.largest_cell(context)?);
    let boards = Rect::from_center_size(area.center(), context.panels.extent(cell));
    let width = boards.x0 - area.x0 - BESIDE_BOARD * context.em;
    let text = TextBlock::new(context, &voice.in_column(), width)?;
    let is_sound = text.is_sound(context) && width >= area.height();
    let (head, lower) = text.head_and_lower(0.0);
    let fits = |height: f64| height > 0.0 && height <= area.height();
    if !(is_sound && fits(head.height) && fits(lower.height)) {
        return Ok(None);
    }
    let texts = [(area.x0, head), (area.x1 - width, lower)]
        .map(|(left, text)| (Point::new(left, area.center().y - text.height / 2.0), text));
    Ok(Some(Plan { room, cell, boards: boards.origin(), texts: texts.into(), inset: None }))
}
