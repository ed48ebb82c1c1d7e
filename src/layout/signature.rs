//! The foot of a page, which says whose it is: the credit and the logo.

use kurbo::{Point, Size};

use super::context::Context;
use super::stack::Stack;
use super::typography::{MUTED, TextKind};
use crate::error::Result;
use crate::logo::Logo;
use crate::options::PageSettings;
use crate::scene::{Anchor, Bitmap, Item};
use crate::text::Wrap;
use crate::warning::{WarningKind, Warnings};

const CREDIT: TextKind = TextKind { size: 0.9, ..MUTED };

/// A square logo is this many ems high. A wider one is lower, by this power of its proportions, so
/// that logos of all shapes have about one weight.
const LOGO_SIDE: f64 = 4.4;
const LOGO_FLATTENING: f64 = 0.38;
/// The most that a tall logo's height is of that side, and a logo's width of the foot's.
const TALLEST_LOGO: f64 = 1.25;
const WIDEST_LOGO: f64 = 0.6;
/// In ems: the space between the logo and the credit, and the least width of a credit beside it.
const BESIDE_LOGO: f64 = 2.5;
const BELOW_LOGO: f64 = 1.0;
const LEAST_CREDIT_WIDTH: f64 = 24.0;
/// A logo looks soft on paper under this resolution, and on screen if enlarged more than this.
const LEAST_LOGO_DPI: f64 = 150.0;
const MOST_ENLARGEMENT: f64 = 1.5;

/// It is empty if there is neither. Where text is set flush left and there is room, the logo
/// stands at the right. Otherwise it stands above the credit.
pub(super) fn signature(context: &Context<'_>, width: f64, anchor: Anchor) -> Result<Stack> {
    let em = context.em;
    let credit = |width: f64| {
        let mut credit = Stack::new(width, anchor);
        credit
            .text(0.0, context.page.text.credit.as_deref(), context.style(CREDIT), Wrap::Balance)
            .map(|()| credit)
    };
    let Some(logo) = context.page.logos.first() else { return credit(width) };
    let size = logo_size(logo, em, width);
    let mut logo = Stack::of(size.width, size.height, logo.items(size));
    let beside = width - size.width - BESIDE_LOGO * em;
    if anchor != Anchor::Start || beside < LEAST_CREDIT_WIDTH * em {
        let mut stack = Stack::new(width, anchor);
        logo.text_width = size.width;
        stack.add(0.0, logo);
        stack.add(BELOW_LOGO * em, credit(width)?);
        return Ok(stack);
    }
    let credit = credit(beside)?;
    let height = size.height.max(credit.height);
    let mut items = Vec::new();
    logo.place(Point::new(width - size.width, height - size.height), &mut items);
    let credit_top = height - credit.height;
    credit.place(Point::new(0.0, credit_top), &mut items);
    let mut stack = Stack::of(width, height, items);
    stack.text_width = width;
    Ok(stack)
}

fn logo_size(logo: &Logo, em: f64, room: f64) -> Size {
    let aspect = logo.size.width / logo.size.height;
    let height = LOGO_SIDE * em * aspect.powf(-LOGO_FLATTENING).min(TALLEST_LOGO);
    let width = (aspect * height).min(WIDEST_LOGO * room);
    Size::new(width, width / aspect)
}

/// Warns if a logo among `items` has too few pixels for its size.
pub(super) fn warn_if_coarse(items: &[Item], page: &PageSettings, warnings: &mut Warnings) {
    let units = page.units;
    let least = if units.for_print { LEAST_LOGO_DPI / units.dpi } else { 1.0 / MOST_ENLARGEMENT };
    for item in items {
        if let Item::Bitmap(Bitmap { pixels, rect, .. }) = item
            && f64::from(pixels.width()) < least * rect.width()
        {
            let message = format!(
                "the logo is {} pixels wide and is drawn {} wide, so it will look soft; give one of {} pixels or more, or an SVG of plain paths",
                pixels.width(),
                units.show(rect.width()),
                (least * rect.width()).ceil()
            );
            warnings.add("logo", WarningKind::TooCoarse, message);
        }
    }
}
