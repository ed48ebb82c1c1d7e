//! Races the product against the yardstick, and measures how it scales.
//!
//! `cargo bench` runs all sections; `cargo bench -- race scale` runs those named. Files go to the
//! temporary folder, which `TMPDIR` moves. If `TRIOMINO_BASELINE` names another build, that
//! runs every job too, and those that have become slower are listed at the end.

mod bindings;
#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../../tests/outside/chromium.rs"]
mod chromium;
#[path = "../../tests/common/mod.rs"]
mod common;
mod counting;
mod defaults;
mod explorer;
mod images;
mod measure;
mod options;
mod waits;
mod yardstick;

use std::collections::HashSet;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use common::{Rng, SCHEMES, regions, tilings};
use measure::{Figures, Job, Track, verdict};
use triomino::{Board, Cell, Length, Options, Picture, ReadOptions, Scheme, Tiling};

const ROUNDS: usize = 5;
const K10: &str = "render -k 10 --cell 16 --border 1 --margin 0 --scheme plain";
const GALLERY: &str = "gallery -k 6 --cell 8 --border 1 --margin 0";
const POSTER: &str =
    "render -k 8 --defect 90,171 --template poster --paper a0 --bleed 3mm --title Golomb's_theorem";

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    match args.first().map(String::as_str) {
        Some("measure") => return measure::as_parent(&args[1..]),
        Some("yardstick") => return yardstick::run(&args),
        Some("decode") => return images::decode(&args[1]),
        Some("hash-map") => return counting::with_hash_map(args[1].parse().unwrap()),
        Some("floor") => return floor(args[1].parse().unwrap(), args[2].parse().unwrap()),
        _ => {}
    }
    let track = Track::new();
    println!("{} cores; medians of {ROUNDS} runs", std::thread::available_parallelism().unwrap());
    type Section = fn(&Track);
    let sections: [(&str, Section); _] = [
        ("race", race),
        ("waits", waits::run),
        ("options", options::targets),
        ("sweep", options::sweep),
        ("schemes", schemes),
        ("scale", scale),
        ("styles", styles),
        ("images", images::run),
        ("galleries", galleries),
        ("archives", archives),
        ("tiler", tiler),
        ("boards", boards),
        ("counting", counting::run),
        ("matrices", matrices),
        ("colors", colors),
        ("defaults", defaults::run),
        ("explorer", explorer::latency),
        ("bindings", bindings::run),
    ];
    for (name, section) in sections {
        if args.is_empty() || args.iter().any(|arg| arg == name) {
            println!("\n## {name}\n");
            section(&track);
        }
    }
    track.report_on_baseline();
}

/// The least that any program must do: start, and write as many bytes into as many files.
fn floor(bytes: usize, files: usize) {
    let (content, threads) =
        (vec![7; bytes / files], std::thread::available_parallelism().unwrap().get().min(files));
    std::thread::scope(|scope| {
        for first in 0..threads {
            let content = &content;
            scope.spawn(move || {
                (first..files)
                    .step_by(threads)
                    .for_each(|file| std::fs::write(format!("{file}.png"), content).unwrap())
            });
        }
    });
}

fn show(figures: Figures) -> String {
    format!(
        "{:.1} ms | {:.0} kB | {:.0} MiB",
        figures.seconds * 1e3,
        figures.bytes as f64 / 1e3,
        figures.peak_mib
    )
}

