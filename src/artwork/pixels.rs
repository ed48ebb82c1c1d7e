//! Pictures in PNG, JPEG and WebP: upright, whole, and in sRGB.

use std::io::Cursor;
// resvg reads through this too, so the module has the decoder only once. `ZCursor` is quicker.
#[cfg(target_family = "wasm")]
use std::io::Cursor as JpegInput;

use image::buffer::ConvertBuffer;
use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, RgbImage, RgbaImage};
use image_webp::WebPDecoder;
use kurbo::Size;
use zune_jpeg::JpegDecoder;
#[cfg(not(target_family = "wasm"))]
use zune_jpeg::zune_core::bytestream::ZCursor as JpegInput;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::average::Samples;
use crate::coloring::{PictureProfile, Press};
use crate::error::{Error, Result};
use crate::limits;
use crate::words::grouped;

/// What phones' HEIC files, and AVIF files, have after their first four bytes.
const MEDIA_BOX: &[u8] = b"ftyp";
const TOO_FEW_PIXELS: &str = "it has too few pixels";

/// It is asked before a picture of so many pixels is decoded.
type PixelGuard<'a> = &'a dyn Fn(u64) -> Result<()>;

pub(crate) struct Picture {
    /// That of the file, which may have had more pixels.
    pub(super) size: Size,
    pub(super) pixels: RgbaImage,
    /// The same pixels in the inks of the press, if they came in those.
    pub(super) inks: Option<RgbaImage>,
    /// Its colors may then depend on the press.
    pub is_cmyk: bool,
}

/// A picture as its file has it.
struct Decoded {
    /// Its four channels are inks if it `is_cmyk`.
    samples: DynamicImage,
    orientation: Option<Orientation>,
    is_cmyk: bool,
    profile: Option<PictureProfile>,
    /// It is in the inks of the press that it will be printed on.
    is_for_press: bool,
}

/// Whether the file has pixels, in any format.
pub(super) fn is_picture(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok() || bytes.get(4..8) == Some(MEDIA_BOX)
}

pub(super) fn read(bytes: &[u8], longest_side: u32, press: Option<&Press>) -> Result<Picture> {
    let guard = |count: u64| check_pixel_count(count, limits::PICTURE_PIXELS);
    decode(bytes, press, &guard)?.into_picture(longest_side)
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
    let picture = decode(bytes, press, guard)?.into_picture(u32::MAX)?;
    picture.pixels.write_with_encoder(encoder).map_err(broken)?;
    Ok(png)
}

fn decode(bytes: &[u8], press: Option<&Press>, guard: PixelGuard<'_>) -> Result<Decoded> {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => decode_png(bytes, guard),
        Ok(ImageFormat::Jpeg) => decode_jpeg(bytes, press, guard),
        Ok(ImageFormat::WebP) => decode_webp(bytes, guard),
        _ => Err(Error::invalid(
            "the picture, and any within it, must be SVG, PNG, JPEG or WebP; convert it to one of those",
        )),
    }
}

fn decode_png(bytes: &[u8], guard: PixelGuard<'_>) -> Result<Decoded> {
    let mut decoder = PngDecoder::new(Cursor::new(bytes)).map_err(broken)?;
    let (width, height) = decoder.dimensions();
    guard(u64::from(width) * u64::from(height))?;
    // The other formats cannot be longer.
    if width.max(height) > limits::PICTURE_SIDE {
        return Err(Error::limit(format!(
            "the picture has {} pixels along a side, and the limit is {}; scale it down",
            grouped(width.max(height).into()),
            grouped(limits::PICTURE_SIDE.into())
        )));
    }
    let profile = PictureProfile::of_png(
        png::Decoder::new(Cursor::new(bytes)).read_info().map_err(broken)?.info(),
    )?;
    let orientation = Some(decoder.orientation().map_err(broken)?);
    let samples = DynamicImage::from_decoder(decoder).map_err(broken)?;
    Ok(Decoded { samples, orientation, is_cmyk: false, profile, is_for_press: false })
}

/// Of an animation, the first frame.
fn decode_webp(bytes: &[u8], guard: PixelGuard<'_>) -> Result<Decoded> {
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(broken)?;
    decoder.set_memory_limit(bytes.len());
    let (width, height) = decoder.dimensions();
    guard(u64::from(width) * u64::from(height))?;
    let mut data = vec![0; decoder.output_buffer_size().ok_or_else(|| broken("it is too large"))?];
    decoder.read_image(&mut data).map_err(broken)?;
    let samples = match decoder.has_alpha() {
        true => RgbaImage::from_raw(width, height, data).map(DynamicImage::from),
        false => RgbImage::from_raw(width, height, data).map(DynamicImage::from),
    };
    let (exif, icc) = (decoder.exif_metadata(), decoder.icc_profile());
    // Some programs keep the name that JPEG has before this data.
    let orientation_in = |exif: Vec<u8>| {
        Orientation::from_exif_chunk(exif.strip_prefix(b"Exif\0\0").unwrap_or(&exif))
    };
    Ok(Decoded {
        samples: samples.ok_or_else(|| broken(TOO_FEW_PIXELS))?,
        orientation: exif.map_err(broken)?.and_then(orientation_in),
        is_cmyk: false,
        profile: icc.map_err(broken)?.map(|icc| PictureProfile::from_icc(&icc)).transpose()?,
        is_for_press: false,
    })
}

