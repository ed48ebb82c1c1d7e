//! Writes files so that they appear whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

const PREFIX: &str = ".triomino-";
const SUFFIX: &str = ".part";
const RANDOM_CHARS: usize = 8;

/// Writes `path` through `fill`. An old file stays as it is until the new one is complete.
///
/// A symbolic link is followed and kept, and a device or a pipe is written directly.
pub(crate) fn save(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let work = || {
        let old = match fs::metadata(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            old => old.ok(),
        };
        let target = follow(path)?.filter(|_| old.as_ref().is_none_or(fs::Metadata::is_file));
        let Some(target) = target else {
            return buffered(&OpenOptions::new().append(true).open(path)?, fill);
        };
        if old.is_some() {
            // Renaming would get around the old file's protection.
            OpenOptions::new().append(true).open(&target)?;
        }
        replace(&target, "", |file| {
            let Some(old) = old else { return buffered(file, fill) };
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away; others keep at least a group that they are in.
                let _ = fchown(file, Some(old.uid()), Some(old.gid()))
                    .or_else(|_| fchown(file, None, Some(old.gid())));
            }
            file.set_permissions(old.permissions())?;
            buffered(file, fill)?;
            // Otherwise a power cut could lose both the old file and the new one.
            Ok(file.sync_data()?)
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
        if let Some(mut file) = path.parent().and_then(super::unnamed::create) {
            fill(&mut file)?;
            // Where the name is taken, or linking is not allowed, renaming still works.
            if super::unnamed::link(&file, path).is_ok() {
                return Ok(());
            }
        }
        replace(path, tag, |mut file| fill(&mut file))
    };
    work().map_err(|error: Error| error.writing(path))
}

/// The tag of a temporary file, which only a killed process leaves behind.
pub(crate) fn leftover_tag(name: &str) -> Option<&str> {
    name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?.get(RANDOM_CHARS..)
}

fn replace(path: &Path, tag: &str, fill: impl FnOnce(&File) -> Result<()>) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // Opened by hand for ordinary permissions, and for errors that name no temporary file.
    let create = |name: &Path| OpenOptions::new().write(true).create_new(true).open(name);
    let temporary = tempfile::Builder::new()
        .prefix(PREFIX)
        .rand_bytes(RANDOM_CHARS)
        .suffix(&format!("{tag}{SUFFIX}"))
        .make_in(folder, create)?;
    fill(temporary.as_file())?;
    Ok(temporary.into_temp_path().persist(path).map_err(|error| error.error)?)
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
    for _ in 0..64 {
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
