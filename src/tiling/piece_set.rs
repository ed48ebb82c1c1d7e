//! The pieces that a picture shows of a tiling, however they are held.

use std::sync::Arc;

use super::{
    BigPiece, Board, Cell, Construction, Footprint, Matrix, Patch, SplitRule, Tiling, TilingKind,
    Triomino, Window,
};

#[derive(Debug, Clone)]
pub(crate) enum PieceSet {
    /// All pieces of the recursion. They are computed as they are needed, in blocks that repeat.
    Repeating(Board),
    /// Those of a large rectangle. They too are computed as they are needed.
    Constructed(Arc<Construction>),
    Listed(PieceList),
}

/// Pieces that are held one by one.
#[derive(Debug, Clone)]
pub(crate) enum PieceList {
    /// The Ls that a rule left, from the largest to the smallest.
    Graded {
        board: Board,
        pieces: Vec<BigPiece>,
        most_orders_apart: Option<u32>,
        /// The order that larger Ls were split down to, if any were. The list then has only some
        /// of that order, and all smaller ones.
        cap: Option<u32>,
    },
    /// One for each patch of the matrix, though some patches may be no pieces.
    Patches(Arc<Matrix>),
}

impl Tiling {
    /// Only a recursion follows a `rule`. That of a chair also has pieces in the quadrant that it lacks.
    pub(crate) fn piece_set(&self, rule: Option<&SplitRule>, view: Window) -> PieceSet {
        let board = match (&self.kind, self.chair) {
            (&TilingKind::Recursive(board, _), _) | (_, Some(board)) => board,
            (TilingKind::Constructed(construction), None) => {
                return PieceSet::Constructed(construction.clone());
            }
            (TilingKind::Other(matrix), None) => {
                return PieceSet::Listed(PieceList::Patches(matrix.clone()));
            }
        };
        let Some(rule) = rule else { return PieceSet::Repeating(board) };
        let cap = rule.cap_on(board);
        // Without a cap, the list must have every piece.
        let view = if cap.is_some() { view } else { board.extent() };
        let (pieces, most_orders_apart) = (board.big_pieces(rule, view, 0), rule.most_orders_apart);
        PieceSet::Listed(PieceList::Graded { board, pieces, most_orders_apart, cap })
    }
}

impl PieceList {
    /// All pieces of a large rectangle, one by one.
    pub(crate) fn of_construction(construction: &Construction) -> Self {
        Self::Patches(construction.matrix().clone())
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Graded { pieces, .. } => pieces.len(),
            Self::Patches(matrix) => matrix.patches().len(),
        }
    }

    /// The squares of an entry, and their order: each has the side `2^order`. A patch that is no
    /// piece has none.
    pub(crate) fn squares(&self, index: usize) -> (Vec<Cell>, u32) {
        match self {
            Self::Graded { pieces, .. } => {
                (pieces[index].coarse.cells().into(), pieces[index].order)
            }
            Self::Patches(matrix) => {
                (matrix.piece(index).into_iter().flat_map(Footprint::cells).collect(), 0)
            }
        }
    }

    /// Whether an entry touches the defect or another hole, if only at a corner.
    pub(crate) fn is_beside_hole(&self, index: usize) -> bool {
        let (squares, order) = self.squares(index);
        let is_beside = |square: Cell| match self {
            Self::Graded { board, .. } => {
                Window::of_block(square, order).grown(board.extent()).contains(board.defect())
            }
            Self::Patches(matrix) => {
                let mut around = Window::of_block(square, 0).grown(matrix.extent()).cells();
                around.any(|cell| {
                    matches!(
                        matrix.patches()[matrix.patch_at(cell)],
                        Patch::Hole(_) | Patch::Lone(_)
                    )
                })
            }
        };
        squares.into_iter().any(is_beside)
    }

    /// `None` for a patch that is no L.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<Triomino> {
        match self {
            Self::Graded { pieces, .. } => Some(pieces[index].triomino()),
            Self::Patches(matrix) => match matrix.patches()[index] {
                Patch::Piece(shape) => Some(Triomino::new(shape, 0, None)),
                _ => None,
            },
        }
    }

    /// The board whose recursion made these pieces, if one did.
    pub(crate) fn board(&self) -> Option<Board> {
        match *self {
            Self::Graded { board, .. } => Some(board),
            Self::Patches(_) => None,
        }
    }
}
