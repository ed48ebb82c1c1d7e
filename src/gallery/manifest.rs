//! `manifest.json`: what a folder's pictures were made with, in the same few lines at any k.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::naming::Naming;
use super::selection::Selection;
use crate::error::{Error, Result};
use crate::input::read_small;
use crate::limits;
use crate::scene::{Designer, Form};
use crate::tiling::Origin;
use crate::words::quoted;

pub(super) const FILE: &str = "manifest.json";
const FORMAT: &str = "triomino-gallery";
/// The newest version. Every earlier one must stay readable.
const VERSION: u64 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Manifest {
    format: String,
    version: u64,
    /// The release that began the gallery. Another one may draw other bytes.
    pub release: String,
    k: u32,
    pictures: u64,
    pub selection: Selection,
    naming: Names,
    /// The drawing options that were given, as `Options::set` takes them.
    settings: BTreeMap<String, String>,
    /// Tells a font from another one of the same name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    font_crc32: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Names {
    pattern: String,
    extension: String,
    digits: usize,
    origin: u32,
}

impl Manifest {
    pub(super) fn new(k: u32, selection: Selection, naming: Naming, designer: &Designer) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            release: env!("CARGO_PKG_VERSION").to_owned(),
            k,
            pictures: selection.len(),
            selection,
            naming: Names {
                pattern: naming.pattern(),
                extension: naming.format.to_string(),
                digits: naming.digits,
                origin: naming.origin.0,
            },
            settings: designer
                .options
                .entries()
                .into_iter()
                .filter(|(_, form, value)| *form != Form::Switch || value != "false")
                .map(|(key, _, value)| (key.to_owned(), value))
                .collect(),
            font_crc32: designer.font_data().map(|data| zlib_rs::crc32::crc32(0, data)),
        }
    }

    /// The manifest of `folder` and the names of its files, if it has one.
    pub(super) fn read(folder: &Path) -> Result<Option<(Self, Naming)>> {
        let path = folder.join(FILE);
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        let refuse = |problem: &str| Error::invalid(format!("{} {problem}", path.display()));
        let bytes = read_small(&path, limits::SETTINGS_BYTES)?;
        let value: Value =
            serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).unwrap_or_default();
        if value["format"] != FORMAT {
            return Err(refuse(
                "is not the manifest of a triomino gallery, so it stays; choose another folder",
            ));
        }
        if value["version"].as_u64() > Some(VERSION) {
            return Err(refuse(&format!(
                "has version {}, and this triomino reads version {VERSION}; upgrade triomino",
                value["version"]
            )));
        }
        let sound = |manifest: Self| {
            let format = manifest
                .naming
                .extension
                .parse()
                .ok()
                .filter(|_| manifest.k <= limits::K && manifest.naming.origin <= 1)?;
            let naming = Naming::new(manifest.k, Origin(manifest.naming.origin), format);
            manifest.selection.is_sound().then_some((manifest, naming))
        };
        Self::deserialize(value)
            .ok()
            .and_then(sound)
            .map(Some)
            .ok_or_else(|| refuse("is damaged; restore it, or choose another folder"))
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest has only strings for keys") + "\n"
    }

    /// Each setting in which `self`, the folder's, differs from `wanted`.
    pub(super) fn differences(&self, wanted: &Self) -> Vec<String> {
        let (old, new) = (self.as_options(), wanted.as_options());
        let show =
            |value: Option<&String>| value.map_or("not set".to_owned(), |value| quoted(value));
        let keys: BTreeSet<&String> = old.keys().chain(new.keys()).collect();
        // The whole of another board is no difference of its own.
        let follows_k = |key: &str| self.k != wanted.k && matches!(key, "rows" | "cols");
        let differing =
            keys.into_iter().filter(|&key| old.get(key) != new.get(key) && !follows_k(key));
        differing
            .map(|key| {
                format!("{key} is {} there and {} here", show(old.get(key)), show(new.get(key)))
            })
            .collect()
    }

    fn as_options(&self) -> BTreeMap<String, String> {
        let Selection { rows, cols, unique, sample } = self.selection;
        let span = |[first, last]: [u32; 2]| {
            format!("{}-{}", first + self.naming.origin, last + self.naming.origin)
        };
        let more = [
            ("k", Some(self.k.to_string())),
            ("format", Some(self.naming.extension.clone())),
            ("rows", Some(span(rows))),
            ("cols", Some(span(cols))),
            ("unique", unique.then(|| "true".to_owned())),
            ("sample", sample.map(|sample| sample.count.to_string())),
            ("seed", sample.map(|sample| sample.seed.to_string())),
            ("the font's checksum", self.font_crc32.map(|checksum| checksum.to_string())),
        ];
        self.settings
            .clone()
            .into_iter()
            .chain(more.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))))
            .collect()
    }
}
