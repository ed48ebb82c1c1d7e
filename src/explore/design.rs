//! Turns a state into a picture. Where the options cannot show the board, it puts others in their
//! place and says so; the command and the saved file have those too.

use std::sync::Arc;

use super::Explorer;
use super::board::{Drawing, TiledBoard, add_board};
use super::command::DrawingArguments;
use super::state::State;
use crate::control::Control;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::emphasis_of_level;
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::options::{Graded, Options, Shell, USUAL_REACH};
use crate::picture::Picture;
use crate::request::{Job, Request};
use crate::scene::Placement;
use crate::words::{Argument, grouped, quoted};
use crate::world::World;

pub(super) struct Design {
    pub board: TiledBoard,
    pub drawing: Option<Drawing>,
    pub options: Options,
    pub picture: Picture,
    pub format: Format,
    /// What was put in place of the user's options.
    pub substitutions: Vec<Note>,
    /// What names the board on the command line.
    board_arguments: Vec<Argument>,
    arguments: DrawingArguments,
}

impl Design {
    pub(super) fn new(
        state: &State,
        explorer: &Explorer,
        world: &Arc<dyn World>,
        control: &Control,
    ) -> Result<Self> {
        let Explorer { start, last_tiling, .. } = explorer;
        state.check()?;
        let format = state.format()?;
        let mut arguments = DrawingArguments::new(state, start, &**world)?;
        let (request, drawing) = add_board(Request::new(Job::Render), state, start)?;
        let (wanted, chosen) = arguments.add_to(request.clone()).sketch(&**world);

        let draw = |arguments: DrawingArguments, substitutions: Vec<Note>| -> Result<Self> {
            let settled = arguments.add_to(request.clone()).settle(world)?;
            let (chosen, options) =
                (chosen.as_ref().expect("it was settled"), settled.options().clone());
            let board = last_tiling.tile(chosen, &options, control)?;
            let picture = settled.picture_of(board.tiling.clone())?;
            // Without a seed, a random defect would be chosen anew, so the command names the cell.
            let mut spec = request.board.clone();
            spec.name_defect(chosen, options.origin());
            let (drawing, board_arguments) = (drawing.clone(), spec.arguments());
            Ok(Self {
                board,
                drawing,
                options,
                picture,
                format,
                substitutions,
                board_arguments,
                arguments,
            })
        };
        // Without a board, this only finds all that is wrong.
        let Some(board) = &chosen else { return draw(arguments, Vec::new()) };
        let step = step(state, board.summary().k)?;
        let Some(k) = board.summary().k else {
            let substitutions = do_without_recursion(&wanted, &mut arguments);
            return draw(arguments, substitutions);
        };

        let mut exact = arguments.clone();
        let mut substitutions = Vec::new();
        if let Some(level) = step {
            show_step(level, k, &mut exact);
            if wanted.reach().is_some() {
                exact.set("graded", "none");
                let message = "the proof places pieces of three cells, so it is not graded";
                substitutions.push(Note::new(NoteKind::GaveWay, message).about("graded"));
            }
        }
        let design = draw(exact, substitutions)?;
        let is_grading_settled = design.reach().is_some() || wanted.graded == Some(Graded::Off);
        let Some(cause) = design.why_too_fine().filter(|_| !is_grading_settled) else {
            return Ok(design);
        };

        if wanted.reach().is_none() {
            arguments.set("graded", USUAL_REACH);
        }
        if let Some(level) = step {
            // A graded tiling has no bare cells, so the later levels fade instead.
            arguments.set("highlight", format_args!("level:1-{}", level.max(1)));
        }
        let message = format!("{cause}, so this is drawn with ‹graded›; zoom in for every piece");
        draw(arguments, vec![Note::new(NoteKind::GaveWay, message)])
    }

    /// That of a graded tiling.
    pub(super) fn reach(&self) -> Option<f64> {
        self.options.reach()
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

    pub(super) fn command(&self, shell: Shell) -> String {
        self.arguments.command(&self.board_arguments, self.format, shell)
    }
}

/// The level that the proof has reached, if it is shown. A board without recursion has no `k`.
fn step(state: &State, k: Option<u32>) -> Result<Option<u32>> {
    let Some(text) = state.get("step") else { return Ok(None) };
    let k = k.ok_or_else(|| {
        Error::invalid("‹step›: the proof is for a square with one defect; leave the proof")
    })?;
    let level = text.parse().ok().filter(|&level| level <= k).ok_or_else(|| {
        Error::invalid(format!("‹step›: {} is not a level from 0 to {k}", quoted(text)))
    })?;
    Ok(Some(level))
}

/// The options that draw what `steps` shows at that level.
fn show_step(level: u32, k: u32, arguments: &mut DrawingArguments) {
    arguments.set("level", level);
    if level > 0 {
        let (highlight, outlines) = emphasis_of_level(level, k);
        arguments.set("highlight", highlight);
        arguments.set("outlines", outlines);
    }
}

/// Adding a hole to a poster should show the holes, and not that its fields no longer fit.
fn do_without_recursion(wanted: &Options, arguments: &mut DrawingArguments) -> Vec<Note> {
    let mut substitutions = Vec::new();
    for conflict in wanted.needing_recursion() {
        if let Some(value) = conflict.substitute {
            arguments.set(conflict.key, value);
            substitutions.push(conflict.note());
        }
    }
    substitutions
}
