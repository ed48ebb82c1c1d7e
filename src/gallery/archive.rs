//! One run into a ZIP archive, which gets the very files of the folder.
//!
//! The threads draw and compress whole files, and those join the archive in order. So only a few
//! are in memory at a time, and the bytes do not depend on the threads.

use std::cell::Cell;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use zip::result::ZipError;
use zip::write::{PreparedZipFile, SimpleFileOptions, StreamWriter, ZipFileBuilder};
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::naming::{FileFormat, Naming};
use super::plan::{ByteCounter, check_count};
use super::{Plan, Shard, Summary, manifest, page};
use crate::control::Control;
use crate::encode::{EncoderCache, Format};
use crate::error::{Error, Result};
use crate::words::shown;
use crate::{file, limits};

/// A thread takes neighbors, which share the most bands: this many, or as many as have about this
/// many bytes.
const BATCH_BOARDS: u64 = 256;
const BATCH_BYTES: u64 = 1 << 20;
/// Larger files are made one at a time, by all threads together, to bound the memory.
const LARGE_BYTES: u64 = 1 << 24;
/// Files of about this size may pass 4 GiB, where their sizes no longer fit into their headers.
const HUGE_BYTES: u64 = 1 << 31;
/// About what an entry's two headers take, with its name in each.
const HEADER_BYTES: u64 = 100;
/// Those of a file that is made under the usual umask.
const PERMISSIONS: u32 = 0o644;

type Archive<'a> = ZipWriter<StreamWriter<Valve<'a>>>;

/// The file that `shard` writes when the archive is called `path`: `NAME.I-of-N.zip`.
pub(crate) fn archive_path(path: &Path, shard: Option<Shard>) -> Result<PathBuf> {
    let Some(extension) = path.extension().filter(|found| found.eq_ignore_ascii_case("zip")) else {
        return Err(Error::invalid(format!(
            "{} does not end in .zip, which is the format of a gallery's archive; give it that extension",
            shown(path.display())
        )));
    };
    let Some(shard) = shard else { return Ok(path.to_owned()) };
    let mut ending = OsString::from(format!("{}-of-{}.", shard.index, shard.count));
    ending.push(extension);
    Ok(path.with_extension(ending))
}

