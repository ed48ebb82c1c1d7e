//! A subset of a TrueType font, wrapped as a PostScript font of Type 42, so that text stays text.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use skrifa::raw::TableProvider;
use subsetter::GlyphRemapper;

use super::write_hex;
use crate::encode::embedding::{glyphs_in, subset_name};
use crate::error::Result;
use crate::scene::Scene;
use crate::text::Face;

/// The font's data is one string, and PostScript's strings hold no more, with a byte of padding.
const MOST_BYTES: usize = 65_534;

pub(super) struct EmbeddedFont {
    pub face: Arc<Face>,
    pub name: String,
    /// By a glyph's number in the whole font: its name, and its number in the subset.
    glyphs: BTreeMap<u16, (String, u16)>,
    data: Vec<u8>,
}

impl EmbeddedFont {
    /// `None` if the font's outlines are not TrueType's, or the scene needs too many of them.
    pub(super) fn new(face: &Arc<Face>, scene: &Scene) -> Option<Self> {
        if face.font().cff().is_ok() {
            return None;
        }
        let (mut glyphs, mut remapper) = (BTreeMap::new(), GlyphRemapper::new());
        for (glyph, characters) in glyphs_in(face, std::slice::from_ref(scene)) {
            glyphs.entry(glyph.id).or_insert_with(|| {
                // Converters to PDF read the text from such names.
                let name = match characters.chars().find(|&c| face.glyph(c) == Some(glyph.id)) {
                    Some(c @ ..='\u{ffff}') => format!("uni{:04X}", u32::from(c)),
                    Some(c) => format!("u{:X}", u32::from(c)),
                    None => format!("glyph{}", glyph.id),
                };
                (name, remapper.remap(glyph.id))
            });
        }
        let mut data = face.subset(&remapper)?;
        data.resize(data.len().next_multiple_of(2), 0);
        let name = subset_name(face, &remapper);
        (data.len() <= MOST_BYTES).then(|| Self { face: face.clone(), name, glyphs, data })
    }

    /// The name of a glyph that the scene has.
    pub(super) fn glyph_name(&self, glyph: u16) -> &str {
        &self.glyphs[&glyph].0
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> Result<()> {
        let name = &self.name;
        writeln!(
            out,
            "%%BeginResource: font {name}\n8 dict begin /FontName /{name} def /FontType 42 def"
        )?;
        writeln!(out, "/PaintType 0 def /FontMatrix [1 0 0 1 0 0] def /FontBBox [0 0 0 0] def")?;
        writeln!(out, "/Encoding StandardEncoding def /CharStrings << /.notdef 0")?;
        for (name, number) in self.glyphs.values() {
            writeln!(out, "/{name} {number}")?;
        }
        writeln!(out, ">> def /sfnts [<")?;
        write_hex(&self.data, out)?;
        Ok(writeln!(out, "00>] def FontName currentdict end definefont pop\n%%EndResource")?)
    }
}

pub(in crate::encode) fn can_embed(face: &Arc<Face>, scene: &Scene) -> bool {
    EmbeddedFont::new(face, scene).is_some()
}
