//! Finds the pieces in a rectangle of labels.

use super::grid::{Grid, Label};
use super::{Board, Cell, Shape, Window};

/// What a region is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Piece(Shape),
    /// One cell alone.
    Lone(Cell),
    /// Cells that a short row lacks.
    Missing,
    /// Any other set of cells, by its first cell in reading order and its size.
    Other(Cell, u32),
}

/// A rectangle of labels divided into regions: edge-connected cells of one label.
#[derive(Debug)]
pub(crate) struct Matrix {
    pub(super) grid: Grid,
    /// The region of each cell. Regions are counted in the reading order of their first cells.
    region_of: Vec<u32>,
    forms: Vec<Form>,
    pub(super) defect: Option<Cell>,
    is_tiling: bool,
}

impl Matrix {
    /// `defect`, if given, stands alone whatever it holds.
    pub(super) fn new(grid: Grid, defect: Option<Cell>) -> Self {
        let (region_of, forms) = flood(&grid, defect);
        let mut matrix =
            Self { is_tiling: is_tiling(&grid, &forms), grid, region_of, forms, defect };
        matrix.defect = defect.or_else(|| matrix.likeliest_defect());
        matrix
    }

    /// Among several lone cells, the defect is the first that is marked the way defects are.
    fn likeliest_defect(&self) -> Option<Cell> {
        let marked = |cell| {
            matches!(self.grid.text(cell).as_str(), "" | "0" | "-1" | "X" | "x" | "#" | "*" | ".")
        };
        self.lone_cells().min_by_key(|&cell| !marked(cell))
    }

    pub(super) fn lone_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.forms.iter().filter_map(|form| match *form {
            Form::Lone(cell) => Some(cell),
            _ => None,
        })
    }

    pub(crate) fn extent(&self) -> Window {
        self.grid.extent
    }

    pub(crate) fn region_at(&self, cell: Cell) -> usize {
        self.region_of[self.grid.index(cell)] as usize
    }

    pub(crate) fn forms(&self) -> &[Form] {
        &self.forms
    }

    /// The label of `cell`, if it is a number.
    pub(crate) fn number_at(&self, cell: Cell) -> Option<u64> {
        self.grid.label(cell).number().map(u64::from)
    }

    pub(crate) fn shapes(&self) -> impl Iterator<Item = Shape> + '_ {
        self.forms.iter().filter_map(|form| match *form {
            Form::Piece(shape) => Some(shape),
            _ => None,
        })
    }

    /// Whether all regions are pieces, but for the defect.
    pub(crate) fn is_tiling(&self) -> bool {
        self.is_tiling
    }

    /// The board whose divide-and-conquer tiling this is, under any labels.
    pub(super) fn recognize(&self) -> Option<Board> {
        let Window { rows, cols, .. } = self.extent();
        if rows != cols || !rows.is_power_of_two() || !self.is_tiling() {
            return None;
        }
        let board = Board::new(rows.ilog2(), self.defect?).ok()?;
        let same = |shape: Shape| {
            board.piece_at(shape.elbow()).is_some_and(|piece| piece.shape() == shape)
        };
        self.shapes().all(same).then_some(board)
    }
}

impl Grid {
    pub(super) fn is_tiling(&self) -> bool {
        is_tiling(self, &flood(self, None).1)
    }
}

fn is_tiling(grid: &Grid, forms: &[Form]) -> bool {
    let mut others = forms.iter().filter(|form| !matches!(form, Form::Piece(_)));
    grid.ragged.is_empty()
        && matches!((others.next(), others.next()), (None | Some(Form::Lone(_)), None))
}

fn flood(grid: &Grid, defect: Option<Cell>) -> (Vec<u32>, Vec<Form>) {
    const UNSEEN: u32 = u32::MAX;
    let mut region_of = vec![UNSEEN; grid.labels.len()];
    let (mut forms, mut cells) = (Vec::new(), Vec::new());
    for first in grid.extent.cells() {
        if region_of[grid.index(first)] != UNSEEN {
            continue;
        }
        let (label, region) = (grid.label(first), forms.len() as u32);
        region_of[grid.index(first)] = region;
        cells.clear();
        cells.push(first);
        let mut next = usize::from(Some(first) == defect);
        while let Some(&Cell { row, col }) = cells.get(next) {
            next += 1;
            for (row, col) in [
                (row, col + 1),
                (row + 1, col),
                (row, col.wrapping_sub(1)),
                (row.wrapping_sub(1), col),
            ] {
                let cell = Cell::new(row, col);
                if grid.extent.contains(cell)
                    && grid.label(cell) == label
                    && region_of[grid.index(cell)] == UNSEEN
                    && Some(cell) != defect
                {
                    region_of[grid.index(cell)] = region;
                    cells.push(cell);
                }
            }
        }
        forms.push(match Shape::of(&cells) {
            _ if label == Label::MISSING => Form::Missing,
            Some(shape) => Form::Piece(shape),
            None if cells.len() == 1 => Form::Lone(first),
            None => Form::Other(first, cells.len() as u32),
        });
    }
    (region_of, forms)
}
