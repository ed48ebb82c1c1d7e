//! Shapes one line of text into positioned glyphs.

use std::ops::Range;
use std::sync::Arc;

use harfrust::{Buffer, Feature, ShapeOptions, ShaperFont, Tag};

use super::{Face, Fonts, Style};
use crate::error::{Error, Result};
use crate::scene::{Path, Point};

/// A shaped line. Its measures are in ems.
#[derive(Debug, Clone)]
pub(crate) struct Line {
    pub text: String,
    pub style: Style,
    /// Extra space after each character.
    pub tracking: f64,
    pub glyphs: Vec<Glyph>,
    pub width: f64,
}

#[derive(Debug, Clone)]
pub(crate) struct Glyph {
    pub face: Arc<Face>,
    pub id: u16,
    /// From the left end of the baseline.
    pub at: Point,
    /// The bytes of the text that it stands for; empty for all but the first glyph of a cluster.
    pub source: Range<usize>,
}

impl Line {
    pub(in crate::scene) fn new(
        text: &str,
        style: Style,
        tracking: f64,
        fonts: &Fonts,
    ) -> Result<Self> {
        let mut line =
            Self { text: text.to_owned(), style, tracking, glyphs: Vec::new(), width: 0.0 };
        let mut runs: Vec<(&Arc<Face>, Range<usize>)> = Vec::new();
        for (at, character) in text.char_indices() {
            let (face, end) = (fonts.face_for(character, style)?, at + character.len_utf8());
            match runs.last_mut() {
                Some((last, range)) if Arc::ptr_eq(last, face) => range.end = end,
                _ => runs.push((face, at..end)),
            }
        }
        for (face, range) in runs {
            // Labels are many, and digits need no shaping.
            if text.bytes().all(|byte| byte.is_ascii_digit()) {
                line.add_digits(face, range);
            } else {
                line.add_shaped(face, range)?;
            }
        }
        line.width = (line.width - tracking).max(0.0);
        Ok(line)
    }

    fn add_digits(&mut self, face: &Arc<Face>, range: Range<usize>) {
        for at in range {
            let id = face.glyph(self.text.as_bytes()[at].into()).unwrap_or(0);
            self.glyphs.push(Glyph {
                face: face.clone(),
                id,
                at: Point::new(self.width, 0.0),
                source: at..at + 1,
            });
            self.width += face.advance(id) + self.tracking;
        }
    }

    fn add_shaped(&mut self, face: &Arc<Face>, range: Range<usize>) -> Result<()> {
        let mut buffer = Buffer::new();
        buffer.push_str(&self.text[range.clone()]);
        buffer.guess_segment_properties();
        // Without optional ligatures, every format shows the same glyphs and searches find them.
        let features = [b"liga", b"clig"].map(|tag| Feature::new(Tag::new(tag), 0, ..));
        harfrust::shape(
            &ShaperFont::new(&face.shaper),
            &mut buffer,
            ShapeOptions::new().features(&features),
        )
        .map_err(|error| {
            Error::invalid(format!("the font cannot shape the text ({error}); try another --font"))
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
            self.glyphs.push(Glyph { face: face.clone(), id: info.glyph_id as u16, at, source });
            self.width +=
                em(position.x_advance) + if position.x_advance == 0 { 0.0 } else { self.tracking };
        }
        Ok(())
    }

    /// The outlines of the glyphs, with the baseline beginning at `start`.
    pub(crate) fn path(&self, start: Point, size: f64) -> Path {
        let mut path = Path::default();
        for Glyph { face, id, at, .. } in &self.glyphs {
            face.draw(
                *id,
                Point::new(start.x + at.x * size, start.y + at.y * size),
                size,
                &mut path,
            );
        }
        path
    }
}
