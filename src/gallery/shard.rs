//! One share of a gallery's work.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::selection::part;
use crate::words::quoted;

/// One of several even, fixed shares of a gallery. As text it is `I/N`, with I from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    pub(super) index: u64,
    pub(super) count: u64,
}

impl Shard {
    /// Share number `index`, from 1, of `count`.
    pub fn new(index: u64, count: u64) -> Result<Self> {
        if index == 0 || index > count {
            return Err(Error::invalid(format!(
                "there is no shard {index}/{count}; in I/N, I runs from 1 to N"
            )));
        }
        Ok(Self { index, count })
    }

    /// Neighbors stay together, since their pictures have the most in common.
    pub(super) fn of(self, total: u64) -> Range<u64> {
        part(total, self.index - 1, self.count)
    }
}

/// The whole gallery.
impl Default for Shard {
    fn default() -> Self {
        Self { index: 1, count: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text
            .split_once('/')
            .map(|(index, count)| (index.trim().parse(), count.trim().parse()))
        {
            Some((Ok(index), Ok(count))) => Self::new(index, count),
            _ => Err(Error::invalid(format!(
                "{} is not a shard; write I/N, as in 3/8",
                quoted(text)
            ))),
        }
    }
}
