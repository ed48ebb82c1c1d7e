//! Other tiles than the L: tiling, checking and drawing.

use std::collections::HashMap;

use crate::common::{Dir, Grid, Matrix, Pixels};

/// A cell outside is `u64::MAX`.
pub fn parse(text: &str) -> Matrix {
    text.lines()
        .map(|row| row.split_whitespace().map(|cell| cell.parse().unwrap_or(u64::MAX)).collect())
        .collect()
}

/// The tiles that the pieces of `matrix` are, each once.
fn tiles_of(matrix: &Matrix) -> Vec<&'static str> {
    let mut pieces: HashMap<u64, Vec<(usize, usize)>> = HashMap::new();
    for (row, cells) in matrix.iter().enumerate() {
        for (col, &number) in
            cells.iter().enumerate().filter(|(_, number)| ![0, u64::MAX].contains(number))
        {
            pieces.entry(number).or_default().push((row, col));
        }
    }
    let name = |cells: &Vec<(usize, usize)>| {
        let span = |of: fn(&(usize, usize)) -> usize| {
            1 + cells.iter().map(of).max().unwrap() - cells.iter().map(of).min().unwrap()
        };
        match (cells.len(), span(|cell| cell.0) * span(|cell| cell.1)) {
            (3, 4) if span(|cell| cell.0) == 2 => "l",
            (3, 3) => "i",
            (2, 2) => "domino",
            (1, 1) => "monomino",
            _ => panic!("{cells:?} is no tile"),
        }
    };
    let names: Vec<&str> = pieces.values().map(name).collect();
    ["l", "i", "domino", "monomino"].into_iter().filter(|tile| names.contains(tile)).collect()
}

#[test]
fn boards_of_any_size_are_tiled_with_all_the_tiles_and_read_back() {
    let dir = Dir::new();
    for (board, tiles) in [
        ("8x8 --defect 2,2", "i"),
        ("30x31", "i"),
        ("32x32 --defect 2,5", "i"),
        ("8x8", "domino"),
        ("41x41", "domino"),
        ("aztec:20", "domino"),
        ("40x40", "l,i"),
        ("aztec:17", "l,i"),
        ("41x41", "l,domino"),
        ("41x41", "i,domino"),
        ("disk:30", "l,monomino"),
        ("12x12 --hole 3,3 --hole 5,6", "l,i,domino,monomino"),
    ] {
        let line = format!("tile --board {board} --tiles {tiles}");
        let run = dir.run(&line).ok();
        let used = tiles_of(&parse(&run.text())).join(",");
        assert_eq!(used, tiles, "{line}");
        let options = run.stderr.trim().rsplit("give ").next().unwrap();
        for format in ["text", "csv", "json"] {
            let matrix = dir.run(&format!("{line} --format {format}")).ok().stdout;
            let options = if format == "json" { "" } else { options };
            let report = dir.pipe(&format!("check --json {options}"), &matrix).ok().stdout;
            let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
            let count =
                parse(&run.text()).concat().into_iter().filter(|&number| number < u64::MAX).max();
            assert_eq!(report["piece_count"].as_u64(), count, "{line} {format}");
        }
    }
}

#[test]
fn a_board_without_a_tiling_gets_its_reason() {
    let dir = Dir::new();
    dir.write("neck.txt", "###.###\n#######\n###.###\n");
    dir.write("t.txt", "#..#\n####\n#..#\n");
    for (line, phrase) in [
        ("-k 3 --tiles domino --hole a8 --hole h1", "30 light cells and 32 dark ones"),
        (
            "--board 400x400 --tiles domino --hole 0,1 --hole 1,0",
            "80,000 light cells and 79,998 dark ones",
        ),
        ("-k 3 --tiles i", "20, 22 and 21 cells"),
        ("-k 3 --tiles i --defect 0,2", "--each-defect"),
        ("-k 3 --tiles i --defect 1,3", "falling diagonals"),
        ("--board 3x3 --tiles domino --defect none", "not a multiple of 2"),
        ("--board 2x2 --tiles i", "has no tiling by straight triominoes"),
        ("--region t.txt --tiles domino", "a complete search"),
        ("--region neck.txt --tiles domino --hole auto", "for the L alone"),
    ] {
        let run = dir.run(&format!("tile {line}"));
        assert!(run.status == Some(1) && run.stderr.contains(phrase), "{run:?}");
    }
}

#[test]
fn check_takes_only_the_tiles_that_are_named() {
    let dir = Dir::new();
    let bars = b"1 1 1 2\n3 3 3 2\n4 4 4 2\n";
    dir.pipe("check", bars).ends(1, &["add --tiles i"]);
    assert!(
        dir.pipe("check --tiles I", bars)
            .ok()
            .text()
            .contains("a valid tiling by straight triominoes")
    );
    assert!(
        dir.pipe("check --tiles domino", bars).ends(1, &[]).text().contains("a straight triomino")
    );
    let report = dir.pipe("check --tiles i", b"1 1 2\n1 2 2\n3 3 3\n").ends(1, &[]).text();
    assert!(report.contains("2 faults") && report.contains("an L-triomino"), "{report}");
    // An empty row parts no piece, and the first row is no header.
    let spaced = b"1,1,2,3,4\n,,,,\n5,5,2,3,4\n";
    assert!(dir.pipe("check --tiles domino", spaced).ok().text().contains("2 x 5"));
    // Numbers of two digits must not be taken for two monominoes.
    let report = dir.pipe("check --tiles domino,monomino", b"10 11 12\n10 13 14\n").ok().text();
    assert!(report.contains("2 x 3") && report.contains("pieces:  5"), "{report}");
}

