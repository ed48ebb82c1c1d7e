//! Settled options and a tiling become a picture in any format.

mod colored_board;
mod findings;
mod fitting;
mod pipeline;
mod print;
mod remedy;
#[cfg(not(target_family = "wasm"))]
mod save;
pub(crate) mod screen;
#[cfg(test)]
mod tests;
mod unused;

use std::io::Write;

pub use colored_board::ColoredBoard;
use findings::Findings;
use image::{RgbImage, RgbaImage};
use pipeline::Ingredients;
pub(crate) use pipeline::{Pipeline, Subject};
pub(crate) use print::closest_in_print;
pub use screen::Preview;
use unused::warn_of_unused;

use crate::control::Control;
use crate::encode::{self, Document, Format, add_warnings, preflight};
use crate::error::Result;

use crate::note::Note;

use crate::warning::Warning;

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
    ingredients: Option<Ingredients>,
    control: Control,
}

impl Picture {
    pub(crate) fn of(document: Document) -> Self {
        Self { document, findings: Findings::default(), ingredients: None, control: Control::new() }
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

    /// The boards of the last page, in the order of its panels.
    pub fn boards(&self) -> &[ColoredBoard] {
        &self.findings.boards
    }

    /// The picture in words, as its alt text has it.
    pub fn description(&self) -> &str {
        &self.document.last().metadata.description
    }

    /// Checks the picture against the limits of `format`, and returns warnings: what was left out,
    /// and what a print shop or a viewer may object to.
    pub fn warnings(&self, format: Format) -> Result<Vec<Warning>> {
        self.check(format)?;
        Ok(self.warnings_for(Some(format)))
    }

    /// Without a `format`, those that hold in every one.
    pub(crate) fn warnings_for(&self, format: Option<Format>) -> Vec<Warning> {
        let mut warnings = self.findings.warnings.clone();
        if let Some(ingredients) = &self.ingredients {
            warn_of_unused(self, ingredients, format, &mut warnings);
        }
        if let Some(format) = format {
            add_warnings(&self.document, format, &mut warnings);
        }
        let options = self.ingredients.as_ref().map(|made| &made.pipeline.settings.options);
        let locate = |warning: Warning| match options {
            Some(options) => options.with_line(warning),
            None => warning,
        };
        warnings.into_vec().into_iter().map(locate).collect()
    }

    /// What is worth knowing though nothing is amiss, such as an option of a template that gave way.
    pub fn notes(&self) -> &[Note] {
        &self.findings.notes
    }

    /// Puts `notes` before those that it has, each once.
    pub(crate) fn add_notes(&mut self, notes: &[Note]) {
        for note in notes.iter().rev() {
            self.findings.notes.retain(|other| other != note);
            self.findings.notes.insert(0, note.clone());
        }
    }

    /// Fails if `format` cannot hold the picture.
    pub(crate) fn check(&self, format: Format) -> Result<()> {
        match (&self.ingredients, preflight::raster_misfit(&self.document, format)) {
            (Some(ingredients), Some(misfit)) => {
                Err(remedy::refusal(self, ingredients, format, misfit))
            }
            _ => preflight::check(&self.document, format),
        }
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
