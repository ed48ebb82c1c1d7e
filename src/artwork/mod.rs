//! Reads a user's logo or image into plain shapes or plain pixels. Nothing else of the file reaches
//! a picture.

mod average;
mod css;
mod fonts;
mod logo;
mod paths;
mod pixels;
mod plain;
mod plate;
mod strokes;
mod svg;

use std::path::Path;
use std::sync::Arc;

pub(crate) use average::Samples;
use image::RgbaImage;
use kurbo::Size;
pub(crate) use logo::Logo;
use resvg::usvg::Tree;

use crate::coloring::{Color, Press, Vision};
use crate::error::{Error, Result};
use crate::limits;
use crate::note::Note;
use crate::words::grouped;
use crate::world::World;

/// The most groups that may lie within each other, and the most that need a layer of their own,
/// as filters and masks do. Each layer takes as long as drawing the whole file.
const DEEPEST_NESTING: u32 = 128;
const MOST_LAYERS: usize = 200;

/// The file of a logo or an image.
pub(crate) struct Encoded<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
    /// Tells it from another file of the same name.
    pub checksum: u32,
}

impl<'a> Encoded<'a> {
    pub(crate) fn read(path: &'a Path, world: &dyn World) -> Result<Self> {
        let bytes = world.read(path, limits::PICTURE_BYTES)?;
        Ok(Self { path, checksum: zlib_rs::crc32::crc32(0, &bytes), bytes })
    }
}

/// What a file holds.
pub(crate) enum Artwork {
    Pixels(pixels::Picture),
    Drawing(Box<Tree>),
}

/// Where a logo or an image is to stand.
pub(crate) struct Surroundings<'a> {
    /// The color of the text, which is a drawing's `currentColor`.
    pub text: Color,
    /// It may be transparent.
    pub background: Color,
    /// A logo gets the colors that such a viewer sees.
    pub vision: Vision,
    pub press: Option<&'a Press>,
    pub world: &'a Arc<dyn World>,
}

impl Surroundings<'_> {
    fn is_dark(&self) -> bool {
        self.background.is_dark()
    }
}

impl Artwork {
    /// With what is worth knowing about it. It keeps no more pixels along a side than `longest_side`.
    pub(crate) fn decode(
        file: &Encoded<'_>,
        longest_side: u32,
        surroundings: &Surroundings<'_>,
    ) -> Result<(Self, Vec<Note>)> {
        let (bytes, mut notes) = (&file.bytes, Vec::new());
        let artwork = if pixels::is_picture(bytes) {
            pixels::read(bytes, longest_side, surroundings.press).map(Self::Pixels)
        } else {
            svg::read(bytes, surroundings, &mut notes).map(|tree| Self::Drawing(Box::new(tree)))
        };
        Ok((artwork.map_err(|error| error.reading(file.path.display()))?, notes))
    }

    /// In its own units.
    fn size(&self) -> Size {
        match self {
            Self::Pixels(picture) => picture.size,
            Self::Drawing(tree) => svg::size_of(tree),
        }
    }

    /// In sRGB, with the `longest_side` that it was decoded with.
    pub(crate) fn into_pixels(self, longest_side: u32) -> RgbaImage {
        if let Self::Pixels(picture) = self { picture.pixels } else { self.pixels(longest_side) }
    }

    /// In sRGB, with at most `longest_side` pixels along a side.
    fn pixels(&self, longest_side: u32) -> RgbaImage {
        match self {
            Self::Pixels(picture) => average::at_most(&picture.pixels, longest_side),
            Self::Drawing(tree) => svg::rasterized(tree, longest_side),
        }
    }
}

/// The color to put behind `pixels`, if part of them would vanish on that `background`.
pub(crate) fn plate_for(pixels: &RgbaImage, background: Color) -> Option<Color> {
    plate::needed(&average::at_most(pixels, plate::SKETCH_SIDE), background)
}

fn too_intricate() -> Error {
    Error::limit(format!(
        "the drawing has over {} elements, {MOST_LAYERS} effects or {DEEPEST_NESTING} levels of groups; simplify it, or export it as PNG",
        grouped(limits::DRAWING_ELEMENTS as u64)
    ))
}
