//! The rasterizer for any scene. It composites a few rows at a time, in color and alpha.
//!
//! Cells, lines and rules fall on the same whole pixels as in the indexed rasterizer.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use kurbo::{Affine, BezPath};

use super::bands::Bands;
use super::grid::{GridColors, GridRows};
use super::key::Key;
use super::memory::RasterMemory;
use super::path_painter::{PathPainter, flattened};
use super::pixels::{Area, Pixel, Rgba, Strip, opacity};
use super::printer::{Printer, stamps_near};
use super::resample::Resampler;
use super::stamper::Stamper;
use super::stencil::{LARGE_GLYPH_PIXELS, Stencils};
use crate::coloring::Color;
use crate::scene::{DEFECT, Item, Mosaic, Paint, Scene, Shape, Text, grow, straight, times};

/// Rows are composited this many at a time, or fewer where that would take more pixels than this.
/// Always a multiple of four, the height of the tiles that paths are painted in.
const STRIP_ROWS: usize = 64;
const STRIP_PIXELS: usize = 1 << 18;
/// A band has at most this many strips.
const STRIPS_A_BAND: usize = 4;
/// A board is cut into this many bands, of which a gallery must draw few anew for each picture. But a
/// compressor starts afresh with each band, so one has at least the second number of pixels.
const BANDS_A_BOARD: u32 = 16;
const LEAST_BAND_PIXELS: f64 = 65_536.0;
/// A mitered corner reaches at most this many widths of its pen beyond the path.
const MITER_REACH: f64 = 2.0;

const NEVER_CANCELED: &str = "only a cancellation fails a stencil, and small ones have none";

/// A pixel whose color has been multiplied by its alpha.
type Premultiplied = [u8; 4];

