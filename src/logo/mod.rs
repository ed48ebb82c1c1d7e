//! Reads a user's logo into plain shapes or plain pixels. Nothing else of the file reaches a picture.

mod fonts;
mod paths;
mod pixels;
mod svg;

use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;
use kurbo::{Affine, Size};

use crate::coloring::{Color, Vision};
use crate::error::Result;
use crate::limits;
use crate::note::Note;
use crate::scene::{Bitmap, Item, Shape};
use crate::world::World;

#[derive(Debug)]
pub(crate) struct Logo {
    /// In its own units.
    pub size: Size,
    art: Art,
    /// Tells it from another file of the same name.
    pub checksum: u32,
    /// What is worth knowing though nothing is amiss.
    pub notes: Vec<Note>,
}

#[derive(Debug)]
enum Art {
    Shapes(Vec<Shape>),
    Pixels(Arc<RgbaImage>),
}

impl Logo {
    /// Its colors are those that a viewer with `vision` sees.
    pub(crate) fn read(path: &Path, vision: Vision, world: &Arc<dyn World>) -> Result<Self> {
        let bytes = world.read(path, limits::LOGO_BYTES)?;
        let mut notes = Vec::new();
        let read = if image::guess_format(&bytes).is_ok() {
            pixels::read(&bytes)
        } else {
            svg::read(&bytes, world, &mut notes)
        };
        let (size, mut art) = read.map_err(|error| error.reading(path.display()))?;
        if vision != Vision::Normal {
            art.recolor(|color| vision.see(color));
        }
        Ok(Self { size, art, checksum: zlib_rs::crc32::crc32(0, &bytes), notes })
    }

    /// The logo at that size, with its top left at the origin.
    pub(crate) fn items(&self, size: Size) -> Vec<Item> {
        match &self.art {
            Art::Pixels(pixels) => {
                vec![Item::Bitmap(Bitmap { pixels: pixels.clone(), rect: size.to_rect() })]
            }
            Art::Shapes(shapes) => {
                let scale = Affine::scale(size.width / self.size.width);
                shapes
                    .iter()
                    .map(|shape| Item::Shape(Shape { path: scale * &shape.path, ..*shape }))
                    .collect()
            }
        }
    }
}

impl Art {
    fn recolor(&mut self, change: impl Fn(Color) -> Color) {
        match self {
            Self::Shapes(shapes) => {
                shapes.iter_mut().for_each(|shape| shape.paint.fill = shape.paint.fill.map(&change))
            }
            Self::Pixels(pixels) => {
                for image::Rgba([red, green, blue, _]) in Arc::make_mut(pixels).pixels_mut() {
                    [*red, *green, *blue] = change(Color::rgb(*red, *green, *blue)).to_rgb();
                }
            }
        }
    }
}
