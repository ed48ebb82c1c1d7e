//! Saves an animation as one file, or as numbered frames in a folder.

use std::path::Path;

use super::Animation;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::file::{self, Sequence};
use crate::words::Keyword;

impl Animation {
    /// What the command makes of `output` and any `format`: the format, and whether `output` is a
    /// folder for numbered frames. A name without an extension is one, unless the format moves.
    pub(crate) fn destination(output: &Path, format: Option<Format>) -> Result<(Format, bool)> {
        let is_bare_name = output.extension().is_none();
        if file::looks_like_folder(output)
            || (is_bare_name && !format.is_some_and(Format::is_animation))
        {
            return Ok((format.unwrap_or(Format::Png), true));
        }
        Ok((format.map_or_else(|| Format::from_path(output), Ok)?, false))
    }

    /// Writes a file whose extension is `.apng` or `.gif`. It appears whole or not at all, and an
    /// old one stays until then.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_as(Format::from_path(&path)?, path)
    }

    /// Like [`save`](Self::save), whatever the extension.
    pub fn save_as(&self, format: Format, path: impl AsRef<Path>) -> Result<()> {
        self.check_as_one_file(format)?;
        self.pipeline.world.protect(path.as_ref())?;
        file::save(path.as_ref(), &self.control, |out| self.write(format, out))
    }

    /// Writes `frame-0000.png` and so on into `folder`, which is made if it is missing. An older
    /// animation there stays until all frames are made.
    ///
    /// It fails if the folder holds a frame that triomino did not make, or a longer animation, whose
    /// end would seem to belong to this one.
    pub fn save_frames(&self, format: Format, folder: impl AsRef<Path>) -> Result<()> {
        let folder = folder.as_ref();
        if format.is_animation() {
            return Err(Error::invalid(format!(
                "a .{format} file holds all frames; name a file, or give a ‹+format› such as png for the frames in a folder"
            )));
        }
        self.check(format)?;
        let sequence = Sequence { folder, extension: format.word(), count: self.frame_count() };
        (0..sequence.count)
            .try_for_each(|index| self.pipeline.world.protect(&sequence.path(index)))?;
        sequence.replace(&self.control, |path_of| {
            let save = |index: usize| {
                let frame =
                    self.frame(index as u32)?.control(self.control.without_reports().threads(1));
                frame.save_as(format, path_of(index as u32))
            };
            self.control.in_order(sequence.count as usize, || save, Ok)
        })
    }
}
