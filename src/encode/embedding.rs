//! Decides which text a vector file keeps live, and which it draws as outlines.

use subsetter::GlyphRemapper;

use std::sync::Arc;

use super::format::Format;
use super::{eps, pdf, svg};
use crate::options::Encoding;
use crate::scene::{Scene, Text};
use crate::text::{Face, FaceSource, Glyph};

/// The text of a document that becomes outlines.
pub(super) struct OutlinedText {
    all: bool,
    /// The faces that the format cannot embed, or may not.
    pub faces: Vec<Arc<Face>>,
}

impl OutlinedText {
    pub(super) fn new(pages: &[Scene], encoding: &Encoding, format: Format) -> Self {
        let mut faces: Vec<Arc<Face>> = Vec::new();
        let Some(last) = pages.last() else { return Self { all: encoding.text_as_paths, faces } };
        if !encoding.text_as_paths {
            for face in last.faces() {
                let is_embeddable = match format {
                    Format::Svg | Format::Pdf | Format::Eps if !face.may_be_embedded() => false,
                    Format::Eps => eps::can_embed(face, last),
                    _ if matches!(face.source, FaceSource::Builtin | FaceSource::Math) => true,
                    Format::Svg => svg::can_embed(face, last),
                    Format::Pdf => pdf::can_embed(face, pages),
                    _ => true,
                };
                if !is_embeddable {
                    faces.push(face.clone());
                }
            }
        }
        Self { all: encoding.text_as_paths, faces }
    }

    pub(super) fn has_face(&self, face: &Arc<Face>) -> bool {
        self.all || self.faces.iter().any(|other| Arc::ptr_eq(other, face))
    }

    pub(super) fn contains(&self, text: &Text) -> bool {
        self.all || text.line.glyphs.iter().any(|glyph| self.has_face(&glyph.face))
    }
}

/// The glyphs of `face` on these pages, each with the characters that it stands for.
pub(super) fn glyphs_in<'a>(
    face: &'a Arc<Face>,
    pages: &'a [Scene],
) -> impl Iterator<Item = (&'a Glyph, &'a str)> {
    let lines = pages.iter().flat_map(Scene::texts).map(|text| &text.line);
    let glyphs = lines
        .flat_map(|line| line.glyphs.iter().map(|glyph| (glyph, &line.text[glyph.source.clone()])));
    glyphs.filter(|(glyph, _)| Arc::ptr_eq(&glyph.face, face))
}

/// The font's name after six capitals that tell this subset from others.
pub(super) fn subset_name(face: &Face, glyphs: &GlyphRemapper) -> String {
    let glyphs: Vec<u8> = glyphs.remapped_gids().flat_map(u16::to_be_bytes).collect();
    let hash = zlib_rs::crc32::crc32(0, &glyphs);
    let tag: String =
        (0..6).map(|digit| char::from(b'A' + (hash / 26u32.pow(digit) % 26) as u8)).collect();
    format!("{tag}+{}", face.postscript_name())
}
