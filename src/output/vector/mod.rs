//! The one source of vector geometry: it walks a scene and tells a [`Canvas`] what to draw.

mod blocks;
mod pieces;
mod trace;

use blocks::Library;

use crate::coloring::Color;
use crate::control::Control;
use crate::error::Result;
use crate::scene::{BoardItem, Item, Lines, Path, Pen, Point, Rect, Scene, Text};

/// Things that belong together, perhaps in coordinates of their own.
#[derive(Debug, Default)]
pub(super) struct Group<'a> {
    pub name: &'a str,
    /// Where the group's origin lies, and how long its unit is.
    pub transform: Option<(Point, f64)>,
    /// In the group's own coordinates.
    pub clip: Option<Rect>,
}

/// A path to fill, to stroke, or both.
#[derive(Debug)]
pub(super) struct Figure<'a> {
    /// Unique within the page, or empty.
    pub name: &'a str,
    pub path: &'a Path,
    pub fill: Option<Color>,
    pub stroke: Option<Pen>,
}

/// What a vector format must be able to write.
pub(super) trait Canvas {
    fn begin_group(&mut self, group: &Group<'_>) -> Result<()>;
    fn end_group(&mut self) -> Result<()>;
    fn figure(&mut self, figure: &Figure<'_>) -> Result<()>;
    fn text(&mut self, text: &Text) -> Result<()>;

    /// How to reuse figures, if the boards are to be drawn in merged blocks. Without it they are
    /// drawn piece by piece, for people to edit.
    fn symbols(&mut self) -> Option<&mut dyn Symbols>;

    fn fill(&mut self, name: &str, path: &Path, color: Color) -> Result<()> {
        self.figure(&Figure { name, path, fill: Some(color), stroke: None })
    }

    fn stroke(&mut self, name: &str, path: &Path, pen: Pen) -> Result<()> {
        self.figure(&Figure { name, path, fill: None, stroke: Some(pen) })
    }
}

pub(super) trait Symbols {
    /// Stores figures that lie within `bounds`, and returns their number.
    fn define(&mut self, figures: &[Figure<'_>], bounds: Rect) -> Result<usize>;
    fn place(&mut self, symbol: usize, at: Point) -> Result<()>;
}

pub(super) fn draw(scene: &Scene, canvas: &mut dyn Canvas, control: &Control) -> Result<()> {
    if !scene.background.is_transparent() {
        canvas.fill(
            "background",
            &Path::of_rect(Rect::new(0.0, 0.0, scene.width, scene.height)),
            scene.background,
        )?;
    }
    let (mut library, mut names) = (Library::default(), Names::default());
    for run in scene.items.chunk_by(|a, b| matches!((a, b), (Item::Text(_), Item::Text(_)))) {
        control.check()?;
        match &run[0] {
            Item::Board(board) => {
                draw_board(scene, board, &names.next("board"), &mut library, canvas, control)?
            }
            Item::Lines(lines) => draw_lines(scene, lines, &names.next(lines.name), canvas)?,
            Item::Fill(rect, color) => canvas.fill("", &Path::of_rect(*rect), *color)?,
            Item::Shape(shape) => canvas.fill(&names.next(shape.name), &shape.path, shape.color)?,
            Item::Text(_) => {
                canvas.begin_group(&Group { name: &names.next("text"), ..Group::default() })?;
                for text in run.iter().filter_map(Item::as_text) {
                    if scene.encoding.text_as_paths {
                        canvas.fill("", &text.path(), text.color)
                    } else {
                        canvas.text(text)
                    }?;
                }
                canvas.end_group()?;
            }
        }
    }
    Ok(())
}

/// Hands out `frame`, `frame2`, `frame3`.
#[derive(Default)]
struct Names(foldhash::HashMap<&'static str, usize>);

impl Names {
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
    let mut path = Path::default();
    for segment in &lines.segments {
        path.line(
            segment.map(|point| {
                Point::new(inside(point.x, scene.width), inside(point.y, scene.height))
            }),
        );
    }
    canvas.stroke(name, &path, lines.pen)
}

/// Within a board's group, the unit is a cell and the origin the corner of the window. That keeps
/// numbers small and exact on any board.
fn draw_board(
    scene: &Scene,
    board: &BoardItem,
    name: &str,
    library: &mut Library,
    canvas: &mut dyn Canvas,
    control: &Control,
) -> Result<()> {
    let whole = Rect::new(0.0, 0.0, board.window.cols.into(), board.window.rows.into());
    // Cut pieces and the caps of outlines would reach past the frame.
    let clip = (board.is_cropped() || !board.outlines.is_empty()).then_some(whole);
    canvas.begin_group(&Group { name, transform: Some((board.origin, board.cell)), clip })?;
    let mut drawing = Drawing { scene, board, name, canvas, control };
    if drawing.canvas.symbols().is_some() {
        drawing.fills(library, false)?;
        if let Some(pen) = board.border {
            drawing.mesh(library, "borders", &board.pattern, 0, pen)?;
        }
    } else {
        drawing.fills(library, true)?;
        drawing.pieces()?;
    }
    for mesh in &board.outlines {
        let level = board.tiling.extent().order() - mesh.order;
        drawing.mesh(library, &format!("outlines-{level}"), &mesh.pattern, mesh.order, mesh.pen)?;
    }
    canvas.end_group()
}

/// One board on its way to a canvas.
struct Drawing<'a> {
    scene: &'a Scene,
    board: &'a BoardItem,
    name: &'a str,
    canvas: &'a mut dyn Canvas,
    control: &'a Control,
}

impl Drawing<'_> {
    /// Opens a group for lines of `pen`, and returns that pen in the board's units.
    fn begin_lines(&mut self, part: &str, pen: Option<Pen>) -> Result<Option<Pen>> {
        let shift = pen.map_or(0.0, |pen| grid_shift(self.scene, pen) / self.board.cell);
        let transform = (shift > 0.0).then_some((Point::new(shift, shift), 1.0));
        self.canvas.begin_group(&Group {
            name: &format!("{}-{part}", self.name),
            transform,
            clip: None,
        })?;
        Ok(pen.map(|pen| Pen { width: pen.width / self.board.cell, ..pen }))
    }
}

/// `value` with at most that many decimals, and no zeros at the end.
pub(super) fn decimal(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
