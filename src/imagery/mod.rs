//! What the pieces show in place of a scheme: an image, or lettering. It decides which Ls split,
//! what each piece covers, and where the defect does least harm.

mod calm;
mod defect;
mod framing;
mod lettering;
mod pyramid;
mod source;
mod splits;

use std::sync::{Arc, Mutex, PoisonError};

pub(crate) use framing::Framing;
use pyramid::Pyramid;
pub(crate) use source::Source;
pub(crate) use splits::Detail;

use crate::coloring::{Color, Covered};
use crate::error::Result;
use crate::tiling::{Board, BoardSummary, Cell, SplitRule, Window};

/// An image, and how it is to lie on any board.
#[derive(Debug)]
pub(crate) struct Imagery {
    pub source: Arc<Source>,
    framing: Framing,
    detail: Detail,
    /// What lies behind its transparent parts. That may be transparent too.
    backdrop: Color,
    /// That of the last frame. All boards of a gallery or an animation have the same one.
    pyramid: Mutex<Option<Arc<Pyramid>>>,
}

impl Imagery {
    pub(crate) fn new(source: Arc<Source>, framing: Framing, detail: Detail, page: Color) -> Self {
        let backdrop = source.plate.unwrap_or(page);
        Self { source, framing, detail, backdrop, pyramid: Mutex::default() }
    }

    /// Whether all pieces have three cells.
    pub(crate) fn is_uniform(&self) -> bool {
        self.detail.is_uniform
    }

    /// The cells that the image covers. They begin at the board's top left corner.
    pub(crate) fn frame(&self, board: BoardSummary) -> Window {
        if board.k.is_none() {
            return board.extent;
        }
        let aspect = self.framing.aspect_for(&self.source);
        let side = board.extent.longer_side().min(self.detail.most_cells_across(aspect));
        let frame = framing::frame(aspect, side);
        let may_grow = self.source.lettering.is_some() && self.framing.aspect.is_none();
        if may_grow && !self.is_uniform() { splits::in_whole_arms(frame) } else { frame }
    }

    fn pyramid(&self, board: BoardSummary) -> Arc<Pyramid> {
        let frame = self.frame(board);
        let mut last = self.pyramid.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|last| last.frame != frame);
        let new = || Arc::new(Pyramid::new(&self.source, self.framing, frame, self.backdrop));
        last.get_or_insert_with(new).clone()
    }

    /// Which Ls split. `progress` runs from 0 for none of them to 1 for all, and each equal step of
    /// it multiplies their number.
    pub(crate) fn split_rule(&self, board: Board, progress: f64) -> Result<SplitRule> {
        let pyramid = self.pyramid(board.summary());
        let mut splits = self.detail.splits(&self.source, board, &pyramid)?;
        splits.truncate((splits.len() as f64).powf(progress).round() as usize);
        Ok(SplitRule::of_list(&splits))
    }

    /// Tells what any squares of that board cover, whose side is `2^order`.
    pub(crate) fn covered(
        &self,
        board: BoardSummary,
    ) -> impl Fn(Vec<Cell>, u32) -> Covered + use<> {
        let pyramid = self.pyramid(board);
        move |squares, order| pyramid.covered(squares, order)
    }

    /// How far down and across the board its defect does least harm.
    pub(crate) fn place_for_defect(&self, board: BoardSummary) -> [f64; 2] {
        let frame = self.frame(board);
        let place = defect::least_harmful(&self.source, self.framing, frame, self.backdrop);
        let share = |cells: u32, of: u32| f64::from(cells) / f64::from(of);
        [
            place.y * share(frame.rows, board.extent.rows),
            place.x * share(frame.cols, board.extent.cols),
        ]
    }

    /// The k that suits it, if the page has room for `2^order` cells across.
    pub(crate) fn suitable_k(&self, order: u32) -> u32 {
        self.detail.suitable_k(&self.source, self.framing.aspect_for(&self.source), order)
    }
}
