//! The proof as a sequence of boards.

use std::sync::Arc;
use std::time::Duration;

use super::appearance::Appearance;
use super::panel::{Heading, Panel, PanelContent};
use super::{Figure, describe};
use crate::cells::Progress;
use crate::error::{Error, Result};
use crate::limits;
use crate::options::Outlines;
use crate::options::{Command, no_recursion};
use crate::tiling::{Board, Cell, Highlight, Tiling, Window};
use crate::words::{Argument, counted, grouped, keywords, letters};

/// The share of a page's height that headings and text leave to the boards.
const BOARDS_SHARE: f64 = 0.7;
/// Without a page to fit, up to this many panels stand in one row, and more in a grid that is
/// about this much wider than high.
const PANELS_IN_ONE_ROW: u32 = 5;
const GRID_ASPECT: f64 = 1.6;

keywords! {
    /// What one step of the proof adds.
    pub enum StepBy as "step" {
        /// All pieces of one level.
        Level = "level",
        /// One piece, in the order of the recursion's calls.
        Piece = "piece",
    }
}

/// How [`Picture::steps`](crate::Picture::steps) divides and arranges the proof.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Steps {
    pub(crate) by: StepBy,
    pub(crate) per_row: Option<u32>,
    pub(crate) pages: bool,
    pub(crate) delay: Option<Duration>,
}

impl Default for Steps {
    fn default() -> Self {
        Self { by: StepBy::Level, per_row: None, pages: false, delay: None }
    }
}

impl Steps {
    /// One lettered panel a level, on one page.
    pub fn new() -> Self {
        Self::default()
    }

    /// What one step adds.
    #[must_use]
    pub fn by(self, by: StepBy) -> Self {
        Self { by, ..self }
    }

    /// The number of panels in a row.
    #[must_use]
    pub fn per_row(self, panels: u32) -> Self {
        Self { per_row: Some(panels), ..self }
    }

    /// One page a step in place of panels: for a PDF of slides, and for GIF and APNG, which have a
    /// frame for each page.
    #[must_use]
    pub fn pages(self, pages: bool) -> Self {
        Self { pages, ..self }
    }

    /// How long an animation shows each step, from 20 ms to 20 s; by default a second.
    #[must_use]
    pub fn delay(self, delay: Duration) -> Self {
        Self { delay: Some(delay), ..self }
    }

    /// The command that draws these steps of `board`.
    fn command(&self, board: Vec<Argument>) -> Command {
        Command::new("steps")
            .with_all(board)
            .with("by", self.by)
            .with_switch("pages", self.pages)
            .with_some("delay", self.delay.filter(|_| self.pages).map(|delay| delay.as_millis()))
            .with_some("per-row", self.per_row.filter(|_| !self.pages))
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.per_row == Some(0) {
            return Err(Error::invalid("‹per-row› is 0; give at least 1"));
        }
        check_delay(self.delay)
    }
}

pub(super) fn check_delay(delay: Option<Duration>) -> Result<()> {
    // Browsers slow down anything faster.
    if let Some(delay) = delay
        && !(20..=20_000).contains(&delay.as_millis())
    {
        return Err(Error::invalid(format!(
            "‹delay› is {} ms, but it runs from 20 to 20000",
            delay.as_millis()
        )));
    }
    Ok(())
}

impl Figure {
    /// The proof: one figure with all steps as panels, or with `Steps::pages` one figure a step.
    /// `aspect` is the width of the page over its height, if the page is fixed.
    pub(crate) fn steps(
        tiling: Tiling,
        steps: &Steps,
        appearance: &Arc<Appearance>,
        aspect: Option<f64>,
    ) -> Result<Vec<Self>> {
        let settings = &appearance.settings;
        let board =
            tiling.board().ok_or_else(|| no_recursion("`steps`", "draw it with `render`"))?;
        let start = describe::board(&tiling, settings);
        let method =
            format!("tiled with L-triominoes by divide and conquer, one {} at a time", steps.by);
        let command = steps.command(tiling.arguments(settings.origin));
        let figure = |panels: Vec<Panel>, description: String| Self {
            description,
            command: command.clone(),
            is_frame: steps.pages,
            ..Self::of(panels)
        };

        let mut contents = step_contents(board, PanelContent::new(tiling, settings)?, steps.by)?;
        for (content, _) in &mut contents {
            // What the user gave wins over what a step would show.
            if settings.highlight.as_ref().is_some_and(Highlight::is_empty) {
                content.highlight = None;
            }
            match (settings.outlines, content.outlines) {
                (Some(Outlines::Levels(0)), _) => (content.outlines, content.split) = (None, None),
                (Some(Outlines::Levels(given)), Some(Outlines::Levels(own))) => {
                    content.outlines = Some(Outlines::Levels(own.min(given)))
                }
                _ => {}
            }
        }
        let count = contents.len() as u32;
        if steps.pages {
            let page = |(number, (content, note)): (u32, (PanelContent, String))| {
                let description = format!("{start}, {method}. Step {number} of {count}: {note}.");
                let heading = Some(Heading { letter: None, note });
                Ok(figure(
                    vec![Panel::new(PanelContent { heading, ..content }, appearance)?],
                    description,
                ))
            };
            return (1..).zip(contents).map(page).collect();
        }
        let columns = steps.per_row.unwrap_or_else(|| columns(count, aspect));
        let panel = |(index, (content, note)): (u32, (PanelContent, String))| {
            let heading = Some(Heading { letter: Some(letters(index)), note });
            let place = Cell::new(index / columns, index % columns);
            Panel::new(PanelContent { heading, place, ..content }, appearance)
        };
        let description = format!(
            "{start}, {method}, in {}. The first is the bare board; in each of the others the new pieces stand out.",
            counted(count.into(), "panel")
        );
        Ok(vec![figure((0..).zip(contents).map(panel).collect::<Result<_>>()?, description)])
    }
}

