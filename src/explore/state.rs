//! A design as the page's address holds it: `k=5&defect=10,21&scheme=nested`.

use crate::error::{Error, Result};
use crate::options::{Options, SPECS, spec};
use crate::words;

/// The keys that give the board's shape. A `drawing` is a region's text with `/` between its rows,
/// and `file` stands for the file that the command line named.
pub(super) const SHAPE_KEYS: [&str; 4] = ["k", "board", "drawing", "file"];
/// All other keys but those of drawing options. `step` is a level of the proof.
const OTHER_KEYS: [&str; 5] = ["defect", "hole", "template", "step", "format"];

pub(super) struct State(Vec<(String, String)>);

impl State {
    pub(super) fn parse(encoded: &[u8]) -> Self {
        Self(form_urlencoded::parse(encoded).into_owned().collect())
    }

    /// As on the command line, the last value wins.
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().rfind(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// Refuses a key that is unknown, and any that would name a file.
    pub(super) fn check(&self) -> Result<()> {
        let known: Vec<&str> = known_keys().collect();
        for (key, value) in &self.0 {
            if !known.contains(&key.as_str()) {
                return Err(words::unknown("option", key, &known).about(key));
            }
            let names_file =
                || Options::new().set(key, value).is_ok_and(|set| set.files().next().is_some());
            if spec(key).is_some_and(|spec| spec.names_file || names_file()) {
                return Err(Error::invalid(format!(
                    "‹{key}› names a file, and the page may not; give it when you start `triomino explore`"
                )));
            }
        }
        Ok(())
    }
}

pub(super) fn known_keys() -> impl Iterator<Item = &'static str> {
    SHAPE_KEYS.into_iter().chain(OTHER_KEYS).chain(SPECS.iter().map(|spec| spec.key))
}
