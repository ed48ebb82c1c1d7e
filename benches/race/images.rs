//! Pictures of an image: how like it they are, and what a large photograph costs.

use std::collections::BinaryHeap;
use std::hint::black_box;

use image::{DynamicImage, ImageFormat, RgbImage, imageops};

use super::common::photos::{encoded, landscape, still_life};
use super::measure::{Job, Track, verdict};
use super::{ROUNDS, show};

/// The cells across the board of k=8, and the pieces on it.
const SIDE: u32 = 256;
const PIECES: usize = 3000;
const MOST_LOSS_DB: f64 = 1.5;
const MOST_RATIO: f64 = 3.0;
const MOST_MIB: f64 = 256.0;
const MOST_PDF_BYTES: u64 = 5_000_000;

pub fn run(track: &Track) {
    likeness(track);
    cost(track);
}

/// The role in which this program only decodes a file.
pub fn decode(path: &str) {
    black_box(image::open(path).unwrap());
}

/// `TRIOMINO_PHOTOS` may name a folder of further PNG files, in sRGB.
fn likeness(track: &Track) {
    let mut images = vec![
        ("A drawn landscape".to_owned(), square_of(landscape(4 * SIDE, 4 * SIDE).into())),
        ("A drawn still life".to_owned(), square_of(still_life(4 * SIDE, 4 * SIDE).into())),
    ];
    if let Ok(folder) = std::env::var("TRIOMINO_PHOTOS") {
        let mut paths: Vec<_> =
            std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
        paths.sort();
        images.extend(paths.iter().map(|path| {
            (
                format!("`{}`", path.file_stem().unwrap().display()),
                square_of(image::open(path).unwrap()),
            )
        }));
    }
    println!(
        "| PSNR, in dB | Ls | Quadtree | Loss | At most {MOST_LOSS_DB} |\n|---|--:|--:|--:|---|"
    );
    for (name, image) in images {
        image.save(track.path().join("square.png")).unwrap();
        let line = format!(
            "render --image ../square.png -k 8 --max-pieces {PIECES} --style solid --border 0 --cell 2 --margin 0 -o out.png"
        );
        track.race(1, [&Job::product(&line)]);
        let drawn = image::open(track.last().join("out.png")).unwrap().into_rgb8();
        let parts = image
            .enumerate_pixels()
            .flat_map(|(x, y, pixel)| pixel.0.into_iter().zip(drawn[(2 * x, 2 * y)].0));
        let ours = psnr(parts.map(|(a, b)| f64::from(a.abs_diff(b)).powi(2)).sum());
        let theirs = psnr(quadtree_error(&image));
        let loss = theirs - ours;
        println!(
            "| {name} | {ours:.1} | {theirs:.1} | {loss:.1} | {} |",
            verdict(loss <= MOST_LOSS_DB)
        );
    }
}

/// Its middle, with a pixel a cell.
fn square_of(image: DynamicImage) -> RgbImage {
    image.resize_to_fill(SIDE, SIDE, imageops::FilterType::Triangle).into_rgb8()
}

fn psnr(squared_error: f64) -> f64 {
    10.0 * (255.0 * 255.0 * f64::from(3 * SIDE * SIDE) / squared_error).log10()
}

/// The summed squared error of as many squares, of which the worst was split again and again.
fn quadtree_error(image: &RgbImage) -> f64 {
    let rated = |x: u32, y: u32, side: u32| {
        let error_of = |part: usize| {
            let values =
                (0..side * side).map(|at| f64::from(image[(x + at % side, y + at / side)][part]));
            let mean = values.clone().sum::<f64>() / f64::from(side * side);
            values.map(|value| (value - mean).powi(2)).sum::<f64>()
        };
        // Floats that are not negative sort as their bits do.
        ((0..3).map(error_of).sum::<f64>().to_bits(), x, y, side)
    };
    let mut squares = BinaryHeap::from([rated(0, 0, SIDE)]);
    while squares.len() + 3 <= PIECES {
        let (_, x, y, side) = squares.pop().unwrap();
        let half = side / 2;
        squares.extend(
            [(0, 0), (half, 0), (0, half), (half, half)]
                .map(|(dx, dy)| rated(x + dx, y + dy, half)),
        );
    }
    squares.iter().map(|square| f64::from_bits(square.0)).sum()
}

fn cost(track: &Track) {
    for (name, width, height) in [("24.jpg", 6000, 4000), ("50.jpg", 8160, 6144)] {
        let jpeg = encoded(&landscape(width, height), ImageFormat::Jpeg);
        std::fs::write(track.path().join(name), jpeg).unwrap();
    }
    let mosaic = |photo: &str, file: &str| {
        Job::product(&format!(
            "render --image ../{photo} --paper a1 --max-pieces 20000 --style relief -o {file}"
        ))
    };
    let [png, decoding, relief, pdf, larger] = track.race(
        ROUNDS,
        [
            &mosaic("24.jpg", "out.png"),
            &Job::own("decode ../24.jpg"),
            &Job::product(
                "render -k 8 --defect 90,171 --template poster-relief --paper a1 -o out.png",
            ),
            &mosaic("24.jpg", "out.pdf"),
            &mosaic("50.jpg", "out.png"),
        ],
    );
    println!("\n| A1, with 20,000 pieces in relief | Time | Size | Memory |\n|---|--:|--:|--:|");
    for (name, figures) in [
        ("From a JPEG of 24 megapixels, as PNG", png),
        ("The same as PDF", pdf),
        ("From one of 50 megapixels, as PNG", larger),
        ("Only decoding the first JPEG, with `image`", decoding),
        ("`poster-relief` on A1, as PNG", relief),
    ] {
        println!("| {name} | {} |", show(figures));
    }
    let ratio = png.seconds / (decoding.seconds + relief.seconds);
    println!(
        "\nThe first takes {ratio:.1} times as long as the last two together (at most {MOST_RATIO}: {}), in at most {MOST_MIB} MiB ({}). Its PDF is under {} MB ({}).",
        verdict(ratio <= MOST_RATIO),
        verdict(png.peak_mib <= MOST_MIB),
        MOST_PDF_BYTES / 1_000_000,
        verdict(pdf.bytes < MOST_PDF_BYTES)
    );
}
