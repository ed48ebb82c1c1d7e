//! A design as the page's address holds it: `k=5&defect=10,21&scheme=nested`. The key that was edited
//! last comes last.

use crate::board_spec::MATRIX_KEYS;
use crate::encode::Format;
use crate::error::Result;
use crate::options::SPECS;
use crate::words;

/// The keys that give the board's shape. A `drawing` is a region's text with `/` between its rows.
/// `region` and `from` name a file of the page's, and `file` stands for the command line's.
pub(super) const SHAPE_KEYS: [&str; 6] = ["k", "board", "drawing", "region", "from", "file"];
/// All other keys but those of a matrix and of drawing options. `step` is a level of the proof, and
/// `step-crop` a view that the user has moved to within the proof, counted from 0.
const OTHER_KEYS: [&str; 8] =
    ["defect", "hole", "tiles", "tiling", "template", "step", "step-crop", "format"];

#[derive(Clone)]
pub(super) struct State(Vec<(String, String)>);

impl State {
    pub(super) fn parse(encoded: &[u8]) -> Self {
        Self(form_urlencoded::parse(encoded).into_owned().collect())
    }

    /// As on the command line, the last value wins.
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().rfind(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// From the last edit back to the first.
    pub(super) fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().rev().map(|(key, _)| key.as_str())
    }

    pub(super) fn with(self, key: &str, value: impl ToString) -> Self {
        let mut state = self.without(key);
        state.0.push((key.to_owned(), value.to_string()));
        state
    }

    pub(super) fn without(mut self, key: &str) -> Self {
        self.0.retain(|(other, _)| other != key);
        self
    }

    /// Spaces or semicolons part them, but a space beside a comma is within one.
    pub(super) fn holes(&self) -> Vec<String> {
        let parts: Vec<&str> = self.get("hole").unwrap_or("").split(',').map(str::trim).collect();
        let holes = parts.join(",");
        holes.split([' ', ';']).filter(|cell| !cell.is_empty()).map(String::from).collect()
    }

    /// That of the file to save.
    pub(super) fn format(&self) -> Result<Format> {
        let format = self.get("format").map_or(Ok(Format::Png), str::parse::<Format>);
        format.map_err(|error| error.of_option("format"))
    }

    /// Refuses a key that is unknown.
    pub(super) fn check(&self) -> Result<()> {
        let own = SHAPE_KEYS.into_iter().chain(MATRIX_KEYS).chain(OTHER_KEYS);
        let known: Vec<&str> = own.chain(SPECS.iter().map(|spec| spec.key)).collect();
        match self.0.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            Some((key, _)) => Err(words::unknown("option", key, &known).about(key)),
            None => Ok(()),
        }
    }
}
