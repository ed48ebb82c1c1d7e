//! Figure files: panels and annotations as versioned TOML. `docs/figure-files.md` has the format.
//!
//! Reading checks all that can be told without the drawing options, and keeps the line of each
//! part. [`FigureFile::figure`] then tiles the boards and finds the places on them.

mod annotation;
mod board;
mod build;
mod comparison;
mod family;
mod panel;
mod place;
mod resolve;
mod steps;

use std::path::{Path, PathBuf};

pub(crate) use comparison::varies;
use panel::PanelSpec;

use crate::board_spec::BoardSpec;
use crate::diagnostic::Line;
use crate::error::{Error, Errors, Result};
use crate::limits;
use crate::options::toml_table::{Table, at_line};
use crate::options::{Command, ValueOrigin};
use crate::options::{Graded, Length, OptionValue, Options, SPECS, builtin_template};
use crate::words::{keywords, letters, quoted};
use crate::world::{self, World};

/// The newest version of figure files. Every earlier one must stay readable.
const VERSION: u32 = 1;
/// The keys of the page that are no drawing options.
const PAGE_KEYS: [&str; 7] =
    ["version", "template", "columns", "common", "letters", "gap", "panel"];

keywords! {
    /// What the panels of a page have in common.
    pub(crate) enum Common as "common measure" {
        Cell = "cell" | "cells",
        Height = "height",
    }
}

/// A figure of one or more panels with annotations, as `triomino figure` reads it from TOML.
/// [`Picture::figure`](crate::Picture::figure) draws it.
///
/// ```
/// use triomino::{FigureFile, Format, Options, Picture};
///
/// let figure = FigureFile::from_toml(
///     r#"
///     k = 2
///     math = true
///     annotations = [{ dimension = "board", text = "$2^k$" }]
///     "#,
/// )?;
/// let mut svg = Vec::new();
/// Picture::figure(&figure, &Options::new())?.write(Format::Svg, &mut svg)?;
/// # assert!(String::from_utf8_lossy(&svg).contains("dimension"));
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct FigureFile {
    /// What errors call it.
    path: Option<PathBuf>,
    /// The command that gives the figure, without the drawing options.
    command: Command,
    template: Options,
    /// The drawing options at the top of the file.
    options: Options,
    /// The number of panels in each row. If there is one number, all rows have that many. Without
    /// any, the figure chooses.
    columns: Vec<usize>,
    columns_line: Line,
    has_letters: bool,
    /// It is built up step by step, with a page for each.
    pub(crate) has_pages: bool,
    common: Option<Common>,
    gap: Option<Length>,
    panels: Vec<PanelSpec>,
}