impl Figure {
    /// This last step of the proof with no piece faded, for an animation to rest on. `None` if the
    /// step shows it that way already, or the highlight is the user's own.
    pub(crate) fn finished(&self, appearance: &Arc<Appearance>) -> Result<Option<Self>> {
        let last = &self.panels[0].content;
        if last.highlight.is_none() || appearance.settings.highlight.is_some() {
            return Ok(None);
        }
        let heading = Some(Heading { letter: None, note: "Finished".to_owned() });
        let content = PanelContent { highlight: None, split: None, heading, ..last.clone() };
        let figure = Self::of(vec![Panel::new(content, appearance)?]);
        Ok(Some(Self { command: self.command.clone(), is_frame: true, ..figure }))
    }
}

/// What makes the step that places `level`, from 1, stand out on a board of that `k`.
pub(crate) fn emphasis_of_level(level: u32, k: u32) -> (Highlight, Outlines) {
    // The last split is into single cells, where an outline would hide the pieces.
    (Highlight::levels(level..=level), Outlines::Levels(level.min(k.max(2) - 1)))
}

/// The bare board and then each step, with a note on what it adds. `whole` is what `render` would draw.
fn step_contents(
    board: Board,
    whole: PanelContent,
    by: StepBy,
) -> Result<Vec<(PanelContent, String)>> {
    let whole = PanelContent { is_proof_step: true, ..whole };
    let levels = whole.progress.level.unwrap_or(board.k());
    let down_to = |level: u32| Progress { level: Some(level), number: None };
    let bare =
        PanelContent { progress: down_to(0), highlight: None, outlines: None, ..whole.clone() };
    let mut steps = vec![(bare, "Bare board".to_owned())];
    match by {
        StepBy::Level => steps.extend((1..=levels).map(|level| {
            let (highlight, outlines) = emphasis_of_level(level, board.k());
            let content = PanelContent {
                progress: down_to(level),
                highlight: whole.highlight.clone().or(Some(highlight)),
                outlines: Some(outlines),
                ..whole.clone()
            };
            (content, format!("Level {level}: {}", counted(1 << (2 * (level - 1)), "piece")))
        })),
        StepBy::Piece => {
            let count = (1u64 << (2 * levels)) / 3 + 1;
            if count > limits::STEPS {
                return Err(Error::limit(format!(
                    "‹by=piece› would take {} steps, and the limit is {}; choose a k or a ‹+level› up to 6, or ‹+by=level›",
                    grouped(count),
                    grouped(limits::STEPS)
                )));
            }
            steps.extend(board.pieces_in(board.extent(), levels).map(|piece| {
                let number = piece.number();
                let content = PanelContent {
                    progress: Progress { number: Some(number), ..whole.progress },
                    highlight: whole
                        .highlight
                        .clone()
                        .or(Some(Highlight::numbers(number..=number))),
                    split: Some(Window::of_block(piece.block, piece.order)),
                    ..whole.clone()
                };
                (content, format!("Piece {number}"))
            }));
        }
    }
    Ok(steps)
}

/// On a fixed page, the number of columns that makes `count` panels largest. Otherwise one row, or
/// a grid whose rows are about full.
pub(crate) fn columns(count: u32, aspect: Option<f64>) -> u32 {
    let Some(aspect) = aspect else {
        let rows = if count <= PANELS_IN_ONE_ROW {
            1
        } else {
            (f64::from(count) / GRID_ASPECT).sqrt().round() as u32
        };
        return count.div_ceil(rows);
    };
    let side = |&columns: &u32| {
        (aspect / f64::from(columns)).min(BOARDS_SHARE / f64::from(count.div_ceil(columns)))
    };
    (1..=count).rev().max_by(|a, b| side(a).total_cmp(&side(b))).unwrap_or(1)
}
