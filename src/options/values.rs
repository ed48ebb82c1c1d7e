//! The types that options take, and how each is read from and written as text.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use super::measure::Measure;
use super::{Length, Paper};
use crate::coloring::{Color, Palette, Scheme, Touch, Vision};
use crate::error::{Error, Result};
use crate::limits;
use crate::styles::Style;
use crate::text::is_file_name;
use crate::tiling::{Coordinates, Highlight, Window, check_reach};
use crate::words::{Keyword, keywords, quoted};

keywords! {
    /// What recursion outlines go around.
    pub enum OutlineShape as "outline shape" {
        /// The squares that the recursion splits into.
        Square = "square",
        /// The big Ls that the pieces form.
        Supertile = "supertile",
    }
}

keywords! {
    /// How the defect's cell is drawn.
    pub enum DefectMark as "defect mark" {
        /// Filled with the defect's color.
        Solid = "solid",
        /// A cross on the page's color.
        Cross = "cross",
        /// Diagonal stripes on the page's color.
        Hatched = "hatched",
        /// A hole that shows the background.
        Empty = "empty",
    }
}

keywords! {
    /// The look of the cells that no piece covers yet.
    pub enum BareLook as "look of bare cells" {
        /// In two tones, like a chessboard.
        Checkered = "checkered" | "chequered",
        /// In the color of the page.
        Plain = "plain",
        /// In three colors along the diagonals, so that a straight triomino covers one cell of each.
        Diagonals = "diagonals" | "diagonal",
    }
}

keywords! {
    /// What is written on each piece.
    pub enum Labels as "label" {
        /// Nothing.
        None = "none",
        /// Its number, or the label that it had in the matrix it was read from.
        Number = "number" | "numbers",
        /// Its recursion level.
        Level = "level" | "levels",
    }
}

keywords! {
    /// How the board and the text are arranged on the page.
    pub enum Layout as "layout" {
        /// The title above the board and the caption below, in modest sizes.
        Figure = "figure",
        /// The board above, or beside, a large title block that is set flush left.
        Poster = "poster",
        /// The board in the middle, between a widely spaced title and the caption.
        Centered = "centered",
        /// The tiling runs off all four edges, with any text on a plate.
        Full = "full",
        /// Like `centered`, but on a wide page the text stands in a column beside the board.
        Exhibit = "exhibit",
        /// The tiling runs off all four edges, and gives way to the text along the edges of its pieces.
        Open = "open",
    }
}

impl Layout {
    /// Whether the tiling runs off the edges of the page.
    pub(crate) fn covers_page(self) -> bool {
        matches!(self, Self::Full | Self::Open)
    }
}

keywords! {
    /// The corner or the side of the page at which the text stands, in the layouts `open` and `full`.
    pub enum TextAt as "place of the text" {
        /// In the top left corner.
        TopLeft = "top-left",
        /// Across the top.
        Top = "top",
        /// In the top right corner.
        TopRight = "top-right",
        /// Down the left side.
        Left = "left",
        /// Down the right side.
        Right = "right",
        /// In the bottom left corner.
        BottomLeft = "bottom-left",
        /// Across the bottom.
        Bottom = "bottom",
        /// In the bottom right corner.
        BottomRight = "bottom-right",
    }
}

impl TextAt {
    /// How far across the page it lies, and how far down: 0, a half or 1.
    pub(crate) fn shares(self) -> (f64, f64) {
        match self {
            Self::TopLeft => (0.0, 0.0),
            Self::Top => (0.5, 0.0),
            Self::TopRight => (1.0, 0.0),
            Self::Left => (0.0, 0.5),
            Self::Right => (1.0, 0.5),
            Self::BottomLeft => (0.0, 1.0),
            Self::Bottom => (0.5, 1.0),
            Self::BottomRight => (1.0, 1.0),
        }
    }
}

/// How deep recursion outlines go. It parses from `auto`, `none` or a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outlines {
    /// As deep as stays legible.
    Auto,
    /// From level 1 down to this level; 0 draws none.
    Levels(u32),
}

impl fmt::Display for Outlines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Levels(levels) => levels.fmt(f),
        }
    }
}

impl FromStr for Outlines {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "auto" | "true" => Ok(Self::Auto),
            "none" | "false" => Ok(Self::Levels(0)),
            other => other.parse().map(Self::Levels).map_err(|_| {
                Error::invalid(format!(
                    "{} is not a number of levels, `auto` or `none`",
                    quoted(text)
                ))
            }),
        }
    }
}

/// Whether pieces grow with their distance from the defect. It parses from a reach, or from `none`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Graded {
    /// All pieces have three cells.
    Off,
    /// An L splits for as long as the defect is less than this many of its arms away: from 1 to 32.
    Reach(f64),
}

impl fmt::Display for Graded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Off => f.write_str("false"),
            Self::Reach(reach) => reach.fmt(f),
        }
    }
}

