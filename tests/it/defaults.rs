//! What was typed is obeyed or refused, and all else gives way. `tests/library/rules.rs` crosses
//! the templates with the colors; these are the other cases.

use std::collections::HashMap;

use palette::color_difference::Ciede2000;

use crate::common::pixels::{Color, lab};
use crate::common::{Dir, Grid, Pixels, Rng, SCHEMES, textbook};
use crate::text::texts;
use crate::{cells_of, picture, png};

const POSTERS: [&str; 7] = [
    "poster",
    "poster-dark",
    "poster-full",
    "poster-relief",
    "poster-rounded",
    "poster-graded",
    "poster-stripes",
];
const SMALL: &str = "--paper 420x594px";
const RING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/ring.txt");

fn distance(a: Color, b: Color) -> f32 {
    lab(a).difference(lab(b))
}

/// The file that `line` writes, which must get no warning.
#[track_caller]
pub fn drawn(dir: &Dir, line: &str, format: &str) -> Vec<u8> {
    let run = dir.run(&format!("{line} -o - --format {format}")).ok();
    assert!(!run.stderr.contains("warning"), "{line}: {}", run.stderr);
    run.stdout
}

#[track_caller]
fn pixels(line: &str) -> Pixels {
    Pixels::png(&drawn(&Dir::new(), line, "png"))
}

#[track_caller]
fn svg(line: &str) -> String {
    String::from_utf8(drawn(&Dir::new(), line, "svg")).unwrap()
}

/// The number of pixels of each color.
fn areas(pixels: &Pixels) -> HashMap<Color, usize> {
    let mut areas = HashMap::new();
    pixels.0.pixels().for_each(|pixel| *areas.entry(pixel.0).or_default() += 1);
    areas
}

#[test]
fn neighbors_differ_in_gray_even_if_some_are_faded() {
    let (dir, mut rng) = (Dir::new(), Rng::new(1));
    let tiny = "--gray --cell 1 --margin 0 --border 0";
    let rows = dir.run(&format!("tile --region '{RING}' --seed 2")).ok().text();
    let rows: Vec<Vec<&str>> = rows.lines().map(|row| row.split_whitespace().collect()).collect();
    let ring = pixels(&format!("render --region '{RING}' --seed 2 --scheme distance {tiny}"));
    for (row, col) in (1..rows.len()).flat_map(|row| (1..rows[0].len()).map(move |col| (row, col)))
    {
        for (above, left) in [(row - 1, col), (row, col - 1)] {
            let [a, b] =
                [(row, col), (above, left)].map(|(row, col)| ring.at(col as u32, row as u32));
            assert!(rows[row][col] == rows[above][left] || distance(a, b) >= 2.0, "{row},{col}");
        }
    }
    let palettes = ["dusk", "brewer-set2", "aurora", "#f00,#7f7f7f,#090,#48f,#c70,#a5f,#099,#d4a"];
    for _ in 0..70 {
        let (scheme, palette) = (rng.pick(&SCHEMES), rng.pick(&palettes));
        let (touch, highlight) =
            (rng.pick(&["edge", "corner"]), rng.pick(&["none", "none", "level:5"]));
        let defect = (rng.below(64) as u32, rng.below(64) as u32);
        let words = format!(
            "gray cell=1 margin=0 scheme={scheme} palette={palette} touch={touch} highlight={highlight}"
        );
        let pairs = png(6, defect, &words).assert_shows(
            &textbook(6, defect),
            cells_of(1),
            touch == "corner",
            &words,
        );
        let least = if highlight == "none" { 2.0 } else { 0.9 };
        assert!(pairs.iter().all(|&[a, b]| distance(a, b) >= least), "{words}");
    }
}

#[test]
fn pieces_differ_from_the_page() {
    let kiln = pixels(&format!("render -k 5 --template poster-graded --palette kiln {SMALL}"));
    assert!(
        kiln.colors().contains(&[0x2b, 0x55, 0x78, 255])
            && !kiln.colors().contains(&[0xf3, 0xe6, 0xc8, 255])
    );
    // Typed colors stay. A template's page gives way to them, and on white a line goes around them.
    let typed =
        pixels(&format!("render -k 5 --template poster-graded --palette navy,#f3e6c8 {SMALL}"));
    assert!(typed.colors().contains(&[0xf3, 0xe6, 0xc8, 255]) && typed.at(0, 0) == [255; 4]);
    assert!(svg("render -k 3 --palette white,red,blue --cell 8").contains("\"frame\""));
    Dir::new()
        .run("render -k 3 --palette white,red,blue --border 0 --dry-run")
        .ends(0, &["look like the page"]);
}

