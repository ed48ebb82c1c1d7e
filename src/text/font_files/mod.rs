//! The files of the built-in fonts, by names such as `NotoSans-Bold` and `KaTeX_Main-Regular`.

#[cfg(feature = "packed-fonts")]
mod packed;
#[cfg(not(feature = "packed-fonts"))]
mod plain;

#[cfg(feature = "packed-fonts")]
pub(super) use packed::font_file;
#[cfg(not(feature = "packed-fonts"))]
pub(super) use plain::font_file;
