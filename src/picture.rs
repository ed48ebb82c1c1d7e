//! The library's way in: a tiling and options become a picture in any format.

use std::io::Write;
use std::path::Path;

use image::{RgbImage, RgbaImage};

use crate::control::Control;
use crate::error::Result;
use crate::output::{self, Document, Format, file, preflight};
use crate::scene::{Designer, Options, Steps};
use crate::tiling::Tiling;

/// A picture whose layout, colors and text are settled, ready to be written in any format.
///
/// Making one draws nothing yet, so it is quick at any size.
///
/// ```
/// use triomino::{Board, Cell, Format, Length, Options, Picture};
///
/// let options = Options::new().cell(Length::px(8.0)).margin(Length::px(0.0));
/// let picture = Picture::new(Board::new(4, Cell::new(3, 9))?, &options)?;
/// assert_eq!(picture.to_rgb_image()?.dimensions(), (128, 128));
///
/// let mut svg = Vec::new();
/// picture.write(Format::Svg, &mut svg)?;
/// assert!(svg.ends_with(b"</svg>\n"));
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Picture {
    pub(crate) document: Document,
    control: Control,
}

impl Picture {
    /// The picture of a [`Board`](crate::Board) or a [`Tiling`].
    pub fn new(tiling: impl Into<Tiling>, options: &Options) -> Result<Self> {
        Ok(Self::of(Designer::new(options)?.picture(tiling.into())?.into()))
    }

    /// The proof, step by step. The tiling must be the divide-and-conquer one.
    pub fn steps(tiling: impl Into<Tiling>, options: &Options, steps: &Steps) -> Result<Self> {
        Ok(Self::of(Document {
            pages: Designer::new(options)?.steps(tiling.into(), steps)?,
            delay: steps.delay,
        }))
    }

    pub(crate) fn of(document: Document) -> Self {
        Self { document, control: Control::new() }
    }

    /// Sets the threads, the progress reports and the cancellation for drawing this picture.
    #[must_use]
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// The width and the height as a raster, in pixels.
    pub fn pixel_size(&self) -> (u64, u64) {
        self.document.pages[0].pixels()
    }

    /// The picture in words, as its alt text has it.
    pub fn description(&self) -> &str {
        &self.document.last().description
    }

    /// Checks the picture against the limits of `format`, and returns warnings: what was left out,
    /// and what a print shop or a viewer may object to.
    pub fn preflight(&self, format: Format) -> Result<Vec<String>> {
        preflight::check(&self.document, format)?;
        Ok(preflight::warnings(&self.document, format))
    }

    /// Writes a file in the format that its extension names.
    ///
    /// The file appears whole or not at all, and an old one stays until then.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_as(Format::from_path(&path)?, path)
    }

    /// Like [`save`](Self::save), whatever the extension.
    pub fn save_as(&self, format: Format, path: impl AsRef<Path>) -> Result<()> {
        preflight::check(&self.document, format)?;
        file::save(path.as_ref(), |out| {
            output::write(&self.document, format, out, &self.control, None)
        })
    }

    /// Writes to `out`, in many small pieces: give it a buffer.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<()> {
        preflight::check(&self.document, format)?;
        output::write(&self.document, format, &mut out, &self.control, None)
    }

    /// The pixels of the last page, with white in place of a transparent background.
    pub fn to_rgb_image(&self) -> Result<RgbImage> {
        output::image(self.document.last(), &self.control)
    }

    /// The pixels of the last page.
    pub fn to_rgba_image(&self) -> Result<RgbaImage> {
        output::image(self.document.last(), &self.control)
    }
}
