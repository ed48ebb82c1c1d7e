//! Streams a text as its innermost lists and the text between them.

use std::io::BufRead;

use super::lines::{self, Cleaner};
use crate::error::Result;

#[derive(Debug, Clone, Copy)]
pub(super) enum Token<'a> {
    /// The inside of an innermost list, or a row of `[1 1; 1 0]`. It may span lines.
    List(&'a str),
    /// Text between the lists of an outer list, mostly commas.
    Between(&'a str),
    /// Text outside all lists, up to the next list or the end of its line.
    Outside(&'a str),
    /// The end of a list of lists.
    OuterEnd,
    /// The end of a line that lies outside all lists.
    LineEnd,
}

/// Calls `visit` with each token and its first line. Gives the last line if a list is still open.
pub(super) fn for_each(
    input: &mut dyn BufRead,
    visit: impl FnMut(usize, Token<'_>) -> Result<()>,
) -> Result<Option<usize>> {
    let mut scanner = Scanner {
        visit,
        cleaner: Cleaner::default(),
        text: Vec::new(),
        line: 1,
        first_line: 1,
        previous: 0,
        depth: 0,
        is_innermost: false,
        has_rows: false,
        calls: 0,
    };
    loop {
        let chunk = input.fill_buf()?;
        if chunk.is_empty() {
            let unclosed = (scanner.depth > 0).then_some(scanner.line);
            scanner.feed(b'\n')?;
            return Ok(unclosed);
        }
        chunk.iter().try_for_each(|&byte| scanner.feed(byte))?;
        let count = chunk.len();
        input.consume(count);
        lines::check_length(&scanner.text, scanner.first_line)?;
    }
}

struct Scanner<V> {
    visit: V,
    cleaner: Cleaner,
    text: Vec<u8>,
    line: usize,
    /// Where `text` began.
    first_line: usize,
    previous: u8,
    depth: usize,
    /// No list has been closed since the last one was opened.
    is_innermost: bool,
    /// A semicolon has ended a row of the innermost list.
    has_rows: bool,
    /// Open parentheses that belong to a call, such as `np.int64(`, and not to a list.
    calls: usize,
}

impl<V: FnMut(usize, Token<'_>) -> Result<()>> Scanner<V> {
    #[inline]
    fn feed(&mut self, byte: u8) -> Result<()> {
        const ESCAPE: u8 = 0x1b;
        let previous = std::mem::replace(&mut self.previous, byte);
        match byte {
            b'\n' if previous == b'\r' => {}
            b'\n' | b'\r' => {
                self.line += 1;
                if self.is_innermost {
                    self.text.push(b' ');
                } else {
                    self.cut(false)?;
                    if self.depth == 0 {
                        (self.visit)(self.line - 1, Token::LineEnd)?;
                    }
                }
            }
            b'(' if previous.is_ascii_alphanumeric() => {
                self.calls += 1;
                self.text.push(byte);
            }
            b')' if self.calls > 0 => {
                self.calls -= 1;
                self.text.push(byte);
            }
            b'[' | b'{' | b'(' if previous != ESCAPE => {
                self.cut(false)?;
                self.depth += 1;
                (self.is_innermost, self.has_rows, self.calls) = (true, false, 0);
            }
            b']' | b'}' | b')' if self.depth > 0 => {
                self.cut(self.is_innermost)?;
                if !self.is_innermost || self.has_rows {
                    (self.visit)(self.line, Token::OuterEnd)?;
                }
                self.depth -= 1;
                self.is_innermost = false;
            }
            b';' if self.is_innermost && self.ends_row() => {
                self.has_rows = true;
                self.cut(true)?;
            }
            _ => self.text.push(byte),
        }
        Ok(())
    }

    /// A first semicolon ends a row in `[1 1; 1 0]`, but only a cell in `[1; 1]`.
    fn ends_row(&self) -> bool {
        let since_semicolon = self.text.rsplit(|&byte| byte == b';').next().unwrap_or_default();
        since_semicolon.len() == self.text.len()
            && since_semicolon.trim_ascii().iter().any(|byte| b" \t,".contains(byte))
    }

    /// Hands over the text collected so far.
    fn cut(&mut self, is_list: bool) -> Result<()> {
        let line = std::mem::replace(&mut self.first_line, self.line);
        let text = self.cleaner.clean(&self.text, line)?;
        let token = match (is_list, self.depth) {
            (true, _) => Token::List(&text),
            (false, 0) => Token::Outside(&text),
            (false, _) => Token::Between(&text),
        };
        (self.visit)(line, token)?;
        self.text.clear();
        Ok(())
    }
}
