//! Pictures of an image: their pieces, and the colors of those.

use std::collections::{BTreeSet, HashMap, HashSet};

use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use crate::common::graded::{capped, matrix_of};
use crate::common::photos::{encoded, landscape, still_life};
use crate::common::pixels::{Color, distance};
use crate::common::{Dir, Pixels, textbook};

/// Flat pieces without lines, on cells of two pixels.
pub const FLAT: &str = "--style solid --border 0 --cell 2 --margin 0";

type Area = BTreeSet<(usize, usize)>;

pub fn dir_with(image: &RgbImage) -> Dir {
    let dir = Dir::new();
    dir.write("in.png", encoded(image, ImageFormat::Png));
    dir
}

pub fn draw(dir: &Dir, options: &str) -> Pixels {
    dir.run(&format!("render {options} -o out.png")).ok();
    Pixels::png(&dir.read("out.png"))
}

/// The k and the defect that `out.png` names in its command.
pub fn board_of(dir: &Dir) -> (u32, (u32, u32)) {
    let text = String::from_utf8_lossy(&dir.read("out.png")).into_owned();
    let after = |flag: &str| text.split(flag).nth(1).unwrap().split([' ', '\n']).next().unwrap();
    let (row, col) = after(" --defect ").split_once(',').unwrap();
    (after(" -k ").parse().unwrap(), (row.parse().unwrap(), col.parse().unwrap()))
}

/// The connected areas of one color in a [`FLAT`] picture, as rows and columns of cells.
pub fn areas(pixels: &Pixels) -> Vec<(Area, Color)> {
    let (cols, rows) = (pixels.size().0 as usize / 2, pixels.size().1 as usize / 2);
    let color = |(row, col): (usize, usize)| pixels.at(2 * col as u32, 2 * row as u32);
    let (mut seen, mut all) = (HashSet::new(), Vec::new());
    for first in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        let (mut area, mut open) = (Area::new(), vec![first]);
        while let Some(cell @ (row, col)) = open.pop() {
            if row < rows && col < cols && color(cell) == color(first) && seen.insert(cell) {
                area.insert(cell);
                open.extend([
                    (row + 1, col),
                    (row, col + 1),
                    (row.wrapping_sub(1), col),
                    (row, col.wrapping_sub(1)),
                ]);
            }
        }
        all.extend((!area.is_empty()).then(|| (area, color(first))));
    }
    all
}

/// The cells of each number in the first `rows` and `cols` of `matrix`.
fn by_number(matrix: &[Vec<u64>], rows: usize, cols: usize) -> HashMap<u64, Area> {
    let mut areas = HashMap::<u64, Area>::new();
    for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        areas.entry(matrix[row][col]).or_default().insert((row, col));
    }
    areas
}

/// Asserts that all areas of `out.png` but the defect are supertiles, as far as the picture shows
/// them, and that none cuts a piece of the plain recursion. Returns their sizes.
fn assert_supertiles(dir: &Dir, pixels: &Pixels) -> Vec<usize> {
    let (k, defect) = board_of(dir);
    let (cols, rows) = (pixels.size().0 as usize / 2, pixels.size().1 as usize / 2);
    let of_order =
        |order: u32| by_number(&matrix_of(k, capped(k, defect, 0.0, 1 << order)), rows, cols);
    let supertiles: HashSet<Area> =
        (0..k).flat_map(|order| of_order(order).into_values()).collect();
    let plain = textbook(k, defect);
    let pieces = by_number(&plain, rows, cols);
    let hole = Area::from([(defect.0 as usize, defect.1 as usize)]);

    let mut found: Vec<Area> = areas(pixels).into_iter().map(|(area, _)| area).collect();
    found.remove(found.iter().position(|area| *area == hole).expect("the defect is in view"));
    for area in &found {
        assert!(supertiles.contains(area), "{area:?} is no supertile");
        assert!(area.iter().all(|&(row, col)| pieces[&plain[row][col]].is_subset(area)));
    }
    assert_eq!(found.iter().map(Area::len).sum::<usize>(), rows * cols - 1);
    found.iter().map(Area::len).collect()
}

