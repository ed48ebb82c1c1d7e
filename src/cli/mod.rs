//! The command: arguments, progress, messages and exit codes. Nothing of how anything is drawn.

mod animate;

mod check;
mod count;
mod drawing;
mod explore;
mod figure;
mod gallery;
mod hints;
mod manual;
mod palettes;
mod render;
mod report;
mod signals;
mod source;
mod templates;
mod terminal;
mod tile;

use std::ffi::OsString;
use std::sync::Arc;

use clap::{ArgAction, Parser, Subcommand};
use terminal::Terminal;

use crate::error::{ErrorKind, Result};
use crate::world::{Disk, World};

const EXAMPLES: &str = "\
Examples:
  triomino render -k 5 --defect 10,6 --outlines -o board.png
  triomino render -k 8 --defect 90,171 --template poster --paper a0 -o poster.pdf
  triomino steps -k 3 --defect 1,6 --template paper --width 183mm -o proof.pdf
  triomino figure induction.toml -o induction.pdf
  triomino explore --template poster
  triomino gallery -k 3 -o gallery
  triomino count --board 12x12
  ./my_tiler | triomino check -

Exit status: 0 done, 1 the work failed, there is no tiling or `check` found a fault,
2 bad arguments or a limit.";

/// Tiles a 2^k x 2^k board that has one defective cell with L-triominoes, and draws it.
#[derive(Parser)]
#[command(name = "triomino", version, after_help = EXAMPLES, args_override_self = true, max_term_width = 100, disable_help_flag = true)]
struct Cli {
    /// Prints the common options
    #[arg(short, long, global = true, action = ArgAction::HelpShort, help_heading = "Running")]
    help: Option<bool>,
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    terminal: Terminal,
}

// Only the command that is run has its many arguments built.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Draws a tiling as PNG, SVG, PDF, EPS, TikZ or TIFF
    Render(render::Render),
    /// Draws the proof step by step: as panels, as slides or as an animation
    Steps(render::StepsCommand),
    /// Draws the panels and annotations of a figure file
    Figure(figure::FigureCommand),
    /// Makes a loop in which the defect walks or the view zooms: APNG, GIF or numbered frames
    Animate(animate::Animate),
    /// Opens a page in the browser, to design a picture with a live preview
    Explore(explore::Explore),
    /// Draws the boards of all 4^k defects, or all tilings of a board, with a page to browse them
    Gallery(gallery::GalleryCommand),
    /// Prints the numbered matrix as text, CSV or JSON
    Tile(tile::Tile),
    /// Counts the tilings of a board, or draws a heat map of those for each defect
    Count(count::CountCommand),
    /// Checks a matrix that another program printed
    Check(check::Check),
    /// Lists the built-in palettes, or draws a specimen sheet
    Palettes(palettes::Palettes),
    /// Lists the built-in templates, or prints one
    Templates(templates::Templates),
    /// Prints completions for a shell
    Completions(manual::Completions),
    /// Prints a manual page
    Man(manual::Man),
}

/// Runs the command, whose own name is the first of `arguments`, and returns its exit status.
pub fn main(arguments: &[OsString]) -> u8 {
    let Cli { command, terminal, .. } = Cli::try_parse_from(arguments).unwrap_or_else(|error| {
        let args = arguments.iter().map(|arg| arg.to_string_lossy().into_owned());
        hints::explain(error, &args.collect::<Vec<_>>()).exit()
    });
    match run(command, &terminal) {
        Ok(status) => status,
        // The reader has what it wanted, as with `| head`.
        Err(error) if error.is_closed_pipe() => 0,
        Err(error) => {
            terminal.error(&error);
            match error.kind() {
                ErrorKind::Invalid | ErrorKind::Limit => 2,
                ErrorKind::Faulty | ErrorKind::Untileable | ErrorKind::Io => 1,
                ErrorKind::Canceled => signals::INTERRUPTED,
            }
        }
    }
}

fn run(command: Command, terminal: &Terminal) -> Result<u8> {
    // In a figure file on the disk, `-` is a name like any other.
    let disk = if matches!(&command, Command::Figure(figure) if !terminal::is_stdio(&figure.file)) {
        Disk::new()
    } else {
        Disk::with_standard_input()
    };
    let world: &Arc<dyn World> = &(Arc::new(disk) as _);
    match command {
        Command::Check(check) => return check.run(world, terminal),
        Command::Render(render) => render.run(world, terminal),
        Command::Steps(steps) => steps.run(world, terminal),
        Command::Figure(figure) => figure.run(world, terminal),
        Command::Animate(animate) => animate.run(world, terminal),
        Command::Explore(explore) => explore.run(world, terminal),
        Command::Gallery(gallery) => gallery.run(world, terminal),
        Command::Tile(tile) => tile.run(world, terminal),
        Command::Count(count) => count.run(world, terminal),
        Command::Palettes(palettes) => palettes.run(terminal),
        Command::Templates(templates) => templates.run(),
        Command::Completions(completions) => completions.run(),
        Command::Man(man) => man.run(),
    }?;
    Ok(0)
}
