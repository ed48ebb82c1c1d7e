//! A number of tilings, or the number of one among them.

use std::fmt;
use std::iter::Sum;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::error::{Error, Result};
use crate::limits;
use crate::random;
use crate::words::{grouped, quoted};

/// A whole number of any size. It prints as its decimal digits.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(super) BigUint);

impl Count {
    /// `None` if it is too large.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// Its digits in base 256, the lowest first.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.0 == BigUint::ZERO
    }

    /// With commas between its thousands, unless it is too long to be read anyway.
    pub(crate) fn grouped(&self) -> String {
        self.to_u64().map_or_else(|| self.to_string(), grouped)
    }
}

impl<'a> Sum<&'a Self> for Count {
    fn sum<I: Iterator<Item = &'a Self>>(counts: I) -> Self {
        Self(counts.map(|count| &count.0).sum())
    }
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.trim();
        let is_number = digits.len() <= limits::COUNT_DIGITS
            && digits.bytes().all(|byte| byte.is_ascii_digit());
        let number = is_number.then(|| digits.parse().ok()).flatten();
        number
            .map(Self)
            .ok_or_else(|| Error::invalid(format!("{} is not a whole number", quoted(text))))
    }
}

/// Draw number `index` of the sequence `seed`, uniform in `0..bound`. What a seed means depends on it.
pub(super) fn random_below(seed: u64, index: u64, bound: &BigUint) -> BigUint {
    // With 128 bits to spare, no number is likelier than another by over one part in 2^128.
    let seed = random::below(seed, index, u64::MAX);
    let words = (0..bound.bits() / 32 + 5).map(|word| random::below(seed, word, 1 << 32) as u32);
    BigUint::new(words.collect()) % bound
}
