//! Where the boards and the text would stand within a page's margins, before anything is drawn.

use kurbo::{Point, Rect, Size};

use super::Drawn;
use super::context::Context;
use super::inset::Inset;
use super::stack::Stack;
use crate::error::Result;
use crate::options::PageSize;

/// The boards keep at least this share of a poster, unless they are as large as its margins allow.
pub(super) const ART_SHARE: f64 = 0.4;
/// On a page that is this much wider than high, the text goes beside the board.
const WIDE_ASPECT: f64 = 1.15;

/// A page, and what its margins leave of it.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub page: Size,
    pub area: Rect,
}

impl Room {
    pub(super) fn new(context: &Context<'_>, page: Size, margin: f64) -> Result<Self> {
        let inside = (context.inside(page.width, margin)?, context.inside(page.height, margin)?);
        Ok(Self { page, area: Rect::from_origin_size((margin, margin), inside) })
    }

    pub(super) fn is_wide(self) -> bool {
        self.page.width > WIDE_ASPECT * self.page.height
    }

    /// The cell that the boards would have without any text.
    pub(super) fn largest_cell(self, context: &Context<'_>) -> Result<f64> {
        context.panels.fit(self.area.width(), self.area.height())
    }

    /// The smallest cell with which they have their share.
    pub(super) fn least_cell(self, context: &Context<'_>) -> Result<f64> {
        let cell = (ART_SHARE * self.page.area() / context.cells.area()).sqrt();
        Ok(cell.min(self.largest_cell(context)?))
    }
}

pub(super) struct Plan {
    pub room: Room,
    pub cell: f64,
    /// The top left of the boards, and that of each text.
    pub boards: Point,
    pub texts: Vec<(Point, Stack)>,
    /// `None` to lay any inset over the board.
    pub inset: Option<Rect>,
}

impl Plan {
    /// Whether the boards have their share, if they must.
    pub(super) fn has_room_for_art(&self, context: &Context<'_>) -> bool {
        let has_share = |least: f64| self.cell >= least * (1.0 - f64::from(f32::EPSILON));
        let is_given = matches!(context.size, PageSize::Cell(_)) || !context.is_poster();
        is_given
            || !context.attempt.keeps_share
            || self.room.least_cell(context).is_ok_and(has_share)
    }

    /// Returns the size of the page.
    pub(super) fn draw(self, context: &Context<'_>, drawn: &mut Drawn) -> Result<Size> {
        let board = context.panels.draw(self.boards, self.cell, self.room.area.x0, drawn)?;
        match (Inset::new(context, &mut drawn.warnings), self.inset) {
            (Some(inset), Some(square)) => inset.draw(square, board, drawn)?,
            (Some(inset), None) => inset.draw_over(board.bounds(), board, drawn)?,
            (None, _) => {}
        }
        for (at, text) in self.texts {
            text.place(at, &mut drawn.items);
        }
        Ok(self.room.page)
    }
}

/// One way to arrange a page; it gives `None` if the text does not fit.
pub(super) type Way<'a> = &'a dyn Fn() -> Result<Option<Plan>>;

/// Draws the first of `ways` that fits and leaves the art its share, and returns the size of its page.
pub(super) fn draw_first(
    context: &Context<'_>,
    ways: &[Way<'_>],
    drawn: &mut Drawn,
) -> Result<Option<Size>> {
    for way in ways {
        if let Some(plan) = way()?.filter(|plan| plan.has_room_for_art(context)) {
            return plan.draw(context, drawn).map(Some);
        }
    }
    Ok(None)
}
