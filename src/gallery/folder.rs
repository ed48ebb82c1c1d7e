//! What is in a gallery's folder, and which of it is ours.
//!
//! The manifest is written before any picture. So a file is ours only if the folder's manifest
//! names it, and none is removed unless it also has our name in it, or is the very matrix that the
//! manifest describes. All else is never touched.

use std::fs::{self, DirEntry};
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::manifest::Manifest;
use super::matrix_file::{self, Likeness};
use super::naming::{FileFormat, Naming};
use super::{Plan, page, picture_file};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::figure::Member;
use crate::file::leftover_tag;
use crate::tiling::MatrixFormat;
use crate::words::shown;

const ALL_ROWS: RangeInclusive<u32> = 0..=u32::MAX;

/// The state of a folder, as one run sees it.
pub(super) struct FolderState {
    /// For each of [`Naming::series`] and each board of the run's share, whether its file is there.
    pub present: Vec<Vec<bool>>,
    /// Temporary files that a killed run with this share left.
    pub leftovers: Vec<PathBuf>,
    /// The gallery that is to be replaced.
    pub outdated: Option<(Manifest, Naming)>,
    /// How many pictures that one has.
    pub outdated_pictures: u64,
    pub has_manifest: bool,
    /// The manifest is this gallery's, but was cut short.
    pub has_torn_manifest: bool,
    /// The release that began the gallery that is resumed, if it is not this one.
    pub other_release: Option<String>,
    /// Whether `index.html` is free, or ours.
    pub may_write_page: bool,
}

/// A file that has the name and the place which `manifest` gives to the one for `member`.
struct NamedFile<'a> {
    path: PathBuf,
    manifest: &'a Manifest,
    format: FileFormat,
    member: &'a Member,
}

impl<'a> NamedFile<'a> {
    fn new(entry: &DirEntry, manifest: &'a Manifest, naming: Naming, member: &'a Member) -> Self {
        Self { path: entry.path(), manifest, format: naming.format, member }
    }

    fn is_torn(&self) -> bool {
        match self.format {
            FileFormat::Picture(format) => picture_file::is_torn(&self.path, format),
            FileFormat::Matrix(format) => self.likeness(format) == Likeness::Torn,
        }
    }

    /// Whether it is a regular file that triomino wrote, whole or torn.
    fn is_ours(&self) -> bool {
        self.path.symlink_metadata().is_ok_and(|file| file.is_file())
            && match self.format {
                FileFormat::Picture(format) => picture_file::is_ours(&self.path, format),
                FileFormat::Matrix(format) => self.likeness(format) != Likeness::Different,
            }
    }

    fn likeness(&self, format: MatrixFormat) -> Likeness {
        match self.manifest.matrix(self.member, &Control::new()) {
            Ok(matrix) => matrix_file::compare(&self.path, &matrix, format),
            Err(_) => Likeness::Different,
        }
    }
}

/// Looks at `folder` and changes nothing. Fails if the run must not write there.
pub(super) fn survey(plan: &Plan<'_>, folder: &Path) -> Result<FolderState> {
    let mut state = FolderState::without_gallery(plan, folder);
    if !folder.exists() {
        return Ok(state);
    }
    if !folder.is_dir() {
        return Err(Error::invalid(format!(
            "{} is a file, and a gallery needs a folder; choose another name",
            shown(folder.display())
        )));
    }
    if plan.manifest.is_torn_in(folder) {
        state.compare_pictures(plan, folder)?;
    } else if let Some(old) = Manifest::read(folder)? {
        state.compare_manifests(old, plan, folder)?;
    }
    if let Some(foreign) = state.find_files(plan, folder)? {
        // Without locks, another shard may have claimed the folder since the manifest was sought.
        if state.outdated.is_none() && Manifest::read(folder)?.is_some() {
            return survey(plan, folder);
        }
        return Err(Error::invalid(format!(
            "{} is in the way, and triomino did not make it; move it, or choose another folder",
            shown(foreign.display())
        )));
    }
    if let Some((old, naming)) = &state.outdated {
        state.outdated_pictures = count_pictures(folder, old, *naming)?;
    }
    Ok(state)
}

impl FolderState {
    fn without_gallery(plan: &Plan<'_>, folder: &Path) -> Self {
        Self {
            present: plan.naming.series().map(|_| vec![false; plan.len() as usize]).collect(),
            leftovers: Vec::new(),
            outdated: None,
            outdated_pictures: 0,
            has_manifest: false,
            has_torn_manifest: false,
            other_release: None,
            may_write_page: page::is_free_or_ours(folder),
        }
    }

