//! The big Ls of a graded tiling, with their outlines.

use kurbo::{BezPath, Point, Rect};

use super::{PlacedPanel, splits};
use crate::coloring::Color;
use crate::figure::BoardColors;
use crate::layout::Drawn;
use crate::options::OutlineShape;
use crate::scene::{
    BARE, Item, Lines, Mesh, MeshKind, Placement, Shape, Tile, add_polygon, corners, grow,
    l_corners,
};
use crate::styles::Stylist;
use crate::tiling::{Cell, Window};

impl PlacedPanel<'_> {
    /// `fills` lie over the pieces, and under the `outlines`.
    pub(super) fn draw_big_pieces(
        self,
        tiles: &[Tile<'static>],
        stylist: Stylist,
        colors: &BoardColors,
        fills: &[Item],
        outlines: &[Mesh],
        drawn: &mut Drawn,
    ) {
        // A chessboard of single cells would be too fine, and one of larger squares would be false.
        if self.panel.has_bare_cells() {
            let color = colors.table[usize::from(BARE[1])];
            drawn.items.push(self.bare_ground(color));
        }
        let tiling = &self.panel.content.tiling;
        let center = tiling.recursion().map(|board| board.defect()).unwrap_or_default();
        let clearing = self.panel.content.clearing.as_ref();
        let has_clear_pieces = colors.swatches.colors.iter().any(|color| color.is_transparent());
        let is_exposed = |tile: &Tile| {
            has_clear_pieces || clearing.is_some_and(|clearing| clearing.is_near(tile.bounds(), 1))
        };
        let (mosaic, has_flat_pieces) =
            stylist.graded_mosaic(tiles, center, tiling.defect(), &colors.shades(), &is_exposed);
        // The style and the size that an image chose for itself are nothing to speak of.
        let settings = self.panel.settings();
        drawn.details.has_flat_pieces |=
            has_flat_pieces && (settings.image.is_none() || settings.is_typed("style"));
        drawn.items.push(Item::Mosaic(Box::new(mosaic)));
        drawn.items.extend_from_slice(fills);
        drawn.items.extend(outlines.iter().filter_map(|mesh| self.big_outlines(mesh)));
    }

    /// The view in one color, but for any clearing.
    fn bare_ground(self, color: Color) -> Item {
        let bounds = self.placement.bounds();
        let Some(clearing) = &self.panel.content.clearing else { return Item::Fill(bounds, color) };
        let mut path = BezPath::new();
        for square in clearing.squares.cells().filter(|&square| !clearing.has(square)) {
            let rect = self.placement.rect_of(Window::of_block(square, clearing.order));
            add_polygon(&mut path, corners(rect.intersect(bounds)));
        }
        Item::Shape(Shape::filled("bare", path, color))
    }

    /// The parts of a line that have a piece on either side. It runs between squares of any clearing.
    fn outside_clearing(self, [from, to]: [Point; 2]) -> Vec<[Point; 2]> {
        let Some(clearing) = &self.panel.content.clearing else { return vec![[from, to]] };
        let Placement { origin, cell, .. } = self.placement;
        let in_cells =
            |point: Point| self.placement.window().rect().origin() + (point - origin) / cell;
        let is_cleared = |point: Point| {
            let Point { x, y } = in_cells(point);
            clearing.hides(Cell::new(y as u32, x as u32))
        };
        // Its ends may lie anywhere, so it is followed in steps of about a pixel.
        let steps = from.distance(to).ceil().max(1.0);
        let at = |step: f64| from.lerp(to, step / steps);
        let aside = (to - from).normalize().turn_90() * cell / 2.0;
        let shows = |step: u32| {
            let middle = at(f64::from(step) + 0.5);
            !is_cleared(middle + aside) || !is_cleared(middle - aside)
        };
        let shown: Vec<u32> = (0..steps as u32).filter(|&step| shows(step)).collect();
        let stretch = |run: &[u32]| [run[0], run[run.len() - 1] + 1].map(|step| at(step.into()));
        shown.chunk_by(|a, b| a + 1 == *b).map(stretch).collect()
    }

    /// The outlines of one level. They follow the sides of Ls, and so cut none.
    fn big_outlines(self, mesh: &Mesh) -> Option<Item> {
        let (settings, view) = (self.panel.settings(), self.placement.window());
        let (board, rule) =
            self.panel.content.tiling.recursion().zip(self.panel.split_rule.as_ref())?;
        let MeshKind::Outlines(level) = mesh.kind else { return None };
        let order = board.k() - level;
        // Squares are outlined among the Ls that show, and supertiles are Ls of their own.
        let cap = if self.panel.has_mixed_sizes() { rule.max_order } else { Some(0) };
        let square_cap = cap.filter(|_| settings.outline_shape == OutlineShape::Square);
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
        let segments = segments.into_iter().flat_map(|line| self.outside_clearing(line)).collect();
        Some(Item::Lines(Lines::new("outlines", segments, mesh.pen)))
    }
}

/// Whether a side, which is given in cells, runs between two squares of side `2^order`.
fn lies_on_grid([from, to]: [Point; 2], order: u32) -> bool {
    let across = if from.x == to.x { from.x } else { from.y };
    (across as u32).trailing_zeros() >= order
}
