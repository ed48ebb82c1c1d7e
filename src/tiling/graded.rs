//! Graded tilings: big Ls that split where a rule says so.
//!
//! The board without its defect is k supertiles, with arms of 2^(k-1) down to 1, one around the
//! other. A supertile of arm s is four of arm s/2, and splitting all the way gives the
//! divide-and-conquer tiling. With a reach of T, an L splits only while the center of the defect is
//! less than T s away from it. Only a bounded number of Ls of each size lie that near, so the count
//! grows with k.
//!
//! If an L of arm s has split, it is less than T s from the defect and 2.83 s across, so its
//! neighbors are less than (T + 2.83) s away. With T >= 1 that is less than 4 T s, so none has an arm
//! of 4 s or more. Neighbors therefore differ by two orders at most.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::board::Board;
use super::cell::{Cell, Window};
use super::piece::Piece;
use super::triomino::Triomino;
use crate::error::{Error, Result};
use crate::limits;
use crate::words::grouped;

/// The least and the greatest reach, in arms.
const REACHES: RangeInclusive<f64> = 1.0..=32.0;
/// From this reach on, neighbors differ by one order at most; below it, by two.
const GENTLE_REACH: f64 = 3.0;
/// All that touches the parts of an L lies within this many of its arms.
const NEIGHBORHOOD_ARMS: f64 = 3.0;
/// An inset shows nothing that is farther from the defect, in cells.
const INSET_DISTANCE: f64 = 48.0;

/// Says of each L of a board whether it splits into four.
#[derive(Clone)]
pub(crate) struct SplitRule {
    splits: Arc<dyn Fn(Board, BigPiece) -> bool + Send + Sync>,
    /// The most orders by which neighbors differ, if the rule bounds that.
    pub most_orders_apart: Option<u32>,
    /// Any L of a higher order splits too.
    pub max_order: Option<u32>,
    /// No L under `max_order` comes of one that is this many of its arms from the defect.
    reach: f64,
}

impl SplitRule {
    pub(crate) fn new(splits: impl Fn(Board, BigPiece) -> bool + Send + Sync + 'static) -> Self {
        Self { splits: Arc::new(splits), most_orders_apart: None, max_order: None, reach: 0.0 }
    }

    /// An L splits while the defect is less than `reach` of its arms away.
    pub(crate) fn near_defect(reach: f64) -> Self {
        let rule = Self::new(move |board, piece| piece.is_near(board.defect(), reach));
        Self { most_orders_apart: Some(if reach >= GENTLE_REACH { 1 } else { 2 }), reach, ..rule }
    }

    /// That of the options `graded` and `max-arm`; `None` if neither is given.
    pub(crate) fn of(reach: Option<f64>, max_arm: Option<u32>) -> Option<Self> {
        let max_order = max_arm.and_then(u32::checked_ilog2);
        let rule = reach.map(Self::near_defect).or(max_order.map(|_| Self::new(|_, _| false)))?;
        Some(Self { max_order, ..rule })
    }

    /// These Ls split, and no others.
    pub(crate) fn of_list(pieces: &[BigPiece]) -> Self {
        let key = |piece: BigPiece| (piece.order, piece.coarse.order, piece.coarse.block);
        let keys: HashSet<(u32, u32, Cell)> = pieces.iter().copied().map(key).collect();
        Self::new(move |_, piece| keys.contains(&key(piece)))
    }

    /// Whether `piece` splits, if it is not of the least order.
    pub(crate) fn splits(&self, board: Board, piece: BigPiece) -> bool {
        self.max_order.is_some_and(|cap| piece.order > cap) || (self.splits)(board, piece)
    }

    /// An L splits if this rule says so, or if `more` does.
    pub(crate) fn or(&self, more: impl Fn(BigPiece) -> bool + Send + Sync + 'static) -> Self {
        let own = self.splits.clone();
        let splits = Arc::new(move |board, piece| own(board, piece) || more(piece));
        Self { splits, most_orders_apart: None, ..*self }
    }

