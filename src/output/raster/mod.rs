//! The one rasterizer: it yields a scene's rows of pixels, as indexes into a table of colors.
//!
//! Any band of rows can be drawn on its own, on any thread, and a row that repeats is drawn once.

mod board;
mod layer;
mod mask;
mod table;

use std::ops::Range;

use board::BoardRows;
use mask::{Mask, MaskRows};
pub(super) use table::{Index, Table};

use crate::coloring::Color;
use crate::scene::{BoardItem, Item, Lines, Pen, Rect, Scene};

/// A rectangle of pixels within the picture.
#[derive(Debug, Clone)]
struct Area {
    xs: Range<usize>,
    ys: Range<usize>,
}

/// The pixel edge nearest to `position`.
fn snap(position: f64) -> i64 {
    // `floor` is a call where SSE4 cannot be assumed, and this runs for every column.
    let rounded = (position + 0.5) as i64;
    rounded.saturating_sub(i64::from(rounded as f64 > position + 0.5))
}

/// How many pixels a line covers before its edge and after it. It has one width wherever it lies.
fn reach(pen: Pen) -> (i64, i64) {
    let width = snap(pen.width).clamp(1, i32::MAX.into());
    (width / 2, width - width / 2)
}

enum Sprite<'a> {
    Rect(u16),
    /// With the index of each paint's color, and then of each pen's.
    Board(&'a BoardItem, Vec<u16>, Vec<u16>),
    Mask(Mask<'a>),
}

pub(super) struct Raster<'a> {
    pub width: usize,
    pub height: usize,
    pub table: Table,
    background: Option<u16>,
    sprites: Vec<(Area, Sprite<'a>)>,
    band_rows: usize,
    /// The bands start this many rows above the picture, so that they line up with the cells.
    band_lead: usize,
}

impl<'a> Raster<'a> {
    pub(super) fn new(scene: &'a Scene) -> Self {
        Self::with_shades(scene, table::SHADES)
    }

    /// `shades` is the number of steps from no ink to full ink on a smoothed edge.
    pub(super) fn with_shades(scene: &'a Scene, shades: u8) -> Self {
        let (width, height) = scene.pixels();
        let (width, height) = (width as usize, height as usize);
        let (band_rows, band_lead) = bands(scene);
        let mut raster = Self {
            width,
            height,
            table: Table::new(shades),
            background: None,
            sprites: Vec::new(),
            band_rows,
            band_lead,
        };
        let covers = |area: Area| area.xs.len() == width && area.ys.len() == height;
        if !scene.boards().any(|board| covers(raster.area(board.rect()))) {
            raster.background = Some(raster.table.index(scene.background));
        }
        for item in &scene.items {
            match item {
                Item::Board(board) => raster.add_board(board),
                Item::Lines(lines) => raster.add_lines(lines),
                Item::Fill(rect, color) => raster
                    .add_rect(raster.area(Rect { height: rect.height.max(1.0), ..*rect }), *color),
                Item::Shape(_) | Item::Text(_) => {
                    if let Some((mask, bounds)) = Mask::new(item, &mut raster.table) {
                        raster.sprites.push((raster.area(bounds.grown(1.0)), Sprite::Mask(mask)));
                    }
                }
            }
        }
        raster.sprites.retain(|(area, _)| !area.xs.is_empty() && !area.ys.is_empty());
        raster
    }

    fn area(&self, rect: Rect) -> Area {
        let within = |from: f64, to: f64, size: usize| {
            snap(from).clamp(0, size as i64) as usize..snap(to).clamp(0, size as i64) as usize
        };
        Area {
            xs: within(rect.x, rect.right(), self.width),
            ys: within(rect.y, rect.bottom(), self.height),
        }
    }

    fn add_rect(&mut self, area: Area, color: Color) {
        let index = self.table.index(color);
        self.sprites.push((area, Sprite::Rect(index)));
    }

    fn add_board(&mut self, board: &'a BoardItem) {
        let mut paints = vec![0; board.inks.colors.len()];
        for paint in board.paints() {
            paints[usize::from(paint)] = self.table.index(board.color(paint));
        }
        let pens = board.pens().map(|pen| self.table.index(pen.color)).collect();
        self.sprites.push((self.area(board.rect()), Sprite::Board(board, paints, pens)));
    }

    fn add_lines(&mut self, lines: &Lines) {
        let (before, after) = reach(lines.pen);
        let span = |from: f64, to: f64, size: usize| {
            let inside = |edge: f64| snap(edge).min(size as i64 - after).max(before);
            (inside(from) - before) as usize..((inside(to) + after) as usize).min(size)
        };
        for [from, to] in &lines.segments {
            self.add_rect(
                Area { xs: span(from.x, to.x, self.width), ys: span(from.y, to.y, self.height) },
                lines.pen.color,
            );
        }
    }

    /// The number of bands. The picture alone decides their bounds, never the number of threads.
    pub(super) fn band_count(&self) -> usize {
        (self.height + self.band_lead).div_ceil(self.band_rows)
    }

    pub(super) fn band(&self, band: usize) -> Range<usize> {
        (band * self.band_rows).saturating_sub(self.band_lead)
            ..((band + 1) * self.band_rows - self.band_lead).min(self.height)
    }

    /// A source of rows for one thread, which must ask for them from the top down.
    pub(super) fn rows<P: Index>(&self) -> Rows<'_, P> {
        Rows { raster: self, active: Vec::new(), row: Vec::new(), held: Vec::new() }
    }
}

