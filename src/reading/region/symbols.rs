//! What the symbols of a region's file stand for. That depends on which others the file has.

use super::Spot;
use crate::error::{Error, Result};

pub(super) const FORM: &str = "write `#` for a cell, `X` for a hole, and `.` or a space outside";
/// Any one of these marks the cells. Where a file has none, `x` does, or else `X`.
pub(super) const CELLS: [char; 5] = ['#', '1', 'o', 'O', '*'];
pub(super) const CROSSES: [char; 2] = ['x', 'X'];
pub(super) const OUTSIDE: [char; 2] = ['.', '0'];

/// The one character that a field stands for, as `1.0` and `TRUE` do for `1`; `None` if it is no symbol.
pub(super) fn symbol_of(field: &str) -> Option<char> {
    let field = field.trim().trim_matches(['"', '\'']).trim();
    let mut characters = field.chars();
    match (characters.next(), characters.next()) {
        (None, _) => Some('.'),
        (Some(only), None) => Some(only).filter(|only| {
            CELLS.contains(only) || CROSSES.contains(only) || OUTSIDE.contains(only)
        }),
        // A mask that was a picture has 255.
        _ if field.eq_ignore_ascii_case("true") || field == "255" => Some('1'),
        _ if field.eq_ignore_ascii_case("false") => Some('0'),
        // `01` is two symbols.
        _ if !field.contains(['.', 'e', 'E']) => None,
        _ => match field.parse::<f64>().ok()? {
            0.0 => Some('0'),
            1.0 => Some('1'),
            _ => None,
        },
    }
}

/// The spots of a whole region, whose `symbols` are those of [`symbol_of`].
/// Messages name the `place` of a symbol by its index.
pub(super) fn spots(symbols: &[char], place: impl Fn(usize) -> String) -> Result<Vec<Spot>> {
    let cell = CELLS
        .into_iter()
        .chain(CROSSES)
        .find(|symbol| symbols.contains(symbol))
        .ok_or_else(no_cell)?;
    let is_rival = |other: &char| CELLS.contains(other) && !other.eq_ignore_ascii_case(&cell);
    if let Some(at) = symbols.iter().position(is_rival) {
        return Err(Error::invalid(format!(
            "{} has `{}` in a region of `{cell}`, which may be a cell or not; {FORM}",
            place(at),
            symbols[at]
        )));
    }
    let spot = |symbol: &char| match symbol {
        _ if OUTSIDE.contains(symbol) => Spot::Outside,
        _ if CROSSES.contains(symbol) && *symbol != cell => Spot::Hole,
        _ => Spot::Free,
    };
    Ok(symbols.iter().map(spot).collect())
}

pub(super) fn no_cell() -> Error {
    Error::invalid(format!("the region has no cell; {FORM}"))
}
