//! Draws a grid block by block, each as a few merged paths, and reuses the blocks that repeat.

use foldhash::HashMap;
use kurbo::{Affine, BezPath, Point, Rect};

use super::trace::BitRows;
use super::{Canvas, GridWriter, StyledPath, trace};
use crate::coloring::Color;
use crate::error::Result;
use crate::scene::{BLOCK_SIDE, Block, BlockId, CellGrid, Paint, Pen, blocks_of, cells_of, grow};
use crate::tiling::{Cell, Window};

/// A picture with more distinct blocks than this has few that repeat.
const MOST_SYMBOLS: usize = 4096;
/// With this many blocks or fewer, symbols would make a file larger.
const FEWEST_BLOCKS: u64 = 4;

/// What one block draws, in a form that can be compared before it is traced into paths.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum BlockShapes {
    Fills {
        /// From the bottom up: a color and the cells that it covers.
        layers: Vec<(Color, BitRows)>,
        /// The last row and column are drawn twice as wide.
        overhangs: bool,
    },
    Lines {
        /// The top edges and the left edges.
        edges: Box<[BitRows; 2]>,
        /// Each cell of the block is `2^order` units wide.
        order: u32,
        cut: Cut,
        /// The bits of the pen's width, which can be compared and hashed.
        width: u64,
        color: Color,
    },
}

/// Where the lines of a block are cut off along each axis, counted from where it is drawn. A
/// negative start is the part of the block that lies before that.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cut {
    pub xs: [i64; 2],
    pub ys: [i64; 2],
}

impl BlockShapes {
    fn paths(&self) -> Vec<(BezPath, Paint)> {
        match *self {
            Self::Fills { ref layers, overhangs } => layers
                .iter()
                .map(|(color, cells)| (trace::outline(cells, overhangs), Paint::fill(*color)))
                .collect(),
            Self::Lines { ref edges, order, cut, width, color } => {
                let along = |index: usize, [start, end]: [i64; 2]| {
                    (((index as i64) << order) + start.min(0)).max(0).min(end) as f64
                };
                let path = trace::lines(&edges[0], &edges[1], |x, y| {
                    Point::new(along(x, cut.xs), along(y, cut.ys))
                });
                vec![(path, Paint::stroke(Pen { width: f64::from_bits(width), color }))]
            }
        }
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Fills { layers, .. } => layers.is_empty(),
            Self::Lines { edges, .. } => edges.as_flattened().iter().all(|&bits| bits == 0),
        }
    }

    /// A square that holds all that is drawn, with a cell to spare.
    fn bounds(&self) -> Rect {
        let (side, pen) = match *self {
            Self::Fills { .. } => (BLOCK_SIDE as f64, 1.0),
            Self::Lines { cut, width, .. } => {
                (cut.xs[1].max(cut.ys[1]) as f64, f64::from_bits(width))
            }
        };
        grow(Rect::new(0.0, 0.0, side, side), 1.0 + pen)
    }
}

/// The symbols of a page.
#[derive(Default)]
pub(super) struct SymbolCache(HashMap<BlockShapes, usize>);

/// Some rows and some columns of a block, one bit each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(super) struct BlockPart {
    pub rows: u32,
    pub cols: u32,
}

impl BlockPart {
    /// The part of the block at `place` that lies in `window`.
    pub(super) fn within(place: Cell, window: Option<Window>) -> Self {
        let bits = |start: u32, count: u32| {
            (((1u64 << count) - 1) << (start as usize % BLOCK_SIDE)) as u32
        };
        match window.and_then(|window| window.intersect(cells_of(place))) {
            Some(part) => Self {
                rows: bits(part.first.row, part.rows),
                cols: bits(part.first.col, part.cols),
            },
            None => Self::default(),
        }
    }

    /// Clears the bits outside this part.
    pub(super) fn mask(self, bits: &BitRows) -> BitRows {
        std::array::from_fn(|row| if self.rows >> row & 1 == 1 { bits[row] & self.cols } else { 0 })
    }
}

