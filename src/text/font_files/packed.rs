//! The fonts as `build.rs` has compressed them with LZMA, to under half of their 2.6 MB.

use std::borrow::Cow;
use std::io::Read;

use lzma_rust2::LzmaReader;

const FILES: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/fonts.rs"));

pub fn font_file(name: &str) -> Option<Cow<'static, [u8]>> {
    let &(_, packed) = FILES.iter().find(|(known, _)| *known == name)?;
    let mut file = Vec::new();
    let reader = LzmaReader::new_mem_limit(packed, u32::MAX, None);
    reader.and_then(|mut reader| reader.read_to_end(&mut file)).expect("the build packed it");
    Some(Cow::Owned(file))
}
