//! Reads a matrix as programs and spreadsheets really write it. `docs/input.md` lists the forms.
//!
//! Input is streamed: only its head and the labels are ever in memory.

mod decode;
mod dialect;
mod frame;
mod json;
mod npy;
mod rows;

use std::io::Read;

use super::{Cell, Matrix, Origin};
use crate::error::{Error, Result};
use crate::limits;
use crate::words::quoted;
use decode::Input;

/// Reads a matrix. Whatever is skipped or inferred gets a line in `notes`.
pub(super) fn matrix(
    input: &mut dyn Read,
    defect: Option<Cell>,
    origin: Origin,
    notes: &mut Vec<String>,
) -> Result<Matrix> {
    let (grid, declared) = match decode::open(input)? {
        Input::Npy(bytes) => (npy::read(bytes)?, None),
        Input::Text { head, all } if json::is_object(&head) => json::read(all)?,
        Input::Text { head, .. } if head.contains(super::export::JSON_FORMAT) => {
            return Err(Error::invalid(
                "there is text before the `{` that begins the tiling's JSON; remove it, and any after the last `}`",
            ));
        }
        Input::Text { head, all } => {
            (frame::grid(rows::read(all, dialect::detect(&head))?, notes)?, None)
        }
    };
    let given = defect
        .map(|typed| origin.locate(typed, grid.extent))
        .transpose()
        .map_err(|error| error.within("--defect"))?;
    let matrix = Matrix::new(grid, given.or(declared));
    if matrix.is_tiling() {
        return Ok(matrix);
    }
    if given.is_some() && matrix.grid.is_tiling() {
        notes.push(format!(
            "--defect names a cell of a piece, and without it the matrix is a tiling; it takes ROW,COL, counted from {}",
            origin.0
        ));
    } else if let Some(label) = run_together(&matrix) {
        notes.push(format!(
            "{} may be several numbers run together; print a space between them",
            quoted(&label)
        ));
    }
    Ok(matrix)
}

/// In a faulty matrix, a lone number with more digits than any count of its cells.
fn run_together(matrix: &Matrix) -> Option<String> {
    let digits = matrix.extent().area().ilog10() as usize + 1;
    matrix.lone_cells().map(|cell| matrix.grid.text(cell)).find(|text| {
        text.len() > digits.max(2) && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
    })
}

fn too_large(found: &str) -> Error {
    Error::limit(format!(
        "the input has {found}, and a matrix may have {} cells a side; for a larger divide-and-conquer tiling, use -k",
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

fn no_matrix() -> Error {
    Error::invalid(
        "the input holds no matrix; give rows of labels, one row a line, as `triomino tile -k 2` prints them",
    )
}
