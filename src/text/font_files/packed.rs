//! The fonts as `build.rs` has deflated them, which halves their 2.6 MB.

use std::borrow::Cow;
use std::io::Read;

use flate2::read::DeflateDecoder;

const FILES: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/fonts.rs"));

pub fn font_file(name: &str) -> Option<Cow<'static, [u8]>> {
    let &(_, packed) = FILES.iter().find(|(known, _)| *known == name)?;
    let mut file = Vec::new();
    DeflateDecoder::new(packed).read_to_end(&mut file).expect("the build deflated it");
    Some(Cow::Owned(file))
}
