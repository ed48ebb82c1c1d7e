//! TIFF's LZW, for rows that are nearly all zeros.
//!
//! With the horizontal predictor, only the first pixel of each stretch of one color is not zero. A
//! general encoder looks up every byte, which for a poster takes 80 times as long as drawing it.
//! This one writes the same codes, but passes a run of zeros in one step.

const CLEAR: u16 = 256;
const END: u16 = 257;
const FIRST_CODE: u16 = 258;
/// The table starts afresh when it has this many codes, as in libtiff.
const MOST_CODES: u16 = 4094;
const FIRST_BITS: u32 = 9;
const CODE_BITS: u32 = 12;
/// The hash table has twice as many slots as there are codes.
const SLOT_BITS: u32 = 13;

/// Where a string lies among those that differ only in their number of trailing zeros.
#[derive(Clone, Copy, Default)]
struct ChainPlace {
    /// The code of the shortest of them.
    root: u16,
    zeros: u16,
}

pub(super) struct LzwEncoder {
    out: Vec<u8>,
    /// Bits that have not been written yet, and their number.
    pending: u32,
    pending_bits: u32,
    code_bits: u32,
    next_code: u16,
    /// The code of the string that has been read and not yet written.
    current: Option<u16>,
    /// Each slot is 0, or holds a string's code, a byte other than 0, and the code of both together.
    slots: Vec<u32>,
    /// By the code of a root: its own code, and those of it with one zero, two zeros and so on.
    chains: Vec<Vec<u16>>,
    /// By code.
    places: Vec<ChainPlace>,
}

impl LzwEncoder {
    pub(super) fn new() -> Self {
        let mut encoder = Self {
            out: Vec::new(),
            pending: 0,
            pending_bits: 0,
            code_bits: FIRST_BITS,
            next_code: FIRST_CODE,
            current: None,
            slots: vec![0; 1 << SLOT_BITS],
            chains: vec![Vec::new(); MOST_CODES.into()],
            places: vec![ChainPlace::default(); MOST_CODES.into()],
        };
        encoder.clear();
        encoder
    }

    #[inline]
    pub(super) fn byte(&mut self, byte: u8) {
        if byte == 0 {
            return self.zeros(1);
        }
        let Some(current) = self.current.replace(byte.into()) else { return };
        let key = u32::from(current) << 8 | u32::from(byte);
        let mut slot = (key.wrapping_mul(0x9e37_79b1) >> (u32::BITS - SLOT_BITS)) as usize;
        while self.slots[slot] != 0 {
            if self.slots[slot] >> CODE_BITS == key {
                self.current = Some((self.slots[slot] % (1 << CODE_BITS)) as u16);
                return;
            }
            slot = (slot + 1) % (1 << SLOT_BITS);
        }
        self.slots[slot] = key << CODE_BITS | u32::from(self.next_code);
        self.begin_chain(self.next_code);
        self.write_string(current);
    }

    #[inline]
    pub(super) fn zeros(&mut self, mut count: usize) {
        while count > 0 {
            if let Some(current) = self.current {
                let ChainPlace { root, zeros } = self.places[usize::from(current)];
                let chain = &mut self.chains[usize::from(root)];
                if let Some(&longer) = chain.get(usize::from(zeros) + count) {
                    self.current = Some(longer);
                    return;
                }
                let longest = chain[chain.len() - 1];
                count -= chain.len() - 1 - usize::from(zeros);
                self.places[usize::from(self.next_code)] =
                    ChainPlace { root, zeros: chain.len() as u16 };
                chain.push(self.next_code);
                self.write_string(longest);
            }
            self.current = Some(0);
            count -= 1;
        }
    }

    /// Ends the strip. What follows begins a new one.
    pub(super) fn finish(&mut self) -> Vec<u8> {
        if let Some(current) = self.current.take() {
            self.write_string(current);
        }
        self.write(END);
        if self.pending_bits > 0 {
            self.out.push((self.pending << (8 - self.pending_bits)) as u8);
        }
        let strip = std::mem::take(&mut self.out);
        (self.pending_bits, self.code_bits) = (0, FIRST_BITS);
        self.clear();
        strip
    }

    fn begin_chain(&mut self, code: u16) {
        self.places[usize::from(code)] = ChainPlace { root: code, zeros: 0 };
        let chain = &mut self.chains[usize::from(code)];
        chain.clear();
        chain.push(code);
    }

    fn clear(&mut self) {
        self.write(CLEAR);
        (self.code_bits, self.next_code) = (FIRST_BITS, FIRST_CODE);
        self.slots.fill(0);
        (0..CLEAR).for_each(|code| self.begin_chain(code));
    }

    /// Writes a string's code, and counts the code that a decoder then adds to its table.
    #[inline]
    fn write_string(&mut self, code: u16) {
        self.write(code);
        self.next_code += 1;
        if self.next_code == MOST_CODES {
            self.clear();
        } else if self.next_code == 1 << self.code_bits {
            self.code_bits += 1;
        }
    }

    #[inline]
    fn write(&mut self, code: u16) {
        self.pending = self.pending << self.code_bits | u32::from(code);
        self.pending_bits += self.code_bits;
        while self.pending_bits >= 8 {
            self.pending_bits -= 8;
            self.out.push((self.pending >> self.pending_bits) as u8);
        }
    }
}
