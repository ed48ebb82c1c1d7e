//! The one source of vector geometry: it walks a scene and tells a [`Canvas`] what to draw.

mod blocks;
mod fills;
mod glyphs;
mod meshes;
mod mosaic;
mod pieces;
mod trace;

use blocks::SymbolCache;
use fills::Filled;
use glyphs::GlyphSymbols;
use kurbo::{BezPath, Point, Rect};
use mosaic::{MotifSymbols, draw_mosaic};

use crate::coloring::{Color, Role};
use crate::control::Control;
use crate::error::Result;
use crate::scene::{
    Bitmap, GridItem, Item, Lines, Paint, Pen, Placement, Scene, Shape, Text, add_line, grow,
    rect_at, rect_path,
};
use crate::tiling::Window;

/// How far the background reaches past the page, as a share of its size, in files that are not
/// meant for editing.
const BACKGROUND_OVERSHOOT: f64 = 0.01;

/// Things that belong together, perhaps in coordinates of their own.
#[derive(Debug, Default)]
pub(crate) struct Group<'a> {
    pub name: &'a str,
    /// Where the group's origin lies, and how long its unit is.
    pub transform: Option<(Point, f64)>,
    /// In the group's own coordinates.
    pub clip: Option<Rect>,
}

/// A path to fill, to stroke, or both.
#[derive(Debug)]
pub(crate) struct StyledPath<'a> {
    /// Unique within the page, or empty.
    pub name: &'a str,
    pub path: &'a BezPath,
    pub paint: Paint,
}