#[test]
fn the_pieces_are_supertiles_of_the_plain_recursion_and_cover_all_but_the_defect() {
    for (image, options, most) in [
        (still_life(200, 200), "--max-pieces 1500", 1500),
        (landscape(300, 200), "--max-pieces 900", 900),
        (landscape(120, 200), "-k 6 --defect 9,20 --max-pieces 200 --graded=1", 200),
        (RgbImage::from_pixel(50, 50, Rgb([128; 3])), "--max-pieces 3000", 3000),
    ] {
        let dir = dir_with(&image);
        let pixels = draw(&dir, &format!("--image in.png {options} {FLAT}"));
        let sizes = assert_supertiles(&dir, &pixels);
        // A flat image has no use for them all.
        let least = if image.width() == 50 { 50 } else { most - 3 };
        assert!((least..=most).contains(&sizes.len()), "{options}: {}", sizes.len());
        assert!(sizes.iter().collect::<HashSet<_>>().len() >= 3, "{options}");
        let height =
            f64::from(pixels.size().0) * f64::from(image.height()) / f64::from(image.width());
        assert!((f64::from(pixels.size().1) - height).abs() <= 2.0, "{options}");
    }
}

#[test]
fn without_grading_all_pieces_have_three_cells() {
    let dir = dir_with(&landscape(300, 200));
    for (options, counts) in [("--max-pieces 1000", 900..=1000), ("-k 5", 224..=240)] {
        let sizes = assert_supertiles(
            &dir,
            &draw(&dir, &format!("--image in.png --graded=none {options} {FLAT}")),
        );
        assert!(
            counts.contains(&sizes.len()) && sizes.iter().all(|&size| size <= 3),
            "{}",
            sizes.len()
        );
    }
}

#[test]
fn each_piece_has_the_mean_of_what_it_covers() {
    let image = still_life(64, 64);
    for board in
        ["-k 6 --max-pieces 300", "--board 64x64 --hole 0,1 --hole 5,5 --hole 9,60 --defect 40,3"]
    {
        let dir = dir_with(&image);
        let pieces = areas(&draw(&dir, &format!("--image in.png {board} {FLAT}")));
        // The top of a relief is the piece's own color.
        let raised = draw(&dir, &format!("--image in.png {board} --cell 10 --margin 0"));
        for (area, flat) in pieces.iter().filter(|(area, _)| area.len() > 1) {
            let mean = |part: usize| {
                let values =
                    area.iter().map(|&(row, col)| f64::from(image[(col as u32, row as u32)][part]));
                (values.sum::<f64>() / area.len() as f64).round() as u8
            };
            let (&(row, col), arm) = (area.first().unwrap(), (area.len() / 3).isqrt());
            let top = raised.at((10 * col + 5 * arm) as u32, (10 * row + 5 * arm) as u32);
            assert!(
                (0..3).all(|part| top[part].abs_diff(mean(part)) <= 1),
                "{board}: {top:?} at {row},{col}"
            );
            assert!(distance(top, *flat) < 5.0, "{board}: {flat:?} strays from {top:?}");
        }
    }
}

#[test]
fn flat_neighbors_are_a_step_apart_even_in_black_and_white() {
    for gray in [0, 120, 255] {
        let dir = dir_with(&RgbImage::from_pixel(40, 40, Rgb([gray; 3])));
        let pixels = draw(&dir, &format!("--image in.png {FLAT}"));
        assert_supertiles(&dir, &pixels);
        let side = pixels.size().0 - 2;
        for (x, y) in (0..side).step_by(2).flat_map(|x| (0..side).step_by(2).map(move |y| (x, y))) {
            for other in [pixels.at(x + 2, y), pixels.at(x, y + 2)] {
                assert!(
                    other == pixels.at(x, y) || distance(other, pixels.at(x, y)) >= 2.4,
                    "{gray}"
                );
            }
        }
    }
}

/// From black on the left to white on the right.
fn wedge() -> RgbImage {
    RgbImage::from_fn(256, 128, |x, _| Rgb([x as u8; 3]))
}