#[test]
fn a_fourth_color_is_used_like_the_others() {
    for board in ["5x9", "12x18 --seed 3", "47x47", "20x21 --touch corner"] {
        let mut areas = areas(&pixels(&format!("render --board {board} --cell 1 --margin 0")));
        areas.retain(|color, _| lab(*color).l > 10.0);
        let (least, most) = (areas.values().min().unwrap(), areas.values().max().unwrap());
        assert!(2 * least >= *most, "{board}: {areas:?}");
    }
}

#[test]
fn in_gray_every_defect_differs_from_the_darkest_piece_beside_it() {
    for palette in ["ember", "dusk"] {
        for index in 0..256 {
            let (row, col) = (index / 16, index % 16);
            let pixels = png(
                4,
                (row, col),
                &format!("gray scheme=nested palette={palette} cell=1 margin=0"),
            );
            let defect = pixels.at(col, row);
            let around = pixels.part(col.max(1) - 1, row.max(1) - 1, 3, 3).colors();
            assert!(
                around.iter().all(|&color| color == defect || distance(color, defect) >= 9.0),
                "{palette} {row},{col}"
            );
        }
    }
}

#[test]
fn a_large_rectangle_keeps_its_repeats() {
    let file = drawn(&Dir::new(), "render --board 1023x1024 --scheme plain", "png");
    assert!(file.len() < 60_000, "{} bytes", file.len());
}

#[test]
fn a_defect_in_a_large_view_gets_a_whole_ring() {
    for more in
        ["", "--palette okabe-ito", "--scheme shuffle", "--template paper", "--template poster"]
    {
        assert!(svg(&format!("render -k 7 {more}")).contains("\"ring\""), "{more}");
    }
    for more in [
        "-k 6",
        "--scheme plain",
        "--locate=false",
        "--margin 0",
        "--cell 3 --margin 4",
        "--graded",
    ] {
        assert!(!svg(&format!("render -k 7 {more}")).contains("\"ring\""), "{more}");
    }
    for line in [
        "-k 8",
        "-k 3 --locate",
        "-k 3 --locate --defect 7,7 --width 300",
        "-k 6 --locate --margin 1",
    ] {
        let pixels = pixels(&format!("render {line} --background #ccc"));
        let (width, height) = pixels.size();
        let rim = [
            (0, 0, width, 1),
            (0, 0, 1, height),
            (0, height - 1, width, 1),
            (width - 1, 0, 1, height),
        ];
        for (x, y, width, height) in rim {
            assert_eq!(
                pixels.part(x, y, width, height).colors(),
                [[204, 204, 204, 255]].into(),
                "{line}"
            );
        }
        assert!(pixels.colors().contains(&[255; 4]), "{line} has no halo");
    }
}

#[test]
fn the_defect_stands_out_in_every_step_on_a_dark_page() {
    for more in [
        "",
        "--gray",
        "--palette lagoon",
        "--palette aurora --scheme plain",
        "--template poster-stripes --style solid --spacing 0",
    ] {
        let line = format!(
            "steps -k 3 --defect 1,6 --template poster-dark --layout full --title '' --caption '' --facts=false --cell 40 {more}"
        );
        let frames = Pixels::apng(&drawn(&Dir::new(), &line, "apng"));
        let grid = Grid { x: 0.0, y: 0.0, cell: 40.0 };
        for frame in &frames {
            let defect = frame.cell(grid, 1, 6);
            assert_eq!(defect, frames[0].cell(grid, 1, 6));
            for (row, col) in [(0, 6), (2, 6), (1, 5), (1, 7)] {
                assert!(distance(defect, frame.cell(grid, row, col)) >= 10.0, "{line}");
            }
        }
    }
}

#[test]
fn colors_that_nobody_typed_give_way_to_those_that_were() {
    let first_text = |line: &str| texts(svg(line).as_bytes())[0].3.clone();
    assert_eq!(first_text("render -k 4 --template poster-stripes --background white"), "#0c0c0c");
    assert_eq!(first_text("render -k 4 --template poster-graded --background black"), "#f4f4f4");
    assert!(lab(pixels("render -k 2 --title Light --text-color white").at(0, 0)).l < 15.0);
    let red = pixels("render -k 3 --defect 4,3 --defect-color #eecc66 --cell 1 --margin 0");
    assert!(
        red.colors()
            .iter()
            .all(|&color| color == red.at(3, 4) || distance(color, red.at(3, 4)) >= 10.0)
    );
    let own = "#2c1650,#701f6e,#bc325a,#ec6a38,#f9b144,#ffffff";
    for more in ["--palette lagoon", &format!("--palette {own}"), "--style line"] {
        assert_eq!(
            pixels(&format!("render -k 3 --template poster-dark {more} {SMALL}")).at(0, 0),
            [0x0f, 0x0a, 0x1c, 255]
        );
    }
}

