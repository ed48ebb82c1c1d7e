//! The rotations and mirrorings of a board, and the tilings that they leave as they are.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::sweep::{Ground, Placed, Sweep};
use crate::control::Control;
use crate::error::Result;
use crate::tiling::Cell;
use crate::tiling::tiles::cells_from;

/// Its three bits say whether to swap rows with columns, to flip the rows, and to flip the columns.
#[derive(Debug, Clone, Copy)]
pub(super) struct Symmetry(u8);

/// One bit for each cell that is covered, and then for each line that has been crossed.
type Marks = Vec<u64>;

fn has(marks: &[u64], bit: usize) -> bool {
    marks[bit / 64] >> (bit % 64) & 1 == 1
}

/// It returns whether the bit was clear.
fn mark(marks: &mut [u64], bit: usize) -> bool {
    let was_clear = !has(marks, bit);
    marks[bit / 64] |= 1 << (bit % 64);
    was_clear
}

impl Sweep {
    /// Those that keep the board and its holes, besides the identity.
    pub(super) fn symmetries(&self) -> Vec<Symmetry> {
        let is_square = self.extent.rows == self.extent.cols;
        let keeps_board = |&symmetry: &Symmetry| {
            let ground = |cell: Cell| self.ground[self.extent.index_of(cell)];
            self.extent.cells().all(|cell| ground(self.moved(cell, symmetry)) == ground(cell))
        };
        (1..if is_square { 8 } else { 4 }).map(Symmetry).filter(keeps_board).collect()
    }

    fn moved(&self, Cell { row, col }: Cell, Symmetry(bits): Symmetry) -> Cell {
        let (row, col) = if bits & 4 == 0 { (row, col) } else { (col, row) };
        let last = self.extent.last();
        Cell::new(
            if bits & 2 == 0 { row } else { last.row - row },
            if bits & 1 == 0 { col } else { last.col - col },
        )
    }

    fn image(&self, piece: Placed, symmetry: Symmetry) -> Placed {
        let mut cells = [Cell::default(); 3];
        let cells = &mut cells[..self.rotations[piece.rotation].len()];
        for (moved, cell) in cells.iter_mut().zip(self.cells_of(piece)) {
            *moved = self.moved(cell, symmetry);
        }
        cells.sort_unstable();
        let is_it = |&rotation: &_| cells_from(cells[0], rotation).eq(cells.iter().copied());
        let rotation =
            self.rotations.iter().position(is_it).expect("a tile comes in all rotations");
        Placed { first: self.extent.index_of(cells[0]), rotation }
    }

    /// Whether none of `symmetries` turns `tiling` into one that comes before it.
    pub(super) fn is_first_of_class(&self, tiling: &[Placed], symmetries: &[Symmetry]) -> bool {
        symmetries.iter().all(|&symmetry| {
            let mut image: Vec<Placed> =
                tiling.iter().map(|&piece| self.image(piece, symmetry)).collect();
            image.sort_unstable();
            *tiling <= *image
        })
    }

    /// The classes among all its tilings, of which there are `total`. By Burnside's lemma, that is the
    /// mean number that a symmetry keeps.
    pub(super) fn count_classes(&self, total: BigUint, control: &Control) -> Result<BigUint> {
        if total == BigUint::ZERO {
            return Ok(total);
        }
        let (symmetries, mut sum) = (self.symmetries(), total);
        for &symmetry in &symmetries {
            sum += self.count_kept_by(symmetry, control)?;
        }
        Ok(sum / (symmetries.len() as u64 + 1))
    }

    /// The sweep again, but each piece is laid together with its images.
    fn count_kept_by(&self, symmetry: Symmetry, control: &Control) -> Result<BigUint> {
        let (rows, cols) = (self.extent.rows as usize, self.extent.cols as usize);
        let [row_lines, column_lines] = [self.len(), self.len() + rows];
        let nothing: Marks = vec![0; (column_lines + cols).div_ceil(64)];
        let mut ways: HashMap<Marks, BigUint> = HashMap::default();
        ways.insert(nothing.clone(), 1u8.into());
        for index in 0..self.len() {
            control.advance(index as u64, self.len() as u64)?;
            if self.needs_crossing(index) {
                ways.retain(|marks, _| has(marks, row_lines + index / cols));
            }
            if self.ground[index] != Ground::Free {
                continue;
            }
            let orbit = |piece: Placed| self.orbit(piece, symmetry, nothing.clone());
            let orbits: Vec<[Marks; 2]> = self.pieces_from(index).filter_map(orbit).collect();
            let uncovered: Vec<(Marks, BigUint)> =
                ways.extract_if(|marks, _| !has(marks, index)).collect();
            for (marks, count) in uncovered {
                control.check()?;
                let fits =
                    |[cells, _]: &&[Marks; 2]| cells.iter().zip(&marks).all(|(a, b)| a & b == 0);
                for [_, added] in orbits.iter().filter(fits) {
                    let joined: Marks = added.iter().zip(&marks).map(|(a, b)| a | b).collect();
                    *ways.entry(joined).or_default() += &count;
                }
            }
        }
        let is_valid = |marks: &Marks| {
            !self.is_fault_free || (1..cols).all(|col| has(marks, column_lines + col))
        };
        Ok(ways.into_iter().filter(|(marks, _)| is_valid(marks)).map(|(_, count)| count).sum())
    }

    /// The cells of `piece` and its images, and the same with the lines that they cross; `None` if they overlap.
    fn orbit(&self, piece: Placed, symmetry: Symmetry, nothing: Marks) -> Option<[Marks; 2]> {
        let (mut cells, mut all) = (nothing.clone(), nothing);
        let next =
            |&last: &Placed| Some(self.image(last, symmetry)).filter(|&image| image != piece);
        for image in std::iter::successors(Some(piece), next) {
            for cell in self.cells_of(image).map(|cell| self.extent.index_of(cell)) {
                mark(&mut all, cell);
                mark(&mut cells, cell).then_some(())?;
            }
            let starts = [self.len(), self.len() + self.extent.rows as usize];
            for (start, lines) in starts.into_iter().zip(self.lines_crossed_by(image)) {
                for line in lines.filter(|_| self.is_fault_free) {
                    mark(&mut all, start + line as usize);
                }
            }
        }
        Some([cells, all])
    }
}
