//! A gallery whose settings have been checked, and the content of each of its files.

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::Gallery;
use super::manifest::Manifest;
use super::naming::{FileFormat, Naming};
use crate::control::Control;
use crate::encode::{self, EncoderCache, Format};
use crate::error::{Error, Result};
use crate::figure::Member;
use crate::limits;
use crate::note::Note;
use crate::options::{Layout, Occasion, Options};
use crate::picture::{Picture, Pipeline, Subject};
use crate::selection::Selection;
use crate::tiling::{Cell, Export, Window};
use crate::warning::Warning;
use crate::words::{bytes, counted, grouped};

/// With fewer pictures, drawing one more to foresee their size is not worth the time.
const ESTIMATED_PICTURES: u64 = 16;

/// What a run of a [`Gallery`] did.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The pictures that were written.
    pub written: u64,
    /// The pictures that were there already.
    pub kept: u64,
    /// The size of the written pictures, or of the archive.
    pub bytes: u64,
    /// What was left out, and what viewers may object to.
    pub warnings: Vec<Warning>,
    /// What is worth knowing though nothing is amiss.
    pub notes: Vec<Note>,
}

/// Most pictures of a gallery are smaller, and so take one write.
const BUFFER_BYTES: usize = 1 << 14;
/// The only drawing options that change a matrix.
const MATRIX_OPTIONS: [&str; 3] = ["crop", "one-based", "seed"];

