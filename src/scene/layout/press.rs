//! Readies a page for the print shop: the bleed around it, and crop marks around that.

use super::Page;
use crate::coloring::Color;
use crate::scene::draft::Draft;
use crate::scene::model::PrintBoxes;
use crate::scene::{Item, Length, Lines, Pen, Point, Rect};

pub(super) fn bleed(draft: &Draft<'_>) -> f64 {
    draft.options.bleed.map_or(0.0, |bleed| draft.units.snap(draft.units.of(bleed)))
}

/// Grows a page that was laid out at its trimmed size.
pub(super) fn finish(mut page: Page, draft: &Draft<'_>) -> Page {
    let (units, has_marks) = (draft.units, draft.options.crop_marks == Some(true));
    let mm = |length: f64| units.snap(units.of(Length::mm(length)));
    let bleed = bleed(draft);
    // The marks keep clear of the bleed, and of the knife when there is none.
    let (mark_start, mark_length) = (bleed.max(mm(2.0)) + mm(1.0), mm(5.0));
    let around = if has_marks { mark_start + mark_length + mm(1.0) } else { bleed };
    let trim = Rect::new(around, around, page.width, page.height);
    if around > 0.0 {
        page.items.iter_mut().for_each(|item| item.shift(trim.origin()));
    }
    (page.width, page.height) = (page.width + 2.0 * around, page.height + 2.0 * around);
    if around > 0.0 || (draft.options.paper.is_some() && units.for_print) {
        page.boxes = Some(PrintBoxes { trim, bleed: trim.grown(bleed) });
    }
    if has_marks {
        let slug = around - bleed;
        let strips = [
            (0.0, 0.0, page.width, slug),
            (0.0, page.height - slug, page.width, slug),
            (0.0, 0.0, slug, page.height),
            (page.width - slug, 0.0, slug, page.height),
        ];
        page.items.extend(
            strips.map(|(x, y, width, height)| {
                Item::Fill(Rect::new(x, y, width, height), Color::WHITE)
            }),
        );
        let mut segments = Vec::new();
        for corner in trim.corners() {
            let outward = |at: f64, center: f64| {
                if at < center { at - mark_start - mark_length } else { at + mark_start }
            };
            let (x, y) = (outward(corner.x, trim.center().x), outward(corner.y, trim.center().y));
            segments.push([Point::new(x, corner.y), Point::new(x + mark_length, corner.y)]);
            segments.push([Point::new(corner.x, y), Point::new(corner.x, y + mark_length)]);
        }
        page.items.push(Item::Lines(Lines {
            name: "crop-marks",
            segments,
            pen: Pen { width: units.line(units.points(0.3)), color: Color::BLACK },
        }));
    }
    page
}
