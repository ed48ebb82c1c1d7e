//! The layout `full`: the tiling covers the page and its bleed, and any text sits on a plate.

use kurbo::{Point, Rect, Size, Vec2};

use super::arrangement::WHOLE_PIXEL_SHARE;
use super::context::Context;
use super::inset::Inset;
use super::legend::legend;
use super::panel::{Frame, PlacedPanel};
use super::signature::signature;
use super::stack::Stack;
use super::typography::{BODY, BOLD, MUTED, TextKind};
use super::{Drawn, with_even_sides};
use crate::error::{Error, Result};
use crate::figure::{Panel, SheetPage};
use crate::options::PageSize;
use crate::scene::{Anchor, Placement, View, grow};
use crate::text::Wrap;
use crate::tiling::{Cell, Window};
use crate::warning::{WarningKind, Warnings};

/// The defect stays at least this share of the page away from its edges, where the board allows.
pub(crate) const DEFECT_CLEARANCE: f64 = 0.15;
/// The plate's distance from the edges, as a share of the page's shorter side.
const MARGIN: f64 = 0.06;

/// Half of the spacing lies outside a piece, and the board overhangs by a little more than that, but
/// by at most the second share of its side.
const OVERHANG_SHARE: f64 = 0.6;
const MOST_OVERHANG: f64 = 0.4;

const TITLE: TextKind = TextKind { size: 3.2, tracking: -0.015, leading: 1.08, ..BOLD };
const TITLE_LINES: usize = 3;
const SUBTITLE: TextKind = TextKind { size: 1.5, leading: 1.25, ..BODY };
const FACTS: TextKind = TextKind { size: 0.85, ..MUTED };
/// Spaces and lengths in ems.
const PADDING: f64 = 1.9;
const TEXT_WIDTH: f64 = 38.0;
const LEAST_SIGNATURE_WIDTH: f64 = 22.0;
const ABOVE_SUBTITLE: f64 = 0.4;
const BETWEEN_PARAGRAPHS: f64 = 0.8;
const ABOVE_SIGNATURE: f64 = 1.3;
/// Descenders leave room of their own, so the padding below the text is only this share.
const BOTTOM_PADDING_SHARE: f64 = 0.9;

