//! Whole pictures in memory, and the true-color PNG that `image` encodes from them.

use std::io::{self, Write};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageBuffer, ImageEncoder, ImageError, Pixel};

use super::png;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::render::{Channels, Raster};
use crate::scene::Scene;
use crate::words;

/// The signature and the IHDR chunk.
const HEADER_BYTES: usize = 33;
const IEND_BYTES: usize = 12;

/// All pixels, as RGBA or as RGB.
pub(super) fn true_color(raster: &Raster<'_>, alpha: bool, control: &Control) -> Result<Vec<u8>> {
    let channels = Channels { is_gray: false, has_alpha: alpha };
    let size = raster.width * raster.height * channels.count();
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size).map_err(|_| {
        Error::limit(format!(
            "there is no {} of memory for the whole picture; write a PNG, which streams",
            words::bytes(size as u64)
        ))
    })?;
    let (bands, mut rows) = (raster.bands(), raster.color_rows());
    for band in 0..bands.count() {
        control.check()?;
        rows.draw(bands.rows(band), |row, count| {
            let start = bytes.len();
            channels.add_row(row, &mut bytes);
            let added = start..bytes.len();
            (1..count).for_each(|_| bytes.extend_from_within(added.clone()));
        });
    }
    Ok(bytes)
}

/// The scene as an RGB or an RGBA buffer of `image`.
pub(crate) fn image<P: Pixel<Subpixel = u8>>(
    scene: &Scene,
    control: &Control,
) -> Result<ImageBuffer<P, Vec<u8>>> {
    super::preflight::check_buffered(scene)?;
    let raster = Raster::new(scene, control)?;
    let bytes = true_color(&raster, P::CHANNEL_COUNT == 4, control)?;
    Ok(ImageBuffer::from_raw(raster.width as u32, raster.height as u32, bytes)
        .expect("the raster gave all its rows"))
}

/// Whether `image` encodes the scene in well under a second. It needs the whole picture in memory
/// and cannot be interrupted, so larger ones are streamed.
pub(super) fn is_figure_sized(scene: &Scene) -> bool {
    const FIGURE_PIXELS: u64 = 1 << 24;
    let (width, height) = scene.pixels();
    width * height <= FIGURE_PIXELS
}

/// Plain RGB with no color chunks, which pdfTeX embeds without encoding it again.
pub(super) fn write(scene: &Scene, out: &mut dyn Write, control: &Control) -> Result<()> {
    let raster = Raster::new(scene, control)?;
    let alpha = raster.has_alpha();
    let bytes = true_color(&raster, alpha, control)?;
    // `image` writes no resolution and no text, so those chunks come from a PNG without pixels.
    let mut empty = Vec::new();
    png::encoder(scene, &mut empty)?
        .write_header()
        .and_then(|writer| writer.finish())
        .map_err(png::failure)?;
    let spliced =
        ChunkInserter { out, passed: 0, chunks: &empty[HEADER_BYTES..empty.len() - IEND_BYTES] };
    let color = if alpha { ExtendedColorType::Rgba8 } else { ExtendedColorType::Rgb8 };
    PngEncoder::new_with_quality(spliced, CompressionType::Default, FilterType::Up)
        .write_image(&bytes, raster.width as u32, raster.height as u32, color)
        .map_err(|error| match error {
            ImageError::IoError(error) => error,
            other => io::Error::other(other),
        })?;
    control.check()
}

/// Passes a PNG on, with more chunks after its header.
struct ChunkInserter<'a> {
    out: &'a mut dyn Write,
    passed: usize,
    chunks: &'a [u8],
}

impl Write for ChunkInserter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.passed == HEADER_BYTES {
            self.out.write_all(std::mem::take(&mut self.chunks))?;
        }
        let room = if self.passed < HEADER_BYTES { HEADER_BYTES - self.passed } else { usize::MAX };
        let count = self.out.write(&bytes[..bytes.len().min(room)])?;
        self.passed += count;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
