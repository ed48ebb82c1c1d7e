//! Where a piece of any shape lies.

use std::collections::BTreeSet;

use super::{Cell, Gap, LShape, TileKind, Window};
use crate::words::Keyword;

/// The shape of a piece that is no L, in one rotation.
#[derive(Debug)]
pub(crate) struct Polyomino {
    /// Its place among the shapes of its matrix.
    index: usize,
    /// In reading order, from the top left of its rectangle.
    cells: Vec<Cell>,
    bounds: Window,
    /// The cell that is nearest to the center of that rectangle.
    middle: Cell,
}

impl Polyomino {
    pub(super) fn new(index: usize, cells: Vec<Cell>) -> Self {
        let bounds = Window::holding(cells.iter().copied()).expect("a piece has a cell");
        let distance = |&cell: &Cell| {
            (2 * cell.row + 1).abs_diff(bounds.rows) + (2 * cell.col + 1).abs_diff(bounds.cols)
        };
        let middle = cells.iter().copied().min_by_key(distance).unwrap_or_default();
        Self { index, cells, bounds, middle }
    }

    pub(crate) fn kind(&self) -> Option<TileKind> {
        TileKind::of(self.cells.len(), self.bounds)
    }

    /// The corners of its outline, each as the cell that has it at its top left. The first loop runs
    /// clockwise around it, and any others counterclockwise around its holes.
    pub(crate) fn loops(&self) -> Vec<Vec<Cell>> {
        // A side is a corner and a direction: right, down, left or up, as `Cell::neighbors` has them.
        let mut sides = BTreeSet::new();
        for &cell in &self.cells {
            let mut corner = cell;
            for direction in 0..4 {
                if self.cells.binary_search(&cell.neighbors()[(direction + 3) % 4]).is_err() {
                    sides.insert((corner, direction));
                }
                corner = corner.neighbors()[direction];
            }
        }
        let mut loops = Vec::new();
        while let Some(start @ (mut corner, mut direction)) = sides.first().copied() {
            let mut corners = Vec::new();
            loop {
                corner = corner.neighbors()[direction];
                // Where it touches itself at a corner, the turn to the right keeps to the same cell.
                let ways = [1, 0, 3].map(|turn| (direction + turn) % 4);
                let next = ways.into_iter().find(|&way| sides.remove(&(corner, way)));
                let next = next.expect("an outline is closed");
                if next != direction {
                    corners.push(corner);
                }
                direction = next;
                if (corner, direction) == start {
                    break;
                }
            }
            loops.push(corners);
        }
        loops
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Footprint<'a> {
    L(LShape),
    /// With the top left cell of its rectangle.
    Other(Cell, &'a Polyomino),
}

impl Footprint<'_> {
    /// The smallest rectangle that holds it.
    #[inline]
    pub(crate) fn bounds(self) -> Window {
        match self {
            Self::L(shape) => shape.square(),
            Self::Other(first, shape) => Window { first, ..shape.bounds },
        }
    }

    /// In reading order.
    #[inline]
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        let (of_l, corner, offsets) = match self {
            Self::L(shape) => (Some(shape.cells()), shape.corner, &[][..]),
            Self::Other(corner, shape) => (None, corner, &shape.cells[..]),
        };
        of_l.into_iter().flatten().chain(offsets.iter().map(move |&offset| corner.plus(offset)))
    }

    /// The elbow of an L, and a cell in the middle of any other piece.
    #[inline]
    pub(crate) fn middle(self) -> Cell {
        match self {
            Self::L(shape) => shape.elbow(),
            Self::Other(corner, shape) => corner.plus(shape.middle),
        }
    }

    /// Rectangles that make it up, with that in its middle first.
    pub(crate) fn parts(self) -> impl Iterator<Item = Window> {
        let is_rectangle = matches!(self, Self::Other(_, shape) if shape.cells.len() as u64 == shape.bounds.area());
        let middle = self.middle();
        let first = if is_rectangle { self.bounds() } else { Window::of_block(middle, 0) };
        let others = self.cells().filter(move |&cell| !first.contains(cell));
        [first].into_iter().chain(others.map(|cell| Window::of_block(cell, 0)))
    }

    /// Equal for the pieces of a board that differ only in their place. The gaps of Ls come first.
    #[inline]
    pub(crate) fn shape_index(self) -> usize {
        match self {
            Self::L(shape) => shape.gap as usize,
            Self::Other(_, shape) => Gap::ALL.len() + shape.index,
        }
    }

    pub(crate) fn kind(self) -> Option<TileKind> {
        match self {
            Self::L(_) => Some(TileKind::L),
            Self::Other(_, shape) => shape.kind(),
        }
    }

    pub(crate) fn as_l(self) -> Option<LShape> {
        if let Self::L(shape) = self { Some(shape) } else { None }
    }
}
