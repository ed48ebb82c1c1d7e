//! The layout `open`: the tiling covers the page and its bleed, and gives way to the text along the
//! edges of whole pieces.

mod clearing;
mod room;

use clearing::Carver;
use kurbo::{Rect, Size};
use room::{PADDING, kept_free};

use super::context::Context;
use super::cover::{Cover, place_text};
use super::inset::Inset;
use super::panel::{Frame, PlacedPanel};
use super::stack::Stack;
use super::text::TextBlock;
use super::text::voice::OPEN;
use super::{Drawn, full};
use crate::cells::Clearing;
use crate::error::{Error, Result};
use crate::options::TextAt;
use crate::scene::{Placement, grow};
use crate::warning::WarningKind;
use crate::words::Keyword;

/// The text's distance from the edges, as a share of the page's shorter side; and at least in ems.
const MARGIN: f64 = 0.065;
const LEAST_MARGIN: f64 = 2.6;
/// The art keeps the first share of the page until that is tight, and always the second.
const ART_SHARES: [f64; 2] = [0.56, 0.5];
/// In ems: the width of text that looks best. On a wide page it is at most this share of the width.
const TEXT_WIDTH: f64 = 47.0;
const WIDE_TEXT_SHARE: f64 = 0.42;
/// The widths to try, as factors on that one.
const WIDTH_FACTORS: [f64; 4] = [1.0, 0.85, 1.25, 4.0];
/// The defect lies well if it keeps this share of the art's width and height from each of its edges.
const DEFECT_CLEARANCE: f64 = 0.4;
/// To bring it there, the board grows by at most this factor.
const MOST_ZOOM: f64 = 2.0;
/// Along one side of the board, a defect within this share of an end cannot get far enough from text at that end.
const NEAR_END: f64 = 0.3;

/// The text on its page, and the board around it.
struct Opening {
    text: Stack,
    bounds: Rect,
    placement: Placement,
    clearing: Clearing,
}

/// Draws the layout, and returns the size of the page; `None` if the text does not fit.
pub(super) fn draw(context: &Context<'_>, drawn: &mut Drawn) -> Result<Option<Size>> {
    if !context.has_text() {
        return full::draw(context, drawn);
    }
    let cover = Cover::new(context)?;
    let natural =
        (MARGIN * context.scale).max(LEAST_MARGIN * context.logo_em / context.attempt.shrink);
    let margin = context.margin(natural, &mut drawn.warnings);
    context.inside(cover.trim.size().min_side(), margin)?;
    let Some(opening) = opening(context, &cover, grow(cover.trim, -margin))? else {
        return Ok(None);
    };
    let Opening { text, bounds, placement, clearing } = opening;

    let cleared = cover.panel.cleared(clearing, placement.window())?;
    let panel = &cleared;
    PlacedPanel { panel, placement, page: context.page }.draw(Frame::None, drawn)?;
    cover.warn_if_cut(placement, &mut drawn.warnings);
    let is_trimmed_off = |defect| !cover.trim.contains(placement.cell_rect(defect).center());
    if panel.defect_in_view().is_some_and(is_trimmed_off) {
        let message = "the defect lies at the board's edge, which runs off the page; give a ‹+defect› farther in";
        drawn.warnings.add("defect", WarningKind::Adjusted, message);
    }
    if let Some(inset) = Inset::new(context, &mut drawn.warnings) {
        inset.of(panel).draw_over(art_area(context, &cover, bounds), placement, drawn)?;
    }
    drawn.cleared = Some(cleared);
    drawn.details.plate = true;
    text.place(bounds.origin(), &mut drawn.items);
    Ok(Some(cover.trim.size()))
}

/// The first width of the text at which it fits into `area`, and leaves the art its share and its defect.
fn opening(context: &Context<'_>, cover: &Cover<'_>, area: Rect) -> Result<Option<Opening>> {
    let (at, attempt) = (text_at(context, cover), context.attempt);
    let (across, down) = at.shares();
    let (is_band, is_column) = (across == 0.5, down == 0.5);
    let page = cover.trim;
    let usual = if is_band {
        area.width()
    } else if is_column || page.width() > page.height() {
        WIDE_TEXT_SHARE * page.width() - area.x0
    } else {
        TEXT_WIDTH * context.em
    };
    let least_share =
        if attempt.keeps_share { ART_SHARES[usize::from(attempt.is_tight)] } else { 0.0 };
    let mut widths = WIDTH_FACTORS.map(|factor| (factor * usual).min(area.width())).to_vec();
    widths.dedup();
    let mut covers_defect = false;
    for width in widths {
        let set = if is_band || is_column { TextBlock::new } else { TextBlock::snug };
        let block = set(context, &if is_column { OPEN.in_column() } else { OPEN }, width)?;
        if !block.is_sound(context) || block.height() > area.height() {
            continue;
        }
        let text = block.column(if is_column { area.height() } else { 0.0 });
        let size = Size::new(if is_band { width } else { text.text_width }, text.height);
        let bounds = place_text(at, size, area);
        let art = art_area(context, cover, bounds);
        let zone = art.inflate(-DEFECT_CLEARANCE * art.width(), -DEFECT_CLEARANCE * art.height());
        let placement = cover.placement(zone, cover.zoom_for(zone).min(most_zoom(context, cover)));
        let carver = Carver::new(context, cover.panel, placement);
        let clearing = carver.around(&kept_free(context, &text, bounds, at, page));
        covers_defect |= clearing.is_none();
        if let Some(clearing) =
            clearing.filter(|clearing| carver.art_share(clearing, page) >= least_share)
        {
            return Ok(Some(Opening { text, bounds, placement, clearing }));
        }
    }
    if covers_defect && attempt.is_last && context.page.is_typed("text-at") {
        return Err(Error::invalid(format!(
            "with ‹text-at={at}›, the text would stand on the defect; give another ‹+text-at›, or a ‹+defect› farther from it"
        )));
    }
    Ok(None)
}

/// A window keeps its cells, and so does a typed size of them.
fn most_zoom(context: &Context<'_>, cover: &Cover<'_>) -> f64 {
    if cover.panel.settings().crop.is_some() || context.page.is_typed("cell") {
        1.0
    } else {
        MOST_ZOOM
    }
}

/// As it was given. Unless it was typed, it changes sides to get away from the defect.
fn text_at(context: &Context<'_>, cover: &Cover<'_>) -> TextAt {
    let wanted = context.page.text_at.unwrap_or(TextAt::BottomLeft);
    let Some(defect) = cover.defect().filter(|_| !context.page.is_typed("text-at")) else {
        return wanted;
    };
    let near_end = NEAR_END * MOST_ZOOM / most_zoom(context, cover);
    let away = |text: f64, defect: f64| {
        if (text - defect).abs() < near_end.min(0.5) { 1.0 - text } else { text }
    };
    let ((across, down), cells) = (wanted.shares(), cover.panel.content.view.visible.size());
    let shares = (away(across, defect.x / cells.width), away(down, defect.y / cells.height));
    TextAt::ALL.iter().copied().find(|at| at.shares() == shares).unwrap_or(wanted)
}

/// The largest rectangle of art that text within `bounds` leaves.
fn art_area(context: &Context<'_>, cover: &Cover<'_>, bounds: Rect) -> Rect {
    cover.free_of(grow(bounds, 2.0 * PADDING * context.em))
}
