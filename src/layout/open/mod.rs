//! The layout `open`: the tiling covers the page and its bleed, and gives way to the text along the
//! edges of whole pieces.

mod clearing;
mod room;

use clearing::{Carver, is_frugal};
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
const DEFECT_INSET: f64 = 0.4;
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
    let natural = (MARGIN * context.scale).max(LEAST_MARGIN * context.usual_em);
    let margin = context.margin(natural, &mut drawn.warnings);
    if 2.0 * margin >= cover.trim.size().min_side() {
        return Ok(None);
    }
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
    drawn.details.text_within = true;
    text.place(bounds.origin(), &mut drawn.items);
    Ok(Some(cover.trim.size()))
}

/// The first place and form of the text that leave the art its share and its defect.
fn opening(context: &Context<'_>, cover: &Cover<'_>, area: Rect) -> Result<Option<Opening>> {
    let (wanted, attempt) = (text_at(context, cover), context.attempt);
    let is_typed = context.page.is_typed("text-at");
    let least_share =
        if attempt.keeps_share { ART_SHARES[usize::from(attempt.is_tight)] } else { 0.0 };
    // The last resorts are any other place, and a board that has not grown, whose pieces are smaller.
    let others =
        TextAt::ALL.iter().copied().filter(|&at| attempt.is_last && !is_typed && at != wanted);
    let mut zooms = vec![most_zoom(context, cover)];
    if zooms[0] > 1.0 && is_frugal(context, cover.panel) {
        zooms.push(1.0);
    }
    let mut spares_defect = None;
    for at in [wanted].into_iter().chain(others) {
        for text in settings_of_text(context, at, area, cover.trim)? {
            let bounds = place_text(at, Size::new(text.width, text.height), area);
            let boxes = kept_free(context, &text, bounds, at, cover.trim);
            let art = art_area(context, cover, bounds);
            let zone = art.inflate(-DEFECT_INSET * art.width(), -DEFECT_INSET * art.height());
            for &most_zoom in &zooms {
                let placement = cover.placement(zone, cover.zoom_for(zone).min(most_zoom));
                let carver = Carver::new(context, cover.panel, placement);
                let clearing = carver.around(&boxes);
                *spares_defect.get_or_insert(false) |= clearing.is_some();
                let has_share =
                    |clearing: &Clearing| carver.art_share(clearing, cover.trim) >= least_share;
                if let Some(clearing) = clearing.filter(has_share) {
                    return Ok(Some(Opening { text, bounds, placement, clearing }));
                }
            }
        }
    }
    let is_near_defect = away_from_defect(context, cover, wanted) != wanted;
    if spares_defect == Some(false) && attempt.is_last && is_typed && is_near_defect {
        return Err(Error::invalid(format!(
            "with ‹text-at={wanted}›, the text would stand on the defect; leave out ‹-text-at›, or give a ‹+defect› farther from it"
        )));
    }
    Ok(None)
}

/// The ways to set the text `at` that place which fit into `area`, from the one that looks best.
fn settings_of_text(
    context: &Context<'_>,
    at: TextAt,
    area: Rect,
    page: Rect,
) -> Result<Vec<Stack>> {
    let (across, down) = at.shares();
    let (is_band, is_column) = (across == 0.5, down == 0.5);
    let usual = if is_band {
        area.width()
    } else if is_column || page.width() > page.height() {
        WIDE_TEXT_SHARE * page.width() - area.x0
    } else {
        TEXT_WIDTH * context.em
    };
    let mut widths = WIDTH_FACTORS.map(|factor| (factor * usual).min(area.width())).to_vec();
    widths.dedup();
    widths.truncate(if is_band { 1 } else { usize::MAX });
    let mut ways = Vec::new();
    for width in widths {
        let set = if is_band || is_column { TextBlock::new } else { TextBlock::snug };
        let block = set(context, &if is_column { OPEN.in_column() } else { OPEN }, width)?;
        if block.is_sound(context) {
            let column = block.column(if is_column { area.height() } else { 0.0 });
            ways.push(if is_band { column } else { column.trimmed() });
        }
    }
    if is_band && (context.attempt.is_tight || page.width() > page.height()) {
        ways.extend(TextBlock::spread(context, &OPEN, usual)?);
    }
    ways.retain(|text| text.height <= area.height() * (1.0 + f64::from(f32::EPSILON)));
    Ok(ways)
}

/// A window and an image keep their cells, and so does a typed size of them.
fn most_zoom(context: &Context<'_>, cover: &Cover<'_>) -> f64 {
    let settings = cover.panel.settings();
    if settings.crop.is_some() || settings.image.is_some() || context.page.is_typed("cell") {
        1.0
    } else {
        MOST_ZOOM
    }
}

/// As it was given, or else at the bottom where lines begin. Unless it was typed, it gives way to the defect.
fn text_at(context: &Context<'_>, cover: &Cover<'_>) -> TextAt {
    let page = context.page;
    let usual = if page.text.is_right_to_left() { TextAt::BottomRight } else { TextAt::BottomLeft };
    let wanted = page.text_at.unwrap_or(usual);
    if page.is_typed("text-at") { wanted } else { away_from_defect(context, cover, wanted) }
}

/// `wanted`, or the opposite side wherever the defect lies near that edge of the board.
fn away_from_defect(context: &Context<'_>, cover: &Cover<'_>, wanted: TextAt) -> TextAt {
    let Some(defect) = cover.defect() else { return wanted };
    let near_end = NEAR_END * MOST_ZOOM / most_zoom(context, cover);
    let away = |text: f64, defect: f64| {
        if (text - defect).abs() < near_end.min(0.5) { 1.0 - text } else { text }
    };
    let ((across, down), cells) = (wanted.shares(), cover.panel.content.view.visible.size());
    let shares = (away(across, defect.x / cells.width), away(down, defect.y / cells.height));
    // An image has made room for the text at its wanted place, and needs only that to be free.
    let is_in_the_way = (across == 0.5 || shares.0 != across) && (down == 0.5 || shares.1 != down);
    if cover.panel.settings().image.is_some() && !is_in_the_way {
        return wanted;
    }
    TextAt::ALL.iter().copied().find(|at| at.shares() == shares).unwrap_or(wanted)
}

/// The largest rectangle of art that text within `bounds` leaves.
fn art_area(context: &Context<'_>, cover: &Cover<'_>, bounds: Rect) -> Rect {
    cover.free_of(grow(bounds, 2.0 * PADDING * context.em))
}
