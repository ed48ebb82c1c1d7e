//! Writes a document: a thin writer for each format, over the pixels and the geometry of
//! `render`. No options, no defaults.

pub(crate) mod animation;
mod ascii;
mod cautions;
mod deflate;
mod embedding;
mod eps;
mod format;
mod inks;
mod lzw;
mod pdf;
mod png;
pub(crate) mod preflight;
mod rgb;
mod svg;
mod thousandths;
mod tiff;
mod tikz;

use std::borrow::Cow;
use std::io::Write;
use std::time::Duration;

pub(crate) use cautions::add_warnings;
pub use format::Format;
pub(crate) use inks::Inks;
pub(crate) use preflight::RasterMisfit;
pub(crate) use rgb::image;

use crate::coloring::Vision;
use crate::control::Control;
use crate::error::Result;
use crate::options::Encoding;
use crate::scene::{PartSheet, Scene};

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
    /// If there are any, a file has these in place of the one page.
    pub sheets: Vec<PartSheet>,
}

impl Document {
    pub(crate) fn new(pages: Vec<Scene>, encoding: Encoding) -> Self {
        Self { pages, finale: None, delay: Duration::from_secs(1), encoding, sheets: Vec::new() }
    }

    /// The document as a screen shows it: a soft proof, if it is meant for a press.
    pub(crate) fn on_screen(&self) -> Cow<'_, Self> {
        if self.encoding.press_job.is_none() {
            return Cow::Borrowed(self);
        }
        let inks = Inks::of(self);
        // Black ink has a faint hue, which a file in gray cannot hold.
        let vision = if self.encoding.gray { Vision::Gray } else { Vision::Normal };
        let proof =
            |scene: &Scene| scene.recolored(&|color, role| vision.see(inks.look_of(color, role)));
        Cow::Owned(Self {
            pages: self.pages.iter().map(proof).collect(),
            finale: self.finale.as_ref().map(proof),
            delay: self.delay,
            encoding: Encoding { press_job: None, ..self.encoding.clone() },
            sheets: Vec::new(),
        })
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

/// Carries compressed parts from one small picture to the next, on one thread.
#[derive(Default)]
pub(crate) struct EncoderCache {
    bands: png::BandCache,
    pdf: pdf::PdfCache,
    svg: svg::AddressCache,
}

/// Writes a document that has passed [`preflight::check`] for `format`.
pub(crate) fn write(
    document: &Document,
    format: Format,
    out: &mut dyn Write,
    control: &Control,
    cache: Option<&mut EncoderCache>,
) -> Result<()> {
    let document =
        &*if format.holds_inks() { Cow::Borrowed(document) } else { document.on_screen() };
    let scene = &document.pages[0];
    let encoding = &document.encoding;
    match format {
        Format::Png if encoding.rgb && !encoding.gray && rgb::is_figure_sized(scene) => {
            rgb::write(scene, out, control)
        }
        Format::Png => {
            png::write(scene, encoding, out, control, cache.map(|cache| &mut cache.bands))
        }
        Format::Tiff => tiff::write(scene, encoding, out, control),
        Format::Apng | Format::Gif => {
            animation::write(document, document.last(), encoding, format, out, control)
        }
        Format::Svg => {
            let mut own = svg::AddressCache::default();
            svg::write(
                scene,
                encoding,
                out,
                control,
                cache.map_or(&mut own, |cache| &mut cache.svg),
            )
        }
        Format::Pdf => {
            let mut own = pdf::PdfCache::default();
            pdf::write(document, out, control, cache.map_or(&mut own, |cache| &mut cache.pdf))
        }
        Format::Eps => eps::write(scene, encoding, out, control),
        Format::Tikz => tikz::write(scene, encoding, out, control),
    }?;
    Ok(out.flush()?)
}
