//! Boards, pieces, the recursive tiling and any other as a matrix. No color, no pixels.

mod board;
mod cell;
mod counting;
mod export;
mod fault;
mod footprint;
mod graded;
mod grid;
mod highlight;
mod matrix;
mod names;
mod piece;
mod piece_set;
pub(crate) mod region;
mod roles;
mod summary;
mod tiles;
mod triomino;

use std::sync::Arc;

pub use board::{Board, Pieces};
pub(crate) use cell::Origin;
pub use cell::{Cell, Gap, Window};
pub use counting::Count;
pub(crate) use counting::{Catalog, Filter, Heat};
pub use export::MatrixFormat;
pub(crate) use export::{Export, JSON_FORMAT, JSON_VERSION};
pub use fault::{Fault, FaultKind};
pub(crate) use footprint::{Footprint, Polyomino};
pub(crate) use graded::{BigPiece, SplitRule, big_neighbors, check_reach};
pub(crate) use grid::{Label, LabelGrid, LabelNames, MARKS, Ragged};
pub use highlight::Highlight;
pub(crate) use matrix::{Matrix, Patch};
pub use names::Coordinates;
pub(crate) use names::{CellNames, TypedCell};
pub(crate) use piece::LShape;
pub(crate) use piece::Piece;
pub(crate) use piece_set::{PieceList, PieceSet};
pub use region::Region;
pub(crate) use region::{Construction, Pick, theorem};
pub(crate) use roles::{RoleLabels, Roles};
pub(crate) use summary::BoardSummary;
pub(crate) use tiles::TileKind;
pub use tiles::Tiles;
pub use triomino::Triomino;

use crate::note::{Note, inferred};
use crate::words::Argument;

/// What a picture shows: a [`Board`]'s divide-and-conquer tiling, that of a [`Region`],
/// or any tiling read from a matrix.
///
/// ```
/// use triomino::{ReadOptions, Tiling};
///
/// let tiling = Tiling::read("a a b\na b b\n".as_bytes(), &ReadOptions::new())?;
/// assert_eq!((tiling.rows(), tiling.cols(), tiling.piece_count()), (2, 3, 2));
/// assert!(tiling.board().is_none());
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Tiling {
    kind: TilingKind,
    notes: Vec<Note>,
    /// For the tiling of a region, the arguments that name the region.
    arguments: Option<Arc<[Argument]>>,
    /// If it is the substitution tiling of a chair, the board that has it in three of its quadrants.
    chair: Option<Board>,
    /// Present if it stands for a heat map, in which each cell is a piece.
    heat: Option<Arc<Heat>>,
}

#[derive(Debug, Clone)]
enum TilingKind {
    /// The divide-and-conquer tiling, with the matrix that it was recognized in, if any.
    Recursive(Board, Option<Arc<Matrix>>),
    /// Any other matrix. Only `check` draws one that has faults.
    Other(Arc<Matrix>),
    /// A large rectangle, which becomes a matrix only if something needs one.
    Constructed(Arc<Construction>),
}

/// What numbers the pieces of a tiling, and knows each cell's.
#[derive(Clone, Copy)]
pub(crate) enum Numbering<'a> {
    Recursion(Board),
    Matrix(&'a Arc<Matrix>),
}

impl Tiling {
    fn of_kind(kind: TilingKind) -> Self {
        Self { kind, notes: Vec::new(), arguments: None, chair: None, heat: None }
    }

    pub(crate) fn of_matrix(matrix: Matrix, notes: Vec<String>) -> Self {
        let matrix = Arc::new(matrix);
        let kind = match matrix.recognize() {
            Some(board) => TilingKind::Recursive(board, Some(matrix)),
            None => TilingKind::Other(matrix),
        };
        Self { notes: inferred(notes), ..Self::of_kind(kind) }
    }

    fn of_region(kind: TilingKind, region: &Region) -> Self {
        Self { arguments: Some(region.arguments().into()), ..Self::of_kind(kind) }
    }

