//! The explorer's server, without a browser. `tests/outside` drives its page.

mod fields;
mod files;
mod previews;
mod saving;
mod server;

use serde_json::Value;

use crate::common::Explorer;

const LOGO: &str = include_str!("../../../samples/logo.svg");

fn preview(explorer: &Explorer, state: &str) -> Value {
    explorer.post("/preview?width=400&height=400", state).json()
}

#[track_caller]
fn assert_problem(preview: &Value, severity: &str, field: &str, phrase: &str) {
    let problems = &preview["problems"];
    let is_it = |problem: &Value| {
        problem["severity"] == severity
            && problem["field"].as_str().unwrap_or("") == field
            && problem["message"].as_str().unwrap().contains(phrase)
    };
    assert!(problems.as_array().unwrap().iter().any(is_it), "{phrase}: {problems}");
}
