//! A last look before a board is called faulty. A right tiling in a form that no reader knows
//! looks faulty too, and must get a refusal that says what was seen, not a verdict.

use super::candidate::Candidate;
use super::pieces::commonest;
use super::{hints, no_matrix};
use crate::error::Error;
use crate::tiling::{Label, LabelGrid, LabelNames, Matrix, Window};

const PRINT_MATRIX: &str = "print the board by itself, one row a line, with a number for each piece and spaces between the cells";

/// What is known of the text around a board.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    pub has_terminal_colors: bool,
    pub has_bars: bool,
    pub has_other_lines: bool,
}

/// Why `board` should get no verdict, if there is a reason.
pub(super) fn about(board: &Candidate, around: Option<Surroundings>) -> Option<Error> {
    if board.matrix().is_tiling() {
        return None;
    }
    let line = board.line;
    let message = match around.and_then(|around| other_sight(board, around)) {
        Some(seen) => {
            format!(
                "cannot tell whether the block on line {line} is a board: {seen}; {PRINT_MATRIX}"
            )
        }
        None => format!("cannot judge the board on line {line}: {}", board.pieces.doubt.as_ref()?),
    };
    Some(Error::invalid(message))
}

/// What else a faulty board may be.
fn other_sight(board: &Candidate, around: Surroundings) -> Option<String> {
    let matrix = board.matrix();
    let Window { rows, cols, .. } = matrix.extent();
    let seen = if is_strokes(matrix) && (around.has_bars || !board.pieces.is_unfilled) {
        STROKES.to_owned()
    } else if board.pieces.doubt.is_some() {
        return None;
    } else if is_ragged(matrix) {
        let cause = hints::run_together(matrix).unwrap_or("numbers may have run together".into());
        format!("its rows have many different lengths, and {cause}")
    } else if is_list(board) {
        format!("it seems to be a list of {rows} pieces, each in a code of {cols} numbers")
    } else if may_be_colored(board, around) {
        "its cells look alike, and may differ only in their colors, which are not read".to_owned()
    } else if is_noise(matrix) {
        format!("its {rows} rows of {cols} labels show no pieces")
    } else if has_extra_row(matrix) {
        "it is a tiling but for its first or last row, which may be other numbers".to_owned()
    } else if around.has_other_lines && lacks_rows(matrix) {
        format!("it has {rows} rows of {cols} cells, so other text may have hidden the rest")
    } else {
        return None;
    };
    Some(seen)
}

/// The refusal of a text in which no form finds a board.
pub(super) fn no_board(text: &str) -> Error {
    let marks = || text.chars().filter(|c| !c.is_whitespace());
    let is_drawing = text.contains(['|', '│'])
        && 4 * marks().filter(|&c| is_stroke(c)).count() > 3 * marks().count();
    if is_drawing {
        return Error::invalid(format!("the input holds no matrix: {STROKES}; {PRINT_MATRIX}"));
    }
    no_matrix()
}

const STROKES: &str = "it seems to be a drawing in strokes, but not one of walls around the pieces";

fn is_stroke(c: char) -> bool {
    "+-|/\\_".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c)
}

/// Whether three quarters of the labels are made of lines.
pub(super) fn is_strokes(matrix: &Matrix) -> bool {
    let grid = &matrix.grid;
    let filled = || {
        grid.labels.iter().filter(|&&label| !label.is_empty() && !grid.names.roles.contains(label))
    };
    let is_drawn =
        |label: &&Label| grid.names.name(**label).is_some_and(|name| name.chars().all(is_stroke));
    4 * filled().filter(is_drawn).count() > 3 * filled().count()
}

/// A slip makes one row ragged, and a wrong split makes many.
fn is_ragged(matrix: &Matrix) -> bool {
    let ragged = matrix.grid.ragged.len();
    ragged > 1 && 4 * ragged > matrix.extent().rows as usize
}

/// A few numbers a line, on as many lines as a board has pieces, or on far more lines than numbers.
fn is_list(board: &Candidate) -> bool {
    let Window { rows, cols, .. } = board.extent();
    let cells = 3 * rows + 1;
    let counts_pieces = cells.is_power_of_two() && cells.ilog2().is_multiple_of(2);
    rows > cols
        && (counts_pieces || rows >= 3 * cols)
        && !board.is_mostly_pieces()
        && !board.pieces.is_unfilled
}

/// Whether one label covers the board, and is printed in color or is a block such as `■`.
fn may_be_colored(board: &Candidate, around: Surroundings) -> bool {
    let grid = &board.matrix().grid;
    let is_block = |name: &str| !name.is_ascii() && !name.contains(char::is_alphanumeric);
    let is_blocks = commonest(grid).and_then(|label| grid.names.name(label)).is_some_and(is_block);
    board.pieces.is_unfilled && !board.has_piece() && (around.has_terminal_colors || is_blocks)
}

/// Whether most cells stand alone. A square of 2^k may still be a board with a number in each cell.
fn is_noise(matrix: &Matrix) -> bool {
    let Window { rows, cols, .. } = matrix.extent();
    let labels = &matrix.grid.labels;
    let repeats = || (1..labels.len()).any(|at| labels[..at].contains(&labels[at]));
    let is_chessboard = rows == cols && rows.is_power_of_two() && (rows > 2 || repeats());
    !is_chessboard && 2 * matrix.lone_cells().count() as u64 > matrix.extent().area()
}

/// Whether a small square tiling lies below or above a line of numbers, such as the program's input.
fn has_extra_row(matrix: &Matrix) -> bool {
    let Window { rows, cols, .. } = matrix.extent();
    let labels = &matrix.grid.labels;
    let is_tiling = |labels: &[Label]| {
        let (extent, names) =
            (Window::whole(cols, cols), LabelNames::nameless(matrix.grid.names.roles));
        LabelGrid { extent, labels: labels.to_vec(), names, ragged: Vec::new() }.is_tiling()
    };
    let area = (cols * cols) as usize;
    matches!((cols, rows), (2, 3 | 4) | (4, 5))
        && matrix.grid.ragged.is_empty()
        && (is_tiling(&labels[..area]) || is_tiling(&labels[labels.len() - area..]))
}

/// Whether it is as wide as a board of 2^k, and has too few rows to be any tiling, or just one too few.
fn lacks_rows(matrix: &Matrix) -> bool {
    let Window { rows, cols, .. } = matrix.extent();
    let is_impossible = matrix.extent().area() % 3 == 2;
    matrix.uncovered.is_plain()
        && cols.is_power_of_two()
        && rows < cols
        && (is_impossible || (rows + 1 == cols && cols > 4))
}
