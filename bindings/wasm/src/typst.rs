//! The picture or the count for a Typst document, and diagnostics in Typst's spelling.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use triomino::binding::{Document, Layer, LayeredPicture, Typesetter};
use triomino::{
    Count, Diagnostic, DiagnosticKind, Error, FontLibrary, Length, Memory, Request, World,
};

use crate::measures::{Measured, Measures, Word};

/// What the package knows of the place where the picture stands.
#[derive(Deserialize)]
pub struct Setting {
    document: Document,
    measured: Vec<Measured>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    /// The package is to measure these words too, and to ask again.
    Unmeasured {
        missing: Vec<Word>,
    },
    Refused {
        error: String,
    },
    /// Lengths are in points.
    Picture {
        width: f64,
        height: f64,
        alt: String,
        layers: Vec<Layer>,
        warnings: Vec<String>,
    },
}

pub fn answer(request: &str, setting: Setting, files: Memory) -> Answer {
    let world = Arc::new(TypstWorld { files, measures: Measures::new(setting.measured) });
    let laid_out = Request::from_json(request)
        .and_then(|request| setting.document.lay_out(&request, &(world.clone() as _)));
    // Even an error may come from a guess.
    let missing: Vec<Word> = world.measures.missing().iter().cloned().collect();
    if !missing.is_empty() {
        return Answer::Unmeasured { missing };
    }
    laid_out.and_then(drawn).unwrap_or_else(|error| Answer::Refused { error: refusal(&error) })
}

/// Counts are text, since they may be too large for Typst's integers.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tally {
    Error(String),
    Total(String),
    /// With `None` outside the board.
    Rows(Vec<Vec<Option<String>>>),
}

pub fn tally(request: &str, files: Memory) -> Tally {
    let world = TypstWorld { files, measures: Measures::new(Vec::new()) };
    let row = |row: &Vec<Option<Count>>| {
        row.iter().map(|count| count.as_ref().map(Count::to_string)).collect()
    };
    match Request::from_json(request).and_then(|request| request.count(&world)) {
        Ok(counts) => match counts.by_defect() {
            Some(rows) => Tally::Rows(rows.iter().map(row).collect()),
            None => Tally::Total(counts.total().to_string()),
        },
        Err(error) => Tally::Error(refusal(&error)),
    }
}

fn refusal(error: &Error) -> String {
    [spelled(error.diagnostics()), spelled(error.notes())].concat().join("\n")
}

fn drawn(picture: LayeredPicture) -> Result<Answer, Error> {
    let ((width, height), alt) = (picture.size(), picture.description().to_owned());
    let warnings = spelled(&picture.warnings);
    Ok(Answer::Picture { width, height, alt, warnings, layers: picture.layers()? })
}

fn spelled<K: DiagnosticKind>(diagnostics: &[Diagnostic<K>]) -> Vec<String> {
    diagnostics.iter().map(|diagnostic| diagnostic.spelled(as_argument)).collect()
}

fn as_argument(option: &str, value: Option<&str>) -> String {
    let Some(value) = value else { return format!("`{option}`") };
    let is_bare = matches!(value, "true" | "false" | "none")
        || (value.parse::<Length>().is_ok() && !value.ends_with("px"));
    if is_bare { format!("`{option}: {value}`") } else { format!("`{option}: {value:?}`") }
}

struct TypstWorld {
    files: Memory,
    measures: Measures,
}

impl World for TypstWorld {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        self.files.open(path).map_err(|_| {
            io::Error::other(format!(
                "a package cannot open the document's files by name; give `path({path:?})` in the call"
            ))
        })
    }

    fn contains(&self, path: &Path) -> bool {
        self.files.contains(path)
    }

    fn fonts(&self) -> &FontLibrary {
        self.files.fonts()
    }

    fn typesetter(&self) -> Option<&dyn Typesetter> {
        Some(&self.measures)
    }
}
