//! PNG, pixel by pixel, against a painter that knows only the textbook's matrix.

use image::{Rgba, RgbaImage};
use triomino::{Control, Format};

use crate::common::pixels::chunks;
use crate::common::{Grid, Matrix, Pixels, Rng, SCHEMES, textbook, textbook_window};
use crate::{bytes, cells_of, picture, png};

const RED: [u8; 4] = [255, 0, 0, 255];

/// The picture that `matrix` should give, with the fills that `fills` has at one pixel a cell.
fn expected(matrix: &Matrix, fills: &Pixels, cell: u32, border: u32, margin: u32) -> Pixels {
    let (count, size) = (matrix.len() as u32, matrix.len() as u32 * cell + 2 * margin);
    let inside = |at: u32| at.checked_sub(margin).map(|at| at / cell).filter(|&at| at < count);
    let mut image = RgbaImage::from_fn(size, size, |x, y| {
        Rgba(inside(x).zip(inside(y)).map_or([255; 4], |(x, y)| fills.at(x, y)))
    });
    let start = |edge: u32| (margin + edge * cell).saturating_sub(border / 2).min(size - border);
    let at = |row: u32, col: u32| matrix.get(row as usize).and_then(|row| row.get(col as usize));
    for (row, col) in (0..=count).flat_map(|row| (0..=count).map(move |col| (row, col))) {
        for (down, right) in [(0, 1), (1, 0)] {
            if at(row, col) != at(row.wrapping_sub(right), col.wrapping_sub(down)) {
                for y in start(row)..start(row + down) + border {
                    (start(col)..start(col + right) + border)
                        .for_each(|x| image.put_pixel(x, y, Rgba(RED)));
                }
            }
        }
    }
    Pixels(image)
}

#[test]
fn every_defect_up_to_k5_is_found_in_the_png_in_three_colors() {
    for k in 0..=5 {
        for defect in (0..1 << (2 * k)).map(|index| (index >> k, index % (1 << k))) {
            let pixels = png(k, defect, "cell=1 margin=0");
            pixels.assert_shows(
                &textbook(k, defect),
                cells_of(1),
                false,
                &format!("k={k} {defect:?}"),
            );
            assert_eq!(pixels.colors().len(), [1, 2, 4][k.min(2) as usize]);
        }
    }
}

#[test]
fn borders_are_exact_with_all_corners_and_a_closed_edge() {
    let mut rng = Rng::new(1);
    let sizes = [
        (0, 9, 1, 0),
        (1, 8, 2, 0),
        (3, 9, 3, 4),
        (4, 10, 4, 1),
        (6, 5, 1, 0),
        (6, 7, 2, 3),
        (8, 4, 1, 0),
        (8, 4, 2, 5),
        (8, 6, 3, 0),
        (9, 2, 1, 1),
        (2, 700, 5, 9),
    ];
    for (index, (k, cell, border, margin)) in sizes.into_iter().enumerate() {
        let defect = (rng.below(1 << k) as u32, rng.below(1 << k) as u32);
        for scheme in ["plain", SCHEMES[index % 7]] {
            let (matrix, fills) =
                (textbook(k, defect), png(k, defect, &format!("cell=1 margin=0 scheme={scheme}")));
            fills.assert_shows(&matrix, cells_of(1), false, scheme);
            let words = format!(
                "cell={cell} border={border} margin={margin} border-color=red scheme={scheme}"
            );
            png(k, defect, &words).assert_same(
                &expected(&matrix, &fills, cell, border, margin),
                0,
                &words,
            );
        }
    }
}

#[test]
fn indexed_and_true_color_routes_give_the_same_pixels() {
    for words in [
        "",
        "outlines locate defect-mark=cross",
        "scheme=nested labels=number axes title=Title facts",
        "background=transparent caption=Smooth defect-mark=empty",
        "width=61.7mm dpi=333 scheme=shuffle touch=corner",
    ] {
        let (indexed, plain) = (png(4, (3, 12), words), picture(4, (3, 12), words));
        png(4, (3, 12), &format!("{words} rgb")).assert_same(&indexed, 0, words);
        Pixels(plain.to_rgba_image().unwrap()).assert_same(&indexed, 0, words);
        Pixels::tiff(&bytes(&plain, Format::Tiff)).assert_same(
            &Pixels(image::DynamicImage::from(plain.to_rgb_image().unwrap()).into()),
            0,
            words,
        );
    }
}

