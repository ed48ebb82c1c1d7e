//! Turns a row of indexes into PNG's bytes: as few bits as its colors need, or the colors themselves.

use crate::render::{Channels, Rgba};

/// Indexes are replaced by their colors this many at a time.
const GROUP: usize = 8;

#[derive(Hash)]
pub(super) enum RowFormat {
    Indexes {
        bits: u8,
    },
    /// By index, the bytes of [`GROUP`] pixels. Each pixel has `channels` of them.
    Colors {
        groups: Vec<[u8; 4 * GROUP]>,
        channels: usize,
    },
}

impl RowFormat {
    pub(super) fn of_colors(colors: &[Rgba], channels: Channels) -> Self {
        let group = |&color: &Rgba| {
            let mut bytes = Vec::new();
            channels.add_row(&[color; GROUP], &mut bytes);
            std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0))
        };
        Self::Colors { groups: colors.iter().map(group).collect(), channels: channels.count() }
    }

    pub(super) fn add_row(&self, row: &[u8], out: &mut Vec<u8>) {
        match self {
            Self::Indexes { bits } => pack(row, *bits, out),
            Self::Colors { groups, channels } => expand(row, groups, *channels, out),
        }
    }
}

/// Every store has a fixed size, and the next one overwrites what was too much.
fn expand(row: &[u8], groups: &[[u8; 4 * GROUP]], channels: usize, out: &mut Vec<u8>) {
    let (mut at, end) = (out.len(), out.len() + channels * row.len());
    out.resize(end + 4 * GROUP, 0);
    for indexes in row.chunks(GROUP) {
        if <[u8; GROUP]>::try_from(indexes).is_ok_and(|group| group == [indexes[0]; GROUP]) {
            out[at..][..4 * GROUP].copy_from_slice(&groups[usize::from(indexes[0])]);
            at += channels * GROUP;
            continue;
        }
        for &index in indexes {
            out[at..][..4].copy_from_slice(&groups[usize::from(index)][..4]);
            at += channels;
        }
    }
    out.truncate(end);
}

/// The fewest of PNG's 1, 2, 4 or 8 bits that hold this many colors.
pub(super) fn bits_for(colors: usize) -> u8 {
    [1, 2, 4].into_iter().find(|bits| colors <= 1 << bits).unwrap_or(8)
}

/// Joins values of that many `bits` in pairs until they fill bytes. The last byte is filled up with zeros.
fn pack(row: &[u8], bits: u8, out: &mut Vec<u8>) {
    match bits {
        8 => out.extend_from_slice(row),
        4 => add_pairs(row, bits, out),
        _ => {
            let mut pairs = Vec::with_capacity(row.len().div_ceil(2));
            add_pairs(row, bits, &mut pairs);
            pack(&pairs, 2 * bits, out);
        }
    }
}

/// Appends each two `values` as one, with the first in the higher bits.
#[inline(never)]
fn add_pairs(values: &[u8], bits: u8, out: &mut Vec<u8>) {
    // Taken as one word and multiplied, a pair turns into the fewest vector instructions.
    let (factor, (pairs, rest)) = (1 | 1 << (8 + bits), values.as_chunks());
    out.extend(
        pairs.iter().map(|&pair| (u16::from_le_bytes(pair).wrapping_mul(factor) >> 8) as u8),
    );
    out.extend(rest.iter().map(|last| last << bits));
}
