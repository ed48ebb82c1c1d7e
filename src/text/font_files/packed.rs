//! The fonts as `build.rs` has compressed them with LZMA, to under half of their 2.6 MB.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

use lzma_rust2::LzmaReader;

/// The name of each font with its place in the unpacked stream, and the packed stream.
type Family = (&'static [(&'static str, Range<usize>)], &'static [u8]);

const FAMILIES: &[Family] = &include!(concat!(env!("OUT_DIR"), "/fonts.rs"));

pub fn font_file(name: &str) -> Option<Cow<'static, [u8]>> {
    let (place, packed) = FAMILIES.iter().find_map(|&(fonts, packed)| {
        fonts.iter().find(|(known, _)| *known == name).map(|(_, place)| (place, packed))
    })?;
    let mut fonts = vec![0; place.end];
    let reader = LzmaReader::new_mem_limit(packed, u32::MAX, None);
    reader.and_then(|mut reader| reader.read_exact(&mut fonts)).expect("the build packed it");
    Some(Cow::Owned(fonts.split_off(place.start)))
}
