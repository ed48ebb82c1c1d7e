//! The rasterizer for flat cells with their text and marks. Its pixels are indexes into a table.
//!
//! Any band of rows can be drawn on its own, on any thread, and a row that repeats is drawn once.
//! A smooth edge is blended with the pixel that it finds. A file needs the table before any row,
//! so the bands that have such edges are drawn once beforehand, to collect the blends.

mod rows;
mod table;

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use rows::Blending;
pub(crate) use rows::IndexedRows;
pub(crate) use table::ColorTable;
use table::Index;

use super::bands::Bands;
use super::grid::GridColors;
use super::key::Key;
use super::memory::RasterMemory;
use super::pixels::{Area, Rgba};
use super::stencil::{PlacedStencil, Stencils};
use crate::coloring::Color;
use crate::control::Control;
use crate::error::Result;
use crate::scene::{BLOCK_SIDE, Item, Pen, Scene, Shape};

/// The most colors that a byte can index.
pub(crate) const BYTE_COLORS: usize = 256;
/// With room for this many blends, a table is held to a byte by sharing near blends. With less
/// room, edges would look ragged, so the table grows instead.
const LEAST_BLENDS: usize = 32;
/// A band of a large board is one row of blocks. That of a small one is a quarter of that, so that
/// more bands are alike from one picture of a gallery to the next.
const SMALL_BOARD_CELLS: u32 = 256;
const THIN_BAND_CELLS: u32 = 8;
/// A band of fewer rows would compress badly, and one of more would leave threads idle.
const BAND_ROWS: RangeInclusive<usize> = 32..=1024;

/// Something to draw, with the indexes of its colors.
enum Sprite<'a> {
    Rect(u16),
    Grid(Box<GridColors<'a, u16>>),
    Stencils { ink: u16, parts: Vec<PlacedStencil> },
}

/// All that is drawn, in order.
struct Sprites<'a> {
    width: usize,
    /// `None` if a grid hides all of it.
    background: Option<u16>,
    list: Vec<(Area, Sprite<'a>)>,
}

pub(crate) struct IndexedRaster<'a> {
    sprites: Sprites<'a>,
    pub table: ColorTable,
    pub bands: Bands,
}

impl<'a> IndexedRaster<'a> {
    /// Whether it can draw `item`: it has no strokes but straight lines, and no translucency.
    pub(super) fn can_draw(item: &Item) -> bool {
        match item {
            Item::Shape(shape) => shape.paint.stroke.is_none() && !shape.paint.is_translucent(),
            Item::Grid(grid) => grid.is_filled && !grid.pens().any(Pen::is_faint),
            Item::Lines(lines) => !lines.pen.is_faint(),
            Item::Fill(..) | Item::Text(_) | Item::Chart(_) | Item::Link(..) => true,
            Item::Mosaic(_) | Item::Bitmap(_) => false,
        }
    }

    /// It must be able to draw each item of the scene. A `memory` saves time, and changes no pixel.
    pub(super) fn new(
        scene: &'a Scene,
        control: &Control,
        mut memory: Option<&mut RasterMemory>,
    ) -> Result<Self> {
        let mut table = ColorTable::default();
        let mut own_stencils = Stencils::with_few_shades();
        let stencils = memory.as_mut().map_or(&mut own_stencils, |memory| &mut memory.stencils);
        let sprites = Sprites::new(scene, &mut table, stencils, control)?;
        let bands = bands(scene);
        let flat_colors = table.colors().len();
        for blend in sprites.blends(bands, &table, control, memory)? {
            table.add(blend);
        }
        if table.colors().len() > BYTE_COLORS && flat_colors + LEAST_BLENDS <= BYTE_COLORS {
            let (flat, blends) = table.colors().split_at(flat_colors);
            let mut reduced = ColorTable::default();
            for &color in flat {
                reduced.add(color);
            }
            reduced.add_most_needed(
                &blends.iter().map(|&blend| (blend, 1)).collect::<Vec<_>>(),
                BYTE_COLORS,
            );
            table = reduced;
        }
        Ok(Self { sprites, table, bands })
    }

    /// A source of rows for one thread.
    pub(crate) fn rows<P: Index>(&self) -> IndexedRows<'_, P> {
        IndexedRows::new(&self.sprites, Blending::Nearest(&self.table))
    }
}

