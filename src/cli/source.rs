//! The arguments that name a board, or a matrix in a file. The library reads their values.

use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use clap::{ArgGroup, Args};

use super::terminal::{Terminal, is_stdio};
use crate::request::Request;

impl Request {
    /// Sets an option, if it was given.
    pub(super) fn set_given(
        self,
        key: &str,
        values: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Self {
        values.into_iter().fold(self, |request, value| request.set(key, value))
    }
}

// A command that has these needs one of the group `source`. A doc comment here would become that
// command's description.
#[derive(Args)]
#[group(skip)]
pub(super) struct BoardArgs {
    /// The board has 2^K cells a side, for K from 0 to 31
    #[arg(short, allow_negative_numbers = true, group = "source")]
    k: Option<String>,
    /// In place of -k: a rectangle of up to 4096 cells a side, or aztec:N, stairs:N, disk:N or chair:N
    #[arg(long, value_name = "ROWSxCOLS|NAME:N", group = "source")]
    board: Option<String>,
    /// A board of any shape, in place of -k: text of `#`, `X` and `.`, or a PNG or .npy mask
    #[arg(long, value_name = "FILE", group = "source")]
    region: Option<PathBuf>,
    /// The cell that stays uncovered, also as in chess (c3); `random` or `none` [default: the top left, if one is needed]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    defect: Option<String>,
    /// A further cell that stays uncovered; repeat it for more. `auto` leaves out the few that keep the board from being tiled
    #[arg(long, value_name = "ROW,COL|auto", allow_hyphen_values = true)]
    hole: Vec<String>,
    /// The tiles, each in all its rotations: any of l, i, domino and monomino [default: l]
    #[arg(long, value_name = "LIST")]
    tiles: Option<String>,
    /// The Nth of all the board's tilings, from 1, or one that is uniformly `random`
    #[arg(long, value_name = "N|random", allow_negative_numbers = true)]
    tiling: Option<String>,
}

impl BoardArgs {
    pub(super) fn add_to(&self, request: Request) -> Request {
        // Without a seed, a random defect or tiling differs each time.
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        request
            .chance(now.map_or(0, |time| time.as_nanos() as u64))
            .set_given("k", &self.k)
            .set_given("board", &self.board)
            .set_given("region", &self.region)
            .set_given("defect", &self.defect)
            .set_given("hole", &self.hole)
            .set_given("tiles", &self.tiles)
            .set_given("tiling", &self.tiling)
    }
}

// What `check` and `--from` need to know about a matrix. A doc comment here would become the
// description of each command that has these arguments.
#[derive(Args)]
#[group(skip)]
pub(super) struct MatrixArgs {
    /// One of several boards in the file, counted from 1 [default: `check` takes all, --from the last]
    #[arg(long, value_name = "N|last", allow_negative_numbers = true, hide_short_help = true)]
    which: Option<String>,
    /// The label of the matrix's holes, of which there may be any number
    #[arg(long, value_name = "L", allow_negative_numbers = true, hide_short_help = true)]
    hole_label: Option<String>,
    /// The label of the cells that lie outside the board
    #[arg(long, value_name = "L", allow_negative_numbers = true, hide_short_help = true)]
    outside_label: Option<String>,
    /// The label of the cells that a partial tiling has not covered
    #[arg(long, value_name = "L", allow_negative_numbers = true, hide_short_help = true)]
    bare_label: Option<String>,
}

impl MatrixArgs {
    pub(super) fn add_to(&self, request: Request) -> Request {
        request
            .set_given("which", &self.which)
            .set_given("hole-label", &self.hole_label)
            .set_given("outside-label", &self.outside_label)
            .set_given("bare-label", &self.bare_label)
    }
}

#[derive(Args)]
#[group(skip)]
#[command(group = ArgGroup::new("source").required(true))]
pub(super) struct TilingArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// Reads the tiling from a matrix, in place of -k; `-` is standard input
    #[arg(long, value_name = "FILE", group = "source")]
    from: Option<PathBuf>,
    #[command(flatten)]
    matrix: MatrixArgs,
}

impl TilingArgs {
    pub(super) fn add_to(&self, request: Request, terminal: &Terminal) -> Request {
        self.from.iter().for_each(|path| ask_to_paste(path, terminal));
        self.matrix.add_to(self.board.add_to(request).set_given("from", &self.from))
    }

    /// The file that the board is read from.
    pub(super) fn file(&self) -> Option<&Path> {
        self.from.as_deref().or(self.board.region.as_deref())
    }
}

/// Says why the command waits, if the matrix at `path` is to come from the keyboard.
pub(super) fn ask_to_paste(path: &Path, terminal: &Terminal) {
    if is_stdio(path) && io::stdin().is_terminal() {
        terminal.note("paste the matrix and end it with Ctrl-D, or name a file");
    }
}