pub(crate) struct Plan<'a> {
    pub gallery: &'a Gallery,
    pub(super) pipeline: Arc<Pipeline>,
    pub(super) manifest: Manifest,
    pub(super) naming: Naming,
    /// The indexes of this run's boards.
    pub(super) share: Range<u64>,
    /// The gallery's first picture, which stands for all. A gallery of matrices has none.
    pub first: Option<Picture>,
    /// What may be amiss with the files.
    warnings: Vec<Warning>,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(gallery: &'a Gallery) -> Result<Self> {
        if let FileFormat::Picture(format) = gallery.format
            && !matches!(format, Format::Png | Format::Svg | Format::Pdf)
        {
            return Err(Error::invalid(format!(
                "a gallery's pictures cannot be {format}; choose png, svg or pdf"
            )));
        }
        if gallery.options.is_typed("split-onto")
            && matches!(gallery.format, FileFormat::Picture(_))
        {
            return Err(Error::invalid(
                "‹split-onto› is for one large page; use it with ‹+sheet› alone, or with `render`",
            ));
        }
        let selection = gallery.selection()?;
        let share = gallery.shard.unwrap_or_default().of(selection.len());
        check_count(&selection, &share, limits::GALLERY_PICTURES, "this run would make")?;
        let (board, naming) = (gallery.pool.extent()?, gallery.naming(&selection)?);
        let (pipeline, first, warnings) = match gallery.format {
            FileFormat::Picture(format) => {
                let pipeline = gallery.pipeline()?;
                let (first, warnings) = first_picture(gallery, &pipeline, &selection, format)?;
                (pipeline, Some(first), warnings)
            }
            FileFormat::Matrix(_) => {
                let (options, warnings) = matrix_options(gallery)?;
                (Pipeline::new(&options, Occasion::default(), &gallery.world)?, None, warnings)
            }
        };
        let scene = first.as_ref().map(|first| first.document.last());
        let manifest = Manifest::new(board, selection, naming, &pipeline.settings, scene);
        if first.is_none() && !gallery.draws_strips() {
            // A matrix that is too large is refused before a file is made.
            manifest.matrix(&manifest.selection().get(0), &gallery.control)?;
        }
        Ok(Self { gallery, pipeline, manifest, naming, share, first, warnings })
    }

    /// The number of boards in this run.
    pub(super) fn len(&self) -> u64 {
        self.share.end - self.share.start
    }

    /// The path within the folder, and the defect as users count it or the tiling's number, of each
    /// picture of this run.
    pub(crate) fn pictures(&self) -> impl Iterator<Item = (String, String)> + '_ {
        self.share.clone().map(|index| {
            let member = self.manifest.selection().get(index);
            let name = match &member {
                &Member::Defect(defect) => self.naming.origin.show(defect).to_string(),
                Member::Tiling(number) => number.to_string(),
            };
            (self.naming.path(&member), name)
        })
    }

    /// That of a run that writes this many of its boards and keeps the others, without the bytes.
    pub(super) fn summary(&self, written: u64, more_warnings: Vec<Warning>) -> Summary {
        let warnings = [self.warnings.clone(), more_warnings].concat();
        let mut notes: Vec<Note> =
            self.first.iter().flat_map(|first| first.notes().to_vec()).collect();
        if let Selection::Tilings(tilings) = self.manifest.selection() {
            notes.splice(..0, tilings.notes.iter().cloned());
        }
        Summary { written, kept: self.len() - written, bytes: 0, warnings, notes }
    }

    pub(super) fn picture(&self, member: &Member) -> Result<Picture> {
        picture(self.gallery, &self.pipeline, self.manifest.selection(), member)
    }

    /// Writes the file of `member`, and returns its size. `out` needs no buffer.
    pub(super) fn write(
        &self,
        member: &Member,
        format: FileFormat,
        out: &mut dyn Write,
        control: &Control,
        cache: Option<&mut EncoderCache>,
    ) -> Result<u64> {
        control.check()?;
        let mut out =
            ByteCounter { out: &mut BufWriter::with_capacity(BUFFER_BYTES, out), bytes: 0 };
        match format {
            FileFormat::Picture(format) => {
                let picture = self.picture(member)?;
                picture.check(format)?;
                encode::write(&picture.document, format, &mut out, control, cache)?;
            }
            FileFormat::Matrix(format) => {
                let matrix = match self.gallery.draws_strips() {
                    true => Export::new(
                        self.gallery.tiling(self.manifest.selection(), member)?,
                        None,
                        self.naming.origin,
                    )?,
                    false => self.manifest.matrix(member, control)?,
                };
                matrix.write(format, &mut out, control)?;
                out.flush()?;
            }
        }
        Ok(out.bytes)
    }

    pub(super) fn bytes_of(&self, member: &Member) -> Result<Vec<u8>> {
        let (mut bytes, control) = (Vec::new(), self.gallery.control.without_reports());
        self.write(member, self.naming.format, &mut bytes, &control, None)?;
        Ok(bytes)
    }

    /// The size of the files of a board from the middle of the gallery.
    pub(super) fn typical_bytes(&self) -> Result<u64> {
        let selection = self.manifest.selection();
        let member = &selection.get(selection.len() / 3);
        let control = self.gallery.control.without_reports();
        let size =
            |naming: Naming| self.write(member, naming.format, &mut io::sink(), &control, None);
        Ok(self.naming.series().map(size).sum::<Result<u64>>()? * self.gallery.strips_a_board())
    }

    /// Fails if the disk of `destination` clearly cannot hold the files of this many boards.
    /// `each` gives the room that those of one board take, on a disk with blocks of that size.
    pub(super) fn check_space(
        &self,
        destination: &Path,
        boards: u64,
        each: impl FnOnce(u64) -> Result<u64>,
    ) -> Result<()> {
        let existing = destination.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
        let Some(disk) = fs4::statvfs(existing)
            .ok()
            .filter(|disk| boards > ESTIMATED_PICTURES && disk.total_space() > 0)
        else {
            return Ok(());
        };
        let needed = boards.saturating_mul(each(disk.allocation_granularity().clamp(1, 4096))?);
        // Sizes vary from picture to picture, so only a clear excess is refused.
        if needed / 5 * 4 <= disk.available_space() {
            return Ok(());
        }
        Err(Error::limit(format!(
            "{} need about {}, and the disk has {} free; free some space, choose another disk or a smaller ‹+cell›, or select fewer boards",
            counted(boards, self.naming.format.noun()),
            bytes(needed),
            bytes(disk.available_space())
        )))
    }
}

