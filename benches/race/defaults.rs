//! What the plainest commands cost, and how long refusals take.

use super::common::Rng;
use super::measure::{Job, REFUSED, Track, verdict};
use super::{ROUNDS, show};

const MOST_REFUSAL_SECONDS: f64 = 1.0;

pub fn run(track: &Track) {
    println!("| Job | Time | Size | Memory |\n|---|--:|--:|--:|");
    for line in [
        "render -k 8 -o out.png",
        "render -k 10 -o out.png",
        "render -k 10 -o out.svg",
        "animate -k 8 --path zoom -o out.gif",
        "animate -k 10 --path zoom -o out.gif",
        "gallery -k 8 --sheet out.png",
    ] {
        let [figures] = track.race(ROUNDS, [&Job::product(line)]);
        println!("| `{line}` | {} |", show(figures));
    }

    std::fs::write(track.path().join("holes.txt"), miscounted_region()).unwrap();
    println!("\n| Refusal or estimate | Time | At most {MOST_REFUSAL_SECONDS} s |\n|---|--:|---|");
    let comparison = "render -k 31 --graded=32 --defect 715827882,1431655765 --width 2000 --vary palette=all --vary scheme=all";
    for line in [
        format!("render --region ../holes.txt -o {REFUSED}"),
        "gallery --board 4094x4094 --dry-run".to_owned(),
        format!("{comparison} -o {REFUSED}"),
    ] {
        let [figures] = track.race(ROUNDS, [&Job::product(&line)]);
        let verdict = verdict(figures.seconds < MOST_REFUSAL_SECONDS);
        println!("| `{line}` | {:.0} ms | {verdict} |", figures.seconds * 1e3);
    }
}

/// A square of 2048 cells a side, of which 1% are holes, and the rest no multiple of 3.
fn miscounted_region() -> String {
    let mut rng = Rng::new(1);
    let mut text = String::new();
    for _ in 0..2048 {
        text.extend((0..2048).map(|_| if rng.below(100) == 0 { 'X' } else { '#' }));
        text.push('\n');
    }
    if text.matches('#').count().is_multiple_of(3) { text.replacen('#', "X", 1) } else { text }
}