/// The height of a band, and how far above the picture the first one starts.
fn bands(scene: &Scene) -> (usize, usize) {
    let Some(board) = scene.boards().next() else { return (256, 0) };
    // A band of a large board is one row of blocks. Those of a small one are thinner, so that more
    // of them are alike from one picture of a gallery to the next.
    let cells = if board.window.longer_side() > 256 { 32 } else { 8 };
    let rows = (board.cell * f64::from(cells)).round().clamp(32.0, 1024.0) as i64;
    let aligned = snap(board.origin.y - f64::from(board.window.first.row % cells) * board.cell);
    (rows as usize, (-aligned).rem_euclid(rows) as usize)
}

/// What a thread remembers of a sprite from row to row.
enum Active<'a, P> {
    Rect(P),
    Board(Box<BoardRows<'a, P>>),
    Mask(MaskRows<'a>),
}

pub(super) struct Rows<'a, P> {
    raster: &'a Raster<'a>,
    /// The sprites that reach into the current rows, by their place in the drawing order.
    active: Vec<(usize, Active<'a, P>)>,
    row: Vec<P>,
    /// The row before, held back until it is known how often it repeats.
    held: Vec<P>,
}

impl<'a, P: Index> Rows<'a, P> {
    fn activate(&mut self, ys: &Range<usize>) {
        let mut old = std::mem::take(&mut self.active).into_iter().peekable();
        for (order, (area, sprite)) in self.raster.sprites.iter().enumerate() {
            if area.ys.start >= ys.end || area.ys.end <= ys.start {
                continue;
            }
            while old.next_if(|&(other, _)| other < order).is_some() {}
            let start = || match sprite {
                Sprite::Rect(index) => Active::Rect(P::new(*index)),
                Sprite::Board(board, paints, pens) => {
                    Active::Board(Box::new(BoardRows::new(board, area, paints, pens)))
                }
                Sprite::Mask(mask) => Active::Mask(MaskRows::new(mask, area)),
            };
            self.active.push(
                old.next_if(|&(other, _)| other == order).unwrap_or_else(|| (order, start())),
            );
        }
    }

    /// Calls `emit` with each run of equal rows among `ys`: the row, and how many there are.
    pub(super) fn draw(&mut self, ys: Range<usize>, mut emit: impl FnMut(&[P], usize)) {
        self.activate(&ys);
        let Raster { width, table, background, sprites, .. } = self.raster;
        let (mut y, mut run) = (ys.start, 0);
        while y < ys.end {
            self.row.resize(*width, P::new(0));
            if let Some(background) = background {
                self.row.fill(P::new(*background));
            }
            // The first row that may differ from this one.
            let mut next = ys.end;
            for (order, active) in &mut self.active {
                let area = &sprites[*order].0;
                next = next.min(match active {
                    _ if y < area.ys.start => area.ys.start,
                    _ if y >= area.ys.end => continue,
                    Active::Rect(index) => {
                        self.row[area.xs.clone()].fill(*index);
                        area.ys.end
                    }
                    Active::Board(board) => board.draw(y, &mut self.row).min(area.ys.end),
                    Active::Mask(mask) => mask.draw(y, &mut self.row, table),
                });
            }
            if run == 0 || self.row != self.held {
                if run > 0 {
                    emit(&self.held, std::mem::take(&mut run));
                }
                std::mem::swap(&mut self.row, &mut self.held);
            }
            run += next - y;
            y = next;
        }
        emit(&self.held, run);
    }

    /// Appends to `key` all that the rows `ys` depend on: equal keys mean equal rows, in any
    /// picture. Returns `false` if text or a shape reaches into them, which keys do not cover.
    pub(super) fn describe(&mut self, ys: Range<usize>, key: &mut Vec<u16>) -> bool {
        self.activate(&ys);
        describe(
            key,
            [
                self.raster.width,
                ys.start,
                ys.end,
                self.raster.background.map_or(usize::MAX, usize::from),
            ]
            .map(|value| value as u64),
        );
        self.active.iter_mut().all(|(order, active)| {
            let Area { xs, ys: rows } = &self.raster.sprites[*order].0;
            let rows = rows.start.max(ys.start)..rows.end.min(ys.end);
            describe(key, [xs.start, xs.end, rows.start, rows.end].map(|value| value as u64));
            match active {
                Active::Rect(index) => key.push(index.get() as u16),
                Active::Board(board) => board.describe(rows, key),
                Active::Mask(_) => return false,
            }
            true
        })
    }
}

/// Appends numbers to a key.
fn describe<const N: usize>(key: &mut Vec<u16>, values: [u64; N]) {
    key.extend_from_slice(
        values.map(|value| [0, 16, 32, 48].map(|shift| (value >> shift) as u16)).as_flattened(),
    );
}