impl FromStr for Graded {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "none" | "false" | "no" | "off" => Ok(Self::Off),
            "true" | "yes" | "on" => USUAL_REACH.parse(),
            other => {
                let reach = other.parse().map_err(|_| {
                    Error::invalid(format!(
                        "{} is neither a number such as 2.5 nor `none`",
                        quoted(text)
                    ))
                })?;
                check_reach(reach).map(|()| Self::Reach(reach))
            }
        }
    }
}

/// What `--graded` means without a value.
const USUAL_REACH: &str = "3";

/// How a value is written on the command line and in TOML.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// It may be left out, and then means this.
    Optional(&'static str),
    Switch,
    Number,
    Text,
}

pub(crate) trait OptionValue: Sized {
    const FORM: Syntax = Syntax::Text;
    /// Drawing may open the file that a value names.
    const NAMES_FILE: bool = false;
    /// It is a [list](super::list), and may be given several times.
    const REPEATS: bool = false;
    fn parse(text: &str) -> Result<Self>;
    fn show(&self) -> String;
    /// Refuses what a program can build but `parse` would not give.
    fn check(&self) -> Result<()> {
        Ok(())
    }
    /// The keywords that it takes.
    fn choices() -> Vec<&'static str> {
        Vec::new()
    }
}

macro_rules! values {
    ($($type:ty),+ => $more:tt) => { $(values!(@one $type, $more);)+ };
    (@one $type:ty, { $($more:item)* }) => {
        impl OptionValue for $type {
            fn parse(text: &str) -> Result<Self> {
                text.parse()
            }

            fn show(&self) -> String {
                self.to_string()
            }

            $($more)*
        }
    };
}

values!(Color, Window, Highlight => {});
values!(Outlines => { const FORM: Syntax = Syntax::Optional("auto"); });
values!(Graded => {
    const FORM: Syntax = Syntax::Optional(USUAL_REACH);

    fn check(&self) -> Result<()> {
        match *self {
            Self::Off => Ok(()),
            Self::Reach(reach) => check_reach(reach),
        }
    }
});
values!(Length, Measure, Paper => {
    fn check(&self) -> Result<()> {
        self.checked().map(drop)
    }
});
values!(Scheme, Style, Touch, Vision, OutlineShape, DefectMark, Labels, Layout, TextAt, BareLook, Coordinates => {
    fn choices() -> Vec<&'static str> {
        Self::ALL.iter().map(|keyword| keyword.word()).collect()
    }
});

macro_rules! numbers {
    ($($type:ty),+) => {$(
        impl OptionValue for $type {
            const FORM: Syntax = Syntax::Number;

            fn parse(text: &str) -> Result<Self> {
                let digits = text.trim();
                digits.strip_suffix(".0").unwrap_or(digits).parse().map_err(|_| {
                    Error::invalid(format!("{} is not a whole number from 0 to {}", quoted(text), Self::MAX))
                })
            }

            fn show(&self) -> String {
                self.to_string()
            }
        }
    )+};
}

numbers!(u32, u64);

impl OptionValue for bool {
    const FORM: Syntax = Syntax::Switch;

    fn parse(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(Error::invalid(format!("{} is neither `true` nor `false`", quoted(text)))),
        }
    }

    fn show(&self) -> String {
        self.to_string()
    }
}

impl OptionValue for String {
    fn parse(text: &str) -> Result<Self> {
        Ok(text.replace("\r\n", "\n"))
    }

    fn show(&self) -> String {
        self.clone()
    }

    fn check(&self) -> Result<()> {
        if self.chars().count() > limits::TEXT_CHARS {
            return Err(Error::limit(format!(
                "the text is over {} characters long; shorten it",
                limits::TEXT_CHARS
            )));
        }
        // XML cannot carry these, not even escaped.
        match self.chars().find(|&c| {
            (c.is_control() && !"\t\n\r".contains(c)) || c == '\u{fffe}' || c == '\u{ffff}'
        }) {
            // These are what TOML makes of the start of `\binom` and `\frac`.
            Some('\u{8}' | '\u{c}') => Err(Error::invalid(
                "the text has a control character; remove it, or in a TOML file put text that has backslashes in 'single quotes'",
            )),
            Some(c) => Err(Error::invalid(format!(
                "the text has the control character U+{:04X}; remove it",
                u32::from(c)
            ))),
            None => Ok(()),
        }
    }
}

impl OptionValue for Palette {
    fn parse(text: &str) -> Result<Self> {
        let may_be_list = text.contains('(') && text.trim_end().ends_with(')');
        let names_file = is_file_name(text.as_ref()) && !may_be_list && !text.contains("://");
        text.parse()
            .or_else(|error| if names_file { Ok(Self::in_file(text.into())) } else { Err(error) })
    }

    fn show(&self) -> String {
        self.to_string()
    }
}

impl OptionValue for PathBuf {
    const NAMES_FILE: bool = true;

    fn parse(text: &str) -> Result<Self> {
        Ok(text.into())
    }

    fn show(&self) -> String {
        self.display().to_string()
    }

    fn check(&self) -> Result<()> {
        self.show().check()
    }
}