    /// Whether all Ls have one size, but for those that nest around the defect.
    pub(crate) fn is_uniform(&self) -> bool {
        self.max_order.is_some() && self.reach == 0.0
    }

    /// `max_order`, unless `board` would have no larger L anyway.
    pub(crate) fn cap_on(&self, board: Board) -> Option<u32> {
        let uncapped = Self { max_order: None, ..self.clone() };
        self.max_order.filter(|&cap| {
            let pieces = board.big_pieces(&uncapped, board.extent(), cap);
            pieces.first().is_some_and(|largest| largest.order > cap)
        })
    }

    /// Refuses a `max_order` that leaves too many Ls in all these `views` together.
    pub(crate) fn check_count<'a>(
        views: impl IntoIterator<Item = (&'a Self, Window)>,
    ) -> Result<()> {
        let count = |(rule, view): (&Self, Window)| {
            // Those along the edge reach out of the view.
            let squares = |cells: u32| u64::from(cells) + 1;
            let blocks = rule.max_order.map(|order| view.blocks(order));
            blocks.map_or(0, |blocks| squares(blocks.rows) * squares(blocks.cols) / 3)
        };
        if views.into_iter().map(count).fold(0, u64::saturating_add) <= limits::CAPPED_PIECES {
            return Ok(());
        }
        Err(Error::limit(format!(
            "‹max-arm› leaves over {} Ls in the picture; give a larger ‹+max-arm›, or show fewer with ‹+crop›",
            grouped(limits::CAPPED_PIECES)
        )))
    }

    /// Whether `piece` shows in `view`, or has a say in the colors around the defect. A capped
    /// tiling may have 4^k Ls, so it leaves out the others.
    fn matters(&self, piece: BigPiece, defect: Cell, view: Window) -> bool {
        let Some(cap) = self.max_order else { return true };
        let distance = (self.reach + NEIGHBORHOOD_ARMS) * f64::from(cap).exp2();
        piece.square().intersect(view).is_some()
            || piece.is_near(defect, distance.max(INSET_DISTANCE) / f64::from(piece.order).exp2())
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
        self.coarse.shape().square().enlarged(self.order)
    }

    /// Whether it has a cell in `window`.
    pub(crate) fn touches(self, window: Window) -> bool {
        let cells_of = |square: Cell| Window::of_block(square, self.order);
        self.coarse.cells().into_iter().any(|square| cells_of(square).intersect(window).is_some())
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
    pub(crate) fn split(self, board: Board) -> [Self; 4] {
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
        let pieces = self.big_pieces(&SplitRule::near_defect(reach), self.extent(), 0);
        Ok(pieces.into_iter().map(BigPiece::triomino))
    }

    /// The k Ls that cover all but the defect, from the largest to the smallest. The square around
    /// the defect is an L, and a smaller such square.
    pub(crate) fn nested_pieces(self) -> impl Iterator<Item = BigPiece> {
        (0..self.k()).rev().map(move |order| {
            let coarse = self.coarsened(order).piece_in(1, self.defect().block(order + 1));
            BigPiece { order, coarse }
        })
    }

    /// The pieces that `rule` leaves, with no L under `least_order`: those are not split, or left out.
    /// Under a `max_order`, those that lie outside `view` and far from the defect are left out too.
    pub(crate) fn big_pieces(
        &self,
        rule: &SplitRule,
        view: Window,
        least_order: u32,
    ) -> Vec<BigPiece> {
        let (mut pieces, mut current) = (Vec::new(), Vec::new());
        for nested in self.nested_pieces().take_while(|nested| nested.order >= least_order) {
            current.push(nested);
            for piece in std::mem::take(&mut current) {
                if !rule.matters(piece, self.defect(), view) {
                    continue;
                }
                if piece.order > least_order && rule.splits(*self, piece) {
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
