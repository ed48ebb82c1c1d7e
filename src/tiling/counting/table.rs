//! For each cell and each state, the ways to finish a tiling. They give the tiling that has a
//! number, and the counts for all defects at once.

use num_bigint::BigUint;

use super::layer::{Layer, Stepper};
use super::residues::{Moduli, sum_of_products};
use super::sweep::{Ground, Move, Placed, Sweep};
use crate::control::Control;
use crate::error::Result;

/// A table of up to this many bytes is held whole. Of a larger one, only some layers are, and those
/// between them are worked out again.
const WHOLE_BYTES: u64 = 1 << 26;

#[derive(Debug)]
pub(super) struct Table {
    pub sweep: Sweep,
    moduli: Moduli,
    /// The layer before every `stride`th cell, and that after the last.
    kept: Vec<Layer>,
    stride: usize,
    pub total: BigUint,
}

impl Table {
    /// The stride, and the most bytes that the work takes. A table that `must_be_whole` can be listed.
    pub(super) fn forecast(sweep: &Sweep, must_be_whole: bool) -> (usize, u64) {
        Self::forecast_for(Moduli::count_for(sweep.most_bits()), sweep, must_be_whole)
    }

    /// The same with that many moduli.
    pub(super) fn forecast_for(moduli: usize, sweep: &Sweep, must_be_whole: bool) -> (usize, u64) {
        let layer = (8 * moduli as u64).saturating_mul(2u64.saturating_pow(sweep.state_bits()));
        let is_whole = must_be_whole || layer.saturating_mul(sweep.len() as u64) <= WHOLE_BYTES;
        let stride = if is_whole { 1 } else { sweep.len().isqrt() };
        // Two more go forward.
        (stride, layer.saturating_mul((sweep.len().div_ceil(stride) + stride + 2) as u64))
    }

    pub(super) fn new(sweep: Sweep, stride: usize, control: &Control) -> Result<Self> {
        Self::with_moduli(Moduli::for_bits(sweep.most_bits()), sweep, stride, control)
    }

    fn with_moduli(moduli: Moduli, sweep: Sweep, stride: usize, control: &Control) -> Result<Self> {
        let stepper =
            Stepper { sweep: &sweep, moduli: &moduli.list, threads: control.thread_count() };
        let (mut after, mut before) = (stepper.only(sweep.last_state())?, stepper.empty()?);
        let mut kept = vec![after.clone()];
        for index in (0..sweep.len()).rev() {
            control.advance((sweep.len() - index) as u64, sweep.len() as u64)?;
            stepper.step_back(index, &after, &mut before);
            std::mem::swap(&mut after, &mut before);
            if index % stride == 0 {
                kept.push(stepper.empty()?);
                kept.last_mut().expect("it was just added").copy_from_slice(&after);
            }
        }
        kept.reverse();
        let total = moduli.number(after.iter().copied().step_by(stepper.state_count()));
        Ok(Self { sweep, moduli, kept, stride, total })
    }

