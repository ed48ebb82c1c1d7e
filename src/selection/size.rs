//! The size of a gallery's boards, and which defects leave one that can be tiled.

use crate::board_spec::{BoardSpec, Shape};
use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::tiling::theorem::{Obstacle, obstacle};
use crate::tiling::{
    Board, BoardSummary, Cell, CellNames, Coordinates, Origin, Region, Tiles, Tiling, Window,
};
use crate::words::{Argument, counted, grouped};

/// On a rectangle that is wider than this both ways, all defects can be tiled, or none.
const WIDEST_WITH_EXCEPTIONS: u32 = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BoardSize {
    /// A square of 2^k cells a side.
    Power { k: u32 },
    /// Any other rectangle.
    Rectangle { rows: u32, cols: u32 },
}

impl BoardSize {
    /// That of `board`, which must leave the defect open.
    pub(crate) fn of(board: &BoardSpec) -> Result<Self> {
        let reason = match &board.shape {
            _ if board.defect.is_some() => {
                "a gallery has every position of the defect, so it takes no ‹defect›; select some with ‹+rows› and ‹+cols›, draw one with `render`, or all its tilings with ‹+tilings=true›"
            }
            _ if board.tiling.is_some() || board.tiles.is_some_and(|tiles| tiles != Tiles::L) => {
                "a gallery of defects has the usual tiling by Ls for each, so it takes no ‹tiles› or ‹tiling›; ‹+tilings=true› draws all tilings of one board, by any tiles"
            }
            Some(Shape::Square(k)) if board.holes.is_empty() => return Ok(Self::Power { k: *k }),
            Some(Shape::Rectangle(region)) if board.holes.is_empty() => {
                return Ok(Self::of_rectangle(region.rows(), region.cols()));
            }
            None => "no board is named; give ‹+k› or ‹+board›",
            _ => {
                "a gallery takes no ‹region›, named board or ‹hole›, since only a search for each defect could tell which boards it has; give ‹+k› or a rectangle, or draw the tilings of this board with ‹+tilings=true›"
            }
        };
        Err(Error::invalid(reason))
    }

    pub(crate) fn summary(self) -> Result<BoardSummary> {
        let k = if let Self::Power { k } = self { Some(k) } else { None };
        Ok(BoardSummary::new(self.extent()?, k))
    }

    pub(crate) fn of_rectangle(rows: u32, cols: u32) -> Self {
        if rows == cols && rows.is_power_of_two() {
            Self::Power { k: rows.ilog2() }
        } else {
            Self::Rectangle { rows, cols }
        }
    }

    /// All cells. It fails if the size is beyond the limits.
    pub(crate) fn extent(self) -> Result<Window> {
        match self {
            Self::Power { k } => Board::cells(k),
            Self::Rectangle { rows, cols } => Ok(Region::rectangle(rows, cols)?.extent()),
        }
    }

    /// The option that names this size.
    pub(crate) fn argument(self) -> Argument {
        match self {
            Self::Power { k } => ("k", k.to_string()),
            Self::Rectangle { rows, cols } => ("board", format!("{rows}x{cols}")),
        }
    }

    /// The tiling that `render` draws for `defect`. Only a rectangle's depends on `seed`.
    pub(crate) fn tiling(
        self,
        defect: Cell,
        seed: u64,
        origin: Origin,
        control: &Control,
    ) -> Result<Tiling> {
        match self {
            Self::Power { k } => Ok(Board::new(k, defect)?.into()),
            Self::Rectangle { rows, cols } => Region::rectangle(rows, cols)?
                .counted_from(origin)
                .with_defect(defect)?
                .tile(seed, &control.without_reports()),
        }
    }
}

/// A board with its defect, and no piece on it.
pub(crate) fn bare(board: Window, defect: Cell) -> Result<Tiling> {
    Ok(Tiling::bare(&Region::rectangle(board.rows, board.cols)?.with_defect(defect)?))
}

/// Fails unless some defect leaves a `board` that can be tiled. If any does, a corner does.
pub(crate) fn check_tileable(board: Window, origin: Origin) -> Result<()> {
    let Some(found) = obstacle(board, Some(board.first)) else { return Ok(()) };
    let Window { rows, cols, .. } = board;
    let reason = match found {
        Obstacle::Count => format!(
            "any one leaves {} to cover, which is not a multiple of 3",
            counted(board.area() - 1, "cell")
        ),
        _ => found.statement(board, CellNames::new(Coordinates::Numbers, origin, board)),
    };
    let remedy = if obstacle(board, None).is_none() {
        format!("`render` draws it whole, with ‹board={rows}x{cols}›")
    } else {
        "choose sides of at least 2 that both leave 1, or both leave 2, when divided by 3"
            .to_owned()
    };
    Err(Error::new(
        ErrorKind::Untileable,
        format!(
            "a board of {} x {} has no tiling with any defect: {reason}; {remedy}",
            grouped(rows.into()),
            grouped(cols.into())
        ),
    ))
}

/// The defects that leave no tiling, in reading order, of a `board` that passed [`check_tileable`].
pub(crate) fn untileable_defects(board: Window) -> Vec<Cell> {
    if board.rows.min(board.cols) > WIDEST_WITH_EXCEPTIONS {
        return Vec::new();
    }
    board.cells().filter(|&defect| obstacle(board, Some(defect)).is_some()).collect()
}

/// `None` if `defect` leaves a tiling.
pub(crate) fn why_untileable(board: Window, defect: Cell, names: CellNames) -> Option<String> {
    obstacle(board, Some(defect)).map(|found| found.statement(board, names))
}

/// The error for a selection in which no defect can be tiled. `defect` is one of them.
pub(crate) fn none_selected(board: Window, defect: Cell, origin: Origin) -> Error {
    let reason = why_untileable(board, defect, CellNames::new(Coordinates::Numbers, origin, board));
    Error::new(
        ErrorKind::Untileable,
        format!(
            "no selected defect leaves a board that can be tiled: {}; widen ‹+rows› and ‹+cols›",
            reason.unwrap_or_default()
        ),
    )
}
