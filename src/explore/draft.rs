//! What a state asks for, before anything is tiled.

use std::path::Path;
use std::sync::{Arc, PoisonError};

use super::board;
use super::command::{DrawingArguments, FILE_STEM};
use super::drawing::Drawing;
use super::files::PageWorld;
use super::proof;
use super::start::Start;
use super::state::State;
use crate::board_spec::{Choice, ChosenBoard};
use crate::encode::Format;
use crate::error::Result;
use crate::options::{Command, Options, ReadImage, Shell};
use crate::request::Request;
use crate::tiling::{Cell, CellNames, Window};
use crate::words::Argument;
use crate::world::World;

pub(super) struct Draft {
    /// It names the board alone, and knows any image.
    pub request: Request,
    /// `None` if something is wrong with it.
    pub board: Option<ChosenBoard>,
    pub drawing: Option<Drawing>,
    pub format: Format,
    /// The user's options, as text and as they were read.
    pub arguments: DrawingArguments,
    pub wanted: Options,
    /// The level that the proof has reached, if it is shown.
    pub step: Option<u32>,
}

impl Draft {
    pub(super) fn new(state: &State, start: &Start, shared: &Arc<dyn World>) -> Result<Self> {
        let world = &**shared;
        state.check()?;
        let format = state.format()?;
        let drawing = state.get("drawing").map(Drawing::parse).transpose();
        let drawing = drawing.map_err(|error| error.about("shape"))?;
        let state = &match &drawing {
            Some(drawing) => {
                let options = DrawingArguments::new(state, start, world)?.options(world);
                drawing.recounted(state, &options)?
            }
            None => state.clone(),
        };
        let mut arguments = DrawingArguments::new(state, start, world)?;
        let has_image = arguments.options(world).has_image();
        let mut request = board::request(state, drawing.as_ref(), start, has_image)?;
        let last_image = || start.last_image.lock().unwrap_or_else(PoisonError::into_inner);
        request.known_image = last_image().clone();
        let (mut wanted, mut board) = arguments.add_to(request.clone()).sketch(shared);
        request.known_image = wanted.image_as_read();
        *last_image() = wanted.image_as_read().map(ReadImage::possibly_stale);
        if let Some(drawing) = &drawing {
            board = board.map(|board| board.named_by(drawing.names(&wanted)));
        }
        let step = board.as_ref().map_or(Ok(None), |board| {
            proof::step(state, board.recursive().map(|board| board.k()))
        })?;
        if let Some(level) = step
            && let Some(board) = board.as_ref().and_then(ChosenBoard::recursive)
            && let Ok(usual) = wanted.origin().crop(wanted.crop, board.extent())
        {
            let view = proof::view(state, board, level, usual);
            if view != usual {
                arguments.set_view(view, board.extent(), wanted.origin());
                wanted = arguments.options(world);
            }
        }
        Ok(Self { request, board, drawing, format, arguments, wanted, step })
    }

    /// Where the page has the first cell of the board.
    pub(super) fn corner(&self) -> Cell {
        self.drawing.as_ref().map_or(Cell::default(), |drawing| drawing.used.first)
    }

    /// What the page calls the cells of the board, which has that `extent`.
    pub(super) fn names(&self, extent: Window) -> CellNames {
        match &self.drawing {
            Some(drawing) => drawing.names(&self.wanted),
            None => self.wanted.cell_names(extent),
        }
    }

    /// The command that draws the board with these `arguments`, quoted for `shell`.
    pub(super) fn command(&self, arguments: &DrawingArguments, shell: Shell) -> String {
        Command::new("render")
            .with_all(self.board_arguments())
            .with_all(arguments.list())
            .with("output", format!("{FILE_STEM}.{}", self.format))
            .spelled(shell)
    }

    /// The command that starts the explorer with this design. It leaves out what only the browser
    /// has, which is a drawing and dropped files. The page brings those again.
    pub(super) fn restart(&self, world: &PageWorld, shell: Shell) -> String {
        let is_dropped = |(_, value): &Argument| world.is_given(Path::new(value));
        let mut board = self.board_arguments();
        let mut arguments = self.arguments.clone();
        if self.drawing.is_some() || board.iter().any(is_dropped) {
            board.clear();
            arguments.unset("crop");
        }
        let options = arguments.list().filter(|argument| !is_dropped(argument));
        Command::new("explore").with_all(board).with_all(options).spelled(shell)
    }

    /// Without a seed, what is random would be chosen anew, so these name the defect, and a tiling's seed.
    fn board_arguments(&self) -> Vec<Argument> {
        let mut spec = self.request.board.clone();
        if let Some(board) = &self.board {
            spec.name_defect(board, self.wanted.cell_names(board.summary().extent));
        }
        let needs_seed = spec.tiling == Some(Choice::Random) && self.wanted.seed.is_none();
        let seed = needs_seed.then(|| ("seed", self.wanted.seed_or_default().to_string()));
        spec.arguments().into_iter().chain(seed).collect()
    }
}
