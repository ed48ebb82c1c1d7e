//! A part of a board whose pieces are left out, and the grids that show the rest.

use std::sync::Arc;

use crate::scene::{BLOCK_SIDE, Block, CellGrid, ColorIndex, OUTSIDE, Tile, cells_of};
use crate::tiling::{Cell, Matrix, Polyomino, Tiling, Window};

/// Squares of `2^order` cells. No piece that touches one is drawn.
#[derive(Debug, Clone)]
pub(crate) struct Clearing {
    pub order: u32,
    /// Those that it knows of, counted in squares. No other is cleared.
    pub squares: Window,
    is_cleared: Vec<bool>,
    /// The pieces, unless they are those of the recursion. There, whole supertiles are cleared, so
    /// no piece reaches out of them.
    matrix: Option<Arc<Matrix>>,
}

impl Clearing {
    pub(crate) fn new(order: u32, squares: Window, matrix: Option<Arc<Matrix>>) -> Self {
        Self { order, squares, is_cleared: vec![false; squares.area() as usize], matrix }
    }

    /// That of the quadrant which `tiling` lacks, if it is a chair.
    pub(crate) fn of_chair(tiling: &Tiling) -> Option<Self> {
        let (order, quadrant) = tiling.missing_quadrant()?;
        let mut clearing = Self::new(order, Window::whole(2, 2), None);
        clearing.clear(quadrant);
        Some(clearing)
    }

    /// Also clears what `coarser` does, whose squares are no smaller.
    pub(crate) fn include(&mut self, coarser: &Self) {
        let apart = coarser.order.saturating_sub(self.order);
        let squares = self.squares.cells().filter(|square| coarser.has(square.block(apart)));
        squares.for_each(|square| self.clear(square));
    }

    pub(crate) fn clear(&mut self, square: Cell) {
        if self.squares.contains(square) {
            self.is_cleared[self.squares.index_of(square)] = true;
        }
    }

    pub(crate) fn has(&self, square: Cell) -> bool {
        self.squares.contains(square) && self.is_cleared[self.squares.index_of(square)]
    }

    /// Whether a cleared square lies within `distance` cells of `cells`, across or down.
    pub(crate) fn is_near(&self, cells: Window, distance: u32) -> bool {
        let (first, last) = (cells.first, cells.last());
        let around = Window::between(
            Cell::new(first.row.saturating_sub(distance), first.col.saturating_sub(distance))
                .block(self.order),
            Cell::new(last.row.saturating_add(distance), last.col.saturating_add(distance))
                .block(self.order),
        );
        around
            .intersect(self.squares)
            .is_some_and(|near| near.cells().any(|square| self.has(square)))
    }

    /// Whether `cell` is left out, with any piece that covers it.
    pub(crate) fn hides(&self, cell: Cell) -> bool {
        let is_cleared = |cell: Cell| self.has(cell.block(self.order));
        let matrix = self.matrix.as_ref().filter(|matrix| matrix.extent().contains(cell));
        match matrix.and_then(|matrix| matrix.piece_at(cell)) {
            Some(piece) => piece.cells().any(is_cleared),
            None => is_cleared(cell),
        }
    }

    pub(crate) fn hides_tile(&self, tile: &Tile) -> bool {
        self.hides(tile.middle().first)
    }
}

/// Another grid, without the pieces of a clearing and the lines between those.
#[derive(Debug)]
pub(crate) struct ClearedGrid {
    source: Arc<dyn CellGrid>,
    clearing: Arc<Clearing>,
    /// One of its own cells is `2^order` cells of the board wide.
    pub order: u32,
    /// One cell of the source is `2^finer` of its own wide. A line can then end with the clearing.
    finer: u32,
}

impl ClearedGrid {
    /// One cell of `source` is `2^order` cells of the board wide.
    pub(crate) fn new(source: Arc<dyn CellGrid>, order: u32, clearing: Arc<Clearing>) -> Self {
        let finer = order.saturating_sub(clearing.order);
        Self { source, clearing, order: order - finer, finer }
    }

    fn on_board(&self, Cell { row, col }: Cell) -> Cell {
        Cell::new(row << self.order, col << self.order)
    }

    /// The lines of the source, in a block of the smaller cells.
    fn subdivided(&self, place: Cell) -> Block {
        let (mut block, coarse) = (Block::EMPTY, self.source.block(place.block(self.finer)));
        for cell in cells_of(place).cells() {
            let within = |at: u32| at as usize % BLOCK_SIDE;
            let large = cell.block(self.finer);
            let has_line = |lines: &[u32; BLOCK_SIDE], at: u32| {
                at.trailing_zeros() >= self.finer
                    && lines[within(large.row)] >> within(large.col) & 1 == 1
            };
            block.top[within(cell.row)] |=
                u32::from(has_line(&coarse.top, cell.row)) << within(cell.col);
            block.left[within(cell.row)] |=
                u32::from(has_line(&coarse.left, cell.col)) << within(cell.col);
        }
        block
    }
}

impl CellGrid for ClearedGrid {
    fn extent(&self) -> Window {
        let Window { rows, cols, .. } = self.source.extent();
        Window::whole(rows << self.finer, cols << self.finer)
    }

    fn block(&self, place: Cell) -> Arc<Block> {
        let whole = if self.finer == 0 {
            self.source.block(place)
        } else {
            Arc::new(self.subdivided(place))
        };
        let Some(cells) = cells_of(place).intersect(self.extent()) else { return whole };
        let on_board = Window::between(self.on_board(cells.first), self.on_board(cells.last()));
        if !self.clearing.is_near(on_board, 1) {
            return whole;
        }
        let mut block = Block { id: None, ..*whole };
        let hides = |row: u32, col: u32| self.clearing.hides(self.on_board(Cell::new(row, col)));
        for Cell { row, col } in cells.cells().filter(|cell| hides(cell.row, cell.col)) {
            let (down, across) = (row as usize % BLOCK_SIDE, col as usize % BLOCK_SIDE);
            block.colors[down][across] = OUTSIDE;
            block.top[down] &= !(u32::from(hides(row.saturating_sub(1), col)) << across);
            block.left[down] &= !(u32::from(hides(row, col.saturating_sub(1))) << across);
        }
        Arc::new(block)
    }

    fn tiles(&self, window: Window, last_layer: u32) -> Box<dyn Iterator<Item = Tile<'_>> + '_> {
        Box::new(
            self.source.tiles(window, last_layer).filter(|tile| !self.clearing.hides_tile(tile)),
        )
    }

    fn polyominoes(&self) -> &[Polyomino] {
        self.source.polyominoes()
    }

    fn layer_count(&self) -> Option<u32> {
        self.source.layer_count()
    }

    fn defect(&self) -> Option<Cell> {
        self.source.defect()
    }

    fn is_partial(&self) -> bool {
        true
    }

    fn has_repeats(&self) -> bool {
        self.source.has_repeats()
    }

    fn may_use(&self, color: ColorIndex) -> bool {
        color == OUTSIDE || self.source.may_use(color)
    }
}
