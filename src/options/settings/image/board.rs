//! The board that suits an image and its page: the k, the defect and the number of pieces.

use crate::limits;
use crate::options::{Length, Occasion, Options};
use crate::styles::Style;
use crate::tiling::BoardSpec;
use crate::world::World;

/// A cell is at least this large, where the page decides the k. If all pieces have one size, it needs
/// the second number of pixels.
const LEAST_CELL_PIXELS: [f64; 2] = [4.0, 7.0];
const LEAST_CELL_MM: f64 = 0.6;
/// The order of the cells across a page of no given size, the smallest and the largest.
const USUAL_ORDER: u32 = 8;
const LEAST_ORDER: u32 = 5;
const MOST_ORDER: u32 = 9;
/// Pieces of one size are this many on a page of the usual order, and twice as many with each more.
/// They still show a face, and are seen to be Ls.
const UNIFORM_PIECES: u32 = 9000;

impl Options {
    /// The order of the number of cells that the page has room for, along its longer side.
    fn order_of_page(&self) -> u32 {
        let cells = |side: Length| match side.is_physical() {
            true => side.to_pixels(1.0) / Length::mm(LEAST_CELL_MM).to_pixels(1.0),
            false => side.value() / LEAST_CELL_PIXELS[usize::from(self.has_pieces_of_one_size())],
        };
        let sides = self.paper.into_iter().flat_map(|paper| [paper.width, paper.height]);
        let most = sides.chain(self.width).map(cells).reduce(f64::max);
        most.map_or(USUAL_ORDER, |cells| (cells.log2() as u32).clamp(LEAST_ORDER, MOST_ORDER))
    }

    /// Gives `board` what was left open, and what suits these options: with an image that has been
    /// read a k, and with that or the layout `open` a defect. It is shown as `occasion` says.
    pub(crate) fn complete(
        &mut self,
        board: &mut BoardSpec,
        occasion: Occasion,
        world: &dyn World,
    ) {
        let place = if self.source().is_some() {
            self.fit_to_image(board, occasion, world)
        } else {
            self.place_for_defect()
        };
        place.into_iter().for_each(|place| board.suggest_defect(place, self.origin()));
    }

    /// These options for a TikZ file, in which an image has only as many pieces as TeX can hold.
    pub(crate) fn for_tex(mut self) -> Self {
        self.provenance.is_for_tex = true;
        self
    }

    /// Chooses the k if `board` has none, and says how far down and across any defect should lie.
    fn fit_to_image(
        &mut self,
        board: &mut BoardSpec,
        occasion: Occasion,
        world: &dyn World,
    ) -> Option<[f64; 2]> {
        let (fitted, page, _) = self.rough_page(world);
        let mut fitted = fitted.with_screen_size(occasion, &mut Vec::new());
        let order = fitted.order_of_page();
        let is_uniform = !board.has_shape() && fitted.has_pieces_of_one_size();
        let of_one_size = is_uniform.then_some((UNIFORM_PIECES << order) >> USUAL_ORDER);
        let segments = fitted.style.unwrap_or(Style::Solid).segments_a_piece();
        let in_tex =
            self.provenance.is_for_tex.then_some(limits::TIKZ_OUTLINE_SEGMENTS as u32 / segments);
        if let Some(count) = of_one_size.into_iter().chain(in_tex).min()
            && self.max_pieces.is_none()
        {
            fitted = fitted.choosing("max-pieces", count);
            *self = self.clone().choosing("max-pieces", count);
        }
        let imagery = fitted.imagery(&page)?;
        board.suggest_k(imagery.suitable_k(order));
        Some(imagery.place_for_defect(board.summary_with_defect()?))
    }
}
