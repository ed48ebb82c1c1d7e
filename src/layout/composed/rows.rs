//! Sets the slots in rows: bodies on one center line, headings above them and captions below.

use std::ops::Range;

use kurbo::{Point, Size, Vec2};

use super::SlotPlace;
use super::pencil::{Overlay, Pencil};
use crate::error::Result;
use crate::figure::composition::{Composition, Slot};
use crate::layout::stack::Stack;
use crate::scene::rect_at;

/// In ems: the space between a body and its heading or caption, and the width below which those
/// are not wrapped.
const TEXT_DISTANCE: f64 = 0.55;
const LEAST_TEXT_WIDTH: f64 = 7.0;

/// One slot that has not been placed yet.
pub(super) struct SlotDrawing {
    place: SlotPlace,
    overlay: Overlay,
    heading: Stack,
    caption: Stack,
    is_shown: bool,
}

impl SlotDrawing {
    pub(super) fn new(
        slot: &Slot,
        place: SlotPlace,
        overlay: Overlay,
        pencil: Pencil<'_>,
    ) -> Result<Self> {
        let width = place.body.width().max(LEAST_TEXT_WIDTH * pencil.em);
        let text = |text: &Option<String>| match text {
            Some(text) => pencil.centered(text, width),
            None => Ok(Stack::of(0.0, 0.0, Vec::new())),
        };
        Ok(Self {
            place,
            overlay,
            heading: text(&slot.heading)?,
            caption: text(&slot.caption)?,
            is_shown: pencil.shows(slot.step),
        })
    }

    /// How far it reaches to the left and to the right of its body's center.
    fn reach(&self) -> [f64; 2] {
        let SlotPlace { body, outer, .. } = self.place;
        let text = self.heading.width.max(self.caption.width) / 2.0;
        [body.center().x - outer.x0, outer.x1 - body.center().x].map(|reach| reach.max(text))
    }
}

pub(super) fn arrange(
    composition: &Composition,
    drawings: Vec<SlotDrawing>,
    gap: Size,
    pencil: Pencil<'_>,
) -> (Vec<SlotPlace>, Overlay) {
    let centers = centers(composition, &drawings, gap.width);
    let distance = TEXT_DISTANCE * pencil.em;
    let (mut places, mut all) = (Vec::new(), Overlay::default());
    let mut rest = drawings.into_iter().zip(centers);
    let mut top = 0.0;
    for &count in &composition.rows {
        let row: Vec<(SlotDrawing, f64)> = rest.by_ref().take(count).collect();
        let most = |measure: &dyn Fn(&SlotDrawing) -> f64| {
            row.iter().map(|(drawing, _)| measure(drawing)).fold(0.0, f64::max)
        };
        let bodies_top = top + most(&|drawing| drawing.heading.height_with(distance));
        let middle =
            bodies_top + most(&|drawing| drawing.place.body.center().y - drawing.place.outer.y0);
        let bodies_bottom =
            middle + most(&|drawing| drawing.place.outer.y1 - drawing.place.body.center().y);
        top = bodies_bottom + most(&|drawing| drawing.caption.height_with(distance)) + gap.height;

        for (SlotDrawing { place, overlay, heading, caption, is_shown }, x) in row {
            let shift: Vec2 = pencil.snapped(Point::new(x, middle) - place.body.center());
            let mut place = place.moved(shift);

            all.showing(is_shown, |all| all.append(overlay, shift));
            let heading_top = bodies_top - distance - heading.height;
            for (text, y) in [(heading, heading_top), (caption, bodies_bottom + distance)] {
                if text.height > 0.0 {
                    let rect = rect_at(x - text.width / 2.0, y, text.width, text.height);
                    all.include(rect);
                    all.showing(is_shown, |all| text.place(rect.origin(), &mut all.texts));
                    // An arrow from above or below stops short of the text.
                    place.outer.y0 = place.outer.y0.min(rect.y0);
                    place.outer.y1 = place.outer.y1.max(rect.y1);
                }
            }
            places.push(place);
        }
    }
    (places, all)
}

/// Where the center of each body lies, if every row is centered on 0.
fn centers(composition: &Composition, drawings: &[SlotDrawing], gap: f64) -> Vec<f64> {
    let own: Vec<[f64; 2]> = drawings.iter().map(SlotDrawing::reach).collect();
    let widths = |row: &Range<usize>| {
        drawings[row.clone()].iter().map(|drawing| drawing.place.body.width()).collect::<Vec<_>>()
    };
    let rows: Vec<(Range<usize>, Vec<f64>)> =
        composition.slots_by_row().map(|row| (row.clone(), widths(&row))).collect();
    // Outside a grid, the columns still line up among rows whose bodies are alike.
    let mut reaches: Vec<[f64; 2]> = Vec::new();
    for (row, widths) in &rows {
        let alike: Vec<&Range<usize>> = rows
            .iter()
            .filter(|(_, other)| composition.is_grid || other == widths)
            .map(|(row, _)| row)
            .collect();
        reaches.extend((0..row.len()).map(|column| {
            let members = alike.iter().filter_map(|&row| own[row.clone()].get(column));
            members.fold([0.0; 2], |[left, right]: [f64; 2], reach| {
                [left.max(reach[0]), right.max(reach[1])]
            })
        }));
    }
    let mut centers = Vec::new();
    for row in composition.slots_by_row() {
        let row = &reaches[row];
        let width = row.as_flattened().iter().sum::<f64>() + gap * (row.len() - 1) as f64;
        let mut x = -width / 2.0;
        for [left, right] in row {
            centers.push(x + left);
            x += left + right + gap;
        }
    }
    centers
}
