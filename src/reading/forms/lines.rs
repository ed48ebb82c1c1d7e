//! Streams a text line by line, without the marks that terminals and web pages add.

use std::borrow::Cow;
use std::io::BufRead;

use crate::error::{Error, Result};
use crate::limits;
use crate::reading::{no_matrix, open, too_large};

/// The longest row: the widest matrix with the longest labels, and some room beside it.
const ROW_BYTES: usize = limits::LABEL_BYTES * limits::READ_ROW_CELLS;
/// Lines in a row that hold nothing. A spreadsheet may save about a million.
const EMPTY_LINES: usize = 1 << 21;

/// Calls `visit` with the number and the cleaned text of each line.
pub(super) fn for_each(
    input: &mut dyn BufRead,
    mut cleaner: Cleaner,
    mut visit: impl FnMut(usize, &str) -> Result<()>,
) -> Result<()> {
    let mut end_line = |number: usize, bytes: &[u8]| {
        let line = cleaner.clean(bytes, number)?;
        // HTML's line breaks have become `\n`.
        line.strip_suffix('\n').unwrap_or(&line).split('\n').try_for_each(|row| visit(number, row))
    };
    let (mut line, mut number, mut after_return) = (Vec::new(), 1, false);
    loop {
        let chunk = input.fill_buf()?;
        if chunk.is_empty() {
            return end_line(number, &line);
        }
        let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        line.extend(&chunk[..end.unwrap_or(chunk.len())]);
        check_length(&line, number)?;
        if let Some(end) = end {
            let completes_crlf = after_return && line.is_empty() && chunk[end] == b'\n';
            after_return = chunk[end] == b'\r';
            if !completes_crlf {
                end_line(number, &line)?;
                line.clear();
                number += 1;
            }
        }
        let used = end.map_or(chunk.len(), |end| end + 1);
        input.consume(used);
    }
}

pub(super) fn check_length(row: &[u8], line: usize) -> Result<()> {
    if row.len() > ROW_BYTES {
        return Err(too_large(&format!("a row of over {} kB on line {line}", ROW_BYTES / 1000)));
    }
    Ok(())
}

/// Turns each stretch of the input into plain text, and refuses what no form can read.
#[derive(Default)]
pub(super) struct Cleaner {
    empty_lines: usize,
    keeps_dots: bool,
}

impl Cleaner {
    /// For a text in which `...` is three cells, and not a sign that cells were left out.
    pub(super) fn keeping_dots() -> Self {
        Self { keeps_dots: true, ..Self::default() }
    }

    pub(super) fn clean<'a>(&mut self, bytes: &'a [u8], line: usize) -> Result<Cow<'a, str>> {
        if bytes.iter().any(|&byte| open::is_binary(byte)) {
            return Err(open::binary());
        }
        let is_empty = bytes.iter().all(|byte| b" \t,;".contains(byte));
        self.empty_lines = if is_empty { self.empty_lines + 1 } else { 0 };
        if self.empty_lines > EMPTY_LINES {
            return Err(no_matrix());
        }
        let mut text = String::from_utf8_lossy(bytes);
        if !text.is_ascii() || text.contains(['\x1b', '\x1a']) {
            text = without_terminal_codes(&text)
                .replace(['\x1a', '\u{feff}', '\u{200b}', '\u{fe0f}'], "")
                .replace(['│', '┃', '║'], "|")
                .replace('\u{2212}', "-")
                .into();
        }
        if text.contains('<') || text.contains("&nbsp;") {
            text = without_html(&text).into();
        }
        if !self.keeps_dots {
            refuse_ellipsis(&text, line)?;
        }
        Ok(text)
    }
}

fn without_terminal_codes(line: &str) -> String {
    let mut parts = line.split('\x1b');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        text += part.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, rest)| rest);
    }
    text
}

/// Only these exact spellings count as HTML, since `<`, `>` and `&` may be labels.
fn without_html(line: &str) -> String {
    const MEANINGS: [(&str, &str); 9] = [
        ("<br>", "\n"),
        ("<br/>", "\n"),
        ("<br />", "\n"),
        ("</br>", "\n"),
        ("<BR>", "\n"),
        ("</p>", "\n"),
        ("<p>", ""),
        ("<pre>", ""),
        ("</pre>", ""),
    ];
    let spaced = line.trim_end().replace("&nbsp;", " ");
    MEANINGS.iter().fold(spaced, |text, (tag, meaning)| text.replace(tag, meaning))
}

/// `Working...` is a title, but dots that stand for cells or rows mean that the matrix is not all there.
fn refuse_ellipsis(text: &str, line: usize) -> Result<()> {
    const ELLIPSES: [&str; 3] = ["...", "…", "⋮"];
    if !ELLIPSES.iter().any(|dots| text.contains(dots)) {
        return Ok(());
    }
    let words = || text.split(|c: char| c.is_whitespace() || ",;|&".contains(c));
    let has_prose = words().any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 3);
    if has_prose || !words().any(|word| ELLIPSES.contains(&word)) {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "line {line} has `...`, so the matrix was printed with cells left out; print it row by row, or in NumPy, use numpy.savetxt or numpy.set_printoptions(threshold=sys.maxsize)"
    )))
}
