//! What an option costs, against the same job without it.

use std::path::Path;

use super::common::photos::landscape;
use super::measure::{Job, Track};
use super::{K10, POSTER, ROUNDS, show};

/// Debian's `texlive-base` has it.
const PROFILE: &str = "FOGRA39L_coated.icc";

/// Puts a press profile beside the jobs' folders, and returns whether there is one.
fn fetch_profile(track: &Track) -> bool {
    let found = std::process::Command::new("kpsewhich").arg(PROFILE).output();
    let path = found.map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned());
    path.is_ok_and(|path| std::fs::copy(Path::new(&path), track.path().join("press.icc")).is_ok())
}

/// The jobs that have a target, or were once slow, each in turn with its plain twin.
pub fn targets(track: &Track) {
    let [plain, rgb, yardstick] = track.race(
        ROUNDS,
        [
            &Job::product(&format!("{K10} -o out.png")),
            &Job::product(&format!("{K10} --rgb -o out.png")),
            &Job::own("yardstick png 10 16 0 0 out.png"),
        ],
    );
    println!(
        "| Job | Time | Size | Memory | Faster than the yardstick | Smaller |\n|---|{}",
        "--:|".repeat(5)
    );
    for (name, figures) in [(K10, plain), ("--rgb", rgb)] {
        println!(
            "| `{name}` | {} | {:.1} | {:.1} |",
            show(figures),
            yardstick.seconds / figures.seconds,
            yardstick.bytes as f64 / figures.bytes as f64
        );
    }

    const GALLERY: &str = "gallery -k 5 --cell 24";
    let mut pairs = vec![
        (POSTER, "-o out.tif", "-o out.png"),
        (GALLERY, "--labels number -o out", "-o out"),
        (GALLERY, "--facts -o out", "-o out"),
        ("steps -k 5 --by piece", "-o out.gif", "-o out.apng"),
        (
            "render -k 11 --scheme plain",
            "--highlight 1 -o out.pdf",
            "--highlight level:1 -o out.pdf",
        ),
        ("render -k 9 --cell 40 --scheme plain", "--labels number -o out.png", "-o out.png"),
        (
            "render -k 9 --cell 27 --scheme plain --labels number --font-size 6",
            "--text-as-paths -o out.pdf",
            "-o out.pdf",
        ),
    ];
    if fetch_profile(track) {
        pairs.insert(1, (POSTER, "--cmyk ../press.icc -o out.tif", "-o out.png"));
    }

    println!(
        "\n| Job | With | Time | Size | Memory | Over its twin | \n|---|---|{}",
        "--:|".repeat(4)
    );
    for (common, with, without) in pairs {
        let [job, twin] = [with, without].map(|rest| Job::product(&format!("{common} {rest}")));
        let [job, twin] = track.race(ROUNDS, [&job, &twin]);
        println!("| `{common}` | `{with}` | {} | {:.1} | ", show(job), job.seconds / twin.seconds);
    }

    println!("\n| One run of | Time | Size | Memory |\n|---|--:|--:|--:|");
    for line in [
        "gallery -k 8 --cell 1 --scheme plain --sheet out.png",
        "render -k 12 --scheme shuffle -o out.pdf",
    ] {
        let [figures] = track.race(1, [&Job::product(line)]);
        println!("| `{line}` | {} |", show(figures));
    }
}

/// Every option that changes what is drawn. Those that only give a size or a color are left out.
const SWEPT: &[&str] = &[
    "--style rounded",
    "--style relief",
    "--style stripes",
    "--style line",
    "--style hatch",
    "--style halftone",
    "--spacing 10%",
    "--radius 30%",
    "--graded",
    "--border 0",
    "--style line --grid",
    "--outlines",
    "--outlines --outline-shape supertile",
    "--level 4",
    "--level 4 --grid --bare plain",
    "--highlight 1-500",
    "--highlight level:2",
    "--locate",
    "--inset",
    "--scheme level --legend",
    "--scheme orientation",
    "--scheme supertile",
    "--scheme distance",
    "--scheme nested",
    "--scheme shuffle",
    "--touch corner",
    "--palette red,blue --exact-colors",
    "--background transparent",
    "--defect-mark hatched",
    "--simulate deutan",
    "--title Golomb --caption Theorem --facts",
    "--math --title $2^k$",
    "--logo ../logo.svg",
    "--logo ../photo.png",
    "--image ../photo.png",
    "--image ../photo.png --style halftone",
    "--lettering 2027",
    "--title Golomb --date Today --link https://example.org --qr",
    "--labels level",
    "--labels level --text-as-paths",
    "--axes --coordinates chess",
    "--bleed 3mm --crop-marks",
    "--gray",
    "--rgb",
    "--cmyk ../press.icc",
    "--vary touch=all",
];

