//! The tiling of a large rectangle, held as the few big Ls that it was constructed from.
//!
//! Nearly all pieces lie in big Ls on one lattice of squares of 2 x 2 cells. Each of those fills a
//! square but for a corner, or joins the corners of three. As in the divide-and-conquer tiling, that
//! gives three *groups* in which no two pieces share an edge: the dark squares of a chessboard, its
//! light squares, and the corners. Any other piece is *loose*, and a group by itself.

use std::sync::{Arc, OnceLock};

use super::Region;
use super::big_l::BigL;
use crate::control::Control;
use crate::tiling::{Cell, LShape, Matrix, Window};

/// The Ls are indexed by squares of this order.
const INDEX_ORDER: u32 = 5;

#[derive(Debug)]
pub(crate) struct Construction {
    /// A whole rectangle, with one hole at most.
    region: Region,
    /// The loose pieces, and then the big Ls on the lattice.
    ls: Vec<BigL>,
    loose_count: usize,
    /// For each square of the index, in reading order, the places in `ls` of those that may reach it.
    index: Vec<Vec<u32>>,
    /// The top left cell of some square of the lattice.
    lattice: Cell,
    matrix: OnceLock<Arc<Matrix>>,
}

impl Construction {
    /// The groups of the lattice come first, and then those of the loose pieces.
    pub(crate) const LATTICE_GROUPS: usize = 3;

    /// `big_ls` cover `region`.
    pub(super) fn new(region: Region, big_ls: Vec<BigL>) -> Self {
        let largest = big_ls.iter().max_by_key(|big| big.order);
        let lattice = largest.map_or(Cell::default(), |big| big.corner);
        let is_on_lattice = |big: &BigL| {
            big.order > 0
                && ((big.corner.row ^ lattice.row) | (big.corner.col ^ lattice.col)) & 1 == 0
        };
        let mut ls = Vec::new();
        for big in big_ls.iter().filter(|big| !is_on_lattice(big)) {
            big.for_each_piece(|LShape { corner, gap }| ls.push(BigL { corner, gap, order: 0 }));
        }
        let loose_count = ls.len();
        ls.extend(big_ls.into_iter().filter(is_on_lattice));

        let squares = region.extent.blocks(INDEX_ORDER);
        let mut index = vec![Vec::new(); squares.area() as usize];
        for (place, big) in (0..).zip(&ls) {
            for square in big.square().blocks(INDEX_ORDER).cells() {
                index[squares.index_of(square)].push(place);
            }
        }
        Self { region, ls, loose_count, index, lattice, matrix: OnceLock::new() }
    }

    pub(crate) fn extent(&self) -> Window {
        self.region.extent
    }

    pub(crate) fn defect(&self) -> Option<Cell> {
        self.region.holes().next()
    }

    pub(crate) fn piece_count(&self) -> u64 {
        self.region.cell_count() / 3
    }

    /// In the order of their groups.
    pub(crate) fn loose_pieces(&self) -> impl ExactSizeIterator<Item = LShape> + '_ {
        self.ls[..self.loose_count].iter().map(|&BigL { corner, gap, .. }| LShape { corner, gap })
    }

    /// Calls `visit` with each piece that has a cell in `window`, and with its group. Some come twice,
    /// and some that lie just outside come too.
    pub(crate) fn for_each_piece_near(&self, window: Window, mut visit: impl FnMut(LShape, usize)) {
        let squares = self.extent().blocks(INDEX_ORDER);
        for square in
            window.blocks(INDEX_ORDER).intersect(squares).into_iter().flat_map(Window::cells)
        {
            let part = Window::of_block(square, INDEX_ORDER).intersect(window).unwrap_or(window);
            for place in self.index[squares.index_of(square)].iter().map(|&place| place as usize) {
                self.ls[place].for_each_piece_near(part, &mut |piece| {
                    visit(piece, self.group_of(piece, place));
                });
            }
        }
    }

    /// The group of a piece of the L at `place` in `ls`.
    fn group_of(&self, piece: LShape, place: usize) -> usize {
        let row = piece.corner.row.wrapping_sub(self.lattice.row);
        let col = piece.corner.col.wrapping_sub(self.lattice.col);
        match row % 2 {
            _ if place < self.loose_count => Self::LATTICE_GROUPS + place,
            0 => Cell::new(row, col).block(1).parity() as usize,
            _ => 2,
        }
    }

    /// The same tiling cell by cell, for whatever needs its pieces numbered.
    pub(crate) fn matrix(&self) -> &Arc<Matrix> {
        self.matrix.get_or_init(|| {
            let mut cover = self.region.uncovered(self.extent());
            self.ls.iter().for_each(|big| big.for_each_piece(|piece| cover.place(piece)));
            let matrix = self.region.matrix_of(&cover, &Control::new());
            Arc::new(matrix.expect("nothing cancels it"))
        })
    }
}
