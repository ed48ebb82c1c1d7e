//! TIFF: RGB, gray or CMYK in strips, compressed with LZW, which is what publishers ask for.

mod strips;

use std::io::{self, Seek, Write};

use strips::StripEncoder;
use tiff::encoder::{DirectoryEncoder, Rational, TiffEncoder, TiffKindStandard};
use tiff::tags::{PhotometricInterpretation, Tag, Type};
use tiff::{Directory, TiffError, TiffResult};

use super::ascii::ascii;
use super::inks::Inks;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::options::Encoding;
use crate::render::Raster;
use crate::scene::Scene;

const STRIP_BYTES: usize = 1 << 20;

pub(super) fn write(
    scene: &Scene,
    encoding: &Encoding,
    out: &mut dyn Write,
    control: &Control,
) -> Result<()> {
    // The encoder goes back to fill in offsets, which a pipe does not allow.
    #[cfg(not(target_family = "wasm"))]
    let mut spool = crate::file::spool();
    #[cfg(target_family = "wasm")]
    let mut spool = io::Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut spool).map_err(failure)?;
    let mut directory = encoder.image_directory().map_err(failure)?;

    // Publishers that ask for RGB get it even if the picture has no color.
    let inks = match Inks::of_pages(std::slice::from_ref(scene), encoding) {
        Inks::Gray if !encoding.gray => Inks::Rgb,
        inks => inks,
    };
    let plates = encoding.press().map(|_| strips::plates(scene, inks));
    let raster = Raster::new(plates.as_ref().map_or(scene, |[colors, _]| colors), control)?;
    let black = plates.as_ref().map(|[_, black]| Raster::new(black, control)).transpose()?;
    let strip_rows = (STRIP_BYTES / (inks.count() * raster.width)).clamp(1, raster.height);
    let worker = || {
        let mut encoder = StripEncoder::new(
            raster.color_rows(),
            black.as_ref().map(Raster::color_rows),
            inks.count(),
        );
        let height = raster.height;
        move |strip: usize| {
            Ok(encoder.encode(strip * strip_rows..height.min((strip + 1) * strip_rows)))
        }
    };
    let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
    control.in_order(raster.height.div_ceil(strip_rows), worker, |strip| {
        offsets.push(directory.write_data(&strip[..]).map_err(failure)? as u32);
        lengths.push(strip.len() as u32);
        Ok(())
    })?;
    write_tags(directory, scene, inks, strip_rows, &offsets, &lengths).map_err(failure)?;
    spool.rewind()?;
    io::copy(&mut spool, out)?;
    Ok(())
}

fn write_tags<W: Write + Seek>(
    mut directory: DirectoryEncoder<'_, W, TiffKindStandard>,
    scene: &Scene,
    inks: Inks<'_>,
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

    const HORIZONTAL: u16 = 2;
    const INCH: u16 = 2;
    let interpretation = match inks {
        Inks::Gray => PhotometricInterpretation::BlackIsZero,
        Inks::Rgb => PhotometricInterpretation::RGB,
        Inks::Press(_) | Inks::Black(_) => PhotometricInterpretation::CMYK,
    };
    for (tag, value) in [
        (Tag::Compression, LZW),
        (Tag::PhotometricInterpretation, interpretation.to_u16()),
        (Tag::SamplesPerPixel, inks.count() as u16),
        (Tag::PlanarConfiguration, 1),
        (Tag::Predictor, HORIZONTAL),
        (Tag::ResolutionUnit, INCH),
    ] {
        directory.write_tag(tag, value)?;
    }
    directory.write_tag(Tag::BitsPerSample, &[8u16; 4][..inks.count()])?;
    directory.write_tag(Tag::StripOffsets, offsets)?;
    directory.write_tag(Tag::StripByteCounts, lengths)?;
    for tag in [Tag::XResolution, Tag::YResolution] {
        directory.write_tag(tag, Rational { n: scene.units.dpi as u32, d: 1 })?;
    }
    let mut entries = Directory::empty();
    let description = scene.metadata.description.replace('×', "x");
    for (tag, text) in
        [(Tag::ImageDescription, &description), (Tag::Software, &scene.metadata.settings)]
    {
        let text = ascii(text);
        let padding = if text.len().is_multiple_of(2) { " \0" } else { "\0" };
        entries.extend([(
            tag,
            directory.write_entry_bytes(Type::ASCII, format!("{text}{padding}").as_bytes())?,
        )]);
    }
    if let Inks::Press(press) | Inks::Black(press) = inks {
        entries.extend([(
            Tag::IccProfile,
            directory.write_entry_bytes(Type::UNDEFINED, &press.profile)?,
        )]);
        if press.profile.len() % 2 == 1 {
            directory.write_data(0u8)?;
        }
    }
    directory.extend_from(&entries);
    directory.finish()
}

fn failure(error: TiffError) -> Error {
    match error {
        TiffError::IoError(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}
