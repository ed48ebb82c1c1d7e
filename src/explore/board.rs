//! The board that a state names, with its tiling or the reason why it has none.

use std::sync::{Mutex, PoisonError};

use super::start::{BoardFile, FileContent, Start};
use super::state::{SHAPE_KEYS, State};
use crate::control::Control;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::options::Options;
use crate::tiling::{
    BoardChoice, BoardShape, Cell, ChosenBoard, Defect, Origin, Region, Tiling, TypedCell, Window,
    parse_k,
};
use crate::words::Argument;

/// The name under which a drawn region is saved, and by which the command finds it.
pub(super) const REGION_FILE: &str = "region.txt";

#[derive(Clone)]
pub(super) struct TiledBoard {
    /// The bare board, if there is an obstacle.
    pub tiling: Tiling,
    /// Why no tiling was found.
    pub obstacle: Option<Diagnostic<ErrorKind>>,
    /// What names the board on the command line.
    pub arguments: Vec<Argument>,
    pub drawing: Option<Drawing>,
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
pub(super) struct LastTiling(Mutex<Option<(String, TiledBoard)>>);

impl LastTiling {
    pub(super) fn board(
        &self,
        state: &State,
        start: &Start,
        options: &Options,
        control: &Control,
    ) -> Result<TiledBoard> {
        let (origin, seed) = (options.origin(), options.seed_or_default());
        let values = SHAPE_KEYS.into_iter().chain(["defect", "hole"]).map(|key| state.get(key));
        let key = format!("{:?} {origin:?} {seed}", values.collect::<Vec<_>>());
        let last = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, board)) = last().as_ref().filter(|(last_key, _)| *last_key == key) {
            return Ok(board.clone());
        }
        let board = tile(state, start, origin, seed, control)?;
        *last() = Some((key, board.clone()));
        Ok(board)
    }
}

fn tile(
    state: &State,
    start: &Start,
    origin: Origin,
    seed: u64,
    control: &Control,
) -> Result<TiledBoard> {
    let mut drawing = None;
    let (shape, mut arguments) = match shape_entry(state)? {
        ("k", text) => {
            let k = parse_k(text).map_err(|error| error.of_option("k"))?;
            (BoardShape::Square(k), vec![("k", k.to_string())])
        }
        ("board", text) => {
            let region = Region::parse_rectangle(text).map_err(|error| error.of_option("board"))?;
            let size = format!("{}x{}", region.rows(), region.cols());
            (BoardShape::Rectangle(region), vec![("board", size)])
        }
        ("drawing", text) => {
            let region = Region::read(drawing.insert(Drawing::trimmed(text)?).text.as_bytes())?;
            (BoardShape::Drawn(region), vec![("region", REGION_FILE.to_owned())])
        }
        _ => {
            let BoardFile { arguments, content } = start.board_file.as_ref().ok_or_else(|| {
                Error::invalid(
                    "the board of this address is in a file; start `triomino explore` with its --region or --from, or choose another board",
                )
            })?;
            match content {
                FileContent::Region(region) => {
                    (BoardShape::Drawn(region.clone()), arguments.clone())
                }
                FileContent::Matrix { tiling, names_defect } => {
                    let defect = tiling.defect().filter(|_| *names_defect);
                    let defect = defect.map(|defect| origin.show(defect).to_string());
                    return matrix(state, tiling, arguments.clone(), defect);
                }
            }
        }
    };

    let defect = state.get("defect").map(str::parse::<Defect>).transpose();
    let defect = defect.map_err(|error| error.of_option("defect"))?;
    let holes = holes(state).map_err(|error| error.of_option("hole"))?;
    let choice = BoardChoice { shape, defect, holes: holes.clone() };
    let (tiling, obstacle) = match choice.settle(seed, origin)? {
        ChosenBoard::Recursive(board) => (board.into(), None),
        ChosenBoard::Other(region) => match region.tile(seed, control) {
            Ok(tiling) => (tiling, None),
            Err(error) if error.kind() == ErrorKind::Canceled => return Err(error),
            Err(error) => (Tiling::bare(&region), Some(error.diagnostics()[0].clone())),
        },
    };

    // Without a seed, `--defect random` would choose anew, so the command names the cell.
    let defect = match defect {
        Some(Defect::None) => Some("none".to_owned()),
        Some(_) => tiling.defect().map(|defect| origin.show(defect).to_string()),
        None => None,
    };
    arguments.extend(defect.into_iter().flat_map(|defect| [("defect", defect)]));
    arguments.extend(holes.iter().flat_map(|hole| [("hole", hole.to_string())]));
    Ok(TiledBoard { tiling, obstacle, arguments, drawing })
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
fn holes(state: &State) -> Result<Vec<TypedCell>> {
    let parts: Vec<&str> = state.get("hole").unwrap_or("").split(',').map(str::trim).collect();
    parts.join(",").split([' ', ';']).filter(|cell| !cell.is_empty()).map(str::parse).collect()
}

fn matrix(
    state: &State,
    tiling: &Tiling,
    mut arguments: Vec<Argument>,
    defect: Option<String>,
) -> Result<TiledBoard> {
    if let Some(key) = ["defect", "hole"].into_iter().find(|key| state.get(key).is_some()) {
        return Err(Error::invalid(format!(
            "‹{key}› is for a board that is yet to be tiled, and this one is a matrix; leave it out"
        )));
    }
    arguments.extend(defect.into_iter().flat_map(|defect| [("defect", defect)]));
    Ok(TiledBoard { tiling: tiling.clone(), obstacle: None, arguments, drawing: None })
}

impl Drawing {
    /// `sketch` has `/` between its rows.
    fn trimmed(sketch: &str) -> Result<Self> {
        let rows: Vec<&str> = sketch.split('/').collect();
        let most = limits::DRAWN_SIDE as usize;
        if rows.len() > most || rows.iter().any(|row| row.len() > most) {
            return Err(Error::limit(format!(
                "a drawing has at most {most} cells a side; for a larger region, start `triomino explore` with --region FILE"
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