enum Drawable<'a> {
    Rect(Premultiplied),
    Grid(Box<GridColors<'a, Premultiplied>>),
    Bitmap(Arc<Resampler>),
    /// These two are printed through stencils.
    SmallMosaic(Cow<'a, Mosaic>),
    SmallText(&'a Text),
    /// These three are painted as paths.
    Mosaic(Cow<'a, Mosaic>),
    Shape(&'a Shape),
    Text(&'a Text),
}

impl Drawable<'_> {
    /// Those of the things in it that are too long to repeat in the key of each band.
    fn keys(&self) -> Vec<Key> {
        match self {
            Self::Rect(_) | Self::Grid(_) => Vec::new(),
            Self::Bitmap(bitmap) => vec![bitmap.key()],
            Self::SmallMosaic(mosaic) | Self::Mosaic(mosaic) => {
                mosaic.motifs.iter().map(Key::of_motif).collect()
            }
            Self::SmallText(text) | Self::Text(text) => vec![Key::of_text(text)],
            Self::Shape(shape) => vec![Key::of_shape(&shape.path, shape.paint)],
        }
    }
}

pub(super) struct SmoothRaster<'a> {
    width: usize,
    background: Premultiplied,
    /// In the order of drawing, each with the pixels that it may touch.
    layers: Vec<(Area, Drawable<'a>)>,
    /// With a memory, each layer's numbers for its [keys](Drawable::keys).
    numbers: Option<Vec<Vec<u64>>>,
    strip_rows: usize,
    pub bands: Bands,
}

impl<'a> SmoothRaster<'a> {
    /// With a `memory`, its rows can be [described](SmoothRows::describe).
    pub(super) fn new(scene: &'a Scene, mut memory: Option<&mut RasterMemory>) -> Self {
        let page = Area::of_page(scene);
        let around =
            |path: &BezPath, reach: f64| page.within(grow(path.control_box(), reach + 1.0));
        let mut layers = Vec::new();
        for item in &scene.items {
            match item {
                Item::Grid(grid) => {
                    let colors = Box::new(GridColors::new(grid, premultiplied));
                    layers.push((page.within(grid.placement.bounds()), Drawable::Grid(colors)));
                }
                Item::Mosaic(mosaic) => {
                    for (part, is_small) in Printer::parts_of(mosaic) {
                        let part = if is_small {
                            Drawable::SmallMosaic(part)
                        } else {
                            Drawable::Mosaic(part)
                        };
                        layers.push((page.within(mosaic.placement.bounds()), part));
                    }
                }
                Item::Lines(lines) => layers.extend(page.covered_by(lines).map(|area| {
                    (area, Drawable::Rect(premultiplied(lines.pen.color, opacity(lines.pen))))
                })),
                Item::Chart(_) | Item::Link(..) => {}
                Item::Fill(rect, color) => layers
                    .push((page.filled_by(*rect), Drawable::Rect(premultiplied(*color, u8::MAX)))),
                Item::Bitmap(bitmap) => {
                    let resampler = match &mut memory {
                        Some(memory) => memory.resampler(bitmap),
                        None => Arc::new(Resampler::new(bitmap)),
                    };
                    layers.push((page.within(bitmap.rect), Drawable::Bitmap(resampler)));
                }
                Item::Shape(shape) => {
                    let reach = shape.paint.stroke.map_or(0.0, |pen| MITER_REACH * pen.width);
                    layers.push((around(&shape.path, reach), Drawable::Shape(shape)));
                }
                Item::Text(text) if text.size < LARGE_GLYPH_PIXELS => {
                    layers.push((page.within(text.reach()), Drawable::SmallText(text)))
                }
                Item::Text(text) => layers.push((
                    around(&text.outlines().flatten().collect(), 0.0),
                    Drawable::Text(text),
                )),
            }
        }
        layers.retain(|(area, _)| !area.is_empty());
        let width = page.xs.end;
        let strip_rows = (STRIP_PIXELS / width).clamp(1, STRIP_ROWS).next_multiple_of(4);
        let numbers = memory.map(|memory| {
            let of_layer = |(_, layer): &(Area, Drawable<'_>)| {
                layer.keys().into_iter().map(|key| memory.number_for(key)).collect()
            };
            layers.iter().map(of_layer).collect()
        });
        Self {
            width,
            background: premultiplied(scene.background, u8::MAX),
            layers,
            numbers,
            strip_rows,
            bands: bands(scene, STRIPS_A_BAND * strip_rows),
        }
    }

    pub(super) fn has_alpha(&self) -> bool {
        self.background[3] < u8::MAX
    }

    /// A source of rows for one thread.
    pub(super) fn rows(&self) -> SmoothRows<'_> {
        SmoothRows {
            raster: self,
            painter: PathPainter::new(),
            grids: HashMap::default(),
            stampers: HashMap::default(),
            printers: HashMap::default(),
            stencils: Stencils::for_small_outlines(),
            pixels: Vec::new(),
            tile: Vec::new(),
        }
    }
}

pub(crate) struct SmoothRows<'a> {
    raster: &'a SmoothRaster<'a>,
    painter: PathPainter,
    /// The grids and mosaics that reach into the current strip, by their place among the layers.
    grids: HashMap<usize, GridRows<'a, Premultiplied>>,
    stampers: HashMap<usize, Stamper<'a>>,
    printers: HashMap<usize, Printer<'a>>,
    stencils: Stencils,
    /// The current strip, and a copy of some of its columns.
    pixels: Vec<Premultiplied>,
    tile: Vec<Premultiplied>,
}

impl SmoothRows<'_> {
    /// Calls `emit` with each run of equal rows among `ys`: the row, and how many there are.
    pub(super) fn draw(&mut self, ys: Range<usize>, mut emit: impl FnMut(&[Rgba], usize)) {
        let SmoothRaster { width, strip_rows, .. } = *self.raster;
        for top in ys.clone().step_by(strip_rows) {
            self.composite(top..ys.end.min(top + strip_rows));
            if self.raster.has_alpha() {
                self.pixels.iter_mut().for_each(|pixel| *pixel = straight(*pixel));
            }
            let rows: Vec<&[Rgba]> = self.pixels.chunks(width).collect();
            rows.chunk_by(|a, b| a == b).for_each(|equal| emit(equal[0], equal.len()));
        }
    }

    /// Appends to `key` all that the rows `ys` depend on: equal keys mean equal rows, in any picture
    /// that was drawn with the same memory. Returns `false` if no other is likely to have them.
    pub(super) fn describe(&mut self, ys: Range<usize>, key: &mut Key) -> bool {
        let SmoothRaster { width, background, ref layers, ref numbers, .. } = *self.raster;
        let Some(numbers) = numbers else { return false };
        key.add((width, &ys, background));
        let mut in_rows = layers.iter().enumerate().filter(|(_, (area, _))| area.meets_rows(&ys));
        in_rows.all(|(order, (area, layer))| {
            key.add((std::mem::discriminant(layer), area));
            match layer {
                Drawable::Rect(color) => key.add(color),
                Drawable::Grid(colors) => {
                    let grid = self.grids.entry(order);
                    let grid = grid.or_insert_with(|| GridRows::new(colors, area, |color| color));
                    return grid.describe(area.in_rows(&ys).ys, key);
                }
                Drawable::SmallMosaic(mosaic) | Drawable::Mosaic(mosaic) => {
                    return describe_stamps(mosaic, &numbers[order], &ys, key);
                }
                _ => key.add(&numbers[order]),
            }
            true
        })
    }

    /// Fills `self.pixels` with the rows `ys`.
    fn composite(&mut self, ys: Range<usize>) {
        let SmoothRaster { width, background, ref layers, .. } = *self.raster;
        self.pixels.clear();
        self.pixels.resize(width * ys.len(), background);
        self.grids.retain(|&order, _| layers[order].0.meets_rows(&ys));
        self.stampers.retain(|&order, _| layers[order].0.meets_rows(&ys));
        self.printers.retain(|&order, _| layers[order].0.meets_rows(&ys));
        // Paths that follow each other are painted together.
        let mut paths = Vec::new();
        for (order, (area, layer)) in
            layers.iter().enumerate().filter(|(_, (area, _))| area.meets_rows(&ys))
        {
            if matches!(layer, Drawable::Mosaic(_) | Drawable::Shape(_) | Drawable::Text(_)) {
                paths.push(order);
                continue;
            }
            self.paint(&std::mem::take(&mut paths), &ys);
            let rows =
                ys.clone().zip(self.pixels.chunks_mut(width)).filter(|(y, _)| area.ys.contains(y));
            match layer {
                Drawable::Rect(color) => {
                    rows.for_each(|(_, row)| color.paint(&mut row[area.xs.clone()]))
                }
                Drawable::Bitmap(bitmap) => {
                    rows.for_each(|(y, row)| bitmap.draw(y, area.xs.clone(), row))
                }
                Drawable::Grid(colors) => {
                    let grid = self
                        .grids
                        .entry(order)
                        .or_insert_with(|| GridRows::new(colors, area, |color| color));
                    for (y, row) in rows {
                        grid.draw(y, row);
                    }
                }
                Drawable::SmallMosaic(mosaic) => {
                    let strip = &mut Strip { pixels: &mut self.pixels, width, ys: ys.clone() };
                    let printer =
                        self.printers.entry(order).or_insert_with(|| Printer::new(mosaic));
                    printer.print(area, &mut self.stencils, strip).expect(NEVER_CANCELED);
                }
                Drawable::SmallText(text) => {
                    let strip = &mut Strip { pixels: &mut self.pixels, width, ys: ys.clone() };
                    for glyph in self.stencils.of_text(text).expect(NEVER_CANCELED) {
                        glyph.print(text.color.to_rgba(), [0, 0], area, strip);
                    }
                }
                Drawable::Mosaic(_) | Drawable::Shape(_) | Drawable::Text(_) => {}
            }
        }
        self.paint(&paths, &ys);
    }

    /// Paints the layers with these places, which are made of paths, over the rows `ys`.
    fn paint(&mut self, layers: &[usize], ys: &Range<usize>) {
        if layers.is_empty() {
            return;
        }
        let Self { raster, painter, pixels, tile, stampers, .. } = self;
        let width = raster.width;
        for left in (0..width).step_by(PathPainter::LONGEST_SIDE) {
            let xs = left..width.min(left + PathPainter::LONGEST_SIDE);
            painter.begin(xs.len(), ys.len());
            let bounds = Area { xs: xs.clone(), ys: ys.clone() }.to_rect();
            let to_tile = Affine::translate(-bounds.origin().to_vec2());
            for &order in layers {
                let (area, layer) = &raster.layers[order];
                if !area.to_rect().overlaps(bounds) {
                    continue;
                }
                match layer {
                    Drawable::Mosaic(mosaic) => {
                        let stamper = stampers.entry(order).or_insert_with(|| Stamper::new(mosaic));
                        stamper.add_to(painter, bounds.origin(), area.to_rect().intersect(bounds));
                    }
                    Drawable::Shape(shape) => add_path(painter, &shape.path, shape.paint, to_tile),
                    Drawable::Text(text) => {
                        for path in text.outlines() {
                            painter.fill(&flattened(&path), to_tile, text.color.to_rgba());
                        }
                    }
                    _ => {}
                }
            }
            if xs.len() == width {
                painter.paint(pixels);
                continue;
            }
            tile.clear();
            pixels.chunks(width).for_each(|row| tile.extend_from_slice(&row[xs.clone()]));
            painter.paint(tile);
            for (row, painted) in pixels.chunks_mut(width).zip(tile.chunks(xs.len())) {
                row[xs.clone()].copy_from_slice(painted);
            }
        }
    }
}

/// `motifs` has a number for each. Returns `false` if one of the stamps is a defect.
fn describe_stamps(mosaic: &Mosaic, motifs: &[u64], ys: &Range<usize>, key: &mut Key) -> bool {
    key.add_point(mosaic.placement.origin);
    let has_no_defect = stamps_near(mosaic, ys).all(|stamp| {
        key.add(Some(motifs[stamp.motif]));
        key.add_point(stamp.at.to_point());
        key.add(mosaic.shades_of(stamp).map(|color| u32::from_le_bytes(color.to_rgba())));
        stamp.color != DEFECT
    });
    key.add(None::<u64>);
    has_no_defect
}

/// Bands of up to `most_rows`, which line up with the pieces of the first board.
fn bands(scene: &Scene, most_rows: usize) -> Bands {
    let Some(board) = scene.boards().next() else { return Bands::new(scene, most_rows) };
    let least_cells = (LEAST_BAND_PIXELS / scene.width / board.cell).ceil() as u32;
    let cells = (board.window().rows / BANDS_A_BOARD).max(least_cells).clamp(1, u32::MAX - 1);
    // Most pieces fill two rows of cells.
    Bands::along(scene, board, cells.next_multiple_of(2), 1..=most_rows)
}

fn add_path(painter: &mut PathPainter, path: &BezPath, paint: Paint, transform: Affine) {
    let with_opacity = |color: Color| {
        let [red, green, blue] = color.to_rgb();
        [red, green, blue, (paint.opacity * 255.0).round() as u8]
    };
    if let Some(color) = paint.fill {
        painter.set_even_odd(paint.is_even_odd);
        painter.fill(&flattened(path), transform, with_opacity(color));
        painter.set_even_odd(false);
    }
    if let Some(pen) = paint.stroke {
        painter.stroke(path, transform, pen.width, with_opacity(pen.color));
    }
}

fn premultiplied(color: Color, alpha: u8) -> Premultiplied {
    if color.is_transparent() { [0; 4] } else { color.to_rgba().map(|part| times(part, alpha)) }
}