    /// The number of pictures that are not there.
    pub(super) fn missing_count(&self) -> u64 {
        self.present[0].iter().filter(|&&is_present| !is_present).count() as u64
    }

    /// Decides whether the folder's gallery is resumed, replaced or refused.
    fn compare_manifests(
        &mut self,
        (old, naming): (Manifest, Naming),
        plan: &Plan<'_>,
        folder: &Path,
    ) -> Result<()> {
        let differences = old.differences(&plan.manifest);
        let is_other_release = old.release != plan.manifest.release;
        if plan.gallery.overwrite && (is_other_release || !differences.is_empty()) {
            self.outdated = Some((old, naming));
        } else if differences.is_empty() {
            self.has_manifest = true;
            self.other_release = is_other_release.then_some(old.release);
        } else {
            return Err(Error::invalid(format!(
                "{} holds a gallery made with other settings: {}; give ‹+overwrite=true› to replace it, or choose another folder",
                shown(folder.display()),
                differences.join(", ")
            )));
        }
        Ok(())
    }

    /// The same if the manifest was cut short. Its settings are lost, so the pictures must tell.
    fn compare_pictures(&mut self, plan: &Plan<'_>, folder: &Path) -> Result<()> {
        match differing_picture(plan, folder)? {
            None => (self.has_manifest, self.has_torn_manifest) = (true, true),
            Some(_) if plan.gallery.overwrite => {
                self.outdated = Some((plan.manifest.clone(), plan.naming))
            }
            Some(path) => {
                return Err(Error::invalid(format!(
                    "the manifest was cut short, and {} is not what this command draws; run the command that made it, give ‹+overwrite=true› to replace it, or choose another folder",
                    shown(path.display())
                )));
            }
        }
        Ok(())
    }

    /// Notes the files and the leftovers of the run's share. It returns a file that is in the way
    /// and is not ours, if there is one.
    fn find_files(&mut self, plan: &Plan<'_>, folder: &Path) -> Result<Option<PathBuf>> {
        let (selection, share) = (plan.manifest.selection(), &plan.share);
        let in_share =
            |member: &Member| selection.index_of(member).filter(|index| share.contains(index));
        let rows = if self.has_manifest { rows_of_share(plan) } else { ALL_ROWS };
        let is_unclaimed = !self.has_manifest && self.outdated.is_none();
        let mut foreign = (is_unclaimed && plan.naming.has_page() && !self.may_write_page)
            .then(|| folder.join(page::FILE));
        for (series, naming) in plan.naming.series().enumerate() {
            walk(folder, naming, rows.clone(), |name, entry, member| {
                plan.gallery.control.check()?;
                let unfinished = leftover_tag(name).and_then(|tag| naming.parse_stem(tag));
                if unfinished.is_some_and(|member| in_share(&member).is_some()) {
                    self.leftovers.push(entry.path());
                }
                let Some(member) = member.filter(|&member| selection.index_of(member).is_some())
                else {
                    return Ok(());
                };
                if self.has_manifest {
                    if let Some(index) = in_share(member) {
                        self.present[series][(index - share.start) as usize] =
                            entry.path().is_file()
                                && !NamedFile::new(entry, &plan.manifest, naming, member).is_torn();
                    }
                } else if !self.is_outdated_file(entry, naming, member) {
                    foreign = Some(entry.path());
                }
                Ok(())
            })?;
        }
        Ok(foreign)
    }

    /// Whether the gallery that is to be replaced wrote `entry`.
    fn is_outdated_file(&self, entry: &DirEntry, naming: Naming, member: &Member) -> bool {
        self.outdated.as_ref().is_some_and(|(old, old_naming)| {
            is_picture_of(old, *old_naming, &naming.path(member))
                && NamedFile::new(entry, old, naming, member).is_ours()
        })
    }
}

/// The rows whose folders may hold files of the run's share.
fn rows_of_share(plan: &Plan<'_>) -> RangeInclusive<u32> {
    let row_of =
        |index: u64| plan.naming.row_of(&plan.manifest.selection().get(index)).unwrap_or(0);
    let share = &plan.share;
    if share.is_empty() { ALL_ROWS } else { row_of(share.start)..=row_of(share.end - 1) }
}

