//! Covers a region with dominoes. That is a matching of its light cells with its dark ones, so it
//! takes no search.

use super::Region;
use crate::control::Control;
use crate::error::Result;
use crate::tiling::Cell;

impl Region {
    /// Adds `dominoes` until all light cells are covered, and turns others aside to make room.
    /// `None` if that cannot be done.
    pub(super) fn complete_dominoes(
        &self,
        dominoes: &[Vec<Cell>],
        control: &Control,
    ) -> Result<Option<Vec<Vec<Cell>>>> {
        let index = |cell: Cell| self.extent.index_of(cell);
        let mut partner: Vec<Option<Cell>> = vec![None; self.extent.area() as usize];
        for domino in dominoes {
            (partner[index(domino[0])], partner[index(domino[1])]) =
                (Some(domino[1]), Some(domino[0]));
        }
        let light = || self.extent.cells().filter(|&cell| cell.parity() == 0 && self.is_free(cell));
        // For each dark cell, the start of the last walk that reached it, and the light cell that it came from.
        let mut reached: Vec<Option<(Cell, Cell)>> = vec![None; partner.len()];
        for start in light() {
            if partner[index(start)].is_some() {
                continue;
            }
            control.advance(index(start) as u64, self.extent.area())?;
            let (mut queue, mut next, mut end) = (vec![start], 0, None);
            while let (Some(&from), None) = (queue.get(next), end) {
                next += 1;
                for dark in from.neighbors().into_iter().filter(|&cell| self.is_free(cell)) {
                    if reached[index(dark)].is_none_or(|(walk, _)| walk != start) {
                        reached[index(dark)] = Some((start, from));
                        match partner[index(dark)] {
                            Some(light) => queue.push(light),
                            None => end = Some(dark),
                        }
                    }
                }
            }
            if end.is_none() {
                return Ok(None);
            }
            // Each domino on the way back moves over by one cell.
            while let Some((dark, (_, light))) =
                end.and_then(|dark| Some((dark, reached[index(dark)]?)))
            {
                partner[index(dark)] = Some(light);
                end = partner[index(light)].replace(dark);
            }
        }
        Ok(light().map(|cell| Some(vec![cell, partner[index(cell)]?])).collect())
    }
}
