//! A grid of flat cells, which may be far too large to store.

use std::fmt;
use std::sync::Arc;

use kurbo::{Point, Rect};

use super::block::{Block, blocks_of, cells_of};
use super::geometry::rect_at;
use super::item::Pen;
use crate::coloring::Color;
use crate::tiling::{Cell, Footprint, LShape, Polyomino, Window};

/// An index into a grid's colors.
pub(crate) type ColorIndex = u16;

/// A cell that stays uncovered: the defect, or another hole.
pub(crate) const DEFECT: ColorIndex = 0;
/// The tones of a cell that no tile covers yet. A chessboard has the first two.
pub(crate) const BARE: [ColorIndex; 3] = [1, 2, 3];
/// A region that is not a tile.
pub(crate) const FAULT: ColorIndex = 4;
/// A cell that is not on the board, where the page shows.
pub(crate) const OUTSIDE: ColorIndex = 5;
/// The colors of the tiles start here.
pub(crate) const FIRST_SWATCH: ColorIndex = 6;

/// Up to this many cells, a grid is searched for the colors that it really uses.
const SEARCHED_CELLS: u64 = 256;

/// What lies in each cell of a rectangle. Renderers know a board by this alone.
pub(crate) trait CellGrid: fmt::Debug + Send + Sync {
    /// All cells.
    fn extent(&self) -> Window;

    /// The block at `place`, which is counted in blocks.
    fn block(&self, place: Cell) -> Arc<Block>;

    /// The tiles with a cell in `window`: those without a layer, and those up to `last_layer`.
    fn tiles(&self, window: Window, last_layer: u32) -> Box<dyn Iterator<Item = Tile<'_>> + '_>;

    /// The shapes of the tiles that are no Ls.
    fn polyominoes(&self) -> &[Polyomino] {
        &[]
    }

    /// The number of layers that the tiles are sorted into, if they are.
    fn layer_count(&self) -> Option<u32> {
        None
    }

    /// The cell of the color [`DEFECT`]. A partial grid may have more.
    fn defect(&self) -> Option<Cell> {
        None
    }

    /// Whether cells besides the defect are in no tile, so that the tiles alone are not the picture.
    fn is_partial(&self) -> bool {
        false
    }

    /// Whether most blocks are like some other.
    fn has_repeats(&self) -> bool {
        false
    }

    /// `false` only if no cell has this color.
    fn may_use(&self, color: ColorIndex) -> bool;
}

/// The cells of `window` with their colors, block by block.
pub(crate) fn colored_cells(
    grid: &dyn CellGrid,
    window: Window,
) -> impl Iterator<Item = (Cell, ColorIndex)> + '_ {
    blocks_of(window).cells().flat_map(move |place| {
        let block = grid.block(place);
        cells_of(place)
            .intersect(window)
            .into_iter()
            .flat_map(Window::cells)
            .map(move |cell| (cell, block.color(cell)))
    })
}

/// One piece, for whatever draws them one by one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tile<'a> {
    /// Counted in squares of its arm.
    pub shape: Footprint<'a>,
    /// Its arms are `2^order` cells wide.
    pub order: u32,
    pub color: ColorIndex,
    /// Counted from 1.
    pub layer: Option<u32>,
    /// No other tile of the grid has it.
    pub number: Option<u64>,
}

impl Tile<'_> {
    /// The cells of the smallest rectangle that holds it.
    pub(crate) fn bounds(self) -> Window {
        self.shape.bounds().enlarged(self.order)
    }

    /// One of its cells. Of a big L, it is one of the ordinary piece that has the same inner corner.
    pub(crate) fn naming_cell(self) -> Cell {
        let Footprint::L(shape) = self.shape else { return self.shape.middle() };
        let before_center = (1 << self.order) - 1;
        let corner = self.bounds().first.plus(Cell::new(before_center, before_center));
        LShape { corner, ..shape }.elbow()
    }

    /// The first of its [parts](Self::parts). Of an L, it is the quadrant that touches both others.
    pub(crate) fn middle(self) -> Window {
        self.parts().next().expect("a piece has a cell")
    }

    /// Rectangles that make it up.
    pub(crate) fn parts(self) -> impl Iterator<Item = Window> {
        self.shape.parts().map(move |part| part.enlarged(self.order))
    }
}

/// The part of a grid that is shown. Its sides may run through cells.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct View {
    /// The cells that show, in whole or in part.
    pub window: Window,
    /// What shows of them, in cells from the window's top left corner. Counting from there keeps
    /// the numbers small and exact on any grid.
    pub visible: Rect,
}