/// One pass over a grid's blocks: its fills, or the lines of one pen.
pub(super) trait BlockPass {
    /// All that a block's shapes depend on besides the block, such as how the window cuts it.
    type Variant: Copy + Eq + std::hash::Hash;

    /// The variant of the block at `place`, and where it is drawn.
    fn locate(&self, place: Cell) -> (Self::Variant, Point);

    /// The shapes, and any color that must lie under them.
    fn shapes(&self, block: &Block, variant: Self::Variant) -> (BlockShapes, Option<Color>);

    /// Draws that color under the block at `place`.
    fn draw_base(&mut self, _: &mut dyn Canvas, _place: Cell, _: Color) -> Result<()> {
        Ok(())
    }
}

impl GridWriter<'_> {
    /// Draws each block of `source` that has some of `cells`. One that repeats is traced once.
    pub(super) fn draw_blocks<P: BlockPass>(
        &mut self,
        source: &dyn CellGrid,
        cells: Window,
        mut pass: P,
    ) -> Result<()> {
        let places = blocks_of(cells);
        let mut drawn = HashMap::<(BlockId, P::Variant), (usize, Option<Color>)>::default();
        for (index, place) in places.cells().enumerate() {
            let block = source.block(place);
            let (variant, at) = pass.locate(place);
            let key = block.id.map(|id| (id, variant));
            if let Some(&(symbol, base)) = key.and_then(|key| drawn.get(&key)) {
                base.map_or(Ok(()), |base| pass.draw_base(self.canvas, place, base))?;
                self.canvas.symbols().map_or(Ok(()), |symbols| symbols.place(symbol, at))?;
                continue;
            }
            self.control.advance(index as u64, places.area())?;
            let (shapes, base) = pass.shapes(&block, variant);
            base.map_or(Ok(()), |base| pass.draw_base(self.canvas, place, base))?;
            if shapes.is_empty() {
                continue;
            }
            // Blocks without ids may still be alike: the bare ones of a partial tiling, and outlines.
            let may_repeat = places.area() > FEWEST_BLOCKS
                && (key.is_some()
                    || source.is_partial()
                    || !std::ptr::addr_eq(source, &*self.grid.cells));
            let symbol = if may_repeat { self.place_symbol(&shapes, at)? } else { None };
            match (symbol, key) {
                (Some(symbol), Some(key)) => drop(drawn.insert(key, (symbol, base))),
                (Some(_), None) => {}
                (None, _) => self.draw_in_place(&shapes, at)?,
            }
        }
        Ok(())
    }

    /// Draws `shapes` through a symbol and returns that, if the canvas can have one more.
    fn place_symbol(&mut self, shapes: &BlockShapes, at: Point) -> Result<Option<usize>> {
        let Some(symbols) = self.canvas.symbols() else { return Ok(None) };
        let known = &mut self.symbols.0;
        let symbol = match known.get(shapes) {
            Some(&symbol) => symbol,
            None if known.len() >= MOST_SYMBOLS => return Ok(None),
            None => {
                let paths = shapes.paths();
                let styled: Vec<_> = paths
                    .iter()
                    .map(|(path, paint)| StyledPath { name: "", path, paint: *paint })
                    .collect();
                let symbol = symbols.define(&styled, shapes.bounds())?;
                known.insert(shapes.clone(), symbol);
                symbol
            }
        };
        symbols.place(symbol, at)?;
        Ok(Some(symbol))
    }

    fn draw_in_place(&mut self, shapes: &BlockShapes, at: Point) -> Result<()> {
        for (mut path, paint) in shapes.paths().into_iter().filter(|(path, _)| !path.is_empty()) {
            if at != Point::ZERO {
                path.apply_affine(Affine::translate(at.to_vec2()));
            }
            self.canvas.draw_path(&StyledPath { name: "", path: &path, paint })?;
        }
        Ok(())
    }
}
