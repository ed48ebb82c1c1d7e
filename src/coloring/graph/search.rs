//! A bounded backtracking search for three colors.

use super::{Graph, NONE};

/// Assignments allowed for each vertex, and on top of those for any graph. A small graph is thus
/// searched through, and a large one costs linear time.
const STEPS_A_VERTEX: usize = 4;
const SPARE_STEPS: usize = 100_000;

struct Search<'a> {
    graph: &'a Graph,
    colors: Vec<u8>,
    in_core: Vec<bool>,
    /// The vertices that have colors, in the order in which they got them.
    trail: Vec<u32>,
    steps_left: usize,
}

/// A free choice, to come back to.
struct Choice {
    vertex: usize,
    untried: u32,
    trail: usize,
    /// Where the hunts for the next vertex had got to, along the trail and along the core.
    cursors: (usize, usize),
}

/// Only the first `core` vertices of `order` are searched: each later one has at most two earlier
/// neighbors, so a color is always left for it.
pub(super) fn three_colors(graph: &Graph, order: &[u32], core: usize) -> Option<Vec<u8>> {
    let mut search = Search {
        graph,
        colors: vec![NONE; graph.len()],
        in_core: vec![false; graph.len()],
        trail: Vec::new(),
        steps_left: STEPS_A_VERTEX * core + SPARE_STEPS,
    };
    for &vertex in &order[..core] {
        search.in_core[vertex as usize] = true;
    }
    search.run(&order[..core])?;
    for &vertex in &order[core..] {
        search.colors[vertex as usize] = search.free(vertex as usize).trailing_zeros() as u8;
    }
    Some(search.colors)
}

impl Search<'_> {
    fn free(&self, vertex: usize) -> u32 {
        0b111 & !self.graph.colors_around(vertex, &self.colors)
    }

    fn is_open(&self, vertex: usize) -> bool {
        self.in_core[vertex] && self.colors[vertex] == NONE
    }

    fn run(&mut self, core: &[u32]) -> Option<()> {
        let (mut choices, mut cursors) = (Vec::<Choice>::new(), (0, 0));
        while let Some(vertex) = self.next_vertex(core, &mut cursors) {
            let untried = self.free(vertex);
            // A vertex with no colored neighbor starts a component, which no earlier choice
            // affects, and in which the colors are interchangeable.
            if untried == 0b111 {
                choices.clear();
            }
            choices.push(Choice {
                vertex,
                untried: if untried == 0b111 { 1 } else { untried },
                trail: self.trail.len(),
                cursors,
            });
            loop {
                let choice = choices.last_mut()?;
                for vertex in self.trail.drain(choice.trail..) {
                    self.colors[vertex as usize] = NONE;
                }
                cursors = choice.cursors;
                if choice.untried == 0 {
                    choices.pop();
                    continue;
                }
                let color = choice.untried.trailing_zeros();
                choice.untried &= choice.untried - 1;
                if self.assign(choice.vertex, color)? {
                    break;
                }
            }
        }
        Some(())
    }

    /// An open neighbor of the earliest colored vertex that has one, which keeps the front
    /// compact; or else the next open vertex of the core.
    fn next_vertex(&self, core: &[u32], (on_trail, on_core): &mut (usize, usize)) -> Option<usize> {
        while let Some(&colored) = self.trail.get(*on_trail) {
            if let Some(open) =
                self.graph.around(colored as usize).find(|&other| self.is_open(other))
            {
                return Some(open);
            }
            *on_trail += 1;
        }
        *on_core += core[*on_core..].iter().position(|&vertex| self.is_open(vertex as usize))?;
        Some(core[*on_core] as usize)
    }

    /// Colors `vertex` and all that this forces. `false` on a conflict, `None` when out of steps.
    fn assign(&mut self, vertex: usize, color: u32) -> Option<bool> {
        let mut next = self.trail.len();
        self.colors[vertex] = color as u8;
        self.trail.push(vertex as u32);
        while let Some(&colored) = self.trail.get(next) {
            next += 1;
            self.steps_left = self.steps_left.checked_sub(1)?;
            for other in self.graph.around(colored as usize) {
                if !self.is_open(other) {
                    continue;
                }
                let free = self.free(other);
                if free == 0 {
                    return Some(false);
                }
                if free.is_power_of_two() {
                    self.colors[other] = free.trailing_zeros() as u8;
                    self.trail.push(other as u32);
                }
            }
        }
        Some(true)
    }
}
