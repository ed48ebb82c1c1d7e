//! Greedy coloring that frees a color, when none is left, by swapping two colors along chains.

use super::{Graph, NONE};
use crate::random;

/// The longest chains tried, in turn. Short ones nearly always do, and keep the time linear.
const CHAIN_BOUNDS: [usize; 3] = [16, 256, 4096];
/// How often the neighborhood is stirred by a random swap before another color is taken.
const STIRS: u64 = 64;

struct Chains<'a> {
    graph: &'a Graph,
    colors: Vec<u8>,
    chain: Vec<u32>,
    in_chain: Vec<bool>,
}

/// `order` is smallest-last.
pub(super) fn color(graph: &Graph, order: &[u32], planar: bool) -> Vec<u8> {
    let mut chains = Chains {
        graph,
        colors: vec![NONE; graph.len()],
        chain: Vec::new(),
        in_chain: vec![false; graph.len()],
    };
    let mut count = 4;
    for vertex in order.iter().map(|&vertex| vertex as usize) {
        let free =
            |chains: &Chains<'_>| graph.colors_around(vertex, &chains.colors).trailing_ones() as u8;
        if free(&chains) >= count && !chains.make_room(vertex, count) {
            if planar && count == 5 {
                // Heawood's argument: with at most five colored neighbors in the plane, some
                // chain keeps two of them apart, however long it is.
                chains.free_any(vertex, count, usize::MAX);
            }
            count = count.max(free(&chains) + 1);
        }
        chains.colors[vertex] = free(&chains);
    }
    chains.colors
}

impl Chains<'_> {
    /// Tries to leave one of `count` colors free for `vertex`.
    fn make_room(&mut self, vertex: usize, count: u8) -> bool {
        for stir in 0..STIRS {
            if CHAIN_BOUNDS.iter().any(|&bound| self.free_any(vertex, count, bound)) {
                return true;
            }
            let draw = |index: u64, bound: usize| {
                random::below(vertex as u64, 2 * stir + index, bound as u64) as usize
            };
            let start = self.graph.around(vertex).nth(draw(0, self.graph.around(vertex).len()));
            if let Some(start) = start.filter(|&start| self.colors[start] != NONE) {
                let pair = [
                    self.colors[start],
                    (self.colors[start] + 1 + draw(1, usize::from(count) - 1) as u8) % count,
                ];
                self.swap(&[start], pair, CHAIN_BOUNDS[2], &[]);
            }
            if self.graph.colors_around(vertex, &self.colors).trailing_ones() < count.into() {
                return true;
            }
        }
        false
    }

    fn free_any(&mut self, vertex: usize, count: u8, bound: usize) -> bool {
        let mut pairs =
            (0..count).flat_map(|a| (0..count).filter(move |&b| b != a).map(move |b| [a, b]));
        pairs.any(|pair| {
            let [starts, stops] = pair.map(|color| {
                self.graph
                    .around(vertex)
                    .filter(|&other| self.colors[other] == color)
                    .collect::<Vec<_>>()
            });
            self.swap(&starts, pair, bound, &stops)
        })
    }

    /// Swaps the two colors on all that they connect to `starts`, unless that reaches one of
    /// `stops` or is more than `bound` vertices.
    fn swap(&mut self, starts: &[usize], [a, b]: [u8; 2], bound: usize, stops: &[usize]) -> bool {
        for &start in starts {
            self.in_chain[start] = true;
            self.chain.push(start as u32);
        }
        let mut next = 0;
        while let Some(&vertex) = self
            .chain
            .get(next)
            .filter(|&&vertex| next < bound && !stops.contains(&(vertex as usize)))
        {
            next += 1;
            for other in self.graph.around(vertex as usize) {
                if (self.colors[other] == a || self.colors[other] == b)
                    && !std::mem::replace(&mut self.in_chain[other], true)
                {
                    self.chain.push(other as u32);
                }
            }
        }
        let closed = next == self.chain.len();
        for vertex in self.chain.drain(..) {
            self.in_chain[vertex as usize] = false;
            if closed {
                self.colors[vertex as usize] ^= a ^ b;
            }
        }
        closed
    }
}
