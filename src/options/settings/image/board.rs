//! The board that suits an image and its page: the k, the defect and the number of pieces.

use crate::board_spec::BoardSpec;
use crate::limits;
use crate::options::{Length, Occasion, Options, Showing};
use crate::styles::Style;
use crate::world::World;

/// A cell is at least this large, where the page decides the k. It needs more pixels if all pieces
/// have one size.
const LEAST_CELL_PIXELS: f64 = 4.0;
const LEAST_UNIFORM_CELL_PIXELS: f64 = 7.0;
const LEAST_CELL_MM: f64 = 0.6;
/// The order of the cells across a page of no given size, the smallest and the largest.
const USUAL_ORDER: u32 = 8;
const LEAST_ORDER: u32 = 5;
const MOST_ORDER: u32 = 9;
/// Pieces of one size are this many on a page of the usual order, and twice as many with each more.
/// They still show a face, and are seen to be Ls.
const UNIFORM_PIECES: u32 = 9000;

/// How many panels share a page.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Panels {
    pub across: u32,
    pub count: u32,
}

impl Options {
    /// These options for a TikZ file, in which an image has only as many pieces as TeX can hold.
    pub(crate) fn for_tex(mut self) -> Self {
        self.provenance.is_for_tex = true;
        self
    }

    /// These options for one of those `panels`.
    pub(crate) fn for_panel(mut self, panels: Panels) -> Self {
        self.provenance.panels = Some(panels);
        self
    }

    /// Settles what was left open of `board`. An image that has been read chooses the k, the defect,
    /// and in these options any number of pieces. The layout `open` chooses a defect.
    pub(crate) fn suggest_board(
        &mut self,
        board: &mut BoardSpec,
        is_animated: bool,
        world: &dyn World,
    ) {
        let origin = self.origin();
        if self.source().is_none() {
            self.place_for_defect()
                .into_iter()
                .for_each(|place| board.suggest_defect(place, origin));
            return;
        }
        let (mut fitted, page, _) = self.rough_page(world);
        if is_animated {
            // Any path has the same size for the screen.
            let occasion = Occasion { board: None, showing: Showing::Refinement };
            fitted = fitted.with_screen_size(occasion, &mut Vec::new());
        }
        if let Some(count) = fitted.needed_max_pieces(board) {
            fitted = fitted.choosing("max-pieces", count);
            *self = self.clone().choosing("max-pieces", count);
        }
        let Some(imagery) = fitted.imagery(&page) else { return };
        board.suggest_k(imagery.suitable_k(fitted.order_of_page()));
        if let Some(summary) = board.summary_if_defect_is_free() {
            board.suggest_defect(imagery.place_for_defect(summary), origin);
            board.random_within = Some(imagery.frame(summary));
        }
    }

    /// The number of pieces, if none is given and the board's size alone would give too many.
    fn needed_max_pieces(&self, board: &BoardSpec) -> Option<u32> {
        let is_open = !board.has_shape();
        let of_one_size = (is_open && self.has_pieces_of_one_size())
            .then(|| (UNIFORM_PIECES << self.order_of_page()) >> USUAL_ORDER);
        let segments = self.style.unwrap_or(Style::Solid).segments_a_piece()
            * self.provenance.panels.map_or(1, |panels| panels.count);
        let in_tex = (self.provenance.is_for_tex && (is_open || board.recursive_k().is_some()))
            .then_some((limits::TIKZ_OUTLINE_SEGMENTS as u32 / segments).max(1));
        of_one_size.into_iter().chain(in_tex).min().filter(|_| self.max_pieces.is_none())
    }

    /// The order of the number of cells that the page or the panel has room for, along its longer side.
    fn order_of_page(&self) -> u32 {
        let least_pixels = if self.has_pieces_of_one_size() {
            LEAST_UNIFORM_CELL_PIXELS
        } else {
            LEAST_CELL_PIXELS
        };
        let cells = |side: Length| match side.is_physical() {
            true => side.to_pixels(1.0) / Length::mm(LEAST_CELL_MM).to_pixels(1.0),
            false => side.value() / least_pixels,
        };
        let across = self.provenance.panels.map_or(1, |panels| panels.across);
        let sides = self.paper.into_iter().flat_map(|paper| [paper.width, paper.height]);
        let most = sides.chain(self.width).map(cells).reduce(f64::max);
        let most = most.unwrap_or(f64::from(1 << USUAL_ORDER)) / f64::from(across);
        (most.log2() as u32).clamp(LEAST_ORDER, MOST_ORDER)
    }
}
