//! `check`: the verdict on a matrix, for people and for scripts.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde_json::json;

use super::drawing::Drawing;
use super::render::{emit, format_of};
use super::source;
use super::terminal::{self, Terminal, is_stdio};
use crate::error::{Error, Result};
use crate::output::Format;
use crate::picture::Picture;
use crate::scene::{Labels, Options};
use crate::tiling::{Cell, Origin, Tiling};
use crate::words::{Keyword, counted, grouped};

/// The version of the JSON report.
const VERSION: u64 = 1;

#[derive(Args)]
#[command(
    mut_args = |arg| if arg.get_help_heading().is_some_and(|heading| heading != "Running") && arg.get_id() != "one-based" { arg.hide(true) } else { arg },
    after_help = "\
With -o, every drawing option of `render` applies.

Examples:
  ./my_tiler | triomino check -
  triomino check output.txt -o faults.png
  triomino check output.csv --defect 3,4 --json"
)]
pub(super) struct Check {
    /// A matrix as text, CSV, JSON or .npy; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The defect, where the labels leave it open
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    defect: Option<Cell>,
    /// Reports as JSON
    #[arg(long)]
    json: bool,
    /// Also draws the board, with its faults marked
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format of that picture, whatever the extension
    #[arg(long, requires = "output")]
    format: Option<Format>,
    #[command(flatten)]
    drawing: Drawing,
}

impl Check {
    pub(super) fn run(self, terminal: &Terminal) -> Result<ExitCode> {
        if self.output.as_deref().is_some_and(is_stdio) {
            return Err(Error::invalid(
                "the report goes to standard output, so the picture cannot; name a file with -o",
            ));
        }
        let picture = self
            .output
            .as_deref()
            .map(|path| format_of(path, self.format).map(|format| (path, format)))
            .transpose()?;
        self.output.iter().try_for_each(|output| source::protect(&self.file, output))?;
        let options = self.drawing.options()?;
        let (origin, tiling) =
            (options.origin(), source::read(&self.file, self.defect, options.origin(), terminal)?);
        let faults = tiling.matrix().map_or(0, |matrix| matrix.fault_count() as u64);
        if !self.json {
            tiling.notes().iter().for_each(|note| terminal.note(note));
        }
        match terminal::print(|out| {
            if self.json {
                as_json(&tiling, faults, origin, out)
            } else {
                as_text(&tiling, faults, origin, out)
            }
        }) {
            // The verdict stands even if nobody reads all of it.
            Err(error) if !error.is_closed_pipe() => return Err(error),
            _ => {}
        }
        if let Some((path, format)) = picture {
            emit(
                Picture::new(&tiling, &for_finding_faults(options, &tiling))?,
                path,
                format,
                false,
                terminal,
            )?;
        }
        Ok(ExitCode::from(u8::from(faults > 0)))
    }
}

/// Axes, and labels where they fit, tie the picture to the file.
fn for_finding_faults(mut options: Options, tiling: &Tiling) -> Options {
    options.axes.get_or_insert(true);
    if tiling.rows().max(tiling.cols()) <= 32 {
        options.labels.get_or_insert(Labels::Number);
    }
    options
}

fn as_text(tiling: &Tiling, faults: u64, origin: Origin, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "size:    {} x {}", tiling.rows(), tiling.cols())?;
    writeln!(
        out,
        "defect:  {}",
        tiling.defect().map_or("none".to_owned(), |defect| origin.describe(defect))
    )?;
    writeln!(out, "pieces:  {}", grouped(tiling.piece_count()))?;
    match tiling.board() {
        Some(board) => writeln!(
            out,
            "verdict: a valid tiling, and the divide-and-conquer one (k={})",
            board.k()
        )?,
        None if faults == 0 => {
            writeln!(out, "verdict: a valid tiling, but not the divide-and-conquer one")?
        }
        None => writeln!(
            out,
            "verdict: not a tiling: {}, with rows and columns counted from {}",
            counted(faults, "fault"),
            origin.0
        )?,
    }
    for fault in tiling.matrix().into_iter().flat_map(|matrix| matrix.faults(origin)) {
        writeln!(out, "{}: {}", origin.describe(fault.cell), fault.message)?;
    }
    Ok(())
}

fn as_json(tiling: &Tiling, faults: u64, origin: Origin, out: &mut dyn Write) -> Result<()> {
    let members = [
        ("format", json!("triomino-check")),
        ("version", json!(VERSION)),
        ("valid", json!(faults == 0)),
        ("rows", json!(tiling.rows())),
        ("cols", json!(tiling.cols())),
        ("origin", json!(origin.0)),
        (
            "defect",
            json!(
                tiling
                    .defect()
                    .map(|defect| origin.show(defect))
                    .map(|defect| [defect.row, defect.col])
            ),
        ),
        ("piece_count", json!(tiling.piece_count())),
        ("divide_and_conquer", json!(tiling.board().is_some())),
        ("k", json!(tiling.board().map(|board| board.k()))),
        ("notes", json!(tiling.notes())),
    ];
    writeln!(out, "{{")?;
    members.iter().try_for_each(|(name, value)| writeln!(out, "  \"{name}\": {value},"))?;
    // There may be millions, so they are streamed.
    write!(out, "  \"faults\": [")?;
    for (index, fault) in
        tiling.matrix().into_iter().flat_map(|matrix| matrix.faults(origin)).enumerate()
    {
        let Cell { row, col } = origin.show(fault.cell);
        let (comma, kind, message) =
            (if index == 0 { "" } else { "," }, fault.kind.word(), json!(fault.message));
        write!(
            out,
            "{comma}\n    {{\"kind\": \"{kind}\", \"row\": {row}, \"col\": {col}, \"message\": {message}}}"
        )?;
    }
    Ok(writeln!(out, "{}]\n}}", if faults == 0 { "" } else { "\n  " })?)
}
