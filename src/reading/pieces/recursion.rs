//! Recognizes labels that give each piece's orientation or depth, by comparing with the recursion.

use std::fmt;

use super::unfilled::{Sign, Unfilled};
use crate::tiling::{Board, Label, Matrix, Piece};

/// What the labels say of each piece.
#[derive(Debug, Clone, Copy)]
pub(super) enum Meaning {
    Orientations {
        /// The five pieces of k=2 agree with the recursion by chance too easily.
        are_many: bool,
    },
    Depths {
        /// The labels count the levels, up or down, or give the sizes of the squares.
        are_regular: bool,
        /// There are at least three levels.
        are_many: bool,
    },
}

impl Meaning {
    /// Whether this shows a tiling, even if part of the board seems `unfilled`.
    pub(super) fn outweighs(self, unfilled: Option<Unfilled>) -> bool {
        let sign = unfilled.map(|unfilled| unfilled.sign);
        match (self, sign) {
            // Without a rival, forced moves settle a small board, and give the plainer note.
            (Self::Orientations { are_many }, _) => are_many || sign == Some(Sign::Area),
            (Self::Depths { .. }, None) => true,
            (Self::Depths { .. }, Some(Sign::Start)) => false,
            (Self::Depths { are_regular, are_many }, Some(Sign::Area)) => are_regular || are_many,
            // A program that lacks the recursion's last step leaves just the smallest pieces empty.
            (Self::Depths { are_regular, are_many }, Some(_)) => are_regular && are_many,
        }
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Orientations { .. } => "orientations",
            Self::Depths { .. } => "depths",
        })
    }
}

pub(super) fn meaning(matrix: &Matrix) -> Option<(Board, Meaning)> {
    let side = matrix.extent().rows;
    if side != matrix.extent().cols
        || !side.is_power_of_two()
        || !matrix.grid.ragged.is_empty()
        || !matrix.uncovered.is_plain()
    {
        return None;
    }
    let board = Board::new(side.ilog2(), matrix.defect?).ok()?;
    let are_many = board.k() > 2;
    let differ =
        |labels: &Vec<Label>| (1..labels.len()).all(|at| !labels[..at].contains(&labels[at]));
    if labels_by(matrix, board, |piece| piece.gap() as usize).filter(differ).is_some() {
        return Some((board, Meaning::Orientations { are_many }));
    }
    // A few colors may take turns, level by level.
    let alternate = |labels: &Vec<Label>| labels.windows(2).all(|pair| pair[0] != pair[1]);
    let levels = labels_by(matrix, board, |piece| piece.level() as usize - 1).filter(alternate)?;
    let texts: Vec<String> = levels.iter().map(|&label| matrix.grid.names.text(label)).collect();
    Some((board, Meaning::Depths { are_regular: are_regular(&texts), are_many }))
}

/// The label of each class of pieces, if each class has one.
fn labels_by(matrix: &Matrix, board: Board, class: fn(&Piece) -> usize) -> Option<Vec<Label>> {
    let mut labels = vec![None; board.k().max(4) as usize];
    for piece in board.pieces_in(board.extent(), board.k()) {
        for cell in piece.cells() {
            let label = matrix.grid.label(cell);
            if label.is_empty() || *labels[class(&piece)].get_or_insert(label) != label {
                return None;
            }
        }
    }
    Some(labels.into_iter().flatten().collect())
}

/// `1 2 3`, `c b a` or `8 4 2`.
fn are_regular(levels: &[String]) -> bool {
    let value = |text: &String| {
        text.parse::<i64>().ok().or_else(|| Some(u32::from(text.parse::<char>().ok()?).into()))
    };
    let Some(values) = levels.iter().map(value).collect::<Option<Vec<i64>>>() else { return false };
    let steps: [fn(i64) -> i64; 3] = [|a| a.saturating_add(1), |a| a.saturating_sub(1), |a| a / 2];
    steps.iter().any(|step| values.windows(2).all(|pair| step(pair[0]) == pair[1]))
}
