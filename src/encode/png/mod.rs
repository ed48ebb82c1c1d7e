//! Streams a PNG: bands are compressed on their own, on all threads, and joined into one stream.

mod band;
mod huffman;
mod matcher;
mod pack;

use std::io::Write;

use band::{Band, BandCompressor};
use foldhash::HashMap;
use pack::{RowFormat, bits_for};
use png::chunk::IDAT;
use png::{BitDepth, ColorType, Encoder, EncodingError, PixelDimensions, Unit};

use crate::control::Control;
use crate::error::{Error, Result};
use crate::options::Encoding;
use crate::render::{Channels, IndexedRaster, IndexedRows, Raster, RasterMemory};
use crate::scene::Scene;

/// The most that a band cache keeps. When it is full it starts afresh.
const CACHE_BYTES: usize = 8 << 20;
const MM_PER_METER: f64 = 1000.0;
const CHUNK_BYTES: usize = 1 << 18;
/// Room for the pixels of a gallery's picture, so that their buffer need not grow.
const SMALL_FILE_BYTES: usize = 1 << 13;
/// A zlib stream starts with its method, deflate with a window of 32 KiB, and ends with an empty
/// last block before its checksum.
const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];

/// What one thread carries from picture to picture of a gallery: its stencils, its compressor,
/// and the bands that it has compressed, most of which the next picture has too.
#[derive(Default)]
pub(crate) struct BandCache {
    memory: RasterMemory,
    compressor: Option<BandCompressor>,
    bands: HashMap<Vec<u16>, Band>,
    bytes: usize,
    key: Vec<u16>,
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
    let append = |band: &Band| {
        adler = band.continue_adler(adler);
        stream.extend_from_slice(&band.blocks);
        if stream.len() >= CHUNK_BYTES {
            writer.write_chunk(IDAT, &stream).map_err(failure)?;
            stream.clear();
        }
        Ok(())
    };
    match (raster.as_indexed(), cache) {
        (Some(indexed), Some(cache)) => cache.indexed_bands(indexed, &format, control, append),
        (Some(indexed), None) => indexed_bands(indexed, &format, control, append),
        (None, _) => true_color_bands(&raster, channels, control, append),
    }?;
    stream.extend(LAST_BLOCK);
    stream.extend(adler.to_be_bytes());
    writer.write_chunk(IDAT, &stream).map_err(failure)?;
    writer.finish().map_err(failure)
}

fn compress_indexed(
    raster: &IndexedRaster<'_>,
    format: &RowFormat,
    rows: &mut IndexedRows<'_, u8>,
    band: usize,
    compressor: &mut BandCompressor,
) -> Band {
    rows.draw(raster.bands.rows(band), |row, count| {
        compressor.add_rows(count, |out| format.add_row(row, out))
    });
    compressor.finish()
}

fn indexed_bands(
    raster: &IndexedRaster<'_>,
    format: &RowFormat,
    control: &Control,
    mut append: impl FnMut(&Band) -> Result<()>,
) -> Result<()> {
    let worker = || {
        let (mut rows, mut compressor) = (raster.rows(), BandCompressor::new());
        move |band: usize| Ok(compress_indexed(raster, format, &mut rows, band, &mut compressor))
    };
    control.in_order(raster.bands.count(), worker, |band| append(&band))
}

fn true_color_bands(
    raster: &Raster<'_>,
    channels: Channels,
    control: &Control,
    mut append: impl FnMut(&Band) -> Result<()>,
) -> Result<()> {
    let bands = raster.bands();
    let worker = || {
        let (mut rows, mut compressor) = (raster.color_rows(), BandCompressor::new());
        move |band: usize| {
            rows.draw(bands.rows(band), |row, count| {
                compressor.add_rows(count, |out| channels.add_row(row, out))
            });
            Ok(compressor.finish())
        }
    };
    control.in_order(bands.count(), worker, |band| append(&band))
}

impl BandCache {
    /// Like [`indexed_bands`], on this thread alone, and compressing only the bands that are new.
    fn indexed_bands(
        &mut self,
        raster: &IndexedRaster<'_>,
        format: &RowFormat,
        control: &Control,
        mut append: impl FnMut(&Band) -> Result<()>,
    ) -> Result<()> {
        let Self { compressor, bands, bytes, key, .. } = self;
        let compressor = compressor.get_or_insert_with(BandCompressor::new);
        let mut rows = raster.rows();
        for index in 0..raster.bands.count() {
            control.check()?;
            key.clear();
            format.describe(key);
            let is_reusable = rows.describe(raster.bands.rows(index), key);
            if is_reusable && let Some(band) = bands.get(key) {
                append(band)?;
                continue;
            }
            let band = compress_indexed(raster, format, &mut rows, index, compressor);
            append(&band)?;
            if is_reusable {
                *bytes += size_of_val(&key[..]) + band.blocks.len();
                if *bytes > CACHE_BYTES {
                    bands.clear();
                    *bytes = 0;
                }
                bands.insert(key.clone(), band);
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
