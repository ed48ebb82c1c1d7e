//! Whole pictures in memory, and the true-color PNG that `image` encodes from them.

use std::io::{self, Write};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageBuffer, ImageEncoder, ImageError, Pixel};

use super::png;
use super::raster::{Raster, Table};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::scene::Scene;
use crate::words;

/// The signature and the IHDR chunk.
const HEADER_BYTES: usize = 33;
const IEND_BYTES: usize = 12;

/// All pixels, each as `convert` makes its `N` bytes from the table of colors.
pub(super) fn pixels<const N: usize>(
    raster: &Raster<'_>,
    control: &Control,
    convert: impl Fn(&Table) -> Vec<[u8; N]>,
) -> Result<Vec<u8>> {
    let (colors, mut bytes, size) =
        (convert(&raster.table), Vec::new(), raster.width * raster.height * N);
    bytes.try_reserve_exact(size).map_err(|_| {
        Error::limit(format!("there is no {} of memory for the whole picture; write a PNG without --rgb, which streams", words::bytes(size as u64)))
    })?;
    let mut rows = raster.rows::<u16>();
    for band in 0..raster.band_count() {
        control.check()?;
        rows.draw(raster.band(band), |row, count| {
            let start = bytes.len();
            bytes.extend(row.iter().flat_map(|&index| colors[usize::from(index)]));
            for _ in 1..count {
                bytes.extend_from_within(start..start + row.len() * N);
            }
        });
    }
    Ok(bytes)
}

/// RGBA if the picture has transparency, and otherwise RGB.
pub(super) fn true_color(raster: &Raster<'_>, alpha: bool, control: &Control) -> Result<Vec<u8>> {
    if alpha {
        pixels(raster, control, |table| table.colors.clone())
    } else {
        pixels(raster, control, Table::on_white)
    }
}

/// The scene as an RGB or an RGBA buffer of `image`.
pub(crate) fn image<P: Pixel<Subpixel = u8>>(
    scene: &Scene,
    control: &Control,
) -> Result<ImageBuffer<P, Vec<u8>>> {
    super::preflight::check_buffered(scene)?;
    let raster = Raster::new(scene);
    let bytes = true_color(&raster, P::CHANNEL_COUNT == 4, control)?;
    Ok(ImageBuffer::from_raw(raster.width as u32, raster.height as u32, bytes)
        .expect("the raster gave all its rows"))
}

/// Plain RGB with no color chunks, which pdfTeX embeds without encoding it again.
pub(super) fn write(scene: &Scene, out: &mut dyn Write, control: &Control) -> Result<()> {
    let raster = Raster::new(scene);
    let alpha = raster.table.has_alpha();
    let bytes = true_color(&raster, alpha, control)?;
    // `image` writes no resolution and no text, so those chunks come from a PNG without pixels.
    let mut empty = Vec::new();
    png::encoder(scene, &mut empty)?
        .write_header()
        .and_then(|writer| writer.finish())
        .map_err(png::failure)?;
    let spliced = Splice { out, passed: 0, chunks: &empty[HEADER_BYTES..empty.len() - IEND_BYTES] };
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
struct Splice<'a> {
    out: &'a mut dyn Write,
    passed: usize,
    chunks: &'a [u8],
}

impl Write for Splice<'_> {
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