fn race(track: &Track) {
    println!(
        "| Job | Time | Size | Memory | Yardstick | Size | Memory | Faster | Smaller | Floor |\n|---|{}",
        "--:|".repeat(9)
    );
    for (ours, output, theirs) in [
        (K10, "-o out.png", "png 10 16 0 0 out.png"),
        (
            "render -k 12 --cell 4 --border 1 --margin 0 --scheme plain",
            "-o out.png",
            "png 12 4 0 0 out.png",
        ),
        (GALLERY, "-o out", "gallery 6 8 out"),
        (GALLERY, "--archive out.zip", "gallery 6 8 out"),
        ("render -k 10 --scheme plain", "-o out.svg", "svg 10 16 0 0 out.svg"),
        (K10, "-o out.svg", "svg 10 16 0 0 out.svg"),
    ] {
        let product = Job::product(&format!("{ours} {output}"));
        let [Figures { bytes, files, .. }] = track.race(1, [&product]);
        let [product, yardstick, floor] = track.race(
            ROUNDS,
            [
                &product,
                &Job::own(&format!("yardstick {theirs}")),
                &Job::own(&format!("floor {bytes} {files}")),
            ],
        );
        println!(
            "| `{ours}` {} | {} | {} | {:.1} | {:.1} | {:.1} ms |",
            output.trim_start_matches("-o out"),
            show(product),
            show(yardstick),
            yardstick.seconds / product.seconds,
            yardstick.bytes as f64 / product.bytes as f64,
            floor.seconds * 1e3
        );
    }
}

fn schemes(track: &Track) {
    let [yardstick] = track.race(ROUNDS, [&Job::own("yardstick png 10 16 0 0 out.png")]);
    println!(
        "| Scheme | Time | Size | Memory | Faster | With `--touch corner` | Size | Memory | Faster |\n|---|{}",
        "--:|".repeat(8)
    );
    for scheme in SCHEMES {
        let jobs = ["edge", "corner"].map(|touch| {
            Job::product(&format!("{K10} --scheme {scheme} --touch {touch} -o out.png"))
        });
        let cells = track.race(ROUNDS, jobs.each_ref()).map(|figures| {
            format!("{} | {:.1}", show(figures), yardstick.seconds / figures.seconds)
        });
        println!("| `{scheme}` | {} |", cells.join(" | "));
    }
}

fn scale(track: &Track) {
    let [poster, yardstick] = track.race(
        ROUNDS,
        [
            &Job::product(&format!("{POSTER} -o out.png")),
            &Job::own("yardstick png 10 8 0 0 out.png"),
        ],
    );
    println!("| Job | Time | Size | Memory | Per pixel |\n|---|--:|--:|--:|--:|");
    let row = |name: &str, figures: Figures, pixels: f64| {
        println!("| {name} | {} | {:.3} ns |", show(figures), figures.seconds * 1e9 / pixels)
    };
    row("The A0 poster at 300 dpi", poster, 10_004.0 * 14_114.0);
    row("The yardstick, k=10 at 8 px", yardstick, 8192f64.powi(2));
    let jobs = [12, 14].map(|k| {
        Job::product(&format!(
            "render -k {k} --cell 4 --border 1 --margin 0 --scheme plain -o out.png"
        ))
    });
    let [small, large] = track.race(ROUNDS, jobs.each_ref());
    row("k=12, 16,384 px a side", small, 16_384f64.powi(2));
    row("k=14, 65,536 px a side", large, 65_536f64.powi(2));
    let check =
        std::process::Command::new("pngcheck").arg("-q").arg(track.last().join("out.png")).status();
    println!(
        "\npngcheck on k=14: {}",
        check.map_or_else(|error| format!("not run ({error})"), |status| status.to_string())
    );
}

/// Styled posters, against librsvg drawing our own SVG of them.
fn styles(track: &Track) {
    println!(
        "| A0 at 300 dpi, k=8 | Time | Size | Memory | `rsvg-convert` | Size | Memory | Faster | SVG | PDF |\n|---|{}",
        "--:|".repeat(9)
    );
    for template in ["poster-relief", "poster --style rounded"] {
        let job = |file: &str| {
            Job::product(&format!(
                "render -k 8 --defect 90,171 --paper a0 --template {template} -o {file}"
            ))
        };
        let [pdf, svg] = track.race(1, [&job("out.pdf"), &job("out.svg")]);
        std::fs::copy(track.last().join("out.svg"), track.path().join("poster.svg")).unwrap();
        let librsvg =
            Job::new(Path::new("rsvg-convert"), "--dpi-x 300 --dpi-y 300 ../poster.svg -o out.png");
        let [ours, theirs] = track.race(3, [&job("out.png"), &librsvg]);
        println!(
            "| `{template}` | {} | {} | {:.1} | {} kB | {} kB |",
            show(ours),
            show(theirs),
            theirs.seconds / ours.seconds,
            svg.bytes / 1000,
            pdf.bytes / 1000
        );
    }
}

