//! Many scenes: naming, selection, threads, resuming, shards, archives and the index page. No terminal.

mod archive;
mod boards;
mod folder;
mod forecast;

mod manifest;
mod matrix_file;
mod naming;
mod page;
mod picture_file;
mod plan;
mod run;
mod shard;
mod stored;

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::{Arc, Mutex};

pub(crate) use archive::archive_path;
pub(crate) use folder::protect_pictures;
use manifest::Manifest;
pub(crate) use naming::FileFormat;
pub(crate) use plan::Plan;
pub use plan::Summary;
pub use shard::Shard;

use crate::control::Control;
use crate::encode::Format;
use crate::error::Result;
use crate::figure::ContactSheet;
use crate::file;
use crate::options::Options;
use crate::picture::{Picture, Pipeline};
use crate::request::Request;
use crate::selection::{BoardSize, Criteria, Pool, Selection};
use crate::tiling::{MatrixFormat, Region};
use crate::world::{self, World};

/// The pictures of one size of board for every position of the defect, or of all tilings of one board; or a
/// selection of those.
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
    pool: Pool,
    options: Options,
    format: FileFormat,
    criteria: Criteria,
    shard: Option<Shard>,
    overwrite: bool,
    control: Control,
    world: Arc<dyn World>,
    /// What a [forecast](Self::forecast) draws in place of each board.
    strip: Option<BoardSize>,
    /// Its clones have the same pool and the same seed, and so share this.
    known_selection: Arc<Mutex<Option<(Criteria, Selection)>>>,
}

impl Request {
    /// The gallery of all the boards that a [sheet](crate::Job::Sheet) has.
    pub fn gallery(&self, world: Arc<dyn World>) -> Result<Gallery> {
        let (pool, criteria, options) = self.selection(&*world)?;
        Ok(Gallery { criteria, world, ..Gallery::of_pool(pool, &options) }
            .control(self.control.clone()))
    }
}

impl Gallery {
    /// All 4^k boards, as PNG. The settings are checked when the gallery is drawn.
    pub fn new(k: u32, options: &Options) -> Self {
        Self::of_pool(Pool::Defects(BoardSize::Power { k }), options)
    }

    /// The boards of a rectangle, for each defect that leaves one that can be tiled.
    /// [`Options::seed`] varies the tilings. A square of 2^k cells gives the gallery of that k.
    ///
    /// If no defect can be tiled, drawing it fails with
    /// [`ErrorKind::Untileable`](crate::ErrorKind::Untileable).
    pub fn of_rectangle(rows: u32, cols: u32, options: &Options) -> Self {
        Self::of_pool(Pool::Defects(BoardSize::of_rectangle(rows, cols)), options)
    }

    /// All tilings of `region`, each under its [number](Region::with_tiling).
    pub fn of_tilings(region: &Region, options: &Options) -> Self {
        let region = region.clone().counted_from(options.origin());
        Self::of_pool(Pool::Tilings(region.into(), None), options)
    }

    fn of_pool(pool: Pool, options: &Options) -> Self {
        Self {
            pool,
            options: options.clone(),
            format: FileFormat::Picture(Format::Png),
            criteria: Criteria::default(),
            shard: None,
            overwrite: false,
            control: Control::new(),
            world: world::usual(),
            strip: None,
            known_selection: Arc::default(),
        }
    }

