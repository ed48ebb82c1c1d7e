//! Replaces the numbered frames in a folder, so that old and new ones are never played together.

use std::fs;
use std::path::{Path, PathBuf};

use super::{FolderLock, is_signed_by, temporary};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::words::shown;

/// The new frames gather in this folder, within their own, until all are there.
const STAGE: &str = ".triomino-frames.part";

/// The files `frame-0000.EXTENSION` and so on.
pub(crate) struct Sequence<'a> {
    pub folder: &'a Path,
    pub extension: &'a str,
    pub count: u32,
}

impl Sequence<'_> {
    fn name(&self, index: u32) -> String {
        format!("frame-{index:04}.{}", self.extension)
    }

    pub(crate) fn path(&self, index: u32) -> PathBuf {
        self.folder.join(self.name(index))
    }

    /// `write_all` must write each frame to the path that its argument gives for the frame's number.
    /// The old frames stay until it has done so.
    pub(crate) fn replace(
        &self,
        control: &Control,
        write_all: impl FnOnce(&(dyn Fn(u32) -> PathBuf + Sync)) -> Result<()>,
    ) -> Result<()> {
        super::create_folder(self.folder)?;
        let mut lock = FolderLock::enter(self.folder, control)?;
        if !lock.is_alone {
            return Err(Error::invalid(format!(
                "another run is drawing into {}; wait until it ends, or name another folder",
                shown(self.folder.display())
            )));
        }
        lock.end_setup();
        self.old_frames()?;
        let stage = self.folder.join(STAGE);
        let fill = || {
            write_all(&|index| stage.join(self.name(index)))?;
            // Others may have put files there meanwhile.
            self.old_frames()?;
            control.check()
        };
        let swap = || {
            self.old_frames()?.iter().try_for_each(fs::remove_file)?;
            Ok((0..self.count)
                .try_for_each(|index| fs::rename(stage.join(self.name(index)), self.path(index)))?)
        };
        temporary::with_folder(&stage, fill, swap).map_err(|error| error.writing(self.folder))
    }

    /// The frames that are there. It fails unless the new ones may replace them all.
    fn old_frames(&self) -> Result<Vec<PathBuf>> {
        let index_of = |name: &str| {
            let index = name.strip_prefix("frame-")?.split('.').next()?.parse().ok()?;
            name.eq_ignore_ascii_case(&self.name(index)).then_some(index)
        };
        let mut frames: Vec<(u32, PathBuf)> = Vec::new();
        for entry in fs::read_dir(self.folder)? {
            let entry = entry?;
            frames.extend(
                entry.file_name().to_str().and_then(index_of).map(|index| (index, entry.path())),
            );
        }
        frames.sort();
        for (index, path) in &frames {
            let is_file = path.symlink_metadata().is_ok_and(|file| file.is_file());
            let problem = if !is_file || !is_signed_by(path, "animate") {
                "is in the way, and is no frame that triomino made; move it"
            } else if *index >= self.count {
                "is from a longer animation, and would be played after this one; remove the old frames"
            } else {
                // Removing it would get around its protection.
                let opened = fs::OpenOptions::new().append(true).open(path);
                opened.map_err(|error| Error::from(error).writing(path))?;
                continue;
            };
            return Err(Error::invalid(format!(
                "{} {problem}, or name another folder",
                shown(path.display())
            )));
        }
        Ok(frames.into_iter().map(|(_, path)| path).collect())
    }
}
