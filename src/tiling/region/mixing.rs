//! Covers a large region with any tiles: first by the easiest means, and then by laying small windows
//! of that anew at random, until all tiles show.

use std::collections::BTreeMap;

use super::Region;
use super::exact::{Outcome, Problem};
use super::reasons::out_of_steps;
use crate::control::Control;
use crate::error::{ErrorKind, Result};
use crate::tiling::tiles::{Rotation, cells_from};
use crate::tiling::{Catalog, Cell, Footprint, TileKind, Tiles, Window};
use crate::{limits, random};

/// Up to this many pieces are laid at random, so that one kind of tile can cover the rest.
const MOST_SET_ASIDE: usize = 8;
/// The side of the windows that are laid anew, and by how much they are shifted in each round.
const STIRRED_SIDE: u32 = 5;
const STIRRED_SHIFTS: [u32; 3] = [0, 2, 4];

/// The cells of each piece.
type Pieces = Vec<Vec<Cell>>;

impl Region {
    /// `None` if there is provably no tiling.
    pub(super) fn any_pieces(&self, seed: u64, control: &Control) -> Result<Option<Pieces>> {
        let at_random = |seed: u64| {
            self.packed(|cell, count| random::below(seed, cell.key(), count as u64) as usize)
        };
        if self.tiles == Tiles::only(TileKind::Domino) {
            return self.complete_dominoes(&at_random(seed), control);
        }
        let is_whole = |pieces: &Pieces| {
            pieces.iter().map(Vec::len).sum::<usize>() as u64 == self.cell_count()
        };
        if let Some(pieces) =
            [at_random(seed), self.packed(|_, _| 0), self.packed(|_, count| count - 1)]
                .into_iter()
                .find(is_whole)
        {
            return Ok(Some(pieces));
        }
        for kind in [TileKind::Domino, TileKind::L].into_iter().filter(|&kind| self.tiles.has(kind))
        {
            for count in 0..=MOST_SET_ASIDE {
                let mut aside = at_random(count as u64);
                aside.truncate(count);
                if let Some(rest) = self.rest_by(kind, &aside, seed, control)? {
                    return Ok(Some([aside, rest].concat()));
                }
            }
        }
        let problem = Problem { required: self.free_cells().collect(), optional: Vec::new() };
        let mut steps = limits::SEARCH_STEPS;
        let outcome =
            problem.solve_with(|cell| self.tiles.placements(cell), seed, &mut steps, control);
        control.check()?;
        match outcome {
            Outcome::Solved(pieces) => Ok(Some(pieces)),
            Outcome::Impossible => Ok(None),
            Outcome::Undecided => Err(out_of_steps()),
        }
    }

    /// Lays a piece on each bare cell in turn, if any fits. `choose` picks one of so many for a cell.
    fn packed(&self, choose: impl Fn(Cell, usize) -> usize) -> Pieces {
        let mut is_taken = vec![false; self.extent.area() as usize];
        let mut pieces = Vec::new();
        for first in self.free_cells() {
            let is_open = |cell: Cell| self.is_free(cell) && !is_taken[self.extent.index_of(cell)];
            let fits = |rotation: &Rotation| cells_from(first, rotation).all(is_open);
            let fitting: Vec<Rotation> = self.tiles.rotations().filter(fits).collect();
            if !fitting.is_empty() {
                let piece: Vec<Cell> =
                    cells_from(first, fitting[choose(first, fitting.len())]).collect();
                piece.iter().for_each(|&cell| is_taken[self.extent.index_of(cell)] = true);
                pieces.push(piece);
            }
        }
        pieces
    }

    /// Pieces of one `kind` on all that those `aside` leave; `None` if none are found.
    fn rest_by(
        &self,
        kind: TileKind,
        aside: &Pieces,
        seed: u64,
        control: &Control,
    ) -> Result<Option<Pieces>> {
        let mut rest = Self { has_auto_holes: false, ..self.clone().with_tiles(Tiles::only(kind)) };
        rest.holes.extend(aside.iter().flatten());
        if rest.plain_obstacle().is_some() {
            return Ok(None);
        }
        if kind == TileKind::Domino {
            return rest.any_pieces(seed, control);
        }
        match rest.tile(seed, control) {
            Ok(tiling) => Ok(Some(tiling.pieces().map(|piece| piece.cells().collect()).collect())),
            Err(error) if error.kind() == ErrorKind::Canceled => Err(error),
            Err(_) => Ok(None),
        }
    }

    /// Replaces the pieces that lie wholly in a window by any other tiling of their cells, window by window.
    pub(super) fn stirred(
        &self,
        mut pieces: Pieces,
        seed: u64,
        control: &Control,
    ) -> Result<Pieces> {
        let quiet = control.without_reports().threads(1);
        for (round, shift) in (0..).zip(STIRRED_SHIFTS) {
            control.advance(round, STIRRED_SHIFTS.len() as u64)?;
            let window_of = |cell: &Cell| {
                Cell::new((cell.row + shift) / STIRRED_SIDE, (cell.col + shift) / STIRRED_SIDE)
            };
            let mut by_window: BTreeMap<Cell, Vec<Cell>> = BTreeMap::new();
            let is_within = |piece: &mut Vec<Cell>| {
                piece.iter().all(|cell| window_of(cell) == window_of(&piece[0]))
            };
            for piece in pieces.extract_if(.., is_within) {
                by_window.entry(window_of(&piece[0])).or_default().extend(piece);
            }
            for (window, cells) in by_window {
                let bounds = Window::holding(cells.iter().copied()).expect("a piece has a cell");
                let inside = bounds.cells().map(|cell| cells.contains(&cell)).collect();
                let part = Self::within(Window::whole(bounds.rows, bounds.cols), Some(inside))
                    .with_tiles(self.tiles);
                let catalog = Catalog::new(&part, "tiles", &quiet)?;
                let tiling = catalog.tiling(
                    &catalog.random_number(random::below(seed ^ round, window.key(), u64::MAX)),
                    &quiet,
                )?;
                let placed = |piece: Footprint<'_>| {
                    piece.cells().map(|cell| bounds.first.plus(cell)).collect()
                };
                pieces.extend(
                    tiling.matrix().into_iter().flat_map(|matrix| matrix.pieces()).map(placed),
                );
            }
        }
        Ok(pieces)
    }
}