    /// The format of the pictures: PNG, SVG or PDF.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format: FileFormat::Picture(format), ..self }
    }

    /// Numbered matrices in place of pictures, and no page. Of the options they follow only
    /// [`Options::crop`], [`Options::one_based`] and [`Options::seed`].
    #[must_use]
    pub fn matrices(self, format: MatrixFormat) -> Self {
        Self { format: FileFormat::Matrix(format), ..self }
    }

    /// Only defects in these rows, counted as [`Options::one_based`] says.
    #[must_use]
    pub fn rows(self, rows: RangeInclusive<u32>) -> Self {
        Self { criteria: Criteria { rows: Some(rows), ..self.criteria }, ..self }
    }

    /// Only defects in these columns, counted as [`Options::one_based`] says.
    #[must_use]
    pub fn cols(self, cols: RangeInclusive<u32>) -> Self {
        Self { criteria: Criteria { cols: Some(cols), ..self.criteria }, ..self }
    }

    /// Only one board of each class under rotation and mirroring: the one whose defect lies in the
    /// top left quadrant, and on a square on or above the diagonal. Of tilings, it is the first.
    #[must_use]
    pub fn unique(mut self, unique: bool) -> Self {
        self.criteria.filter.unique = unique;
        self
    }

    /// Only the [tilings](Self::of_tilings) that no straight line runs through.
    #[must_use]
    pub fn fault_free(mut self, fault_free: bool) -> Self {
        self.criteria.filter.fault_free = fault_free;
        self
    }

    /// Picks this many boards at random by [`Options::seed`], spread evenly over the selection.
    #[must_use]
    pub fn sample(self, count: u64) -> Self {
        Self { criteria: Criteria { sample: Some(count), ..self.criteria }, ..self }
    }

    /// Only this share of the work. All shares together make the whole gallery, byte for byte.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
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
        let folder = folder.as_ref();
        if !folder.exists() {
            self.refuse_early(folder)?;
        }
        Plan::new(&self.for_folder(folder))?.save(folder)
    }

    /// Writes the files of the folder into one ZIP archive, whose name ends in `.zip`. A
    /// [`shard`](Self::shard) writes `NAME.I-of-N.zip` in place of `NAME.zip`.
    ///
    /// The archive appears whole or not at all, and an old file stays until then.
    pub fn save_archive(&self, path: impl AsRef<Path>) -> Result<Summary> {
        let path = archive_path(path.as_ref(), self.shard)?;
        self.refuse_early(&path)?;
        let plan = Plan::new(self)?;
        self.world.protect(&path)?;
        plan.save_archive(&path)
    }

    /// Whether the command takes `output` for an archive: it ends in `.zip`, and is no folder.
    pub(crate) fn names_archive(output: &Path) -> bool {
        archive_path(output, None).is_ok() && !file::looks_like_folder(output)
    }

    /// Writes that archive to `out`, in many small pieces: give it a buffer.
    pub fn write_archive(&self, mut out: impl Write) -> Result<Summary> {
        Plan::new(self)?.write_archive(&mut out)
    }

    /// The contact sheet: all selected boards on one page, each at its defect's position. Shards do
    /// not divide it.
    pub fn sheet(&self, sheet: &ContactSheet) -> Result<Picture> {
        let request = Request::sheet(&self.pool, &self.criteria, sheet);
        request.options(&self.options).control(self.control.clone()).picture(self.world.clone())
    }

    /// This gallery; or, if an earlier release began `folder` with the same command, what that meant then.
    pub(crate) fn for_folder(&self, folder: &Path) -> Self {
        let stored = Manifest::read(folder).ok().flatten().map(|(stored, _)| stored);
        let Some(stored) = stored.filter(|stored| !self.overwrite && stored.needs_pinned_options())
        else {
            return self.clone();
        };
        let began_folder = |former: &Self| {
            Plan::new(former).is_ok_and(|plan| stored.differences(&plan.manifest).is_empty())
        };
        let formers = [self.options.clone()].into_iter().chain(self.options.as_formerly());
        let mut formers = formers.map(|options| Self { options: options.pinned(), ..self.clone() });
        formers.find(began_folder).unwrap_or_else(|| self.clone())
    }

    /// Finds its boards, which for tilings may take long, ahead of the work on them.
    pub(crate) fn find_boards(&self) -> Result<()> {
        self.selection().map(drop)
    }

    /// Whether the seed decides more than colors.
    fn uses_seed(&self) -> bool {
        self.criteria.uses_seed(&self.pool)
    }

    fn pipeline(&self) -> Result<Arc<Pipeline>> {
        // A typed one has been refused.
        let mut options = self.options.clone().without("split-onto");
        if self.uses_seed() {
            options.mark_used("seed");
        }
        Pipeline::new(&options, self.pool.summary()?.into(), &self.world)
    }
}
