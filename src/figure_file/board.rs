//! The keys of a panel that name its board.

use std::ffi::OsStr;
use std::path::Path;

use super::family::{Family, LIST_KEYS};
use super::refuse;
use crate::board_spec::{BoardSpec, MATRIX_KEYS, SHAPE_KEYS};
use crate::error::{Error, Errors, Result};
use crate::options::OptionValue;
use crate::options::toml_table::{Entry, Table, Value, at_line};

/// These go only with a board that is yet to be tiled.
const UNTILED_KEYS: [&str; 6] = ["defect", "hole", "tiled", "tiling", "unique", "fault-free"];

pub(super) fn keys() -> impl Iterator<Item = &'static str> {
    BoardSpec::keys().chain(["tiled", "unique", "fault-free"])
}

/// Whether `panel` takes over `key` from the top of the file. One that names its own shape takes
/// no other, nor what suits only another kind of board.
pub(super) fn may_inherit(panel: &Table, key: &str) -> bool {
    let has_own_tiling = panel.has("tiling") || panel.has("tiled");
    if has_own_tiling
        && ["tiling", "unique", "fault-free"].contains(&key)
        && !has_all_tilings(panel)
    {
        return false;
    }
    if !SHAPE_KEYS.iter().any(|key| panel.has(key)) {
        return true;
    }
    let is_matrix = panel.has("from") || panel.has("matrix");
    let misfits: &[&str] = if is_matrix { &UNTILED_KEYS } else { &MATRIX_KEYS };
    !misfits.contains(&key) && !SHAPE_KEYS.contains(&key)
}

fn is_all(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case("all")
}

fn has_all_tilings(panel: &Table) -> bool {
    let mut entries = panel.entries.iter();
    entries.any(|entry| {
        entry.key == "tiling" && matches!(&entry.value, Value::Text(text) if is_all(text))
    })
}

#[derive(Debug, Clone)]
pub(super) struct PanelBoard {
    pub spec: BoardSpec,
    pub family: Family,
    /// The keys that gave it, for their lines.
    entries: Table,
}

impl From<BoardSpec> for PanelBoard {
    fn from(spec: BoardSpec) -> Self {
        Self { spec, family: Family::default(), entries: Table::default() }
    }
}

impl PanelBoard {
    /// Takes the keys that name a board out of `table`. The files that they name lie in `folder`.
    pub(super) fn read(table: &mut Table, folder: &Path) -> Result<Self> {
        let tiled = table.take("tiled");
        let entries = table.take_all(|key| BoardSpec::keys().any(|known| known == key));
        let (mut spec, mut errors) = (BoardSpec::default(), Errors::default());
        let mut family = Family::default();
        for entry in &entries.entries {
            errors.keep(set(&mut spec, &mut family, entry, folder));
        }
        errors.check()?;
        let Family { filter, has_all_tilings, .. } = &mut family;
        for (key, switch) in
            [("unique", &mut filter.unique), ("fault-free", &mut filter.fault_free)]
        {
            let Some(entry) = table.take(key) else { continue };
            *switch = entry.read(bool::parse)?;
            if *switch && !*has_all_tilings {
                return refuse(
                    entry.line,
                    format!("`{key}` chooses among all tilings; add `tiling = \"all\"`"),
                );
            }
        }
        if let Some(entry) = tiled {
            if spec.is_tiled() {
                return refuse(entry.line, "‹tiled› does not go with a matrix; leave it out");
            }
            spec.is_bare = !entry.read(bool::parse)?;
            if spec.is_bare && (spec.tiling.is_some() || family.has_all_tilings) {
                return refuse(
                    entry.line,
                    "with `tiled = false` there is no `tiling` to show; keep one of them",
                );
            }
        }
        let board = Self { spec, family, entries: Table { line: table.line, ..entries } };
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

/// Whether `entry`, whose `first` value that is, lists values. `[1, 6]` is one defect.
fn is_list(entry: &Entry, first: &str) -> bool {
    matches!(&entry.value, Value::List(items) if items[0].joined().is_ok_and(|item| item == first))
}

fn set(spec: &mut BoardSpec, family: &mut Family, entry: &Entry, folder: &Path) -> Result<()> {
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
        "defect" | "board" => entry.read_each(text)?,
        "k" | "tiling" => entry.read_items(text)?,
        "tiles" => vec![entry.read_joined(text)?],
        _ => vec![entry.read(text)?],
    };
    match (key, &values[..]) {
        ("defect" | "tiling", [all]) if is_all(all) => {
            *(if key == "defect" {
                &mut family.has_all_defects
            } else {
                &mut family.has_all_tilings
            }) = true;
            return Ok(());
        }
        (_, []) if key != "hole" => {
            return refuse(entry.line, format!("`{key}` is an empty list; give it a value"));
        }
        // The board is also set to each, to check them.
        (_, [first, ..]) if LIST_KEYS.contains(&key) && is_list(entry, first) => {
            family.lists.push((key, values.clone()))
        }
        _ => {}
    }
    values.iter().try_for_each(|value| {
        let names_file = key == "from" || (key == "region" && !value.contains('\n'));
        let path = folder.join(value);
        let value = if names_file { path.as_os_str() } else { OsStr::new(value) };
        spec.set(key, value).map_err(|error| entry.blame(error))
    })
}
