//! `explore`.

use std::path::Path;

use clap::Args;

use super::board::{defect_seed, read_region};
use super::drawing::DrawingArgs;
use super::source::TilingArgs;
use super::terminal::{self, Terminal};
use crate::error::{Error, Result};
use crate::explore::{BoardFile, Explorer, FileContent, Server, Start};
use crate::options::Options;
use crate::picture::Pipeline;
use crate::tiling::{BoardChoice, BoardShape, Cell, ChosenBoard, Defect};
use crate::world;

/// It stays the same from run to run, so that bookmarks work.
const USUAL_PORT: u16 = 8733;
/// The board that the page starts with, unless one is named.
const USUAL_K: u32 = 5;
const USUAL_DEFECT: Cell = Cell::new(10, 21);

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
    pub(super) fn run(self, terminal: &Terminal) -> Result<()> {
        let start = self.start(terminal)?;
        let server = match self.port {
            Some(port) => Server::bind(port)?,
            None => Server::bind(USUAL_PORT).or_else(|_| Server::bind(0))?,
        };
        let address = format!("http://{}/", server.address);
        terminal::print(|out| Ok(writeln!(out, "{address}")?))?;
        terminal.note("the explorer runs until you press Ctrl-C");
        let explorer = Explorer::new(start, terminal.threads());
        std::thread::scope(|scope| {
            if !self.no_open {
                // Some browsers keep their launcher waiting until they close.
                scope.spawn(|| {
                    if open::that(&address).is_err() {
                        terminal.note(format_args!("no browser started; open {address} in yours"));
                    }
                });
            }
            explorer.serve(&server);
        });
        Ok(())
    }

    /// Fails on what the page could not mend, such as a missing logo, and on any bad value.
    fn start(&self, terminal: &Terminal) -> Result<Start> {
        let mut options = self.drawing.options()?;
        Pipeline::new(&options, &world::usual())?;
        let mut start = Start::default();
        if let Some(template) = &self.drawing.template {
            start.set_template(as_text(template)?)?;
        }
        for (key, value) in &self.drawing.values {
            start.set(key, value.clone());
        }
        match &self.source.from {
            Some(path) => {
                let tiling = self.source.tiling(&mut options, Path::new(""), terminal)?;
                let mut arguments = vec![("from", as_text(path)?)];
                arguments.extend(self.source.matrix.arguments());
                let names_defect = self.source.board.defect.is_some();
                let content = FileContent::Matrix { tiling, names_defect };
                start.set_board_file(BoardFile { arguments, content });
            }
            None => {
                self.source.matrix.refuse()?;
                self.set_board(&options, &mut start, terminal)?;
            }
        }
        Ok(start)
    }

    fn set_board(&self, options: &Options, start: &mut Start, terminal: &Terminal) -> Result<()> {
        let (board, origin) = (&self.source.board, options.origin());
        let shape = if let Some(path) = &board.region {
            let region = read_region(path, terminal)?;
            let arguments = vec![("region", as_text(path)?)];
            let content = FileContent::Region(region.clone());
            start.set_board_file(BoardFile { arguments, content });
            BoardShape::Drawn(region)
        } else if let Some(rectangle) = &board.board {
            start.set("board", format!("{}x{}", rectangle.rows(), rectangle.cols()));
            BoardShape::Rectangle(rectangle.clone())
        } else {
            let k = board.k.unwrap_or(USUAL_K);
            start.set("k", k.to_string());
            BoardShape::Square(k)
        };

        let mut defect = board.defect;
        if !self.source.names_a_board() && !self.source.names_a_cell() {
            defect = Some(Defect::At(origin.show(USUAL_DEFECT).into()));
        }
        let choice = BoardChoice { shape, defect, holes: board.hole.clone() };
        let defect_cell = match choice.settle(defect_seed(options.seed), origin)? {
            ChosenBoard::Recursive(board) => Some(board.defect()),
            ChosenBoard::Other(region) => region.defect(),
        };
        match (defect, defect_cell) {
            (Some(Defect::None), _) => start.set("defect", "none".to_owned()),
            (Some(_), Some(cell)) => start.set("defect", origin.show(cell).to_string()),
            _ => {}
        }
        if !board.hole.is_empty() {
            let holes: Vec<String> = board.hole.iter().map(ToString::to_string).collect();
            start.set("hole", holes.join(" "));
        }
        Ok(())
    }
}

/// The page shows a path, and the command that it copies has it.
fn as_text(path: &Path) -> Result<String> {
    path.to_str().map(String::from).ok_or_else(|| {
        Error::invalid(format!("the name {} is not UTF-8; rename the file", path.display()))
    })
}
