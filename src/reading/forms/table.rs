//! Reads text that has one row a line.

use std::io::BufRead;

use super::lines::{self, Cleaner};
use super::separator::Separator;
use crate::error::Result;
use crate::reading::frame::TextRows;
use crate::tiling::Roles;

pub(super) fn read(
    input: &mut dyn BufRead,
    separator: Separator,
    roles: &Roles,
) -> Result<TextRows> {
    let mut rows = TextRows::default();
    let has_dots = separator == Separator::Nothing && roles.given().any(|(_, label)| label == ".");
    let cleaner = if has_dots { Cleaner::keeping_dots() } else { Cleaner::default() };
    lines::for_each(input, cleaner, |line, text| {
        if separator == Separator::Char('&') {
            let text = without_latex(text);
            rows.push(line, &text, separator.split(&text))
        } else {
            rows.push(line, text, separator.split(text))
        }
    })?;
    Ok(rows)
}

/// Reads rows that each have a caption, such as `Row 3:` or `[INFO]`. Other lines are prose.
pub(super) fn read_captioned(input: &mut dyn BufRead, separator: Separator) -> Result<TextRows> {
    let mut rows = TextRows::default();
    lines::for_each(input, Cleaner::default(), |line, text| match after_caption(text) {
        Some(cells) => rows.push(line, text, separator.split(cells)),
        None => rows.push_prose(line, text),
    })?;
    Ok(rows)
}

fn after_caption(line: &str) -> Option<&str> {
    let (caption, rest) =
        line.rsplit_once([':', '：', '?', '>', '=']).or_else(|| line.split_once(']'))?;
    (caption.contains(char::is_alphabetic) && !rest.trim().is_empty()).then_some(rest)
}

/// A line without LaTeX's row end, rules and math marks.
fn without_latex(line: &str) -> String {
    let row = line.split("\\\\").next().unwrap_or_default();
    let marks = ["$", "\\hline", "\\toprule", "\\midrule", "\\bottomrule"];
    let row = marks.iter().fold(row.to_owned(), |row, mark| row.replace(mark, ""));
    let is_command = row.trim_start().starts_with('\\') && !row.contains('&');
    if is_command { String::new() } else { row }
}
