//! Logos as design programs write them: drawn as those show them, or refused.

use std::io::Write;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use crate::common::logos::{PAGE, logo_of, svg};
use crate::common::pixels::{Color, distance};
use crate::common::{Dir, sample_input};

const ROSE: Color = [0xd0, 0x20, 0x60, 255];
const BLUE: Color = [0x20, 0x60, 0xd0, 255];
const WHITE: Color = [255; 4];
const DARK_PAGE: &str = "--background #14141c";

/// The colors at a quarter, a half and three quarters of the logo's width.
#[track_caller]
fn colors(file: impl AsRef<[u8]>, options: &str) -> [Color; 3] {
    let dir = Dir::new();
    dir.write("logo", file);
    let logo = logo_of(&dir, "logo", options);
    [1, 2, 3].map(|quarters| logo.at(logo.size().0 * quarters / 4, logo.size().1 / 2))
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn newer_css_gives_its_colors() {
    assert!(distance(colors(sample_input("logo-p3-fallback.svg"), "")[1], ROSE) < 1.0);
    let [left, _, right] = colors(sample_input("logo-css-var.svg"), "");
    assert_eq!([left, right], [ROSE, BLUE]);

    let schemes = svg(
        r#"<rect width="120" height="60" style="color-scheme:light dark;fill:light-dark(#2060d0,#d02060)"/>"#,
    );
    assert_eq!([colors(&schemes, "")[1], colors(&schemes, DARK_PAGE)[1]], [BLUE, ROSE]);
    let cycle = svg(
        r##"<g fill="#2060d0"><rect width="120" height="60" style="--a:var(--b)var(--b);--b:var(--a)var(--a);fill:var(--a)"/></g>"##,
    );
    assert_eq!(colors(cycle, "")[1], BLUE);
}

#[test]
fn current_color_is_that_of_the_text() {
    let disk = sample_input("logo-current-color.svg");
    assert_eq!(colors(&disk, "--text-color #2060d0"), [WHITE, BLUE, WHITE]);
    let page = [0x14, 0x14, 0x1c, 255];
    assert_eq!(colors(&disk, DARK_PAGE), [page, [0xf4, 0xf4, 0xf4, 255], page]);
}

#[test]
fn a_logo_gets_a_plate_just_if_part_of_it_would_vanish() {
    let dir = Dir::new();
    let mark = r##"<circle cx="30" cy="30" r="25" fill="#d02060"/>"##;
    let word =
        |color: &str| format!(r#"<rect x="54" y="20" width="60" height="20" fill="{color}"/>"#);
    let on_white = r#"<rect width="120" height="60" fill="white"/>"#;
    let letter = r#"<rect x="20" y="20" width="20" height="20"/>"#;
    for (content, page, has_plate) in [
        (word("black"), DARK_PAGE, true),
        (word("navy"), DARK_PAGE, true),
        (word("#14453d"), "--background black", true),
        (word("#2060d0"), "--background black", false),
        (format!("{mark}{}", word("black")), DARK_PAGE, true),
        (format!("{mark}{}", word("white")), "", true),
        (word("black"), "", false),
        (word("gold"), "", false),
        (word("white"), "--background transparent", false),
        (format!("{mark}{letter}"), DARK_PAGE, false),
        (format!("{on_white}{mark}"), "", false),
    ] {
        dir.write("logo.svg", svg(&content));
        let run = dir.run(&format!("{PAGE} {page} --logo logo.svg -o a.png")).ok();
        assert_eq!(run.stderr.contains("plate"), has_plate, "{content} {page}");
    }

    let is_inside = |x: u32| (160..320).contains(&x);
    let png =
        RgbaImage::from_fn(480, 240, |x, _| Rgba([0, 0, 0, if is_inside(x) { 255 } else { 0 }]));
    let bar = svg(r#"<rect x="40" width="40" height="60"/>"#);
    for file in [encoded(png, ImageFormat::Png), bar.into_bytes()] {
        assert_eq!(colors(file, DARK_PAGE), [WHITE, [0, 0, 0, 255], WHITE]);
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_by_name() {
    let dir = Dir::new();
    let square = |more: &str| format!(r#"<rect width="50" height="50" {more}/>"#);
    let styled = |css: &str| format!("<style>{css}</style>{}", square(""));
    for (content, phrase) in [
        (square(r#"fill="contrast-color(red)""#), "contrast-color(red)"),
        (square(r#"style="clip-path:circle(40%)""#), "circle(40%)"),
        (square(r#"style="rotate:45deg""#), "rotate: 45deg"),
        (square(r#"style="transform:scale(2);transform-box:fill-box""#), "transform-box"),
        (square(r#"style="mix-blend-mode:plus-darker""#), "plus-darker"),
        (square(r#"x="calc(50% - 2px)""#), "calc("),
        (square(r#"fill="url(other.svg#a)""#), "no other file"),
        (
            square(r#"stroke="red" vector-effect="non-scaling-stroke" transform="scale(2 1)""#),
            "non-scaling",
        ),
        (square(r#"fill="url(#m)""#) + r#"<meshgradient id="m"/>"#, "meshgradient"),
        (styled("rect:nth-child(2){fill:red}"), "nth-child"),
        (styled("@media (min-width:9px){rect{fill:red}}"), "min-width"),
        (styled("@import 'other.css';"), "no other file"),
        (styled("rect{animation:spin 1s}"), "animation"),
        (styled("@font-face{font-family:Own}") + "<text y='9'>A</text>", "font that it carries"),
        (r#"<use href="other.svg#a"/>"#.into(), "no other file"),
        ("<foreignObject><p>A</p></foreignObject>".into(), "HTML"),
        (r#"<circle r="9"><animate attributeName="r"/></circle>"#.into(), "animated"),
        (r#"<text y="20" font-family="No Such Font">A</text>"#.into(), "not installed"),
        (r#"<text y="20" style="text-transform:uppercase">a</text>"#.into(), "text-transform"),
        (r#"<text y="20" font-variant="small-caps">a</text>"#.into(), "small-caps"),
        (r#"<text y="20" text-decoration="underline">a</text>"#.into(), "underline"),
        ("<text y='20'>A\u{10fffd}</text>".into(), "U+10FFFD"),
        (r##"<g id="a"><use href="#a"/></g>"##.into(), "simplify it"),
    ] {
        dir.write("logo.svg", svg(&content));
        dir.run(&format!("{PAGE} --logo logo.svg -o a.png")).ends(2, &["logo.svg", phrase]);
    }
    dir.write("logo.svg", sample_input("logo-flowroot.svg"));
    dir.run(&format!("{PAGE} --logo logo.svg -o a.png")).ends(2, &["flowed text", "to paths"]);
    assert_eq!(dir.names(""), ["logo.svg"]);
}

#[test]
fn a_compressed_svg_is_read_within_the_limit() {
    let packed = |text: &[u8]| {
        let mut file = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        file.write_all(text).unwrap();
        file.finish().unwrap()
    };
    let file = packed(&sample_input("logo-css-var.svg"));
    assert_eq!(colors(&file, "")[0], ROSE);
    let dir = Dir::new();
    for (file, phrase) in
        [(&file[..file.len() / 2], "cut short"), (&packed(&vec![b' '; 17 << 20]), "16 MiB")]
    {
        dir.write("logo.svgz", file);
        dir.run(&format!("{PAGE} --logo logo.svgz -o a.png")).ends(2, &[phrase]);
    }
}

#[test]
fn a_jpeg_that_was_cut_short_is_refused() {
    let dir = Dir::new();
    let whole = encoded(
        RgbImage::from_fn(200, 100, |x, y| Rgb([x as u8, (x * y) as u8, 0])),
        ImageFormat::Jpeg,
    );
    for tenths in 2..10 {
        dir.write("logo.jpg", &whole[..whole.len() * tenths / 10]);
        dir.run(&format!("{PAGE} --logo logo.jpg -o a.png")).ends(2, &["cut short"]);
    }
    // Phones put more data behind the picture.
    dir.write("logo.jpg", [&whole[..], b"more"].concat());
    dir.run(&format!("{PAGE} --logo logo.jpg -o a.png")).ok();
}

#[test]
fn the_color_chunks_of_a_png_are_obeyed() {
    let with = |name: &[u8; 4], data: &[u8], color: [u8; 3]| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().unwrap();
        writer.write_chunk(png::chunk::ChunkType(*name), data).unwrap();
        writer.write_image_data(&color.repeat(2)).unwrap();
        drop(writer);
        colors(file, "")[1]
    };
    // Display P3's 0.75, 0.2 and 0.38 are the rose, and half of linear light is sRGB's 188.
    assert!(distance(with(b"cICP", &[12, 13, 0, 1], [191, 51, 97]), ROSE) < 1.0);
    assert!(
        distance(with(b"gAMA", &100_000u32.to_be_bytes(), [128; 3]), [188, 188, 188, 255]) < 1.0
    );
    assert_eq!(with(b"gAMA", &45_455u32.to_be_bytes(), [0xd0, 0x20, 0x60]), ROSE);
}
