//! Graded tilings, against a construction of their own.

use triomino::{Board, Cell, Format, Gap};

use crate::common::graded::{graded, graded_matrix};
use crate::common::{Dir, Pixels, Rng, SCHEMES, textbook};
use crate::{bytes, cells_of, picture, png};

#[test]
fn the_pieces_are_those_of_the_definition() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let k = rng.pick(&[0, 1, 2, 3, 5, 7, 12, 31]);
        let defect = (rng.below(1 << k) as u32, rng.below(1 << k) as u32);
        let reach = rng.pick(&[1.0, 1.3, 2.2, 3.0, 4.5, 9.0]);
        let board = Board::new(k, Cell::new(defect.0, defect.1)).unwrap();
        let mut ours = Vec::new();
        for piece in board.graded_pieces(reach).unwrap() {
            let arm = i64::from(piece.arm());
            let a = if matches!(piece.gap(), Gap::TopLeft | Gap::BottomLeft) { -1 } else { 1 };
            let b = if matches!(piece.gap(), Gap::TopLeft | Gap::TopRight) { -1 } else { 1 };
            let Cell { row, col } = piece.top_left();
            ours.push((i64::from(col) + arm, i64::from(row) + arm, arm, a, b));
        }
        ours.sort_unstable();
        assert_eq!(ours, graded(k, defect, reach), "{board:?} at {reach}");
        let area: i64 = ours.iter().map(|piece| 3 * piece.2 * piece.2).sum();
        assert_eq!(area, (1 << (2 * k)) - 1);
    }
}

#[test]
fn every_scheme_shows_them_with_neighbors_apart() {
    let mut rng = Rng::new(2);
    for scheme in SCHEMES {
        for (reach, touch) in [(1.0, "edge"), (1.5, "corner"), (3.0, "edge"), (4.5, "corner")] {
            let defect = (rng.below(64) as u32, rng.below(64) as u32);
            let words =
                format!("graded={reach} scheme={scheme} touch={touch} cell=6 margin=0 border=0");
            png(6, defect, &words).assert_shows(
                &graded_matrix(6, defect, reach),
                cells_of(6),
                touch == "corner",
                &words,
            );
        }
    }
}

#[test]
fn the_largest_board_is_drawn_whole_and_fades_without_a_hole() {
    let words = "graded width=300 margin=0 border=0 scheme=distance";
    let defect = (715_827_882, 1_431_655_765);
    let [red, green] =
        ["red", "lime"].map(|ground| png(31, defect, &format!("{words} background={ground}")));
    red.assert_same(&green, 0, "the page shows through");
    let vector = picture(31, defect, words);
    assert!(Pixels::svg(&bytes(&vector, Format::Svg), 1.0).share_unlike(&red, 40) < 0.002);
}

#[test]
fn a_big_l_has_the_number_and_the_level_of_the_piece_at_its_inner_corner() {
    let (ordinary, big) = (textbook(4, (5, 10)), graded_matrix(4, (5, 10), 1.0));
    let words = "graded=1 cell=8 margin=0 border=0";
    let plain = png(4, (5, 10), words);
    for (x, y, _, a, b) in graded(4, (5, 10), 1.0) {
        let (row, col) = ((y + (-b).min(0)) as usize, (x + (-a).min(0)) as usize);
        let picked = png(4, (5, 10), &format!("{words} highlight={}", ordinary[row][col]));
        for (other_row, other_col) in (0..256).map(|index| (index / 16, index % 16)) {
            let is_kept = picked.cell(cells_of(8), other_row, other_col)
                == plain.cell(cells_of(8), other_row, other_col);
            assert_eq!(is_kept, [0, big[row][col]].contains(&big[other_row][other_col]));
        }
    }
    let svg = String::from_utf8(bytes(&picture(3, (0, 0), "graded=1 labels=level"), Format::Svg))
        .unwrap();
    assert_eq!(svg.matches("</text>").count(), graded(3, (0, 0), 1.0).len());
}

#[test]
fn what_cannot_be_graded_is_refused_with_the_reason() {
    let dir = Dir::new();
    dir.write("bricks.txt", "a a b\na b b\n");
    for (line, phrase) in [
        ("render -k 4 --graded=0.9", "from 1 to 32"),
        ("render -k 4 --graded=33", "from 1 to 32"),
        ("render -k 4 --graded=NaN", "from 1 to 32"),
        ("render --from bricks.txt --graded", "needs the recursion"),
        ("render -k 4 --graded --palette red,blue", "needs 3"),
        ("render -k 4 --graded --level 2", "--highlight"),
        ("steps -k 3 --graded", "--graded=none"),
    ] {
        dir.run(&format!("{line} -o a.png")).ends(2, &[phrase]);
    }
}
