//! What the labels say about the line between two rows: whether it runs through a board.
//!
//! Every piece spans two rows, so the two rows on either side are evidence enough.

use super::rows::TextRow;
use crate::tiling::Label;

/// Up to two rows on one side of a seam, the nearer first. A missing row is empty.
pub(super) type Side<'a> = [&'a [Label]; 2];

/// The side that starts with `near`. `far` counts only if it can be part of the same board.
pub(super) fn side<'a>(near: &'a TextRow, far: Option<&'a TextRow>) -> Side<'a> {
    let far = far.filter(|far| !far.is_prose && far.width().abs_diff(near.width()) <= 1);
    [&near.labels, far.map_or(&[], |far| &far.labels)]
}

/// The rows above `rows[index]`.
pub(super) fn above(rows: &[TextRow], index: usize) -> Side<'_> {
    side(&rows[index - 1], rows.get(index.wrapping_sub(2)))
}

/// `rows[index]` and the row below it.
pub(super) fn below(rows: &[TextRow], index: usize) -> Side<'_> {
    side(&rows[index], rows.get(index + 1))
}

/// The number of columns in which both rows have the same label.
pub(super) fn links(a: &[Label], b: &[Label]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a == b && !a.is_empty()).count()
}

/// The number of whole pieces that have cells on both sides.
pub(super) fn crossings(one: Side<'_>, other: Side<'_>) -> usize {
    pieces([one[1], one[0], other[0], other[1]]).count()
}

/// Whether the side ends as a board does, and needs no row beyond: its nearer row has only whole
/// pieces and perhaps the defect, or it is still unfilled.
pub(super) fn is_closed([near, far]: Side<'_>) -> bool {
    let filled = near.iter().filter(|label| !label.is_empty()).count();
    let in_pieces: usize = pieces([&[], near, far, &[]]).sum();
    let is_unfilled = |label: &Label| {
        filled > 3 && near.iter().filter(|other| *other == label).count() + 1 >= filled
    };
    (in_pieces > 0 && in_pieces + 1 >= filled)
        || (links(near, far) * 2 >= filled && near.iter().take(2).any(is_unfilled))
}

/// For each whole piece in the middle two of `rows`, the number of its cells in the upper one.
fn pieces(rows: [&[Label]; 4]) -> impl Iterator<Item = usize> {
    let at = move |row: usize, col: usize| rows[row].get(col).filter(|label| !label.is_empty());
    (0..rows[1].len().max(rows[2].len())).filter_map(move |left| {
        let square = [(1, left), (1, left + 1), (2, left), (2, left + 1)];
        // An L has both cells of one row of its square.
        let pair = [1, 2]
            .into_iter()
            .find(|&row| at(row, left).is_some() && at(row, left) == at(row, left + 1))?;
        let label = at(pair, left);
        let cells = || square.into_iter().filter(|&(row, col)| at(row, col) == label);
        let goes_on = |(row, col): (usize, usize)| {
            let outer_row = if row == 1 { 0 } else { 3 };
            let outer_col = if col == left { col.wrapping_sub(1) } else { col + 1 };
            at(outer_row, col) == label || at(row, outer_col) == label
        };
        let is_piece = cells().count() == 3 && !cells().any(goes_on);
        is_piece.then_some(if pair == 1 { 2 } else { 1 })
    })
}
