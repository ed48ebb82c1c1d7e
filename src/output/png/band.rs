//! Compresses one band of a PNG into deflate blocks that can follow any others.

use foldhash::HashMap;
use zlib_rs::DeflateFlush;
use zlib_rs::adler32::{adler32, adler32_combine};

use super::pack::Packing;
use crate::output::deflate::Compressor;
use crate::output::raster::{Index, Raster, Rows};

const FILTER_NONE: u8 = 0;
const FILTER_UP: u8 = 2;
/// A run of repeated rows of at least this many bytes is compressed once and spliced in. The
/// compressor must forget its window at a splice, so shorter runs are not worth it.
const SPLICE_BYTES: usize = 16 << 10;
/// Longer runs are spliced in parts of this many rows.
const SPLICE_ROWS: usize = 32;
/// Rows are handed to the compressor in batches of about this size.
const BATCH_BYTES: usize = 1 << 16;

/// Deflate blocks that end on a byte and refer to nothing before them.
#[derive(Debug, Clone)]
pub(super) struct Band {
    pub blocks: Vec<u8>,
    /// The checksum and the length of what they decompress to.
    adler: u32,
    length: u64,
}

impl Band {
    const EMPTY: Self = Self { blocks: Vec::new(), adler: 1, length: 0 };

    /// The checksum of a stream that had `adler` before this band.
    pub(super) fn continue_adler(&self, adler: u32) -> u32 {
        adler32_combine(adler, self.adler, self.length)
    }

    fn append(&mut self, other: &Self) {
        self.blocks.extend_from_slice(&other.blocks);
        self.adler = other.continue_adler(self.adler);
        self.length += other.length;
    }
}

pub(super) struct BandCompressor {
    compressor: Compressor,
    batch: Vec<u8>,
    /// Runs of repeated rows, by the length of a row and their number.
    repeats: HashMap<(usize, usize), Band>,
}

impl BandCompressor {
    pub(super) fn new() -> Self {
        let level = std::env::var("TL").map_or(6, |v| v.parse().unwrap());
        Self {
            compressor: Compressor::new(level, false),
            batch: Vec::new(),
            repeats: HashMap::default(),
        }
    }

    pub(super) fn compress<P: Index>(
        &mut self,
        raster: &Raster<'_>,
        rows: &mut Rows<'_, P>,
        index: usize,
        packing: Packing,
    ) -> Band {
        let (mut band, stride) = (Band::EMPTY, 1 + (raster.width * packing.bits()).div_ceil(8));
        rows.draw(raster.band(index), |row, count| {
            self.batch.push(FILTER_NONE);
            packing.pack(row, &raster.table, &mut self.batch);
            let repeats = count - 1;
            if repeats * stride >= SPLICE_BYTES {
                self.finish(&mut band);
                for done in (0..repeats).step_by(SPLICE_ROWS) {
                    band.append(self.repeated(stride, SPLICE_ROWS.min(repeats - done)));
                }
            } else {
                self.add_repeats(stride, repeats);
                if self.batch.len() >= BATCH_BYTES {
                    self.feed(DeflateFlush::NoFlush, &mut band);
                }
            }
        });
        self.finish(&mut band);
        band
    }

    /// A row that equals the one above is all zeros under the filter Up.
    fn add_repeats(&mut self, stride: usize, count: usize) {
        for _ in 0..count {
            self.batch.push(FILTER_UP);
            self.batch.resize(self.batch.len() + stride - 1, 0);
        }
    }

    fn repeated(&mut self, stride: usize, count: usize) -> &Band {
        if !self.repeats.contains_key(&(stride, count)) {
            let mut band = Band::EMPTY;
            self.add_repeats(stride, count);
            self.finish(&mut band);
            self.repeats.insert((stride, count), band);
        }
        &self.repeats[&(stride, count)]
    }

    fn feed(&mut self, flush: DeflateFlush, band: &mut Band) {
        self.compressor.push(&self.batch, flush, &mut band.blocks);
        band.adler = adler32(band.adler, &self.batch);
        band.length += self.batch.len() as u64;
        self.batch.clear();
    }

    /// Ends the blocks on a byte, and forgets their content.
    fn finish(&mut self, band: &mut Band) {
        if !self.batch.is_empty() || self.compressor.is_started() {
            self.feed(DeflateFlush::SyncFlush, band);
            self.compressor.reset();
        }
    }
}
