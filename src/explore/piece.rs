//! `/piece`: what lies at the cell that the user points at.

use serde_json::json;

use super::design::Design;
use super::exchange::{Question, Response};
use super::places;
use crate::error::Result;
use crate::scene::piece_loops;
use crate::tiling::{Board, Cell, Footprint, Numbering, Patch, Piece, Window};
use crate::words::grouped;

/// What lies there in words, and the rectangle and the shape of a piece.
type Finding<'a> = (String, Option<(Window, Footprint<'a>)>);

pub(super) fn answer(question: &Question, design: &Design) -> Result<Response> {
    let tiling = &design.board.tiling;
    let corner = design.draft.corner();
    let index = |name: &str, first: u32, count: u32| {
        question.number(name, first..=first + (count - 1)).map(|index| index - first)
    };
    let cell = Cell::new(
        index("row", corner.row, tiling.rows())?,
        index("col", corner.col, tiling.cols())?,
    );
    let (what, piece) = match tiling.numbering() {
        _ if tiling.defect() == Some(cell) => ("The defect".to_owned(), None),
        Numbering::Recursion(board) => in_recursion(design, board, cell),
        Numbering::Matrix(matrix) => match matrix.patches()[matrix.patch_at(cell)] {
            _ if let Some(piece) = matrix.piece_at(cell) => {
                (format!("Piece {}", tiling.name_at(cell)), Some((piece.bounds(), piece)))
            }
            Patch::Hole(_) => ("A hole".to_owned(), None),
            Patch::Outside => ("Outside the board".to_owned(), None),
            _ => ("A bare cell".to_owned(), None),
        },
    };
    let outline = piece.map(|(bounds, shape)| {
        let loops = piece_loops(bounds.rect() + places::shift(corner), shape);
        loops[0].iter().map(|corner| json!({"x": corner.x, "y": corner.y})).collect::<Vec<_>>()
    });
    let place = design.draft.names(tiling.extent()).describe(cell);
    Ok(Response::json(&json!({"what": what, "place": place, "outline": outline})))
}

fn in_recursion(design: &Design, board: Board, cell: Cell) -> Finding<'_> {
    let name = |piece: Piece| {
        // A matrix has labels of its own.
        let number = match design.board.tiling.matrix() {
            Some(_) => design.board.tiling.name_at(piece.cells()[0]),
            None => grouped(piece.number()),
        };
        format!("Piece {number}, level {}", piece.level())
    };
    let shown = design.picture.boards().first().filter(|shown| shown.is_graded());
    let found = match shown {
        Some(shown) => shown.tile_at(cell).and_then(|tile| {
            let piece = board.piece_covering(tile.naming_cell())?;
            Some((name(piece), Some((tile.bounds(), tile.shape))))
        }),
        None => board
            .piece_covering(cell)
            .filter(|piece| design.options.level.is_none_or(|last| piece.level() <= last))
            .map(|piece| {
                (name(piece), Some((piece.shape().square(), Footprint::L(piece.shape()))))
            }),
    };
    found.unwrap_or_else(|| ("A bare cell".to_owned(), None))
}
