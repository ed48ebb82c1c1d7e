//! The date that a PDF/X file states.

use std::fmt;

/// The last second of the year 9999. PDF gives a year four digits.
const LAST_SECOND: u64 = 253_402_300_799;

/// A moment in UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
    pub hour: u8,
    pub minute: u8,
    pub second: u8,
}

impl Date {
    /// The moment that many seconds after the start of 1970; `None` past the year 9999.
    pub(crate) fn from_seconds(seconds: u64) -> Option<Self> {
        (seconds <= LAST_SECOND).then(|| {
            let (year, month, day, hour, minute, second) =
                datealgo::secs_to_datetime(seconds as i64);
            Self { year: year as u16, month, day, hour, minute, second }
        })
    }
}

/// The day alone, as in `2000-01-31`.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}
