//! The tests of the library alone. They also run without the feature `cli`.

#[path = "../common/mod.rs"]
mod common;
mod drawing;

mod api;
mod counting;
mod diagnostics;
mod graphs;
mod layers;
mod requests;
mod rules;
mod vector;
mod worlds;

use drawing::{bytes, cells_of, options, picture, png};