/// `image` would turn inks into RGB without their profile, and draw half of a picture.
fn decode_jpeg(bytes: &[u8], press: Option<&Press>, guard: PixelGuard<'_>) -> Result<Decoded> {
    let largest = usize::from(u16::MAX);
    let options = DecoderOptions::default().set_max_width(largest).set_max_height(largest);
    let mut decoder = JpegDecoder::new_with_options(JpegInput::new(bytes), options);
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
    // The system gives zeros for nothing, where the decoder would write them.
    let mut data = vec![0; width as usize * height as usize * space.num_components()];
    decoder.decode_into(&mut data).map_err(broken)?;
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
    let samples = image.ok_or_else(|| broken(TOO_FEW_PIXELS))?;

    let is_cmyk = space == ColorSpace::CMYK;
    let press = press.filter(|_| is_cmyk);
    // Inks without a profile are meant for whichever press prints them.
    let icc = decoder.icc_profile().or_else(|| press.map(|press| press.profile.clone()));
    let is_for_press = press.zip(icc.as_ref()).is_some_and(|(press, icc)| press.has_profile(icc));
    let profile = icc.map(|icc| PictureProfile::from_icc(&icc)).transpose()?;
    Ok(Decoded { samples, orientation, is_cmyk, profile, is_for_press })
}

impl Decoded {
    /// It shrinks first, so that a large picture is in memory only once.
    fn into_picture(self, longest_side: u32) -> Result<Picture> {
        let size = Size::new(self.samples.width().into(), self.samples.height().into());
        if size.is_zero_area() {
            return Err(broken(TOO_FEW_PIXELS));
        }
        let small = shrunk(self.samples, longest_side, self.is_cmyk);
        let mut upright = DynamicImage::from(small);
        let width = upright.width();
        self.orientation.into_iter().for_each(|turn| upright.apply_orientation(turn));
        let size = if upright.width() == width { size } else { Size::new(size.height, size.width) };
        let mut pixels = upright.into_rgba8();
        let inks = self.is_for_press.then(|| pixels.clone());
        // Like other programs, this ignores a profile for another kind of color.
        match self.profile.filter(|profile| profile.is_cmyk() == self.is_cmyk) {
            Some(profile) => profile.convert(pixels.as_chunks_mut().0)?,
            None if self.is_cmyk => {
                return Err(Error::invalid(
                    "the picture is CMYK without a profile, so its colors are not known; export it as sRGB, or name its press with ‹+cmyk›",
                ));
            }
            None => {}
        }
        Ok(Picture { size, pixels, inks, is_cmyk: self.is_cmyk })
    }
}

/// With four parts a pixel, and at most `longest_side` pixels along a side.
fn shrunk(samples: DynamicImage, longest_side: u32, is_cmyk: bool) -> RgbaImage {
    let width = samples.width() as usize;
    let with_alpha = match samples {
        DynamicImage::ImageRgb8(colors) => {
            return Samples { pixels: colors.as_chunks().0, width, has_alpha: false }
                .shrunk(longest_side, |[red, green, blue]| [red, green, blue, u8::MAX]);
        }
        DynamicImage::ImageLuma8(grays) => {
            return Samples { pixels: grays.as_chunks().0, width, has_alpha: false }
                .shrunk(longest_side, |[gray]| [gray, gray, gray, u8::MAX]);
        }
        // This is compiled here, and so is optimized where `image` itself is not.
        DynamicImage::ImageRgb16(deep) => deep.convert(),
        other => other.into_rgba8(),
    };
    let samples = Samples::of(&with_alpha);
    Samples { has_alpha: samples.has_alpha && !is_cmyk, ..samples }
        .shrunk(longest_side, |pixel| pixel)
}

pub(super) fn check_pixel_count(count: u64, limit: u64) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::limit(format!(
        "the picture has {} pixels, and the limit is {}; scale it down",
        grouped(count),
        grouped(limit)
    )))
}

pub(super) fn broken(error: impl ToString) -> Error {
    Error::invalid(format!(
        "the picture is damaged or cut short ({}); export it again",
        error.to_string().trim_end()
    ))
}
