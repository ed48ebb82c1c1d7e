//! The bytes that stand for a pixel in a file without a palette.

use super::pixels::{Rgba, on_white};

/// Pixels are converted this many at a time.
const GROUP: usize = 8;

#[derive(Debug, Clone, Copy, Hash)]
pub(crate) struct Channels {
    /// One channel in place of three. All colors must be neutral.
    pub is_gray: bool,
    /// Without it, a pixel is what it shows on white.
    pub has_alpha: bool,
}

impl Channels {
    pub(crate) fn count(self) -> usize {
        (if self.is_gray { 1 } else { 3 }) + usize::from(self.has_alpha)
    }

    pub(crate) fn add_row(self, row: &[Rgba], out: &mut Vec<u8>) {
        // On whole pixels, this takes vector instructions.
        let common_bits =
            || row.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel));
        let is_opaque = || common_bits().to_le_bytes()[3] == u8::MAX;
        match (self.is_gray, self.has_alpha) {
            (true, true) => out.extend(row.iter().flat_map(|&[gray, _, _, alpha]| [gray, alpha])),
            (true, false) if is_opaque() => out.extend(row.iter().map(|pixel| pixel[0])),
            (true, false) => out.extend(row.iter().map(|&pixel| on_white(pixel)[0])),
            (false, true) => out.extend_from_slice(row.as_flattened()),
            (false, false) if is_opaque() => add_opaque_row(row, out),
            (false, false) => out.extend(row.iter().flat_map(|&pixel| on_white(pixel))),
        }
    }
}

/// Eight pixels make three words. That is several times quicker than storing three bytes each.
fn add_opaque_row(row: &[Rgba], out: &mut Vec<u8>) {
    let (groups, rest) = row.as_flattened().as_chunks::<{ 4 * GROUP }>();
    let start = out.len();
    out.resize(start + 3 * GROUP * groups.len(), 0);
    let words = out[start..].as_chunks_mut::<8>().0.as_chunks_mut::<3>().0;
    for (words, group) in words.iter_mut().zip(groups) {
        let pair = |index: usize| {
            let both = u64::from_le_bytes(group.as_chunks().0[index]);
            both & 0xff_ffff | both >> 8 & 0xffff_ff00_0000
        };
        let [a, b, c, d] = [0, 1, 2, 3].map(pair);
        *words = [a | b << 48, b >> 16 | c << 32, c >> 32 | d << 16].map(u64::to_le_bytes);
    }
    out.extend(rest.as_chunks::<4>().0.iter().flat_map(|pixel| &pixel[..3]));
}
