//! The library's way in: a tiling and options become a picture in any format.

mod pipeline;
mod print;
mod remedy;
#[cfg(test)]
mod tests;
mod unused;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use image::{RgbImage, RgbaImage};
use pipeline::{Findings, Request};
pub(crate) use pipeline::{Pipeline, Subject};
#[cfg(feature = "cli")]
pub(crate) use print::closest_in_print;
use unused::warn_of_unused;

use crate::control::Control;
use crate::encode::{self, Document, Format, add_warnings, preflight};
use crate::error::Result;
use crate::figure::Steps;
use crate::figure_file::FigureFile;
use crate::file;
use crate::note::Note;
use crate::options::Options;
use crate::tiling::Tiling;
use crate::warning::Warning;
use crate::world;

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
    pub(crate) findings: Findings,
    /// Absent for a picture that no options made.
    request: Option<Request>,
    control: Control,
}

impl Picture {
    /// The picture of a [`Board`](crate::Board) or a [`Tiling`].
    pub fn new(tiling: impl Into<Tiling>, options: &Options) -> Result<Self> {
        Pipeline::new(options, &world::usual())?.draw(Subject::Single(tiling.into()))
    }

    /// The proof, step by step. The tiling must be the divide-and-conquer one.
    pub fn steps(tiling: impl Into<Tiling>, options: &Options, steps: &Steps) -> Result<Self> {
        Pipeline::new(options, &world::usual())?.draw(Subject::Steps(tiling.into(), steps.clone()))
    }

    /// The panels and annotations of a figure file.
    ///
    /// Those of `options` that were set one by one override the top of the file. Those that come
    /// from a template override only the file's own template. A panel's own options always hold.
    pub fn figure(file: &FigureFile, options: &Options) -> Result<Self> {
        Pipeline::new(&file.page_options(options)?, &world::usual())?
            .draw(Subject::Composed(Arc::new(file.clone())))
    }

    pub(crate) fn of(document: Document) -> Self {
        Self { document, findings: Findings::default(), request: None, control: Control::new() }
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
        &self.document.last().metadata.description
    }

    /// Checks the picture against the limits of `format`, and returns warnings: what was left out,
    /// and what a print shop or a viewer may object to.
    pub fn warnings(&self, format: Format) -> Result<Vec<Warning>> {
        self.check(format)?;
        let mut warnings = self.findings.warnings.clone();
        if let Some(request) = &self.request {
            warn_of_unused(self, request, format, &mut warnings);
        }
        print::warn_of_close_colors(self, &mut warnings);
        add_warnings(&self.document, format, &mut warnings);
        Ok(warnings.into_vec())
    }

    /// What is worth knowing though nothing is amiss, such as a scheme that would suit the size.
    pub fn notes(&self) -> &[Note] {
        &self.findings.notes
    }

    /// Fails if `format` cannot hold the picture.
    pub(crate) fn check(&self, format: Format) -> Result<()> {
        match (&self.request, preflight::raster_misfit(&self.document, format)) {
            (Some(request), Some(misfit)) => Err(remedy::refusal(self, request, format, misfit)),
            _ => preflight::check(&self.document, format),
        }
    }

    /// Writes a file in the format that its extension names.
    ///
    /// The file appears whole or not at all, and an old one stays until then.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_as(Format::from_path(&path)?, path)
    }

    /// Like [`save`](Self::save), whatever the extension.
    pub fn save_as(&self, format: Format, path: impl AsRef<Path>) -> Result<()> {
        self.check(format)?;
        file::save(path.as_ref(), &self.control, |out| {
            encode::write(&self.document, format, out, &self.control, None)
        })
    }

    /// Writes to `out`, in many small pieces: give it a buffer.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<()> {
        self.check(format)?;
        encode::write(&self.document, format, &mut out, &self.control, None)
    }

    /// The pixels of the last page, with white in place of a transparent background.
    pub fn to_rgb_image(&self) -> Result<RgbImage> {
        encode::image(self.document.on_screen().last(), &self.control)
    }

    /// The pixels of the last page.
    pub fn to_rgba_image(&self) -> Result<RgbaImage> {
        encode::image(self.document.on_screen().last(), &self.control)
    }
}
