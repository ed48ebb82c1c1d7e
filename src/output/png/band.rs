//! Compresses one band of a PNG into deflate blocks that can follow any others.

use foldhash::HashMap;
use zlib_rs::adler32::{adler32, adler32_combine};

use super::huffman::{Block, MAX_DISTANCE};
use super::matcher::Matcher;
use super::pack::Packing;
use crate::output::raster::{Index, Raster, Rows};

const FILTER_NONE: u8 = 0;
const FILTER_UP: u8 = 2;
/// Up to this length a repeated row is cheapest as a copy of the one above; beyond it, as the
/// zeros that the filter Up makes of it, whose matches need no bits for their distance.
const COPIED_STRIDE: usize = 400;
/// A run of repeated rows of at least this many bytes is compressed once and spliced in.
const SPLICED_BYTES: usize = 1 << 18;
const SPLICED_ROWS: usize = 32;
/// A block is written when it has this many tokens, which bounds memory.
const BLOCK_TOKENS: usize = 1 << 16;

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

    /// Accounts for more decompressed bytes, by their own checksum.
    fn count(&mut self, adler: u32, length: u64) {
        self.adler = adler32_combine(self.adler, adler, length);
        self.length += length;
    }
}

pub(super) struct BandCompressor {
    matcher: Matcher,
    block: Block,
    /// Long runs of repeated rows, by the length of a row and their number.
    runs: HashMap<(usize, usize), Band>,
}

impl BandCompressor {
    pub(super) fn new() -> Self {
        Self { matcher: Matcher::new(), block: Block::default(), runs: HashMap::default() }
    }

    pub(super) fn compress<P: Index>(
        &mut self,
        raster: &Raster<'_>,
        rows: &mut Rows<'_, P>,
        index: usize,
        packing: Packing,
    ) -> Band {
        let (mut band, mut above) = (Band { blocks: Vec::with_capacity(512), ..Band::EMPTY }, 0);
        self.matcher.forget();
        rows.draw(raster.band(index), |row, count| {
            self.matcher.trim();
            let start = self.matcher.history.len();
            self.matcher.history.push(FILTER_NONE);
            packing.pack(row, &raster.table, &mut self.matcher.history);
            self.matcher.encode(start, above, &mut self.block);
            let row = &self.matcher.history[start..];
            let (stride, adler) = (row.len(), adler32(1, row));
            band.count(adler, stride as u64);
            above = stride;
            if count > 1 {
                above = self.repeat(stride, adler, count - 1, &mut band);
            }
            if self.block.len() >= BLOCK_TOKENS {
                self.block.write(&mut band.blocks);
            }
        });
        if self.block.len() > 0 {
            self.block.write(&mut band.blocks);
        }
        band
    }

    /// Repeats the last row without looking at it, and returns how far back its last copy starts.
    fn repeat(&mut self, stride: usize, adler: u32, times: usize, band: &mut Band) -> usize {
        let history = &mut self.matcher.history;
        if stride <= COPIED_STRIDE && stride * times > 2 {
            self.block.copy(stride * times, stride);
            for _ in 0..times {
                history.extend_from_within(history.len() - stride..);
                band.count(adler, stride as u64);
            }
            return stride;
        }
        if stride * times >= MAX_DISTANCE {
            self.matcher.forget();
        } else {
            for _ in 0..times {
                history.push(FILTER_UP);
                history.resize(history.len() + stride - 1, 0);
            }
        }
        if stride * times < SPLICED_BYTES {
            zero_rows(stride, times, &mut self.block, band);
            return stride * (times + 1);
        }
        self.block.write(&mut band.blocks);
        for rows in (0..times).step_by(SPLICED_ROWS).map(|done| SPLICED_ROWS.min(times - done)) {
            let run = self.runs.entry((stride, rows)).or_insert_with(|| {
                let mut run = Band::EMPTY;
                zero_rows(stride, rows, &mut self.block, &mut run);
                self.block.write(&mut run.blocks);
                run
            });
            band.blocks.extend_from_slice(&run.blocks);
            band.count(run.adler, run.length);
        }
        0
    }
}

/// Rows that equal the one above, under the filter Up.
fn zero_rows(stride: usize, rows: usize, block: &mut Block, band: &mut Band) {
    // Adler-32's first sum stays at 1 plus the filter's byte, and the second adds it for each byte.
    let sum = 1 + u64::from(FILTER_UP);
    let adler = (((sum * stride as u64 % 65_521) << 16) | sum) as u32;
    for _ in 0..rows {
        block.literal(FILTER_UP);
        if stride > 4 {
            block.literal(0);
            block.copy(stride - 2, 1);
        } else {
            (1..stride).for_each(|_| block.literal(0));
        }
        band.count(adler, stride as u64);
    }
}
