//! A logo, as plain shapes or plain pixels that show on the page.

use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;
use kurbo::{Affine, Size};

use super::{Artwork, Encoded, Surroundings, paths, plate};
use crate::coloring::{Color, Vision};
use crate::error::Result;
use crate::note::{Note, NoteKind};
use crate::scene::{Bitmap, Item, Shape};

/// No logo is kept with more pixels along a side. On A0, this many give about 300 dpi.
const LONGEST_SIDE: u32 = 2400;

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
pub(super) enum Art {
    Shapes(Vec<Shape>),
    /// With its [inks](Bitmap::inks), if it keeps them.
    Pixels(Arc<RgbaImage>, Option<Arc<RgbaImage>>),
}

impl Logo {
    pub(crate) fn read(path: &Path, surroundings: &Surroundings<'_>) -> Result<Self> {
        let file = Encoded::read(path, &**surroundings.world)?;
        let (artwork, mut notes) = Artwork::decode(&file, LONGEST_SIDE, surroundings)?;
        let (mut size, mut sketch) = (artwork.size(), artwork.pixels(plate::SKETCH_SIDE));
        let mut art = Art::of(artwork, &mut notes);
        notes = notes.into_iter().map(|note| note.about("logo")).collect();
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
        Ok(Self { size, art, inked_share, checksum: file.checksum, notes })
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
    /// A drawing stays vector if it can.
    fn of(artwork: Artwork, notes: &mut Vec<Note>) -> Self {
        let shapes = match artwork {
            Artwork::Pixels(picture) => {
                return Self::Pixels(Arc::new(picture.pixels), picture.inks.map(Arc::new));
            }
            Artwork::Drawing(ref tree) => paths::shapes(tree.root(), artwork.size().to_rect()),
        };
        shapes.map(Self::Shapes).unwrap_or_else(|feature| {
            let message = format!(
                "the logo has {feature}, so it is drawn as pixels; only paths with solid fills and strokes stay vector"
            );
            notes.push(Note::new(NoteKind::Simplified, message));
            Self::Pixels(Arc::new(artwork.pixels(LONGEST_SIDE)), None)
        })
    }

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
