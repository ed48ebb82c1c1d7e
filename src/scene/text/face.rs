//! The compiled-in font, and a user's own.

use std::fmt;
use std::path::Path as FilePath;
use std::sync::{Arc, LazyLock};

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::error::{Error, Result};
use crate::input::read_small;
use crate::limits;
use crate::scene::{Path, Point, Segment};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Regular,
    Bold,
    Italic,
}

/// One font file. Its measures are in ems.
pub(crate) struct Face {
    data: Arc<dyn AsRef<[u8]> + Send + Sync>,
    pub(super) shaper: harfrust::Font,
    pub(super) units_per_em: f64,
    /// The style of a compiled-in face; `None` for a user's.
    pub style: Option<Style>,
}

static BUILTIN: LazyLock<[Arc<Face>; 3]> = LazyLock::new(|| {
    [
        (notosans::REGULAR_TTF, Style::Regular),
        (notosans::BOLD_TTF, Style::Bold),
        (notosans::ITALIC_TTF, Style::Italic),
    ]
    .map(|(data, style)| {
        Arc::new(Face::new(Arc::new(data), Some(style)).expect("Noto Sans is a valid font"))
    })
});

impl Face {
    fn new(data: Arc<dyn AsRef<[u8]> + Send + Sync>, style: Option<Style>) -> Option<Self> {
        let font = FontRef::from_index((*data).as_ref(), 0).ok()?;
        let units_per_em = font.metrics(Size::unscaled(), LocationRef::default()).units_per_em;
        font.outline_glyphs().format().filter(|_| units_per_em > 0)?;
        Some(Self {
            shaper: harfrust::Font::new(data.clone(), 0)?,
            data,
            units_per_em: units_per_em.into(),
            style,
        })
    }

    pub(crate) fn data(&self) -> &[u8] {
        (*self.data).as_ref()
    }

    pub(crate) fn font(&self) -> FontRef<'_> {
        FontRef::from_index(self.data(), 0).expect("the font was parsed when the face was made")
    }

    pub(crate) fn glyph(&self, character: char) -> Option<u16> {
        let glyph = self.font().charmap().map(character)?;
        u16::try_from(glyph.to_u32()).ok().filter(|&glyph| glyph != 0)
    }

    pub(crate) fn advance(&self, glyph: u16) -> f64 {
        let metrics = self.font().glyph_metrics(Size::unscaled(), LocationRef::default());
        f64::from(metrics.advance_width(glyph.into()).unwrap_or(0.0)) / self.units_per_em
    }

    /// A name from the font, with nothing in it that CSS or PDF would have to escape.
    pub(crate) fn name(&self, id: StringId) -> String {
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

    /// Appends a glyph whose origin is at `origin`. A broken glyph adds what could be read of it.
    pub(super) fn draw(&self, glyph: u16, origin: Point, size: f64, path: &mut Path) {
        if let Some(outline) = self.font().outline_glyphs().get(GlyphId::from(glyph)) {
            let mut pen = Tracer { path, origin, scale: size / self.units_per_em, last: origin };
            let _ = outline
                .draw(DrawSettings::unhinted(Size::unscaled(), LocationRef::default()), &mut pen);
        }
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name(StringId::POSTSCRIPT_NAME))
    }
}

/// The faces of one picture.
#[derive(Debug)]
pub(crate) struct Fonts {
    pub(in crate::scene) own: Option<Arc<Face>>,
}

impl Fonts {
    pub(crate) fn new(own: Option<&FilePath>) -> Result<Self> {
        let load = |path: &FilePath| {
            if !path.exists() {
                return Err(Error::invalid(format!(
                    "there is no file {}; --font takes the path of a .ttf, .otf or .ttc file, not the name of an installed font",
                    path.display()
                )));
            }
            let face =
                Face::new(Arc::new(read_small(path, limits::FONT_BYTES)?), None).map(Arc::new);
            face.ok_or_else(|| {
                Error::invalid(format!(
                    "{} is not a font with outlines; give a .ttf, .otf or .ttc file",
                    path.display()
                ))
            })
        };
        Ok(Self { own: own.map(load).transpose()? })
    }

    /// The user's font if it has `character`, and otherwise Noto Sans.
    pub(super) fn face_for(&self, character: char, style: Style) -> Result<&Arc<Face>> {
        let builtin = [&BUILTIN[style as usize], &BUILTIN[Style::Regular as usize]];
        self.own.iter().chain(builtin).find(|face| face.glyph(character).is_some()).ok_or_else(|| {
            let font = if self.own.is_some() { "neither the given font nor Noto Sans has" } else { "the built-in font, Noto Sans, lacks" };
            Error::invalid(format!("{font} the character `{character}` (U+{:04X}); supply a font that has it with --font FILE", u32::from(character)))
        })
    }
}

struct Tracer<'a> {
    path: &'a mut Path,
    origin: Point,
    scale: f64,
    last: Point,
}

impl Tracer<'_> {
    fn point(&mut self, x: f32, y: f32) -> Point {
        self.last = Point::new(
            self.origin.x + f64::from(x) * self.scale,
            self.origin.y - f64::from(y) * self.scale,
        );
        self.last
    }
}

impl OutlinePen for Tracer<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let point = self.point(x, y);
        self.path.0.push(Segment::Move(point));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let point = self.point(x, y);
        self.path.0.push(Segment::Line(point));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        let (start, control, end) = (self.last, self.point(cx, cy), self.point(x, y));
        let handle = |from: Point| {
            Point::new((from.x + 2.0 * control.x) / 3.0, (from.y + 2.0 * control.y) / 3.0)
        };
        self.path.0.push(Segment::Cubic(handle(start), handle(end), end));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        let segment = Segment::Cubic(self.point(cx0, cy0), self.point(cx1, cy1), self.point(x, y));
        self.path.0.push(segment);
    }

    fn close(&mut self) {
        self.path.0.push(Segment::Close);
    }
}
