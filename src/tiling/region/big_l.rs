//! An L of any size that lies anywhere, and the pieces that the chair substitution fills it with.

use crate::tiling::{Cell, Gap, LShape, Window};

#[derive(Debug, Clone, Copy)]
pub(super) struct BigL {
    /// The top left cell of its square.
    pub corner: Cell,
    pub gap: Gap,
    /// Its arms are `2^order` cells wide.
    pub order: u32,
}

impl BigL {
    pub(super) fn square(self) -> Window {
        Window { first: self.corner, rows: 2 << self.order, cols: 2 << self.order }
    }

    /// Calls `visit` with each of its pieces.
    pub(super) fn for_each_piece(self, mut visit: impl FnMut(LShape)) {
        self.for_each_piece_near(self.square(), &mut visit);
    }

    /// Calls `visit` with each of its pieces whose square of 2 x 2 cells meets `window`.
    #[inline]
    pub(super) fn for_each_piece_near(self, window: Window, visit: &mut impl FnMut(LShape)) {
        if self.square().intersect(window).is_none() {
            return;
        }
        match self.order {
            0 => visit(LShape { corner: self.corner, gap: self.gap }),
            _ => self.split(window, visit),
        }
    }

    /// Visits the four Ls of half its size.
    fn split(self, window: Window, visit: &mut impl FnMut(LShape)) {
        let order = self.order - 1;
        let half = |down: u32, right: u32, gap: Gap| Self {
            corner: self.corner.plus(Cell::new(down << order, right << order)),
            gap,
            order,
        };
        half(1, 1, self.gap).for_each_piece_near(window, visit);
        // The L in the middle takes from each of the three squares the corner that faces the center.
        for Cell { row, col } in (LShape { corner: Cell::default(), gap: self.gap }).cells() {
            let gap = Gap::of(Cell::new(!row, !col));
            half(2 * row, 2 * col, gap).for_each_piece_near(window, visit);
        }
    }
}
