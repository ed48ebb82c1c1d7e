//! Fills the cells of a grid.
//!
//! Where two shapes touch, viewers let what lies behind show through the seam. So each color also
//! lies under the colors that are drawn after it, and a base lies under all of them.

use std::collections::BTreeMap;

use kurbo::{BezPath, Point};

use super::blocks::{BlockPart, BlockPass, BlockShapes};
use super::trace::BitRows;
use super::{Canvas, GridWriter, local_rect};
use crate::coloring::Color;
use crate::error::Result;
use crate::scene::{
    BARE, BLOCK_SIDE, Block, ColorIndex, DEFECT, FIRST_SWATCH, GridItem, OUTSIDE, add_polygon,
    cells_of, corners, rect_path, set_bits,
};
use crate::tiling::{Cell, Window};

/// With up to this many colors, each one lies under all of the later ones. With more, the paths
/// would grow too long, so it lies only under the cells beside its own.
const STACKED_COLORS: usize = 4;

/// Which cells are filled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Filled {
    All,
    /// Only those that no tile covers, since the tiles will be drawn one by one.
    Uncovered,
}

struct Fills<'a> {
    grid: &'a GridItem,
    filled: Filled,
    /// A transparent defect, which no base may cover.
    hole: Option<Cell>,
    /// Whether each block reaches under the next ones, in place of having a base of its own. The
    /// base of many colors would differ from most, and show as a hairline around the block.
    overhangs: bool,
    /// The board has an outline of its own, or several transparent holes or pieces. Each block then has its own
    /// cells for a base, and strips close the seams between blocks.
    is_ragged: bool,
    first_base: Option<Color>,
    has_other_bases: bool,
}

/// Whether the blocks of `grid` reach under the next ones. It must then be clipped.
pub(super) fn overhangs(grid: &GridItem) -> bool {
    !grid.cells.is_partial()
        && !grid.color(DEFECT).is_transparent()
        && !grid.has_clear_pieces()
        && grid.used_colors().len() > STACKED_COLORS
}

impl GridWriter<'_> {
    pub(super) fn fills(&mut self, filled: Filled, overhangs: bool) -> Result<()> {
        let grid = self.grid;
        let hole = if grid.color(DEFECT).is_transparent() { grid.cells.defect() } else { None };
        self.begin_part(if filled == Filled::All { "fills" } else { "cells" }, None)?;
        let is_ragged = grid.cells.may_use(OUTSIDE)
            || grid.has_clear_pieces()
            || (grid.cells.is_partial() && grid.color(DEFECT).is_transparent());
        let pass = Fills {
            grid,
            filled,
            hole,
            overhangs,
            is_ragged,
            first_base: None,
            has_other_bases: false,
        };
        self.draw_blocks(&*grid.cells, grid.window(), pass)?;
        self.canvas.end_group()
    }
}

impl Fills<'_> {
    /// The cells on both sides of a block's right and bottom side, where both are drawn.
    fn seam_strips(&self, place: Cell) -> BezPath {
        let (grid, window) = (self.grid, self.grid.window());
        let mut path = BezPath::new();
        let Some(cells) = cells_of(place).intersect(window) else { return path };
        let own = grid.cells.block(place);
        for (side, step) in [
            (cells.split_cols(cells.cols - 1)[1], Cell::new(0, 1)),
            (cells.split_rows(cells.rows - 1)[1], Cell::new(1, 0)),
        ] {
            let beyond = |cell: Cell| Cell::new(cell.row + step.row, cell.col + step.col);
            if !window.contains(beyond(side.first)) {
                continue;
            }
            let next = grid.cells.block(beyond(place));
            let is_drawn = |&cell: &Cell| {
                !grid.is_clear(own.color(cell)) && !grid.is_clear(next.color(beyond(cell)))
            };
            let side: Vec<Cell> = side.cells().collect();
            for run in
                side.chunk_by(|a, b| is_drawn(a) == is_drawn(b)).filter(|run| is_drawn(&run[0]))
            {
                add_polygon(
                    &mut path,
                    corners(local_rect(
                        window,
                        Window::between(run[0], beyond(run[run.len() - 1])),
                    )),
                );
            }
        }
        path
    }
}

