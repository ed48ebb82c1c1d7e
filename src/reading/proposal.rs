//! What the reader of one form makes of a text.

use std::ops::Range;

use crate::tiling::LabelGrid;

/// A rectangle of labels, which may or may not be a board.
pub(super) struct Block {
    pub grid: LabelGrid,
    /// The line on which it starts.
    pub line: usize,
    /// Its rows among [`Proposal::lines`].
    pub rows: Range<usize>,
    /// A blank was put into a short row, perhaps at one of several places that fit.
    pub has_restored_blank: bool,
    /// What was inferred about it.
    pub notes: Vec<String>,
}

impl Block {
    /// A block that was not printed as rows.
    pub(super) fn new(grid: LabelGrid, line: usize) -> Self {
        Self { grid, line, rows: 0..0, has_restored_blank: false, notes: Vec::new() }
    }
}

/// A line that has something on it.
pub(super) struct Line {
    pub number: usize,
    /// Its start, quoted.
    pub excerpt: String,
}

pub(super) struct Proposal {
    pub blocks: Vec<Block>,
    /// All lines, in a block or not. Forms that have no rows leave this empty.
    pub lines: Vec<Line>,
    /// The last line, if the text ends inside a list.
    pub unclosed: Option<usize>,
}

impl From<Vec<Block>> for Proposal {
    fn from(blocks: Vec<Block>) -> Self {
        Self { blocks, lines: Vec::new(), unclosed: None }
    }
}
