//! A board as users name it. The command, the explorer and figure files all describe one this way.

mod settle;
mod tiler;

use std::ffi::OsStr;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use settle::ChosenBoard;
pub(crate) use tiler::Tiler;

use crate::error::{Error, Errors, Result};
use crate::reading::{ReadOptions, Which};
use crate::tiling::{Board, Count, Origin, Region, Roles, Tiles, Tiling, TypedCell, Window};
use crate::words::{Argument, quoted, utf8};

/// A board has one of these.
pub(crate) const SHAPE_KEYS: [&str; 5] = ["k", "board", "region", "from", "matrix"];
/// These say how to read a matrix.
pub(crate) const MATRIX_KEYS: [&str; 4] = ["which", "hole-label", "outside-label", "bare-label"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Defect {
    At(TypedCell),
    Random,
    None,
}

impl FromStr for Defect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "random" => Ok(Self::Random),
            "none" => Ok(Self::None),
            _ => text.parse().map(Self::At),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hole {
    At(TypedCell),
    /// Those that keep the board from being tiled.
    Auto,
}

impl FromStr for Hole {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("auto") {
            Ok(Self::Auto)
        } else {
            text.parse().map(Self::At)
        }
    }
}

impl fmt::Display for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(cell) => cell.fmt(f),
            Self::Auto => f.write_str("auto"),
        }
    }
}

/// One among all tilings of a board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Choice {
    /// Counted from 1.
    Number(Count),
    Random,
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "random" => Ok(Self::Random),
            "all" => {
                Err(Error::invalid("it names one tiling; `gallery` with ‹+tilings=true› draws all"))
            }
            _ => text
                .parse()
                .ok()
                .filter(|number: &Count| !number.is_zero())
                .map(Self::Number)
                .ok_or_else(|| {
                    Error::invalid(format!(
                        "{} is neither a tiling's number, from 1, nor `random`",
                        quoted(text)
                    ))
                }),
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Random => f.write_str("random"),
        }
    }
}

/// A region or a matrix that has not been read yet.
#[derive(Debug, Clone)]
pub(crate) enum Input {
    File(PathBuf),
    /// It was typed in place.
    Text(Arc<str>),
}

#[derive(Debug, Clone)]
pub(crate) enum Shape {
    /// With its k.
    Square(u32),
    Rectangle(Region),
    UnreadRegion(Input),
    /// It brings its own holes, and so gets no defect by default.
    Region(Region),
    UnreadMatrix(Input),
    Tiled(Tiling),
}

#[derive(Debug, Clone, Default)]
pub(crate) struct BoardSpec {
    pub shape: Option<Shape>,
    /// The option that gave the shape. A program may give a tiling without one.
    pub shape_argument: Option<Argument>,
    /// Cells are counted as they were typed.
    pub defect: Option<Defect>,
    pub holes: Vec<Hole>,
    pub tiles: Option<Tiles>,
    pub tiling: Option<Choice>,
    which: Option<Which>,
    roles: Roles,
    /// The board is shown without pieces, and so need not have a tiling.
    pub is_bare: bool,
    /// Places a random defect, and draws a random tiling, if no seed is given. The command takes it from the clock.
    pub chance: Option<u64>,
    /// The cells at the top left of a square board among which a random defect lies, if not all.
    pub random_within: Option<Window>,
}

