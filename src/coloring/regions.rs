//! Colors a tiling that is not the divide-and-conquer one, through its adjacency graph.

use super::graph::{self, Graph};
use super::{Demand, Key, Palette, Scheme, Touch};
use crate::random;
use crate::tiling::{Cell, Form, Matrix};

/// A swatch for each region of a matrix. Regions that are not pieces get an arbitrary one.
pub(crate) struct RegionColoring {
    pub swatches: Vec<u8>,
    pub demand: Demand,
    pub key: Option<Key>,
}

impl RegionColoring {
    /// `scheme` is one that does not need the recursion.
    pub(crate) fn new(
        matrix: &Matrix,
        scheme: Scheme,
        touch: Touch,
        palette: &Palette,
        seed: u64,
    ) -> Self {
        let graph = adjacency(matrix, touch);
        let mut swatches = graph::color(&graph, touch == Touch::Edge);
        let used = swatches.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let demand = Demand { scheme, touch, classes: used.max(3), fields: 1 };
        let mut key = None;
        match scheme {
            Scheme::Shuffle => shuffle(&graph, &mut swatches, demand.shuffled(palette), seed),
            Scheme::Orientation => {
                key = Some(Key::of_gaps(demand.classes));
                for (swatch, form) in swatches.iter_mut().zip(matrix.forms()) {
                    if let Form::Piece(shape) = form {
                        *swatch += shape.gap as u8 * demand.classes as u8;
                    }
                }
            }
            _ => {}
        }
        Self { swatches, demand, key }
    }
}

/// One vertex a region, with edges between pieces only.
fn adjacency(matrix: &Matrix, touch: Touch) -> Graph {
    let steps = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];
    let steps = &steps[..if touch == Touch::Edge { 4 } else { 8 }];
    let (mut graph, mut around) = (Graph::default(), Vec::new());
    for (region, form) in matrix.forms().iter().enumerate() {
        around.clear();
        if let Form::Piece(shape) = form {
            for Cell { row, col } in shape.cells() {
                let cells = steps.iter().map(|&(down, right)| {
                    Cell::new(row.wrapping_add_signed(down), col.wrapping_add_signed(right))
                });
                for other in cells
                    .filter(|&cell| matrix.extent().contains(cell))
                    .map(|cell| matrix.region_at(cell))
                {
                    if other != region
                        && !around.contains(&(other as u32))
                        && matches!(matrix.forms()[other], Form::Piece(_))
                    {
                        around.push(other as u32);
                    }
                }
            }
        }
        graph.push(&around);
    }
    graph
}

/// Lets every piece choose again, several times, among the colors that its neighbors leave. Its
/// own is always among them, so the coloring stays proper while it forgets its start.
fn shuffle(graph: &Graph, swatches: &mut [u8], colors: usize, seed: u64) {
    for round in 0..8 {
        for vertex in 0..swatches.len() {
            let free = (u32::MAX >> (32 - colors)) & !graph.colors_around(vertex, swatches);
            swatches[vertex] = random::pick_bit(seed, round << 32 | vertex as u64, free) as u8;
        }
    }
}
