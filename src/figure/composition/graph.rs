//! The graph of neighbors, to lay over a tiling.

use kurbo::Point;

use crate::coloring::{Color, Touch};
use crate::error::{Error, Result};
use crate::figure::Panel;
use crate::limits;
use crate::scene::{FIRST_SWATCH, Tile};
use crate::tiling::Window;
use crate::words::grouped;

/// An L's center of mass lies this share of the way from its inner corner to its elbow's center.
const CENTER_OF_MASS: f64 = 1.0 / 3.0;
/// The vertices of line art, by class.
const GRAYS: [u8; 5] = [0xff, 0x00, 0xa0, 0xd8, 0x60];

#[derive(Debug)]
pub(crate) struct NeighborGraph {
    pub vertices: Vec<Vertex>,
    /// Indexes into the vertices.
    pub edges: Vec<[usize; 2]>,
}

#[derive(Debug)]
pub(crate) struct Vertex {
    pub at: Point,
    /// The width of its piece's arms.
    pub arm: f64,
    /// That of its piece, unfaded.
    pub color: Color,
}

impl NeighborGraph {
    /// That of the pieces whose elbows are in view.
    pub(crate) fn new(panel: &Panel) -> Result<Self> {
        let (settings, window) = (panel.settings(), panel.content.view.window);
        let tiles: Vec<Tile> =
            panel.pieces.tiles(window).take(limits::GRAPH_VERTICES + 1).collect();
        if tiles.len() > limits::GRAPH_VERTICES {
            return Err(Error::limit(format!(
                "a graph may have {} pieces; choose a smaller board, or a window with `crop`",
                grouped(limits::GRAPH_VERTICES as u64)
            )));
        }
        let tiles: Vec<Tile> = tiles
            .into_iter()
            .filter(|tile| tile.middle().intersect(window) == Some(tile.middle()))
            .collect();

        let in_cells = panel.in_cells();
        let vertex = |tile: &Tile| {
            let swatch = usize::from(tile.color - FIRST_SWATCH) % panel.colors.swatch_count();
            let gray = GRAYS[swatch % GRAYS.len()];
            let [inner_corner, elbow] =
                [tile.bounds(), tile.middle()].map(|cells| in_cells.rect_of(cells).center());
            Vertex {
                at: if tile.shape.as_l().is_some() {
                    inner_corner.lerp(elbow, CENTER_OF_MASS)
                } else {
                    elbow
                },
                arm: f64::from(1u32 << tile.order),
                color: if settings.style.is_line_art() {
                    Color::rgb(gray, gray, gray)
                } else {
                    panel.colors.swatch(swatch)
                },
            }
        };
        let touch = settings.coloring.touch;
        let are_neighbors = |&[a, b]: &[usize; 2]| {
            let (a, b) = (tiles[a], tiles[b]);
            meet(a.bounds(), b.bounds(), Touch::Corner)
                && a.parts().any(|a| b.parts().any(|b| meet(a, b, touch)))
        };
        let pairs = (0..tiles.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        Ok(Self {
            vertices: tiles.iter().map(vertex).collect(),
            edges: pairs.filter(are_neighbors).collect(),
        })
    }
}

fn meet(a: Window, b: Window, touch: Touch) -> bool {
    let shared = |a: std::ops::Range<u32>, b: std::ops::Range<u32>| {
        i64::from(a.end.min(b.end)) - i64::from(a.start.max(b.start))
    };
    let (rows, cols) = (shared(a.row_range(), b.row_range()), shared(a.col_range(), b.col_range()));
    rows >= 0 && cols >= 0 && (touch == Touch::Corner || rows + cols > 0)
}
