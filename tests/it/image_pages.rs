//! An image on its page: in every format and layout, and beside other options.

use image::{Rgb, RgbImage};
use serde_json::json;

use crate::common::explorer::run_copied;
use crate::common::photos::{landscape, still_life};
use crate::common::pixels::{chunks, distance};
use crate::common::profile::press_profile;
use crate::common::{Dir, Explorer, Pixels};
use crate::images::{board_of, dir_with, draw};

#[test]
fn every_style_looks_the_same_in_png_svg_and_pdf() {
    let dir = dir_with(&still_life(150, 100));
    for style in ["solid", "rounded", "relief", "stripes", "line", "hatch", "halftone"] {
        let options = format!("--image in.png --style {style} --max-pieces 1200 --width 600");
        let png = draw(&dir, &options);
        for format in ["svg", "pdf", "tex"] {
            let fewer = if format == "tex" {
                options.replace("--max-pieces 1200", "")
            } else {
                options.clone()
            };
            dir.run(&format!("render {fewer} -o out.{format}")).ok();
        }
        let pdf = Pixels::pdf(&dir.read("out.pdf"), 4.0 / 3.0 + 1e-6).remove(0);
        for other in [Pixels::svg(&dir.read("out.svg"), 1.0), pdf] {
            assert!(png.share_unlike_from_afar(&other, 8, 24) < 0.02, "{style}");
        }
    }
}

#[test]
fn thousands_of_pieces_of_many_sizes_have_no_seams_in_a_raster() {
    // Any white is the page. Large Ls are painted, and small ones printed through stencils.
    let mut image = still_life(256, 256);
    image.enumerate_pixels_mut().for_each(|(x, _, pixel)| {
        *pixel = if x < 64 { Rgb([20; 3]) } else { Rgb(pixel.0.map(|part| part / 5)) }
    });
    let dir = dir_with(&image);
    let pixels =
        draw(&dir, "--image in.png --style solid --defect-color #505050 --width 2300 --margin 0");
    assert!(pixels.0.pixels().all(|pixel| pixel[2] <= 0x50));
}

#[test]
fn a_photograph_is_cut_to_a_page_that_it_covers_and_never_stretched() {
    const RED: [u8; 4] = [220, 30, 30, 255];
    let with_disk = RgbImage::from_fn(300, 200, |x, y| {
        match (f64::from(x) - 150.0).hypot(f64::from(y) - 90.0) {
            ..25.0 => Rgb([220, 30, 30]),
            _ => Rgb([40, 90, y as u8]),
        }
    });
    let dir = dir_with(&with_disk);
    for layout in ["figure", "poster", "centered", "exhibit", "full", "open"] {
        for paper in ["700x1000px", "1200x600px"] {
            let options = format!(
                "--image in.png --layout {layout} --paper {paper} --title Hi --style solid"
            );
            let pixels = draw(&dir, &format!("{options} --defect-color lime"));
            let find = |color: [u8; 4]| {
                let near = pixels.0.enumerate_pixels().filter(|(.., pixel)| {
                    pixel.0.iter().zip(color).all(|(a, b)| a.abs_diff(b) < 60)
                });
                near.map(|(x, y, _)| (x, y)).unzip::<_, _, Vec<u32>, Vec<u32>>()
            };
            let span =
                |all: Vec<u32>| f64::from(all.iter().max().unwrap() - all.iter().min().unwrap());
            let (across, down) = find(RED);
            assert!((span(across) / span(down) - 1.0).abs() < 0.08, "{options}");
            assert!(!find([0, 255, 0, 255]).0.is_empty(), "the defect is hidden: {options}");
        }
    }
}

#[test]
fn text_on_the_art_leaves_lettering_whole() {
    let dir = Dir::new();
    for (layout, paper, place) in [
        ("open", "700x1000px", "bottom-left"),
        ("open", "1200x600px", "right"),
        ("full", "800x800px", "top"),
    ] {
        let options = format!(
            "--lettering HH --palette black,lime --style solid --layout {layout} --paper {paper} --text-at {place}"
        );
        let letters = |title: &str| {
            let pixels =
                draw(&dir, &format!("{options} --date Today --text-color black --title '{title}'"));
            pixels
                .0
                .pixels()
                .filter(|pixel| pixel[1] > 200 && pixel[0] < 150 && pixel[2] < 150)
                .count()
        };
        let (short, long) = (letters("."), letters("A rather long title of several lines"));
        assert!(short > 10_000 && short.abs_diff(long) < short / 50, "{options}: {short} {long}");
    }
}

#[test]
fn the_page_decides_the_k_and_turns_for_a_wide_image() {
    let dir = dir_with(&landscape(600, 400));
    for (options, k, is_wide) in [
        ("--width 600", 7, true),
        ("--template poster-image --dpi 30", 9, true),
        ("--paper a4 --dpi 60", 8, true),
        ("--paper a4 --dpi 60 --landscape=false", 8, false),
        ("--template poster-image --dpi 30 --title Hills", 9, false),
    ] {
        let (width, height) = draw(&dir, &format!("--image in.png {options}")).size();
        assert_eq!((board_of(&dir).0, width > height), (k, is_wide), "{options}");
    }
}

