//! What a state asks for, before anything is tiled. Where its options cannot show the board, others
//! take their place, each with a note.

use super::board::{Drawing, add_board};
use super::command::DrawingArguments;
use super::start::Start;
use super::state::State;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::emphasis_of_level;
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::options::{Graded, Options, Shell, USUAL_REACH};
use crate::request::{Job, Request};
use crate::tiling::ChosenBoard;
use crate::words::quoted;
use crate::world::World;

pub(super) struct Draft {
    /// It names the board alone.
    pub request: Request,
    /// `None` if something is wrong with it.
    pub board: Option<ChosenBoard>,
    pub drawing: Option<Drawing>,
    pub format: Format,
    /// The user's options, as text and as they were read.
    arguments: DrawingArguments,
    wanted: Options,
    /// The level that the proof has reached, if it is shown.
    step: Option<u32>,
}

impl Draft {
    pub(super) fn new(state: &State, start: &Start, world: &dyn World) -> Result<Self> {
        state.check()?;
        let format = state.format()?;
        let arguments = DrawingArguments::new(state, start, world)?;
        let (request, drawing) = add_board(Request::new(Job::Render), state, start)?;
        let (wanted, board) = arguments.add_to(request.clone()).sketch(world);
        let step = board.as_ref().map_or(Ok(None), |board| step(state, board.summary().k))?;
        Ok(Self { request, board, drawing, format, arguments, wanted, step })
    }

    /// The options that show every piece, and what was put in place of the user's.
    pub(super) fn exact(&self) -> (DrawingArguments, Vec<Note>) {
        let (mut arguments, mut substitutions) = (self.arguments.clone(), Vec::new());
        match (self.board.as_ref().map(|board| board.summary().k), self.step) {
            (Some(None), _) => substitutions = do_without_recursion(&self.wanted, &mut arguments),
            (Some(Some(k)), Some(level)) => {
                show_step(level, k, &mut arguments);
                if self.wanted.reach().is_some() {
                    arguments.set("graded", "none");
                    let message = "the proof places pieces of three cells, so it is not graded";
                    substitutions.push(Note::new(NoteKind::GaveWay, message).about("graded"));
                }
            }
            _ => {}
        }
        (arguments, substitutions)
    }

    /// The options for a board whose cells are too fine to show; `None` if grading is no way out.
    pub(super) fn graded(&self) -> Option<DrawingArguments> {
        self.board.as_ref()?.summary().k?;
        let is_graded_already = self.wanted.reach().is_some() && self.step.is_none();
        if is_graded_already || self.wanted.graded == Some(Graded::Off) {
            return None;
        }
        let mut arguments = self.arguments.clone();
        if self.wanted.reach().is_none() {
            arguments.set("graded", USUAL_REACH);
        }
        if let Some(level) = self.step {
            // A graded tiling has no bare cells, so the later levels fade instead.
            arguments.set("highlight", format_args!("level:1-{}", level.max(1)));
        }
        Some(arguments)
    }

    /// The command that draws the board with these `arguments`, quoted for `shell`.
    pub(super) fn command(&self, arguments: &DrawingArguments, shell: Shell) -> String {
        // Without a seed, a random defect would be chosen anew, so the command names the cell.
        let mut spec = self.request.board.clone();
        self.board.iter().for_each(|board| {
            spec.name_defect(board, self.wanted.cell_names(board.summary().extent))
        });
        arguments.command(&spec.arguments(), self.format, shell)
    }

    /// The command for a picture that was never laid out, and so is graded by its cells alone.
    pub(super) fn likely_command(&self, shell: Shell) -> String {
        let view = self.wanted.crop.or(self.board.as_ref().map(|board| board.summary().extent));
        let is_too_fine = view.is_some_and(|view| view.longer_side() > limits::EXPLORED_SIDE);
        self.command(
            &self.graded().filter(|_| is_too_fine).unwrap_or_else(|| self.exact().0),
            shell,
        )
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
