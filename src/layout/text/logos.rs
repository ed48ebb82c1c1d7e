//! The logos: the host's, and a row of partners that all have one visual weight.

use kurbo::Size;

use crate::artwork::Logo;
use crate::layout::context::Context;
use crate::layout::stack::Stack;
use crate::options::PageSettings;
use crate::scene::{Anchor, Bitmap, Item};
use crate::warning::{WarningKind, Warnings};

/// The host's logo is this many ems high, if it is square and of the usual darkness.
const HOST_SIDE: f64 = 4.4;
/// A partner's is this share of that, and down to the second share if that saves a row.
const PARTNER_SHARES: [f64; 2] = [0.68, 0.5];
/// A wider logo is lower, by this power of its proportions; and a darker one smaller, by the second
/// power of its ink over the usual share of it. Full powers would give equal areas of ink, at which
/// a thin word looks larger than a solid square.
const FLATTENING: f64 = 0.42;
const LIGHTENING: f64 = 0.2;
const USUAL_INK: f64 = 0.4;
const LEAST_INK: f64 = 0.1;
/// The most that a tall logo's height is of that side, and a logo's width of the foot's.
const TALLEST: f64 = 1.25;
const WIDEST: f64 = 0.6;
/// In sides of the host: the space between partners, and after the host.
const BETWEEN_PARTNERS: f64 = 0.42;
const AFTER_HOST: f64 = 0.8;
/// A logo looks soft on paper under this resolution, and on screen if enlarged more than this.
const LEAST_LOGO_DPI: f64 = 150.0;
const MOST_ENLARGEMENT: f64 = 1.5;

/// The height of `logo` that has the weight of a usual one of side 1.
fn balanced_height(logo: &Logo) -> f64 {
    let darkness = logo.inked_share.max(LEAST_INK) / USUAL_INK;
    (logo.size.aspect_ratio_width().powf(-FLATTENING) * darkness.powf(-LIGHTENING)).min(TALLEST)
}

fn drawn(logo: &Logo, height: f64, most_width: f64) -> Stack {
    let aspect = logo.size.aspect_ratio_width();
    let width = (aspect * height).min(most_width);
    let size = Size::new(width, width / aspect);
    Stack::of(size.width, size.height, logo.items(size))
}

/// The first logo, in a foot of that `width`. A size that was typed holds even if it does not fit.
pub(super) fn host(context: &Context<'_>, logo: &Logo, width: f64) -> Stack {
    let page = context.page;
    match page.logo_size {
        Some(height) if page.is_typed("logo-size") => drawn(logo, height, f64::INFINITY),
        Some(height) => drawn(logo, height * context.attempt.shrink, width),
        None => {
            let em = context.usual_em * context.attempt.shrink;
            drawn(logo, HOST_SIDE * em * balanced_height(logo), WIDEST * width)
        }
    }
}

/// All logos, in one row if they fit, and otherwise with the partners under the host. It is empty
/// unless there are partners.
pub(super) fn with_partners(context: &Context<'_>, width: f64, anchor: Anchor) -> Stack {
    let mut stack = Stack::new(width, anchor);
    let [first, others @ ..] = &context.page.logos[..] else { return stack };
    if others.is_empty() {
        return stack;
    }
    let host = host(context, first, width);
    let side = host.height / balanced_height(first);
    // The width of all partners at a share of 1.
    let widths = others.iter().map(|logo| balanced_height(logo) * logo.size.aspect_ratio_width());
    let between = BETWEEN_PARTNERS / PARTNER_SHARES[0];
    let span = side * (widths.sum::<f64>() + between * (others.len() - 1) as f64);
    let [usual, least] = PARTNER_SHARES;
    let beside_host = width - host.width - AFTER_HOST * side;
    let room = if beside_host >= least * span { beside_host } else { width };
    let share = (room / span).clamp(least, usual);

    let partner =
        |logo: &std::sync::Arc<Logo>| drawn(logo, share * side * balanced_height(logo), room);
    let partners: Vec<Stack> = others.iter().map(partner).collect();
    let mut rows = Stack::new(room, anchor);
    let row_count = (share * span / room - f64::from(f32::EPSILON)).ceil() as usize;
    let row_count = row_count.clamp(1, others.len());
    let in_a_row = others.len().div_ceil(row_count);
    let mut partners = partners.into_iter();
    for _ in 0..row_count {
        let gap = between * share * side;
        rows.flow(gap, gap, partners.by_ref().take(in_a_row).collect());
    }
    let rows = rows.trimmed();
    stack.flow(BETWEEN_PARTNERS * side, AFTER_HOST * side, vec![host, rows]);
    stack
}

/// Warns if a logo among `items` has too few pixels for its size.
pub(in crate::layout) fn warn_if_coarse(
    items: &[Item],
    page: &PageSettings,
    warnings: &mut Warnings,
) {
    let units = page.units;
    let least = if units.for_print { LEAST_LOGO_DPI / units.dpi } else { 1.0 / MOST_ENLARGEMENT };
    for item in items {
        if let Item::Bitmap(Bitmap { pixels, rect, .. }) = item
            && f64::from(pixels.width()) < least * rect.width()
        {
            let message = format!(
                "a logo is {} pixels wide and is drawn {} wide, so it will look soft; give one of {} pixels or more, or an SVG of plain paths",
                pixels.width(),
                units.show(rect.width()),
                (least * rect.width()).ceil()
            );
            warnings.add("logo", WarningKind::TooCoarse, message);
        }
    }
}