/// How many of the pictures that `manifest` names are in `folder`.
fn count_pictures(folder: &Path, manifest: &Manifest, naming: Naming) -> Result<u64> {
    let mut count = 0;
    walk(folder, naming, ALL_ROWS, |_, _, member| {
        count +=
            u64::from(member.and_then(|member| manifest.selection().index_of(member)).is_some());
        Ok(())
    })?;
    Ok(count)
}

/// The first whole picture in `folder`, unless that is byte for byte the plan's.
fn differing_picture(plan: &Plan<'_>, folder: &Path) -> Result<Option<PathBuf>> {
    let mut first = None;
    walk(folder, plan.naming, ALL_ROWS, |_, entry, member| {
        if let Some(member) = member
            && first.is_none()
            && !NamedFile::new(entry, &plan.manifest, plan.naming, member).is_torn()
        {
            first = Some((entry.path(), member.clone()));
        }
        Ok(())
    })?;
    let Some((path, member)) = first else { return Ok(None) };
    let is_same = plan.manifest.selection().index_of(&member).is_some()
        && fs::read(&path)? == plan.bytes_of(&member)?;
    Ok((!is_same).then_some(path))
}

/// Fails if `path` is a file of the gallery in `folder`, or of one that lies around `path`.
pub(crate) fn protect_pictures(path: &Path, planned: Option<(&Plan<'_>, &Path)>) -> Result<()> {
    let Ok(full) = resolved(path) else { return Ok(()) };
    // A picture may lie in the folder of its row, and that in the folder of previews.
    for folder in full.ancestors().skip(1).take(3) {
        let name = full.strip_prefix(folder).unwrap_or(&full).to_string_lossy().replace('\\', "/");
        let is_stored = matches!(Manifest::read(folder), Ok(Some((manifest, naming))) if is_picture_of(&manifest, naming, &name));
        let is_planned = planned.is_some_and(|(plan, planned)| {
            resolved(planned).is_ok_and(|planned| planned == folder)
                && is_picture_of(&plan.manifest, plan.naming, &name)
        });
        if is_stored || is_planned {
            return Err(Error::invalid(format!(
                "{} is one of a gallery's pictures, and the sheet would replace it; give ‹+sheet› another name",
                shown(path.display())
            )));
        }
    }
    Ok(())
}

/// `path` without links, as far as it exists.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    path.canonicalize().or_else(|error| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => Ok(resolved(parent)?.join(name)),
        _ => Err(error),
    })
}

/// Whether `path`, within the folder, is that of one of the manifest's pictures.
fn is_picture_of(manifest: &Manifest, naming: Naming, path: &str) -> bool {
    naming.series().any(|naming| {
        let member = naming.parse_file(path.rsplit('/').next().unwrap_or(path));
        member.is_some_and(|member| {
            naming.path(&member) == path && manifest.selection().index_of(&member).is_some()
        })
    })
}

/// Removes the pictures and the leftovers of an old gallery, and its folders if that empties them.
pub(super) fn clear(
    folder: &Path,
    old: &Manifest,
    naming: Naming,
    control: &Control,
) -> Result<()> {
    if let Some(previews) = naming.previews() {
        clear(folder, old, previews, control)?;
        let _ = fs::remove_dir(folder.join(previews.prefix));
    }
    walk(folder, naming, ALL_ROWS, |name, entry, member| {
        control.check()?;
        let member = match member {
            Some(member) if NamedFile::new(entry, old, naming, member).is_ours() => {
                Some(member.clone())
            }
            _ => leftover_tag(name).and_then(|tag| naming.parse_stem(tag)),
        };
        if member.and_then(|member| old.selection().index_of(&member)).is_some() {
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
/// entry that has the name and the place of a picture comes with its member.
fn walk(
    folder: &Path,
    naming: Naming,
    rows: RangeInclusive<u32>,
    mut visit: impl FnMut(&str, &DirEntry, Option<&Member>) -> Result<()>,
) -> Result<()> {
    let folder = folder.join(naming.prefix);
    if !folder.is_dir() {
        return Ok(());
    }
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
                visit(
                    &name,
                    &inner,
                    naming
                        .parse_file(&name)
                        .filter(|member| naming.row_of(member) == Some(row))
                        .as_ref(),
                )?;
            }
        }
        visit(&name, &entry, naming.parse_file(&name).filter(|_| !naming.has_folders).as_ref())?;
    }
    Ok(())
}
