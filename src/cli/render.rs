//! `render` and `steps`, and what every command does with a finished picture.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::drawing::DrawingArgs;
use super::source::TilingArgs;
use super::terminal::{self, SHARE_BAR, Terminal, is_stdio};
use super::vary;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::{StepBy, Steps};
use crate::picture::Picture;
use crate::words::grouped;

#[derive(Args)]
#[group(skip)]
pub(super) struct Destination {
    /// The file to write, whose extension picks the format; `-` is standard output
    #[arg(short, long, value_name = "FILE", required_unless_present = "dry_run")]
    output: Option<PathBuf>,
    /// The format, whatever the extension: png, svg, pdf, eps, tex, tif, apng or gif
    #[arg(long)]
    format: Option<Format>,
    /// Writes nothing, and reports the page, the pixels, the thinnest line and the closest colors
    #[arg(long)]
    pub dry_run: bool,
}

impl Destination {
    /// The file and its format. A dry run that names neither is for the format `usual`.
    pub(super) fn settle(&self, usual: Format) -> Result<(&Path, Format)> {
        match self.output.as_deref() {
            Some(path) => Ok((path, format_of(path, self.format)?)),
            None => Ok((Path::new(""), self.format.unwrap_or(usual))),
        }
    }
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  triomino render -k 5 --defect 10,6 --outlines -o board.png
  triomino render -k 3 --defect 1,6 --template paper --labels number -o figure.pdf
  triomino render -k 8 --defect 90,171 --template poster --paper a0 --bleed 3mm -o poster.pdf
  triomino render -k 31 --crop 1000,1000,90,160 --scheme nested -o window.svg
  triomino render --board 7x7 --defect 2,4 -o seven.png
  triomino render -k 3 --defect 1,6 --vary style=all -o styles.png
  triomino render --from output.txt -o board.png")]
// A comparison may vary the board.
#[command(mut_group("source", |source| source.required(false)), mut_arg("k", |k| k.required_unless_present_any(["board", "region", "from", "vary"])))]
pub(super) struct Render {
    #[command(flatten)]
    source: TilingArgs,
    #[command(flatten)]
    destination: Destination,
    /// Compares values side by side: repeat it for each value and key; `all` gives every choice
    #[arg(long, value_name = "KEY=VALUE")]
    vary: Vec<String>,
    #[command(flatten)]
    drawing: DrawingArgs,
}

impl Render {
    pub(super) fn run(self, terminal: &Terminal) -> Result<()> {
        let (output, format) = self.destination.settle(Format::Png)?;
        let mut options = self.drawing.options()?;
        self.drawing.protect_inputs(&options, output)?;
        let picture = if self.vary.is_empty() {
            Picture::new(self.source.tiling(&mut options, output, terminal)?, &options)?
        } else {
            vary::comparison(&self.vary, &self.source, options, output, terminal)?
        };
        emit(picture, output, format, self.destination.dry_run, terminal)
    }
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  triomino steps -k 3 --defect 1,6 --template paper --width 183mm -o proof.pdf
  triomino steps -k 4 --template slide --pages -o slides.pdf
  triomino steps -k 3 --by piece --delay 400 -o proof.gif")]
pub(super) struct StepsCommand {
    #[command(flatten)]
    source: TilingArgs,
    #[command(flatten)]
    destination: Destination,
    /// What one step adds: a `level`, or a `piece` in the order of the calls
    #[arg(long, value_name = "WHAT", default_value = "level")]
    by: StepBy,
    /// The number of panels in a row
    #[arg(long, value_name = "N", conflicts_with = "pages")]
    per_row: Option<u32>,
    /// Writes one PDF page a step, in place of panels
    #[arg(long)]
    pages: bool,
    /// How long an animation shows each step, in milliseconds [default: 1000]
    #[arg(long, value_name = "MS")]
    delay: Option<u64>,
    #[command(flatten)]
    drawing: DrawingArgs,
}

impl StepsCommand {
    pub(super) fn run(self, terminal: &Terminal) -> Result<()> {
        let (output, format) =
            self.destination.settle(if self.pages { Format::Pdf } else { Format::Png })?;
        let mut options = self.drawing.options()?;
        self.drawing.protect_inputs(&options, output)?;
        let mut steps = Steps::new().by(self.by).pages(self.pages || format.is_animation());
        if let Some(delay) = self.delay {
            steps = steps.delay(Duration::from_millis(delay));
        }
        if let Some(panels) = self.per_row {
            steps = steps.per_row(panels);
        }
        let tiling = self.source.tiling(&mut options, output, terminal)?;
        let picture = Picture::steps(tiling, &options, &steps)?;
        emit(picture, output, format, self.destination.dry_run, terminal)
    }
}

pub(super) fn format_of(path: &Path, given: Option<Format>) -> Result<Format> {
    match given {
        Some(format) => Ok(format),
        None if is_stdio(path) => Err(Error::invalid(
            "standard output has no extension to pick the format; add --format png, svg, pdf, eps, tex or tif",
        )),
        None => Format::from_path(path),
    }
}

/// Warns, and then writes the picture, or in a dry run reports on it.
pub(super) fn emit(
    picture: Picture,
    path: &Path,
    format: Format,
    dry_run: bool,
    terminal: &Terminal,
) -> Result<()> {
    terminal.warn(&picture.preflight(format)?);
    picture.notes().iter().for_each(|note| terminal.note(note));
    if dry_run {
        return report(&picture);
    }
    if is_stdio(path)
        && io::stdout().is_terminal()
        && !matches!(format, Format::Svg | Format::Tikz | Format::Eps)
    {
        return Err(Error::invalid(format!(
            "a .{format} file would garble the terminal; redirect standard output, or name a file with -o"
        )));
    }
    terminal.watch(path, SHARE_BAR, |control| {
        terminal::deliver(path, &control.clone(), |out| picture.control(control).write(format, out))
    })
}

/// The preflight report on the last page, which has the most on it.
pub(super) fn report(picture: &Picture) -> Result<()> {
    let document = &picture.document;
    let scene = document.last();
    let (units, (width, height)) = (scene.units, scene.pixels());
    let size = |width: f64, height: f64| {
        format!("{:.1} x {:.1} mm", units.in_mm(width), units.in_mm(height))
    };
    let mut page = size(scene.width, scene.height);
    if let Some(boxes) = scene.boxes.filter(|boxes| boxes.trim.x0 > 0.0) {
        page = format!("{}, trimmed from {page}", size(boxes.trim.width(), boxes.trim.height()));
    }
    let board = scene.boards().next();
    let closest = picture.findings.closest_colors();
    let lines = [
        ("page", Some(page)),
        ("pages", (document.pages.len() > 1).then(|| document.pages.len().to_string())),
        ("pixels", Some(format!("{} x {} at {} dpi", grouped(width), grouped(height), units.dpi))),
        (
            "cell",
            board.map(|board| format!("{:.3} mm, {:.2} px", units.in_mm(board.cell), board.cell)),
        ),
        (
            "thinnest line",
            Some(scene.thinnest_line().map_or("none".to_owned(), |width| {
                format!("{:.2} pt, {width:.2} px", units.in_points(width))
            })),
        ),
        ("closest colors", closest.map(|pair| pair.to_string())),
    ];
    terminal::print(|out| {
        lines
            .iter()
            .filter_map(|(name, value)| Some((name, value.as_ref()?)))
            .try_for_each(|(name, value)| Ok(writeln!(out, "{:<16}{value}", format!("{name}:"))?))
    })
}
