//! Schemes and palettes, measured on decoded pictures.

use std::collections::{HashMap, HashSet};

use palette::Lab;
use palette::color_difference::Ciede2000;
use triomino::{Board, Cell, Color, Palette};

use crate::common::pixels::lab;
use crate::common::{Dir, SCHEMES, textbook};
use crate::{cells_of, png};

const TINY: &str = "cell=1 margin=0";

fn least(pairs: &HashSet<[[u8; 4]; 2]>, distance: impl Fn(Lab, Lab) -> f32) -> f32 {
    pairs.iter().map(|&[a, b]| distance(lab(a), lab(b))).fold(f32::MAX, f32::min)
}

fn palettes() -> Vec<String> {
    let listing = Dir::new().run("palettes").ok().text();
    listing.lines().filter_map(|line| Some(line.split_once(" (by ")?.0.to_owned())).collect()
}

#[test]
fn every_scheme_palette_and_touch_keeps_neighbors_and_the_defect_apart() {
    let palettes = palettes();
    assert!(palettes.len() >= 12);
    for (k, defect) in [(1, (1, 0)), (3, (4, 3)), (7, (63, 64))] {
        let matrix = textbook(k, defect);
        for (palette, scheme) in
            palettes.iter().flat_map(|palette| SCHEMES.map(|scheme| (palette, scheme)))
        {
            for touch in ["edge", "corner"] {
                let words = format!("{TINY} scheme={scheme} palette={palette} touch={touch}");
                png(k, defect, &words).assert_shows(
                    &matrix,
                    cells_of(1),
                    touch == "corner",
                    &words,
                );
            }
        }
    }
}

#[test]
fn with_its_default_palette_every_scheme_keeps_neighbors_4_apart() {
    for (k, defect) in
        [(0, (0, 0)), (2, (1, 2)), (4, (15, 0)), (5, (16, 15)), (6, (20, 41)), (9, (255, 256))]
    {
        let matrix = textbook(k, defect);
        for (scheme, touch) in
            SCHEMES.into_iter().flat_map(|scheme| [(scheme, "edge"), (scheme, "corner")])
        {
            let words = format!("{TINY} scheme={scheme} touch={touch}");
            let distance = least(
                &png(k, defect, &words).assert_shows(
                    &matrix,
                    cells_of(1),
                    touch == "corner",
                    &words,
                ),
                Ciede2000::difference,
            );
            assert!(distance >= 4.0, "k={k} {words}: {distance}");
        }
    }
}

#[test]
fn the_default_is_20_apart_for_all_vision_and_15_in_lightness() {
    let pairs = |vision: &str| {
        png(4, (5, 6), &format!("{TINY} simulate={vision}")).assert_shows(
            &textbook(4, (5, 6)),
            cells_of(1),
            false,
            vision,
        )
    };
    for vision in ["normal", "protan", "deutan", "tritan"] {
        assert!(least(&pairs(vision), Ciede2000::difference) >= 20.0, "{vision}");
    }
    assert!(least(&pairs("normal"), |a, b| (a.l - b.l).abs()) >= 15.0);
}

#[test]
fn simulation_follows_the_published_matrices_and_reaches_all_colors() {
    // Pure red is the first column of each matrix, encoded as sRGB.
    for (vision, red) in [
        ("protan", [109, 95, 0]),
        ("deutan", [163, 144, 0]),
        ("tritan", [255, 0, 15]),
        ("gray", [127, 127, 127]),
    ] {
        assert_eq!(
            png(0, (0, 0), &format!("{TINY} defect-color=red simulate={vision}")).at(0, 0)[..3],
            red,
            "{vision}"
        );
    }
    let everything = "scheme=level legend outlines outline-color=blue border-color=green background=ivory locate title=Gray simulate=gray";
    for words in [everything, "palette=grayscale scheme=nested touch=corner facts"] {
        assert!(
            png(5, (3, 3), words)
                .colors()
                .iter()
                .all(|color| color[0] == color[1] && color[1] == color[2]),
            "{words}"
        );
    }
}

