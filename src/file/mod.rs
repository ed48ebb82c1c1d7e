//! Writes files so that they appear whole or not at all.

mod ends;
mod flush;
mod lock;
mod sequence;
mod temporary;
#[cfg(target_os = "linux")]
mod unnamed;

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf, is_separator};

pub(crate) use ends::{contains, ends, is_signed_by};
pub(crate) use lock::FolderLock;
pub(crate) use sequence::Sequence;
pub(crate) use temporary::{leftover_tag, remove_all_and};

use crate::control::Control;
use crate::error::{Error, Result};

/// The most links in a chain that are followed, as on Linux and more.
const MOST_LINKS: usize = 64;

/// Writes `path` through `fill`. An old file stays as it is until the new one is complete, and for
/// good if the work is canceled before that.
///
/// A symbolic link is followed and kept, and a device or a pipe is written directly.
pub(crate) fn save(
    path: &Path,
    control: &Control,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let work = || {
        let old = match fs::metadata(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            old => old.ok(),
        };
        let is_device = old.as_ref().is_some_and(|old| !old.is_file());
        let (Some(target), false) = (follow(path)?, is_device) else {
            let device = OpenOptions::new().append(true).open(path)?;
            buffered(&device, fill)?;
            return Ok(flush::close(device)?);
        };
        if old.is_some() {
            // Renaming would get around the old file's protection.
            OpenOptions::new().append(true).open(&target)?;
        }
        temporary::replace(&target, None, |file| {
            if let Some(old) = &old {
                copy_ownership(old, file);
            }
            buffered(file, fill)?;
            if old.is_some() {
                // Otherwise a power cut could lose both the old file and the new one.
                flush::sync(file)?;
            }
            control.check()
        })
    };
    work().map_err(|error: Error| error.writing(path))
}

/// Writes `path`, which is no link or device. Any temporary file has `tag` in its name.
///
/// `fill` may be called twice, and is not buffered.
pub(crate) fn save_tagged(
    path: &Path,
    tag: &str,
    mut fill: impl FnMut(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut work = || {
        #[cfg(target_os = "linux")]
        if let Some(mut file) = path.parent().and_then(unnamed::create) {
            fill(&mut file)?;
            // Closing a copy reports what closing would, and leaves the file open for linking.
            flush::close(file.try_clone()?)?;
            // Where the name is taken, or linking is not allowed, renaming still works.
            if unnamed::link(&file, path).is_ok() {
                return Ok(());
            }
        }
        temporary::replace(path, Some(tag), |mut file| fill(&mut file))
    };
    work().map_err(|error: Error| error.writing(path))
}

/// Whether `path` is a folder, or ends as one does.
pub(crate) fn looks_like_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(is_separator)
}

/// Makes `folder` and those above it, if they are missing.
pub(crate) fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| Error::from(error).writing(folder))
}

/// Room for bytes that are written out of order. Past 16 MiB, it is a file without a name.
pub(crate) fn spool() -> tempfile::SpooledTempFile {
    tempfile::spooled_tempfile(16 << 20)
}

/// Reports an error that standard output holds back until it is closed, as a file on a network
/// share does.
pub(crate) fn check_stdout() -> io::Result<()> {
    #[cfg(unix)]
    if let Ok(copy) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return flush::close(File::from(copy));
    }
    Ok(())
}

/// Gives `file` the owner and the permissions of `old`, as far as the system allows. Only root may
/// give a file away, and some file systems have neither owners nor permissions.
fn copy_ownership(old: &fs::Metadata, file: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())));
    }
    let _ = file.set_permissions(old.permissions());
}

fn buffered(file: &File, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    fill(&mut out)?;
    Ok(out.flush()?)
}

/// Where a chain of links ends, whether or not a file is there yet. `None` if it leads to an open
/// descriptor, as `/dev/stdout` does: that must be written, whatever file lies behind it.
fn follow(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(target) => path = path.parent().unwrap_or(Path::new("")).join(target),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
