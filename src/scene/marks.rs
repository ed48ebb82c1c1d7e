//! Shapes that point at a cell: the defect's mark, the ring around it, and faults.

use super::pattern::{DEFECT, FAULT};
use super::{BoardItem, DefectMark, Item, Path, Point, Rect, Shape};
use crate::coloring::Color;

/// Smoothing an edge against more colors than this would push an indexed picture past 256.
const SMOOTHED_COLORS: usize = 10;

/// The cross or the hatching within `cell`.
pub(super) fn defect(mark: DefectMark, cell: Rect, board: &BoardItem) -> Option<Item> {
    let path = if mark == DefectMark::Cross { cross(cell) } else { hatching(cell) };
    Some(Item::Shape(Shape {
        name: "defect-mark",
        path,
        color: board.inks.mark?,
        over: vec![board.color(DEFECT)],
    }))
}

/// A cross on the cell, or a ring around it where the cells are too small to find.
pub(super) fn fault(cell: Rect, board: &BoardItem, background: Color) -> Vec<Item> {
    if board.window.longer_side() > 64 {
        return ring(cell.center(), board, background).into();
    }
    vec![Item::Shape(Shape {
        name: "fault",
        path: cross(cell.grown(-cell.width / 10.0)),
        color: Color::WHITE,
        over: vec![board.color(FAULT)],
    })]
}

/// A dark ring in a light halo, so that it shows on any color.
pub(super) fn ring(center: Point, board: &BoardItem, background: Color) -> [Item; 2] {
    let radius = (1.15 * board.cell).max(f64::from(board.window.longer_side()) * board.cell / 26.0);
    let half = radius / 13.0;
    let [ink, halo] = board.inks.ring;
    let mut under: Vec<Color> =
        board.paints().into_iter().map(|paint| board.color(paint)).collect();
    under.extend(board.pens().map(|pen| pen.color).chain([background]));
    under.dedup();
    if under.len() > SMOOTHED_COLORS {
        under = vec![background];
    }
    [
        Item::Shape(Shape {
            name: "halo",
            path: Path::ring(center, radius - 2.0 * half, radius + 2.0 * half),
            color: halo,
            over: under,
        }),
        Item::Shape(Shape {
            name: "ring",
            path: Path::ring(center, radius - half, radius + half),
            color: ink,
            over: vec![halo],
        }),
    ]
}

/// Places a polygon given within the unit square.
fn add(path: &mut Path, rect: Rect, corners: impl IntoIterator<Item = (f64, f64)>) {
    path.polygon(
        corners
            .into_iter()
            .map(|(x, y)| Point::new(rect.x + x * rect.width, rect.y + y * rect.height)),
    );
}

fn cross(cell: Rect) -> Path {
    let (near, far, thick) = (0.2, 0.8, 0.06);
    let mut path = Path::default();
    add(
        &mut path,
        cell,
        [
            (near + thick, near - thick),
            (far + thick, far - thick),
            (far - thick, far + thick),
            (near - thick, near + thick),
        ],
    );
    add(
        &mut path,
        cell,
        [
            (far - thick, near - thick),
            (far + thick, near + thick),
            (near + thick, far + thick),
            (near - thick, far - thick),
        ],
    );
    path
}

/// Five stripes that rise to the right: the parts of the square where x + y lies in a band.
fn hatching(cell: Rect) -> Path {
    let upper = |sum: f64| (sum.min(1.0), (sum - 1.0).max(0.0));
    let lower = |sum: f64| ((sum - 1.0).max(0.0), sum.min(1.0));
    let mut path = Path::default();
    for middle in (1..=5).map(|stripe| f64::from(stripe) / 3.0) {
        let sums = [middle - 0.07, middle, middle + 0.07];
        add(&mut path, cell, sums.map(upper).into_iter().chain(sums.map(lower).into_iter().rev()));
    }
    path
}
