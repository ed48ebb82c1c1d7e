//! Saves an animation as one file, or as numbered frames in a folder.

use std::path::{Path, PathBuf};

use super::Animation;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::file;
use crate::words::shown;

fn frame_path(folder: &Path, index: u32, format: Format) -> PathBuf {
    folder.join(format!("frame-{index:04}.{format}"))
}

impl Animation {
    /// Writes a file whose extension is `.apng` or `.gif`. It appears whole or not at all, and an
    /// old one stays until then.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let format = Format::from_path(&path)?;
        self.check_as_one_file(format)?;
        self.pipeline.world.protect(path.as_ref())?;
        file::save(path.as_ref(), &self.control, |out| self.write(format, out))
    }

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
        for index in 0..self.frame_count() {
            self.pipeline.world.protect(&frame_path(folder, index, format))?;
        }
        let surplus = frame_path(folder, self.frame_count(), format);
        if file::exists(&surplus) {
            return Err(Error::invalid(format!(
                "{} is from a longer animation, and would be played after this one; remove the old frames, or name another folder",
                shown(surplus.display())
            )));
        }
        file::create_folder(folder)?;
        let save = |index: usize| {
            let frame =
                self.frame(index as u32)?.control(self.control.without_reports().threads(1));
            frame.save_as(format, frame_path(folder, index as u32, format))
        };
        self.control.in_order(self.frame_count() as usize, || save, Ok)
    }
}
