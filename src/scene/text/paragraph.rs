//! Sets text in a style, and wraps it.

use super::{Fonts, Line, Style};
use crate::coloring::Color;
use crate::error::Result;
use crate::scene::{Anchor, Point, Text};

/// The height of capitals and digits, in ems. It is Noto Sans's, and near that of most fonts.
pub(crate) const CAP_HEIGHT: f64 = 0.714;

/// A way to set text.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Type<'a> {
    pub fonts: &'a Fonts,
    pub style: Style,
    pub size: f64,
    pub color: Color,
    pub over: Color,
    /// Extra space after each character, in ems.
    pub tracking: f64,
    /// From baseline to baseline, in ems.
    pub leading: f64,
}

impl Type<'_> {
    /// One line, with `at` on its baseline.
    pub(crate) fn set(&self, text: &str, at: Point, anchor: Anchor) -> Result<Text> {
        let line = Line::new(text, self.style, self.tracking, self.fonts)?;
        Ok(Text { line, at, anchor, size: self.size, color: self.color, over: self.over })
    }

    /// One line, with `at` at half the height of its capitals.
    pub(crate) fn set_centered(&self, text: &str, at: Point, anchor: Anchor) -> Result<Text> {
        self.set(text, Point::new(at.x, at.y + self.size * CAP_HEIGHT / 2.0), anchor)
    }

    pub(crate) fn width(&self, text: &str) -> Result<f64> {
        Ok(Line::new(text, self.style, self.tracking, self.fonts)?.width * self.size)
    }

    /// The width of the longest word.
    pub(crate) fn widest_word(&self, text: &str) -> Result<f64> {
        text.split([' ', '\t', '\r', '\n'])
            .try_fold(0.0, |widest: f64, word| Ok(widest.max(self.width(word)?)))
    }

    /// Breaks `text` at its line feeds, and at spaces so that no line is over `width`. If
    /// `balanced`, the lines are made as even as their number allows.
    pub(crate) fn wrap(&self, text: &str, width: f64, balanced: bool) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for paragraph in text.trim_end().replace('\r', "").replace('\t', " ").split('\n') {
            let words = self.words(paragraph, width)?;
            let space = self.width(" ")? + 2.0 * self.tracking * self.size;
            let count = fill(&words, space, width).len();
            let narrower = (1..=20).map(|step| width * (1.0 - f64::from(step) / 40.0));
            let even = narrower
                .take_while(|&width| {
                    balanced && count > 1 && fill(&words, space, width).len() == count
                })
                .last();
            lines.extend(fill(&words, space, even.unwrap_or(width)));
        }
        Ok(lines)
    }

    /// The words and their widths. A word that is wider than a line is cut into several.
    fn words(&self, paragraph: &str, width: f64) -> Result<Vec<Word>> {
        let mut words = Vec::new();
        for word in paragraph.split(' ') {
            let (line, mut start, mut left) =
                (Line::new(word, self.style, self.tracking, self.fonts)?, 0, 0.0);
            let right_of =
                |index: usize| line.glyphs.get(index + 1).map_or(line.width, |next| next.at.x);
            for (index, glyph) in line.glyphs.iter().enumerate() {
                if (right_of(index) - left) * self.size > width * 1.001
                    && glyph.source.start > start
                    && !glyph.source.is_empty()
                {
                    words.push(Word { text: word[start..glyph.source.start].to_owned(), width });
                    (start, left) = (glyph.source.start, glyph.at.x);
                }
            }
            words.push(Word {
                text: word[start..].to_owned(),
                width: (line.width - left) * self.size,
            });
        }
        Ok(words)
    }
}

struct Word {
    text: String,
    width: f64,
}

fn fill(words: &[Word], space: f64, width: f64) -> Vec<String> {
    let mut lines: Vec<(String, f64)> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some((line, used)) if *used + space + word.width <= width => {
                *line = format!("{line} {}", word.text);
                *used += space + word.width;
            }
            _ => lines.push((word.text.clone(), word.width)),
        }
    }
    lines.into_iter().map(|(line, _)| line).collect()
}
