//! Reads the JSON that `tile --format json` writes.

use std::fmt;
use std::io::BufRead;
use std::marker::PhantomData;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::check_size;
use crate::error::{Error, Result};
use crate::limits;
use crate::tiling::{
    Board, Cell, JSON_FORMAT, JSON_VERSION, Label, LabelGrid, Origin, Roles, Tiles, Window,
};

pub(super) fn is_object(head: &str) -> bool {
    let inside = head.trim_start().strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|inside| {
        inside.starts_with('"')
            && inside.split(['[', '{', '}']).next().is_some_and(|start| start.contains(':'))
    })
}

/// Every member is optional here, so that another format or version gets its own message.
#[derive(Deserialize)]
struct TilingJson {
    format: Option<String>,
    version: Option<u64>,
    #[serde(default, deserialize_with = "readable_k")]
    k: Option<u32>,
    /// Since version 2, in place of `k`.
    rows: Option<u32>,
    cols: Option<u32>,
    #[serde(default)]
    origin: u32,
    defect: Option<[u32; 2]>,
    crop: Option<[u32; 4]>,
    /// Since version 2.
    #[serde(default, deserialize_with = "bounded")]
    holes: Vec<[u32; 2]>,
    /// Since version 2: stretches of a row, each as its first cell and its length.
    #[serde(default, deserialize_with = "bounded")]
    outside: Vec<[u32; 3]>,
    /// Since version 3.
    #[serde(default, deserialize_with = "bounded")]
    tiles: Vec<String>,
    #[serde(default, deserialize_with = "bounded_pieces")]
    pieces: Vec<PieceJson>,
}

/// A piece's level, gap and tile follow from its cells, so they are not read.
#[derive(Deserialize)]
struct PieceJson {
    number: i64,
    #[serde(deserialize_with = "up_to_three")]
    cells: [Option<[u32; 2]>; 3],
}

fn up_to_three<'de, D: Deserializer<'de>>(input: D) -> Result<[Option<[u32; 2]>; 3], D::Error> {
    let cells: Vec<[u32; 2]> = bounded(input)?;
    if !(1..=3).contains(&cells.len()) {
        return Err(de::Error::invalid_length(cells.len(), &"a piece of one to three cells"));
    }
    Ok([0, 1, 2].map(|index| cells.get(index).copied()))
}

fn readable_k<'de, D: Deserializer<'de>>(input: D) -> Result<Option<u32>, D::Error> {
    let k = u32::deserialize(input)?;
    Board::cells(k).map_err(de::Error::custom)?;
    Ok(Some(k))
}

fn bounded_pieces<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<PieceJson>, D::Error> {
    // Pieces may reach out of a window on each side.
    input.deserialize_seq(Bounded((limits::READ_SIDE + 2).pow(2) / 3, PhantomData))
}

fn bounded<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Vec<T>, D::Error> {
    input.deserialize_seq(Bounded(limits::READ_SIDE.pow(2), PhantomData))
}

/// Reads a list of at most so many entries.
struct Bounded<T>(usize, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Bounded<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = list.next_element()? {
            if entries.len() == self.0 {
                return Err(de::Error::custom(super::too_large("too many pieces or cells")));
            }
            entries.push(entry);
        }
        Ok(entries)
    }
}

/// The labels, and the defect if it is among them. Its own tiles hold, unless `tiles` are given.
pub(super) fn read(input: impl BufRead, tiles: Option<Tiles>) -> Result<(LabelGrid, Option<Cell>)> {
    let document: TilingJson =
        serde_json::from_reader(std::io::BufReader::new(input)).map_err(|error| {
            let remedy = if error.is_eof() {
                "it was cut short, so write it again"
            } else {
                "compare it with what `triomino tile` writes as JSON"
            };
            Error::invalid(format!("cannot read the JSON: {error}; {remedy}"))
        })?;
    let mut filling = Filling::new(&document)?;
    let tiles = match tiles {
        Some(tiles) => tiles,
        None if document.tiles.is_empty() => Tiles::L,
        None => document.tiles.join(",").parse()?,
    };
    filling.grid.names.roles.tiles = tiles;
    // With `k`, a piece may have the number 0, so the defect has no label. It is marked as missing
    // until all cells are placed.
    let [hole, outside, _] = match document.k {
        Some(_) => [Label::MISSING; 3],
        None => {
            filling.grid.names.assign(&Roles { tiles, ..Roles::written() });
            Roles::WRITTEN.map(|text| filling.grid.names.label(text))
        }
    };
    let defect = document.defect.map(|cell| filling.place(cell, hole, "the defect")).transpose()?;
    if document.k.is_none() {
        for &cell in &document.holes {
            filling.place(cell, hole, "a hole")?;
        }
        for &[row, first, length] in &document.outside {
            for col in first..first.saturating_add(length) {
                filling.place([row, col], outside, "the outside")?.ok_or_else(|| {
                    Error::invalid(format!(
                        "the outside at {row},{col} is not in the crop; leave it out"
                    ))
                })?;
            }
        }
    }
    for &PieceJson { number, cells } in &document.pieces {
        let label = filling.grid.names.label_number(number);
        if label == hole {
            return Err(Error::invalid("a piece has the number 0; number the pieces from 1"));
        }
        for cell in cells.into_iter().flatten() {
            filling
                .place(cell, label, format_args!("piece {number}"))?
                .ok_or_else(|| document.cuts_through(number))?;
        }
    }
    let mut grid = filling.finish()?;
    let defect = defect.flatten();
    if let (Some(defect), Some(_)) = (defect, document.k) {
        let index = grid.index(defect);
        grid.labels[index] = Label::BLANK;
    }
    Ok((grid, defect))
}

