//! Turns text in any usual encoding into UTF-8.

use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The encoding of a text is judged by this many bytes of it.
const JUDGED_BYTES: u64 = 1 << 19;

/// Turns text in any usual encoding into UTF-8 as it is read. A byte-order mark overrides the guess.
pub(crate) fn as_utf8<R: Read>(input: R) -> io::Result<impl Read + use<R>> {
    let (start, input) = peek(input, JUDGED_BYTES)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&start, (start.len() as u64) < JUDGED_BYTES);
    // A Western domain makes Windows-1252 win where a short text leaves the choice open.
    let encoding =
        unmarked_utf16(&start).unwrap_or(detector.guess(Some(b"fr"), Utf8Detection::Allow));
    Ok(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(input))
}

/// `chardetng` never guesses UTF-16. Without a mark, that shows by a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(512)];
    let zeros = |parity| start.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (0, odd) if odd > start.len() / 4 => Some(UTF_16LE),
        (even, 0) if even > start.len() / 4 => Some(UTF_16BE),
        _ => None,
    }
}

/// The first bytes of `input`, and a reader that still yields all of it.
pub(crate) fn peek<R: Read>(mut input: R, count: u64) -> io::Result<(Vec<u8>, impl Read + use<R>)> {
    let mut start = Vec::new();
    input.by_ref().take(count).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(input)))
}
