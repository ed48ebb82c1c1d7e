//! Finds the matrix among the rows of a text: drops titles, size lines, headers and summaries.
//!
//! The main evidence is that every piece spans two rows, so each row of a tiling has a label in
//! the same column as a row beside it.

use std::collections::BTreeMap;

use super::rows::{Row, Rows};
use super::{check_size, no_matrix};
use crate::error::{Error, Result};
use crate::tiling::Window;
use crate::tiling::grid::{Grid, Label, Names, Ragged};

pub(super) fn grid(Rows { mut rows, names, .. }: Rows, notes: &mut Vec<String>) -> Result<Grid> {
    let mut skipped = cut_surroundings(&mut rows, &names)?;
    trim_empty_columns(&mut rows);
    if has_index(&rows, &names, Axis::Columns) || has_index(&rows, &names, Axis::Rows) {
        drop_indexes(&mut rows, &names, &mut skipped, notes);
    }
    skipped.sort_by_key(|row| row.line);
    skipped.dedup_by_key(|row| row.line);
    notes.extend(
        skipped
            .iter()
            .take(8)
            .map(|row| format!("line {} is not part of the matrix: {}", row.line, row.excerpt)),
    );
    if skipped.len() > 8 {
        notes.push(format!("{} more lines are not part of the matrix", skipped.len() - 8));
    }
    check_size(rows.len() as u64, usual_width(&rows) as u64)?;
    // One word amid other text is what a crashed program leaves, not the board of k=0.
    if rows.len() == 1 && usual_width(&rows) == 1 && !skipped.is_empty() {
        return Err(no_matrix());
    }
    restore_blank(&mut rows, notes);
    Ok(Grid { names, ..rectangle(&rows) })
}

/// The number of columns in which both rows have the same label.
fn links(a: &Row, b: &Row) -> usize {
    a.labels.iter().zip(&b.labels).filter(|(a, b)| a == b && !a.is_empty()).count()
}

fn filled(row: &Row) -> impl Iterator<Item = Label> + '_ {
    row.labels.iter().copied().filter(|label| !label.is_empty())
}

/// The width that most rows have; of two as common, the larger.
fn usual_width<'a>(rows: impl IntoIterator<Item = &'a Row>) -> usize {
    let mut counts = BTreeMap::<usize, usize>::new();
    for row in rows {
        *counts.entry(row.labels.len()).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width)
}

