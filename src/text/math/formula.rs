//! Typesets one formula. This is the only file that knows the `ratex` crates.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _};
use ratex_font::{FontId, get_math_symbol, katex_ttf_glyph_char};
use ratex_layout::{LayoutOptions, layout, to_display_list, validate_layout};
use ratex_types::display_item::DisplayItem;
use ratex_types::math_style::MathStyle;
use ratex_types::path_command::PathCommand;

use super::{commands, grammar};
use crate::error::{Error, Result};
use crate::text::face::{Face, FaceSource, FontStyle};
use crate::text::font_files::font_file;
use crate::text::line::Glyph;
use crate::words::quoted;

/// In ems: the thickness of TeX's rules, and how far the outline of one may stray.
const RULE_THICKNESS: f64 = 0.04;
const TOLERANCE: f64 = 0.001;

/// Its measures are in ems, from the left end of its baseline.
#[derive(Default)]
pub(in crate::text) struct Formula {
    /// The characters that its glyphs stand for.
    pub characters: String,
    pub glyphs: Vec<Glyph>,
    /// Fraction bars, roots and tall brackets, to be filled.
    pub rules: BezPath,
    pub width: f64,
    pub ascent: f64,
    pub descent: f64,
}

impl Formula {
    pub(in crate::text) fn new(source: &str) -> Result<Self> {
        Self::typeset(source)
            .map_err(|error| error.within(format_args!("the math {}", quoted(source))))
    }

    fn typeset(source: &str) -> Result<Self> {
        let is_symbol: fn(&str) -> bool = |name| get_math_symbol(name).is_some();
        commands::check(source, is_symbol)?;
        let refuse = |cause: String| Error::invalid(format!("{cause}; correct the TeX"));
        let nodes = ratex_parser::parse(source).map_err(|error| refuse(error.message))?;
        grammar::check(source, is_symbol)?;
        let boxes = layout(&nodes, &LayoutOptions::default().with_style(MathStyle::Text));
        validate_layout(&boxes).map_err(refuse)?;
        let list = to_display_list(&boxes);

        let mut formula =
            Self { width: list.width, ascent: list.height, descent: list.depth, ..Self::default() };
        list.items.into_iter().try_for_each(|item| formula.add(item))?;
        Ok(formula)
    }

    fn add(&mut self, item: DisplayItem) -> Result<()> {
        // Items are placed from the top of the formula.
        let place = |x: f64, y: f64| Point::new(x, y - self.ascent);
        match item {
            DisplayItem::GlyphPath { x, y, scale, font, char_code, .. } => {
                self.add_glyph(&font, char_code, place(x, y), scale)?;
            }
            DisplayItem::Line { x, y, width, thickness, .. } => {
                let bar = Rect::from_origin_size(place(x, y - thickness / 2.0), (width, thickness));
                self.rules.extend(bar.path_elements(TOLERANCE));
            }
            DisplayItem::Rect { x, y, width, height, .. } => {
                let rect = Rect::from_origin_size(place(x, y), (width, height));
                self.rules.extend(rect.path_elements(TOLERANCE));
            }
            DisplayItem::Path { x, y, commands, fill, .. } => {
                let path: BezPath = commands.into_iter().map(path_element).collect();
                let path = Affine::translate(place(x, y).to_vec2()) * path;
                self.rules.extend(if fill {
                    path
                } else {
                    let pen = kurbo::Stroke::new(RULE_THICKNESS);
                    kurbo::stroke(path, &pen, &kurbo::StrokeOpts::default(), TOLERANCE)
                });
            }
        }
        Ok(())
    }

    fn add_glyph(&mut self, font: &str, code: u32, at: Point, scale: f64) -> Result<()> {
        let character = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
        let in_font = |font: FontId| {
            let face = face(font)?;
            Some((face.glyph(katex_ttf_glyph_char(font, code))?, face))
        };
        let found = FontId::parse(font).and_then(in_font).or_else(|| in_font(FontId::MainRegular));
        let Some((id, face)) = found else {
            return Err(Error::invalid(format!(
                "the math fonts lack {}; write it outside the dollar signs",
                quoted(&character.to_string())
            )));
        };
        let start = self.characters.len();
        self.characters.push(character);
        self.glyphs.push(Glyph { face, id, at, scale, source: start..self.characters.len() });
        Ok(())
    }
}

/// One of KaTeX's fonts. Each is parsed when it is first needed.
fn face(font: FontId) -> Option<Arc<Face>> {
    static FACES: Mutex<BTreeMap<&str, Option<Arc<Face>>>> = Mutex::new(BTreeMap::new());
    let load = || {
        let data = font_file(&format!("KaTeX_{}", font.as_str()))?;
        Face::new(Arc::new(data), 0, FontStyle::Regular, FaceSource::Math)
    };
    let mut faces = FACES.lock().unwrap_or_else(PoisonError::into_inner);
    faces.entry(font.as_str()).or_insert_with(load).clone()
}

fn path_element(command: PathCommand) -> PathEl {
    match command {
        PathCommand::MoveTo { x, y } => PathEl::MoveTo((x, y).into()),
        PathCommand::LineTo { x, y } => PathEl::LineTo((x, y).into()),
        PathCommand::QuadTo { x1, y1, x, y } => PathEl::QuadTo((x1, y1).into(), (x, y).into()),
        PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
            PathEl::CurveTo((x1, y1).into(), (x2, y2).into(), (x, y).into())
        }
        PathCommand::Close => PathEl::ClosePath,
    }
}
