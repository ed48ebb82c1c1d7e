//! The pieces that a picture picks out.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::words;

/// Pieces to pick out, by number or by level, while the rest fade.
///
/// It parses from numbers and ranges with commas between them: `1,5-9`, `level:2`, `21,level:1-2`.
/// Numbers come before levels. `none` picks nothing and fades nothing.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Highlight {
    pub(crate) numbers: Vec<RangeInclusive<u64>>,
    pub(crate) levels: Vec<RangeInclusive<u64>>,
}

impl Highlight {
    /// The pieces with these numbers.
    pub fn numbers(numbers: RangeInclusive<u64>) -> Self {
        Self { numbers: unless_empty(numbers), levels: Vec::new() }
    }

    /// The pieces of these levels.
    pub fn levels(levels: RangeInclusive<u32>) -> Self {
        Self {
            numbers: Vec::new(),
            levels: unless_empty(u64::from(*levels.start())..=u64::from(*levels.end())),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.numbers.is_empty() && self.levels.is_empty()
    }

    /// Whether it picks a piece of a board with that many levels and pieces.
    pub(crate) fn picks_any(&self, levels: u32, pieces: u64) -> bool {
        let reaches = |ranges: &[RangeInclusive<u64>], last: u64| {
            ranges.iter().any(|range| *range.start() <= last && *range.end() >= 1)
        };
        reaches(&self.levels, levels.into()) || reaches(&self.numbers, pieces)
    }

    /// Whether it picks all of these `numbers`, or none. `None` if it may pick only some.
    pub(crate) fn picks_numbers(&self, numbers: RangeInclusive<u64>) -> Option<bool> {
        let (first, last) = numbers.into_inner();
        let mut meeting = self
            .numbers
            .iter()
            .filter(|range| *range.start() <= last && first <= *range.end())
            .peekable();
        if meeting.peek().is_none() {
            return Some(false);
        }
        meeting.any(|range| *range.start() <= first && last <= *range.end()).then_some(true)
    }

    pub(crate) fn picks(&self, level: u32, number: impl Fn() -> Option<u64>) -> bool {
        let within = |ranges: &[RangeInclusive<u64>], value: u64| {
            ranges.iter().any(|range| range.contains(&value))
        };
        within(&self.levels, level.into())
            || (!self.numbers.is_empty()
                && number().is_some_and(|number| within(&self.numbers, number)))
    }
}

fn unless_empty(range: RangeInclusive<u64>) -> Vec<RangeInclusive<u64>> {
    if range.is_empty() { Vec::new() } else { vec![range] }
}

impl fmt::Display for Highlight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |prefix: &str, range: &RangeInclusive<u64>| match range.clone().into_inner() {
            (first, last) if first == last => format!("{prefix}{first}"),
            (first, last) => format!("{prefix}{first}-{last}"),
        };
        let numbers = self.numbers.iter().map(|range| show("", range));
        let parts: Vec<String> =
            numbers.chain(self.levels.iter().map(|range| show("level:", range))).collect();
        f.write_str(&if parts.is_empty() { "none".to_owned() } else { parts.join(",") })
    }
}

impl FromStr for Highlight {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (text, mut highlight) = (text.trim().to_ascii_lowercase(), Self::default());
        if text == "none" {
            return Ok(highlight);
        }
        for part in text.split(',') {
            let (list, span) = match part.trim().strip_prefix("level") {
                Some(span) => (&mut highlight.levels, span.trim_start_matches(['s', ':', '='])),
                None if highlight.levels.is_empty() => (&mut highlight.numbers, part),
                None => {
                    return Err(Error::invalid(format!(
                        "{} after a level may be a level or a piece; put `level:` before each level, and the pieces first",
                        words::quoted(part)
                    )));
                }
            };
            let (first, last) = words::span(span)
                .map_err(|error| error.followed_by("write a list such as 1,5-9,level:2"))?;
            list.push(first..=last);
        }
        Ok(highlight)
    }
}
