//! The way in: a job, a board and options, as every front end gives them.

mod counts;
mod json;
mod parts;
mod plan;
mod resolver;
mod settled;
mod shortcuts;
mod task;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::Arc;

pub use counts::Counts;
pub use task::Job;
use task::Task;

use crate::animation::Animation;
use crate::board_spec::{BoardSpec, Input, Shape, Tiler};
use crate::control::Control;
use crate::diagnostic::Diagnostic;
use crate::encode::Format;
use crate::error::{Error, ErrorKind, Result};
use crate::options::{Options, ReadImage, builtin_template, spec};
use crate::picture::Picture;
use crate::reading::Verdict;
use crate::tiling::Tiling;
use crate::words::{self, utf8};
use crate::world::World;

/// A job, a board and options, under the names that the command line gives them. A [`World`] has
/// the files that it names.
///
/// Setting a value never fails: making the picture does, with all that is wrong.
///
/// ```
/// use std::sync::Arc;
/// use triomino::{Format, Job, Memory, Request};
///
/// let world = Arc::new(Memory::new().with_file("steps.txt", "##..\n####\n####\n..##\n"));
/// let request = Request::new(Job::Render).set("region", "steps.txt").set("template", "paper");
/// let mut svg = Vec::new();
/// request.picture(world.clone())?.write(Format::Svg, &mut svg)?;
///
/// let error = request.set("scheme", "plane").set("dpi", "0").picture(world).unwrap_err();
/// let at_fault: Vec<_> = error.diagnostics().iter().map(|problem| problem.option()).collect();
/// assert_eq!(at_fault, [Some("scheme"), Some("dpi")]);
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Request {
    task: Task,
    pub(crate) board: BoardSpec,
    /// The drawing options, from the weakest to the strongest.
    template: Option<PathBuf>,
    options: Options,
    typed: Options,
    /// What was wrong with the values that were set.
    problems: Vec<Diagnostic<ErrorKind>>,
    /// The board is a matrix that was checked, and may have faults.
    shows_faults: bool,
    /// An image that may spare it reading its own.
    pub(crate) known_image: Option<ReadImage>,
    is_for_tex: bool,
    pub(crate) control: Control,
}

impl Request {
    /// That job, with no board and no options yet.
    pub fn new(job: Job) -> Self {
        Self::of(Task::new(job))
    }

    fn of(task: Task) -> Self {
        Self {
            task,
            board: BoardSpec::default(),
            template: None,
            options: Options::new(),
            typed: Options::new(),
            problems: Vec::new(),
            shows_faults: false,
            known_image: None,
            is_for_tex: false,
            control: Control::new(),
        }
    }

    /// What it asks for.
    pub fn job(&self) -> Job {
        self.task.job()
    }

    /// Sets an option from text, as the command line does. `key` names the board (`k`, `board`,
    /// `region`, `from`, `matrix`, `defect`, `tiles`, `tiling` and so on), the `template`, a drawing option, or one of
    /// the [job's](Job). Each `hole`, `vary`, `section` and `logo` adds one; otherwise the last value holds.
    #[must_use]
    pub fn set(mut self, key: &str, value: impl AsRef<OsStr>) -> Self {
        if let Err(error) = self.try_set(key, value.as_ref()) {
            self.problems.extend_from_slice(error.diagnostics());
        }
        self
    }

    fn try_set(&mut self, key: &str, value: &OsStr) -> Result<()> {
        let result = if key == "template" {
            self.template = Some(value.into());
            Ok(())
        } else if let Some(key) = BoardSpec::keys().find(|&known| known == key) {
            self.board.set(key, value)
        } else if self.task.keys().contains(&key) {
            self.task.set(key, value)
        } else if let Some(spec) = spec(key) {
            self.typed.check_one_size(key)?;
            let typed = utf8(value).and_then(|text| match spec.repeats {
                true => self.typed.clone().adding(key, text),
                false => self.typed.clone().set(key, text),
            });
            typed.map(|typed| self.typed = typed)
        } else {
            return Err(words::unknown_key("option", key, &self.job().keys()).about(key));
        };
        result.map_err(|error| error.of_option(key))
    }

    /// The board, in place of all options that name one.
    #[must_use]
    pub fn tiling(self, tiling: impl Into<Tiling>) -> Self {
        Self { board: tiling.into().into(), ..self }
    }

    /// The matrix of `verdict` as the board, with any faults marked. Unless the options say
    /// otherwise, it has axes, and labels where they fit.
    #[must_use]
    pub fn faults_of(self, verdict: &Verdict) -> Self {
        Self { shows_faults: true, ..self.tiling(&verdict.as_read) }
    }

    /// Places a `random` defect, and draws a `random` tiling, if there is no `seed`. The command takes the number from the clock.
    #[must_use]
    pub(crate) fn chance(mut self, number: u64) -> Self {
        self.board.chance = Some(number);
        self
    }

    /// The request for a file of `format`, if that needs another: the steps of a GIF or an APNG
    /// are its frames, and an image in TikZ has fewer pieces.
    pub(crate) fn adapted_to(&self, format: Format) -> Option<Self> {
        if format == Format::Tikz && !self.is_for_tex && self.may_have_image() {
            return Some(Self { is_for_tex: true, ..self.clone() });
        }
        let has_panels = matches!(&self.task, Task::Steps(steps) if !steps.pages);
        (has_panels && format.is_animation()).then(|| self.clone().set("pages", "true"))
    }

    /// Without reading any file.
    fn may_have_image(&self) -> bool {
        let is_file = |template: &PathBuf| builtin_template(&template.to_string_lossy()).is_err();
        let has_panels = match &self.task {
            Task::Render(varied) => !varied.is_empty(),
            task => matches!(task, Task::Figure { .. }),
        };
        has_panels
            || self.typed.has_image()
            || self.options.has_image()
            || self.template.as_ref().is_some_and(is_file)
    }

    /// Drawing options. They override the `template`, and those that are [set](Self::set) override
    /// them.
    #[must_use]
    pub fn options(self, options: &Options) -> Self {
        Self { options: options.clone(), ..self }
    }

    /// Sets the threads, the progress reports and the cancellation, for tiling and for drawing.
    #[must_use]
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Tiles the boards and lays them out. Of an animation, this is the first frame.
    pub fn picture(&self, world: Arc<dyn World>) -> Result<Picture> {
        self.settle(&world)?.picture(&self.control)
    }

    /// Tiles the one board, and draws nothing.
    pub fn tile(&self, world: &dyn World) -> Result<Tiling> {
        let (board, options, notes) = self.chosen_board(world)?;
        let tiled = Tiler::new(&self.control).tile(&board, options.seed_or_default(), false);
        Ok(tiled.map_err(|error| error.with_notes(&notes))?.with_notes(notes))
    }

    /// Checks the matrix that `from` names, as [`Tiling::check`] does.
    pub fn check(&self, world: &dyn World) -> Result<Verdict> {
        let reading = self.board.read_options(self.drawing_options(world)?.origin());
        self.board.check()?;
        match &self.board.shape {
            Some(Shape::UnreadMatrix(Input::File(path))) => {
                world.read_with(path, |input| Tiling::check(input, &reading))
            }
            _ => Err(Error::invalid("there is no matrix to check; name its file with ‹+from›")),
        }
    }

    /// The animation. It fails unless the job is [`Job::Animate`].
    pub fn animation(&self, world: Arc<dyn World>) -> Result<Animation> {
        self.settle(&world)?.animation(&self.control)
    }
}
