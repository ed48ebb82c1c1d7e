//! Draws a scene: one rasterizer and one source of vector geometry, with a thin writer for each
//! format. No options, no defaults.

mod animation;
pub(crate) mod file;
mod format;
mod pdf;
mod png;
pub(crate) mod preflight;
mod raster;
mod rgb;
mod svg;
mod tiff;
mod tikz;
#[cfg(target_os = "linux")]
mod unnamed;
mod vector;

use std::io::Write;
use std::time::Duration;

pub use format::Format;
pub(crate) use png::Workshop;
pub(crate) use rgb::image;

use crate::control::Control;
use crate::error::Result;
use crate::scene::Scene;

/// One scene, or several that are shown in turn.
#[derive(Debug, Clone)]
pub(crate) struct Document {
    /// At least one, all of one size.
    pub pages: Vec<Scene>,
    /// How long an animation shows each page.
    pub delay: Duration,
}

impl Document {
    /// The page that has the most on it.
    pub(crate) fn last(&self) -> &Scene {
        &self.pages[self.pages.len() - 1]
    }
}

impl From<Scene> for Document {
    fn from(scene: Scene) -> Self {
        Self { pages: vec![scene], delay: Duration::from_secs(1) }
    }
}

/// Writes a document that has passed [`preflight::check`] for `format`.
///
/// A `workshop` carries compressed parts from one small picture to the next.
pub(crate) fn write(
    document: &Document,
    format: Format,
    out: &mut dyn Write,
    control: &Control,
    workshop: Option<&mut Workshop>,
) -> Result<()> {
    let scene = &document.pages[0];
    match format {
        Format::Png if scene.encoding.rgb => rgb::write(scene, out, control),
        Format::Png => png::write(scene, out, control, workshop),
        Format::Tiff => tiff::write(scene, out, control),
        Format::Apng => animation::apng(document, out, control),
        Format::Gif => animation::gif(document, out, control),
        Format::Svg => svg::write(scene, out, control),
        Format::Pdf => pdf::write(&document.pages, out, control),
        Format::Tikz => tikz::write(scene, out, control),
    }?;
    Ok(out.flush()?)
}
