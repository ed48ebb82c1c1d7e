//! Where a tiling comes from: `-k` and `--defect`, or a file.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

use clap::Args;

use super::terminal::{Terminal, is_stdio};
use crate::error::{Error, Result};
use crate::scene::Options;
use crate::tiling::{Board, Cell, Origin, Tiling};
use crate::words::quoted;

pub(super) fn parse_k(text: &str) -> Result<u32> {
    let k = text.parse().map_err(|_| {
        Error::invalid(format!("{} is not a whole number from 0 to 31", quoted(text)))
    })?;
    Board::cells(k).map(|_| k)
}

#[derive(Clone, Copy)]
pub(super) enum Defect {
    At(Cell),
    Random,
}

impl FromStr for Defect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("random") {
            Ok(Self::Random)
        } else {
            text.parse().map(Self::At)
        }
    }
}

/// A random defect without a seed gets one from the clock, and a note on how to repeat it.
pub(super) fn board(
    k: u32,
    defect: Option<Defect>,
    seed: Option<u64>,
    origin: Origin,
    terminal: &Terminal,
) -> Result<Board> {
    match (defect, seed) {
        (None, _) => Board::new(k, Cell::default()),
        (Some(Defect::At(typed)), _) => Board::new(
            k,
            origin.locate(typed, Board::cells(k)?).map_err(|error| error.within("--defect"))?,
        ),
        (Some(Defect::Random), Some(seed)) => Board::random(k, seed),
        (Some(Defect::Random), None) => {
            let board = Board::random(
                k,
                SystemTime::now()
                    .duration_since(UNIX_EPOCH)
                    .map_or(0, |time| time.as_nanos() as u64),
            )?;
            terminal.note(format_args!(
                "drew --defect {}; give that, or a --seed, to get the same board each time",
                origin.show(board.defect())
            ));
            Ok(board)
        }
    }
}

/// The matrix in a file or on standard input, faults and all.
pub(super) fn read(
    path: &Path,
    defect: Option<Cell>,
    origin: Origin,
    terminal: &Terminal,
) -> Result<Tiling> {
    if is_stdio(path) {
        if io::stdin().is_terminal() {
            terminal.note("paste the matrix and end it with Ctrl-D, or name a file");
        }
        return Tiling::read_unchecked(io::stdin().lock(), defect, origin)
            .map_err(|error| error.reading("standard input"));
    }
    let file = File::open(path).map_err(|error| Error::unreadable(path, error))?;
    Tiling::read_unchecked(file, defect, origin).map_err(|error| error.reading(path.display()))
}

/// Fails if writing `output` would destroy the matrix in `input`.
pub(super) fn protect(input: &Path, output: &Path) -> Result<()> {
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(input), Ok(same)) if input == same && input.is_file() => Err(Error::invalid(format!(
            "{} is the input, and the picture would replace it; name another file with -o",
            output.display()
        ))),
        _ => Ok(()),
    }
}

#[derive(Args)]
#[group(skip)]
pub(super) struct Source {
    /// The board has 2^K cells a side, for K from 0 to 31
    #[arg(short, value_parser = parse_k, allow_negative_numbers = true, required_unless_present = "from")]
    k: Option<u32>,
    /// The cell that stays uncovered, or `random` [default: the top left]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    defect: Option<Defect>,
    /// Reads the tiling from a matrix, in place of -k; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "k")]
    from: Option<PathBuf>,
}

impl Source {
    /// The tiling for a picture that goes to `output`.
    pub(super) fn tiling(
        &self,
        options: &Options,
        output: &Path,
        terminal: &Terminal,
    ) -> Result<Tiling> {
        let origin = options.origin();
        let Some(path) = &self.from else {
            return Ok(
                board(self.k.unwrap_or(0), self.defect, options.seed, origin, terminal)?.into()
            );
        };
        let defect = match self.defect {
            Some(Defect::Random) => {
                return Err(Error::invalid(
                    "--defect random needs -k, since a matrix has its own defect",
                ));
            }
            Some(Defect::At(cell)) => Some(cell),
            None => None,
        };
        protect(path, output)?;
        let tiling = read(path, defect, origin, terminal)?;
        tiling.notes().iter().for_each(|note| terminal.note(note));
        tiling.checked(origin)
    }
}