#[test]
fn a_palette_takes_the_tones_from_its_darkest_color_to_its_lightest() {
    let dir = dir_with(&wedge());
    for palette in ["navy,gold", "gold,navy"] {
        let pixels = draw(&dir, &format!("--image in.png --palette {palette} {FLAT}"));
        assert!(distance(pixels.at(0, 9), [0, 0, 128, 255]) < 5.0);
        assert!(distance(pixels.at(pixels.size().0 - 1, 9), [255, 215, 0, 255]) < 5.0);
        assert!(pixels.colors().len() > 50);
    }
}

#[test]
fn a_logo_stays_in_its_own_two_inks_though_they_are_equally_light() {
    const INKS: [Color; 2] = [[200, 60, 50, 255], [40, 110, 200, 255]];
    let logo = RgbaImage::from_fn(96, 96, |x, y| match (x, y) {
        (12..48, 12..84) => Rgba(INKS[0]),
        (48..84, 12..84) => Rgba(INKS[1]),
        _ => Rgba([0; 4]),
    });
    let dir = Dir::new();
    logo.save(dir.path("in.png")).unwrap();
    let line = "render --image in.png --palette #286ec8,#c83c32 --exact-colors --background ivory";
    dir.run(&format!("{line} --width 980 --margin 0 -o out.svg")).ok();
    let svg = dir.text("out.svg");
    let fills: HashSet<&str> = svg.split("fill=\"#").skip(1).map(|rest| &rest[..6]).collect();
    // Besides those, the page and the defect.
    assert!(fills.contains("c83c32") && fills.contains("286ec8") && fills.len() == 4, "{fills:?}");
    let pixels = Pixels::svg(svg.as_bytes(), 1.0);
    for (left, color) in [(200, INKS[0]), (600, INKS[1]), (5, [255, 255, 240, 255])] {
        let part = pixels.part(left, 300, 100, 300);
        assert!(10 * part.0.pixels().filter(|pixel| pixel.0 == color).count() > 7 * 100 * 300);
    }
}

#[test]
fn exact_colors_are_bands_of_tones_in_an_image_of_any_shape_with_no_further_ink() {
    let dir = dir_with(&RgbImage::from_fn(256, 21, |x, _| Rgb([x as u8; 3])));
    let line = "render --image in.png --palette #000000,#0060ff,#ffd000,#ffffff --exact-colors";
    dir.run(&format!("{line} --defect-mark cross --defect-color black -o out.svg")).ok();
    let svg = dir.text("out.svg");
    let paints = ["fill=\"#", "stroke=\"#"].into_iter().flat_map(|paint| svg.split(paint).skip(1));
    let colors: BTreeSet<&str> = paints.map(|rest| &rest[..6]).collect();
    assert_eq!(colors, BTreeSet::from(["000000", "0060ff", "ffd000", "ffffff"]));
}

#[test]
fn line_art_is_heavier_where_the_image_is_darker() {
    let dir = dir_with(&wedge());
    for options in ["--style line", "--style hatch", "--style hatch --board 16x33"] {
        let pixels = draw(&dir, &format!("--image in.png {options} --width 800 --margin 0"));
        let light = |band: u32| -> u32 {
            pixels.part(200 * band, 0, 200, 380).0.pixels().map(|pixel| u32::from(pixel[0])).sum()
        };
        let bands: Vec<u32> = (0..4).map(light).collect();
        assert!(bands.is_sorted() && bands[3] > 2 * bands[0], "{options}: {bands:?}");
    }
}

