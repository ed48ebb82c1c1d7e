//! What users stored must keep opening. `tests/stored` has a file of each version of each format;
//! those files never change.

use triomino::{Board, Cell, Options, ReadOptions, Tiling};

use crate::common::Dir;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored");

#[test]
fn a_version_1_template_opens_with_every_key() {
    let text = std::fs::read_to_string(format!("{STORED}/template-v1.toml")).unwrap();
    let again = Options::from_toml(&text).unwrap().to_toml();
    text.lines()
        .skip(1)
        .for_each(|line| assert!(again.lines().any(|other| other == line), "{line}"));
    let dir = Dir::new();
    dir.write("t.toml", text);
    dir.write("own.ttf", notosans::REGULAR_TTF);
    dir.run("render -k 6 --template t.toml -o a.pdf").ok();
    // That file gives the size as paper, which excludes the other two ways.
    for (line, same) in [("cell = 12", "cell=12px"), ("width = \"89mm\"", "width=89mm")] {
        assert_eq!(
            Options::from_toml(&format!("version = 1\n{line}")).unwrap(),
            crate::options(same)
        );
    }
}

#[test]
fn a_seed_keeps_its_defect() {
    assert_eq!(Board::random(10, 7).unwrap().defect(), Cell::new(515, 797));
}

#[test]
fn version_1_tiling_json_opens() {
    let tiling = Tiling::read(
        std::fs::File::open(format!("{STORED}/tiling-v1.json")).unwrap(),
        &ReadOptions::new(),
    )
    .unwrap();
    assert_eq!(tiling.board(), Board::new(2, Cell::new(1, 2)).ok());
}

#[test]
fn version_2_tiling_json_opens() {
    let file = std::fs::File::open(format!("{STORED}/tiling-v2.json")).unwrap();
    let tiling = Tiling::read(file, &ReadOptions::new()).unwrap();
    assert_eq!((tiling.rows(), tiling.cols(), tiling.piece_count()), (4, 5, 4));
    assert_eq!(tiling.holes().collect::<Vec<_>>(), [Cell::new(3, 4), Cell::new(2, 4)]);
}

/// Runs `line` on a copy of a stored gallery in `g`, whose two boards must stay as they are.
#[track_caller]
fn assert_resumed(gallery: &str, line: &str, wrote: &str, file_count: usize) {
    let dir = Dir::new();
    let stored = dir.files(&format!("{STORED}/{gallery}"));
    stored.iter().for_each(|(name, content)| dir.write(&format!("g/{name}"), content));
    dir.run(line).ends(0, &[wrote, "kept 2"]);
    let now = dir.files("g");
    assert!(now.len() == file_count && stored.iter().all(|(name, content)| now[name] == *content));
}

#[test]
fn a_version_1_gallery_is_resumed_with_the_same_sample() {
    assert_resumed(
        "gallery-v1",
        "gallery -k 7 --cell 1 --scheme level --one-based --unique --sample 3 --seed 11 -o g",
        "wrote 1 picture",
        5,
    );
}

#[test]
fn a_version_2_gallery_is_resumed_with_the_same_sample() {
    assert_resumed(
        "gallery-v2",
        "gallery --board 5x8 --cell 4 --unique --sample 3 --seed 11 -o g",
        "wrote 1 picture",
        5,
    );
}

#[test]
fn a_version_1_figure_opens() {
    let figure = triomino::FigureFile::open(format!("{STORED}/figure-v1.toml")).unwrap();
    let picture = triomino::Picture::figure(&figure, &Options::new()).unwrap();
    assert!(picture.description().starts_with("6 panels."), "{}", picture.description());
}

#[test]
fn version_3_tiling_json_opens() {
    let file = std::fs::File::open(format!("{STORED}/tiling-v3.json")).unwrap();
    let tiling = Tiling::read(file, &ReadOptions::new()).unwrap();
    assert_eq!(
        tiling.numbers(None).unwrap().collect::<Vec<_>>(),
        [1, -1, -1, -1, 1, 1, -1, -1, 2, 3, 4, -1, 2, 2, 4, 0]
    );
}

#[test]
fn a_version_3_gallery_is_resumed_with_the_same_sample() {
    assert_resumed(
        "gallery-v3",
        "gallery --board 10x10 --tilings --tiles l,i --fault-free --sample 3 --seed 11 --format csv -o g",
        "wrote 1 file",
        4,
    );
}

#[test]
fn a_seed_keeps_its_tiling() {
    let run = Dir::new().run("render --board 9x9 --tiling random --seed 7 -o - --format svg").ok();
    assert!(run.text().contains("--tiling 163392"));
}
