//! What the options alone decide, settled once for any number of pictures.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::draft::Draft;
use super::model::Encoding;
use super::subject::Subject;
use super::text::Fonts;
use super::theme::{InkRequest, Theme};
use super::{Inks, Item, Options, Scene, Units, describe, layout};
use crate::coloring::{Palette, Scheme};
use crate::error::Result;
use crate::tiling::Tiling;

#[derive(Debug)]
pub(crate) struct Designer {
    pub options: Options,
    pub(super) units: Units,
    pub(super) scheme: Scheme,
    pub(super) palette: Palette,
    pub(super) theme: Theme,
    pub(super) fonts: Fonts,
    settings: String,
    /// Deriving colors takes up to milliseconds, so the boards of a gallery share them.
    inks: Mutex<HashMap<InkRequest, Arc<Inks>>>,
}

impl Designer {
    pub(crate) fn new(options: &Options) -> Result<Self> {
        options.check()?;
        let scheme = options.scheme.unwrap_or(Scheme::Plain);
        let palette = options.palette.clone().unwrap_or_else(|| scheme.default_palette());
        // Where a font lies is private, and must not change a byte of the output.
        let mut stored = options.clone();
        stored.font = options.font.as_deref().and_then(Path::file_name).map(PathBuf::from);
        Ok(Self {
            units: Units::new(options)?,
            theme: Theme::new(options, &palette)?,
            fonts: Fonts::new(options.font.as_deref())?,
            settings: stored.to_toml(),
            options: stored,
            scheme,
            palette,
            inks: Mutex::default(),
        })
    }

    /// The picture of one tiling.
    pub(crate) fn picture(&self, tiling: Tiling) -> Result<Scene> {
        self.scene(Subject::single(tiling, &self.options)?)
    }

    /// The bytes of the user's font.
    pub(crate) fn font_data(&self) -> Option<&[u8]> {
        self.fonts.own.as_deref().map(|face| face.data())
    }

    pub(super) fn scene(&self, subject: Subject) -> Result<Scene> {
        let options = &self.options;
        let draft = Draft::new(self, &subject)?;
        let page = layout::page(&draft)?;
        let has_outlines = page
            .items
            .iter()
            .any(|item| matches!(item, Item::Board(board) if !board.outlines.is_empty()));
        let extras = describe::extras(options, draft.labeled_cells.get() > 0, has_outlines);
        let is_on = |switch: Option<bool>| switch == Some(true);
        Ok(Scene {
            width: page.width,
            height: page.height,
            units: self.units,
            background: self.theme.background,
            items: page.items,
            boxes: page.boxes,
            warnings: draft.into_warnings(),
            title: options
                .title
                .clone()
                .filter(|title| !title.trim().is_empty())
                .unwrap_or(subject.title),
            description: options.alt.clone().unwrap_or(subject.description + &extras),
            settings: format!("# triomino {}\n{}", subject.command, self.settings),
            encoding: Encoding {
                rgb: is_on(options.rgb),
                flat: is_on(options.flat),
                standalone: is_on(options.standalone),
                text_as_paths: is_on(options.text_as_paths),
            },
        })
    }

    pub(super) fn inks(&self, request: InkRequest) -> Result<Arc<Inks>> {
        let mut known = self.inks.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(inks) = known.get(&request) {
            return Ok(inks.clone());
        }
        let inks = Arc::new(Inks::new(&self.options, &self.palette, &self.theme, request)?);
        known.insert(request, inks.clone());
        Ok(inks)
    }
}
