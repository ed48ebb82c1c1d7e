//! Writes literals and matches as deflate blocks with their own codes (RFC 1951, section 3.2.7).

use std::ops::Range;

pub(in crate::encode) const MAX_DISTANCE: usize = 32_768;
const MAX_LENGTH: usize = 258;
const MIN_LENGTH: usize = 3;
/// The most bits of a code for data, and of one for the lengths of those codes.
const LONGEST_CODE: u8 = 15;
const LONGEST_HEADER_CODE: u8 = 7;
/// A code and its extra bits.
const MOST_TOKEN_BYTES: usize = 4;
const END_OF_BLOCK: usize = 256;
/// Literals and lengths share one alphabet. Here the distances follow it in the same arrays.
const DISTANCES: usize = 286;
const SYMBOLS: usize = DISTANCES + 30;

/// A symbol, and the extra bits that follow its code.
#[derive(Clone, Copy)]
struct Token {
    symbol: u16,
    extra: u16,
    extra_bits: u8,
}

impl Token {
    fn plain(symbol: usize) -> Self {
        Self { symbol: symbol as u16, extra: 0, extra_bits: 0 }
    }

    /// Lengths and distances are coded like floats: the symbol holds the exponent and the first
    /// `precision` bits after the leading one, and the extra bits hold the rest.
    #[inline]
    fn ranged(first_symbol: usize, value: usize, precision: u32) -> Self {
        let extra_bits = (value | 1 << precision).ilog2() - precision;
        let symbol = first_symbol + ((extra_bits as usize) << precision) + (value >> extra_bits);
        Self {
            symbol: symbol as u16,
            extra: (value & ((1 << extra_bits) - 1)) as u16,
            extra_bits: extra_bits as u8,
        }
    }
}

/// The content of a block that has not been written yet.
#[derive(Default)]
pub(in crate::encode) struct DeflateBlock {
    tokens: Vec<Token>,
    /// Stretches of `tokens` that stand for several copies of themselves, and for how many. In order.
    repeats: Vec<(Range<usize>, usize)>,
}

impl DeflateBlock {
    pub(in crate::encode) fn len(&self) -> usize {
        self.tokens.len()
    }

    #[inline]
    pub(in crate::encode) fn literal(&mut self, byte: u8) {
        self.tokens.push(Token::plain(byte.into()));
    }

    /// Adds what `add` adds, `times` times over. It is coded only once.
    pub(in crate::encode) fn repeated(&mut self, times: usize, add: impl FnOnce(&mut Self)) {
        let start = self.tokens.len();
        add(self);
        self.repeats.push((start..self.tokens.len(), times));
    }

    /// Repeats `length` bytes, at least three, from `distance` back.
    #[inline]
    pub(in crate::encode) fn copy(&mut self, mut length: usize, distance: usize) {
        let distance = Token::ranged(DISTANCES, distance - 1, 1);
        while length > 0 {
            let part =
                if length <= MAX_LENGTH { length } else { MAX_LENGTH.min(length - MIN_LENGTH) };
            let token = if part == MAX_LENGTH {
                Token::plain(DISTANCES - 1)
            } else {
                Token::ranged(END_OF_BLOCK + 1, part - MIN_LENGTH, 2)
            };
            self.tokens.extend([token, distance]);
            length -= part;
        }
    }

    /// Appends the block and then an empty stored one, which ends on a byte, so that any other
    /// blocks can follow. That leaves `self` empty.
    pub(in crate::encode) fn write(&mut self, out: &mut Vec<u8>) {
        self.tokens.push(Token::plain(END_OF_BLOCK));
        let (mut counts, mut lengths, mut codes) =
            (count::<SYMBOLS>(&self.tokens), [0; SYMBOLS], [0; SYMBOLS]);
        for (stretch, times) in &self.repeats {
            for token in &self.tokens[stretch.clone()] {
                counts[usize::from(token.symbol)] += *times as u32 - 1;
            }
        }
        for alphabet in [0..DISTANCES, DISTANCES..SYMBOLS] {
            build_code(
                &counts[alphabet.clone()],
                LONGEST_CODE,
                &mut lengths[alphabet.clone()],
                &mut codes[alphabet],
            );
        }
        let mut bits = BitWriter { out, pending: 0, count: 0 };
        write_header(&lengths, &mut bits);
        let (mut written, mut coded) = (0, Vec::new());
        for (stretch, times) in self.repeats.drain(..) {
            bits.tokens(&self.tokens[written..stretch.start], &lengths, &codes);
            written = stretch.end;
            coded.clear();
            let mut once = BitWriter { out: &mut coded, pending: 0, count: 0 };
            once.tokens(&self.tokens[stretch], &lengths, &codes);
            let BitWriter { pending, count, .. } = once;
            let (words, bytes) = coded.as_chunks();
            for _ in 0..times {
                words.iter().for_each(|&word| bits.put(u32::from_le_bytes(word), u32::BITS));
                bytes.iter().for_each(|&byte| bits.put(byte.into(), u8::BITS));
                bits.put(pending as u32, count);
            }
        }
        bits.tokens(&self.tokens[written..], &lengths, &codes);
        bits.put(0, 3);
        let BitWriter { out, pending, count } = bits;
        out.extend_from_slice(&pending.to_le_bytes()[..count.div_ceil(8) as usize]);
        out.extend_from_slice(&[0, 0, 0xff, 0xff]);
        self.tokens.clear();
    }
}

