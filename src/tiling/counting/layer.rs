//! A number for each state at one cell of the sweep, and the steps to the cells beside it.

use std::thread;

use super::residues::plus;
use super::sweep::{Move, Sweep};
use crate::error::{Error, Result};
use crate::words::bytes;

/// This many states are worked out together, while they stay in the processor's nearest cache.
const CHUNK_STATES: usize = 1 << 11;
/// A thread is worth starting for this many.
const STATES_A_THREAD: usize = 1 << 17;

/// The remainders of all states by the first modulus, then those by the second, and so on.
pub(super) type Layer = Vec<u64>;

/// A sweep, and the moduli that its layers have.
#[derive(Clone, Copy)]
pub(super) struct Stepper<'a> {
    pub sweep: &'a Sweep,
    pub moduli: &'a [u64],
    pub threads: usize,
}

impl Stepper<'_> {
    pub(super) fn state_count(self) -> usize {
        1 << self.sweep.state_bits()
    }

    /// All zeros.
    pub(super) fn empty(self) -> Result<Layer> {
        let (mut layer, len) = (Layer::new(), self.moduli.len() * self.state_count());
        layer.try_reserve_exact(len).map_err(|_| {
            Error::limit(format!(
                "counting needs another {} of memory, and there is not so much; choose a narrower board",
                bytes(8 * len as u64)
            ))
        })?;
        layer.resize(len, 0);
        Ok(layer)
    }

    /// 1 for that state, and 0 for all others.
    pub(super) fn only(self, state: usize) -> Result<Layer> {
        let mut layer = self.empty()?;
        layer[state..].iter_mut().step_by(self.state_count()).for_each(|number| *number = 1);
        Ok(layer)
    }

    /// From the ways to finish a tiling `after` the cell at `index`, those `before` it.
    pub(super) fn step_back(self, index: usize, after: &[u64], before: &mut [u64]) {
        let moves = self.sweep.moves(index);
        let chunk = CHUNK_STATES.min(1 << self.sweep.ahead_bits);
        let fill = |start: usize, part: &mut [u64]| {
            for (start, chunk) in (start..).step_by(chunk).zip(part.chunks_mut(chunk)) {
                self.fill_chunk(start, chunk, after, &moves);
            }
        };
        let threads = self.threads.min(before.len() / STATES_A_THREAD);
        if threads <= 1 {
            fill(0, before);
        } else {
            let share = before.len().div_ceil(threads).next_multiple_of(chunk);
            thread::scope(|scope| {
                for (start, part) in (0..).step_by(share).zip(before.chunks_mut(share)) {
                    scope.spawn(move || fill(start, part));
                }
            });
        }
        self.forbid_fault(index, before);
    }

    /// The states from `start` on. They come in pairs, of which the second has the cell covered.
    fn fill_chunk(self, start: usize, chunk: &mut [u64], after: &[u64], moves: &[Move]) {
        let modulus = self.moduli[start >> self.sweep.state_bits()];
        let (pairs, _) = chunk.as_chunks_mut::<2>();
        let (count, next) = (pairs.len(), self.sweep.advanced(start));
        for (pair, &ways) in pairs.iter_mut().zip(&after[next..]) {
            *pair = [0, ways];
        }
        for way in moves.iter().filter(|way| next & way.ahead == 0) {
            // The bits of the move that differ from state to state within the chunk.
            let near = way.ahead & (count - 1);
            let ways = &after[next | (way.ahead - near) | way.crossed..][..count];
            let mut at = 0;
            while at < count {
                pairs[at][0] = plus(pairs[at][0], ways[at | near], modulus);
                // The next number that has none of those bits.
                at = (at | near).wrapping_add(1) & !near;
            }
        }
    }

    /// From the ways to reach each state `before` the cell at `index`, those `after` it.
    pub(super) fn step_forward(self, index: usize, before: &[u64], after: &mut [u64]) {
        let moves = self.sweep.moves(index);
        after.fill(0);
        let count = self.state_count();
        for ((before, after), &modulus) in
            before.chunks(count).zip(after.chunks_mut(count)).zip(self.moduli)
        {
            for (state, &ways) in before.iter().enumerate().filter(|&(_, &ways)| ways != 0) {
                self.sweep.choices(&moves, state).for_each(|(_, next)| {
                    after[next] = plus(after[next], ways, modulus);
                });
            }
        }
        if index + 1 < self.sweep.len() {
            self.forbid_fault(index + 1, after);
        }
    }

    /// Drops the states in which nothing reaches into the row that begins at `index`.
    fn forbid_fault(self, index: usize, layer: &mut [u64]) {
        if self.sweep.needs_crossing(index) {
            layer.iter_mut().step_by(1 << self.sweep.ahead_bits).for_each(|ways| *ways = 0);
        }
    }
}
