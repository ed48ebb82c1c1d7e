//! Graded tilings: big Ls that split where a rule says so. `docs/mathematics.md` has the proofs.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use foldhash::HashMap;

use super::board::Board;
use super::cell::{Cell, Window};
use super::piece::Piece;
use super::triomino::Triomino;
use crate::error::{Error, Result};
use crate::limits;

/// The least and the greatest reach, in arms.
const REACHES: RangeInclusive<f64> = 1.0..=32.0;
/// From this reach on, neighbors differ by one order at most; below it, by two.
const GENTLE_REACH: f64 = 3.0;

/// Says of each L of a board whether it splits into four.
#[derive(Clone)]
pub(crate) struct SplitRule {
    splits: Arc<dyn Fn(Board, BigPiece) -> bool + Send + Sync>,
    /// The most orders by which neighbors differ, if the rule bounds that.
    pub most_orders_apart: Option<u32>,
}

impl SplitRule {
    pub(crate) fn new(splits: impl Fn(Board, BigPiece) -> bool + Send + Sync + 'static) -> Self {
        Self { splits: Arc::new(splits), most_orders_apart: None }
    }

    /// An L splits while the defect is less than `reach` of its arms away.
    pub(crate) fn near_defect(reach: f64) -> Self {
        let rule = Self::new(move |board, piece| piece.is_near(board.defect(), reach));
        Self { most_orders_apart: Some(if reach >= GENTLE_REACH { 1 } else { 2 }), ..rule }
    }
}

impl fmt::Debug for SplitRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SplitRule").finish_non_exhaustive()
    }
}

/// A piece of the board whose cells are blocks of side `2^order`, enlarged to those blocks.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BigPiece {
    pub order: u32,
    pub coarse: Piece,
}

impl BigPiece {
    /// The ordinary piece with the same inner corner, whose number and level this one has.
    pub(crate) fn enlarged(self, board: Board) -> Piece {
        board.piece_in(self.coarse.order + self.order, self.coarse.block)
    }

    /// The cells of the square that it lies in.
    pub(crate) fn square(self) -> Window {
        self.coarse.shape().enlarged_square(self.order)
    }

    /// Whether the center of `cell` is less than `reach` arms away.
    fn is_near(self, cell: Cell, reach: f64) -> bool {
        let arm = f64::from(1u32 << self.order);
        let apart = |at: u32, square: u32| {
            let from_start = f64::from(at) + 0.5 - f64::from(square) * arm;
            (-from_start).max(from_start - arm).max(0.0)
        };
        self.coarse.cells().into_iter().any(|square| {
            apart(cell.row, square.row).powi(2) + apart(cell.col, square.col).powi(2)
                < (reach * arm).powi(2)
        })
    }

    /// The four Ls of half its size: one at its inner corner, and one in each of its squares.
    fn split(self, board: Board) -> [Self; 4] {
        let order = self.order - 1;
        let finer = board.coarsened(order);
        let [a, b, c] = self.coarse.cells().map(|square| finer.piece_in(1, square));
        [finer.piece_in(self.coarse.order + 1, self.coarse.block), a, b, c]
            .map(|coarse| Self { order, coarse })
    }
}

impl Board {
    /// The pieces of the graded tiling, from the largest to the smallest. An L splits into four for
    /// as long as the defect is less than `reach` times the width of its arms away.
    ///
    /// Their number grows with k, not with 4^k. It fails unless `reach` is from 1 to 32.
    ///
    /// ```
    /// use triomino::{Board, Cell};
    ///
    /// let board = Board::new(7, Cell::new(45, 85))?;
    /// assert_eq!(board.graded_pieces(3.0)?.count(), 229);
    /// # Ok::<(), triomino::Error>(())
    /// ```
    pub fn graded_pieces(&self, reach: f64) -> Result<impl Iterator<Item = Triomino> + use<>> {
        check_reach(reach)?;
        Ok(self.big_pieces(&SplitRule::near_defect(reach), 0).into_iter().map(BigPiece::triomino))
    }

    /// The pieces that `rule` leaves, with no L under `least_order`: those are not split, or left out.
    pub(crate) fn big_pieces(&self, rule: &SplitRule, least_order: u32) -> Vec<BigPiece> {
        let (mut pieces, mut current) = (Vec::new(), Vec::new());
        for order in (least_order..self.k()).rev() {
            // The square around the defect is an L, and a smaller such square.
            let coarse = self.coarsened(order).piece_in(1, self.defect().block(order + 1));
            current.push(BigPiece { order, coarse });
            for piece in std::mem::take(&mut current) {
                if order > least_order && (rule.splits)(*self, piece) {
                    current.extend(piece.split(*self));
                } else {
                    pieces.push(piece);
                }
            }
        }
        pieces
    }
}

pub(crate) fn check_reach(reach: f64) -> Result<()> {
    if REACHES.contains(&reach) {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "{reach} is out of range; the reach of a graded tiling runs from {} to {}",
        REACHES.start(),
        REACHES.end()
    )))
}

/// For each piece, those that lie one of `steps` away from it, as down and right. Neighbors may
/// differ by any number of orders.
pub(crate) fn big_neighbors(pieces: &[BigPiece], steps: &[(i32, i32)]) -> Vec<Vec<u32>> {
    // The squares of all Ls are the leaves of a quadtree. A square that is divided has no owner.
    let mut tree = HashMap::<(u32, Cell), Option<u32>>::default();
    for (index, piece) in (0..).zip(pieces) {
        for square in piece.coarse.cells() {
            tree.insert((piece.order, square), Some(index));
            for node in enclosing(piece.order, square).skip(1) {
                if tree.insert(node, None).is_some() {
                    break;
                }
            }
        }
    }
    // Of two neighbors, the smaller one finds the other.
    let mut neighbors = vec![Vec::new(); pieces.len()];
    for (index, piece) in (0..).zip(pieces) {
        for Cell { row, col } in piece.coarse.cells() {
            for &(down, right) in steps {
                let beside =
                    Cell::new(row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                if let Some(&Some(other)) =
                    enclosing(piece.order, beside).find_map(|node| tree.get(&node))
                    && other != index
                    && !neighbors[index as usize].contains(&other)
                {
                    neighbors[index as usize].push(other);
                    neighbors[other as usize].push(index);
                }
            }
        }
    }
    neighbors
}

/// A square of side `2^order` and all that hold it, each with its order.
fn enclosing(order: u32, square: Cell) -> impl Iterator<Item = (u32, Cell)> {
    (order..=limits::K).map(move |above| (above, square.block(above - order)))
}
