//! A length with its unit.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::limits;
use crate::scene::{MM_PER_INCH, POINTS_PER_INCH};
use crate::words::{Keyword, keywords, quoted};

keywords! {
    /// The unit of a [`Length`].
    pub enum Unit as "unit" {
        /// Pixels.
        Px = "px" | "" | "pixel" | "pixels",
        /// Points of 1/72 inch.
        Pt = "pt" | "bp",
        /// Millimeters.
        Mm = "mm",
        /// Centimeters.
        Cm = "cm",
        /// Inches.
        In = "in" | "inch" | "inches" | "\"",
    }
}

/// A length in pixels or in a unit of print.
///
/// It parses from `16`, `16px`, `0.5pt`, `89mm`, `8.9cm` or `3.5in`. A length that is negative,
/// not a number or above 10,000,000 is refused when it is parsed or used.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Length {
    pub(crate) value: f64,
    pub(crate) unit: Unit,
}

impl Length {
    /// Pixels. In a picture of physical size, a pixel is one dot at its resolution.
    pub const fn px(value: f64) -> Self {
        Self { value, unit: Unit::Px }
    }

    /// Points of 1/72 inch.
    pub const fn pt(value: f64) -> Self {
        Self { value, unit: Unit::Pt }
    }

    /// Millimeters.
    pub const fn mm(value: f64) -> Self {
        Self { value, unit: Unit::Mm }
    }

    /// Inches.
    pub const fn inches(value: f64) -> Self {
        Self { value, unit: Unit::In }
    }

    /// The number, in its [`unit`](Self::unit).
    pub fn value(self) -> f64 {
        self.value
    }

    /// The unit that it was given in.
    pub fn unit(self) -> Unit {
        self.unit
    }

    pub(crate) fn is_physical(self) -> bool {
        self.unit != Unit::Px
    }

    /// In pixels, at that many to the inch.
    pub fn to_pixels(self, dpi: f64) -> f64 {
        let per_inch = match self.unit {
            Unit::Px => return self.value,
            Unit::Pt => POINTS_PER_INCH,
            Unit::Mm => MM_PER_INCH,
            Unit::Cm => MM_PER_INCH / 10.0,
            Unit::In => 1.0,
        };
        self.value * dpi / per_inch
    }

    pub(crate) fn checked(self) -> Result<Self> {
        if self.value == 0.0 || (limits::LEAST_LENGTH..=limits::LENGTH).contains(&self.value) {
            return Ok(Self { value: self.value.abs(), ..self });
        }
        Err(Error::invalid(format!(
            "{} is out of range; a length is 0, or from 0.000001 to 10,000,000",
            quoted(&self.to_string())
        )))
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.value, self.unit.word())
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = text.trim().trim_end_matches(|c: char| c.is_alphabetic() || c == '"');
        let Ok(value) = number.trim().parse() else {
            let remedy = if number.contains(',') {
                "use a decimal point"
            } else {
                "write a number, bare for pixels or with px, pt, mm, cm or in"
            };
            return Err(Error::invalid(format!(
                "{} is not a length; {remedy}, as in 8.9cm",
                quoted(text)
            )));
        };
        Self { value, unit: text.trim()[number.len()..].parse()? }.checked()
    }
}
