//! The picture of a state, with all that went into it.

use std::sync::Arc;

use super::Explorer;
use super::draft::Draft;
use super::state::State;
use super::substitutes::{Cells, Substitutes};
use super::tilings::TiledBoard;
use crate::control::Control;
use crate::error::Result;
use crate::note::Note;
use crate::options::Options;
use crate::picture::Picture;
use crate::scene::Placement;
use crate::tiling::Window;
use crate::world::World;

pub(super) struct Design {
    pub draft: Arc<Draft>,
    pub board: TiledBoard,
    /// The cells that can be shown: those of any image, or else all.
    pub frame: Window,
    pub options: Options,
    pub picture: Picture,
    /// What was put in place of the user's options.
    pub substitutions: Vec<Note>,
    /// The one that makes its file.
    pub command: String,
}

impl Design {
    pub(super) fn new(
        state: &State,
        explorer: &Explorer,
        world: &Arc<dyn World>,
        control: &Control,
    ) -> Result<Self> {
        control.check()?;
        let draft = Arc::new(Draft::new(state, &explorer.start, world)?);
        let draw = |cells: Cells| -> Result<Self> {
            let Substitutes { arguments, notes } = Substitutes::new(&draft, cells, &**world);
            // Without a board, this finds all that is wrong.
            let request = arguments.add_to(draft.request.clone());
            let settled = request.adapted_to(draft.format).unwrap_or(request).settle(world)?;
            let (chosen, options) = (settled.board().expect("it has one"), settled.options());
            let named = chosen.clone().named_by(draft.names(chosen.summary().extent));
            let board = explorer.tilings.of(&named, options, control)?;
            Ok(Self {
                draft: draft.clone(),
                picture: settled.picture_of(board.tiling.clone(), control)?,
                board,
                frame: settled.panel().frame_on(chosen.summary()),
                options: options.clone(),
                substitutions: notes,
                command: draft.command(&arguments, explorer.shell),
            })
        };
        let cells = Cells::of(&draft);
        let design = draw(cells)?;
        if cells == Cells::Visible && design.lacks_pixels() {
            return draw(Cells::TooFine);
        }
        Ok(design)
    }

    /// Whether the whole board would have under a pixel a cell, in the room that the view has.
    fn lacks_pixels(&self) -> bool {
        let (tiling, page) = (&self.board.tiling, &self.picture.document.pages[0]);
        // A size that is given by the cell, or left open, grows with the view.
        let has_fixed_size = self.draft.wanted.width.is_some() || self.draft.wanted.paper.is_some();
        let is_short = |placement: Placement| {
            let share = f64::from(placement.window().longer_side()) / f64::from(tiling.rows());
            let is_enlarged = has_fixed_size && self.options.crop.is_some();
            placement.cell * (if is_enlarged { share } else { 1.0 }) < 1.0
        };
        tiling.board().is_some()
            && !self.options.has_image()
            && page.boards().next().is_some_and(is_short)
    }
}
