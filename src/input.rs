//! Turns text in any usual encoding into UTF-8.

use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The encoding of a text is judged by this many bytes of it.
const JUDGED_BYTES: u64 = 1 << 19;

/// Turns text in any usual encoding into UTF-8 as it is read. A byte-order mark overrides the guess.
pub(crate) fn as_utf8<R: Read>(input: R) -> io::Result<impl Read + use<R>> {
    let (start, input) = peek(input, JUDGED_BYTES)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&start, (start.len() as u64) < JUDGED_BYTES);
    let encoding = detector.guess(None, Utf8Detection::Allow);
    Ok(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(input))
}

/// With `\n` for the line ends of Windows and of old Macs.
pub(crate) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The first bytes of `input`, and a reader that still yields all of it.
pub(crate) fn peek<R: Read>(mut input: R, count: u64) -> io::Result<(Vec<u8>, impl Read + use<R>)> {
    let mut start = Vec::new();
    input.by_ref().take(count).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(input)))
}
