//! Reads rows that are lists in brackets, or strings in such a list.

use std::io::BufRead;

use super::brackets::{self, Token};
use super::separator::Separator;
use super::triples::numbers;
use crate::error::Result;
use crate::reading::frame::TextRows;

/// What makes one row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::reading) enum ListRow {
    /// `[[1, 1], [1, 0]]`
    List,
    /// `["aa", "a."]`
    String,
}

/// The rows, and the last line if the input ends inside a list.
pub(super) fn read(input: &mut dyn BufRead, row: ListRow) -> Result<(TextRows, Option<usize>)> {
    let mut rows = TextRows::default();
    let mut pairs = LoosePairs::default();
    let unclosed = brackets::for_each(input, |line, token| {
        if row == ListRow::List && pairs.end_a_piece(token) {
            rows.demote_line(line);
        }
        match (token, row) {
            (Token::List(text), ListRow::List) => push_list(&mut rows, line, text),
            (Token::List(text), ListRow::String) => {
                rows.push_gap();
                strings(text)
                    .try_for_each(|row| rows.push(line, row, Separator::Nothing.split(row)))
            }
            (Token::Outside(text), _) if !is_syntax(text) => rows.push_prose(line, text),
            (Token::OuterEnd | Token::LineEnd, _) => {
                rows.push_gap();
                Ok(())
            }
            (Token::Outside(_) | Token::Between(_), _) => Ok(()),
        }
    })?;
    Ok((rows, unclosed))
}

/// Counts the pairs of numbers on a line that no outer list holds. Three of them, as in
/// `(0, 1) (1, 0) (1, 1)`, are the cells of a piece and not rows.
#[derive(Default)]
struct LoosePairs {
    count: usize,
    is_outside: bool,
}

impl LoosePairs {
    fn end_a_piece(&mut self, token: Token<'_>) -> bool {
        let was_outside =
            std::mem::replace(&mut self.is_outside, matches!(token, Token::Outside(_)));
        match token {
            Token::List(text) if was_outside && numbers(text).count() == 2 => self.count += 1,
            Token::Outside(_) => {}
            Token::LineEnd => return std::mem::take(&mut self.count) == 3,
            _ => self.count = 0,
        }
        false
    }
}

fn push_list(rows: &mut TextRows, line: usize, text: &str) -> Result<()> {
    // OCaml's arrays have bars inside their brackets.
    let text = text.trim().trim_end_matches(',');
    let text = text.strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).unwrap_or(text);
    if text.starts_with('\'') && !text.contains("',") {
        // NumPy prints strings without commas, and one of them may be a space.
        return rows.push(line, text, strings(text).map(str::trim));
    }
    let mark = [',', ';'].into_iter().find(|&mark| text.contains(mark));
    rows.push(line, text, mark.map_or(Separator::Space, Separator::Char).split(text))
}

fn strings(list: &str) -> impl Iterator<Item = &str> {
    let quote = if list.trim_start().starts_with('"') { '"' } else { '\'' };
    list.split(quote).skip(1).step_by(2)
}

/// What a language prints around a list, and needs no note.
fn is_syntax(text: &str) -> bool {
    let text = text.trim_matches(|c: char| c.is_whitespace() || ",;()".contains(c));
    text.is_empty() || text == "array" || text.starts_with("dtype")
}
