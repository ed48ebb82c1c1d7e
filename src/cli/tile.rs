//! `tile`: the numbered matrix.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{ArgGroup, Args};

use super::source::BoardArgs;
use super::terminal::{self, SHARE_BAR, Terminal};
use crate::board_spec::Tiler;
use crate::error::{Error, Result};
use crate::request::{Job, Request};
use crate::tiling::{Export, MatrixFormat};
use crate::words::shown;
use crate::world::World;

#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true), after_help = "\
Examples:
  triomino tile -k 3 --defect 2,2
  triomino tile --board 5x9
  triomino tile -k 6 --defect random --seed 7 -o board.csv
  triomino tile -k 31 --crop 1000000,1000000,8,8 --format json")]
pub(super) struct Tile {
    #[command(flatten)]
    board: BoardArgs,
    /// The seed of a random defect, and of the tiling of a board that has many
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Counts rows and columns from 1, in what is typed and what is shown
    #[arg(long)]
    one_based: bool,
    /// How notes name a cell: by `numbers`, or as in `chess`. JSON and --crop stay numeric
    #[arg(long, value_name = "NAMES", default_value = "numbers", hide_default_value = true)]
    coordinates: String,
    /// Shows only this window on the board
    #[arg(long, value_name = "ROW,COL,ROWS,COLS", allow_hyphen_values = true)]
    crop: Option<String>,
    /// The file to write, whose extension picks the format; `-` is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The format, whatever the extension: text, csv or json [default: text]
    #[arg(long)]
    format: Option<MatrixFormat>,
}

impl Tile {
    pub(super) fn run(self, world: &Arc<dyn World>, terminal: &Terminal) -> Result<()> {
        let format = match (self.format, self.output.extension()) {
            (Some(format), _) => format,
            (None, None) => MatrixFormat::Text,
            (None, Some(extension)) => extension.to_string_lossy().parse().map_err(|_| {
                Error::invalid(format!("{} has an unknown extension; end it in .txt, .csv or .json, or give --format; pictures come from `render`", shown(self.output.display())))
            })?,
        };
        let request = self
            .board
            .add_to(Request::new(Job::Render))
            .set("one-based", self.one_based.to_string())
            .set("coordinates", &self.coordinates)
            .set_given("seed", &self.seed)
            .set_given("crop", &self.crop);
        let (board, options, notes) = request.chosen_board(&**world)?;
        world.protect(&self.output)?;
        terminal.report(&notes);
        let tiling = terminal.watch(&self.output, SHARE_BAR, |control| {
            Tiler::new(&control).tile(&board, options.seed_or_default(), false)
        })?;
        terminal.report(tiling.notes());
        if options.must_show("seed") {
            terminal.warn_unused("seed", "nothing here is random; see ‹+defect=random›");
        }
        let export = Export::new(tiling, options.crop, options.origin())?;
        if let Some(note) = export.reading_options().filter(|_| format != MatrixFormat::Json) {
            terminal.report(&[note]);
        }
        terminal.watch(&self.output, SHARE_BAR, |control| {
            terminal::deliver(&self.output, &control, |out| export.write(format, out, &control))
        })
    }
}
