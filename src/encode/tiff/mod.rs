//! TIFF: RGB in strips, compressed with LZW, which is what publishers ask for.

use std::io::{self, Seek, Write};

use tiff::encoder::compression::{CompressionAlgorithm, Lzw};
use tiff::encoder::{DirectoryEncoder, Rational, TiffEncoder, TiffKindStandard};
use tiff::tags::{Tag, Type};
use tiff::{Directory, TiffError, TiffResult};

use super::ascii::ascii;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::render::{Raster, on_white};
use crate::scene::Scene;

const STRIP_BYTES: usize = 1 << 20;

pub(super) fn write(scene: &Scene, out: &mut dyn Write, control: &Control) -> Result<()> {
    // The encoder goes back to fill in offsets, which a pipe does not allow.
    let mut spool = tempfile::spooled_tempfile(16 << 20);
    let mut encoder = TiffEncoder::new(&mut spool).map_err(failure)?;
    let mut directory = encoder.image_directory().map_err(failure)?;

    let raster = Raster::new(scene, control)?;
    let strip_rows = (STRIP_BYTES / (3 * raster.width)).clamp(1, raster.height);
    let worker = || {
        let (mut rows, height) = (raster.color_rows(), raster.height);
        move |strip: usize| {
            let (mut plain, mut packed) = (Vec::new(), Vec::new());
            rows.draw(strip * strip_rows..height.min((strip + 1) * strip_rows), |row, count| {
                let start = plain.len();
                // The horizontal predictor: each pixel less the one to its left.
                let mut left = [0u8; 3];
                plain.extend(row.iter().flat_map(|&pixel| {
                    let color = on_white(pixel);
                    let before = std::mem::replace(&mut left, color);
                    [0, 1, 2].map(|part| color[part].wrapping_sub(before[part]))
                }));
                (1..count).for_each(|_| plain.extend_from_within(start..start + 3 * row.len()));
            });
            Lzw.write_to(&mut packed, &plain)?;
            Ok(packed)
        }
    };
    let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
    control.in_order(raster.height.div_ceil(strip_rows), worker, |strip| {
        offsets.push(directory.write_data(&strip[..]).map_err(failure)? as u32);
        lengths.push(strip.len() as u32);
        Ok(())
    })?;
    write_tags(directory, scene, strip_rows, &offsets, &lengths).map_err(failure)?;
    spool.rewind()?;
    io::copy(&mut spool, out)?;
    Ok(())
}

fn write_tags<W: Write + Seek>(
    mut directory: DirectoryEncoder<'_, W, TiffKindStandard>,
    scene: &Scene,
    strip_rows: usize,
    offsets: &[u32],
    lengths: &[u32],
) -> TiffResult<()> {
    let (width, height) = scene.pixels();
    // The values of tags must start on even offsets.
    if lengths.iter().sum::<u32>() % 2 == 1 {
        directory.write_data(0u8)?;
    }

    for (tag, value) in [
        (Tag::ImageWidth, width),
        (Tag::ImageLength, height),
        (Tag::RowsPerStrip, strip_rows as u64),
    ] {
        directory.write_tag(tag, value as u32)?;
    }
    const LZW: u16 = 5;
    const RGB: u16 = 2;
    const HORIZONTAL: u16 = 2;
    const INCH: u16 = 2;
    for (tag, value) in [
        (Tag::Compression, LZW),
        (Tag::PhotometricInterpretation, RGB),
        (Tag::SamplesPerPixel, 3),
        (Tag::PlanarConfiguration, 1),
        (Tag::Predictor, HORIZONTAL),
        (Tag::ResolutionUnit, INCH),
    ] {
        directory.write_tag(tag, value)?;
    }
    directory.write_tag(Tag::BitsPerSample, &[8u16; 3][..])?;
    directory.write_tag(Tag::StripOffsets, offsets)?;
    directory.write_tag(Tag::StripByteCounts, lengths)?;
    for tag in [Tag::XResolution, Tag::YResolution] {
        directory.write_tag(tag, Rational { n: scene.units.dpi as u32, d: 1 })?;
    }
    let mut texts = Directory::empty();
    let description = scene.metadata.description.replace('×', "x");
    for (tag, text) in
        [(Tag::ImageDescription, &description), (Tag::Software, &scene.metadata.settings)]
    {
        let text = ascii(text);
        let padding = if text.len().is_multiple_of(2) { " \0" } else { "\0" };
        texts.extend([(
            tag,
            directory.write_entry_bytes(Type::ASCII, format!("{text}{padding}").as_bytes())?,
        )]);
    }
    directory.extend_from(&texts);
    directory.finish()
}

fn failure(error: TiffError) -> Error {
    match error {
        TiffError::IoError(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}