fn count<const N: usize>(tokens: &[Token]) -> [u32; N] {
    let mut counts = [0; N];
    tokens.iter().for_each(|token| counts[usize::from(token.symbol)] += 1);
    counts
}

/// The lengths of the codes, with runs of zeros shortened, in a code of their own.
fn write_header(lengths: &[u8; SYMBOLS], bits: &mut BitWriter<'_>) {
    const ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
    let used =
        |lengths: &[u8]| lengths.iter().rposition(|&length| length > 0).map_or(0, |last| last + 1);
    let (literals, distances) = (used(&lengths[..DISTANCES]), used(&lengths[DISTANCES..]));
    let mut tokens = Vec::with_capacity(128);
    for mut rest in [&lengths[..literals], &lengths[DISTANCES..][..distances]] {
        while let Some(&length) = rest.first() {
            let (token, taken) =
                match rest.iter().take(138).take_while(|&&length| length == 0).count() {
                    zeros @ 11.. => {
                        (Token { symbol: 18, extra: zeros as u16 - 11, extra_bits: 7 }, zeros)
                    }
                    zeros @ 3.. => {
                        (Token { symbol: 17, extra: zeros as u16 - 3, extra_bits: 3 }, zeros)
                    }
                    _ => (Token::plain(length.into()), 1),
                };
            tokens.push(token);
            rest = &rest[taken..];
        }
    }
    let (mut lengths, mut codes) = ([0; 19], [0; 19]);
    build_code(&count::<19>(&tokens), LONGEST_HEADER_CODE, &mut lengths, &mut codes);
    let listed = used(&ORDER.map(|symbol| lengths[symbol])).max(4);
    // Not the last block, with codes of its own.
    bits.put(0b100, 3);
    bits.put(literals as u32 - 257, 5);
    bits.put(distances as u32 - 1, 5);
    bits.put(listed as u32 - 4, 4);
    ORDER[..listed].iter().for_each(|&symbol| bits.put(lengths[symbol].into(), 3));
    bits.tokens(&tokens, &lengths, &codes);
}

/// Huffman's code for `counts`, none longer than `limit`, in canonical form and with its bits in
/// the order in which they are sent.
fn build_code(counts: &[u32], limit: u8, lengths: &mut [u8], codes: &mut [u16]) {
    // Few symbols are used, and which ones is hard to predict, so they are listed without a branch.
    let (mut symbols, mut used) = ([0u16; DISTANCES + 1], 0);
    for (symbol, &count) in (0..).zip(counts) {
        symbols[used] = symbol;
        used += usize::from(count > 0);
    }
    // Decoders want a complete code, which takes two symbols.
    if used < 2 {
        let other = if used == 0 { 1 } else { symbols[0].max(1) };
        symbols[..2].copy_from_slice(&[0, other]);
    }
    let symbols = &symbols[..used.max(2)];
    let mut leaves: Vec<(u32, u16)> =
        symbols.iter().map(|&symbol| (counts[usize::from(symbol)].max(1), symbol)).collect();
    leaves.sort_unstable_by_key(|&(count, symbol)| u64::from(count) << 16 | u64::from(symbol));
    // Flattening the counts shortens the longest codes, and keeps the order.
    while depths(&leaves, lengths) > limit {
        leaves.iter_mut().for_each(|(count, _)| *count = count.div_ceil(2));
    }
    let mut next = [0u16; 17];
    symbols.iter().for_each(|&symbol| next[usize::from(lengths[usize::from(symbol)]) + 1] += 1);
    for length in 2..=usize::from(limit) {
        next[length] = (next[length - 1] + next[length]) << 1;
    }
    for symbol in symbols.iter().copied().map(usize::from) {
        let code = &mut next[usize::from(lengths[symbol])];
        codes[symbol] = code.reverse_bits() >> (16 - lengths[symbol]);
        *code += 1;
    }
}

