//! PDF: compresses the content of a page.
//!
//! Short content is cut into passages, which are compressed on their own. Where they end depends
//! only on the bytes nearby, so the boards of a gallery share most of them.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::IN_MEMORY;
use crate::encode::deflate::{DeflateBlock, LAST_BLOCK, Matcher, ZLIB_HEADER};
use crate::render::{Key, KeyCache};

/// Longer content is compressed in one piece, as it comes.
const SHORT_BYTES: usize = 1 << 17;
/// That may be hundreds of megabytes of paths. In those, zlib's usual level 6 spends two thirds of
/// all time on searching.
const LONG_COMPRESSION: Compression = Compression::new(3);
/// After this many bytes, a passage may end where a subpath begins, and one in so many does.
const LEAST_PASSAGE_BYTES: usize = 1024;
const SUBPATHS_TO_AN_END: u64 = 16;
/// Paths have few kinds of characters, so literals are cheap.
const SHORTEST_MATCH: usize = 6;
/// The most that a cache keeps.
const CACHE_BYTES: usize = 4 << 20;

/// A thread's compressor, and the deflate block of each passage that it has compressed.
pub(super) struct PassageCache {
    matcher: Matcher<SHORTEST_MATCH>,
    block: DeflateBlock,
    known: KeyCache<Vec<u8>>,
    key: Key,
}

impl Default for PassageCache {
    fn default() -> Self {
        Self {
            matcher: Matcher::new(),
            block: DeflateBlock::default(),
            known: KeyCache::new(CACHE_BYTES),
            key: Key::default(),
        }
    }
}

impl PassageCache {
    fn compress(&mut self, passage: &[u8], out: &mut Vec<u8>) {
        self.key.clear();
        self.key.add(passage);
        if let Some(block) = self.known.get(&self.key) {
            return out.extend_from_slice(block);
        }
        self.matcher.forget();
        self.matcher.history.extend_from_slice(passage);
        self.matcher.encode(0, 0, &mut self.block);
        let start = out.len();
        self.block.write(out);
        self.known.insert(self.key.clone(), out[start..].to_vec(), out.len() - start);
    }
}

#[derive(Default)]
pub(super) struct ContentStream {
    /// What has not been compressed yet.
    plain: Vec<u8>,
    /// From when the content is known to be long.
    encoder: Option<ZlibEncoder<Vec<u8>>>,
}

impl ContentStream {
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.plain.extend_from_slice(bytes);
        if self.plain.len() > SHORT_BYTES {
            let start = || ZlibEncoder::new(Vec::new(), LONG_COMPRESSION);
            self.encoder.get_or_insert_with(start).write_all(&self.plain).expect(IN_MEMORY);
            self.plain.clear();
        }
    }

    /// All content as a zlib stream. The `cache` saves time, and changes no byte.
    pub(super) fn finish(self, cache: &mut PassageCache) -> Vec<u8> {
        if let Some(mut encoder) = self.encoder {
            return encoder
                .write_all(&self.plain)
                .and_then(|()| encoder.finish())
                .expect(IN_MEMORY);
        }
        let (mut stream, mut rest) = (ZLIB_HEADER.to_vec(), &self.plain[..]);
        while !rest.is_empty() {
            let (passage, after) = rest.split_at(passage_length(rest));
            cache.compress(passage, &mut stream);
            rest = after;
        }
        stream.extend(LAST_BLOCK);
        stream.extend(zlib_rs::adler32::adler32(1, &self.plain).to_be_bytes());
        stream
    }
}

/// The length of the passage that `content` begins with.
fn passage_length(content: &[u8]) -> usize {
    let is_end = |last: &[u8; 8]| {
        last.ends_with(b" m\n")
            && u64::from(zlib_rs::crc32::crc32(0, last)).is_multiple_of(SUBPATHS_TO_AN_END)
    };
    let later = content.get(LEAST_PASSAGE_BYTES..).unwrap_or_default();
    later.array_windows().position(is_end).map_or(content.len(), |at| LEAST_PASSAGE_BYTES + at + 8)
}