/// Fails if `share` has more than `limit` boards. The message begins with `subject`.
pub(super) fn check_count(
    selection: &Selection,
    share: &Range<u64>,
    limit: u64,
    subject: &str,
) -> Result<()> {
    let count = share.end - share.start;
    if count <= limit {
        return Ok(());
    }
    Err(Error::limit(format!(
        "{subject} {} pictures, and the limit is {} (k={}); select fewer with ‹+sample›, ‹+rows› or ‹+cols›, or split the work with ‹+shard› I/{}",
        grouped(count),
        grouped(limit),
        limit.ilog2() / 2,
        selection.len().div_ceil(limit)
    )))
}

fn picture(
    gallery: &Gallery,
    pipeline: &Arc<Pipeline>,
    selection: &Selection,
    member: &Member,
) -> Result<Picture> {
    let picture = pipeline.draw(Subject::Single(gallery.tiling(selection, member)?));
    let settings = &pipeline.settings;
    // Only there does it depend on the defect whether the text has room.
    picture.map_err(|error| match (settings.page.layout, member.defect()) {
        (Layout::Open, Some(defect)) => {
            error.within(format_args!("with the defect at {}", settings.panel.origin.show(defect)))
        }
        _ => error,
    })
}

/// The first picture, and what may be amiss with the pictures in `format`.
fn first_picture(
    gallery: &Gallery,
    pipeline: &Arc<Pipeline>,
    selection: &Selection,
    format: Format,
) -> Result<(Picture, Vec<Warning>)> {
    let first = picture(gallery, pipeline, selection, &selection.get(0))?;
    first.check(format)?;
    let Some(defects) = selection.defects() else {
        return first.warnings(format).map(|warnings| (first, warnings));
    };
    let picture = |defect: Cell| picture(gallery, pipeline, selection, &Member::Defect(defect));
    if pipeline.settings.page.layout == Layout::Open {
        // A defect in a corner leaves the text the least room, and must not fail a run halfway.
        let [[top, bottom], [left, right]] = [defects.rows, defects.cols];
        for (row, col) in [(top, left), (top, right), (bottom, left), (bottom, right)] {
            if let Some(defect) = defects.find_in(Window::of_block(Cell::new(row, col), 0)) {
                picture(defect)?;
            }
        }
    }
    // Warnings about the defect must come from a picture that shows one, if any does.
    let settings = &pipeline.settings.panel;
    let window = settings.origin.crop(settings.crop, gallery.pool.extent()?)?;
    let warnings = match defects.find_in(window) {
        Some(defect) if defect != defects.get(0) => picture(defect)?.warnings(format)?,
        _ => first.warnings(format)?,
    };
    Ok((first, warnings))
}

/// The options that matrices follow, and a warning for each other one that was typed.
fn matrix_options(gallery: &Gallery) -> Result<(Options, Vec<Warning>)> {
    let (mut options, mut warnings) = (Options::new(), Vec::new());
    for (key, _, value) in gallery.options.entries() {
        let is_typed = gallery.options.must_show(key);
        if !MATRIX_OPTIONS.contains(&key) {
            warnings.extend(is_typed.then(|| Warning::unused(key, "a matrix is not drawn")));
        } else if key == "seed" && !gallery.uses_seed() {
            let reason = "nothing here is random; see ‹+sample› and ‹+board›";
            warnings.extend(is_typed.then(|| Warning::unused(key, reason)));
        } else {
            options = options.set(key, &value)?;
        }
    }
    Ok((options, warnings))
}

/// Counts the bytes that pass.
pub(super) struct ByteCounter<'a> {
    pub out: &'a mut dyn Write,
    pub bytes: u64,
}

impl Write for ByteCounter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&count| self.bytes += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
