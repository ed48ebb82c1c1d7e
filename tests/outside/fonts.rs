//! Installed fonts, other scripts, and fonts that cannot be embedded.

use crate::common::{Dir, Pixels};

fn installed(dir: &Dir, family: &str) -> String {
    dir.tool(&format!("fc-match -f %{{file}} '{family}'")).text()
}

fn write_cff2_font(dir: &Dir) {
    dir.write("cff2.py", include_str!("cff2.py"));
    dir.tool("/usr/bin/python3 cff2.py");
}

#[test]
fn another_script_falls_back_on_an_installed_font_which_is_named_and_recorded() {
    let dir = Dir::new();
    dir.run("render -k 2 --title बिसात -o a.pdf")
        .ends(0, &["note:", "installed font", "Devanagari"]);
    assert!(dir.tool("pdftotext a.pdf -").text().contains("बिसात"));
    dir.run("gallery -k 0 --title बिसात -o g").ends(0, &["installed font"]);
    let mut manifest: serde_json::Value =
        serde_json::from_slice(&dir.read("g/manifest.json")).unwrap();
    *manifest["installed_fonts_crc32"].as_object_mut().unwrap().values_mut().next().unwrap() =
        1.into();
    dir.write("g/manifest.json", manifest.to_string());
    dir.run("gallery -k 0 --title बिसात -o g").ends(2, &["the checksum of"]);
}

#[test]
fn a_family_is_found_by_name_with_its_bold() {
    let dir = Dir::new();
    dir.run("render -k 2 --font 'liberation serif' --title A --caption b -o a.pdf").ok();
    let fonts = dir.tool("pdffonts a.pdf").text();
    assert!(
        fonts.contains("+LiberationSerif-Bold") && fonts.contains("+LiberationSerif "),
        "{fonts}"
    );
    dir.run("render -k 2 --font 'Liberation Serf' -o a.pdf")
        .ends(2, &["nearest is `Liberation Serif`"]);
    assert_eq!(dir.run("render -k 2 --template nature --axes -o a.pdf").ok().stderr, "");
    assert!(!dir.tool("pdffonts a.pdf").text().contains("NotoSans"));
}

#[test]
fn text_with_accents_is_copied_from_a_pdf_as_it_was_typed() {
    let dir = Dir::new();
    let title = "за\u{301}мок на карта";
    dir.run(&format!("render -k 3 --title '{title}' -o a.pdf")).ok();
    for reader in ["pdftotext a.pdf -", "mutool draw -q -F txt a.pdf"] {
        assert_eq!(dir.tool(reader).text().trim(), title, "{reader}");
    }
    assert!(dir.tool("pdfinfo -struct a.pdf").text().starts_with("Document\n  Figure"));
}

#[test]
fn chromium_shows_each_script_of_an_svg_as_the_png_has_it() {
    let dir = Dir::new();
    let arabic = format!("--font '{}'", installed(&dir, "Noto Naskh Arabic"));
    let cff = format!("--font '{}'", dir.tool("kpsewhich lmroman10-regular.otf").text().trim());
    write_cff2_font(&dir);
    for (caption, font) in [
        ("AVATAR office", cff.as_str()),
        ("AAA", "--font cff2.otf"),
        ("لوحة من 256 مربعا", arabic.as_str()),
        ("לוח של 256 משבצות", ""),
        ("AVATAR 2ᵏ⁻¹ ∈ ℕ", ""),
        ("बिसात", ""),
    ] {
        for format in ["svg", "png"] {
            dir.run(&format!(
                "render -k 0 --cell 200 --font-size 40 --caption '{caption}' {font} -o a.{format}"
            ))
            .ok();
        }
        let expected = Pixels::png(&dir.read("a.png"));
        let (width, height) = expected.size();
        dir.write("a.html", "<body style='margin:0'><img src=a.svg>");
        let as_root = if dir.tool("id -u").text().trim() == "0" { "--no-sandbox" } else { "" };
        dir.tool(&format!("chromium --headless {as_root} --disable-gpu --disable-lcd-text --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --user-data-dir=profile --window-size=900,700 --screenshot=shot.png a.html"));
        let unlike = Pixels::png(&dir.read("shot.png"))
            .part(0, 0, width, height)
            .share_unlike(&expected, 200);
        assert!(unlike < 0.001, "{caption}: {unlike}");
    }
}

#[test]
fn a_cff2_font_stays_live_in_a_pdf() {
    let dir = Dir::new();
    write_cff2_font(&dir);
    let line = "render -k 0 --cell 300 --dpi 72 --font-size 40 --caption AAA --font cff2.otf";
    assert_eq!(dir.run(&format!("{line} -o a.pdf")).ok().stderr, "");
    assert!(dir.tool("pdftotext a.pdf -").text().contains("AAA"));
    dir.run(&format!("{line} -o a.png")).ok();
    let expected = Pixels::png(&dir.read("a.png"));
    assert!(
        expected.colors().len() > 10
            && Pixels::pdf(&dir.read("a.pdf"), 1.0)[0].share_unlike(&expected, 100) < 0.001
    );
}
