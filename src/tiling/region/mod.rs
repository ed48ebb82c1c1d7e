//! Boards of any shape: rectangles, regions and holes. `docs/boards.md` has the theorems.

mod big_l;
mod bricks;
mod construction;
mod cover;
mod exact;
mod matching;
mod mixed;
mod mixing;
mod named;
mod numbering;
mod reasons;
mod rectangle;
mod search;
mod solve;
mod spare;
pub(crate) mod theorem;
mod walk;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use construction::Construction;

use super::{Cell, CellNames, Coordinates, Count, Origin, Tiles, Window};
use crate::error::{Error, Result};
use crate::note::{Note, inferred};
use crate::words::{grouped, quoted};
use crate::{limits, random};

/// A board of any shape, with any holes, before it is [tiled](Self::tile).
///
/// ```
/// use triomino::{Region, Cell, Control, ErrorKind};
///
/// let board = Region::rectangle(5, 5)?;
/// let tiling = board.clone().with_defect(Cell::new(2, 4))?.tile(0, &Control::new())?;
/// assert_eq!(tiling.piece_count(), 8);
///
/// let error = board.with_defect(Cell::new(1, 1))?.tile(0, &Control::new()).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Untileable);
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Region {
    extent: Window,
    /// For each cell in reading order, whether it is on the board; `None` if all are.
    inside: Option<Arc<[bool]>>,
    /// All cells of the board that stay uncovered, the defect too.
    holes: BTreeSet<Cell>,
    defect: Option<Cell>,
    /// Tiling may make further holes.
    has_auto_holes: bool,
    tiles: Tiles,
    /// One among all its tilings, if it is not to be tiled in the usual way.
    pick: Option<Pick>,
    /// As in `aztec:5`, if it has one.
    name: Option<String>,
    /// What messages call its cells.
    names: CellNames,
    notes: Vec<Note>,
}

/// One among all tilings of a board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Pick {
    /// Counted from 1.
    Number(Count),
    /// By this seed. A note names the tiling if the seed came by chance.
    Random { seed: u64, is_by_chance: bool },
}

impl Region {
    /// A whole rectangle, of 1 to 4096 cells a side.
    pub fn rectangle(rows: u32, cols: u32) -> Result<Self> {
        if rows == 0 || cols == 0 {
            return Err(Error::invalid(format!(
                "a board of {rows}x{cols} is empty; give at least 1 row and 1 column"
            )));
        }
        if rows.max(cols) as usize > limits::READ_SIDE {
            return Err(Error::limit(format!(
                "a board of {rows}x{cols} is over the limit of {} cells a side; for a larger square of 2^k cells, use ‹+k›",
                limits::READ_SIDE
            )));
        }
        Ok(Self::within(Window::whole(rows, cols), None))
    }

    /// A board without holes, of the cells that are `inside`.
    fn within(extent: Window, inside: Option<Arc<[bool]>>) -> Self {
        Self {
            extent,
            inside,
            holes: BTreeSet::new(),
            defect: None,
            has_auto_holes: false,
            tiles: Tiles::L,
            pick: None,
            name: None,
            names: CellNames::usual(extent),
            notes: Vec::new(),
        }
    }

    /// The same with `holes`, and with the `notes` of the reader that found it.
    pub(crate) fn from_reader(
        extent: Window,
        inside: Option<Arc<[bool]>>,
        holes: BTreeSet<Cell>,
        notes: Vec<String>,
    ) -> Self {
        Self { holes, notes: inferred(notes), ..Self::within(extent, inside) }
    }

    /// Leaves `cell` uncovered as the defect: the hole that `--locate` and `--inset` point at. An
    /// earlier defect stays a hole.
    pub fn with_defect(self, cell: Cell) -> Result<Self> {
        Ok(Self { defect: Some(cell), ..self.with_hole(cell)? })
    }

    /// Leaves `cell` uncovered. It fails if that is not on the board.
    pub fn with_hole(mut self, cell: Cell) -> Result<Self> {
        self.add_hole(cell).map(|()| self)
    }

