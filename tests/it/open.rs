//! The layout `open`, against the plain recursion.

use std::collections::HashMap;

use triomino::Format;

use crate::common::pixels::Color;
use crate::common::{Dir, Pixels, textbook};
use crate::{bytes, picture};

const LIME: Color = [0, 255, 0, 255];
/// With a typed cell, the page is the board. Only pieces and the defect have a hue.
const PAGE: &str = "layout=open cell=12 scheme=plain palette=navy,blue,teal,red defect-color=lime \
    text-color=black 'title=Order without repetition' date=June";

fn has_hue([red, green, blue, alpha]: Color) -> bool {
    alpha == 255 && red.abs_diff(blue).max(red.abs_diff(green)) > 50
}

fn is_art(pixels: &Pixels, row: usize, col: usize) -> bool {
    has_hue(pixels.at(12 * col as u32 + 6, 12 * row as u32 + 6))
}

#[test]
fn only_whole_pieces_give_way_and_in_every_format_the_same() {
    let matrix = textbook(6, (20, 41));
    for more in [
        "",
        "graded=2",
        "max-arm=4",
        "background=transparent",
        "text-at=left",
        "flat",
        "outlines=2 outline-width=2",
    ] {
        let picture = picture(6, (20, 41), &format!("{PAGE} {more}"));
        let png = Pixels::png(&bytes(&picture, Format::Png));
        let svg = Pixels::svg(&bytes(&picture, Format::Svg), 1.0);
        let pdf = Pixels::pdf(&bytes(&picture, Format::Pdf), 4.0 / 3.0 + 1e-6).remove(0);
        assert_eq!((png.size(), png.at(12 * 41 + 6, 12 * 20 + 6)), ((768, 768), LIME), "{more}");
        let mut is_shown = HashMap::new();
        for (row, col) in (0..64).flat_map(|row| (0..64).map(move |col| (row, col))) {
            let shows = is_art(&png, row, col);
            assert_eq!(
                *is_shown.entry(matrix[row][col]).or_insert(shows),
                shows,
                "{more}: {row},{col}"
            );
            assert_eq!(
                [is_art(&svg, row, col), is_art(&pdf, row, col)],
                [shows; 2],
                "{more}: {row},{col}"
            );
        }
        let shown = is_shown.values().filter(|&&shows| shows).count();
        assert!((1365 / 2..1365 * 9 / 10).contains(&shown), "{more}: {shown}");
        let listed: u32 = picture.boards()[0].pieces().map(|(piece, _)| piece.arm().pow(2)).sum();
        assert_eq!(listed as usize + 1, shown, "{more}");
    }
}

#[test]
fn no_line_runs_on_into_the_clearing() {
    for more in [
        "outlines=3",
        "outlines=2 outline-shape=supertile",
        "graded outlines",
        "level=2 grid",
        "max-arm=4 level=2",
    ] {
        let words =
            format!("{PAGE} background=transparent outline-color=red border-color=red {more}");
        let pixels = Pixels::png(&bytes(&picture(6, (20, 41), &words), Format::Png));
        // Along the bottom, the text's corner has nothing else.
        let corner = pixels.part(0, 768 - 30, 200, 30).colors();
        let title = pixels.part(0, 768 - 200, 400, 100).colors();
        assert!(corner.iter().all(|color| color[3] == 0), "{more}");
        assert!(title.contains(&[0, 0, 0, 255]) && !title.into_iter().any(has_hue), "{more}");
    }
}

