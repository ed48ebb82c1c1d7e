//! The way of an arrow around the panels that stand between its ends: along the gaps between rows.

use kurbo::{BezPath, Point, Rect, Size};

use super::SlotPlace;
use crate::figure::composition::Composition;

/// In ems: the least distance of a lane from its row, and the radius of a turn.
pub(super) const LEAST_DISTANCE: f64 = 2.0;
const TURN_RADIUS: f64 = 0.7;
/// In ems from the middle of a lane: arrows take these in turn, so that two do not merge.
const TRACKS: [f64; 3] = [0.0, 0.4, -0.4];

/// The slots of a page as they have been placed.
pub(super) struct Map<'a> {
    pub composition: &'a Composition,
    pub places: &'a [SlotPlace],
    pub gap: Size,
    pub em: f64,
}

impl Map<'_> {
    /// The turns of an arrow between two `points` in these `slots`; `None` if the straight way is free.
    /// It leaves the first and reaches the last by going up or down. `earlier` arrows have taken detours.
    pub(super) fn detour(
        &self,
        slots: [usize; 2],
        points: [Point; 2],
        earlier: usize,
    ) -> Option<Vec<Point>> {
        let mut others = self.places.iter().enumerate().filter(|(slot, _)| !slots.contains(slot));
        others.find(|(_, place)| crosses(points, place.body))?;
        let rows: Vec<Rect> =
            self.composition.slots_by_row().map(|row| bounds(&self.places[row])).collect();
        let row_of =
            |slot: usize| self.composition.slots_by_row().take_while(|row| row.end <= slot).count();
        let [from, to] = slots.map(row_of);
        let distance = |gap: f64| (gap / 2.0).max(LEAST_DISTANCE * self.em);
        // The lane above a row, or below the last.
        let middle = |row: usize| match (row.checked_sub(1).map(|above| rows[above]), rows.get(row))
        {
            (Some(above), Some(below)) => above.y1.midpoint(below.y0),
            (Some(above), None) => above.y1 + distance(self.gap.height),
            (None, _) => rows[0].y0 - distance(self.gap.height),
        };
        let lane = |row: usize| middle(row) + TRACKS[earlier % TRACKS.len()] * self.em;
        let [start, end] = points.map(|point| point.x);
        let (first, last) = match from.cmp(&to) {
            std::cmp::Ordering::Less => (from + 1, to),
            std::cmp::Ordering::Greater => (from, to + 1),
            // Opposite arrows take opposite sides.
            std::cmp::Ordering::Equal if start < end => (from, from),
            std::cmp::Ordering::Equal => (from + 1, from + 1),
        };
        let mut turns = vec![Point::new(start, lane(first)), Point::new(end, lane(last))];
        if first != last {
            let passed = rows[first.min(last)..first.max(last)]
                .iter()
                .fold(rows[first.min(last)], |all, &row| all.union(row));
            let side = match start.midpoint(end) < passed.center().x {
                true => passed.x0.min(start.min(end)) - distance(self.gap.width),
                false => passed.x1.max(start.max(end)) + distance(self.gap.width),
            };
            turns.splice(1..1, [first, last].map(|row| Point::new(side, lane(row))));
        }
        Some(turns)
    }
}

/// The line through `points`, with round turns.
pub(super) fn rounded(points: &[Point], em: f64) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(points[0]);
    for &[before, turn, after] in points.array_windows() {
        let toward =
            |other: Point| turn.lerp(other, (TURN_RADIUS * em / turn.distance(other)).min(0.5));
        path.line_to(toward(before));
        path.quad_to(turn, toward(after));
    }
    path.line_to(points[points.len() - 1]);
    path
}

fn bounds(places: &[SlotPlace]) -> Rect {
    places.iter().fold(places[0].outer, |all, place| all.union(place.outer))
}

/// Whether the line between two points runs through `rect`.
fn crosses([from, to]: [Point; 2], rect: Rect) -> bool {
    let sides = crate::scene::corners(rect).map(|corner| (to - from).cross(corner - from));
    let is_on_both_sides =
        sides.iter().any(|&side| side > 0.0) && sides.iter().any(|&side| side < 0.0);
    is_on_both_sides && Rect::from_points(from, to).overlaps(rect)
}
