//! Joins the blocks of columns into which R, MATLAB and Octave wrap a wide matrix.

use super::rows::TextRow;

/// The line above a block of columns.
#[derive(Debug, Clone, Copy)]
pub(super) struct Heading {
    /// Counted from 1.
    first_column: usize,
    /// Each row of the block starts with its name, as in R.
    names_rows: bool,
}

impl Heading {
    /// Reads `Columns 9 through 16`, `Column 9` and `[,9] [,10]`.
    pub(super) fn parse(line: &str) -> Option<Self> {
        // A prompt may stand before the first heading.
        let first = line.find("Columns 1 ").or_else(|| line.find("[,1]"));
        let line = line[first.unwrap_or(0)..].trim_start();
        let starts = [("Columns ", false), ("Column ", false), ("[,", true)];
        starts.into_iter().find_map(|(start, names_rows)| {
            let digits = line.strip_prefix(start)?.split(|c: char| !c.is_ascii_digit()).next()?;
            Some(Self { first_column: digits.parse().ok()?, names_rows })
        })
    }
}

/// Appends the rows of each later block to those of the first.
pub(super) fn join(rows: Vec<TextRow>) -> Vec<TextRow> {
    let mut joined: Vec<TextRow> = Vec::with_capacity(rows.len());
    // Where the rows of the first block start in `joined`.
    let mut first_block = None;
    let mut rows = rows.into_iter();
    while let Some(mut row) = rows.next() {
        let Some(heading) = row.heading else {
            joined.push(row);
            continue;
        };
        let skipped = usize::from(heading.names_rows);
        let block = first_block.map_or(&mut [][..], |start| &mut joined[start..]);
        if block.first().is_some_and(|top| top.width() + 1 == heading.first_column + skipped) {
            for (row, rest) in block.iter_mut().zip(&mut rows) {
                row.labels.extend(rest.labels.iter().skip(skipped));
            }
        } else {
            row.is_prose = true;
            joined.push(row);
            first_block = (heading.first_column == 1).then_some(joined.len());
        }
    }
    joined
}
