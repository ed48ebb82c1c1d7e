//! Finds where one block of rows ends and the next begins.

use std::collections::BTreeMap;
use std::ops::Range;

use super::rectangle::{is_tiling, usual_width};
use super::rows::TextRow;
use super::seam;
use crate::tiling::{RoleLabels, Tiles};

/// Divides rows that have no prose between them into blocks.
pub(super) fn blocks(rows: &[TextRow], roles: RoleLabels) -> Vec<Range<usize>> {
    let spacing = usual_gap(rows);
    let mut parts = Vec::new();
    let mut start = 0;
    for index in 1..=rows.len() {
        if index == rows.len() || !continues(rows, index, start, spacing, roles.tiles) {
            parts.push(start..index);
            start = index;
        }
    }
    join_halves(rows, parts, roles)
        .into_iter()
        .flat_map(|block| unstack(rows, block, roles))
        .collect()
}

/// The gap between the rows of a board: none, unless all are parted by rules or empty lines.
fn usual_gap(rows: &[TextRow]) -> usize {
    let mut links = BTreeMap::<usize, usize>::new();
    for pair in rows.windows(2) {
        *links.entry(pair[1].gap).or_default() +=
            seam::links(&pair[0].labels, &pair[1].labels).min(1);
    }
    links.into_iter().rev().max_by_key(|&(_, count)| count).map_or(0, |(gap, _)| gap)
}

/// Whether `rows[index]` belongs to the block that begins at `start`.
fn continues(rows: &[TextRow], index: usize, start: usize, spacing: usize, tiles: Tiles) -> bool {
    let (last, row) = (&rows[index - 1], &rows[index]);
    let is_even = last.width() == row.width();
    if row.prompt.is_some() || (!is_even && row.gap > spacing) {
        return false;
    }
    if is_even && row.gap <= spacing {
        return true;
    }
    if is_even && tiles != Tiles::L {
        return seam::links(&last.labels, &row.labels) > 0;
    }
    let (above, below) = (seam::above(&rows[start..], index - start), seam::below(rows, index));
    let is_crossed = seam::crossings(above, below) > 0;
    if is_even {
        // A divider between quadrants runs through the central piece.
        return is_crossed && !(seam::is_closed(above) && seam::is_closed(below));
    }
    // A ragged row is a fault to report, but a line of sizes or counts is not.
    let is_near = 2 * last.width().min(row.width()) > last.width().max(row.width());
    let is_linked = seam::links(above[0], below[0]) > 0;
    let is_between_equals = |at: usize| {
        at > start && rows.get(at + 1).is_some_and(|next| next.width() == rows[at - 1].width())
    };
    let is_inner = is_between_equals(index) || is_between_equals(index - 1);
    !seam::is_closed(above)
        && !seam::is_closed(below)
        && (is_crossed || (is_near && (is_linked || is_inner)))
}

/// Joins parts that are too low to be boards of their width, which is a power of two. No whole
/// piece crosses a divider if the piece there is broken, or shares its label with another.
fn join_halves(rows: &[TextRow], parts: Vec<Range<usize>>, roles: RoleLabels) -> Vec<Range<usize>> {
    let mut blocks: Vec<(Range<usize>, usize)> = Vec::new();
    for part in parts {
        let width = usual_width(&rows[part.clone()]);
        let is_fragment = |part: &Range<usize>| part.len() > 1 && part.len() < width;
        if let Some((last, _)) = blocks.last_mut().filter(|(_, last_width)| *last_width == width)
            && width.is_power_of_two()
            && is_fragment(last)
            && is_fragment(&part)
            && last.len() + part.len() <= width
            && !(is_tiling(&rows[part.clone()], roles)
                && seam::is_closed(seam::above(rows, part.start)))
        {
            last.end = part.end;
        } else {
            blocks.push((part, width));
        }
    }
    blocks.into_iter().map(|(block, _)| block).collect()
}

/// Parts square boards that were printed with nothing between them.
fn unstack(rows: &[TextRow], block: Range<usize>, roles: RoleLabels) -> Vec<Range<usize>> {
    let side = rows[block.start].filled().count().max(2);
    let starts = || block.clone().step_by(side);
    let is_crossed = |at| {
        let (above, below) = (seam::above(rows, at), seam::below(rows, at));
        seam::crossings(above, below) > 0 && !(seam::is_closed(above) && seam::is_closed(below))
    };
    // A board that is taller than wide may well have straight seams if its width divides by 3,
    // or if it is a region.
    let is_stack = block.len() > side
        && block.len().is_multiple_of(side)
        && !side.is_multiple_of(3)
        && roles.outside.is_none()
        && !starts().skip(1).any(is_crossed)
        && !is_tiling(&rows[block.clone()], roles);
    if is_stack { starts().map(|start| start..start + side).collect() } else { vec![block] }
}
