//! Turns a row of indexes into the bytes of a PNG's row.

use crate::output::raster::{Index, Table};

#[derive(Debug, Clone, Copy)]
pub(super) enum Packing {
    /// With 1, 2, 4 or 8 bits a pixel.
    Indexed(u8),
    TrueColor {
        alpha: bool,
    },
}

impl Packing {
    /// The fewest bits that hold the colors.
    pub(super) fn for_table(table: &Table) -> Self {
        let bits = [1, 2, 4, 8].into_iter().find(|bits| table.colors.len() <= 1 << bits);
        bits.map_or(Self::TrueColor { alpha: table.has_alpha() }, Self::Indexed)
    }

    pub(super) fn bits(self) -> usize {
        match self {
            Self::Indexed(bits) => bits.into(),
            Self::TrueColor { alpha } => 24 + 8 * usize::from(alpha),
        }
    }

    pub(super) fn pack<P: Index>(self, row: &[P], table: &Table, out: &mut Vec<u8>) {
        match self {
            Self::Indexed(1) => pack::<P, 8>(row, out),
            Self::Indexed(2) => pack::<P, 4>(row, out),
            Self::Indexed(4) => pack::<P, 2>(row, out),
            Self::Indexed(_) => pack::<P, 1>(row, out),
            Self::TrueColor { alpha } => table.expand(row, alpha, out),
        }
    }
}

/// `N` pixels to a byte, the first in the highest bits.
fn pack<P: Index, const N: usize>(row: &[P], out: &mut Vec<u8>) {
    let byte = |pixels: &[P]| {
        pixels
            .iter()
            .enumerate()
            .fold(0, |byte, (at, pixel)| byte | (pixel.get() as u8) << (8 - 8 / N * (at + 1)))
    };
    let low = |pixel: P| pixel.get() as u8;
    // Shifts within one word, unlike those of single bytes, become vector instructions.
    let quick = |pixels: &[P; N]| match *pixels.as_slice() {
        [a, b] => {
            let word = u16::from_le_bytes([low(a), low(b)]);
            (word << 4 | word >> 8) as u8
        }
        [a, b, c, d] => {
            let word = u32::from_le_bytes([low(a), low(b), low(c), low(d)]);
            let pairs = word << 2 | word >> 8;
            (pairs << 4 | pairs >> 16 & 0xf) as u8
        }
        _ => byte(pixels),
    };
    let (whole, rest) = row.as_chunks::<N>();
    out.extend(whole.iter().map(quick));
    out.extend((!rest.is_empty()).then(|| byte(rest)));
}
