//! Turns a scene into rows of pixels, or into vector geometry. No formats.

mod channels;
mod grid;
mod indexed;
mod path_painter;
mod pixels;
mod printer;
mod raster;
mod resample;
mod segments;
mod smooth;
mod stamper;
mod stencil;
pub(crate) mod vector;

pub(crate) use channels::Channels;
pub(crate) use indexed::{BYTE_COLORS, ColorTable, IndexedRaster, IndexedRows, RasterMemory};
pub(crate) use pixels::{Rgba, on_white};
pub(crate) use raster::{ColorRows, Raster};
pub(crate) use segments::{Segment, segments};
pub(crate) use vector::{Canvas, Group, StyledPath, Symbols};
