//! Compresses the built-in fonts for the feature `packed-fonts`, and otherwise does nothing.

#[cfg(feature = "packed-fonts")]
#[path = "src/text/font_files/plain.rs"]
mod plain;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "packed-fonts")]
    pack_fonts()?;
    Ok(())
}

/// Writes each font, and `fonts.rs` with an array of their names and their bytes.
#[cfg(feature = "packed-fonts")]
fn pack_fonts() -> std::io::Result<()> {
    use std::fs::{self, File};
    use std::io::Write;
    use std::path::PathBuf;

    use lzma_rust2::{LzmaOptions, LzmaWriter};

    const NAMES: &str = "NotoSans-Regular NotoSans-Bold NotoSans-Italic DejaVuSans DejaVuSans-Bold
        KaTeX_AMS-Regular KaTeX_Caligraphic-Regular KaTeX_Fraktur-Regular KaTeX_Fraktur-Bold
        KaTeX_Main-Regular KaTeX_Main-Bold KaTeX_Main-Italic KaTeX_Main-BoldItalic
        KaTeX_Math-Italic KaTeX_Math-BoldItalic KaTeX_Script-Regular KaTeX_Typewriter-Regular
        KaTeX_SansSerif-Regular KaTeX_SansSerif-Bold KaTeX_SansSerif-Italic
        KaTeX_Size1-Regular KaTeX_Size2-Regular KaTeX_Size3-Regular KaTeX_Size4-Regular";

    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
    let mut rows = String::new();
    for name in NAMES.split_whitespace() {
        let font = plain::font_file(name).expect("a crate has that font");
        // Unpacking takes as much memory as the dictionary.
        let dict_size = font.len().next_power_of_two() as u32;
        let options = LzmaOptions { dict_size, ..LzmaOptions::with_preset(9) };
        let file = File::create(folder.join(name))?;
        let mut packed = LzmaWriter::new_use_header(file, &options, Some(font.len() as u64))?;
        packed.write_all(&font)?;
        packed.finish()?;
        rows += &format!("({name:?}, include_bytes!({name:?})),\n");
    }
    fs::write(folder.join("fonts.rs"), format!("[{rows}]"))
}
