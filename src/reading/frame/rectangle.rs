//! Turns rows into a rectangle of labels.

use std::collections::BTreeMap;

use super::rows::TextRow;
use crate::tiling::{Label, LabelGrid, LabelNames, Ragged, RoleLabels, Tiles, Window};

/// The width that most rows have; of two as common, the larger.
pub(super) fn usual_width(rows: &[TextRow]) -> usize {
    let mut counts = BTreeMap::<usize, usize>::new();
    for row in rows {
        *counts.entry(row.width()).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width)
}

/// Whether the rows are a tiling, leaving aside empty columns at either side.
pub(super) fn is_tiling(rows: &[TextRow], roles: RoleLabels) -> bool {
    let used = used_columns(rows);
    let cells = rows.iter().map(|row| row.labels.get(used.clone()));
    cells.collect::<Option<Vec<_>>>().is_some_and(|cells| {
        let extent = Window::whole(rows.len() as u32, used.len() as u32);
        let names = LabelNames::nameless(roles);
        LabelGrid { extent, labels: cells.concat(), names, ragged: Vec::new() }.is_tiling()
    })
}

/// Whether they are a tiling by other tiles than the L. That may be one cell wide, and its first row or
/// column may count.
pub(super) fn is_tiling_by_others(rows: &[TextRow], roles: RoleLabels) -> bool {
    roles.tiles != Tiles::L && is_tiling(rows, roles)
}

/// All columns but those at either side that are empty in every row, as spreadsheets and Markdown
/// leave them. An empty cell in a column that is in use counts: it may be the defect.
pub(super) fn used_columns(rows: &[TextRow]) -> std::ops::Range<usize> {
    let used = |label: &Label| !label.is_empty();
    let first = rows.iter().filter_map(|row| row.labels.iter().position(used)).min();
    let last = rows.iter().filter_map(|row| row.labels.iter().rposition(used)).max();
    first.unwrap_or(0)..last.map_or(0, |last| last + 1)
}

/// Moves the labels into a grid of the usual width, which lacks their names.
pub(super) fn take_grid(rows: &mut [TextRow]) -> LabelGrid {
    let width = usual_width(rows);
    let (mut labels, mut ragged) = (Vec::with_capacity(rows.len() * width), Vec::new());
    for (index, row) in rows.iter_mut().enumerate() {
        if row.width() != width {
            ragged.push(Ragged { row: index as u32, line: row.line, cells: row.width() });
        }
        labels.extend(std::mem::take(&mut row.labels).into_iter().take(width));
        labels.resize((index + 1) * width, Label::MISSING);
    }
    LabelGrid {
        extent: Window::whole(rows.len() as u32, width as u32),
        labels,
        names: LabelNames::default(),
        ragged,
    }
}
