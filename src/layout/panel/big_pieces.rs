//! The big Ls of a graded tiling, with their outlines.

use kurbo::{Point, Rect};

use super::{PlacedPanel, splits};
use crate::figure::BoardColors;
use crate::layout::Drawn;
use crate::options::OutlineShape;
use crate::scene::{BARE, Item, Lines, Mesh, MeshKind, Tile, grow, l_corners};
use crate::styles::Stylist;

impl PlacedPanel<'_> {
    /// `fills` lie over the pieces, and under the `outlines`.
    pub(super) fn draw_big_pieces(
        self,
        tiles: &[Tile],
        stylist: Stylist,
        colors: &BoardColors,
        fills: &[Item],
        outlines: &[Mesh],
        drawn: &mut Drawn,
    ) {
        // A chessboard of single cells would be too fine, and one of larger squares would be false.
        if self.panel.has_bare_cells() {
            let color = colors.table[usize::from(BARE[1])];
            drawn.items.push(Item::Fill(self.placement.bounds(), color));
        }
        let defect = self.panel.content.tiling.defect().unwrap_or_default();
        let (mosaic, has_flat_pieces) = stylist.graded_mosaic(tiles, defect, &colors.shades());
        drawn.details.has_flat_pieces |= has_flat_pieces;
        drawn.items.push(Item::Mosaic(Box::new(mosaic)));
        drawn.items.extend_from_slice(fills);
        drawn.items.extend(outlines.iter().filter_map(|mesh| self.big_outlines(mesh)));
    }

    /// The outlines of one level. They follow the sides of Ls, and so cut none.
    fn big_outlines(self, mesh: &Mesh) -> Option<Item> {
        let (settings, view) = (self.panel.settings(), self.placement.window());
        let (board, rule) = self.panel.content.tiling.board().zip(settings.split_rule.as_ref())?;
        let MeshKind::Outlines(level) = mesh.kind else { return None };
        let order = board.k() - level;
        // Squares are outlined among the Ls that show, and supertiles are Ls of their own.
        let square_cap = rule.max_order.filter(|_| settings.outline_shape == OutlineShape::Square);
        let mut sides = Vec::new();
        for piece in board.big_pieces(rule, view, square_cap.unwrap_or(order).min(order)) {
            let is_whole = square_cap.is_none() || piece.coarse.level() <= level;
            let sides_in = |square: Rect| splits::l_sides(l_corners(square, piece.coarse.gap()));
            let on_page = sides_in(self.placement.rect_of(piece.square()));
            for (side, in_cells) in on_page.into_iter().zip(sides_in(piece.square().rect())) {
                if is_whole || lies_on_grid(in_cells, order) {
                    sides.push(side);
                }
            }
        }
        // The frame draws those along the edge of the view.
        let inside = grow(self.placement.bounds(), -mesh.pen.width / 2.0);
        let mut segments = splits::in_view(sides, self.placement);
        segments.retain(|&[from, to]| inside.contains(from.midpoint(to)));
        Some(Item::Lines(Lines::new("outlines", segments, mesh.pen)))
    }
}

/// Whether a side, which is given in cells, runs between two squares of side `2^order`.
fn lies_on_grid([from, to]: [Point; 2], order: u32) -> bool {
    let across = if from.x == to.x { from.x } else { from.y };
    (across as u32).trailing_zeros() >= order
}
