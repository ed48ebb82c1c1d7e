//! Deterministic graph coloring in near-linear time, for graphs that are planar or nearly so.

mod kempe;
mod search;

use crate::control::Control;
use crate::error::Result;
use crate::random;

/// The color of a vertex that has none yet.
const NONE: u8 = 31;

/// Adjacency lists, end to end.
#[derive(Debug)]
pub(super) struct Graph {
    starts: Vec<u32>,
    neighbors: Vec<u32>,
}

impl Default for Graph {
    fn default() -> Self {
        Self { starts: vec![0], neighbors: Vec::new() }
    }
}

impl Graph {
    /// Adds a vertex. Each edge must be listed from both of its ends.
    pub(super) fn push(&mut self, neighbors: &[u32]) {
        self.neighbors.extend_from_slice(neighbors);
        self.starts.push(self.neighbors.len() as u32);
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn around(&self, vertex: usize) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.neighbors[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
            .iter()
            .map(|&other| other as usize)
    }

    /// The colors of the neighbors, as bits.
    pub(super) fn colors_around(&self, vertex: usize, colors: &[u8]) -> u32 {
        self.around(vertex).fold(0, |taken, other| taken | 1 << colors[other])
    }

    /// The vertices in an order in which each has as few earlier neighbors as can be: at most five
    /// in a planar graph. Also returns how many of them remain when vertices with fewer than three
    /// neighbors are taken away, again and again; those come first.
    fn smallest_last(&self) -> (Vec<u32>, usize) {
        const GONE: u32 = u32::MAX;
        let mut degrees: Vec<u32> =
            (0..self.len()).map(|vertex| self.around(vertex).len() as u32).collect();
        let mut by_degree =
            vec![Vec::new(); degrees.iter().max().map_or(0, |&most| most as usize + 1)];
        for (vertex, &degree) in degrees.iter().enumerate().rev() {
            by_degree[degree as usize].push(vertex as u32);
        }
        let (mut order, mut core) = (Vec::with_capacity(self.len()), 0);
        while let Some((degree, vertex)) = by_degree
            .iter_mut()
            .enumerate()
            .find_map(|(degree, stack)| Some((degree, stack.pop()?)))
        {
            // A vertex stays in the stacks of the degrees that it once had.
            if degrees[vertex as usize] as usize != degree {
                continue;
            }
            if degree >= 3 && core == 0 {
                core = self.len() - order.len();
            }
            degrees[vertex as usize] = GONE;
            order.push(vertex);
            for other in self.around(vertex as usize) {
                if degrees[other] != GONE {
                    degrees[other] -= 1;
                    by_degree[degrees[other] as usize].push(other as u32);
                }
            }
        }
        order.reverse();
        (order, core)
    }
}

/// A proper coloring: three colors if a bounded search finds them, and otherwise as few as Kempe
/// swaps reach. If `planar`, that is never more than five.
pub(super) fn color(graph: &Graph, planar: bool, control: &Control) -> Result<Vec<u8>> {
    let (order, core) = graph.smallest_last();
    control.check()?;
    if let Some(colors) = search::three_colors(graph, &order, core) {
        return Ok(colors);
    }
    control.check()?;
    Ok(kempe::color(graph, &order, planar))
}

/// Moves vertices to rarer colors, if one of those in use is so rare that it would seem to mark something.
pub(super) fn even_out(graph: &Graph, colors: &mut [u8]) {
    /// A move may open the way for another, but few do.
    const ROUNDS: usize = 4;
    let mut counts = vec![0usize; colors.iter().max().map_or(0, |&last| usize::from(last) + 1)];
    colors.iter().for_each(|&color| counts[usize::from(color)] += 1);
    for _ in 0..ROUNDS {
        // The rarest color has two thirds of its share.
        if counts.iter().all(|&count| 3 * count * counts.len() >= 2 * colors.len()) {
            return;
        }
        // In reading order, all moves would fall into the first rows.
        for vertex in scattered(colors.len()) {
            let (own, taken) = (usize::from(colors[vertex]), graph.colors_around(vertex, colors));
            let free = (0..counts.len()).filter(|color| taken >> color & 1 == 0);
            if let Some(rarest) = free
                .min_by_key(|&color| counts[color])
                .filter(|&color| counts[color] + 1 < counts[own])
            {
                counts[own] -= 1;
                counts[rarest] += 1;
                colors[vertex] = rarest as u8;
            }
        }
    }
}

/// Each number below `count`, in some passes that each take a random part of them.
fn scattered(count: usize) -> Vec<usize> {
    const PASSES: u64 = 16;
    let mut vertices: Vec<usize> = (0..count).collect();
    vertices.sort_by_cached_key(|&vertex| random::below(0, vertex as u64, PASSES));
    vertices
}

#[cfg(test)]
mod tests {
    use super::*;

    fn graph(count: u32, joined: impl Fn(u32, u32) -> bool) -> Graph {
        let mut graph = Graph::default();
        for a in 0..count {
            graph.push(
                &(0..count)
                    .filter(|&b| a != b && (joined(a, b) || joined(b, a)))
                    .collect::<Vec<_>>(),
            );
        }
        graph
    }

    fn colors_used(graph: &Graph, planar: bool) -> u8 {
        let colors = color(graph, planar, &Control::new()).unwrap();
        for vertex in 0..graph.len() {
            assert!(graph.around(vertex).all(|other| colors[other] != colors[vertex]));
        }
        colors.iter().max().unwrap() + 1
    }

    #[test]
    fn known_graphs_get_their_chromatic_numbers() {
        let wheel = |rim: u32| graph(rim + 1, |a, b| a == rim || (b < rim && (a + 1) % rim == b));
        assert_eq!(colors_used(&wheel(8), true), 3);
        assert_eq!(colors_used(&wheel(7), true), 4);
        let icosahedron = graph(12, |a, b| match a {
            10 => b < 10 && b % 2 == 0,
            11 => b < 10 && b % 2 == 1,
            _ => (a + 1) % 10 == b || (a + 2) % 10 == b,
        });
        assert_eq!(colors_used(&icosahedron, true), 4);
        assert_eq!(colors_used(&graph(7, |_, _| true), false), 7);
    }
}
