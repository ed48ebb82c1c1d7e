//! Tilings that are not the recursive one get a proper coloring of few colors.

use triomino::{Format, Picture, ReadOptions, Tiling};

use crate::common::tilings::{bricks, deficient, rearrange, text};
use crate::common::{Matrix, Pixels, Rng, textbook};
use crate::{bytes, cells_of, options};

fn draw(matrix: &Matrix, words: &str) -> Picture {
    Picture::new(
        Tiling::read(text(matrix).as_bytes(), &ReadOptions::new()).unwrap(),
        &options(&format!("cell=1 margin=0 {words}")),
    )
    .unwrap()
}

/// Asserts a proper coloring, and returns the number of colors of the pieces.
fn colors(matrix: &Matrix, words: &str) -> usize {
    let pixels = Pixels::png(&bytes(&draw(matrix, words), Format::Png));
    pixels.assert_shows(matrix, cells_of(1), words.contains("corner"), words);
    pixels.colors().len() - usize::from(matrix.iter().flatten().any(|&number| number == 0))
}

/// Whether three colors suffice, by trying them all.
fn is_three_colorable(matrix: &Matrix) -> bool {
    fn extend(edges: &[(u64, u64)], count: u64, colors: &mut Vec<u8>) -> bool {
        let next = colors.len() as u64;
        next > count
            || (0..3).any(|color| {
                let fits = edges
                    .iter()
                    .all(|&(a, b)| a.max(b) != next || colors[a.min(b) as usize] != color);
                colors.push(color);
                let done = fits && extend(edges, count, colors);
                colors.pop();
                done
            })
    }
    let across = matrix.iter().flat_map(|row| row.windows(2).map(|pair| (pair[0], pair[1])));
    let down =
        matrix.windows(2).flat_map(|rows| rows[0].iter().copied().zip(rows[1].iter().copied()));
    let edges: Vec<_> = across.chain(down).filter(|&(a, b)| a != b && a.min(b) > 0).collect();
    extend(&edges, *matrix.iter().flatten().max().unwrap(), &mut vec![0])
}

fn samples(seed: u64) -> [Matrix; 4] {
    let (mut rng, mut stirred) = (Rng::new(seed), textbook(5, (seed as u32 % 32, 7)));
    rearrange(&mut stirred, 1 + seed as usize * 20, &mut rng);
    [
        deficient(7, &mut rng),
        deficient(10, &mut rng),
        bricks(1 + rng.below(4), 1 + rng.below(7), &mut rng),
        stirred,
    ]
}

#[test]
fn random_tilings_take_three_colors_where_they_can_and_otherwise_four() {
    let mut seen = [0; 5];
    for seed in 0..60 {
        let samples = samples(seed);
        let counts = samples.each_ref().map(|matrix| colors(matrix, ""));
        assert!(counts.iter().all(|&count| count <= 4), "seed {seed}: {counts:?}");
        assert_eq!(counts[0] <= 3, is_three_colorable(&samples[0]), "seed {seed}");
        counts.iter().for_each(|&count| seen[count] += 1);
    }
    assert!(seen[3] > 0 && seen[4] > 0);
}

#[test]
fn corners_and_the_other_schemes_are_proper_too() {
    for matrix in (0..15).flat_map(samples) {
        assert!(colors(&matrix, "touch=corner") <= 6);
        for words in [
            "scheme=orientation",
            "scheme=shuffle seed=4",
            "scheme=orientation touch=corner",
            "scheme=shuffle touch=corner palette=grayscale",
        ] {
            colors(&matrix, words);
        }
    }
}

#[test]
fn a_large_tiling_is_colored_the_same_each_time_and_in_every_format() {
    let (mut rng, mut matrix) = (Rng::new(9), bricks(30, 45, &mut Rng::new(8)));
    rearrange(&mut matrix, 8000, &mut rng);
    assert_eq!(colors(&matrix, "scheme=plain"), 4);
    let draw = |matrix, words: &str| draw(matrix, &format!("scheme=plain {words}"));
    let expected = Pixels::png(&bytes(&draw(&matrix, "cell=4 border=2"), Format::Png));
    for words in ["cell=4 border=2", "cell=4 border=2 flat"] {
        Pixels::svg(&bytes(&draw(&matrix, words), Format::Svg), 1.0)
            .assert_same(&expected, 1, words);
    }
    Pixels::png(&bytes(&draw(&matrix, "cell=4 border=2 crop=31,60,50,99"), Format::Png))
        .assert_same(&expected.part(240, 124, 396, 200), 0, "crop");
}
