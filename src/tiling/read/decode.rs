//! Tells text from binary input, and turns any usual encoding into a stream of bytes.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result};
use crate::limits;

/// Enough for a few rows of the widest matrix in its longest spelling.
const HEAD_BYTES: u64 = 1 << 19;

pub(super) enum Input<'a> {
    /// NumPy's binary format, from its first byte.
    Npy(Box<dyn Read + 'a>),
    /// `all` is the whole text and `head` a copy of its start.
    Text { head: String, all: Box<dyn BufRead + 'a> },
}

pub(super) fn open<'a>(input: &'a mut dyn Read) -> Result<Input<'a>> {
    let (start, raw) = peek(Capped { input, left: limits::READ_BYTES }, 512)?;
    if start.starts_with(b"\x93NUMPY") {
        return Ok(Input::Npy(Box::new(raw)));
    }
    if start.starts_with(b"PK\x03\x04") {
        return Err(Error::invalid(
            "the input is a zip archive, such as .xlsx, .ods or .npz; save the sheet as CSV, or the array with numpy.save",
        ));
    }
    // Without a byte-order mark, UTF-16 shows by a zero in every other byte.
    let zeros = |parity| start.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let encoding = match (zeros(0), zeros(1)) {
        (0, odd) if odd > start.len() / 4 && !start.starts_with(b"\xff\xfe") => Some(UTF_16LE),
        (even, 0) if even > start.len() / 4 && !start.starts_with(b"\xfe\xff") => Some(UTF_16BE),
        _ => None,
    };
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(raw);
    let (head, all) = peek(decoded, HEAD_BYTES)?;
    if head.iter().any(|&byte| is_binary(byte)) {
        return Err(binary());
    }
    if head.trim_ascii().is_empty() {
        return Err(Error::invalid("the input is empty; give rows of labels, one row a line"));
    }
    Ok(Input::Text {
        head: String::from_utf8_lossy(&head).into_owned(),
        all: Box::new(BufReader::with_capacity(1 << 16, all)),
    })
}

/// Control characters other than white space, the terminal's escape and DOS's end of file.
pub(super) fn is_binary(byte: u8) -> bool {
    matches!(byte, 0..=8 | 14..=25 | 28..=31)
}

pub(super) fn binary() -> Error {
    Error::invalid("the input is binary, not a matrix; give text, CSV, JSON or a .npy file")
}

/// One line as text: UTF-8 if it is valid, or else what Windows programs save.
pub(super) fn text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// The first bytes of `input`, and a reader that still yields all of it.
fn peek<R: Read>(mut input: R, count: u64) -> io::Result<(Vec<u8>, impl Read + use<R>)> {
    let mut start = Vec::new();
    input.by_ref().take(count).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(input)))
}

/// Fails where `Read::take` would pretend that the input had ended.
struct Capped<'a> {
    input: &'a mut dyn Read,
    left: u64,
}

impl Read for Capped<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.left = self.left.checked_sub(count as u64).ok_or_else(|| {
            io::Error::other("the input is over 1 GiB, more than any matrix within the limit")
        })?;
        Ok(count)
    }
}