/// Leaves the matrix in `rows` and returns the rows above and below it.
fn cut_surroundings(rows: &mut Vec<Row>, names: &Names) -> Result<Vec<Row>> {
    let is_word = |label: Label| {
        label.number().is_none()
            && names.text(label).chars().filter(|c| c.is_alphabetic()).count() > 1
    };
    // A label such as `AB` has a partner beside, above or below it; the words of a title do not.
    let is_prose = |index: usize| {
        let row = &rows[index];
        let beside = [index.wrapping_sub(1), index + 1].map(|other| rows.get(other));
        let alone = |at: usize| {
            let same =
                |other: &Row, column: usize| other.labels.get(column) == Some(&row.labels[at]);
            !(same(row, at.wrapping_sub(1))
                || same(row, at + 1)
                || beside.iter().flatten().any(|other| same(other, at)))
        };
        let strays = || (0..row.labels.len()).filter(|&at| !row.labels[at].is_empty() && alone(at));
        let (cells, linked) =
            (filled(row).count(), beside.iter().flatten().any(|other| links(row, other) > 0));
        let words = strays().filter(|&at| is_word(row.labels[at])).count();
        let letters = strays().filter(|&at| row.labels[at].number().is_none()).count();
        row.prose
            || (!linked && (row.prompted || words > 0))
            || (words > 1 && 2 * words >= cells)
            || (letters > 2 && 2 * letters > cells && !is_index(&row.labels, names))
    };
    let candidates: Vec<usize> = (0..rows.len()).filter(|&index| !is_prose(index)).collect();
    let width = usual_width(
        candidates.iter().map(|&index| &rows[index]).filter(|row| filled(row).count() > 1),
    )
    .max(1);
    let typical =
        candidates.iter().map(|&index| filled(&rows[index]).count()).max().unwrap_or(0).min(width);
    let is_core = |index: &&usize| {
        let row = &rows[**index];
        row.labels.len() == width && 2 * filled(row).count() >= typical
    };
    let (Some(&first), Some(&last)) =
        (candidates.iter().find(is_core), candidates.iter().rfind(is_core))
    else {
        return Err(no_matrix());
    };
    if let Some(stray) = (first..last).find(|index| candidates.binary_search(index).is_err()) {
        // Two numbers above a title are no matrix, however wide the matrix is.
        if stray == first + 1 && width <= 3 {
            let below = rows.split_off(stray);
            let above = std::mem::replace(rows, below);
            return Ok(above.into_iter().chain(cut_surroundings(rows, names)?).collect());
        }
        let row = &rows[stray];
        return Err(Error::invalid(format!(
            "line {} ({}) has rows of labels both above and below it, so it is not clear which is the matrix; keep one matrix in the input",
            row.line, row.excerpt
        )));
    }
    // A ragged first or last row is a fault to report, not a title to skip.
    let belongs = |outer: usize, inner: usize| {
        let Some(row) = rows.get(outer).filter(|_| candidates.binary_search(&outer).is_ok()) else {
            return false;
        };
        let cells = filled(row).count();
        // One row is no tiling, so a row beside it that lines up with it is its second.
        let completes = first == last && row.blank.is_some();
        !row.prompted
            && (completes || 2 * cells > typical || (cells > 1 && links(row, &rows[inner]) > 0))
    };
    let (mut first, mut last) = (first, last);
    while belongs(last + 1, last) {
        last += 1;
    }
    while belongs(first.wrapping_sub(1), first) {
        first -= 1;
    }
    // Size lines may pass for rows, and may go on from a line that has been left out already.
    let is_numbers = |row: &Row| !row.prompted && filled(row).all(|label| label.number().is_some());
    let starts = [Some(first), first.checked_sub(1).filter(|&above| is_numbers(&rows[above]))];
    let ends_sizes = |end: &usize| {
        starts.iter().flatten().any(|&start| is_size(&rows[start..*end], &rows[*end..=last]))
    };
    first = (first + 1..last.min(first + 4)).find(ends_sizes).unwrap_or(first);
    let mut skipped = rows.split_off(last + 1);
    skipped.extend(rows.drain(..first));
    Ok(skipped)
}

/// Whether `lines` are a few numbers that start with the size of `matrix`, or with its k.
fn is_size(lines: &[Row], matrix: &[Row]) -> bool {
    let numbers: Option<Vec<u32>> = lines.iter().flat_map(filled).map(Label::number).collect();
    let Some(numbers) = numbers.filter(|numbers| (1..=4).contains(&numbers.len())) else {
        return false;
    };
    let (height, width) =
        (matrix.len(), filled(&matrix[0]).count().max(filled(&matrix[1]).count()));
    let size = numbers[0] as usize;
    let states_size = size == height
        || (size < 16 && 1 << size == height && height == width)
        || (size == width && numbers.get(1) == Some(&(height as u32)));
    let is_row = |line: &Row| {
        filled(line).count() + 1 >= width && filled(line).count() > 1 && links(line, &matrix[0]) > 0
    };
    states_size && !lines.iter().any(is_row)
}

/// Drops the columns at either side that are empty in every row, as spreadsheets and Markdown
/// leave them. An empty cell in a column that is in use stays: it may be the defect.
fn trim_empty_columns(rows: &mut [Row]) {
    let used = |label: &Label| !label.is_empty();
    let start = rows.iter().filter_map(|row| row.labels.iter().position(used)).min().unwrap_or(0);
    let end = rows
        .iter()
        .filter_map(|row| row.labels.iter().rposition(used))
        .max()
        .map_or(0, |last| last + 1);
    for row in rows {
        row.labels.truncate(end);
        row.labels.drain(..start.min(row.labels.len()));
    }
}

