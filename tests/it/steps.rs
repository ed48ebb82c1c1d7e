//! `steps` and `--highlight`.

use triomino::{Board, Cell};

use crate::common::{Dir, Grid, Pixels};
use crate::png;
use crate::text::texts;

const FRAMES: &str = "steps -k 3 --defect 1,6 --cell 20 --margin 0 --border 0 --outline-width 0";

/// For each piece in order: 2 if it has its full color, 1 if it is faded, 0 if it is not there.
fn states(frame: &Pixels) -> Vec<u8> {
    let grid = Grid { x: 0.0, y: f64::from(frame.size().1 - 160), cell: 20.0 };
    let (full, bare) =
        (png(3, (1, 6), "cell=1 margin=0"), png(3, (1, 6), "cell=1 margin=0 level=0"));
    let state = |Cell { row, col }| match frame.cell(grid, row as usize, col as usize) {
        color if color == full.at(col, row) => 2,
        color => u8::from(color != bare.at(col, row)),
    };
    Board::new(3, Cell::new(1, 6))
        .unwrap()
        .pieces()
        .map(|piece| state(piece.cells().next().unwrap()))
        .collect()
}

#[test]
fn each_level_adds_its_pieces_and_fades_the_earlier_ones() {
    let dir = Dir::new();
    dir.run(&format!("{FRAMES} -o a.apng")).ok();
    dir.run(&format!("{FRAMES} --dpi 72 --pages -o a.pdf")).ok();
    let mut animation = Pixels::apng(&dir.read("a.apng"));
    assert_eq!(states(&animation.pop().unwrap()), [2; 21], "the animation ends in full color");
    for frames in [animation, Pixels::pdf(&dir.read("a.pdf"), 1.0)] {
        assert_eq!(frames.len(), 4);
        for (frame, level) in frames.iter().zip(0..) {
            let expected = Board::new(3, Cell::new(1, 6)).unwrap().pieces().map(|piece| {
                u8::from(piece.level().unwrap() <= level)
                    + u8::from(piece.level().unwrap() == level)
            });
            assert_eq!(states(frame), expected.collect::<Vec<_>>());
        }
    }
}

#[test]
fn by_piece_follows_the_calls_in_gif_and_apng_alike() {
    let dir = Dir::new();
    dir.run(&format!("{FRAMES} --by piece -o a.apng")).ok();
    dir.run(&format!("{FRAMES} --by piece --delay 250 -o a.gif")).ok();
    let file = dir.read("a.gif");
    let (frames, gif) = (Pixels::apng(&dir.read("a.apng")), Pixels::gif(&file));
    let delay = gif::Decoder::new(&file[..]).unwrap().read_next_frame().unwrap().unwrap().delay;
    assert_eq!((frames.len(), gif.len(), delay), (23, 23, 25));
    for (step, (frame, other)) in frames.iter().zip(&gif).enumerate().take(22) {
        assert_eq!(
            states(frame),
            (1..=21)
                .map(|number| u8::from(number <= step) + u8::from(number == step))
                .collect::<Vec<_>>()
        );
        assert!(frame.0 == other.0);
    }
}

#[test]
fn panels_are_lettered_and_show_the_split() {
    let dir = Dir::new();
    dir.run("steps -k 2 --per-row 2 --outline-color red -o a.svg").ok();
    let texts = texts(&dir.read("a.svg"));
    assert_eq!(
        texts.iter().map(|text| &text.0).collect::<Vec<_>>(),
        ["a", "Bare board", "b", "Level 1: 1 piece", "c", "Level 2: 4 pieces"]
    );
    assert!(texts[2].1 > texts[0].1 && texts[4].1 == texts[0].1 && texts[4].2 > texts[0].2);
    assert_eq!(dir.text("a.svg").matches("stroke=\"#ff0000\"").count(), 2);
}

#[test]
fn highlight_keeps_the_chosen_pieces_and_fades_the_rest() {
    let picked: Vec<_> = states(&png(3, (1, 6), "cell=20 margin=0 highlight=9-11,21,level:1"))
        .into_iter()
        .zip(1..)
        .collect();
    assert!(
        picked
            .iter()
            .all(|&(state, number)| state
                == if [1, 9, 10, 11, 21].contains(&number) { 2 } else { 1 })
    );
    Dir::new().run("render -k 2 --highlight 99 -o a.png").ends(0, &["picks no piece"]);
}

#[test]
fn no_piece_shows_through_the_seams_of_bare_cells() {
    let dir = Dir::new();
    for file in ["a.svg", "a.pdf"] {
        let line = "render -k 3 --level 2 --highlight level:2 --cell 3.3mm --margin 0 -o";
        dir.run(&format!("{line} {file}")).ok();
    }
    let pdf = Pixels::pdf(&dir.read("a.pdf"), 1.7).remove(0);
    for pixels in [Pixels::svg(&dir.read("a.svg"), 1.7), pdf] {
        // The top row of cells is bare, and so is gray all along.
        let (width, height) = pixels.size();
        for x in 0..width {
            let color = pixels.at(x, height / 16);
            assert!(color[0].abs_diff(color[1]) < 3, "{x}: {color:?}");
        }
    }
}

#[test]
fn panels_fit_the_paper_and_outlines_can_be_left_out() {
    let dir = Dir::new();
    let cell = |more: &str| {
        let report = dir.run(&format!("steps -k 3 --paper a4 --dry-run {more}")).ok().text();
        report.lines().find(|line| line.starts_with("cell")).unwrap().to_owned()
    };
    assert_eq!(cell(""), cell("--per-row 2"));
    assert_ne!(cell(""), cell("--per-row 4"));
    for (outlines, shown) in [("", true), ("--outlines=none", false)] {
        dir.run(&format!("steps -k 3 --outline-color lime {outlines} -o a.png")).ok();
        assert_eq!(Pixels::png(&dir.read("a.png")).colors().contains(&[0, 255, 0, 255]), shown);
    }
}

#[test]
fn highlight_none_fades_nothing() {
    let dir = Dir::new();
    dir.run(&format!("{FRAMES} --highlight none -o a.apng")).ok();
    let frames = Pixels::apng(&dir.read("a.apng"));
    assert!(frames.len() == 4 && frames.iter().all(|frame| !states(frame).contains(&1)));
}

#[test]
fn a_gif_takes_the_nearest_delay_and_says_so() {
    let dir = Dir::new();
    dir.run("steps -k 1 --delay 29 -o a.gif").ends(0, &["the delay is 30 ms"]);
    let file = dir.read("a.gif");
    assert_eq!(gif::Decoder::new(&file[..]).unwrap().read_next_frame().unwrap().unwrap().delay, 3);
}

#[test]
fn frames_have_even_sides_unless_their_size_was_given() {
    let dir = Dir::new();
    for (words, parities) in [
        ("-k 5", (0, 0)),
        ("-k 0 --cell 33 --bleed 1", (0, 0)),
        ("-k 2 --template paper --dpi 70 --cell 3mm", (0, 0)),
        ("-k 2 --width 201", (1, 0)),
        ("-k 2 --paper 201x151px", (1, 1)),
    ] {
        dir.run(&format!("steps {words} -o a.gif")).ok();
        let (width, height) = Pixels::gif(&dir.read("a.gif"))[0].size();
        assert_eq!((width % 2, height % 2), parities, "{words}");
    }
}
