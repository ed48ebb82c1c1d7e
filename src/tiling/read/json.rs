//! Reads the JSON that `tile --format json` writes.

use std::fmt;
use std::io::BufRead;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::check_size;
use crate::error::{Error, Result};
use crate::limits;
use crate::tiling::export::{JSON_FORMAT, JSON_VERSION};
use crate::tiling::grid::{Grid, Label, Names};
use crate::tiling::{Board, Cell, Origin, Window};

pub(super) fn is_object(head: &str) -> bool {
    let inside = head.trim_start().strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|inside| {
        inside.starts_with('"')
            && inside.split(['[', '{', '}']).next().is_some_and(|start| start.contains(':'))
    })
}

/// Every member is optional here, so that another format or version gets its own message.
#[derive(Deserialize)]
struct Document {
    format: Option<String>,
    version: Option<u64>,
    #[serde(default, deserialize_with = "readable_k")]
    k: Option<u32>,
    #[serde(default)]
    origin: u32,
    defect: Option<[u32; 2]>,
    crop: Option<[u32; 4]>,
    #[serde(default, deserialize_with = "bounded_pieces")]
    pieces: Vec<Entry>,
}

/// A piece's level and gap follow from its cells, so they are not read.
#[derive(Deserialize)]
struct Entry {
    number: i64,
    cells: [[u32; 2]; 3],
}

fn readable_k<'de, D: Deserializer<'de>>(input: D) -> Result<Option<u32>, D::Error> {
    let k = u32::deserialize(input)?;
    Board::cells(k).map_err(de::Error::custom)?;
    Ok(Some(k))
}

fn bounded_pieces<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Entry>, D::Error> {
    struct Bounded;
    impl<'de> Visitor<'de> for Bounded {
        type Value = Vec<Entry>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of pieces")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Entry>, A::Error> {
            let mut entries = Vec::new();
            while let Some(entry) = list.next_element()? {
                entries.push(entry);
                if entries.len() > (limits::READ_SIDE + 2).pow(2) / 3 {
                    return Err(de::Error::custom(super::too_large("too many pieces")));
                }
            }
            Ok(entries)
        }
    }
    input.deserialize_seq(Bounded)
}

/// The labels, and the defect if it is among them.
pub(super) fn read(input: impl BufRead) -> Result<(Grid, Option<Cell>)> {
    let document: Document =
        serde_json::from_reader(std::io::BufReader::new(input)).map_err(|error| {
            let remedy = if error.is_eof() {
                "it was cut short, so write it again"
            } else {
                "compare it with `triomino tile -k 1 --format json`"
            };
            Error::invalid(format!("cannot read the JSON: {error}; {remedy}"))
        })?;
    let (Some(JSON_FORMAT), Some(version), Some(k), Some([row, col]), 0..=1) = (
        document.format.as_deref(),
        document.version,
        document.k,
        document.defect,
        document.origin,
    ) else {
        return Err(Error::invalid(format!(
            "the JSON is not a tiling, which has \"format\": \"{JSON_FORMAT}\", a version, k, a defect, and 0 or 1 as its origin; a plain list of rows works too"
        )));
    };
    if !(1..=JSON_VERSION).contains(&version) {
        return Err(Error::invalid(format!(
            "the tiling has version {version}, and this triomino reads version {JSON_VERSION}; upgrade triomino"
        )));
    }
    let (origin, board) = (Origin(document.origin), Board::cells(k)?);
    let crop = document
        .crop
        .map(|[row, col, rows, cols]| Window::new(Cell::new(row, col), rows, cols))
        .transpose()?;
    let window = origin.crop(crop, board)?;
    check_size(window.rows.into(), window.cols.into())?;
    let within = |row, col| -> Result<Option<Cell>> {
        let cell = origin.locate(Cell::new(row, col), board)?;
        Ok(window
            .contains(cell)
            .then(|| Cell::new(cell.row - window.first.row, cell.col - window.first.col)))
    };
    let labels = vec![Label::BLANK; window.area() as usize];
    let mut grid = Grid {
        extent: Window::whole(window.rows, window.cols),
        labels,
        names: Names::default(),
        ragged: Vec::new(),
    };
    let defect = within(row, col)?;
    let cut = |number: i64| {
        Error::invalid(format!(
            "the window cuts through piece {number}, so it is no tiling by itself; draw it with `render -k {k} --defect {row},{col} --crop {}{}`",
            crop.unwrap_or(window),
            if origin.0 == 1 { " --one-based" } else { "" }
        ))
    };
    for Entry { number, cells } in document.pieces {
        let label = grid.names.label_number(number);
        for [row, col] in cells {
            let cell = within(row, col)
                .map_err(|error| error.within(format_args!("piece {number}")))?
                .ok_or_else(|| cut(number))?;
            let index = grid.index(cell);
            if std::mem::replace(&mut grid.labels[index], label) != Label::BLANK
                || Some(cell) == defect
            {
                return Err(Error::invalid(format!(
                    "piece {number} covers {row},{col}, which is the defect or in another piece; give each cell once"
                )));
            }
        }
    }
    // Three cells left out in the shape of an L would pass for a piece labeled with nothing.
    if let Some(cell) =
        grid.extent.cells().find(|&cell| grid.label(cell) == Label::BLANK && Some(cell) != defect)
    {
        let cell = Cell::new(cell.row + window.first.row, cell.col + window.first.col);
        return Err(Error::invalid(format!(
            "no piece covers {}; add the missing piece",
            origin.describe(cell)
        )));
    }
    Ok((grid, defect))
}