#[test]
fn a_ring_covers_no_text() {
    // In red text, nothing else is as red.
    let red_pixels = |more: &str| {
        let pixels = pixels(&format!(
            "render -k 3 --defect 0,3 --title Golomb --text-color #f00 --background white {more}"
        ));
        let is_gray = |pixel: [u8; 4]| pixel[0] < 40 && pixel[1] < 40;
        let rows = |is_it: &dyn Fn([u8; 4]) -> bool| -> Vec<u32> {
            pixels
                .0
                .enumerate_pixels()
                .filter(|(.., pixel)| is_it(pixel.0))
                .map(|(_, y, _)| y)
                .collect()
        };
        let red = rows(&|pixel| pixel[0] > 250 && pixel[1] < 150);
        assert!(red.iter().max() < rows(&is_gray).iter().min() || more.contains("axes"), "{more}");
        red.len() as f64
    };
    for more in ["", "--axes"] {
        assert!(
            (red_pixels(&format!("--locate {more}")) / red_pixels(more) - 1.0).abs() < 0.03,
            "{more}"
        );
    }
    let labeled = svg("render -k 3 --defect 3,3 --locate --labels number");
    assert!(
        labeled.find("\"ring\"") < labeled.find("\"label-ground\"") && labeled.contains("\"ring\"")
    );
}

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
fn the_plainest_command_shows_the_structure_of_a_large_board() {
    let unringed = |more: &str| pixels(&format!("render --cell 1 --margin 0 {more}"));
    assert!(unringed("-k 7") == unringed("-k 7 --scheme nested"));
    assert!(unringed("--board 150x150") == unringed("--board 150x150 --scheme distance"));
    for same in ["-k 6", "-k 20 --crop 0,0,100,100", "-k 7 --palette tol-medium"] {
        assert!(unringed(same) == unringed(&format!("{same} --scheme plain")), "{same}");
    }
    // From afar, it is no even field.
    let afar = image::imageops::thumbnail(&pixels("render -k 10 --margin 0").0, 8, 8);
    let lightness = || afar.pixels().map(|pixel| lab(pixel.0).l);
    assert!(lightness().fold(0.0, f32::max) - lightness().fold(100.0, f32::min) > 20.0);
}

