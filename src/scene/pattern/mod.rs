//! What lies in each cell of a board, served in blocks of 32x32 cells.
//!
//! The rasterizer and the vector geometry both read blocks and nothing else, so they know nothing
//! of schemes or of where a tiling came from.

mod block;
mod recursion;

use std::sync::{Arc, LazyLock};

pub(crate) use block::{Block, SIDE, blocks_of, cells_of, set_bits};
pub(crate) use recursion::Recursion;
pub(super) use recursion::Store;

use crate::tiling::{Cell, Matrix, Shape, Window};

/// An index into a board's colors.
pub(crate) type Paint = u16;

pub(crate) const DEFECT: Paint = 0;
/// The two tones of a cell that no piece covers yet.
pub(crate) const BARE: [Paint; 2] = [1, 2];
/// A region that is not a piece.
pub(super) const FAULT: Paint = 3;
/// The swatches start here, and their faded copies follow them.
pub(crate) const FIRST_SWATCH: Paint = 4;

#[derive(Debug, Clone)]
pub(crate) enum Pattern {
    Recursion(Recursion),
    /// A matrix, and the paint of each of its regions.
    Regions(Arc<Matrix>, Arc<[Paint]>),
    /// A line around every cell.
    Squares,
}

/// A piece that is drawn.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Placed {
    pub shape: Shape,
    pub paint: Paint,
    pub level: Option<u32>,
}

impl Pattern {
    /// The block at `place`.
    pub(crate) fn block(&self, place: Cell) -> Arc<Block> {
        static LINED: LazyLock<Arc<Block>> = LazyLock::new(|| {
            Arc::new(Block {
                repeats: true,
                top: [u32::MAX; SIDE],
                left: [u32::MAX; SIDE],
                ..Block::EMPTY
            })
        });
        match self {
            Self::Recursion(recursion) => recursion.block(place),
            Self::Regions(matrix, paints) => Arc::new(region_block(matrix, paints, place)),
            Self::Squares => LINED.clone(),
        }
    }

    /// Whether some cells are bare, so that the pieces alone do not make the picture.
    pub(crate) fn is_partial(&self) -> bool {
        match self {
            Self::Recursion(recursion) => !recursion.is_complete(),
            Self::Regions(matrix, _) => !matrix.is_tiling(),
            Self::Squares => false,
        }
    }

    pub(super) fn may_use(&self, paint: Paint) -> bool {
        match (self, paint) {
            (_, DEFECT) => true,
            (Self::Recursion(recursion), FIRST_SWATCH..) => {
                recursion.level > 0 && recursion.number > 0
            }
            (Self::Recursion(_), FAULT) => false,
            _ => paint >= FIRST_SWATCH || self.is_partial(),
        }
    }

    /// The pieces with a cell in `window`.
    pub(crate) fn pieces_in(&self, window: Window) -> impl Iterator<Item = Placed> + '_ {
        self.pieces_down_to(window, u32::MAX)
    }

    /// Those among them that the recursion, if there is one, places down to `level`.
    pub(crate) fn pieces_down_to(
        &self,
        window: Window,
        level: u32,
    ) -> impl Iterator<Item = Placed> + '_ {
        let all: Box<dyn Iterator<Item = Placed>> = match self {
            Self::Recursion(recursion) => {
                Box::new(recursion.pieces_in(window, level).map(|piece| Placed {
                    shape: piece.shape(),
                    paint: recursion.paint(&piece),
                    level: Some(piece.level()),
                }))
            }
            Self::Regions(matrix, paints) => Box::new(matrix.shapes().map(|shape| Placed {
                shape,
                paint: paints[matrix.region_at(shape.elbow())],
                level: None,
            })),
            Self::Squares => Box::new(std::iter::empty()),
        };
        all.filter(move |placed| placed.shape.cells().iter().any(|&cell| window.contains(cell)))
    }
}

fn region_block(matrix: &Matrix, paints: &[Paint], place: Cell) -> Block {
    let mut block = Block::EMPTY;
    for cell in cells_of(place).intersect(matrix.extent()).into_iter().flat_map(Window::cells) {
        let (row, col, region) =
            (cell.row as usize % SIDE, cell.col as usize % SIDE, matrix.region_at(cell));
        block.paints[row][col] = paints[region];
        block.top[row] |= u32::from(
            cell.row > 0 && matrix.region_at(Cell::new(cell.row - 1, cell.col)) != region,
        ) << col;
        block.left[row] |= u32::from(
            cell.col > 0 && matrix.region_at(Cell::new(cell.row, cell.col - 1)) != region,
        ) << col;
    }
    block
}
