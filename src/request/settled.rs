//! Settles a request in two steps. The first reads its files and finds all that is wrong with its
//! options. The second tiles its boards, which may take long, and lays them out.

use std::sync::Arc;

use super::Request;
use super::task::{FigureSource, Task};
use crate::animation::Animation;
use crate::board_spec::{BoardSpec, ChosenBoard, Defect, Hole, Input, Shape, Tiler};
use crate::control::Control;
use crate::error::{Error, Errors, Result};
use crate::figure::{ContactSheet, Motion, MotionPath, Steps};
use crate::figure_file::{FigureFile, varies};
use crate::note::{Note, NoteKind};
use crate::options::toml_table::Table;
use crate::options::{Labels, Occasion, Options, PanelSettings, Showing};
use crate::picture::{Picture, Pipeline, Subject};
use crate::selection::{BoardSize, Criteria, Pool};
use crate::tiling::{BoardSummary, Filter, Region, Tiling};
use crate::world::World;

/// The picture of a matrix's faults has labels up to this many cells across.
const LABELED_FAULTY_SIDE: u32 = 32;

/// What is to be drawn, before its boards are tiled.
enum Plan {
    Single(ChosenBoard),
    Steps(ChosenBoard, Steps),
    Composed(Arc<FigureFile>),
    Sheet(Pool, Criteria, ContactSheet),
    /// Without a board, it is the endless zoom.
    Animation(Option<ChosenBoard>, Motion),
    HeatMap(Region, Filter),
}

/// A request in which nothing was found wrong.
pub(crate) struct Settled {
    plan: Plan,
    pipeline: Arc<Pipeline>,
    /// About its board.
    notes: Vec<Note>,
}

/// The first step, with what it has found so far.
struct Resolver<'a> {
    request: &'a Request,
    world: &'a dyn World,
    options: Options,
    notes: Vec<Note>,
    errors: Errors,
    /// The image could not be read, so the board that suits it is not known.
    lacks_image: bool,
}

impl Request {
    pub(crate) fn settle(&self, world: &Arc<dyn World>) -> Result<Settled> {
        let mut resolver = Resolver::new(self, &**world);
        resolver.read_image(world);
        let plan = resolver.plan();
        let Resolver { options, mut notes, errors, .. } = resolver;
        let occasion = plan.as_ref().map(Plan::occasion).unwrap_or_default();
        let pipeline = Pipeline::new(&options, occasion, world);
        let pipeline = errors.and(pipeline).map_err(|error| error.with_notes(&notes))?;
        if let Some(Plan::Single(board) | Plan::Animation(Some(board), _)) = &plan {
            notes.extend(note_on_hidden_defect(board, &pipeline.settings.panel));
        }
        Ok(Settled { plan: plan.expect("only an error leaves no plan"), pipeline, notes })
    }

    /// The drawing options, for work that goes its own way from there.
    pub(crate) fn drawing_options(&self, world: &dyn World) -> Result<Options> {
        let Resolver { options, errors, .. } = Resolver::new(self, world);
        errors.and(Ok(options))
    }

    /// Those of the page, with any that a figure has for it, and without the values that are wrong.
    #[cfg(feature = "bindings")]
    pub(crate) fn page_options(&self, world: &dyn World) -> Options {
        let mut resolver = Resolver::new(self, world);
        if let Task::Figure { .. } = self.task {
            resolver.plan();
        }
        resolver.options
    }

    /// The drawing options, without the values that are wrong.
    pub(crate) fn sketched_options(&self, world: &dyn World) -> Options {
        Resolver::new(self, world).options
    }

    /// The drawing options and the board, without the values that are wrong.
    pub(crate) fn sketch(&self, world: &Arc<dyn World>) -> (Options, Option<ChosenBoard>) {
        let mut resolver = Resolver::new(self, &**world);
        resolver.read_image(world);
        let board = resolver.board();
        (resolver.options, board)
    }

    /// The one board and what is worth knowing about it, for work that draws nothing.
    pub(crate) fn chosen_board(
        &self,
        world: &dyn World,
    ) -> Result<(ChosenBoard, Options, Vec<Note>)> {
        let mut resolver = Resolver::new(self, world);
        let board = resolver.board();
        resolver.errors.check().map_err(|error| error.with_notes(&resolver.notes))?;
        Ok((board.expect("only an error leaves no board"), resolver.options, resolver.notes))
    }

    /// The same for a count.
    pub(super) fn counted_region(&self, world: &dyn World) -> Result<(Region, Options, Vec<Note>)> {
        let mut resolver = Resolver::new(self, world);
        let region = resolver.region(matches!(self.task, Task::Count { each_defect: true, .. }));
        resolver.errors.check().map_err(|error| error.with_notes(&resolver.notes))?;
        Ok((region.expect("only an error leaves no board"), resolver.options, resolver.notes))
    }

    /// The boards of a sheet, and their drawing options.
    pub(crate) fn selection(&self, world: &dyn World) -> Result<(Pool, Criteria, Options)> {
        let mut resolver = Resolver::new(self, world);
        let pool = resolver.pool();
        resolver.errors.check()?;
        let criteria = if let Task::Sheet { criteria, .. } = &self.task {
            criteria.clone()
        } else {
            Criteria::default()
        };
        Ok((pool.expect("only an error leaves no pool"), criteria, resolver.options))
    }
}

