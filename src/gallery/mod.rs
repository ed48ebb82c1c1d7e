//! Many scenes: naming, selection, threads, resuming, shards and the index page. No terminal.

mod folder;
mod manifest;
mod naming;
mod page;
mod run;
mod selection;

use std::ops::RangeInclusive;
use std::path::Path;

pub(crate) use run::Plan;
pub use run::Summary;
pub use selection::Shard;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::limits;
use crate::output::Format;
use crate::picture::Picture;
use crate::scene::{Designer, Options};
use crate::tiling::Board;
use crate::words::grouped;
use selection::Selection;

/// The pictures of one k for every position of the defect, or for a selection of them.
///
/// ```
/// use triomino::{Gallery, Options};
///
/// let folder = std::env::temp_dir().join(format!("boards-{}", std::process::id()));
/// let summary = Gallery::new(2, &Options::new()).unique(true).save(&folder)?;
/// assert_eq!(summary.written, 3);
/// # std::fs::remove_dir_all(folder)?;
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Gallery {
    k: u32,
    options: Options,
    format: Format,
    rows: Option<RangeInclusive<u32>>,
    cols: Option<RangeInclusive<u32>>,
    unique: bool,
    sample: Option<u64>,
    shard: Shard,
    overwrite: bool,
    control: Control,
}

impl Gallery {
    /// All 4^k boards, as PNG. The settings are checked when the gallery is drawn.
    pub fn new(k: u32, options: &Options) -> Self {
        Self {
            k,
            options: options.clone(),
            format: Format::Png,
            rows: None,
            cols: None,
            unique: false,
            sample: None,
            shard: Shard::default(),
            overwrite: false,
            control: Control::new(),
        }
    }

    /// The format of the pictures: PNG, SVG or PDF.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Only defects in these rows, counted as [`Options::one_based`] says.
    #[must_use]
    pub fn rows(self, rows: RangeInclusive<u32>) -> Self {
        Self { rows: Some(rows), ..self }
    }

    /// Only defects in these columns, counted as [`Options::one_based`] says.
    #[must_use]
    pub fn cols(self, cols: RangeInclusive<u32>) -> Self {
        Self { cols: Some(cols), ..self }
    }

    /// Only one board of each class under rotation and mirroring: the one whose defect lies in the
    /// top left quadrant, on or above the diagonal.
    #[must_use]
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Only this many of the boards, spread over them at random by [`Options::seed`].
    #[must_use]
    pub fn sample(self, count: u64) -> Self {
        Self { sample: Some(count), ..self }
    }

    /// Only this share of the work. All shares together make the whole gallery, byte for byte.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Replaces a gallery that was made with other settings or by another release.
    #[must_use]
    pub fn overwrite(self, overwrite: bool) -> Self {
        Self { overwrite, ..self }
    }

    /// Sets the threads, the progress reports and the cancellation.
    #[must_use]
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Writes the pictures that `folder` lacks, with `manifest.json` and `index.html`.
    ///
    /// Every file appears whole or not at all, and files of others are never touched.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<Summary> {
        Plan::new(self)?.save(folder.as_ref())
    }

    /// The contact sheet: all selected boards on one page, each at its defect's position. Shards do
    /// not divide it.
    pub fn sheet(&self) -> Result<Picture> {
        let selection = Selection::new(self)?;
        if selection.len() > limits::SHEET_BOARDS {
            return Err(Error::limit(format!(
                "the sheet would have {} boards, and the limit is {} (k=8); select fewer with --unique, --rows, --cols or --sample",
                grouped(selection.len()),
                grouped(limits::SHEET_BOARDS)
            )));
        }
        let boards = (0..selection.len())
            .map(|index| Board::new(self.k, selection.get(index)))
            .collect::<Result<Vec<_>>>()?;
        let scene = Designer::new(&self.options)?.sheet(&boards, &self.selecting_arguments())?;
        Ok(Picture::of(scene.into()).control(self.control.clone()))
    }

    /// The selection on the command line, with a space before each option.
    fn selecting_arguments(&self) -> String {
        let span = |range: &RangeInclusive<u32>| format!("{}-{}", range.start(), range.end());
        let arguments = [
            self.unique.then(|| " --unique".to_owned()),
            self.rows.as_ref().map(|rows| format!(" --rows {}", span(rows))),
            self.cols.as_ref().map(|cols| format!(" --cols {}", span(cols))),
            self.sample.map(|count| format!(" --sample {count}")),
        ];
        arguments.into_iter().flatten().collect()
    }
}