#[test]
fn the_compressor_survives_rows_of_every_shape() {
    // One byte a row, rows around the lengths at which the method changes, and rows past the window.
    for (rows, cols, cell) in [
        (3, 1, 1),
        (40, 1, 3),
        (2, 3, 5),
        (9, 398, 4),
        (9, 399, 4),
        (9, 400, 4),
        (3, 257, 4),
        (5, 70_000, 2),
        (2, 300, 150),
        (70, 2000, 1),
    ] {
        for scheme in ["plain", "shuffle", "nested"] {
            let words = format!("crop=5,7,{rows},{cols} cell={cell} margin=0 scheme={scheme}");
            if rows * cols * cell * cell < 4_000_000 || scheme == "plain" {
                png(20, (6, 9), &words).assert_same(
                    &Pixels(picture(20, (6, 9), &words).to_rgba_image().unwrap()),
                    0,
                    &words,
                );
            }
        }
    }
}

#[test]
fn a_png_has_the_fewest_bits_that_hold_its_colors() {
    for (k, words, depth_and_type) in [
        (1, "margin=0", [1, 3]),
        (6, "margin=0", [2, 3]),
        (6, "", [4, 3]),
        (6, "scheme=nested", [8, 3]),
        (5, "scheme=nested labels=level locate", [8, 3]),
        (7, "scheme=nested touch=corner highlight=level:7 facts", [8, 2]),
        (3, "rgb", [8, 2]),
    ] {
        let file = bytes(&picture(k, (0, 0), words), Format::Png);
        assert_eq!(chunks(&file)[0].1[8..10], depth_and_type, "{words}");
    }
}

/// The lengths of the runs of red along a row of pixels.
fn red_runs(pixels: &Pixels, y: u32) -> Vec<usize> {
    let row: Vec<bool> = (0..pixels.size().0).map(|x| pixels.at(x, y) == RED).collect();
    row.chunk_by(|a, b| a == b).filter(|run| run[0]).map(<[bool]>::len).collect()
}

#[test]
fn outlines_are_heavier_for_earlier_levels() {
    let runs = red_runs(&png(5, (10, 6), "outlines=3 outline-color=red"), 40);
    let [frame, third, second, _, first, ..] = runs[..] else { panic!("{runs:?}") };
    assert!(first > second && second > third && third > 1 && frame == first, "{runs:?}");
    assert_eq!(runs, [frame, third, second, third, first, third, second, third, frame]);
}

#[test]
fn supertile_outlines_follow_the_coarse_tiling_and_cut_no_piece() {
    let pixels = png(
        6,
        (41, 18),
        "cell=16 margin=0 border=0 outlines=3 outline-shape=supertile outline-color=red",
    );
    let (coarse, fine) = (textbook(3, (5, 2)), textbook(6, (41, 18)));
    for (row, col) in (0..64).flat_map(|row| (1..64).map(move |col| (row, col))) {
        let is_edge = coarse[row / 8][col / 8] != coarse[row / 8][(col - 1) / 8];
        assert_eq!(pixels.at(16 * col as u32, 16 * row as u32 + 8) == RED, is_edge, "{row},{col}");
        assert!(!is_edge || fine[row][col] != fine[row][col - 1]);
    }
}

#[test]
fn level_leaves_out_the_later_pieces() {
    let (board, whole) = (
        triomino::Board::new(6, triomino::Cell::new(31, 32)).unwrap(),
        png(6, (31, 32), "cell=1 margin=0"),
    );
    for level in 0..=6 {
        let pixels = png(6, (31, 32), &format!("cell=1 margin=0 level={level}"));
        for (piece, cell) in
            board.pieces().flat_map(|piece| piece.cells().map(move |cell| (piece, cell)))
        {
            assert_eq!(
                pixels.at(cell.col, cell.row) == whole.at(cell.col, cell.row),
                piece.level().unwrap() <= level
            );
        }
    }
    // The first piece lies in three blocks, and its border runs through all four.
    let lone =
        png(6, (0, 0), "cell=10 margin=0 level=1 border=1 border-color=red").part(300, 300, 40, 40);
    assert_eq!(lone.0.pixels().filter(|pixel| pixel.0 == RED).count(), 80);
}

