//! Places on a board: cells, quadrants and windows.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::words::{self, keywords};

/// A cell, counted from 0 with the origin at the top left. As text it is `ROW,COL`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Cell {
    /// The row, from the top.
    pub row: u32,
    /// The column, from the left.
    pub col: u32,
}

impl Cell {
    /// The cell in `row` and `col`.
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// The block of side `2^order` that holds this cell, counted in such blocks.
    pub(crate) fn block(self, order: u32) -> Self {
        Self::new(self.row >> order, self.col >> order)
    }

    /// The cell that lies as far from this one as `offset` does from the top left.
    pub(crate) fn plus(self, offset: Self) -> Self {
        Self::new(self.row + offset.row, self.col + offset.col)
    }

    /// The cell's color on a chessboard: 0 or 1.
    pub(crate) fn parity(self) -> u32 {
        (self.row ^ self.col) & 1
    }

    /// The four cells that share an edge with it. One that is off any board has a huge coordinate.
    pub(crate) fn neighbors(self) -> [Self; 4] {
        let Self { row, col } = self;
        [
            Self::new(row, col + 1),
            Self::new(row + 1, col),
            Self::new(row, col.wrapping_sub(1)),
            Self::new(row.wrapping_sub(1), col),
        ]
    }

    /// Both coordinates in one number.
    pub(crate) fn key(self) -> u64 {
        u64::from(self.row) << 32 | u64::from(self.col)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let [row, col] = words::numbers(text, "ROW,COL")?;
        Ok(Self::new(row, col))
    }
}

/// The number that users give the first row and column: 0, or 1 with `--one-based`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Origin(pub u32);

impl Origin {
    pub(crate) fn new(one_based: bool) -> Self {
        Self(one_based.into())
    }

    /// A cell as users count it.
    pub(crate) fn show(self, cell: Cell) -> Cell {
        Cell::new(cell.row + self.0, cell.col + self.0)
    }

    /// `row 3, column 5`, as users count.
    pub(crate) fn describe(self, cell: Cell) -> String {
        let Cell { row, col } = self.show(cell);
        format!("row {row}, column {col}")
    }

    /// The cell that users mean by `typed`, if it lies on `board`.
    pub(crate) fn locate(self, typed: Cell, board: Window) -> Result<Cell> {
        let axis = |what: &str, index: u32, count: u32| {
            index.checked_sub(self.0).filter(|&index| index < count).ok_or_else(|| {
                Error::invalid(format!(
                    "{what} {index} is off the {}x{} board; {what}s run from {} to {}",
                    board.rows,
                    board.cols,
                    self.0,
                    count - 1 + self.0
                ))
            })
        };
        Ok(Cell::new(axis("row", typed.row, board.rows)?, axis("column", typed.col, board.cols)?))
    }

    /// The window that users mean by `typed`, if it lies on `board`; without one, all of `board`.
    pub(crate) fn crop(self, typed: Option<Window>, board: Window) -> Result<Window> {
        let Some(typed) = typed else { return Ok(board) };
        let first = self.locate(typed.first, board).map_err(|error| error.of_option("crop"))?;
        let (rows, cols) = (board.rows - first.row, board.cols - first.col);
        if typed.rows > rows || typed.cols > cols {
            return Err(Error::invalid(format!(
                "‹crop={typed}› runs off the {}x{} board; from that corner, {rows} rows and {cols} columns fit",
                board.rows, board.cols
            )));
        }
        Ok(Window { first, ..typed })
    }
}

keywords! {
    /// The quadrant of its 2x2 square that a piece leaves out: its orientation.
    pub enum Gap as "gap" {
        /// The top left cell is left out.
        TopLeft = "top-left",
        /// The top right cell is left out.
        TopRight = "top-right",
        /// The bottom left cell is left out.
        BottomLeft = "bottom-left",
        /// The bottom right cell is left out.
        BottomRight = "bottom-right",
    }
}

impl Gap {
    /// The quadrant that the lowest bits of `cell` name.
    pub(crate) fn of(cell: Cell) -> Self {
        match (cell.row & 1, cell.col & 1) {
            (0, 0) => Self::TopLeft,
            (0, _) => Self::TopRight,
            (_, 0) => Self::BottomLeft,
            _ => Self::BottomRight,
        }
    }

    /// The quadrant's place in a 2x2 square.
    pub(crate) fn offset(self) -> Cell {
        Cell::new(self as u32 >> 1, self as u32 & 1)
    }
}

/// A rectangle of cells that is not empty. As text it is `ROW,COL,ROWS,COLS`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Window {
    pub(crate) first: Cell,
    pub(crate) rows: u32,
    pub(crate) cols: u32,
}

impl Window {
    /// The window of `rows` by `cols` cells whose top left cell is `first`. It fails if empty.
    pub fn new(first: Cell, rows: u32, cols: u32) -> Result<Self> {
        if rows == 0 || cols == 0 {
            return Err(Error::invalid(format!(
                "a window of {rows} rows and {cols} columns is empty; give at least 1 of each"
            )));
        }
        Ok(Self { first, rows, cols })
    }

    /// Its top left cell.
    pub fn first(self) -> Cell {
        self.first
    }

    /// The number of its rows.
    pub fn rows(self) -> u32 {
        self.rows
    }

    /// The number of its columns.
    pub fn cols(self) -> u32 {
        self.cols
    }

