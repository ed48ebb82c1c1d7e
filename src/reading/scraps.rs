//! Some readings look flawless only because they see a scrap of what another reading sees. They
//! must not compete: a valid scrap would outscore the faulty board that it lies beside.

use super::candidate::Candidate;
use super::doubt::is_strokes;
use super::forms::Form;
use super::text_reading::Reading;
use crate::tiling::Window;

/// Every reading has a board.
pub(super) fn drop_all(readings: &mut Vec<Reading>) {
    // Each test may rely on the readings that those before it have left.
    for is_scrap_of in [is_raw_material, is_log, is_stump, is_speck] {
        let is_scrap = |reading| readings.iter().any(|other| is_scrap_of(reading, other));
        let mut scraps = readings.iter().map(is_scrap).collect::<Vec<_>>().into_iter();
        readings.retain(|_| scraps.next() == Some(false));
    }
}

fn last(reading: &Reading) -> &Candidate {
    &reading.boards[reading.boards.len() - 1]
}

fn is_square(board: &Candidate) -> bool {
    board.extent().rows == board.extent().cols
}

/// It makes boards of the strokes of the other's drawing, or of the coordinates in its list.
fn is_raw_material(reading: &Reading, other: &Reading) -> bool {
    let are_all = |is_so: fn(&Candidate) -> bool| reading.boards.iter().all(is_so);
    let is_pairs = || {
        !matches!(reading.form, Form::Keyed | Form::Triples)
            && are_all(|board| board.extent().cols == 2)
    };
    match other.form {
        Form::Walls => are_all(|board| is_strokes(board.matrix())),
        Form::Keyed => last(other).has_piece() && is_pairs(),
        // One triple of pairs may just as well be a board of three rows.
        Form::Triples => last(other).piece_count() > 1 && is_pairs(),
        _ => false,
    }
}

/// It is a list of pieces beside a matrix of the same size: the log of how that was filled. The
/// matrix is the result, also where the two differ.
fn is_log(reading: &Reading, other: &Reading) -> bool {
    let matrix = last(other);
    reading.form == Form::Triples
        && other.form != Form::Triples
        && matrix.extent() == last(reading).extent()
        && is_square(matrix)
        && matrix.has_piece()
}

/// It leaves out rows of a board in which the other finds more pieces.
fn is_stump(reading: &Reading, other: &Reading) -> bool {
    let ([part], [whole]) = (&reading.boards[..], &other.boards[..]) else { return false };
    part.extent().cols == whole.extent().cols
        && part.extent().rows < whole.extent().rows
        && whole.is_mostly_pieces()
        && part.piece_count() < whole.piece_count()
}

/// It has a piece or two, as any few numbers may, where the other has a chessboard.
fn is_speck(reading: &Reading, other: &Reading) -> bool {
    let is_chessboard = |board: &Candidate| {
        let Window { rows, .. } = board.extent();
        is_square(board)
            && rows > 2
            && rows.is_power_of_two()
            && (board.has_piece() || board.pieces.is_unfilled)
    };
    reading.boards.iter().all(|board| board.extent().area() <= 6)
        && other.boards.iter().any(is_chessboard)
}
