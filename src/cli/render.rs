//! `render` and `steps`, and what every command does with a finished picture.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::drawing::DrawingArgs;
use super::report::report;
use super::source::TilingArgs;
use super::terminal::{self, SHARE_BAR, Terminal, is_stdio};

use crate::encode::Format;
use crate::error::{Error, Result};
use crate::request::{Job, Request};
use crate::world::World;

use crate::picture::Picture;

#[derive(Args)]
#[group(skip)]
pub(super) struct Destination {
    /// The file to write, whose extension picks the format; `-` is standard output
    #[arg(short, long, value_name = "FILE", required_unless_present = "dry_run")]
    output: Option<PathBuf>,
    /// The format, whatever the extension: png, svg, pdf, eps, tex, tif, apng or gif
    #[arg(long)]
    format: Option<Format>,
    /// Writes nothing, and reports the page, the pixels, the thinnest line, the closest colors and any inks
    #[arg(long)]
    dry_run: bool,
}

impl Destination {
    pub(super) fn file(path: PathBuf, format: Format) -> Self {
        Self { output: Some(path), format: Some(format), dry_run: false }
    }

    pub(super) fn format(&self) -> Result<Option<Format>> {
        match &self.output {
            Some(path) => format_of(path, self.format).map(Some),
            None => Ok(self.format),
        }
    }

    /// Draws `request` and writes it. A dry run that names no format is for PNG, unless the picture
    /// calls for a PDF.
    pub(super) fn emit(
        &self,
        request: &Request,
        world: &Arc<dyn World>,
        terminal: &Terminal,
    ) -> Result<()> {
        let (format, path) = (self.format()?, self.output.as_deref().unwrap_or(Path::new("")));
        let adapted = format.and_then(|format| request.adapted_to(format));
        let settled = adapted.as_ref().unwrap_or(request).settle(world)?;
        world.protect(path)?;
        let picture = terminal.watch(path, SHARE_BAR, |control| settled.picture(&control))?;
        // A figure reads the files of its boards last.
        world.protect(path)?;
        let document = &picture.document;
        let needs_pdf = document.pages.len() > 1
            || !document.sheets.is_empty()
            || document.encoding.press_job.is_some();
        let format = format.unwrap_or(if needs_pdf { Format::Pdf } else { Format::Png });
        emit(picture, path, format, self.dry_run, terminal)
    }
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  triomino render -k 5 --defect 10,6 --outlines -o board.png
  triomino render -k 3 --defect 1,6 --template paper --labels number -o figure.pdf
  triomino render -k 8 --defect 90,171 --template poster --paper a0 --bleed 3mm -o poster.pdf
  triomino render -k 31 --crop 1000,1000,90,160 --scheme nested -o window.svg
  triomino render --image photo.jpg -o mosaic.png
  triomino render --board 7x7 --defect 2,4 -o seven.png
  triomino render -k 3 --defect 1,6 --vary style=all -o styles.png
  triomino render --from output.txt -o board.png")]
// A comparison may vary the board, and an image chooses its own.
#[command(mut_group("source", |source| source.required(false)), mut_arg("k", |k| k.required_unless_present_any(["board", "region", "from", "vary", "image", "lettering", "template"])))]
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
    pub(super) fn run(self, world: &Arc<dyn World>, terminal: &Terminal) -> Result<()> {
        let request = Request::new(Job::Render).set_given("vary", &self.vary);
        let request = self.drawing.add_to(self.source.add_to(request, terminal));
        self.destination.emit(&request, world, terminal)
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
    by: String,
    /// The number of panels in a row
    #[arg(long, value_name = "N", conflicts_with = "pages")]
    per_row: Option<String>,
    /// Writes one PDF page a step, in place of panels
    #[arg(long)]
    pages: bool,
    /// How long an animation shows each step, in milliseconds [default: 1000]
    #[arg(long, value_name = "MS")]
    delay: Option<String>,
    #[command(flatten)]
    drawing: DrawingArgs,
}

impl StepsCommand {
    pub(super) fn run(self, world: &Arc<dyn World>, terminal: &Terminal) -> Result<()> {
        let request = Request::new(Job::Steps)
            .set("by", &self.by)
            .set("pages", self.pages.to_string())
            .set_given("per-row", &self.per_row)
            .set_given("delay", &self.delay);
        let request = self.drawing.add_to(self.source.add_to(request, terminal));
        self.destination.emit(&request, world, terminal)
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
    terminal.report(&picture.warnings(format)?);
    terminal.report(picture.notes());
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
