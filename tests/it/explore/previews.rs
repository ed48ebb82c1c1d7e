//! What the explorer's preview shows, and what it says of a cell.

use base64::Engine;
use image::imageops::{self, FilterType};
use serde_json::{Value, json};

use super::{LOGO, assert_problem, preview};
use crate::common::graded::graded_matrix;
use crate::common::{Dir, Explorer, Grid, Pixels, textbook, textbook_window};

fn pixels(preview: &Value) -> Pixels {
    let source = preview["picture"]["source"].as_str();
    let (_, data) = source.unwrap_or_else(|| panic!("{preview}")).split_once(',').unwrap();
    Pixels::png(&base64::engine::general_purpose::STANDARD.decode(data).unwrap())
}

/// Where the answer says that the cells lie.
fn grid(preview: &Value, pixels: &Pixels) -> Grid {
    let frame = |name: &str| preview["picture"]["frame"][name].as_f64().unwrap();
    let cols = preview["picture"]["view"]["width"].as_f64().unwrap();
    let (width, height) = (f64::from(pixels.size().0), f64::from(pixels.size().1));
    Grid { x: frame("x") * width, y: frame("y") * height, cell: frame("width") * width / cols }
}

#[test]
fn the_preview_is_the_tiling_where_it_says() {
    let explorer = Explorer::start(&Dir::new(), "");
    let far = (1_000_003, 2_000_005);
    for (state, matrix) in [
        ("k=3&defect=1,6", textbook(3, (1, 6))),
        ("k=8&defect=90,171&template=poster&scheme=plain", textbook(8, (90, 171))),
        ("k=5&defect=9,20&style=rounded&paper=a0&bleed=3mm&title=T", textbook(5, (9, 20))),
        ("k=5&defect=9,20&graded=2&paper=a3&landscape=true", graded_matrix(5, (9, 20), 2.0)),
        (
            "k=31&defect=1000003,2000005&crop=1000000,2000000,9,14",
            textbook_window(31, far, [1_000_000, 2_000_000, 9, 14]),
        ),
    ] {
        let preview = preview(&explorer, state);
        let pixels = pixels(&preview);
        assert!(pixels.size().0.max(pixels.size().1) <= 1400, "{state}");
        pixels.assert_shows(&matrix, grid(&preview, &pixels), false, state);
    }
}

#[test]
fn the_preview_looks_like_the_saved_picture() {
    let dir = Dir::new();
    dir.write("logo.svg", LOGO);
    let explorer = Explorer::start(&dir, "--logo logo.svg");
    for look in [
        "template=poster&outlines=2&inset=true&locate=true",
        "template=poster-relief&bleed=3mm&crop-marks=true",
        "template=poster-stripes",
        "template=poster-rounded&border=1mm&defect-mark=cross",
    ] {
        let state = format!("k=4&defect=5,10&paper=a5&dpi=150&{look}");
        let small =
            |pixels: Pixels| Pixels(imageops::resize(&pixels.0, 70, 99, FilterType::Triangle));
        let saved = small(Pixels::png(&explorer.post("/picture", &state).ok()));
        let unlike = small(pixels(&preview(&explorer, &state))).share_unlike(&saved, 32);
        assert!(unlike < 0.01, "{look}: {unlike}");
    }
}

#[test]
fn big_ls_stand_for_pieces_that_are_too_small_and_it_is_said() {
    let explorer = Explorer::start(&Dir::new(), "");
    for (state, arm) in [
        ("k=31", Some(1 << 25)),
        ("k=31&crop=5,5,2049,10", Some(64)),
        ("k=31&crop=5,5,65,65", Some(2)),
        ("k=31&crop=5,5,64,64", None),
        ("k=31&crop=5,5,1,1", None),
        ("k=9&width=300", Some(8)),
        ("k=9&width=300&crop=0,0,256,256", Some(4)),
        ("k=10&paper=a0", None),
        ("k=10&crop=0,0,100,100", None),
        ("k=11&scheme=distance&caption=A&crop=0,0,8,8", None),
        ("k=20&graded=3", None),
        ("k=20&graded=3&crop=900000,900000,100,100", Some(16)),
        ("k=20&template=poster-graded&level=3", Some(1 << 14)),
        ("k=8&step=1", Some(16)),
        ("k=6&step=1", None),
    ] {
        let preview = preview(&explorer, state);
        assert!(preview["picture"].is_object() && preview["canSave"] == true, "{state}");
        let command = preview["command"].as_str().unwrap();
        let given = command.split_once("--max-arm ").map(|(_, rest)| rest.split(' ').next());
        assert_eq!(given.map(|arm| arm.unwrap().parse::<u32>().unwrap()), arm, "{state}");
        if arm.is_some() {
            assert_problem(&preview, "substitution", "max-arm", "big Ls");
        }
    }
    // The user's word holds: the file can be saved, though not shown.
    let refused = preview(&explorer, "k=14&graded=none");
    assert_problem(&refused, "error", "graded", "zoom in");
    assert!(refused["picture"].is_null() && refused["canSave"] == true);
}

#[test]
fn the_piece_at_a_cell_has_the_number_of_the_recursion() {
    let explorer = Explorer::start(&Dir::new(), "");
    let piece = |state: &str, row: usize, col: usize| {
        explorer.post(&format!("/piece?row={row}&col={col}"), state).json()
    };
    for (row, numbers) in textbook(2, (1, 2)).iter().enumerate() {
        for (col, number) in numbers.iter().enumerate() {
            let expected = match number {
                0 => "The defect".to_owned(),
                _ => format!("Piece {number}, level {}", number.min(&2)),
            };
            assert_eq!(piece("k=2&defect=1,2", row, col)["what"], expected);
        }
    }
    let big = piece("k=31&graded=1&one-based=true", (1 << 31) - 1, (1 << 31) - 1);
    assert_eq!(big["place"], "row 2147483648, column 2147483648");
    assert!(
        big["outline"]
            .as_array()
            .unwrap()
            .contains(&json!({"x": 2f64.powi(31), "y": 2f64.powi(31)}))
    );
    assert_eq!(piece("k=2&step=1", 3, 3)["what"], "A bare cell");
    assert_eq!(piece("board=2x3", 1, 2)["what"], "Piece 2");
    assert_eq!(piece("board=4x4&hole=1,1+2,3", 1, 1)["what"], "A hole");
    explorer.post("/piece?row=4&col=0", "k=2").refuses(422, "from 0 to 3");
}
