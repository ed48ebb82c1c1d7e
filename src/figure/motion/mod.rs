//! What moves in an animation, and the figure of each frame.

mod endless;
mod walk;
mod zoom;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use zoom::Shot;
use zoom::Zoom;

use super::Figure;
use super::appearance::Appearance;
use super::panel::{Panel, PanelContent};
use super::steps::check_delay;
use crate::error::{Error, Result};
use crate::limits;
use crate::options::Settings;
use crate::options::{Command, no_recursion};
use crate::tiling::{Board, BoardSummary, Cell, Tiling, Window};
use crate::words::{grouped, keywords};

/// By default the defect takes this many steps, slowly enough for the eye to find what changed.
const WANDER_FRAMES: u32 = 64;
const WANDER_DELAY: Duration = Duration::from_millis(200);
/// By default a zoom has 25 frames a second, and takes this many to double the size.
const ZOOM_DELAY: Duration = Duration::from_millis(40);
const FRAMES_A_DOUBLING: f64 = 30.0;
/// By default an image emerges in this many frames. It then stays for the second share of all frames.
const REFINE_FRAMES: u32 = 48;
const REFINE_REST: f64 = 0.2;
const REFINE_DELAY: Duration = Duration::from_millis(120);

keywords! {
    /// What moves in an [`Animation`](crate::Animation).
    pub enum MotionPath as "path" {
        /// The defect walks over the board, and back to where it started.
        Wander = "wander",
        /// The view closes in on the defect, at a constant rate.
        Zoom = "zoom",
        /// An image or lettering emerges from a few Ls, which split.
        Refine = "refine",
    }
}

/// What an [`Animation`](crate::Animation) does, and at what pace.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Motion {
    pub(crate) path: MotionPath,
    /// If not, it gives way to an image.
    pub(crate) is_path_given: bool,
    pub(crate) frames: Option<u32>,
    pub(crate) delay: Option<Duration>,
}

impl Motion {
    /// That path, with as many frames and as long a delay as suit it.
    pub fn new(path: MotionPath) -> Self {
        Self { path, is_path_given: true, frames: None, delay: None }
    }

    /// The number of frames, from 2 to 10,000.
    #[must_use]
    pub fn frames(self, frames: u32) -> Self {
        Self { frames: Some(frames), ..self }
    }

    /// How long each frame shows, from 20 ms to 20 s.
    #[must_use]
    pub fn delay(self, delay: Duration) -> Self {
        Self { delay: Some(delay), ..self }
    }

    /// With the path that suits an image on that `board`, unless one was given.
    pub(crate) fn for_image_on(&self, board: BoardSummary) -> Self {
        let usual = if board.k.is_some() { MotionPath::Refine } else { MotionPath::Zoom };
        let path = if self.is_path_given { self.path } else { usual };
        Self { path, ..self.clone() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if let Some(frames) = self.frames
            && !(2..=limits::FRAMES).contains(&frames)
        {
            return Err(Error::limit(format!(
                "‹frames› is {frames}, but it runs from 2 to {}",
                grouped(limits::FRAMES.into())
            )));
        }
        check_delay(self.delay)
    }
}

/// What changes from frame to frame.
#[derive(Debug)]
enum Action {
    /// The board's k, and its defect in each frame.
    Wander(u32, Vec<Cell>),
    Zoom(Zoom),
    Refine,
}

/// The plan of an animation, from which any frame can be made by itself.
#[derive(Debug)]
pub(crate) struct Storyboard {
    /// The first frame, as a still.
    start: PanelContent,
    appearance: Arc<Appearance>,
    action: Action,
    pub frame_count: u32,
    pub delay: Duration,
}

impl Storyboard {
    pub(crate) fn new(tiling: Tiling, motion: &Motion, settings: &Settings) -> Result<Self> {
        let start = PanelContent::new(tiling, &settings.panel)?;
        match motion.path {
            MotionPath::Wander => Self::wander(start, motion, settings),
            MotionPath::Zoom => {
                let zoom = Zoom::toward(start.tiling.defect(), start.view.window);
                Self::zoom(start, zoom, motion, settings)
            }
            MotionPath::Refine => Self::refine(start, motion, settings),
        }
    }

    /// A zoom whose last frame leads into its first.
    pub(crate) fn endless_zoom(motion: &Motion, settings: &Settings) -> Result<Self> {
        if motion.path == MotionPath::Refine {
            return Err(nothing_to_refine());
        }
        endless::check(motion, settings)?;
        let whole = PanelContent::new(endless::tiling(), &settings.panel)?;
        let start = PanelContent { view: endless::view().into(), ..whole };
        Self::zoom(start, endless::zoom(), motion, settings)
    }

