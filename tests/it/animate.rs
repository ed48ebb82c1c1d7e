//! `animate`: every frame of a walk is the tiling, and the endless zoom loops.

use std::collections::{HashMap, HashSet};

use triomino::{Animation, Board, Cell, Format, Motion, MotionPath};

use crate::common::graded::graded_matrix;
use crate::common::{Dir, Matrix, Pixels, SCHEMES, textbook, textbook_window};
use crate::{cells_of, options};

const BARE: &str = "--margin 0 --border 0 --defect-color lime";
const LIME: [u8; 4] = [0, 255, 0, 255];
const CELL: u32 = 6;

type Place = (u32, u32);

fn frames(words: &str) -> Vec<Pixels> {
    Pixels::apng(&Dir::new().run(&format!("animate {words} -o - --format apng")).ok().stdout)
}

fn defect_in(frame: &Pixels) -> Place {
    let (width, height) = frame.size();
    let cells = (0..height / CELL).flat_map(|row| (0..width / CELL).map(move |col| (row, col)));
    let is_defect =
        |&(row, col): &Place| frame.cell(cells_of(CELL), row as usize, col as usize) == LIME;
    let found: Vec<Place> = cells.filter(is_defect).collect();
    assert_eq!(found.len(), 1);
    found[0]
}

/// The color of each piece, by its cells.
fn colors_by_piece(frame: &Pixels, matrix: &Matrix) -> HashMap<Vec<(usize, usize)>, [u8; 4]> {
    let mut pieces = HashMap::<u64, Vec<_>>::new();
    for (row, numbers) in matrix.iter().enumerate() {
        for (col, &number) in numbers.iter().enumerate() {
            pieces.entry(number).or_default().push((row, col));
        }
    }
    let with_color = |cells: Vec<(usize, usize)>| {
        let color = frame.cell(cells_of(CELL), cells[0].0, cells[0].1);
        (cells, color)
    };
    pieces.into_values().map(with_color).collect()
}

/// Each frame with the one after it, and the last with the first.
fn in_a_loop<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().zip(items.iter().cycle().skip(1))
}

#[test]
fn each_wander_frame_is_the_tiling_and_the_walk_closes() {
    for (scheme, count) in SCHEMES.into_iter().zip([24, 2, 3, 7, 20, 9, 12]) {
        let frames = frames(&format!(
            "-k 3 --defect 1,6 --frames {count} --cell {CELL} {BARE} --scheme {scheme}"
        ));
        let defects: Vec<Place> = frames.iter().map(defect_in).collect();
        assert_eq!((defects.len(), defects[0]), (count, (1, 6)));
        for (frame, &defect) in frames.iter().zip(&defects) {
            frame.assert_shows(&textbook(3, defect), cells_of(CELL), false, scheme);
        }
        for (a, b) in in_a_loop(&defects) {
            assert!(a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1, "{defects:?}");
        }
        assert!(3 * defects.iter().collect::<HashSet<_>>().len() >= 2 * count, "{defects:?}");
    }
}

#[test]
fn the_defect_walks_within_a_window_as_the_seed_says() {
    let walk = |seed: u32| -> Vec<Place> {
        let frames = frames(&format!(
            "-k 31 --defect 1002,2003 --crop 1000,2000,6,8 --frames 16 --cell {CELL} {BARE} --seed {seed}"
        ));
        for frame in &frames {
            let (row, col) = defect_in(frame);
            let matrix = textbook_window(31, (1000 + row, 2000 + col), [1000, 2000, 6, 8]);
            frame.assert_shows(&matrix, cells_of(CELL), false, "window");
        }
        frames.iter().map(defect_in).collect()
    };
    assert_ne!(walk(1), walk(2));
}

#[test]
fn pieces_that_stay_keep_their_colors() {
    for (words, reach) in [
        ("--scheme plain", None),
        ("--scheme level", None),
        ("--scheme orientation", None),
        ("--graded", Some(3.0)),
        ("--graded=1 --scheme shuffle", Some(1.0)),
        ("--graded=1.5 --scheme orientation --touch corner", Some(1.5)),
    ] {
        let frames =
            frames(&format!("-k 5 --defect 15,14 --frames 10 --cell {CELL} {BARE} {words}"));
        let mut known = HashMap::new();
        for frame in &frames {
            let defect = defect_in(frame);
            let matrix =
                reach.map_or_else(|| textbook(5, defect), |reach| graded_matrix(5, defect, reach));
            frame.assert_shows(&matrix, cells_of(CELL), words.contains("corner"), words);
            for (cells, color) in colors_by_piece(frame, &matrix) {
                assert_eq!(*known.entry(cells).or_insert(color), color, "{words}");
            }
        }
    }
}

