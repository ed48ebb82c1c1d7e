//! Reads a user's colors: from a typed list, a pasted address, or a palette's file.

use super::Color;
use crate::error::{Error, Result};
use crate::words::quoted;

const FORM: &str = "write one color a line, such as #4477aa, or save a GIMP palette (.gpl)";

fn is_hex(word: &str, digits: usize) -> bool {
    word.len() == digits && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Hex colors joined by hyphens, alone or at the end of an address; `None` if `text` is not that.
pub(super) fn joined_by_hyphens(text: &str) -> Option<Vec<Color>> {
    let mut text = text.trim();
    if text.contains('/') {
        text = text.split('?').next()?.trim_end_matches('/').rsplit('/').next()?;
    }
    let words = || text.split('-').map(|word| word.trim().trim_start_matches('#'));
    let is_joined = text.contains('-') && words().all(|word| is_hex(word, 6) || is_hex(word, 3));
    is_joined.then(|| words().map(|word| word.parse().ok()).collect())?
}

/// The parts of `text` between those `separators` that are not within `rgb(...)`.
fn parts(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut is_inside = false;
    let parts = text.split(|c| {
        is_inside = (is_inside || c == '(') && c != ')';
        !is_inside && is_separator(c)
    });
    parts.filter(|part| !part.trim().is_empty()).collect()
}

/// Colors with commas, semicolons or spaces between them.
pub(super) fn list(text: &str) -> Result<Vec<Color>> {
    let mut colors = Vec::new();
    for entry in parts(text.trim().trim_matches(['[', ']']), |c| ",;\n".contains(c)) {
        let several = parts(entry, char::is_whitespace)
            .into_iter()
            .map(str::parse)
            .collect::<Result<Vec<Color>>>();
        // `light blue` is one color, and `f00 0f0` two.
        match (several, entry.parse::<Color>()) {
            (Ok(several), _) if !entry.trim().chars().all(|c| c.is_alphabetic() || c == ' ') => {
                colors.extend(several)
            }
            (_, Ok(color)) => colors.push(color),
            (Ok(several), _) => colors.extend(several),
            (_, Err(error)) => return Err(error),
        }
    }
    Ok(colors)
}

/// The colors of a file, and a note on the first line that was skipped as a title.
pub(super) fn file(text: &str) -> Result<(Vec<Color>, Option<String>)> {
    if text.contains('\0') {
        return Err(Error::invalid(format!("the file is no text; {FORM}")));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_gimp = text
        .lines()
        .any(|line| line.trim().trim_matches('"').to_ascii_lowercase().starts_with("gimp palette"));
    let (mut colors, mut note, mut last_name) = (Vec::new(), None, None);
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.trim();
        let at_line = |error: Error| error.within(format_args!("line {number}"));
        match if is_gimp { gimp_line(line) } else { any_line(line) }.map_err(at_line)? {
            Line::Colors(_) if let Some((number, name)) = last_name => {
                return Err(Error::invalid(format!(
                    "line {number}, {}, may be a color or the name of the next one; remove it, or write its color as the others are",
                    quoted(name)
                )));
            }
            Line::Colors(more) => colors.extend(more),
            Line::Names(more) => {
                colors.extend(more);
                last_name = Some((number, line));
            }
            Line::Comment => {}
            Line::Text if colors.is_empty() => {
                note.get_or_insert_with(|| {
                    format!("skipped line {number} of the palette, {}", quoted(line))
                });
            }
            Line::Text => return Err(at_line(no_color(line))),
        }
    }
    if colors.is_empty() {
        return Err(Error::invalid(format!("the file has no color; {FORM}")));
    }
    Ok((colors, note))
}

enum Line {
    Colors(Vec<Color>),
    /// Colors by their names in CSS.
    Names(Vec<Color>),
    Comment,
    /// A title or a header, if no color came before it.
    Text,
}

fn no_color(line: &str) -> Error {
    Error::invalid(format!("{} is not a color; {FORM}", quoted(line)))
}

fn words(line: &str) -> Vec<&str> {
    parts(line, |c| c.is_whitespace() || ",;:|=\"'[]{}".contains(c))
}

/// Red, green and blue, and then a name, which may be anything.
fn gimp_line(line: &str) -> Result<Line> {
    let words = words(line);
    let is_header = |word: &str| {
        ["gimp", "name", "columns", "channels"].iter().any(|key| word.eq_ignore_ascii_case(key))
    };
    match words.first() {
        Some(first) if first.starts_with(|c: char| c.is_ascii_digit()) => {
            match components(&words) {
                Some(color) => Ok(Line::Colors(vec![color])),
                None => Err(Error::invalid(format!(
                    "{} is not red, green and blue; write three numbers from 0 to 255",
                    quoted(line)
                ))),
            }
        }
        Some(first) if !first.starts_with('#') && !is_header(first) => Ok(Line::Text),
        _ => Ok(Line::Comment),
    }
}

/// The color of the first three words, if they are numbers from 0 to 255.
fn components(words: &[&str]) -> Option<Color> {
    let [red, green, blue] = words.first_chunk()?.map(|word| word.parse().ok());
    Some(Color::rgb(red?, green?, blue?))
}

/// Colors in the surest spelling that the line has. The rest of it is their names.
fn any_line(line: &str) -> Result<Line> {
    let words = words(line);
    let is_number = |word: &&str| word.parse::<f64>().is_ok();
    let is_marked = |word: &&str| match word.strip_prefix('#') {
        Some(digits) => {
            is_hex(digits, 6) || is_hex(digits, 3) || digits.contains(|c: char| c.is_ascii_digit())
        }
        None => {
            ["rgb", "hsl", "hwb", "lab", "lch", "okl", "color("]
                .iter()
                .any(|name| word.to_ascii_lowercase().starts_with(name))
                && word.contains(|c: char| c.is_ascii_digit())
                && word.ends_with(')')
        }
    };
    let is_bare = |word: &&str| is_hex(word.trim_start_matches("0x"), 6);
    let is_remark = ["# ", "//", "/*", "; "].iter().any(|start| line.starts_with(start));
    if is_remark || !line.contains(char::is_alphanumeric) {
        return Ok(Line::Comment);
    }
    if let Some(colors) = joined_by_hyphens(line.trim_matches(['"', ',', ';'])) {
        return Ok(Line::Colors(colors));
    }
    for is_color in [&is_marked as &dyn Fn(&&str) -> bool, &is_bare] {
        if words.iter().any(is_color) {
            return words
                .into_iter()
                .filter(is_color)
                .map(str::parse)
                .collect::<Result<_>>()
                .map(Line::Colors);
        }
    }
    let numbers: Vec<&str> = words.iter().copied().filter(is_number).collect();
    if numbers.len() == 3 {
        return components(&numbers)
            .map(|color| Line::Colors(vec![color]))
            .ok_or_else(|| no_color(line));
    }
    // Eight digits may begin or end with the opacity, and a spreadsheet drops the first zeros of six.
    let is_slip = numbers.len() > 3
        || words.iter().all(|word| {
            is_number(word)
                || (word.len() > 3
                    && word.contains(|c: char| c.is_ascii_digit())
                    && word.len() <= 8)
        });
    match list(&line.replace(['\t', '|'], ",")) {
        _ if is_slip => Err(no_color(line)),
        Ok(colors) => Ok(Line::Names(colors)),
        Err(_) if line.starts_with('#') => Ok(Line::Comment),
        Err(_) => Ok(Line::Text),
    }
}