impl TilingJson {
    /// All cells of the board, if this is a tiling of a version that can be read.
    fn board(&self) -> Result<Window> {
        let no_tiling = || {
            Error::invalid(format!(
                "the JSON is not a tiling, which has \"format\": \"{JSON_FORMAT}\", a version, k and a defect (or since version 2, rows and cols), and 0 or 1 as its origin; a plain list of rows works too"
            ))
        };
        let (Some(JSON_FORMAT), Some(version)) = (self.format.as_deref(), self.version) else {
            return Err(no_tiling());
        };
        if !(1..=JSON_VERSION).contains(&version) {
            return Err(Error::invalid(format!(
                "the tiling has version {version}, and this triomino reads up to version {JSON_VERSION}; upgrade triomino"
            )));
        }
        match (self.k, self.rows, self.cols) {
            _ if self.origin > 1 => Err(no_tiling()),
            (Some(k), ..) if self.defect.is_some() => Board::cells(k),
            (None, Some(rows), Some(cols)) if version > 1 => {
                check_size(rows.into(), cols.into())?;
                Ok(Window::whole(rows, cols))
            }
            _ => Err(no_tiling()),
        }
    }

    fn cuts_through(&self, piece: i64) -> Error {
        let source = match (self.k, self.defect) {
            (Some(k), Some([row, col])) => format!("‹+k={k}› ‹+defect={row},{col}›"),
            _ => "the whole tiling as ‹+from›, and".to_owned(),
        };
        let [row, col, rows, cols] = self.crop.unwrap_or_default();
        let origin = if self.origin == 1 { " ‹+one-based=true›" } else { "" };
        Error::invalid(format!(
            "the window cuts through piece {piece}, so it is no tiling by itself; draw it with {source} ‹+crop={row},{col},{rows},{cols}›{origin}"
        ))
    }
}

/// The labels of the window that a document shows, as they are filled in.
struct Filling {
    grid: LabelGrid,
    board: Window,
    window: Window,
    origin: Origin,
}

impl Filling {
    fn new(document: &TilingJson) -> Result<Self> {
        let (board, origin) = (document.board()?, Origin(document.origin));
        let crop = document
            .crop
            .map(|[row, col, rows, cols]| Window::new(Cell::new(row, col), rows, cols))
            .transpose()?;
        let window = origin.crop(crop, board)?;
        check_size(window.rows.into(), window.cols.into())?;
        let grid = LabelGrid::blank(Window::whole(window.rows, window.cols));
        Ok(Self { grid, board, window, origin })
    }

    /// Labels a cell for `owner`, and gives its place in the window if it lies there.
    fn place(
        &mut self,
        [row, col]: [u32; 2],
        label: Label,
        owner: impl fmt::Display,
    ) -> Result<Option<Cell>> {
        let cell = self
            .origin
            .locate(Cell::new(row, col), self.board)
            .map_err(|error| error.within(&owner))?;
        if !self.window.contains(cell) {
            return Ok(None);
        }
        let old = std::mem::replace(&mut self.grid.labels[self.window.index_of(cell)], label);
        if old != Label::BLANK {
            return Err(Error::invalid(format!(
                "{owner} covers {row},{col}, which is already a hole, outside or in a piece; give each cell once"
            )));
        }
        Ok(Some(self.window.offset_of(cell)))
    }

    fn finish(self) -> Result<LabelGrid> {
        match self.window.cells().zip(&self.grid.labels).find(|&(_, &label)| label == Label::BLANK)
        {
            Some((cell, _)) => Err(Error::invalid(format!(
                "no piece covers {}; add the missing piece",
                self.origin.describe(cell)
            ))),
            None => Ok(self.grid),
        }
    }
}
