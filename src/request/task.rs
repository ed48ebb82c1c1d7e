//! The jobs, and the options that each has besides the board and the drawing options.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::board_spec::BoardSpec;
use crate::error::Result;
use crate::figure::{ContactSheet, Motion, MotionPath, Steps};
use crate::figure_file::FigureFile;
use crate::options::toml_table::Table;
use crate::options::{OptionValue, SPECS};
use crate::selection::Criteria;
use crate::tiling::Filter;
use crate::words::{self, keywords, utf8};

keywords! {
    /// What a [`Request`](crate::Request) asks for.
    pub enum Job as "job" {
        /// One board, or with `vary` a comparison.
        Render = "render",
        /// The proof, with `by`, `per-row`, `pages` and `delay`.
        Steps = "steps",
        /// A figure file: `file` is its path, or `figure` is its text. `pages` builds it up step by step.
        Figure = "figure",
        /// A contact sheet, with `tilings`, `unique`, `fault-free`, `rows`, `cols`, `sample`, `per-page` and `board-captions`.
        Sheet = "sheet",
        /// A loop, with `path`, `frames` and `delay`. Without a board or an image, it is the endless zoom.
        Animate = "animate",
        /// The number of tilings, with `each-defect`, `unique` and `fault-free`. Its picture is the heat map.
        Count = "count",
    }
}

impl Job {
    /// All that a request for it may [set](crate::Request::set).
    pub(crate) fn keys(self) -> Vec<&'static str> {
        let own = Task::new(self).keys().iter().copied();
        SPECS
            .iter()
            .map(|spec| spec.key)
            .chain(BoardSpec::keys())
            .chain(own)
            .chain(["template"])
            .collect()
    }
}

#[derive(Debug, Clone)]
pub(super) enum FigureSource {
    File(PathBuf),
    Text(String),
    Data(Table),
    Read(Arc<FigureFile>),
}

/// A job with its own options.
#[derive(Debug, Clone)]
pub(super) enum Task {
    /// With each `KEY=VALUE` that varies.
    Render(Vec<String>),
    Steps(Steps),
    Figure {
        source: Option<FigureSource>,
        has_pages: bool,
    },
    Sheet {
        criteria: Criteria,
        sheet: ContactSheet,
        has_tilings: bool,
    },
    Animate(Motion),
    Count {
        filter: Filter,
        each_defect: bool,
    },
}

impl Task {
    pub(super) fn new(job: Job) -> Self {
        match job {
            Job::Render => Self::Render(Vec::new()),
            Job::Steps => Self::Steps(Steps::new()),
            Job::Figure => Self::Figure { source: None, has_pages: false },
            Job::Sheet => Self::Sheet {
                criteria: Criteria::default(),
                sheet: ContactSheet::new(),
                has_tilings: false,
            },
            Job::Count => Self::Count { filter: Filter::default(), each_defect: false },
            Job::Animate => {
                Self::Animate(Motion { is_path_given: false, ..Motion::new(MotionPath::Wander) })
            }
        }
    }

    pub(super) fn job(&self) -> Job {
        match self {
            Self::Render(_) => Job::Render,
            Self::Steps(_) => Job::Steps,
            Self::Figure { .. } => Job::Figure,
            Self::Sheet { .. } => Job::Sheet,
            Self::Animate(_) => Job::Animate,
            Self::Count { .. } => Job::Count,
        }
    }

    pub(super) fn keys(&self) -> &'static [&'static str] {
        match self {
            Self::Render(_) => &["vary"],
            Self::Steps(_) => &["by", "per-row", "pages", "delay"],
            Self::Figure { .. } => &["file", "figure", "pages"],
            Self::Sheet { .. } => &[
                "tilings",
                "unique",
                "fault-free",
                "rows",
                "cols",
                "sample",
                "per-page",
                "board-captions",
            ],
            Self::Animate(_) => &["path", "frames", "delay"],
            Self::Count { .. } => &["each-defect", "unique", "fault-free"],
        }
    }

    /// `key` is one of its [`keys`](Self::keys).
    pub(super) fn set(&mut self, key: &str, value: &OsStr) -> Result<()> {
        if let (Self::Figure { source, .. }, "file") = (&mut *self, key) {
            *source = Some(FigureSource::File(value.into()));
            return Ok(());
        }
        let text = utf8(value)?;
        let delay = || u64::parse(text).map(Duration::from_millis);
        match self {
            Self::Render(varied) => varied.push(text.to_owned()),
            Self::Figure { has_pages, .. } if key == "pages" => *has_pages = bool::parse(text)?,
            Self::Figure { source, .. } => *source = Some(FigureSource::Text(text.to_owned())),
            Self::Steps(steps) => match key {
                "by" => steps.by = text.parse()?,
                "per-row" => steps.per_row = Some(u32::parse(text)?),
                "pages" => steps.pages = bool::parse(text)?,
                _ => steps.delay = Some(delay()?),
            },
            Self::Sheet { criteria, sheet, has_tilings } => match key {
                "tilings" => *has_tilings = bool::parse(text)?,
                "fault-free" => criteria.filter.fault_free = bool::parse(text)?,
                "unique" => criteria.filter.unique = bool::parse(text)?,
                "rows" => criteria.rows = Some(parse_range(text)?),
                "cols" => criteria.cols = Some(parse_range(text)?),
                "sample" => criteria.sample = Some(u64::parse(text)?),
                "per-page" => sheet.per_page = Some(u32::parse(text)?),
                _ => sheet.board_captions = bool::parse(text)?,
            },
            Self::Count { filter, each_defect } => match key {
                "unique" => filter.unique = bool::parse(text)?,
                "fault-free" => filter.fault_free = bool::parse(text)?,
                _ => *each_defect = bool::parse(text)?,
            },
            Self::Animate(motion) => match key {
                "path" => (motion.path, motion.is_path_given) = (text.parse()?, true),
                "frames" => motion.frames = Some(u32::parse(text)?),
                _ => motion.delay = Some(delay()?),
            },
        }
        Ok(())
    }
}

fn parse_range(text: &str) -> Result<RangeInclusive<u32>> {
    let (first, last) = words::span(text)?;
    let [first, last] = [first, last].map(|index| u32::try_from(index).unwrap_or(u32::MAX));
    Ok(first..=last)
}
