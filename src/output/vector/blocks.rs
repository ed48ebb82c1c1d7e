//! Draws a board block by block, each as a few merged paths, and reuses the blocks that repeat.

use std::sync::Arc;

use foldhash::HashMap;

use super::trace::{self, Bits};
use super::{Drawing, Figure};
use crate::coloring::Color;
use crate::error::Result;
use crate::scene::pattern::{self, BARE, Block, DEFECT, FIRST_SWATCH, Pattern, SIDE};
use crate::scene::{Path, Pen, Point, Rect};
use crate::tiling::{Cell, Window};

/// With up to this many colors, each one's path also lies under all later ones, which leaves no
/// seam at all. With more, the paths would grow too long, and only the base lies under them.
const STACKED_COLORS: usize = 4;
/// A picture with more distinct blocks than this has few that repeat.
const MOST_SYMBOLS: usize = 4096;

/// The figures of a block, before they are paths.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Art {
    Fills(Vec<(Color, Bits)>),
    /// `bounds` are the corners of the block, to which the lines are cut. The width is `f64` bits.
    Lines {
        edges: Box<[Bits; 2]>,
        order: u32,
        bounds: [i64; 4],
        width: u64,
        color: Color,
    },
}

impl Art {
    fn paths(&self) -> Vec<(Path, Option<Color>, Option<Pen>)> {
        match *self {
            Self::Fills(ref layers) => layers
                .iter()
                .map(|(color, cells)| (trace::outline(cells), Some(*color), None))
                .collect(),
            Self::Lines { ref edges, order, bounds: [left, top, right, bottom], width, color } => {
                let along = |index: usize, low: i64, high: i64| {
                    (((index as i64) << order) + low.min(0)).max(0).min(high) as f64
                };
                let path = trace::lines(&edges[0], &edges[1], |x, y| {
                    Point::new(along(x, left, right), along(y, top, bottom))
                });
                vec![(path, None, Some(Pen { width: f64::from_bits(width), color }))]
            }
        }
    }
}

/// The symbols of a page.
#[derive(Default)]
pub(super) struct Library {
    symbols: HashMap<Art, usize>,
}

/// The rows and columns of the block at `place` that lie in `window`, as bits.
fn within(place: Cell, window: Option<Window>) -> (u32, u32) {
    let cells = pattern::cells_of(place);
    let bits = |start: u32, count: u32| (((1u64 << count) - 1) << (start as usize % SIDE)) as u32;
    window
        .and_then(|window| window.intersect(cells))
        .map_or((0, 0), |part| (bits(part.first.row, part.rows), bits(part.first.col, part.cols)))
}

fn masked(bits: &Bits, (rows, cols): (u32, u32)) -> Bits {
    std::array::from_fn(|row| if rows >> row & 1 == 1 { bits[row] & cols } else { 0 })
}

