//! Where a tiling comes from: a board, or a matrix in a file.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use same_file::Handle;

use super::board::BoardArgs;
use super::terminal::{Terminal, is_stdio};
use crate::error::{Error, Result};
use crate::options::Options;
use crate::tiling::{Defect, Origin, ReadOptions, Roles, Tiling, TypedCell, Which};
use crate::words::Argument;

/// The same as [`read_input`], for a matrix, which a user may paste.
pub(super) fn read<T>(
    path: &Path,
    terminal: &Terminal,
    reader: impl FnOnce(&mut dyn Read) -> Result<T>,
) -> Result<T> {
    if is_stdio(path) && io::stdin().is_terminal() {
        terminal.note("paste the matrix and end it with Ctrl-D, or name a file");
    }
    read_input(path, reader)
}

/// Hands `reader` a file or standard input, and names that in any error.
pub(super) fn read_input<T>(
    path: &Path,
    reader: impl FnOnce(&mut dyn Read) -> Result<T>,
) -> Result<T> {
    if is_stdio(path) {
        return reader(&mut io::stdin().lock()).map_err(|error| error.reading("standard input"));
    }
    let mut file = File::open(path).map_err(|error| Error::unreadable(path, error))?;
    reader(&mut file).map_err(|error| error.reading(path.display()))
}

/// Fails if writing `output` would destroy `input`, which may be standard input.
pub(super) fn protect(input: &Path, output: &Path) -> Result<()> {
    // Opening anything but a regular file could wait forever.
    let is_same = output.is_file() && {
        let input = if is_stdio(input) {
            Handle::stdin().ok()
        } else if input.is_file() {
            Handle::from_path(input).ok()
        } else {
            None
        };
        input.is_some() && input == Handle::from_path(output).ok()
    };
    if is_same {
        return Err(Error::invalid(format!(
            "{} is an input, and the output would replace it; give the output another name",
            output.display()
        )));
    }
    Ok(())
}

// What `check` and `--from` need to know about a matrix. A doc comment here would become the
// description of each command that has these arguments.

#[derive(Args, Clone)]
#[group(skip)]
pub(super) struct MatrixArgs {
    /// One of several boards in the file, counted from 1 [default: `check` takes all, --from the last]
    #[arg(long, value_name = "N|last", allow_negative_numbers = true, hide_short_help = true)]
    which: Option<Which>,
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
    fn roles(&self) -> Roles {
        Roles {
            hole: self.hole_label.clone(),
            outside: self.outside_label.clone(),
            bare: self.bare_label.clone(),
        }
    }

    pub(super) fn options(&self, defect: Option<TypedCell>, origin: Origin) -> ReadOptions {
        ReadOptions { defect, origin, which: self.which, roles: self.roles() }
    }

    /// Those that were given, as on the command line.
    pub(super) fn arguments(&self) -> Vec<Argument> {
        let which = self.which.map(|which| ("which", which.to_string()));
        let roles = self.roles();
        let labels = roles.given().map(|(option, label)| (option, label.to_owned()));
        which.into_iter().chain(labels).collect()
    }

    /// Fails if any was given, for a command that reads no matrix.
    pub(super) fn refuse(&self) -> Result<()> {
        let label = self.roles().given().next().map(|(option, _)| option);
        match self.which.map(|_| "which").or(label) {
            Some(option) => Err(Error::invalid(format!(
                "‹{option}› is about a matrix in a file, so it needs ‹+from›"
            ))),
            None => Ok(()),
        }
    }
}

#[derive(Args, Clone)]
#[group(skip)]
#[command(group = ArgGroup::new("source").required(true))]
pub(super) struct TilingArgs {
    #[command(flatten)]
    pub board: BoardArgs,
    /// Reads the tiling from a matrix, in place of -k; `-` is standard input
    #[arg(long, value_name = "FILE", group = "source")]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    pub matrix: MatrixArgs,
}

impl TilingArgs {
    /// Whether any argument says which board it is.
    pub(super) fn names_a_board(&self) -> bool {
        self.board.k.is_some() || self.board.board.is_some() || self.file().is_some()
    }

    pub(super) fn names_a_cell(&self) -> bool {
        self.board.defect.is_some() || !self.board.hole.is_empty()
    }

    /// The file that the board is read from.
    pub(super) fn file(&self) -> Option<&Path> {
        self.from.as_deref().or(self.board.region.as_deref())
    }

    /// The tiling for a picture that goes to `output`.
    pub(super) fn tiling(
        &self,
        options: &mut Options,
        output: &Path,
        terminal: &Terminal,
    ) -> Result<Tiling> {
        let origin = options.origin();
        let Some(path) = &self.from else {
            self.matrix.refuse()?;
            let tiling = self.board.tiling(
                options.seed,
                origin,
                options.coordinates_or_default(),
                output,
                terminal,
            )?;
            if self.board.uses_seed(&tiling) {
                options.mark_used("seed");
            }
            return Ok(tiling);
        };
        if !self.board.hole.is_empty() {
            return Err(Error::invalid(
                "--hole is for a board that is yet to be tiled; name a matrix's holes with --hole-label",
            ));
        }
        let defect = match self.board.defect {
            Some(Defect::Random | Defect::None) => {
                return Err(Error::invalid(
                    "--defect random needs -k, --board or --region, as does --defect none, since a matrix has its own defect",
                ));
            }
            Some(Defect::At(cell)) => Some(cell),
            None => None,
        };
        protect(path, output)?;
        let reading = self.matrix.options(defect, origin);
        let tiling = read(path, terminal, |input| Tiling::read_unchecked(input, &reading))?;
        tiling.checked(origin).inspect(|tiling| terminal.report(tiling.notes()))
    }
}
