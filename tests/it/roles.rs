//! Matrices with several holes, cells outside the board, and cells that are not covered yet.

use triomino::{Cell, ErrorKind, FaultKind, ReadOptions, Tiling};

use crate::common::regions::{aztec_diamond, disk};
use crate::common::tilings::{deficient, join};
use crate::common::{Dir, Matrix, Pixels, Rng, textbook};
use crate::habits::outcome;

const FOUR_HOLES: &str = include_str!("../inputs/four-holes.txt");
const L_BOARD: &str = include_str!("../inputs/l-board.txt");
const ALL: &str = "--hole-label X --outside-label . --bare-label _";

#[test]
fn labels_with_roles_get_the_right_verdict() {
    let cases = [
        (FOUR_HOLES, "--hole-label X", "valid 4x4 null; []"),
        (&FOUR_HOLES.replace('X', "-1.0"), "--hole-label -1", "valid 4x4 null; []"),
        (&FOUR_HOLES.replace('X', "hole"), "--hole-label hole", "valid 4x4 null; []"),
        (FOUR_HOLES, "--hole-label X --defect 3,0", "valid 4x4 [3,0]; []"),
        (L_BOARD, "--outside-label .", "valid 4x4 null; []"),
        ("1,1,,\n1,2,,\n3,2,2,4\n3,3,4,4\n", "--outside-label=", "valid 4x4 null; []"),
        ("1 1 .\n1 7 .\n", "--outside-label .", "valid 2x3 [1,1]; []"),
        ("1 1 X\n1 7 X\n", ALL, "faulty 2x3 null second-defect@1,1;"),
        ("1 1 X\n1 7 .\n", ALL, "faulty 2x3 [0,2] second-defect@1,1;"),
        ("1 1 1\n. _ X\n", ALL, "faulty 2x3 [1,2] straight-triomino@0,0;"),
        ("1 1 .\n1 1 .\n", "--outside-label .", "faulty 2x3 null merged-defect@0,0;"),
        // Holes in the shape of an L are no piece.
        ("1 1 X\n1 X X\n", ALL, "valid 2x3 null;"),
        ("_ _ _ _\n_ 1 1 _\n_ 1 X _\n_ _ _ _\n", ALL, "valid 4x4 [2,2]; []"),
        ("# # # #\n# 1 1 #\n# 1 2 #\n# 2 2 #\n", "--outside-label #", "valid 4x4 null; []"),
        ("aa.\na..\n...\nbb.\nb..\n...\n", ALL, "valid 6x3 null;"),
        // Pieces that touch are still split, and cells that were never filled are still faults.
        ("a a 0 0\na a a 1\n0 a 1 1\n", "--hole-label 0", "valid 3x4 null;"),
        ("0 0 0 .\n0 0 0 .\n. . . .\n", "--outside-label .", "faulty 3x4"),
        (
            "0 0 . . .\n0 0 . . .\n0 0 . . .\n\n1 1 . . .\n1 2 . . .\n2 2 . . .\n",
            ALL,
            "valid 3x5 null; ",
        ),
    ];
    for (input, options, wanted) in cases {
        let found = outcome(input.as_bytes(), options);
        assert!(found.starts_with(wanted), "{input}{options}: {found}");
    }
}

#[test]
fn the_report_counts_what_no_piece_covers() {
    let (dir, input) = (Dir::new(), b"a a X _ .\na X _ _ _\n");
    assert_eq!(
        dir.pipe(&format!("check {ALL}"), input).ok().text(),
        "size:    2 x 5\ndefect:  none\nholes:   2\noutside: 1 cell\nbare:    4 cells\npieces:  1\nverdict: a valid partial tiling\n"
    );
    let json = dir.pipe(&format!("check --json {ALL}"), input).ok().stdout;
    let report: serde_json::Value = serde_json::from_slice(&json).unwrap();
    let counts = ["hole_count", "outside_count", "bare_count"].map(|name| report[name].as_u64());
    assert_eq!(counts, [2, 1, 4].map(Some));
}

#[test]
fn from_draws_holes_outside_and_bare_cells() {
    let (dir, input) = (Dir::new(), b"a a X _ .\na X _ _ _\n");
    let line =
        "render --from - --cell 20 --margin 0 --border 0 --background pink --format png -o -";
    dir.pipe(line, input).ends(1, &[]);
    let pixels = Pixels::png(&dir.pipe(&format!("{line} {ALL}"), input).ok().stdout);
    let [piece, hole, bare, outside] = [10, 50, 70, 90].map(|x| pixels.at(x, 10));
    assert_eq!(outside, [255, 192, 203, 255]);
    assert_eq!((pixels.at(30, 30), pixels.at(90, 30)), (hole, bare));
    assert!(piece != hole && hole != bare && bare != piece);
}

#[test]
fn a_missing_or_mistaken_option_is_named() {
    let dir = Dir::new();
    let both = b"* 1 1 . .\n2 1 * . .\n2 2 . . .\n";
    dir.pipe("check", both).ends(1, &["--hole-label '*'", "--outside-label ."]);
    dir.pipe("check --hole-label O", b"1 1\n1 0\n").ends(1, &["no cell holds `O`"]);
    dir.pipe("check --hole-label 0 --bare-label 0.0", both).ends(2, &["its own label"]);
    dir.pipe(&format!("check --hole-label {}", "x".repeat(65)), both).ends(2, &["64 bytes"]);
    dir.run("render -k 2 --bare-label _ -o a.png").ends(2, &["--bare-label", "needs --from"]);
}

