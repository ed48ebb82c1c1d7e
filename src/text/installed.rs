//! Searches all the fonts of a world.

use std::collections::BTreeSet;
use std::sync::Arc;

use fontdb::{Database, FaceInfo, Style, Weight};
use skrifa::MetadataProvider;

use super::cut::Cut;
use super::face::{Face, FaceSource, FontStyle};
use super::family::{Family, with_font};
use crate::error::{Error, Result};
use crate::words::quoted;

/// The names of all families.
pub(super) fn families(database: &Database) -> BTreeSet<&str> {
    database.faces().flat_map(|face| &face.families).map(|(name, _)| name.as_str()).collect()
}

/// A regular face that has `character`. With the same fonts installed it is always the same one.
pub(super) fn with_character(database: &Database, character: char) -> Result<Arc<Face>> {
    let mut faces: Vec<&FaceInfo> = database.faces().collect();
    faces.sort_by_key(|&face| {
        let is_sans = face.post_script_name.contains("Sans");
        let distance_from_regular = face.weight.0.abs_diff(Weight::NORMAL.0);
        (
            face.style != Style::Normal,
            distance_from_regular,
            face.monospaced,
            !is_sans,
            &face.post_script_name,
        )
    });
    let mut in_color = None;
    for info in faces {
        if with_font(database, info, |font| font.charmap().map(character)).flatten().is_none() {
            continue;
        }
        let face = Family::of_face(database, info, &Cut::regular(None))
            .and_then(|family| family.load_regular(FontStyle::Regular, FaceSource::Fallback));
        match face {
            Some(face) if face.shows(character) => return Ok(face),
            _ => in_color = in_color.or(info.families.first()),
        }
    }
    let character = format!("{} (U+{:04X})", quoted(&character.to_string()), u32::from(character));
    Err(Error::invalid(match in_color {
        Some((family, _)) => format!(
            "only {} has the character {character}, as a picture in color, and text is drawn from outlines; leave it out, or install a font of outlines such as Noto Emoji or Symbola",
            quoted(family)
        ),
        None => format!(
            "no built-in or installed font has the character {character}; install one that has it, or name its file with ‹+font›"
        ),
    }))
}
