//! Constructs the tiling of a rectangle, from Ls of many sizes.
//!
//! A rectangle with even sides is tiled at half its size, with Ls of twice the size. Any other
//! loses a thin strip first. So the middle gets the largest Ls, and they shrink toward the edges
//! and the defect. The theorem says beforehand which moves leave parts that can be tiled.

use super::big_l::BigL;
use super::cover::Cover;
use super::exact::{Outcome, Problem};
use super::theorem::obstacle;
use crate::control::Control;
use crate::error::Result;
use crate::random;
use crate::tiling::{Cell, Gap, LShape, Window};

/// No thicker strip is needed: one of 9 takes an odd number of lines from any rectangle.
const THICKEST_STRIP: u32 = 9;
/// In a part of up to this many squares, any move is as welcome as any other, for variety.
const VARIED_AREA: u64 = 72;

/// A rectangle that the theorem allows, made of squares that are `2^order` cells wide.
#[derive(Debug, Clone, Copy)]
struct Part {
    /// The cell at the top left of square 0,0.
    corner: Cell,
    order: u32,
    squares: Window,
    defect: Option<Cell>,
}

enum Move {
    Halve(Part),
    Cut([Part; 2]),
}

impl Part {
    fn can_be_tiled(self) -> bool {
        obstacle(self.squares, self.defect).is_none()
    }

    /// The same cells in squares of twice the size, if those can be tiled.
    fn halved(self) -> Option<Self> {
        let Window { first, rows, cols } = self.squares;
        if rows % 2 == 1 || cols % 2 == 1 {
            return None;
        }
        let half = Self {
            corner: self.cell_at(first),
            order: self.order + 1,
            squares: Window::whole(rows / 2, cols / 2),
            defect: self.defect.map(|defect| self.squares.offset_of(defect).block(1)),
        };
        half.can_be_tiled().then_some(half)
    }

    fn cell_at(self, square: Cell) -> Cell {
        Cell::new(
            self.corner.row + (square.row << self.order),
            self.corner.col + (square.col << self.order),
        )
    }

    /// Each way to cut off a thin strip: the strip, and the rest.
    fn cuts(self) -> impl Iterator<Item = [Self; 2]> {
        let Window { rows, cols, .. } = self.squares;
        let part = move |squares: Window| Self {
            squares,
            defect: self.defect.filter(|&defect| squares.contains(defect)),
            ..self
        };
        let swapped = |[a, b]: [Window; 2]| [b, a];
        let across = (2..rows.min(THICKEST_STRIP + 1)).flat_map(move |strip| {
            [self.squares.split_rows(strip), swapped(self.squares.split_rows(rows - strip))]
        });
        let down = (2..cols.min(THICKEST_STRIP + 1)).flat_map(move |strip| {
            [self.squares.split_cols(strip), swapped(self.squares.split_cols(cols - strip))]
        });
        across
            .chain(down)
            .map(move |halves| halves.map(part))
            .filter(|parts| parts.iter().all(|part| part.can_be_tiled()))
    }

    /// The moves that bring the part nearest to being halved; none for a core, which cannot be cut.
    fn best_moves(self) -> Vec<Move> {
        let halved = self.halved().map(Move::Halve);
        if self.squares.area() <= VARIED_AREA {
            return halved.into_iter().chain(self.cuts().map(Move::Cut)).collect();
        }
        if let Some(halved) = halved {
            return vec![halved];
        }
        let cost = |[strip, rest]: [Self; 2]| {
            let odd_sides = rest.squares.rows % 2 + rest.squares.cols % 2;
            (rest.halved().is_none(), odd_sides, strip.squares.area())
        };
        let least = self.cuts().map(cost).min();
        self.cuts().filter(|&parts| Some(cost(parts)) == least).map(Move::Cut).collect()
    }

    /// An L that is counted in this part's squares.
    fn big_l(self, LShape { corner, gap }: LShape) -> BigL {
        BigL { corner: self.cell_at(corner), gap, order: self.order }
    }
}

/// Covers `cells` but for `defect`. The theorem must allow it.
pub(super) fn cover(
    cells: Window,
    defect: Option<Cell>,
    seed: u64,
    cover: &mut Cover,
    control: &Control,
) -> Result<()> {
    for big in big_ls(cells, defect, seed, control)? {
        big.for_each_piece(|piece| cover.place(piece));
    }
    Ok(())
}

/// Ls that cover `cells` but for `defect`. Their number grows only as the sides do.
pub(super) fn big_ls(
    cells: Window,
    defect: Option<Cell>,
    seed: u64,
    control: &Control,
) -> Result<Vec<BigL>> {
    let mut ls = Vec::new();
    let mut parts = vec![Part { corner: Cell::default(), order: 0, squares: cells, defect }];
    let mut draws = (cells.first.key().rotate_left(20))..;
    while let Some(part) = parts.pop() {
        control.check()?;
        let draw = draws.next().unwrap_or_default();
        let Window { first, rows, cols } = part.squares;
        if (rows.min(cols), rows.max(cols)) == (2, 3) {
            let pieces = brick(part.squares, random::below(seed, draw, 2) == 0);
            ls.extend(pieces.map(|piece| part.big_l(piece)));
            continue;
        }
        let mut moves = part.best_moves();
        if moves.is_empty() {
            let pieces = core(part, random::below(seed, draw, u64::MAX), control);
            ls.extend(pieces.into_iter().map(|piece| part.big_l(piece)));
            continue;
        }
        match moves.swap_remove(random::below(seed, draw, moves.len() as u64) as usize) {
            Move::Cut(both) => parts.extend(both),
            Move::Halve(half) => {
                if let (Some(defect), Some(block)) = (part.defect, half.defect) {
                    let corner = Cell::new(first.row + 2 * block.row, first.col + 2 * block.col);
                    let gap = Gap::of(part.squares.offset_of(defect));
                    ls.push(part.big_l(LShape { corner, gap }));
                }
                parts.push(half);
            }
        }
    }
    control.check().map(|()| ls)
}

/// The two pieces of a rectangle of 2 x 3 or 3 x 2, in one of its two ways.
fn brick(squares: Window, is_mirrored: bool) -> [LShape; 2] {
    let last = squares.last();
    let [first_gap, second_gap] = match (is_mirrored, squares.rows) {
        (false, _) => [Gap::BottomRight, Gap::TopLeft],
        (true, 2) => [Gap::TopRight, Gap::BottomLeft],
        (true, _) => [Gap::BottomLeft, Gap::TopRight],
    };
    [
        LShape { corner: squares.first, gap: first_gap },
        LShape { corner: Cell::new(last.row - 1, last.col - 1), gap: second_gap },
    ]
}

/// The pieces of a part that cannot be cut, which has 11 x 11 squares at most.
fn core(part: Part, seed: u64, control: &Control) -> Vec<LShape> {
    let required = part.squares.cells().filter(|&square| Some(square) != part.defect).collect();
    let mut unlimited = u64::MAX;
    match (Problem { required, optional: Vec::new() }).solve(seed, &mut unlimited, control) {
        Outcome::Solved(pieces) => pieces,
        // The work was canceled, which the caller finds out.
        Outcome::Undecided => Vec::new(),
        Outcome::Impossible => unreachable!("the theorem allows {part:?}"),
    }
}
