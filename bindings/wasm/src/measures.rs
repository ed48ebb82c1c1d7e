//! The sizes of words in the document's fonts.
//!
//! A plugin cannot call Typst back. So the layout runs with a guess for each word that has not been
//! measured, and the package measures those and asks again.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use triomino::binding::{TextExtent, TextRun, Typesetter};

/// In ems, for each character of a word that has not been measured.
const GUESSED_WIDTH: f64 = 0.5;

/// A word, a space or a digit, in one font.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Word {
    text: String,
    family: Option<String>,
    bold: bool,
    italic: bool,
}

/// A word with its width, its ascent and its descent, in ems.
pub type Measured = (Word, [f64; 3]);

pub struct Measures {
    known: BTreeMap<Word, [f64; 3]>,
    missing: Mutex<BTreeSet<Word>>,
}

impl Measures {
    pub fn new(known: Vec<Measured>) -> Self {
        Self { known: known.into_iter().collect(), missing: Mutex::default() }
    }

    /// The words that were guessed.
    pub fn missing(&self) -> MutexGuard<'_, BTreeSet<Word>> {
        self.missing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn of_word(&self, text: &str, run: &TextRun) -> [f64; 3] {
        let (family, bold, italic) = (run.family.clone(), run.is_bold, run.is_italic);
        let word = Word { text: text.to_owned(), family, bold, italic };
        self.known.get(&word).copied().unwrap_or_else(|| {
            self.missing().insert(word);
            [GUESSED_WIDTH * text.chars().count() as f64, 0.0, 0.0]
        })
    }
}

impl Typesetter for Measures {
    fn measure(&self, run: &TextRun) -> TextExtent {
        let mut line = TextExtent::default();
        for [width, ascent, descent] in words(&run.text).map(|word| self.of_word(word, run)) {
            line.width += width;
            (line.ascent, line.descent) = (line.ascent.max(ascent), line.descent.max(descent));
        }
        line
    }
}

/// Labels are many, so numbers count as their digits.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let word = text.split(' ').next().filter(|_| !text.is_empty())?;
        let is_one_character = word.bytes().all(|byte| byte.is_ascii_digit());
        let (first, rest) = text.split_at(if is_one_character { 1 } else { word.len() });
        text = rest;
        Some(first)
    })
}
