//! `check`: the verdict on a matrix, for people and for scripts.

mod json;

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::drawing::DrawingArgs;
use super::render::{emit, format_of};
use super::source::{self, MatrixArgs};
use super::terminal::{self, Terminal, is_stdio};
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::options::{Options, SPECS, flag};
use crate::request::{Job, Request};
use crate::world::World;

use crate::reading::Verdict;
use crate::tiling::{Tiles, Tiling, TypedCell};
use crate::words::{counted, grouped};

/// The faults of a board that the text report lists. It counts the rest.
const LISTED_FAULTS: usize = 20;
/// The drawing options that change the report too.
const REPORT_OPTIONS: [&str; 2] = ["one-based", "coordinates"];

#[derive(Args)]
#[command(
    mut_args = |arg| super::drawing::hidden_unless_among(arg, &REPORT_OPTIONS),
    after_help = "\
With -o, every drawing option of `render` applies.

Examples:
  ./my_tiler | triomino check -
  triomino check output.txt -o faults.png
  triomino check region.txt --hole-label 0 --outside-label .
  triomino check output.csv --defect 3,4 --json"
)]
pub(super) struct Check {
    /// A matrix as text, CSV, JSON or .npy; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The defect, where the labels leave it open
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    defect: Option<String>,
    /// The tiles that count as pieces: any of l, i, domino and monomino [default: l]
    #[arg(long, value_name = "LIST")]
    tiles: Option<String>,
    #[command(flatten)]
    matrix: MatrixArgs,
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
    drawing: DrawingArgs,
}

impl Check {
    /// It returns the exit status.
    pub(super) fn run(self, world: &Arc<dyn World>, terminal: &Terminal) -> Result<u8> {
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
        let request = Request::new(Job::Render)
            .set("from", &self.file)
            .set_given("defect", &self.defect)
            .set_given("tiles", &self.tiles);
        let request = self.drawing.add_to(self.matrix.add_to(request));
        let options = request.drawing_options(&**world)?;
        if let Some(defect) = &self.defect {
            defect.parse::<TypedCell>().map_err(|error| error.of_option("defect"))?;
        }
        if self.output.is_none() {
            for spec in SPECS
                .iter()
                .filter(|spec| !REPORT_OPTIONS.contains(&spec.key) && options.must_show(spec.key))
            {
                terminal.warn_unused(spec.key, "nothing is drawn; add -o FILE");
            }
        }
        let origin = options.origin();
        let reading = request.board.read_options(origin);
        source::ask_to_paste(&self.file, terminal);
        let verdicts = world.read_with(&self.file, |input| Verdict::on_all(input, &reading))?;
        self.output.iter().try_for_each(|output| world.protect(output))?;
        let decisive = Verdict::decisive(&verdicts);
        let verdict = &verdicts[decisive];
        if !self.json {
            // Each board repeats the notes that concern the whole input.
            let mut said = HashSet::new();
            let notes = verdicts.iter().flat_map(Verdict::notes);
            notes
                .filter(|&note| said.insert(note))
                .for_each(|note| terminal.note(terminal::spelled(note)));
        }
        match terminal::print(|out| {
            if self.json {
                json::write(&verdicts, origin, out)
            } else {
                as_text(&verdicts, &options, out)
            }
        }) {
            // The verdict stands even if nobody reads all of it.
            Err(error) if !error.is_closed_pipe() => return Err(error),
            _ => {}
        }
        if let Some((path, format)) = picture {
            if verdicts.len() > 1 {
                let number = decisive + 1;
                terminal
                    .note(format_args!("the picture shows board {number}; --which picks another"));
            }
            let request = Request::new(Job::Render).faults_of(verdict);
            let picture = request.options(&options).picture(world.clone())?;
            world.protect(path)?;
            emit(picture, path, format, false, terminal)?;
        }
        Ok(u8::from(verdict.tiling().is_none()))
    }
}

fn as_text(verdicts: &[Verdict], options: &Options, out: &mut dyn Write) -> Result<()> {
    if let [only] = verdicts {
        return board_as_text(only, options, out);
    }
    for (index, verdict) in verdicts.iter().enumerate() {
        writeln!(out, "board:   {} of {}, from line {}", index + 1, verdicts.len(), verdict.line)?;
        board_as_text(verdict, options, out)?;
        writeln!(out)?;
    }
    let faulty = verdicts.iter().filter(|verdict| verdict.tiling().is_none()).count();
    let valid = verdicts.len() - faulty;
    Ok(writeln!(out, "in all:  {valid} valid, {faulty} with faults")?)
}

fn board_as_text(verdict: &Verdict, options: &Options, out: &mut dyn Write) -> Result<()> {
    let (tiling, faults) = (&verdict.as_read, verdict.fault_count());
    let origin = options.origin();
    let names = options.cell_names(tiling.extent());
    writeln!(out, "size:    {} x {}", tiling.rows(), tiling.cols())?;
    writeln!(
        out,
        "defect:  {}",
        tiling.defect().map_or("none".to_owned(), |defect| names.describe(defect))
    )?;
    let (holes, (outside, bare)) = (tiling.holes().count() as u64, outside_and_bare(tiling));
    if holes > 1 {
        writeln!(out, "holes:   {}", grouped(holes))?;
    }
    if outside > 0 {
        writeln!(out, "outside: {}", counted(outside, "cell"))?;
    }
    if bare > 0 {
        writeln!(out, "bare:    {}", counted(bare, "cell"))?;
    }
    writeln!(out, "pieces:  {}", grouped(tiling.piece_count()))?;
    match tiling.board() {
        Some(board) => writeln!(
            out,
            "verdict: a valid tiling, and the divide-and-conquer one (k={})",
            board.k()
        )?,
        None if faults == 0 && bare > 0 => writeln!(out, "verdict: a valid partial tiling")?,
        None if faults == 0 && tiling.tiles() != Tiles::L => {
            writeln!(out, "verdict: a valid tiling by {}", tiling.tiles().plural())?
        }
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
    for fault in verdict.faults().take(LISTED_FAULTS) {
        writeln!(out, "{}: {}", names.describe(fault.cell()), fault.message().spelled(flag))?;
    }
    if let Some(more @ 1..) = faults.checked_sub(LISTED_FAULTS as u64) {
        writeln!(out, "and {}; --json lists them all", counted(more, "more fault"))?;
    }
    Ok(())
}

/// The number of cells that lie outside the board, and of those that are not covered yet.
fn outside_and_bare(tiling: &Tiling) -> (u64, u64) {
    tiling.matrix().map_or((0, 0), |matrix| (matrix.uncovered.outside, matrix.uncovered.bare))
}