/// Each option's time over that of the plain picture: at a usual size, and with 16 times the cells.
pub fn sweep(track: &Track) {
    std::fs::write(track.path().join("logo.svg"), include_str!("../../samples/logo.svg")).unwrap();
    landscape(512, 512).save(track.path().join("photo.png")).unwrap();
    sweep_pictures(track);
    sweep_jobs(track);
}

/// For each job, whose `N` is a usual size and then one of ten times the work or more, its options.
const SWEPT_JOBS: [(&str, [u32; 2], &[&str]); 6] = [
    (
        "render --board 12xN -o out.png",
        [12, 120],
        &["--tiles l,i", "--tiles domino", "--tiling random"],
    ),
    ("count --board 9xN -o out.txt", [12, 120], &["--unique", "--fault-free", "--tiles domino"]),
    (
        "gallery --board 9x12 --tilings --sample N --archive out.zip",
        [100, 1000],
        &["--unique", "--fault-free", "--format pdf"],
    ),
    (
        "gallery -k N --archive out.zip",
        [3, 5],
        &["--logo ../photo.png", "--image ../photo.png", "--lettering 27"],
    ),
    ("gallery -k N --format pdf -o out", [2, 4], &["--logo ../photo.png", "--image ../photo.png"]),
    ("animate -k N -o out.gif", [4, 6], &["--logo ../photo.png", "--image ../photo.png"]),
];

fn sweep_jobs(track: &Track) {
    println!(
        "\n| Job | With | Usual | Over its twin | Large | Over its twin |\n|---|---|{}",
        "--:|".repeat(4)
    );
    for (line, sizes, options) in SWEPT_JOBS {
        for option in options {
            let cells = sizes.map(|size| {
                let line = line.replace('N', &size.to_string());
                let [with, without] = track
                    .race(3, [&Job::product(&format!("{line} {option}")), &Job::product(&line)]);
                format!("{:.0} ms | {:.1}", with.seconds * 1e3, with.seconds / without.seconds)
            });
            println!("| `{line}` | `{}` | {} |", option.replace("../", ""), cells.join(" | "));
        }
    }
}

fn sweep_pictures(track: &Track) {
    let has_profile = fetch_profile(track);
    let columns = ["png", "pdf", "svg"].map(|format| [(6, format), (8, format)]);
    let columns = columns.as_flattened();
    let job = |&(k, format): &(u32, &str), option: &str| {
        let has_own_colors = option.contains("--image") || option.contains("--lettering");
        let scheme = if has_own_colors { "" } else { " --scheme plain" };
        Job::product(
            format!("render -k {k} --defect 20,41 --cell 24{scheme} -o out.{format} {option}")
                .trim_end(),
        )
    };
    let names: Vec<String> = columns.iter().map(|(k, format)| format!("{format}, k={k}")).collect();
    println!("| Option | {} |\n|---|{}", names.join(" | "), "--:|".repeat(columns.len()));
    let plain = columns
        .iter()
        .map(|column| format!("{:.1} ms", track.race(ROUNDS, [&job(column, "")])[0].seconds * 1e3));
    println!("| None | {} |", plain.collect::<Vec<_>>().join(" | "));
    for option in SWEPT.iter().filter(|option| has_profile || !option.contains("--cmyk")) {
        let ratio = |column| {
            let [with, without] = track.race(3, [&job(column, option), &job(column, "")]);
            format!("{:.1}", with.seconds / without.seconds)
        };
        println!(
            "| `{}` | {} |",
            option.replace("../", ""),
            columns.iter().map(ratio).collect::<Vec<_>>().join(" | ")
        );
    }
}
