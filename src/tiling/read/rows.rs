//! Cuts a text into rows of labels. Titles and summaries become rows too: `frame` sorts them out.

use std::io::BufRead;

use super::dialect::{self, Dialect, Separator};
use super::{decode, too_large};
use crate::error::{Error, Result};
use crate::limits;
use crate::tiling::grid::{Label, Names};
use crate::words::quoted;

/// Room for titles, headers and empty spreadsheet cells around the largest matrix.
const SLACK: usize = 256;
const ROW_BYTES: usize = 64 * (limits::READ_SIDE + SLACK);
const LABEL_BYTES: usize = 64;
/// Lines in a row that hold nothing. A spreadsheet may save about a million.
const EMPTY_LINES: usize = 1 << 21;

#[derive(Debug)]
pub(super) struct Row {
    pub line: usize,
    pub labels: Vec<Label>,
    /// The start of the line, for messages.
    pub excerpt: String,
    /// The row follows a prompt on its line.
    pub prompted: bool,
    /// The row lies outside the brackets of a list, or has a cell too long to be a label.
    pub prose: bool,
    /// In text aligned by spaces, the column of a cell that was left blank, if the row's cells
    /// line up with those of the row beside it.
    pub blank: Option<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Rows {
    pub rows: Vec<Row>,
    pub names: Names,
    /// Where the cells of the last row start and end.
    last_spans: Vec<(usize, usize)>,
    empty_lines: usize,
}

pub(super) fn read(mut input: impl BufRead, dialect: Dialect) -> Result<Rows> {
    let mut cutter = Cutter {
        dialect,
        rows: Rows::default(),
        text: Vec::new(),
        line: 1,
        first_line: 1,
        previous: 0,
        depth: 0,
        in_row: false,
        calls: 0,
    };
    loop {
        let chunk = input.fill_buf()?;
        if chunk.is_empty() {
            return cutter.finish();
        }
        chunk.iter().try_for_each(|&byte| cutter.feed(byte))?;
        let count = chunk.len();
        input.consume(count);
        if cutter.text.len() > ROW_BYTES {
            return Err(too_large(&format!(
                "a row of over {} kB on line {}",
                ROW_BYTES / 1000,
                cutter.first_line
            )));
        }
    }
}

/// Finds where rows end: at a line break, or at the bracket that closes an innermost list.
struct Cutter {
    dialect: Dialect,
    rows: Rows,
    text: Vec<u8>,
    line: usize,
    first_line: usize,
    previous: u8,
    depth: usize,
    /// No list has been closed since the last one was opened.
    in_row: bool,
    /// Open parentheses that belong to a call, such as `np.int64(`, and not to a list.
    calls: usize,
}

impl Cutter {
    #[inline]
    fn feed(&mut self, byte: u8) -> Result<()> {
        let previous = std::mem::replace(&mut self.previous, byte);
        let lists = matches!(self.dialect, Dialect::Lists);
        match byte {
            b'\n' if previous == b'\r' => {}
            b'\n' | b'\r' => {
                self.line += 1;
                if self.in_row { self.text.push(b' ') } else { self.cut(false)? }
            }
            b'(' if lists && previous.is_ascii_alphanumeric() => {
                self.calls += 1;
                self.text.push(byte);
            }
            b')' if lists && self.calls > 0 => {
                self.calls -= 1;
                self.text.push(byte);
            }
            b'[' | b'{' | b'(' if lists && previous != 0x1b => {
                self.cut(false)?;
                (self.depth, self.in_row, self.calls) = (self.depth + 1, true, 0);
            }
            b']' | b'}' | b')' if lists && self.depth > 0 => {
                self.cut(self.in_row)?;
                (self.depth, self.in_row) = (self.depth - 1, false);
            }
            _ if decode::is_binary(byte) => return Err(decode::binary()),
            _ => self.text.push(byte),
        }
        Ok(())
    }

