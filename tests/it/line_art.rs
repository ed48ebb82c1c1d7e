//! Line art, the grid, bare cells and chess coordinates.

use triomino::Format;

use crate::common::{Dir, Pixels, textbook};
use crate::{bytes, picture, png};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

#[test]
fn lines_run_between_pieces_and_the_grid_within_them() {
    let matrix = textbook(6, (40, 9));
    for (words, has_grid) in [("", false), ("grid", true)] {
        let picture = picture(6, (40, 9), &format!("style=line cell=12 margin=0 border=2 {words}"));
        for pixels in [
            Pixels::png(&bytes(&picture, Format::Png)),
            Pixels::svg(&bytes(&picture, Format::Svg), 1.0),
        ] {
            for (a, b) in (0..64).flat_map(|a| (1..64).map(move |b| (a, b))) {
                let (middle, edge) = (12 * a as u32 + 6, 12 * b as u32);
                for (is_border, found) in [
                    (matrix[a][b] != matrix[a][b - 1], pixels.at(edge, middle)),
                    (matrix[b][a] != matrix[b - 1][a], pixels.at(middle, edge)),
                ] {
                    assert_eq!(
                        (found == BLACK, found == WHITE),
                        (is_border, !is_border && !has_grid),
                        "{a},{b} {words}"
                    );
                }
            }
        }
    }
}

#[test]
fn neighbors_have_different_hatchings_in_black_alone() {
    for touch in ["edge", "corner"] {
        let pixels = png(
            4,
            (5, 9),
            &format!("style=hatch cell=32 margin=0 touch={touch} palette=ember scheme=nested"),
        );
        assert!(pixels.colors().iter().all(|&[red, green, blue, _]| red == green && green == blue));
        let matrix = textbook(4, (5, 9));
        let inside =
            |row: usize, col: usize| pixels.part(32 * col as u32 + 5, 32 * row as u32 + 5, 22, 22);
        for (row, col) in (0..15).flat_map(|row| (0..15).map(move |col| (row, col))) {
            assert!(inside(row, col).colors() != [WHITE].into(), "{row},{col} is blank");
            for (down, right) in
                [(0, 1), (1, 0), (1, 1)].into_iter().take(if touch == "edge" { 2 } else { 3 })
            {
                let share = inside(row, col).share_unlike(&inside(row + down, col + right), 60);
                assert_eq!(
                    share > 0.0,
                    matrix[row][col] != matrix[row + down][col + right],
                    "{row},{col} {touch}"
                );
            }
        }
    }
}

#[test]
fn filled_pieces_cover_the_grid_and_bare_cells_may_be_plain() {
    let words = "level=1 cell=20 margin=0 bare=plain";
    let (plain, ruled) = (png(3, (1, 6), words), png(3, (1, 6), &format!("{words} grid")));
    assert_eq!([plain.at(10, 10), plain.at(30, 10), plain.at(20, 10)], [WHITE; 3]);
    assert_ne!(ruled.at(20, 10), WHITE);
    // Between two cells of the central piece.
    assert_eq!(ruled.at(70, 80), ruled.at(70, 90));
    assert_ne!(png(3, (1, 6), "level=1 cell=20 margin=0").at(30, 10), WHITE);
}

#[test]
fn options_that_line_art_or_a_full_board_hides_get_a_warning() {
    let dir = Dir::new();
    dir.run("render -k 2 --style line --palette dusk -o a.png")
        .ends(0, &["--palette has no effect"]);
    dir.run("render -k 2 --grid --bare plain -o a.png")
        .ends(0, &["--grid has no effect", "--bare has no effect"]);
    dir.run("render -k 2 --style line --grid --cell 4 -o a.png").ends(0, &["too small for --grid"]);
}

#[test]
fn chess_names_count_from_the_bottom_left() {
    let dir = Dir::new();
    for (chess, numbers) in [
        ("-k 3 --defect c3", "-k 3 --defect 5,2"),
        ("-k 3 --defect H8 --one-based", "-k 3 --defect 0,7"),
        ("-k 5 --defect ab1 --coordinates chess", "-k 5 --defect 31,27"),
        ("--board 4x5 --hole a1 --hole e4", "--board 4x5 --hole 3,0 --hole 0,4"),
    ] {
        assert_eq!(
            dir.run(&format!("tile {chess}")).ok().text(),
            dir.run(&format!("tile {numbers}")).ok().text()
        );
    }
    let matrix = dir.run("tile -k 2 --defect b4").ok().stdout;
    assert!(
        dir.pipe("check - --coordinates chess --defect b4", &matrix)
            .ok()
            .text()
            .contains("defect:  b4")
    );

    let svg = dir.run("render -k 5 --defect ab1 --coordinates chess --axes --facts --cell 40 --font-size 12 -o - --format svg").ok().text();
    let tree = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
    let y_of = |text: &str| -> f64 {
        tree.descendants()
            .find(|node| node.text() == Some(text) && node.has_attribute("y"))
            .unwrap()
            .attribute("y")
            .unwrap()
            .parse()
            .unwrap()
    };
    assert!(y_of("32") < y_of("1") && y_of("1") < y_of("af") && svg.contains("Defect:\u{a0}ab1"));
}