    /// Says that it is the tiling of that `number` among its board's.
    fn numbered(self, number: &Count) -> Self {
        let arguments = self.arguments.iter().flat_map(|arguments| arguments.iter().cloned());
        Self {
            arguments: Some(arguments.chain([("tiling", number.to_string())]).collect()),
            ..self
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.extent().rows
    }

    /// The number of columns.
    pub fn cols(&self) -> u32 {
        self.extent().cols
    }

    /// The one cell that no piece covers, or among several holes the one that was named the defect.
    pub fn defect(&self) -> Option<Cell> {
        match &self.kind {
            TilingKind::Recursive(board, _) => Some(board.defect()),
            TilingKind::Other(matrix) => matrix.defect,
            TilingKind::Constructed(construction) => construction.defect(),
        }
    }

    /// All cells of the board that are meant to stay uncovered, the defect first.
    pub fn holes(&self) -> impl Iterator<Item = Cell> + '_ {
        let of_matrix = self
            .stored_matrix()
            .into_iter()
            .flat_map(|matrix| matrix.uncovered.holes.iter().copied());
        self.defect().into_iter().chain(of_matrix.filter(|&hole| Some(hole) != self.defect()))
    }

    /// The number of pieces.
    pub fn piece_count(&self) -> u64 {
        match &self.kind {
            TilingKind::Recursive(board, _) => board.piece_count(),
            TilingKind::Other(matrix) => matrix.pieces().count() as u64,
            TilingKind::Constructed(construction) => construction.piece_count(),
        }
    }

