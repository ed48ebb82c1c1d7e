//! Rectangles, regions and holes, against an independent solver.

use std::collections::{HashMap, HashSet};

use triomino::{Board, Cell, Control, ErrorKind, Format, Picture, Region, Tiling};

use crate::common::regions::{aztec_diamond, disk};
use crate::common::solver::can_be_tiled;
use crate::common::{Dir, Matrix, Pixels, Rng, textbook};
use crate::{bytes, cells_of, options};

/// A ring with a hole, and a second part.
const RING: &str =
    "######..##\n######..##\n##..##..##\n##..##....\n#####X....\n######....\n##........\n";

fn free_cells(text: &str) -> Vec<Vec<bool>> {
    text.lines().map(|line| line.chars().map(|symbol| symbol == '#').collect()).collect()
}

fn tile(region: &Region, seed: u64) -> Result<Tiling, triomino::Error> {
    region.tile(seed, &Control::new())
}

/// Asserts that the pieces are Ls that cover just the free cells, and returns their numbers.
#[track_caller]
fn assert_covers(tiling: &Tiling, free: &[Vec<bool>]) -> Matrix {
    let mut matrix = vec![vec![0; free[0].len()]; free.len()];
    for (number, piece) in (1..).zip(tiling.pieces()) {
        let cells: Vec<Cell> = piece.cells().collect();
        let spread = |along: fn(&Cell) -> u32| {
            cells.iter().map(along).max().unwrap() - cells.iter().map(along).min().unwrap()
        };
        assert_eq!((cells.len(), spread(|cell| cell.row), spread(|cell| cell.col)), (3, 1, 1));
        for Cell { row, col } in cells {
            assert_eq!(std::mem::replace(&mut matrix[row as usize][col as usize], number), 0);
        }
    }
    assert!(
        matrix
            .iter()
            .flatten()
            .zip(free.iter().flatten())
            .all(|(&number, &is_free)| (number > 0) == is_free)
    );
    matrix
}

/// The cells that an error's remedy  names.
fn named(error: &triomino::Error) -> Vec<Cell> {
    let cell = |remedy| match remedy {
        triomino::Remedy::Set { value, .. } => value.parse().ok(),
        _ => None,
    };
    error.diagnostics()[0].remedies().into_iter().filter_map(cell).collect()
}

#[test]
fn every_small_rectangle_agrees_with_the_solver() {
    // The solver is asked once for boards that mirror each other.
    let mut answers = HashMap::new();
    for (short, long) in (1..=11u32).flat_map(|short| (short..=17).map(move |long| (short, long))) {
        let cells = (0..short * long).map(|index| Some((index / long, index % long)));
        for (index, defect) in cells.chain([None]).enumerate() {
            let is_turned = index % 2 == 1;
            let turn = |(a, b): (u32, u32)| if is_turned { (b, a) } else { (a, b) };
            let (rows, cols) = turn((short, long));
            let mut free = vec![vec![true; cols as usize]; rows as usize];
            let mut region = Region::rectangle(rows, cols).unwrap();
            if let Some((row, col)) = defect.map(turn) {
                free[row as usize][col as usize] = false;
                region = region.with_defect(Cell::new(row, col)).unwrap();
            }
            let mirrored =
                defect.map(|(row, col)| (row.min(short - 1 - row), col.min(long - 1 - col)));
            let is_possible = region.cell_count().is_multiple_of(3)
                && *answers.entry((short, long, mirrored)).or_insert_with(|| can_be_tiled(&free));
            match tile(&region, index as u64) {
                Ok(tiling) => drop(assert_covers(&tiling, &free)),
                Err(error) => assert!(
                    error.kind() == ErrorKind::Untileable && !is_possible,
                    "{rows}x{cols} {defect:?}: {error}"
                ),
            }
        }
    }
}

#[test]
fn large_rectangles_are_tiled_with_holes_and_without() {
    let mut rng = Rng::new(1);
    for seed in 0..150 {
        let (rows, cols) = (12 + rng.below(90), 12 + rng.below(90));
        let mut free = vec![vec![true; cols]; rows];
        let mut region = Region::rectangle(rows as u32, cols as u32).unwrap();
        let more = rng.pick(&[0, 0, 0, 3]);
        for hole in 0..rows * cols % 3 + more {
            // Each in a row of its own, and away from the corners.
            let (row, col) = (2 + 2 * hole, 2 + rng.below(cols - 4));
            free[row][col] = false;
            region = region.with_hole(Cell::new(row as u32, col as u32)).unwrap();
        }
        assert_covers(&tile(&region, seed).unwrap(), &free);
    }
}

