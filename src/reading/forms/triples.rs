//! Reads a list of pieces, each given by its three cells: `(0, 0) (0, 1) (1, 0)`, or `0 0 0 1 1 0`.

use std::io::BufRead;

use foldhash::HashSet;

use super::brackets::{self, Token};
use crate::error::Result;
use crate::reading::{Block, check_size, check_total};
use crate::tiling::{Cell, Label, LabelGrid, Window};

/// A list that covers less than one in so many cells of its board is taken for other numbers.
/// This also keeps a short input from filling the memory.
const SPARSEST: u64 = 8;

#[derive(Default)]
struct PieceList {
    blocks: Vec<Block>,
    /// The board so far.
    pieces: Vec<[Cell; 3]>,
    covered: HashSet<Cell>,
    first_line: usize,
    /// The cells on the current line, or in the current list.
    cells: Vec<Cell>,
    /// The numbers outside brackets on the current line.
    numbers: Vec<u32>,
    /// Something else has come since the last piece.
    after_break: bool,
    other_lines: usize,
    all_cells: usize,
}

pub(super) fn read(input: &mut dyn BufRead) -> Result<Vec<Block>> {
    let mut list = PieceList::default();
    brackets::for_each(input, |line, token| list.take(line, token))?;
    list.end_board()?;
    Ok(list.blocks)
}

pub(super) fn numbers(text: &str) -> impl Iterator<Item = u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

fn cells_of(numbers: &[u32]) -> impl Iterator<Item = Cell> {
    numbers.chunks_exact(2).map(|pair| Cell::new(pair[0], pair[1]))
}

impl PieceList {
    fn take(&mut self, line: usize, token: Token<'_>) -> Result<()> {
        match token {
            Token::List(text) => match numbers(text).collect::<Vec<_>>() {
                list if matches!(list.len(), 2 | 6) => self.cells.extend(cells_of(&list)),
                _ => self.other_lines += 1,
            },
            Token::Outside(text) => self.numbers.extend(numbers(text)),
            Token::Between(_) => {}
            Token::OuterEnd => self.end_group(line)?,
            Token::LineEnd => {
                // A seventh number, in front, counts the pieces.
                if let (count @ (6 | 7), true) = (self.numbers.len(), self.cells.is_empty()) {
                    self.cells.extend(cells_of(&self.numbers[count - 6..]));
                }
                self.numbers.clear();
                self.end_group(line)?;
            }
        }
        check_total(self.other_lines, self.all_cells + self.cells.len() + self.numbers.len())
    }

    fn end_group(&mut self, line: usize) -> Result<()> {
        let cells = std::mem::take(&mut self.cells);
        let (pieces @ [first, ..], []) = cells.as_chunks::<3>() else {
            self.after_break = true;
            self.other_lines += usize::from(self.pieces.is_empty());
            return Ok(());
        };
        // Titles may stand between the pieces of one board, but then no cell comes twice.
        if self.after_break && first.iter().any(|cell| self.covered.contains(cell)) {
            self.end_board()?;
        }
        if self.pieces.is_empty() {
            self.first_line = line;
        }
        self.after_break = false;
        self.all_cells += cells.len();
        self.covered.extend(&cells);
        self.pieces.extend(pieces);
        Ok(())
    }

    fn end_board(&mut self) -> Result<()> {
        let pieces = std::mem::take(&mut self.pieces);
        self.covered = HashSet::default();
        let Some((mut grid, origin)) = blank_grid(pieces.as_flattened())? else { return Ok(()) };
        let mut overlaps = Vec::new();
        for (piece, number) in pieces.iter().zip(1..) {
            for &typed in piece {
                let index = grid.index(Cell::new(typed.row - origin, typed.col - origin));
                if grid.labels[index] != Label::BLANK {
                    overlaps.push((index, number, typed));
                }
                grid.labels[index] = grid.names.label_number(number);
            }
        }
        // A cell that is covered twice goes to neither piece, so that both show as faults.
        for &(index, ..) in &overlaps {
            grid.labels[index] = Label::BLANK;
        }
        let mut block = Block::new(grid, self.first_line);
        block.notes.push(format!(
            "the list counts from {origin}, and the board is taken to end where its pieces do"
        ));
        if let Some((_, number, cell)) = overlaps.first() {
            block.notes.push(format!("piece {number} of the list covers ({cell}) a second time"));
        }
        self.blocks.push(block);
        Ok(())
    }
}

/// The smallest board that has all `cells`, and the number of its first row and column.
pub(super) fn blank_grid(cells: &[Cell]) -> Result<Option<(LabelGrid, u32)>> {
    let Some(least) = cells.iter().map(|cell| cell.row.min(cell.col)).min() else {
        return Ok(None);
    };
    let origin = least.min(1);
    let count = |axis: fn(&Cell) -> u32| {
        u64::from(cells.iter().map(axis).max().unwrap_or(origin) - origin) + 1
    };
    let (rows, cols) = (count(|cell| cell.row), count(|cell| cell.col));
    if rows.saturating_mul(cols) > SPARSEST * cells.len() as u64 {
        return Ok(None);
    }
    check_size(rows, cols)?;
    let grid = LabelGrid::blank(Window::whole(rows as u32, cols as u32));
    Ok(Some((grid, origin)))
}
