//! The fonts for text within an SVG logo: the same that our own text would get.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use resvg::usvg::{self, Font, FontData, FontFamily, FontKey, FontResolver};

use crate::text::{Face, FontStyle, Fonts};
use crate::world::World;

/// From this CSS weight on, text is bold.
const BOLD_WEIGHT: u16 = 600;

pub(super) struct LogoFonts {
    world: Arc<dyn World>,
    /// The faces that have been chosen. A key is a place among them.
    chosen: Mutex<Vec<Arc<Face>>>,
}

impl LogoFonts {
    pub(super) fn new(world: &Arc<dyn World>) -> Self {
        Self { world: world.clone(), chosen: Mutex::default() }
    }

    fn select(&self, character: char, font: &Font) -> Option<FontKey> {
        let names = font.families().iter().filter_map(|family| match family {
            FontFamily::Named(name) => Some(name.as_str()),
            _ => None,
        });
        let style = match (font.weight(), font.style()) {
            (BOLD_WEIGHT.., _) => FontStyle::Bold,
            (_, usvg::FontStyle::Normal) => FontStyle::Regular,
            _ => FontStyle::Italic,
        };
        let face = Fonts::first_of(names, &self.world).face_for(character, style).ok()?;
        let mut faces = self.chosen.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            faces.iter().position(|other| other.index == face.index && other.data() == face.data());
        let place = known.unwrap_or_else(|| {
            faces.push(face);
            faces.len() - 1
        });
        Some(FontKey(place as u64))
    }

    pub(super) fn into_notes(self) -> Option<String> {
        let faces = self.chosen.into_inner().unwrap_or_else(PoisonError::into_inner);
        let families: BTreeSet<String> = faces.iter().map(|face| face.family()).collect();
        let names = Vec::from_iter(families).join(" and ");
        (!names.is_empty()).then(|| format!("the logo's text is set in {names}; turn it into outlines to keep its own font on every machine"))
    }
}

impl FontResolver for LogoFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        self.select(' ', font)
    }

    fn select_fallback(&self, character: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        self.select(character, font).filter(|key| !used.contains(key))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let faces = self.chosen.lock().unwrap_or_else(PoisonError::into_inner);
        faces.get(key.0 as usize).map(|face| FontData::new(face.data().to_vec(), face.index))
    }
}
