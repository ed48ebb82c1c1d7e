//! `manifest.json`: what a folder's pictures were made with, in the same few lines at any k.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::naming::Naming;
use super::picture_file::is_cut_from;
use super::stored::StoredPool;
use crate::coloring::Press;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::figure::Member;
use crate::limits;
use crate::options::{BLURRING_SIDE, Options, Settings, Syntax};
use crate::scene::Scene;
use crate::selection::{Defects, Selection};
use crate::text::{Face, FaceSource, Fonts};
use crate::tiling::{Export, Origin, Window};
use crate::words::{quoted, shown};
use crate::world;

pub(super) const FILE: &str = "manifest.json";
const FORMAT: &str = "triomino-gallery";
/// The newest version. Every earlier one must stay readable.
const VERSION: u64 = 3;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Manifest {
    format: String,
    version: u64,
    /// The release that began the gallery. Another one may draw other bytes.
    pub release: String,
    #[serde(flatten)]
    pool: StoredPool,
    pictures: u64,
    #[serde(rename = "selection", default, skip_serializing_if = "Option::is_none")]
    defects: Option<Defects>,
    /// It follows from the two above, and is absent only while the file is read.
    #[serde(skip)]
    selection: Option<Selection>,
    naming: StoredNaming,
    /// The drawing options that were given, as `Options::set` takes them.
    settings: BTreeMap<String, String>,
    /// Each tells a file from another one of the same name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    font_crc32: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    title_font_crc32: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    logo_crc32: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cmyk_crc32: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    image_crc32: Option<u32>,
    /// The same for each installed font that stands in for characters the others lack.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    installed_fonts_crc32: BTreeMap<String, u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct StoredNaming {
    pattern: String,
    extension: String,
    digits: usize,
    origin: u32,
}

impl Manifest {
    pub(super) fn new(
        board: Window,
        selection: Selection,
        naming: Naming,
        settings: &Settings,
        scene: Option<&Scene>,
    ) -> Self {
        // A switch is off by default, but for the ring on a large board.
        let is_large = board.longer_side() >= BLURRING_SIDE;
        let is_on_by_default =
            |key: &str| key == "locate" && is_large && !settings.options.is_pinned();
        let pool = StoredPool::of(&selection);
        Self {
            format: FORMAT.to_owned(),
            version: pool.version(),
            release: env!("CARGO_PKG_VERSION").to_owned(),
            pool,
            pictures: selection.len(),
            defects: selection.defects().cloned(),
            selection: Some(selection),
            naming: StoredNaming {
                pattern: naming.pattern(),
                extension: naming.format.extension().to_owned(),
                digits: naming.digits,
                origin: naming.origin.0,
            },
            settings: settings
                .recorded
                .entries()
                .into_iter()
                .filter(|(key, form, value)| {
                    *form != Syntax::Switch || value != "false" || is_on_by_default(key)
                })
                .map(|(key, _, value)| (key.to_owned(), value))
                .collect(),
            font_crc32: settings.page.fonts.own().map(Face::checksum),
            title_font_crc32: settings
                .page
                .title_fonts
                .as_deref()
                .and_then(Fonts::own)
                .map(Face::checksum),
            logo_crc32: (settings.page.logos.iter().map(|logo| logo.checksum))
                .reduce(|all, next| zlib_rs::crc32::crc32(all, &next.to_be_bytes())),
            image_crc32: settings.options.source().and_then(|source| source.checksum),
            cmyk_crc32: settings.encoding.press().map(Press::checksum),
            installed_fonts_crc32: scene
                .into_iter()
                .flat_map(Scene::faces)
                .filter(|face| face.source == FaceSource::Fallback)
                .map(|face| (face.family(), face.checksum()))
                .collect(),
        }
    }

