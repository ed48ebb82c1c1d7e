//! A brand's own look: exact colors, its text and its logo.

use base64::prelude::*;
use image::{ImageFormat, Rgba, RgbaImage};
use triomino::Format;

use crate::common::{Dir, Pixels, SCHEMES, textbook};
use crate::{bytes, cells_of, picture, png};

const MAGENTA: [u8; 4] = [255, 0, 255, 255];
const PAGE: &str = "render -k 3 --paper 600x850px";

fn svg(content: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 100 50">{content}</svg>"#
    )
}

/// Magenta on the left, and clear on the right.
fn half_clear(width: u32, format: ImageFormat) -> Vec<u8> {
    let pixels = RgbaImage::from_fn(width, width / 2, |x, _| {
        Rgba(if x < width / 2 { MAGENTA } else { [0, 255, 0, 0] })
    });
    let mut image = image::DynamicImage::from(pixels);
    if format == ImageFormat::Jpeg {
        image = image.into_rgb8().into();
    }
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn count(pixels: &Pixels, color: [u8; 4]) -> usize {
    pixels
        .0
        .pixels()
        .filter(|pixel| pixel.0.iter().zip(color).all(|(a, b)| a.abs_diff(b) < 9))
        .count()
}

#[test]
fn exact_colors_are_the_typed_ones_and_a_line_parts_equal_neighbors() {
    let typed = [[16, 41, 79, 255], [238, 178, 52, 255], [200, 40, 40, 255]];
    let matrix = textbook(5, (10, 21));
    for scheme in SCHEMES {
        for (palette, colors) in
            [("10294f,eeb234", &typed[..2]), ("10294f,eeb234,c82828", &typed[..])]
        {
            let words = format!("exact-colors palette={palette} scheme={scheme} cell=12 margin=0");
            let (pixels, graded) =
                (png(5, (10, 21), &words), png(5, (10, 21), &format!("{words} graded")));
            for (row, col) in (0..1024)
                .map(|index| (index / 32, index % 32))
                .filter(|&(row, col)| matrix[row][col] > 0)
            {
                let color = pixels.cell(cells_of(12), row, col);
                assert!(
                    colors.contains(&color)
                        && colors.contains(&graded.cell(cells_of(12), row, col)),
                    "{words}"
                );
                if col > 0
                    && matrix[row][col - 1] != matrix[row][col]
                    && pixels.cell(cells_of(12), row, col - 1) == color
                {
                    assert_ne!(pixels.at(12 * col as u32, 12 * row as u32 + 6), color, "{words}");
                }
            }
        }
    }
    Dir::new().run("render -k 3 --exact-colors --palette red -o a.png").ends(2, &["2 or more"]);
}

#[test]
fn every_layout_sets_the_subtitle_the_credit_and_the_title_as_asked() {
    for layout in ["figure", "poster", "centered", "exhibit", "full"] {
        for paper in ["600x850px", "850x600px"] {
            let words = format!(
                "layout={layout} paper={paper} title=Title subtitle=<Sub> credit=A&B title-size=41 text-color=8a2be2"
            );
            let file = String::from_utf8(bytes(&picture(3, (1, 6), &words), Format::Svg)).unwrap();
            let document = resvg::usvg::roxmltree::Document::parse(&file).unwrap();
            let find = |text| {
                document
                    .descendants()
                    .find(|node| node.has_tag_name("text") && node.text() == Some(text))
                    .unwrap()
            };
            assert_eq!(
                (find("Title").attribute("font-size"), find("Title").attribute("fill")),
                (Some("41"), Some("#8a2be2"))
            );
            let [title, subtitle, credit] = ["Title", "<Sub>", "A&B"]
                .map(|text| find(text).attribute("y").unwrap().parse::<f64>().unwrap());
            assert!(title < subtitle && subtitle < credit, "{words}");
        }
    }
}

#[test]
fn the_title_font_is_for_the_title_alone() {
    let dir = Dir::new();
    dir.write("own.ttf", dejavu::serif::regular());
    dir.run("render -k 2 --title Title --caption Caption --title-font own.ttf -o a.svg").ok();
    let file = dir.text("a.svg");
    let line =
        |text: &str| file.lines().find(|line| line.ends_with(&format!(">{text}</text>"))).unwrap();
    assert!(line("Title").contains("DejaVu Serif") && !line("Caption").contains("DejaVu Serif"));
}

#[test]
fn a_logo_of_any_kind_shows_alike_in_every_layout_and_format() {
    let dir = Dir::new();
    dir.write("paths.svg", svg(r##"<path d="M0 0h50v50H0z" fill="#f0f"/>"##));
    dir.write("clear.png", half_clear(400, ImageFormat::Png));
    dir.write("photo.jpg", half_clear(400, ImageFormat::Jpeg));
    for layout in ["figure", "poster", "centered", "exhibit", "full"] {
        for logo in ["paths.svg", "clear.png", "photo.jpg"] {
            for file in ["a.png", "a.svg", "a.pdf"] {
                dir.run(&format!("{PAGE} --layout {layout} --logo {logo} -o {file}")).ok();
            }
            let png = Pixels::png(&dir.read("a.png"));
            let area = count(&png, MAGENTA);
            assert!(
                area > 700 && (count(&png, [0, 255, 0, 255]) > 0) == (logo == "photo.jpg"),
                "{layout} {logo}: {area}"
            );
            for vector in [
                Pixels::svg(&dir.read("a.svg"), 1.0),
                Pixels::pdf(&dir.read("a.pdf"), 4.0 / 3.0).remove(0),
            ] {
                assert!(count(&vector, MAGENTA).abs_diff(area) < area / 6, "{layout} {logo}");
            }
            assert_eq!(dir.text("a.svg").contains("<image"), logo != "paths.svg");
        }
    }
}

#[test]
fn other_svg_becomes_pixels_with_a_note_and_tikz_refuses_those() {
    let dir = Dir::new();
    dir.write(
        "paths.svg",
        svg(r#"<circle cx="25" cy="25" r="20" fill="none" stroke="red" stroke-width="5"/>"#),
    );
    dir.write("glow.svg", svg(r##"<linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient><rect width="90" height="40" fill="url(#g)"/>"##));
    dir.write("tiny.png", half_clear(20, ImageFormat::Png));
    dir.run(&format!("{PAGE} --logo paths.svg -o a.tex")).ok();
    dir.run(&format!("{PAGE} --logo glow.svg -o a.pdf")).ends(0, &["drawn as pixels"]);
    dir.run(&format!("{PAGE} --logo glow.svg -o b.tex")).ends(2, &["TikZ cannot hold"]);
    dir.run("render -k 3 --template poster --logo tiny.png -o a.pdf").ends(0, &["20 pixels wide"]);
}

#[test]
fn a_logo_brings_no_script_and_reads_no_other_file() {
    let dir = Dir::new();
    dir.write("other.png", half_clear(40, ImageFormat::Png));
    dir.write("script.svg", svg(r#"<script>alert(1)</script><a href="https://example.org"><rect width="9" height="9" onclick="alert(2)"/></a>"#));
    dir.run(&format!("{PAGE} --logo script.svg -o a.svg")).ok();
    assert!(
        ["<script", "alert", "example.org"].iter().all(|part| !dir.text("a.svg").contains(part))
    );

    let link = svg(r#"<image width="40" height="20" xlink:href="other.png"/>"#);
    dir.write("link.svg", &link);
    dir.run(&format!("{PAGE} --logo link.svg -o a.png")).ends(2, &["no other file is ever read"]);
    let nested = format!(
        r#"<rect width="1" height="1"/><image width="99" height="50" href="data:image/svg+xml;base64,{}"/>"#,
        BASE64_STANDARD.encode(link)
    );
    dir.write("nested.svg", svg(&nested));
    let run = dir.run(&format!("{PAGE} --logo nested.svg -o a.png"));
    assert!(run.status == Some(2) || count(&Pixels::png(&dir.read("a.png")), MAGENTA) == 0);
}

#[test]
fn a_broken_or_huge_logo_gets_a_clear_error() {
    let dir = Dir::new();
    let whole = half_clear(400, ImageFormat::Png);
    let mut huge = Vec::new();
    let mut writer = png::Encoder::new(&mut huge, 50_000, 50_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
    drop(writer);
    let uses = |level: usize| {
        format!(
            r##"<g id="g{level}">{}</g>"##,
            format!(r##"<use href="#g{}"/>"##, level - 1).repeat(10)
        )
    };
    let swelling =
        format!(r#"<rect id="g0" width="1" height="1"/>{}"#, (1..6).map(uses).collect::<String>());
    for (content, phrase) in [
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (huge, "the limit is"),
        (b"GIF89a".to_vec(), "SVG, PNG, JPEG or WebP"),
        (b"<svg".to_vec(), "export it as"),
        (Vec::new(), "export it as"),
        (svg("").into(), "shows nothing"),
        (svg(&swelling).into(), "simplify it"),
    ] {
        dir.write("logo", content);
        dir.run(&format!("{PAGE} --logo logo -o a.png")).ends(2, &["--logo", phrase]);
    }
    dir.run(&format!("{PAGE} --logo absent.svg -o a.png")).ends(2, &["cannot read absent.svg"]);
    assert_eq!(dir.names(""), ["logo"]);
}

#[test]
fn a_template_finds_its_logo_and_a_gallery_knows_another_one() {
    let dir = Dir::new();
    dir.write("brand/logo.png", half_clear(400, ImageFormat::Png));
    dir.write("brand/t.toml", "logo = \"logo.png\"\n");
    dir.run("gallery -k 1 --template brand/t.toml -o g").ok();
    dir.write("brand/logo.png", half_clear(300, ImageFormat::Png));
    dir.run("gallery -k 1 --template brand/t.toml -o g").ends(2, &["the logo's checksum"]);
    dir.run("render -k 1 --template brand/t.toml -o brand/logo.png").ends(2, &["is an input"]);
    dir.write("brand/none.toml", "logo = \"\"\n");
    dir.run("render -k 1 --template brand/none.toml -o a.png").ok();
}
