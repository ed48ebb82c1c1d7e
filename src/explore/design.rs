//! Turns a state into a picture. Where the options cannot show the board, it puts others in their
//! place and says so; the command and the saved file have those too.

use super::board::{LastTiling, TiledBoard};
use super::command::DrawingArguments;

use super::start::Start;
use super::state::State;
use crate::coloring::Scheme;
use crate::control::Control;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::options::{Graded, Labels, Options, Outlines, USUAL_REACH};
use crate::picture::Picture;
use crate::scene::Placement;
use crate::tiling::Board;
use crate::words::{grouped, quoted};

pub(super) struct Design {
    pub board: TiledBoard,
    pub options: Options,
    pub picture: Picture,
    pub format: Format,
    /// What was put in place of the user's options.
    pub substitutions: Vec<Note>,
    arguments: DrawingArguments,
}

impl Design {
    pub(super) fn new(
        state: &State,
        start: &Start,
        last_tiling: &LastTiling,
        control: &Control,
    ) -> Result<Self> {
        state.check()?;
        let format = state.get("format").map_or(Ok(Format::Png), str::parse::<Format>);
        let format = format.map_err(|error| error.of_option("format"))?;
        let mut arguments = DrawingArguments::new(state, start)?;
        let wanted = arguments.options()?;
        let board = last_tiling.board(state, start, &wanted, control)?;
        let step = step(state, board.tiling.board())?;
        let draw = |arguments: DrawingArguments, substitutions| -> Result<Self> {
            let mut options = arguments.options()?;
            if board.tiling.board().is_none() {
                options.mark_used("seed");
            }
            let picture = Picture::new(&board.tiling, &options)?;
            Ok(Self { board: board.clone(), options, picture, format, substitutions, arguments })
        };
        let Some(recursive) = board.tiling.board() else {
            let substitutions = do_without_recursion(&wanted, &mut arguments);
            return draw(arguments, substitutions);
        };

        let mut exact = arguments.clone();
        let mut substitutions = Vec::new();
        if let Some(level) = step {
            show_step(level, recursive, &mut exact);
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
        draw(arguments, vec![Note::new(NoteKind::GaveWay, message).about("graded")])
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

    pub(super) fn command(&self) -> String {
        self.arguments.command(&self.board.arguments, self.format)
    }
}

/// The level that the proof has reached, if it is shown.
fn step(state: &State, board: Option<Board>) -> Result<Option<u32>> {
    let Some(text) = state.get("step") else { return Ok(None) };
    let board = board.ok_or_else(|| {
        Error::invalid("‹step›:  the proof is for a square with one defect; leave the proof")
    })?;
    let level = text.parse().ok().filter(|&level| level <= board.k()).ok_or_else(|| {
        Error::invalid(format!("‹step›:  {} is not a level from 0 to {}", quoted(text), board.k()))
    })?;
    Ok(Some(level))
}

/// The options that draw what `steps` shows at that level.
fn show_step(level: u32, board: Board, arguments: &mut DrawingArguments) {
    arguments.set("level", level);
    if level > 0 {
        arguments.set("highlight", format_args!("level:{level}"));
        // The last split is into single cells, where an outline would hide the pieces.
        arguments.set("outlines", level.min(board.k().max(2) - 1));
    }
}

/// Adding a hole to a poster should show the holes, and not that its template no longer fits.
fn do_without_recursion(wanted: &Options, arguments: &mut DrawingArguments) -> Vec<Note> {
    let has_outlines = wanted.outlines.is_some_and(|outlines| outlines != Outlines::Levels(0));
    let misfits = [
        ("scheme", wanted.scheme.is_some_and(Scheme::needs_recursion), "plain"),
        ("graded", wanted.reach().is_some(), "none"),
        ("outlines", has_outlines, "none"),
        ("labels", wanted.labels == Some(Labels::Level), "number"),
    ];
    let mut substitutions = Vec::new();
    for (key, _, value) in misfits.into_iter().filter(|&(_, is_misfit, _)| is_misfit) {
        arguments.set(key, value);
        let message = format!("this board has no recursion, so it is drawn with ‹{key}={value}›");
        substitutions.push(Note::new(NoteKind::GaveWay, message).about(key));
    }
    substitutions
}
