//! What lies in each cell of a board, served in blocks of 32x32 cells.
//!
//! The rasterizer and the vector geometry both read blocks and nothing else, so they know nothing
//! of schemes or of where a tiling came from.

use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use foldhash::HashMap;

use super::Highlight;
use crate::coloring::Painter;
use crate::tiling::{Board, Cell, Gap, Matrix, Piece, Shape, Window};

/// An index into a board's colors.
pub(crate) type Paint = u16;

pub(crate) const DEFECT: Paint = 0;
/// The two tones of a cell that no piece covers yet.
pub(crate) const BARE: [Paint; 2] = [1, 2];
/// A region that is not a piece.
pub(super) const FAULT: Paint = 3;
/// The swatches start here, and their faded copies follow them.
pub(crate) const FIRST_SWATCH: Paint = 4;

/// Blocks of this size are few enough to reuse well, and large enough for viewers to draw quickly.
const ORDER: u32 = 5;
pub(crate) const SIDE: usize = 1 << ORDER;
/// The most blocks that a store keeps, about 4 MiB of them.
const KEPT_BLOCKS: usize = 1800;

/// The places of the blocks that `window` touches.
pub(crate) fn blocks_of(window: Window) -> Window {
    window.blocks(ORDER)
}

/// The cells of the block at `place`.
pub(crate) fn cells_of(place: Cell) -> Window {
    Window::of_block(place, ORDER)
}

#[derive(Debug, Clone)]
pub(crate) struct Block {
    /// It may come again, at the same address, which is its own while the pattern lives.
    pub repeats: bool,
    pub paints: [[Paint; SIDE]; SIDE],
    /// Bit c of row r is set if a line runs along the top of that cell.
    pub top: [u32; SIDE],
    /// The same for the left side.
    pub left: [u32; SIDE],
}

impl Block {
    const EMPTY: Self =
        Self { repeats: false, paints: [[DEFECT; SIDE]; SIDE], top: [0; SIDE], left: [0; SIDE] };

    /// The paint of a cell of the board that lies in this block.
    pub(crate) fn paint(&self, cell: Cell) -> Paint {
        self.paints[cell.row as usize % SIDE][cell.col as usize % SIDE]
    }
}

/// A block in the making, with a rim of two cells, so that pieces that cross its sides need no cutting.
struct Sketch {
    first: Cell,
    paints: [[Paint; Self::SIDE]; Self::SIDE],
    top: [u64; Self::SIDE],
    left: [u64; Self::SIDE],
}

impl Sketch {
    const RIM: usize = 2;
    const SIDE: usize = SIDE + 2 * Self::RIM;

    /// Adds a figure within the 2x2 square at `corner`, unless that is too far out to matter. Bit c
    /// of `rows[r]` is set if the figure has that cell.
    #[inline]
    fn add(&mut self, corner: Cell, rows: [u64; 2], paint: Paint) {
        let local =
            |at: u32, first: u32| at.wrapping_sub(first).wrapping_add(Self::RIM as u32) as usize;
        let (row, col) = (local(corner.row, self.first.row), local(corner.col, self.first.col));
        if row >= SIDE + Self::RIM || col >= SIDE + Self::RIM {
            return;
        }
        for (step, edges) in [rows[0], rows[0] ^ rows[1], rows[1]].into_iter().enumerate() {
            self.top[row + step] |= edges << col;
        }
        for (step, cells) in rows.into_iter().enumerate() {
            self.left[row + step] |= (cells ^ cells << 1) << col;
            for (right, cell) in self.paints[row + step][col..col + 2].iter_mut().enumerate() {
                *cell = if cells >> right & 1 == 1 { paint } else { *cell };
            }
        }
    }

    fn finish(&self) -> Block {
        let mut block = Block::EMPTY;
        for row in 0..SIDE {
            block.paints[row].copy_from_slice(&self.paints[row + Self::RIM][Self::RIM..][..SIDE]);
            block.top[row] = (self.top[row + Self::RIM] >> Self::RIM) as u32;
            block.left[row] = (self.left[row + Self::RIM] >> Self::RIM) as u32;
        }
        block
    }
}

