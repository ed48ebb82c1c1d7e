//! Errors as exceptions, and every message in Python's spelling of the options.

use std::io;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use triomino::{Diagnostic, DiagnosticKind, Error, ErrorKind, Message};

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(&error))
    }
}

fn exception(error: &Error) -> PyErr {
    let message = [spelled(error.diagnostics()), spelled(error.notes())].concat().join("\n");
    let class = match (error.kind(), error.io_kind()) {
        // This picks the subclass of `OSError`, such as `FileNotFoundError`.
        (_, Some(kind)) => return io::Error::new(kind, message).into(),
        (ErrorKind::Io, None) => return io::Error::other(message).into(),
        (ErrorKind::Canceled, _) => return PyKeyboardInterrupt::new_err(message),
        (ErrorKind::Untileable, _) => "NoTilingError",
        (ErrorKind::Faulty, _) => "FaultyTilingError",
        _ => "OptionError",
    };
    let at_fault = error.diagnostics().iter().filter_map(Diagnostic::option);
    refusal(class, message, at_fault.map(keyword).collect())
}

/// An exception of a `class` in `_errors.py`.
pub fn refusal(class: &str, message: String, options: Vec<String>) -> PyErr {
    Python::attach(|py| {
        let errors = py.import("triomino._errors");
        let made = errors.and_then(|errors| errors.getattr(class)?.call1((message, options)));
        made.map_or_else(|failure| failure, PyErr::from_value)
    })
}

/// Options are keyword arguments, unless the problem lies in a file, where they are keys.
pub fn spelled<K: DiagnosticKind>(diagnostics: &[Diagnostic<K>]) -> Vec<String> {
    let spell = |diagnostic: &Diagnostic<K>| match diagnostic.line() {
        Some(_) => diagnostic.to_string(),
        None => diagnostic.spelled(as_argument),
    };
    diagnostics.iter().map(spell).collect()
}

pub fn sentence(message: &Message) -> String {
    message.spelled(as_argument)
}

fn keyword(option: &str) -> String {
    match option {
        "from" => "tiling".to_owned(),
        "hole" => "holes".to_owned(),
        _ => option.replace('-', "_"),
    }
}

fn as_argument(option: &str, value: Option<&str>) -> String {
    let name = keyword(option);
    match value {
        None => format!("`{name}`"),
        Some("true") => format!("`{name}=True`"),
        Some("false") => format!("`{name}=False`"),
        Some(number) if number.parse::<u64>().is_ok() => format!("`{name}={number}`"),
        Some(text) => format!("`{name}={}`", serde_json::Value::from(text)),
    }
}