#[test]
fn a_halftone_has_one_ink_in_ls_that_are_thick_where_it_is_dark_and_never_touch() {
    let dir = dir_with(&wedge());
    for (options, page, is_left_thick) in [
        ("--palette navy", [255; 4], true),
        ("--palette navy --spacing 0", [255; 4], true),
        ("--background black", [0, 0, 0, 255], false),
    ] {
        let line = format!("--image in.png -k 5 --style halftone {options} --cell 24 --margin 0");
        let pixels = draw(&dir, &line);
        let inked = |x: u32, y: u32| distance(pixels.at(x, y), page) > 40.0;
        let band =
            |band: u32| (0..96 * 384).filter(|at| inked(96 * band + at % 96, at / 96)).count();
        let mut bands: Vec<usize> = (0..8).map(band).collect();
        if is_left_thick {
            bands.reverse();
        }
        assert!(
            bands.is_sorted() && bands[0] < 96 * 384 / 4 && bands[7] > 96 * 384 * 7 / 10,
            "{bands:?}"
        );

        // Where two pieces meet, the page shows at least in part.
        let (k, defect) = board_of(&dir);
        let plain = textbook(k, defect);
        let ink = if is_left_thick { [0, 0, 128, 255] } else { [255; 4] };
        for (row, col) in (0..15).flat_map(|row| (0..31).map(move |col| (row, col))) {
            let (x, y) = (24 * col as u32, 24 * row as u32);
            let is_other = |number: u64| ![0, plain[row][col]].contains(&number);
            assert!(!is_other(plain[row][col + 1]) || pixels.at(x + 24, y + 12) != ink);
            assert!(!is_other(plain[row + 1][col]) || pixels.at(x + 12, y + 24) != ink);
            assert!(pixels.at(x + 12, y + 12) != page, "an L is missing at {row},{col}");
        }
        dir.run(&format!("render {line} -o out.svg")).ok();
        let svg = dir.text("out.svg");
        assert_eq!(
            svg.split("fill=\"#").skip(1).map(|rest| &rest[..6]).collect::<HashSet<_>>().len(),
            2
        );
    }
}

#[test]
fn lettering_has_small_ls_along_its_edges_and_large_ones_within_and_around() {
    let dir = Dir::new();
    let pixels = draw(&dir, &format!("--lettering I --palette black,white {FLAT}"));
    assert_supertiles(&dir, &pixels);
    let (width, height) = pixels.size();
    assert!(pixels.at(width / 2, height / 2)[0] > 200 && pixels.at(4, height / 2)[0] < 60);
    let (mut light, mut dark) = (0, 0);
    for (area, [tone, ..]) in areas(&pixels) {
        assert!(area.len() <= 3 || !(60..200).contains(&tone), "a large L lies on an edge");
        let largest = if tone > 128 { &mut light } else { &mut dark };
        *largest = area.len().max(*largest);
    }
    assert!(light >= 3 * 8 * 8 && dark >= 3 * 8 * 8, "{light} {dark}");

    // It takes the title's font, in which this letter leans.
    dir.write("italic.ttf", notosans::BOLD_ITALIC_TTF);
    let run = dir
        .run(&format!(
            "render --lettering I --palette black,white --title-font italic.ttf {FLAT} -o out.png"
        ))
        .ok();
    assert_eq!(run.stderr, "");
    let pixels = Pixels::png(&dir.read("out.png"));
    let first_light = |y: u32| (0..pixels.size().0).find(|&x| pixels.at(x, y)[0] > 200).unwrap();
    assert!(first_light(height * 2 / 3) + 10 < first_light(height / 3));
}

#[test]
fn a_picture_emerges_by_splitting_and_ends_as_the_still() {
    let dir = dir_with(&still_life(128, 128));
    let options = format!("--image in.png --max-pieces 800 {FLAT}");
    dir.run(&format!("animate {options} --frames 6 -o frames/")).ok();
    let frames: Vec<Pixels> = dir.files("frames").values().map(|file| Pixels::png(file)).collect();
    let all: Vec<Vec<(Area, Color)>> = frames.iter().map(areas).collect();
    assert!(all[0].len() < 16 && all[..5].is_sorted_by(|a, b| a.len() < b.len()));
    for pair in all.windows(2) {
        assert!(
            pair[1].iter().all(|(part, _)| pair[0].iter().any(|(whole, _)| part.is_subset(whole)))
        );
    }
    frames[5].assert_same(&draw(&dir, &options), 0, "the last frame");
}
