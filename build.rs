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

/// Writes each family, and `fonts.rs` with an array of them: where each font lies, and the bytes.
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
    let names: Vec<&str> = NAMES.split_whitespace().collect();
    let mut rows = String::new();
    // The fonts of a family share much, so they are one stream. The regular one is first, to unpack soonest.
    for family in names.chunk_by(|a, b| a.split('-').next() == b.split('-').next()) {
        let (mut fonts, mut places) = (Vec::new(), Vec::new());
        for name in family {
            let start = fonts.len();
            fonts.extend_from_slice(&plain::font_file(name).expect("a crate has that font"));
            places.push((name, start..fonts.len()));
        }
        // Unpacking takes as much memory as the dictionary.
        let dict_size = fonts.len().next_power_of_two() as u32;
        let options = LzmaOptions { dict_size, ..LzmaOptions::with_preset(9) };
        let file = File::create(folder.join(family[0]))?;
        let mut packed = LzmaWriter::new_use_header(file, &options, Some(fonts.len() as u64))?;
        packed.write_all(&fonts)?;
        packed.finish()?;
        rows += &format!("(&{places:?}, include_bytes!({:?})),\n", family[0]);
    }
    fs::write(folder.join("fonts.rs"), format!("[{rows}]"))
}
