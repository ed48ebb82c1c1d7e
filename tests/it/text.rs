//! Labels, axes, legends, captions and fonts.

use triomino::Format;

use crate::common::{CAPTION, Dir, Pixels, textbook};
use crate::{bytes, picture, png};

/// Each `<text>` of an SVG: its content, x, y and color.
pub fn texts(svg: &[u8]) -> Vec<(String, f64, f64, String)> {
    let document = resvg::usvg::roxmltree::Document::parse(str::from_utf8(svg).unwrap()).unwrap();
    let text = |node: resvg::usvg::roxmltree::Node<'_, '_>| {
        let number = |name: &str| node.attribute(name).unwrap().parse().unwrap();
        (
            node.text().unwrap().to_owned(),
            number("x"),
            number("y"),
            node.attribute("fill").unwrap().to_owned(),
        )
    };
    document.descendants().filter(|node| node.has_tag_name("text")).map(text).collect()
}

fn words_of(k: u32, words: &str) -> Vec<String> {
    texts(&bytes(&picture(k, (1, 2), words), Format::Svg)).into_iter().map(|text| text.0).collect()
}

#[test]
fn each_label_lies_on_its_piece_in_black_or_white_by_contrast() {
    let (matrix, words) = (textbook(3, (1, 6)), "cell=40 margin=0 palette=navy,gold,white");
    let (labels, fills) = (
        texts(&bytes(&picture(3, (1, 6), &format!("{words} labels=number")), Format::Svg)),
        png(3, (1, 6), words),
    );
    assert_eq!(labels.len(), 21);
    for (text, x, y, color) in labels {
        assert_eq!(text, matrix[y as usize / 40][x as usize / 40].to_string());
        assert_eq!(
            color,
            if fills.at(x as u32, y as u32) == [0, 0, 128, 255] { "#ffffff" } else { "#000000" }
        );
    }
    assert_eq!(words_of(2, "labels=level"), ["1", "2", "2", "2", "2"]);
}

#[test]
fn labels_too_small_to_read_are_left_out_with_a_warning() {
    let dir = Dir::new();
    dir.run("render -k 6 --width 89mm --labels number -o a.svg")
        .ends(0, &["too small to read", "--crop"]);
    assert!(texts(&dir.read("a.svg")).is_empty());
}

#[test]
fn axes_count_as_the_user_does_and_thin_out() {
    assert_eq!(words_of(2, "axes one-based"), ["1", "2", "3", "4", "1", "2", "3", "4"]);
    assert_eq!(words_of(20, "axes crop=1000,70,2,1"), ["1000", "1001", "70"]);
    let many = words_of(10, "axes");
    assert!(many.len() < 100 && many.contains(&"512".to_owned()));
}

#[test]
fn a_legend_appears_for_the_schemes_that_need_one() {
    assert_eq!(words_of(3, "legend scheme=level"), ["Level", "1", "2", "3"]);
    assert_eq!(words_of(2, "legend scheme=distance"), ["Splits from the defect", "1", "2"]);
    assert_eq!(
        words_of(3, "legend scheme=orientation")[1..],
        ["top left", "top right", "bottom left", "bottom right"]
    );
    assert!(words_of(3, "legend").is_empty());
}

#[test]
fn a_caption_comes_out_literally_and_alike_in_svg_pdf_and_png() {
    let words = format!("'caption={CAPTION}' cell=100 dpi=72 font-size=40");
    assert_eq!(words_of(3, &words), [CAPTION]);
    let (expected, without) =
        (png(3, (1, 2), &words), png(3, (1, 2), &words.replace("x_1", "x-7")));
    let as_paths = bytes(&picture(3, (1, 2), &format!("{words} text-as-paths")), Format::Svg);
    assert!(texts(&as_paths).is_empty());
    for rendered in [
        Pixels::svg(&as_paths, 0.75),
        Pixels::pdf(&bytes(&picture(3, (1, 2), &words), Format::Pdf), 1.0).remove(0),
    ] {
        let caption = |pixels: &Pixels| pixels.part(0, 825, 830, 80);
        assert_eq!(caption(&rendered).share_unlike(&caption(&expected), 100), 0.0);
        assert!(caption(&rendered).share_unlike(&caption(&without), 100) > 0.001);
    }
    assert!(expected.part(0, 825, 830, 80).colors().len() > 10, "the text is not smooth");
}

#[test]
fn users_text_cannot_become_markup_or_code() {
    let hostile = r"</text><script>]]> \end{tikzpicture} \input{x} ^^M #1 ~";
    let picture =
        picture(1, (0, 0), &format!("cell=600 'title={hostile}' 'alt={hostile}\n\\input{{y}}'"));
    assert_eq!(texts(&bytes(&picture, Format::Svg))[0].0, hostile);
    let code = String::from_utf8(bytes(&picture, Format::Tikz)).unwrap();
    let live: String = code.lines().filter(|line| !line.starts_with('%')).collect();
    assert!(
        !live.contains("\\input")
            && !live.contains("^^")
            && live.matches("\\end{tikzpicture}").count() == 1
    );
}

#[test]
fn long_text_wraps_within_the_page_and_loses_nothing() {
    let title = "Golomb proved that every deficient board of side two to the k can be tiled Supercalifragilisticexpialidociousnessless";
    for layout in ["figure", "poster", "centered", "full"] {
        let words = format!("layout={layout} paper=300x420px 'title={title}'");
        let lines = words_of(4, &words);
        assert!(
            lines.len() > 1 && lines.concat().replace(' ', "") == title.replace(' ', ""),
            "{lines:?}"
        );
        let pixels = png(4, (1, 2), &format!("{words} background=white"));
        assert!(
            layout == "full"
                || [0, 290].iter().all(|&x| pixels.part(x, 0, 10, 420).colors().len() == 1),
            "{layout}"
        );
    }
}