/// From 128 cells a side, the picture is drawn without the list of pieces that is checked here.
#[test]
fn a_rectangle_that_is_held_as_big_ls_is_drawn_as_its_pieces_and_properly_colored() {
    let mut rng = Rng::new(2);
    for seed in 0..24 {
        let (rows, cols) = (128 + rng.below(70), 128 + rng.below(70));
        let mut free = vec![vec![true; cols]; rows];
        let mut region = Region::rectangle(rows as u32, cols as u32).unwrap();
        for hole in 0..rows * cols % 3 {
            let (row, col) = (2 + 60 * hole + rng.below(50), 2 + rng.below(cols - 4));
            free[row][col] = false;
            region = region.with_hole(Cell::new(row as u32, col as u32)).unwrap();
        }
        let tiling = tile(&region, seed).unwrap();
        let matrix = assert_covers(&tiling, &free);
        let more = [
            "scheme=plain",
            "scheme=distance",
            "scheme=orientation",
            "scheme=shuffle",
            "scheme=plain touch=corner",
        ][seed as usize % 5];
        let words = format!("cell=2 border=0 margin=0 locate=false {more}");
        let picture = Picture::new(&tiling, &options(&words)).unwrap();
        let what = format!("{rows}x{cols}, seed {seed}, {more}");
        for pixels in [
            Pixels::png(&bytes(&picture, Format::Png)),
            Pixels::svg(&bytes(&picture, Format::Svg), 1.0),
        ] {
            pixels.assert_shows(&matrix, cells_of(2), more.contains("corner"), &what);
        }
    }
}

#[test]
fn random_regions_agree_with_the_solver_and_each_remedy_works() {
    let (mut rng, mut counts) = (Rng::new(2), [0; 3]);
    for seed in 0..400 {
        let (rows, cols, one_in) = (2 + rng.below(8), 2 + rng.below(22), rng.pick(&[5, 10, 25]));
        let mut symbol = |_| if rng.below(one_in) == 0 { rng.pick(&['.', 'X']) } else { '#' };
        let text: String = (0..rows)
            .map(|_| (0..cols).map(&mut symbol).chain(['\n']).collect::<String>())
            .collect();
        let Ok(region) = Region::read(text.as_bytes()) else { continue };
        let mut free = free_cells(&text);
        match tile(&region, seed) {
            Ok(tiling) => {
                assert_covers(&tiling, &free);
                counts[0] += 1;
            }
            Err(error) => {
                assert!(
                    error.kind() == ErrorKind::Untileable && !can_be_tiled(&free),
                    "{text}{error}"
                );
                let removed = named(&error);
                removed.iter().for_each(|cell| free[cell.row as usize][cell.col as usize] = false);
                assert!(removed.is_empty() || can_be_tiled(&free), "{text}{error}");
                let is_auto = error.to_string().contains("auto");
                if is_auto {
                    let tiling = tile(&region.with_auto_holes(), seed).unwrap();
                    tiling
                        .holes()
                        .for_each(|cell| free[cell.row as usize][cell.col as usize] = false);
                    assert_covers(&tiling, &free);
                }
                counts[1 + usize::from(removed.is_empty() && !is_auto)] += 1;
            }
        }
    }
    assert!(counts[0] > 40 && counts[1] > 100, "{counts:?}");
}

#[test]
fn disks_and_aztec_diamonds_are_tiled() {
    for text in
        [disk(20), disk(41), disk(64), aztec_diamond(2), aztec_diamond(11), aztec_diamond(30)]
    {
        assert_covers(
            &tile(&Region::read(text.as_bytes()).unwrap(), 0).unwrap(),
            &free_cells(&text),
        );
    }
}

#[test]
fn a_square_of_2_to_the_k_gets_the_recursion_however_it_is_named() {
    let dir = Dir::new();
    dir.write("square.txt", "####\n##X#\n####\n####\n");
    let expected = dir.run("tile -k 2 --defect 1,2").ok().stdout;
    for line in ["--board 4x4 --defect 1,2", "--board 4x4 --hole 1,2", "--region square.txt"] {
        assert_eq!(dir.run(&format!("tile {line}")).ok().stdout, expected, "{line}");
    }
    let region = Region::rectangle(8, 8).unwrap().with_defect(Cell::new(5, 2)).unwrap();
    assert_eq!(tile(&region, 9).unwrap().board(), Board::new(3, Cell::new(5, 2)).ok());
    assert_eq!(
        assert_covers(
            &tile(&region, 9).unwrap(),
            &textbook(3, (5, 2))
                .iter()
                .map(|row| row.iter().map(|&number| number > 0).collect())
                .collect::<Vec<_>>()
        ),
        textbook(3, (5, 2))
    );
}