fn galleries(track: &Track) {
    println!(
        "| Gallery of 512 px pictures | Time | Size | Memory | Per picture |\n|---|--:|--:|--:|--:|"
    );
    for line in ["-k 6 --cell 8", "-k 8 --cell 2 --shard 1/16", "-k 8 --cell 2"] {
        let [figures] = track.race(
            3,
            [&Job::product(&format!("gallery {line} --border 1 --margin 0 --scheme plain -o out"))],
        );
        println!(
            "| `{line}`, {} pictures | {} | {:.0} µs |",
            figures.files - 2,
            show(figures),
            figures.seconds * 1e6 / (figures.files - 2) as f64
        );
    }
}

/// Archives of 4,096 files, of more than ZIP's first form can count, and of more bytes than it can.
fn archives(track: &Track) {
    const LEAST_RATIO: f64 = 35.0;
    const MOST_MIB: f64 = 64.0;
    let jobs = [
        Job::product(&format!("{GALLERY} --archive out.zip")),
        Job::own("yardstick gallery 6 8 out"),
    ];
    let [archive, yardstick] = track.race(ROUNDS, jobs.each_ref());
    let ratio = yardstick.seconds / archive.seconds;
    println!(
        "`{GALLERY} --archive` is {ratio:.1} times faster than the yardstick (at least {LEAST_RATIO}: {}), in {:.0} MiB (at most {MOST_MIB}: {}).\n",
        verdict(ratio >= LEAST_RATIO),
        archive.peak_mib,
        verdict(archive.peak_mib <= MOST_MIB)
    );

    println!("| Archive | Time | Size | Memory | `unzip -t` |\n|---|--:|--:|--:|---|");
    for (line, rounds) in [
        ("-k 6 --cell 8 --border 1 --margin 0", ROUNDS),
        ("-k 6 --cell 8 --format svg", ROUNDS),
        ("-k 6 --format csv", ROUNDS),
        ("-k 8 --cell 2 --border 1 --margin 0 --scheme plain", 1),
        ("-k 9 --cell 2 --border 1 --margin 0 --scheme plain", 1),
    ] {
        let job = Job::product(&format!("gallery {line} --archive out.zip"));
        let [figures] = track.race(rounds, [&job]);
        let archive = track.last().join("out.zip");
        let test = std::process::Command::new("unzip").arg("-tqq").arg(&archive).status();
        let test =
            test.map_or_else(|error| format!("not run ({error})"), |status| status.to_string());
        println!("| `{line}` | {} | {test} |", show(figures));
        // The largest has gigabytes.
        std::fs::remove_file(archive).unwrap();
    }
}

fn tiler(_: &Track) {
    println!("| k | All pieces | Growth | Per piece |\n|--:|--:|--:|--:|");
    let mut before = f64::NAN;
    for k in 9..=13 {
        let board = Board::new(k, Cell::new(90, 171)).unwrap();
        let time = |_| {
            let start = Instant::now();
            black_box(black_box(board).pieces().fold(0, |sum, piece| {
                sum ^ piece.number().unwrap() ^ u64::from(piece.cells().next().unwrap().col)
            }));
            start.elapsed().as_secs_f64()
        };
        let mut times: Vec<f64> = (0..ROUNDS).map(time).collect();
        times.sort_by(f64::total_cmp);
        let seconds = times[ROUNDS / 2];
        let growth =
            if before.is_nan() { String::new() } else { format!("{:.2}", seconds / before) };
        println!(
            "| {k} | {:.2} ms | {growth} | {:.1} ns |",
            seconds * 1e3,
            seconds * 1e9 / board.piece_count() as f64
        );
        before = seconds;
    }
}