#[test]
fn a_rectangle_gives_way_by_its_own_pieces() {
    let dir = Dir::new();
    for (board, rows, cols) in [("40x31", 40, 31), ("130x100", 130, 100)] {
        let flags: Vec<String> =
            crate::common::split(PAGE).iter().map(|word| format!("'--{word}'")).collect();
        dir.run(&format!("render --board {board} --defect 10,20 {} -o a.png", flags.join(" ")))
            .ok();
        let (pixels, matrix) = (
            Pixels::png(&dir.read("a.png")),
            dir.run(&format!("tile --board {board} --defect 10,20")).ok().text(),
        );
        let mut is_shown = HashMap::new();
        for (index, label) in matrix.split_whitespace().enumerate() {
            let shows = is_art(&pixels, index / cols, index % cols);
            assert_eq!(*is_shown.entry(label).or_insert(shows), shows, "{board}: {label}");
        }
        let shown = 3 * is_shown.values().filter(|&&shows| shows).count();
        assert!(
            is_shown["0"] && (rows * cols / 2..rows * cols * 9 / 10).contains(&shown),
            "{board}"
        );
    }
}

#[test]
fn graded_pieces_get_smaller_toward_the_clearing() {
    let picture = picture(6, (10, 52), &format!("{PAGE} graded=1"));
    let pixels = Pixels::png(&bytes(&picture, Format::Png));
    let (mut at_edge, mut largest) = (0, 0);
    for (piece, _) in picture.boards()[0].pieces() {
        let sides = piece
            .cells()
            .flat_map(|cell| [(cell.row + 1, cell.col), (cell.row, cell.col.wrapping_sub(1))]);
        if sides
            .filter(|&(row, col)| row < 64 && col < 64)
            .any(|(row, col)| !is_art(&pixels, row as usize, col as usize))
        {
            at_edge = at_edge.max(piece.arm());
        }
        largest = largest.max(piece.arm());
    }
    assert!((1..=2).contains(&at_edge) && largest >= 8, "{at_edge} and {largest}");
}

/// As shares of the page.
fn place_of_defect(dir: &Dir, words: &str) -> (f64, f64) {
    dir.run(&format!(
        "render -k 6 --template event --defect-color lime --date June {words} -o a.png"
    ))
    .ok();
    let pixels = Pixels::png(&dir.read("a.png"));
    let (x, y, _) = pixels.0.enumerate_pixels().find(|(.., pixel)| pixel.0 == LIME).expect(words);
    (f64::from(x) / f64::from(pixels.size().0), f64::from(y) / f64::from(pixels.size().1))
}

#[test]
fn the_defect_lies_well_away_from_the_text_and_the_edges() {
    let dir = Dir::new();
    for (words, across, down) in [
        ("--paper story", 0.35..0.65, 0.25..0.5),
        ("--paper story --text-at top", 0.35..0.65, 0.5..0.75),
        ("--paper banner", 0.55..0.8, 0.35..0.65),
        ("--paper banner --text-at right", 0.2..0.45, 0.35..0.65),
        ("--paper story --defect 40,25", 0.35..0.65, 0.25..0.5),
        // The board ends there, so the text moves instead.
        ("--paper square --defect 63,0", 0.0..0.05, 0.95..1.0),
    ] {
        let (x, y) = place_of_defect(&dir, words);
        assert!(across.contains(&x) && down.contains(&y), "{words}: {x:.2}, {y:.2}");
    }
    dir.run("render -k 6 --template event --defect 62,1 --text-at bottom-left -o a.pdf")
        .ends(2, &["would stand on the defect", "--text-at"]);
    dir.run("render -k 6 --template event --defect 0,0 --paper a6 --bleed 9mm -o a.pdf")
        .ends(0, &["runs off the page"]);
}

#[test]
fn a_board_that_changes_refuses_it_or_replaces_that_of_a_template() {
    let dir = Dir::new();
    for (job, other) in [("steps -k 2", "centered"), ("animate -k 3 --frames 2", "full")] {
        dir.run(&format!("{job} --layout open -o a.gif")).ends(2, &["one still board"]);
        let output = if other == "full" { "a.gif" } else { "a.png" };
        dir.run(&format!("{job} --template event --paper 400x400px -o {output}"))
            .ends(0, &[&format!("--layout {other}")]);
    }
    dir.run("gallery -k 4 --sample 6 --template event --paper 400x300px -o folder").ok();
    assert_eq!(dir.names("folder").iter().filter(|name| name.ends_with(".png")).count(), 6);
}
