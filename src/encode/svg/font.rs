//! Embeds the glyphs that an SVG's text uses, so that browsers show it alike on every machine.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use skera::{DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags};
use skrifa::Tag;
use skrifa::raw::TableProvider;
use skrifa::raw::collections::IntSet;
use skrifa::raw::types::NameId;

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

/// The part of `face` that the scene needs; `None` if browsers would not show it rightly. They
/// shape the text again, so it keeps the tables that do that.
fn subset(face: &Arc<Face>, scene: &Scene) -> Option<Vec<u8>> {
    let glyphs = || glyphs_in(face, std::slice::from_ref(scene));
    let font = face.font();
    // Browsers refuse a font without this table.
    font.os2().ok()?;
    // Optional ligatures are off in every format.
    let ligatures = [Tag::new(b"liga"), Tag::new(b"clig")];
    let plan = Plan::new(
        &glyphs().map(|(glyph, _)| glyph.id.into()).collect(),
        &glyphs().flat_map(|(_, characters)| characters.chars().map(u32::from)).collect(),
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
    skera::subset_font(&font, &plan).ok()
}