    /// The manifest of `folder` and the names of its files, if it has one.
    pub(super) fn read(folder: &Path) -> Result<Option<(Self, Naming)>> {
        let path = folder.join(FILE);
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        let refuse = |problem: &str| Error::invalid(format!("{} {problem}", shown(path.display())));

        let value: Value =
            serde_json::from_str(&world::usual().read_text(&path)?).unwrap_or_default();
        if value["format"] != FORMAT {
            return Err(refuse(
                "is not the manifest of a triomino gallery, so it stays; choose another folder",
            ));
        }
        if value["version"].as_u64() > Some(VERSION) {
            return Err(refuse(&format!(
                "has version {}, and this triomino reads up to version {VERSION}; upgrade triomino",
                value["version"]
            )));
        }
        let sound = |manifest: Self| {
            let StoredNaming { ref extension, digits, origin, .. } = manifest.naming;
            let (origin, format) =
                (Some(Origin(origin)).filter(|_| origin <= 1)?, extension.parse().ok()?);
            let selection = manifest.pool.restored(manifest.defects.clone())?;
            let naming = match &selection {
                Selection::Defects(size, _) => Naming::new(size.extent().ok()?, origin, format),
                Selection::Tilings(_) => {
                    Naming::numbered(digits.min(limits::NAME_DIGITS), origin, format)
                }
            };
            Some((Self { selection: Some(selection), ..manifest }, naming))
        };
        Self::deserialize(value)
            .ok()
            .and_then(sound)
            .map(Some)
            .ok_or_else(|| refuse("is damaged; restore it, or choose another folder"))
    }

    /// Whether its release chose the same scheme, page and size for every board, as pinned options do.
    pub(super) fn needs_pinned_options(&self) -> bool {
        ["0.1.", "0.2."].iter().any(|release| self.release.starts_with(release))
    }

    pub(super) fn selection(&self) -> &Selection {
        self.selection.as_ref().expect("it is restored as the file is read")
    }

    /// The matrix of `member`. It follows from the manifest alone.
    pub(super) fn matrix(&self, member: &Member, control: &Control) -> Result<Export> {
        let set = |options: Options, (key, value): (&String, &String)| options.set(key, value);
        let options = self.settings.iter().try_fold(Options::new(), set)?;
        let origin = options.origin();
        let tiling = self.selection().tiling(member, options.seed_or_default(), origin, control)?;
        Export::new(tiling, options.crop, origin)
    }

    /// Whether the manifest in `folder` is the beginning of this one, as a power cut leaves it.
    pub(super) fn is_torn_in(&self, folder: &Path) -> bool {
        let whole = self.to_json();
        world::usual()
            .read(&folder.join(FILE), limits::SETTINGS_BYTES)
            .is_ok_and(|bytes| is_cut_from(&bytes, whole.trim_end()))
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
        let follows_size = |key: &str| self.pool != wanted.pool && matches!(key, "rows" | "cols");
        let differing =
            keys.into_iter().filter(|&key| old.get(key) != new.get(key) && !follows_size(key));
        differing
            .map(|key| {
                format!("{key} is {} there and {} here", show(old.get(key)), show(new.get(key)))
            })
            .collect()
    }

    fn as_options(&self) -> BTreeMap<String, String> {
        let span = |[first, last]: [u32; 2]| {
            format!("{}-{}", first + self.naming.origin, last + self.naming.origin)
        };
        let of_defects =
            self.defects.iter().flat_map(|&Defects { rows, cols, unique, sample, .. }| {
                [
                    ("rows", Some(span(rows))),
                    ("cols", Some(span(cols))),
                    ("unique", unique.then(|| "true".to_owned())),
                    ("sample", sample.map(|sample| sample.count.to_string())),
                    ("seed", sample.map(|sample| sample.seed.to_string())),
                ]
            });
        let more = [
            ("format", Some(self.naming.extension.clone())),
            ("the font's checksum", self.font_crc32.map(|checksum| checksum.to_string())),
            ("the logo's checksum", self.logo_crc32.map(|checksum| checksum.to_string())),
            ("the image's checksum", self.image_crc32.map(|checksum| checksum.to_string())),
            ("the profile's checksum", self.cmyk_crc32.map(|checksum| checksum.to_string())),
            (
                "the title font's checksum",
                self.title_font_crc32.map(|checksum| checksum.to_string()),
            ),
        ];
        let fonts = self
            .installed_fonts_crc32
            .iter()
            .map(|(name, checksum)| (format!("the checksum of {name}"), checksum.to_string()));
        self.settings
            .clone()
            .into_iter()
            .chain(fonts)
            .chain(
                self.pool
                    .as_options()
                    .into_iter()
                    .chain(of_defects)
                    .chain(more)
                    .filter_map(|(key, value)| Some((key.to_owned(), value?))),
            )
            .collect()
    }
}
