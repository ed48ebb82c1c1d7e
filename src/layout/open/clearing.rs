//! Finds the pieces that give way to the text. They go by Ls with arms about a line of text wide, so
//! that the edge looks alike on a board of any fineness.

use std::sync::Arc;

use kurbo::Rect;

use crate::cells::Clearing;
use crate::figure::Panel;
use crate::layout::context::Context;
use crate::random;
use crate::scene::{Placement, grow};
use crate::tiling::{Board, Cell, Footprint, Matrix, Window};

/// In ems: the widest arm of those Ls, where the cells allow.
const WIDEST_ARM: f64 = 2.6;
/// Of the Ls along the edge, one in this many goes too, so that the edge follows no straight line.
const NIBBLED_ONE_IN: u64 = 2;
/// The text stays this share of the page's shorter side from the defect, which leaves room for its ring.
const AROUND_DEFECT: f64 = 0.06;
/// On a board of up to this many cells a side, every piece counts.
const FEW_CELLS: u32 = 8;

/// Whether the page cannot spare a piece for the sake of its looks.
pub(super) fn is_frugal(context: &Context<'_>, panel: &Panel) -> bool {
    context.attempt.is_last || panel.content.view.window.longer_side() <= FEW_CELLS
}

fn touches(a: Rect, b: Rect) -> bool {
    a.intersect(b).area() > 0.0
}

pub(super) struct Carver<'a> {
    placement: Placement,
    /// The Ls that go have arms of `2^order` cells. Their squares are the cells of `coarse`.
    order: u32,
    coarse: Board,
    /// The squares in view, and those around them.
    squares: Window,
    /// The pieces, unless they are those of the recursion.
    matrix: Option<&'a Arc<Matrix>>,
    defect: Option<Cell>,
    /// What must stay around it.
    sanctuary: Option<Rect>,
    /// That of the nibbling; `None` if the page cannot spare the pieces.
    seed: Option<u64>,
}

impl<'a> Carver<'a> {
    pub(super) fn new(context: &Context<'_>, panel: &'a Panel, placement: Placement) -> Self {
        let (tiling, defect) = (&panel.content.tiling, panel.defect_in_view());
        // Any other board borrows the Ls of one that has the recursion.
        let board = tiling.recursion().unwrap_or_else(|| {
            let k = tiling.extent().longer_side().next_power_of_two().ilog2();
            Board::new(k, defect.unwrap_or_default()).expect("that board holds the tiling")
        });
        let order = ((WIDEST_ARM * context.em / placement.cell).log2() as u32)
            .min(tiling.missing_quadrant().map_or(board.k(), |(order, _)| order));
        let coarse = board.coarsened(order);
        let around = |defect: Cell| {
            Rect::from_center_size(placement.cell_rect(defect).center(), (0.0, 0.0))
                .inflate(AROUND_DEFECT * context.scale, AROUND_DEFECT * context.scale)
        };
        Self {
            placement,
            order,
            coarse,
            squares: placement.window().blocks(order).grown(coarse.extent()),
            matrix: tiling.matrix().filter(|_| tiling.recursion().is_none()),
            defect,
            sanctuary: defect.map(around),
            seed: (!is_frugal(context, panel)).then_some(panel.settings().coloring.seed),
        }
    }

    fn rect_of(&self, square: Cell) -> Rect {
        self.placement.rect_of(Window::of_block(square, self.order))
    }

    /// The squares that go together with `square`.
    fn group_of(&self, square: Cell) -> Vec<Cell> {
        let piece = match self.matrix.filter(|_| self.order == 0) {
            Some(matrix) if matrix.extent().contains(square) => matrix.piece_at(square),
            _ => self.coarse.piece_covering(square).map(|piece| Footprint::L(piece.shape())),
        };
        piece.map_or(vec![square], |piece| piece.cells().collect())
    }

    /// The clearing in which no piece touches any of `boxes`; `None` if it would take the defect.
    pub(super) fn around(&self, boxes: &[Rect]) -> Option<Clearing> {
        let is_in_the_way = |rect: Rect| boxes.iter().any(|&text| touches(text, rect));
        let home = self.defect.map(|defect| defect.block(self.order));
        if self.sanctuary.into_iter().chain(home.map(|home| self.rect_of(home))).any(is_in_the_way)
        {
            return None;
        }
        let mut clearing = Clearing::new(self.order, self.squares, self.matrix.cloned());
        for square in self.squares.cells().filter(|&square| is_in_the_way(self.rect_of(square))) {
            self.group_of(square).into_iter().for_each(|square| clearing.clear(square));
        }
        if let Some(seed) = self.seed {
            self.nibble(&mut clearing, home, seed);
        }
        self.clear_crumbs(&mut clearing, home);
        Some(clearing)
    }

    /// Clears some more Ls along the edge, but none at or near the square `home`.
    fn nibble(&self, clearing: &mut Clearing, home: Option<Cell>, seed: u64) {
        let may_go = |square: &Cell| {
            Some(*square) != home
                && self.sanctuary.is_none_or(|kept| !touches(kept, self.rect_of(*square)))
        };
        let is_at_edge =
            |square: &Cell| square.neighbors().into_iter().any(|beside| clearing.has(beside));
        let edge: Vec<Cell> = self.squares.cells().filter(is_at_edge).collect();
        for group in edge.into_iter().map(|square| self.group_of(square)) {
            if group.iter().all(may_go) && random::below(seed, group[0].key(), NIBBLED_ONE_IN) == 0
            {
                group.into_iter().for_each(|square| clearing.clear(square));
            }
        }
    }

    /// Clears the art that the clearing has cut off from the rest, but for the square `home`.
    fn clear_crumbs(&self, clearing: &mut Clearing, home: Option<Cell>) {
        let in_view = self.placement.window().blocks(self.order);
        let mut is_seen = vec![false; in_view.area() as usize];
        let mut parts: Vec<Vec<Cell>> = Vec::new();
        for start in in_view.cells() {
            let (mut part, mut pending) = (Vec::new(), vec![start]);
            while let Some(square) = pending.pop() {
                let is_art = in_view.contains(square) && !clearing.has(square);
                if is_art && !std::mem::replace(&mut is_seen[in_view.index_of(square)], true) {
                    part.push(square);
                    pending.extend(square.neighbors());
                }
            }
            parts.extend((!part.is_empty()).then_some(part));
        }
        parts.sort_by_key(Vec::len);
        parts.pop();
        for part in parts.iter().filter(|part| home.is_none_or(|home| !part.contains(&home))) {
            // An L may be joined outside the view, to a square of another part.
            for group in part.iter().map(|&square| self.group_of(square)) {
                group.into_iter().for_each(|square| clearing.clear(square));
            }
        }
    }

    /// The share of `page` that `clearing` leaves to pieces.
    pub(super) fn art_share(&self, clearing: &Clearing, page: Rect) -> f64 {
        // Where pieces do not keep to the squares, they reach up to a cell out of them.
        let reach = if self.matrix.is_some() && self.order > 0 { self.placement.cell } else { 0.0 };
        let area_lost = |square: Cell| {
            let is_inner = square.neighbors().into_iter().all(|beside| clearing.has(beside));
            grow(self.rect_of(square), if is_inner { 0.0 } else { reach }).intersect(page).area()
        };
        let cleared = self.squares.cells().filter(|&square| clearing.has(square));
        let hole = self
            .defect
            .map_or(0.0, |defect| self.placement.cell_rect(defect).intersect(page).area());
        1.0 - (cleared.map(area_lost).sum::<f64>() + hole) / page.area()
    }
}