    fn wander(start: PanelContent, motion: &Motion, settings: &Settings) -> Result<Self> {
        let board = start
            .tiling
            .board()
            .ok_or_else(|| no_recursion("‹path=wander›", "use ‹+path=zoom›"))?;
        let view = start.view.window;
        check_room_to_walk(board, view, settings)?;
        let frame_count = motion.frames.unwrap_or(WANDER_FRAMES);
        let defects = walk::closed(board.defect(), view, frame_count, settings.panel.coloring.seed);
        let mut panel = settings.panel.clone();
        panel.coloring.spans_defects = true;
        Ok(Self {
            start,
            appearance: Appearance::new(panel, settings.page.colors),
            action: Action::Wander(board.k(), defects),
            frame_count,
            delay: motion.delay.unwrap_or(WANDER_DELAY),
        })
    }

    fn zoom(start: PanelContent, zoom: Zoom, motion: &Motion, settings: &Settings) -> Result<Self> {
        let usual_frames = (FRAMES_A_DOUBLING * zoom.depth.log2()).round() as u32;
        Ok(Self {
            start,
            appearance: Appearance::new(settings.panel.clone(), settings.page.colors),
            action: Action::Zoom(zoom),
            frame_count: motion.frames.unwrap_or(usual_frames),
            delay: motion.delay.unwrap_or(ZOOM_DELAY),
        })
    }

    fn refine(start: PanelContent, motion: &Motion, settings: &Settings) -> Result<Self> {
        if settings.panel.image.is_none() {
            return Err(nothing_to_refine());
        }
        start
            .tiling
            .recursion()
            .ok_or_else(|| no_recursion("‹path=refine›", "use ‹+path=zoom›"))?;
        Ok(Self {
            start,
            appearance: Appearance::new(settings.panel.clone(), settings.page.colors),
            action: Action::Refine,
            frame_count: motion.frames.unwrap_or(REFINE_FRAMES),
            delay: motion.delay.unwrap_or(REFINE_DELAY),
        })
    }

    pub(crate) fn is_endless(&self) -> bool {
        matches!(&self.action, Action::Zoom(zoom) if zoom.is_endless)
    }

    /// The frames that stand for all in checks: the first, the last, and the one whose facts are
    /// the longest.
    pub(crate) fn telling_frames(&self) -> Vec<u32> {
        let mut frames = vec![0, self.frame_count - 1];
        if let Action::Wander(_, defects) = &self.action {
            let origin = self.appearance.settings.origin;
            let length = |&frame: &u32| origin.describe(defects[frame as usize]).len();
            frames.extend((0..self.frame_count).max_by_key(length));
        }
        frames.dedup();
        frames
    }

    pub(crate) fn figure(&self, frame: u32) -> Result<Figure> {
        let start = self.start.clone();
        let content = match &self.action {
            Action::Wander(k, defects) => {
                let tiling = Board::new(*k, defects[frame as usize])?.into();
                PanelContent { tiling, shot: Shot::Wander, ..start }
            }
            Action::Zoom(zoom) => {
                PanelContent { shot: zoom.shot(frame, self.frame_count), ..start }
            }
            Action::Refine => {
                let moving = (f64::from(self.frame_count - 1) * (1.0 - REFINE_REST)).ceil();
                PanelContent {
                    shot: Shot::Refinement((f64::from(frame) / moving).min(1.0)),
                    ..start
                }
            }
        };
        let mut figure = Figure::of(vec![Panel::new(content, &self.appearance)?]);
        figure.is_frame = true;
        let board = self.start.tiling.arguments(self.appearance.settings.origin);
        let path = match self.action {
            Action::Wander(..) => MotionPath::Wander,
            Action::Zoom(_) => MotionPath::Zoom,
            Action::Refine => MotionPath::Refine,
        };
        figure.command = Command::new("animate")
            .with_all(board.into_iter().filter(|_| !self.is_endless()))
            .with("path", path)
            .with("frames", self.frame_count)
            .with("delay", self.delay.as_millis());
        match &self.action {
            Action::Wander(..) => {
                figure.description += " The defect walks over the board, and the tiling follows.";
            }
            Action::Zoom(zoom) if zoom.is_endless => {
                endless::describe(&mut figure, &self.appearance.settings);
            }
            Action::Zoom(_) => {
                figure.description += " The view zooms in until it shows a few cells.";
            }
            Action::Refine => figure.description += " The Ls split until the picture has emerged.",
        }
        Ok(figure)
    }
}

fn nothing_to_refine() -> Error {
    Error::invalid(
        "‹path=refine› shows an image emerging, and there is none; give ‹+image› or ‹+lettering›",
    )
}

fn check_room_to_walk(board: Board, view: Window, settings: &Settings) -> Result<()> {
    if view.area() == 1 {
        return Err(Error::invalid(
            "the view has one cell, so the defect cannot walk; give a larger k, or a larger ‹+crop›",
        ));
    }
    if !view.contains(board.defect()) {
        return Err(Error::invalid(format!(
            "the defect walks within the window, and would start outside it; give a ‹+defect› in the window, such as {}",
            settings.panel.origin.show(view.first)
        )).about("defect"));
    }
    Ok(())
}