/// The colors that the pieces with each value of `field` have.
fn by_field(scheme: &str, field: impl Fn(&triomino::Triomino) -> u64) -> Vec<HashSet<[u8; 4]>> {
    let (pixels, mut colors) =
        (png(7, (40, 90), &format!("{TINY} scheme={scheme}")), HashMap::<u64, HashSet<_>>::new());
    for piece in Board::new(7, Cell::new(40, 90)).unwrap().pieces() {
        colors.entry(field(&piece)).or_default().insert(
            pixels.at(piece.cells().next().unwrap().col, piece.cells().next().unwrap().row),
        );
    }
    colors.into_values().collect()
}

#[test]
fn each_scheme_shows_its_field() {
    let coarse = textbook(2, (1, 2));
    let splits = |cell: Cell| u64::from(((cell.row ^ 40) | (cell.col ^ 90)).ilog2());
    let fields = [
        (by_field("level", |piece| piece.level().unwrap().into()), 7),
        (by_field("orientation", |piece| piece.gap() as u64), 4),
        (by_field("distance", |piece| splits(piece.cells().next().unwrap())), 7),
    ];
    for (groups, count) in fields {
        assert_eq!(groups.len(), count);
        assert_eq!(
            groups.iter().flatten().collect::<HashSet<_>>().len(),
            groups.iter().map(HashSet::len).sum::<usize>(),
            "two values share a color"
        );
    }
    let supertiles = by_field("supertile supertile-level=2", |piece| {
        coarse[piece.cells().next().unwrap().row as usize / 32]
            [piece.cells().next().unwrap().col as usize / 32]
    });
    assert!(supertiles.len() == 6 && supertiles.iter().all(|shades| shades.len() == 3));
}

#[test]
fn equal_looking_blocks_are_reused_only_where_they_are_equal() {
    // A highlight of every number changes no color, but makes each block be computed afresh.
    for scheme in SCHEMES {
        for words in
            [format!("scheme={scheme}"), format!("scheme={scheme} supertile-level=5 touch=corner")]
        {
            let words = format!("{TINY} {words}");
            png(9, (130, 300), &words).assert_same(
                &png(9, (130, 300), &format!("{words} highlight=1-99999999")),
                0,
                &words,
            );
        }
    }
}

#[test]
fn shuffle_uses_every_color_evenly_and_without_a_period() {
    for (words, count) in
        [("palette=tol-muted", 9), ("palette=kiln", 5), ("palette=brewer-set2 touch=corner", 8)]
    {
        let pixels = png(8, (0, 0), &format!("{TINY} scheme=shuffle seed=5 {words}"));
        let mut areas = HashMap::<_, f64>::new();
        pixels
            .0
            .pixels()
            .skip(1)
            .for_each(|pixel| *areas.entry(pixel.0).or_default() += f64::from(count) / 65_535.0);
        assert!(
            areas.len() == count as usize && areas.values().all(|share| (share - 1.0).abs() < 0.07),
            "{words}: {areas:?}"
        );
        for shift in [8, 16, 32, 64] {
            let alike =
                1.0 - pixels.part(0, 0, 192, 256).share_unlike(&pixels.part(shift, 0, 192, 256), 0);
            assert!(
                (alike * f64::from(count) - 1.0).abs() < 0.1,
                "{words}: {alike} alike at {shift}"
            );
        }
        assert!(pixels != png(8, (0, 0), &format!("{TINY} scheme=shuffle seed=6 {words}")));
    }
}

#[test]
fn colors_are_read_as_people_type_them() {
    for text in [
        "#4477aa",
        "4477AA",
        "#47a",
        "47A",
        "rgb(68, 119, 170)",
        "RGB(68 119 170)",
        " #4477AAff ",
        "0x4477aa",
        "hsl(210, 42.9%, 46.7%)",
        "rgb (68, 119, 170)",
        "rgb(26.7%, 119, 170)",
    ] {
        assert_eq!(text.parse::<Color>().unwrap(), Color::rgb(68, 119, 170), "{text}");
    }
    let expected = Palette::from_colors([
        Color::rgb(68, 119, 170),
        Color::rgb(255, 99, 71),
        Color::rgb(255, 215, 0),
    ])
    .unwrap();
    for text in [
        "#47a,tomato,gold",
        "rgb(68, 119, 170), Tomato,  GOLD,",
        "4477AA ff6347 ffd700",
        "['#47a', 'tomato', 'gold']",
        "#47a; tomato; gold; gold",
    ] {
        assert_eq!(text.parse::<Palette>().unwrap(), expected, "{text}");
    }
    for text in
        ["", "#", "#12", "#4477a", "#4477aa80", "rgb(1,2)", "rgb(1,2,256)", "#ééé", "+1+2+3"]
    {
        assert!(text.parse::<Color>().is_err(), "{text}");
    }
    let shown =
        png(3, (0, 0), &format!("{TINY} palette=#47a,tomato,gold defect-color=lime")).colors();
    assert_eq!(
        shown,
        [[68, 119, 170, 255], [255, 99, 71, 255], [255, 215, 0, 255], [0, 255, 0, 255]].into()
    );
}

