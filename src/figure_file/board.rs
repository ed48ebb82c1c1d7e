//! The keys of a panel that name its board.

use std::ffi::OsStr;
use std::path::Path;

use super::refuse;
use crate::error::{Error, Errors, Result};
use crate::options::OptionValue;
use crate::options::toml_table::{Entry, Table, Value, at_line};
use crate::tiling::BoardSpec;
use crate::tiling::spec::{MATRIX_KEYS, SHAPE_KEYS};

/// These go only with a board that is yet to be tiled.
const UNTILED_KEYS: [&str; 3] = ["defect", "hole", "tiled"];

pub(super) fn keys() -> impl Iterator<Item = &'static str> {
    BoardSpec::keys().chain(["tiled"])
}

/// Whether `panel` takes over `key` from the top of the file. One that names its own shape takes
/// no other, nor what suits only another kind of board.
pub(super) fn may_inherit(panel: &Table, key: &str) -> bool {
    if !SHAPE_KEYS.iter().any(|key| panel.has(key)) {
        return true;
    }
    let is_matrix = panel.has("from") || panel.has("matrix");
    let misfits: &[&str] = if is_matrix { &UNTILED_KEYS } else { &MATRIX_KEYS };
    !misfits.contains(&key) && !SHAPE_KEYS.contains(&key)
}

#[derive(Debug, Clone)]
pub(super) struct PanelBoard {
    pub spec: BoardSpec,
    /// The keys that gave it, for their lines.
    entries: Table,
}

impl From<BoardSpec> for PanelBoard {
    fn from(spec: BoardSpec) -> Self {
        Self { spec, entries: Table::default() }
    }
}

impl PanelBoard {
    /// Takes the keys that name a board out of `table`. The files that they name lie in `folder`.
    pub(super) fn read(table: &mut Table, folder: &Path) -> Result<Self> {
        let tiled = table.take("tiled");
        let entries = table.take_all(|key| BoardSpec::keys().any(|known| known == key));
        let (mut spec, mut errors) = (BoardSpec::default(), Errors::default());
        for entry in &entries.entries {
            errors.keep(set(&mut spec, entry, folder));
        }
        errors.check()?;
        if let Some(entry) = tiled {
            if spec.is_tiled() {
                return refuse(entry.line, "‹tiled› does not go with a matrix; leave it out");
            }
            spec.is_bare = !entry.read(bool::parse)?;
        }
        let board = Self { spec, entries: Table { line: table.line, ..entries } };
        board.spec.check().map_err(|error| board.blame(error))?;
        Ok(board)
    }

    /// Refuses a panel that names no board, unless it has an image, which chooses one.
    pub(super) fn check_named(&self, has_image: bool) -> Result<()> {
        if self.spec.has_shape() || has_image {
            return Ok(());
        }
        refuse(
            self.entries.line,
            "the panel names no board; give it `k`, `board`, `region`, `from`, `matrix` or `image`",
        )
    }

    /// Adds the line of the key at fault, if it is one of the board's.
    pub(super) fn blame(&self, error: Error) -> Error {
        let is_at_fault = |entry: &&Entry| error.diagnostics()[0].option() == Some(&entry.key);
        match self.entries.entries.iter().find(is_at_fault) {
            Some(entry) => at_line(entry.line, error),
            None => error,
        }
    }
}

fn set(spec: &mut BoardSpec, entry: &Entry, folder: &Path) -> Result<()> {
    let Some(key) = BoardSpec::keys().find(|&key| key == entry.key) else { return Ok(()) };
    let text = |text: &str| Ok(text.to_owned());
    let values = match key {
        "matrix" if matches!(entry.value, Value::List(_)) => {
            return refuse(
                entry.line,
                "`matrix` takes no list; put its rows between triple quotes, one a line",
            );
        }
        "hole" => entry.read_each(text)?,
        "defect" => vec![entry.read_joined(text)?],
        _ => vec![entry.read(text)?],
    };
    values.iter().try_for_each(|value| {
        let names_file = key == "from" || (key == "region" && !value.contains('\n'));
        let path = folder.join(value);
        let value = if names_file { path.as_os_str() } else { OsStr::new(value) };
        spec.set(key, value).map_err(|error| entry.blame(error))
    })
}
