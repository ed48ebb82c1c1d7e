//! Decides which text a vector file keeps live, and which it draws as outlines.

use std::sync::Arc;

use super::format::Format;
use super::{pdf, svg};
use crate::options::Encoding;
use crate::scene::{Scene, Text};
use crate::text::{Face, FaceSource, Glyph};

/// The text of a document that becomes outlines.
pub(super) struct OutlinedText {
    all: bool,
    /// The faces that the format cannot embed.
    pub faces: Vec<Arc<Face>>,
}

impl OutlinedText {
    pub(super) fn new(pages: &[Scene], encoding: Encoding, format: Format) -> Self {
        let mut faces: Vec<Arc<Face>> = Vec::new();
        let Some(last) = pages.last() else { return Self { all: encoding.text_as_paths, faces } };
        if !encoding.text_as_paths {
            for face in last
                .faces()
                .into_iter()
                .filter(|face| !matches!(face.source, FaceSource::Builtin | FaceSource::Math))
            {
                let is_embeddable = match format {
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

    pub(super) fn contains(&self, text: &Text) -> bool {
        let is_listed =
            |glyph: &Glyph| self.faces.iter().any(|face| Arc::ptr_eq(face, &glyph.face));
        self.all || text.line.glyphs.iter().any(is_listed)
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
