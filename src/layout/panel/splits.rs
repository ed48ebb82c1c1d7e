//! The split that a step of the proof shows, and the pieces that are drawn over lines so that no
//! line cuts them.

use kurbo::{Point, Rect};

use super::outlines::goes_around_pieces;
use crate::figure::PanelContent;
use crate::options::OutlineShape;
use crate::scene::{
    GridItem, Item, Lines, Mesh, MeshKind, Pen, Placement, Tile, grow, l_corners, sides,
};
use crate::tiling::Window;

/// The most pieces that are drawn over outlines: all down to level 7. Any more are specks under
/// lines wider than themselves.
const LIFTED_PIECES: usize = 5461;

/// Less than this share of a cell is an error of rounding.
const SLIVER: f64 = 1e-3;

/// The lines of the split, and the tiles that those or the outlines run through.
pub(super) fn split_and_crossed_tiles<'a>(
    content: &PanelContent,
    grid: &'a GridItem,
    pen: Pen,
    shape: OutlineShape,
) -> (Option<Item>, Vec<Tile<'a>>) {
    let Some(k) = grid.cells.layer_count() else { return (None, Vec::new()) };
    let mut lines = None;
    let mut tiles: Vec<Tile> = Vec::new();
    let cuts_pieces = |mesh: &&Mesh| {
        shape == OutlineShape::Square && !goes_around_pieces(mesh.pen.width, grid.placement.cell)
    };
    // The finest such level has the most pieces, which include those of the heavier ones.
    for mesh in grid.outlines.iter().filter(cuts_pieces) {
        let MeshKind::Outlines(level) = mesh.kind else { continue };
        let crossed: Vec<Tile> =
            grid.cells.tiles(grid.window(), level).take(LIFTED_PIECES + 1).collect();
        if crossed.len() <= LIFTED_PIECES {
            tiles = crossed;
            break;
        }
    }
    if let Some(block) = content.split
        && pen.width > 0.0
    {
        lines = Some(split(grid.placement, block, pen));
        // The sides of a block run through the larger piece that reaches into it.
        let level = (k + 1 - block.order()).min(k - 1);
        tiles.extend(
            block
                .intersect(grid.window())
                .into_iter()
                .flat_map(|part| grid.cells.tiles(part, level)),
        );
    }
    tiles.sort_by_key(|tile| tile.number);
    tiles.dedup_by_key(|tile| tile.number);
    (lines, tiles)
}

/// The tiles with their borders, as far as they are in view.
pub(super) fn lifted(grid: &GridItem, tiles: &[Tile]) -> Vec<Item> {
    let mut items = Vec::new();
    let mut segments = Vec::new();
    for Tile { shape, color, .. } in tiles {
        let Some(shape) = shape.as_l() else { continue };
        let corners = l_corners(grid.placement.rect_of(shape.square()), shape.gap);
        // The two arms overlap, so that they have no seam.
        for end in [corners[0], corners[2]] {
            let arm = Rect::from_points(end, corners[4]).intersect(grid.placement.bounds());
            if arm.size().min_side() > grid.placement.cell * SLIVER {
                items.push(Item::Fill(arm, grid.color(*color)));
            }
        }
        segments.extend(l_sides(corners));
    }
    if let Some(pen) = grid.border
        && !segments.is_empty()
    {
        items.push(Item::Lines(Lines::border(
            "lifted-borders",
            in_view(segments, grid.placement),
            pen,
            grid.placement.cell,
        )));
    }
    items
}

/// The sides of an L, each from its smaller end.
pub(super) fn l_sides(corners: [Point; 6]) -> [[Point; 2]; 6] {
    std::array::from_fn(|index| {
        let (a, b) = (corners[index], corners[(index + 1) % corners.len()]);
        if a.x + a.y < b.x + b.y { [a, b] } else { [b, a] }
    })
}

/// The parts of the lines that lie within the view.
pub(super) fn in_view(mut segments: Vec<[Point; 2]>, placement: Placement) -> Vec<[Point; 2]> {
    let view = placement.bounds();
    let reach = grow(view, placement.cell * SLIVER);
    segments.retain(|&[from, to]| reach.overlaps(Rect::from_points(from, to)));
    for point in segments.iter_mut().flatten() {
        *point = Point::new(point.x.clamp(view.x0, view.x1), point.y.clamp(view.y0, view.y1));
    }
    segments.retain(|&[from, to]| from.distance(to) > placement.cell * SLIVER);
    segments
}

/// The square of `block` and, if its quadrants are more than cells, the cross that splits it.
fn split(placement: Placement, block: Window, pen: Pen) -> Item {
    let square = placement.rect_of(block);
    let mut segments = sides(square).to_vec();
    if block.rows > 2 {
        let Point { x, y } = square.center();
        segments.push([Point::new(square.x0, y), Point::new(square.x1, y)]);
        segments.push([Point::new(x, square.y0), Point::new(x, square.y1)]);
    }
    Item::Lines(Lines::new("split", in_view(segments, placement), pen))
}
