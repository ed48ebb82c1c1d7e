//! Tells text from binary input.

use std::io::{self, BufRead, BufReader, Read};

use crate::error::{Error, Result};
use crate::input::{as_utf8, peek};
use crate::limits;

/// Enough for a few rows of the widest matrix in its longest spelling.
const HEAD_BYTES: u64 = 1 << 19;

/// The start of a text, in whole lines if it has several.
pub(super) struct Head {
    pub text: String,
    /// The text ends here.
    pub is_all: bool,
}

pub(super) enum Input<'a> {
    /// NumPy's binary format, from its first byte.
    Npy(Box<dyn Read + 'a>),
    /// `all` is the whole text and `head` a copy of its start.
    Text { head: Head, all: Box<dyn BufRead + 'a> },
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
    let (head, all) = peek(as_utf8(raw)?, HEAD_BYTES)?;
    if head.iter().any(|&byte| is_binary(byte)) {
        return Err(binary());
    }
    if head.trim_ascii().is_empty() {
        return Err(Error::invalid("the input is empty; give rows of labels, one row a line"));
    }
    let is_all = (head.len() as u64) < HEAD_BYTES;
    let last_break = head.iter().rposition(|byte| b"\n\r".contains(byte));
    // One very long line may be a list of all rows.
    let end = last_break.filter(|&at| !is_all && 2 * at > head.len()).unwrap_or(head.len());
    Ok(Input::Text {
        head: Head { text: String::from_utf8_lossy(&head[..end]).into_owned(), is_all },
        all: Box::new(BufReader::with_capacity(1 << 16, all)),
    })
}

/// Control characters other than white space, the terminal's escape and DOS's end of file.
pub(super) fn is_binary(byte: u8) -> bool {
    matches!(byte, 0..=8 | 14..=25 | 28..=31)
}

pub(super) fn binary() -> Error {
    Error::invalid(
        "the input is binary, not a matrix; give text, CSV, JSON or a .npy file, and save text as UTF-8",
    )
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