/// Draws the layout, and returns the size of the page.
pub(super) fn draw(context: &Context<'_>, drawn: &mut Drawn) -> Result<Size> {
    let has_sheet_text = context.figure.sheet.as_ref().is_some_and(SheetPage::has_text);
    let ([panel], false) =
        (&context.figure.panels[..], has_sheet_text || context.figure.composition.is_some())
    else {
        return Err(Error::invalid(
            "‹layout=full› shows one board; for panels or a sheet, choose another layout",
        ));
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
    let trim = page.to_rect();
    let placement = cover(context, panel, grow(trim, context.page.bleed), overhang);
    let shown = panel.content.shot.narrow(placement);
    PlacedPanel { panel, placement: shown, page: context.page }.draw(Frame::None, drawn)?;
    if panel.settings().crop.is_some() {
        warn_if_cut(panel, placement, grow(trim, overhang * placement.cell), &mut drawn.warnings);
    }
    if let Some(inset) = Inset::new(context, &mut drawn.warnings) {
        inset.draw_over(trim, placement, drawn)?;
    }
    let heading = panel.content.heading.as_ref().map(|heading| heading.note.as_str());
    if context.has_text() || heading.is_some() {
        drawn.details.plate = true;
        let defect = panel.defect_in_view().map(|defect| placement.cell_rect(defect).origin());
        draw_plate(context, heading, trim, defect, drawn)?;
    }
    Ok(page)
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

/// Warns if whole cells of the window that was asked for lie outside the trimmed page.
fn warn_if_cut(panel: &Panel, placement: Placement, trim: Rect, warnings: &mut Warnings) {
    let wanted = panel.content.view.window;
    let on_page = placement.rect_of(wanted).intersect(trim).size() / placement.cell;
    let (rows, cols) = (on_page.height.round() as u32, on_page.width.round() as u32);
    if (rows, cols) != (wanted.rows, wanted.cols) {
        let message = format!(
            "‹layout=full› fills the page and any bleed, so only {rows} of the window's {} rows and {cols} of its {} columns stay on it; give the window the page's proportions, or choose another ‹+layout›",
            wanted.rows, wanted.cols
        );
        warnings.add("crop", WarningKind::Adjusted, message);
    }
}

/// Scales the panel's view to cover `area` with `overhang` cells to spare, and cuts off what hangs over.
fn cover(context: &Context<'_>, panel: &Panel, area: Rect, overhang: f64) -> Placement {
    let view = panel.content.view.window;
    let (cols, rows) = (f64::from(view.cols), f64::from(view.rows));
    let mut cell =
        (area.width() / (cols - 2.0 * overhang)).max(area.height() / (rows - 2.0 * overhang));
    // Whole pixels are crisper. They may cost a little of a whole board, but nothing of a window.
    let may_grow =
        context.units.on_grid && context.page.paper().is_some() && panel.settings().crop.is_none();
    if may_grow && cell > WHOLE_PIXEL_SHARE * cell.ceil() {
        cell = cell.ceil();
    }
    // Along one axis: the first and last cell that show, and how much of the first is cut off.
    // The page stays centered on the board unless that would put the defect near its edge.
    let axis = |length: f64, count: f64, defect: Option<u32>| {
        let mut hidden = (count * cell - length) / 2.0;
        if let Some(at) = defect.map(|index| (f64::from(index) + 0.5) * cell) {
            hidden = hidden
                .min(at - DEFECT_CLEARANCE * length)
                .max(at - (1.0 - DEFECT_CLEARANCE) * length);
        }
        let most = (count * cell - length).max(0.0);
        let least = (overhang * cell).min(most / 2.0);
        let hidden = context.units.snap(hidden).clamp(least, most - least);
        let first = (hidden / cell).floor().min(count - 1.0);
        let last = (((hidden + length) / cell).ceil() - 1.0).min(count - 1.0).max(first);
        (first as u32, last as u32, hidden - first * cell)
    };
    let defect = panel.defect_in_view();
    let (left, right, cut_x) =
        axis(area.width(), cols, defect.map(|defect| defect.col - view.first.col));
    let (top, bottom, cut_y) =
        axis(area.height(), rows, defect.map(|defect| defect.row - view.first.row));
    let at = |row: u32, col: u32| Cell::new(view.first.row + row, view.first.col + col);
    let window = Window::between(at(top, left), at(bottom, right));
    let visible = Rect::from_origin_size((cut_x / cell, cut_y / cell), area.size() / cell);
    Placement::new(View { window, visible }, area.origin(), cell)
}

/// The text on a plate at the bottom left, or wherever else it leaves the defect in sight.
fn draw_plate(
    context: &Context<'_>,
    heading: Option<&str>,
    trim: Rect,
    defect: Option<Point>,
    drawn: &mut Drawn,
) -> Result<()> {
    let em = context.em;
    let margin = context.margin(MARGIN * context.scale, &mut drawn.warnings);
    let padding = PADDING * em;
    let width = context.inside(trim.width(), margin + padding)?.min(TEXT_WIDTH * em);

    let style = |kind| context.style(kind);
    let mut text = Stack::new(width, Anchor::Start);
    context.add_title(&mut text, TITLE, TITLE_LINES)?;
    text.text(ABOVE_SUBTITLE * em, context.subtitle(), style(SUBTITLE), Wrap::Balance)?;
    text.text(BETWEEN_PARAGRAPHS * em, heading, style(BOLD), Wrap::Balance)?;
    text.text(BETWEEN_PARAGRAPHS * em, context.caption(), style(BODY), Wrap::Balance)?;
    text.add(em, legend(context, style(BODY), width, Anchor::Start)?);
    text.text(
        BETWEEN_PARAGRAPHS * em,
        context.facts_line().as_deref(),
        style(FACTS),
        Wrap::Balance,
    )?;

    // It fits itself to the plate, which is as wide as the other text.
    let plate_width = text.text_width.max(width.min(LEAST_SIGNATURE_WIDTH * em));
    text.add(ABOVE_SIGNATURE * em, signature(context, plate_width, Anchor::Start)?);
    let size = Size::new(
        text.text_width + 2.0 * padding,
        text.height + (1.0 + BOTTOM_PADDING_SHARE) * padding,
    );
    let right = trim.x1 - margin - size.width;
    let low = trim.y1 - margin - size.height;
    if low < margin {
        return Err(Error::invalid(
            "the text is taller than the page; give a larger size, a smaller ‹+margin› or ‹+font-size›, or less text",
        ));
    }
    let places = [(margin, low), (right, low), (margin, margin)]
        .map(|corner| Rect::from_origin_size(corner, size));
    // All the detail of a graded tiling lies around its defect.
    let clearance = if context.figure.panels[0].is_graded() {
        DEFECT_CLEARANCE * context.scale
    } else {
        padding
    };
    let hides_defect =
        |plate: Rect| defect.is_some_and(|defect| grow(plate, clearance).contains(defect));
    let plate = places.into_iter().find(|&plate| !hides_defect(plate)).unwrap_or(places[0]);
    drawn.cover(plate, context.page);
    text.place(plate.origin() + Vec2::new(padding, padding), &mut drawn.items);
    Ok(())
}
