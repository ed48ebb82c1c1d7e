//! Draws the graph of neighbors over a board.

use kurbo::BezPath;

use super::SlotPlace;
use super::pencil::Pencil;
use crate::figure::composition::NeighborGraph;
use crate::scene::{Item, Paint, Pen, Shape, add_line, disk_path};

/// As shares of an arm: the radius of a vertex, and the widest line. No radius is over an em.
const VERTEX_RADIUS: f64 = 0.2;
const WIDEST_LINE: f64 = 0.06;
/// The weight of the lines, in thin lines.
const WEIGHT: f64 = 1.8;

pub(super) fn items(graph: &NeighborGraph, place: SlotPlace, pencil: Pencil<'_>) -> Vec<Item> {
    let usual = pencil.pen(WEIGHT, None);
    let pen =
        Pen { width: pencil.page.units.line(usual.width.min(WIDEST_LINE * place.cell)), ..usual };
    // Viewers refuse very long paths, so each edge is one.
    let edges = graph.edges.iter().map(|ends| {
        let mut path = BezPath::new();
        add_line(&mut path, ends.map(|end| place.point(graph.vertices[end].at)));
        Shape { name: "graph-edge", path, paint: Paint::stroke(pen) }
    });
    let vertices = graph.vertices.iter().map(|vertex| {
        let radius = (VERTEX_RADIUS * vertex.arm * place.cell).min(pencil.em);
        let paint = Paint { stroke: Some(pen), ..Paint::fill(vertex.color) };
        Shape { name: "graph-vertex", path: disk_path(place.point(vertex.at), radius), paint }
    });
    edges.chain(vertices).map(Item::Shape).collect()
}
