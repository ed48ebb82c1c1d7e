//! Colors stay apart from each other and from the page, and give way to those that were typed.

use super::{RING, SMALL, areas, drawn, pixels, svg};
use crate::common::pixels::{distance, lab};
use crate::common::{Dir, Rng, SCHEMES, textbook};
use crate::text::texts;
use crate::{cells_of, png};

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
fn a_large_rectangle_keeps_its_repeats() {
    let file = drawn(&Dir::new(), "render --board 1023x1024 --scheme plain", "png");
    assert!(file.len() < 60_000, "{} bytes", file.len());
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
fn the_first_levels_of_a_large_board_keep_strong_colors() {
    assert!(pixels("render -k 8 --level 2").colors().contains(&[0x99, 0x44, 0x55, 255]));
    assert!(pixels("steps -k 7 --level 1").colors().contains(&[0x99, 0x44, 0x55, 255]));
}