/// What a vector format must be able to write.
pub(crate) trait Canvas {
    fn begin_group(&mut self, group: &Group<'_>) -> Result<()>;
    fn end_group(&mut self) -> Result<()>;
    fn draw_path(&mut self, styled: &StyledPath<'_>) -> Result<()>;
    fn text(&mut self, text: &Text) -> Result<()>;
    fn bitmap(&mut self, bitmap: &Bitmap) -> Result<()>;

    /// How to reuse paths, if the boards are to be drawn in merged blocks. Without it they are
    /// drawn piece by piece, for people to edit.
    fn symbols(&mut self) -> Option<&mut dyn Symbols>;

    fn fill(&mut self, name: &str, path: &BezPath, color: Color) -> Result<()> {
        self.draw_path(&StyledPath { name, path, paint: Paint::fill(color) })
    }

    fn outlined_text(&mut self, name: &str, text: &Text) -> Result<()> {
        text.outlines().try_for_each(|path| self.fill_as_text(name, &path, text.color))
    }

    fn fill_as_text(&mut self, name: &str, path: &BezPath, color: Color) -> Result<()> {
        self.draw_path(&StyledPath { name, path, paint: Paint::text(color) })
    }

    fn stroke(&mut self, name: &str, path: &BezPath, pen: Pen) -> Result<()> {
        self.draw_path(&StyledPath { name, path, paint: Paint::stroke(pen) })
    }
}

pub(crate) trait Symbols {
    /// Stores paths that lie within `bounds`, and returns their number.
    fn define(&mut self, paths: &[StyledPath<'_>], bounds: Rect) -> Result<usize>;
    fn place(&mut self, symbol: usize, at: Point) -> Result<()>;
}

/// The canvas gets the outlines of each text that `is_outlined`.
pub(crate) fn draw(
    scene: &Scene,
    is_outlined: &dyn Fn(&Text) -> bool,
    canvas: &mut dyn Canvas,
    control: &Control,
) -> Result<()> {
    if !scene.background.is_transparent() && !scene.is_see_through {
        // Viewers round the page up to whole pixels, which would leave a white line at its edge.
        let overshoot = if canvas.symbols().is_some() {
            scene.width.max(scene.height) * BACKGROUND_OVERSHOOT
        } else {
            0.0
        };
        let page = grow(rect_at(0.0, 0.0, scene.width, scene.height), overshoot);
        canvas.fill("background", &rect_path(page), scene.background)?;
    }
    let (mut cache, mut names) = (SymbolCache::default(), UniqueNames::default());
    let (mut motifs, mut glyphs) = (MotifSymbols::default(), GlyphSymbols::new(scene));
    let with_role = |paint: Paint| Paint {
        fill_role: paint.fill.map_or(Role::Area, |color| scene.role_of_fill(color)),
        ..paint
    };
    for run in scene.items.chunk_by(|a, b| matches!((a, b), (Item::Text(_), Item::Text(_)))) {
        control.check()?;
        match &run[0] {
            Item::Grid(grid) => {
                draw_grid(scene, grid, &names.next("board"), &mut cache, canvas, control)?
            }
            Item::Mosaic(mosaic) => {
                draw_mosaic(mosaic, &names.next("pieces"), &mut motifs, canvas, control)?
            }
            Item::Lines(lines) => draw_lines(scene, lines, &names.next(lines.name), canvas)?,
            Item::Chart(_) | Item::Link(..) => {}
            Item::Bitmap(bitmap) => canvas.bitmap(bitmap)?,
            Item::Fill(rect, color) => canvas.draw_path(&StyledPath {
                name: "",
                path: &rect_path(*rect),
                paint: with_role(Paint::fill(*color)),
            })?,
            Item::Shape(Shape { name, path, paint }) => canvas.draw_path(&StyledPath {
                name: &names.next(name),
                path,
                paint: with_role(*paint),
            })?,
            Item::Text(_) => {
                canvas.begin_group(&Group { name: &names.next("text"), ..Group::default() })?;
                for text in run.iter().filter_map(Item::as_text) {
                    control.check()?;
                    if is_outlined(text) { glyphs.draw(text, canvas) } else { canvas.text(text) }?;
                }
                canvas.end_group()?;
            }
        }
    }
    Ok(())
}

/// Hands out `frame`, `frame2`, `frame3`.
#[derive(Default)]
struct UniqueNames(foldhash::HashMap<&'static str, usize>);

impl UniqueNames {
    fn next(&mut self, name: &'static str) -> String {
        let count = self.0.entry(name).and_modify(|count| *count += 1).or_insert(1);
        if *count == 1 { name.to_owned() } else { format!("{name}{count}") }
    }
}

/// A line of an odd number of pixels moves by half a pixel, onto the pixels that a raster gives it.
fn grid_shift(scene: &Scene, pen: Pen) -> f64 {
    if scene.units.on_grid && pen.width % 2.0 == 1.0 { 0.5 } else { 0.0 }
}

fn draw_lines(scene: &Scene, lines: &Lines, name: &str, canvas: &mut dyn Canvas) -> Result<()> {
    let (shift, half) = (grid_shift(scene, lines.pen), lines.pen.width / 2.0);
    let inside = |at: f64, size: f64| (at + shift).min(size - half).max(half);
    let mut path = BezPath::default();
    for segment in &lines.segments {
        add_line(
            &mut path,
            segment.map(|point| {
                Point::new(inside(point.x, scene.width), inside(point.y, scene.height))
            }),
        );
    }
    canvas.stroke(name, &path, lines.pen)
}

/// Within a grid's group, the unit is a cell and the origin the corner of the window. That keeps
/// numbers small and exact on any grid.
fn draw_grid(
    scene: &Scene,
    grid: &GridItem,
    name: &str,
    symbols: &mut SymbolCache,
    canvas: &mut dyn Canvas,
    control: &Control,
) -> Result<()> {
    let overhangs = canvas.symbols().is_some() && fills::overhangs(grid);
    // Cut pieces and the caps of outlines would reach past the frame too.
    let clip = (overhangs || grid.is_cropped() || !grid.outlines.is_empty())
        .then_some(grid.placement.view.visible);
    canvas.begin_group(&Group {
        name,
        transform: Some((grid.placement.origin, grid.placement.cell)),
        clip,
    })?;
    let mut writer = GridWriter { scene, grid, name, canvas, symbols, control };
    if grid.is_filled && writer.canvas.symbols().is_some() {
        writer.fills(Filled::All, overhangs)?;
        if let Some(pen) = grid.border {
            writer.mesh("borders", &*grid.cells, 0, pen)?;
        }
    } else if grid.is_filled {
        writer.fills(Filled::Uncovered, false)?;
        writer.pieces()?;
    }
    for mesh in &grid.outlines {
        writer.mesh(&mesh.kind.to_string(), &*mesh.edges, mesh.order, mesh.pen)?;
    }
    canvas.end_group()
}

/// One grid on its way to a canvas.
struct GridWriter<'a> {
    scene: &'a Scene,
    grid: &'a GridItem,
    name: &'a str,
    canvas: &'a mut dyn Canvas,
    symbols: &'a mut SymbolCache,
    control: &'a Control,
}

impl GridWriter<'_> {
    /// Opens a group for one part of the grid, whose lines have `pen`, and returns that pen in the grid's units.
    fn begin_part(&mut self, part: &str, pen: Option<Pen>) -> Result<Option<Pen>> {
        let shift = pen.map_or(0.0, |pen| grid_shift(self.scene, pen) / self.grid.placement.cell);
        let transform = (shift > 0.0).then_some((Point::new(shift, shift), 1.0));
        self.canvas.begin_group(&Group {
            name: &format!("{}-{part}", self.name),
            transform,
            clip: None,
        })?;
        Ok(pen.map(|pen| Pen { width: pen.width / self.grid.placement.cell, ..pen }))
    }
}

/// Where `cells` lie in a grid's own coordinates, which are cells from the corner of `window`.
fn local_rect(window: Window, cells: Window) -> Rect {
    Placement::new(window.into(), Point::ZERO, 1.0).rect_of(cells)
}

/// `value` with at most that many decimals, and no zeros at the end.
pub(crate) fn decimal(value: f64, decimals: usize) -> String {
    // Most are whole, and formatting a float takes many times as long.
    if f64::from(value as i32) == value {
        return itoa::Buffer::new().format(value as i32).to_owned();
    }
    let text = format!("{value:.decimals$}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
