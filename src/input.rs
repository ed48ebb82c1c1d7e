//! Reads the small files that settings name: templates, fonts and manifests.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result};

/// A whole file, unless it has more than `limit` bytes.
pub(crate) fn read_small(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::unreadable(path, error))?;
    if bytes.len() as u64 > limit {
        return Err(Error::limit(format!(
            "{} is over {} MiB, too large for its purpose; check the path",
            path.display(),
            limit >> 20
        )));
    }
    Ok(bytes)
}
