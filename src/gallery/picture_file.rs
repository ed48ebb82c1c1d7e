//! Tells by its two ends whether a file is a whole picture of ours.

use std::path::Path;

use crate::encode::Format;
use crate::file::{contains, ends, is_signed_by};

/// An editor may add to the end of a picture, but not more than this.
const ENDING_REACH: u64 = 1 << 10;

/// Whether it is what a power cut or a broken copy leaves of a picture: it begins like one, as far
/// as it has any bytes but zeros, and lacks the end.
pub(super) fn is_torn(path: &Path, format: Format) -> bool {
    let (beginning, ending): (&[u8], &[u8]) = match format {
        Format::Svg => (b"<?xml ", b"</svg>"),
        Format::Pdf => (b"%PDF-", b"%%EOF"),
        _ => (b"\x89PNG", b"IEND\xae\x42\x60\x82"),
    };
    ends(path, ENDING_REACH).is_ok_and(|[head, tail]| {
        let begins_right =
            head.iter().zip(beginning).all(|(&byte, &right)| byte == right || byte == 0);
        begins_right && !contains(&tail, ending)
    })
}

/// Whether it is a picture that triomino wrote, whole or torn.
pub(super) fn is_ours(path: &Path, format: Format) -> bool {
    is_signed_by(path, "render") || is_torn(path, format)
}

/// Whether `bytes` are only the beginning of `whole`, perhaps with zeros after it.
pub(super) fn is_cut_from(bytes: &[u8], whole: &str) -> bool {
    let written = &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    written.len() < whole.len() && whole.as_bytes().starts_with(written)
}
