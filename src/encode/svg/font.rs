//! Embeds the glyphs that an SVG's text uses, so that browsers show it alike on every machine.

use std::collections::BTreeSet;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use skera::{DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags};
use subsetter::GlyphRemapper;
use write_fonts::FontBuilder;
use write_fonts::read::collections::IntSet;
use write_fonts::read::types::{NameId, Tag};
use write_fonts::read::{FontRef, TableProvider};

use super::ids::content_id;
use crate::encode::embedding::{OutlinedText, glyphs_in};
use crate::scene::{Scene, Text};
use crate::text::{Face, FaceSource, FontStyle};

/// The embedded faces of one picture.
pub(super) struct WebFonts<'a> {
    /// Each face with the family that it is embedded as. A page may hold several pictures with
    /// other subsets of one font, so that name depends on the subset.
    families: Vec<(&'a Arc<Face>, String)>,
    /// One `@font-face` rule for each.
    pub rules: String,
}

impl<'a> WebFonts<'a> {
    pub(super) fn new(scene: &'a Scene, outlined: &OutlinedText) -> Self {
        let mut fonts = Self { families: Vec::new(), rules: String::new() };
        if scene.texts().all(|text| outlined.contains(text) || text.line.math.is_some()) {
            return fonts;
        }
        for face in scene.faces().into_iter().filter(|face| face.source != FaceSource::Math) {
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
            fonts.families.push((face, family));
        }
        fonts
    }

    /// The `font-family` of a text. Editors that ignore embedded fonts look up the real names.
    pub(super) fn families_of(&self, text: &Text) -> String {
        let is_used = |(face, _): &&(&Arc<Face>, String)| {
            text.line.glyphs.iter().any(|glyph| Arc::ptr_eq(&glyph.face, face))
        };
        let used = || self.families.iter().filter(is_used);
        let embedded = used().map(|(_, family)| family.clone());
        let real = used().map(|(face, _)| format!("'{}'", face.family()));
        embedded.chain(real).chain(["sans-serif".to_owned()]).collect::<Vec<_>>().join(",")
    }
}

pub(in crate::encode) fn can_embed(face: &Arc<Face>, scene: &Scene) -> bool {
    subset(face, scene).is_some()
}

/// The part of `face` that the scene needs; `None` if browsers would not show it rightly.
fn subset(face: &Arc<Face>, scene: &Scene) -> Option<Vec<u8>> {
    let glyphs = || glyphs_in(face, std::slice::from_ref(scene));
    let characters: BTreeSet<char> =
        glyphs().flat_map(|(_, characters)| characters.chars()).collect();
    let font = FontRef::from_index(face.data(), face.index).ok()?;
    // Browsers refuse a font without this table.
    font.os2().ok()?;
    if font.glyf().is_ok() {
        return with_layout_tables(&font, &characters, glyphs().map(|(glyph, _)| glyph.id));
    }
    // Other outlines can be subset only without the tables that join and reorder letters.
    let is_unshaped = glyphs()
        .all(|(glyph, characters)| characters.chars().map(|c| face.glyph(c)).eq([Some(glyph.id)]));
    if is_unshaped { without_layout_tables(face, &font, &characters) } else { None }
}

/// A browser shapes the text again, so it needs the tables that do that.
fn with_layout_tables(
    font: &FontRef<'_>,
    characters: &BTreeSet<char>,
    glyphs: impl Iterator<Item = u16>,
) -> Option<Vec<u8>> {
    // Optional ligatures are off in every format.
    let ligatures = [Tag::new(b"liga"), Tag::new(b"clig")];
    let plan = Plan::new(
        &glyphs.map(Into::into).collect(),
        &characters.iter().map(|&c| u32::from(c)).collect(),
        font,
        SubsetFlags::SUBSET_FLAGS_NO_HINTING,
        &DEFAULT_DROP_TABLES.iter().copied().collect(),
        &IntSet::all(),
        &DEFAULT_LAYOUT_FEATURES.iter().copied().filter(|tag| !ligatures.contains(tag)).collect(),
        &[NameId::COPYRIGHT_NOTICE, NameId::FAMILY_NAME, NameId::SUBFAMILY_NAME]
            .into_iter()
            .collect(),
        &IntSet::all(),
    );
    skera::subset_font(font, &plan).ok()
}

/// `subsetter` makes fonts for PDF, which have no character map and no OS/2 table. Browsers need both.
fn without_layout_tables(
    face: &Face,
    font: &FontRef<'_>,
    characters: &BTreeSet<char>,
) -> Option<Vec<u8>> {
    let mut remapper = GlyphRemapper::new();
    let glyphs: Vec<(char, u16)> =
        characters.iter().filter_map(|&c| Some((c, remapper.remap(face.glyph(c)?)))).collect();
    let subset = subsetter::subset(face.data(), face.index, &remapper).ok()?;

    // One subtable: platform 3, encoding 10, format 12, with a group for each character.
    let count = glyphs.len() as u32;
    let header = [1, 3 << 16 | 10, 12, 12 << 16, 16 + 12 * count, 0, count];
    let groups = glyphs.iter().flat_map(|&(c, glyph)| [c.into(), c.into(), glyph.into()]);
    let cmap: Vec<u8> = header.into_iter().chain(groups).flat_map(u32::to_be_bytes).collect();

    let mut builder = FontBuilder::new();
    builder.add_raw(Tag::new(b"cmap"), cmap);
    builder.add_raw(Tag::new(b"OS/2"), font.table_data(Tag::new(b"OS/2"))?.as_bytes());
    Some(builder.copy_missing_tables(FontRef::new(&subset).ok()?).build())
}
