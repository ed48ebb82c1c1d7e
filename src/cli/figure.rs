//! `figure`.

use std::path::PathBuf;

use clap::Args;

use super::drawing::DrawingArgs;
use super::render::Destination;
use super::source::protect;
use super::terminal::Terminal;

use crate::error::Result;
use crate::figure_file::FigureFile;
use crate::picture::Picture;

#[derive(Args)]
#[command(
    after_help = r#"Drawing options override those at the top of the file. A small figure file:
  k = 3
  defect = "1,6"
  math = true
  annotations = [{ dimension = "board", side = "right", text = '$2^k$' }]

Examples:
  triomino figure induction.toml -o induction.pdf
  triomino figure induction.toml --width 60mm -o induction.tex"#
)]
pub(super) struct FigureCommand {
    /// A figure file: panels and annotations in TOML
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    drawing: DrawingArgs,
}

impl FigureCommand {
    pub(super) fn run(self, terminal: &Terminal) -> Result<()> {
        let output = self.destination.path()?;
        let options = self.drawing.options()?;
        self.drawing.protect_inputs(&options, output)?;
        let file = FigureFile::open(&self.file)?;
        file.inputs().try_for_each(|input| protect(input, output))?;
        self.destination.emit(Picture::figure(&file, &options)?, terminal)
    }
}
