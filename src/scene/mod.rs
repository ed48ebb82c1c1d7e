//! The display list: what is drawn where, with every decision made.
//!
//! Lengths are pixels at the scene's resolution, from the top left of the page.

mod bitmap;
mod block;
mod chart;
mod colors;
mod geometry;
mod grid;
mod item;
mod mosaic;
mod scale;
mod units;

use std::sync::Arc;

pub(crate) use bitmap::{Bitmap, shrunk, straight, times, unpremultiply};
pub(crate) use block::{BLOCK_ORDER, BLOCK_SIDE, Block, BlockId, blocks_of, cells_of, set_bits};
pub(crate) use chart::{Chart, Landmarks};
pub(crate) use geometry::{
    CURVE_TOLERANCE, QUARTER_CIRCLE_HANDLE, add_line, add_polygon, clipped, corners, disk_path,
    grow, l_corners, l_path, piece_loops, rect_at, rect_path, ring_path, sides,
};
pub(crate) use grid::{
    BARE, CellGrid, ColorIndex, DEFECT, FAULT, FIRST_SWATCH, GridItem, Mesh, MeshKind, OUTSIDE,
    Placement, Tile, View, colored_cells,
};
pub(crate) use item::{Anchor, Item, Lines, Paint, Pen, Shape, Text};
use kurbo::Rect;
pub(crate) use mosaic::{Ink, Mosaic, Motif, Shade, Shades, Stamp, Stamps};
pub(crate) use units::{HAIRLINE_POINTS, LeastSize, MM_PER_INCH, POINTS_PER_INCH, Units};

use crate::coloring::Color;
use crate::text::Face;

/// One page.
#[derive(Debug, Clone)]
pub(crate) struct Scene {
    pub width: f64,
    pub height: f64,
    pub units: Units,
    pub background: Color,
    /// Only a raster has the background.
    pub is_see_through: bool,
    /// In the order in which they are drawn.
    pub items: Vec<Item>,
    /// Present on pages that go to a print shop.
    pub boxes: Option<PrintBoxes>,
    pub metadata: Metadata,
}

/// The texts that a file carries besides its picture.
#[derive(Debug, Clone)]
pub(crate) struct Metadata {
    pub title: String,
    /// The alt text.
    pub description: String,
    /// A template that gives this picture again.
    pub settings: String,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct PrintBoxes {
    pub trim: Rect,
    pub bleed: Rect,
}

/// One of the small sheets that a large page is split onto.
#[derive(Debug, Clone)]
pub(crate) struct PartSheet {
    /// The part of the page that it shows, and where that lies on the sheet.
    pub shown: Rect,
    pub area: Rect,
    /// What is drawn over that, in the page's units.
    pub scene: Scene,
}

impl Scene {
    /// The grids that are filled.
    pub(crate) fn grids(&self) -> impl Iterator<Item = &GridItem> {
        self.items.iter().filter_map(|item| match item {
            Item::Grid(grid) if grid.is_filled => Some(&**grid),
            _ => None,
        })
    }

    pub(crate) fn mosaics(&self) -> impl Iterator<Item = &Mosaic> {
        self.items.iter().filter_map(|item| match item {
            Item::Mosaic(mosaic) => Some(&**mosaic),
            _ => None,
        })
    }

    /// Where the boards lie, whether they are grids or mosaics. One may come twice.
    pub(crate) fn boards(&self) -> impl Iterator<Item = Placement> {
        self.items.iter().filter_map(|item| match item {
            Item::Grid(grid) => Some(grid.placement),
            Item::Mosaic(mosaic) => Some(mosaic.placement),
            _ => None,
        })
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &Text> {
        self.items.iter().filter_map(Item::as_text)
    }

    /// Each live link, with the address that it opens.
    pub(crate) fn links(&self) -> impl Iterator<Item = (Rect, &str)> {
        self.items.iter().filter_map(|item| match item {
            Item::Link(area, address) => Some((*area, address.as_str())),
            _ => None,
        })
    }

    /// The faces of all text, each once.
    pub(crate) fn faces(&self) -> Vec<&Arc<Face>> {
        let mut faces: Vec<&Arc<Face>> = Vec::new();
        for glyph in self.texts().flat_map(|text| &text.line.glyphs) {
            if !faces.iter().any(|face| Arc::ptr_eq(face, &glyph.face)) {
                faces.push(&glyph.face);
            }
        }
        faces
    }

    /// The size as a raster.
    pub(crate) fn pixels(&self) -> (u64, u64) {
        (self.width.round().max(1.0) as u64, self.height.round().max(1.0) as u64)
    }

    /// The pens of its lines. Of a mosaic's, only the finest is among them.
    fn pens(&self) -> impl Iterator<Item = Pen> {
        self.items.iter().flat_map(|item| match item {
            Item::Grid(grid) => grid.pens().collect(),
            Item::Mosaic(mosaic) => Vec::from_iter(mosaic.finest_pen),
            Item::Lines(lines) => vec![lines.pen],
            Item::Shape(shape) => Vec::from_iter(shape.paint.stroke),
            _ => Vec::new(),
        })
    }

    pub(crate) fn thinnest_line(&self) -> Option<f64> {
        self.pens().map(|pen| pen.width).reduce(f64::min)
    }

    /// Whether its page is transparent, and white behind that would hide some of its lines or text.
    pub(crate) fn has_light_ink(&self) -> bool {
        /// In Oklab.
        const LIGHT: f32 = 0.85;
        let mut inks = self.pens().map(|pen| pen.color).chain(self.texts().map(|text| text.color));
        self.background.is_transparent() && inks.any(|ink| ink.lightness() > LIGHT)
    }
}
