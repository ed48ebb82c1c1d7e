//! The boards that have names, such as `aztec:5`.

use super::{Region, check_size};
use crate::error::{Error, Result};
use crate::tiling::{Board, Cell, Tiles, Window};
use crate::words::{keywords, quoted};

keywords! {
    enum Family as "board" {
        Aztec = "aztec",
        Stairs = "stairs" | "staircase",
        Disk = "disk" | "disc",
        Chair = "chair",
    }
}

impl Region {
    /// The board that a name stands for:
    ///
    /// - `aztec:N`, the Aztec diamond of order N, with 2N(N+1) cells
    /// - `stairs:N`, with N steps
    /// - `disk:N`, the cells whose centers lie in a circle that is N cells across
    /// - `chair:N`, an L of 4^N pieces
    pub fn named(name: &str) -> Result<Self> {
        let (family, size) = name.split_once(':').unwrap_or((name, ""));
        let family: Family = family.parse()?;
        let least = u32::from(family != Family::Chair);
        let size: u32 =
            size.trim().parse().ok().filter(|&size| size >= least).ok_or_else(|| {
                Error::invalid(format!(
                    "{} has no size; give a whole number from {least} on, as in {family}:3",
                    quoted(name)
                ))
            })?;
        let side = match family {
            Family::Aztec => 2 * u64::from(size),
            Family::Stairs | Family::Disk => size.into(),
            Family::Chair => 2 << size.min(31),
        };
        let extent = check_size(side, side)?;
        let is_inside = |Cell { row, col }| {
            // Twice the distances of its center from the board's.
            let [down, across] = [row, col].map(|at| (2 * at + 1).abs_diff(extent.rows));
            match family {
                Family::Aztec => down + across <= extent.rows,
                Family::Stairs => col <= row,
                Family::Disk => down.pow(2) + across.pow(2) <= size.pow(2),
                Family::Chair => 2 * row >= extent.rows || 2 * col < extent.cols,
            }
        };
        let inside =
            (!extent.cells().all(is_inside)).then(|| extent.cells().map(is_inside).collect());
        Ok(Self { name: Some(format!("{family}:{size}")), ..Self::within(extent, inside) })
    }

    /// If it is a chair that is to be tiled in the usual way: the board whose recursion gives its
    /// substitution tiling. The defect of that lies in the quadrant that the chair lacks.
    pub(crate) fn as_chair(&self) -> Option<Board> {
        let Window { rows, cols, .. } = self.extent;
        let is_plain = self.holes.is_empty() && self.tiles == Tiles::L && self.pick.is_none();
        if !is_plain || self.inside.is_none() || rows != cols || rows < 2 || !rows.is_power_of_two()
        {
            return None;
        }
        let center = Window { first: Cell::new(rows / 2 - 1, cols / 2 - 1), rows: 2, cols: 2 };
        let defect = center.cells().find(|&cell| !self.contains(cell))?;
        let order = rows.ilog2() - 1;
        let is_chair = self
            .extent
            .cells()
            .all(|cell| self.contains(cell) == (cell.block(order) != defect.block(order)));
        Board::new(order + 1, defect).ok().filter(|_| is_chair)
    }
}