impl Plan<'_> {
    /// What an archive would hold, with an estimate for the bytes before they are compressed.
    pub(crate) fn dry_run_archive(&self) -> Result<Summary> {
        self.check_archive()?;
        let bytes = self.len().saturating_mul(self.typical_bytes()? + HEADER_BYTES);
        Ok(Summary { bytes, ..self.summary(self.len(), Vec::new()) })
    }

    pub(crate) fn check_archive(&self) -> Result<()> {
        let limit = limits::ARCHIVE_PICTURES;
        check_count(self.manifest.selection(), &self.share, limit, "the archive would have")
    }

    pub(super) fn save_archive(&self, path: &Path) -> Result<Summary> {
        self.check_archive()?;
        // A pipe or a device takes no room on its disk.
        if !path.exists() || path.is_file() {
            self.check_space(path, self.len(), |_| self.typical_archived_bytes())?;
        }
        let mut summary = Summary::default();
        file::save(path, &self.gallery.control, |out| {
            summary = self.write_archive(out)?;
            Ok(())
        })?;
        Ok(summary)
    }

    pub(super) fn write_archive(&self, out: &mut dyn Write) -> Result<Summary> {
        self.check_archive()?;
        let (control, mut first) = (&self.gallery.control, Vec::new());
        if !self.share.is_empty() {
            first = self.entries(self.share.start, &control.without_reports(), None, None)?;
        }
        let (mut out, is_open) = (ByteCounter { out, bytes: 0 }, Cell::new(true));
        let valve = Valve { out: &mut out, is_open: &is_open };
        // Sizes go before each file where they can, since readers of streams need them there.
        let mut archive = if plain_size(&first) < HUGE_BYTES {
            ZipWriter::new(StreamWriter::new(valve))
        } else {
            ZipWriter::new_stream(valve)
        };
        if let Err(error) = self.fill(&mut archive, first) {
            is_open.set(false);
            return Err(error);
        }
        archive.finish().map_err(failure)?;
        out.flush()?;
        Ok(Summary { bytes: out.bytes, ..self.summary(self.len(), Vec::new()) })
    }

    /// Adds all files. Those of the `first` board are made already, and tell the size of the rest.
    fn fill(&self, archive: &mut Archive<'_>, first: Vec<PreparedZipFile>) -> Result<()> {
        let control = &self.gallery.control;
        let mut add_text = |name: &str, text: String| {
            PreparedZipFile::from_data(name, options(CompressionMethod::Deflated), text.as_bytes())
                .and_then(|entry| archive.add_prepared_file(entry))
                .map_err(failure)
        };
        add_text(manifest::FILE, self.manifest.to_json())?;
        let mut copies = None;
        if let Some(first) = &self.first {
            copies = page::Copies::new(self, first)?;
            add_text(page::FILE, page::html(self, first, copies.as_ref())?)?;
        }
        let copies = copies.as_ref();
        if self.share.is_empty() {
            return Ok(());
        }

        let each = plain_size(&first).max(1);
        let mut done = 0;
        let mut add = |boards: Vec<Vec<PreparedZipFile>>| {
            boards.into_iter().try_for_each(|entries| {
                archive.add_prepared_files(entries).map_err(failure)?;
                done += 1;
                control.advance(done, self.len())
            })
        };
        add(vec![first])?;
        let (mut rest, all_threads) =
            (self.share.start + 1..self.share.end, control.without_reports());
        if each > LARGE_BYTES {
            return rest.try_for_each(|index| {
                add(vec![self.entries(index, &all_threads, copies, None)?])
            });
        }
        // Not so many that other threads idle.
        let fair_share = self.len() / (8 * control.thread_count() as u64);
        let batch = (BATCH_BYTES / each).min(fair_share).clamp(1, BATCH_BOARDS);
        let one_thread = all_threads.clone().threads(1);
        let worker = || {
            let (mut cache, rest, one_thread) = (EncoderCache::default(), &rest, &one_thread);
            move |job: usize| {
                let start = rest.start + job as u64 * batch;
                (start..rest.end.min(start + batch))
                    .map(|index| self.entries(index, one_thread, copies, Some(&mut cache)))
                    .collect()
            }
        };
        all_threads.in_order((self.len() - 1).div_ceil(batch) as usize, worker, add)
    }

    /// The files of board number `index`, ready to join an archive.
    fn entries(
        &self,
        index: u64,
        control: &Control,
        copies: Option<&page::Copies>,
        mut cache: Option<&mut EncoderCache>,
    ) -> Result<Vec<PreparedZipFile>> {
        let member = &self.manifest.selection().get(index);
        let entry = |naming: Naming| {
            let options = match naming.format {
                // A PNG is compressed already. So is most of a PDF, and the rest needs no long search.
                FileFormat::Picture(Format::Png) => options(CompressionMethod::Stored),
                FileFormat::Picture(Format::Pdf) => {
                    options(CompressionMethod::Deflated).compression_level(Some(1))
                }
                _ => options(CompressionMethod::Deflated),
            };
            let mut entry = ZipFileBuilder::new(naming.path(member), options).map_err(failure)?;
            if let Some(copy) = copies.and_then(|copies| copies.file(index, naming.format)) {
                entry.write_all(copy)?;
            } else {
                self.write(member, naming.format, &mut entry, control, cache.as_deref_mut())?;
            }
            entry.finish().map_err(failure)
        };
        self.naming.series().map(entry).collect()
    }

    /// The room that the files of a board from the middle of the gallery take in an archive.
    fn typical_archived_bytes(&self) -> Result<u64> {
        let control = self.gallery.control.without_reports();
        let entries = self.entries(self.manifest.selection().len() / 3, &control, None, None)?;
        Ok(entries.iter().map(|entry| entry.compressed_size() + HEADER_BYTES).sum())
    }
}

fn plain_size(entries: &[PreparedZipFile]) -> u64 {
    entries.iter().map(PreparedZipFile::uncompressed_size).sum()
}

/// With ZIP's earliest date and one system, so that every run gives the same bytes.
fn options(method: CompressionMethod) -> SimpleFileOptions {
    SimpleFileOptions::default()
        .compression_method(method)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix)
        .unix_permissions(PERMISSIONS)
}

fn failure(error: ZipError) -> Error {
    match error {
        ZipError::Io(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}

/// Discards what is written once it is closed, or a write has failed. A [`ZipWriter`] that is
/// dropped adds its directory, which would make an unfinished archive look whole.
struct Valve<'a> {
    out: &'a mut dyn Write,
    is_open: &'a Cell<bool>,
}

impl Write for Valve<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_open.get() {
            self.out.write_all(bytes).inspect_err(|_| self.is_open.set(false))?;
        }
        Ok(bytes.len())
    }

    /// Its owner flushes once, at the end.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
