//! A picture made of pixels, such as a logo.

use std::sync::Arc;

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use kurbo::Rect;

use crate::coloring::Color;

#[derive(Debug, Clone)]
pub(crate) struct Bitmap {
    pub pixels: Arc<RgbaImage>,
    /// The same pixels as cyan, magenta, yellow and black, if they came in the inks of the press.
    pub inks: Option<Arc<RgbaImage>>,
    /// Where it lies on the page.
    pub rect: Rect,
}

/// `pixels`, premultiplied and with that size, which is no larger than their own. Premultiplying
/// first keeps the color of clear pixels from showing along edges.
pub(crate) fn shrunk(mut pixels: RgbaImage, width: u32, height: u32) -> RgbaImage {
    for Rgba([red, green, blue, alpha]) in pixels.pixels_mut() {
        for part in [red, green, blue] {
            *part = times(*part, *alpha);
        }
    }
    imageops::resize(&pixels, width, height, FilterType::Triangle)
}

pub(crate) fn unpremultiply(pixels: &mut RgbaImage) {
    pixels.pixels_mut().for_each(|pixel| pixel.0 = straight(pixel.0));
}

/// A premultiplied pixel with its color divided by its alpha again.
pub(crate) fn straight(pixel @ [red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let divide = |part: u8| {
        ((u32::from(part) * 255 + u32::from(alpha) / 2) / u32::from(alpha)).min(255) as u8
    };
    match alpha {
        0 => Color::TRANSPARENT.to_rgba(),
        u8::MAX => pixel,
        _ => [divide(red), divide(green), divide(blue), alpha],
    }
}

/// The product of two shares of 255.
pub(crate) fn times(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}
