//! Several boards in one input, and the reports on them.

use serde_json::Value;
use triomino::{Cell, ReadOptions, Tiling};

use crate::common::tilings::{join, text};
use crate::common::{Dir, Pixels, textbook};
use crate::habits::outcome;

const FAULTY: &str = "1 1 1\n2 2 3\n2 3 3\n";

/// A valid board, a faulty one and another valid one.
fn three_boards() -> String {
    format!("{}\n{FAULTY}\n{}", text(&textbook(2, (0, 1))), text(&textbook(3, (5, 6))))
}

#[test]
fn check_reports_on_every_board() {
    let (dir, input) = (Dir::new(), three_boards());
    let report = dir.pipe("check", input.as_bytes()).ends(1, &[]).text();
    assert!(report.contains("board:   2 of 3, from line 6\nsize:    3 x 3\n"), "{report}");
    assert!(report.ends_with("in all:  2 valid, 1 with faults\n"), "{report}");

    let json = dir.pipe("check --json", input.as_bytes()).ends(1, &[]).stdout;
    let mut top: Value = serde_json::from_slice(&json).unwrap();
    let boards = top.as_object_mut().unwrap().remove("boards").unwrap();
    assert_eq!((&top, &top["version"]), (&boards[1], &1.into()));
    assert_eq!(
        (&boards[0]["k"], &boards[2]["k"], &boards[3]),
        (&2.into(), &3.into(), &Value::Null)
    );
}

#[test]
fn the_library_reads_the_last_board_and_checks_them_all() {
    let input = three_boards();
    assert_eq!(
        Tiling::read(input.as_bytes(), &ReadOptions::new()).unwrap().defect(),
        Some(Cell::new(5, 6))
    );
    assert_eq!(Tiling::check(input.as_bytes(), &ReadOptions::new()).unwrap().fault_count(), 1);
    let verdict = Tiling::check(input.replace(FAULTY, "").as_bytes(), &ReadOptions::new()).unwrap();
    assert_eq!(verdict.tiling().unwrap().rows(), 8);
}

#[test]
fn from_takes_the_last_board_or_the_one_that_which_names() {
    let dir = Dir::new();
    dir.write("m.txt", three_boards());
    for (which, k, defect) in
        [("", 3, (5, 6)), ("--which last", 3, (5, 6)), ("--which 1", 2, (0, 1))]
    {
        dir.run(&format!("render --from m.txt {which} -o a.png")).ends(0, &["has 3 boards"]);
        assert!(Pixels::png(&dir.read("a.png")) == crate::png(k, defect, ""), "{which}");
    }
    dir.run("steps --from m.txt --which 2 -o a.png").ends(1, &["not a tiling"]);
    dir.run("check m.txt -o a.png").ends(1, &["the picture shows board 2"]);
    assert!(outcome(&dir.read("m.txt"), "--which 1").starts_with("valid 4x4 [0,1]; "));
}

#[test]
fn which_is_refused_where_it_names_no_board() {
    let dir = Dir::new();
    dir.write("m.txt", three_boards());
    dir.run("check m.txt --which 4").ends(2, &["has 3 boards", "from 1 to 3"]);
    dir.run("check m.txt --which 0").ends(2, &["from 1", "`last`"]);
    dir.run("render -k 2 --which 1 -o a.png").ends(2, &["needs --from"]);
    dir.run("check m.txt --defect 0,1").ends(2, &["name it with --which"]);
    dir.run("check m.txt --defect 0,1 --which 1").ok();
}

#[test]
fn every_step_may_be_printed_before_the_result() {
    let step = |last: u64| {
        join(&textbook(3, (5, 6)), " ", |number| match number {
            0 => "X".into(),
            _ if number <= last => number.to_string(),
            _ => "0".into(),
        })
    };
    for between in ["", "\n", "Step:\n", "-----\n"] {
        let steps = |last: u64| (0..=last).map(step).collect::<Vec<_>>().join(between);
        let whole = outcome(steps(21).as_bytes(), "");
        assert!(
            whole.starts_with("valid 8x8 [5,6]; ") && whole.contains("21 earlier states"),
            "{whole}"
        );
        for last in [1, 11, 20] {
            let stopped = outcome(steps(last).as_bytes(), "");
            assert!(stopped.starts_with("faulty 8x8 [5,6] "), "{stopped}");
        }
    }
}

#[test]
fn the_text_report_lists_twenty_faults_and_json_all() {
    let (dir, input) = (Dir::new(), join(&textbook(4, (0, 0)), " ", |number| number.to_string()));
    // Mirroring every other row breaks most pieces.
    let mirror = |(index, row): (usize, &str)| {
        let cells = row.split(' ');
        let cells: Vec<&str> = if index % 4 == 1 { cells.rev().collect() } else { cells.collect() };
        cells.join(" ") + "\n"
    };
    let input: String = input.lines().enumerate().map(mirror).collect();
    let json = dir.pipe("check --json", input.as_bytes()).ends(1, &[]).stdout;
    let faults =
        serde_json::from_slice::<Value>(&json).unwrap()["faults"].as_array().unwrap().len();
    let report = dir.pipe("check", input.as_bytes()).ends(1, &[]).text();
    assert_eq!(report.lines().filter(|line| line.starts_with("row ")).count(), 20);
    assert!(report.ends_with(&format!("and {} more faults; --json lists them all\n", faults - 20)));
}

#[test]
fn a_board_longer_than_the_head_of_the_input_is_read_whole() {
    let board = textbook(9, (300, 7));
    let empty = join(&board, ",", |number| if number == 0 { "X" } else { "0" }.into());
    let filled =
        join(&board, ",", |number| if number == 0 { "X".into() } else { number.to_string() });
    let tiling =
        Tiling::read(format!("{empty}Result:\n{filled}").as_bytes(), &ReadOptions::new()).unwrap();
    assert_eq!((tiling.board().unwrap().k(), tiling.defect()), (9, Some(Cell::new(300, 7))));
}
