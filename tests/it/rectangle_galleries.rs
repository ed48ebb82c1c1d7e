//! Galleries of rectangles, against an independent solver.

use std::collections::BTreeSet;

use triomino::{ErrorKind, Gallery};

use crate::common::Dir;
use crate::common::solver::can_be_tiled;
use crate::gallery::listed;
use crate::options;
use crate::sheets::texts;

fn tileable(rows: u32, cols: u32) -> Vec<(u32, u32)> {
    let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    let can_be_defect = |&(row, col): &(u32, u32)| {
        let mut free = vec![vec![true; cols as usize]; rows as usize];
        free[row as usize][col as usize] = false;
        can_be_tiled(&free)
    };
    cells.filter(can_be_defect).collect()
}

#[test]
fn every_selection_has_just_the_defects_that_can_be_tiled() {
    let dir = Dir::new();
    for (rows, cols) in [(2, 8), (11, 2), (5, 5), (5, 8), (8, 5), (4, 7), (7, 7)] {
        let defects = |more: &str| -> Vec<(u32, u32)> {
            let list = listed(&dir, &format!("--board {rows}x{cols} {more}"));
            list.into_iter().map(|(_, defect)| defect).collect()
        };
        let all = tileable(rows, cols);
        assert_eq!(defects(""), all);
        assert_eq!([defects("--shard 1/2"), defects("--shard 2/2")].concat(), all);
        assert_eq!(defects(&format!("--sample {}", all.len())), all);
        assert!(defects("--sample 5").iter().all(|defect| all.contains(defect)));
        let in_range = all.iter().copied().filter(|&(row, col)| row >= 1 && col == 0);
        assert!(in_range.eq(defects(&format!("--rows 1-{} --cols 0", rows - 1))));

        let least_image = |&(row, col): &(u32, u32)| {
            let (row, col) = (row.min(rows - 1 - row), col.min(cols - 1 - col));
            if rows == cols { (row.min(col), row.max(col)) } else { (row, col) }
        };
        let classes: BTreeSet<_> = all.iter().map(least_image).collect();
        assert!(classes.into_iter().eq(defects("--unique")));
    }
}

#[test]
fn each_picture_is_what_render_gives_and_a_run_resumes() {
    let (dir, board) = (Dir::new(), "--board 5x8 --seed 3 --one-based --cell 9 --facts");
    assert!(!dir.run(&format!("gallery {board} --shard 2/2 -o g")).ok().stderr.contains("warning"));
    dir.run(&format!("gallery {board} -o g")).ends(0, &["wrote 19", "kept 19"]);
    for (path, (row, col)) in listed(&dir, board).into_iter().step_by(6) {
        let rendered = dir.run(&format!("render {board} --defect {row},{col} --format png -o -"));
        assert!(rendered.ok().stdout == dir.read(&format!("g/{path}")), "{path}");
    }
    dir.run("gallery -k 1 -o g").ends(2, &["board is `5x8` there"]);
    // No picture has this name, so the file is the user's.
    dir.write("g/r3-c2.png", dir.read("g/r1-c1.png"));
    dir.run("gallery -k 1 --overwrite -o g").ok();
    assert!(dir.names("g").len() == 7 && dir.path("g/r3-c2.png").exists());
}

#[test]
fn a_square_of_a_power_of_two_is_the_gallery_of_its_k() {
    let dir = Dir::new();
    Gallery::of_rectangle(4, 4, &options("cell=4")).save(dir.path("board")).unwrap();
    dir.run("gallery -k 2 --cell 4 -o k").ok();
    assert!(dir.files("board") == dir.files("k"));
    assert!(dir.text("k/manifest.json").contains("\"version\": 1,"));
}

#[test]
fn a_sheet_crosses_out_the_boards_that_have_no_tiling() {
    let dir = Dir::new();
    dir.run("gallery --board 5x5 --cell 20 --board-captions --facts --sheet a.svg").ok();
    let svg = dir.text("a.svg");
    assert_eq!(svg.matches("no-tiling").count(), 25 - tileable(5, 5).len());
    let texts = texts(&svg);
    assert!(texts.len() > 25 && texts.iter().any(|text| text.contains("has no tiling")));
    assert!(texts.concat().contains("Boards:\u{a0}9"), "{texts:?}");
}

#[test]
fn boards_that_make_no_gallery_are_refused_with_the_reason() {
    let dir = Dir::new();
    for (line, status, phrase) in [
        ("--board 6x6", 1, "35 cells"),
        ("--board 1x4", 1, "two rows"),
        ("--board 5x5 --rows 1", 1, "rows 0, 2, 4 and columns 0, 2, 4"),
        ("--board 5x5 --sample 10", 2, "9 boards"),
        ("--board 5x5 --outlines", 2, "recursion"),
        ("--board 5000x4", 2, "4096"),
        ("--region r.txt", 2, "--tilings"),
        ("-k 2 --hole 1,1", 2, "--tilings"),
        ("-k 2 --defect 1,1", 2, "--rows and --cols"),
    ] {
        dir.run(&format!("gallery {line} -o g")).ends(status, &[phrase]);
    }
    let error = Gallery::of_rectangle(3, 4, &options(""))
        .sheet(&triomino::ContactSheet::new())
        .unwrap_err();
    assert_eq!((error.kind(), dir.names("").len()), (ErrorKind::Untileable, 0));
}
