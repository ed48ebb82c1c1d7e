//! The board of a panel: how a figure file names it, and its tiling.

use std::path::PathBuf;

use super::{Folder, refuse};
use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::options::toml_table::{Entry, Table, Value};
use crate::options::{OptionValue, Options};
use crate::tiling::{
    BoardChoice, BoardShape, ChosenBoard, Defect, ReadOptions, Region, Roles, Tiling, parse_k,
};
use crate::words::grouped;
use crate::world::World;

/// A panel has one of these.
const SHAPE_KEYS: [&str; 5] = ["k", "board", "region", "from", "matrix"];
/// These go with a board that is yet to be tiled, and those with a matrix.
const UNTILED_KEYS: [&str; 2] = ["hole", "tiled"];
const MATRIX_KEYS: [&str; 4] = ["which", "hole-label", "outside-label", "bare-label"];

pub(super) fn keys() -> impl Iterator<Item = &'static str> {
    SHAPE_KEYS.into_iter().chain(["defect"]).chain(UNTILED_KEYS).chain(MATRIX_KEYS)
}

/// Whether `panel` takes over `key` from the top of the file. One that names its own shape takes
/// no other, nor what suits only another kind of board.
pub(super) fn may_inherit(panel: &Table, key: &str) -> bool {
    if !SHAPE_KEYS.iter().any(|key| panel.has(key)) {
        return true;
    }
    let is_matrix = panel.has("from") || panel.has("matrix");
    let is_misfit = if is_matrix {
        key == "defect" || UNTILED_KEYS.contains(&key)
    } else {
        MATRIX_KEYS.contains(&key)
    };
    !is_misfit && !SHAPE_KEYS.contains(&key)
}

#[derive(Debug, Clone)]
pub(super) enum BoardSpec {
    Tiled(Tiling),
    /// It stays bare unless it `is_tiled`.
    Choice {
        choice: BoardChoice,
        is_tiled: bool,
    },
    MatrixFile(PathBuf, ReadOptions),
    Matrix(String, ReadOptions),
}

/// Counts the cells of the tilings that are held in memory.
#[derive(Default)]
pub(super) struct HeldCells(u64);

impl HeldCells {
    fn add(&mut self, rows: u32, cols: u32) -> Result<()> {
        self.0 += u64::from(rows) * u64::from(cols);
        if self.0 <= limits::HELD_CELLS {
            return Ok(());
        }
        Err(Error::limit(format!(
            "the rectangles, regions and matrices of a figure may have {} cells in all; choose smaller ones, or `k`",
            grouped(limits::HELD_CELLS)
        )))
    }
}

impl BoardSpec {
    /// Takes the keys that name a board out of `table`.
    pub(super) fn read(table: &mut Table, folder: &mut Folder<'_>) -> Result<Self> {
        let shape = match &table.take_all(|key| SHAPE_KEYS.contains(&key)).entries[..] {
            [shape] => shape.clone(),
            [] => {
                return refuse(
                    table.line,
                    "the panel names no board; give it `k`, `board`, `region`, `from` or `matrix`",
                );
            }
            [one, other, ..] => {
                return refuse(
                    other.line,
                    format!("`{}` and `{}` both name the board; keep one", one.key, other.key),
                );
            }
        };
        let is_matrix = matches!(shape.key.as_str(), "from" | "matrix");
        let misfits: &[&str] = if is_matrix { &UNTILED_KEYS } else { &MATRIX_KEYS };
        if let Some(entry) = table.take_all(|key| misfits.contains(&key)).entries.first() {
            return refuse(
                entry.line,
                format!("`{}` does not go with `{}`; leave it out", entry.key, shape.key),
            );
        }
        if is_matrix {
            return read_matrix(&shape, table, folder);
        }
        let shape = shape.read(|text| match shape.key.as_str() {
            "k" => parse_k(text.trim()).map(BoardShape::Square),
            "board" => Region::parse_rectangle(text).map(BoardShape::Rectangle),
            _ if text.contains('\n') => {
                Region::read(unindented(text).as_bytes()).map(BoardShape::Drawn)
            }
            _ => folder
                .world
                .read_with(&folder.file(text), |input| Region::read(input))
                .map(BoardShape::Drawn),
        })?;
        let defect = table.take("defect").map(|entry| entry.read_joined(str::parse)).transpose()?;
        let holes =
            table.take("hole").map_or(Ok(Vec::new()), |entry| entry.read_each(str::parse))?;
        let is_tiled = table.read("tiled", bool::parse)?.unwrap_or(true);
        Ok(Self::Choice { choice: BoardChoice { shape, defect, holes }, is_tiled })
    }