#[test]
fn the_ring_is_centered_on_the_defect() {
    let (plain, ringed) =
        (png(9, (100, 300), "cell=2 margin=0"), png(9, (100, 300), "cell=2 margin=0 locate"));
    let changed: Vec<f64> = ringed
        .0
        .enumerate_pixels()
        .filter(|&(x, y, pixel)| pixel.0 != plain.at(x, y))
        .map(|(x, y, _)| (x as f64 - 600.5).hypot(y as f64 - 200.5))
        .collect();
    assert!(changed.len() > 2000 && changed.iter().all(|distance| (30.0..50.0).contains(distance)));
}

#[test]
fn lines_keep_one_width_where_cells_are_not_whole_pixels() {
    let pixels = png(4, (9, 2), "width=89mm dpi=300 margin=0 border=0.7pt border-color=red");
    assert_eq!(pixels.size(), (1051, 1051));
    pixels.assert_shows(&textbook(4, (9, 2)), Grid::within(&pixels, 16, 0.0), false, "89 mm");
    for row in 0..16 {
        assert!(red_runs(&pixels, row * 1051 / 16 + 30).iter().all(|&run| run == 3));
    }
    assert_eq!((red_runs(&pixels, 0), red_runs(&pixels, 1050)), (vec![1051], vec![1051]));
}

#[test]
fn a_window_equals_that_part_of_the_whole_picture() {
    let mut rng = Rng::new(2);
    for (cell, border) in [(1, 0), (4, 1), (7, 2), (7, 3)] {
        let words = format!("cell={cell} border={border} margin=0 scheme=plain");
        let whole = png(7, (70, 33), &words);
        for _ in 0..25 {
            let (row, col) =
                (rng.pick(&[0, 31, 32, 63, 64, 69, 90]), rng.pick(&[0, 1, 32, 33, 64, 100]));
            let (rows, cols) = (rng.pick(&[1, 2, 33, 128 - row]), rng.pick(&[1, 5, 28, 128 - col]));
            let words = format!("{words} crop={row},{col},{rows},{cols}");
            png(7, (70, 33), &words).assert_same(
                &whole.part(col * cell, row * cell, cols * cell, rows * cell),
                0,
                &words,
            );
        }
    }
}

#[test]
fn windows_at_k31_show_the_pruned_recursion_in_every_scheme() {
    let (last, defect) = (u32::MAX / 2, (1 << 30, 123_456_789));
    for window in [
        [0, 0, 40, 70],
        [last - 49, last - 39, 50, 40],
        [defect.0 - 30, defect.1 - 40, 80, 300],
        [(1 << 30) - 9, (1 << 30) - 70, 33, 140],
    ] {
        let matrix = textbook_window(31, defect, window);
        for (scheme, touch) in
            SCHEMES.into_iter().flat_map(|scheme| [(scheme, "edge"), (scheme, "corner")])
        {
            let words = format!(
                "cell=2 margin=0 scheme={scheme} touch={touch} crop={}",
                window.map(|at| at.to_string()).join(",")
            );
            png(31, defect, &words).assert_shows(&matrix, cells_of(2), touch == "corner", &words);
        }
    }
}

#[test]
fn schemes_and_outlines_fit_the_window() {
    let window = "margin=0 cell=8 border=0 crop=1048576,3145728,64,64";
    assert!(png(31, (0, 0), &format!("{window} scheme=nested")).colors().len() > 40);
    assert_eq!(png(31, (0, 0), &format!("{window} scheme=supertile")).colors().len(), 9);
    assert_eq!(
        red_runs(&png(31, (0, 0), &format!("{window} outlines outline-color=red")), 20).len(),
        17
    );
}

