//! Reads a drawing of the walls between the pieces.
//!
//! ```text
//! +-+-+-+      _ _ _
//! |   | |     |  _| |
//! + +-+ +     |_|_ _|
//! | |   |
//! +-+-+-+
//! ```
//!
//! Cells may have any width and height. The top wall says nothing, so it is not read.

use std::io::BufRead;

use super::lines;
use crate::error::Result;
use crate::reading::{Block, check_size, check_total};
use crate::tiling::{Cell, LabelGrid, LabelNames, Window};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stroke {
    Upright,
    Level,
    /// An underscore, which lies on the last line of its cell.
    Floor,
    Joint,
    /// A label, or the mark of the defect.
    Mark,
    None,
}

impl Stroke {
    fn of(c: char) -> Self {
        match c {
            '|' => Self::Upright,
            '-' | '=' | '─' | '━' | '═' => Self::Level,
            '_' => Self::Floor,
            '+' | '\u{2500}'..='\u{257f}' => Self::Joint,
            ' ' => Self::None,
            _ => Self::Mark,
        }
    }

    fn is_horizontal(self) -> bool {
        matches!(self, Self::Level | Self::Floor)
    }
}

/// The lines of one drawing, from the first that starts with an upright stroke.
#[derive(Default)]
struct Drawing {
    first_line: usize,
    lines: Vec<Vec<Stroke>>,
}

pub(super) fn read(input: &mut dyn BufRead) -> Result<Vec<Block>> {
    let (mut blocks, mut drawing) = (Vec::new(), Drawing::default());
    let (mut lines_seen, mut strokes_seen, mut after_wall) = (0, 0, false);
    lines::for_each(input, lines::Cleaner::default(), |line, text| {
        let start = text.trim_start().chars().next().map_or(Stroke::None, Stroke::of);
        let is_cells = start == Stroke::Upright;
        // Of two walls in a row, the second is the top of the next drawing.
        let is_wall = matches!(start, Stroke::Joint | Stroke::Level) && !after_wall;
        after_wall = !is_cells || text.contains('_');
        lines_seen += 1;
        check_total(lines_seen, strokes_seen / STROKES_A_CELL)?;
        if !is_cells && !is_wall {
            blocks.extend(std::mem::take(&mut drawing).block()?);
            return Ok(());
        }
        if drawing.lines.is_empty() {
            drawing.first_line = line;
        }
        if is_cells || !drawing.lines.is_empty() {
            strokes_seen += text.len();
            drawing.lines.push(text.trim_end().chars().map(Stroke::of).collect());
        }
        Ok(())
    })?;
    blocks.extend(drawing.block()?);
    Ok(blocks)
}

/// The characters that the smallest usual cell takes, with its walls.
const STROKES_A_CELL: usize = 4;

impl Drawing {
    fn at(&self, y: usize, x: usize) -> Stroke {
        self.lines[y].get(x).copied().unwrap_or(Stroke::None)
    }

    fn block(self) -> Result<Option<Block>> {
        let uprights = || {
            let places = self.lines.iter().flat_map(|line| line.iter().enumerate());
            places.filter(|&(_, &stroke)| stroke == Stroke::Upright).map(|(x, _)| x)
        };
        let (Some(left), Some(right)) = (uprights().min(), uprights().max()) else {
            return Ok(None);
        };
        // Walls stand only between cells, so their places give the size of a cell.
        let width = uprights().fold(0, |width, x| gcd(width, x - left));
        if width < 2 {
            return Ok(None);
        }
        let cols = (right - left) / width;
        // Lines of very different lengths are no drawing, and would cost more than their bytes.
        if self.lines.iter().any(|line| line.len() < right) {
            return Ok(None);
        }
        let is_floor = |y: usize, col: usize| {
            let x = left + col * width;
            (x + 1..x + width).filter(|&x| self.at(y, x).is_horizontal()).count() * 2 >= width
        };
        let floors = (0..self.lines.len()).filter(|&y| (0..cols).any(|col| is_floor(y, col)));
        let has_wall_lines = self.lines.iter().flatten().any(|&stroke| stroke == Stroke::Level);
        let height = if has_wall_lines || width > 2 {
            floors.fold(0, |height, y| gcd(height, y + 1))
        } else {
            1
        };
        let Some(rows) = self.lines.len().checked_div(height) else { return Ok(None) };
        check_size(rows as u64, cols as u64)?;
        let grid = rooms(
            Window::whole(rows as u32, cols as u32),
            |cell| {
                let x = left + (cell.col as usize + 1) * width;
                self.at(cell.row as usize * height, x) == Stroke::Upright
            },
            |cell| {
                let (y, col) = ((cell.row as usize + 1) * height - 1, cell.col as usize);
                // In a cell of one line, the mark of the defect takes the place of its underscore.
                let mut inside = (1..width).map(|x| self.at(y, left + col * width + x));
                is_floor(y, col) || (height == 1 && inside.any(|stroke| stroke == Stroke::Mark))
            },
        );
        Ok(Some(Block::new(grid, self.first_line)))
    }
}

/// Numbers the rooms that the walls enclose from 1, in reading order.
fn rooms(
    extent: Window,
    has_right_wall: impl Fn(Cell) -> bool,
    has_floor: impl Fn(Cell) -> bool,
) -> LabelGrid {
    let mut names = LabelNames::default();
    let unseen = names.label_number(0);
    let labels = vec![unseen; extent.area() as usize];
    let mut grid = LabelGrid { extent, labels, names, ragged: Vec::new() };
    let (mut count, mut pending) = (0, Vec::new());
    for first in extent.cells() {
        if grid.label(first) != unseen {
            continue;
        }
        count += 1;
        let label = grid.names.label_number(count);
        pending.push(first);
        while let Some(cell) = pending.pop() {
            if !extent.contains(cell) || grid.label(cell) != unseen {
                continue;
            }
            let index = grid.index(cell);
            grid.labels[index] = label;
            let Cell { row, col } = cell;
            if !has_right_wall(cell) {
                pending.push(Cell::new(row, col + 1));
            }
            if !has_floor(cell) {
                pending.push(Cell::new(row + 1, col));
            }
            if col > 0 && !has_right_wall(Cell::new(row, col - 1)) {
                pending.push(Cell::new(row, col - 1));
            }
            if row > 0 && !has_floor(Cell::new(row - 1, col)) {
                pending.push(Cell::new(row - 1, col));
            }
        }
    }
    grid
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
