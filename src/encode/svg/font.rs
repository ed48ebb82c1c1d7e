//! Embeds the glyphs that an SVG's text uses, so that browsers show it alike on every machine.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use skera::{DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags};
use skrifa::raw::TableProvider;
use skrifa::raw::collections::IntSet;
use skrifa::raw::types::NameId;
use skrifa::{FontRef, Tag};

use super::ids::content_id;
use crate::encode::embedding::{OutlinedText, glyphs_in};
use crate::scene::{Scene, Text};
use crate::text::{Face, FaceSource, FontStyle};

struct Family<'a> {
    face: &'a Arc<Face>,
    /// A page may hold several pictures with other subsets of one font, so this name depends on
    /// the subset.
    embedded: String,
    /// The font's own name, in quotes.
    real: String,
}

/// The embedded faces of one picture.
pub(super) struct WebFonts<'a> {
    families: Vec<Family<'a>>,
    /// One `@font-face` rule for each.
    pub rules: String,
}

impl<'a> WebFonts<'a> {
    pub(super) fn new(scene: &'a Scene, outlined: &OutlinedText) -> Self {
        let mut fonts = Self { families: Vec::new(), rules: String::new() };
        if scene.texts().all(|text| outlined.contains(text) || text.line.math.is_some()) {
            return fonts;
        }
        for face in scene
            .faces()
            .into_iter()
            .filter(|face| face.source != FaceSource::Math && !outlined.has_face(face))
        {
            let Some(subset) = subset(face, scene) else { continue };
            let family = content_id('f', &subset);
            let style = match face.style {
                FontStyle::Bold => "font-weight:bold;",
                FontStyle::Italic => "font-style:italic;",
                FontStyle::Regular => "",
            };
            let data = STANDARD.encode(subset);
            fonts.rules += &format!(
                "@font-face{{font-family:{family};{style}src:url(data:font/ttf;base64,{data})}}"
            );
            fonts.families.push(Family {
                face,
                embedded: family,
                real: format!("'{}'", face.family()),
            });
        }
        fonts
    }

    /// The `font-family` of a text. Editors that ignore embedded fonts look up the real names.
    pub(super) fn families_of(&self, text: &Text) -> String {
        let is_used = |Family { face, .. }: &&Family<'_>| {
            text.line.glyphs.iter().any(|glyph| Arc::ptr_eq(&glyph.face, face))
        };
        let used = || self.families.iter().filter(is_used);
        let embedded = used().map(|family| family.embedded.as_str());
        let real = used().map(|family| family.real.as_str());
        embedded.chain(real).chain(["sans-serif"]).collect::<Vec<_>>().join(",")
    }
}

/// The style that sets a variable font in `text` as the other formats have it.
pub(super) fn variation_style(text: &Text) -> Option<String> {
    let face = text
        .line
        .glyphs
        .iter()
        .map(|glyph| &glyph.face)
        .find(|face| !face.variations.is_empty())?;
    let is_plain = |tag: &Tag| tag.to_be_bytes().iter().all(u8::is_ascii_alphanumeric);
    let settings: Vec<String> = face
        .variations
        .iter()
        .filter(|(tag, _)| is_plain(tag))
        .map(|(tag, value)| format!("'{tag}' {value}"))
        .collect();
    Some(format!("font-variation-settings:{}", settings.join(",")))
}

pub(in crate::encode) fn can_embed(face: &Arc<Face>, scene: &Scene) -> bool {
    subset(face, scene).is_some()
}

/// The part of `face` that the scene needs; `None` if browsers would not show it rightly. They
/// shape the text again, so it keeps the tables that do that.
fn subset(face: &Arc<Face>, scene: &Scene) -> Option<Vec<u8>> {
    // Labels repeat a few glyphs very often.
    let (mut ids, mut characters) = (BTreeSet::new(), BTreeSet::new());
    for (glyph, text) in glyphs_in(face, std::slice::from_ref(scene)) {
        ids.insert(glyph.id);
        characters.extend(text.chars());
    }
    let font = face.font();
    // Browsers refuse a font without this table.
    font.os2().ok()?;
    // Optional ligatures are off in every format.
    let ligatures = [Tag::new(b"liga"), Tag::new(b"clig")];
    let plan = Plan::new(
        &ids.into_iter().map(Into::into).collect(),
        &characters.into_iter().map(u32::from).collect(),
        &font,
        SubsetFlags::SUBSET_FLAGS_NO_HINTING,
        &DEFAULT_DROP_TABLES.iter().copied().collect(),
        &IntSet::all(),
        &DEFAULT_LAYOUT_FEATURES.iter().copied().filter(|tag| !ligatures.contains(tag)).collect(),
        &[NameId::COPYRIGHT_NOTICE, NameId::FAMILY_NAME, NameId::SUBFAMILY_NAME]
            .into_iter()
            .collect(),
        &IntSet::all(),
    );
    let mut subset = skera::subset_font(&font, &plan).ok()?;
    mend_variations(&mut subset);
    Some(subset)
}

/// In a `gvar` without shared tuples, `skera` leaves their offset 0. Browsers then drop all
/// variations, so it is pointed at the glyphs' data.
fn mend_variations(font: &mut [u8]) -> Option<()> {
    const SHARED_TUPLES: Range<usize> = 8..12;
    const GLYPH_DATA: Range<usize> = 16..20;
    let directory = FontRef::new(font).ok()?.table_directory;
    let record =
        directory.table_records().iter().find(|record| record.tag() == Tag::new(b"gvar"))?;
    let start = record.offset() as usize;
    let header = font.get_mut(start..start + GLYPH_DATA.end)?;
    if header[SHARED_TUPLES] == [0; 4] {
        header.copy_within(GLYPH_DATA, SHARED_TUPLES.start);
    }
    Some(())
}
