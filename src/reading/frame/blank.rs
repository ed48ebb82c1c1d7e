//! Puts back a defect that was printed as nothing, which leaves its row one cell short.

use std::borrow::Cow;

use super::rows::TextRow;
use super::seam;
use crate::tiling::Label;

/// `row` with a blank where it best fits the row `beside` it, if it is one short of `width`.
pub(super) fn fitted<'a>(row: &'a [Label], width: usize, beside: &[Label]) -> Cow<'a, [Label]> {
    if row.len() + 1 != width {
        return row.into();
    }
    with_blank(row, best_column(row, &[beside], None)).into()
}

fn with_blank(row: &[Label], column: usize) -> Vec<Label> {
    [&row[..column], &[Label::BLANK], &row[column..]].concat()
}

/// The column at which a blank leaves the most labels equal to those above and below them. Of
/// equally good ones it is `aligned`, or else the last that parts no pair.
fn best_column(row: &[Label], beside: &[&[Label]], aligned: Option<usize>) -> usize {
    let links = |label: Label, col: usize| {
        beside.iter().filter(|other| other.get(col) == Some(&label)).count() as isize
    };
    // Moving the blank past a cell moves that cell one column to the left.
    let gains = row.iter().enumerate().scan(0, |gain, (col, &label)| {
        *gain += links(label, col) - links(label, col + 1);
        Some(*gain)
    });
    let parts_pair = |col: usize| col > 0 && row.get(col) == Some(&row[col - 1]);
    let columns = std::iter::once(0).chain(gains).enumerate();
    columns
        .max_by_key(|&(col, gain)| (gain - isize::from(parts_pair(col)), Some(col) == aligned))
        .map_or(0, |(col, _)| col)
}

/// Gives a blank to each row that lacks one cell and shares a piece with a row beside it.
pub(super) fn restore_all(rows: &mut [TextRow]) {
    for index in 0..rows.len() {
        if let Some(column) = column_to_restore(rows, index) {
            rows[index].labels.insert(column, Label::BLANK);
            rows[index].restored_blank = Some(column);
        }
    }
}

fn column_to_restore(rows: &[TextRow], index: usize) -> Option<usize> {
    let row = &rows[index];
    let upper = (index > 0).then(|| seam::above(rows, index));
    let lower = (index + 1 < rows.len()).then(|| seam::below(rows, index + 1));
    let sides = || upper.into_iter().chain(lower);
    let wider = || sides().filter(|[near, _]| near.len() == row.width() + 1);
    // Beside a row as wide as this one, it is the wider row that is out of line.
    let has_equal = row.width() > 1
        && sides().any(|[near, _]| near.len() == row.width() && seam::links(near, &row.labels) > 1);
    // One number below two is common in any text, so it must line up with them.
    let is_stray = row.width() == 1 && row.aligned_blank.is_none();
    if has_equal || is_stray || wider().next().is_none() {
        return None;
    }
    let beside: Vec<&[Label]> = wider().map(|[near, _]| near).collect();
    let column = best_column(&row.labels, &beside, row.aligned_blank);
    let restored = with_blank(&row.labels, column);
    let fits = |side: seam::Side<'_>| {
        let is_aligned = row.aligned_blank == Some(column) && seam::links(&restored, side[0]) > 1;
        !seam::is_closed(side) && (is_aligned || seam::crossings([&restored, &[]], side) > 0)
    };
    (beside.len() == 2 && wider().all(|side| !seam::is_closed(side)) || wider().any(fits))
        .then_some(column)
}

/// Takes back the blanks that are only a guess, so that their rows count as short. A blank stays
/// if the spacing shows it, or if `is_tiling` holds with it.
pub(super) fn confirm(
    rows: &mut [TextRow],
    is_tiling: impl Fn(&[TextRow]) -> bool,
    notes: &mut Vec<String>,
) {
    let restored = rows.iter().filter(|row| row.restored_blank.is_some()).count();
    let makes_tiling = restored == 1 && is_tiling(rows);
    for row in rows {
        let Some(column) = row.restored_blank else { continue };
        let is_shown = row.aligned_blank == Some(column) && column + 1 < row.width();
        if !makes_tiling && !is_shown {
            row.labels.remove(column);
        } else if restored == 1 {
            let (cell, line) = (column + 1, row.line);
            notes.push(format!("cell {cell} of line {line} is blank, so it is the defect"));
        }
    }
}