    /// Lets [`tile`](Self::tile) leave a few more cells uncovered, if there is no tiling otherwise.
    /// The tiling's notes then name them.
    #[must_use]
    pub fn with_auto_holes(self) -> Self {
        Self { has_auto_holes: true, ..self }
    }

    /// Covers it with these tiles, in place of the L alone.
    #[must_use]
    pub fn with_tiles(self, tiles: Tiles) -> Self {
        Self { tiles, ..self }
    }

    /// Makes [`tile`](Self::tile) give the tiling that has this number, from 1 to its [count](Self::count).
    #[must_use]
    pub fn with_tiling(self, number: Count) -> Self {
        self.with_pick(Some(Pick::Number(number)))
    }

    pub(crate) fn with_pick(self, pick: Option<Pick>) -> Self {
        Self { pick, ..self }
    }

    pub(crate) fn add_hole(&mut self, cell: Cell) -> Result<()> {
        if !self.contains(Origin(0).locate(cell, self.extent)?) {
            return Err(Error::invalid(format!(
                "{} lies outside the region; choose one of its cells",
                self.names.describe(cell)
            )));
        }
        self.holes.insert(cell);
        Ok(())
    }

    /// The number of rows, with any that lie outside.
    pub fn rows(&self) -> u32 {
        self.extent.rows
    }

    /// The number of columns, with any that lie outside.
    pub fn cols(&self) -> u32 {
        self.extent.cols
    }

    /// The number of cells that a tiling must cover.
    pub fn cell_count(&self) -> u64 {
        let on_board = self.inside.as_ref().map_or(self.extent.area(), |inside| {
            inside.iter().filter(|&&is_in| is_in).count() as u64
        });
        on_board - self.holes.len() as u64
    }

    /// Whether the cells that so many `more_holes` leave are a multiple of the tiles' common size.
    pub(crate) fn area_allows(&self, more_holes: u64) -> bool {
        self.cell_count().saturating_sub(more_holes).is_multiple_of(self.tiles.common_size())
    }

    /// What the reader skipped, such as a title above the region.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Its rows, in which `#` is a cell, `X` a hole, and `.` lies outside.
    pub(crate) fn to_rows(&self) -> Vec<String> {
        let symbol = |cell: Cell| {
            if self.is_free(cell) {
                '#'
            } else if self.contains(cell) {
                'X'
            } else {
                '.'
            }
        };
        let row =
            |row: u32| self.extent.col_range().map(|col| symbol(Cell::new(row, col))).collect();
        self.extent.row_range().map(row).collect()
    }

    /// The region that has exactly [those rows](Self::to_rows).
    pub(crate) fn from_rows(rows: &[String]) -> Option<Self> {
        let extent =
            Self::rectangle(rows.len().try_into().ok()?, rows.first()?.len().try_into().ok()?)
                .ok()?
                .extent;
        let symbols = rows.concat().into_bytes();
        let holes = extent
            .cells()
            .zip(&symbols)
            .filter(|&(_, &symbol)| symbol == b'X')
            .map(|(cell, _)| cell);
        let inside =
            symbols.contains(&b'.').then(|| symbols.iter().map(|&symbol| symbol != b'.').collect());
        let region = Self { holes: holes.collect(), ..Self::within(extent, inside) };
        rows.iter().all(|row| row.len() == extent.cols as usize).then_some(region)
    }

