//! What is in a gallery's folder, and which of it is ours.
//!
//! The manifest is written before any picture. So a file is ours only if the folder's manifest
//! names it, and none is removed unless it also has our name in it. All else is never touched.

use std::fs::{self, DirEntry, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::manifest::Manifest;
use super::naming::Naming;
use super::{Plan, page};
use crate::error::{Error, Result};
use crate::output::file::leftover_tag;
use crate::tiling::Cell;

/// The state of a folder, as one run sees it.
pub(super) struct Survey {
    /// For each picture of the run's share, whether it is there.
    pub present: Vec<bool>,
    /// Temporary files that a killed run with this share left.
    pub leftovers: Vec<PathBuf>,
    /// The gallery that is to be replaced.
    pub outdated: Option<(Manifest, Naming)>,
    /// How many pictures that one has.
    pub outdated_pictures: u64,
    pub has_manifest: bool,
    /// The release that began the gallery that is resumed, if it is not this one.
    pub other_release: Option<String>,
    /// Whether `index.html` is free, or ours.
    pub may_write_page: bool,
}

/// Keeps other shards on this machine, or on a file system with locks, from changing the folder's
/// manifest meanwhile. Where there are no locks, only `--overwrite` needs to run alone.
pub(super) fn lock(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|handle| handle.lock().is_ok())
}

/// Looks at `folder` and changes nothing. Fails if the run must not write there.
pub(super) fn survey(plan: &Plan<'_>, folder: &Path) -> Result<Survey> {
    let share = plan.share.clone();
    let mut survey = Survey {
        present: vec![false; (share.end - share.start) as usize],
        leftovers: Vec::new(),
        outdated: None,
        outdated_pictures: 0,
        has_manifest: false,
        other_release: None,
        may_write_page: page::is_free_or_ours(folder),
    };
    if !folder.exists() {
        return Ok(survey);
    }
    if !folder.is_dir() {
        return Err(Error::invalid(format!(
            "{} is a file, and a gallery needs a folder; choose another name",
            folder.display()
        )));
    }
    if let Some((old, naming)) = Manifest::read(folder)? {
        let differences = old.differences(&plan.manifest);
        let is_other_release = old.release != plan.manifest.release;
        if plan.gallery.overwrite && (is_other_release || !differences.is_empty()) {
            survey.outdated = Some((old, naming));
        } else if differences.is_empty() {
            survey.has_manifest = true;
            survey.other_release = is_other_release.then_some(old.release);
        } else {
            return Err(Error::invalid(format!(
                "{} holds a gallery made with other settings: {}; give --overwrite to replace it, or choose another folder",
                folder.display(),
                differences.join(", ")
            )));
        }
    }

    let in_share = |defect: Cell| {
        plan.manifest.selection.index_of(defect).filter(|index| share.contains(index))
    };
    let row_of = |index: u64| plan.manifest.selection.get(index).row;
    let rows = if survey.has_manifest && !share.is_empty() {
        row_of(share.start)..=row_of(share.end - 1)
    } else {
        0..=u32::MAX
    };
    let mut foreign = (!survey.has_manifest && !survey.may_write_page && survey.outdated.is_none())
        .then(|| folder.join(page::FILE));
    walk(folder, plan.naming, rows, |name, entry, defect| {
        if leftover_tag(name)
            .and_then(|tag| plan.naming.parse_stem(tag))
            .and_then(in_share)
            .is_some()
        {
            survey.leftovers.push(entry.path());
        }
        let Some(defect) =
            defect.filter(|&defect| plan.manifest.selection.index_of(defect).is_some())
        else {
            return Ok(());
        };
        if survey.has_manifest {
            // A power cut can leave a renamed file empty.
            if let Some(index) = in_share(defect) {
                survey.present[(index - share.start) as usize] =
                    fs::metadata(entry.path()).is_ok_and(|file| file.is_file() && file.len() > 0);
            }
        } else if !survey.outdated.as_ref().is_some_and(|(old, naming)| {
            names(old, *naming, &plan.naming.path(defect)) && is_signed(entry)
        }) {
            foreign = Some(entry.path());
        }
        Ok(())
    })?;
    if let Some(path) = foreign {
        // Without locks, another shard may have claimed the folder since the manifest was sought.
        if survey.outdated.is_none() && Manifest::read(folder)?.is_some() {
            return self::survey(plan, folder);
        }
        return Err(Error::invalid(format!(
            "{} is in the way, and triomino did not make it; move it, or choose another folder",
            path.display()
        )));
    }
    if let Some((old, naming)) = &survey.outdated {
        walk(folder, *naming, 0..=u32::MAX, |_, _, defect| {
            survey.outdated_pictures +=
                u64::from(defect.and_then(|defect| old.selection.index_of(defect)).is_some());
            Ok(())
        })?;
    }
    Ok(survey)
}

