//! Tiles the boards of one picture, within the limit on the cells that are held in memory.

use super::{BoardSpec, ChosenBoard, Defect};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::tiling::{CellNames, Region, Tiling};
use crate::words::grouped;

pub(crate) struct Tiler<'a> {
    pub control: &'a Control,
    held_cells: u64,
    /// The regions that have been tiled, each with its seed. A search may take seconds, and panels
    /// often share a board.
    known: Vec<(Region, u64, Tiling)>,
}

impl<'a> Tiler<'a> {
    pub(crate) fn new(control: &'a Control) -> Self {
        Self { control, held_cells: 0, known: Vec::new() }
    }

    /// A region that `is_bare` gets no pieces.
    pub(crate) fn tile(&mut self, board: &ChosenBoard, seed: u64, is_bare: bool) -> Result<Tiling> {
        if !matches!(board, ChosenBoard::Tiled(tiling) if tiling.board().is_some() && tiling.matrix().is_none())
        {
            self.hold(board.summary().extent.area())?;
        }
        let region = match board {
            ChosenBoard::Tiled(tiling) => return Ok(tiling.clone()),
            // The options were fitted to a chair's recursion, which leaves out the pieces by itself.
            ChosenBoard::Untiled(region) if is_bare && region.as_chair().is_none() => {
                return Ok(Tiling::bare(region));
            }
            ChosenBoard::Untiled(region) => region,
        };
        if let Some((.., tiling)) =
            self.known.iter().find(|known| (&known.0, known.1) == (region, seed))
        {
            return Ok(tiling.clone());
        }
        let tiling = region.tile(seed, self.control)?;
        self.known.push((region.clone(), seed, tiling.clone()));
        Ok(tiling)
    }

    fn hold(&mut self, cells: u64) -> Result<()> {
        self.held_cells += cells;
        if self.held_cells <= limits::HELD_CELLS {
            return Ok(());
        }
        Err(Error::limit(format!(
            "the rectangles, regions and matrices of a picture may have {} cells in all; choose fewer or smaller ones, or ‹+k›",
            grouped(limits::HELD_CELLS)
        )))
    }
}

impl BoardSpec {
    /// Says where the defect of `board` fell, if that is left to chance.
    pub(crate) fn note_on_chance(
        &self,
        board: &ChosenBoard,
        seed: Option<u64>,
        names: CellNames,
    ) -> Option<Note> {
        let is_by_chance =
            self.defect == Some(Defect::Random) && seed.is_none() && self.chance.is_some();
        let defect = board.defect().filter(|_| is_by_chance)?;
        let name = names.of(defect);
        let message = format!(
            "drew ‹defect={name}›; give that, or a ‹+seed›, to get the same board each time"
        );
        Some(Note::new(NoteKind::MayVary, message))
    }
}
