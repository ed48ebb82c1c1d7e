//! Turns a state into a picture. The command and the saved file have any options that were put in
//! place of the user's.

use std::sync::Arc;

use super::Explorer;
use super::board::{Drawing, TiledBoard};
use super::command::DrawingArguments;
use super::draft::Draft;
use super::state::State;
use crate::control::Control;
use crate::encode::Format;
use crate::error::Result;
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::options::Options;
use crate::picture::Picture;
use crate::scene::Placement;
use crate::words::grouped;
use crate::world::World;

pub(super) struct Design {
    pub board: TiledBoard,
    pub drawing: Option<Drawing>,
    pub options: Options,
    pub picture: Picture,
    pub format: Format,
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
        let draft = Draft::new(state, &explorer.start, &**world)?;
        let draw = |arguments: DrawingArguments, substitutions: Vec<Note>| -> Result<Self> {
            // Without a board, this finds all that is wrong.
            let settled = arguments.add_to(draft.request.clone()).settle(world)?;
            let (chosen, options) =
                (draft.board.as_ref().expect("it was settled"), settled.options());
            let board = explorer.last_tiling.tile(chosen, options, control)?;
            Ok(Self {
                picture: settled.picture_of(board.tiling.clone(), control)?,
                board,
                drawing: draft.drawing.clone(),
                options: options.clone(),
                format: draft.format,
                substitutions,
                command: draft.command(&arguments, explorer.shell),
            })
        };
        let (arguments, substitutions) = draft.exact();
        let design = draw(arguments, substitutions)?;
        let Some((cause, graded)) = design.why_too_fine().zip(draft.graded()) else {
            return Ok(design);
        };
        let message = format!("{cause}, so this is drawn with ‹graded›; zoom in for every piece");
        draw(graded, vec![Note::new(NoteKind::GaveWay, message)])
    }

    /// Where the board lies on the page that is shown.
    pub(super) fn placement(&self) -> Option<Placement> {
        self.picture.document.pages[0].boards().next()
    }

    fn why_too_fine(&self) -> Option<String> {
        let placement = self.placement()?;
        let side = placement.window().longer_side();
        (placement.cell < 1.0 || side > limits::EXPLORED_SIDE)
            .then(|| format!("at {} cells across, a cell is under a pixel", grouped(side.into())))
    }
}
