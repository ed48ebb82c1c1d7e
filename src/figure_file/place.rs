//! A place on a board, as a figure file words it.

use std::str::FromStr;

use kurbo::{Point, Rect};

use crate::error::{Error, Result};
use crate::figure::Panel;
use crate::figure::composition::{Body, Slot, Spot, SpotKind};
use crate::scene::Tile;
use crate::tiling::{Cell, Gap, TypedCell, Window};
use crate::words::quoted;

const FORMS: &str = "write a cell (2,3 or c3), a range (0,0..3,3), `corner 4,4`, `piece 5`, \
    `quadrant top-left`, `defect`, `window` or `board`";

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Place {
    Board,
    Defect,
    /// The cells that the panel at the other end of a link shows.
    Window,
    /// The rectangle between two cells, with both.
    Range(TypedCell, TypedCell),
    /// The top left corner of a cell, which may lie just beyond the board.
    Corner(Cell),
    /// By its number or its label.
    Piece(String),
    /// A quadrant of the board, then one of that, and so on.
    Quadrant(Vec<Gap>),
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
        match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("board" | "panel", "") => Ok(Self::Board),
            ("defect", "") => Ok(Self::Defect),
            ("window", "") => Ok(Self::Window),
            ("corner", cells) if cells.contains("..") => Err(Error::invalid(
                "a range takes cells; list two corners as [\"corner 0,0\", \"corner 0,3\"]",
            )),
            ("corner", cell) if !cell.is_empty() => cell.parse().map(Self::Corner),
            ("cell", cell) if !cell.is_empty() => cell.parse().map(|cell| Self::Range(cell, cell)),
            ("piece", name) if !name.is_empty() => Ok(Self::Piece(name.to_owned())),
            ("quadrant", path) if !path.is_empty() => {
                let path = path
                    .to_ascii_lowercase()
                    .replace('_', "-")
                    .replace("top ", "top-")
                    .replace("bottom ", "bottom-");
                let quadrant = |name: &str| {
                    name.parse().map_err(|_| {
                    Error::invalid(format!("{} is no quadrant; write top-left, top-right, bottom-left or bottom-right", quoted(name)))
                })
                };
                path.split_whitespace().map(quadrant).collect::<Result<_>>().map(Self::Quadrant)
            }
            _ => {
                let (first, last) = text.split_once("..").unwrap_or((text, text));
                match (first.parse(), last.parse()) {
                    (Ok(first), Ok(last)) => Ok(Self::Range(first, last)),
                    _ => Err(Error::invalid(format!("{} is no place; {FORMS}", quoted(text)))),
                }
            }
        }
    }
}

impl Place {
    /// Where it lies in `slot`. `other_window` is what the panel at the other end of a link shows.
    pub(super) fn spot(
        &self,
        slot: &Slot,
        panels: &[Panel],
        other_window: Option<Window>,
    ) -> Result<Spot> {
        match (self, &slot.body) {
            (Self::Board, _) => Ok(Spot::of_rect(SpotKind::Whole, slot.size.to_rect())),
            (_, Body::Board { panel, .. }) => self.on_board(&panels[*panel], other_window),
            (Self::Piece(name), Body::Tree { tree, .. }) => {
                let node = tree.nodes.iter().find(|node| node.name == *name);
                node.map(|node| Spot::of_rect(SpotKind::Cells, node.square))
                    .ok_or_else(|| no_piece(name))
            }
            (_, Body::Tree { .. }) => Err(Error::invalid(
                "a tree has no cells; name a `piece N`, or the whole as `panel`",
            )),
            (_, Body::Text { .. }) => {
                Err(Error::invalid("a panel of text has no cells; name the whole as `panel`"))
            }
        }
    }

    fn on_board(&self, panel: &Panel, other_window: Option<Window>) -> Result<Spot> {
        let (tiling, origin) = (&panel.content.tiling, panel.settings().origin);
        let (board, view, in_cells) =
            (tiling.extent(), panel.content.view.window, panel.in_cells());
        let out_of_view =
            || Error::invalid("the place lies outside the panel's `crop`; move one of them");
        let windows = match self {
            Self::Board => vec![view],
            Self::Defect => {
                let defect = tiling.defect().ok_or_else(|| Error::invalid("the board has no defect; name a cell"))?;
                vec![Window::of_block(defect, 0)]
            }
            Self::Window => vec![other_window.ok_or_else(|| {
                Error::invalid("`window` is what another board shows; use it in a `zoom` or an `arrow` that names a `panel`")
            })?],
            Self::Range(first, last) => {
                let ends = [first.on(board, origin)?, last.on(board, origin)?];
                Window::holding(ends.into_iter()).into_iter().collect()
            }
            Self::Corner(typed) => {
                let corners = Window::whole(board.rows + 1, board.cols + 1);
                let corner = origin.locate(*typed, corners).map_err(|_| {
                    Error::invalid(format!("corner {typed} is off the board, whose corners run from {} to {}", origin.show(corners.first), origin.show(corners.last())))
                })?;
                let point: Point = in_cells.cell_rect(corner).origin();
                let rect = Rect::from_points(point, point);
                return in_cells.bounds().overlaps(rect).then(|| Spot::of_rect(SpotKind::Corner, rect)).ok_or_else(out_of_view);
            }
            Self::Piece(name) => piece(panel, name)?.parts().collect(),
            Self::Quadrant(path) => vec![path.iter().try_fold(board, |square, &gap| quadrant(square, gap))?],
        };
        let parts: Vec<Rect> = windows
            .into_iter()
            .filter_map(|cells| cells.intersect(view))
            .map(|cells| in_cells.rect_of(cells))
            .collect();
        let focus = parts.first().ok_or_else(out_of_view)?.center();
        Ok(Spot { kind: SpotKind::Cells, parts, focus })
    }
}

fn quadrant(square: Window, gap: Gap) -> Result<Window> {
    if !square.rows.is_multiple_of(2) || !square.cols.is_multiple_of(2) {
        return Err(Error::invalid(format!(
            "{}x{} cells have no quadrants; name a range such as 0,0..2,2",
            square.rows, square.cols
        )));
    }
    let Cell { row, col } = gap.offset();
    Ok(square.split_rows(square.rows / 2)[row as usize].split_cols(square.cols / 2)[col as usize])
}

fn no_piece(name: &str) -> Error {
    Error::invalid(format!(
        "the panel shows no piece {}; `labels = \"number\"` shows what they are called",
        quoted(name)
    ))
}

/// The piece in view that is called `name`.
fn piece<'a>(panel: &'a Panel, name: &str) -> Result<Tile<'a>> {
    let tiling = &panel.content.tiling;
    let cell = match (tiling.matrix(), tiling.board()) {
        (Some(matrix), _) => {
            let mut cells =
                matrix.cells_labeled(name).filter(|&cell| matrix.piece_at(cell).is_some());
            let first = cells.next();
            if cells.any(|cell| {
                Some(matrix.patch_at(cell)) != first.map(|first| matrix.patch_at(first))
            }) {
                return Err(Error::invalid(format!(
                    "several pieces are called {}; give each its own label, or name cells",
                    quoted(name)
                )));
            }
            first
        }
        (None, board) => board
            .zip(name.parse().ok())
            .and_then(|(board, number)| board.numbered(number))
            .map(|piece| piece.cells()[0]),
    };
    let tile = cell.and_then(|cell| panel.pieces.tiles(Window::of_block(cell, 0)).next());
    tile.ok_or_else(|| no_piece(name))
}
