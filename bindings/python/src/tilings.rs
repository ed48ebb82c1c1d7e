//! Tilings, and verdicts on matrices.

use std::sync::Arc;

use pyo3::prelude::*;
use triomino::{Cell, Disk, Fault, Window};

use crate::diagnostics::{OrRaise, sentence, spelled};
use crate::interrupt::run;

/// A row and a column.
type Pair = (u32, u32);

fn pair(Cell { row, col }: Cell) -> Pair {
    (row, col)
}

#[pyclass(frozen, module = "triomino._native")]
pub struct Tiling {
    pub tiling: triomino::Tiling,
    /// It knows the files that the tiling was read from.
    pub disk: Arc<Disk>,
}

#[pymethods]
impl Tiling {
    #[getter]
    fn shape(&self) -> Pair {
        (self.tiling.rows(), self.tiling.cols())
    }

    #[getter]
    fn k(&self) -> Option<u32> {
        self.tiling.board().map(|board| board.k())
    }

    #[getter]
    fn defect(&self) -> Option<Pair> {
        self.tiling.defect().map(pair)
    }

    #[getter]
    fn holes(&self) -> Vec<Pair> {
        self.tiling.holes().map(pair).collect()
    }

    #[getter]
    fn piece_count(&self) -> u64 {
        self.tiling.piece_count()
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        spelled(self.tiling.notes())
    }

    /// The numbered matrix, row by row, as 64-bit integers in this machine's order of bytes.
    fn numbers(&self, py: Python<'_>, crop: Option<[u32; 4]>) -> PyResult<Vec<u8>> {
        let window =
            |[row, col, rows, cols]: [u32; 4]| Window::new(Cell::new(row, col), rows, cols);
        let (tiling, crop) = (self.tiling.clone(), crop.map(window).transpose().or_raise()?);
        run(py, move |control| {
            let numbers = tiling.numbers(crop)?.take_while(|_| !control.is_canceled());
            Ok(numbers.flat_map(i64::to_ne_bytes).collect())
        })
    }
}

#[pyclass(frozen, module = "triomino._native")]
pub struct Verdict {
    pub verdict: triomino::Verdict,
    pub disk: Arc<Disk>,
}

#[pymethods]
impl Verdict {
    #[getter]
    fn tiling(&self) -> Option<Tiling> {
        Some(Tiling { tiling: self.verdict.tiling()?.clone(), disk: self.disk.clone() })
    }

    #[getter]
    fn fault_count(&self) -> u64 {
        self.verdict.fault_count()
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        spelled(self.verdict.notes())
    }

    /// The kind, the cell and the message of the first `count` faults.
    fn faults(&self, py: Python<'_>, count: usize) -> PyResult<Vec<(String, Pair, String)>> {
        let verdict = self.verdict.clone();
        let parts = |fault: Fault| {
            (fault.kind().to_string(), pair(fault.cell()), sentence(fault.message()))
        };
        run(py, move |control| {
            Ok(verdict
                .faults()
                .take(count)
                .take_while(|_| !control.is_canceled())
                .map(parts)
                .collect())
        })
    }
}
