//! One board that covers the page and its bleed, for the layouts `full` and `open`.

use kurbo::{Point, Rect, Size, Vec2};

use super::arrangement::WHOLE_PIXEL_SHARE;
use super::context::Context;
use super::panel::PlacedPanel;
use super::with_even_sides;
use crate::error::{Error, Result};
use crate::figure::{Panel, SheetPage};
use crate::options::{Layout, PageSize, TextAt};
use crate::scene::{Placement, View, grow};
use crate::tiling::{Cell, Window};
use crate::warning::{WarningKind, Warnings};

/// Half of the spacing lies outside a piece, and the board overhangs by a little more than that, but
/// by at most the second share of its side.
const OVERHANG_SHARE: f64 = 0.6;
const MOST_OVERHANG: f64 = 0.4;

pub(super) struct Cover<'a> {
    context: &'a Context<'a>,
    pub panel: &'a Panel,
    /// The trimmed page.
    pub trim: Rect,
    /// How many cells the board must reach past each edge of the page.
    overhang: f64,
}

impl<'a> Cover<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> Result<Self> {
        let has_sheet_text = context.figure.sheet.as_ref().is_some_and(SheetPage::has_text);
        let ([panel], false) =
            (&context.figure.panels[..], has_sheet_text || context.figure.composition.is_some())
        else {
            return Err(Error::invalid(format!(
                "‹layout={}› shows one board; for panels or a sheet, choose another layout",
                context.page.layout
            )));
        };
        let cells = panel.content.view.visible.size();
        let overhang = overhang(context, panel);
        let page = match context.size {
            PageSize::Cell(cell) => {
                let whole = cells * cell;
                let cut = context.units.snap(2.0 * overhang * cell);
                Size::new(whole.width - cut, whole.height - cut)
            }
            PageSize::Width(width) => Size::new(
                width,
                context
                    .units
                    .snap(width * cells.height / cells.width)
                    .min(context.page.max_height)
                    .max(1.0),
            ),
            PageSize::Paper(paper) => paper,
        };
        let page = if context.figure.is_frame { with_even_sides(page, context.page) } else { page };
        Ok(Self { context, panel, trim: page.to_rect(), overhang })
    }

    /// The page with its bleed.
    pub(super) fn area(&self) -> Rect {
        grow(self.trim, self.context.page.bleed)
    }

    /// The roomiest part of the page that lies wholly to one side of `text`.
    pub(super) fn free_of(&self, text: Rect) -> Rect {
        let page = self.trim;
        let parts = [
            Rect { x0: text.x1.min(page.x1), ..page },
            Rect { x1: text.x0.max(page.x0), ..page },
            Rect { y0: text.y1.min(page.y1), ..page },
            Rect { y1: text.y0.max(page.y0), ..page },
        ];
        let room = |part: &Rect| part.area() * part.size().min_side();
        parts.into_iter().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(page)
    }

    /// The least cell with which the panel's view covers that area.
    fn least_cell(&self) -> f64 {
        let (view, area) = (self.panel.content.view.window, self.area());
        let inner = |cells: u32| f64::from(cells) - 2.0 * self.overhang;
        (area.width() / inner(view.cols)).max(area.height() / inner(view.rows))
    }

    /// Where the middle of the defect lies, in cells from the corner of the view.
    pub(super) fn defect(&self) -> Option<Vec2> {
        let defect = self.panel.defect_in_view()?;
        Some(self.panel.in_cells().cell_rect(defect).center().to_vec2())
    }

    /// The factor by which the board must grow, so that sliding it can bring the defect into `zone`.
    pub(super) fn zoom_for(&self, zone: Rect) -> f64 {
        let Some(before) = self.defect() else { return 1.0 };
        let (view, area) = (self.panel.content.view.window, self.area());
        let after = Vec2::new(view.cols.into(), view.rows.into()) - before;
        // On each side, the cells beyond the defect must reach from the zone to the edge.
        let sides = [
            (zone.x0 - area.x0, before.x),
            (zone.y0 - area.y0, before.y),
            (area.x1 - zone.x1, after.x),
            (area.y1 - zone.y1, after.y),
        ];
        let cell = |(length, cells): (f64, f64)| length / (cells - self.overhang).max(f64::EPSILON);
        (sides.map(cell).into_iter().fold(0.0, f64::max) / self.least_cell()).max(1.0)
    }

    /// Scales the view to `zoom` times what covers the page, and cuts off what hangs over. It stays
    /// centered, unless it must slide to bring the defect toward `zone`.
    pub(super) fn placement(&self, zone: Rect, zoom: f64) -> Placement {
        let Self { context, panel, overhang, .. } = *self;
        let (view, area) = (panel.content.view.window, self.area());
        let mut cell = self.least_cell() * zoom;
        // Whole pixels are crisper. They may cost a little of a whole board, but nothing of a window.
        let may_grow = context.units.on_grid
            && context.page.paper().is_some()
            && panel.settings().crop.is_none();
        if may_grow && cell > WHOLE_PIXEL_SHARE * cell.ceil() {
            cell = cell.ceil();
        }
        // Along one axis: the first and last cell that show, and how much of the first is cut off.
        let axis = |length: f64, count: u32, defect: Option<f64>, [from, to]: [f64; 2]| {
            let count = f64::from(count);
            let mut hidden = (count * cell - length) / 2.0;
            if let Some(at) = defect.map(|cells| cells * cell) {
                hidden = hidden.min(at - from).max(at - to);
            }
            let most = (count * cell - length).max(0.0);
            let least = (overhang * cell).min(most / 2.0);
            let mut hidden = context.units.snap(hidden).clamp(least, most - least);
            // The layout `open` would rather show the space around its outer pieces than lose the defect.
            if let Some(cells) = defect.filter(|_| context.page.layout == Layout::Open) {
                let (before, after) = ((cells - 0.5) * cell, (cells + 0.5) * cell);
                hidden = hidden.min(before).max(after - length).clamp(0.0, most);
            }
            let first = (hidden / cell).floor().min(count - 1.0);
            let last = (((hidden + length) / cell).ceil() - 1.0).min(count - 1.0).max(first);
            (first as u32, last as u32, hidden - first * cell)
        };
        let (defect, zone) = (self.defect(), zone - area.origin().to_vec2());
        let (left, right, cut_x) =
            axis(area.width(), view.cols, defect.map(|at| at.x), [zone.x0, zone.x1]);
        let (top, bottom, cut_y) =
            axis(area.height(), view.rows, defect.map(|at| at.y), [zone.y0, zone.y1]);
        let at = |row: u32, col: u32| Cell::new(view.first.row + row, view.first.col + col);
        let window = Window::between(at(top, left), at(bottom, right));
        let visible = Rect::from_origin_size((cut_x / cell, cut_y / cell), area.size() / cell);
        Placement::new(View { window, visible }, area.origin(), cell)
    }

    /// Warns if whole cells of a window that was asked for lie outside the trimmed page.
    pub(super) fn warn_if_cut(&self, placement: Placement, warnings: &mut Warnings) {
        let (wanted, trim) =
            (self.panel.content.view.window, grow(self.trim, self.overhang * placement.cell));
        let on_page = placement.rect_of(wanted).intersect(trim).size() / placement.cell;
        let (rows, cols) = (on_page.height.round() as u32, on_page.width.round() as u32);
        if self.panel.settings().crop.is_some() && (rows, cols) != (wanted.rows, wanted.cols) {
            let message = format!(
                "‹layout={}› fills the page and any bleed, so only {rows} of the window's {} rows and {cols} of its {} columns stay on it; give the window the page's proportions, or choose another ‹+layout›",
                self.context.page.layout, wanted.rows, wanted.cols
            );
            warnings.add("crop", WarningKind::Adjusted, message);
        }
    }
}

/// How many cells the board must reach past each edge of the page, for the space around its outer
/// pieces not to show as a strip.
fn overhang(context: &Context<'_>, panel: &Panel) -> f64 {
    let view = panel.content.view;
    let cell = match context.size {
        PageSize::Cell(cell) => cell,
        PageSize::Width(width) => width / view.visible.width(),
        PageSize::Paper(paper) => {
            (paper.width / view.visible.width()).max(paper.height / view.visible.height())
        }
    };
    let placed = PlacedPanel {
        panel,
        placement: Placement::new(view, Point::ZERO, cell),
        page: context.page,
    };
    let spacing = placed.widest_spacing();
    if spacing == 0.0 {
        0.0
    } else {
        ((OVERHANG_SHARE * spacing + 1.0) / cell)
            .min(MOST_OVERHANG * view.visible.size().min_side())
    }
}

/// Where text of that `size` stands within `area`.
pub(super) fn place_text(at: TextAt, size: Size, area: Rect) -> Rect {
    let (across, down) = at.shares();
    let spare = area.size() - size;
    Rect::from_origin_size(
        area.origin() + Vec2::new(across * spare.width, down * spare.height),
        size,
    )
}
