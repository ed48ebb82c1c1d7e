//! The styles of pieces: each shows the tiling, alike in every format and without seams.

use triomino::{Format, Picture, ReadOptions, Tiling, WarningKind};

use crate::common::graded::graded_matrix;
use crate::common::tilings::{deficient, text};
use crate::common::{Dir, Grid, Pixels, Rng, SCHEMES, textbook, textbook_window};
use crate::{bytes, cells_of, options, picture, png};

const STYLES: [&str; 4] =
    ["style=rounded", "style=relief", "style=stripes", "spacing=10% radius=4"];

/// PNG, TIFF, SVG and PDF, all at one size.
fn in_every_format(picture: &Picture) -> [Pixels; 4] {
    [
        Pixels::png(&bytes(picture, Format::Png)),
        Pixels::tiff(&bytes(picture, Format::Tiff)),
        Pixels::svg(&bytes(picture, Format::Svg), 1.0),
        Pixels::pdf(&bytes(picture, Format::Pdf), 4.0 / 3.0 + 1e-6).remove(0),
    ]
}

#[test]
fn every_style_shows_the_tiling_in_every_scheme() {
    for style in STYLES {
        for scheme in SCHEMES {
            let words = format!("{style} scheme={scheme} cell=21 margin=0");
            png(4, (9, 2), &words).assert_shows(&textbook(4, (9, 2)), cells_of(21), false, &words);
        }
    }
}

#[test]
fn every_style_shows_windows_and_matrices() {
    let matrix = deficient(7, &mut Rng::new(5));
    let tiling = Tiling::read(text(&matrix).as_bytes(), &ReadOptions::new()).unwrap();
    for style in STYLES {
        let words = format!("{style} cell=21 margin=0");
        let read = Picture::new(&tiling, &options(&words)).unwrap();
        Pixels::png(&bytes(&read, Format::Png)).assert_shows(&matrix, cells_of(21), false, style);
        let window = textbook_window(31, (1004, 2007), [1001, 2002, 9, 14]);
        png(31, (1004, 2007), &format!("{words} crop=1001,2002,9,14")).assert_shows(
            &window,
            cells_of(21),
            false,
            style,
        );
    }
}

#[test]
fn all_formats_draw_a_style_alike() {
    for style in STYLES {
        for more in ["", "graded=1.5", "outlines=2 border=2", "level=2"] {
            let words = format!("{style} {more} cell=24 margin=12");
            let [png, tiff, svg, pdf] = in_every_format(&picture(4, (5, 10), &words));
            tiff.assert_same(&png, 0, &words);
            for vector in [svg, pdf] {
                assert!(
                    vector.share_unlike(&png, 70) < 0.002,
                    "{words}: {:?}",
                    vector.mismatch(&png, 70, "style")
                );
            }
        }
    }
}

#[test]
fn the_page_never_shows_between_pieces_that_touch() {
    for more in ["style=relief", "style=relief graded=2", "graded=2 border=0"] {
        let [red, green] = ["red", "lime"].map(|ground| {
            in_every_format(&picture(
                4,
                (5, 10),
                &format!("{more} width=315 margin=9 background={ground}"),
            ))
        });
        for (red, green) in red.iter().zip(&green) {
            assert_ne!(red.at(2, 2), green.at(2, 2));
            red.part(11, 11, 293, 293).assert_same(&green.part(11, 11, 293, 293), 1, more);
        }
    }
}

#[test]
fn spacing_and_radius_have_their_sizes() {
    // The one piece of k=1 has its outer corner at the bottom right.
    let is_page = |words: &str, x, y| {
        png(1, (0, 0), &format!("cell=100 margin=0 {words}")).at(x, y) == [255; 4]
    };
    for spacing in ["spacing=20", "spacing=20%"] {
        assert!(is_page(spacing, 150, 190) && !is_page(spacing, 150, 189));
    }
    // A radius of 40 cuts 40 (1 - 1/sqrt 2) = 11.7 off each side of the corner.
    assert!(is_page("radius=40", 189, 189) && !is_page("radius=40", 187, 187));
}

#[test]
fn relief_is_lit_from_above_and_stripes_are_concentric() {
    let relief = png(1, (0, 0), "style=relief cell=100 margin=0 simulate=gray");
    let [top, face, bottom] = [5, 100, 195].map(|y| relief.at(150, y)[0]);
    assert!(top > face + 10 && face > bottom + 10, "{top} {face} {bottom}");

    let stripes = png(1, (0, 0), "style=stripes cell=100 margin=0");
    let edges = |at: &dyn Fn(u32) -> [u8; 4]| -> Vec<u32> {
        (150..199).filter(|&along| (at(along)[0] > 230) != (at(along + 1)[0] > 230)).collect()
    };
    let (across, down) = (edges(&|x| stripes.at(x, 70)), edges(&|y| stripes.at(70, y)));
    assert!(across.len() > 6 && across == down, "{across:?} {down:?}");
}

#[test]
fn pieces_that_are_too_small_are_drawn_flat_with_a_warning() {
    for style in STYLES {
        let small = picture(5, (3, 9), &format!("{style} cell=3"));
        assert!(
            small
                .warnings(Format::Png)
                .unwrap()
                .iter()
                .any(|warning| warning.kind() == WarningKind::LeftOut)
        );
        Pixels::png(&bytes(&small, Format::Png)).assert_same(&png(5, (3, 9), "cell=3"), 0, style);
    }
}

#[test]
fn galleries_sheets_and_steps_take_a_style() {
    let dir = Dir::new();
    let style = "--style rounded --cell 21 --margin 0";
    dir.run(&format!("gallery -k 2 {style} -o g --sheet sheet.png")).ok();
    dir.run(&format!("render -k 2 --defect 1,2 {style} -o one.png")).ok();
    assert!(dir.read("g/r1-c2.png") == dir.read("one.png"));
    let one = Pixels::png(&dir.read("one.png"));
    // Boards of 84 pixels lie 10 apart.
    Pixels::png(&dir.read("sheet.png")).part(188, 94, 84, 84).assert_same(&one, 1, "sheet");
    dir.run(&format!("steps -k 2 --defect 1,2 {style} --outlines=none -o steps.apng")).ok();
    let last = Pixels::apng(&dir.read("steps.apng")).pop().unwrap();
    last.part(0, 22, 84, 84).assert_same(&one, 1, "steps");
}

#[test]
fn the_poster_templates_are_small_and_show_their_tilings() {
    let dir = Dir::new();
    for template in ["poster-relief", "poster --style rounded"] {
        for file in ["a.svg", "a.pdf"] {
            dir.run(&format!(
                "render -k 8 --defect 90,171 --paper a0 --template {template} -o {file}"
            ))
            .ok();
            assert!(dir.read(file).len() < 2_000_000, "{template}: {}", dir.read(file).len());
        }
    }
    dir.run("render -k 4 --defect 5,10 --template poster-graded --exact-colors=false --palette kiln --paper 800x1131px --margin 64 --spacing 1 -o a.png").ok();
    let pixels = Pixels::png(&dir.read("a.png"));
    pixels.assert_shows(
        &graded_matrix(4, (5, 10), 2.2),
        Grid::within(&pixels, 16, 0.08),
        false,
        "poster-graded",
    );
}
