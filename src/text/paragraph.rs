//! Sets text in a style, and wraps it.

use unicode_bidi::{Direction, get_base_direction};

use super::face::FontStyle;
use super::fonts::Fonts;
use super::line::{ShapedLine, is_number};
use super::math;
use crate::coloring::Color;
use crate::error::Result;

/// The height of capitals and digits, in ems. It is Noto Sans's, and near that of most fonts.
pub(crate) const CAP_HEIGHT: f64 = 0.714;

/// Balancing narrows the lines by one part in this many at a time, down to half their width.
const BALANCE_STEPS: u32 = 40;
/// A word that was shrunk to fit a line may be over it by this share, through rounding.
const WIDTH_TOLERANCE: f64 = 0.001;

/// The most parts that a last word is taken to have, between which a line may break.
const LAST_WORD_PARTS: usize = 3;

/// How a paragraph's words are spread over its lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wrap {
    /// Each line takes as many as fit, but the last word stands alone only if it must.
    Fill,
    /// As many lines as `Fill` gives, and those about equally long.
    Balance,
    /// Like `Balance`, but the last word may stand alone: for what is no running text.
    Heading,
}

/// A way to set text.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TextStyle<'a> {
    pub fonts: &'a Fonts,
    pub style: FontStyle,
    pub size: f64,
    pub color: Color,
    /// Extra space after each character, in ems.
    pub tracking: f64,
    /// From baseline to baseline, in ems.
    pub leading: f64,
    /// What stands between dollar signs is TeX math.
    pub has_math: bool,
}

impl TextStyle<'_> {
    pub(crate) fn shape(&self, text: &str) -> Result<ShapedLine> {
        // Labels are many, and quicker to set than to look up.
        if is_number(text) {
            return ShapedLine::new(text, self.style, self.tracking, self.fonts);
        }
        self.fonts.shaped.get_or_shape(text, self)
    }

    pub(crate) fn width(&self, text: &str) -> Result<f64> {
        Ok(self.shape(text)?.width * self.size)
    }

    /// The width of the longest run of text that no line break may part.
    pub(crate) fn widest_word(&self, text: &str) -> Result<f64> {
        self.unbreakable_runs(&plain_spaces(text))
            .try_fold(0.0, |widest: f64, word| Ok(widest.max(self.width(word.trim_end())?)))
    }

    /// Breaks `text` at its line feeds, and wherever else Unicode allows so that no line is over `width`.
    pub(crate) fn wrap(&self, text: &str, width: f64, wrap: Wrap) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for paragraph in plain_spaces(text.trim_end()).split('\n') {
            let mut words = self.words(paragraph, width)?;
            if wrap != Wrap::Heading {
                tie_last_words(&mut words, width);
            }
            let mut best = fill(&words, width);
            if wrap != Wrap::Fill && best.len() > 1 {
                let count = best.len();
                let narrower = (1..=BALANCE_STEPS / 2)
                    .map(|step| width * (1.0 - f64::from(step) / f64::from(BALANCE_STEPS)));
                best = narrower
                    .map(|width| fill(&words, width))
                    .take_while(|lines| lines.len() == count)
                    .last()
                    .unwrap_or(best);
            }
            // A line that begins with a word in the other direction gets a mark of its paragraph's.
            let direction = get_base_direction(paragraph);
            let mark = if direction == Direction::Rtl { '\u{200f}' } else { '\u{200e}' };
            let is_misleading = |line: &str| {
                direction == Direction::Rtl && get_base_direction(line) != Direction::Rtl
                    || direction == Direction::Ltr && get_base_direction(line) == Direction::Rtl
            };
            lines.extend(
                best.into_iter()
                    .map(|line| if is_misleading(&line) { format!("{mark}{line}") } else { line }),
            );
        }
        Ok(lines)
    }

    /// The text between one place where a line may break and the next. No line breaks in a formula.
    fn unbreakable_runs<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> + use<'t> {
        let dollars = if self.has_math { math::delimiters(text) } else { Vec::new() };
        let may_break = move |at: usize| {
            let is_in_math = dollars.partition_point(|&dollar| dollar < at) % 2 == 1;
            let is_in_escape = text[..at].ends_with('\\') && text[at..].starts_with('$');
            at == text.len() || !(is_in_math || is_in_escape)
        };
        let mut start = 0;
        unicode_linebreak::linebreaks(text)
            .filter(move |&(at, _)| may_break(at))
            .map(move |(end, _)| &text[std::mem::replace(&mut start, end)..end])
    }

    /// The words of a paragraph. One that is wider than a line is cut into several.
    fn words(&self, paragraph: &str, width: f64) -> Result<Vec<Word>> {
        let tracking = self.tracking * self.size;
        let space = self.width(" ")? + tracking;
        let mut words = Vec::new();
        for run in self.unbreakable_runs(paragraph) {
            let word = run.trim_end_matches(' ');
            let line = self.shape(word)?;
            let right_of =
                |index: usize| line.glyphs.get(index + 1).map_or(line.width, |next| next.at.x);
            // The byte at which the rest of the word starts, and its place in ems.
            let (mut start, mut left) = (0, 0.0);
            // With math, the glyphs do not tell where the typed text could be cut.
            let glyphs = if line.text == word { &line.glyphs[..] } else { &[] };
            for (index, glyph) in glyphs.iter().enumerate() {
                let is_over =
                    (right_of(index) - left) * self.size > width * (1.0 + WIDTH_TOLERANCE);
                if is_over && glyph.source.start > start && !glyph.source.is_empty() {
                    words.push(Word {
                        text: word[start..glyph.source.start].to_owned(),
                        width,
                        space_after: width,
                    });
                    (start, left) = (glyph.source.start, glyph.at.x);
                }
            }
            words.push(Word {
                text: run[start..].to_owned(),
                width: (line.width - left) * self.size,
                space_after: tracking + (run.len() - word.len()) as f64 * space,
            });
        }
        Ok(words)
    }
}

struct Word {
    /// With any spaces that follow it.
    text: String,
    /// Without them.
    width: f64,
    space_after: f64,
}

/// Makes the last two words one, if others come before them and the two fit on a line.
fn tie_last_words(words: &mut Vec<Word>, width: f64) {
    let mut before_last = (1..words.len().saturating_sub(1)).rev().take(LAST_WORD_PARTS);
    let Some(first) = before_last.find(|&index| words[index].text.ends_with(' ')) else { return };
    let tail = &words[first..];
    let space_after = tail[tail.len() - 1].space_after;
    let tied = Word {
        text: tail.iter().map(|word| word.text.as_str()).collect(),
        width: tail.iter().map(|word| word.width + word.space_after).sum::<f64>() - space_after,
        space_after,
    };
    // The user may have tied them already.
    if tied.width <= width && !tail[tail.len() - 1].text.contains('\u{a0}') {
        words.splice(first.., [tied]);
    }
}

fn plain_spaces(text: &str) -> String {
    text.replace('\r', "").replace('\t', " ")
}

/// Puts as many words on each line as fit. There is at least one line.
fn fill(words: &[Word], width: f64) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut used = 0.0;
    for word in words {
        if !line.is_empty() && used + word.width > width {
            lines.push(std::mem::take(&mut line).trim_end_matches(' ').to_owned());
            used = 0.0;
        }
        line += &word.text;
        used += word.width + word.space_after;
    }
    lines.push(line.trim_end_matches(' ').to_owned());
    lines
}
