//! Reads the annotations of a figure file.

use std::ops::RangeInclusive;

use super::place::Place;
use super::{read_number, read_text, refuse};
use crate::coloring::Color;
use crate::diagnostic::Line;
use crate::error::{Error, Result};
use crate::figure::composition::{MarkShape, Side};
use crate::limits;
use crate::options::OptionValue;
use crate::options::toml_table::Table;
use crate::words::{Keyword, keywords};

const SIZES: RangeInclusive<f64> = 0.1..=10.0;
const BEND_DEGREES: RangeInclusive<f64> = -90.0..=90.0;

keywords! {
    /// Each is named by the key that holds its places.
    pub(super) enum Kind as "annotation" {
        Text = "at",
        Dimension = "dimension",
        Brace = "brace",
        Mark = "mark",
        Fill = "fill",
        Outline = "outline",
        Arrow = "arrow",
        Zoom = "zoom",
    }
}

impl Kind {
    /// The keys that it takes besides its own.
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Text | Self::Dimension | Self::Brace => &["text", "side", "size", "color"],
            Self::Mark => &["shape", "size", "color"],
            Self::Fill => &["color"],
            Self::Outline => &["size", "color"],
            Self::Arrow => &["to", "panel", "text", "bend", "size", "color"],
            Self::Zoom => &["to", "panel", "size", "color"],
        }
    }
}

/// An annotation whose places have not been found yet.
#[derive(Debug, Clone)]
pub(super) struct AnnotationSpec {
    pub line: Line,
    pub kind: Kind,
    /// At least one.
    pub places: Vec<Place>,
    pub text: Option<String>,
    pub side: Option<Side>,
    pub shape: MarkShape,
    /// Where a link leads, and the number of that panel, from 1.
    pub to: Place,
    pub panel: Option<u32>,
    /// In radians.
    pub bend: f64,
    pub size: f64,
    pub color: Option<Color>,
}

impl AnnotationSpec {
    pub(super) fn read(mut table: Table) -> Result<Self> {
        let line = table.line;
        let all_keys = Kind::ALL
            .iter()
            .flat_map(|kind| [kind.word()].into_iter().chain(kind.keys().iter().copied()));
        let mut all_keys: Vec<&str> = all_keys.collect();
        all_keys.sort_unstable();
        all_keys.dedup();
        for (guess, key) in [("from", "arrow"), ("label", "text"), ("colour", "color")] {
            if table.has(guess) {
                return refuse(line, format!("an annotation has no `{guess}`; write `{key}`"));
            }
        }
        table.check_keys(&all_keys)?;

        let (kind, entry) = match &table.take_all(|key| key.parse::<Kind>().is_ok()).entries[..] {
            [entry] => (entry.key.parse::<Kind>()?, entry.clone()),
            [] => {
                return refuse(
                    line,
                    "the annotation has no place; give text its `at`, or begin with dimension, brace, mark, fill, outline, arrow or zoom",
                );
            }
            [one, other, ..] => {
                return refuse(
                    other.line,
                    format!(
                        "`{}` and `{}` are two annotations; give each its own braces",
                        one.key, other.key
                    ),
                );
            }
        };
        if let Some(misfit) =
            table.entries.iter().find(|entry| !kind.keys().contains(&entry.key.as_str()))
        {
            return refuse(
                misfit.line,
                format!(
                    "`{}` does not go with `{kind}`, which takes {}",
                    misfit.key,
                    kind.keys().join(", ")
                ),
            );
        }
        let places = entry.read_each(str::parse)?;
        if !(1..=limits::PLACES).contains(&places.len()) {
            return Err(entry.blame(Error::limit(format!(
                "it has {} places, and takes 1 to {}; a range such as 0,0..3,3 is one",
                places.len(),
                limits::PLACES
            ))));
        }
        if kind == Kind::Text && !table.has("text") {
            return refuse(line, "`at` places text, and there is none; add `text = \"A\"`");
        }
        if matches!(kind, Kind::Arrow | Kind::Zoom) && !table.has("to") && !table.has("panel") {
            return refuse(
                line,
                format!(
                    "the {kind} leads nowhere; add `to` for a place, `panel` for another panel, or both"
                ),
            );
        }
        Ok(Self {
            line,
            kind,
            places,
            text: table.read("text", read_text)?,
            side: table.read("side", str::parse)?,
            shape: table.read("shape", str::parse)?.unwrap_or(MarkShape::Dot),
            to: table.take("to").map_or(Ok(Place::Board), |entry| entry.read_joined(str::parse))?,
            panel: table.read("panel", u32::parse)?,
            bend: table
                .read("bend", |text| read_number(text, BEND_DEGREES))?
                .map_or(0.0, f64::to_radians),
            size: table.read("size", |text| read_number(text, SIZES))?.unwrap_or(1.0),
            color: table.read("color", read_color)?,
        })
    }
}

fn read_color(text: &str) -> Result<Color> {
    Some(text.parse::<Color>()?).filter(|color| !color.is_transparent()).ok_or_else(|| {
        Error::invalid("an annotation cannot be transparent; give a color, or remove it")
    })
}
