//! Shapes that point at a cell: the defect's mark, and faults.

use kurbo::{BezPath, Point, Rect};

use super::ring::Ring;
use crate::coloring::Color;
use crate::options::DefectMark;
use crate::scene::{Item, Pen, Placement, Shape, add_polygon, grow};
use crate::tiling::Cell;

/// On a board of more cells a side, a fault's cross would be too small to find, so it gets a ring.
const CROSSED_BOARD_CELLS: u32 = 64;
/// As shares of a cell's side: the space around a fault's cross, where the bars of any cross end,
/// and how far their corners lie from those ends along each axis.
const FAULT_PADDING: f64 = 0.1;
const CROSS_ENDS: [f64; 2] = [0.2, 0.8];
const CROSS_HALF_WIDTH: f64 = 0.06;
/// The number of stripes in the hatching, and half the width of one along a side.
const STRIPES: u32 = 5;
const STRIPE_HALF_WIDTH: f64 = 0.07;

/// The cross or the hatching on `cell`, within its borders.
pub(super) fn defect(
    mark: DefectMark,
    cell: Cell,
    placement: Placement,
    border: Option<Pen>,
    color: Color,
) -> Item {
    let inside = grow(placement.cell_rect(cell), -border.map_or(0.0, |pen| pen.width / 2.0));
    let path = if mark == DefectMark::Cross { cross(inside) } else { hatching(inside) };
    Item::Shape(Shape::filled("defect-mark", path, color))
}

pub(super) fn fault(cell: Cell, placement: Placement) -> Vec<Item> {
    if placement.window().longer_side() > CROSSED_BOARD_CELLS {
        return Ring::usual(placement.window()).items(cell, placement).into();
    }
    let path = cross(grow(placement.cell_rect(cell), -FAULT_PADDING * placement.cell));
    vec![Item::Shape(Shape::filled("fault", path, Color::WHITE))]
}

/// Adds a polygon that is given within the unit square, scaled to `square`.
fn add_within(path: &mut BezPath, square: Rect, corners: impl IntoIterator<Item = (f64, f64)>) {
    let place = |(x, y): (f64, f64)| {
        Point::new(square.x0 + x * square.width(), square.y0 + y * square.height())
    };
    add_polygon(path, corners.into_iter().map(place));
}

fn cross(square: Rect) -> BezPath {
    let [near, far] = CROSS_ENDS;
    let half = CROSS_HALF_WIDTH;
    let falling = [
        (near + half, near - half),
        (far + half, far - half),
        (far - half, far + half),
        (near - half, near + half),
    ];
    let rising = [
        (far - half, near - half),
        (far + half, near + half),
        (near + half, far + half),
        (near - half, far - half),
    ];
    let mut path = BezPath::new();
    add_within(&mut path, square, falling);
    add_within(&mut path, square, rising);
    path
}

/// Stripes that rise to the right: the parts of the square where x + y lies in a band.
fn hatching(square: Rect) -> BezPath {
    // Where the line x + y = sum leaves the square at its upper right, and at its lower left.
    let upper = |sum: f64| (sum.min(1.0), (sum - 1.0).max(0.0));
    let lower = |sum: f64| ((sum - 1.0).max(0.0), sum.min(1.0));
    let mut path = BezPath::new();
    for stripe in 1..=STRIPES {
        let middle = 2.0 * f64::from(stripe) / f64::from(STRIPES + 1);
        let sums = [middle - STRIPE_HALF_WIDTH, middle, middle + STRIPE_HALF_WIDTH];
        add_within(
            &mut path,
            square,
            sums.map(upper).into_iter().chain(sums.map(lower).into_iter().rev()),
        );
    }
    path
}