#[test]
fn a_templates_pattern_gives_way_to_the_images_colors_but_a_brands_palette_holds() {
    let dir = dir_with(&RgbImage::from_fn(64, 64, |x, _| Rgb([0, 160 + x as u8, 0])));
    dir.write("brand.toml", "palette = ['navy', 'blue']");
    for (template, is_green) in
        [("poster-dark", true), ("poster-graded", true), ("brand.toml", false)]
    {
        let pixels = draw(&dir, &format!("--image in.png --template {template} --paper 500x700px"));
        assert_eq!(distance(pixels.at(250, 250), [0, 192, 0, 255]) < 15.0, is_green, "{template}");
    }
}

#[test]
fn it_is_printed_in_inks_and_on_small_sheets() {
    let dir = dir_with(&landscape(90, 60));
    dir.write("press.icc", press_profile());
    let line = "render --image in.png --paper a3 --max-pieces 1500 --cmyk press.icc";
    dir.run(&format!("{line} --split-onto a4 -o out.pdf")).ok();
    assert!(Pixels::pdf(&dir.read("out.pdf"), 0.2).len() >= 3);
    // A black halftone takes no other ink.
    dir.run(&format!("{line} --style halftone -o out.eps")).ok();
    let eps = dir.text("out.eps");
    let inks: Vec<&str> =
        eps.lines().filter(|line| line.contains("setcmykcolor") || line.ends_with(" k")).collect();
    assert!(
        !inks.is_empty()
            && inks.iter().all(|line| !line.starts_with(|c: char| c.is_ascii_digit())
                || line.starts_with("0 0 0 ")),
        "{inks:?}"
    );
}

#[test]
fn panels_of_a_figure_or_a_comparison_have_images_of_their_own() {
    let dir = dir_with(&RgbImage::from_fn(32, 32, |x, _| Rgb([200, x as u8 * 2, 0])));
    RgbImage::from_fn(32, 32, |x, _| Rgb([0, x as u8 * 2, 200]))
        .save(dir.path("blue.png"))
        .unwrap();
    dir.write("f.toml", "width = 600\nmax-pieces = 99\n[[panel]]\nimage = 'in.png'\n[[panel]]\nimage = 'blue.png'\n");
    for line in [
        "figure f.toml",
        "render --width 600 --max-pieces 99 --vary image=in.png --vary image=blue.png",
    ] {
        dir.run(&format!("{line} -o out.png")).ok();
        let pixels = Pixels::png(&dir.read("out.png"));
        assert!(pixels.at(150, 160)[0] > 120 && pixels.at(450, 160)[2] > 120, "{line}");
    }
}

#[test]
fn what_cannot_hold_beside_an_image_is_refused_with_its_reason() {
    let dir = dir_with(&landscape(60, 40));
    for (line, phrase) in [
        ("render --image in.png --lettering A", "keep one"),
        ("render --image in.png --scheme nested", "choose colors with --palette"),
        ("render --image in.png --max-pieces 0", "runs from 1 to 360,000"),
        ("render --image in.png --max-pieces 2", "a larger --max-pieces"),
        ("render --image in.png --max-pieces 50 --max-arm 2", "a larger --max-pieces"),
        ("render --image in.png -k 12 --graded=none", "over 360,000 pieces"),
        ("render --image in.png --board 2000x2001", "choose a smaller one"),
        ("render --image in.png --board 6x9 --max-pieces 9", "pieces are fixed"),
        ("render --image in.png --exact-colors", "none is named"),
        ("render --image in.png -k 5 --crop 20,0,8,8", "covers 21 rows and 32 columns"),
        ("render --image in.png --outlines --outline-shape square", "would cut the big Ls"),
        ("render --lettering '\u{200b}'", "no letter that shows"),
        (&format!("render --lettering {}", "x".repeat(61)), "60 characters"),
        ("steps -k 2 --image in.png", "--path refine"),
        ("animate -k 2 --path refine", "give --image or --lettering"),
        ("animate --path refine", "give --image or --lettering"),
    ] {
        dir.run(&format!("{line} -o out.gif")).ends(2, &[phrase]);
    }
    dir.run("gallery -k 7 --image in.png --sheet out.png").ends(2, &["show fewer boards"]);
    dir.run("render -k 2 --max-pieces 9 -o out.png").ends(0, &["no effect"]);
    dir.run("render --image in.png -k 5 --defect 30,0 -o out.png").ends(0, &["lies beyond"]);
}

#[test]
fn defaults_draw_without_a_word_and_keep_the_defect_in_view() {
    let dir = dir_with(&landscape(120, 40));
    for line in [
        "render --lettering 2027 --width 700 -o out.png",
        "render --image in.png --board 9x30 -o out.tex",
        "render --image in.png --vary style=solid --vary style=relief -o out.tex",
        "animate --image in.png --board 9x30 --frames 2 --width 200 -o out.gif",
    ] {
        let words = dir.run(line).ok().stderr;
        assert!(words.is_empty() || line.contains("relief"), "{line}: {words}");
    }
    for seed in 0..12 {
        draw(&dir, &format!("--image in.png -k 5 --defect random --seed {seed} --cell 5"));
        assert!(board_of(&dir).1.0 < 11, "seed {seed}");
    }
}

