//! Aztec diamonds, stairs, disks and chairs.

use crate::common::all_tilings::renumbered;
use crate::common::{Dir, Grid, Pixels};
use crate::other_tiles::parse;

/// The substitution, from one L whose gap is at the top right: each cell names its piece.
fn chair(steps: u32) -> Vec<Vec<i64>> {
    // An L is the center of its square and the direction of its gap.
    let side = 2i64 << steps;
    let mut pieces = vec![([side / 2, side / 2], [-1i64, 1i64])];
    for arm in (0..steps).rev().map(|step| 1i64 << step) {
        let children = |&(center, gap): &([i64; 2], [i64; 2])| {
            let others =
                [[-1, -1], [-1, 1], [1, -1], [1, 1]].into_iter().filter(move |&way| way != gap);
            others
                .map(move |way| {
                    ([center[0] + way[0] * arm, center[1] + way[1] * arm], way.map(|step| -step))
                })
                .chain([(center, gap)])
        };
        pieces = pieces.iter().flat_map(children).collect();
    }
    let mut matrix = vec![vec![-1; side as usize]; side as usize];
    for (number, (center, gap)) in (1..).zip(pieces) {
        for way in [[-1, -1], [-1, 1], [1, -1], [1, 1]].into_iter().filter(|&way| way != gap) {
            matrix[(center[0] + (way[0] - 1) / 2) as usize]
                [(center[1] + (way[1] - 1) / 2) as usize] = number;
        }
    }
    renumbered(&matrix)
}

fn tiled(dir: &Dir, board: &str) -> Vec<Vec<i64>> {
    let matrix = parse(&dir.run(&format!("tile {board}")).ok().text());
    matrix.into_iter().map(|row| row.into_iter().map(|number| number as i64).collect()).collect()
}

#[test]
fn each_has_the_cells_that_the_manual_says() {
    let dir = Dir::new();
    let in_disk = (0..1600)
        .filter(|at| (f64::from(at / 40) - 19.5).hypot(f64::from(at % 40) - 19.5) <= 20.0)
        .count();
    for (name, side, cells) in [
        ("aztec:5", 10, 60),
        ("'Stairs: 9'", 9, 45),
        ("disk:40", 40, in_disk),
        ("disk:1", 1, 1),
        ("chair:3", 16, 192),
    ] {
        let matrix = tiled(&dir, &format!("--board {name} --tiles monomino"));
        assert_eq!(
            (matrix.len(), matrix.concat().iter().filter(|&&number| number > 0).count()),
            (side, cells),
            "{name}"
        );
    }
    dir.run("tile --board disk:40").ends(1, &["1,264 cells", "--hole"]);
    dir.run("tile --board disk:40 --hole auto").ends(0, &["leaves out 1 cell"]);
    for (name, phrase) in [
        ("aztek:3", "nearest is `aztec`"),
        ("aztec:0", "from 1 on"),
        ("chair:x", "no size"),
        ("chair:4000000000", "limit"),
        ("aztec", "aztec:5"),
    ] {
        dir.run(&format!("tile --board {name}")).ends(2, &[phrase]);
    }
}

#[test]
fn a_chair_gets_the_substitution_however_it_is_named_and_turned() {
    let dir = Dir::new();
    for steps in 0..6 {
        assert_eq!(tiled(&dir, &format!("--board chair:{steps}")), chair(steps));
    }
    let mut upside_down = chair(3);
    upside_down.reverse();
    let row = |row: &Vec<i64>| {
        row.iter()
            .map(|&number| if number < 0 { '.' } else { '#' })
            .chain(['\n'])
            .collect::<String>()
    };
    dir.write("l.txt", upside_down.iter().map(row).collect::<String>());
    assert_eq!(tiled(&dir, "--region l.txt"), renumbered(&upside_down));
    assert_ne!(tiled(&dir, "--board chair:3 --tiling 1"), chair(3));
}

#[test]
fn a_chair_is_drawn_with_levels_and_nothing_in_the_quadrant_that_it_lacks() {
    let dir = Dir::new();
    let matrix: Vec<Vec<u64>> = chair(3)
        .into_iter()
        .map(|row| row.into_iter().map(|number| number as u64).collect())
        .collect();
    for look in [
        "",
        "--scheme level",
        "--scheme nested --outlines",
        "--scheme supertile --style rounded",
        "--graded=1",
        "--level 2",
        "--highlight level:1-2",
        "--labels level",
    ] {
        for format in ["png", "svg"] {
            let run = dir
                .run(&format!("render --board chair:3 --cell 24 --margin 0 {look} -o a.{format}"))
                .ok();
            assert_eq!(run.stderr, "", "{look}");
        }
        for pixels in [Pixels::png(&dir.read("a.png")), Pixels::svg(&dir.read("a.svg"), 1.0)] {
            assert_eq!(pixels.part(200, 0, 184, 184).colors().len(), 1, "{look}");
            if look.is_empty() || look.contains("scheme") {
                pixels.assert_shows(&matrix, Grid { x: 0.0, y: 0.0, cell: 24.0 }, false, look);
            }
        }
    }
    dir.run("render --board chair:3 --outlines=3 -o a.svg").ok();
    let svg = dir.text("a.svg");
    assert!(
        svg.contains("outlines-3")
            && svg.contains("64 L-triominoes")
            && !svg.contains("with its defect")
    );
}
