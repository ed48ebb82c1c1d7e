//! Streams a PNG: bands are compressed on their own, on all threads, and joined into one stream.

mod band;
mod huffman;
mod matcher;
mod pack;

use std::io::Write;

use foldhash::HashMap;
use png::chunk::IDAT;
use png::{BitDepth, ColorType, Encoder, EncodingError, PixelDimensions, Unit};

use super::raster::{Index, Raster};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::scene::Scene;
use band::{Band, BandCompressor};
use pack::Packing;

/// The most that a workshop keeps. When it is full it starts afresh.
const WORKSHOP_BYTES: usize = 8 << 20;
const CHUNK_BYTES: usize = 1 << 18;

/// What one thread carries from picture to picture of a gallery: its compressor, and the bands
/// that it has compressed, most of which the next picture has too.
#[derive(Default)]
pub(crate) struct Workshop {
    compressor: Option<BandCompressor>,
    bands: HashMap<Vec<u16>, Band>,
    bytes: usize,
    key: Vec<u16>,
}

pub(super) fn write(
    scene: &Scene,
    out: &mut dyn Write,
    control: &Control,
    workshop: Option<&mut Workshop>,
) -> Result<()> {
    let raster = Raster::new(scene);
    let (colors, packing) = (&raster.table.colors, Packing::for_table(&raster.table));
    let mut encoder = encoder(scene, out)?;
    match packing {
        Packing::Indexed(bits) => {
            encoder.set_color(ColorType::Indexed);
            encoder.set_depth(BitDepth::from_u8(bits).unwrap_or(BitDepth::Eight));
            encoder.set_palette(
                colors.iter().flat_map(|color| &color[..3]).copied().collect::<Vec<u8>>(),
            );
            if raster.table.has_alpha() {
                encoder.set_trns(colors.iter().map(|color| color[3]).collect::<Vec<u8>>());
            }
        }
        Packing::TrueColor { alpha } => {
            encoder.set_color(if alpha { ColorType::Rgba } else { ColorType::Rgb })
        }
    }
    let mut writer = encoder.write_header().map_err(failure)?;

    // A zlib stream: its header, the bands' blocks, an empty last block, and the checksum.
    let (mut stream, mut adler) = (vec![0x78, 0x9c], 1);
    let append = |band: &Band| {
        adler = band.continue_adler(adler);
        stream.extend_from_slice(&band.blocks);
        if stream.len() >= CHUNK_BYTES {
            writer.write_chunk(IDAT, &stream).map_err(failure)?;
            stream.clear();
        }
        Ok(())
    };
    match packing {
        Packing::Indexed(_) => bands::<u8>(&raster, packing, control, workshop, append),
        Packing::TrueColor { .. } => bands::<u16>(&raster, packing, control, None, append),
    }?;
    stream.extend([0x03, 0x00]);
    stream.extend(adler.to_be_bytes());
    writer.write_chunk(IDAT, &stream).map_err(failure)?;
    writer.finish().map_err(failure)
}

fn bands<P: Index>(
    raster: &Raster<'_>,
    packing: Packing,
    control: &Control,
    workshop: Option<&mut Workshop>,
    mut append: impl FnMut(&Band) -> Result<()>,
) -> Result<()> {
    let Some(Workshop { compressor, bands, bytes, key }) = workshop else {
        let worker = || {
            let (mut rows, mut compressor) = (raster.rows::<P>(), BandCompressor::new());
            move |band: usize| Ok(compressor.compress(raster, &mut rows, band, packing))
        };
        return control.in_order(raster.band_count(), worker, |band| append(&band));
    };
    let (mut rows, compressor) =
        (raster.rows::<P>(), compressor.get_or_insert_with(BandCompressor::new));
    for index in 0..raster.band_count() {
        control.check()?;
        key.clear();
        key.push(packing.bits() as u16);
        let reusable = rows.describe(raster.band(index), key);
        if let Some(band) = bands.get(key).filter(|_| reusable) {
            append(band)?;
            continue;
        }
        let band = compressor.compress(raster, &mut rows, index, packing);
        append(&band)?;
        if reusable {
            *bytes += 2 * key.len() + band.blocks.capacity();
            if *bytes > WORKSHOP_BYTES {
                bands.clear();
                *bytes = 0;
            }
            bands.insert(key.clone(), band);
        }
    }
    Ok(())
}

/// An encoder with the scene's size, resolution and texts.
pub(super) fn encoder<W: Write>(scene: &Scene, out: W) -> Result<Encoder<'static, W>> {
    let ((width, height), per_meter) = (scene.pixels(), (scene.units.dpi / 0.0254).round() as u32);
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_meter,
        yppu: per_meter,
        unit: Unit::Meter,
    }));
    for (keyword, text) in
        [("Title", &scene.title), ("Description", &scene.description), ("Comment", &scene.settings)]
    {
        encoder.add_itxt_chunk(keyword.to_owned(), text.clone()).map_err(failure)?;
    }
    Ok(encoder)
}

pub(super) fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::IoError(error) => error.into(),
        other => std::io::Error::other(other).into(),
    }
}
