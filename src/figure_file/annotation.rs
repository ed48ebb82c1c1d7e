//! Reads the annotations of a figure file.

use std::ops::RangeInclusive;

use super::place::Place;
use super::{read_number, read_step, read_text, refuse};
use crate::coloring::Color;
use crate::diagnostic::Line;
use crate::error::{Error, Result};
use crate::figure::composition::{MarkShape, Side};
use crate::limits;
use crate::options::OptionValue;
use crate::options::toml_table::Table;
use crate::reading::typed_rows;
use crate::tiling::{Cell, Window};
use crate::words::{Keyword, keywords};

const SIZES: RangeInclusive<f64> = 0.1..=10.0;
const BEND_DEGREES: RangeInclusive<f64> = -90.0..=90.0;

keywords! {
    /// Each is named by the key that holds its places, or its entries.
    pub(super) enum Kind as "annotation" {
        Text = "at",
        Dimension = "dimension",
        Brace = "brace",
        Mark = "mark",
        Fill = "fill",
        Outline = "outline",
        Arrow = "arrow",
        Zoom = "zoom",
        Line = "line",
        Colors = "colors" | "colours",
        Texts = "texts",
    }
}

impl Kind {
    /// The keys that it takes besides its own and `step`.
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Text | Self::Dimension | Self::Brace => &["text", "side", "size", "color"],
            Self::Mark => &["shape", "size", "color"],
            Self::Fill => &["color"],
            Self::Line => &["dashed", "size", "color"],
            Self::Colors => &[],
            Self::Texts => &["size", "color"],
            Self::Outline => &["size", "color"],
            Self::Arrow => &["to", "panel", "text", "bend", "size", "color"],
            Self::Zoom => &["to", "panel", "size", "color"],
        }
    }
}

/// The entries of `colors` or of `texts`, each with its cell. Any other annotation has none.
#[derive(Debug, Clone, Default)]
pub(super) struct Grid {
    pub extent: Option<Window>,
    pub colors: Vec<(Cell, Color)>,
    pub texts: Vec<(Cell, String)>,
}

impl Grid {
    /// `.` stands for nothing.
    fn read(text: &str, kind: Kind) -> Result<Self> {
        let rows = typed_rows(text, kind == Kind::Texts)?;
        let extent = Window::whole(rows.len() as u32, rows[0].len() as u32);
        if extent.area() > limits::MARKS as u64 {
            return Err(Error::limit(format!(
                "it has {} entries, and may have {}; use `fill` for large areas",
                extent.area(),
                limits::MARKS
            )));
        }
        let mut grid = Self { extent: Some(extent), ..Self::default() };
        for (cell, &entry) in extent
            .cells()
            .zip(rows.iter().flatten())
            .filter(|(_, entry)| !["", "."].contains(entry))
        {
            match kind {
                Kind::Colors => grid.colors.push((cell, read_color(entry)?)),
                _ => grid.texts.push((cell, read_text(entry)?)),
            }
        }
        Ok(grid)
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
    pub bend: Option<f64>,
    pub is_dashed: bool,
    pub grid: Grid,
    pub step: Option<u32>,
    pub size: f64,
    pub color: Option<Color>,
}

impl AnnotationSpec {
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        self.text.iter().chain(self.grid.texts.iter().map(|(_, text)| text))
    }

    pub(super) fn read(mut table: Table) -> Result<Self> {
        let line = table.line;
        let all_keys = Kind::ALL
            .iter()
            .flat_map(|kind| [kind.word()].into_iter().chain(kind.keys().iter().copied()));
        let mut all_keys: Vec<&str> = all_keys.chain(["step"]).collect();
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
                    "the annotation has no place; give text its `at`, or begin with dimension, brace, mark, fill, outline, line, arrow, zoom, colors or texts",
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
        let step = table.read("step", read_step)?;
        if let Some(misfit) =
            table.entries.iter().find(|entry| !kind.keys().contains(&entry.key.as_str()))
        {
            return refuse(
                misfit.line,
                format!(
                    "`{}` does not go with `{kind}`, which takes {}",
                    misfit.key,
                    [kind.keys(), &["step"]].concat().join(", ")
                ),
            );
        }
        let (places, grid) = match kind {
            Kind::Colors | Kind::Texts => {
                (vec![Place::Board], entry.read(|text| Grid::read(text, kind))?)
            }
            _ => (entry.read_each(str::parse)?, Grid::default()),
        };
        if kind == Kind::Line && places.len() < 2 {
            return refuse(
                line,
                "a line needs two ends; list them as [\"corner 0,3\", \"corner 6,3\"]",
            );
        }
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
            bend: table.read("bend", |text| read_number(text, BEND_DEGREES))?.map(f64::to_radians),
            is_dashed: table.read("dashed", bool::parse)?.unwrap_or(false),
            grid,
            step,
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
