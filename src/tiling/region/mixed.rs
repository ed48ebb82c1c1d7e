//! Tiles a region with other tiles than the L alone, or says why that cannot be done.

use super::Region;
use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::tiling::{Catalog, Cell, TileKind, Tiles, Tiling};
use crate::words::{counted, grouped};

const COMPLETE_SEARCH: &str = "a complete search found no way to cover it";

/// Colors that take turns along each row and column, so that a straight tile covers one cell of each.
pub(super) struct Coloring {
    /// A step down moves this many colors on.
    slope: u32,
    /// The cells to cover, by their color.
    counts: Vec<u64>,
}

impl Coloring {
    fn color_of(&self, cell: Cell) -> usize {
        (self.slope * cell.row + cell.col) as usize % self.counts.len()
    }

    fn is_even(&self) -> bool {
        self.counts.iter().all(|&count| count == self.counts[0])
    }

    pub(super) fn is_even_without(&self, cell: Cell) -> bool {
        let mut counts = self.counts.clone();
        counts[self.color_of(cell)] -= 1;
        Self { counts, ..*self }.is_even()
    }

    fn statement(&self) -> String {
        let counts: Vec<String> = self.counts.iter().map(|&count| grouped(count)).collect();
        match &counts[..] {
            [light, dark] => format!(
                "colored like a chessboard, it has {light} light cells and {dark} dark ones, and each domino covers one of each"
            ),
            counts => format!(
                "with three colors on its {} diagonals, it has {} and {} cells of them, and each straight triomino covers one of each",
                if self.slope == 1 { "rising" } else { "falling" },
                counts[..2].join(", "),
                counts[2]
            ),
        }
    }
}

impl Region {
    pub(super) fn free_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.extent.cells().filter(|&cell| self.is_free(cell))
    }

    /// Those in which each of its tiles covers all colors alike.
    pub(super) fn colorings(&self) -> Vec<Coloring> {
        let colors: u32 = match self.tiles {
            tiles if tiles == Tiles::only(TileKind::Domino) => 2,
            tiles if tiles == Tiles::only(TileKind::I) => 3,
            _ => 0,
        };
        let coloring = |slope: u32| {
            let mut coloring = Coloring { slope, counts: vec![0; colors as usize] };
            for cell in self.free_cells() {
                let color = coloring.color_of(cell);
                coloring.counts[color] += 1;
            }
            coloring
        };
        (1..colors).map(coloring).collect()
    }

    /// A small board gets any of its tilings with the same chance.
    pub(super) fn tile_mixed(&self, seed: u64, control: &Control) -> Result<Tiling> {
        if let Some(reason) = self.plain_obstacle() {
            return Err(self.without_tiling(&reason));
        }
        if let Some(catalog) = Catalog::if_quick(self, control)? {
            if catalog.total().is_zero() {
                return Err(self.without_tiling(COMPLETE_SEARCH));
            }
            return catalog.tiling(&catalog.random_number(seed), control);
        }
        if self.cell_count() > limits::MIXED_CELLS {
            return Err(Error::limit(format!(
                "other ‹tiles› than the L can cover {} cells, and the board has {}; choose a smaller one",
                grouped(limits::MIXED_CELLS),
                grouped(self.cell_count())
            )));
        }
        let pieces =
            self.any_pieces(seed, control)?.ok_or_else(|| self.without_tiling(COMPLETE_SEARCH))?;
        let pieces = self.stirred(pieces, seed, control)?;
        self.tiling_by(pieces.into_iter(), control)
    }

    /// A reason for there being no tiling that takes no search.
    pub(super) fn plain_obstacle(&self) -> Option<String> {
        let size = self.tiles.common_size();
        if !self.cell_count().is_multiple_of(size) {
            let cells = counted(self.cell_count(), "cell");
            return Some(format!("it has {cells} to cover, which is not a multiple of {size}"));
        }
        if let Some(coloring) = self.colorings().iter().find(|coloring| !coloring.is_even()) {
            return Some(coloring.statement());
        }
        let is_coverable = |&cell: &Cell| {
            self.tiles
                .placements(cell)
                .any(|piece| piece.into_iter().all(|cell| self.is_free(cell)))
        };
        let lost = self.free_cells().find(|cell| !is_coverable(cell))?;
        Some(format!("no piece can cover the cell in {}", self.names.describe(lost)))
    }

    fn without_tiling(&self, reason: &str) -> Error {
        let remedy = match self.defect {
            Some(_) => "; `count` with ‹+each-defect=true› tells which defects leave one",
            None => "",
        };
        let message =
            format!("the board has no tiling by {}: {reason}{remedy}", self.tiles.plural());
        Error::new(ErrorKind::Untileable, message)
    }
}
