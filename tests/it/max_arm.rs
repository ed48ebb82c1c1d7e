//! `--max-arm`, against a construction of its own.

use crate::common::graded::{capped, matrix_of};
use crate::common::{Dir, Pixels, Rng, SCHEMES};
use crate::{bytes, cells_of, picture, png};

const BARE: &str = "cell=6 margin=0 border=0 locate=false";

#[test]
fn any_window_shows_the_ls_of_the_definition_with_neighbors_apart() {
    let mut rng = Rng::new(3);
    for scheme in SCHEMES {
        for _ in 0..8 {
            let (reach, max_arm) =
                (rng.pick(&[0.0, 0.0, 1.0, 3.0]), rng.pick(&[1, 2, 3, 4, 8, 500]));
            let touch = rng.pick(&["edge", "corner"]);
            let defect = (rng.below(128) as u32, rng.below(128) as u32);
            let [row, col] = [(); 2].map(|()| rng.below(80));
            let graded = if reach > 0.0 { format!("graded={reach}") } else { String::new() };
            let words = format!(
                "{graded} max-arm={max_arm} scheme={scheme} touch={touch} crop={row},{col},48,41 {BARE}"
            );
            let whole = matrix_of(7, capped(7, defect, reach, max_arm));
            let window = whole[row..row + 48].iter().map(|line| line[col..col + 41].to_vec());
            png(7, defect, &words).assert_shows(
                &window.collect(),
                cells_of(6),
                touch == "corner",
                &words,
            );
        }
    }
}

#[test]
fn a_pan_changes_no_color() {
    for look in
        ["scheme=plain", "scheme=shuffle graded=2", "scheme=nested", "scheme=plain graded=3"]
    {
        let window =
            |col: u32| png(9, (200, 301), &format!("{look} max-arm=4 crop=180,{col},50,50 {BARE}"));
        let strip = |pixels: Pixels, cells: u32| pixels.part(6 * cells + 2, 2, 6 * 10 - 4, 296);
        for col in [230, 262, 290] {
            let unlike = strip(window(col), 40).share_unlike(&strip(window(col + 40), 0), 0);
            assert_eq!(unlike, 0.0, "{look} at {col}");
        }
    }
}

#[test]
fn the_count_of_pieces_does_not_depend_on_the_view() {
    // In the last, no L is that large anyway, so it is a graded tiling like any other.
    let graded = capped(8, (9, 200), 32.0, 8).len();
    for (count, words) in
        [(21845, "max-arm=8"), (21845, "max-arm=2 graded=2"), (graded, "max-arm=8 graded=32")]
    {
        let words = format!("{words} facts=true crop=200,0,16,16 width=2000");
        let svg = bytes(&picture(8, (9, 200), &words), triomino::Format::Svg);
        let svg = String::from_utf8(svg).unwrap().replace(',', "").replace('\u{a0}', " ");
        assert!(svg.contains(&format!("Pieces: {count}<")), "{words}");
    }
}

#[test]
fn far_from_the_defect_nothing_glows() {
    let lightest = |crop: &str| {
        let pixels =
            png(20, (9, 200), &format!("max-arm=2 scheme=distance crop={crop},64,64 {BARE}"));
        pixels.0.pixels().map(|pixel| pixel[1]).max().unwrap()
    };
    assert!(lightest("0,170") > 200 && lightest("500000,500000") < 128);
}

#[test]
fn a_level_leaves_the_later_ls_out() {
    let pixels = png(7, (0, 0), &format!("max-arm=8 level=2 scheme=plain {BARE}"));
    let is_bare =
        |row: u32, col: u32| pixels.at(48 * col + 24, 48 * row + 24) == pixels.at(24, 744);
    let covered: Vec<_> =
        (0..256).map(|at| (at / 16, at % 16)).filter(|&(row, col)| !is_bare(row, col)).collect();
    let centers = [4, 8, 12];
    assert_eq!(covered.len(), 5 * 3);
    assert!(covered.iter().all(|(row, col)| {
        [row, col].iter().all(|&&at| centers.contains(&at) || centers.contains(&(at + 1)))
    }));
}

#[test]
fn what_it_cannot_do_is_refused_with_the_remedy() {
    let dir = Dir::new();
    dir.write("many.toml", "[[panel]]\nk = 12\nmax-arm = 4\n".repeat(2));
    for (command, phrases) in [
        ("render -k 3 --max-arm 0 -o a.png", ["--max-arm is 0", "such as 16"]),
        ("render -k 31 --max-arm 4 -o a.png", ["360,000 Ls", "--crop"]),
        ("render -k 31 --max-arm 1 --crop 0,0,1,1000000 -o a.png", ["360,000 Ls", "--crop"]),
        ("render --board 6x6 --max-arm 2 -o a.png", ["needs the recursion", "leave out --max-arm"]),
        ("steps -k 3 --max-arm 2 -o a.png", ["three cells", "--level"]),
        ("animate --path zoom --graded --max-arm 2 -o a.gif", ["endless", "leave it out"]),
        ("gallery -k 7 --max-arm 2 --sheet a.png", ["360,000 Ls", "larger --max-arm"]),
        ("figure many.toml -o a.png", ["360,000 Ls", "max-arm"]),
    ] {
        dir.run(command).ends(2, &phrases);
    }
}
