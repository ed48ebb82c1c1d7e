//! The union of some rectangles, and the line around it.

use std::ops::Range;

use kurbo::{Point, Rect};

#[derive(Debug)]
pub(crate) struct Area {
    /// They do not overlap.
    pub rects: Vec<Rect>,
    /// Each from its smaller end.
    pub edges: Vec<[Point; 2]>,
}

impl Area {
    /// What `parts` cover, without `holes`. The cost follows their number, not their size.
    pub(crate) fn new(parts: &[Rect], holes: &[Rect]) -> Self {
        // The sides of all rectangles cut the plane into patches, each inside or outside.
        let cuts = |sides: fn(&Rect) -> [f64; 2]| {
            let mut cuts: Vec<f64> = parts.iter().chain(holes).flat_map(sides).collect();
            cuts.sort_by(f64::total_cmp);
            cuts.dedup();
            cuts
        };
        let (xs, ys) = (cuts(|rect| [rect.x0, rect.x1]), cuts(|rect| [rect.y0, rect.y1]));
        let index = |cuts: &[f64], at: f64| cuts.partition_point(|&cut| cut < at);
        let mut patches = vec![vec![false; xs.len()]; ys.len()];
        for (rects, is_inside) in [(parts, true), (holes, false)] {
            for rect in rects {
                for row in &mut patches[index(&ys, rect.y0)..index(&ys, rect.y1)] {
                    row[index(&xs, rect.x0)..index(&xs, rect.x1)].fill(is_inside);
                }
            }
        }

        let (mut rects, mut edges) = (Vec::new(), Vec::new());
        let at = |col: usize, row: usize| Point::new(xs[col], ys[row]);
        for row in 0..ys.len() {
            for run in runs(xs.len(), |col| patches[row][col]) {
                rects.push(Rect::from_points(at(run.start, row), at(run.end, row + 1)));
            }
            let is_edge = |col: usize| patches[row][col] != (row > 0 && patches[row - 1][col]);
            edges.extend(runs(xs.len(), is_edge).map(|run| [at(run.start, row), at(run.end, row)]));
        }
        for col in 0..xs.len() {
            let is_edge = |row: usize| patches[row][col] != (col > 0 && patches[row][col - 1]);
            edges.extend(runs(ys.len(), is_edge).map(|run| [at(col, run.start), at(col, run.end)]));
        }
        Self { rects, edges }
    }
}

/// The longest ranges below `count` within which `holds` is true.
fn runs(count: usize, holds: impl Fn(usize) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = (end..count).find(|&index| holds(index))?;
        end = (start..count).find(|&index| !holds(index)).unwrap_or(count);
        Some(start..end)
    })
}
