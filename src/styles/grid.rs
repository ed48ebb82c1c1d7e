//! The mosaic of a grid, whose pieces are all of one size.

use std::ops::Range;
use std::sync::Arc;

use super::stylist::{SEAM_OVERLAP, Stylist};
use crate::coloring::Color;
use crate::scene::{
    CellGrid, ColorIndex, DEFECT, FIRST_SWATCH, Mosaic, Motif, OUTSIDE, Shades, Stamp, Stamps,
    Tile, colored_cells,
};
use crate::tiling::{Cell, Window};

/// Finds the stamps in the grid when they are asked for.
#[derive(Debug)]
struct GridStamps {
    stylist: Stylist,
    cells: Arc<dyn CellGrid>,
    shades: Arc<[Shades]>,
    pieces: Range<usize>,
}

impl Stylist {
    /// Where the motifs of the underlays lie. That of a cell follows, and then those of the pieces.
    fn underlay_motifs(&self) -> Range<usize> {
        0..self.shape_count()
    }

    fn cell_motif(&self) -> usize {
        self.shape_count()
    }

    /// The pieces of `cells`. If they [cover their cells](StyleSettings::covers_cells), the flat
    /// grid must be drawn first: it closes their seams, and shows the cells that have no piece.
    pub(crate) fn grid_mosaic(&self, cells: Arc<dyn CellGrid>, shades: Arc<[Shades]>) -> Mosaic {
        let motifs = self.grid_motifs(SEAM_OVERLAP);
        let pieces = self.cell_motif() + 1..motifs.len();
        self.mosaic(
            motifs,
            shades.clone(),
            GridStamps { stylist: self.clone(), cells, shades, pieces },
        )
    }

    fn grid_motifs(&self, overlap: f64) -> Vec<Motif> {
        let arm = self.placement.cell;
        [self.underlays(arm, overlap), vec![self.cell()], self.pieces(arm)].concat()
    }

    /// Some of a grid's tiles once more, each on a mat that hides the lines which run under it.
    pub(crate) fn lifted_mosaic(&self, tiles: &[Tile], shades: &[Shades], mat: Color) -> Mosaic {
        let motifs = self.grid_motifs(0.0);
        let mut stamps = Vec::new();
        if self.settings.is_open() {
            let mat_of = |&tile: &Tile| {
                Stamp::new(
                    tile.shape.shape_index(),
                    self.offset_of(tile.bounds()),
                    shades.len() as ColorIndex,
                )
            };
            stamps.extend(tiles.iter().map(mat_of));
        }
        stamps.extend(
            tiles.iter().map(|&tile| self.stamp(tile, self.cell_motif() + 1..motifs.len())),
        );
        self.mosaic(motifs, shades.iter().copied().chain([[mat; _]]).collect(), stamps)
    }
}

impl GridStamps {
    /// Rounded pieces without spacing touch, and no flat grid may lie under them.
    fn has_underlays(&self) -> bool {
        let settings = self.stylist.settings;
        !settings.covers_cells() && !settings.has_spacing() && !settings.is_open()
    }

    /// The cells of `window` that no piece covers, with their colors.
    fn uncovered(&self, window: Window) -> Box<dyn Iterator<Item = (Cell, ColorIndex)> + '_> {
        if self.stylist.settings.covers_cells() {
            return Box::new(std::iter::empty());
        }
        if !self.cells.is_partial() {
            let defect = self.cells.defect().filter(|&defect| window.contains(defect));
            return Box::new(defect.into_iter().map(|defect| (defect, DEFECT)));
        }
        Box::new(
            colored_cells(&*self.cells, window)
                .filter(|&(_, color)| color < FIRST_SWATCH && color != OUTSIDE),
        )
    }
}

impl Stamps for GridStamps {
    fn between(&self, top: f64, bottom: f64) -> Box<dyn Iterator<Item = Stamp> + '_> {
        let Self { stylist, cells, shades, pieces } = self;
        let view = stylist.placement.window();
        // Borders and underlays reach into the next row.
        let row_at = |y: f64, more: f64| {
            view.first.row + ((y / stylist.placement.cell + more) as u32).min(view.rows - 1)
        };
        let window = Window::between(
            Cell::new(row_at(top, -1.0), view.first.col),
            Cell::new(row_at(bottom, 1.0), view.last().col),
        );
        let shows = |tile: &Tile| !shades[usize::from(tile.color)][0].is_transparent();
        let tiles = move || cells.tiles(window, u32::MAX).filter(shows);
        let underlay = |tile| Stamp {
            layer: None,
            number: None,
            ..stylist.stamp(tile, stylist.underlay_motifs())
        };
        let underlays = self.has_underlays().then(tiles).into_iter().flatten().map(underlay);
        let uncovered = self
            .uncovered(window)
            .filter(|&(_, color)| !shades[usize::from(color)][0].is_transparent())
            .map(|(cell, color)| {
                Stamp::new(
                    stylist.cell_motif(),
                    stylist.offset_of(Window::of_block(cell, 0)),
                    color,
                )
            });
        Box::new(
            underlays
                .chain(uncovered)
                .chain(tiles().map(|tile| stylist.stamp(tile, pieces.clone()))),
        )
    }

    fn colors(&self) -> Vec<ColorIndex> {
        (0..self.shades.len() as ColorIndex).filter(|&color| self.cells.may_use(color)).collect()
    }

    fn count(&self) -> u64 {
        let cells = self.stylist.placement.window().area();
        let has_bare_cells = self.cells.is_partial() && !self.stylist.settings.covers_cells();
        if has_bare_cells || !self.cells.polyominoes().is_empty() {
            cells
        } else {
            cells / 3 * (1 + u64::from(self.has_underlays()))
        }
    }
}
