//! The jobs that people wait for, each with its target: a speed-up over the build of 0.2.0.

use crate::measure::{Job, Track, verdict};
use crate::{GALLERY, K10, explorer, show};

/// Short jobs vary the most, and run more often.
const SHORT_ROUNDS: usize = 41;
const LONG_ROUNDS: usize = 7;
const RECTANGLE: &str = "render --board 4095x4096 --scheme plain -o out.png";
const RECTANGLE_MOST_MIB: f64 = 128.0;
const EXPLORED: &str = "--template poster-relief";
const EXPLORED_TARGET: f64 = 2.0;

pub fn run(track: &Track) {
    let Some(baseline) = track.baseline() else {
        return println!("Not run: TRIOMINO_BASELINE must name the build of 0.2.0.");
    };
    println!("| Job | Time | Size | Memory | 0.2.0 | Size | Memory | Faster | Target | |");
    println!("|---|{}---|", "--:|".repeat(8));
    for (line, rounds, target) in [
        (&format!("{} -o out.png", K10.replace("plain", "nested"))[..], SHORT_ROUNDS, 2.2),
        (&format!("{K10} -o out.png"), SHORT_ROUNDS, 1.75),
        ("gallery -k 5 --style rounded --archive out.zip", LONG_ROUNDS, 5.0),
        ("gallery -k 5 --format pdf --archive out.zip", LONG_ROUNDS, 2.5),
        (&format!("{GALLERY} --archive out.zip"), SHORT_ROUNDS, 1.6),
        (RECTANGLE, LONG_ROUNDS, 5.0),
        ("steps -k 5 --by piece -o out.gif", LONG_ROUNDS, 2.0),
    ] {
        let [ours, theirs] = track.race_baseline(rounds, &Job::product(line));
        let ratio = theirs.seconds / ours.seconds;
        let has_room = line != RECTANGLE || ours.peak_mib <= RECTANGLE_MOST_MIB;
        let verdict = verdict(ratio >= target && has_room);
        println!(
            "| `{line}` | {} | {} | {ratio:.2} | {target} | {verdict} |",
            show(ours),
            show(theirs)
        );
    }
    let Some([ours, theirs]) = explorer::race(EXPLORED, baseline) else { return };
    let ratio = theirs / ours;
    let verdict = verdict(ratio >= EXPLORED_TARGET);
    println!(
        "| `explore -k 8 {EXPLORED}` | {ours:.0} ms | | | {theirs:.0} ms | | | {ratio:.2} | {EXPLORED_TARGET} | {verdict} |"
    );
}