#[test]
fn the_settings_in_a_picture_draw_it_again() {
    let dir = dir_with(&landscape(120, 80));
    for options in [
        "--image in.png --style halftone --graded --border 1",
        "--image in.png --graded=none",
        "--image in.png --template event-dark --date Today",
        "--lettering Ls --template poster --graded",
    ] {
        let first = draw(&dir, &format!("{options} --paper 400x560px"));
        let comment =
            chunks(&dir.read("out.png")).into_iter().find(|(_, data)| data.starts_with(b"Comment"));
        let text = String::from_utf8_lossy(&comment.unwrap().1).into_owned();
        dir.write("again.toml", &text[text.find("version").unwrap()..]);
        let (k, (row, col)) = board_of(&dir);
        draw(&dir, &format!("-k {k} --defect {row},{col} --template again.toml"))
            .assert_same(&first, 0, options);
    }
}

#[test]
fn a_poster_without_text_has_its_picture_in_the_middle() {
    let dir = dir_with(&RgbImage::from_fn(60, 60, |x, _| Rgb([x as u8; 3])));
    let pixels = draw(&dir, "--image in.png --template poster-image --paper 900x500px");
    let mut dark = (0..900).filter(|&x| pixels.at(x, 250)[0] < 150);
    assert!((dark.next().unwrap() + dark.next_back().unwrap()).abs_diff(899) <= 2);
}

#[test]
fn the_explorer_leaves_the_board_to_its_image_and_sees_the_file_change() {
    let dir = dir_with(&landscape(192, 128));
    let explorer = Explorer::start(&dir, "--image in.png");
    let preview = |state: &str| explorer.post("/preview?width=300&height=300", state).json();
    for state in
        ["max-pieces=500&width=400", "crop=8,8,16,16&width=400", "style=halftone&format=tex"]
    {
        let command = preview(state)["command"].as_str().unwrap().to_owned();
        assert!(explorer.post("/picture", state).ok() == run_copied(&dir, &command), "{command}");
    }
    let extent =
        |width: f64, height: f64| json!({"x": 0.0, "y": 0.0, "width": width, "height": height});
    assert_eq!(preview("k=6")["picture"]["extent"], extent(64.0, 43.0));
    let piece = explorer.post("/piece?row=1&col=1", "k=6&max-pieces=20").json();
    let corners = piece["outline"].as_array().unwrap().iter();
    assert!(corners.map(|corner| corner["x"].as_f64().unwrap()).fold(0.0, f64::max) >= 8.0);
    landscape(64, 128).save(dir.path("in.png")).unwrap();
    assert_eq!(preview("k=6")["picture"]["extent"], extent(32.0, 64.0));
}

#[test]
fn text_moves_up_only_into_an_empty_sky() {
    let checkered = |rows: std::ops::Range<u32>| {
        RgbImage::from_fn(200, 280, |x, y| match rows.contains(&y) {
            true => Rgb([if (x / 12 + y / 12) % 2 == 0 { 40 } else { 200 }, 90, 60]),
            false => Rgb([60, 100 + (y / 4) as u8, 200]),
        })
    };
    for (busy, more, is_at_top) in [
        (150..280, "", true),
        (150..280, "--text-at bottom-left", false),
        (0..130, "", false),
        (0..280, "", false),
    ] {
        let options = format!("--image in.png --template event --title Launch --dpi 16 {more}");
        let page = draw(&dir_with(&checkered(busy.clone())), &options);
        let (_, height) = page.size();
        let is_paper = |y: u32| page.0[(3, y)].0 == [0xf7, 0xf3, 0xe9, 0xff];
        assert_eq!((is_paper(3), is_paper(height - 4)), (is_at_top, !is_at_top), "{busy:?} {more}");
    }
    // The mark makes the text run from the right.
    for text in ["--title \u{200f}Launch", "--title '' --date \u{200f}Today"] {
        let options = format!("--image in.png --template event --dpi 16 {text}");
        let page = draw(&dir_with(&checkered(150..280)), &options);
        let is_paper = |x: u32| page.0[(x, 3)].0 == [0xf7, 0xf3, 0xe9, 0xff];
        assert!(is_paper(page.size().0 - 4), "{text}");
    }
}

#[test]
fn the_title_grows_into_the_room_under_a_wide_photograph() {
    let title_size = |width: u32| {
        let dir = dir_with(&still_life(width, 100));
        dir.run("render --image in.png --template poster-image --title 'Launch Night' --max-pieces 300 -o a.svg").ok();
        let svg = dir.text("a.svg");
        let sizes = svg.split("font-size=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
        sizes.map(|size| size.parse::<f64>().unwrap()).fold(0.0, f64::max)
    };
    assert!(title_size(160) > 1.3 * title_size(100));
}
