//! Turns a covered region into a tiling, whose pieces are numbered in reading order.

use std::sync::Arc;

use super::Region;
use super::cover::Cover;
use crate::control::Control;
use crate::error::Result;
use crate::tiling::Cell;
use crate::tiling::grid::{Label, LabelGrid, LabelNames};
use crate::tiling::{Matrix, Roles, Tiles, Tiling, TilingKind};
use crate::words::Argument;

/// More holes than this come from a file, and would swell the command that a picture carries.
const MOST_NAMED_HOLES: usize = 64;

impl Region {
    /// Cells that are still free become bare ones.
    pub(super) fn tiling_of(&self, cover: &Cover, control: &Control) -> Result<Tiling> {
        Ok(self.tiling_with(self.matrix_of(cover, control)?))
    }

    pub(super) fn matrix_of(&self, cover: &Cover, control: &Control) -> Result<Matrix> {
        self.numbered_matrix(|cell| cover.piece_at(cell).map(|piece| piece.cells()[0]), control)
    }

    fn tiling_with(&self, matrix: Matrix) -> Tiling {
        Tiling::of_region(TilingKind::Other(Arc::new(matrix)), self)
    }

    /// The tiling by `pieces`, each of which is its cells in any order.
    pub(in crate::tiling) fn tiling_by(
        &self,
        pieces: impl Iterator<Item = Vec<Cell>>,
        control: &Control,
    ) -> Result<Tiling> {
        let mut firsts: Vec<Option<Cell>> = vec![None; self.extent.area() as usize];
        for piece in pieces {
            let first = piece.iter().min().copied();
            piece.iter().for_each(|&cell| firsts[self.extent.index_of(cell)] = first);
        }
        self.numbered(|cell| firsts[self.extent.index_of(cell)], control)
    }

    /// `first_of` gives the first cell of the piece that covers a cell, if any does.
    pub(super) fn numbered(
        &self,
        first_of: impl Fn(Cell) -> Option<Cell>,
        control: &Control,
    ) -> Result<Tiling> {
        Ok(self.tiling_with(self.numbered_matrix(first_of, control)?))
    }

    fn numbered_matrix(
        &self,
        first_of: impl Fn(Cell) -> Option<Cell>,
        control: &Control,
    ) -> Result<Matrix> {
        let mut names = LabelNames::default();
        names.assign(&Roles { tiles: self.tiles, ..Roles::written() });
        let [hole, outside, bare] = Roles::WRITTEN.map(|text| names.label(text));
        let mut labels: Vec<Label> = Vec::with_capacity(self.extent.area() as usize);
        let mut count = 0;
        for cell in self.extent.cells() {
            if cell.col == 0 {
                control.check()?;
            }
            labels.push(match first_of(cell) {
                Some(first) if first == cell => {
                    count += 1;
                    names.label_number(count)
                }
                Some(first) => labels[self.extent.index_of(first)],
                None if !self.contains(cell) => outside,
                None if self.holes.contains(&cell) => hole,
                None => bare,
            });
        }
        let grid = LabelGrid { extent: self.extent, labels, names, ragged: Vec::new() };
        Ok(Matrix::new(grid, self.defect))
    }

    /// The options that name this region.
    pub(crate) fn arguments(&self) -> Vec<Argument> {
        let show = |cell: Cell| self.names.origin().show(cell).to_string();
        let mut arguments = vec![
            match (&self.name, &self.inside) {
                (Some(name), _) => ("board", name.clone()),
                (None, Some(_)) => ("region", "FILE".to_owned()),
                (None, None) => ("board", format!("{}x{}", self.extent.rows, self.extent.cols)),
            },
            ("defect", self.defect.map_or("none".to_owned(), show)),
        ];
        if self.holes.len() <= MOST_NAMED_HOLES {
            let others = self.holes.iter().filter(|&&hole| Some(hole) != self.defect);
            arguments.extend(others.map(|&hole| ("hole", show(hole))));
        }
        arguments.extend((self.tiles != Tiles::L).then(|| ("tiles", self.tiles.to_string())));
        arguments
    }
}

impl Tiling {
    /// The board of this tiling, with its holes, and no piece on it.
    pub(crate) fn without_pieces(self) -> Self {
        if self.piece_count() == 0 {
            return self;
        }
        let extent = self.extent();
        let is_inside = |cell: Cell| !self.is_outside(cell);
        let inside = (self.outside_count() > 0).then(|| extent.cells().map(is_inside).collect());
        let (holes, defect) = (self.holes().collect(), self.defect());
        let region = Region { holes, defect, ..Region::within(extent, inside) };
        Self { arguments: self.arguments.clone(), ..Self::bare(&region) }
    }

    /// `region` with no piece on it, whether or not it can be tiled.
    pub(crate) fn bare(region: &Region) -> Self {
        let tiling = region.numbered(|_| None, &Control::new());
        tiling.expect("nothing cancels it")
    }
}
