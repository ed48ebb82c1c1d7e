//! Logos in PNG and JPEG: upright, whole, and in sRGB.

use std::io::Cursor;
use std::sync::Arc;

use image::buffer::ConvertBuffer;
use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, RgbImage, RgbaImage, imageops};
use kurbo::Size;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Art, Drawing, plate};
use crate::coloring::{PictureProfile, Press};
use crate::error::{Error, Result};
use crate::limits;
use crate::scene::{shrunk, unpremultiply};
use crate::words::grouped;

/// No logo is kept with more pixels along a side. On A0, this many give about 300 dpi.
pub(super) const LONGEST_SIDE: u32 = 2400;

/// It is asked before a picture of so many pixels is decoded.
type PixelGuard<'a> = &'a dyn Fn(u64) -> Result<()>;

/// A picture in its own colors.
struct Decoded {
    /// Its four channels are inks if it `is_cmyk`.
    samples: RgbaImage,
    is_cmyk: bool,
    profile: Option<PictureProfile>,
    /// It is in the inks of the press that it will be printed on.
    is_for_press: bool,
}

pub(super) fn read(bytes: &[u8], press: Option<&Press>) -> Result<Drawing> {
    let mut decoded = decode(bytes, press, &check_pixel_count)?;
    let size = Size::new(decoded.samples.width().into(), decoded.samples.height().into());
    decoded.samples = at_most(decoded.samples, LONGEST_SIDE, decoded.is_cmyk);
    let inks = decoded.is_for_press.then(|| Arc::new(decoded.samples.clone()));
    let pixels = decoded.into_srgb()?;
    let sketch = at_most(pixels.clone(), plate::SKETCH_SIDE, false);
    Ok(Drawing { size, art: Art::Pixels(Arc::new(pixels), inks), sketch })
}

/// The same picture as a PNG that resvg draws rightly. It knows no profiles, and leaves out a damaged picture.
pub(super) fn as_plain_png(
    bytes: &[u8],
    press: Option<&Press>,
    guard: PixelGuard<'_>,
) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::NoFilter);
    decode(bytes, press, guard)?.into_srgb()?.write_with_encoder(encoder).map_err(broken)?;
    Ok(png)
}

fn at_most(samples: RgbaImage, side: u32, is_cmyk: bool) -> RgbaImage {
    let size = Size::new(samples.width().into(), samples.height().into());
    if size.max_side() <= side.into() {
        return samples;
    }
    let small = (size * f64::from(side) / size.max_side()).ceil();
    let (width, height) = (small.width as u32, small.height as u32);
    if is_cmyk {
        return imageops::resize(&samples, width, height, imageops::FilterType::Triangle);
    }
    let mut pixels = shrunk(samples, width, height);
    unpremultiply(&mut pixels);
    pixels
}

fn decode(bytes: &[u8], press: Option<&Press>, guard: PixelGuard<'_>) -> Result<Decoded> {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => decode_png(bytes, guard),
        Ok(ImageFormat::Jpeg) => decode_jpeg(bytes, press, guard),
        _ => Err(Error::invalid(
            "a logo, and any picture within it, must be SVG, PNG or JPEG; convert it to one of those",
        )),
    }
}

fn decode_png(bytes: &[u8], guard: PixelGuard<'_>) -> Result<Decoded> {
    let mut decoder = PngDecoder::new(Cursor::new(bytes)).map_err(broken)?;
    let (width, height) = decoder.dimensions();
    guard(u64::from(width) * u64::from(height))?;
    let profile = PictureProfile::of_png(
        png::Decoder::new(Cursor::new(bytes)).read_info().map_err(broken)?.info(),
    )?;
    let orientation = decoder.orientation().map_err(broken)?;
    let samples = upright(DynamicImage::from_decoder(decoder).map_err(broken)?, orientation);
    Ok(Decoded { samples, is_cmyk: false, profile, is_for_press: false })
}

/// `image` would turn inks into RGB without their profile, and draw half of a picture.
fn decode_jpeg(bytes: &[u8], press: Option<&Press>, guard: PixelGuard<'_>) -> Result<Decoded> {
    let largest = usize::from(u16::MAX);
    let options = DecoderOptions::default().set_max_width(largest).set_max_height(largest);
    // resvg reads through a `Cursor` too, so the decoder is in the binary only once.
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(broken)?;
    let (width, height) =
        decoder.dimensions().map_or((0, 0), |(width, height)| (width as u32, height as u32));
    guard(u64::from(width) * u64::from(height))?;
    let space = match decoder.input_colorspace() {
        Some(ColorSpace::CMYK | ColorSpace::YCCK) => ColorSpace::CMYK,
        Some(ColorSpace::Luma) => ColorSpace::Luma,
        _ => ColorSpace::RGB,
    };
    decoder.set_options(options.set_strict_mode(true).jpeg_set_out_colorspace(space));
    let mut data = decoder.decode().map_err(broken)?;
    let image = match space {
        ColorSpace::CMYK => {
            // JPEG stores how much of each ink is absent.
            data.iter_mut().for_each(|sample| *sample = u8::MAX - *sample);
            RgbaImage::from_raw(width, height, data).map(DynamicImage::from)
        }
        ColorSpace::Luma => GrayImage::from_raw(width, height, data).map(DynamicImage::from),
        _ => RgbImage::from_raw(width, height, data).map(DynamicImage::from),
    };
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let samples = upright(
        image.ok_or_else(|| broken("it has too few pixels"))?,
        orientation.unwrap_or(Orientation::NoTransforms),
    );

    let is_cmyk = space == ColorSpace::CMYK;
    let press = press.filter(|_| is_cmyk);
    // Inks without a profile are meant for whichever press prints them.
    let icc = decoder.icc_profile().or_else(|| press.map(|press| press.profile.clone()));
    let is_for_press = press.zip(icc.as_ref()).is_some_and(|(press, icc)| press.has_profile(icc));
    let profile = icc.map(|icc| PictureProfile::from_icc(&icc)).transpose()?;
    Ok(Decoded { samples, is_cmyk, profile, is_for_press })
}

fn upright(mut image: DynamicImage, orientation: Orientation) -> RgbaImage {
    image.apply_orientation(orientation);
    match image {
        // This is compiled here, and so is optimized where `image` itself is not.
        DynamicImage::ImageRgb8(opaque) => opaque.convert(),
        other => other.into_rgba8(),
    }
}

impl Decoded {
    fn into_srgb(mut self) -> Result<RgbaImage> {
        // Like other programs, this ignores a profile for another kind of color.
        match self.profile.filter(|profile| profile.is_cmyk() == self.is_cmyk) {
            Some(profile) => profile.convert(self.samples.as_chunks_mut().0)?,
            None if self.is_cmyk => {
                return Err(Error::invalid(
                    "the picture is CMYK without a profile, so its colors are not known; export it as sRGB, or name its press with ‹+cmyk›",
                ));
            }
            None => {}
        }
        Ok(self.samples)
    }
}

pub(super) fn check_pixel_count(count: u64) -> Result<()> {
    if count <= limits::LOGO_PIXELS {
        return Ok(());
    }
    Err(Error::limit(format!(
        "the logo has {} pixels, and the limit is {}; scale it down",
        grouped(count),
        grouped(limits::LOGO_PIXELS)
    )))
}

pub(super) fn broken(error: impl ToString) -> Error {
    Error::invalid(format!(
        "the picture is damaged or cut short ({}); export it again",
        error.to_string().trim_end()
    ))
}
