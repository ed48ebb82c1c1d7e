//! Streams a PNG: bands are compressed on their own, on all threads, and joined into one stream.

mod band;
mod pack;
mod rows;

use std::io::Write;

use band::{Band, BandCompressor};
use pack::{RowFormat, bits_for};
use png::chunk::IDAT;
use png::{BitDepth, ColorType, Encoder, EncodingError, PixelDimensions, Unit};
use rows::FileRows;

use super::deflate::{LAST_BLOCK, ZLIB_HEADER};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::options::Encoding;
use crate::render::{Bands, Channels, Key, KeyCache, Raster, RasterMemory};
use crate::scene::Scene;

/// The most that a band cache keeps.
const CACHE_BYTES: usize = 8 << 20;
const MM_PER_METER: f64 = 1000.0;
const CHUNK_BYTES: usize = 1 << 18;
/// Room for the pixels of a gallery's picture, so that their buffer need not grow.
const SMALL_FILE_BYTES: usize = 1 << 13;

/// What one thread carries from picture to picture of a gallery: its stencils, its compressor,
/// and the bands that it has compressed, most of which the next picture has too.
pub(super) struct BandCache {
    memory: RasterMemory,
    compressor: BandCompressor,
    bands: KeyCache<Band>,
    key: Key,
}

impl Default for BandCache {
    fn default() -> Self {
        Self {
            memory: RasterMemory::default(),
            compressor: BandCompressor::new(),
            bands: KeyCache::new(CACHE_BYTES),
            key: Key::default(),
        }
    }
}

pub(super) fn write(
    scene: &Scene,
    encoding: &Encoding,
    out: &mut dyn Write,
    control: &Control,
    mut cache: Option<&mut BandCache>,
) -> Result<()> {
    let raster =
        Raster::with_memory(scene, control, cache.as_mut().map(|cache| &mut cache.memory))?;
    let mut encoder = encoder(scene, out)?;
    let channels = Channels { is_gray: encoding.gray, has_alpha: raster.has_alpha() };
    let format = match raster.as_indexed().map(|indexed| indexed.table.colors()) {
        Some(colors) if !encoding.rgb && !encoding.gray => {
            let bits = bits_for(colors.len());
            encoder.set_color(ColorType::Indexed);
            encoder.set_depth(BitDepth::from_u8(bits).unwrap_or(BitDepth::Eight));
            encoder.set_palette(
                colors.iter().flat_map(|color| &color[..3]).copied().collect::<Vec<u8>>(),
            );
            if raster.has_alpha() {
                encoder.set_trns(colors.iter().map(|color| color[3]).collect::<Vec<u8>>());
            }
            RowFormat::Indexes { bits }
        }
        colors => {
            encoder.set_color(color_type(channels));
            RowFormat::of_colors(colors.unwrap_or_default(), channels)
        }
    };
    let mut writer = encoder.write_header().map_err(failure)?;

    let mut stream = Vec::with_capacity(SMALL_FILE_BYTES);
    stream.extend(ZLIB_HEADER);
    let mut adler = 1;
    let mut append = |band: &Band| {
        adler = band.continue_adler(adler);
        stream.extend_from_slice(&band.blocks);
        if stream.len() >= CHUNK_BYTES {
            writer.write_chunk(IDAT, &stream).map_err(failure)?;
            stream.clear();
        }
        Ok(())
    };
    let (bands, rows) = (raster.bands(), || FileRows::new(&raster, &format, channels));
    if let Some(cache) = cache {
        cache.for_each_band(bands, rows(), control, append)?;
    } else {
        let worker = || {
            let (mut rows, mut compressor) = (rows(), BandCompressor::new());
            move |band: usize| Ok(rows.compress(bands.rows(band), &mut compressor))
        };
        control.in_order(bands.count(), worker, |band| append(&band))?;
    }
    stream.extend(LAST_BLOCK);
    stream.extend(adler.to_be_bytes());
    writer.write_chunk(IDAT, &stream).map_err(failure)?;
    writer.finish().map_err(failure)
}

impl BandCache {
    /// Hands each band to `append`. It works on this thread alone, and compresses only those that are new.
    fn for_each_band(
        &mut self,
        bands: Bands,
        mut rows: FileRows<'_>,
        control: &Control,
        mut append: impl FnMut(&Band) -> Result<()>,
    ) -> Result<()> {
        for ys in (0..bands.count()).map(|band| bands.rows(band)) {
            control.check()?;
            let is_reusable = rows.describe(ys.clone(), &mut self.key);
            if is_reusable && let Some(band) = self.bands.get(&self.key) {
                append(band)?;
                continue;
            }
            let band = rows.compress(ys, &mut self.compressor);
            append(&band)?;
            if is_reusable {
                let bytes = band.blocks.len();
                self.bands.insert(self.key.clone(), band, bytes);
            }
        }
        Ok(())
    }
}

/// An encoder with the scene's size, resolution and texts.
pub(super) fn encoder<W: Write>(scene: &Scene, out: W) -> Result<Encoder<'static, W>> {
    let ((width, height), per_meter) =
        (scene.pixels(), scene.units.mm(MM_PER_METER).round() as u32);
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_meter,
        yppu: per_meter,
        unit: Unit::Meter,
    }));
    for (keyword, text) in [
        ("Title", &scene.metadata.title),
        ("Description", &scene.metadata.description),
        ("Comment", &scene.metadata.settings),
    ] {
        encoder.add_itxt_chunk(keyword.to_owned(), text.clone()).map_err(failure)?;
    }
    Ok(encoder)
}

pub(super) fn color_type(channels: Channels) -> ColorType {
    match (channels.is_gray, channels.has_alpha) {
        (true, false) => ColorType::Grayscale,
        (true, true) => ColorType::GrayscaleAlpha,
        (false, false) => ColorType::Rgb,
        (false, true) => ColorType::Rgba,
    }
}

pub(super) fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::IoError(error) => error.into(),
        other => std::io::Error::other(other).into(),
    }
}