/// The share of the flat places of `before` whose color `after` does not have where enlarging by
/// `factor` about `center` takes them. The center is in shares of the width and the height.
fn share_astray(before: &Pixels, after: &Pixels, center: [f64; 2], factor: f64) -> f64 {
    let (width, height) = after.size();
    let source = |at: u32, size: u32, center: f64| {
        let center = center * f64::from(size);
        (center + (f64::from(at) + 0.5 - center) / factor) as u32
    };
    let (mut compared, mut astray) = (0, 0);
    for (x, y) in (0..width).step_by(3).flat_map(|x| (0..height).step_by(3).map(move |y| (x, y))) {
        let (from_x, from_y) = (source(x, width, center[0]), source(y, height, center[1]));
        let is_inside = (1..width - 1).contains(&from_x) && (1..height - 1).contains(&from_y);
        if is_inside && before.part(from_x - 1, from_y - 1, 3, 3).colors().len() == 1 {
            compared += 1;
            astray += u32::from(before.at(from_x, from_y) != after.at(x, y));
        }
    }
    assert!(compared > 200, "only {compared} places are flat");
    f64::from(astray) / f64::from(compared)
}

const ENDLESS: &str = "--path zoom --paper 192x192px --margin 0 --border 0";
const ENDLESS_CENTER: [f64; 2] = [2.0 / 3.0, 1.0 / 3.0];

#[test]
fn the_endless_zoom_leads_from_its_last_frame_into_its_first() {
    let looks = SCHEMES.into_iter().filter(|&scheme| scheme != "distance");
    let looks = looks.map(|scheme| format!("--graded --scheme {scheme}"));
    let others =
        ["--graded=1 --touch corner", "--graded=2 --layout full --paper 240x150px", "--graded=4.5"];
    for words in looks.chain(others.map(String::from)) {
        let frames = frames(&format!("{ENDLESS} --frames 3 {words}"));
        let step = 4f64.cbrt();
        for (before, after) in in_a_loop(&frames) {
            assert!(share_astray(before, after, ENDLESS_CENTER, step) < 0.002, "{words}");
            assert!(share_astray(before, after, ENDLESS_CENTER, 1.0) > 0.2, "{words}");
        }
    }
}

#[test]
fn an_endless_zoom_does_not_warn_of_a_defect_that_it_never_shows() {
    let options = options("graded palette=navy,gold,teal defect-color=#000070 width=100");
    let zoom = Motion::new(MotionPath::Zoom);
    let warns = |animation: Animation| {
        let warnings = animation.warnings(Format::Gif).unwrap();
        warnings.iter().any(|warning| warning.option() == Some("defect-color"))
    };
    assert!(warns(
        Animation::new(Board::new(4, Cell::new(5, 9)).unwrap(), &options, &zoom).unwrap()
    ));
    assert!(!warns(Animation::endless_zoom(&options, &zoom).unwrap()));
}

#[test]
fn the_endless_zoom_is_the_graded_tiling_properly_colored() {
    // Far from its defect, the board of k=8 is the endless one.
    let matrix = graded_matrix(8, (85, 170), 3.0);
    let far: Matrix = matrix[128..].to_vec();
    for scheme in SCHEMES {
        let words = "--path zoom --graded --width 512 --margin 0 --border 0 --frames 2";
        let first = frames(&format!("{words} --scheme {scheme}")).remove(0);
        first.part(0, 256, 512, 256).assert_shows(&far, cells_of(2), false, scheme);
    }
}

#[test]
fn the_glow_of_an_endless_zoom_changes_no_more_at_the_seam() {
    let motion = Motion::new(MotionPath::Zoom).frames(10_000);
    let options = options("graded=4 scheme=distance width=160");
    let animation = Animation::endless_zoom(&options, &motion).unwrap();
    let frame = |index| Pixels(animation.frame(index).unwrap().to_rgba_image().unwrap());
    assert!(frame(9_999).share_unlike(&frame(0), 12) < 0.01);
    assert!(frame(9_000).share_unlike(&frame(0), 12) > 0.2);
}

