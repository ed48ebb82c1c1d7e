//! The defect can be found, by its color or by a ring.

use super::{drawn, pixels, svg};
use crate::common::pixels::distance;
use crate::common::{Dir, Grid, Pixels};
use crate::png;
use crate::text::texts;

#[test]
fn in_gray_every_defect_differs_from_the_darkest_piece_beside_it() {
    for palette in ["ember", "dusk"] {
        for index in 0..256 {
            let (row, col) = (index / 16, index % 16);
            let pixels = png(
                4,
                (row, col),
                &format!("gray scheme=nested palette={palette} cell=1 margin=0"),
            );
            let defect = pixels.at(col, row);
            let around = pixels.part(col.max(1) - 1, row.max(1) - 1, 3, 3).colors();
            assert!(
                around.iter().all(|&color| color == defect || distance(color, defect) >= 9.0),
                "{palette} {row},{col}"
            );
        }
    }
}

#[test]
fn a_defect_in_a_large_view_gets_a_whole_ring() {
    for more in
        ["", "--palette okabe-ito", "--scheme shuffle", "--template paper", "--template poster"]
    {
        assert!(svg(&format!("render -k 7 {more}")).contains("\"ring\""), "{more}");
    }
    for more in [
        "-k 6",
        "--scheme plain",
        "--locate=false",
        "--margin 0",
        "--cell 3 --margin 4",
        "--graded",
    ] {
        assert!(!svg(&format!("render -k 7 {more}")).contains("\"ring\""), "{more}");
    }
    for line in [
        "-k 8",
        "-k 3 --locate",
        "-k 3 --locate --defect 7,7 --width 300",
        "-k 6 --locate --margin 1",
    ] {
        let pixels = pixels(&format!("render {line} --background #ccc"));
        let (width, height) = pixels.size();
        let rim = [
            (0, 0, width, 1),
            (0, 0, 1, height),
            (0, height - 1, width, 1),
            (width - 1, 0, 1, height),
        ];
        for (x, y, width, height) in rim {
            assert_eq!(
                pixels.part(x, y, width, height).colors(),
                [[204, 204, 204, 255]].into(),
                "{line}"
            );
        }
        assert!(pixels.colors().contains(&[255; 4]), "{line} has no halo");
    }
}

#[test]
fn the_defect_stands_out_in_every_step_on_a_dark_page() {
    for more in [
        "",
        "--gray",
        "--palette lagoon",
        "--palette aurora --scheme plain",
        "--template poster-stripes --style solid --spacing 0",
    ] {
        let line = format!(
            "steps -k 3 --defect 1,6 --template poster-dark --layout full --title '' --caption '' --facts=false --cell 40 {more}"
        );
        let frames = Pixels::apng(&drawn(&Dir::new(), &line, "apng"));
        let grid = Grid { x: 0.0, y: 0.0, cell: 40.0 };
        for frame in &frames {
            let defect = frame.cell(grid, 1, 6);
            assert_eq!(defect, frames[0].cell(grid, 1, 6));
            for (row, col) in [(0, 6), (2, 6), (1, 5), (1, 7)] {
                assert!(distance(defect, frame.cell(grid, row, col)) >= 10.0, "{line}");
            }
        }
    }
}

#[test]
fn a_ring_covers_no_text() {
    // In red text, nothing else is as red.
    let red_pixels = |more: &str| {
        let pixels = pixels(&format!(
            "render -k 3 --defect 0,3 --title Golomb --text-color #f00 --background white {more}"
        ));
        let is_gray = |pixel: [u8; 4]| pixel[0] < 40 && pixel[1] < 40;
        let rows = |is_it: &dyn Fn([u8; 4]) -> bool| -> Vec<u32> {
            pixels
                .0
                .enumerate_pixels()
                .filter(|(.., pixel)| is_it(pixel.0))
                .map(|(_, y, _)| y)
                .collect()
        };
        let red = rows(&|pixel| pixel[0] > 250 && pixel[1] < 150);
        assert!(red.iter().max() < rows(&is_gray).iter().min() || more.contains("axes"), "{more}");
        red.len() as f64
    };
    for more in ["", "--axes"] {
        assert!(
            (red_pixels(&format!("--locate {more}")) / red_pixels(more) - 1.0).abs() < 0.03,
            "{more}"
        );
    }
    let labeled = svg("render -k 3 --defect 3,3 --locate --labels number");
    assert!(
        labeled.find("\"ring\"") < labeled.find("\"label-ground\"") && labeled.contains("\"ring\"")
    );
}

#[test]
fn a_full_page_cuts_no_label_and_no_ring_in_silence() {
    assert_eq!(
        texts(svg("render -k 1 --template poster-full --labels number").as_bytes()).len(),
        1
    );
    let has_ring = |more: &str| {
        svg(&format!("render -k 7 --template poster-full {more}")).contains("\"ring\"")
    };
    assert!(has_ring("--defect 45,85") && !has_ring(""));
    for more in ["--template poster-full", "--margin 0", "--cell 9 --margin 2"] {
        Dir::new()
            .run(&format!("render -k 5 {more} --locate --dry-run"))
            .ends(0, &["cuts the ring"]);
    }
}
