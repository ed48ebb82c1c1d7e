//! Reads cells that are listed with their labels, as Haskell shows an array or a map, and Python a
//! dictionary: `[((0,0),1),((0,1),1)]` or `{(0, 0): 1, (0, 1): 1}`.

use std::io::BufRead;

use foldhash::HashSet;

use super::brackets::{self, Token};
use super::triples::{blank_grid, numbers};
use crate::error::Result;
use crate::limits;
use crate::reading::{Block, check_total};
use crate::tiling::{Cell, Label, LabelGrid, LabelNames};

#[derive(Default)]
struct Entries {
    cells: Vec<Cell>,
    labels: Vec<Label>,
    names: LabelNames,
    seen: HashSet<Cell>,
    first_line: usize,
}

pub(super) fn read(input: &mut dyn BufRead) -> Result<Vec<Block>> {
    let (mut blocks, mut entries, mut key) = (Vec::new(), Entries::default(), None);
    let (mut lines, mut cells) = (0, 0);
    brackets::for_each(input, |line, token| {
        match (token, key.take()) {
            (Token::List(text), _) => {
                if let [row, col] = numbers(text).collect::<Vec<_>>()[..] {
                    key = Some(Cell::new(row, col));
                }
            }
            (Token::Between(text), Some(cell)) => {
                let label = text.trim_matches(|c: char| c.is_whitespace() || ",:'\"".contains(c));
                if !label.is_empty() && label.len() <= limits::LABEL_BYTES {
                    // A cell that comes again starts the next board.
                    if entries.seen.contains(&cell) {
                        blocks.extend(std::mem::take(&mut entries).block()?);
                    }
                    entries.push(line, cell, label);
                    cells += 1;
                }
            }
            (Token::LineEnd, _) => lines += 1,
            _ => {}
        }
        check_total(lines, cells)
    })?;
    blocks.extend(entries.block()?);
    Ok(blocks)
}

impl Entries {
    fn push(&mut self, line: usize, cell: Cell, label: &str) {
        if self.cells.is_empty() {
            self.first_line = line;
        }
        self.seen.insert(cell);
        self.cells.push(cell);
        self.labels.push(self.names.label(label));
    }

    fn block(self) -> Result<Option<Block>> {
        let Some((mut grid, origin)) = blank_grid(&self.cells)? else { return Ok(None) };
        for (cell, label) in self.cells.iter().zip(self.labels) {
            let index = grid.index(Cell::new(cell.row - origin, cell.col - origin));
            grid.labels[index] = label;
        }
        Ok(Some(Block::new(LabelGrid { names: self.names, ..grid }, self.first_line)))
    }
}
