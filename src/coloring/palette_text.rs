//! Reads a user's colors: from a typed list or a pasted address.

use super::Color;
use crate::error::Result;

pub(super) fn is_hex(word: &str, digits: usize) -> bool {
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
pub(super) fn parts(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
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
        let may_be_name = entry.chars().all(|c| c.is_alphabetic() || c == ' ');
        match (entry.parse::<Color>(), several) {
            (Ok(color), several) if may_be_name || several.is_err() => colors.push(color),
            (Err(error), Err(_)) => return Err(error),
            (_, several) => colors.extend(several?),
        }
    }
    Ok(colors)
}
