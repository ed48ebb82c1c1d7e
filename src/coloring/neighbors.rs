//! The graph of the pieces of a list, in which neighbors are joined.

use super::Touch;
use super::graph::Graph;
use crate::control::Control;
use crate::error::Result;
use crate::tiling::{Cell, Matrix, PieceList, big_neighbors};

/// One vertex for each entry of `list`.
pub(super) fn graph(list: &PieceList, touch: Touch, control: &Control) -> Result<Graph> {
    match list {
        PieceList::Graded { pieces, .. } => {
            let mut graph = Graph::default();
            big_neighbors(pieces, touch.steps()).iter().for_each(|around| graph.push(around));
            Ok(graph)
        }
        PieceList::Patches(matrix) => adjacency(matrix, touch, control),
    }
}

/// One vertex a patch, with edges between pieces only.
fn adjacency(matrix: &Matrix, touch: Touch, control: &Control) -> Result<Graph> {
    let steps = touch.steps();
    let (mut graph, mut around) = (Graph::default(), Vec::new());
    for patch in 0..matrix.patches().len() {
        control.check()?;
        around.clear();
        if let Some(piece) = matrix.piece(patch) {
            for Cell { row, col } in piece.cells() {
                let cells = steps.iter().map(|&(down, right)| {
                    Cell::new(row.wrapping_add_signed(down), col.wrapping_add_signed(right))
                });
                for other in cells
                    .filter(|&cell| matrix.extent().contains(cell))
                    .map(|cell| matrix.patch_at(cell))
                {
                    if other != patch
                        && !around.contains(&(other as u32))
                        && matrix.piece(other).is_some()
                    {
                        around.push(other as u32);
                    }
                }
            }
        }
        graph.push(&around);
    }
    Ok(graph)
}
