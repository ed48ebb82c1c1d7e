//! Reads a user's logo into plain shapes or plain pixels. Nothing else of the file reaches a picture.

mod css;
mod fonts;
mod paths;
mod pixels;
mod plain;
mod plate;
mod strokes;
mod svg;

use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;
use kurbo::{Affine, Size};

use crate::coloring::{Color, Press, Vision};
use crate::error::{Error, Result};
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::scene::{Bitmap, Item, Shape};
use crate::words::grouped;
use crate::world::World;

/// The most groups that may lie within each other, and the most that need a layer of their own,
/// as filters and masks do. Each layer takes as long as drawing the whole logo.
const DEEPEST_NESTING: u32 = 128;
const MOST_LAYERS: usize = 200;

#[derive(Debug)]
pub(crate) struct Logo {
    /// In its own units.
    pub size: Size,
    art: Art,
    /// The share of its rectangle that stands out from the page.
    pub inked_share: f64,
    /// Tells it from another file of the same name.
    pub checksum: u32,
    /// What is worth knowing though nothing is amiss.
    pub notes: Vec<Note>,
}

#[derive(Debug)]
enum Art {
    Shapes(Vec<Shape>),
    /// With its [inks](Bitmap::inks), if it keeps them.
    Pixels(Arc<RgbaImage>, Option<Arc<RgbaImage>>),
}

/// What a file holds.
struct Drawing {
    size: Size,
    art: Art,
    /// A small picture of it, to see whether it shows on the page.
    sketch: RgbaImage,
}

/// Where a logo is to stand.
pub(crate) struct Surroundings<'a> {
    /// The color of the text, which is the logo's `currentColor`.
    pub text: Color,
    /// It may be transparent.
    pub background: Color,
    /// The logo gets the colors that such a viewer sees.
    pub vision: Vision,
    pub press: Option<&'a Press>,
    pub world: &'a Arc<dyn World>,
}

impl Surroundings<'_> {
    fn is_dark(&self) -> bool {
        self.background.is_dark()
    }
}

impl Logo {
    pub(crate) fn read(path: &Path, surroundings: &Surroundings<'_>) -> Result<Self> {
        let bytes = surroundings.world.read(path, limits::LOGO_BYTES)?;
        let mut notes = Vec::new();
        let read = if image::guess_format(&bytes).is_ok() {
            pixels::read(&bytes, surroundings.press)
        } else {
            svg::read(&bytes, surroundings, &mut notes)
        };
        let Drawing { mut size, mut art, mut sketch } =
            read.map_err(|error| error.reading(path.display()))?;
        if surroundings.vision != Vision::Normal {
            let see = |color: Color| surroundings.vision.see(color);
            art.recolor(see);
            recolor(&mut sketch, see);
        }
        let mut inked_share = plate::shown_share(&sketch, surroundings.background);
        if let Some(color) = plate::needed(&sketch, surroundings.background) {
            inked_share = 1.0;
            (size, art) = plate::put_under(art, size, color);
            let message = "part of the logo would vanish on the page, so it stands on a plate; to do without, give a version of it that is made for this ‹background›";
            notes.push(Note::new(NoteKind::Advice, message).about("logo"));
        }
        Ok(Self { size, art, inked_share, checksum: zlib_rs::crc32::crc32(0, &bytes), notes })
    }

    /// The logo at that size, with its top left at the origin.
    pub(crate) fn items(&self, size: Size) -> Vec<Item> {
        match &self.art {
            Art::Pixels(pixels, inks) => {
                vec![Item::Bitmap(Bitmap {
                    pixels: pixels.clone(),
                    inks: inks.clone(),
                    rect: size.to_rect(),
                })]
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
            Self::Pixels(pixels, inks) => {
                recolor(Arc::make_mut(pixels), change);
                *inks = None;
            }
        }
    }
}

fn recolor(pixels: &mut RgbaImage, change: impl Fn(Color) -> Color) {
    for image::Rgba([red, green, blue, _]) in pixels.pixels_mut() {
        [*red, *green, *blue] = change(Color::rgb(*red, *green, *blue)).to_rgb();
    }
}

fn too_intricate() -> Error {
    Error::limit(format!(
        "the logo has over {} elements, {MOST_LAYERS} effects or {DEEPEST_NESTING} levels of groups; simplify it, or export it as PNG",
        grouped(limits::LOGO_ELEMENTS as u64)
    ))
}
