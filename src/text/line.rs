//! Shapes one line of text into positioned glyphs.

use std::ops::Range;
use std::sync::Arc;

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShaperFont, Tag};
use kurbo::{Affine, BezPath, Point};
use unicode_bidi::{BidiClass, ParagraphBidiInfo, bidi_class};
use unicode_script::{Script, UnicodeScript};

use super::face::{Face, FontStyle};
use super::fonts::Fonts;
use super::math::{self, Formula, Span};
use super::paragraph::CAP_HEIGHT;
use crate::error::{Error, Result};
use crate::world::TextRun;

/// A shaped line. Its measures are in ems.
#[derive(Debug, Clone)]
pub(crate) struct ShapedLine {
    /// With the characters of its formulas in place of their TeX.
    pub text: String,
    pub style: FontStyle,
    /// Extra space after each character.
    pub tracking: f64,
    /// From left to right.
    pub glyphs: Vec<Glyph>,
    pub width: f64,
    /// Its words follow each other from the right.
    pub is_right_to_left: bool,
    /// Present if it has formulas.
    pub math: Option<Box<LineMath>>,
    /// What a typesetter is to set, in place of glyphs.
    pub boxes: Vec<TextBox>,
    /// How far its formulas and its boxes reach above the baseline, and below it.
    pub ascent: f64,
    pub descent: f64,
    /// The height of capitals and digits.
    pub cap_height: f64,
}

/// The part of a line that is kept free for a typesetter.
#[derive(Debug, Clone)]
#[cfg_attr(not(feature = "bindings"), expect(dead_code))]
pub(crate) struct TextBox {
    pub run: TextRun,
    /// From the left end of the line.
    pub left: f64,
}

/// What a line with formulas has besides its glyphs.
#[derive(Debug, Clone, Default)]
pub(crate) struct LineMath {
    /// The line as it was typed.
    pub spans: Vec<Span>,
    /// Fraction bars, roots and tall brackets, to be filled.
    pub rules: BezPath,
}

#[derive(Debug, Clone)]
pub(crate) struct Glyph {
    pub face: Arc<Face>,
    pub id: u16,
    /// From the left end of the baseline.
    pub at: Point,
    /// Its size, as a share of the line's. Only formulas have any but 1.
    pub scale: f64,
    /// The bytes of the text that it stands for; empty for all but the first glyph of a cluster.
    pub source: Range<usize>,
}

impl ShapedLine {
    pub(crate) fn new(text: &str, style: FontStyle, tracking: f64, fonts: &Fonts) -> Result<Self> {
        // Spacing would part letters that must join.
        let is_joined = !text.is_ascii() && text.chars().any(|c| bidi_class(c) == BidiClass::AL);
        let tracking = if is_joined { 0.0 } else { tracking };
        let mut line = Self {
            text: text.to_owned(),
            style,
            tracking,
            glyphs: Vec::new(),
            width: 0.0,
            is_right_to_left: false,
            math: None,
            boxes: Vec::new(),
            ascent: 0.0,
            descent: 0.0,
            cap_height: fonts.typeset("0", style).map_or(CAP_HEIGHT, |(_, digit)| digit.ascent),
        };
        if let Some((run, extent)) = fonts.typeset(text, style) {
            line.width = extent.width + tracking * text.chars().count() as f64;
            (line.ascent, line.descent) = (extent.ascent, extent.descent);
            line.boxes.extend((!text.is_empty()).then_some(TextBox { run, left: 0.0 }));
        } else if is_number(text) {
            // Labels are many, and digits need no shaping.
            for (face, range) in face_runs(text, 0..text.len(), style, fonts)? {
                line.add_digits(&face, range);
            }
        } else {
            let bidi = ParagraphBidiInfo::new(text, None);
            line.is_right_to_left = bidi.paragraph_level.is_rtl();
            let (levels, direction_runs) = bidi.visual_runs(0..text.len());
            for range in direction_runs {
                let is_backward = levels[range.start].is_rtl();
                let mut runs = face_runs(text, range, style, fonts)?;
                if is_backward {
                    runs.reverse();
                }
                let direction =
                    if is_backward { Direction::RightToLeft } else { Direction::LeftToRight };
                for (face, range) in runs {
                    line.add_shaped(&face, range, direction)?;
                }
            }
        }
        line.width = (line.width - tracking).max(0.0);
        Ok(line)
    }

    /// Like [`new`](Self::new), with whatever stands between dollar signs set as TeX math.
    pub(super) fn with_math(
        text: &str,
        style: FontStyle,
        tracking: f64,
        fonts: &Fonts,
    ) -> Result<Self> {
        let spans = math::spans(text)?;
        let mut line = Self::new("", style, tracking, fonts)?;
        let mut math = LineMath::default();
        for span in &spans {
            match span {
                Span::Prose(prose) if spans.len() == 1 => {
                    return Self::new(prose, style, tracking, fonts);
                }
                Span::Prose(prose) => {
                    let part = Self::new(prose, style, tracking, fonts)?;
                    let left = line.width;
                    line.boxes.extend(part.boxes.into_iter().map(|kept| TextBox { left, ..kept }));
                    line.ascent = line.ascent.max(part.ascent);
                    line.descent = line.descent.max(part.descent);
                    line.append(&part.text, part.glyphs, part.width + tracking);
                }
                Span::Math(source) => {
                    let formula = Formula::new(source)?;
                    math.rules.extend(Affine::translate((line.width, 0.0)) * formula.rules);
                    line.ascent = line.ascent.max(formula.ascent);
                    line.descent = line.descent.max(formula.descent);
                    line.append(&formula.characters, formula.glyphs, formula.width + tracking);
                }
            }
        }
        line.width = (line.width - tracking).max(0.0);
        line.math = Some(Box::new(LineMath { spans, ..math }));
        Ok(line)
    }

