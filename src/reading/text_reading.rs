//! A text as one form reads it: which of its blocks are boards, and what is left over.

use foldhash::HashSet;

use super::candidate::Candidate;
use super::forms::{Form, Separator};
use super::proposal::{Line, Proposal};
use super::{ReadOptions, states};
use crate::tiling::{Cell, Tiles, Window};
use crate::words::counted;

/// Skipped lines that are quoted. The rest are counted.
const QUOTED_LINES: usize = 8;
/// Lines of up to so many numbers are as often coordinates or sizes as rows of a board.
const NARROW: u32 = 3;

pub(super) struct Reading {
    pub form: Form,
    pub boards: Vec<Candidate>,
    pub lines: Vec<Line>,
    /// The last line, if the text ends inside a list.
    pub unclosed: Option<usize>,
    pub has_restored_blank: bool,
    /// How much of the input the boards explain.
    pub score: f64,
}

impl Reading {
    pub(super) fn new(form: Form, proposal: Proposal, options: &ReadOptions) -> Self {
        let Proposal { mut blocks, lines, unclosed } = proposal;
        blocks.retain(|block| !form.has_separators_as_cells(&block.grid));
        if form.has_labels() {
            blocks.iter_mut().for_each(|block| block.grid.names.assign(&options.roles));
        }
        let has_restored_blank = blocks.iter().any(|block| block.has_restored_blank);
        let histories = states::histories(blocks).into_iter();
        let mut boards: Vec<Candidate> = histories
            .map(|history| Candidate::new(history, form.has_labels(), options.origin))
            .collect();
        if form.needs_pieces() && !boards.iter().any(Candidate::is_mostly_pieces) {
            boards.clear();
        }
        // This form reads `1,1` over `(1, 0)` as a board, which the text around a real one may be.
        if form == Form::Table(Separator::SpaceOrMarks) && boards.iter().any(is_large) {
            boards.retain(|board| board.extent().area() > 4);
        }
        keep_boards(&mut boards);
        let score = boards.iter().map(Candidate::score).sum();
        Self { form, boards, lines, unclosed, has_restored_blank, score }
    }

    /// Whether separators part most lines into the rows of a tiling by other tiles than the L. No other
    /// form is then its rival: small pieces come about by chance wherever a text is cut.
    pub(super) fn is_plain_tiling_by_others(&self) -> bool {
        let rows: usize = self.boards.iter().map(|board| board.extent().rows as usize).sum();
        let is_tiling = |board: &Candidate| {
            let matrix = board.matrix();
            matrix.allowed_tiles() != Tiles::L && matrix.extent().cols > 1 && matrix.is_tiling()
        };
        matches!(self.form, Form::Table(Separator::Char(_) | Separator::Space))
            && 2 * rows >= self.lines.len()
            && self.boards.iter().all(is_tiling)
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.boards.len() == other.boards.len()
            && self.boards.iter().zip(&other.boards).all(|(a, b)| a.is_like(b))
    }

    /// The form that was taken, and each line that is not part of a board.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.form.is_own() {
            notes.push(format!("the input is read as {}", self.form.describe()));
        }
        let mut is_used = vec![false; self.lines.len()];
        for board in &self.boards {
            is_used[board.rows.clone()].fill(true);
            board.states.iter().for_each(|(_, rows)| is_used[rows.clone()].fill(true));
        }
        let mut skipped: Vec<&Line> = self
            .lines
            .iter()
            .zip(is_used)
            .filter(|(_, used)| !used)
            .map(|(line, _)| line)
            .collect();
        skipped.dedup_by_key(|line| line.number);
        for Line { number, excerpt } in skipped.iter().take(QUOTED_LINES) {
            notes.push(format!("line {number} is not part of the matrix: {excerpt}"));
        }
        if let Some(more @ 1..) = skipped.len().checked_sub(QUOTED_LINES) {
            notes.push(format!("the same goes for {}", counted(more as u64, "more line")));
        }
        notes
    }
}

/// Whether it has too many pieces to be lines of other numbers.
fn is_large(block: &Candidate) -> bool {
    block.is_mostly_pieces() && block.piece_count() > 2
}

/// Whether it looks like lines of `row col orientation`, in which coordinates form pieces by chance.
/// At either side of a tiling, about half of the cells or more have an equal beside them.
fn may_be_log(block: &Candidate) -> bool {
    let (grid, Window { rows, cols, .. }) = (&block.matrix().grid, block.extent());
    let is_loose = |side: u32, inner: u32| {
        let is_bound = |&row: &u32| {
            let label = grid.label(Cell::new(row, side));
            label == grid.label(Cell::new(row, inner)) || grid.names.roles.contains(label)
        };
        4 * (0..rows).filter(is_bound).count() < rows as usize
    };
    let is_chessboard = rows == cols && rows.is_power_of_two();
    rows > 2
        && cols > 2
        && !is_chessboard
        && grid.ragged.is_empty()
        && (is_loose(0, 1) || is_loose(cols - 1, cols - 2))
        && !block.matrix().is_tiling()
}

/// Drops the blocks that are surrounding text, such as sizes or a trace of the recursion. If no
/// block looks like a board, the largest stay.
fn keep_boards(blocks: &mut Vec<Candidate>) {
    if blocks.len() > 1 && blocks.iter().any(|block| is_large(block) && !may_be_log(block)) {
        blocks.retain(|block| !may_be_log(block));
    }
    // In a few short lines of numbers, one piece may be chance, above all if it took a guess to find.
    let has_larger = blocks.iter().any(is_large);
    let is_clear = |block: &Candidate| match block.piece_count() {
        0 => block.matrix().is_tiling() && !has_larger,
        1 => block.matrix().is_tiling() && (block.notes.is_empty() || !has_larger),
        _ => block.is_mostly_pieces(),
    };
    let sizes: HashSet<Window> =
        blocks.iter().filter(|block| is_clear(block)).map(Candidate::extent).collect();
    let is_board = |block: &Candidate| {
        let Window { rows, cols, .. } = block.extent();
        let has_board_shape = (cols > NARROW && rows > 2 && rows <= cols + 1)
            || (rows * cols > 4 && sizes.contains(&block.extent()));
        let has_content = block.has_piece()
            || block.matrix().is_tiling()
            || block.pieces.is_unfilled
            || block.pieces.doubt.is_some();
        is_clear(block) || (has_board_shape && has_content)
    };
    if !blocks.iter().any(is_board) {
        let largest = blocks.iter().map(|block| block.extent().area()).max();
        blocks.retain(|block| Some(block.extent().area()) == largest);
        return;
    }
    // A narrow board among more lines of its width that are none is a scrap of a list.
    let mut lead = [0i64; NARROW as usize + 1];
    for block in blocks.iter() {
        let Window { rows, cols, .. } = block.extent();
        if let Some(lead) = lead.get_mut(cols as usize) {
            *lead += if is_board(block) { i64::from(rows) } else { -i64::from(rows) };
        }
    }
    let is_scrap =
        |block: &Candidate| lead.get(block.extent().cols as usize).is_some_and(|&lead| lead < 0);
    blocks.retain(|block| is_board(block) && !is_scrap(block));
}
