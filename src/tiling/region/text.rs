//! Reads a region from text: `#` is a cell, `X` a hole, and `.` or a space lies outside.

use super::cover::Spot;
use super::{Sketch, check_size};
use crate::error::{Error, Result};
use crate::limits;
use crate::words::quoted;

const FORM: &str = "write `#` for a cell, `X` for a hole, and `.` or a space outside";
/// What spreadsheets put between cells.
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

fn spot(symbol: &str) -> Option<Spot> {
    match symbol.trim().trim_matches('"').trim() {
        "#" => Some(Spot::Free),
        "X" | "x" => Some(Spot::Hole),
        "." | "" => Some(Spot::Outside),
        _ => None,
    }
}

/// The symbols of a line: its fields if it has separators, or else its characters.
fn symbols(line: &str, has_separators: bool) -> impl Iterator<Item = &str> {
    let fields = has_separators.then(|| line.trim_end_matches(is_padding).split(SEPARATORS));
    let characters = (!has_separators).then(|| line.trim_end().split_inclusive(|_| true));
    fields.into_iter().flatten().chain(characters.into_iter().flatten())
}

/// Whether most of a line is something other than a region's symbols, as in a title.
fn is_prose(line: &str) -> bool {
    let marks = || line.chars().filter(|&c| !is_padding(c));
    2 * marks().filter(|c| !"#Xx.".contains(*c)).count() > marks().count()
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c) || c == '"'
}

fn is_blank(line: &str) -> bool {
    line.chars().all(is_padding)
}

pub(super) fn read(text: &str) -> Result<Sketch> {
    if text.contains('\0') {
        return Err(Error::invalid("the file is neither text nor a PNG; save text as UTF-8"));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines = || (1..).zip(text.lines());
    let mut drawn =
        lines().filter(|(_, line)| !is_blank(line) && !is_prose(line)).map(|(number, _)| number);
    let first: usize = drawn.next().ok_or_else(|| {
        let Some((number, line)) = lines().find(|(_, line)| !is_blank(line)) else { return no_cell() };
        let line = quoted(line.trim());
        Error::invalid(format!(
            "no line is a row of a region, and line {number} is {line}; {FORM}, and nothing else in a row"
        ))
    })?;
    let last = drawn.last().unwrap_or(first);
    // Empty lines and spaces may yet turn out to part the rows and the cells.
    if last - first >= 2 * limits::READ_SIDE {
        return Err(super::too_large((last - first + 1) as u64, 1));
    }
    let mut notes = Vec::new();
    let mut around =
        lines().filter(|&(number, line)| !(first..=last).contains(&number) && !is_blank(line));
    if let Some((number, line)) = around.next() {
        let more =
            if around.next().is_some() { ", and the other text around the region" } else { "" };
        notes.push(format!("skipped line {number}, {}{more}", quoted(line.trim())));
    }

    let body = || lines().skip(first - 1).take(last - first + 1);
    let has_separators = body().any(|(_, line)| line.trim_end().contains(SEPARATORS));
    let mut rows = Vec::new();
    for (number, line) in body() {
        let unknown = |symbol: &str| {
            let advice = if has_separators {
                ", with one symbol between two separators, and no tabs to indent"
            } else {
                ""
            };
            Error::invalid(format!("line {number} has {}; {FORM}{advice}", quoted(symbol)))
        };
        let row = symbols(line, has_separators)
            .take(2 * limits::READ_SIDE + 1)
            .map(|symbol| spot(symbol).ok_or_else(|| unknown(symbol)));
        rows.push(row.collect::<Result<Vec<Spot>>>()?);
    }

    // A piece needs two lines side by side. Where no two are, the gaps only part the symbols.
    if rows.len() > 2 && body().all(|(number, line)| is_blank(line) == ((number - first) % 2 == 1))
    {
        rows = rows.into_iter().step_by(2).collect();
        notes.push("skipped the empty line between each two rows".to_owned());
    }
    let is_spaced = |parity: usize| {
        body().all(|(_, line)| line.chars().skip(1 - parity).step_by(2).all(char::is_whitespace))
    };
    if let Some(parity) = [0, 1].into_iter().find(|&parity| !has_separators && is_spaced(parity)) {
        rows.iter_mut()
            .for_each(|row| *row = row.iter().copied().skip(parity).step_by(2).collect());
    }

    let cols = rows.iter().map(Vec::len).max().unwrap_or(0);
    let extent = check_size(rows.len() as u64, cols as u64)?;
    rows.iter_mut().for_each(|row| row.resize(cols, Spot::Outside));
    let spots = rows.concat();
    if !spots.contains(&Spot::Free) {
        return Err(no_cell());
    }
    Ok(Sketch { extent, spots, notes })
}

fn no_cell() -> Error {
    Error::invalid(format!("the region has no cell; {FORM}"))
}
