//! The kinds of pieces that a board may be tiled with.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Window};
use crate::error::{Error, Result};
use crate::words::{Keyword, keywords};

keywords! {
    /// A tile, in all its rotations.
    pub(crate) enum TileKind as "tile" {
        L = "l" | "l-triomino" | "l-tromino",
        I = "i" | "i-triomino" | "i-tromino" | "straight",
        Domino = "domino" | "dominoes",
        Monomino = "monomino" | "monominoes",
    }
}

/// One rotation of a tile: the steps, down and right, from its first cell to each, in reading order.
pub(crate) type Rotation = &'static [(u32, i32)];

impl TileKind {
    /// The tilings of a board are numbered by this order, so it must never change.
    fn rotations(self) -> &'static [Rotation] {
        match self {
            Self::L => &[
                &[(0, 0), (0, 1), (1, 0)],
                &[(0, 0), (0, 1), (1, 1)],
                &[(0, 0), (1, -1), (1, 0)],
                &[(0, 0), (1, 0), (1, 1)],
            ],
            Self::I => &[&[(0, 0), (0, 1), (0, 2)], &[(0, 0), (1, 0), (2, 0)]],
            Self::Domino => &[&[(0, 0), (0, 1)], &[(0, 0), (1, 0)]],
            Self::Monomino => &[&[(0, 0)]],
        }
    }

    /// That of these connected cells, which `bounds` just hold.
    pub(crate) fn of(cells: usize, bounds: Window) -> Option<Self> {
        match cells {
            1 => Some(Self::Monomino),
            2 => Some(Self::Domino),
            3 if bounds.area() == 3 => Some(Self::I),
            3 => Some(Self::L),
            _ => None,
        }
    }

    fn plural(self) -> &'static str {
        match self {
            Self::L => "L-triominoes",
            Self::I => "straight triominoes",
            Self::Domino => "dominoes",
            Self::Monomino => "monominoes",
        }
    }
}

/// The cells that `rotation` covers from `first` on. One that is off any board has a huge coordinate.
pub(crate) fn cells_from(first: Cell, rotation: Rotation) -> impl Iterator<Item = Cell> + Clone {
    let cell = move |&(down, right): &(u32, i32)| {
        Cell::new(first.row.wrapping_add(down), first.col.wrapping_add_signed(right))
    };
    rotation.iter().map(cell)
}

/// A set of tiles. As text it is a list of `l`, `i`, `domino` and `monomino`.
///
/// ```
/// use triomino::{ReadOptions, Tiling};
///
/// let options = ReadOptions::new().tiles("i,domino".parse()?);
/// assert_eq!(Tiling::read("a a a b\nc c c b\n".as_bytes(), &options)?.piece_count(), 3);
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tiles {
    /// One bit for each kind.
    kinds: u8,
    /// Any connected cells are a piece.
    is_open: bool,
}

impl Tiles {
    /// The L-triomino alone, which is the default.
    pub const L: Self = Self::only(TileKind::L);
    /// What a matrix may hold that is typed in place.
    pub(crate) const ANY: Self = Self { kinds: u8::MAX, is_open: true };

    pub(crate) const fn only(kind: TileKind) -> Self {
        Self { kinds: 1 << kind as u8, is_open: false }
    }

    /// The set that has these kinds. `None` stands for a piece that is of no kind.
    pub(crate) fn holding(kinds: impl IntoIterator<Item = Option<TileKind>>) -> Self {
        let add = |all: Self, kind: Option<TileKind>| match kind {
            Some(kind) => Self { kinds: all.kinds | Self::only(kind).kinds, ..all },
            None => Self::ANY,
        };
        let all = kinds.into_iter().fold(Self { kinds: 0, is_open: false }, add);
        if all.kinds == 0 { Self::L } else { all }
    }

    pub(crate) fn has(self, kind: TileKind) -> bool {
        self.kinds & Self::only(kind).kinds != 0
    }

    /// Whether these connected cells are a piece.
    pub(crate) fn admits(self, cells: &[Cell]) -> bool {
        let kind = || TileKind::of(cells.len(), Window::holding(cells.iter().copied())?);
        self.is_open || (cells.len() <= 3 && kind().is_some_and(|kind| self.has(kind)))
    }

    pub(crate) fn kinds(self) -> impl Iterator<Item = TileKind> {
        TileKind::ALL.iter().copied().filter(move |&kind| self.has(kind))
    }

    pub(crate) fn rotations(self) -> impl Iterator<Item = Rotation> {
        self.kinds().flat_map(|kind| kind.rotations().iter().copied())
    }

    /// The cells of each piece that would cover `cell`. Those off any board have a huge coordinate.
    pub(crate) fn placements(self, cell: Cell) -> impl Iterator<Item = Vec<Cell>> {
        self.rotations().flat_map(move |rotation| {
            rotation.iter().map(move |&(down, right)| {
                let first =
                    Cell::new(cell.row.wrapping_sub(down), cell.col.wrapping_add_signed(-right));
                cells_from(first, rotation).collect()
            })
        })
    }

    /// The number of cells that each tile has, or else 1. It divides that of any board that they cover.
    pub(crate) fn common_size(self) -> u64 {
        let sizes: Vec<usize> = self.rotations().map(<[_]>::len).collect();
        if sizes.iter().all(|&size| size == sizes[0]) { sizes[0] as u64 } else { 1 }
    }

    /// As in `straight triominoes and dominoes`.
    pub(crate) fn plural(self) -> String {
        let names: Vec<&str> = self.kinds().map(TileKind::plural).collect();
        match names.split_last() {
            Some((last, others @ [_, ..])) if !self.is_open => {
                format!("{} and {last}", others.join(", "))
            }
            Some((only, [])) => (*only).to_owned(),
            _ => "polyominoes".to_owned(),
        }
    }
}

impl Default for Tiles {
    fn default() -> Self {
        Self::L
    }
}

impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kinds().map(TileKind::word).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Tiles {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names = text.split([',', ';', '+', ' ']).filter(|name| !name.trim().is_empty());
        let kinds: Vec<TileKind> = names.map(str::parse).collect::<Result<_>>()?;
        if kinds.is_empty() {
            return Err(Error::invalid("it names no tile; give any of l, i, domino and monomino"));
        }
        Ok(Self::holding(kinds.into_iter().map(Some)))
    }
}
