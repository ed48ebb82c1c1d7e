//! What a check of a matrix found.

use std::io::Read;

use super::{Found, ReadOptions};
use crate::error::Result;
use crate::note::Note;
use crate::tiling::{Fault, Origin, Tiling};

/// Whether a matrix is a tiling, and if not, why not. [`Tiling::check`] makes one.
///
/// ```
/// use triomino::{Cell, FaultKind, ReadOptions, Tiling};
///
/// let verdict = Tiling::check("1 1 1\n2 2 3\n2 3 3\n".as_bytes(), &ReadOptions::new())?;
/// assert!(verdict.tiling().is_none());
/// let fault = verdict.faults().next().unwrap();
/// assert_eq!((fault.kind(), fault.cell()), (FaultKind::StraightTriomino, Cell::new(0, 0)));
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Verdict {
    /// It may have faults.
    pub(crate) as_read: Tiling,
    /// The line of the input on which the board starts.
    pub(crate) line: usize,
    /// How the faults' messages count rows and columns.
    origin: Origin,
}

impl Verdict {
    /// The verdict on each board of `input`, or on the one that `options` name.
    pub(crate) fn on_all(mut input: impl Read, options: &ReadOptions) -> Result<Vec<Self>> {
        let verdict = |Found { matrix, line, notes }| Self {
            as_read: Tiling::of_matrix(matrix, notes),
            line,
            origin: options.origin,
        };
        Ok(super::boards(&mut input, options)?.into_iter().map(verdict).collect())
    }

    /// The place of the verdict that stands for all: the first with faults, or else the last.
    pub(crate) fn decisive(verdicts: &[Self]) -> usize {
        verdicts.iter().position(|verdict| verdict.tiling().is_none()).unwrap_or(verdicts.len() - 1)
    }

    /// The tiling, if the matrix has no fault.
    pub fn tiling(&self) -> Option<&Tiling> {
        (self.fault_count() == 0).then_some(&self.as_read)
    }

    /// The number of faults.
    pub fn fault_count(&self) -> u64 {
        self.as_read.matrix().map_or(0, |matrix| matrix.fault_count() as u64)
    }

    /// The faults: ragged rows first, since they cause others, and then the rest in reading order.
    /// There may be millions, so each is made when it is asked for.
    pub fn faults(&self) -> impl Iterator<Item = Fault> + '_ {
        self.as_read.matrix().into_iter().flat_map(|matrix| matrix.faults(self.origin))
    }

    /// What the reader skipped or inferred, such as a title line above the matrix.
    pub fn notes(&self) -> &[Note] {
        self.as_read.notes()
    }
}
