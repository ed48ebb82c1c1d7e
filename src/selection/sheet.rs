//! The boards of a contact sheet.

use std::ops::RangeInclusive;

use super::size::{self, BoardSize};
use super::{Criteria, Selection};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::figure::{ContactSheet, SheetBoard, SheetContent};
use crate::limits;
use crate::options::{Command, Options};
use crate::tiling::SplitRule;
use crate::words::grouped;

const FEWER_BOARDS: &str = "select fewer with ‹+unique=true›, ‹+rows›, ‹+cols› or ‹+sample›";

/// At one pixel a cell, a sheet of more cells across is too large for a screen.
const SCREEN_CELLS: u64 = 4096;
/// Whoever gives one of these wants to see single cells or pieces.
const DETAIL_KEYS: [&str; 17] = [
    "image",
    "lettering",
    "crop",
    "level",
    "highlight",
    "labels",
    "axes",
    "outlines",
    "supertile-level",
    "graded",
    "max-arm",
    "grid",
    "style",
    "spacing",
    "radius",
    "border",
    "defect-mark",
];

/// The order of the big Ls that stand for the pieces on a sheet of `count` boards that has no size.
fn coarsening(size: BoardSize, count: u64, sheet: &ContactSheet, options: &Options) -> u32 {
    let is_free = options.size_origin().is_none()
        && !sheet.board_captions
        && !DETAIL_KEYS.iter().any(|key| options.is_given(key));
    let (BoardSize::Power { k }, true) = (size, is_free) else { return 0 };
    let across = sheet.per_page.map_or(count, |boards| count.min(boards.into())).isqrt();
    (across << k).div_ceil(SCREEN_CELLS).next_power_of_two().ilog2()
}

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
        if let Some(rule) = options.split_rule() {
            let view = options.crop.unwrap_or(extent);
            SplitRule::check_count((0..count).map(|_| (&rule, view)))?;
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
        let coarsening = coarsening(size, count, sheet, options);
        Ok(SheetContent { boards, command: self.command(size), sheet: sheet.clone(), coarsening })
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
