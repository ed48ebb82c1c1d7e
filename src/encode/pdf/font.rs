//! PDF: fonts, embedded as subsets, with a map back to Unicode so that the text can be searched.

use std::collections::BTreeMap;
use std::sync::Arc;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Ref, Str};
use skrifa::instance::{LocationRef, Size};

use skrifa::{MetadataProvider, Tag};
use subsetter::GlyphRemapper;

use super::zlib;
use crate::encode::embedding::{glyphs_in, subset_name};
use crate::error::{Error, Result};
use crate::scene::Scene;
use crate::text::{Face, FontStyle, Glyph};

/// PDF measures glyphs in thousandths of an em.
pub(super) const GLYPH_UNITS: f64 = 1000.0;
/// Required, but used only to choose a substitute for a font that is not embedded. This is usual
/// for regular type.
const STEM_WIDTH: f32 = 80.0;
const IDENTITY: SystemInfo<'static> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

#[derive(Default)]
pub(super) struct EmbeddedFonts(Vec<EmbeddedFont>);

pub(super) struct EmbeddedFont {
    pub id: Ref,
    face: Arc<Face>,
    glyphs: GlyphRemapper,
    texts: BTreeMap<u16, String>,
}

impl EmbeddedFonts {
    pub(super) fn of(&mut self, face: &Arc<Face>, next: &mut Ref) -> &mut EmbeddedFont {
        let index =
            self.0.iter().position(|font| Arc::ptr_eq(&font.face, face)).unwrap_or(self.0.len());
        if index == self.0.len() {
            self.0.push(EmbeddedFont {
                id: next.bump(),
                face: face.clone(),
                glyphs: GlyphRemapper::new(),
                texts: BTreeMap::new(),
            });
        }
        &mut self.0[index]
    }

    pub(super) fn write(self, pdf: &mut Pdf, next: &mut Ref) -> Result<()> {
        self.0.iter().try_for_each(|font| font.write(pdf, next))
    }
}

impl EmbeddedFont {
    /// The code that shows `glyph`.
    pub(super) fn code(&mut self, glyph: u16) -> u16 {
        self.glyphs.remap(glyph)
    }

    /// Whether a reader that copies the glyphs of one cluster gets `text`. A glyph stands for one
    /// text in the whole file: the first that it shows alone, or else its own character.
    pub(super) fn spells(&mut self, cluster: &[Glyph], text: &str) -> bool {
        let text = text.replace('\u{a0}', " ");
        let mut spelled = String::new();
        for glyph in cluster {
            let own =
                text.chars().find(|&c| self.face.glyph(c) == Some(glyph.id)).map(String::from);
            let code = self.code(glyph.id);
            if let Some(meaning) = if cluster.len() == 1 { Some(text.clone()) } else { own } {
                self.texts.entry(code).or_insert(meaning);
            }
            // A glyph without a meaning yet may get one later.
            spelled += self.texts.get(&code).map_or("\0", String::as_str);
        }
        spelled == text
    }

    fn write(&self, pdf: &mut Pdf, next: &mut Ref) -> Result<()> {
        let [cid, descriptor, file, unicode] = [(); 4].map(|()| next.bump());
        let (font, name) = (self.face.font(), subset_name(&self.face, &self.glyphs));
        let subset = self.face.subset(&self.glyphs).ok_or_else(|| {
            Error::invalid(
                "the font cannot be embedded; give ‹+text-as-paths=true›, or another ‹+font›",
            )
            .about("font")
        })?;
        let cff =
            skrifa::FontRef::new(&subset).ok().and_then(|font| font.table_data(Tag::new(b"CFF ")));
        let name = Name(name.as_bytes());

        pdf.type0_font(self.id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(cid)
            .to_unicode(unicode);
        let mut glyphs = pdf.cid_font(cid);
        glyphs
            .subtype(if cff.is_some() { CidFontType::Type0 } else { CidFontType::Type2 })
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor);
        if cff.is_none() {
            glyphs.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        glyphs.widths().consecutive(
            0,
            self.glyphs
                .remapped_gids()
                .map(|glyph| (self.face.advance(glyph) * GLYPH_UNITS) as f32),
        );
        glyphs.finish();

        let metrics = font.metrics(Size::new(GLYPH_UNITS as f32), LocationRef::default());
        let bounds = metrics.bounds.unwrap_or_default();
        let slant = if self.face.style == FontStyle::Italic {
            FontFlags::ITALIC
        } else {
            FontFlags::empty()
        };
        let mut about = pdf.font_descriptor(descriptor);
        about.name(name).flags(FontFlags::SYMBOLIC | slant).bbox(pdf_writer::Rect::new(
            bounds.x_min,
            bounds.y_min,
            bounds.x_max,
            bounds.y_max,
        ));
        about
            .italic_angle(metrics.italic_angle)
            .ascent(metrics.ascent)
            .descent(metrics.descent)
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
            .stem_v(STEM_WIDTH);
        about.pair(Name(if cff.is_some() { b"FontFile3" } else { b"FontFile2" }), file);
        about.finish();
        let data = zlib(cff.as_ref().map_or(&subset, |cff| cff.as_bytes()));
        let mut stream = pdf.stream(file, &data);
        stream.filter(Filter::FlateDecode);
        match cff {
            Some(_) => stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C")),
            None => stream.pair(Name(b"Length1"), subset.len() as i32),
        };
        stream.finish();

        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&code, text) in &self.texts {
            map.pair_with_multiple(code, text.chars());
        }
        pdf.cmap(unicode, &zlib(&map.finish())).filter(Filter::FlateDecode);
        Ok(())
    }
}

/// Whether a subset of `face` can be made for these pages.
pub(in crate::encode) fn can_embed(face: &Arc<Face>, pages: &[Scene]) -> bool {
    let mut glyphs = GlyphRemapper::new();
    for (glyph, _) in glyphs_in(face, pages) {
        glyphs.remap(glyph.id);
    }
    face.subset(&glyphs).is_some()
}
