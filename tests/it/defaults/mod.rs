//! What was typed is obeyed or refused, and all else gives way. `tests/library/rules.rs` crosses
//! the templates with the colors; these are the other cases.

mod colors;
mod defect;
mod jobs;
mod sizes;

use std::collections::HashMap;

use crate::common::pixels::Color;
use crate::common::{Dir, Pixels};

const POSTERS: [&str; 7] = [
    "poster",
    "poster-dark",
    "poster-full",
    "poster-relief",
    "poster-rounded",
    "poster-graded",
    "poster-stripes",
];
const SMALL: &str = "--paper 420x594px";
const RING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/ring.txt");

/// The file that `line` writes, which must get no warning.
#[track_caller]
pub fn drawn(dir: &Dir, line: &str, format: &str) -> Vec<u8> {
    let run = dir.run(&format!("{line} -o - --format {format}")).ok();
    assert!(!run.stderr.contains("warning"), "{line}: {}", run.stderr);
    run.stdout
}

#[track_caller]
fn pixels(line: &str) -> Pixels {
    Pixels::png(&drawn(&Dir::new(), line, "png"))
}

#[track_caller]
fn svg(line: &str) -> String {
    String::from_utf8(drawn(&Dir::new(), line, "svg")).unwrap()
}

/// The number of pixels of each color.
fn areas(pixels: &Pixels) -> HashMap<Color, usize> {
    let mut areas = HashMap::new();
    pixels.0.pixels().for_each(|pixel| *areas.entry(pixel.0).or_default() += 1);
    areas
}
