//! The fonts for text within an SVG drawing. Text that would come out in another font is refused.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use resvg::usvg::{self, Font, FontData, FontFamily, FontKey, FontResolver};

use crate::error::{Error, Result};
use crate::text::{Cut, Face, FontStyle, Fonts};
use crate::words::quoted;
use crate::world::World;

pub(super) const TO_OUTLINES: &str = "turn its text into outlines";
/// In percent, the widths that CSS names, from `ultra-condensed` on.
const WIDTHS: [f32; 9] = [50.0, 62.5, 75.0, 87.5, 100.0, 112.5, 125.0, 150.0, 200.0];

pub(super) struct DrawingFonts {
    world: Arc<dyn World>,
    fallbacks: Fonts,
    /// The faces that have been chosen. A key is a place among them.
    chosen: Mutex<Vec<Arc<Face>>>,
    /// What each font of the drawing came to, since finding one may open all that are installed.
    known: Mutex<Vec<(Font, Option<FontKey>)>>,
    refusal: OnceLock<Error>,
}

impl DrawingFonts {
    pub(super) fn new(world: &Arc<dyn World>) -> Self {
        Self {
            world: world.clone(),
            fallbacks: Fonts::builtin(world),
            chosen: Mutex::default(),
            known: Mutex::default(),
            refusal: OnceLock::new(),
        }
    }

    fn find(&self, font: &Font) -> Result<Arc<Face>> {
        let mut cut = Cut::regular(None);
        cut.weight = font.weight().into();
        cut.width = WIDTHS[font.stretch() as usize];
        cut.is_italic = font.style() != usvg::FontStyle::Normal;
        let names: Vec<&str> = font
            .families()
            .iter()
            .map(|family| match family {
                FontFamily::Named(name) if name == "system-ui" => "sans-serif",
                FontFamily::Named(name) => name,
                FontFamily::SansSerif => "sans-serif",
                FontFamily::Serif => "serif",
                FontFamily::Monospace => "monospace",
                FontFamily::Cursive => "cursive",
                FontFamily::Fantasy => "fantasy",
            })
            .collect();
        names.iter().find_map(|name| Fonts::matching(name, &cut, &*self.world)).ok_or_else(|| {
            let slant = if cut.is_italic { " and italic" } else { "" };
            Error::invalid(format!(
                "the drawing's text is in {} at weight {}{slant}, which is not installed; {TO_OUTLINES}, or install that font",
                quoted(&names.join(", ")), cut.weight
            ))
        })
    }

    /// usvg leaves out text without a font, so the reason is kept for later.
    fn key_of(&self, face: Result<Arc<Face>>) -> Option<FontKey> {
        let face = face.map_err(|error| self.refusal.set(error)).ok()?;
        let mut faces = self.chosen.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            faces.iter().position(|other| other.index == face.index && other.data() == face.data());
        let place = known.unwrap_or_else(|| {
            faces.push(face);
            faces.len() - 1
        });
        Some(FontKey(place as u64))
    }

    /// A note that names the fonts, if there was text. It fails if some could not be set.
    pub(super) fn finish(self) -> Result<Option<String>> {
        self.refusal.into_inner().map_or(Ok(()), Err)?;
        let faces = self.chosen.into_inner().unwrap_or_else(PoisonError::into_inner);
        let families: BTreeSet<String> = faces.iter().map(|face| face.family()).collect();
        let names = Vec::from_iter(families).join(" and ");
        Ok((!names.is_empty()).then(|| format!("the drawing's text is set in {names}; {TO_OUTLINES} to keep its own font on every machine")))
    }
}

impl FontResolver for DrawingFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, key)) = known.iter().find(|(other, _)| other == font) {
            return *key;
        }
        let key = self.refusal.get().is_none().then(|| self.key_of(self.find(font)))?;
        known.push((font.clone(), key));
        key
    }

    fn select_fallback(&self, character: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let style = if font.weight() > 500 { FontStyle::Bold } else { FontStyle::Regular };
        let face = self.fallbacks.face_for(character, style).map_err(|_| {
            Error::invalid(format!(
                "no installed font has an outline for {} (U+{:04X}) in the drawing; {TO_OUTLINES}",
                quoted(&character.to_string()),
                u32::from(character)
            ))
        });
        self.key_of(face).filter(|key| !used.contains(key))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let faces = self.chosen.lock().unwrap_or_else(PoisonError::into_inner);
        faces.get(key.0 as usize).map(|face| FontData::new(face.data().to_vec(), face.index))
    }
}
