//! One thread's source of rows, in the bytes that the file has for them.

use std::ops::Range;

use super::band::{Band, BandCompressor};
use super::pack::RowFormat;
use crate::render::{Channels, ColorRows, IndexedRows, Key, Raster};

pub(super) enum FileRows<'a> {
    Indexed(Box<IndexedRows<'a, u8>>, &'a RowFormat),
    Colors(ColorRows<'a>, Channels),
}

impl<'a> FileRows<'a> {
    /// An indexed raster is written in `format`, and any other in `channels`.
    pub(super) fn new(raster: &'a Raster<'_>, format: &'a RowFormat, channels: Channels) -> Self {
        match raster.as_indexed() {
            Some(indexed) => Self::Indexed(Box::new(indexed.rows()), format),
            None => Self::Colors(raster.color_rows(), channels),
        }
    }

    pub(super) fn compress(&mut self, ys: Range<usize>, compressor: &mut BandCompressor) -> Band {
        match self {
            Self::Indexed(rows, format) => rows.draw(ys, |row, count| {
                compressor.add_rows(count, |out| format.add_row(row, out));
            }),
            Self::Colors(rows, channels) => rows.draw(ys, |row, count| {
                compressor.add_rows(count, |out| channels.add_row(row, out));
            }),
        }
        compressor.finish()
    }

    /// Makes `key` that of the rows `ys`. Returns `false` if they are not worth keeping.
    pub(super) fn describe(&mut self, ys: Range<usize>, key: &mut Key) -> bool {
        key.clear();
        key.add(std::mem::discriminant(self));
        match self {
            Self::Indexed(rows, format) => {
                key.add(format);
                rows.describe(ys, key)
            }
            Self::Colors(rows, channels) => {
                key.add(channels);
                rows.describe(ys, key)
            }
        }
    }
}
