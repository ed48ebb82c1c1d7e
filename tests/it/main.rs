//! The tests that need nothing but Rust.

#[path = "../common/mod.rs"]
mod common;

mod animate;
mod archives;
mod arguments;
mod boards;
mod brand;
mod check;
mod color;
mod comparisons;
mod explore;
mod figure_files;
mod files;
mod formats;
mod gallery;
mod graded;
mod graphs;
mod habits;
mod inks;
mod layers;
mod library;
mod line_art;
mod lines;
mod math;
mod messages;
mod posters;
mod printers;
mod random;
mod random_galleries;
mod raster;
mod reading;
mod rectangle_galleries;
mod reference;
mod repair;
mod roles;
mod several;
mod sheets;
mod split;
mod steps;
mod stored;
mod styles;
mod templates;
mod text;
mod tiler;
mod vector;
mod verdicts;

use triomino::{Board, Cell, Format, Options, Picture};

/// Options from `key=value` words; a bare key is a switch.
fn options(words: &str) -> Options {
    common::split(words).iter().fold(Options::new(), |options, word| {
        let (key, value) = word.split_once('=').unwrap_or((word, "true"));
        options.set(key, value).unwrap()
    })
}

fn picture(k: u32, defect: (u32, u32), words: &str) -> Picture {
    Picture::new(Board::new(k, Cell::new(defect.0, defect.1)).unwrap(), &options(words)).unwrap()
}

fn bytes(picture: &Picture, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write(format, &mut bytes).unwrap();
    bytes
}

/// The decoded PNG.
fn png(k: u32, defect: (u32, u32), words: &str) -> common::Pixels {
    common::Pixels::png(&bytes(&picture(k, defect, words), Format::Png))
}

/// The grid of a picture without a margin.
fn cells_of(cell: u32) -> common::Grid {
    common::Grid { x: 0.0, y: 0.0, cell: cell.into() }
}
