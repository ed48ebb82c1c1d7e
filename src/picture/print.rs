//! Measures neighbors as they are printed.

use super::Picture;
use crate::coloring::{Color, Pair, Role, Vision};
use crate::encode::Inks;

/// The closest two neighbors as they are printed, if that is otherwise than on screen.
pub(crate) fn closest_in_print(picture: &Picture) -> Option<Pair> {
    let encoding = &picture.document.encoding;
    if !encoding.gray && encoding.press_job.is_none() {
        return None;
    }
    let vision = if encoding.gray { Vision::Gray } else { Vision::Normal };
    let inks = Inks::of(&picture.document);
    let printed = |color: Color| inks.look_of(vision.see(color), Role::Area);
    let pairs =
        picture.findings.looks.iter().filter_map(|look| look.colors.swatches.closest_as(printed));
    pairs.min_by(|a, b| a.distance.total_cmp(&b.distance))
}