    /// Ends the text collected so far, which is the inside of a list if `listed`.
    fn cut(&mut self, listed: bool) -> Result<()> {
        let line = std::mem::replace(&mut self.first_line, self.line);
        let text = decode::text(&self.text);
        let text = dialect::clean(&text);
        if text.contains("...") || text.contains('…') {
            refuse_ellipsis(&text, line)?;
        }
        match self.dialect {
            Dialect::Lines(separator) => self.rows.push(&text, separator, line, false)?,
            Dialect::Lists if listed => {
                let text = text.trim().trim_end_matches(',');
                if text.contains(',') {
                    self.rows.push(text, Separator::Char(','), line, false)?;
                } else if text.starts_with('\'') {
                    // NumPy prints strings without commas, and one of them may be a space.
                    let cells: Vec<&str> = text.split('\'').skip(1).step_by(2).collect();
                    self.rows.push(&cells.join(","), Separator::Char(','), line, false)?;
                } else {
                    self.rows.push(text, Separator::Space, line, false)?;
                }
            }
            Dialect::Lists => {
                let text = text.trim_matches(|c: char| c.is_whitespace() || ",;()".contains(c));
                let syntax = self.depth > 0 || text == "array" || text.starts_with("dtype");
                self.rows.push(if syntax { "" } else { text }, Separator::Space, line, true)?;
            }
        }
        self.text.clear();
        Ok(())
    }

    fn finish(mut self) -> Result<Rows> {
        if self.depth > 0 {
            return Err(Error::invalid(format!(
                "the input ends inside a list, on line {}, so it was cut short; copy it again with all its closing brackets",
                self.line
            )));
        }
        self.cut(false)?;
        Ok(self.rows)
    }
}

/// `Working...` is a title, but dots that stand for cells or rows mean that the matrix is not all there.
fn refuse_ellipsis(text: &str, line: usize) -> Result<()> {
    let words = || {
        text.split(|c: char| c.is_whitespace() || ",;|&".contains(c))
            .filter(|word| !word.is_empty())
    };
    let has_prose = words().any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 3);
    if has_prose || !words().any(|word| word == "..." || word == "…") {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "line {line} has `...`, so the matrix was printed with cells left out; in NumPy, use numpy.savetxt or numpy.set_printoptions(threshold=sys.maxsize)"
    )))
}

impl Rows {
    fn push(
        &mut self,
        text: &str,
        separator: Separator,
        line: usize,
        mut prose: bool,
    ) -> Result<()> {
        let after_prompt = dialect::without_prompt(text, separator)
            .filter(|rest| !prose && !rest.trim().is_empty());
        let (mut labels, mut spans) = (Vec::with_capacity(self.last_spans.len()), Vec::new());
        if !dialect::is_decoration(text) {
            for (start, cell) in dialect::split(after_prompt.unwrap_or(text), separator) {
                if labels.len() > limits::READ_SIDE + SLACK {
                    if cell.is_empty() {
                        continue;
                    }
                    return Err(too_large(&format!(
                        "over {} cells on line {line}",
                        limits::READ_SIDE
                    )));
                }
                prose |= cell.len() > LABEL_BYTES;
                labels.push(self.names.label(if cell.len() > LABEL_BYTES { "…" } else { cell }));
                spans.push((start, start + cell.len()));
            }
        }
        if labels.iter().all(|label| label.is_empty()) {
            self.empty_lines += 1;
            return if self.empty_lines > EMPTY_LINES { Err(super::no_matrix()) } else { Ok(()) };
        }
        if self.rows.len() > limits::READ_SIDE + SLACK {
            return Err(too_large(&format!("over {} rows", limits::READ_SIDE)));
        }
        let mut blank = None;
        if let (Separator::Space, Some(last)) = (separator, self.rows.last_mut()) {
            blank = blank_column(&spans, &self.last_spans);
            last.blank = blank_column(&self.last_spans, &spans).or(last.blank);
        }
        self.rows.push(Row {
            line,
            labels,
            excerpt: quoted(text.trim()),
            prompted: after_prompt.is_some(),
            prose,
            blank,
        });
        (self.last_spans, self.empty_lines) = (spans, 0);
        Ok(())
    }
}

/// The one cell of `full` that has no cell of `short` in its place.
fn blank_column(short: &[(usize, usize)], full: &[(usize, usize)]) -> Option<usize> {
    if short.len() + 1 != full.len() {
        return None;
    }
    let overlap = |(a, b): &(&(usize, usize), &(usize, usize))| a.0 < b.1 && b.0 < a.1;
    let column = short.iter().zip(full).take_while(overlap).count();
    short[column..].iter().zip(&full[column + 1..]).all(|pair| overlap(&pair)).then_some(column)
}
