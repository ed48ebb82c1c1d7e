//! Deflate for a zlib stream that is joined from parts, each compressed on its own. It starts
//! afresh in no time, which zlib does not.

mod huffman;
mod matcher;

pub(super) use huffman::{DeflateBlock, MAX_DISTANCE};
pub(super) use matcher::Matcher;

/// A zlib stream starts with its method: deflate with a window of 32 KiB.
pub(super) const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];
/// It ends with an empty last block, and then its checksum.
pub(super) const LAST_BLOCK: [u8; 2] = [0x03, 0x00];