#[test]
fn a_zoom_on_a_board_ends_on_its_defect_at_a_constant_rate() {
    let frames =
        frames(&format!("-k 5 --defect 20,12 --path zoom --frames 5 --cell {CELL} {BARE}"));
    frames[0].assert_shows(&textbook(5, (20, 12)), cells_of(CELL), false, "first");
    // The last frame shows 8 cells around the center of the defect, so from 8.5 across and 16.5 down.
    let center = [8.5 / 24.0, 16.5 / 24.0];
    for pair in frames.windows(2) {
        assert!(share_astray(&pair[0], &pair[1], center, 2f64.sqrt()) < 0.002);
    }
    assert_eq!(frames[4].part(86, 86, 20, 20).colors(), HashSet::from([LIME]));
}

#[test]
fn gif_apng_and_folder_hold_the_same_frames_on_any_threads() {
    let dir = Dir::new();
    let line = "animate -k 3 --cell 9 --frames 30";
    for name in ["a.gif", "a.apng"] {
        dir.run(&format!("{line} --delay 70 --threads 1 -o {name}")).ok();
        let alone = dir.read(name);
        dir.run(&format!("{line} --delay 70 --threads 7 -o {name}")).ok();
        assert!(dir.read(name) == alone);
    }
    dir.run(&format!("{line} --delay 70 -o frames")).ends(0, &["--delay has no effect"]);
    let files = dir.files("frames");
    assert_eq!((files.len(), files.keys().last().unwrap().as_str()), (30, "frame-0029.png"));
    let (gif, apng) = (dir.read("a.gif"), dir.read("a.apng"));
    for frames in [Pixels::gif(&gif), Pixels::apng(&apng)] {
        assert!(
            frames
                .into_iter()
                .map(|frame| frame.0)
                .eq(files.values().map(|file| Pixels::png(file).0))
        );
    }
    let parts = gif::Decoder::new(&gif[..]).unwrap().into_iter().map(Result::unwrap);
    let (delays, widths): (HashSet<u16>, Vec<u16>) =
        parts.map(|part| (part.delay, part.width)).unzip();
    assert_eq!(delays, HashSet::from([7]));
    assert!(widths.iter().any(|&width| width < widths[0] / 3));

    dir.run("animate -k 2 --frames 4 -o frames").ends(2, &["frame-0004.png", "longer animation"]);
    assert_eq!(dir.files("frames"), files);
    dir.run("animate -k 2 --frames 2 --format svg -o frames").ok();
    assert!(dir.text("frames/frame-0001.svg").contains("<svg"));
}

#[test]
fn frames_keep_one_size_when_their_text_changes() {
    let motion = Motion::new(MotionPath::Wander).frames(40);
    let board = Board::new(4, Cell::new(9, 9)).unwrap();
    // Some of these widths break the facts of some frames into one more line.
    for width in (300..420).step_by(8) {
        let options = options(&format!("facts width={width}"));
        let animation = Animation::new(board, &options, &motion).unwrap();
        let sizes = (0..40).map(|index| animation.frame(index).unwrap().pixel_size());
        assert_eq!(sizes.collect::<HashSet<_>>().len(), 1);
        assert_eq!(animation.warnings(Format::Gif).unwrap(), []);
    }
}

#[test]
fn what_cannot_move_is_refused_with_the_remedy() {
    let dir = Dir::new();
    dir.write("bricks.txt", "a a b\na b b\n");
    dir.write("old.gif", "old");
    for (words, phrase) in [
        ("--path zoom", "name a board with -k"),
        ("--path wander --graded", "name a board with -k"),
        ("--path zoom --graded --defect 1,1", "give -k"),
        ("--path zoom --graded --labels number", "--labels none"),
        ("--path zoom --graded --cell 3", "give --width"),
        ("--path zoom -k 6 --inset", "--inset=false"),
        ("--path zoom -k 20 --width 500", "needs at least one"),
        ("-k 0", "cannot walk"),
        ("-k 4 --crop 4,4,4,4", "such as 4,4"),
        ("-k 2 --frames 1", "from 2 to 10,000"),
        ("-k 2 --frames 10001", "from 2 to 10,000"),
        ("-k 2 --delay 5", "from 20"),
        ("-k 5 --template poster", "--paper 1920x1080px"),
        ("-k 2 --format pdf", "does not move"),
        ("--from bricks.txt", "use --path zoom"),
    ] {
        dir.run(&format!("animate {words} -o old.gif")).ends(2, &[phrase]);
    }
    assert_eq!(dir.text("old.gif"), "old");
    dir.run("animate --from bricks.txt --path zoom --frames 2 -o old.gif").ok();
}
