//! The LZW of TIFF and of GIF, for pictures that consist of long runs.
//!
//! A general encoder looks up every byte, which for a poster takes 80 times as long as drawing it.
//! This one writes the same codes, but passes a run of one byte in a step for each code.

const MOST_BITS: u32 = 12;
/// The table starts afresh when it has this many codes, as in libtiff.
const MOST_CODES: u16 = 4094;
/// The hash table has twice as many slots as there are codes.
const SLOT_BITS: u32 = 13;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Codes fill each byte from its highest bit, and grow one code sooner than they must.
    Tiff,
    /// Codes fill each byte from its lowest bit. The bytes to encode have this many bits, from 2.
    Gif { bits: u32 },
}

impl Dialect {
    fn literal_bits(self) -> u32 {
        match self {
            Self::Tiff => u8::BITS,
            Self::Gif { bits } => bits,
        }
    }

    /// The codes of the literals come before it, and after it that of the end and those of strings.
    fn clear_code(self) -> u16 {
        1 << self.literal_bits()
    }
}

/// Where a string lies among those that differ only in how often their last byte repeats.
#[derive(Clone, Copy, Default)]
struct ChainPlace {
    /// The code of the shortest of them, and how many bytes longer the string is.
    root: u16,
    repeats: u16,
    last_byte: u8,
}

pub(super) struct LzwEncoder {
    dialect: Dialect,
    out: Vec<u8>,
    /// Bits that have not been written yet, and their number.
    pending: u32,
    pending_bits: u32,
    code_bits: u32,
    next_code: u16,
    /// The code of the string that has been read and not yet written.
    current: Option<u16>,
    /// Each slot is 0, or holds a string's code, a byte other than its last, and the code of both together.
    slots: Vec<u32>,
    /// By the code of a root: the codes of it with its last byte once more, twice more and so on.
    chains: Vec<Vec<u16>>,
    /// By code.
    places: Vec<ChainPlace>,
}

impl LzwEncoder {
    pub(super) fn new(dialect: Dialect) -> Self {
        let mut encoder = Self {
            dialect,
            out: Vec::new(),
            pending: 0,
            pending_bits: 0,
            code_bits: dialect.literal_bits() + 1,
            next_code: 0,
            current: None,
            slots: vec![0; 1 << SLOT_BITS],
            chains: vec![Vec::new(); MOST_CODES.into()],
            places: vec![ChainPlace::default(); MOST_CODES.into()],
        };
        encoder.clear();
        encoder
    }

    /// Adds `byte`, `count` times over.
    #[inline]
    pub(super) fn run(&mut self, byte: u8, mut count: usize) {
        while count > 0 {
            let (code, taken) = match self.current {
                None => (byte.into(), 1),
                Some(current) if self.places[usize::from(current)].last_byte == byte => {
                    self.repeat(current, count)
                }
                Some(current) => (self.append(current, byte), 1),
            };
            self.current = Some(code);
            count -= taken;
        }
    }

    /// Follows the string `current` by a `byte` that it does not end in, and returns the string that
    /// is current then.
    #[inline]
    fn append(&mut self, current: u16, byte: u8) -> u16 {
        let key = u32::from(current) << 8 | u32::from(byte);
        let mut slot = (key.wrapping_mul(0x9e37_79b1) >> (u32::BITS - SLOT_BITS)) as usize;
        while self.slots[slot] != 0 {
            if self.slots[slot] >> MOST_BITS == key {
                return (self.slots[slot] % (1 << MOST_BITS)) as u16;
            }
            slot = (slot + 1) % (1 << SLOT_BITS);
        }
        self.slots[slot] = key << MOST_BITS | u32::from(self.next_code);
        self.begin_chain(self.next_code, byte);
        self.write_string(current);
        byte.into()
    }

    /// Repeats the last byte of `current` up to `count` times. Returns the string that is current
    /// then, and the number of times.
    #[inline]
    fn repeat(&mut self, current: u16, count: usize) -> (u16, usize) {
        let place @ ChainPlace { root, repeats, last_byte } = self.places[usize::from(current)];
        let chain = &mut self.chains[usize::from(root)];
        if let Some(&longer) = chain.get(usize::from(repeats) + count - 1) {
            return (longer, count);
        }
        let longest = chain.last().copied().unwrap_or(root);
        chain.push(self.next_code);
        self.places[usize::from(self.next_code)] =
            ChainPlace { repeats: chain.len() as u16, ..place };
        let taken = chain.len() - usize::from(repeats);
        self.write_string(longest);
        (last_byte.into(), taken)
    }

    /// Ends the stream. What follows begins a new one.
    pub(super) fn finish(&mut self) -> Vec<u8> {
        if let Some(current) = self.current.take() {
            self.write_string(current);
        }
        self.write(self.dialect.clear_code() + 1, self.code_bits);
        self.write(0, self.pending_bits.next_multiple_of(u8::BITS) - self.pending_bits);
        let stream = std::mem::take(&mut self.out);
        self.code_bits = self.dialect.literal_bits() + 1;
        self.clear();
        stream
    }

    fn begin_chain(&mut self, code: u16, last_byte: u8) {
        self.places[usize::from(code)] = ChainPlace { root: code, repeats: 0, last_byte };
        self.chains[usize::from(code)].clear();
    }

    fn clear(&mut self) {
        let clear_code = self.dialect.clear_code();
        self.write(clear_code, self.code_bits);
        (self.code_bits, self.next_code) = (self.dialect.literal_bits() + 1, clear_code + 2);
        self.slots.fill(0);
        (0..clear_code).for_each(|code| self.begin_chain(code, code as u8));
    }

    /// Writes a string's code, and counts the code that a decoder then adds to its table.
    #[inline]
    fn write_string(&mut self, code: u16) {
        self.write(code, self.code_bits);
        self.next_code += 1;
        if self.next_code == MOST_CODES {
            self.clear();
        } else if self.next_code == (1 << self.code_bits) + u16::from(self.dialect != Dialect::Tiff)
        {
            self.code_bits += 1;
        }
    }

    #[inline]
    fn write(&mut self, code: u16, bits: u32) {
        let is_tiff = self.dialect == Dialect::Tiff;
        self.pending = match is_tiff {
            true => self.pending << bits | u32::from(code),
            false => self.pending | u32::from(code) << self.pending_bits,
        };
        self.pending_bits += bits;
        while self.pending_bits >= u8::BITS {
            self.pending_bits -= u8::BITS;
            if is_tiff {
                self.out.push((self.pending >> self.pending_bits) as u8);
            } else {
                self.out.push(self.pending as u8);
                self.pending >>= u8::BITS;
            }
        }
    }
}
