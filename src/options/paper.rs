//! Page sizes.

use std::fmt;
use std::str::FromStr;

use super::Length;
use crate::error::{Error, Result};
use crate::words::{self, quoted};

const NAMED: [(&str, Length, Length); 13] = {
    const fn iso(name: &'static str, width: u16, height: u16) -> (&'static str, Length, Length) {
        (name, Length::mm(width as f64), Length::mm(height as f64))
    }
    [
        iso("a0", 841, 1189),
        iso("a1", 594, 841),
        iso("a2", 420, 594),
        iso("a3", 297, 420),
        iso("a4", 210, 297),
        iso("a5", 148, 210),
        iso("a6", 105, 148),
        iso("b0", 1000, 1414),
        iso("b1", 707, 1000),
        iso("b2", 500, 707),
        ("letter", Length::inches(8.5), Length::inches(11.0)),
        ("legal", Length::inches(8.5), Length::inches(14.0)),
        ("tabloid", Length::inches(11.0), Length::inches(17.0)),
    ]
};

/// Common screens, in pixels. They print as their sizes.
const SCREENS: [(&str, Length, Length); 4] = [
    ("slide", Length::px(1920.0), Length::px(1080.0)),
    ("square", Length::px(1080.0), Length::px(1080.0)),
    ("story", Length::px(1080.0), Length::px(1920.0)),
    ("banner", Length::px(1500.0), Length::px(500.0)),
];

/// The size of a page.
///
/// It parses from `a0` to `a6`, `b0` to `b2`, `letter`, `legal` and `tabloid`, which are portrait,
/// from the screens `slide`, `square`, `story` and `banner`, or from a width and a height with a unit: `24x36in`, `50x70cm`, `3840x2160px`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paper {
    pub(crate) width: Length,
    pub(crate) height: Length,
}

impl Paper {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().chain(&SCREENS).map(|&(name, ..)| name)
    }

    pub(crate) fn is_in_pixels(self) -> bool {
        !self.width.is_physical() && !self.height.is_physical()
    }

    /// Whether it is one of the sheets that have a name, which says nothing of which way up it is.
    pub(crate) fn is_named_sheet(self) -> bool {
        NAMED.iter().any(|&(_, width, height)| self == Self { width, height })
    }

    /// Whether it is one of the screens that have a name.
    pub(crate) fn is_common_screen(self) -> bool {
        SCREENS.iter().any(|&(_, width, height)| self == Self { width, height })
    }

    /// A page of this width and height.
    pub const fn new(width: Length, height: Length) -> Self {
        Self { width, height }
    }

    /// Its width, before any turn by `landscape`.
    pub fn width(self) -> Length {
        self.width
    }

    /// Its height, before any turn by `landscape`.
    pub fn height(self) -> Length {
        self.height
    }

    pub(super) fn checked(self) -> Result<Self> {
        if self.width.checked()?.value == 0.0 || self.height.checked()?.value == 0.0 {
            return Err(Error::invalid(format!(
                "a page of {self} is empty; give a width and a height above 0"
            )));
        }
        Ok(self)
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMED.iter().find(|&&(_, width, height)| Self { width, height } == *self) {
            Some((name, ..)) => f.write_str(name),
            None if self.width.unit == self.height.unit => {
                write!(f, "{}x{}", self.width.value, self.height)
            }
            None => write!(f, "{}x{}", self.width, self.height),
        }
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase().replace('×', "x");
        if let Some(&(_, width, height)) =
            NAMED.iter().chain(&SCREENS).find(|(known, ..)| *known == name)
        {
            return Ok(Self { width, height });
        }
        // The x of `px` does not part the two lengths.
        let cross =
            name.match_indices('x').map(|(at, _)| at).find(|&at| !name[..at].ends_with('p'));
        let is_name = name.starts_with(char::is_alphabetic);
        let (Some(cross), false) = (cross, is_name) else {
            let error = words::unknown("paper", text, &Self::names().collect::<Vec<_>>());
            return Err(error.followed_by("or give a size such as 50x70cm"));
        };
        let (width, height) = (name[..cross].trim(), name[cross + 1..].trim());
        let is_bare = |length: &str| length.ends_with(|c: char| c.is_ascii_digit() || c == '.');
        if is_bare(height) {
            return Err(Error::invalid(format!(
                "the paper size {} has no unit; add px, pt, mm, cm or in",
                quoted(text)
            )));
        }
        let (mut parsed, height): (Length, Length) = (width.parse()?, height.parse()?);
        if is_bare(width) {
            parsed.unit = height.unit;
        }
        Self { width: parsed, height }.checked()
    }
}
