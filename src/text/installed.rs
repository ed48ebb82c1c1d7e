//! Finds a face among the fonts of a world.

use std::collections::BTreeSet;
use std::sync::Arc;

use fontdb::{Database, FaceInfo, Family, Query, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

use super::face::{Face, FaceSource, FontStyle};

/// The names of all families.
pub(super) fn families(database: &Database) -> BTreeSet<&str> {
    database.faces().flat_map(|face| &face.families).map(|(name, _)| name.as_str()).collect()
}

/// The face of `family`, named in any letter case, that is nearest to `style`.
pub(super) fn by_name(
    database: &Database,
    family: &str,
    style: FontStyle,
    source: FaceSource,
) -> Option<Arc<Face>> {
    let name = families(database).into_iter().find(|name| name.eq_ignore_ascii_case(family))?;
    let query = Query {
        families: &[Family::Name(name)],
        weight: if style == FontStyle::Bold { Weight::BOLD } else { Weight::NORMAL },
        style: if style == FontStyle::Italic { Style::Italic } else { Style::Normal },
        ..Query::default()
    };
    load(database, database.face(database.query(&query)?)?, style, source)
}

/// A regular face that has `character`. With the same fonts installed it is always the same one.
pub(super) fn with_character(database: &Database, character: char) -> Option<Arc<Face>> {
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
    let has_character = |face: &&FaceInfo| {
        let has = |data: &[u8], index| {
            FontRef::from_index(data, index)
                .is_ok_and(|font| font.charmap().map(character).is_some())
        };
        database.with_face_data(face.id, has) == Some(true)
    };
    let mut candidates = faces
        .into_iter()
        .filter(has_character)
        .filter_map(|face| load(database, face, FontStyle::Regular, FaceSource::Fallback));
    // A font of colored bitmaps maps the character, but has no outline for it.
    candidates.find(|face| {
        face.glyph(character)
            .is_some_and(|glyph| character.is_whitespace() || !face.outline(glyph, 1.0).is_empty())
    })
}

fn load(
    database: &Database,
    face: &FaceInfo,
    style: FontStyle,
    source: FaceSource,
) -> Option<Arc<Face>> {
    database.with_face_data(face.id, |data, index| {
        Face::new(Arc::new(data.to_vec()), index, style, source)
    })?
}
