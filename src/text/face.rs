//! One font file.

use std::fmt;
use std::sync::{Arc, OnceLock};

use kurbo::{Affine, BezPath};
use skrifa::charmap::Charmap;
use skrifa::instance::{Location, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use subsetter::GlyphRemapper;

use super::cut::{Cut, Variations};
use super::instance::static_subset;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FontStyle {
    Regular,
    Bold,
    Italic,
}

/// Where a face came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FaceSource {
    /// It is compiled in.
    Builtin,
    /// It is compiled in, and serves formulas alone.
    Math,
    /// The user asked for just this font.
    Chosen,
    /// The user asked for it, but any sans serif would do.
    Preferred,
    /// It is installed, and has a character that the others lack.
    Fallback,
}

/// One font file. Its measures are in ems.
pub(crate) struct Face {
    data: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// Its place in a collection of fonts.
    pub index: u32,
    /// Where a variable font is set to: as its axes count, and as its outlines do.
    pub variations: Variations,
    location: Location,
    /// Some of its glyphs may be pictures, with no outline.
    has_color: bool,
    pub(super) shaper: harfrust::Font,
    pub(super) units_per_em: f64,
    /// The style that it serves as.
    pub style: FontStyle,
    pub source: FaceSource,
    /// Labels ask for a few glyphs very often, and each search parses the font's tables anew.
    ascii_glyphs: OnceLock<[Option<u16>; 128]>,
    advances: OnceLock<Vec<f32>>,
}

impl Face {
    /// `None` if `data` is no font with outlines.
    pub(super) fn new(
        data: Arc<dyn AsRef<[u8]> + Send + Sync>,
        index: u32,
        style: FontStyle,
        source: FaceSource,
    ) -> Option<Arc<Self>> {
        Self::varied(data, index, Vec::new(), style, source)
    }

    /// The same for one instance of a variable font.
    pub(super) fn varied(
        data: Arc<dyn AsRef<[u8]> + Send + Sync>,
        index: u32,
        variations: Variations,
        style: FontStyle,
        source: FaceSource,
    ) -> Option<Arc<Self>> {
        let font = FontRef::from_index((*data).as_ref(), index).ok()?;
        let location = font.axes().location(variations.iter().copied());
        let units_per_em = font.metrics(Size::unscaled(), &location).units_per_em;
        if units_per_em == 0 || font.outline_glyphs().format().is_none() {
            return None;
        }
        let mut shaper = harfrust::Font::new(data.clone(), index)?;
        if !variations.is_empty() {
            shaper = shaper
                .instance_builder()
                .normalized_coords(location.coords().iter().copied())
                .build();
        }
        let has_color = [b"COLR", b"CBDT", b"sbix", b"SVG "]
            .iter()
            .any(|tag| font.table_data(Tag::new(tag)).is_some());
        Some(Arc::new(Self {
            data,
            index,
            variations,
            location,
            has_color,
            shaper,
            units_per_em: units_per_em.into(),
            style,
            source,
            ascii_glyphs: OnceLock::new(),
            advances: OnceLock::new(),
        }))
    }

    pub(crate) fn family(&self) -> String {
        // That of a variable font names its default instance too, as `Montserrat Thin` does.
        let has_own =
            self.font().localized_strings(StringId::TYPOGRAPHIC_FAMILY_NAME).next().is_some();
        self.name(if has_own && !self.variations.is_empty() {
            StringId::TYPOGRAPHIC_FAMILY_NAME
        } else {
            StringId::FAMILY_NAME
        })
    }

    /// What PDF and PostScript call it. An instance of a variable font is named by its weight and slant.
    pub(crate) fn postscript_name(&self) -> String {
        if self.variations.is_empty() {
            return self.name(StringId::POSTSCRIPT_NAME).replace(' ', "");
        }
        let cut = Cut::of(&self.font(), self.variations.clone());
        let weight = match cut.weight.round() {
            400.0 => "Regular".to_owned(),
            700.0 => "Bold".to_owned(),
            other => format!("W{other}"),
        };
        format!(
            "{}-{weight}{}",
            self.family().replace(' ', ""),
            if cut.is_italic { "Italic" } else { "" }
        )
    }