impl<'a> Sprites<'a> {
    fn new(
        scene: &'a Scene,
        table: &mut ColorTable,
        stencils: &mut Stencils,
        control: &Control,
    ) -> Result<Self> {
        let page = Area::of_page(scene);
        let mut index = |color: Color| table.add(color.to_rgba());
        let is_hidden = scene.grids().any(|grid| page.within(grid.placement.bounds()) == page);
        let background = (!is_hidden).then(|| index(scene.background));
        stencils.begin(scene, control);
        let stenciled = |parts: Vec<PlacedStencil>, ink: u16| {
            let bounds = parts.iter().map(PlacedStencil::bounds).reduce(|a, b| a.union(b));
            (page.within(bounds.unwrap_or_default()), Sprite::Stencils { ink, parts })
        };
        let mut list = Vec::new();
        for item in &scene.items {
            control.check()?;
            match item {
                Item::Grid(grid) => {
                    let colors = Box::new(GridColors::new(grid, |color, _| index(color)));
                    list.push((page.within(grid.placement.bounds()), Sprite::Grid(colors)));
                }
                Item::Lines(lines) => list.extend(
                    page.covered_by(lines).map(|area| (area, Sprite::Rect(index(lines.pen.color)))),
                ),
                Item::Chart(_) | Item::Link(..) => {}
                Item::Fill(rect, color) => {
                    list.push((page.filled_by(*rect), Sprite::Rect(index(*color))))
                }
                Item::Shape(Shape { path, paint, .. }) => {
                    if let Some(color) = paint.fill {
                        list.push(stenciled(
                            vec![stencils.of_path(path, paint.is_even_odd)?],
                            index(color),
                        ));
                    }
                }
                Item::Text(text) => {
                    list.push(stenciled(stencils.of_text(text)?, index(text.color)))
                }
                Item::Mosaic(_) | Item::Bitmap(_) => unreachable!("`can_draw` refuses it"),
            }
        }
        list.retain(|(area, _)| !area.is_empty());
        Ok(Self { width: page.xs.end, background, list })
    }

    /// Every blend that a smooth edge makes, in an order that does not depend on where they lie.
    /// Pictures with the same blends then have the same table. `flat` holds the sprites' own colors.
    fn blends(
        &self,
        bands: Bands,
        flat: &ColorTable,
        control: &Control,
        memory: Option<&mut RasterMemory>,
    ) -> Result<BTreeSet<Rgba>> {
        let is_stenciled =
            |(_, sprite): &&(Area, Sprite<'_>)| matches!(sprite, Sprite::Stencils { .. });
        let areas: Vec<&Area> =
            self.list.iter().filter(is_stenciled).map(|(area, _)| area).collect();
        let stenciled_rows = |band: Range<usize>| {
            let spans =
                areas.iter().filter(|area| area.meets_rows(&band)).map(|area| area.ys.clone());
            let ys = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))?;
            Some(ys.start.max(band.start)..ys.end.min(band.end))
        };
        let spans: Vec<Range<usize>> =
            (0..bands.count()).filter_map(|band| stenciled_rows(bands.rows(band))).collect();
        let collector = || IndexedRows::<u16>::new(self, Blending::Collect(flat.clone()));
        let mut blends = BTreeSet::new();
        match memory {
            _ if spans.is_empty() => {}
            Some(memory) => {
                let (mut rows, mut key) = (collector(), Key::default());
                for ys in spans {
                    key.clear();
                    let is_reusable = rows.describe(ys.clone(), &mut key);
                    if let Some(known) = memory.blends.get(&key).filter(|_| is_reusable) {
                        blends.extend(known);
                        continue;
                    }
                    let found = rows.collect_blends(ys, flat);
                    if is_reusable {
                        memory.blends.insert(key.clone(), found.clone(), size_of_val(&found[..]));
                    }
                    blends.extend(found);
                }
            }
            None => {
                let worker = || {
                    let (mut rows, spans) = (collector(), &spans);
                    move |span: usize| Ok(rows.collect_blends(spans[span].clone(), flat))
                };
                control.without_reports().in_order(spans.len(), worker, |found| {
                    blends.extend(found);
                    Ok(())
                })?;
            }
        }
        Ok(blends)
    }
}

/// Bands that line up with the cells of the first grid.
fn bands(scene: &Scene) -> Bands {
    let Some(grid) = scene.grids().next() else { return Bands::new(scene, *BAND_ROWS.end()) };
    let window = grid.window();
    if window.longer_side() > SMALL_BOARD_CELLS {
        return Bands::along(scene, grid.placement, BLOCK_SIDE as u32, BAND_ROWS);
    }
    let bands = Bands::along(scene, grid.placement, THIN_BAND_CELLS, BAND_ROWS);
    // In a gallery, the band with the defect is the one that must be drawn anew each time.
    let defect = grid.cells.defect().filter(|&defect| window.contains(defect));
    defect.map_or(bands, |defect| bands.halved_at(grid.placement.cell_rect(defect).y0))
}
