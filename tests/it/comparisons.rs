//! `render --vary`.

use crate::common::{Dir, Grid, Pixels, textbook};

/// Where each board of an SVG lies.
pub fn boards(svg: &str) -> Vec<Grid> {
    let tree = resvg::usvg::roxmltree::Document::parse(svg).unwrap();
    let is_board = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()) == "board";
    let groups =
        tree.descendants().filter(|node| node.attribute("data-name").is_some_and(is_board));
    let mut grids: Vec<[f64; 3]> = groups
        .map(|group| {
            let words = group.attribute("transform").unwrap().split([' ', '(', ')']);
            words.filter_map(|word| word.parse().ok()).collect::<Vec<f64>>().try_into().unwrap()
        })
        .collect();
    grids.dedup();
    grids.into_iter().map(|[x, y, cell]| Grid { x, y, cell }).collect()
}

fn compare(arguments: &str) -> (Vec<Grid>, Pixels, String) {
    let dir = Dir::new();
    for format in ["svg", "png"] {
        assert_eq!(dir.run(&format!("render {arguments} -o a.{format}")).ok().stderr, "");
    }
    (boards(&dir.text("a.svg")), Pixels::png(&dir.read("a.png")), dir.text("a.svg"))
}

#[test]
fn each_combination_has_a_labeled_panel() {
    let (grids, pixels, svg) = compare(
        "--vary k=2 --vary k=4 --vary defect=1,2 --vary defect=3,0 --vary defect=0,0 --width 900",
    );
    assert_eq!(grids.len(), 6);
    for (index, &grid) in grids.iter().enumerate() {
        let (k, defect) = ([2, 4][index / 3], [(1, 2), (3, 0), (0, 0)][index % 3]);
        pixels.assert_shows(&textbook(k, defect), grid, false, "panel");
        assert_eq!((grid.x, grid.y), (grids[index % 3].x, grids[index / 3 * 3].y));
        assert!((grid.cell * f64::from(1 << k) - 4.0 * grids[0].cell).abs() < 1e-6);
        assert!(svg.contains(&format!(">k\u{a0}=\u{a0}{k}, defect at {},{}<", defect.0, defect.1)));
    }
}

#[test]
fn a_panel_looks_like_the_picture_by_itself() {
    let (grids, pixels, _) = compare("-k 4 --defect 5,9 --cell 8 --vary scheme=all");
    assert_eq!(grids.len(), crate::common::SCHEMES.len());
    for (grid, scheme) in grids.iter().zip(crate::common::SCHEMES) {
        let alone = crate::png(4, (5, 9), &format!("cell=8 margin=0 scheme={scheme}"));
        pixels.part(grid.x as u32, grid.y as u32, 128, 128).assert_same(&alone, 0, scheme);
    }
}

#[test]
fn all_defects_lie_as_on_the_board() {
    let (grids, pixels, _) = compare("-k 1 --vary defect=all");
    for (grid, defect) in grids.iter().zip([(0, 0), (0, 1), (1, 0), (1, 1)]) {
        pixels.assert_shows(&textbook(1, defect), *grid, false, "defect");
        assert_eq!((grid.y > grids[0].y, grid.x > grids[0].x), (defect.0 == 1, defect.1 == 1));
    }
}

#[test]
fn standard_input_serves_every_panel_and_a_useless_key_gets_a_warning() {
    let dir = Dir::new();
    dir.pipe("render --from - --vary style=line --vary style=hatch -o a.png", b"a a b\na b b\n")
        .ok();
    dir.run("render -k 2 --vary seed=1 --vary seed=2 -o a.png").ends(0, &["--seed has no effect"]);
}
