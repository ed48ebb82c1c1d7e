//! The layout `full`: the tiling covers the page and its bleed, and any text sits on a plate.

use kurbo::{Point, Rect, Size, Vec2};

use super::Drawn;
use super::context::Context;
use super::cover::{Cover, place_text};
use super::inset::Inset;
use super::panel::{Frame, PlacedPanel};
use super::plan::ART_SHARE;
use super::stack::Stack;
use super::text::TextBlock;
use super::text::voice::PLATE;
use crate::error::Result;
use crate::options::TextAt;
use crate::scene::grow;
use crate::warning::WarningKind;

/// The defect stays at least this share of the page away from its edges, where the board allows.
pub(crate) const DEFECT_CLEARANCE: f64 = 0.15;
/// The plate's distance from the edges, as a share of the page's shorter side.
const MARGIN: f64 = 0.06;
/// In ems: the space around the text, and the widths that it tries.
const PADDING: f64 = 1.9;
const TEXT_WIDTHS: [f64; 2] = [38.0, 64.0];
/// Descenders leave room of their own, so the padding below the text is only this share.
const BOTTOM_PADDING_SHARE: f64 = 0.9;
/// Until the page is tight, the plate hides at most this share of it.
const USUAL_PLATE_SHARE: f64 = 0.3;

/// Draws the layout, and returns the size of the page; `None` if the text does not fit.
pub(super) fn draw(context: &Context<'_>, drawn: &mut Drawn) -> Result<Option<Size>> {
    let cover = Cover::new(context)?;
    let (panel, area) = (cover.panel, cover.area());
    let zone = area.inflate(-DEFECT_CLEARANCE * area.width(), -DEFECT_CLEARANCE * area.height());
    let placement = cover.placement(zone, 1.0);
    let mut plate = None;
    if context.has_text() || context.plate_heading().is_some() {
        let defect = panel.defect_in_view().map(|defect| placement.cell_rect(defect).origin());
        let margin = context.margin(MARGIN * context.scale, &mut drawn.warnings);
        plate = plate_with_text(context, cover.trim, margin, defect)?;
        if plate.is_none() {
            return Ok(None);
        }
    }

    let shown = panel.content.shot.narrow(placement);
    PlacedPanel { panel, placement: shown, page: context.page }.draw(Frame::None, drawn)?;
    cover.warn_if_cut(placement, &mut drawn.warnings);
    if let Some(inset) = Inset::new(context, &mut drawn.warnings) {
        let beside_plate = plate.as_ref().map_or(cover.trim, |&(plate, _)| cover.free_of(plate));
        inset.draw_over(beside_plate, placement, drawn)?;
    }
    if let Some((plate, text)) = plate {
        drawn.details.text_within = true;
        drawn.cover(plate, context.page);
        let is_hidden = |defect| plate.contains(placement.cell_rect(defect).center());
        if context.page.is_typed("text-at") && panel.defect_in_view().is_some_and(is_hidden) {
            let message = "the text's plate hides the defect; give another ‹+text-at›";
            drawn.warnings.add("text-at", WarningKind::Adjusted, message);
        }
        text.place(plate.origin() + Vec2::splat(PADDING * context.em), &mut drawn.items);
    }
    Ok(Some(cover.trim.size()))
}

/// The plate lies where it was asked for, or at the bottom left, or else wherever it leaves the defect in sight.
fn plate_with_text(
    context: &Context<'_>,
    trim: Rect,
    margin: f64,
    defect: Option<Point>,
) -> Result<Option<(Rect, Stack)>> {
    let (area, padding) = (grow(trim, -margin), PADDING * context.em);
    let inside = context.inside(trim.width(), margin)? - 2.0 * padding;
    let most_share = match context.attempt {
        attempt if !attempt.keeps_share => 1.0,
        attempt if attempt.is_tight => 1.0 - ART_SHARE,
        _ => USUAL_PLATE_SHARE,
    };
    let usual_widths = TEXT_WIDTHS.map(|ems| ems * context.em.max(context.least_text));
    let widest = context.attempt.is_tight.then_some(inside);
    for width in usual_widths.into_iter().chain(widest) {
        let text = TextBlock::snug(context, &PLATE, width.min(inside))?;
        let is_sound = text.is_sound(context);
        let text = text.column(0.0).trimmed();
        let size = Size::new(
            text.text_width + 2.0 * padding,
            text.height + (1.0 + BOTTOM_PADDING_SHARE) * padding,
        );
        if is_sound && size.height <= area.height() && size.area() <= most_share * trim.area() {
            return Ok(Some((clear_of_defect(context, size, area, defect), text)));
        }
    }
    Ok(None)
}

fn clear_of_defect(context: &Context<'_>, size: Size, area: Rect, defect: Option<Point>) -> Rect {
    let wanted = place_text(context.page.text_at.unwrap_or(TextAt::BottomLeft), size, area);
    if context.page.is_typed("text-at") {
        return wanted;
    }
    // All the detail of a graded tiling lies around its defect.
    let panel = &context.figure.panels[0];
    let is_graded = panel.is_graded() && panel.settings().image.is_none();
    let clearance = if is_graded { DEFECT_CLEARANCE * context.scale } else { PADDING * context.em };
    let is_clear =
        |plate: &Rect| defect.is_none_or(|defect| !grow(*plate, clearance).contains(defect));
    let others = [TextAt::BottomLeft, TextAt::BottomRight, TextAt::TopLeft]
        .map(|at| place_text(at, size, area));
    [wanted].into_iter().chain(others).find(is_clear).unwrap_or(wanted)
}
