//! The habits of real tiling programs, each with the result that it must get.

use serde_json::Value;

use crate::common::tilings::{join, text};
use crate::common::{Dir, textbook};

/// The whole of `check`'s answer: each board's size, defect and faults, and all notes.
pub fn outcome(input: &[u8], options: &str) -> String {
    let run = Dir::new().pipe(&format!("check - --json {options}"), input);
    if run.status == Some(2) {
        return format!("refused: {}", run.stderr);
    }
    let report: Value = serde_json::from_slice(&run.stdout).unwrap();
    assert_eq!(run.status, Some(i32::from(report["valid"] == false)));
    let list = |value: &Value| value.as_array().unwrap().clone();
    let describe = |board: &Value| {
        let fault =
            |at: &Value| format!(" {}@{},{}", at["kind"].as_str().unwrap(), at["row"], at["col"]);
        let faults: String = list(&board["faults"]).iter().map(fault).collect();
        let verdict = if board["valid"] == true { "valid" } else { "faulty" };
        format!("{verdict} {}x{} {}{faults};", board["rows"], board["cols"], board["defect"])
    };
    let boards: String = list(&report["boards"]).iter().map(describe).collect();
    format!("{boards} {}", report["notes"])
}

/// Each outcome must begin with its second text, and have the third.
#[track_caller]
fn assert_outcomes<T: AsRef<[u8]>>(cases: &[(T, &str, &str)]) {
    let failures: Vec<String> = cases
        .iter()
        .filter_map(|(input, start, phrase)| {
            let found = outcome(input.as_ref(), "");
            let is_right = found.starts_with(start) && found.contains(phrase);
            let input = String::from_utf8_lossy(input.as_ref());
            (!is_right).then(|| format!("{input}\nwanted: {start} ... {phrase}\nfound: {found}\n"))
        })
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

const VALID: &str = "valid 4x4 [2,2]; ";

#[test]
fn the_sample_inputs_get_their_results() {
    let two_boards = "faulty 4x4 [2,2] ";
    let cases = [
        ("two-boards", two_boards, ";valid 4x4 [2,2]; "),
        ("two-boards-letters", two_boards, ";valid 4x4 [2,2]; "),
        ("start-then-result", VALID, "1 earlier state"),
        ("start-then-result-titled", VALID, "1 earlier state"),
        ("touching-labels", VALID, "exactly one way"),
        ("prompt", VALID, "`type the row and column of the gap`"),
        ("prompt-chinese", VALID, "`缺口在哪里`"),
        ("punctuation", VALID, "[]"),
        ("punctuation-commas", VALID, "[]"),
        ("dividers", VALID, "between dividers"),
        ("html-breaks", VALID, "[]"),
        ("semicolon-rows", VALID, "lists"),
        ("r-matrix", VALID, "counts the rows"),
        ("wrapped-columns", "valid 2x6 null; ", ""),
        ("walls", "valid 2x3 null; ", "walls"),
        ("cell-triples", "valid 2x3 null; ", "three cells"),
        ("four-holes", "faulty 4x4", "--hole-label X"),
        ("l-board", "faulty 4x4", "--outside-label ."),
        ("coded-piece-list", "refused", "a list of 5 pieces"),
        ("strokes", "refused", "a drawing in strokes"),
    ];
    let read =
        |name| std::fs::read(format!("{}/tests/inputs/{name}.txt", env!("CARGO_MANIFEST_DIR")));
    assert_outcomes(&cases.map(|(name, start, phrase)| (read(name).unwrap(), start, phrase)));
}

#[test]
fn a_blank_may_be_the_defect_but_never_a_piece() {
    assert_outcomes(&[
        ("3,3,4,4\n3,,,4\n5,,0,6\n5,5,6,6\n", "faulty 4x4 [2,2] unfilled@1,1; ", ""),
        ("é é B B\né   C B\nD C C E\nD D E E\n", "valid 4x4 [1,1]; ", ""),
        ("10 10 3 3\n10  2 3\n4 2 2 5\n4 4 5 5\n", "valid 4x4 [1,1]; ", ""),
        (" 10 3 3\n10 10 2 3\n4 2 2 5\n4 4 5 5\n", "valid 4x4 [0,0]; ", ""),
        (
            "A A B B\nA   C B\nD C C E\nD D E F\n",
            "faulty 4x4 [1,1] second-defect@2,3 second-defect@3,2 second-defect@3,3; ",
            "",
        ),
    ]);
}

#[test]
fn punctuation_may_be_labels() {
    assert_outcomes(&[
        ("( (\n( X\n", "valid 2x2 [1,1]; ", ""),
        ("- - + +\n- = = +\n: = X |\n: : | |\n", VALID, ""),
        ("##**\n#~~*\n&~.;\n&&;;\n", VALID, ""),
        ("* * * *\n1 1 2 2\n1 5 5 2\n3 5 * 4\n3 3 4 4\n* * * *\n", VALID, ""),
    ]);
}

#[test]
fn text_around_a_board_is_left_out() {
    let board = text(&textbook(2, (2, 2)));
    let prefixed: String = board.lines().map(|row| format!("[INFO] {row}\n")).collect();
    assert_outcomes(&[
        (format!("[INFO] x\n[INFO] x\n{board}"), VALID, "line 2 is not part"),
        (format!("4 4\n2 2\n{board}"), VALID, "line 2 is not part"),
        (format!("4 4\n2 2\n\n{board}"), VALID, "line 2 is not part"),
        (format!("请输入：{board}"), VALID, "`请输入：`"),
        (format!("Größe{board}"), VALID, "`Größe`"),
        (format!("size? {}", board.replace(' ', ",")), VALID, "`size?`"),
        (format!("Enter k: {}", board.replace(' ', "")), VALID, "`Enter k:`"),
        (format!("tile 1 1 2\ntile 1 2 2\ntile 2 2 2\n{board}"), VALID, ""),
        (format!("0 0\n{}", text(&textbook(2, (0, 0)))), "valid 4x4 [0,0]; ", ""),
        (board.lines().map(|row| format!("Row 1: [{row}]\n")).collect(), VALID, "caption"),
        (format!("{board}$ ./a.out 2 0 0\n0 1\n"), VALID, ""),
        (format!("(1, 1) LL\n(1, 3) LL\n\n{board}"), VALID, ""),
        (prefixed, VALID, "caption"),
        ("4 4\n2 2\n".into(), "faulty 2x2", ""),
    ]);
}

#[test]
fn the_displays_of_other_languages_are_read() {
    let r_wrapped = "     [,1] [,2] [,3]\n[1,]    2    2    3\n[2,]    2    1    1\n[3,]    4    1    0\n[4,]    4    4    5\n     [,4]\n[1,]    3\n[2,]    3\n[3,]    5\n[4,]    5\n";
    let matlab = "ans =\n\n  Columns 1 through 3\n\n  2 2 3\n  2 1 1\n  4 1 0\n  4 4 5\n\n  Column 4\n\n  3\n  3\n  5\n  5\n";
    assert_outcomes(&[
        (r_wrapped, VALID, ""),
        (matlab, VALID, ""),
        ("4×4 Matrix{Int64}:\n 2  2  3  3\n 2  1  1  3\n 4  1  0  5\n 4  4  5  5\n", VALID, ""),
        ("[2 2 3 3\n 2 1 1 3\n 4 1 0 5\n 4 4 5 5]\n", VALID, ""),
        (
            "┌         ┐\n│ 2 2 3 3 │\n│ 2 1 1 3 │\n│ 4 1 0 5 │\n│ 4 4 5 5 │\n└         ┘\n",
            VALID,
            "",
        ),
        ("( 2 2 3 3 )\n( 2 1 1 3 )\n( 4 1 0 5 )\n( 4 4 5 5 )\n", VALID, ""),
        ("[\"aabb\",\"accb\",\"dc.e\",\"ddee\"]\n", VALID, "strings"),
        ("[[Just 1,Just 1],[Nothing,Just 1]]\n", "valid 2x2 [1,0]; ", ""),
        (
            "array ((1,1),(2,2)) [((1,1),7),((1,2),0),((2,1),7),((2,2),7)]\n",
            "valid 2x2 [0,1]; ",
            "",
        ),
        ("[|[|2; 2; 3; 3|]; [|2; 1; 1; 3|]; [|4; 1; 0; 5|]; [|4; 4; 5; 5|]|]\n", VALID, ""),
        ("aa bb\nac cb\n\ndc .e\ndd ee\n", VALID, "divider"),
        ("a a b<br>a b b<br>", "valid 2x3 null; ", ""),
        (" _ _\n|X| |\n|_ _|\n", "valid 2x2 [0,0]; ", "walls"),
        ("┌───┬───┐\n│ # │   │\n├───┘   │\n│       │\n└───────┘\n", "valid 2x2 [0,0]; ", "walls"),
    ]);
}

#[test]
fn a_list_of_pieces_shows_overlaps_and_gaps() {
    let pieces = "(1,1) (1,2) (2,1)\n(2,2) (2,3) (1,3)\n";
    assert_outcomes(&[
        (pieces.to_owned(), "valid 2x3 null; ", "counts from 1"),
        (
            crate::printers::triples(&textbook(2, (0, 0))) + "Tile 6: (0, 0) (0, 1) (1, 0)\n",
            "faulty 4x4",
            "piece 6 of the list covers (0,1) a second time",
        ),
        (format!("{pieces}\n{pieces}"), "valid 2x3 null;valid 2x3 null; ", ""),
        ("0 0 0 1 1 0\n0 2 0 3 1 3\n2 0 3 0 3 1\n2 3 3 2 3 3\n".into(), "faulty 4x4", ""),
        (
            crate::printers::triples(&textbook(2, (0, 0))) + "Tile 6: (0, 1) (1, 0) (1, 1)\n",
            "faulty 4x4",
            "piece 6 of the list covers (0,1) a second time",
        ),
        // The matrix is the result, whatever the log says.
        ("(0,0) (0,1) (1,0)\n0 1\n1 1\n".into(), "valid 2x2 [0,0]; ", ""),
    ]);
}

#[test]
fn labels_that_touch_are_split_only_where_that_is_certain() {
    let board = triomino::Board::new(4, triomino::Cell::new(9, 2)).unwrap();
    let labeled = |label: fn(triomino::Triomino) -> String| {
        let labels: Vec<String> =
            std::iter::once("X".into()).chain(board.pieces().map(label)).collect();
        join(&textbook(4, (9, 2)), " ", |number| labels[number as usize].clone())
    };
    let valid = "valid 16x16 [9,2]; ";
    assert_outcomes(&[
        (labeled(|piece| (piece.gap() as u32).to_string()), valid, "orientations"),
        (labeled(|piece| piece.level().unwrap().to_string()), valid, "depths"),
        (labeled(|piece| (4 - piece.level().unwrap()).to_string()), valid, "depths"),
        (
            labeled(|piece| ["R", "G", "B"][piece.level().unwrap() as usize % 3].into()),
            valid,
            "depths",
        ),
        ("2 2 2 2\n2 1 1 2\n2 1 X 2\n2 2 2 2\n".into(), VALID, "depths"),
        ("a a a b b c d d e\na a a b c c d e e\n".into(), "refused", "no move is forced"),
        ("a a a b b c d d d\na a a b c c e e e\n".into(), "faulty 2x9", ""),
        ("a a a a a a\nb b c d d e\nb c c d e e\n".into(), "faulty 3x6 null wrong-size@0,0; ", ""),
    ]);
}

#[test]
fn a_board_that_was_not_filled_never_passes() {
    let (start, done) = ("0 0 0 0\n0 0 0 0\n0 0 9 0\n0 0 0 0\n", text(&textbook(2, (1, 0))));
    let without = |numbers: &[u64], mark: &str| {
        join(&textbook(3, (0, 0)), " ", |number| match number {
            0 => "X".into(),
            _ if numbers.contains(&number) => mark.into(),
            _ => number.to_string(),
        })
    };
    assert_outcomes(&[
        (start.to_owned(), "faulty 4x4 [2,2]", "never to have been filled"),
        (start.replace('0', "7"), "faulty 4x4 [2,2]", ""),
        (start.repeat(2), "faulty 4x4 [2,2]", ""),
        (format!("{start}\n{done}"), "faulty 4x4 [2,2] wrong-size@0,0;valid 4x4 [1,0]; ", ""),
        (format!("1 1\n1 0\n\n{start}"), "valid 2x2 [1,1];faulty 4x4", ""),
        ("0 0 0 0\n0 1 1 0\n0 1 X 0\n0 0 0 0\n".into(), "faulty 4x4 [2,2]", ""),
        (
            format!("{start}\n1 1 2 2\n1 5 5 2\n3 5 9 0\n3 3 0 0\n"),
            "faulty 4x4 [2,2] unfilled@2,3; ",
            "",
        ),
        (format!("{start}\n1 1 2 2\n1 0 0 2\n3 0 9 4\n3 3 4 4\n"), VALID, ""),
        (without(&[4, 21], "0"), "faulty 8x8", "`0` seem never"),
        (without(&[21], "."), "faulty 8x8", "`.` seem never"),
        (without(&[17, 18, 19, 20, 21], "99"), "faulty 8x8", ""),
        ("1 1 2 3 3 4\n1 2 2 3 4 4\n- - - - - -\n- - - - - -\n".into(), "faulty 4x6", ""),
    ]);
}

#[test]
fn what_may_be_a_right_tiling_in_another_form_is_refused() {
    let matrix = textbook(3, (2, 5));
    let colored = join(&matrix, " ", |number| format!("\x1b[3{}mo\x1b[0m", number % 7));
    let interrupted = text(&matrix).replacen('\n', "\nwarning: too slow\n", 1);
    assert_outcomes(&[
        (join(&matrix, "", |number| number.to_string()), "refused", ""),
        (colored, "refused", "colors"),
        (interrupted, "refused", "may have hidden the rest"),
        ("7 5\n1 1\n0 1\n".into(), "refused", "first or last row"),
        ("3 14 15\n92 65 35\n".into(), "refused", "show no pieces"),
        ("a:a\na:.\n\nb b\n. b\n".into(), "refused", "print just one"),
    ]);
}

#[test]
fn a_log_of_coordinates_beside_a_board_is_no_second_board() {
    let board = text(&textbook(2, (2, 2)));
    assert_outcomes(&[
        (format!("(1, 3) ne\n(1, 1) sw\n(3, 1) ne\n(3, 3) se\n\n{board}"), VALID, ""),
        (format!("{board}\n1 3 0\n1 1 2\n3 1 7\n3 3 5\n3 1 6\n1 1 4\n"), VALID, ""),
        (format!("1 1 2\n1 2 2\n\n{board}"), "valid 2x3 null;valid 4x4", ""),
    ]);
}

#[test]
fn a_prompt_is_cut_from_a_row_whose_pieces_touch() {
    assert_outcomes(&[
        (
            "Gap? ne ne ne ne\n** ne se ne\nsw se se se\nsw sw se se\n",
            "valid 4x4 [1,0]; ",
            "`Gap?`",
        ),
        ("Gap? 7 7 7 7\n7 1 7 X\n1 1 1 2\n1 1 2 2\n", "valid 4x4 [1,3]; ", "`Gap?`"),
    ]);
}

#[test]
fn three_loose_pairs_on_a_line_are_one_piece() {
    assert_outcomes(&[
        ("Placed (0,1) (1,0) (1,1)\n", "valid 2x2 [0,0]; ", "three cells"),
        ("Placed (0,0) (1,0) (1,1)\n", "valid 2x2 [0,1]; ", "three cells"),
        ("Placed (0,0) (0,1) (1,1)\n", "valid 2x2 [1,0]; ", "three cells"),
        ("Placed (1,0) (1,0) (1,1)\n", "refused", ""),
        ("[[1,1], [1,2], [2,2]]\n", "valid 3x2 null; ", "lists"),
        ("[1,1] [1,0]\n", "valid 2x2 [1,1]; ", "lists"),
    ]);
}

#[test]
fn three_pieces_of_one_color_are_not_called_unfilled() {
    assert_outcomes(&[
        ("r r r r\nr g g r\nb g X r\nb b r r\n", "refused", "may be pieces that touch"),
        ("r r r r\nr r r r\nb r X r\nb b r r\n", "faulty 4x4", "never to have been filled"),
    ]);
}

#[test]
fn unfilled_cells_are_not_taken_for_the_defect() {
    let unfilled = "faulty 4x4 [2,1] unfilled@0,3 unfilled@1,1 unfilled@3,3; ";
    assert_outcomes(&[(
        crate::common::sample_input("check-defect-among-unfilled.txt"),
        unfilled,
        "",
    )]);
}

#[test]
fn an_empty_board_whose_defect_is_written_over_is_skipped_and_never_passes() {
    let empty = ". . . .\n. . . .\n. . . .\n. X . .\n\n";
    let another_tiling = format!(
        "{empty}1 1 . .\n1 . . .\n4 . . .\n4 4 . .\n\n1 1 2 2\n1 3 3 2\n4 . 3 5\n4 4 5 5\n"
    )
    .into_bytes();
    for input in [crate::common::sample_input("check-empty-board-counted.txt"), another_tiling] {
        let run = crate::common::Dir::new().pipe("check --json", &input).ends(1, &[]);
        let report: serde_json::Value = serde_json::from_slice(&run.stdout).unwrap();
        assert_eq!(report["boards"].as_array().unwrap().len(), 1);
        assert!(
            report["notes"].to_string().contains("row 3, column 1, and that cell was written over")
        );
    }
}