    fn stepper(&self, control: &Control) -> Stepper<'_> {
        // Asking for the number of cores takes longer than walking a small table.
        let threads = if self.stride == 1 { 1 } else { control.thread_count() };
        Stepper { sweep: &self.sweep, moduli: &self.moduli.list, threads }
    }

    fn remainders<'a>(
        &self,
        layer: &'a [u64],
        state: usize,
    ) -> impl Iterator<Item = u64> + use<'a> {
        layer[state..].iter().copied().step_by(1 << self.sweep.state_bits())
    }

    /// Calls `visit` for each cell in order, with the layer after it.
    fn walk(&self, control: &Control, mut visit: impl FnMut(usize, &[u64])) -> Result<()> {
        let (stepper, len) = (self.stepper(control), self.sweep.len());
        let mut between: Vec<Layer> =
            (1..self.stride).map(|_| stepper.empty()).collect::<Result<_>>()?;
        for (start, last_layer) in (0..len).step_by(self.stride).zip(&self.kept[1..]) {
            let between = &mut between[..self.stride.min(len - start) - 1];
            for offset in (0..between.len()).rev() {
                control.check()?;
                let (own, later) = between[offset..].split_first_mut().expect("it is in range");
                stepper.step_back(start + offset + 1, later.first().unwrap_or(last_layer), own);
            }
            for (index, layer) in (start..).zip(between.iter().chain([last_layer])) {
                visit(index, layer);
                control.advance(index as u64 + 1, len as u64)?;
            }
        }
        Ok(())
    }

    /// The tilings that have these `ranks`: as many others come before each. All are under the total.
    pub(super) fn tilings(&self, ranks: &[BigUint], control: &Control) -> Result<Vec<Vec<Placed>>> {
        let mut paths: Vec<(usize, BigUint, Vec<Placed>)> =
            ranks.iter().map(|rank| (0, rank.clone(), Vec::new())).collect();
        self.walk(control, |index, layer| {
            let moves = self.sweep.moves(index);
            for (state, rank, pieces) in &mut paths {
                let mut choices = self.sweep.choices(&moves, *state).peekable();
                while let Some((piece, next)) = choices.next() {
                    if choices.peek().is_some() {
                        let ways = self.moduli.number(self.remainders(layer, next));
                        if *rank >= ways {
                            *rank -= ways;
                            continue;
                        }
                    }
                    pieces.extend(piece);
                    *state = next;
                    break;
                }
            }
        })?;
        Ok(paths.into_iter().map(|(.., pieces)| pieces).collect())
    }

    /// Calls `visit` with each tiling, in order. The table must be whole.
    pub(super) fn list(&self, mut visit: impl FnMut(&[Placed]) -> Result<()>) -> Result<()> {
        let moves: Vec<Vec<Move>> =
            (0..self.sweep.len()).map(|index| self.sweep.moves(index)).collect();
        let live_choices = |index: usize, state: usize| {
            let is_live = move |&(_, next): &(Option<Placed>, usize)| {
                self.remainders(&self.kept[index + 1], next).any(|ways| ways != 0)
            };
            self.sweep.choices(&moves[index], state).filter(is_live)
        };
        // For each cell so far, the choices that are left, and how many pieces came before it.
        let (mut open, mut pieces) = (vec![(live_choices(0, 0), 0)], Vec::new());
        while let Some((choices, earlier)) = open.last_mut() {
            pieces.truncate(*earlier);
            let Some((piece, next)) = choices.next() else {
                open.pop();
                continue;
            };
            pieces.extend(piece);
            if open.len() == moves.len() {
                visit(&pieces)?;
            } else {
                open.push((live_choices(open.len(), next), pieces.len()));
            }
        }
        Ok(())
    }

    /// For each cell, the tilings of the board without it. One modulus at a time saves memory.
    pub(super) fn count_for_each_defect(sweep: &Sweep, control: &Control) -> Result<Vec<BigUint>> {
        let (moduli, stride) =
            (Moduli::for_bits(sweep.most_bits()), Self::forecast_for(1, sweep, false).0);
        let (mut by_modulus, passes) = (Vec::new(), 2 * moduli.list.len() as u64);
        for (pass, &modulus) in (0..).step_by(2).zip(&moduli.list) {
            let (backward, forward) = (control.part(pass, passes), control.part(pass + 1, passes));
            let table = Self::with_moduli(Moduli::only(modulus), sweep.clone(), stride, &backward)?;
            by_modulus.push(table.remainders_for_each_defect(&forward)?);
        }
        let count = |index: usize| moduli.number(by_modulus.iter().map(|all| all[index]));
        Ok((0..sweep.len()).map(count).collect())
    }

    /// Of a table with one modulus: the ways to reach each cell uncovered, times those to go on.
    fn remainders_for_each_defect(&self, control: &Control) -> Result<Vec<u64>> {
        let (stepper, sweep) = (self.stepper(control), &self.sweep);
        let (mut reaching, mut next) = (stepper.only(0)?, stepper.empty()?);
        let mut remainders = Vec::new();
        self.walk(control, |index, finishing| {
            let uncovered = (0..stepper.state_count()).step_by(2);
            let pairs = uncovered.map(|state| (reaching[state], finishing[sweep.advanced(state)]));
            let is_free = sweep.ground[index] == Ground::Free;
            remainders.push(if is_free { sum_of_products(pairs, stepper.moduli[0]) } else { 0 });
            stepper.step_forward(index, &reaching, &mut next);
            std::mem::swap(&mut reaching, &mut next);
        })?;
        Ok(remainders)
    }
}