    /// Whether its license lets a document carry some of its outlines, by its `fsType`.
    pub(crate) fn may_be_embedded(&self) -> bool {
        const USAGE: u16 = 0x000e;
        const RESTRICTED: u16 = 0x0002;
        const WHOLE_OR_BITMAPS_ONLY: u16 = 0x0300;
        let rights = self.font().os2().map_or(0, |table| table.fs_type());
        rights & USAGE != RESTRICTED && rights & WHOLE_OR_BITMAPS_ONLY == 0
    }

    /// A static font of just these glyphs, as they are numbered there; `None` if none can be made.
    pub(crate) fn subset(&self, glyphs: &GlyphRemapper) -> Option<Vec<u8>> {
        if self.variations.is_empty() && self.font().cff2().is_err() {
            return subsetter::subset(self.data(), self.index, glyphs).ok();
        }
        static_subset(self, glyphs.remapped_gids())
    }

    /// Whether it has `character`, and not just as a picture in color.
    pub(super) fn shows(&self, character: char) -> bool {
        self.glyph(character).is_some_and(|glyph| {
            !self.has_color
                || character.is_whitespace()
                || self.advance(glyph) == 0.0
                || !self.outline(glyph, 1.0).is_empty()
        })
    }

    /// Tells this font from another of the same name.
    pub(crate) fn checksum(&self) -> u32 {
        zlib_rs::crc32::crc32(0, self.data())
    }

    pub(crate) fn data(&self) -> &[u8] {
        (*self.data).as_ref()
    }

    pub(crate) fn font(&self) -> FontRef<'_> {
        FontRef::from_index(self.data(), self.index)
            .expect("the font was parsed when the face was made")
    }

    pub(crate) fn glyph(&self, character: char) -> Option<u16> {
        let find = |map: &Charmap<'_>, code: u32| {
            u16::try_from(map.map(code)?.to_u32()).ok().filter(|&glyph| glyph != 0)
        };
        let ascii = self.ascii_glyphs.get_or_init(|| {
            let map = self.font().charmap();
            std::array::from_fn(|code| find(&map, code as u32))
        });
        ascii
            .get(character as usize)
            .copied()
            .unwrap_or_else(|| find(&self.font().charmap(), character.into()))
    }

    pub(crate) fn advance(&self, glyph: u16) -> f64 {
        let advances = self.advances.get_or_init(|| {
            let metrics = self.font().glyph_metrics(Size::unscaled(), &self.location);
            (0..metrics.glyph_count())
                .map(|glyph| metrics.advance_width(glyph.into()).unwrap_or(0.0))
                .collect()
        });
        advances
            .get(usize::from(glyph))
            .map_or(0.0, |&advance| f64::from(advance) / self.units_per_em)
    }

    /// A name from the font, with nothing in it that CSS or PDF would have to escape.
    fn name(&self, id: StringId) -> String {
        let name = self
            .font()
            .localized_strings(id)
            .english_or_first()
            .map(|name| name.to_string())
            .unwrap_or_default();
        let safe: String = name
            .chars()
            .filter(|&c| c.is_ascii_alphanumeric() || c == '-' || c == ' ')
            .take(60)
            .collect();
        if safe.trim().is_empty() { "Font".to_owned() } else { safe }
    }

    /// The outline of a glyph at `size`, with y downward. Of a broken glyph, it is what could be read.
    pub(crate) fn outline(&self, glyph: u16, size: f64) -> BezPath {
        let mut pen = PathPen(BezPath::new());
        if let Some(outline) = self.font().outline_glyphs().get(GlyphId::from(glyph)) {
            let _ =
                outline.draw(DrawSettings::unhinted(Size::unscaled(), &self.location), &mut pen);
        }
        let scale = size / self.units_per_em;
        Affine::scale_non_uniform(scale, -scale) * pen.0
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.postscript_name())
    }
}

struct PathPen(BezPath);

impl OutlinePen for PathPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to((cx, cy), (x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.curve_to((cx0, cy0), (cx1, cy1), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
