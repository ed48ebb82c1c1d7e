//! A board in the order in which its cells are covered: line by line, along its narrower side.

use crate::tiling::tiles::{Rotation, cells_from};
use crate::tiling::{Cell, Region, Window};

/// What a board has at one place of its rectangle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Outside,
    Hole,
    Free,
}

/// A piece, by the index of its first cell and that of its rotation. Tilings compare as the lists of
/// their pieces do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Placed {
    pub first: usize,
    pub rotation: usize,
}

/// One way to deal with a cell that is not covered yet.
#[derive(Debug, Clone, Copy)]
pub(super) struct Move {
    /// `None` passes over a cell that stays uncovered.
    pub piece: Option<Placed>,
    /// The cells that it covers besides, as bits. The lowest is the next cell.
    pub ahead: usize,
    /// The lines between columns that it crosses, as they stand in a state.
    pub crossed: usize,
}

/// A *state* says which of the next cells are covered already, in its lowest `ahead_bits`. If tilings
/// must be fault-free, the bits above say which lines between columns have been crossed.
///
/// Rows and columns here are those of the sweep. On a wide board, they are the board's columns and rows.
#[derive(Debug, Clone)]
pub(super) struct Sweep {
    /// The board's cells and holes, in its own rows and columns.
    bounds: Window,
    /// The same, as they are swept.
    pub extent: Window,
    pub ground: Vec<Ground>,
    pub rotations: Vec<Rotation>,
    pub ahead_bits: u32,
    pub is_fault_free: bool,
}

impl Sweep {
    pub(super) fn new(region: &Region) -> Self {
        let on_board = region.extent().cells().filter(|&cell| region.contains(cell));
        let bounds = Window::holding(on_board).unwrap_or(Window::whole(1, 1));
        let extent = Window::whole(bounds.longer_side(), bounds.rows.min(bounds.cols));
        let rotations: Vec<Rotation> = region.tiles().rotations().collect();
        let ahead_bits = reach(&rotations, extent.cols);
        let mut sweep = Self {
            bounds,
            extent,
            ground: Vec::new(),
            rotations,
            ahead_bits,
            is_fault_free: false,
        };
        let ground = |index: usize| match sweep.on_board(index) {
            cell if region.is_free(cell) => Ground::Free,
            cell if region.contains(cell) => Ground::Hole,
            _ => Ground::Outside,
        };
        sweep.ground = (0..extent.area() as usize).map(ground).collect();
        sweep
    }

    pub(super) fn with_fault_rule(self, is_fault_free: bool) -> Self {
        Self { is_fault_free, ..self }
    }

    /// That of a whole square, with the same tiles and the same rule.
    pub(super) fn square(&self, side: u32) -> Self {
        let extent = Window::whole(side, side);
        Self {
            bounds: extent,
            extent,
            ground: vec![Ground::Free; extent.area() as usize],
            rotations: self.rotations.clone(),
            ahead_bits: reach(&self.rotations, side),
            is_fault_free: self.is_fault_free,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.ground.len()
    }

    pub(super) fn width(&self) -> u32 {
        self.extent.cols
    }

    /// The bits of a state.
    pub(super) fn state_bits(&self) -> u32 {
        self.ahead_bits + if self.is_fault_free { self.width() - 1 } else { 0 }
    }

    /// The one state in which a tiling may end.
    pub(super) fn last_state(&self) -> usize {
        (1 << self.state_bits()) - (1 << self.ahead_bits)
    }

    /// Whether a tiling has a fault line if no piece reaches to this cell or past it.
    pub(super) fn needs_crossing(&self, index: usize) -> bool {
        self.is_fault_free && index > 0 && self.cell(index).col == 0
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        let width = self.width() as usize;
        Cell::new((index / width) as u32, (index % width) as u32)
    }

    /// That cell in the board's own rows and columns.
    pub(super) fn on_board(&self, index: usize) -> Cell {
        let Cell { row, col } = self.cell(index);
        let is_wide = self.bounds.cols > self.bounds.rows;
        self.bounds.first.plus(if is_wide { Cell::new(col, row) } else { Cell::new(row, col) })
    }

    pub(super) fn cells_of(&self, piece: Placed) -> impl Iterator<Item = Cell> + Clone + use<> {
        cells_from(self.cell(piece.first), self.rotations[piece.rotation])
    }

    /// The lines that `piece` crosses, each as the row below it, and as the column to its right.
    pub(super) fn lines_crossed_by(&self, piece: Placed) -> [std::ops::Range<u32>; 2] {
        let bounds = Window::holding(self.cells_of(piece)).expect("a piece has a cell");
        [bounds.row_range(), bounds.col_range()].map(|range| range.start + 1..range.end)
    }

    /// The pieces that fit on the board with their first cell there, in order.
    pub(super) fn pieces_from(&self, first: usize) -> impl Iterator<Item = Placed> + '_ {
        let is_free = |cell: Cell| {
            self.extent.contains(cell) && self.ground[self.extent.index_of(cell)] == Ground::Free
        };
        let all = (0..self.rotations.len()).map(move |rotation| Placed { first, rotation });
        all.filter(move |&piece| self.cells_of(piece).all(is_free))
    }

