//! Chooses how a region is tiled: by the recursion, by construction or by search.

use std::sync::Arc;

use super::cover::{Cover, Spot};
use super::search::{Failure, Search};
use super::theorem::obstacle;
use super::{Construction, Pick, Region, rectangle};
use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::tiling::{Board, Catalog, Cell, Tiles, Tiling, TilingKind, Window};
use crate::words::counted;

/// A strip of this many lines, or a multiple, can be tiled at any length from 2.
const STRIP: u32 = 6;
/// The search around the holes of a rectangle gets at least this many cells on each side.
const CORE_ROOM: u32 = 9;
/// From this side on, a rectangle is held as its big Ls. The pieces of a smaller one are listed, so
/// that their colors can be evened out.
const UNLISTED_SIDE: u32 = 128;
/// The most holes that a note names.
const NAMED_HOLES: usize = 12;

impl Region {
    /// A tiling of the region. Another `seed` may give another one, and the same seed gives the
    /// same on every machine.
    ///
    /// A square of 2^k cells a side with one hole gets the divide-and-conquer tiling, and an L of 4^N
    /// pieces the chair substitution. It fails with
    /// [`ErrorKind::Untileable`](crate::ErrorKind::Untileable) if there is provably no tiling, and
    /// with [`ErrorKind::Limit`](crate::ErrorKind::Limit) if the search runs out of its budget.
    pub fn tile(&self, seed: u64, control: &Control) -> Result<Tiling> {
        match self.tile_exactly(seed, control) {
            Err(error) if self.has_auto_holes && error.kind() == ErrorKind::Untileable => {
                if self.tiles != Tiles::L {
                    let remedy =
                        "‹hole=auto› finds holes for the L alone, so name them with ‹+hole›";
                    return Err(error.followed_by(remedy));
                }
                let mut search = Search { seed, steps: limits::SEARCH_STEPS, control };
                let spare = self.spare_cells(&mut search);
                control.check()?;
                self.tile_without(&spare.ok_or(error)?, seed, control)
            }
            result => result,
        }
    }

    fn tile_without(&self, spare: &[Cell], seed: u64, control: &Control) -> Result<Tiling> {
        let mut region = self.clone();
        region.holes.extend(spare);
        let mut tiling = region.tile_exactly(seed, control)?;
        tiling.notes.insert(0, self.note_on(spare));
        Ok(tiling)
    }

    /// It with the holes that [`with_auto_holes`](Self::with_auto_holes) stands for, and any note on them.
    pub(crate) fn with_holes_found(
        &self,
        seed: u64,
        control: &Control,
    ) -> Result<(Self, Vec<Note>)> {
        if !self.has_auto_holes {
            return Ok((self.clone(), Vec::new()));
        }
        let tiling = self.clone().with_pick(None).tile(seed, control)?;
        let holes = tiling.holes().collect();
        Ok((Self { holes, has_auto_holes: false, ..self.clone() }, tiling.notes))
    }

    fn note_on(&self, spare: &[Cell]) -> Note {
        let names: Vec<String> =
            spare.iter().take(NAMED_HOLES).map(|&cell| self.names.of(cell).to_string()).collect();
        let more = if spare.len() > NAMED_HOLES { " and more" } else { "" };
        let message = format!(
            "‹hole=auto› leaves out {}: {}{more}",
            counted(spare.len() as u64, "cell"),
            names.join(" ")
        );
        Note::new(NoteKind::Inferred, message).about("hole")
    }

    /// All its tilings. Unless it has one, this fails with the reason. `option` is the one that needs them.
    pub(crate) fn catalog(&self, option: &'static str, control: &Control) -> Result<Catalog> {
        let catalog =
            self.area_allows(0).then(|| Catalog::new(self, option, control)).transpose()?;
        catalog.filter(|catalog| !catalog.total().is_zero()).ok_or_else(|| {
            let usual = self.clone().with_pick(None).tile_exactly(0, control);
            usual
                .err()
                .unwrap_or_else(|| Error::new(ErrorKind::Untileable, "the board has no tiling"))
        })
    }

    fn tile_picked(&self, pick: &Pick, control: &Control) -> Result<Tiling> {
        let catalog = self.catalog("tiling", control)?;
        let number = match *pick {
            Pick::Number(ref number) => number.clone(),
            Pick::Random { seed, .. } => catalog.random_number(seed),
        };
        let mut tiling = catalog.tiling(&number, control)?;
        if let Pick::Random { is_by_chance: true, .. } = pick {
            let message = format!(
                "drew ‹tiling={number}›; give that, or a ‹+seed›, to get the same tiling each time"
            );
            tiling.notes.push(Note::new(NoteKind::MayVary, message));
        }
        Ok(tiling)
    }