    /// The L-triominoes: in the order of the recursion's calls if this is the divide-and-conquer tiling,
    /// and otherwise in the reading order of their first cells. [`numbers`](Self::numbers) has other pieces too.
    pub fn pieces(&self) -> impl Iterator<Item = Triomino> + Send + '_ {
        let pieces: Box<dyn Iterator<Item = Triomino> + Send> = match self.numbering() {
            Numbering::Recursion(board) => Box::new(board.pieces()),
            Numbering::Matrix(matrix) => {
                Box::new(matrix.shapes().map(|shape| Triomino::new(shape, 0, None)))
            }
        };
        pieces
    }

    /// The board, if this is its divide-and-conquer tiling, under whatever labels.
    pub fn board(&self) -> Option<Board> {
        match self.kind {
            TilingKind::Recursive(board, _) => Some(board),
            TilingKind::Other(_) | TilingKind::Constructed(_) => None,
        }
    }

    /// The board whose recursion places its pieces, and gives them their levels.
    pub(crate) fn recursion(&self) -> Option<Board> {
        self.board().or(self.chair)
    }

    /// The order and the place of the quadrant that a chair lacks.
    pub(crate) fn missing_quadrant(&self) -> Option<(u32, Cell)> {
        self.chair.map(|board| (board.k() - 1, board.defect().block(board.k() - 1)))
    }

    pub(crate) fn heat(&self) -> Option<&Heat> {
        self.heat.as_deref()
    }

    /// The kinds of its pieces.
    pub(crate) fn tiles(&self) -> Tiles {
        self.stored_matrix().map_or(Tiles::L, Matrix::tiles)
    }

    /// The kinds that count as pieces in it.
    pub(crate) fn allowed_tiles(&self) -> Tiles {
        self.stored_matrix().map_or(Tiles::L, Matrix::allowed_tiles)
    }

    /// The number of cells of its rectangle that are not on the board.
    pub(crate) fn outside_count(&self) -> u64 {
        self.stored_matrix().map_or(0, |matrix| matrix.uncovered.outside)
    }

    pub(crate) fn is_outside(&self, cell: Cell) -> bool {
        self.stored_matrix().is_some_and(|matrix| matrix.is_outside(cell))
    }

    /// The number of cells that no piece covers yet.
    pub(crate) fn bare_count(&self) -> u64 {
        self.stored_matrix().map_or(0, |matrix| matrix.uncovered.bare)
    }

    /// Its matrix, if that has faults.
    pub(crate) fn faulty_matrix(&self) -> Option<&Matrix> {
        self.stored_matrix().filter(|matrix| !matrix.is_tiling())
    }

    /// What the reader skipped or inferred, such as a title line above the matrix.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Puts `notes` before those that it has, each once.
    pub(crate) fn with_notes(self, mut notes: Vec<Note>) -> Self {
        notes.retain(|note| !self.notes.contains(note));
        Self { notes: [notes, self.notes].concat(), ..self }
    }

    /// The options that name this tiling.
    pub(crate) fn arguments(&self, origin: Origin) -> Vec<Argument> {
        match (&self.kind, &self.arguments) {
            (TilingKind::Recursive(board, None), _) => vec![
                ("k", board.k().to_string()),
                ("defect", origin.show(board.defect()).to_string()),
            ],
            (_, Some(arguments)) => arguments.to_vec(),
            (_, None) => vec![("from", "FILE".to_owned())],
        }
    }

    pub(crate) fn numbering(&self) -> Numbering<'_> {
        match &self.kind {
            TilingKind::Recursive(board, _) => Numbering::Recursion(*board),
            TilingKind::Other(matrix) => Numbering::Matrix(matrix),
            TilingKind::Constructed(construction) => Numbering::Matrix(construction.matrix()),
        }
    }

    pub(crate) fn extent(&self) -> Window {
        match &self.kind {
            TilingKind::Recursive(board, _) => board.extent(),
            TilingKind::Other(matrix) => matrix.extent(),
            TilingKind::Constructed(construction) => construction.extent(),
        }
    }

    /// The matrix that has its labels. For a large rectangle, the first call takes a moment.
    pub(crate) fn matrix(&self) -> Option<&Arc<Matrix>> {
        match &self.kind {
            TilingKind::Recursive(_, matrix) => matrix.as_ref(),
            TilingKind::Other(matrix) => Some(matrix),
            TilingKind::Constructed(construction) => Some(construction.matrix()),
        }
    }

    /// Its matrix, unless that would have to be made. Without one, Ls cover all but the defect.
    fn stored_matrix(&self) -> Option<&Matrix> {
        match &self.kind {
            TilingKind::Constructed(_) => None,
            _ => self.matrix().map(Arc::as_ref),
        }
    }

    /// Whether `highlight` picks any piece, going by the user's own labels if there are any.
    pub(crate) fn has_piece_in(&self, highlight: &Highlight) -> bool {
        let levels = self.recursion().map_or(0, |board| board.k());
        let Some(matrix) = self.stored_matrix() else {
            return highlight.picks_any(levels, self.piece_count());
        };
        let is_labeled = |piece: Footprint<'_>| {
            matrix
                .number_at(piece.middle())
                .is_some_and(|number| highlight.numbers.iter().any(|range| range.contains(&number)))
        };
        (1..=levels).any(|level| highlight.picks(level, || None)) || matrix.pieces().any(is_labeled)
    }

    /// What the piece at `cell` is called: the user's own label, or else the textbook's number.
    pub(crate) fn name_at(&self, cell: Cell) -> String {
        match self.matrix() {
            Some(matrix) if let Some(heat) = &self.heat => {
                heat.labels[matrix.patch_at(cell)].clone()
            }
            // XML cannot carry these characters, not even escaped.
            Some(matrix) => matrix.grid.text(cell).replace(
                |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
                "\u{fffd}",
            ),
            None => self
                .board()
                .and_then(|board| board.piece_covering(cell))
                .map_or(0, |piece| piece.number())
                .to_string(),
        }
    }
}

impl From<Board> for Tiling {
    fn from(board: Board) -> Self {
        Self::of_kind(TilingKind::Recursive(board, None))
    }
}

impl From<&Tiling> for Tiling {
    fn from(tiling: &Tiling) -> Self {
        tiling.clone()
    }
}
