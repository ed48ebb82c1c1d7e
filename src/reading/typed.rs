//! Rows that are typed in place, with one entry a cell.

use super::ReadOptions;
use crate::error::{Error, Result};
use crate::limits;
use crate::tiling::{LabelGrid, LabelNames, Matrix, Roles, Tiles, Tiling, Window};
use crate::words::counted;

/// The entries of `text`, row by row. Spaces part them, or else commas or semicolons. Without any of
/// those, each character is an entry, unless `may_be_packed` is false.
pub(crate) fn typed_rows(text: &str, may_be_packed: bool) -> Result<Vec<Vec<&str>>> {
    const MARKS: [char; 2] = [',', ';'];
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let has_spaces = lines().any(|line| line.contains([' ', '\t']));
    let has_marks = lines().any(|line| line.contains(MARKS));
    let rows: Vec<Vec<&str>> = lines()
        .map(|line| match (has_spaces, has_marks || !may_be_packed) {
            (true, _) => line
                .split_ascii_whitespace()
                .map(|entry| entry.trim_end_matches(MARKS))
                .filter(|entry| !entry.is_empty())
                .collect(),
            (false, true) => line.trim_end_matches(MARKS).split(MARKS).collect(),
            (false, false) => line.split_inclusive(|_| true).collect(),
        })
        .collect();
    let width = rows.first().map_or(0, Vec::len);
    if width == 0 {
        return Err(Error::invalid(
            "it is empty; give one row a line, with spaces between the cells",
        ));
    }
    match rows.iter().position(|row| row.len() != width) {
        None => Ok(rows),
        Some(row) => Err(Error::invalid(format!(
            "its line {} has {}, and the first has {width}; give all the same number, with . where there is nothing",
            row + 1,
            counted(rows[row].len() as u64, "cell")
        ))),
    }
}

impl Tiling {
    /// A matrix that may have faults. Ls may be written in any form that a file may have, and so that
    /// equal labels touch. Other `tiles` are plain rows, in which the connected cells of a label are a piece.
    pub(crate) fn typed(text: &str, options: &ReadOptions, tiles: Tiles) -> Result<Self> {
        let as_file = Self::read_unchecked(text.as_bytes(), options);
        let is_label = |entry: &&str| {
            entry.len() <= limits::LABEL_BYTES
                && !entry.contains(|c: char| "[](){}|&\"".contains(c))
        };
        let is_plain = |rows: &Vec<Vec<&str>>| {
            rows.len().max(rows[0].len()) <= limits::READ_SIDE
                && rows.iter().flatten().all(is_label)
        };
        let Some(rows) =
            typed_rows(text, true).ok().filter(is_plain).filter(|_| options.which.is_none())
        else {
            return as_file;
        };
        let extent = Window::whole(rows.len() as u32, rows[0].len() as u32);
        let is_sound = |tiling: &Self| tiling.matrix().is_some_and(|matrix| matrix.is_tiling());
        // What reads as a tiling only without its first line or column has other pieces there.
        let is_whole = |tiling: &Self| {
            let Window { rows, cols, .. } = tiling.extent();
            rows == extent.rows && (cols >= extent.cols || !text.trim().contains(' '))
        };
        if as_file.as_ref().is_ok_and(|tiling| is_sound(tiling) && is_whole(tiling)) {
            return as_file;
        }
        let mut names = LabelNames::default();
        names.assign(&Roles { tiles, ..options.roles.clone() });
        let labels = rows.iter().flatten().map(|entry| names.label(entry)).collect();
        let defect = options.defect.map(|typed| typed.on(extent, options.origin)).transpose();
        let defect = defect.map_err(|error| error.of_option("defect"))?;
        let matrix = Matrix::new(LabelGrid { extent, labels, names, ragged: Vec::new() }, defect);
        Ok(Self::of_matrix(matrix, Vec::new()))
    }
}