#[test]
fn defaults_give_a_sensible_size_and_borders_that_vanish() {
    for k in 0..=18 {
        let picture = picture(k, (0, 0), "");
        let (width, _) = picture.pixel_size();
        assert!(
            picture.warnings(Format::Png).is_ok()
                && (128..=2200.max(11 << k >> 3)).contains(&width),
            "k={k}: {width}"
        );
    }
    let has_borders = |k| png(k, (0, 0), "border-color=red").colors().contains(&RED);
    assert_eq!([3, 5, 7, 9].map(has_borders), [true, true, true, false]);
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    for (format, words) in [
        (Format::Png, "cell=3 border=1 outlines locate"),
        (Format::Png, "scheme=shuffle cell=2"),
        (Format::Png, "scheme=nested layout=poster paper=a5 title=Threads facts"),
        (Format::Png, "scheme=nested touch=corner highlight=level:9 cell=2"),
        (Format::Tiff, "cell=4 scheme=nested caption=Threads"),
    ] {
        let [one, two, seven] = [1, 2, 7].map(|threads| {
            // With fewer jobs than threads, some threads would never run.
            let control = Control::new().threads(threads).on_progress(|_, jobs| assert!(jobs > 7));
            bytes(&picture(9, (77, 400), words).control(control), format)
        });
        assert!(one == two && one == seven, "{words}");
    }
    let dir = crate::common::Dir::new();
    let [one, seven] =
        [1, 7].map(|threads| dir.run(&format!("tile -k 10 --threads {threads}")).ok().stdout);
    assert!(one == seven);
}

#[test]
fn a_ring_is_smooth_on_every_color_that_it_crosses() {
    let words = "cell=8 margin=0 border=0 scheme=nested";
    let (plain, ringed) = (png(7, (50, 70), words), png(7, (50, 70), &format!("{words} locate")));
    // The halo is white, and ends this far from the center of the defect.
    let outer_edge = 1024.0 / 26.0 * (1.0 + 2.0 / 13.0);
    let mut crossed = std::collections::HashSet::new();
    for (x, y, pixel) in ringed.0.enumerate_pixels() {
        let distance = (f64::from(x) - 563.5).hypot(f64::from(y) - 403.5);
        let (covered, under) = (0.5 + outer_edge - distance, plain.at(x, y));
        if (0.25..0.75).contains(&covered) {
            crossed.insert(under);
            for (part, &under) in under.iter().enumerate().take(3) {
                let expected = 255.0 * covered + f64::from(under) * (1.0 - covered);
                assert!((f64::from(pixel.0[part]) - expected).abs() < 32.0, "{x},{y}");
            }
        }
    }
    assert!(crossed.len() > 10, "{crossed:?}");
}

#[test]
fn a_highlight_by_number_fades_exactly_the_other_pieces_of_a_large_board() {
    let matrix = crate::common::textbook(8, (90, 171));
    let plain = crate::png(8, (90, 171), "cell=1 margin=0");
    for (first, last) in [(1, 1), (5, 345), (1365, 9000), (2, 21_845)] {
        let faded = crate::png(8, (90, 171), &format!("cell=1 margin=0 highlight={first}-{last}"));
        for (row, col) in (0..256).flat_map(|row| (0..256).map(move |col| (row, col))) {
            let number = matrix[row as usize][col as usize];
            assert_eq!(
                plain.at(col, row) == faded.at(col, row),
                number == 0 || (first..=last).contains(&number),
                "{number}"
            );
        }
    }
}

#[test]
fn pictures_with_text_are_the_same_in_a_gallery_as_alone() {
    let dir = crate::common::Dir::new();
    for words in [
        "labels=number cell=18",
        "facts cell=10 locate",
        "labels=level cell=16 gray defect-mark=cross",
    ] {
        let flags: String = words.split(' ').map(|word| format!(" --{word}")).collect();
        dir.run(&format!("gallery -k 4 --overwrite -o g{flags}")).ok();
        for (row, col) in [(0, 0), (3, 12), (7, 7), (9, 2), (12, 13), (15, 15)] {
            let alone = crate::bytes(&crate::picture(4, (row, col), words), triomino::Format::Png);
            assert!(
                dir.read(&format!("g/r{row:02}-c{col:02}.png")) == alone,
                "{words}: {row},{col}"
            );
        }
    }
}