impl BoardSpec {
    /// All that [`set`](Self::set) takes.
    pub(crate) fn keys() -> impl Iterator<Item = &'static str> {
        SHAPE_KEYS.into_iter().chain(["defect", "hole", "tiles", "tiling"]).chain(MATRIX_KEYS)
    }

    /// `key` is one of the [`keys`](Self::keys). Each `hole` adds one, and a `region` of several
    /// lines is the region itself.
    pub(crate) fn set(&mut self, key: &'static str, value: &OsStr) -> Result<()> {
        let label = || utf8(value).map(|text| Some(text.to_owned()));
        match key {
            "defect" => self.defect = Some(utf8(value)?.parse()?),
            "hole" => self.holes.push(utf8(value)?.parse()?),
            "tiles" => self.tiles = Some(utf8(value)?.parse()?),
            "tiling" => self.tiling = Some(utf8(value)?.parse()?),
            "which" => self.which = Some(utf8(value)?.parse()?),
            "hole-label" => self.roles.hole = label()?,
            "outside-label" => self.roles.outside = label()?,
            "bare-label" => self.roles.bare = label()?,
            _ => return self.set_shape(key, value),
        }
        Ok(())
    }

    fn set_shape(&mut self, key: &'static str, value: &OsStr) -> Result<()> {
        if let Some((other, _)) = self.shape_argument.as_ref().filter(|(other, _)| *other != key) {
            return Err(Error::invalid(format!(
                "‹{other}› and ‹{key}› both name the board; keep one"
            )));
        }
        let text = value.to_string_lossy();
        self.shape_argument = Some((key, text.to_string()));
        let shape = match key {
            "k" => Shape::Square(parse_k(&text)?),
            "board" if text.trim_start().starts_with(char::is_alphabetic) && text.contains(':') => {
                Shape::Region(Region::named(&text)?)
            }
            "board" => Shape::Rectangle(Region::parse_rectangle(&text)?),
            "region" if text.contains('\n') => Shape::UnreadRegion(typed_in_place(&text)),
            "region" => Shape::UnreadRegion(Input::File(value.into())),
            "from" => Shape::UnreadMatrix(Input::File(value.into())),
            _ => Shape::UnreadMatrix(typed_in_place(&text)),
        };
        self.shape = Some(shape);
        Ok(())
    }

    /// Whether a shape was named, even one that could not be read.
    pub(crate) fn has_shape(&self) -> bool {
        self.shape.is_some() || self.shape_argument.is_some()
    }

    /// Whether it has anything that makes sense only with a shape.
    pub(crate) fn needs_shape(&self) -> bool {
        self.defect.is_some()
            || !self.holes.is_empty()
            || self.tiles.is_some()
            || self.tiling.is_some()
    }

    pub(crate) fn is_tiled(&self) -> bool {
        matches!(self.shape, Some(Shape::UnreadMatrix(_) | Shape::Tiled(_)))
    }

    /// Whether another seed may give another board or another tiling.
    pub(crate) fn may_use_seed(&self) -> bool {
        let is_searched = !self.is_tiled() && !self.is_bare && self.recursive_k().is_none();
        self.defect == Some(Defect::Random) || (is_searched && self.shape.is_some())
    }

    /// The k, if this names a board that divide and conquer tiles.
    pub(crate) fn recursive_k(&self) -> Option<u32> {
        match self.shape {
            Some(Shape::Square(k))
                if self.holes.iter().all(|&hole| hole == Hole::Auto)
                    && self.defect != Some(Defect::None)
                    && self.tiles.unwrap_or_default() == Tiles::L
                    && self.tiling.is_none() =>
            {
                Some(k)
            }
            _ => None,
        }
    }

    /// Refuses what does not go with the shape.
    pub(crate) fn check(&self) -> Result<()> {
        let mut errors = Errors::default();
        let mut refuse = |message: String| errors.push(Error::invalid(message));
        let is_given_whole = self.is_tiled() && self.shape_argument.is_none();
        if !self.is_tiled() || is_given_whole {
            for (option, _) in self.matrix_arguments() {
                refuse(format!("‹{option}› is about a matrix in a file, so it needs ‹+from›"));
            }
        }
        if self.is_tiled() && !self.holes.is_empty() {
            refuse("‹hole› is for a board that is yet to be tiled; name a matrix's holes with ‹+hole-label›".into());
        }
        if self.is_tiled() && self.tiling.is_some() {
            refuse("‹tiling› chooses among the tilings of a board, and a matrix is one already; leave it out".into());
        }
        if is_given_whole && self.tiles.is_some() {
            refuse("a tiling has its own tiles, so it takes no ‹tiles›; leave it out".into());
        }
        match self.defect {
            Some(Defect::Random | Defect::None) if self.is_tiled() => refuse("‹defect=random› needs ‹+k›, ‹+board› or ‹+region›, as does ‹defect=none›, since a matrix has its own defect".into()),
            Some(_) if is_given_whole => refuse("a tiling has its own defect, so it takes no ‹defect›; leave it out".into()),
            _ => {}
        }
        errors.check()
    }

    /// How to read the matrix.
    pub(crate) fn read_options(&self, origin: Origin) -> ReadOptions {
        let defect = match self.defect {
            Some(Defect::At(cell)) => Some(cell),
            _ => None,
        };
        let roles = Roles { tiles: self.tiles.unwrap_or_default(), ..self.roles.clone() };
        ReadOptions {
            defect,
            origin,
            which: self.which,
            roles,
            are_tiles_given: self.tiles.is_some(),
        }
    }

    /// The options that name this board.
    pub(crate) fn arguments(&self) -> Vec<Argument> {
        let defect = self.defect.map(|defect| match defect {
            Defect::At(cell) => cell.to_string(),
            Defect::Random => "random".to_owned(),
            Defect::None => "none".to_owned(),
        });
        let mut arguments = Vec::from_iter(self.shape_argument.clone());
        arguments.extend(self.matrix_arguments());
        arguments.extend(defect.map(|defect| ("defect", defect)));
        arguments.extend(self.holes.iter().map(|hole| ("hole", hole.to_string())));
        arguments.extend(self.tiles.map(|tiles| ("tiles", tiles.to_string())));
        arguments.extend(self.tiling.as_ref().map(|tiling| ("tiling", tiling.to_string())));
        arguments
    }

    fn matrix_arguments(&self) -> impl Iterator<Item = Argument> {
        let labels = self.roles.given().map(|(option, label)| (option, label.to_owned()));
        self.which.map(|which| ("which", which.to_string())).into_iter().chain(labels)
    }
}

impl From<Tiling> for BoardSpec {
    fn from(tiling: Tiling) -> Self {
        Self { shape: Some(Shape::Tiled(tiling)), ..Self::default() }
    }
}

impl From<Region> for BoardSpec {
    fn from(region: Region) -> Self {
        Self { tiles: Some(region.tiles()), shape: Some(Shape::Region(region)), ..Self::default() }
    }
}

fn parse_k(text: &str) -> Result<u32> {
    let k = text.trim().parse().map_err(|_| {
        Error::invalid(format!("{} is not a whole number from 0 to 31", quoted(text)))
    })?;
    Board::cells(k).map(|_| k)
}

/// Rows that are typed in place are often indented, and a space would count as a cell outside.
fn typed_in_place(text: &str) -> Input {
    let rows = || text.lines().filter(|line| !line.trim().is_empty());
    let indent = rows()
        .map(|line| line.len() - line.trim_start_matches([' ', '\t']).len())
        .min()
        .unwrap_or(0);
    Input::Text(rows().map(|line| format!("{}\n", &line[indent..])).collect::<String>().into())
}