impl BlockPass for Fills<'_> {
    type Variant = BlockPart;

    fn locate(&self, place: Cell) -> (BlockPart, Point) {
        let window = self.grid.window();
        (BlockPart::within(place, Some(window)), local_rect(window, cells_of(place)).origin())
    }

    fn shapes(&self, block: &Block, part: BlockPart) -> (BlockShapes, Option<Color>) {
        let mut by_color = BTreeMap::<ColorIndex, BitRows>::new();
        for row in set_bits(part.rows) {
            for col in set_bits(part.cols) {
                by_color.entry(block.colors[row][col]).or_insert([0; BLOCK_SIDE])[row] |= 1 << col;
            }
        }
        // The base is a bare cell's color, since no border hides the seams between those, or else
        // a tile's. The defect goes on top.
        let mut order: Vec<ColorIndex> =
            by_color.keys().copied().filter(|&index| !self.grid.is_clear(index)).collect();
        order.sort_by_key(|&index| (index == DEFECT, !BARE.contains(&index), index < FIRST_SWATCH));
        let has_bare = order.iter().any(|index| BARE.contains(index));
        let is_stacked = self.filled == Filled::All
            && !self.overhangs
            && (order.len() <= STACKED_COLORS || has_bare);

        let mut layers: Vec<(Color, BitRows)> = Vec::new();
        for &index in order.iter().skip(usize::from(!self.overhangs)) {
            if self.filled == Filled::Uncovered && index >= FIRST_SWATCH {
                continue;
            }
            let cells = by_color[&index];
            // Tiles that lay under a defect among bare cells would tint its edge.
            if is_stacked && !(has_bare && index == DEFECT) {
                for (_, under) in &mut layers {
                    *under = std::array::from_fn(|row| under[row] | cells[row]);
                }
            }
            layers.push((self.grid.color(index), cells));
        }
        if self.filled == Filled::All && !is_stacked {
            spread_under_later(&mut layers);
        }
        if let Some(&base) = order.first().filter(|_| self.is_ragged) {
            let cells = std::array::from_fn(|row| {
                order.iter().fold(0, |bits, index| bits | by_color[index][row])
            });
            layers.insert(0, (self.grid.color(base), cells));
        }
        (
            BlockShapes::Fills { layers, overhangs: self.overhangs },
            order.first().map(|&index| self.grid.color(index)),
        )
    }

    /// The first base covers the whole window. Once another has been needed, each block gets its
    /// own, since that one reached into its neighbors.
    fn draw_base(&mut self, canvas: &mut dyn Canvas, place: Cell, base: Color) -> Result<()> {
        let (window, cells) = (self.grid.window(), cells_of(place));
        if self.is_ragged {
            let strips = self.seam_strips(place);
            return if strips.is_empty() { Ok(()) } else { canvas.fill("", &strips, base) };
        }
        let is_first = self.first_base.is_none();
        self.has_other_bases |= *self.first_base.get_or_insert(base) != base;
        let part = match (Window { rows: cells.rows + 1, cols: cells.cols + 1, ..cells })
            .intersect(window)
        {
            _ if is_first => window,
            Some(reach) if self.has_other_bases && !self.overhangs => reach,
            _ => return Ok(()),
        };
        let mut path = rect_path(local_rect(window, part));
        if let Some(hole) = self.hole.filter(|&hole| part.contains(hole)) {
            add_polygon(
                &mut path,
                corners(local_rect(window, Window::of_block(hole, 0))).into_iter().rev(),
            );
        }
        canvas.fill("", &path, base)
    }
}

/// Adds to each layer the cells of later layers that touch its own.
fn spread_under_later(layers: &mut [(Color, BitRows)]) {
    let mut later = [0; BLOCK_SIDE];
    for (_, cells) in layers.iter_mut().rev() {
        let own = *cells;
        for row in 0..BLOCK_SIDE {
            let near = own[row.saturating_sub(1)] | own[row] | own[(row + 1).min(BLOCK_SIDE - 1)];
            cells[row] |= (near | near << 1 | near >> 1) & later[row];
            later[row] |= own[row];
        }
    }
}
