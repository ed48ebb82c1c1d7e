//! The mosaic of a graded tiling, whose pieces may be far smaller than a pixel, or far larger than
//! the page.

use kurbo::{Affine, BezPath, Rect, Vec2};

use super::stylist::{SEAM_OVERLAP, Stylist};
use crate::coloring::Color;
use crate::scene::{ColorIndex, DEFECT, Ink, Mosaic, Motif, Shades, Stamp, Tile, clipped, grow};
use crate::tiling::{Cell, Window};

/// With arms narrower than this many pixels, pieces lie on the mean color of their size, into
/// which their smoothed edges fade. Under the second width, only that color is drawn.
const FADING_ARM: f64 = 1.5;
const FADED_ARM: f64 = 0.4;
/// What lies within this many pixels of the defect's center is covered by larger underlays.
const LOST_REACH: f64 = 0.25;
/// A viewer may show the page at a low resolution, so large underlays overlap by one part in this
/// many of the view, but by no more than the second share of their arms.
const OVERLAPS_ACROSS: f64 = 400.0;
const MOST_OVERLAP: f64 = 0.125;

/// A mosaic in the making.
struct Builder<'a> {
    stylist: &'a Stylist,
    /// The view, measured from the placement's origin.
    view: Rect,
    motifs: Vec<Motif>,
    stamps: Vec<Stamp>,
}

impl Stylist {
    /// `tiles` run from the largest to the smallest, which lie around the `center`. Also returns whether any that are in view are
    /// too small for the style. A tile that `is_exposed` has the page beside it, where an underlay would show.
    pub(crate) fn graded_mosaic(
        &self,
        tiles: &[Tile<'static>],
        center: Cell,
        defect: Option<Cell>,
        shades: &[Shades],
        is_exposed: &dyn Fn(&Tile) -> bool,
    ) -> (Mosaic, bool) {
        let view = self.placement.bounds() - self.placement.origin.to_vec2();
        let window = self.placement.window();
        let hole = self.placement.cell_rect(center);
        let is_seen = |tile: &&Tile| {
            let square = self.placement.rect_of(tile.bounds());
            tile.parts().any(|quadrant| quadrant.intersect(window).is_some())
                && square.union(hole).size().max_side() > LOST_REACH
                && !shades[usize::from(tile.color)][0].is_transparent()
        };
        let seen: Vec<Tile> = tiles.iter().filter(is_seen).copied().collect();
        let sizes =
            || seen.chunk_by(|a, b| a.order == b.order).map(|tiles| (self.arm_of(tiles[0]), tiles));
        let mut builder = Builder { stylist: self, view, motifs: Vec::new(), stamps: Vec::new() };
        let mut shades = shades.to_vec();
        let touches = |arm: f64| {
            self.spacing(arm) == 0.0 && !(self.settings.is_open() && self.shows_style(arm))
        };
        for (arm, tiles) in sizes().filter(|&(arm, _)| touches(arm)) {
            let mut color = None;
            if arm < FADING_ARM {
                color = Some(shades.len() as ColorIndex);
                let mean = Color::mean(tiles.iter().map(|tile| shades[usize::from(tile.color)][0]));
                shades.push([mean; _]);
            }
            // An underlay would show beside the defect and in rounded corners.
            let is_hidden = tiles[0].order > 0 && self.settings.covers_cells();
            let overlap = if is_hidden {
                (self.span() / OVERLAPS_ACROSS).min(MOST_OVERLAP * arm)
            } else {
                0.0
            };
            let unnamed = |&tile: &Tile<'static>| Tile {
                color: color.unwrap_or(tile.color),
                layer: None,
                number: None,
                ..tile
            };
            let (exposed, covered): (Vec<Tile>, Vec<Tile>) =
                tiles.iter().map(unnamed).partition(is_exposed);
            for (tiles, overlap) in [(covered, overlap.max(SEAM_OVERLAP)), (exposed, SEAM_OVERLAP)]
            {
                if !tiles.is_empty() {
                    builder.add(tiles.into_iter(), &self.underlays(arm, overlap));
                }
            }
        }
        if let Some(defect) = defect.filter(|&defect| window.contains(defect))
            && !shades[usize::from(DEFECT)][0].is_transparent()
            && self.placement.cell >= FADED_ARM
        {
            let at = self.offset_of(Window::of_block(defect, 0));
            builder.stamps.push(Stamp::new(builder.motifs.len(), at, DEFECT));
            builder.motifs.push(self.cell());
        }
        for (arm, tiles) in sizes().filter(|&(arm, _)| arm >= FADED_ARM) {
            builder.add(tiles.iter().copied(), &self.pieces(arm));
        }
        let has_flat_pieces =
            !self.settings.is_flat() && sizes().any(|(arm, _)| !self.shows_style(arm));
        (self.mosaic(builder.motifs, shades.into(), builder.stamps), has_flat_pieces)
    }

    pub(crate) fn arm_of(&self, tile: Tile) -> f64 {
        self.placement.cell * f64::from(1u32 << tile.order)
    }
}

impl Builder<'_> {
    /// Adds tiles of one size.
    fn add<'t>(&mut self, tiles: impl Iterator<Item = Tile<'t>>, motifs: &[Motif]) {
        let first_motif = self.motifs.len();

        // Viewers and TeX fail on coordinates that lie very far off the page.
        let span = self.stylist.span();
        let is_huge = motifs[0].bounds.width() > 2.0 * span;
        if !is_huge {
            self.motifs.extend_from_slice(motifs);
        }
        for tile in tiles {
            let mut stamp = self.stylist.stamp(tile, first_motif..first_motif + motifs.len());
            if is_huge {
                let cut = |(path, ink): &(BezPath, Ink)| {
                    (
                        clipped(&(Affine::translate(stamp.at) * path), grow(self.view, span / 2.0)),
                        *ink,
                    )
                };
                let parts = motifs[stamp.motif - first_motif].parts.iter().map(cut);
                let motif = Motif::new(parts.filter(|(path, _)| !path.is_empty()).collect());
                stamp = Stamp { motif: self.motifs.len(), at: Vec2::ZERO, ..stamp };
                self.motifs.push(motif);
            }
            self.stamps.push(stamp);
        }
    }
}
