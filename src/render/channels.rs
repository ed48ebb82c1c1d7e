//! The bytes that stand for a pixel in a file without a palette.

use super::pixels::{Rgba, on_white};

/// Pixels are converted this many at a time.
const GROUP: usize = 8;

#[derive(Debug, Clone, Copy)]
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

/// Each pixel is stored whole, and the next one overwrites its alpha. That is several times quicker
/// than storing three bytes.
fn add_opaque_row(row: &[Rgba], out: &mut Vec<u8>) {
    let (groups, rest) = row.as_chunks::<GROUP>();
    out.reserve(3 * row.len());
    for group in groups {
        let mut bytes = [0; 3 * GROUP + 1];
        for (index, pixel) in group.iter().enumerate() {
            bytes[3 * index..][..4].copy_from_slice(pixel);
        }
        out.extend_from_slice(&bytes[..3 * GROUP]);
    }
    out.extend(rest.iter().flat_map(|pixel| &pixel[..3]));
}
