//! Reads a region from a mask: the dark opaque pixels of a PNG, or the true elements of an array.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageError, LumaA};

use super::symbols::{spots, symbol_of};
use super::{Sketch, Spot, check_size};
use crate::error::{Error, Result};
use crate::reading::npy::read_npy;
use crate::tiling::Cell;
use crate::words::quoted;

/// A pixel is dark below this value, and opaque from it on.
const MIDDLE: u8 = 128;

pub(super) fn read_png(bytes: &[u8]) -> Result<Sketch> {
    let damaged = |error: ImageError| {
        Error::invalid(format!(
            "the PNG is damaged ({}); export it again",
            error.to_string().trim_end()
        ))
    };
    let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (cols, rows) = decoder.dimensions();
    let extent = check_size(rows.into(), cols.into())?;
    let pixels = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_luma_alpha8();
    let spot = |&LumaA([lightness, alpha]): &LumaA<u8>| {
        if lightness < MIDDLE && alpha >= MIDDLE { Spot::Free } else { Spot::Outside }
    };
    let spots: Vec<Spot> = pixels.pixels().map(spot).collect();
    if !spots.contains(&Spot::Free) {
        return Err(Error::invalid(
            "the PNG has no dark opaque pixel, so the region is empty; draw it in black",
        ));
    }
    Ok(Sketch { extent, spots, notes: Vec::new() })
}

pub(super) fn read_array(bytes: &[u8]) -> Result<Sketch> {
    let grid = read_npy(bytes)?;
    let extent = check_size(grid.extent.rows.into(), grid.extent.cols.into())?;
    let symbol = |cell: Cell| {
        let text = grid.text(cell);
        symbol_of(&text).ok_or_else(|| {
            Error::invalid(format!(
                "the array holds {}, and a mask has only 0 and 1; save it with numpy.save(name, array != 0)",
                quoted(&text)
            ))
        })
    };
    let symbols = extent.cells().map(symbol).collect::<Result<Vec<char>>>()?;
    Ok(Sketch { extent, spots: spots(&symbols, |_| "the array".to_owned())?, notes: Vec::new() })
}
