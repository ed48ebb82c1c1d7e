//! The boards of a contact sheet.

use std::ops::RangeInclusive;

use super::size::{self, BoardSize};
use super::{Criteria, Defects, Pool, Selection, Tilings};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::figure::{ContactSheet, Member, SheetBoard, SheetContent};
use crate::limits;
use crate::options::{Command, Options};
use crate::tiling::{Count, SplitRule, Tiling};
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
    /// The boards that these criteria select from `pool`, tiled for `sheet`.
    pub(crate) fn sheet(
        &self,
        pool: &Pool,
        sheet: &ContactSheet,
        options: &Options,
        control: &Control,
    ) -> Result<SheetContent> {
        let most = limits::SHEET_BOARDS.min(limits::SHEET_RECTANGLE_CELLS / pool.extent()?.area());
        let selection = Selection::new(pool, self, most, options, control)?;
        let (boards, coarsening) = match &selection {
            Selection::Defects(size, defects) => {
                let boards = of_defects(*size, defects, options, control)?;
                let coarsening = coarsening(*size, boards.len() as u64, sheet, options);
                (boards, coarsening)
            }
            Selection::Tilings(tilings) => (of_tilings(tilings, control)?, 0),
        };
        Ok(SheetContent {
            boards,
            command: self.command(&selection),
            sheet: sheet.clone(),
            coarsening,
        })
    }

    fn command(&self, selection: &Selection) -> Command {
        let span = |range: &RangeInclusive<u32>| format!("{}-{}", range.start(), range.end());
        Command::new("gallery")
            .with_all(selection.arguments())
            .with_switch("tilings", selection.defects().is_none())
            .with_switch("unique", self.filter.unique)
            .with_switch("fault-free", self.filter.fault_free)
            .with_some("rows", self.rows.as_ref().map(span))
            .with_some("cols", self.cols.as_ref().map(span))
            .with_some("sample", self.sample)
    }
}

fn of_tilings(selection: &Tilings, control: &Control) -> Result<Vec<SheetBoard>> {
    let tilings = selection.catalog(control)?.tilings(selection.numbers(), control)?;
    let board = |(tiling, number): (Tiling, &Count)| SheetBoard {
        tiling: tiling.with_notes(selection.notes.clone()),
        member: Member::Tiling(number.clone()),
        is_tileable: true,
    };
    Ok(tilings.into_iter().zip(selection.numbers()).map(board).collect())
}

fn of_defects(
    size: BoardSize,
    selection: &Defects,
    options: &Options,
    control: &Control,
) -> Result<Vec<SheetBoard>> {
    let extent = size.extent()?;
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
            tiling: size.tiling(defect, options.seed_or_default(), options.origin(), control)?,
            member: Member::Defect(defect),
            is_tileable: true,
        });
    }
    for defect in selection.untileable() {
        boards.push(SheetBoard {
            tiling: size::bare(extent, defect)?,
            member: Member::Defect(defect),
            is_tileable: false,
        });
    }
    boards.sort_by(|a, b| a.member.cmp(&b.member));
    Ok(boards)
}