/// The divide-and-conquer tiling, or the part of it that has been placed.
#[derive(Debug, Clone)]
pub(crate) struct Recursion {
    pub(super) board: Board,
    /// Without one, only the edges are of use.
    pub(super) painter: Option<Painter>,
    /// The last level, and the last number, that has been placed.
    pub(super) level: u32,
    pub(super) number: u64,
    /// The pieces that keep their color, and what is added to the paint of all others.
    pub(super) highlight: Option<(Highlight, Paint)>,
    /// The matrix whose numbers the highlight means.
    pub(super) numbering: Option<Arc<Matrix>>,
    pub(super) store: Arc<Store>,
}

impl Recursion {
    pub(super) fn whole(board: Board) -> Self {
        Self {
            board,
            painter: None,
            level: board.k(),
            number: u64::MAX,
            highlight: None,
            numbering: None,
            store: Arc::default(),
        }
    }

    fn is_complete(&self) -> bool {
        self.level >= self.board.k() && self.number >= self.board.piece_count()
    }

    fn pieces_in(&self, window: Window, level: u32) -> impl Iterator<Item = Piece> + '_ {
        self.board
            .pieces_in(window, level.min(self.level))
            .take_while(|piece| self.number == u64::MAX || piece.number() <= self.number)
    }

    #[inline]
    fn paint(&self, piece: &Piece) -> Paint {
        let paint = FIRST_SWATCH
            + self.painter.as_ref().map_or(0, |painter| painter.swatch(piece)) as Paint;
        let number = || {
            self.numbering
                .as_ref()
                .map_or(Some(piece.number()), |matrix| matrix.number_at(piece.shape().elbow()))
        };
        match &self.highlight {
            Some((highlight, fade)) if !highlight.picks(piece.level(), number) => paint + fade,
            _ => paint,
        }
    }

    /// Equal for blocks with equal contents; `None` for a block that may be like no other.
    fn key(&self, place: Cell) -> Option<BlockKey> {
        let by_number =
            self.highlight.as_ref().is_some_and(|(highlight, _)| !highlight.numbers.is_empty());
        if by_number || !self.is_complete() || place == self.board.defect().block(ORDER) {
            return None;
        }
        // A block without the defect has one corner taken by a larger piece, and the rest follows.
        let corner = self.board.piece_in(ORDER, place).gap();
        let (first, offset, far) = (cells_of(place).first, corner.offset(), SIDE as u32 - 1);
        let larger = self
            .board
            .piece_at(Cell::new(first.row + offset.row * far, first.col + offset.col * far))?;
        let context =
            self.painter.as_ref().map_or(Some(0), |painter| painter.context(place, ORDER))?;
        Some((corner, larger.gap(), self.paint(&larger), context))
    }

    fn block(&self, place: Cell) -> Block {
        let mut cells = cells_of(place);
        let mut sketch =
            Sketch { first: cells.first, paints: [[DEFECT; _]; _], top: [0; _], left: [0; _] };
        if !self.is_complete() {
            // Where a cell is bare, its top and left edges come from pieces in other blocks.
            cells = cells.grown(self.board.extent());
            sketch.paints =
                std::array::from_fn(|row| std::array::from_fn(|col| BARE[(row ^ col) & 1]));
        }
        self.pieces_in(cells, u32::MAX).for_each(|piece| {
            let rows = [[2, 3], [1, 3], [3, 2], [3, 1]][piece.gap() as usize];
            sketch.add(piece.shape().corner, rows, self.paint(&piece));
        });
        sketch.add(self.board.defect(), [1, 0], DEFECT);
        sketch.finish()
    }
}

type BlockKey = (Gap, Gap, Paint, u32);

/// The blocks that repeat, for all threads, and for all boards that are painted alike.
#[derive(Debug, Default)]
pub(super) struct Store(RwLock<HashMap<BlockKey, Arc<Block>>>);

impl Store {
    fn get_or_make(&self, key: BlockKey, make: impl FnOnce() -> Block) -> Arc<Block> {
        if let Some(block) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return block.clone();
        }
        let mut block = make();
        let mut blocks = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if blocks.len() >= KEPT_BLOCKS {
            return Arc::new(block);
        }
        block.repeats = true;
        blocks.entry(key).or_insert(Arc::new(block)).clone()
    }
}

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
            Self::Recursion(recursion) => match recursion.key(place) {
                Some(key) => recursion.store.get_or_make(key, || recursion.block(place)),
                None => Arc::new(recursion.block(place)),
            },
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

/// The positions of the set bits, from the lowest.
pub(crate) fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
