//! The native part of the Python package. It takes requests as JSON, and `python/triomino` gives
//! that a Python face. `_native.pyi` there has its types.

mod diagnostics;
mod interrupt;
mod pictures;
mod request;
mod tilings;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;
    use triomino::binding;

    use crate::diagnostics::OrRaise;
    #[pymodule_export]
    use crate::{
        pictures::{Animation, Picture},
        request::Request,
        tilings::{Tiling, Verdict},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const OUTSIDE: i64 = triomino::Tiling::OUTSIDE;
    #[pymodule_export]
    const BARE: i64 = triomino::Tiling::BARE;

    /// The table of drawing options, as JSON.
    #[pyfunction]
    fn drawing_options() -> String {
        serde_json::json!(binding::drawing_options()).to_string()
    }

    /// All that a request for that job may set.
    #[pyfunction]
    fn keys(job: &str) -> PyResult<Vec<&'static str>> {
        job.parse().map(binding::keys).or_raise()
    }

    /// Runs the `triomino` command, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| triomino::__main(&arguments))
    }
}