#[test]
fn a_stored_gallery_resumes_in_the_scheme_that_it_began_with() {
    let (dir, line) = (Dir::new(), "gallery -k 7 --cell 2 --sample 3");
    dir.run(&format!("{line} --scheme plain -o old")).ok();
    let plain = dir.files("old");
    // Release 0.2.0 drew these pictures for the command without a scheme.
    let mut manifest: serde_json::Value = serde_json::from_slice(&plain["manifest.json"]).unwrap();
    manifest["release"] = "0.2.0".into();
    manifest["settings"].as_object_mut().unwrap().remove("scheme").unwrap();
    dir.write("old/manifest.json", manifest.to_string());
    let name = plain.keys().find(|name| name.ends_with(".png")).unwrap();
    std::fs::remove_file(dir.path(&format!("old/{name}"))).unwrap();
    dir.run(&format!("{line} -o old")).ends(0, &["wrote 1 picture", "kept 2"]);
    assert!(Pixels::png(&dir.read(&format!("old/{name}"))) == Pixels::png(&plain[name]));

    dir.run(&format!("{line} -o new")).ok();
    assert!(dir.text("new/manifest.json").contains("\"nested\""));
    dir.run(&format!("{line} -o new")).ends(0, &["kept 3"]);
    dir.run(&format!("{line} --locate=false -o new")).ends(2, &["locate is not set there"]);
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
fn every_template_suits_every_job() {
    let dir = Dir::new();
    dir.write("f.toml", "[[panel]]\nk = 2\n[[panel]]\nboard = \"2x3\"\n");
    for template in POSTERS {
        let rectangle = svg(&format!("render --board 30x45 --template {template}"));
        assert!(
            !rectangle.contains("power of two")
                && !rectangle.contains("One cell is missing")
                && !rectangle.contains("four Ls")
        );
        for job in [
            "steps -k 3",
            "figure f.toml",
            "render -k 3 --level 2",
            "render -k 2 --vary touch=all",
            "render -k 3 --border 0 --style solid",
            "render -k 3 --exact-colors=false",
        ] {
            drawn(&dir, &format!("{job} --template {template}"), "svg");
        }
        assert!(
            !dir.run(&format!("gallery -k 1 --template {template} --sheet s.svg"))
                .ok()
                .stderr
                .contains("warning")
        );
    }
    dir.write("t.toml", "level = 6\ncrop = [9, 9, 4, 4]\nscheme = \"supertile\"\nsupertile-level = 5\ninset = true\nhighlight = \"900\"\nborder = 40\nfont-size = 300\ntitle = \"T\"\n");
    drawn(&dir, "render -k 2 --template t.toml --paper 200x200px", "png");
    drawn(&dir, "animate -k 2 --path zoom --frames 2 --template t.toml --width 200", "gif");
    dir.run("render -k 2 --level 6 --dry-run").ends(2, &["levels 0 to 2"]);
}

#[test]
fn all_means_the_values_that_apply() {
    let headings = |more: &str| -> Vec<String> {
        let texts = texts(svg(&format!("render {more} --vary scheme=all")).as_bytes());
        texts
            .into_iter()
            .filter_map(|text| Some(text.0.strip_prefix("scheme: ")?.to_owned()))
            .collect()
    };
    assert_eq!(headings("-k 3"), SCHEMES);
    assert_eq!(headings("--board 6x6"), ["plain", "orientation", "distance", "shuffle"]);
    assert_eq!(headings("--board 6x6 --palette red,gold,teal"), ["plain", "distance"]);
    Dir::new()
        .run("render --board 6x6 --vary scheme=level --dry-run")
        .ends(2, &["needs the recursion"]);
}

#[test]
fn level_0_is_the_bare_board_of_any_shape() {
    let dir = Dir::new();
    dir.write("m.txt", "1 1 2\n1 2 2\n");
    dir.write("r.txt", "##.\n#X#\n");
    for (board, colors) in [
        ("--board 5x9", 2),
        ("--board 5x5 --defect 1,2", 3),
        ("--board 3x3", 2),
        ("--from m.txt", 2),
        ("--region r.txt", 4),
    ] {
        let line = format!("render {board} --level 0 --cell 1 --margin 0");
        let found = Pixels::png(&drawn(&dir, &line, "png")).colors();
        assert!(
            found.len() == colors && found.iter().all(|color| color[0] == color[2]),
            "{board}: {found:?}"
        );
    }
    dir.run("render --board 5x9 --level 1 --dry-run").ends(2, &["--level 0"]);
    let list = |more: &str| {
        dir.run(&format!("gallery --board 5x8 --sample 6 --seed 3 --list {more}")).ok().text()
    };
    assert_eq!(list("--level 0"), list(""));
    dir.run("gallery --board 5x5 --level 0 -o g").ends(0, &["wrote 9 pictures"]);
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

#[test]
fn the_first_levels_of_a_large_board_keep_strong_colors() {
    assert!(pixels("render -k 8 --level 2").colors().contains(&[0x99, 0x44, 0x55, 255]));
    assert!(pixels("steps -k 7 --level 1").colors().contains(&[0x99, 0x44, 0x55, 255]));
}

#[test]
fn a_full_page_cuts_no_label_and_no_ring_in_silence() {
    assert_eq!(
        texts(svg("render -k 1 --template poster-full --labels number").as_bytes()).len(),
        1
    );
    let has_ring = |more: &str| {
        svg(&format!("render -k 7 --template poster-full {more}")).contains("\"ring\"")
    };
    assert!(has_ring("--defect 45,85") && !has_ring(""));
    for more in ["--template poster-full", "--margin 0", "--cell 9 --margin 2"] {
        Dir::new()
            .run(&format!("render -k 5 {more} --locate --dry-run"))
            .ends(0, &["cuts the ring"]);
    }
}

#[test]
fn an_older_gallery_keeps_its_size_and_its_bare_lengths() {
    let dir = Dir::new();
    dir.run("gallery -k 1 --cell 40 --dpi 300 --bleed 3px --crop 0,0,2,2 -o g").ok();
    dir.run("gallery -k 2 --cell 40 --locate -o h").ok();
    for folder in ["g", "h"] {
        let manifest = format!("{folder}/manifest.json");
        dir.write(&manifest, dir.text(&manifest).replace(env!("CARGO_PKG_VERSION"), "0.2.0"));
        std::fs::remove_file(dir.path(&format!("{folder}/r0-c0.png"))).unwrap();
    }
    dir.run("gallery -k 1 --cell 40 --dpi 300 --bleed 3 --crop 0,0,2,2 -o g")
        .ends(0, &["wrote 1 picture"]);
    dir.run("gallery -k 2 --cell 40 --locate -o h").ends(0, &["wrote 1 picture"]);
    assert_eq!(Pixels::png(&dir.read("h/r0-c0.png")).size(), png(2, (0, 0), "cell=40").size());
}
