//! Lines cut no piece, and swallow no cell.

use triomino::Format;

use crate::common::{Dir, Grid, Matrix, Pixels, textbook, textbook_window};
use crate::{bytes, picture, png};

const RED: [u8; 4] = [255, 0, 0, 255];

/// Asserts that there are red lines, and none between two cells of one piece that is `placed`.
fn assert_cuts_no_piece(
    pixels: &Pixels,
    matrix: &Matrix,
    grid: Grid,
    placed: impl Fn(u64) -> bool,
    what: &str,
) {
    assert!(pixels.colors().contains(&RED), "{what} has no outlines");
    // The frame of a window must cut pieces, so the outermost cells are left out.
    for (row, col) in
        (1..matrix.len() - 2).flat_map(|row| (1..matrix[0].len() - 2).map(move |col| (row, col)))
    {
        for (down, right) in [(0, 1), (1, 0)] {
            let number = matrix[row][col];
            let x = grid.x + (col as f64 + 0.5 + 0.5 * right as f64) * grid.cell;
            let y = grid.y + (row as f64 + 0.5 + 0.5 * down as f64) * grid.cell;
            let is_inside = number == matrix[row + down][col + right] && placed(number);
            assert!(
                !is_inside || pixels.at(x as u32, y as u32) != RED,
                "{what}: piece {number} is cut"
            );
        }
    }
}

#[test]
fn outlines_cut_no_piece_in_any_format() {
    for (k, defect, window, words) in [
        (4, (9, 2), [0, 0, 16, 16], "outlines"),
        (4, (9, 2), [0, 0, 16, 16], "outlines=4 flat"),
        (7, (9, 100), [0, 0, 128, 128], "outlines=6 outline-width=6"),
        (6, (40, 7), [0, 0, 64, 64], "outlines=3 outline-width=12"),
        (31, (5, 5), [(1 << 30) - 21, (1 << 30) - 33, 50, 70], "outlines outline-width=11"),
    ] {
        let crop = window.map(|at| at.to_string()).join(",");
        let words = format!("{words} cell=16 margin=8 dpi=72 outline-color=red crop={crop}");
        let picture = picture(k, defect, &words);
        for pixels in [
            Pixels::png(&bytes(&picture, Format::Png)),
            Pixels::svg(&bytes(&picture, Format::Svg), 0.75),
            Pixels::pdf(&bytes(&picture, Format::Pdf), 1.0).remove(0),
        ] {
            let grid = Grid { x: 8.0, y: 8.0, cell: 16.0 };
            assert_cuts_no_piece(
                &pixels,
                &textbook_window(k, defect, window),
                grid,
                |_| true,
                &words,
            );
        }
    }
}

#[test]
fn a_split_stops_at_its_piece_runs_around_it_and_runs_through_where_there_is_none() {
    let words = "cell=20 margin=0 border=0 outlines=2 outline-color=red outline-width=4";
    let (whole, partial) = (png(3, (0, 0), words), png(3, (0, 0), &format!("{words} level=1")));
    // The first piece lacks the top left of the central square, which runs from 60 to 100.
    for (x, y) in [(80, 10), (80, 150), (100, 70), (70, 100), (80, 70)] {
        assert_eq!(whole.at(x, y), RED, "{x},{y}");
    }
    assert_eq!(
        [whole.at(80, 90) == RED, whole.at(40, 50) == RED, partial.at(40, 50) == RED],
        [false, false, true]
    );
}

#[test]
fn no_step_cuts_a_piece() {
    let dir = Dir::new();
    for more in ["", "--outlines", "--crop 3,3,5,5"] {
        dir.run(&format!("steps -k 3 --defect 1,6 --by piece --cell 20 --margin 10 --outline-color red {more} -o a.apng")).ok();
        let window = if more.contains("crop") { [3, 3, 5, 5] } else { [0, 0, 8, 8] };
        for (frame, placed) in Pixels::apng(&dir.read("a.apng"))
            .iter()
            .zip(0..22)
            .filter(|(frame, _)| frame.colors().contains(&RED))
        {
            let grid = Grid { x: 10.0, y: 32.0, cell: 20.0 };
            assert_cuts_no_piece(
                frame,
                &textbook_window(3, (1, 6), window),
                grid,
                |number| number <= placed,
                more,
            );
        }
    }
}

#[test]
fn a_line_never_swallows_the_cells_in_silence() {
    let dir = Dir::new();
    dir.run("render -k 7 --cell 1.8 --border 0.9 --margin 0 -o a.png")
        .ends(0, &["border", "left out"]);
    Pixels::png(&dir.read("a.png")).assert_shows(
        &textbook(7, (0, 0)),
        Grid { x: 0.0, y: 0.0, cell: 1.8 },
        false,
        "png",
    );
    // A vector file keeps the width that was given.
    assert!(!dir.run("render -k 7 --cell 1 --border 0.4 -o a.svg").ok().stderr.contains("warning"));
    assert!(dir.text("a.svg").contains("stroke-width=\"0.4\""));
    dir.run("render -k 3 --cell 10 --margin 0 --outlines --outline-width 50 -o a.png")
        .ends(0, &["outline", "left out"]);
    Pixels::png(&dir.read("a.png")).assert_shows(
        &textbook(3, (0, 0)),
        crate::cells_of(10),
        false,
        "outlines",
    );
}
