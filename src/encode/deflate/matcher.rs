//! Finds repeats in the rows or the paths of a tiling: the LZ77 half of deflate.
//!
//! zlib indexes every byte and searches chains of candidates, which for these pictures costs
//! several times all other work together. Their rows consist of long, exact repeats, so it is
//! enough to index the places where a match begins, and to try a handful of likely distances.

use super::huffman::{DeflateBlock, MAX_DISTANCE};

const HASH_BITS: u32 = 12;
/// The length of the longer of the two contexts that are indexed. It finds the same place in an equal
/// block, and the short one finds anything.
const LONG: usize = 24;
/// The history is cut back to the window when it has grown this long.
const HISTORY_BYTES: usize = 4 * MAX_DISTANCE;

/// A match has at least `SHORT` bytes, up to eight: a shorter one saves nothing over its literals.
///
/// Positions count bytes from the matcher's creation, so the tables never need clearing.
pub(in crate::encode) struct Matcher<const SHORT: usize> {
    /// The latest bytes of the stream. Rows are appended here, and then passed to `encode`.
    pub history: Vec<u8>,
    /// The position of the history's first byte. Earlier entries of the tables are void.
    base: usize,
    long: Box<[usize; 1 << HASH_BITS]>,
    short: Box<[usize; 1 << HASH_BITS]>,
    /// The last two distances that were used.
    recent: [usize; 2],
}

impl<const SHORT: usize> Matcher<SHORT> {
    pub(in crate::encode) fn new() -> Self {
        Self {
            history: Vec::new(),
            base: 1,
            long: Box::new([0; _]),
            short: Box::new([0; _]),
            recent: [1, 1],
        }
    }

    /// Makes what follows independent of all that came before.
    pub(in crate::encode) fn forget(&mut self) {
        self.base += self.history.len();
        self.history.clear();
        self.recent = [1, 1];
    }

    /// Drops the history that is out of reach.
    pub(in crate::encode) fn trim(&mut self) {
        if self.history.len() > HISTORY_BYTES {
            let excess = self.history.len() - MAX_DISTANCE;
            self.history.drain(..excess);
            self.base += excess;
        }
    }

    /// Encodes the history from `start` on. `above` is the distance to the last row like it.
    pub(in crate::encode) fn encode(
        &mut self,
        start: usize,
        above: usize,
        block: &mut DeflateBlock,
    ) {
        let (data, mut at) = (&self.history[..], start);
        while at < data.len() {
            let rest = &data[at..];
            let position = self.base + at;
            let reach = at.min(MAX_DISTANCE);
            let Some(head) = rest.first_chunk::<SHORT>() else {
                rest.iter().for_each(|&byte| block.literal(byte));
                return;
            };
            let mut word = [0; 8];
            word[..SHORT].copy_from_slice(head);
            let short =
                std::mem::replace(&mut self.short[hash(u64::from_le_bytes(word))], position);
            let long = rest.first_chunk::<LONG>().map_or(0, |context| {
                let words = context.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
                std::mem::replace(
                    &mut self.long[hash(
                        words.fold(0, |sum, word| sum.wrapping_mul(MIXER).rotate_left(23) ^ word),
                    )],
                    position,
                )
            });
            let (mut length, mut distance) = (SHORT - 1, 0);
            // The cheapest distances come first, and win ties.
            for candidate in
                [1, self.recent[0], self.recent[1], position - short, position - long, above]
            {
                // Only a candidate that has the next byte too can be longer.
                if (1..=reach).contains(&candidate)
                    && rest.get(length) == data.get(at - candidate + length)
                {
                    let common = common_prefix(rest, &data[at - candidate..]);
                    if common > length {
                        (length, distance) = (common, candidate);
                    }
                }
            }
            if distance == 0 {
                block.literal(rest[0]);
                at += 1;
                continue;
            }
            block.copy(length, distance);
            at += length;
            if distance != self.recent[0] && distance != 1 {
                self.recent = [distance, self.recent[0]];
            }
        }
    }
}

/// 2^64 over the golden ratio.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

fn hash(value: u64) -> usize {
    (value.wrapping_mul(MIXER) >> (64 - HASH_BITS)) as usize
}

#[inline]
fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let mut length = 0;
    for (&x, &y) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        match u128::from_le_bytes(x) ^ u128::from_le_bytes(y) {
            0 => length += 16,
            difference => return length + difference.trailing_zeros() as usize / 8,
        }
    }
    length + a[length..].iter().zip(&b[length..]).take_while(|(x, y)| x == y).count()
}
