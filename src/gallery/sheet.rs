//! The boards of a gallery's contact sheet.

use std::ops::RangeInclusive;

use super::Gallery;
use super::selection::Selection;
use super::size::{self, BoardSize};
use crate::error::{Error, Result};
use crate::figure::{ContactSheet, SheetBoard, SheetContent};
use crate::limits;
use crate::options::Command;
use crate::words::grouped;

const FEWER_BOARDS: &str = "select fewer with ‹+unique=true›, ‹+rows›, ‹+cols› or ‹+sample›";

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
    Ok(SheetContent { boards, command: selecting_command(gallery), sheet: sheet.clone() })
}

fn selecting_command(gallery: &Gallery) -> Command {
    let span = |range: &RangeInclusive<u32>| format!("{}-{}", range.start(), range.end());
    Command::new("gallery")
        .with_all([gallery.size.argument()])
        .with_switch("unique", gallery.unique)
        .with_some("rows", gallery.rows.as_ref().map(span))
        .with_some("cols", gallery.cols.as_ref().map(span))
        .with_some("sample", gallery.sample)
}
