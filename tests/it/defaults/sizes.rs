//! A size that nobody typed suits what the picture shows.

use super::{areas, drawn};
use crate::common::{Dir, Pixels};
use crate::{picture, png};

#[test]
fn a_size_that_nobody_typed_grows_until_the_option_shows() {
    for (k, words, phrase) in [
        (8, "style=stripes", "concentric"),
        (7, "style=hatch", "hatched"),
        (10, "style=rounded", "rounded"),
        (6, "labels=number", "its number"),
        (11, "style=line", "outlines"),
        (10, "border=1 outlines=9", "Outlines"),
        (9, "defect-mark=cross", ""),
    ] {
        let picture = picture(k, (0, 0), words);
        assert_eq!(picture.warnings(triomino::Format::Png).unwrap(), [], "{words}");
        assert!(picture.description().contains(phrase), "{words}");
        assert!(picture.pixel_size() > crate::picture(k, (0, 0), "").pixel_size(), "{words}");
    }
    let lines = png(11, (0, 0), "style=line crop=0,0,8,2048 margin=0");
    let inked = areas(&lines)[&[0, 0, 0, 255]] as f64 / lines.0.pixels().len() as f64;
    assert!((0.1..0.35).contains(&inked), "{inked}");

    let dir = Dir::new();
    let run = dir
        .run("render -k 7 --template paper --style hatch -o a.svg")
        .ends(0, &["note: the template's size", "--width"]);
    assert!(!run.stderr.contains("warning") && dir.text("a.svg").contains("hatched"));
    dir.run("render -k 7 --template paper --width 89mm --style hatch --dry-run")
        .ends(0, &["warning", "too small"]);
    dir.run("render -k 12 --style stripes --dry-run").ends(2, &["to show --style", "--crop"]);
    dir.write("f.toml", "k = 12\nstyle = \"stripes\"\n");
    dir.run("figure f.toml --dry-run").ends(0, &["warning", "too small"]);
    // What a template asks for gives way to a typed size.
    drawn(&dir, "render -k 7 --template poster-rounded --paper 300x400px", "png");
}

#[test]
fn a_line_under_a_pixel_is_fainter_and_not_wider() {
    let mean = |words: &str| {
        let pixels = png(6, (0, 0), &format!("margin=0 {words}"));
        pixels.0.pixels().map(|pixel| f64::from(pixel[1])).sum::<f64>()
            / pixels.0.pixels().len() as f64
    };
    // The same lines, in whole pixels.
    for (thin, whole) in
        [("cell=2 border=0.1", "cell=20 border=1"), ("cell=4 border=0.5", "cell=8 border=1")]
    {
        assert!(
            (mean(thin) - mean(whole)).abs() < 2.0,
            "{thin}: {} and {}",
            mean(thin),
            mean(whole)
        );
        assert!(mean(thin) < mean("cell=2 border=0") - 3.0);
    }
}

#[test]
fn animations_and_sheets_get_a_size_for_the_screen() {
    let dir = Dir::new();
    for k in [7, 8, 10, 31] {
        let gif = drawn(&dir, &format!("animate -k {k} --path zoom --frames 2"), "gif");
        assert!((500..=850).contains(&Pixels::gif(&gif)[0].size().0), "k={k}");
    }
    let run = dir.run("gallery -k 7 --sheet s.png --dry-run").ok();
    let width = run
        .text()
        .split("pixels:")
        .nth(1)
        .unwrap()
        .split_whitespace()
        .next()
        .unwrap()
        .replace(',', "");
    assert!(
        width.parse::<u32>().unwrap() < 5000 && run.stderr.is_empty(),
        "{width} {}",
        run.stderr
    );
    dir.run("gallery -k 12 --sample 4 --sheet s.svg").ok();
    let sheet = dir.text("s.svg");
    assert!(
        sheet.contains("4 boards of 4,096 × 4,096 cells")
            && sheet.contains("Each L stands for 4 pieces")
    );
}

#[test]
fn a_full_page_has_no_strip_at_its_edge() {
    let dir = Dir::new();
    for more in [
        "--template poster-graded",
        "--template poster-stripes",
        "--template poster-rounded",
        "--spacing 30% --paper a4",
    ] {
        let line = format!(
            "render -k 4 --defect 7,7 {more} --layout full --title '' --caption '' --facts=false --background #f0f --dpi 40"
        );
        let pixels = Pixels::png(&drawn(&dir, &line, "png"));
        let (width, height) = pixels.size();
        for (x, y, width, height) in [
            (0, 0, width, 1),
            (0, 0, 1, height),
            (0, height - 1, width, 1),
            (width - 1, 0, 1, height),
        ] {
            let page = areas(&pixels.part(x, y, width, height))
                .get(&[255, 0, 255, 255])
                .copied()
                .unwrap_or(0);
            assert!(
                page < (width * height) as usize * 2 / 3,
                "{more}: {page} pixels of the page at {x},{y}"
            );
        }
    }
    let line = "animate -k 0 --path zoom --frames 2 --layout full --cell 33 --background #f0f";
    assert!(!Pixels::gif(&drawn(&dir, line, "gif"))[0].colors().contains(&[255, 0, 255, 255]));
}

#[test]
fn a_size_that_nobody_typed_gives_way_to_the_board_and_to_a_height() {
    let dir = Dir::new();
    let report = |more: &str| {
        let run = dir.run(&format!("render {more} --dry-run")).ok();
        assert!(!run.stderr.contains("warning"), "{more}: {}", run.stderr);
        run.text()
    };
    assert!(report("-k 10 --template slide").contains("3,840 x 2,160"));
    assert!(report("-k 12 --template paper").contains("89.0 x 89.0 mm"));
    assert!(report("--board 300x2 --template paper --format pdf").contains("89.0 x 445.0 mm"));
    assert!(report("-k 3 --max-height 200").contains(" x 200 at"));
    assert!(report("-k 3 --template poster --max-height 297mm").contains(" x 297.0 mm"));
    dir.run("render -k 12 --template paper --dpi 600 --dry-run").ends(2, &["needs at least one"]);
}
