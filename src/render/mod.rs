//! Turns a scene into rows of pixels, or into vector geometry. No formats.

mod bands;
mod bitmap_cache;
mod channels;
mod grid;
mod indexed;
mod key;
mod memory;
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

pub(crate) use bands::Bands;
pub(crate) use bitmap_cache::BitmapCache;
pub(crate) use channels::Channels;
pub(crate) use indexed::{BYTE_COLORS, ColorTable, IndexedRows};
pub(crate) use key::{Key, KeyCache};
pub(crate) use memory::RasterMemory;
pub(crate) use pixels::{Rgba, on_white};
pub(crate) use raster::{ColorRows, Raster};
pub(crate) use segments::{Segment, segments};
pub(crate) use vector::{Canvas, Group, StyledPath, Symbols};
