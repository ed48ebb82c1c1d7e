//! One run into a folder: checks, then the folder's own files, then the missing pictures.

use std::cell::OnceCell;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use super::folder::{self, FolderState};

use super::{Plan, Summary, manifest, page};

use crate::encode::EncoderCache;
use crate::error::{Error, Result};
use crate::figure::Member;
use crate::file::{self, FolderLock};
use crate::warning::{Warning, WarningKind};
use crate::words::{quoted, shown};

/// A folder that is ready for the pictures.
struct Claim {
    survey: FolderState,
    /// The pictures that were drawn for the page, and need not be drawn again.
    copies: Option<page::Copies>,
    _lock: FolderLock,
}

impl Plan<'_> {
    /// What `save` would do, with an estimate for the bytes. It writes nothing.
    pub(crate) fn dry_run(&self, folder: &Path) -> Result<Summary> {
        let summary = self.summary_of(&folder::survey(self, folder)?);
        Ok(Summary { bytes: summary.written.saturating_mul(self.typical_bytes()?), ..summary })
    }

    pub(crate) fn save(&self, folder: &Path) -> Result<Summary> {
        let claim = self.claim(folder).map_err(|error| error.writing(folder))?;
        Ok(Summary { bytes: self.draw(folder, &claim)?, ..self.summary_of(&claim.survey) })
    }

    fn summary_of(&self, survey: &FolderState) -> Summary {
        let mut warnings = Vec::new();
        if self.naming.has_page() && !survey.may_write_page {
            warnings.push(Warning::new(WarningKind::KeptFiles, format!(
                "{} is not the page that triomino wrote, so it stays; remove it to get a new one",
                page::FILE
            )));
        }
        if let Some(release) = &survey.other_release {
            warnings.push(Warning::new(WarningKind::KeptFiles, format!(
                "release {} began this gallery, so its pictures may look different; give ‹+overwrite=true› to draw them all anew",
                quoted(release)
            )));
        }
        self.summary(survey.missing_count(), warnings)
    }

    /// Makes `folder` this gallery's, if it may be and the pictures will fit.
    fn claim(&self, folder: &Path) -> Result<Claim> {
        let typical = OnceCell::new();
        let room_for_one = |block: u64| {
            let bytes = match typical.get() {
                Some(&bytes) => bytes,
                None => self.typical_bytes()?,
            };
            Ok(typical.get_or_init(|| bytes).next_multiple_of(block))
        };
        if !folder.exists() {
            self.check_space(folder, self.len(), room_for_one)?;
            fs::create_dir_all(folder)?;
        }
        let mut lock = FolderLock::enter(folder, &self.gallery.control)?;
        let survey = folder::survey(self, folder)?;
        if survey.outdated.is_some() && !lock.is_alone {
            return Err(Error::invalid(format!(
                "another run is drawing a gallery with other settings into {}; wait until it ends, or choose another folder",
                shown(folder.display())
            )));
        }
        let added = survey.missing_count().saturating_sub(survey.outdated_pictures);
        self.check_space(folder, added, room_for_one)?;
        // The old manifest goes last, so that a kill in between leaves a gallery that it describes.
        if let Some((old, naming)) = &survey.outdated {
            folder::clear(folder, old, *naming, &self.gallery.control)?;
        }
        if !survey.has_manifest && survey.may_write_page {
            folder::remove(&folder.join(page::FILE))?;
        }
        // Beside another run, a temporary file may be that one's.
        if lock.is_alone {
            survey.leftovers.iter().try_for_each(|path| folder::remove(path))?;
        }
        // Every shard writes the same bytes here. The tag tells whose leftover a temporary file is.
        let tag = self.naming.stem(
            &self
                .manifest
                .selection()
                .get(self.share.start.min(self.manifest.selection().len() - 1)),
        );
        let write = |name: &str, text: String| {
            file::save_tagged(&folder.join(name), &tag, |out| Ok(out.write_all(text.as_bytes())?))
        };
        if !survey.has_manifest || survey.has_torn_manifest {
            write(manifest::FILE, self.manifest.to_json())?;
        }
        let mut copies = None;
        if let Some(first) = &self.first
            && survey.may_write_page
            && !page::is_whole(folder)
        {
            copies = page::Copies::new(self, first)?;
            write(page::FILE, page::html(self, first, copies.as_ref())?)?;
        }
        lock.end_setup();
        Ok(Claim { survey, copies, _lock: lock })
    }

    /// Writes the files that the survey did not find, and returns their size.
    fn draw(&self, folder: &Path, Claim { survey, copies, .. }: &Claim) -> Result<u64> {
        let is_missing = |&offset: &u32| survey.present.iter().any(|files| !files[offset as usize]);
        let missing: Vec<u32> = (0..self.len() as u32).filter(is_missing).collect();
        let (control, done) = (&self.gallery.control, AtomicU64::new(0));
        let (all_threads, total) = (control.without_reports(), missing.len() as u64);
        let one_thread = all_threads.clone().threads(1);
        // A thread takes neighbors, which share the most bands, but not so many that others idle.
        let batch = (missing.len() / (8 * control.thread_count())).clamp(1, 64);
        let worker = || {
            let mut cache = EncoderCache::default();
            let mut ready_row = None;
            let (done, missing, one_thread) = (&done, &missing, &one_thread);
            move |job: usize| {
                let mut bytes = 0;
                for &offset in missing[job * batch..].iter().take(batch) {
                    let index = self.share.start + u64::from(offset);
                    let member = &self.manifest.selection().get(index);
                    if ready_row.replace(self.naming.row_of(member))
                        != Some(self.naming.row_of(member))
                    {
                        self.make_folders(folder, member)?;
                    }
                    for (naming, present) in self.naming.series().zip(&survey.present) {
                        if present[offset as usize] {
                            continue;
                        }
                        let copy =
                            copies.as_ref().and_then(|copies| copies.file(index, naming.format));
                        let path = folder.join(naming.path(member));
                        file::save_tagged(&path, &naming.stem(member), |out| {
                            bytes += match copy {
                                Some(file) => out.write_all(file).map(|()| file.len() as u64)?,
                                None => self.write(
                                    member,
                                    naming.format,
                                    out,
                                    one_thread,
                                    Some(&mut cache),
                                )?,
                            };
                            Ok(())
                        })?;
                    }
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

    /// Makes the folders that the files for `member` lie in.
    fn make_folders(&self, folder: &Path, member: &Member) -> Result<()> {
        for naming in self.naming.series() {
            if let Some((inner, _)) = naming.path(member).rsplit_once('/') {
                file::create_folder(&folder.join(inner))?;
            }
        }
        Ok(())
    }
}
