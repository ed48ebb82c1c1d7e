//! Names that users type, and numbers and lists as messages print them.

use std::ffi::OsStr;

use crate::error::{Error, Result};
use crate::message::{CLOSING, OPENING};

/// The name of an option, and its value as a user would type it.
pub(crate) type Argument = (&'static str, String);

/// Declares an enum whose variants users name by a keyword, with `Display` and `FromStr`.
macro_rules! keywords {
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident as $what:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $word:literal $(| $alias:literal)*,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        $vis enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $crate::words::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::words::Keyword::word(*self))
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> Result<Self, $crate::error::Error> {
                match text.trim().to_ascii_lowercase().as_str() {
                    $($word $(| $alias)* => Ok(Self::$variant),)+
                    _ => Err($crate::words::unknown($what, text, &[$($word),+])),
                }
            }
        }
    };
}
pub(crate) use keywords;

/// An enum declared by [`keywords!`].
pub(crate) trait Keyword: Copy + 'static {
    const ALL: &'static [Self];
    fn word(self) -> &'static str;
}

/// `names` have spaces between them.
pub(crate) fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

/// The known name that is the fewest edits from `typed`, if it is near enough to be meant: it holds
/// what was typed or begins it, or differs in at most a third of the letters.
pub(crate) fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed: String = typed.trim().to_lowercase().chars().take(40).collect();
    let most_edits = (typed.chars().count() / 3).max(1);
    let distance = |name: &'a str| {
        let lower = name.to_lowercase();
        let is_part = typed.len().min(lower.len()) > 2
            && (lower.contains(&typed) || typed.starts_with(&lower));
        let edits = strsim::damerau_levenshtein(&typed, &lower);
        let rank = if is_part { edits.min(2) } else { edits };
        (is_part || edits <= most_edits).then_some(((rank, edits), name))
    };
    let near = known.iter().copied().filter_map(distance);
    near.min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

/// The error for a name that is not among `known`, which it lists if they are few.
pub(crate) fn unknown(what: &str, typed: &str, known: &[&str]) -> Error {
    unknown_among(what, typed, known, |name| format!("`{name}`"))
}

/// The same for the name of an option, which each front end spells in its own way.
pub(crate) fn unknown_key(what: &str, typed: &str, known: &[&str]) -> Error {
    unknown_among(what, typed, known, |name| format!("‹+{name}›"))
}

fn unknown_among(what: &str, typed: &str, known: &[&str], spell: fn(&str) -> String) -> Error {
    let choices = (known.len() <= 16).then(|| known.join(", "));
    let remedy = match (nearest(typed, known).map(spell), choices) {
        (Some(name), Some(choices)) => format!("the nearest is {name} (choices: {choices})"),
        (Some(name), None) => format!("the nearest is {name}"),
        (None, Some(choices)) => format!("the choices are {choices}"),
        (None, None) => format!("the manual lists every {what}"),
    };
    Error::invalid(format!("unknown {what} {}; {remedy}", quoted(typed)))
}

/// Users' text in a message: short, and without control characters that a terminal would obey.
pub(crate) fn quoted(text: &str) -> String {
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let start: String = text.chars().take(60).map(printable).collect();
    format!("`{}{}`", shown(start), if text.chars().nth(60).is_some() { "..." } else { "" })
}

/// Users' text or a path in a message, where it must not pass for a placeholder.
pub(crate) fn shown(text: impl std::fmt::Display) -> String {
    text.to_string().replace(OPENING, "<").replace(CLOSING, ">")
}

/// Text for an element or a quoted attribute, in XML or HTML.
pub(crate) fn escaped_xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A value as text. Only the name of a file may be anything else.
pub(crate) fn utf8(value: &OsStr) -> Result<&str> {
    value.to_str().ok_or_else(|| {
        Error::invalid(format!(
            "{} is not UTF-8; type it in that encoding",
            quoted(&value.to_string_lossy())
        ))
    })
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    let digits = number.to_string();
    if digits.len() <= 3 {
        return digits;
    }
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 piece`, `1,365 pieces`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A number of bytes to three digits or so, in decimal units.
pub(crate) fn bytes(count: u64) -> String {
    let units = ["bytes", "kB", "MB", "GB", "TB", "PB", "EB"];
    let power = count.max(1).ilog10() / 3;
    let value = count as f64 / 1000f64.powi(power as i32);
    format!("{value:.*} {}", usize::from(power > 0 && value < 100.0), units[power as usize])
}

/// Exactly `N` whole numbers with commas between them; `form` shows what is expected.
pub(crate) fn numbers<const N: usize>(text: &str, form: &str) -> Result<[u32; N]> {
    let bare = text.trim().trim_start_matches('(').trim_end_matches(')');
    let parsed: Option<Vec<u32>> = bare.split(',').map(|part| part.trim().parse().ok()).collect();
    parsed.and_then(|list| list.try_into().ok()).ok_or_else(|| {
        Error::invalid(format!(
            "{} is not {form}, in whole numbers from 0 to {}",
            quoted(text),
            u32::MAX
        ))
    })
}

/// `7` or `3-9` as its first and last number.
pub(crate) fn span(text: &str) -> Result<(u64, u64)> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok((first, last)),
        _ => Err(Error::invalid(format!(
            "{} is not a number or a rising range such as 3-9",
            quoted(text)
        ))),
    }
}

/// `a` for 0, up to `z`, and then `aa`, `ab`.
pub(crate) fn letters(index: u32) -> String {
    let last = char::from(b'a' + (index % 26) as u8);
    format!("{}{last}", if index < 26 { String::new() } else { letters(index / 26 - 1) })
}
