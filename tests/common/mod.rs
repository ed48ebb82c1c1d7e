//! What both test suites share. None of it uses the library: it is the independent check.
#![allow(dead_code, unused_imports)]

pub mod all_tilings;
pub mod command;
pub mod explorer;
pub mod graded;
pub mod logos;
pub mod photos;
pub mod pixels;
pub mod profile;
pub mod regions;
mod rng;
pub mod solver;
pub mod tilings;
pub mod zip;

pub use command::{Dir, split};
pub use explorer::Explorer;
pub use pixels::{Grid, Pixels};
pub use rng::Rng;
pub use tilings::{Matrix, textbook, textbook_window};

pub const SCHEMES: [&str; 7] =
    ["plain", "level", "orientation", "supertile", "distance", "nested", "shuffle"];
pub const CAPTION: &str = r"Müller & <Söhne> (50%) \ $x_1$";

pub fn sample_input(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/inputs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The name and the path of each sample figure.
pub fn sample_figures() -> Vec<(String, String)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/figures");
    let names = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut samples: Vec<_> = names
        .filter_map(|name| {
            Some((name.strip_suffix(".toml")?.to_owned(), format!("{folder}/{name}")))
        })
        .collect();
    samples.sort();
    assert!(samples.len() >= 12);
    samples
}
