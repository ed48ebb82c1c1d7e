//! Finds the pieces in a rectangle of labels.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::grid::{Label, LabelGrid, MARKS};
use super::roles::Uncovered;
use super::{Board, Cell, Footprint, LShape, Polyomino, TileKind, Tiles, Window};

/// What a patch is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patch {
    Piece(LShape),
    /// A piece of another shape: the top left cell of its rectangle, and the shape's index.
    Polyomino(Cell, u32),
    /// One cell alone.
    Lone(Cell),
    /// One cell that is meant to stay uncovered.
    Hole(Cell),
    /// Cells that are not on the board.
    Outside,
    /// Cells that a partial tiling has not covered yet.
    Bare,
    /// Cells that a short row lacks.
    Missing,
    /// Any other set of cells, by its first cell in reading order and its size.
    Other(Cell, u32),
}

/// A rectangle of labels divided into patches: edge-connected cells of one label.
#[derive(Debug)]
pub(crate) struct Matrix {
    pub(crate) grid: LabelGrid,
    /// The patch of each cell. Patches are counted in the reading order of their first cells.
    patch_of: Vec<u32>,
    patches: Vec<Patch>,
    /// The shapes of the pieces that are no Ls, each once.
    polyominoes: Vec<Polyomino>,
    pub(crate) defect: Option<Cell>,
    pub uncovered: Uncovered,
    is_tiling: bool,
    /// The class of each patch, once it is known: for neighbors along an edge, and at a corner too.
    /// Finding those takes longer than tiling, and another picture of the board needs the same.
    pub classes: [OnceLock<Vec<u8>>; 2],
}

impl Matrix {
    /// `defect`, if given, stands alone whatever it holds. Where a label marks the holes, any other
    /// lone cell is a fault, and a single hole is the defect.
    pub(crate) fn new(grid: LabelGrid, defect: Option<Cell>) -> Self {
        let (patch_of, patches, polyominoes) = flood(&grid, defect);
        let mut matrix = Self {
            is_tiling: is_tiling(&grid, &patches),
            grid,
            patch_of,
            patches,
            polyominoes,
            defect,
            uncovered: Uncovered::default(),
            classes: Default::default(),
        };
        if matrix.grid.names.roles.hole.is_none() {
            matrix.defect = defect.or_else(|| matrix.likeliest_defect());
        } else if matrix.lone_cells().any(|cell| Some(cell) != defect) {
            matrix.is_tiling = false;
        }
        matrix.uncovered = matrix.count_uncovered();
        if let [hole] = matrix.uncovered.holes[..] {
            matrix.defect = Some(hole);
        }
        matrix
    }

    /// Among several lone cells, the defect is the one that is marked most like a defect. A mark
    /// that several of them hold is rather that of cells which were never filled.
    fn likeliest_defect(&self) -> Option<Cell> {
        let repeated = self.repeated_marks();
        self.lone_cells().min_by_key(|&cell| {
            let rank = match self.grid.text(cell).as_str() {
                "X" | "x" | "#" | "*" | "-1" => 0,
                "" | "0" | "." => 1,
                _ => 3,
            };
            if repeated.contains(&self.grid.label(cell)) { rank.max(2) } else { rank }
        })
    }

    /// The usual marks of empty cells that several cells outside the pieces hold.
    pub(super) fn repeated_marks(&self) -> Vec<Label> {
        let count = |mark: Label| -> u32 {
            let size = |patch: &Patch| match *patch {
                Patch::Lone(cell) if self.grid.label(cell) == mark => 1,
                Patch::Other(first, size) if self.grid.label(first) == mark => size,
                _ => 0,
            };
            self.patches.iter().map(size).sum()
        };
        let marks = MARKS.into_iter().filter(|_| !self.is_tiling);
        marks
            .filter_map(|text| self.grid.names.find(text))
            .filter(|&mark| count(mark) > 1)
            .collect()
    }

