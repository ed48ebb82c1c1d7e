//! Nothing is ignored in silence, and nothing is warned of without cause.

use crate::common::{Dir, Pixels};
use crate::png;
use crate::text::texts;

#[test]
fn a_typed_option_that_changes_nothing_gets_a_warning() {
    let dir = Dir::new();
    // The command, the option, and what makes it count.
    for (command, option, cure) in [
        ("render -k 3 -o a.png", "--landscape", "--paper a6"),
        ("render -k 3 -o a.png", "--legend", "--scheme level"),
        ("render -k 3 -o a.png", "--supertile-level 1", "--scheme supertile"),
        ("render -k 3 -o a.png", "--outline-shape supertile", "--outlines"),
        ("render -k 3 -o a.png", "--outline-width 3", "--outlines"),
        ("render -k 3 -o a.png", "--outline-color red", "--outlines"),
        ("render -k 3 --cell 4 -o a.png", "--border-color red", "--border 1"),
        ("render -k 3 --template poster-full -o a.pdf", "--axes", "--layout figure"),
        ("render -k 3 --template poster-full -o a.pdf", "--margin 9mm", "--title A"),
        ("render -k 3 -o a.png", "--seed 4", "--defect random"),
        ("render -k 3 -o a.png", "--font-size 20", "--axes"),
        ("render -k 3 --cell 3 -o a.png", "--defect-mark cross", "--cell 30"),
        ("render -k 1 -o a.png", "--locate", "-k 2"),
        ("render -k 3 -o a.png", "--flat", "-o a.svg"),
        ("render -k 3 -o a.svg", "--rgb", "-o a.png"),
        ("render -k 3 -o a.pdf", "--standalone", "-o a.tex"),
        ("steps -k 2 -o a.gif", "--per-row 2", "-o a.png"),
        ("steps -k 2 -o a.png", "--delay 500", "-o a.gif"),
        ("gallery -k 1 -o g --overwrite", "--seed 4", "--sample 2"),
        ("gallery -k 1 --sheet a.png", "--overwrite", "-o h"),
        ("tile -k 1", "--seed 4", "--defect random"),
        ("check m.txt", "--cell 40", "-o a.png"),
    ] {
        dir.write("m.txt", "0 1\n1 1\n");
        let name = option.split(' ').next().unwrap();
        dir.run(&format!("{command} {option}"))
            .ends(0, &[&format!("warning: {name} has no effect")]);
        let cured = dir.run(&format!("{command} {option} {cure}")).ok();
        assert!(!cured.stderr.contains("warning"), "{}: {}", cured.line, cured.stderr);
    }
    // A template sets options just in case, and a switch that is off asks for nothing.
    assert_eq!(dir.run("render -k 3 --template paper --landscape=false -o a.pdf").ok().stderr, "");
}

#[test]
fn a_highlight_that_misses_the_labels_of_a_file_gets_a_warning() {
    let dir = Dir::new();
    for matrix in ["0 7\n7 7\n", "7 7 8\n7 8 8\n"] {
        dir.write("m.txt", matrix);
        dir.run("render --from m.txt --highlight 99 -o a.png").ends(0, &["picks no piece"]);
        assert_eq!(dir.run("render --from m.txt --highlight 7 -o a.png").ok().stderr, "");
    }
}

#[test]
fn a_gallery_warns_of_a_missing_ring_only_if_no_picture_has_one() {
    let dir = Dir::new();
    let line = "gallery -k 3 --crop 4,4,4,4 --locate --dry-run";
    assert_eq!(dir.run(line).ok().stderr, "");
    dir.run(&format!("{line} --cols 0-3")).ends(0, &["draws no ring"]);
}

#[test]
fn the_alt_text_speaks_of_a_ring_only_where_there_is_one() {
    assert_eq!(
        [1, 2].map(|k| crate::picture(k, (0, 0), "locate").description().contains("A ring")),
        [false, true]
    );
}

#[test]
fn colors_that_cannot_be_told_apart_get_a_warning() {
    let dir = Dir::new();
    let line = "render -k 3 --palette navy,gold,white -o a.png";
    dir.run(&format!("{line} --defect-color black"))
        .ends(0, &["defect is hard to tell", "light --defect-color"]);
    // What nobody typed gives way instead.
    for line in [line, "render -k 3 --scheme orientation --template paper-gray -o a.pdf"] {
        assert_eq!(dir.run(line).ok().stderr, "");
    }
    for scheme in crate::common::SCHEMES {
        assert_eq!(dir.run(&format!("render -k 7 --scheme {scheme} --dry-run")).ok().stderr, "");
    }
}

#[test]
fn faded_gray_pieces_are_darker_than_the_bare_board() {
    let grays = |words: &str| -> Vec<u8> {
        let colors = png(3, (1, 6), &format!("palette=grayscale cell=1 margin=0 {words}")).colors();
        colors.into_iter().map(|color| color[0]).filter(|&gray| gray > 20).collect()
    };
    let (bare, faded) = (grays("level=0"), grays("highlight=99"));
    assert!(
        faded.len() == 3 && faded.iter().max().unwrap() + 12 < *bare.iter().min().unwrap(),
        "{faded:?} {bare:?}"
    );
}

#[test]
fn heavy_files_get_a_warning_and_narrow_ones_none() {
    let dir = Dir::new();
    for (line, remedy) in [
        ("-k 9 --cell 40 --labels number --text-as-paths --format svg", "--text-as-paths"),
        ("-k 10 --flat --format svg", "--flat"),
        ("-k 11 --scheme shuffle --format pdf", "PNG"),
    ] {
        dir.run(&format!("render {line} --dry-run")).ends(0, &["too heavy", remedy]);
    }
    assert_eq!(
        dir.run("render -k 16 --scheme level --crop 0,0,100,60000 --cell 1 --margin 0 --dry-run")
            .ok()
            .stderr,
        ""
    );
}

#[test]
fn the_legend_of_a_sheet_holds_for_every_board() {
    let dir = Dir::new();
    let line = "gallery -k 3 --crop 0,0,4,4 --scheme distance --legend --cell 10 --margin 0 --border 0 --sheet";
    dir.run(&format!("{line} s.svg")).ok();
    let names: Vec<String> = texts(&dir.read("s.svg")).into_iter().map(|text| text.0).collect();
    assert_eq!(names[1..], ["1", "2", "3"]);
    dir.run(&format!("{line} s.png")).ok();
    let pixels = Pixels::png(&dir.read("s.png"));
    // The cell 0,0 is in a piece of one class on every board, and 1, 2 and 3 splits from these defects.
    let corner = |(row, col): (u32, u32)| pixels.at(45 * col + 5, 45 * row + 5);
    for (defect, same_distance) in [((1, 1), (0, 1)), ((3, 3), (0, 2)), ((7, 7), (0, 4))] {
        let whole = png(3, defect, "scheme=distance cell=1 margin=0").at(0, 0);
        assert_eq!([corner(defect), corner(same_distance)], [whole; 2]);
    }
}

#[test]
fn a_remedy_names_a_switch_as_it_is_typed() {
    let dir = Dir::new();
    dir.run("gallery -k 1 -o g").ok();
    dir.run("gallery -k 1 --cell 9 -o g").ends(2, &["give --overwrite to replace"]);
    dir.run("gallery -k 9 --sheet s.png").ends(2, &["with --unique, --rows"]);
}
