//! The rows of pixels of one grid: its cells, its borders and its outlines. A pixel is whatever the
//! rasterizer uses: an index, or a color.

mod layer;
mod strips;

use std::ops::Range;

use layer::{CellLayer, RowStroke};
use strips::Strips;

use super::key::Key;
use super::pixels::{Area, Pixel, opacity, reach};
use crate::coloring::Color;
use crate::scene::{GridItem, Pen, Placement};

/// A grid with fewer columns has too few equal blocks to gain from ready-made rows.
const STRIP_COLUMNS: u32 = 256;
/// Cells of one pixel are so quick to draw that they need more.
const UNIT_STRIP_COLUMNS: u32 = 1024;

/// A grid, and the pixel that stands for each of its colors.
pub(super) struct GridColors<'a, C> {
    grid: &'a GridItem,
    /// By [`ColorIndex`].
    cells: Vec<C>,
    /// The border's, if it has one in a raster, and then those of the outlines.
    pens: Vec<C>,
}

impl<'a, C: Copy + Default> GridColors<'a, C> {
    /// Calls `pixel_for` only with the colors that the grid may use, each with its alpha.
    pub(super) fn new(grid: &'a GridItem, mut pixel_for: impl FnMut(Color, u8) -> C) -> Self {
        let mut cells = vec![C::default(); grid.colors.len()];
        for index in grid.used_colors() {
            cells[usize::from(index)] = pixel_for(grid.color(index), u8::MAX);
        }
        let pens =
            grid.border_in_raster().into_iter().chain(grid.outlines.iter().map(|mesh| mesh.pen));
        Self { grid, cells, pens: pens.map(|pen| pixel_for(pen.color, opacity(pen))).collect() }
    }
}

pub(super) struct GridRows<'a, P> {
    colors: Vec<P>,
    cells: CellLayer<'a>,
    border: Option<(Pen, P)>,
    outlines: Vec<(CellLayer<'a>, Pen, P)>,
    /// Only where all blocks have the same pixels: with cells of a whole number of them.
    strips: Option<Strips<P>>,
}

impl<'a, P: Pixel> GridRows<'a, P> {
    /// Draws only within `area`. `convert` turns each of the colors into a pixel of the rows.
    pub(super) fn new<C: Copy>(
        colors: &GridColors<'a, C>,
        area: &Area,
        convert: impl Fn(C) -> P,
    ) -> Self {
        let grid = colors.grid;
        let mut inks = colors.pens.iter().copied().map(&convert);
        let least_columns =
            if grid.placement.cell == 1.0 { UNIT_STRIP_COLUMNS } else { STRIP_COLUMNS };
        // Strips draw the border between two blocks twice, which would show in a faint one.
        let repeats = grid.placement.cell.fract() == 0.0
            && grid.window().cols >= least_columns
            && !grid.border.is_some_and(Pen::is_faint);
        Self {
            colors: colors.cells.iter().copied().map(&convert).collect(),
            cells: CellLayer::new(grid, &*grid.cells, 0, area),
            border: grid.border_in_raster().and_then(|pen| Some((pen, inks.next()?))),
            outlines: grid
                .outlines
                .iter()
                .zip(inks)
                .map(|(mesh, ink)| {
                    (CellLayer::new(grid, &*mesh.edges, mesh.order, area), mesh.pen, ink)
                })
                .collect(),
            strips: repeats.then(Strips::new),
        }
    }

    /// Draws the pixel row `y`, and returns the next row that may differ.
    pub(super) fn draw(&mut self, y: usize, pixels: &mut [P]) -> usize {
        let mut next =
            if self.cells.grid.is_filled { self.draw_cells(y, pixels) } else { i64::MAX };
        for (layer, pen, ink) in &mut self.outlines {
            let (edges, end) = layer.edges(y, layer.row_at(y), *pen);
            layer.along(edges.row).for_each(|span| {
                span.stroke(RowStroke { edges, reach: reach(*pen), ink: *ink }, pixels)
            });
            next = next.min(end);
        }
        next.max(y as i64 + 1) as usize
    }

    fn draw_cells(&mut self, y: usize, pixels: &mut [P]) -> i64 {
        let row = self.cells.row_at(y);
        let (border, next) = match self.border {
            Some((pen, ink)) => {
                let (edges, next) = self.cells.edges(y, row, pen);
                (Some(RowStroke { edges, reach: reach(pen), ink }), next)
            }
            None => (None, self.cells.y(row + 1)),
        };
        match &mut self.strips {
            // The upper half of a line shows two rows of cells at once, which no strip holds.
            Some(strips) if border.is_none_or(|border| border.edges.row == row) => {
                strips.draw(self.cells.along(row), row, &self.colors, border, pixels);
            }
            _ => {
                self.cells.along(row).for_each(|span| span.fill(row, &self.colors, pixels));
                if let Some(border) = border {
                    self.cells.along(border.edges.row).for_each(|span| span.stroke(border, pixels));
                }
            }
        }
        next
    }

    /// Whether the defect lies in the pixel rows `ys`.
    fn has_defect_in(&self, ys: &Range<usize>) -> bool {
        let rows = self.cells.row_at(ys.start)..=self.cells.row_at(ys.end - 1);
        let grid = self.cells.grid;
        grid.cells
            .defect()
            .is_some_and(|defect| rows.contains(&defect.row) && grid.window().contains(defect))
    }

    /// Appends all that the pixel rows `ys` depend on. Returns `false` if the defect lies in them: no
    /// other picture of a gallery has it there, so a key would be wasted.
    pub(super) fn describe(&mut self, ys: Range<usize>, key: &mut Key) -> bool {
        if self.has_defect_in(&ys) {
            return false;
        }
        let grid = self.cells.grid;
        let Placement { view, origin, cell } = grid.placement;
        key.add_point(origin);
        key.add((cell.to_bits(), view.window.first, grid.is_filled, self.outlines.len()));
        if grid.is_filled {
            key.add((&self.colors, self.border.map(|(_, ink)| ink)));
            self.cells.describe(&ys, self.border.map(|(pen, _)| pen), true, key);
        }
        for (layer, pen, ink) in &mut self.outlines {
            key.add(ink);
            layer.describe(&ys, Some(*pen), false, key);
        }
        true
    }
}