/// Whether `path`, within the folder, is that of one of the manifest's pictures.
fn names(manifest: &Manifest, naming: Naming, path: &str) -> bool {
    let defect = naming.parse_file(path.rsplit('/').next().unwrap_or(path));
    defect.is_some_and(|defect| {
        naming.path(defect) == path && manifest.selection.index_of(defect).is_some()
    })
}

/// Whether this is a file with the name that each of our pictures carries near one end, or an
/// empty one, as a power cut leaves.
fn is_signed(entry: &DirEntry) -> bool {
    const SIGNATURES: [&[u8]; 2] = [b"# triomino render ", b"/Creator (triomino)"];
    const REACH: u64 = 1 << 16;
    let search = || -> io::Result<bool> {
        let (mut file, mut ends) = (File::open(entry.path())?, Vec::new());
        if (&file).take(REACH).read_to_end(&mut ends)? as u64 == REACH {
            file.seek(SeekFrom::End(-(REACH as i64)))?;
            file.read_to_end(&mut ends)?;
        }
        let has = |signature: &[u8]| ends.windows(signature.len()).any(|bytes| bytes == signature);
        Ok(ends.is_empty() || SIGNATURES.into_iter().any(has))
    };
    entry.file_type().is_ok_and(|kind| kind.is_file()) && search().unwrap_or(false)
}

/// Removes the pictures and the leftovers of an old gallery, and its folders if that empties them.
pub(super) fn clear(folder: &Path, old: &Manifest, naming: Naming) -> io::Result<()> {
    walk(folder, naming, 0..=u32::MAX, |name, entry, defect| {
        let defect =
            defect.filter(|_| is_signed(entry)).or_else(|| naming.parse_stem(leftover_tag(name)?));
        if defect.and_then(|defect| old.selection.index_of(defect)).is_some() {
            remove(&entry.path())?;
        } else if naming.has_folders && naming.parse_folder(name).is_some() {
            // It fails, as it should, if anything else is in there.
            let _ = fs::remove_dir(entry.path());
        }
        Ok(())
    })
}

/// Removes a file, unless it is gone already.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Visits the entries of `folder` and of its folders for `rows`, a folder after its contents. An
/// entry that has the name and the place of a picture comes with its defect.
fn walk(
    folder: &Path,
    naming: Naming,
    rows: RangeInclusive<u32>,
    mut visit: impl FnMut(&str, &DirEntry, Option<Cell>) -> io::Result<()>,
) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if let Some(row) = naming
            .parse_folder(&name)
            .filter(|row| naming.has_folders && rows.contains(row) && entry.path().is_dir())
        {
            for inner in fs::read_dir(entry.path())? {
                let inner = inner?;
                let name = inner.file_name().to_string_lossy().into_owned();
                visit(&name, &inner, naming.parse_file(&name).filter(|defect| defect.row == row))?;
            }
        }
        visit(&name, &entry, naming.parse_file(&name).filter(|_| !naming.has_folders))?;
    }
    Ok(())
}
