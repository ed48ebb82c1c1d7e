//! `figure`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::drawing::DrawingArgs;
use super::render::Destination;

use super::terminal::Terminal;

use crate::error::Result;
use crate::request::{Job, Request};
use crate::world::World;

#[derive(Args)]
#[command(
    after_help = r#"Drawing options override those at the top of the file. A small figure file:
  k = 3
  defect = "1,6"
  math = true
  annotations = [{ dimension = "board", side = "right", text = '$2^k$' }]

Examples:
  triomino figure induction.toml -o induction.pdf
  triomino figure induction.toml --width 60mm -o induction.tex
  triomino figure induction.toml --template slide --pages -o slides.pdf"#
)]
pub(super) struct FigureCommand {
    /// A figure file: panels and annotations in TOML; `-` is standard input
    pub file: PathBuf,
    /// Builds the figure up step by step, with a PDF page or a frame for each
    #[arg(long)]
    pages: bool,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    drawing: DrawingArgs,
}

impl FigureCommand {
    pub(super) fn run(self, world: &Arc<dyn World>, terminal: &Terminal) -> Result<()> {
        let request =
            Request::new(Job::Figure).set("file", &self.file).set("pages", self.pages.to_string());
        let request = self.drawing.add_to(request);
        self.destination.emit(&request, world, terminal)
    }
}