impl From<Window> for View {
    fn from(window: Window) -> Self {
        Self { window, visible: Rect::new(0.0, 0.0, window.cols.into(), window.rows.into()) }
    }
}

/// Where a view lies on the page.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Placement {
    pub view: View,
    /// The top left corner of the view's window.
    pub origin: Point,
    /// The side of a cell.
    pub cell: f64,
}

impl Placement {
    /// Puts the top left corner of what is visible at `at`.
    pub(crate) fn new(view: View, at: Point, cell: f64) -> Self {
        Self { view, origin: at - view.visible.origin().to_vec2() * cell, cell }
    }

    pub(crate) fn window(&self) -> Window {
        self.view.window
    }

    /// Where the visible part lies.
    pub(crate) fn bounds(&self) -> Rect {
        self.view.visible.scale_from_origin(self.cell) + self.origin.to_vec2()
    }

    /// Where `cells` lie, in view or not.
    pub(crate) fn rect_of(&self, cells: Window) -> Rect {
        let first = self.window().first;
        let offset = |at: u32, first: u32| (f64::from(at) - f64::from(first)) * self.cell;
        rect_at(
            self.origin.x + offset(cells.first.col, first.col),
            self.origin.y + offset(cells.first.row, first.row),
            f64::from(cells.cols) * self.cell,
            f64::from(cells.rows) * self.cell,
        )
    }

    pub(crate) fn cell_rect(&self, cell: Cell) -> Rect {
        self.rect_of(Window::of_block(cell, 0))
    }
}

/// The edges of another grid, laid over the cells with one pen.
#[derive(Debug, Clone)]
pub(crate) struct Mesh {
    pub edges: Arc<dyn CellGrid>,
    /// One cell of `edges` is `2^order` cells wide.
    pub order: u32,
    pub kind: MeshKind,
    pub pen: Pen,
}

/// What the lines of a mesh are. It prints as vector editors call them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MeshKind {
    Hairlines,
    Borders,
    /// Those of one level.
    Outlines(u32),
}

impl fmt::Display for MeshKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hairlines => f.write_str("grid"),
            Self::Borders => f.write_str("borders"),
            Self::Outlines(level) => write!(f, "outlines-{level}"),
        }
    }
}

/// A view of a grid: filled cells, then borders, then outlines. The lines along the outer edge of
/// the grid are not part of it.
#[derive(Debug, Clone)]
pub(crate) struct GridItem {
    pub cells: Arc<dyn CellGrid>,
    pub placement: Placement,
    /// By [`ColorIndex`].
    pub colors: Arc<[Color]>,
    /// If not, only its lines are drawn, over a mosaic.
    pub is_filled: bool,
    pub border: Option<Pen>,
    /// From the finest to the heaviest.
    pub outlines: Vec<Mesh>,
}

impl GridItem {
    pub(crate) fn window(&self) -> Window {
        self.placement.window()
    }

    pub(crate) fn is_cropped(&self) -> bool {
        self.placement.view != self.cells.extent().into()
    }

    pub(crate) fn color(&self, index: ColorIndex) -> Color {
        self.colors[usize::from(index)]
    }

    /// The colors that may occur: exactly, for a window so small that it may lack some.
    pub(crate) fn used_colors(&self) -> Vec<ColorIndex> {
        let window = self.window();
        let all = 0..self.colors.len() as ColorIndex;
        if window.area() > SEARCHED_CELLS {
            return all.filter(|&index| self.cells.may_use(index)).collect();
        }
        let mut is_used = vec![false; all.len()];
        colored_cells(&*self.cells, window)
            .for_each(|(_, color)| is_used[usize::from(color)] = true);
        all.filter(|&index| is_used[usize::from(index)]).collect()
    }

    /// Whether nothing is drawn on cells of this color.
    pub(crate) fn is_clear(&self, index: ColorIndex) -> bool {
        index == OUTSIDE || self.color(index).is_transparent()
    }

    /// Whether an image has left some of its pieces out.
    pub(crate) fn has_clear_pieces(&self) -> bool {
        self.colors.iter().skip(FIRST_SWATCH.into()).any(|color| color.is_transparent())
    }

    /// The border, unless whole pixels would make it swallow the cells.
    pub(crate) fn border_in_raster(&self) -> Option<Pen> {
        self.border.filter(|pen| !pen.swallows_in_raster(self.placement.cell))
    }

    /// The border's pen, and then those of the outlines.
    pub(crate) fn pens(&self) -> impl Iterator<Item = Pen> + '_ {
        self.border.into_iter().chain(self.outlines.iter().map(|mesh| mesh.pen))
    }
}
