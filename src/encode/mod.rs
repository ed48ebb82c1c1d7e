//! Draws a scene: one rasterizer and one source of vector geometry, with a thin writer for each
//! format. No options, no defaults.

pub(crate) mod animation;
mod ascii;
mod cautions;
mod embedding;
mod eps;
mod format;
mod pdf;
mod png;
pub(crate) mod preflight;
mod rgb;
mod svg;
mod tiff;
mod tikz;

use std::io::Write;
use std::time::Duration;

pub(crate) use cautions::add_warnings;
pub use format::Format;
pub(crate) use png::BandCache;
pub(crate) use preflight::RasterMisfit;
pub(crate) use rgb::image;

use crate::control::Control;
use crate::error::Result;
use crate::options::Encoding;
use crate::scene::Scene;

/// One scene, or several that are shown in turn.
#[derive(Debug, Clone)]
pub(crate) struct Document {
    /// At least one, all of one size.
    pub pages: Vec<Scene>,
    /// What an animation shows after the last page, and rests on.
    pub finale: Option<Scene>,
    /// How long an animation shows each page.
    pub delay: Duration,
    pub encoding: Encoding,
}

impl Document {
    pub(crate) fn new(pages: Vec<Scene>, encoding: Encoding) -> Self {
        Self { pages, finale: None, delay: Duration::from_secs(1), encoding }
    }

    /// The pages as an animation shows them.
    fn frames(&self) -> Vec<&Scene> {
        self.pages.iter().chain(&self.finale).collect()
    }

    /// The page that has the most on it.
    pub(crate) fn last(&self) -> &Scene {
        &self.pages[self.pages.len() - 1]
    }
}

/// Writes a document that has passed [`preflight::check`] for `format`.
///
/// A `cache` carries compressed parts from one small picture to the next.
pub(crate) fn write(
    document: &Document,
    format: Format,
    out: &mut dyn Write,
    control: &Control,
    cache: Option<&mut BandCache>,
) -> Result<()> {
    let scene = &document.pages[0];
    let encoding = &document.encoding;
    match format {
        Format::Png if encoding.rgb && rgb::is_figure_sized(scene) => {
            rgb::write(scene, out, control)
        }
        Format::Png => png::write(scene, encoding, out, control, cache),
        Format::Tiff => tiff::write(scene, out, control),
        Format::Apng | Format::Gif => {
            animation::write(document, document.last(), format, out, control)
        }
        Format::Svg => svg::write(scene, encoding, out, control),
        Format::Pdf => pdf::write(&document.pages, encoding, out, control),
        Format::Eps => eps::write(scene, encoding, out, control),
        Format::Tikz => tikz::write(scene, encoding, out, control),
    }?;
    Ok(out.flush()?)
}