    pub(crate) fn lone_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.patches.iter().filter_map(|patch| match *patch {
            Patch::Lone(cell) => Some(cell),
            _ => None,
        })
    }

    pub(crate) fn extent(&self) -> Window {
        self.grid.extent
    }

    pub(crate) fn defect(&self) -> Option<Cell> {
        self.defect
    }

    pub(crate) fn patch_at(&self, cell: Cell) -> usize {
        self.patch_of[self.grid.index(cell)] as usize
    }

    pub(crate) fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// The cells whose label is spelled `text`.
    pub(crate) fn cells_labeled(&self, text: &str) -> impl Iterator<Item = Cell> + '_ {
        let label = self.grid.names.find(text);
        self.extent().cells().filter(move |&cell| Some(self.grid.label(cell)) == label)
    }

    /// The label of `cell`, if it is a number.
    pub(crate) fn number_at(&self, cell: Cell) -> Option<u64> {
        self.grid.label(cell).number().map(u64::from)
    }

    /// `None` if that patch is no piece.
    #[inline]
    pub(crate) fn piece(&self, patch: usize) -> Option<Footprint<'_>> {
        match self.patches[patch] {
            Patch::Piece(shape) => Some(Footprint::L(shape)),
            Patch::Polyomino(corner, index) => {
                Some(Footprint::Other(corner, &self.polyominoes[index as usize]))
            }
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn piece_at(&self, cell: Cell) -> Option<Footprint<'_>> {
        self.piece(self.patch_at(cell))
    }

    /// In the reading order of their first cells.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Footprint<'_>> {
        (0..self.patches.len()).filter_map(|patch| self.piece(patch))
    }

    pub(crate) fn polyominoes(&self) -> &[Polyomino] {
        &self.polyominoes
    }

    /// The kinds of its pieces.
    pub(crate) fn tiles(&self) -> Tiles {
        let has_l = self.grid.names.roles.tiles.has(TileKind::L) && self.shapes().next().is_some();
        let others = self.polyominoes.iter().map(Polyomino::kind);
        Tiles::holding(others.chain(has_l.then_some(Some(TileKind::L))))
    }

    /// Those that count as pieces in it.
    pub(crate) fn allowed_tiles(&self) -> Tiles {
        self.grid.names.roles.tiles
    }

    /// Those of its pieces that are Ls.
    pub(crate) fn shapes(&self) -> impl Iterator<Item = LShape> + '_ {
        self.patches.iter().filter_map(|patch| match *patch {
            Patch::Piece(shape) => Some(shape),
            _ => None,
        })
    }

    /// Whether all patches are pieces, but for the defect.
    pub(crate) fn is_tiling(&self) -> bool {
        self.is_tiling
    }

    /// The board whose divide-and-conquer tiling this is, under any labels.
    pub(super) fn recognize(&self) -> Option<Board> {
        let Window { rows, cols, .. } = self.extent();
        if rows != cols
            || !rows.is_power_of_two()
            || !self.is_plain()
            || !self.polyominoes.is_empty()
        {
            return None;
        }
        let board = Board::new(rows.ilog2(), self.defect?).ok()?;
        let same = |shape: LShape| {
            board.piece_covering(shape.elbow()).is_some_and(|piece| piece.shape() == shape)
        };
        self.shapes().all(same).then_some(board)
    }
}

impl LabelGrid {
    pub(crate) fn is_tiling(&self) -> bool {
        let (_, patches, _) = flood(self, None);
        let is_lone = |patch: &Patch| matches!(patch, Patch::Lone(_));
        is_tiling(self, &patches)
            && !(self.names.roles.hole.is_some() && patches.iter().any(is_lone))
    }
}

fn is_tiling(grid: &LabelGrid, patches: &[Patch]) -> bool {
    let mut others = patches
        .iter()
        .filter(|patch| matches!(patch, Patch::Lone(_) | Patch::Missing | Patch::Other(..)));
    grid.ragged.is_empty()
        && matches!((others.next(), others.next()), (None | Some(Patch::Lone(_)), None))
}

fn flood(grid: &LabelGrid, defect: Option<Cell>) -> (Vec<u32>, Vec<Patch>, Vec<Polyomino>) {
    const UNSEEN: u32 = u32::MAX;
    let roles = grid.names.roles;
    let mut patch_of = vec![UNSEEN; grid.labels.len()];
    let (mut patches, mut cells) = (Vec::new(), Vec::new());
    let mut shapes = Shapes::default();
    for first in grid.extent.cells() {
        if patch_of[grid.index(first)] != UNSEEN {
            continue;
        }
        let (label, patch) = (grid.label(first), patches.len() as u32);
        patch_of[grid.index(first)] = patch;
        cells.clear();
        cells.push(first);
        let mut next = usize::from(Some(first) == defect || Some(label) == roles.hole);
        while let Some(&from) = cells.get(next) {
            next += 1;
            for cell in from.neighbors() {
                if grid.extent.contains(cell)
                    && grid.label(cell) == label
                    && patch_of[grid.index(cell)] == UNSEEN
                    && Some(cell) != defect
                {
                    patch_of[grid.index(cell)] = patch;
                    cells.push(cell);
                }
            }
        }
        patches.push(match LShape::of(&cells) {
            _ if label == Label::MISSING => Patch::Missing,
            _ if Some(first) != defect
                && let Some(patch) = roles.patch(label, first) =>
            {
                patch
            }
            Some(shape) if !label.is_empty() && roles.tiles.has(TileKind::L) => Patch::Piece(shape),
            None if !label.is_empty() && Some(first) != defect && roles.tiles.admits(&cells) => {
                shapes.patch(&cells)
            }
            _ if cells.len() == 1 => Patch::Lone(first),
            _ => Patch::Other(first, cells.len() as u32),
        });
    }
    (patch_of, patches, shapes.list)
}

/// The shapes other than the L that have been found so far.
#[derive(Default)]
struct Shapes {
    list: Vec<Polyomino>,
    index_of: HashMap<Vec<Cell>, u32>,
}

impl Shapes {
    fn patch(&mut self, cells: &[Cell]) -> Patch {
        let bounds = Window::holding(cells.iter().copied()).expect("a patch has a cell");
        let mut offsets: Vec<Cell> = cells.iter().map(|&cell| bounds.offset_of(cell)).collect();
        offsets.sort_unstable();
        let index = self.index_of.entry(offsets).or_insert_with_key(|offsets| {
            self.list.push(Polyomino::new(self.list.len(), offsets.clone()));
            self.list.len() as u32 - 1
        });
        Patch::Polyomino(bounds.first, *index)
    }
}
