//! Draws a grid piece by piece, in one group a level, for people to edit.

use kurbo::BezPath;

use super::{GridWriter, Group, StyledPath, local_rect};
use crate::error::Result;
use crate::scene::{DEFECT, Paint, Tile, add_polygon, colored_cells, corners, piece_loops};
use crate::tiling::Window;

/// Progress is reported, and cancellation checked, once for this many tiles.
const TILES_A_REPORT: u64 = 4096;

impl GridWriter<'_> {
    pub(super) fn pieces(&mut self) -> Result<()> {
        let grid = self.grid;
        let stroke = self.begin_part("pieces", grid.border)?;
        // Beside a cell that is in no piece, no piece draws a hole's border.
        if stroke.is_some() && grid.cells.is_partial() {
            let mut path = BezPath::new();
            for (hole, _) in
                colored_cells(&*grid.cells, grid.window()).filter(|&(_, color)| color == DEFECT)
            {
                add_polygon(
                    &mut path,
                    corners(local_rect(grid.window(), Window::of_block(hole, 0))),
                );
            }
            if !path.is_empty() {
                let paint = Paint { fill: None, stroke, ..Paint::fill(grid.color(DEFECT)) };
                self.canvas.draw_path(&StyledPath {
                    name: &format!("{}-defect", self.name),
                    path: &path,
                    paint,
                })?;
            }
        }
        let layers: Vec<Option<u32>> =
            grid.cells.layer_count().map_or(vec![None], |count| (1..=count).map(Some).collect());
        let (mut drawn, total) = (0, grid.window().area() / 3);
        for layer in layers {
            let tiles = grid.cells.tiles(grid.window(), layer.unwrap_or(0));
            let mut tiles = tiles.filter(|tile| tile.layer == layer).peekable();
            if tiles.peek().is_none() {
                continue;
            }
            if let Some(layer) = layer {
                let name = &format!("{}-level-{layer}", self.name);
                self.canvas.begin_group(&Group { name, ..Group::default() })?;
            }
            for Tile { shape, color, number, .. } in tiles {
                drawn += 1;
                if drawn % TILES_A_REPORT == 0 {
                    self.control.advance(drawn, total)?;
                }
                let mut path = BezPath::new();
                for corners in piece_loops(local_rect(grid.window(), shape.bounds()), shape) {
                    add_polygon(&mut path, corners);
                }
                self.canvas.draw_path(&StyledPath {
                    name: &format!("{}-piece-{}", self.name, number.unwrap_or(drawn)),
                    path: &path,
                    paint: Paint { stroke, ..Paint::fill(grid.color(color)) },
                })?;
            }
            if layer.is_some() {
                self.canvas.end_group()?;
            }
        }
        self.canvas.end_group()
    }
}