impl Drawing<'_> {
    /// Where the block at `place`, of a pattern of that order, starts within the window.
    fn corner(&self, place: Cell, order: u32) -> (i64, i64) {
        let (first, window) = (pattern::cells_of(place).first, self.board.window.first);
        (
            (i64::from(first.col) << order) - i64::from(window.col),
            (i64::from(first.row) << order) - i64::from(window.row),
        )
    }

    /// Draws `art` at `at`: through a symbol if it may come again, and otherwise in place.
    fn put(
        &mut self,
        library: &mut Library,
        art: &Art,
        at: Point,
        may_repeat: bool,
    ) -> Result<Option<usize>> {
        if let Some(symbols) = self.canvas.symbols().filter(|_| may_repeat) {
            if !library.symbols.contains_key(art) && library.symbols.len() < MOST_SYMBOLS {
                let paths = art.paths();
                let figures: Vec<_> = paths
                    .iter()
                    .map(|(path, fill, stroke)| Figure {
                        name: "",
                        path,
                        fill: *fill,
                        stroke: *stroke,
                    })
                    .collect();
                let (side, pen) = match *art {
                    Art::Fills(_) => (SIDE as f64, 0.0),
                    Art::Lines { bounds, width, .. } => {
                        (bounds[2].max(bounds[3]) as f64, f64::from_bits(width))
                    }
                };
                library.symbols.insert(
                    art.clone(),
                    symbols.define(&figures, Rect::new(0.0, 0.0, side, side).grown(1.0 + pen))?,
                );
            }
            if let Some(&symbol) = library.symbols.get(art) {
                return symbols.place(symbol, at).map(|()| Some(symbol));
            }
        }
        for (path, fill, stroke) in art.paths().into_iter().filter(|(path, ..)| !path.0.is_empty())
        {
            self.canvas.figure(&Figure {
                name: "",
                path: &path.mapped(|point| point.shifted(at)),
                fill,
                stroke,
            })?;
        }
        Ok(None)
    }

    /// Calls `make` for the art of each block of `pattern` in `cells`, and draws it. A block that
    /// repeats with the same `variant` is made once.
    fn each_block<V: Eq + std::hash::Hash + Copy, U: Copy>(
        &mut self,
        library: &mut Library,
        (pattern, cells): (&Pattern, Window),
        variant: impl Fn(&Self, Cell) -> (V, Point),
        make: impl Fn(&Block, V) -> (Art, U),
        mut underlay: impl FnMut(&mut Self, Cell, U) -> Result<()>,
    ) -> Result<()> {
        let places = pattern::blocks_of(cells);
        let mut drawn = HashMap::<(*const Block, V), (usize, U)>::default();
        for (index, place) in places.cells().enumerate() {
            let (block, (variant, at)) = (pattern.block(place), variant(self, place));
            let key = block.repeats.then_some((Arc::as_ptr(&block), variant));
            if let Some(&(symbol, under)) = key.and_then(|key| drawn.get(&key)) {
                underlay(self, place, under)?;
                self.canvas.symbols().map_or(Ok(()), |symbols| symbols.place(symbol, at))?;
                continue;
            }
            self.control.advance(index as u64, places.area())?;
            let (art, under) = make(&block, variant);
            underlay(self, place, under)?;
            let may_repeat = places.area() > 4 && (key.is_some() || pattern.is_partial());
            if let (Some(symbol), Some(key)) = (self.put(library, &art, at, may_repeat)?, key) {
                drawn.insert(key, (symbol, under));
            }
        }
        Ok(())
    }

    /// Fills the cells; with `only_gaps`, just those that no piece covers.
    ///
    /// Where two shapes touch, viewers let what lies behind show through the seam. So one of the
    /// colors is laid under all the others, as a base that reaches under the next blocks too.
    pub(super) fn fills(&mut self, library: &mut Library, only_gaps: bool) -> Result<()> {
        let (board, window) = (self.board, self.board.window);
        let hole = board
            .tiling
            .defect()
            .filter(|&defect| window.contains(defect) && board.color(DEFECT).is_transparent());
        let make = |block: &Block, part: (u32, u32)| {
            let mut layers: Vec<(Color, Bits)> = Vec::new();
            let mut by_paint = std::collections::BTreeMap::<u16, Bits>::new();
            for row in pattern::set_bits(part.0) {
                for col in pattern::set_bits(part.1) {
                    by_paint.entry(block.paints[row][col]).or_insert([0; SIDE])[row] |= 1 << col;
                }
            }
            // The base is a bare cell's color, since no border hides the seams between those, or
            // else a piece's. The defect goes on top.
            let mut paints: Vec<u16> = by_paint
                .keys()
                .copied()
                .filter(|&paint| !board.color(paint).is_transparent())
                .collect();
            paints.sort_by_key(|&paint| {
                (paint == DEFECT, !BARE.contains(&paint), paint < FIRST_SWATCH)
            });
            let has_bare = paints.iter().any(|paint| BARE.contains(paint));
            let stacked = (paints.len() <= STACKED_COLORS || has_bare) && !only_gaps;
            for &paint in paints.iter().skip(1).filter(|&&paint| !only_gaps || paint < FIRST_SWATCH)
            {
                // Pieces that lay under a defect among bare cells would tint its edge.
                let on_layers = stacked && !(has_bare && paint == DEFECT);
                for (_, under) in layers.iter_mut().filter(|_| on_layers) {
                    *under = std::array::from_fn(|row| under[row] | by_paint[&paint][row]);
                }
                layers.push((board.color(paint), by_paint[&paint]));
            }
            (Art::Fills(layers), paints.first().map(|&paint| board.color(paint)))
        };
        let variant = |drawing: &Self, place: Cell| {
            let (x, y) = drawing.corner(place, 0);
            (within(place, Some(window)), Point::new(x as f64, y as f64))
        };
        let (mut first_base, mut mixed) = (None, false);
        let underlay = |drawing: &mut Self, place: Cell, base: Option<Color>| {
            let Some(base) = base else { return Ok(()) };
            // The first base covers the whole window. Once another has been needed, each block
            // gets its own, since that one reached into its neighbors.
            let is_first = first_base.is_none();
            mixed |= *first_base.get_or_insert(base) != base;
            let cells = pattern::cells_of(place);
            let reach = Window { rows: cells.rows + 1, cols: cells.cols + 1, ..cells };
            let Some(part) =
                (if is_first { Some(window) } else { reach.intersect(window).filter(|_| mixed) })
            else {
                return Ok(());
            };
            let mut path = Path::of_rect(drawing.local(part));
            if let Some(hole) = hole.filter(|&hole| part.contains(hole)) {
                path.polygon(drawing.local(Window::of_block(hole, 0)).corners().into_iter().rev());
            }
            drawing.canvas.fill("", &path, base)
        };
        self.begin_lines(if only_gaps { "cells" } else { "fills" }, None)?;
        self.each_block(library, (&board.pattern, window), variant, make, underlay)?;
        self.canvas.end_group()
    }

    /// Where `part` of the window lies, in the board's units.
    pub(super) fn local(&self, part: Window) -> Rect {
        let first = self.board.window.first;
        Rect::new(
            (part.first.col - first.col).into(),
            (part.first.row - first.row).into(),
            part.cols.into(),
            part.rows.into(),
        )
    }

    /// Strokes the edges of a pattern whose cells are blocks of that order, but for the board's own.
    pub(super) fn mesh(
        &mut self,
        library: &mut Library,
        part: &str,
        pattern: &Pattern,
        order: u32,
        pen: Pen,
    ) -> Result<()> {
        let Pen { width, color } = self.begin_lines(part, Some(pen))?.unwrap_or(pen);
        let (window, extent) = (self.board.window, self.board.tiling.extent().blocks(order));
        // Lines just outside the window may reach into it. They are cut beyond that reach.
        let (cells, slack) = (window.blocks(order).grown(extent), width.ceil() as i64 + 1);
        let edges_within = |first: Cell| {
            let near = |at: u32, start: u32, count: u32| {
                (-slack..=i64::from(count) + slack)
                    .contains(&((i64::from(at) << order) - i64::from(start)))
            };
            let mut rows = cells.row_range().filter(|&row| {
                row >= first.row && (first.row == 0 || near(row, window.first.row, window.rows))
            });
            let mut cols = cells.col_range().filter(|&col| {
                col >= first.col && (first.col == 0 || near(col, window.first.col, window.cols))
            });
            let start = Cell::new(rows.next()?, cols.next()?);
            Some(Window::between(
                start,
                Cell::new(
                    rows.next_back().unwrap_or(start.row),
                    cols.next_back().unwrap_or(start.col),
                ),
            ))
        };
        let [tops, lefts] = [Cell::new(1, 0), Cell::new(0, 1)].map(edges_within);
        let variant = |drawing: &Self, place: Cell| {
            // A coarse block may start far before the window, and end far behind it.
            let cut = |start: i64, count: u32| {
                let at = start.max(-slack);
                (
                    start - at,
                    (start + ((SIDE as i64) << order)).min(i64::from(count) + slack) - at,
                    at as f64,
                )
            };
            let (x, y) = drawing.corner(place, order);
            let ((left, right, x), (top, bottom, y)) = (cut(x, window.cols), cut(y, window.rows));
            (
                (within(place, tops), within(place, lefts), [left, top, right, bottom]),
                Point::new(x, y),
            )
        };
        let make = |block: &Block, (tops, lefts, bounds)| {
            let edges = Box::new([masked(&block.top, tops), masked(&block.left, lefts)]);
            (Art::Lines { edges, order, bounds, width: width.to_bits(), color }, ())
        };
        self.each_block(library, (pattern, cells), variant, make, |_, _, ()| Ok(()))?;
        self.canvas.end_group()
    }
}
