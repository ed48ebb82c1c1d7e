//! Which face a font's name or file stands for.

use std::collections::BTreeSet;
use std::sync::Arc;

use triomino::{Disk, Format, Request};

use crate::chromium::Chromium;
use crate::common::{Dir, Pixels};

const BARS: &str = "render -k 0 --cell 400 --dpi 72 --font-size 50 --title III --caption IIII";

fn with_fonts() -> Dir {
    let dir = Dir::new();
    dir.write("variable.py", include_str!("variable.py"));
    dir.tool("/usr/bin/python3 variable.py");
    dir
}

fn png(dir: &Dir, line: &str) -> Pixels {
    dir.run(&format!("{line} -o expected.png")).ok();
    Pixels::png(&dir.read("expected.png"))
}

fn fonts_of(dir: &Dir, options: &str) -> Vec<String> {
    dir.run(&format!("render -k 1 {options} -o a.pdf")).ok();
    let list = dir.tool("pdffonts a.pdf").text();
    list.split_whitespace().filter_map(|word| Some(word.split_once('+')?.1.to_owned())).collect()
}

#[test]
fn a_variable_font_is_regular_and_bold_alike_in_every_format() {
    let dir = with_fonts();
    let inter = dir.tool("fc-match -f %{file} Inter").text();
    let words = BARS.replace("IIII", "AVATAR").replace("III", "Tiles");
    let mut browser = Chromium::start(900, 900);
    for (line, fonts) in [(BARS, "--font thin.ttf"), (&words, &format!("--font {inter}"))] {
        let expected = png(&dir, &format!("{line} {fonts}"));
        for format in ["svg", "pdf", "eps"] {
            assert_eq!(dir.run(&format!("{line} {fonts} -o a.{format}")).ok().stderr, "");
        }
        let (width, height) = expected.size();
        dir.write("a.html", format!("<body style='margin:0'><img src=a.svg width={width}>"));
        browser.open(&dir.path("a.html"), "");
        dir.tool("gs -q -dEPSCrop -r72 -dTextAlphaBits=4 -dGraphicsAlphaBits=4 -sDEVICE=png16m -o eps.png a.eps");
        dir.tool("pdftoppm -r 72 -png -singlefile a.pdf pdf");
        let [eps, pdf] = ["eps.png", "pdf.png"].map(|name| Pixels::png(&dir.read(name)));
        for (format, pixels) in
            [("svg", browser.screenshot("variable")), ("eps", eps), ("pdf", pdf)]
        {
            let unlike = pixels.part(0, 0, width, height).share_unlike(&expected, 220);
            assert!(unlike < 0.0005, "{fonts} {format}: {unlike}");
        }
    }
    // fontTools made these instances.
    png(&dir, &format!("{BARS} --font thin.ttf")).assert_same(
        &png(&dir, &format!("{BARS} --font Regular.ttf --title-font Bold.ttf")),
        0,
        "instances",
    );
    assert_eq!(
        fonts_of(&dir, "--font thin.ttf --title I --caption I"),
        ["Bars-Bold", "Bars-Regular"]
    );
    assert!(dir.tool("pdftotext a.pdf -").text().contains('I'));
}

#[test]
fn a_collection_gives_its_regular_and_bold_and_says_so() {
    let dir = with_fonts();
    dir.run(&format!("{BARS} --font all.ttc -o a.png"))
        .ends(0, &["3 fonts", "Bars-Regular is taken"]);
    assert_eq!(
        fonts_of(&dir, "--font all.ttc --title I --caption I"),
        ["Bars-Bold", "Bars-Regular"]
    );
}

#[test]
fn names_of_faces_generic_names_and_optical_sizes_are_found() {
    let dir = Dir::new();
    for (options, expected) in [
        ("'LM Roman 10'", "LMRoman10-Regular"),
        ("'LM Roman 17' --font-size 10pt", "LMRoman17-Regular"),
        ("'Latin Modern Roman' --font-size 10pt", "LMRoman10-Regular"),
        ("'Latin Modern Roman' --font-size 8pt", "LMRoman8-Regular"),
        ("'Latin Modern Roman' --font-size 12pt", "LMRoman12-Regular"),
        ("'Latin Modern Roman' --font-size 12pt --math", "LMRoman10-Regular"),
        ("'Noto Serif Display Italic'", "NotoSerifDisplay-Italic"),
        ("'Liberation Serif:style=Bold Italic'", "LiberationSerif-BoldItalic"),
        ("'Latin Modern Roman,LM Roman 17:style=17 Regular,Regular'", "LMRoman17-Regular"),
        ("'Latin Modern Roman,LM Roman 6'", "LMRoman6-Regular"),
        ("'Liberation Serif,Liberation Sans'", "LiberationSerif"),
        ("LiberationMono-Bold", "LiberationMono-Bold"),
        ("'Inter Semi Bold'", "Inter-W600"),
        ("serif", "NotoSerif-Regular"),
        ("monospace", "Mono"),
    ] {
        let fonts = fonts_of(&dir, &format!("--caption a --font {options}"));
        assert!(fonts.len() == 1 && fonts[0].contains(expected), "{options}: {fonts:?}");
    }
    assert_eq!(fonts_of(&dir, "--font 'LM Roman 10' --title A"), ["LMRoman10-Bold"]);
}

#[test]
fn every_name_that_fontconfig_lists_is_taken() {
    let list = Dir::new().tool(r"fc-list -f %{[]family{%{family}\n}}%{[]fullname{%{fullname}\n}} :fontformat=TrueType:color=false").text()
        + &Dir::new().tool(r"fc-list -f %{[]family{%{family}\n}} :fontformat=CFF").text();
    let names: BTreeSet<&str> = list.lines().filter(|name| !name.is_empty()).collect();
    assert!(names.len() > 200);
    let is_refused = |name: &&&str| {
        let request = Request::from_json(r#"{"k": 0}"#).unwrap().set("font", name);
        request
            .picture(Arc::new(Disk::new()))
            .and_then(|picture| picture.warnings(Format::Png))
            .is_err()
    };
    assert_eq!(names.iter().filter(is_refused).collect::<Vec<_>>(), Vec::<&&str>::new());
}

#[test]
fn a_script_is_shaped_alike_after_a_word_in_another() {
    let dir = Dir::new();
    let line = "render -k 0 --cell 400 --font-size 50 --font 'Lohit Devanagari' --caption 'Tiles बिसात क्षेत्र'";
    let expected = png(&dir, line);
    dir.run(&format!("{line} -o a.svg")).ok();
    let mut browser = Chromium::start(900, 900);
    browser.open(&dir.path("a.svg"), "");
    let shown = browser.screenshot("scripts").part(0, 0, expected.size().0, expected.size().1);
    assert!(shown.share_unlike(&expected, 220) < 0.0005);
}

#[test]
fn a_color_emoji_is_refused_for_what_it_is() {
    let dir = Dir::new();
    dir.run("render -k 1 --title \u{1f9e9} -o a.png")
        .ends(2, &["Noto Color Emoji", "picture in color"]);
    dir.run("render -k 1 --title A --font 'Noto Color Emoji' -o a.png")
        .ends(2, &["pictures in place of outlines"]);
}