    pub(super) fn moves(&self, index: usize) -> Vec<Move> {
        if self.ground[index] != Ground::Free {
            return vec![Move { piece: None, ahead: 0, crossed: 0 }];
        }
        let as_move = |piece: Placed| {
            let others = self.cells_of(piece).skip(1);
            let ahead = others.map(|cell| 1 << (self.extent.index_of(cell) - index - 1)).sum();
            let [_, columns] = self.lines_crossed_by(piece);
            let crossed = columns.filter(|_| self.is_fault_free);
            let crossed = crossed.map(|col| 1 << (self.ahead_bits + col - 1)).sum();
            Move { piece: Some(piece), ahead, crossed }
        };
        self.pieces_from(index).map(as_move).collect()
    }

    /// The state at the next cell, if nothing is laid on this one.
    pub(super) fn advanced(&self, state: usize) -> usize {
        let ahead = state & ((1 << self.ahead_bits) - 1);
        state - ahead + ahead / 2
    }

    /// Each piece that may be laid in `state`, if any is needed, with the state that follows.
    pub(super) fn choices<'a>(
        &self,
        moves: &'a [Move],
        state: usize,
    ) -> impl Iterator<Item = (Option<Placed>, usize)> + use<'a> {
        let (is_covered, next) = (state & 1 == 1, self.advanced(state));
        let fitting = moves.iter().filter(move |way| !is_covered && next & way.ahead == 0);
        let laid = fitting.map(move |way| (way.piece, next | way.ahead | way.crossed));
        laid.chain(is_covered.then_some((None, next)))
    }

    /// Whether a piece of `tiling` crosses each line between two rows or two columns.
    pub(super) fn has_no_fault(&self, tiling: &[Placed]) -> bool {
        let sides = [self.extent.rows, self.extent.cols];
        let mut is_crossed = sides.map(|side| vec![false; side as usize]);
        for &piece in tiling {
            for (is_crossed, lines) in is_crossed.iter_mut().zip(self.lines_crossed_by(piece)) {
                lines.for_each(|line| is_crossed[line as usize] = true);
            }
        }
        is_crossed.iter().all(|lines| !lines[1..].contains(&false))
    }

    /// No number of tilings, or of ways to finish one, has more bits.
    ///
    /// A tiling is a list of rotations whose sizes add up. Of those there are at most `growth^cells`,
    /// where the sum of `growth^-size` over all rotations is 1 or less.
    pub(super) fn most_bits(&self) -> u64 {
        const STEPS_A_BIT: u64 = 96;
        // Products and quotients round alike on every machine. This is a little under 2^(1/96).
        const STEP: f64 = 1.007_246;
        let sum = |growth: f64| -> f64 {
            let share = |rotation: &Rotation| rotation.iter().fold(1.0, |share, _| share / growth);
            self.rotations.iter().map(share).sum()
        };
        let growths = std::iter::successors(Some(1.0), |growth| Some(growth * STEP));
        let steps = growths.take_while(|&growth| sum(growth) > 1.0).count() as u64;
        let cells = self.ground.iter().filter(|&&ground| ground == Ground::Free).count() as u64;
        (cells * steps).div_ceil(STEPS_A_BIT) + 1
    }
}

/// How many cells ahead of its first one a piece may reach, in rows of that `width`.
fn reach(rotations: &[Rotation], width: u32) -> u32 {
    let reach = |&(down, right): &(u32, i32)| (down * width).saturating_add_signed(right);
    rotations.iter().copied().flatten().map(reach).fold(1, u32::max)
}
