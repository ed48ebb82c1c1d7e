//! Reads a region that a file draws: as text, as a PNG or as a NumPy mask.

mod mask;
mod symbols;
mod text;

use std::io::{self, Read};

use crate::error::{Error, Result};
use crate::input::as_utf8;
use crate::limits;
use crate::tiling::region::{check_size, too_large};
use crate::tiling::{Region, Window};

/// What a file says of one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spot {
    Outside,
    Hole,
    Free,
}

/// A region as a file draws it.
struct Sketch {
    extent: Window,
    spots: Vec<Spot>,
    notes: Vec<String>,
}

impl Region {
    /// Reads text in which `#` is a cell, `X` a hole, and `.` or a space lies outside; a PNG in
    /// which each dark opaque pixel is a cell; or a NumPy mask. Cells may also be `1`, `x`, `o` or `*`.
    pub fn read(input: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        input.take(limits::REGION_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limits::REGION_BYTES {
            return Err(Error::limit(format!(
                "a region's file may have {} MiB; check the path",
                limits::REGION_BYTES >> 20
            )));
        }
        let Sketch { extent, spots, notes } = match image::guess_format(&bytes) {
            Ok(image::ImageFormat::Png) => mask::read_png(&bytes)?,
            _ if bytes.starts_with(b"\x93NUMPY") => mask::read_array(&bytes)?,
            Ok(
                image::ImageFormat::Jpeg
                | image::ImageFormat::Gif
                | image::ImageFormat::Tiff
                | image::ImageFormat::WebP,
            ) => {
                return Err(Error::invalid(
                    "a region is text, a PNG or a .npy file; convert the picture to PNG",
                ));
            }
            _ => text::read(&io::read_to_string(as_utf8(&bytes[..])?)?)?,
        };
        let inside = spots
            .contains(&Spot::Outside)
            .then(|| spots.iter().map(|&spot| spot != Spot::Outside).collect());
        let holes = extent
            .cells()
            .zip(&spots)
            .filter(|&(_, &spot)| spot == Spot::Hole)
            .map(|(cell, _)| cell)
            .collect();
        Ok(Self::from_reader(extent, inside, holes, notes))
    }
}