    /// The tiling, and whether only its bare board is to be shown.
    pub(super) fn tiling(
        &self,
        options: &Options,
        held: &mut HeldCells,
        world: &dyn World,
    ) -> Result<(Tiling, bool)> {
        let (origin, seed) = (options.origin(), options.seed_or_default());
        let with_origin = |reading: &ReadOptions| ReadOptions { origin, ..reading.clone() };
        let tiling = match self {
            Self::Tiled(tiling) => return Ok((tiling.clone(), false)),
            Self::Choice { choice, is_tiled } => {
                let region = match choice.clone().settle(seed, origin)? {
                    ChosenBoard::Recursive(board) => return Ok((board.into(), !is_tiled)),
                    ChosenBoard::Other(region) => region,
                };
                held.add(region.rows(), region.cols())?;
                return Ok((
                    if *is_tiled {
                        region.tile(seed, &Control::new())?
                    } else {
                        Tiling::bare(&region)
                    },
                    false,
                ));
            }
            Self::MatrixFile(path, reading) => {
                world.read_with(path, |file| Tiling::read_with(file, &with_origin(reading)))?
            }
            Self::Matrix(text, reading) => {
                Tiling::read_with(text.as_bytes(), &with_origin(reading)).map_err(|error| {
                    match error.kind() {
                        ErrorKind::Faulty => error.of_kind(ErrorKind::Invalid).followed_by(
                            "in a `matrix`, 0 is a hole, _ a bare cell and . lies outside",
                        ),
                        _ => error,
                    }
                })?
            }
        };
        held.add(tiling.rows(), tiling.cols())?;
        Ok((tiling, false))
    }
}

fn read_matrix(shape: &Entry, table: &mut Table, folder: &mut Folder<'_>) -> Result<BoardSpec> {
    let is_typed = shape.key == "matrix";
    if is_typed && matches!(shape.value, Value::List(_)) {
        return refuse(
            shape.line,
            "`matrix` takes no list; put its rows between triple quotes, one a line",
        );
    }
    let mut label = |key: &str| table.read(key, String::parse);
    let given = [label("hole-label")?, label("outside-label")?, label("bare-label")?];
    // A typed matrix has the labels that `tile` prints, unless one of them was given another role.
    let usual = Roles::WRITTEN
        .map(|label| Some(label.to_owned()))
        .map(|label| label.filter(|label| is_typed && !given.contains(&Some(label.clone()))));
    let [hole, outside, bare] =
        std::array::from_fn(|role| given[role].clone().or(usual[role].clone()));
    let cell = |text: &str| match text.parse()? {
        Defect::At(cell) => Ok(cell),
        _ => Err(Error::invalid("a matrix has its own defect; name its cell, or leave this out")),
    };
    let reading = ReadOptions {
        defect: table.take("defect").map(|entry| entry.read_joined(cell)).transpose()?,
        which: table.read("which", str::parse)?,
        roles: Roles { hole, outside, bare },
        ..ReadOptions::new()
    };
    shape.read(|text| {
        Ok(if is_typed {
            BoardSpec::Matrix(unindented(text), reading)
        } else {
            BoardSpec::MatrixFile(folder.file(text), reading)
        })
    })
}

/// Rows that are typed in place are often indented, and a space would count as a cell outside.
fn unindented(text: &str) -> String {
    let rows = || text.lines().filter(|line| !line.trim().is_empty());
    let indent = rows()
        .map(|line| line.len() - line.trim_start_matches([' ', '\t']).len())
        .min()
        .unwrap_or(0);
    rows().map(|line| format!("{}\n", &line[indent..])).collect()
}