fn boards(track: &Track) {
    println!(
        "| Board | `tile` | Size | Memory | `render`, to PNG | Size | Memory |\n|---|{}",
        "--:|".repeat(6)
    );
    let rectangles = [
        "1023x1024",
        "4095x4096",
        "4095x4095 --seed 1",
        "4093x4093 --defect 1000,3000",
        "4095x4096 --hole 1,1 --hole 2000,9 --hole 4000,4000",
    ];
    let mut boards: Vec<[String; 2]> = rectangles
        .iter()
        .map(|board| [format!("`--board {board}`"), format!("--board {board}")])
        .collect();
    for (name, text) in [
        ("Disk", regions::disk(159)),
        ("Aztec diamond", regions::aztec_diamond(99)),
        ("Disk", regions::disk(2048)),
        ("Aztec diamond", regions::aztec_diamond(1023)),
    ] {
        let cells = text.matches('#').count();
        std::fs::write(track.path().join(format!("{cells}.txt")), text).unwrap();
        boards.push([format!("{name} of {cells} cells"), format!("--region ../{cells}.txt")]);
    }
    for [name, board] in boards {
        let jobs = [
            format!("tile {board} --crop 0,0,8,8 -o out.txt"),
            format!("render {board} --scheme plain -o out.png"),
        ]
        .map(|line| Job::product(&line));
        let [tile, render] = track.race(3, jobs.each_ref());
        println!("| {name} | {} | {} |", show(tile), show(render));
    }
}

/// The divide-and-conquer tiling, with this many small patches in every 100 cells laid anew.
fn stirred(k: u32, patches: usize, rng: &mut Rng) -> tilings::Matrix {
    let mut matrix = tilings::textbook(k, (rng.below(1 << k) as u32, rng.below(1 << k) as u32));
    tilings::rearrange(&mut matrix, (patches << (2 * k)) / 100, rng);
    matrix
}

fn matrices(track: &Track) {
    println!(
        "| `render --from`, to PNG | 512 x 512 | Size | Memory | 2048 x 2048 | Size | Memory | Growth |\n|---|{}",
        "--:|".repeat(7)
    );
    for (name, patches, options) in [
        ("Divide and conquer", 0, ""),
        ("Rearranged", 10, ""),
        ("Rearranged, `--touch corner`", 10, " --touch corner"),
    ] {
        let jobs = [9, 11].map(|k| {
            std::fs::write(
                track.path().join(format!("{k}.txt")),
                tilings::text(&stirred(k, patches, &mut Rng::new(1))),
            )
            .unwrap();
            Job::product(&format!(
                "render --from ../{k}.txt --scheme plain --cell 2{options} -o out.png"
            ))
        });
        let [small, large] = track.race(ROUNDS, jobs.each_ref());
        println!(
            "| {name} | {} | {} | {:.1} |",
            show(small),
            show(large),
            large.seconds / small.seconds
        );
    }
}

fn colors(_: &Track) {
    type Make = fn(&mut Rng) -> tilings::Matrix;
    let kinds: [(&str, u64, Make); 5] = [
        ("7 x 7 with a defect", 200, |rng| tilings::deficient(7, rng)),
        ("10 x 10 with a defect", 200, |rng| tilings::deficient(10, rng)),
        ("24 x 36 of bricks", 200, |rng| tilings::bricks(4, 6, rng)),
        ("32 x 32, rearranged", 200, |rng| stirred(5, 1, rng)),
        ("512 x 512, rearranged", 10, |rng| stirred(9, 10, rng)),
    ];
    println!("| Tilings | 3 colors | 4 colors | 5 colors |\n|---|--:|--:|--:|");
    for (name, count, make) in kinds {
        let mut took = [0; 6];
        for seed in 0..count {
            let tiling = Tiling::read(
                tilings::text(&make(&mut Rng::new(seed))).as_bytes(),
                &ReadOptions::new(),
            )
            .unwrap();
            let image = Picture::new(
                &tiling,
                &Options::new().cell(Length::px(1.0)).margin(Length::px(0.0)).scheme(Scheme::Plain),
            )
            .unwrap()
            .to_rgb_image()
            .unwrap();
            took[image.pixels().collect::<HashSet<_>>().len()
                - usize::from(tiling.defect().is_some())] += 1;
        }
        println!("| {count} of {name} | {} | {} | {} |", took[3], took[4], took[5]);
    }
}
