//! Lets several runs share a folder.
//!
//! The locks are on regular files, since a lock on a folder does not cross NFS clients and Windows
//! has none. The last run to leave removes them. Where a file system has no locks, every run takes
//! itself for the only one.

use std::fs;
use std::fs::{File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::temporary::is_at;
use crate::control::Control;
use crate::error::Result;

/// Held by one run at a time, while it looks at the folder or changes whose it is.
const SETUP_FILE: &str = ".triomino-setup.part";
/// Shared by all runs, for as long as they draw.
const RUNS_FILE: &str = ".triomino-runs.part";
const RETRY_INTERVAL: Duration = Duration::from_millis(5);

/// This run's presence in a folder. Dropping it leaves.
pub(crate) struct FolderLock {
    folder: PathBuf,
    setup: Option<File>,
    runs: Option<File>,
    /// No other run was drawing when this one came.
    pub is_alone: bool,
}

impl FolderLock {
    /// Waits until no other run is setting up. Others wait in turn until [`Self::end_setup`].
    pub(crate) fn enter(folder: &Path, control: &Control) -> Result<Self> {
        let setup = lock_setup(folder, control)?;
        let runs = open(&folder.join(RUNS_FILE));
        let is_alone = runs.as_ref().is_none_or(is_unused);
        if let Some(runs) = &runs {
            // Only a run that holds the setup lock takes this one alone, so this never waits.
            let _ = runs.lock_shared();
        }
        Ok(Self { folder: folder.to_owned(), setup, runs, is_alone })
    }

    pub(crate) fn end_setup(&mut self) {
        self.setup = None;
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        let setup =
            self.setup.take().or_else(|| lock_setup(&self.folder, &Control::new()).ok().flatten());
        let is_last = self.runs.take().is_none_or(|runs| {
            let _ = runs.unlock();
            is_unused(&runs)
        });
        if is_last {
            for name in [RUNS_FILE, SETUP_FILE] {
                let _ = fs::remove_file(self.folder.join(name));
            }
        }
        drop(setup);
    }
}

/// Opened for writing, without which NFS gives no exclusive lock. `None` in a read-only folder.
fn open(path: &Path) -> Option<File> {
    OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path).ok()
}

/// Whether no other run has a lock on `file`.
fn is_unused(file: &File) -> bool {
    let is_held = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    let _ = file.unlock();
    !is_held
}

fn lock_setup(folder: &Path, control: &Control) -> Result<Option<File>> {
    let path = folder.join(SETUP_FILE);
    loop {
        let Some(file) = open(&path) else { return Ok(None) };
        match file.try_lock() {
            Ok(()) if is_at(&file, &path) => return Ok(Some(file)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Ok(()) | Err(TryLockError::WouldBlock) => {}
        }
        control.check()?;
        std::thread::sleep(RETRY_INTERVAL);
    }
}
