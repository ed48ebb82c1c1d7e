//! What a picture shows, before it has a size: boards on a grid, and words about them.

use super::{Designer, Highlight, Labels, Options, Outlines, Scene, describe};
use crate::error::{Error, Result};
use crate::tiling::{Board, Cell, Tiling, Window};
use crate::words::grouped;

/// One board of a picture.
#[derive(Debug, Clone)]
pub(super) struct Panel {
    pub tiling: Tiling,
    /// Its row and column among the panels.
    pub place: Cell,
    /// The last level that is shown, and the last number.
    pub level: Option<u32>,
    pub number: Option<u64>,
    pub highlight: Option<Highlight>,
    pub outlines: Option<Outlines>,
    /// A block whose split is drawn.
    pub split: Option<Window>,
    /// A letter, and a note that is left out where it does not fit.
    pub heading: Option<(String, String)>,
}

impl Panel {
    /// The panel that the options describe.
    pub(super) fn new(tiling: Tiling, options: &Options) -> Result<Self> {
        let panel = Self {
            tiling,
            place: Cell::default(),
            level: options.level,
            number: None,
            highlight: options.highlight.clone().filter(|highlight| !highlight.is_empty()),
            outlines: options.outlines.filter(|&outlines| outlines != Outlines::Levels(0)),
            split: None,
            heading: None,
        };
        match panel.tiling.board() {
            None => panel.refuse_recursion(options)?,
            Some(board) if panel.level > Some(board.k()) => {
                return Err(Error::invalid(format!(
                    "--level is {}, but this board has levels 0 to {}",
                    panel.level.unwrap_or(0),
                    board.k()
                )));
            }
            Some(_) => {}
        }
        Ok(panel)
    }

    fn refuse_recursion(&self, options: &Options) -> Result<()> {
        let scheme = options.scheme.filter(|scheme| scheme.needs_recursion());
        let (option, remedy) = match scheme {
            Some(scheme) => {
                (format!("--scheme {scheme}"), "use --scheme plain, orientation or shuffle")
            }
            None if self.outlines.is_some() => {
                ("--outlines".into(), "leave it out, or give --outlines=none")
            }
            None if self.level.is_some() => ("--level".into(), "leave it out"),
            None if options.labels == Some(Labels::Level) => {
                ("--labels level".into(), "use --labels number")
            }
            None if self
                .highlight
                .as_ref()
                .is_some_and(|highlight| !highlight.levels.is_empty()) =>
            {
                ("--highlight by level".into(), "highlight by number")
            }
            None => return Ok(()),
        };
        Err(no_recursion(&option, remedy))
    }
}

pub(super) fn no_recursion(what: &str, remedy: &str) -> Error {
    Error::invalid(format!(
        "{what} needs the recursion, and this is not the divide-and-conquer tiling; {remedy}"
    ))
}

#[derive(Debug)]
pub(super) struct Subject {
    /// At least one, all of one size.
    pub panels: Vec<Panel>,
    /// The part of each board that is shown.
    pub view: Window,
    pub title: String,
    pub description: String,
    pub facts: Vec<(&'static str, String)>,
    /// The command that gives this subject, without the drawing options.
    pub command: String,
}

impl Subject {
    pub(super) fn single(tiling: Tiling, options: &Options) -> Result<Self> {
        let view = options.origin().crop(options.crop, tiling.extent())?;
        Ok(Self {
            view,
            title: describe::title(tiling.extent()),
            description: describe::picture(&tiling, view, options),
            facts: if options.facts == Some(true) {
                describe::facts(&tiling, view, options.origin())
            } else {
                Vec::new()
            },
            command: format!("render {}", describe::arguments(&tiling, options.origin())),
            panels: vec![Panel::new(tiling, options)?],
        })
    }

    /// The rows and columns of panels.
    pub(super) fn grid(&self) -> (u32, u32) {
        let count = |index: fn(Cell) -> u32| {
            self.panels.iter().map(|panel| index(panel.place) + 1).max().unwrap_or(1)
        };
        (count(|place| place.row), count(|place| place.col))
    }
}

impl Designer {
    /// Boards of one k on one page, each where its defect lies on the board. Defects that are far
    /// apart, as in a sample, are packed in reading order instead. `arguments` select them.
    pub(crate) fn sheet(&self, boards: &[Board], arguments: &str) -> Result<Scene> {
        let mut subject = Subject::single(boards[0].into(), &self.options)?;
        let defects = || boards.iter().map(Board::defect);
        let corner = |pick: fn(u32, u32) -> u32| {
            defects()
                .reduce(|a, b| Cell::new(pick(a.row, b.row), pick(a.col, b.col)))
                .unwrap_or_default()
        };
        let (span, count) =
            (Window::between(corner(u32::min), corner(u32::max)), boards.len() as u64);
        let (in_place, columns) = (span.area() <= 2 * count, (count as f64).sqrt().ceil() as u32);
        let first = subject.panels.remove(0);
        for (index, &board) in (0..).zip(boards) {
            let Cell { row, col } = board.defect();
            let place = if in_place {
                Cell::new(row - span.first.row, col - span.first.col)
            } else {
                Cell::new(index / columns, index % columns)
            };
            subject.panels.push(Panel { tiling: board.into(), place, ..first.clone() });
        }
        subject.description = describe::sheet(boards[0], count, in_place, &self.options);
        subject.command = format!("gallery -k {}{arguments} --sheet FILE", boards[0].k());
        for fact in subject.facts.iter_mut().filter(|(name, _)| *name == describe::DEFECT) {
            *fact = ("Boards", grouped(count));
        }
        self.scene(subject)
    }
}
