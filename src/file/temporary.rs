//! Temporary files that become a file by being renamed.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;
use tempfile::TempPath;

use super::flush;
use crate::error::Result;

const PREFIX: &str = ".triomino-";
const SUFFIX: &str = ".part";
const RANDOM_CHARS: usize = 8;

/// The temporary files and folders of this process. Files are made and renamed under this lock.
fn live_files() -> MutexGuard<'static, Vec<PathBuf>> {
    static LIVE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every temporary file, and calls `exit` before any other can be made or renamed.
pub(crate) fn remove_all_and(exit: impl FnOnce()) {
    let live = live_files();
    for path in live.iter() {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
    exit();
}

/// The tag of a temporary file, which only a killed process leaves behind.
pub(crate) fn leftover_tag(name: &str) -> Option<&str> {
    name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?.get(RANDOM_CHARS..)
}

/// Fills a temporary file, and renames it to `path`.
///
/// With a `tag`, that is in its name, for the caller to find it by after a kill. Without one, the
/// next run that writes `path` finds it.
pub(super) fn replace(
    path: &Path,
    tag: Option<&str>,
    fill: impl FnOnce(&File) -> Result<()>,
) -> Result<()> {
    let mut live = live_files();
    let own = if tag.is_none() { claim(&usual_name(path)) } else { None };
    let (file, temporary) = match own {
        Some(own) => own,
        None => tempfile::Builder::new()
            .prefix(PREFIX)
            .rand_bytes(RANDOM_CHARS)
            .suffix(&format!("{}{SUFFIX}", tag.unwrap_or_default()))
            .make_in(path.parent().unwrap_or(Path::new("")), create)?
            .into_parts(),
    };
    live.push(temporary.to_path_buf());
    drop(live);

    // A network share may report a full quota only when the file is closed. Closing a copy reports
    // that too, and keeps the lock until the file has its name.
    let written = fill(&file).and_then(|()| Ok(flush::close(file.try_clone()?)?));
    let mut live = live_files();
    live.retain(|other| **other != *temporary);
    let result = written.and_then(|()| Ok(temporary.persist(path).map_err(|error| error.error)?));
    drop(live);
    result
}

/// Makes the folder `path` anew, to `fill` it and then to `empty` it. A signal waits for that second
/// step, and if it fails, the folder stays with what is still in it.
pub(super) fn with_folder(
    path: &Path,
    fill: impl FnOnce() -> Result<()>,
    empty: impl FnOnce() -> Result<()>,
) -> Result<()> {
    // A run that was killed may have left it.
    let _ = fs::remove_dir_all(path);
    fs::create_dir(path)?;
    live_files().push(path.to_owned());
    let filled = fill();
    let mut live = live_files();
    live.retain(|other| other != path);
    if filled.is_ok() {
        empty()?;
    }
    let _ = fs::remove_dir_all(path);
    filled
}

/// Opened by hand for ordinary permissions, and for errors that name no temporary file.
fn create(name: &Path) -> io::Result<File> {
    OpenOptions::new().write(true).create_new(true).open(name)
}

/// The name that every run tries first for the temporary file of `path`.
fn usual_name(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    path.with_file_name(format!("{PREFIX}{:08x}{SUFFIX}", zlib_rs::crc32::crc32(0, name)))
}

/// A new, locked file at `name`; `None` if another run is writing there. A file there that is not
/// locked was left by a run that was killed, and is removed.
fn claim(name: &Path) -> Option<(File, TempPath)> {
    if name.symlink_metadata().is_ok_and(|left| left.is_file()) {
        let left = OpenOptions::new().write(true).open(name).ok()?;
        left.try_lock().ok().filter(|()| is_at(&left, name))?;
        fs::remove_file(name).ok()?;
    }
    let file = create(name).ok()?;
    // Where the file system has no locks, nobody else can take the file either.
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !is_at(&file, name);
    if is_taken { None } else { Some((file, TempPath::try_from_path(name).ok()?)) }
}

/// Whether `path` still names `file`. Another run may have removed it before it was locked.
pub(super) fn is_at(file: &File, path: &Path) -> bool {
    let open = file.try_clone().and_then(Handle::from_file);
    open.is_ok_and(|open| Handle::from_path(path).is_ok_and(|named| named == open))
}
