//! What both test suites share. None of it uses the library: it is the independent check.
#![allow(dead_code, unused_imports)]

pub mod command;
pub mod pixels;
mod rng;
pub mod tilings;

pub use command::{Dir, split};
pub use pixels::{Grid, Pixels};
pub use rng::Rng;
pub use tilings::{Matrix, textbook, textbook_window};

pub const SCHEMES: [&str; 7] =
    ["plain", "level", "orientation", "supertile", "distance", "nested", "shuffle"];
pub const CAPTION: &str = r"Müller & <Söhne> (50%) \ $x_1$";