#[test]
fn any_pieces_are_drawn_apart_in_every_format() {
    let dir = Dir::new();
    let board = "--board 9x10 --tiles l,i,domino,monomino --hole 4,4 --seed 3";
    let matrix = parse(&dir.run(&format!("tile {board}")).ok().text());
    let grid = Grid { x: 0.0, y: 0.0, cell: 24.0 };
    for look in [
        "--style solid",
        "--style rounded",
        "--scheme orientation",
        "--scheme distance",
        "--flat",
        "--touch corner",
    ] {
        for format in ["png", "svg", "pdf"] {
            dir.run(&format!("render {board} {look} --cell 24 --margin 0 -o a.{format}")).ok();
            let bytes = dir.read(&format!("a.{format}"));
            let pixels = match format {
                "png" => Pixels::png(&bytes),
                "svg" => Pixels::svg(&bytes, 1.0),
                _ => Pixels::pdf(&bytes, 4.0 / 3.0 + 1e-6).remove(0),
            };
            pixels.assert_shows(
                &matrix,
                grid,
                look.contains("corner"),
                &format!("{look} {format}"),
            );
        }
    }
}

#[test]
fn a_figures_matrix_has_any_connected_pieces_and_no_line_runs_through_one() {
    const ROWS: [&str; 4] = ["1 1 1 2 2", "1 0 1 2 3", "1 1 1 4 3", "5 6 6 4 3"];
    let (dir, matrix) = (Dir::new(), parse(&ROWS.join("\n")));
    dir.write(
        "a.toml",
        format!("cell = 40\nmargin = 8\nborder = 4\nmatrix = '''\n{}\n'''", ROWS.join("\n")),
    );
    for style in ["solid", "rounded", "line", "hatch"] {
        dir.run(&format!("figure a.toml --style {style} -o a.png")).ok();
        let pixels = Pixels::png(&dir.read("a.png"));
        // Whether a heavy line crosses the way from one cell's center to the next one's.
        let is_parted = |row: u32, col: u32, down: u32| {
            let is_dark = |along: u32, aside: u32| {
                let (x, y) = if down == 1 { (aside, along + 10) } else { (along + 10, aside) };
                pixels.at(8 + 40 * col + x + 10, 8 + 40 * row + y + 10)[..3]
                    .iter()
                    .all(|&channel| channel < 60)
            };
            (0..40).any(|along| (6..14).all(|aside| is_dark(along, aside)))
        };
        for (row, col, down) in
            (0..4).flat_map(|row| (0..5).flat_map(move |col| [(row, col, 0), (row, col, 1)]))
        {
            let next = matrix
                .get((row + down) as usize)
                .and_then(|cells| cells.get((col + 1 - down) as usize));
            if let Some(&next) = next {
                assert_eq!(
                    is_parted(row, col, down),
                    next != matrix[row as usize][col as usize],
                    "{style} {row},{col} {down}"
                );
            }
        }
    }
    dir.write("b.toml", "matrix = 'a a a'");
    dir.run("figure b.toml -o b.svg").ok();
    assert!(dir.text("b.svg").contains("1 × 3 cells, tiled by 1 piece"));
    // The first row is no title, and an area of one letter is one piece unless only one set of Ls covers it.
    for (rows, count) in [
        ("a a a\nb b c\nb c c", "3 L-triominoes and straight"),
        ("a a a\na a a\nb b c\nb c c", "3 polyominoes"),
        ("a a b b\na a a b\n0 a c c\nd d d c", "4 poly"),
    ] {
        dir.write("c.toml", format!("matrix = '''\n{rows}\n'''"));
        dir.run("figure c.toml -o c.svg").ok();
        assert!(dir.text("c.svg").contains(count), "{rows}");
    }
    dir.write("d.toml", "matrix = 'a a a'\ntiles = ['l', 'domino']");
    dir.run("figure d.toml -o d.svg").ends(2, &["a straight triomino"]);
}

#[test]
fn bare_diagonals_have_three_colors_that_each_straight_piece_covers() {
    let dir = Dir::new();
    for board in ["-k 6", "--board 40x35", "-k 6 --style line", "--board aztec:20"] {
        dir.run(&format!("render {board} --level 0 --bare diagonals --cell 8 --margin 0 -o a.png"))
            .ok();
        let (pixels, grid) = (Pixels::png(&dir.read("a.png")), Grid { x: 0.0, y: 0.0, cell: 8.0 });
        let colors = [18, 19, 20].map(|col| pixels.cell(grid, 18, col));
        assert!(colors[0] != colors[1] && colors[1] != colors[2] && colors[0] != colors[2]);
        for (row, col) in (17..23).flat_map(|row| (5..35).map(move |col| (row, col))) {
            assert_eq!(pixels.cell(grid, row, col), colors[(row + col) % 3], "{board} {row},{col}");
        }
    }
}

#[test]
fn typed_tiles_hold_against_those_that_the_json_names() {
    let dir = Dir::new();
    let json = dir.run("tile --board 3x3 --tiles i --format json").ok().stdout;
    for (options, status) in [("", 0), ("--tiles i", 0), ("--tiles l", 1), ("--tiles domino", 1)] {
        dir.pipe(&format!("check {options}"), &json).ends(status, &[]);
    }
}