    fn tile_exactly(&self, seed: u64, control: &Control) -> Result<Tiling> {
        if let Some(board) = self.as_board() {
            return Ok(board.into());
        }
        if let Some(pick) = &self.pick {
            return self.tile_picked(pick, control);
        }
        if self.tiles != Tiles::L {
            return self.tile_mixed(seed, control);
        }
        if let Some(board) = self.as_chair() {
            let first_of = |cell: Cell| {
                board
                    .piece_covering(cell)
                    .filter(|_| self.contains(cell))
                    .map(|piece| piece.cells()[0])
            };
            return Ok(Tiling { chair: Some(board), ..self.numbered(first_of, control)? });
        }
        let mut search = Search { seed, steps: limits::SEARCH_STEPS, control };
        if !self.cell_count().is_multiple_of(3) {
            return Err(self.miscounted(&mut search));
        }
        if self.inside.is_none() && self.holes.len() <= 1 {
            let defect = self.holes.first().copied();
            if let Some(obstacle) = obstacle(self.extent, defect) {
                let reason = obstacle.statement(self.extent, self.names);
                return Err(self.untileable(&reason, &mut search));
            }
            if self.extent.rows.min(self.extent.cols) >= UNLISTED_SIDE {
                let big_ls = rectangle::big_ls(self.extent, defect, seed, control)?;
                let construction = Arc::new(Construction::new(self.clone(), big_ls));
                return Ok(Tiling::of_region(TilingKind::Constructed(construction), self));
            }
            let mut cover = self.uncovered(self.extent);
            rectangle::cover(self.extent, defect, seed, &mut cover, control)?;
            return self.tiling_of(&cover, control);
        }
        match self.search(&mut search) {
            Ok(cover) => self.tiling_of(&cover, control),
            Err(failure) => Err(self.explain(failure, &mut search)),
        }
    }

    pub(crate) fn as_board(&self) -> Option<Board> {
        let Window { rows, cols, .. } = self.extent;
        let is_board = self.inside.is_none()
            && self.tiles == Tiles::L
            && self.pick.is_none()
            && self.holes.len() == 1
            && rows == cols
            && rows.is_power_of_two();
        if is_board { Board::new(rows.ilog2(), *self.holes.first()?).ok() } else { None }
    }

    /// The part of the region within `extent`, with no piece on it.
    pub(super) fn uncovered(&self, extent: Window) -> Cover {
        let mut cover = Cover::new(extent);
        if self.inside.is_some() {
            extent
                .cells()
                .filter(|&cell| !self.contains(cell))
                .for_each(|cell| cover.set(cell, Spot::Outside));
        }
        self.holes.iter().for_each(|&hole| cover.set(hole, Spot::Hole));
        cover
    }

    /// What is left of a rectangle when strips without holes are taken off its sides. A tiling of
    /// that gives one of the whole. For any other region it is the whole.
    pub(super) fn core(&self) -> Window {
        let Window { rows, cols, .. } = self.extent;
        if self.inside.is_some() || rows.min(cols) == 1 {
            return self.extent;
        }
        let holes = Window::holding(self.holes.iter().copied()).unwrap_or(Window::whole(1, 1));
        let strip = |room: u32| room.saturating_sub(CORE_ROOM) / STRIP * STRIP;
        let (end, last) = (self.extent.last(), holes.last());
        Window::between(
            Cell::new(strip(holes.first.row), strip(holes.first.col)),
            Cell::new(end.row - strip(end.row - last.row), end.col - strip(end.col - last.col)),
        )
    }

    fn search(&self, search: &mut Search<'_>) -> Result<Cover, Failure> {
        let core = self.core();
        let mut covered = self.uncovered(core);
        let outcome = search.cover(&mut covered);
        if core == self.extent {
            return outcome.map(|()| covered);
        }
        let mut whole = self.uncovered(self.extent);
        if outcome.is_err() {
            // That proves nothing about the whole.
            return search.cover(&mut whole).map(|()| whole);
        }
        core.cells().for_each(|cell| whole.set(cell, covered.at(cell)));
        let [above, rest] = self.extent.split_rows(core.first.row);
        let [middle, below] = rest.split_rows(core.rows);
        let [left, rest] = middle.split_cols(core.first.col);
        let [_, right] = rest.split_cols(core.cols);
        for strip in [above, below, left, right].into_iter().filter(|strip| strip.area() > 0) {
            rectangle::cover(strip, None, search.seed, &mut whole, search.control)?;
        }
        Ok(whole)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_without_enough_steps_claims_nothing() {
        let holes = [Cell::new(3, 3), Cell::new(9, 20), Cell::new(20, 4)];
        let region = holes
            .into_iter()
            .try_fold(Region::rectangle(24, 24).unwrap(), Region::with_hole)
            .unwrap();
        let control = Control::new();
        let mut search = Search { seed: 0, steps: 300, control: &control };
        let error = region.explain(region.search(&mut search).unwrap_err(), &mut search);
        assert!(
            error.kind() == ErrorKind::Limit && error.to_string().contains("not known"),
            "{error}"
        );
        assert!(region.tile(0, &control).is_ok());
    }
}
