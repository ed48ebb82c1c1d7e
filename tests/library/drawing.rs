//! Draws through the library, for both suites that do.

use crate::common;
use triomino::{Board, Cell, Format, Options, Picture};

/// Options from `key=value` words; a bare key is a switch.
pub fn options(words: &str) -> Options {
    common::split(words).iter().fold(Options::new(), |options, word| {
        let (key, value) = word.split_once('=').unwrap_or((word, "true"));
        options.set(key, value).unwrap()
    })
}

pub fn picture(k: u32, defect: (u32, u32), words: &str) -> Picture {
    Picture::new(Board::new(k, Cell::new(defect.0, defect.1)).unwrap(), &options(words)).unwrap()
}

pub fn bytes(picture: &Picture, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write(format, &mut bytes).unwrap();
    bytes
}

/// The decoded PNG.
pub fn png(k: u32, defect: (u32, u32), words: &str) -> common::Pixels {
    common::Pixels::png(&bytes(&picture(k, defect, words), Format::Png))
}

/// The grid of a picture without a margin.
pub fn cells_of(cell: u32) -> common::Grid {
    common::Grid { x: 0.0, y: 0.0, cell: cell.into() }
}
