//! Python against a subprocess, and Typst against an empty document.
//! `bindings/python/bench.py` times both.

use std::path::Path;
use std::process::Command;

use crate::common::command::TRIOMINO;
use crate::measure::Track;

pub fn run(_: &Track) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut script = Command::new(root.join("target/python/bin/python"));
    match script.arg(root.join("bindings/python/bench.py")).arg(TRIOMINO).status() {
        Ok(status) => assert!(status.success(), "bindings/python/bench.py failed"),
        Err(_) => println!("Not run: `bindings/test` builds what it needs."),
    }
}
