//! Compresses one band of a PNG into deflate blocks that can follow any others.

use foldhash::HashMap;
use zlib_rs::adler32::{adler32, adler32_combine};

use crate::encode::deflate::{DeflateBlock, MAX_DISTANCE, Matcher};

const SHORTEST_MATCH: usize = 4;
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
const ADLER_MODULUS: u64 = 65_521;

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

    /// Empties it, but keeps its memory.
    fn clear(&mut self) {
        self.blocks.clear();
        self.adler = Self::EMPTY.adler;
        self.length = 0;
    }

    /// Accounts for more decompressed bytes, by their own checksum.
    fn count(&mut self, adler: u32, length: u64) {
        self.adler = adler32_combine(self.adler, adler, length);
        self.length += length;
    }

    /// Counts `times` copies of bytes with that checksum and length.
    fn count_repeated(&mut self, adler: u32, length: u64, times: u64) {
        // The low half is 1 and the sum of the bytes, and the high half the sum of its values on the way.
        let (bytes, sums) = (u64::from(adler & 0xffff) + ADLER_MODULUS - 1, u64::from(adler >> 16));
        let pairs = times * times.saturating_sub(1) / 2 % ADLER_MODULUS;
        let low = (1 + times * bytes) % ADLER_MODULUS;
        let high = (times * sums + length % ADLER_MODULUS * bytes * pairs) % ADLER_MODULUS;
        self.count((high << 16 | low) as u32, length * times);
    }
}

pub(super) struct BandCompressor {
    matcher: Matcher<SHORTEST_MATCH>,
    block: DeflateBlock,
    band: Band,
    /// How far back the last row that was added starts.
    above: usize,
    /// Long runs of repeated rows, by the length of a row and their number.
    runs: HashMap<(usize, usize), Band>,
}

impl BandCompressor {
    pub(super) fn new() -> Self {
        Self {
            matcher: Matcher::new(),
            block: DeflateBlock::default(),
            band: Band::EMPTY,
            above: 0,
            runs: HashMap::default(),
        }
    }

    /// Adds `count` equal rows to the band. `pack` appends the bytes of one.
    pub(super) fn add_rows(&mut self, count: usize, pack: impl FnOnce(&mut Vec<u8>)) {
        self.matcher.trim();
        let start = self.matcher.history.len();
        self.matcher.history.push(FILTER_NONE);
        pack(&mut self.matcher.history);
        self.matcher.encode(start, self.above, &mut self.block);
        let row = &self.matcher.history[start..];
        let (stride, adler) = (row.len(), adler32(1, row));
        self.band.count(adler, stride as u64);
        self.above = if count > 1 { self.repeat(stride, adler, count - 1) } else { stride };
        if self.block.len() >= BLOCK_TOKENS {
            self.block.write(&mut self.band.blocks);
        }
    }

    /// Ends the band. The next row begins a new one.
    pub(super) fn finish(&mut self) -> Band {
        if self.block.len() > 0 {
            self.block.write(&mut self.band.blocks);
        }
        self.matcher.forget();
        self.above = 0;
        let band = self.band.clone();
        self.band.clear();
        band
    }

    /// Repeats the last row without looking at it, and returns how far back its last copy starts.
    fn repeat(&mut self, stride: usize, adler: u32, times: usize) -> usize {
        let band = &mut self.band;
        let history = &mut self.matcher.history;
        if stride <= COPIED_STRIDE && stride * times > 2 {
            self.block.copy(stride * times, stride);
            let (start, end) = (history.len() - stride, history.len() + stride * times);
            while history.len() < end {
                // Each copy doubles the rows that the next can take.
                history.extend_from_within(
                    start..start + (history.len() - start).min(end - history.len()),
                );
            }
            band.count_repeated(adler, stride as u64, times as u64);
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
fn zero_rows(stride: usize, rows: usize, block: &mut DeflateBlock, band: &mut Band) {
    // Adler-32's first sum stays at 1 plus the filter's byte, and the second adds it for each byte.
    let sum = 1 + u64::from(FILTER_UP);
    let adler = (((sum * stride as u64 % ADLER_MODULUS) << 16) | sum) as u32;
    block.repeated(rows, |block| {
        block.literal(FILTER_UP);
        if stride > 4 {
            block.literal(0);
            block.copy(stride - 2, 1);
        } else {
            (1..stride).for_each(|_| block.literal(0));
        }
    });
    band.count_repeated(adler, stride as u64, rows as u64);
}
