//! The arguments that name a board to tile: `-k`, `--board` or `--region`, with its defect and holes.

use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use clap::Args;

use super::source::{protect, read_input};
use super::terminal::{self, SHARE_BAR, Terminal};
use crate::error::Result;
use crate::tiling::{
    BoardChoice, BoardShape, CellNames, ChosenBoard, Coordinates, Defect, Origin, Region, Tiling,
    TypedCell, parse_k,
};

// A command that has these needs one of the group `source`. A doc comment here would become that
// command's description.
#[derive(Args, Clone)]
#[group(skip)]
pub(super) struct BoardArgs {
    /// The board has 2^K cells a side, for K from 0 to 31
    #[arg(short, value_parser = parse_k, allow_negative_numbers = true, group = "source")]
    pub k: Option<u32>,
    /// A rectangle of up to 4096 cells a side, in place of -k
    #[arg(long, value_name = "ROWSxCOLS", value_parser = |text: &str| terminal::for_clap(Region::parse_rectangle(text)), group = "source")]
    pub board: Option<Region>,
    /// A board of any shape, in place of -k: text of `#`, `X` and `.`, or a PNG mask
    #[arg(long, value_name = "FILE", group = "source")]
    pub region: Option<PathBuf>,
    /// The cell that stays uncovered, also as in chess (c3); `random` or `none` [default: the top left, if one is needed]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    pub defect: Option<Defect>,
    /// A further cell that stays uncovered; repeat it for more
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    pub hole: Vec<TypedCell>,
}

impl BoardArgs {
    /// The tiling, for a file that goes to `output`.
    pub(super) fn tiling(
        &self,
        seed: Option<u64>,
        origin: Origin,
        coordinates: Coordinates,
        output: &Path,
        terminal: &Terminal,
    ) -> Result<Tiling> {
        let shape = match (&self.region, &self.board) {
            (Some(path), _) => {
                protect(path, output)?;
                BoardShape::Drawn(read_region(path, terminal)?)
            }
            (None, Some(rectangle)) => BoardShape::Rectangle(rectangle.clone()),
            (None, None) => BoardShape::Square(self.k.unwrap_or(0)),
        };
        let choice = BoardChoice { shape, defect: self.defect, holes: self.hole.clone() };
        let tiling = match choice.settle(defect_seed(seed), origin)? {
            ChosenBoard::Recursive(board) => board.into(),
            ChosenBoard::Other(region) => terminal
                .watch(output, SHARE_BAR, |control| region.tile(seed.unwrap_or(0), &control))?,
        };
        if let (Some(Defect::Random), None, Some(defect)) = (self.defect, seed, tiling.defect()) {
            terminal.note(format_args!(
                "drew --defect {}; give that, or a --seed, to get the same board each time",
                CellNames::new(coordinates, origin, tiling.extent()).of(defect)
            ));
        }
        Ok(tiling)
    }

    /// Whether a seed would have changed `tiling`.
    pub(super) fn uses_seed(&self, tiling: &Tiling) -> bool {
        self.defect == Some(Defect::Random) || tiling.board().is_none()
    }
}

/// Without a `seed`, a random defect differs each time.
pub(super) fn defect_seed(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_nanos() as u64)
    })
}

pub(super) fn read_region(path: &Path, terminal: &Terminal) -> Result<Region> {
    let region = read_input(path, |input| Region::read(input))?;
    terminal.report(region.notes());
    Ok(region)
}