#[derive(Clone, Copy)]
enum Axis {
    Rows,
    Columns,
}

/// `0 1 2`, `1 2 3`, `A B C` or `col1 col2 col3`, perhaps after an empty corner.
fn is_index(labels: &[Label], names: &Names) -> bool {
    let value = |label: Label| {
        let text = names.text(label);
        let letter = text.chars().next().filter(|c| text.len() == 1 && c.is_ascii_alphabetic());
        let digits = text
            .trim_start_matches(|c: char| !c.is_ascii_digit())
            .trim_end_matches(|c: char| !c.is_ascii_digit());
        letter.map(|c| c.to_ascii_lowercase() as u32 - 'a' as u32).or_else(|| digits.parse().ok())
    };
    let mut values = labels.iter().filter(|label| !label.is_empty()).map(|&label| value(label));
    let Some(Some(start @ 0..=1)) = values.next() else { return false };
    labels.len() > 1 && values.zip(start + 1..).all(|(value, expected)| value == Some(expected))
}

fn has_index(rows: &[Row], names: &Names, axis: Axis) -> bool {
    let labels: Vec<Label> = match axis {
        Axis::Columns => rows[0].labels.clone(),
        Axis::Rows => rows.iter().filter_map(|row| row.labels.first().copied()).collect(),
    };
    // With both indexes, the corner holds anything.
    rows.len() > 1
        && (is_index(&labels, names) || (labels.len() > 3 && is_index(&labels[1..], names)))
}

/// A small tiling may begin with `0 1 2` too, so indexes go only if the matrix is faulty with them.
fn drop_indexes(
    rows: &mut Vec<Row>,
    names: &Names,
    skipped: &mut Vec<Row>,
    notes: &mut Vec<String>,
) {
    let is_tiling =
        |rows: &[Row]| rows.len().min(usual_width(rows)) < 8 && rectangle(rows).is_tiling();
    if !is_tiling(rows) && has_index(rows, names, Axis::Columns) {
        skipped.push(rows.remove(0));
    }
    if !is_tiling(rows)
        && has_index(rows, names, Axis::Rows)
        && rows.iter().all(|row| row.labels.len() > 1)
    {
        notes.push("the first column counts the rows, so it is not part of the matrix".into());
        for row in rows {
            row.labels.remove(0);
        }
    }
}

/// Puts back a defect that was printed as nothing, if that makes the matrix a tiling.
fn restore_blank(rows: &mut [Row], notes: &mut Vec<String>) {
    let width = usual_width(&*rows);
    let mut ragged = (0..rows.len()).filter(|&index| rows[index].labels.len() != width);
    let (Some(index), None) = (ragged.next(), ragged.next()) else { return };
    if rows[index].labels.len() + 1 != width {
        return;
    }
    let column = rows[index].blank.filter(|&column| column < width).unwrap_or(width - 1);
    rows[index].labels.insert(column, Label::BLANK);
    if rectangle(rows).is_tiling() {
        notes.push(format!(
            "cell {} of line {} is blank, so it is the defect",
            column + 1,
            rows[index].line
        ));
    } else {
        rows[index].labels.remove(column);
    }
}

/// The rows at their usual width, without the names of their labels.
fn rectangle(rows: &[Row]) -> Grid {
    let width = usual_width(rows);
    let (mut labels, mut ragged) = (Vec::with_capacity(rows.len() * width), Vec::new());
    for (index, row) in rows.iter().enumerate() {
        labels.extend(row.labels.iter().take(width));
        labels.resize((index + 1) * width, Label::MISSING);
        if row.labels.len() != width {
            ragged.push(Ragged { row: index as u32, line: row.line, cells: row.labels.len() });
        }
    }
    Grid {
        extent: Window::whole(rows.len() as u32, width as u32),
        labels,
        names: Names::default(),
        ragged,
    }
}