#[test]
fn a_large_rectangle_is_no_wall_of_bricks_and_seeds_vary_it() {
    let region = Region::rectangle(90, 125).unwrap();
    let tilings: HashSet<Matrix> = (0..5)
        .map(|seed| assert_covers(&tile(&region, seed).unwrap(), &vec![vec![true; 125]; 90]))
        .collect();
    assert_eq!(tilings.len(), 5);
    for matrix in tilings {
        let is_brick = |row: usize, col: usize, (rows, cols): (usize, usize)| {
            let numbers =
                (0..6).filter_map(|index| matrix.get(row + index / cols)?.get(col + index % cols));
            row + rows <= 90 && col + cols <= 125 && numbers.collect::<HashSet<_>>().len() == 2
        };
        let bricks = (0..90 * 125)
            .filter(|at| {
                [(2, 3), (3, 2)].into_iter().any(|size| is_brick(at / 125, at % 125, size))
            })
            .count();
        assert!(6 * bricks < 90 * 125 * 2 / 3, "{bricks}");
    }
    assert!(tile(&region, 3).unwrap().pieces().eq(tile(&region, 3).unwrap().pieces()));
}

#[test]
fn no_tiling_exits_1_with_the_reason_and_a_remedy() {
    let dir = Dir::new();
    dir.write("spike.txt", "#..\n#..\n##.\n##.\n");
    dir.write("apart.txt", "##.###\n##.###\n....##\n");
    dir.write("stuck.txt", "###.\n###.\n###.\n");
    for (line, phrases) in [
        ("--board 5x7", &["35 cells", "not a multiple of 3", "--hole 0,0 --hole"][..]),
        ("--board 6x6 --defect 1,1", &["35 cells", "--defect none"]),
        ("--board 4x4 --defect none", &["16 cells", "--defect 0,0"]),
        ("--board 3x5", &["only if n is even"]),
        ("--board 1x6", &["two rows"]),
        ("--board 5x5 --defect 2,3 --one-based", &["8 pieces", "rows 1, 3, 5", "--defect 1,3"]),
        ("--board 8x2 --defect 2,0", &["two columns", "--defect 1,0"]),
        ("--board 5x8 --defect 2,6", &["Ash and Golomb", "column 1 or 6", "--defect"]),
        ("--region spike.txt", &["no piece can cover the cell in row 0, column 0"]),
        ("--region apart.txt", &["separate parts", "4 cells", "--hole"]),
        ("--region stuck.txt", &["a complete search"]),
    ] {
        dir.run(&format!("render {line} -o a.png")).ends(1, phrases);
    }
    assert!(!dir.path("a.png").exists());
}

#[test]
fn bad_boards_exit_2() {
    let dir = Dir::new();
    dir.write("ring.txt", RING);
    dir.write("typo.txt", "####\n#O##\n");
    dir.write("empty.txt", "...\n");
    dir.write("remarks.csv", "#,#,upper\n#,X,lower\n");
    dir.write("wide.txt", "#".repeat(5000));
    for (line, phrase) in [
        ("--board 5", "ROWSxCOLS"),
        ("--board 0x3", "is empty"),
        ("--board 4097x3", "4096"),
        ("--board 4x4 -k 2", "cannot be used with"),
        ("--board 4x4 --hole 4,0", "--hole: row 4 is off"),
        ("-k 13 --hole 1,1", "past k=12"),
        ("--region ring.txt --hole 2,2", "outside the region"),
        ("--region typo.txt", "line 2 has `O`"),
        ("--region remarks.csv", "line 1 is `#,#,upper`"),
        ("--region empty.txt", "no cell"),
        ("--region wide.txt", "the limit is"),
        ("--board 6x6 --scheme nested", "needs the recursion"),
        ("--board 6x6 --graded", "needs the recursion"),
    ] {
        dir.run(&format!("render {line} -o a.png")).ends(2, &[phrase]);
    }
    dir.run("steps --board 6x6 -o a.png").ends(2, &["needs the recursion"]);
    dir.run("tile --region ring.txt -o ring.txt").ends(2, &["is an input"]);
}