    /// Adds `glyphs`, which show `text` and are `width` wide.
    fn append(&mut self, text: &str, glyphs: Vec<Glyph>, width: f64) {
        let start = self.text.len();
        self.glyphs.extend(glyphs.into_iter().map(|glyph| Glyph {
            at: Point::new(self.width + glyph.at.x, glyph.at.y),
            source: start + glyph.source.start..start + glyph.source.end,
            ..glyph
        }));
        self.text += text;
        self.width += width;
    }

    fn add_digits(&mut self, face: &Arc<Face>, range: Range<usize>) {
        for at in range {
            let id = face.glyph(self.text.as_bytes()[at].into()).unwrap_or(0);
            self.glyphs.push(Glyph {
                face: face.clone(),
                id,
                at: Point::new(self.width, 0.0),
                scale: 1.0,
                source: at..at + 1,
            });
            self.width += face.advance(id) + self.tracking;
        }
    }

    fn add_shaped(
        &mut self,
        face: &Arc<Face>,
        range: Range<usize>,
        direction: Direction,
    ) -> Result<()> {
        let mut buffer = Buffer::new();
        buffer.push_str(&self.text[range.clone()]);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        // Without optional ligatures, every format shows the same glyphs and searches find them.
        let features = [b"liga", b"clig"].map(|tag| Feature::new(Tag::new(tag), 0, ..));
        harfrust::shape(
            &ShaperFont::new(&face.shaper),
            &mut buffer,
            ShapeOptions::new().features(&features),
        )
        .map_err(|error| {
            Error::invalid(format!("the font cannot shape the text ({error}); try another ‹+font›"))
                .about("font")
        })?;
        let mut starts: Vec<usize> =
            buffer.glyph_infos().iter().map(|info| range.start + info.cluster as usize).collect();
        starts.sort_unstable();
        let mut previous = None;
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let start = range.start + info.cluster as usize;
            let end = starts
                .get(starts.partition_point(|&other| other <= start))
                .map_or(range.end, |&next| next);
            let source =
                if previous.replace(start) == Some(start) { start..start } else { start..end };
            let em = |units: i32| f64::from(units) / face.units_per_em;
            let at = Point::new(self.width + em(position.x_offset), -em(position.y_offset));
            self.glyphs.push(Glyph {
                face: face.clone(),
                id: info.glyph_id as u16,
                at,
                scale: 1.0,
                source,
            });
            self.width +=
                em(position.x_advance) + if position.x_advance == 0 { 0.0 } else { self.tracking };
        }
        Ok(())
    }

    /// The rules of its formulas, if there are any, with the baseline beginning at `start`.
    pub(crate) fn rules(&self, start: Point, size: f64) -> Option<BezPath> {
        let math = self.math.as_ref().filter(|math| !math.rules.is_empty())?;
        Some(Affine::translate(start.to_vec2()) * Affine::scale(size) * &math.rules)
    }

    /// The outlines of the glyphs, without the [rules](Self::rules).
    pub(crate) fn path(&self, start: Point, size: f64) -> BezPath {
        let mut path = BezPath::default();
        for Glyph { face, id, at, scale, .. } in &self.glyphs {
            path.extend(
                Affine::translate(start.to_vec2() + at.to_vec2() * size)
                    * face.outline(*id, size * scale),
            );
        }
        path
    }
}

pub(super) fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Cuts `range` of the text into runs of one script that one face shows.
fn face_runs(
    text: &str,
    range: Range<usize>,
    style: FontStyle,
    fonts: &Fonts,
) -> Result<Vec<(Arc<Face>, Range<usize>)>> {
    let mut runs: Vec<(Arc<Face>, Range<usize>)> = Vec::new();
    let mut current_script = None;
    for (offset, character) in text[range.clone()].char_indices() {
        let start = range.start + offset;
        let end = start + character.len_utf8();
        // An accent or a joiner must be shaped together with its letter.
        let clings = !character.is_ascii()
            && matches!(bidi_class(character), BidiClass::NSM | BidiClass::BN);
        let face = match runs.last() {
            Some((last, _)) if clings && last.shows(character) => last.clone(),
            _ => fonts.face_for(character, style)?,
        };
        // Spaces, digits and accents go with the letters before them.
        let script = Some(character.script()).filter(|script| {
            !matches!(script, Script::Common | Script::Inherited | Script::Unknown)
        });
        let is_same_script = script.is_none_or(|script| {
            current_script.replace(script).is_none_or(|before| before == script)
        });
        match runs.last_mut() {
            Some((last, run)) if is_same_script && Arc::ptr_eq(last, &face) => run.end = end,
            _ => runs.push((face, start..end)),
        }
    }
    Ok(runs)
}
