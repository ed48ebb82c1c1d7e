//! An animation as numbered frames in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::Animation;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::words::shown;

pub(crate) fn frame_path(folder: &Path, index: u32, format: Format) -> PathBuf {
    folder.join(format!("frame-{index:04}.{format}"))
}

impl Animation {
    /// Writes `frame-0000.png` and so on into `folder`, which is made if it is missing. Each frame
    /// replaces an old one only when it is whole.
    ///
    /// It fails if the folder holds a longer animation, whose end would seem to belong to this one.
    pub fn save_frames(&self, format: Format, folder: impl AsRef<Path>) -> Result<()> {
        let folder = folder.as_ref();
        if format.is_animation() {
            return Err(Error::invalid(format!(
                "a .{format} file holds all frames; name a file, or give a ‹+format› such as png for the frames in a folder"
            )));
        }
        self.check(format)?;
        let surplus = frame_path(folder, self.frame_count(), format);
        if surplus.exists() {
            return Err(Error::invalid(format!(
                "{} is from a longer animation, and would be played after this one; remove the old frames, or name another folder",
                shown(surplus.display())
            )));
        }
        fs::create_dir_all(folder).map_err(|error| Error::from(error).writing(folder))?;
        let save = |index: usize| {
            let frame =
                self.frame(index as u32)?.control(self.control.without_reports().threads(1));
            frame.save_as(format, frame_path(folder, index as u32, format))
        };
        self.control.in_order(self.frame_count() as usize, || save, Ok)
    }
}
