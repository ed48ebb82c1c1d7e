//! The proof as a sequence of boards.

use std::time::Duration;

use super::subject::{Panel, Subject, no_recursion};
use super::{Designer, Highlight, Outlines, Scene, describe};
use crate::error::{Error, Result};
use crate::limits;
use crate::tiling::{Board, Cell, Tiling, Window};
use crate::words::{counted, grouped, keywords};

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
    by: StepBy,
    per_row: Option<u32>,
    pub(crate) pages: bool,
    pub(crate) delay: Duration,
}

impl Default for Steps {
    fn default() -> Self {
        Self { by: StepBy::Level, per_row: None, pages: false, delay: Duration::from_secs(1) }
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

    /// How long an animation shows each step, from 20 ms to 20 s.
    #[must_use]
    pub fn delay(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// These settings on the command line.
    fn arguments(&self) -> String {
        let arrangement = match self.per_row {
            _ if self.pages => format!(" --pages --delay {}", self.delay.as_millis()),
            Some(panels) => format!(" --per-row {panels}"),
            None => String::new(),
        };
        format!("--by {}{arrangement}", self.by)
    }

    fn check(&self) -> Result<()> {
        if self.per_row == Some(0) {
            return Err(Error::invalid("--per-row is 0; give at least 1"));
        }
        // Browsers slow down anything faster.
        if !(20..=20_000).contains(&self.delay.as_millis()) {
            return Err(Error::invalid(format!(
                "--delay is {} ms, but it runs from 20 to 20000",
                self.delay.as_millis()
            )));
        }
        Ok(())
    }
}

impl Designer {
    /// One scene with all steps as panels, or one scene a step.
    pub(crate) fn steps(&self, tiling: Tiling, steps: &Steps) -> Result<Vec<Scene>> {
        steps.check()?;
        let board =
            tiling.board().ok_or_else(|| no_recursion("`steps`", "draw it with `render`"))?;
        let origin = self.options.origin();
        let whole = || Subject::single(tiling.clone(), &self.options);
        let mut panels = panels(board, whole()?.panels.remove(0), steps.by)?;
        if self.options.outlines == Some(Outlines::Levels(0)) {
            panels.iter_mut().for_each(|panel| (panel.outlines, panel.split) = (None, None));
        }
        let (start, count) = (describe::board(&tiling, origin), panels.len());
        let subject = |panels: Vec<Panel>, description: String| -> Result<Subject> {
            let command =
                format!("steps {} {}", describe::arguments(&tiling, origin), steps.arguments());
            Ok(Subject { panels, description, command, ..whole()? })
        };
        let method =
            format!("tiled with L-triominoes by divide and conquer, one {} at a time", steps.by);
        if steps.pages {
            let page = |(index, mut panel): (usize, Panel)| {
                let note = panel.heading.take().unwrap_or_default().1;
                let description =
                    format!("{start}, {method}. Step {} of {count}: {note}.", index + 1);
                panel.heading = Some((String::new(), note));
                self.scene(subject(vec![panel], description)?)
            };
            // The last page has the most labels, so it is made first.
            let mut pages = panels.into_iter().enumerate().rev().map(page);
            let last = pages.next().transpose()?;
            if last.iter().flat_map(Scene::texts).count() as u64 * count as u64
                > limits::LABELED_CELLS
            {
                return Err(Error::limit(format!(
                    "the steps would have over {} labels in all; choose a smaller k or --by level, or leave out --labels",
                    grouped(limits::LABELED_CELLS)
                )));
            }
            return pages.rev().chain(last.map(Ok)).collect();
        }
        let columns = steps.per_row.unwrap_or_else(|| self.columns(count as u32));
        let placed = (0..).zip(panels).map(|(index, panel)| Panel {
            place: Cell::new(index / columns, index % columns),
            ..panel
        });
        let description = format!(
            "{start}, {method}, in {}. The first is the bare board; in each of the others the new pieces stand out.",
            counted(count as u64, "panel")
        );
        Ok(vec![self.scene(subject(placed.collect(), description)?)?])
    }

    /// On paper, the number of columns that makes `count` panels largest.
    fn columns(&self, count: u32) -> u32 {
        /// The share of a page's height that headings and text leave to the boards.
        const BOARDS: f64 = 0.7;
        let Some([width, height]) = self.units.paper(&self.options) else {
            return even_columns(count);
        };
        let side = |&columns: &u32| {
            (width / f64::from(columns)).min(BOARDS * height / f64::from(count.div_ceil(columns)))
        };
        (1..=count).rev().max_by(|a, b| side(a).total_cmp(&side(b))).unwrap_or(1)
    }
}

/// The bare board, then one panel a step. `last` is the picture that `render` would draw.
fn panels(board: Board, last: Panel, by: StepBy) -> Result<Vec<Panel>> {
    let levels = last.level.unwrap_or(board.k());
    let bare = Panel { level: Some(0), highlight: None, outlines: None, ..last.clone() };
    let mut steps = vec![(bare, "Bare board".to_owned())];
    match by {
        StepBy::Level => steps.extend((1..=levels).map(|level| {
            let highlight = last.highlight.clone().or(Some(Highlight::levels(level..=level)));
            // The last split is into single cells, where an outline would hide the pieces.
            let outlines = Some(Outlines::Levels(level.min(board.k().max(2) - 1)));
            let panel = Panel { level: Some(level), highlight, outlines, ..last.clone() };
            (panel, format!("Level {level}: {}", counted(1 << (2 * (level - 1)), "piece")))
        })),
        StepBy::Piece => {
            let count = (1u64 << (2 * levels)) / 3 + 1;
            if count > limits::STEPS {
                return Err(Error::limit(format!(
                    "--by piece would take {} steps, and the limit is {}; choose a k or a --level up to 6, or --by level",
                    grouped(count),
                    grouped(limits::STEPS)
                )));
            }
            steps.extend(board.pieces_in(board.extent(), levels).map(|piece| {
                let number = piece.number();
                let highlight =
                    last.highlight.clone().or(Some(Highlight::numbers(number..=number)));
                let split = Some(Window::of_block(piece.block, piece.order));
                (
                    Panel { number: Some(number), highlight, split, ..last.clone() },
                    format!("Piece {number}"),
                )
            }));
        }
    }
    Ok(steps
        .into_iter()
        .enumerate()
        .map(|(index, (panel, note))| Panel { heading: Some((letter(index), note)), ..panel })
        .collect())
}

/// `a` to `z`, then `aa`.
fn letter(index: usize) -> String {
    let last = char::from(b'a' + (index % 26) as u8);
    format!("{}{last}", if index < 26 { String::new() } else { letter(index / 26 - 1) })
}

/// One row of up to five panels, or a grid a little wider than high whose rows are about full.
fn even_columns(count: u32) -> u32 {
    let rows = if count <= 5 { 1 } else { (f64::from(count) / 1.6).sqrt().round() as u32 };
    count.div_ceil(rows)
}