    /// The rectangle that `ROWSxCOLS` names.
    pub(crate) fn parse_rectangle(text: &str) -> Result<Self> {
        let sides = text
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, cols)| Some((rows.trim().parse().ok()?, cols.trim().parse().ok()?)));
        let (rows, cols) = sides.ok_or_else(|| {
            Error::invalid(format!("{} is not ROWSxCOLS or a named board; write it as in 5x9, aztec:5, stairs:9, disk:40 or chair:3", quoted(text)))
        })?;
        Self::rectangle(rows, cols)
    }

    /// Makes its messages count rows and columns from `origin`.
    pub(crate) fn counted_from(self, origin: Origin) -> Self {
        let names = CellNames::new(Coordinates::Numbers, origin, self.extent);
        self.named_by(names)
    }

    pub(crate) fn named_by(self, names: CellNames) -> Self {
        Self { names, ..self }
    }

    /// The defect that a rectangle gets if none is named: the top left cell, if the count of its
    /// cells calls for one, with its holes and without.
    pub(crate) fn with_usual_defect(self) -> Result<Self> {
        let corner = Cell::default();
        let size = self.tiles.common_size();
        let needs_one = self.extent.area() % size == 1
            && self.cell_count() % size == 1
            && !self.holes.contains(&corner);
        if needs_one { self.with_defect(corner) } else { Ok(self) }
    }

    /// A defect drawn from `seed`: on a whole rectangle, one that can be tiled if there is any. A
    /// square of 2^k cells gets the same as from [`Board::random`](super::Board::random).
    pub(crate) fn with_random_defect(self, seed: u64) -> Result<Self> {
        /// Over a third of the cells work on any rectangle that has such a cell.
        const DRAWS: u64 = 1000;
        let draw = |index: u64, count: u32| random::below(seed, index, count.into()) as u32;
        let cells = (0..DRAWS).map(|index| {
            Cell::new(draw(2 * index, self.extent.rows), draw(2 * index + 1, self.extent.cols))
        });
        let mut free = cells
            .chain(self.extent.cells())
            .filter(|&cell| self.contains(cell) && !self.holes.contains(&cell));
        let is_whole = self.inside.is_none() && self.holes.is_empty() && self.tiles == Tiles::L;
        let colorings = self.colorings();
        let works = |&cell: &Cell| match self.tiles {
            Tiles::L => is_whole && theorem::obstacle(self.extent, Some(cell)).is_none(),
            _ => colorings.iter().all(|coloring| coloring.is_even_without(cell)),
        };
        let first = free.next().ok_or_else(|| {
            Error::invalid("‹defect=random› finds no cell, since all are holes; leave one out")
        })?;
        let defect =
            [first].into_iter().chain(free).take(DRAWS as usize).find(works).unwrap_or(first);
        self.with_defect(defect)
    }

    pub(crate) fn defect(&self) -> Option<Cell> {
        self.defect
    }

    pub(crate) fn extent(&self) -> Window {
        self.extent
    }

    /// With the defect.
    pub(crate) fn holes(&self) -> impl Iterator<Item = Cell> + '_ {
        self.holes.iter().copied()
    }

    pub(crate) fn tiles(&self) -> Tiles {
        self.tiles
    }

    /// Whether another seed may give another tiling.
    pub(crate) fn uses_seed(&self) -> bool {
        !matches!(self.pick, Some(Pick::Number(_))) && self.as_chair().is_none()
    }

    /// Whether a tiling must cover `cell`, which may lie anywhere.
    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.extent.contains(cell) && self.contains(cell) && !self.holes.contains(&cell)
    }

    /// Whether a cell of the extent is on the board.
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.inside.as_ref().is_none_or(|inside| inside[self.extent.index_of(cell)])
    }
}

/// The extent of a region that a file draws, unless that is too large.
pub(crate) fn check_size(rows: u64, cols: u64) -> Result<Window> {
    if rows.max(cols) > limits::READ_SIDE as u64 || rows * cols > limits::REGION_CELLS {
        return Err(too_large(rows, cols));
    }
    Ok(Window::whole(rows as u32, cols as u32))
}

pub(crate) fn too_large(rows: u64, cols: u64) -> Error {
    Error::limit(format!(
        "the region spans {} x {} cells or more, and the limit is {} a side and {} in all; scale it down",
        grouped(rows),
        grouped(cols),
        limits::READ_SIDE,
        grouped(limits::REGION_CELLS)
    ))
}