impl<'a> Resolver<'a> {
    fn new(request: &'a Request, world: &'a dyn World) -> Self {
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

    fn read_image(&mut self, world: &Arc<dyn World>) {
        let read = self.options.read_image(world).map_err(|error| self.options.blame(error));
        if self.errors.keep(read).is_none() {
            self.options = self.options.clone().without("image").without("lettering");
            self.lacks_image = true;
        }
    }

    /// `None` if an error leaves it open.
    fn plan(&mut self) -> Option<Plan> {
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

    fn board(&mut self) -> Option<ChosenBoard> {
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
    fn region(&mut self, has_each_defect: bool) -> Option<Region> {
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
        Some(region.named_by(names))
    }

    fn pool(&mut self) -> Option<Pool> {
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

/// Says so if an image leaves the defect out of the picture.
fn note_on_hidden_defect(board: &ChosenBoard, settings: &PanelSettings) -> Option<Note> {
    let frame = settings.frame_on(board.summary());
    board.defect().filter(|&defect| !frame.contains(defect))?;
    let message = format!(
        "the image covers {} rows and {} columns of the board, and the defect lies beyond those; to see it, leave out ‹-defect›",
        frame.rows, frame.cols
    );
    Some(Note::new(NoteKind::Advice, message).about("defect"))
}

/// A problem with one of its keys is about that key, and any other about the template.
fn about_template(error: Error) -> Error {
    error
        .map(|problem| if problem.option().is_none() { problem.about("template") } else { problem })
}

impl Plan {
    fn occasion(&self) -> Occasion {
        let (board, showing) = match self {
            Self::Single(board) => (Some(board.summary()), Showing::Board),
            Self::Steps(board, steps) => {
                (Some(board.summary()), Showing::Steps { has_pages: steps.pages })
            }
            Self::Composed(_) => (None, Showing::Figure),
            Self::Sheet(pool, _, sheet) => {
                (pool.summary().ok(), Showing::Sheet { has_pages: sheet.per_page.is_some() })
            }
            Self::Animation(Some(board), motion) => match motion.path {
                MotionPath::Wander => (Some(board.summary()), Showing::Walk),
                MotionPath::Zoom => (Some(board.summary()), Showing::Zoom),
                MotionPath::Refine => (Some(board.summary()), Showing::Refinement),
            },
            Self::Animation(None, _) => (None, Showing::EndlessZoom),
            Self::HeatMap(region, _) => {
                (Some(BoardSummary::new(region.extent(), None)), Showing::HeatMap)
            }
        };
        Occasion { board, showing }
    }
}

impl Settled {
    /// As they apply to the board.
    pub(crate) fn options(&self) -> &Options {
        &self.pipeline.settings.options
    }

    pub(crate) fn panel(&self) -> &PanelSettings {
        &self.pipeline.settings.panel
    }

    /// The board, if that is all that is drawn.
    pub(crate) fn board(&self) -> Option<&ChosenBoard> {
        if let Plan::Single(board) = &self.plan { Some(board) } else { None }
    }

    /// The picture of the one board, which the caller has tiled.
    pub(crate) fn picture_of(&self, tiling: Tiling, control: &Control) -> Result<Picture> {
        self.pipeline.under(control).draw(Subject::Single(tiling))
    }

    pub(crate) fn picture(&self, control: &Control) -> Result<Picture> {
        let options = self.options();
        let subject = match &self.plan {
            Plan::Single(board) => Subject::Single(self.tile(board, control)?),
            Plan::Steps(board, steps) => Subject::Steps(self.tile(board, control)?, steps.clone()),
            Plan::Composed(file) => Subject::Composed(file.clone()),
            Plan::Sheet(pool, criteria, sheet) => {
                Subject::Sheet(criteria.sheet(pool, sheet, options, control)?.into())
            }
            Plan::HeatMap(region, filter) => Subject::Single(region.heat_map(*filter, control)?),
            Plan::Animation(..) => {
                return Ok(self.animation(control)?.frame(0)?.control(control.clone()));
            }
        };
        let mut picture = self
            .pipeline
            .under(control)
            .draw(subject)
            .map_err(|error| error.with_notes(&self.notes))?;
        picture.add_notes(&self.notes);
        Ok(picture.control(control.clone()))
    }

    pub(crate) fn animation(&self, control: &Control) -> Result<Animation> {
        let Plan::Animation(board, motion) = &self.plan else {
            return Err(Error::invalid(
                "only the job `animate` makes an animation; ask for this one's picture",
            ));
        };
        let tiling = board.as_ref().map(|board| self.tile(board, control)).transpose()?;
        Ok(Animation::plan(self.pipeline.clone(), tiling, motion, &self.notes)?
            .control(control.clone()))
    }

    fn tile(&self, board: &ChosenBoard, control: &Control) -> Result<Tiling> {
        let options = self.options();
        Tiler::new(control)
            .tile(board, options.seed_or_default(), options.is_bare())
            .map_err(|error| error.with_notes(&self.notes))
    }
}