/// Sets each leaf's depth in the Huffman tree, and returns the greatest. `leaves` are sorted, and
/// inner nodes arise in sorted order too, so the lightest node is at the head of one of two queues.
fn depths(leaves: &[(u32, u16)], lengths: &mut [u8]) -> u8 {
    let count = leaves.len();
    // Each node's weight, and its parent. From the root down, the parent then becomes the depth.
    let mut nodes: Vec<(u32, u16)> = Vec::with_capacity(2 * count);
    nodes.extend_from_slice(leaves);
    let (mut leaf, mut inner) = (0, count);
    for parent in count..2 * count - 1 {
        let mut weight = 0;
        for _ in 0..2 {
            let take_leaf = leaf < count && (inner == parent || nodes[leaf].0 <= nodes[inner].0);
            let head = if take_leaf { &mut leaf } else { &mut inner };
            weight += nodes[*head].0;
            nodes[*head].1 = parent as u16;
            *head += 1;
        }
        nodes.push((weight, 0));
    }
    for node in (0..2 * count - 2).rev() {
        nodes[node].1 = nodes[usize::from(nodes[node].1)].1 + 1;
    }
    leaves
        .iter()
        .zip(&nodes)
        .for_each(|(&(_, symbol), &(_, depth))| lengths[usize::from(symbol)] = depth as u8);
    nodes[..count].iter().map(|&(_, depth)| depth as u8).max().unwrap_or(0)
}

/// Packs bits from the lowest of each byte up.
struct BitWriter<'a> {
    out: &'a mut Vec<u8>,
    pending: u64,
    count: u32,
}

impl BitWriter<'_> {
    #[inline]
    fn put(&mut self, value: u32, bits: u32) {
        self.pending |= u64::from(value) << self.count;
        self.count += bits;
        if self.count >= 32 {
            self.out.extend_from_slice(&(self.pending as u32).to_le_bytes());
            (self.pending, self.count) = (self.pending >> 32, self.count - 32);
        }
    }

    #[inline]
    fn tokens<const N: usize>(&mut self, tokens: &[Token], lengths: &[u8; N], codes: &[u16; N]) {
        // Each token stores a whole word and keeps its full bytes, which needs no branch to predict.
        let (mut at, mut pending, mut count) = (self.out.len(), self.pending, self.count);
        self.out.resize(at + MOST_TOKEN_BYTES * tokens.len() + 2 * size_of::<u64>(), 0);
        let out = &mut self.out[..];
        for &Token { symbol, extra, extra_bits } in tokens {
            let (code, length) = (codes[usize::from(symbol)], lengths[usize::from(symbol)]);
            pending |= (u64::from(code) | u64::from(extra) << length) << count;
            count += u32::from(length + extra_bits);
            out[at..][..size_of::<u64>()].copy_from_slice(&pending.to_le_bytes());
            (at, pending, count) = (at + count as usize / 8, pending >> (count & !7), count % 8);
        }
        self.out.truncate(at);
        (self.pending, self.count) = (pending, count);
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn codes_that_would_be_too_long_are_shortened_and_still_decode() {
        // With counts that double, each symbol lies one level deeper in Huffman's tree.
        let counts: Vec<u32> = (0..18).map(|symbol| 1 << symbol).collect();
        let leaves: Vec<(u32, u16)> = counts.iter().copied().zip(0..).collect();
        assert!(depths(&leaves, &mut [0; 18]) > LONGEST_CODE);

        let bytes: Vec<u8> =
            (0..).zip(counts).flat_map(|(byte, count)| vec![byte; count as usize]).collect();
        let mut block = DeflateBlock::default();
        bytes.iter().for_each(|&byte| block.literal(byte));
        let mut stream = Vec::new();
        block.write(&mut stream);
        stream.extend(crate::encode::deflate::LAST_BLOCK);
        let mut decoded = Vec::new();
        flate2::read::DeflateDecoder::new(&stream[..]).read_to_end(&mut decoded).unwrap();
        assert!(decoded == bytes);
    }

    #[test]
    fn a_shortened_code_is_complete() {
        let counts: Vec<u32> = (0..19).map(|symbol| 1 << symbol).collect();
        let mut lengths = [0; 19];
        build_code(&counts, LONGEST_HEADER_CODE, &mut lengths, &mut [0; 19]);
        assert!(lengths.iter().all(|length| (1..=LONGEST_HEADER_CODE).contains(length)));
        // Kraft's sum.
        assert_eq!(lengths.iter().map(|&length| 0.5f64.powi(length.into())).sum::<f64>(), 1.0);
    }
}
