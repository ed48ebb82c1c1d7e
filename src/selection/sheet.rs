//! The boards of a contact sheet.

use std::ops::RangeInclusive;

use super::size::{self, BoardSize};
use super::{Criteria, Selection};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::figure::{ContactSheet, SheetBoard, SheetContent};
use crate::limits;
use crate::options::{Command, Options};
use crate::words::grouped;

const FEWER_BOARDS: &str = "select fewer with ‹+unique=true›, ‹+rows›, ‹+cols› or ‹+sample›";

impl Criteria {
    /// The boards of that `size` that these criteria select, tiled for `sheet`.
    pub(crate) fn sheet(
        &self,
        size: BoardSize,
        sheet: &ContactSheet,
        options: &Options,
        control: &Control,
    ) -> Result<SheetContent> {
        let (selection, extent) = (Selection::new(size, self, options)?, size.extent()?);
        let count = selection.len() + selection.untileable().count() as u64;
        if count > limits::SHEET_BOARDS {
            return Err(Error::limit(format!(
                "the sheet would have {} boards, and the limit is {} (k=8); {FEWER_BOARDS}",
                grouped(count),
                grouped(limits::SHEET_BOARDS)
            )));
        }
        if matches!(size, BoardSize::Rectangle { .. })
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
            boards.push(SheetBoard {
                tiling: size.tiling(
                    defect,
                    options.seed_or_default(),
                    options.origin(),
                    control,
                )?,
                defect,
                is_tileable: true,
            });
        }
        for defect in selection.untileable() {
            boards.push(SheetBoard {
                tiling: size::bare(extent, defect)?,
                defect,
                is_tileable: false,
            });
        }
        boards.sort_by_key(|board| board.defect);
        Ok(SheetContent { boards, command: self.command(size), sheet: sheet.clone() })
    }

    fn command(&self, size: BoardSize) -> Command {
        let span = |range: &RangeInclusive<u32>| format!("{}-{}", range.start(), range.end());
        Command::new("gallery")
            .with_all([size.argument()])
            .with_switch("unique", self.unique)
            .with_some("rows", self.rows.as_ref().map(span))
            .with_some("cols", self.cols.as_ref().map(span))
            .with_some("sample", self.sample)
    }
}
