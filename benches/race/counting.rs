//! Counts, against the same method over a hash map of big integers.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::measure::{Job, Track, verdict};
use super::show;

const LEAST_RATIO: f64 = 10.0;
const MOST_MIB: f64 = 2048.0;

/// The role in which this program counts the tilings of a square, as one would first write it.
pub fn with_hash_map(side: usize) {
    let mut ways: HashMap<u64, BigUint> = HashMap::from([(0, 1u8.into())]);
    for (row, col) in (0..side).flat_map(|row| (0..side).map(move |col| (row, col))) {
        let (below, has_right, has_left) = (1u64 << side, col + 1 < side, col > 0);
        let pieces = [
            (has_right, 1 | 2 | below),
            (has_right, 1 | 2 | below << 1),
            (has_right, 1 | below | below << 1),
            (has_left, 1 | below | below >> 1),
        ];
        let mut next: HashMap<u64, BigUint> = HashMap::with_capacity(ways.len());
        for (state, count) in ways {
            if state & 1 == 1 {
                *next.entry(state >> 1).or_default() += count;
                continue;
            }
            for (_, piece) in
                pieces.iter().filter(|&&(fits, piece)| fits && row + 1 < side && state & piece == 0)
            {
                *next.entry((state | piece) >> 1).or_default() += &count;
            }
        }
        ways = next;
    }
    std::fs::write("count.txt", format!("{}\n", ways[&0])).unwrap();
}

pub fn run(track: &Track) {
    let count = |job: &Job| {
        let [figures] = track.race(1, [job]);
        (figures, std::fs::read_to_string(track.last().join("count.txt")).unwrap())
    };
    println!("| Job | Time | Size | Memory | |\n|---|--:|--:|--:|---|");
    let (theirs, expected) = count(&Job::own("hash-map 21"));
    println!("| 21x21 over a hash map | {} | |", show(theirs));
    for threads in ["", " --threads 1"] {
        let (ours, found) =
            count(&Job::product(&format!("count --board 21x21{threads} -o count.txt")));
        assert_eq!(found, expected);
        let ratio = theirs.seconds / ours.seconds;
        println!(
            "| `count --board 21x21{threads}` | {} | {ratio:.1} times faster: {} |",
            show(ours),
            verdict(ratio >= LEAST_RATIO)
        );
    }
    let (ours, _) = count(&Job::product("count --board 24x24 -o count.txt"));
    println!(
        "| `count --board 24x24` | {} | at most {MOST_MIB} MiB: {} |",
        show(ours),
        verdict(ours.peak_mib <= MOST_MIB)
    );
    for line in [
        "count -k 4 -o count.txt",
        "count -k 4 --each-defect -o count.txt",
        "count -k 4 --unique -o count.txt",
        "count --board 12x12 --fault-free -o count.txt",
        "count --board 12x12 --tiles i -o count.txt",
        "render -k 4 --tiling random --seed 1 -o out.png",
        "gallery --board 9x9 --tilings --fault-free --unique --sample 100 --archive out.zip",
    ] {
        let [figures] = track.race(3, [&Job::product(line)]);
        println!("| `{}` | {} | |", line.trim_end_matches(" -o count.txt"), show(figures));
    }
}
