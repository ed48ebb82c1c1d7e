//! The inset: an enlargement of the defect's surroundings.

use kurbo::{Point, Rect};

use super::Drawn;
use super::context::Context;
use super::panel::{Frame, PlacedPanel};
use crate::error::Result;
use crate::figure::{Panel, PanelContent};
use crate::options::PageSettings;
use crate::scene::{Item, Lines, Pen, Placement, grow, rect_at, sides};
use crate::tiling::Window;
use crate::warning::{WarningKind, Warnings};

/// A view of fewer cells a side shows the defect well enough by itself.
const LEAST_VIEW_CELLS: u32 = 32;
/// The inset shows the first number of cells a side, or in a view over `LARGE_VIEW_CELLS` the
/// second. Both are odd, so that the defect is at the center.
const INSET_CELLS: [u32; 2] = [7, 15];
const LARGE_VIEW_CELLS: u32 = 64;
/// The inset's side is this many times the width of its frame.
const SIDE_PER_FRAME: f64 = 110.0;
/// An inset that lies over the board takes this share of its shorter side. Its own side is so
/// many times its distance from the board's edge, and the width of the mat around it.
const OVERLAY_SHARE: f64 = 0.27;
const SIDE_PER_DISTANCE: f64 = 7.0;
const SIDE_PER_MAT: f64 = 28.0;

#[derive(Clone, Copy)]
pub(super) struct Inset<'a> {
    panel: &'a Panel,
    page: &'a PageSettings,
    window: Window,
}

impl<'a> Inset<'a> {
    /// The inset, if one is wanted and the figure can have one.
    pub(super) fn new(context: &Context<'a>, warnings: &mut Warnings) -> Option<Self> {
        let panels = &context.figure.panels;
        let panel = panels.iter().find(|panel| panel.settings().inset)?;
        let PanelContent { tiling, view, .. } = &panel.content;
        let cells = view.window.longer_side();
        match tiling.defect() {
            Some(defect) if cells >= LEAST_VIEW_CELLS && context.figure.is_one_board() => {
                let side = INSET_CELLS[usize::from(cells > LARGE_VIEW_CELLS)];
                Some(Self {
                    panel,
                    page: context.page,
                    window: tiling.extent().around(defect, side),
                })
            }
            _ => {
                warnings.add("inset", WarningKind::LeftOut, "an inset needs one board by itself, with a defect and at least 32 cells a side, so it is left out");
                None
            }
        }
    }

    pub(super) fn is_wanted(context: &Context<'a>) -> bool {
        Self::new(context, &mut Warnings::default()).is_some()
    }

    /// The same cells, as another `panel` of that board has them.
    pub(super) fn of(self, panel: &'a Panel) -> Self {
        Self { panel, ..self }
    }

    /// Draws the enlargement into `square`, and outlines what it enlarges on `board`.
    pub(super) fn draw(self, square: Rect, board: Placement, drawn: &mut Drawn) -> Result<()> {
        let Self { panel, page, window } = self;
        let pen = Pen {
            width: page.units.line(square.width() / SIDE_PER_FRAME),
            color: panel.colors.outline,
        };
        let outline = |name, rect| Item::Lines(Lines::new(name, sides(rect).into(), pen));
        if let Some(source) = window.intersect(board.window()) {
            drawn.items.push(outline("inset-source", board.rect_of(source)));
        }
        let at = Point::new(page.units.snap(square.x0), page.units.snap(square.y0));
        let placement =
            Placement::new(window.into(), at, square.width() / f64::from(window.longer_side()));
        PlacedPanel { panel, placement, page }.draw(Frame::Enlargement, drawn)?;
        drawn.items.push(outline("inset-frame", placement.bounds()));
        Ok(())
    }

    /// Draws it within `area`, over `board`, in the top corner that is farther from the defect.
    pub(super) fn draw_over(self, area: Rect, board: Placement, drawn: &mut Drawn) -> Result<()> {
        let side = self.page.units.snap(OVERLAY_SHARE * area.size().min_side());
        let distance = self.page.units.snap(side / SIDE_PER_DISTANCE);
        let is_on_right = board.rect_of(self.window).x0 < area.center().x;
        let x = if is_on_right { area.x1 - distance - side } else { area.x0 + distance };
        let square = rect_at(x, area.y0 + distance, side, side);
        drawn.cover(grow(square, side / SIDE_PER_MAT), self.page);
        self.draw(square, board, drawn)
    }
}
