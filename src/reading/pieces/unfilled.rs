//! Finds the label of cells that a program never filled. They may have the shape of pieces.

use foldhash::HashSet;

use crate::tiling::{Cell, LShape, Label, LabelGrid, MARKS, Matrix, Patch};

/// With so many labels that are each used once, the labels are names and not colors.
const NAMED_PIECES: usize = 4;

pub(in crate::reading) fn is_mark(text: &str) -> bool {
    MARKS.contains(&text)
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Unfilled {
    pub label: Label,
    pub sign: Sign,
}

/// Why a label seems to be that of unfilled cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    /// It filled the board in an earlier state.
    Start,
    /// Each piece has a name of its own, and it is not like those.
    Names,
    /// It is a usual mark of empty cells, and covers most of the board.
    MarkAndArea,
    /// It is such a mark, and covers an area larger than a piece.
    Mark,
    /// It covers most of the board.
    Area,
}

/// `began_with` is the label that filled the board in an earlier state.
pub(super) fn find(matrix: &Matrix, began_with: Option<&str>) -> Option<Unfilled> {
    let grid = &matrix.grid;
    let as_unfilled = |sign| move |label| Unfilled { label, sign };
    if let Some(text) = began_with {
        let label = grid.names.find(text).filter(|&label| remains(matrix, label));
        return label.map(as_unfilled(Sign::Start));
    }
    let marks = || MARKS.into_iter().filter_map(|text| grid.names.find(text));
    // Four cells may be a piece and the defect.
    let largest = patches(matrix).max_by_key(|&(_, size)| size).filter(|&(_, size)| size > 4);
    let large = largest.and_then(|(label, size)| {
        let is_mark = marks().any(|mark| mark == label);
        // Two pieces may get one number by a slip, but hardly three.
        let is_unnamed = (is_mark || size > 6) && others_are_named(matrix, label);
        let sign = match (is_unnamed, is_mark, covers_most(grid, label)) {
            (true, ..) => Sign::Names,
            (_, true, true) => Sign::MarkAndArea,
            (_, true, false) => Sign::Mark,
            (_, false, true) => Sign::Area,
            (_, false, false) => return None,
        };
        Some(Unfilled { label, sign })
    });
    let scattered = || marks().find(|&mark| stands_out(matrix, mark)).map(as_unfilled(Sign::Names));
    // A smaller area of a mark must not be split like pieces that touch.
    let smaller = || {
        let mut areas = patches(matrix).filter(|&(_, size)| size > 4).map(|(label, _)| label);
        areas.find(|&label| marks().any(|mark| mark == label)).map(as_unfilled(Sign::Mark))
    };
    large.or_else(scattered).or_else(smaller)
}

/// The label and the size of each patch of more than one cell.
fn patches(matrix: &Matrix) -> impl Iterator<Item = (Label, u32)> + '_ {
    matrix.patches().iter().filter_map(|patch| match *patch {
        Patch::Piece(shape) => Some((matrix.grid.label(shape.elbow()), 3)),
        Patch::Other(first, size) => Some((matrix.grid.label(first), size)),
        _ => None,
    })
}

/// The label that more than half of the board's cells hold, if any, by Boyer and Moore's vote.
pub(in crate::reading) fn commonest(grid: &LabelGrid) -> Option<Label> {
    let (leader, _) =
        on_board(grid).fold((Label::MISSING, 0), |(leader, lead), label| match lead {
            0 => (label, 1usize),
            _ if label == leader => (leader, lead + 1),
            _ => (leader, lead - 1),
        });
    covers_most(grid, leader).then_some(leader)
}

fn covers_most(grid: &LabelGrid, label: Label) -> bool {
    2 * on_board(grid).filter(|&other| other == label).count() > on_board(grid).count()
}

fn on_board(grid: &LabelGrid) -> impl Iterator<Item = Label> + '_ {
    grid.labels.iter().copied().filter(|&label| Some(label) != grid.names.roles.outside)
}

/// Whether cells are left of the label that the board began with. A program that numbers its
/// pieces from 0 on a board of zeros leaves one piece of them: its first.
fn remains(matrix: &Matrix, label: Label) -> bool {
    let sizes: Vec<u32> = patches(matrix)
        .filter(|&(other, _)| other == label)
        .map(|(_, size)| size)
        .take(2)
        .collect();
    let middle = |count: u32| (count / 2).saturating_sub(1);
    let starts =
        [Cell::default(), Cell::new(middle(matrix.extent().rows), middle(matrix.extent().cols))];
    let is_first =
        |shape: LShape| matrix.grid.label(shape.elbow()) == label && starts.contains(&shape.corner);
    match sizes[..] {
        [] => false,
        [3] if label.number() == Some(0) => !matrix.shapes().any(is_first),
        // That piece may have merged with the defect, which is a fault of its own kind.
        [4] if label.number() == Some(0) => false,
        _ => true,
    }
}

/// Whether `mark` is unlike the labels of the other pieces: used twice where they are used once,
/// or no number where they are numbers.
fn stands_out(matrix: &Matrix, mark: Label) -> bool {
    let count = patches(matrix).filter(|&(label, _)| label == mark).count();
    let others = || patches(matrix).filter(|&(label, _)| label != mark);
    let is_no_number = || {
        mark.number().is_none()
            && others().count() >= NAMED_PIECES
            && others().all(|(label, _)| label.number().is_some())
    };
    (count > 0 && is_no_number()) || (count > 1 && others_are_named(matrix, mark))
}

/// Whether each patch but those of `label` has a label of its own.
fn others_are_named(matrix: &Matrix, label: Label) -> bool {
    let mut seen = HashSet::default();
    let mut others = patches(matrix).filter(|&(other, _)| other != label);
    others.all(|(other, size)| size <= 3 && seen.insert(other)) && seen.len() >= NAMED_PIECES
}
