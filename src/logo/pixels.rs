//! Logos in PNG and JPEG.

use std::io::Cursor;
use std::sync::Arc;

use image::buffer::ConvertBuffer;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use kurbo::Size;

use super::Art;
use crate::error::{Error, Result};
use crate::limits;
use crate::scene::{shrunk, unpremultiply};
use crate::words::grouped;

/// No logo is kept with more pixels along a side. On A0, this many give about 300 dpi.
pub(super) const LONGEST_SIDE: u32 = 2400;

pub(super) fn read(bytes: &[u8]) -> Result<(Size, Art)> {
    let mut decoder = decoder(bytes)?;
    check_pixel_count(pixel_count(&decoder))?;
    let orientation = decoder.orientation().map_err(broken)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(broken)?;
    image.apply_orientation(orientation);
    let size = Size::new(image.width().into(), image.height().into());
    let mut pixels = match image {
        // This is compiled here, and so is optimized where `image` itself is not.
        DynamicImage::ImageRgb8(opaque) => opaque.convert(),
        other => other.into_rgba8(),
    };
    if size.max_side() > LONGEST_SIDE.into() {
        let small = (size * f64::from(LONGEST_SIDE) / size.max_side()).ceil();
        pixels = shrunk(pixels, small.width as u32, small.height as u32);
        unpremultiply(&mut pixels);
    }
    Ok((size, Art::Pixels(Arc::new(pixels))))
}

/// A decoder that has read only the header.
pub(super) fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder + '_> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    if !matches!(reader.format(), Some(ImageFormat::Png | ImageFormat::Jpeg)) {
        return Err(Error::invalid(
            "a logo, and any picture within it, must be SVG, PNG or JPEG; convert it to one of those",
        ));
    }
    reader.into_decoder().map_err(broken)
}

pub(super) fn pixel_count(decoder: &impl ImageDecoder) -> u64 {
    let (width, height) = decoder.dimensions();
    u64::from(width) * u64::from(height)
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

pub(super) fn broken(error: ImageError) -> Error {
    Error::invalid(format!(
        "the picture is damaged ({}); export it again",
        error.to_string().trim_end()
    ))
}
