//! The first step of settling a request: reads its files, chooses its board, and gathers all that
//! is wrong.

use std::sync::Arc;

use super::Request;
use super::plan::Plan;
use super::task::{FigureSource, Task};
use crate::board_spec::{BoardSpec, ChosenBoard, Defect, Hole, Input, Shape};
use crate::error::{Error, Errors, Result};
use crate::figure::MotionPath;
use crate::figure_file::{FigureFile, varies};
use crate::note::{Note, NoteKind};
use crate::options::toml_table::Table;
use crate::options::{Labels, Options};
use crate::selection::{BoardSize, Pool};
use crate::tiling::Region;
use crate::words::counted;
use crate::world::World;

/// The picture of a matrix's faults has labels up to this many cells across.
const LABELED_FAULTY_SIDE: u32 = 32;

/// A request, with what has been found so far.
pub(super) struct Resolver<'a> {
    request: &'a Request,
    world: &'a dyn World,
    pub options: Options,
    pub notes: Vec<Note>,
    pub errors: Errors,
    /// The image could not be read, so the board that suits it is not known.
    lacks_image: bool,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(request: &'a Request, world: &'a dyn World) -> Self {
        let mut errors = Errors::default();
        request.problems.iter().for_each(|problem| errors.push(problem.clone().into()));
        let template = request.template.as_deref().and_then(|path| {
            errors.keep(Options::template_in(path, world).map_err(about_template))
        });
        // A template that cannot be read may have had one.
        let lacks_image = request.template.is_some() && template.is_none();
        let all = template.iter().chain([&request.options, &request.typed]);
        all.flat_map(Options::files).for_each(|file| world.mark_as_input(file));
        let options = match template {
            Some(template) => template.overlaid(&request.options, &|_| true),
            None => request.options.clone(),
        };
        let mut options = options.overlaid(&request.typed, &|_| true);
        options = options.with_read_image(request.known_image.clone());
        if request.is_for_tex {
            options = options.for_tex();
        }
        if let (true, Some(Shape::Tiled(tiling))) = (request.shows_faults, &request.board.shape) {
            // Axes and labels tie the picture to the file.
            options.axes.get_or_insert(true);
            if tiling.extent().longer_side() <= LABELED_FAULTY_SIDE {
                options.labels.get_or_insert(Labels::Number);
            }
        }
        Self { request, world, options, notes: Vec::new(), errors, lacks_image }
    }

    pub(super) fn read_image(&mut self, world: &Arc<dyn World>) {
        let read = self.options.read_image(world).map_err(|error| self.options.blame(error));
        if self.errors.keep(read).is_none() {
            self.options = self.options.clone().without("image").without("lettering");
            self.lacks_image = true;
        }
    }

    /// `None` if an error leaves it open.
    pub(super) fn plan(&mut self) -> Option<Plan> {
        let board = &self.request.board;
        match &self.request.task {
            Task::Render(varied) if varied.is_empty() => self.board().map(Plan::Single),
            Task::Render(varied) => {
                // Which cell of a matrix is the defect decides how it is read.
                let is_read_anew =
                    board.is_tiled() && varied.iter().any(|argument| varies(argument, "defect"));
                let board = if is_read_anew { board.clone() } else { self.read_board()? };
                let (file, options) =
                    self.errors.keep(FigureFile::comparison(varied, &board, &self.options))?;
                self.options = file.page_options(&options);
                Some(Plan::Composed(Arc::new(file)))
            }
            Task::Steps(steps) => {
                self.errors.keep(steps.check());
                Some(Plan::Steps(self.board()?, steps.clone()))
            }
            Task::Figure { source, has_pages } => {
                let mut file = self.figure(source.as_ref())?;
                if *has_pages {
                    Arc::make_mut(&mut file).has_pages = true;
                }
                file.named_files().for_each(|file| self.world.mark_as_input(file));
                self.options = file.page_options(&self.options);
                Some(Plan::Composed(file))
            }
            Task::Sheet { criteria, sheet, .. } => {
                let pool = self.pool()?;
                if criteria.uses_seed(&pool) {
                    self.options.mark_used("seed");
                }
                Some(Plan::Sheet(pool, criteria.clone(), sheet.clone()))
            }
            Task::Count { each_defect: false, .. } => {
                self.errors.push(Error::invalid(
                    "one count makes no picture; give ‹+each-defect=true› for the heat map",
                ));
                None
            }
            &Task::Count { filter, .. } => Some(Plan::HeatMap(self.region(true)?, filter)),
            Task::Animate(motion) => {
                self.errors.keep(motion.check());
                let has_image = self.options.has_image() || self.lacks_image;
                if motion.path == MotionPath::Wander && (motion.is_path_given || !has_image) {
                    self.options.mark_used("seed");
                }
                if board.has_shape() || has_image {
                    let board = self.board()?;
                    let motion = if has_image {
                        motion.for_image_on(board.summary())
                    } else {
                        motion.clone()
                    };
                    return Some(Plan::Animation(Some(board), motion));
                }
                self.errors.keep(board.check());
                if board.needs_shape() {
                    self.errors.push(Error::invalid(
                        "‹defect›, ‹hole›, ‹tiles› and ‹tiling› need a board; give ‹+k›, or leave it out for the endless zoom",
                    ).about("defect"));
                }
                Some(Plan::Animation(None, motion.clone()))
            }
        }
    }

    /// The `board` that it found, with the options and the notes; or all that is wrong.
    pub(super) fn finish<T>(self, board: Option<T>) -> Result<(T, Options, Vec<Note>)> {
        self.errors.check().map_err(|error| error.with_notes(&self.notes))?;
        Ok((board.expect("only an error leaves no board"), self.options, self.notes))
    }

    /// Whether a value that names the board was wrong, so that more checks would only mislead.
    fn is_board_spoiled(&self) -> bool {
        let mut at_fault = self.request.problems.iter().filter_map(|problem| problem.option());
        at_fault.any(|option| BoardSpec::keys().any(|key| key == option))
            || (self.lacks_image && !self.request.board.has_shape())
    }

    /// The request's board, with its file read.
    fn read_board(&mut self) -> Option<BoardSpec> {
        if self.is_board_spoiled() {
            return None;
        }
        let mut board = self.request.board.clone();
        self.notes = self.errors.keep(board.read_input(self.options.origin(), self.world))?;
        Some(board)
    }

    pub(super) fn board(&mut self) -> Option<ChosenBoard> {
        let mut spec = self.read_board()?;
        let (seed, origin) = (self.options.seed, self.options.origin());
        let is_animated = matches!(self.request.task, Task::Animate(_));
        self.options.suggest_board(&mut spec, is_animated, self.world);
        let board = self.errors.keep(spec.settle(seed, origin))?;
        let names = self.options.cell_names(board.summary().extent);
        let board = board.named_by(names);
        self.notes.extend(spec.note_on_chance(&board, seed, names));
        if spec.defect == Some(Defect::Random)
            || matches!(&board, ChosenBoard::Untiled(region) if region.uses_seed())
        {
            self.options.mark_used("seed");
        }
        Some(board)
    }

    /// The board whose tilings are all wanted. It may be one that `has_each_defect` in turn.
    pub(super) fn region(&mut self, has_each_defect: bool) -> Option<Region> {
        let mut spec = self.read_board()?;
        let mut refuse = |message: &str| self.errors.push(Error::invalid(message));
        if spec.tiling.is_some() {
            refuse("‹tiling› names one tiling, and this is about all; leave it out");
        }
        if has_each_defect
            && spec.defect.replace(Defect::None).is_some_and(|given| given != Defect::None)
        {
            refuse(
                "‹each-defect› tries every cell, so it takes no ‹defect›; for a cell that always stays uncovered, give ‹+hole›",
            );
        }
        if has_each_defect && spec.holes.contains(&Hole::Auto) {
            refuse(
                "‹hole=auto› leaves a board that needs no defect, so it does not go with ‹each-defect›; name the holes",
            );
        }
        let (seed, origin) = (self.options.seed, self.options.origin());
        let region = self.errors.keep(spec.region(seed.or(spec.chance).unwrap_or(0), origin))?;
        let names = self.options.cell_names(region.extent());
        let board = ChosenBoard::Untiled(region.clone());
        self.notes.extend(spec.note_on_chance(&board, seed, names));
        if spec.defect == Some(Defect::Random) || spec.holes.contains(&Hole::Auto) {
            self.options.mark_used("seed");
        }
        if has_each_defect && !region.area_allows(1) {
            let (left, size) = (region.cell_count() - 1, region.tiles().common_size());
            let message = format!(
                "every count is 0: a defect leaves {}, which is no multiple of {size}",
                counted(left, "cell")
            );
            self.notes.push(Note::new(NoteKind::Advice, message).about("each-defect"));
        }
        Some(region.named_by(names))
    }

    pub(super) fn pool(&mut self) -> Option<Pool> {
        let board = &self.request.board;
        if let Task::Sheet { has_tilings: true, .. } = self.request.task {
            let file = match &board.shape {
                Some(Shape::UnreadRegion(Input::File(path))) => path.file_name(),
                _ => None,
            };
            let file = file.map(|name| name.to_string_lossy().into_owned());
            return Some(Pool::Tilings(self.region(false)?.into(), file));
        }
        if self.is_board_spoiled() {
            return None;
        }
        self.errors.keep(board.check().and_then(|()| BoardSize::of(board))).map(Pool::Defects)
    }

    fn figure(&mut self, source: Option<&FigureSource>) -> Option<Arc<FigureFile>> {
        let board = &self.request.board;
        if board.has_shape() || !board.arguments().is_empty() {
            let key = board.arguments().first().map_or("k", |&(key, _)| key);
            self.errors.push(Error::invalid(format!(
                "a figure names its own boards, so it takes no ‹{key}›; put that into the figure"
            )));
        }
        let read = match source {
            Some(FigureSource::Read(file)) => return Some(file.clone()),
            Some(FigureSource::File(path)) => FigureFile::open_in(path, self.world),
            Some(FigureSource::Text(text)) => {
                Table::parse(text).and_then(|top| FigureFile::from_table(top, None, self.world))
            }
            Some(FigureSource::Data(top)) => FigureFile::from_table(top.clone(), None, self.world),
            None => Err(Error::invalid(
                "no figure is named; give its ‹+file›, or its text as ‹+figure›",
            )),
        };
        self.errors.keep(read).map(Arc::new)
    }
}

/// A problem with one of its keys is about that key, and any other about the template.
fn about_template(error: Error) -> Error {
    error
        .map(|problem| if problem.option().is_none() { problem.about("template") } else { problem })
}
