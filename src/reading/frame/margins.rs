//! Drops what lines up with a board and is not part of it: headers, sizes and row numbers.

use std::ops::Range;

use super::prose::Vocabulary;
use super::rectangle::{is_tiling, is_tiling_by_others, used_columns};
use super::rows::TextRow;
use super::seam::{self, Side};
use crate::tiling::{Label, LabelNames, RoleLabels};

/// A line of sizes has at most both sides and the defect's row and column.
const SIZE_NUMBERS: usize = 4;

/// `block` without the rows at its top and bottom that are not the board's.
pub(super) fn trim_rows(
    rows: &[TextRow],
    mut block: Range<usize>,
    names: &LabelNames,
    vocabulary: &Vocabulary,
) -> Range<usize> {
    if is_tiling_by_others(&rows[block.clone()], names.roles) {
        return block;
    }
    let is_margin = |row: &TextRow, board: Side<'_>| {
        let cells = row.filled().count();
        let counts = is_index(&row.labels, names) && !is_index(board[0], names);
        let usual = board[0].iter().filter(|label| !label.is_empty()).count();
        let is_sparse = (2 * cells <= usual || cells + 1 < usual)
            && !(names.roles.contains(Label::BLANK) && row.has_only(names.roles));
        let is_foreign = row.filled().all(|label| vocabulary.is_foreign(label))
            && seam::links(&row.labels, board[0]) == 0;
        let is_suspect = counts || is_sparse || is_foreign || vocabulary.words(row) > 0;
        let is_needed =
            || seam::crossings([&row.labels, &[]], board) > 0 && !seam::is_closed(board);
        // Three labels that count cannot be the first row of a tiling.
        (counts && cells > 2) || (is_suspect && !is_needed())
    };
    while block.len() > 2 && is_margin(&rows[block.start], seam::below(&rows[block.clone()], 1)) {
        block.start += 1;
    }
    while block.len() > 2
        && is_margin(&rows[block.end - 1], seam::above(&rows[block.clone()], block.len() - 1))
    {
        block.end -= 1;
    }
    block.start += size_lines(rows, block.clone(), names.roles);
    block
}

/// The number of rows at the top of `block` that are sizes, and as wide as the board by chance.
fn size_lines(rows: &[TextRow], block: Range<usize>, roles: RoleLabels) -> usize {
    let width = rows[block.start].filled().count();
    let states_size = |count: &usize| {
        let (lines, board) = rows[block.clone()].split_at(*count);
        // k, or the side, may stand on a line of its own before them.
        let before = rows[..block.start].last().filter(|row| row.width() == 1);
        let height = board.len() as u32;
        let is_size = |label: Option<Label>| {
            label.and_then(Label::number).is_some_and(|size| {
                size == height || (width == board.len() && 1u32.checked_shl(size) == Some(height))
            })
        };
        lines.iter().flat_map(TextRow::filled).all(|label| label.number().is_some())
            && before.into_iter().chain(&lines[..1]).any(|line| is_size(line.filled().next()))
            && is_tiling(board, roles)
            && !is_tiling(&rows[block.clone()], roles)
    };
    (1..=SIZE_NUMBERS / width.max(1))
        .take_while(|count| count + 2 <= block.len())
        .find(states_size)
        .unwrap_or(0)
}

/// Drops empty columns at the sides, and a first column that counts the rows.
pub(super) fn trim_columns(
    rows: &mut [TextRow],
    has_header: bool,
    names: &LabelNames,
    notes: &mut Vec<String>,
) {
    keep_columns(rows, used_columns(rows));
    let mut firsts: Vec<Label> =
        rows.iter().filter_map(|row| row.labels.first().copied()).collect();
    let counts_up = is_index(&firsts, names);
    firsts.reverse();
    // Two plain numbers count by chance in many a small board.
    let is_telling = rows.len() > 2 || has_header || firsts.iter().any(|at| at.number().is_none());
    if (counts_up || is_index(&firsts, names))
        && is_telling
        && rows.iter().all(|row| row.width() > 2)
        && (rows.len() > 3 || !is_tiling(rows, names.roles))
        && !is_tiling_by_others(rows, names.roles)
    {
        notes.push("the first column counts the rows, so it is not part of the matrix".into());
        keep_columns(rows, 1..usize::MAX);
        keep_columns(rows, used_columns(rows));
    }
}

fn keep_columns(rows: &mut [TextRow], columns: Range<usize>) {
    for row in rows {
        row.labels.truncate(columns.end);
        row.labels.drain(..columns.start.min(row.width()));
        for blank in [&mut row.aligned_blank, &mut row.restored_blank] {
            *blank = blank.filter(|col| columns.contains(col)).map(|col| col - columns.start);
        }
    }
}

/// `0 1 2`, `1 2 3`, `A B C` or `col1 col2 col3`, perhaps after a corner that holds anything.
pub(super) fn is_index(labels: &[Label], names: &LabelNames) -> bool {
    let value = |label: Label| {
        let text = names.text(label);
        let letter = text.chars().next().filter(|c| text.len() == 1 && c.is_ascii_alphabetic());
        let digits = text.trim_matches(|c: char| !c.is_ascii_digit());
        letter.map(|c| c.to_ascii_lowercase() as u32 - 'a' as u32).or_else(|| digits.parse().ok())
    };
    let counts = |labels: &[Label]| {
        let mut values = labels.iter().filter(|label| !label.is_empty()).map(|&label| value(label));
        let Some(Some(start @ 0..=1)) = values.next() else { return false };
        values.next() == Some(Some(start + 1))
            && values.zip(start + 2..).all(|(value, expected)| value == Some(expected))
    };
    counts(labels)
        || (labels.iter().filter(|label| !label.is_empty()).count() > 3 && counts(&labels[1..]))
}
