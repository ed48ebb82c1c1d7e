//! Reads the two ends of a file, which tell who wrote it and whether it is whole.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// Each of our pictures carries its command within this many bytes of one end.
const SIGNATURE_REACH: u64 = 1 << 16;
/// What a PDF has instead, since its settings may be in UTF-16.
const PDF_SIGNATURE: &[u8] = b"/Creator (triomino)";

/// Whether it is a picture that this `command` of triomino wrote. Any PDF of ours counts.
pub(crate) fn is_signed_by(path: &Path, command: &str) -> bool {
    let signature = format!("# triomino {command} ");
    let is_signed =
        |end: &Vec<u8>| contains(end, signature.as_bytes()) || contains(end, PDF_SIGNATURE);
    ends(path, SIGNATURE_REACH).is_ok_and(|ends| ends.iter().any(is_signed))
}

/// The first and the last `reach` bytes.
pub(crate) fn ends(path: &Path, reach: u64) -> io::Result<[Vec<u8>; 2]> {
    let mut file = File::open(path)?;
    let mut read_from = |start: u64| -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(reach as usize);
        file.seek(SeekFrom::Start(start))?;
        (&file).take(reach).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let length = fs::metadata(path)?.len();
    Ok([read_from(0)?, read_from(length.saturating_sub(reach))?])
}

pub(crate) fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).rev().any(|window| window == part)
}