    pub(crate) fn whole(rows: u32, cols: u32) -> Self {
        Self { first: Cell::default(), rows, cols }
    }

    /// Its cells, if each of its own stands for a block of side `2^order`.
    pub(crate) fn enlarged(self, order: u32) -> Self {
        Self {
            rows: self.rows << order,
            cols: self.cols << order,
            ..Self::of_block(self.first, order)
        }
    }

    /// The cells of a block of side `2^order`.
    pub(crate) fn of_block(block: Cell, order: u32) -> Self {
        Self {
            first: Cell::new(block.row << order, block.col << order),
            rows: 1 << order,
            cols: 1 << order,
        }
    }

    pub(crate) fn between(first: Cell, last: Cell) -> Self {
        Self { first, rows: last.row - first.row + 1, cols: last.col - first.col + 1 }
    }

    /// The smallest window that holds all of `cells`, if there are any.
    pub(crate) fn holding(cells: impl Iterator<Item = Cell>) -> Option<Self> {
        let widen = |(first, last): (Cell, Cell), (low, high): (Cell, Cell)| {
            (
                Cell::new(first.row.min(low.row), first.col.min(low.col)),
                Cell::new(last.row.max(high.row), last.col.max(high.col)),
            )
        };
        cells.map(|cell| (cell, cell)).reduce(widen).map(|(first, last)| Self::between(first, last))
    }

    /// One of its cells, counted from its own top left.
    pub(crate) fn offset_of(self, cell: Cell) -> Cell {
        Cell::new(cell.row - self.first.row, cell.col - self.first.col)
    }

    /// The place of one of its cells in reading order.
    pub(crate) fn index_of(self, cell: Cell) -> usize {
        let Cell { row, col } = self.offset_of(cell);
        row as usize * self.cols as usize + col as usize
    }

    /// Its first `rows` rows, and the rest. Either may be empty.
    pub(crate) fn split_rows(self, rows: u32) -> [Self; 2] {
        let first = Cell::new(self.first.row + rows, self.first.col);
        [Self { rows, ..self }, Self { first, rows: self.rows - rows, ..self }]
    }

    /// The same for columns.
    pub(crate) fn split_cols(self, cols: u32) -> [Self; 2] {
        let first = Cell::new(self.first.row, self.first.col + cols);
        [Self { cols, ..self }, Self { first, cols: self.cols - cols, ..self }]
    }

    pub(crate) fn last(self) -> Cell {
        Cell::new(self.first.row + (self.rows - 1), self.first.col + (self.cols - 1))
    }

    pub(crate) fn row_range(self) -> Range<u32> {
        self.first.row..self.first.row + self.rows
    }

    pub(crate) fn col_range(self) -> Range<u32> {
        self.first.col..self.first.col + self.cols
    }

    /// The cells in reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        self.row_range().flat_map(move |row| self.col_range().map(move |col| Cell::new(row, col)))
    }

    pub(crate) fn area(self) -> u64 {
        u64::from(self.rows) * u64::from(self.cols)
    }

    pub(crate) fn longer_side(self) -> u32 {
        self.rows.max(self.cols)
    }

    /// The k of the smallest board that this window would fit on.
    pub(crate) fn order(self) -> u32 {
        self.longer_side().next_power_of_two().ilog2()
    }

    /// Its corners, in cells from the board's top left.
    pub(crate) fn rect(self) -> kurbo::Rect {
        let origin = (f64::from(self.first.col), f64::from(self.first.row));
        kurbo::Rect::from_origin_size(origin, (f64::from(self.cols), f64::from(self.rows)))
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.row.wrapping_sub(self.first.row) < self.rows
            && cell.col.wrapping_sub(self.first.col) < self.cols
    }

    pub(crate) fn intersect(self, other: Self) -> Option<Self> {
        let first =
            Cell::new(self.first.row.max(other.first.row), self.first.col.max(other.first.col));
        let last =
            Cell::new(self.last().row.min(other.last().row), self.last().col.min(other.last().col));
        (first.row <= last.row && first.col <= last.col).then(|| Self::between(first, last))
    }

    /// The blocks of side `2^order` that this window touches, counted in such blocks.
    pub(crate) fn blocks(self, order: u32) -> Self {
        Self::between(self.first.block(order), self.last().block(order))
    }

    /// One cell more on every side, as far as `board` reaches.
    pub(crate) fn grown(self, board: Self) -> Self {
        let first = self.first;
        let last = self.last();
        let end = board.last();
        Self::between(
            Cell::new(first.row.saturating_sub(1), first.col.saturating_sub(1)),
            Cell::new((last.row + 1).min(end.row), (last.col + 1).min(end.col)),
        )
    }

    /// The part of this window, at most `side` cells each way, that is centered best on `cell`.
    pub(crate) fn around(self, cell: Cell, side: u32) -> Self {
        let (rows, cols) = (side.min(self.rows), side.min(self.cols));
        let start = |at: u32, size: u32, all: Range<u32>| {
            at.saturating_sub(size / 2).clamp(all.start, all.end - size)
        };
        let first = Cell::new(
            start(cell.row, rows, self.row_range()),
            start(cell.col, cols, self.col_range()),
        );
        Self { first, rows, cols }
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.first, self.rows, self.cols)
    }
}

impl FromStr for Window {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let [row, col, rows, cols] = words::numbers(text, "ROW,COL,ROWS,COLS")?;
        Self::new(Cell::new(row, col), rows, cols)
    }
}
