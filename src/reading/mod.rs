//! Reads boards as programs and spreadsheets really write them. `docs/input.md` lists the forms.
//!
//! A [`region`] has a reader of its own. The text of a matrix goes through these stages:
//!
//! 1. Each of the [`forms`] proposes blocks of labels. Those that have rows share [`frame`], which
//!    tells rows from the text around them.
//! 2. A [`text_reading`] drops the earlier [`states`] of each board, and finds the [`pieces`].
//! 3. The [`choice`] takes the reading that explains most, of those that are no [`scraps`].
//! 4. A faulty board is refused if there is [`doubt`] that it was understood.
//!
//! Input is streamed: only its head and the labels are ever in memory.

mod candidate;
mod choice;
mod doubt;
mod forms;
mod frame;
mod hints;
mod json;
mod npy;
mod open;
mod options;
mod pieces;
mod proposal;
mod region;
mod scraps;
mod states;
mod text_reading;
mod tiling;
mod typed;
mod verdict;

use std::io::Read;
use std::ops::Range;

use candidate::Candidate;
use doubt::Surroundings;
use open::Input;
pub use options::ReadOptions;
pub(crate) use options::Which;
use proposal::Block;
pub(crate) use typed::typed_rows;
pub use verdict::Verdict;

use crate::error::{Error, Result};
use crate::limits;
use crate::tiling::{JSON_FORMAT, Matrix};
use crate::words::{counted, grouped};

/// One board of an input. It may have faults.
struct Found {
    matrix: Matrix,
    /// The line on which it starts.
    line: usize,
    /// Whatever was skipped or inferred.
    notes: Vec<String>,
}

/// The boards of an input, before the user's options pick among them.
struct Contents {
    boards: Vec<Candidate>,
    /// The notes that concern all boards.
    notes: Vec<String>,
    /// `None` if the input states its shape, so that it cannot be misread.
    surroundings: Option<Surroundings>,
}

/// All boards of `input`, or the one that the options name. There is at least one.
fn boards(input: &mut dyn Read, options: &ReadOptions) -> Result<Vec<Found>> {
    options.roles.check()?;
    let Contents { boards, mut notes, surroundings } = contents(input, options)?;
    let count = boards.len();
    let picked = pick(count, options)?;
    if picked.len() < count {
        notes.push(format!(
            "the input has {count} boards, and this is board {}, from line {}; ‹+which› picks another",
            picked.end, boards[picked.start].line
        ));
    }
    let mut found = Vec::new();
    for (index, board) in boards.into_iter().enumerate().take(picked.end).skip(picked.start) {
        let mut board = finish(board, surroundings, options)?;
        if picked.len() > 1 {
            board.notes.iter_mut().for_each(|note| *note = format!("board {}: {note}", index + 1));
        }
        board.notes.splice(..0, notes.iter().cloned());
        found.push(board);
    }
    Ok(found)
}

fn contents(input: &mut dyn Read, options: &ReadOptions) -> Result<Contents> {
    let only = |board| Contents { boards: vec![board], notes: Vec::new(), surroundings: None };
    match open::open(input)? {
        Input::Npy(bytes) => {
            let mut grid = npy::read_npy(bytes)?;
            grid.names.assign(&options.roles);
            Ok(only(Candidate::new(Block::new(grid, 1).into(), true, options.origin)))
        }
        Input::Text { head, all } if json::is_object(&head.text) => {
            let tiles = options.are_tiles_given.then_some(options.roles.tiles);
            let (grid, defect) = json::read(all, tiles)?;
            let unused = |(option, _)| {
                format!("‹{option}› has no effect, since the JSON says what each cell is")
            };
            let notes = options.roles.given().map(unused).collect();
            Ok(Contents { notes, ..only(Matrix::new(grid, defect).into()) })
        }
        Input::Text { head, .. } if head.text.contains(JSON_FORMAT) => Err(Error::invalid(
            "there is text before the `{` that begins the tiling's JSON; remove it, and any after the last `}`",
        )),
        Input::Text { head, mut all } => {
            let reading = choice::read(&head, &mut all, options)?;
            let rows = reading.boards[0].rows.len();
            let surroundings = Surroundings {
                has_terminal_colors: head.text.contains('\x1b'),
                has_bars: head.text.contains('|'),
                has_other_lines: reading.lines.len() > rows,
            };
            let notes = reading.notes();
            Ok(Contents { boards: reading.boards, notes, surroundings: Some(surroundings) })
        }
    }
}

/// The boards that the user wants, of `count`.
fn pick(count: usize, options: &ReadOptions) -> Result<Range<usize>> {
    match options.which {
        Some(Which::Last) => Ok(count - 1..count),
        Some(Which::Number(number)) if number.get() <= count => Ok(number.get() - 1..number.get()),
        Some(Which::Number(number)) => Err(Error::invalid(format!(
            "‹which› is {number}, but the input has {}; give a number from 1 to {count}, or `last`",
            counted(count as u64, "board")
        ))),
        None if count > 1 && options.defect.is_some() => Err(Error::invalid(format!(
            "the input has {count} boards, and ‹defect› is for one; name it with ‹+which›"
        ))),
        None => Ok(0..count),
    }
}

/// Applies what the user said about the board, and refuses it if it may have been misread.
fn finish(
    mut board: Candidate,
    surroundings: Option<Surroundings>,
    options: &ReadOptions,
) -> Result<Found> {
    let origin = options.origin;
    if let Some(typed) = options.defect {
        let defect = typed.on(board.extent(), origin).map_err(|error| error.of_option("defect"))?;
        board = board.with_defect(defect, origin);
    }
    if let Some(refusal) = doubt::about(&board, surroundings) {
        return Err(refusal);
    }
    let Candidate { pieces, line, mut notes, states, .. } = board;
    if let Some((first, _)) = states.first() {
        notes.push(format!(
            "skipped {} of the board, from line {first} on; the result starts on line {line}",
            counted(states.len() as u64, "earlier state")
        ));
    }
    notes.extend(pieces.note);
    notes.extend(hints::likely_cause(&pieces.matrix, options));
    Ok(Found { matrix: pieces.matrix, line, notes })
}

fn too_large(found: &str) -> Error {
    Error::limit(format!(
        "the input has {found}, and a matrix may have {} cells a side; for a larger divide-and-conquer tiling, use ‹+k›",
        limits::READ_SIDE
    ))
}

fn check_size(rows: u64, cols: u64) -> Result<()> {
    if rows == 0 || cols == 0 {
        return Err(no_matrix());
    }
    if rows.max(cols) > limits::READ_SIDE as u64 {
        return Err(too_large(&format!("{rows} rows and {cols} columns")));
    }
    Ok(())
}

/// Limits the input as a whole, which may hold many boards.
fn check_total(lines: usize, cells: usize) -> Result<()> {
    for (count, limit, what) in
        [(lines, limits::READ_LINES, "lines"), (cells, limits::READ_CELLS, "cells")]
    {
        if count > limit {
            return Err(Error::limit(format!(
                "the input has over {} {what}; print fewer boards, each of at most {} cells a side",
                grouped(limit as u64),
                limits::READ_SIDE
            )));
        }
    }
    Ok(())
}

fn no_matrix() -> Error {
    Error::invalid(
        "the input holds no matrix; give rows of labels, one row a line, as `triomino tile` prints them",
    )
}