#[test]
fn a_region_reads_alike_however_it_was_saved() {
    let dir = Dir::new();
    let tiled = |content: &[u8]| {
        dir.write("region", content);
        dir.run("tile --region region").ok().stdout
    };
    let clean = tiled(RING.as_bytes());
    let separated = |separator: &str| -> String {
        RING.lines()
            .map(|line| line.chars().map(String::from).collect::<Vec<_>>().join(separator) + "\n")
            .collect()
    };
    for variant in [
        RING.replace('\n', "\r\n"),
        RING.replace('\n', "\r"),
        RING.replace('\n', "\n\n"),
        RING.replace('.', " ").to_lowercase(),
        format!("\u{feff}# My ring, version 2\n\n{RING}\n\n"),
        separated(" "),
        separated(",").replace('.', ""),
        separated("\t"),
        separated("; "),
        separated(",").replace('\n', ",,\n"),
    ] {
        assert!(tiled(variant.as_bytes()) == clean, "{variant}");
    }
    let free = free_cells(RING);
    let mask = image::RgbaImage::from_fn(10, 7, |x, y| {
        image::Rgba(if free[y as usize][x as usize] {
            [20, 30, 90, 255]
        } else if x % 2 == 0 {
            [0; 4]
        } else {
            [250; 4]
        })
    });
    mask.save(dir.path("mask.png")).unwrap();
    assert!(tiled(&dir.read("mask.png")) == tiled(RING.replace('X', ".").as_bytes()));
}

#[test]
fn every_format_and_style_shows_a_region_on_the_page() {
    let (text, page) = (disk(40), [250, 235, 215, 255]);
    let (free, tiling) =
        (free_cells(&text), tile(&Region::read(text.as_bytes()).unwrap(), 0).unwrap());
    let matrix = assert_covers(&tiling, &free);
    for more in
        ["", "scheme=distance", "border=0 flat", "style=relief", "style=rounded scheme=orientation"]
    {
        let picture = Picture::new(
            &tiling,
            &options(&format!("cell=10 margin=0 background=antiquewhite {more}")),
        )
        .unwrap();
        for pixels in [
            Pixels::png(&bytes(&picture, Format::Png)),
            Pixels::svg(&bytes(&picture, Format::Svg), 1.0),
            Pixels::pdf(&bytes(&picture, Format::Pdf), 4.0 / 3.0 + 1e-6).remove(0),
        ] {
            // The square in the middle has no cell outside, and each hole its own number.
            let middle: Matrix = matrix[7..33].iter().map(|row| row[7..33].to_vec()).collect();
            pixels.part(70, 70, 260, 260).assert_shows(&middle, cells_of(10), false, more);
            assert_eq!(pixels.part(0, 0, 50, 50).colors(), HashSet::from([page]), "{more}");
        }
    }
    let clear =
        Picture::new(&tiling, &options("cell=9.3 margin=0 border=0 background=transparent"))
            .unwrap();
    let svg = Pixels::svg(&bytes(&clear, Format::Svg), 1.0);
    assert!(
        svg.at(9, 9)[3] == 0
            && svg.part(70, 70, 235, 235).colors().iter().all(|color| color[3] > 230)
    );
}

#[test]
fn distance_follows_the_nearest_hole() {
    let holes = [Cell::new(5, 5), Cell::new(20, 50), Cell::new(25, 12)];
    let region =
        holes.into_iter().try_fold(Region::rectangle(30, 60).unwrap(), Region::with_hole).unwrap();
    let picture = Picture::new(
        tile(&region, 0).unwrap(),
        &options("scheme=distance simulate=gray cell=2 margin=0"),
    )
    .unwrap();
    let pixels = Pixels::png(&bytes(&picture, Format::Png));
    let far = pixels.cell(cells_of(2), 0, 33)[0];
    assert!(holes.iter().all(|hole| pixels.cell(
        cells_of(2),
        hole.row as usize,
        hole.col as usize + 1
    )[0] > far + 60));
}

#[test]
fn a_canceled_search_stops() {
    let control = Control::new();
    control.cancel();
    let region = Region::read(disk(41).as_bytes()).unwrap();
    assert_eq!(region.tile(0, &control).unwrap_err().kind(), ErrorKind::Canceled);
}
