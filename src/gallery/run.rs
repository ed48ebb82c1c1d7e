//! One run of a gallery: checks, then the folder's own files, then the missing pictures.

use std::cell::OnceCell;
use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use super::folder::{self, Survey};
use super::manifest::{self, Manifest};
use super::naming::Naming;
use super::selection::Selection;
use super::{Gallery, page};
use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::output::{self, Document, Format, Workshop, file, preflight};
use crate::scene::Designer;
use crate::tiling::{Board, Cell};
use crate::words::{bytes, counted, grouped, quoted};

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
    /// The size of the written pictures.
    pub bytes: u64,
    /// What was left out, and what viewers may object to.
    pub warnings: Vec<String>,
}

/// A gallery whose settings have been checked.
pub(crate) struct Plan<'a> {
    pub(super) gallery: &'a Gallery,
    pub(super) designer: Designer,
    pub(super) manifest: Manifest,
    pub(super) naming: Naming,
    /// The indexes of this run's pictures.
    pub(super) share: Range<u64>,
    /// The gallery's first picture, which stands for all.
    pub first: Document,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(gallery: &'a Gallery) -> Result<Self> {
        if !matches!(gallery.format, Format::Png | Format::Svg | Format::Pdf) {
            return Err(Error::invalid(format!(
                "a gallery's pictures cannot be {}; choose png, svg or pdf",
                gallery.format
            )));
        }
        let selection = Selection::new(gallery)?;
        let share = gallery.shard.of(selection.len());
        if share.end - share.start > limits::GALLERY_PICTURES {
            return Err(Error::limit(format!(
                "this run would make {} pictures, and the limit is {} (k=12); select fewer with --sample, --rows or --cols, or split the work with --shard I/{}",
                grouped(share.end - share.start),
                grouped(limits::GALLERY_PICTURES),
                selection.len().div_ceil(limits::GALLERY_PICTURES)
            )));
        }
        let (designer, naming) = (
            Designer::new(&gallery.options)?,
            Naming::new(gallery.k, gallery.options.origin(), gallery.format),
        );
        let first = document(&designer, gallery, selection.get(0))?;
        Ok(Self {
            gallery,
            manifest: Manifest::new(gallery.k, selection, naming, &designer),
            designer,
            naming,
            share,
            first,
        })
    }

    /// The path within the folder, and the defect as users count it, of each picture of this run.
    pub(crate) fn pictures(&self) -> impl Iterator<Item = (String, Cell)> + '_ {
        self.share
            .clone()
            .map(|index| self.manifest.selection.get(index))
            .map(|defect| (self.naming.path(defect), self.naming.origin.show(defect)))
    }

    /// What `save` would do, with an estimate for the bytes. It writes nothing.
    pub(crate) fn rehearse(&self, folder: &Path) -> Result<Summary> {
        let summary = self.summary(&folder::survey(self, folder)?);
        Ok(Summary { bytes: summary.written.saturating_mul(self.typical_bytes()?), ..summary })
    }

    pub(crate) fn save(&self, folder: &Path) -> Result<Summary> {
        let survey = self.claim(folder).map_err(|error| error.writing(folder))?;
        let summary = self.summary(&survey);
        let missing = self.share.clone().zip(survey.present).filter(|&(_, present)| !present);
        let missing: Vec<u32> =
            missing.map(|(index, _)| (index - self.share.start) as u32).collect();
        Ok(Summary { bytes: self.draw(folder, &missing)?, ..summary })
    }

    fn summary(&self, survey: &Survey) -> Summary {
        let kept = survey.present.iter().filter(|&&present| present).count() as u64;
        let mut warnings = preflight::warnings(&self.first, self.gallery.format);
        if !survey.may_write_page {
            warnings.push(format!(
                "{} is not the page that triomino wrote, so it stays; remove it to get a new one",
                page::FILE
            ));
        }
        if let Some(release) = &survey.other_release {
            warnings.push(format!(
                "release {} began this gallery, so its pictures may look different; give --overwrite to draw them all anew",
                quoted(release)
            ));
        }
        Summary { written: survey.present.len() as u64 - kept, kept, bytes: 0, warnings }
    }

    /// The size of a picture from the middle of the gallery.
    fn typical_bytes(&self) -> Result<u64> {
        let (selection, mut sink) =
            (&self.manifest.selection, Counted { out: &mut io::sink(), bytes: 0 });
        let document = document(&self.designer, self.gallery, selection.get(selection.len() / 3))?;
        output::write(
            &document,
            self.gallery.format,
            &mut sink,
            &self.gallery.control.without_reports(),
            None,
        )?;
        Ok(sink.bytes)
    }

    /// Makes `folder` this gallery's, if it may be and the pictures will fit.
    fn claim(&self, folder: &Path) -> Result<Survey> {
        let typical = OnceCell::new();
        let check_space = |pictures: u64| {
            let existing = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
            let Some(disk) = fs4::statvfs(existing)
                .ok()
                .filter(|disk| pictures > ESTIMATED_PICTURES && disk.total_space() > 0)
            else {
                return Ok(());
            };
            let each = match typical.get() {
                Some(&each) => each,
                None => self.typical_bytes()?,
            };
            let needed = pictures.saturating_mul(
                typical
                    .get_or_init(|| each)
                    .next_multiple_of(disk.allocation_granularity().clamp(1, 4096)),
            );
            // Sizes vary from picture to picture, so only a clear excess is refused.
            if needed / 5 * 4 <= disk.available_space() {
                return Ok(());
            }
            Err(Error::new(
                ErrorKind::Limit,
                format!(
                    "{} need about {}, and the disk has {} free; free some space, choose another disk or a smaller --cell, or select fewer boards",
                    counted(pictures, "picture"),
                    bytes(needed),
                    bytes(disk.available_space())
                ),
            ))
        };
        if !folder.exists() {
            check_space(self.share.end - self.share.start)?;
            fs::create_dir_all(folder)?;
        }
        let _lock = folder::lock(folder);
        let survey = folder::survey(self, folder)?;
        check_space(self.summary(&survey).written.saturating_sub(survey.outdated_pictures))?;
        // The old manifest goes last, so that a kill in between leaves a gallery that it describes.
        if let Some((old, naming)) = &survey.outdated {
            folder::clear(folder, old, *naming)?;
        }
        if !survey.has_manifest && survey.may_write_page {
            folder::remove(&folder.join(page::FILE))?;
        }
        survey.leftovers.iter().try_for_each(|path| folder::remove(path))?;
        // Every shard writes the same bytes here. The tag tells whose leftover a temporary file is.
        let tag = self.naming.stem(
            self.manifest.selection.get(self.share.start.min(self.manifest.selection.len() - 1)),
        );
        let write = |name: &str, text: String| {
            file::save_tagged(&folder.join(name), &tag, |out| Ok(out.write_all(text.as_bytes())?))
        };
        if !survey.has_manifest {
            write(manifest::FILE, self.manifest.to_json())?;
        }
        // A page that is there may have been edited.
        if survey.may_write_page && !folder.join(page::FILE).exists() {
            write(page::FILE, page::html(self))?;
        }
        Ok(survey)
    }

    /// Draws the pictures at these offsets into the share, and returns their size.
    fn draw(&self, folder: &Path, missing: &[u32]) -> Result<u64> {
        let (control, done) = (&self.gallery.control, AtomicU64::new(0));
        let (all_threads, total) = (control.without_reports(), missing.len() as u64);
        let one_thread = all_threads.clone().threads(1);
        // A thread takes neighbors, which share the most bands, but not so many that others idle.
        let batch = (missing.len() / (8 * control.thread_count())).clamp(1, 64);
        let worker = || {
            let (mut workshop, mut ready_row, done, one_thread) =
                (Workshop::default(), None, &done, &one_thread);
            move |job: usize| {
                let mut bytes = 0;
                for &offset in missing[job * batch..].iter().take(batch) {
                    let defect = self.manifest.selection.get(self.share.start + u64::from(offset));
                    if self.naming.has_folders && ready_row.replace(defect.row) != Some(defect.row)
                    {
                        let path = folder.join(self.naming.folder(defect.row));
                        fs::create_dir_all(&path)
                            .map_err(|error| Error::from(error).writing(&path))?;
                    }
                    bytes += self.draw_one(folder, defect, one_thread, &mut workshop)?;
                    control.advance(done.fetch_add(1, Ordering::Relaxed) + 1, total)?;
                }
                Ok(bytes)
            }
        };
        let mut sum = 0;
        all_threads.in_order(missing.len().div_ceil(batch), worker, |bytes| {
            sum += bytes;
            Ok(())
        })?;
        Ok(sum)
    }

    fn draw_one(
        &self,
        folder: &Path,
        defect: Cell,
        control: &Control,
        workshop: &mut Workshop,
    ) -> Result<u64> {
        let (document, mut bytes) = (document(&self.designer, self.gallery, defect)?, 0);
        file::save_tagged(
            &folder.join(self.naming.path(defect)),
            &self.naming.stem(defect),
            |out| {
                let mut out =
                    Counted { out: &mut io::BufWriter::with_capacity(1 << 14, out), bytes: 0 };
                output::write(&document, self.gallery.format, &mut out, control, Some(workshop))?;
                bytes = out.bytes;
                Ok(())
            },
        )?;
        Ok(bytes)
    }
}

fn document(designer: &Designer, gallery: &Gallery, defect: Cell) -> Result<Document> {
    let document = designer.picture(Board::new(gallery.k, defect)?.into())?.into();
    preflight::check(&document, gallery.format)?;
    Ok(document)
}

/// Counts the bytes that pass.
struct Counted<'a> {
    out: &'a mut dyn Write,
    bytes: u64,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&count| self.bytes += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
