//! `explore`.

use std::path::Path;
use std::sync::Arc;

use clap::Args;

use super::drawing::DrawingArgs;
use super::source::TilingArgs;
use super::terminal::{self, Terminal};
use crate::error::{Error, Result};
use crate::explore::{Explorer, Server, Start};
use crate::options::{Occasion, Shell, spec};
use crate::picture::Pipeline;
use crate::request::{Job, Request};
use crate::words::shown;
use crate::world::World;

/// It stays the same from run to run, so that bookmarks work.
const USUAL_PORT: u16 = 8733;

#[derive(Args)]
#[command(after_help = "\
Examples:
  triomino explore
  triomino explore -k 8 --defect 90,171 --template poster --logo logo.svg
  triomino explore --port 0 --no-open")]
#[command(mut_group("source", |source| source.required(false)))]
pub(super) struct Explore {
    /// The port on 127.0.0.1; 0 takes any that is free [default: 8733, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only prints the address, and opens no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    source: TilingArgs,
    #[command(flatten)]
    drawing: DrawingArgs,
}

impl Explore {
    pub(super) fn run(self, world: &Arc<dyn World>, terminal: &Terminal) -> Result<()> {
        let start = self.start(world, terminal)?;
        let server = match self.port {
            Some(port) => Server::bind(port)?,
            None => Server::bind(USUAL_PORT).or_else(|_| Server::bind(0))?,
        };
        let address = format!("http://{}/", server.address);
        terminal::print(|out| Ok(writeln!(out, "{address}")?))?;
        terminal.note("the explorer runs until you press Ctrl-C");
        let explorer = Explorer::new(start, world.clone(), users_shell());
        std::thread::scope(|scope| {
            if !self.no_open {
                // Some browsers keep their launcher waiting until they close.
                scope.spawn(|| {
                    if open::that(&address).is_err() {
                        terminal.note(format_args!("no browser started; open {address} in yours"));
                    }
                });
            }
            server.run(&explorer, terminal.threads());
        });
        Ok(())
    }

    /// Fails on what the page could not mend, such as a missing logo, and on any bad value.
    fn start(&self, world: &Arc<dyn World>, terminal: &Terminal) -> Result<Start> {
        let mut request =
            self.drawing.add_to(self.source.add_to(Request::new(Job::Render), terminal));
        let mut options = request.drawing_options(&**world)?;
        terminal.report(&options.read_palette(&**world)?);
        Pipeline::new(&options, Occasion::default(), world)?;
        let origin = options.origin();
        let is_left_to_image = !request.board.has_shape() && options.has_image();
        if !request.board.has_shape() && !is_left_to_image {
            if !request.board.needs_shape() {
                request = request.set("defect", origin.show(Start::USUAL_DEFECT).to_string());
            }
            request = request.set("k", Start::USUAL_K.to_string());
        }
        let mut board = request.board;
        terminal.report(&board.read_input(origin, &**world)?);
        if !is_left_to_image {
            let chosen = board.settle(options.seed, origin)?;
            board.name_defect(&chosen, options.cell_names(chosen.summary().extent));
        }
        self.source.file().map(as_text).transpose()?;

        let mut start = Start::default();
        if let Some(template) = &self.drawing.template {
            start.set_template(as_text(template)?, &**world)?;
        }
        for mentions in self.drawing.values.chunk_by(|a, b| a.0 == b.0) {
            let (key, value) = &mentions[0];
            // The page edits a list as one text, and the colors of a palette's file without its name.
            let is_rewritten = *key == "palette" || spec(key).is_some_and(|spec| spec.repeats);
            let read = options.get(key)?.filter(|_| is_rewritten);
            start.set(key, read.unwrap_or_else(|| value.clone()));
        }
        start.set_board(board);
        Ok(start)
    }
}

/// The page shows a path, and the command that it copies has it.
fn as_text(path: &Path) -> Result<String> {
    path.to_str().map(String::from).ok_or_else(|| {
        Error::invalid(format!("the name {} is not UTF-8; rename the file", shown(path.display())))
    })
}

/// The one that started this program. PowerShell sets the first variable on every system, and
/// Windows for every program, so Git Bash is told by the second.
fn users_shell() -> Shell {
    let is_set = |name: &str| std::env::var_os(name).is_some();
    if is_set("PSModulePath") && !is_set("MSYSTEM") { Shell::Pwsh } else { Shell::Posix }
}