impl FigureFile {
    /// All keys that the top of a file may have.
    pub(crate) fn keys() -> Vec<&'static str> {
        let option_keys = SPECS.iter().map(|spec| spec.key);
        PAGE_KEYS.into_iter().chain(panel::keys()).chain(option_keys).collect()
    }

    /// Reads a figure file. The files that it names are relative to its folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_in(path.as_ref(), &*world::usual())
    }

    pub(crate) fn open_in(path: &Path, world: &dyn World) -> Result<Self> {
        let text = world.read_text(path)?;
        let path = if world::is_stdio(path) { Path::new("standard input") } else { path };
        Table::parse(&text)
            .and_then(|top| Self::from_table(top, Some(path), world))
            .map_err(|error| error.in_file(path))
    }

    /// Reads the text of a figure file. The files that it names are relative to the current folder.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::from_table(Table::parse(text)?, None, &*world::usual())
    }

    pub(crate) fn from_table(
        mut top: Table,
        file: Option<&Path>,
        world: &dyn World,
    ) -> Result<Self> {
        top.check_version("figure file", VERSION)?;
        top.check_keys(&Self::keys())?;
        let folder = folder_of(file);

        let template = top.read("template", |name| match builtin_template(name) {
            Ok(_) => Options::template(name),
            Err(unknown) if !name.contains(['.', '/', '\\']) => Err(unknown),
            Err(_) => Options::template_in(&folder.join(name), world),
        })?;
        let option_entries = top.take_all(|key| SPECS.iter().any(|spec| spec.key == key));
        let columns = top.take("columns");
        let common = top.read("common", str::parse)?;
        let has_letters = top.read("letters", bool::parse)?.unwrap_or(false);
        let gap = top.read("gap", str::parse)?;

        let mut errors = Errors::default();
        let options = errors.keep(Options::from_table(&option_entries, ValueOrigin::Typed, file));
        let mut panels = errors.and(panel::read_all(top, file))?;
        for panel in &mut panels {
            panel.options = std::mem::take(&mut panel.options).with_files_in(folder, world);
        }
        let columns_line = columns.as_ref().map_or(Line::default(), |entry| entry.line);
        let columns =
            columns.map(|entry| entry.read_joined(read_columns)).transpose()?.unwrap_or_default();
        let figure = Self {
            path: file.map(Path::to_owned),
            command: Command::new("figure FILE"),
            template: template.unwrap_or_default(),
            options: options.unwrap_or_default().with_files_in(folder, world),
            columns,
            columns_line,
            has_letters,
            has_pages: false,
            common,
            gap,
            panels,
        };
        // How many panels a family has is known only once its boards are tiled.
        if !figure.has_family() {
            figure.check_columns()?;
        }
        Ok(figure)
    }

    fn has_family(&self) -> bool {
        self.panels.iter().filter_map(PanelSpec::panel_board).any(|board| board.family.has_many())
    }

    fn check_columns(&self) -> Result<()> {
        let (sum, panels) = (self.columns.iter().sum::<usize>(), self.panels.len());
        if self.columns.len() <= 1 || sum == panels {
            return Ok(());
        }
        let message = format!(
            "columns: the rows hold {sum} panels, and the figure has {panels}; make the numbers add up"
        );
        refuse(self.columns_line, message)
    }

    /// The options of the page. From the weakest to the strongest, they are those of the file's
    /// template, those of a template in `given`, the file's own, and the rest of `given`.
    pub(crate) fn page_options(&self, given: &Options) -> Options {
        let mut options = self
            .template
            .clone()
            .overlaid(given, &|key| !given.is_typed(key))
            .overlaid(&self.options, &|_| true)
            .overlaid(given, &|key| given.is_typed(key));
        if self.panels.iter().filter_map(PanelSpec::board).any(BoardSpec::may_use_seed) {
            options.mark_used("seed");
        }
        options
    }

    /// The same page with far fewer pieces, if this one has so many that it should be known to fit
    /// first. `options` are the page's.
    pub(crate) fn sketch(&self, options: &Options) -> Option<Self> {
        /// The pieces of a graded tiling grow in number with the square of its reach.
        const QUICK_SQUARED_REACH: f64 = 2000.0;
        let reach = |panel: &PanelSpec| options.clone().overlaid(&panel.options, &|_| true).reach();
        let work: f64 = self.panels.iter().filter_map(reach).map(|reach| reach * reach).sum();
        // Annotations may take their room from the pieces.
        if work <= QUICK_SQUARED_REACH
            || self.panels.iter().any(|panel| !panel.annotations.is_empty())
        {
            return None;
        }
        let mut sketch = self.clone();
        for panel in sketch.panels.iter_mut().filter(|panel| reach(panel).is_some()) {
            panel.options = panel.options.clone().graded(Graded::Reach(1.0));
        }
        Some(sketch)
    }

    /// The files that its options, its panels' and its template's name, whether or not they are overridden.
    pub(crate) fn named_files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.template, &self.options]
            .into_iter()
            .chain(self.panel_options())
            .flat_map(Options::files)
    }

    /// The options of each panel by itself.
    pub(crate) fn panel_options(&self) -> impl Iterator<Item = &Options> {
        self.panels.iter().map(|panel| &panel.options)
    }

    /// Puts the file's name before `error`.
    fn blame(&self, error: Error) -> Error {
        match &self.path {
            Some(path) => error.in_file(path),
            None => error,
        }
    }
}

/// Where the files lie that the figure in `file` names.
fn folder_of(file: Option<&Path>) -> &Path {
    file.and_then(Path::parent).unwrap_or(Path::new(""))
}

/// Puts `(a)`, `(b)` and so on before the captions. Panels of text get none.
fn add_letters(panels: &mut [PanelSpec]) {
    for (index, panel) in (0..).zip(panels.iter_mut().filter(|panel| !panel.is_text())) {
        let caption = panel.caption.take().unwrap_or_default();
        panel.caption = Some(format!("({})\u{a0}{caption}", letters(index)).trim_end().to_owned());
    }
}

fn read_columns(text: &str) -> Result<Vec<usize>> {
    let count =
        |part: &str| part.trim().parse().ok().filter(|count| (1..=limits::PANELS).contains(count));
    text.split(',').map(count).collect::<Option<_>>().ok_or_else(|| {
        Error::invalid(format!(
            "{} is neither a number of panels from 1 to {} nor a list of them, such as [3, 2]",
            quoted(text),
            limits::PANELS
        ))
    })
}

fn read_step(text: &str) -> Result<u32> {
    let step = text.trim().parse().ok().filter(|&step| step > 0);
    step.ok_or_else(|| Error::invalid(format!("{} is not a whole number from 1 on", quoted(text))))
}

/// Text as a figure may hold it.
fn read_text(text: &str) -> Result<String> {
    let text = String::parse(text)?;
    text.check().map(|()| text)
}

/// A number within `range`.
fn read_number(text: &str, range: std::ops::RangeInclusive<f64>) -> Result<f64> {
    text.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        Error::invalid(format!(
            "{} is not a number from {} to {}",
            quoted(text),
            range.start(),
            range.end()
        ))
    })
}

fn refuse<T>(line: Line, message: impl Into<String>) -> Result<T> {
    Err(at_line(line, Error::invalid(message)))
}
