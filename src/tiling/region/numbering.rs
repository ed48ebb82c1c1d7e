//! Turns a covered region into a tiling, whose pieces are numbered in reading order.

use super::Region;
use super::cover::{Cover, Spot};
use crate::control::Control;
use crate::error::Result;
use crate::tiling::Cell;
use crate::tiling::grid::{Label, LabelGrid, LabelNames};
use crate::tiling::{CellNames, Matrix, Roles, Tiling};
use crate::words::Argument;

/// More holes than this come from a file, and would swell the command that a picture carries.
const MOST_NAMED_HOLES: usize = 64;

impl Region {
    /// Cells that are still free become bare ones.
    pub(super) fn tiling_of(&self, cover: &Cover, control: &Control) -> Result<Tiling> {
        let mut names = LabelNames::default();
        names.assign(&Roles::written());
        let [hole, outside, bare] = Roles::WRITTEN.map(|text| names.label(text));
        let mut labels: Vec<Label> = Vec::with_capacity(self.extent.area() as usize);
        let mut count = 0;
        for cell in self.extent.cells() {
            if cell.col == 0 {
                control.check()?;
            }
            labels.push(
                match (cover.piece_at(cell).map(|piece| piece.cells()[0]), cover.at(cell)) {
                    (Some(first), _) if first == cell => {
                        count += 1;
                        names.label_number(count)
                    }
                    (Some(first), _) => labels[self.extent.index_of(first)],
                    (None, Spot::Hole) => hole,
                    (None, Spot::Outside) => outside,
                    (None, _) => bare,
                },
            );
        }
        let grid = LabelGrid { extent: self.extent, labels, names, ragged: Vec::new() };
        Ok(Tiling::constructed(Matrix::new(grid, self.defect), self.arguments()))
    }

    /// The options that name this region.
    fn arguments(&self) -> Vec<Argument> {
        let show = |cell: Cell| self.names.origin().show(cell).to_string();
        let mut arguments = vec![
            match self.inside {
                Some(_) => ("region", "FILE".to_owned()),
                None => ("board", format!("{}x{}", self.extent.rows, self.extent.cols)),
            },
            ("defect", self.defect.map_or("none".to_owned(), show)),
        ];
        if self.holes.len() <= MOST_NAMED_HOLES {
            let others = self.holes.iter().filter(|&&hole| Some(hole) != self.defect);
            arguments.extend(others.map(|&hole| ("hole", show(hole))));
        }
        arguments
    }
}

impl Tiling {
    /// The board of this tiling, with its holes, and no piece on it.
    pub(crate) fn without_pieces(self) -> Self {
        let Some(matrix) = self.matrix().filter(|_| self.piece_count() > 0) else { return self };
        let extent = matrix.extent();
        let is_inside = |cell: Cell| !matrix.is_outside(cell);
        let region = Region {
            extent,
            inside: (matrix.uncovered.outside > 0).then(|| extent.cells().map(is_inside).collect()),
            holes: self.holes().collect(),
            defect: self.defect(),
            has_auto_holes: false,
            names: CellNames::usual(extent),
            notes: Vec::new(),
        };
        Self { arguments: self.arguments.clone(), ..Self::bare(&region) }
    }

    /// `region` with no piece on it, whether or not it can be tiled.
    pub(crate) fn bare(region: &Region) -> Self {
        let tiling = region.tiling_of(&region.uncovered(region.extent), &Control::new());
        tiling.expect("nothing cancels it")
    }
}
