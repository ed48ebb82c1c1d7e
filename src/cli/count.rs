//! `count`: the number of tilings, the matrix of those for each defect, or its heat map.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{ArgGroup, Args};

use super::drawing::DrawingArgs;
use super::render::Destination;
use super::source::BoardArgs;
use super::terminal::{self, SHARE_BAR, Terminal};
use crate::error::{Error, Result};
use crate::gallery::FileFormat;
use crate::options::SPECS;
use crate::request::{Counts, Job, Request};
use crate::tiling::{Count, MatrixFormat, Roles};
use crate::words::shown;
use crate::world::World;

/// The drawing options that matter without a picture.
const BOARD_OPTIONS: [&str; 3] = ["one-based", "coordinates", "seed"];

#[derive(Args)]
#[command(
    group = ArgGroup::new("source").required(true),
    mut_args = |arg| super::drawing::hidden_unless_among(arg, &BOARD_OPTIONS),
    mut_arg("tiling", |arg| arg.hide(true)),
    after_help = "\
A heat map takes the drawing options of `render`.

Examples:
  triomino count --board 12x12
  triomino count --board 6x6 --fault-free --unique
  triomino count --board 8x8 --tiles domino
  triomino count -k 3 --each-defect
  triomino count -k 4 --each-defect -o heat.png"
)]
pub(super) struct CountCommand {
    #[command(flatten)]
    board: BoardArgs,
    /// Gives a count for each position of the defect: as a matrix, or in a picture as a heat map
    #[arg(long)]
    each_defect: bool,
    /// Counts tilings as one if a rotation or a mirroring of the board turns one into the other
    #[arg(long)]
    unique: bool,
    /// Counts only the tilings that no straight line runs through
    #[arg(long)]
    fault_free: bool,
    /// The file to write, whose extension picks the format; `-` is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The format, whatever the extension: text, csv or json, or that of a picture [default: text]
    #[arg(long)]
    format: Option<FileFormat>,
    #[command(flatten)]
    drawing: DrawingArgs,
}

impl CountCommand {
    pub(super) fn run(self, world: &Arc<dyn World>, terminal: &Terminal) -> Result<()> {
        let request = Request::new(Job::Count)
            .set("each-defect", self.each_defect.to_string())
            .set("unique", self.unique.to_string())
            .set("fault-free", self.fault_free.to_string());
        let request = self.drawing.add_to(self.board.add_to(request));
        let format = match self.file_format()? {
            FileFormat::Matrix(format) => format,
            FileFormat::Picture(format) => {
                return Destination::file(self.output, format).emit(&request, world, terminal);
            }
        };
        let options = request.drawing_options(&**world)?;
        let keys = SPECS.iter().map(|spec| spec.key);
        let reason = match self.each_defect {
            true => "nothing is drawn; for the heat map, add -o FILE.png",
            false => "nothing is drawn; add ‹+each-defect=true› and -o FILE.png",
        };
        for key in keys.filter(|key| !BOARD_OPTIONS.contains(key) && options.must_show(key)) {
            terminal.warn_unused(key, reason);
        }
        // Nothing is printed until the end, so the bar has the terminal to itself.
        let counts = terminal
            .watch(Path::new(""), SHARE_BAR, |control| request.control(control).count(&**world))?;
        terminal.report(counts.notes());
        world.protect(&self.output)?;
        terminal.watch(&self.output, SHARE_BAR, |control| {
            terminal::deliver(&self.output, &control, |out| write(&counts, format, out))
        })
    }

    fn file_format(&self) -> Result<FileFormat> {
        match (self.format, self.output.extension()) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(FileFormat::Matrix(MatrixFormat::Text)),
            (None, Some(extension)) => extension.to_string_lossy().parse().map_err(|_| {
                Error::invalid(format!(
                    "{} has an unknown extension; end it in .txt, .csv or .json, or for a heat map in .png, .svg or .pdf",
                    shown(self.output.display())
                ))
            }),
        }
    }
}

fn write(counts: &Counts, format: MatrixFormat, out: &mut dyn Write) -> Result<()> {
    let Some(rows) = counts.by_defect() else { return Ok(writeln!(out, "{}", counts.total())?) };
    let outside = if format == MatrixFormat::Json { "null" } else { Roles::WRITTEN[1] };
    let text = |count: &Option<Count>| count.as_ref().map_or(outside.to_owned(), Count::to_string);
    let width = rows.iter().flatten().map(|count| text(count).len()).max().unwrap_or(0);
    for (index, row) in rows.iter().enumerate() {
        let cells: Vec<String> = row.iter().map(text).collect();
        match format {
            MatrixFormat::Text => {
                let padded: Vec<String> =
                    cells.iter().map(|cell| format!("{cell:>width$}")).collect();
                writeln!(out, "{}", padded.join(" "))
            }
            MatrixFormat::Csv => writeln!(out, "{}", cells.join(",")),
            MatrixFormat::Json => {
                let start = if index == 0 { '[' } else { ' ' };
                let end = if index + 1 == rows.len() { ']' } else { ',' };
                writeln!(out, "{start}[{}]{end}", cells.join(", "))
            }
        }?;
    }
    Ok(())
}