#[test]
fn a_missing_character_is_named_and_a_font_can_be_supplied() {
    let dir = Dir::new();
    dir.run("render -k 2 --caption \u{10fffd} -o a.png").ends(2, &["(U+10FFFD)", "--font"]);
    dir.write("own.ttf", notosans::BOLD_ITALIC_TTF);
    dir.run("render -k 2 --caption Own --font own.ttf -o a.pdf").ok();
    assert!(
        String::from_utf8_lossy(&dir.read("a.pdf")).contains("+NotoSans-BoldItalic")
            && dir.read("a.pdf").len() < 10_000
    );
    dir.write("bad.ttf", "no font");
    dir.run("render -k 2 --font bad.ttf -o a.png").ends(2, &["bad.ttf is not a font"]);
    dir.run("render -k 2 --font gone.ttf -o a.png").ends(2, &["no file gone.ttf"]);
}

#[test]
fn lines_break_after_a_hyphen_but_never_at_a_no_break_space() {
    let lines = |caption: &str| words_of(2, &format!("width=150 font-size=20 'caption={caption}'"));
    assert_eq!(lines("divide-and-conquer"), ["divide-and-", "conquer"]);
    assert_eq!(lines("boards of 16\u{a0}cells"), ["boards of", "16\u{a0}cells"]);
}

#[test]
fn mathematical_symbols_need_no_installed_font() {
    let dir = Dir::new();
    for format in ["png", "svg", "pdf", "tex"] {
        let text = "2ᵏ⁻¹ ≤ aₙ₊₁, n ∈ ℕ ⊂ ℤ, ⌊x⌋ → ∞, ∑ ≠ √2 ∀∃";
        // A note would name an installed font.
        assert_eq!(
            dir.run(&format!("render -k 3 --title '{text}' --caption '{text}' -o a.{format}"))
                .ok()
                .stderr,
            ""
        );
    }
}

#[test]
fn a_number_amid_hebrew_reads_from_the_left() {
    let caption = |text: &str| png(0, (0, 0), &format!("cell=600 font-size=40 'caption={text}'"));
    // The override makes its text appear from left to right, just as it is written here.
    let visual = |number: &str| caption(&format!("\u{202d}תוצבשמ {number} לש חול\u{202c}"));
    let logical = caption("לוח של 256 משבצות");
    logical.assert_same(&visual("256"), 40, "Hebrew");
    assert!(logical.share_unlike(&visual("652"), 100) > 0.0005);
}

#[test]
fn a_control_character_in_a_label_leaves_the_svg_valid() {
    let header = "{'descr': '|S3', 'fortran_order': False, 'shape': (2, 2), }";
    let file = [
        b"\x93NUMPY\x01\x00",
        &[header.len() as u8, 0][..],
        header.as_bytes(),
        b"x\0\0a\0ba\0ba\0b",
    ]
    .concat();
    let svg =
        Dir::new().pipe("render --from - --labels number --format svg -o -", &file).ok().stdout;
    assert_eq!(texts(&svg)[0].0, "a\u{fffd}b");
}

#[test]
fn long_facts_wrap_between_words() {
    let lines = words_of(31, "crop=1000000,1000000,20,45 cell=7 facts");
    assert_eq!(
        lines.iter().map(|line| line.matches("1000000").count()).sum::<usize>(),
        2,
        "{lines:?}"
    );
}

#[test]
fn many_outlined_glyphs_are_stored_once_and_look_like_live_text() {
    let words = "cell=30 labels=number dpi=72";
    let live = crate::bytes(&crate::picture(5, (3, 9), words), triomino::Format::Pdf);
    let outlined = crate::bytes(
        &crate::picture(5, (3, 9), &format!("{words} text-as-paths")),
        triomino::Format::Pdf,
    );
    assert!(outlined.len() < 2 * live.len(), "{} {}", outlined.len(), live.len());
    let [live, outlined] =
        [live, outlined].map(|pdf| crate::common::Pixels::pdf(&pdf, 1.0).remove(0));
    assert_eq!(live.share_unlike_from_afar(&outlined, 3, 40), 0.0);
}

#[test]
fn a_font_whose_license_forbids_embedding_is_drawn_as_outlines() {
    let dir = Dir::new();
    let mut font = dejavu::serif::regular().to_vec();
    let record = font.windows(4).position(|tag| tag == b"OS/2").unwrap();
    let table = u32::from_be_bytes(font[record + 8..][..4].try_into().unwrap()) as usize;
    for (rights, is_embedded) in
        [(0x0002u16, false), (0x0100, false), (0x0200, false), (0x0004, true)]
    {
        font[table + 8..][..2].copy_from_slice(&rights.to_be_bytes());
        dir.write("own.ttf", &font);
        // The caption's font is embedded beside it.
        let line = "render -k 1 --title Title --title-font own.ttf --caption Caption";
        for (format, marker) in
            [("svg", "@font-face"), ("pdf", "/FontFile"), ("eps", "%%BeginResource: font")]
        {
            let run = dir.run(&format!("{line} -o a.{format}")).ok();
            let count =
                String::from_utf8_lossy(&dir.read(&format!("a.{format}"))).matches(marker).count();
            assert_eq!(
                (count, run.stderr.contains("license")),
                (1 + usize::from(is_embedded), !is_embedded),
                "{format} {rights}"
            );
        }
    }
}
