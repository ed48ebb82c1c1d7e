//! The board that a state names, with its tiling or the reason why it has none.

use std::sync::{Mutex, PoisonError};

use super::start::Start;
use super::state::{SHAPE_KEYS, State};
use crate::control::Control;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::options::Options;
use crate::request::Request;
use crate::tiling::spec::{MATRIX_KEYS, Shape};
use crate::tiling::{Cell, ChosenBoard, Region, Tiling, Window};

/// The name under which a drawn region is saved, and by which the command finds it.
pub(super) const REGION_FILE: &str = "region.txt";

#[derive(Clone)]
pub(super) struct TiledBoard {
    /// The bare board, if there is an obstacle.
    pub tiling: Tiling,
    /// Why no tiling was found.
    pub obstacle: Option<Diagnostic<ErrorKind>>,
}

/// A region that was drawn in the page, without the empty rows and columns around it.
#[derive(Clone)]
pub(super) struct Drawing {
    pub text: String,
    /// Where its first cell lies in the page's sketch.
    pub corner: Cell,
}

/// A search may take seconds, and most changes leave the board as it is.
#[derive(Default)]
pub(super) struct LastTiling(Mutex<Option<(Region, u64, TiledBoard)>>);

impl LastTiling {
    pub(super) fn tile(
        &self,
        board: &ChosenBoard,
        options: &Options,
        control: &Control,
    ) -> Result<TiledBoard> {
        let seed = options.seed_or_default();
        let region = match board {
            ChosenBoard::Tiled(tiling) => {
                return Ok(TiledBoard { tiling: tiling.clone(), obstacle: None });
            }
            ChosenBoard::Untiled(region) if options.is_bare() => {
                return Ok(TiledBoard { tiling: Tiling::bare(region), obstacle: None });
            }
            ChosenBoard::Untiled(region) => region,
        };
        let last = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., board)) =
            last().as_ref().filter(|last| (&last.0, last.1) == (region, seed))
        {
            return Ok(board.clone());
        }
        let board = match region.tile(seed, control) {
            Ok(tiling) => TiledBoard { tiling, obstacle: None },
            Err(error) if error.kind() == ErrorKind::Canceled => return Err(error),
            Err(error) => TiledBoard {
                tiling: Tiling::bare(region),
                obstacle: Some(error.diagnostics()[0].clone()),
            },
        };
        *last() = Some((region.clone(), seed, board.clone()));
        Ok(board)
    }
}

/// `request` with the board of `state`, and the region that was drawn for it, if one was.
pub(super) fn add_board(
    mut request: Request,
    state: &State,
    start: &Start,
) -> Result<(Request, Option<Drawing>)> {
    let mut drawing = None;
    match shape_entry(state)? {
        ("drawing", text) => {
            let trimmed = Drawing::trimmed(text).map_err(|error| error.about("shape"))?;
            request = request.set("region", &drawing.insert(trimmed).text);
            request.board.shape_argument = Some(("region", REGION_FILE.to_owned()));
        }
        ("file", _) => {
            request.board = start.board_file.clone().ok_or_else(|| {
                Error::invalid(
                    "the board of this address is in a file; give that under Board, or start `triomino explore` with it",
                )
            })?;
        }
        (key, text) => request = request.set(key, text),
    }
    let cell_key = ["defect", "hole"].into_iter().find(|key| state.get(key).is_some());
    if let Some(key) = cell_key.filter(|_| matches!(request.board.shape, Some(Shape::Tiled(_)))) {
        return Err(Error::invalid(format!(
            "‹{key}› is for a board that is yet to be tiled, and this one is a matrix; leave it out"
        )));
    }
    for key in MATRIX_KEYS.into_iter().chain(["defect"]) {
        request =
            state.get(key).into_iter().fold(request, |request, value| request.set(key, value));
    }
    Ok((holes(state).iter().fold(request, |request, hole| request.set("hole", hole)), drawing))
}

/// The one key that gives the board's shape, with its value.
fn shape_entry(state: &State) -> Result<(&'static str, &str)> {
    let mut given = SHAPE_KEYS.into_iter().filter_map(|key| Some((key, state.get(key)?)));
    match (given.next(), given.next()) {
        (Some(entry), None) => Ok(entry),
        (None, _) => Err(Error::invalid("the address names no board; choose one under Board")),
        _ => Err(Error::invalid("the address names two boards; choose one under Board")),
    }
}

/// Spaces or semicolons part the holes, but a space beside a comma is within one.
fn holes(state: &State) -> Vec<String> {
    let parts: Vec<&str> = state.get("hole").unwrap_or("").split(',').map(str::trim).collect();
    parts.join(",").split([' ', ';']).filter(|cell| !cell.is_empty()).map(String::from).collect()
}

impl Drawing {
    /// `sketch` has `/` between its rows.
    fn trimmed(sketch: &str) -> Result<Self> {
        let rows: Vec<&str> = sketch.split('/').collect();
        let most = limits::DRAWN_SIDE as usize;
        if rows.len() > most || rows.iter().any(|row| row.len() > most) {
            return Err(Error::limit(format!(
                "a drawing has at most {most} cells a side; for a larger region, give its file under Board"
            )));
        }
        if sketch.contains(|symbol| !"#X./".contains(symbol)) {
            return Err(Error::invalid("a drawing has only `#`, `X`, `.` and `/`; draw it anew"));
        }
        let symbol_at = |cell: Cell| {
            let symbol = rows[cell.row as usize].as_bytes().get(cell.col as usize);
            symbol.map_or('.', |&byte| char::from(byte))
        };
        let all = Window::whole(rows.len() as u32, limits::DRAWN_SIDE);
        let used = Window::holding(all.cells().filter(|&cell| symbol_at(cell) != '.'))
            .filter(|_| sketch.contains('#'))
            .ok_or_else(|| Error::invalid("the drawing has no cell yet; paint some under Board"))?;
        let line = |row| used.col_range().map(move |col| symbol_at(Cell::new(row, col)));
        let text = used.row_range().flat_map(|row| line(row).chain(['\n'])).collect();
        Ok(Self { text, corner: used.first })
    }
}