#[test]
fn a_users_list_works_in_every_scheme_or_says_how_many_it_needs() {
    let (dir, colors) =
        (Dir::new(), ["black", "white", "red", "teal", "gold", "navy", "pink", "olive"]);
    for (scheme, needs) in
        SCHEMES.into_iter().zip([[3, 5], [2, 2], [4, 4], [3, 3], [2, 2], [2, 2], [5, 8]])
    {
        for (touch, needed) in ["edge", "corner"].into_iter().zip(needs) {
            let words = format!(
                "{TINY} scheme={scheme} touch={touch} palette={}",
                colors[..needed].join(",")
            );
            png(6, (9, 9), &words).assert_shows(
                &textbook(6, (9, 9)),
                cells_of(1),
                touch == "corner",
                &words,
            );
            let line = format!(
                "render -k 3 --scheme {scheme} --touch {touch} --palette {},BLACK -o a.png",
                colors[..needed - 1].join(",")
            );
            dir.run(&line).ends(2, &[&format!("needs {needed} (")]);
        }
    }
    dir.run("render -k 3 --palette #4477aa,#4477ac,gold -o a.png")
        .ends(0, &["warning", "#4477aa and #4477ac", "hard to tell apart"]);
    dir.run("render -k 3 --palette red,blue,gold --defect-color red -o a.png")
        .ends(2, &["the defect would be #ff0000"]);
}

#[test]
fn the_defects_marks_differ_and_the_background_can_be_transparent() {
    let cell = |mark: &str| {
        png(
            2,
            (1, 2),
            &format!("cell=40 margin=4 border=0 background=transparent defect-mark={mark}"),
        )
        .part(84, 44, 40, 40)
    };
    let inked = |mark: &str| cell(mark).0.pixels().filter(|pixel| pixel.0[0] < 128).count();
    assert_eq!((inked("solid"), inked("empty")), (1600, 0));
    // Two bars of 0.144 that share 0.029, and five stripes that are 0.14 wide along a side.
    for (mark, area) in [("cross", 0.259), ("hatched", 0.415)] {
        let ink: f64 = cell(mark).0.pixels().map(|pixel| f64::from(255 - pixel.0[0]) / 243.0).sum();
        assert!((ink / 1600.0 - area).abs() < 0.01, "{mark}: {ink}");
    }
    assert!(cell("empty").colors().iter().all(|color| color[3] == 0));
}

#[test]
fn palettes_lists_measured_distances_and_heeds_no_color() {
    let dir = Dir::new();
    let listing = dir.run("palettes").ok().text();
    // Tol's high-contrast set, as measured independently: 21.2 at the least, and 20.3 in L*.
    let row = listing
        .lines()
        .skip_while(|line| !line.starts_with("tol-contrast (by Paul Tol"))
        .nth(1)
        .unwrap();
    let figures: Vec<f32> = row.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    assert!(
        (figures[..4].iter().copied().fold(f32::MAX, f32::min) - 21.2).abs() < 0.3
            && figures[4] == 20.3,
        "{row}"
    );
    if cfg!(unix) {
        assert!(
            dir.shell("CLICOLOR_FORCE=1 $TRIOMINO palettes")
                .ok()
                .text()
                .contains("\x1b[48;2;0;68;136m")
        );
        assert_eq!(
            dir.shell("NO_COLOR=1 CLICOLOR_FORCE=1 $TRIOMINO palettes").ok().text(),
            listing
        );
    }
    dir.run("palettes -o sheet.png").ok();
    assert!(
        crate::common::Pixels::png(&dir.read("sheet.png"))
            .colors()
            .contains(&[0x00, 0x72, 0xb2, 255])
    );
}
