//! TeX math between dollar signs.

mod commands;
mod formula;
mod grammar;

pub(super) use formula::Formula;

use crate::error::{Error, Result};
use crate::words::quoted;

/// A stretch of a text that may have math.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Span {
    Prose(String),
    /// Without its dollar signs.
    Math(String),
}

/// The byte at which each formula's opening and closing dollar sign stand. `\$` is no such sign.
pub(crate) fn delimiters(text: &str) -> Vec<usize> {
    let mut places = Vec::new();
    let mut bytes = text.bytes().enumerate().peekable();
    while let Some((at, byte)) = bytes.next() {
        let is_in_math = places.len() % 2 == 1;
        match byte {
            b'\\' => drop(bytes.next_if(|&(_, next)| next == b'$' || is_in_math)),
            b'$' => places.push(at),
            _ => {}
        }
    }
    places
}

/// Whether two dollar signs in `text` belong to numbers, and not to each other.
pub(crate) fn has_prices(text: &str) -> bool {
    delimiters(text).as_chunks().0.iter().any(|&pair| are_prices(text, pair))
}

/// As in `$5 and $10`, or `5$ and 10$`.
fn are_prices(text: &str, [first, second]: [usize; 2]) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let begins_number = |at: usize| text[at + 1..].starts_with(is_digit);
    let ends_number = |at: usize| text[..at].ends_with(is_digit);
    let between = &text[first + 1..second];
    !between.contains(['\\', '^', '_'])
        && ((begins_number(first) && begins_number(second))
            || (ends_number(first) && ends_number(second) && between.starts_with([' ', ','])))
}

/// Cuts `text` at its dollar signs, but for those of prices.
pub(crate) fn spans(text: &str) -> Result<Vec<Span>> {
    let places = delimiters(text);
    let (pairs, []) = places.as_chunks() else {
        return Err(Error::invalid(format!(
            "a `$` in {} has no partner on its line; close the math, or write `\\$` for a dollar sign",
            quoted(text)
        )));
    };
    let prose = |text: &str| Span::Prose(text.replace("\\$", "$"));
    let (mut spans, mut done) = (Vec::new(), 0);
    for &[open, close] in pairs.iter().filter(|&&pair| !are_prices(text, pair)) {
        spans.extend([prose(&text[done..open]), Span::Math(text[open + 1..close].to_owned())]);
        done = close + 1;
    }
    spans.push(prose(&text[done..]));
    spans.retain(|span| *span != prose(""));
    Ok(spans)
}

/// Fails if any math in `text` cannot be typeset.
pub(crate) fn check_math(text: &str) -> Result<()> {
    spans(text)?.iter().try_for_each(|span| match span {
        Span::Math(source) => Formula::new(source).map(drop),
        Span::Prose(_) => Ok(()),
    })
}

/// A formula for where only characters can stand, such as a window's title: `2^k×2^k`. It has no bars
/// and no roots, and so is only a likeness.
pub(crate) fn in_characters(source: &str) -> Result<String> {
    /// In ems: a smaller glyph that is this far off the baseline is raised or lowered.
    const OFF_BASELINE: f64 = 0.1;
    let formula = Formula::new(source)?;
    let (mut text, mut last_sign) = (String::new(), "");
    for glyph in &formula.glyphs {
        let sign = match glyph.at.y {
            _ if glyph.scale >= 1.0 => "",
            y if y < -OFF_BASELINE => "^",
            y if y > OFF_BASELINE => "_",
            _ => "",
        };
        if sign != last_sign {
            text += sign;
        }
        text += &formula.characters[glyph.source.clone()];
        last_sign = sign;
    }
    Ok(text)
}

/// Whether `text` has a pair of dollar signs that is unlikely to be two prices.
pub(crate) fn looks_like_math(text: &str) -> bool {
    delimiters(text).as_chunks().0.iter().any(|&[open, close]| {
        let between = &text[open + 1..close];
        between.contains(['\\', '^', '_']) || between.starts_with(char::is_alphabetic)
    })
}
