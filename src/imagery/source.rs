//! The pixels that the pieces are to show.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use image::{Rgba, RgbaImage, imageops};
use kurbo::Size;

use crate::artwork::{Artwork, Encoded, Surroundings, plate_for};
use crate::coloring::Color;
use crate::error::{Error, Result};
use crate::note::Note;

/// An image keeps this many pixels along its longer side: more than it has samples, also where a page cuts it.
const LONGEST_SIDE: u32 = 1440;
/// Parts of pixels that differ by no more than this count as one color, as JPEG leaves it.
const SAME_COLOR: u8 = 6;
/// An image is cut out if this share of its edge is clear.
const CLEAR_EDGE_SHARE: f64 = 0.2;

pub(crate) struct Source {
    pub(super) pixels: RgbaImage,
    /// Its edge is all of one color, or clear, so that it can go on beyond that.
    pub has_ground: bool,
    /// What goes behind it, if some of it would vanish on the page.
    pub(super) plate: Option<Color>,
    /// Neither the page's colors nor a press had a part in it.
    pub(super) suits_any_page: bool,
    /// Tells it from another file of the same name; `None` for lettering.
    pub checksum: Option<u32>,
    /// The text, if it is lettering. That is white, on a black plate or on nothing.
    pub lettering: Option<String>,
    /// What is worth knowing though nothing is amiss.
    pub notes: Vec<Note>,
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("size", &self.size()).finish_non_exhaustive()
    }
}

impl Source {
    /// A photograph takes long to decode, so it is the `known` one if the file is the same.
    pub(crate) fn read(
        path: &Path,
        surroundings: &Surroundings<'_>,
        known: Option<&Arc<Self>>,
    ) -> Result<Arc<Self>> {
        let file = Encoded::read(path, &**surroundings.world)?;
        if let Some(known) =
            known.filter(|known| known.suits_any_page && known.checksum == Some(file.checksum))
        {
            return Ok(known.clone());
        }
        let (artwork, notes) = Artwork::decode(&file, LONGEST_SIDE, surroundings)?;
        let suits_any_page = matches!(&artwork, Artwork::Pixels(picture) if !picture.is_cmyk);
        let mut pixels = artwork.into_pixels(LONGEST_SIDE);
        if pixels.pixels().all(|pixel| pixel[3] == 0) {
            let message =
                "the image is transparent all over; check it in a viewer, and export it again";
            return Err(Error::invalid(message).reading(path.display()));
        }
        let clear = edge(&pixels).filter(|pixel| pixel[3] == 0).count();
        let is_cut_out = clear as f64 >= CLEAR_EDGE_SHARE * edge(&pixels).count() as f64;
        if is_cut_out {
            pixels = with_clear_edge(&pixels);
        }
        let corner = pixels[(0, 0)];
        let is_like_corner = |pixel: &Rgba<u8>| {
            pixel.0.into_iter().zip(corner.0).all(|(own, other)| own.abs_diff(other) <= SAME_COLOR)
        };
        let has_ground = edge(&pixels).all(is_like_corner);
        Ok(Arc::new(Self {
            has_ground,
            suits_any_page: suits_any_page && !is_cut_out,
            plate: is_cut_out.then(|| plate_for(&pixels, surroundings.background)).flatten(),
            pixels,
            checksum: Some(file.checksum),
            lettering: None,
            notes: notes.into_iter().map(|note| note.about("image")).collect(),
        }))
    }

    pub(super) fn size(&self) -> Size {
        Size::new(self.pixels.width().into(), self.pixels.height().into())
    }

    /// Whether its ground is clear, so that the page shows there.
    pub(crate) fn is_cut_out(&self) -> bool {
        self.has_ground && self.plate.is_none() && self.pixels[(0, 0)][3] == 0
    }

    /// Its width over its height.
    pub(crate) fn aspect(&self) -> f64 {
        self.size().width / self.size().height
    }
}

fn edge(pixels: &RgbaImage) -> impl Iterator<Item = &Rgba<u8>> {
    let (right, bottom) = (pixels.width() - 1, pixels.height() - 1);
    let across = (0..=right).flat_map(move |x| [(x, 0), (x, bottom)]);
    across.chain((0..=bottom).flat_map(move |y| [(0, y), (right, y)])).map(|at| &pixels[at])
}

/// What touches the edge would otherwise go on beyond it.
fn with_clear_edge(pixels: &RgbaImage) -> RgbaImage {
    let mut larger = RgbaImage::new(pixels.width() + 2, pixels.height() + 2);
    imageops::replace(&mut larger, pixels, 1, 1);
    larger
}
