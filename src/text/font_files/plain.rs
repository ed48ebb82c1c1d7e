//! The fonts as their crates have them. `build.rs` takes them from here too.

use std::borrow::Cow;

pub fn font_file(name: &str) -> Option<Cow<'static, [u8]>> {
    Some(Cow::Borrowed(match name {
        "NotoSans-Regular" => notosans::REGULAR_TTF,
        "NotoSans-Bold" => notosans::BOLD_TTF,
        "NotoSans-Italic" => notosans::ITALIC_TTF,
        "DejaVuSans" => dejavu::sans::regular(),
        "DejaVuSans-Bold" => dejavu::sans::bold(),
        _ => return ratex_katex_fonts::ttf_bytes(&format!("{name}.ttf")),
    }))
}
