//! The boards of a gallery's contact sheet.

use std::ops::RangeInclusive;

use super::Gallery;
use super::selection::Selection;
use super::size::{self, BoardSize};
use crate::error::{Error, Result};
use crate::figure::{ContactSheet, SheetBoard, SheetContent};
use crate::limits;
use crate::words::grouped;

const FEWER_BOARDS: &str = "select fewer with --unique, --rows, --cols or --sample";

pub(super) fn content(gallery: &Gallery, sheet: &ContactSheet) -> Result<SheetContent> {
    let (selection, extent) = (Selection::new(gallery)?, gallery.size.extent()?);
    let count = selection.len() + selection.untileable().count() as u64;
    if count > limits::SHEET_BOARDS {
        return Err(Error::limit(format!(
            "the sheet would have {} boards, and the limit is {} (k=8); {FEWER_BOARDS}",
            grouped(count),
            grouped(limits::SHEET_BOARDS)
        )));
    }
    if matches!(gallery.size, BoardSize::Rectangle { .. })
        && count * extent.area() > limits::SHEET_RECTANGLE_CELLS
    {
        return Err(Error::limit(format!(
            "the sheet's boards would have {} cells, and the limit for rectangles is {}; {FEWER_BOARDS}",
            grouped(count * extent.area()),
            grouped(limits::SHEET_RECTANGLE_CELLS)
        )));
    }
    let mut boards = Vec::new();
    for defect in (0..selection.len()).map(|index| selection.get(index)) {
        boards.push(SheetBoard { tiling: gallery.tiling(defect)?, defect, is_tileable: true });
    }
    for defect in selection.untileable() {
        boards.push(SheetBoard { tiling: size::bare(extent, defect)?, defect, is_tileable: false });
    }
    boards.sort_by_key(|board| board.defect);
    Ok(SheetContent { boards, selection: selecting_arguments(gallery), sheet: sheet.clone() })
}

/// The boards on the command line.
fn selecting_arguments(gallery: &Gallery) -> String {
    let span = |range: &RangeInclusive<u32>| format!("{}-{}", range.start(), range.end());
    let arguments = [
        Some(gallery.size.argument()),
        gallery.unique.then(|| "--unique".to_owned()),
        gallery.rows.as_ref().map(|rows| format!("--rows {}", span(rows))),
        gallery.cols.as_ref().map(|cols| format!("--cols {}", span(cols))),
        gallery.sample.map(|count| format!("--sample {count}")),
    ];
    arguments.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