#[test]
fn what_tile_writes_is_read_back_as_the_same_picture() {
    let dir = Dir::new();
    dir.write("disk", disk(14));
    dir.write("diamond", aztec_diamond(5));
    dir.write("parts", "....\n##..\n#X..\n....\n....\n..##\n..##\n..##\n");
    for board in [
        "--board 5x9",
        "--board 7x7 --defect 3,2",
        "--board 1x2 --hole 0,0 --hole 0,1",
        "--board 6x6 --hole 0,0 --hole 0,1 --hole 1,0",
        "--board 8x4 --defect 2,2 --hole 7,3 --one-based",
        "--region disk",
        "--region diamond",
        "--region parts",
    ] {
        let picture = |source: &str| {
            Pixels::png(
                &dir.run(&format!("render {source} --cell 4 -o - --format png")).ok().stdout,
            )
        };
        let direct = picture(board);
        for file in ["t.json", "t.txt", "t.csv"] {
            let note = dir.run(&format!("tile {board} -o {file}")).ok().stderr;
            let labels = note.lines().find_map(|line| line.split_once("back, give "));
            let source = format!("--from {file} {}", labels.map_or("", |(_, labels)| labels));
            assert!(picture(&source) == direct, "{board}, {source}");
        }
    }
}

#[test]
fn json_of_version_2_that_is_no_tiling_is_refused() {
    let json = include_str!("../stored/tiling-v2.json");
    for (old, new, phrase) in [
        ("\"version\": 2", "\"version\": 1", "not a tiling"),
        ("\"rows\": 4", "\"rows\": 4000000000", "4096"),
        ("\"rows\": 4", "\"rows\": 5", "no piece covers row 4"),
        ("\"holes\": [", "\"holes\": [[9,9], ", "a hole: row 9 is off"),
        ("\"holes\": [", "\"holes\": [[0,0], ", "give each cell once"),
        ("[0,2,3]", "[0,2,4294967295]", "the outside: column 5 is off"),
        ("\"number\": 1,", "\"number\": 0,", "from 1"),
    ] {
        let error =
            Tiling::read(json.replace(old, new).as_bytes(), &ReadOptions::new()).expect_err(new);
        assert!(error.to_string().contains(phrase), "{new}: {error}");
    }
    let dir = Dir::new();
    dir.run("tile --board 6x6 --crop 0,0,1,6 -o part.json").ok();
    dir.run("check part.json").ends(2, &["cuts through", "--crop 0,0,1,6"]);
}

const HOLE: u64 = 0;
const OUTSIDE: u64 = u64::MAX;
const BARE: u64 = u64::MAX - 1;

/// A tiling in which the cells of some pieces have each become a hole, outside or bare.
fn with_pieces_taken_out(rng: &mut Rng) -> Matrix {
    let mut matrix = match rng.below(2) {
        0 => deficient(rng.pick(&[4, 5, 7]), rng),
        _ => textbook(3, (rng.below(8) as u32, rng.below(8) as u32)),
    };
    let share = 1 + rng.below(9);
    for number in 2..=21 {
        if rng.below(10) < share {
            let role = rng.pick(&[HOLE, OUTSIDE, BARE]);
            matrix
                .iter_mut()
                .flatten()
                .filter(|cell| **cell == number)
                .for_each(|cell| *cell = role);
        }
    }
    matrix
}

#[test]
fn random_partial_tilings_of_regions_get_the_right_verdict() {
    for seed in 0..1500 {
        let rng = &mut Rng::new(seed);
        let mut matrix = with_pieces_taken_out(rng);
        let is_broken = rng.below(2) == 0;
        if is_broken {
            *matrix.iter_mut().flatten().find(|cell| **cell == 1).unwrap() = BARE;
        }
        let [hole, outside, bare] = rng.pick(&[["0", ".", "_"], ["X", "#", "-"], ["*", "_", "0"]]);
        let separator = rng.pick(&[" ", ",", "\t", ""]);
        let board = join(&matrix, separator, |number| match number {
            HOLE => hole.into(),
            OUTSIDE => outside.into(),
            BARE => bare.into(),
            _ if separator.is_empty() => char::from(b'a' + number as u8).into(),
            _ => number.to_string(),
        });
        let input = format!("{}{board}", rng.pick(&["", "The result:\n"]));
        let options = ReadOptions::new().hole_label(hole).outside_label(outside).bare_label(bare);
        let verdict = Tiling::check(input.as_bytes(), &options).expect(&input);
        let count = |label| matrix.iter().flatten().filter(|&&cell| cell == label).count();
        let found = verdict.tiling().map(|tiling| (tiling.rows() as usize, tiling.holes().count()));
        assert_eq!(found, (!is_broken).then_some((matrix.len(), count(HOLE))), "{input}");
    }
}

#[test]
fn the_library_takes_the_labels_and_a_defect() {
    let options = ReadOptions::new().outside_label(".");
    let merged = "0 0 .\n0 0 .\n".as_bytes();
    assert_eq!(Tiling::read(merged, &options).unwrap_err().kind(), ErrorKind::Faulty);
    let verdict = Tiling::check(merged, &options).unwrap();
    assert_eq!(verdict.faults().next().unwrap().kind(), FaultKind::MergedDefect);
    let tiling = Tiling::read(merged, &options.defect(Cell::new(1, 0))).unwrap();
    assert_eq!((tiling.piece_count(), tiling.defect()), (1, Some(Cell::new(1, 0))));
}
