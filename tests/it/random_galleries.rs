//! Random combinations of a gallery's own options give the same files everywhere, or a clean refusal.

use crate::common::zip::unzip;
use crate::common::{Dir, Rng};
use crate::random::cases;

/// A gallery takes about as long as this many single pictures.
const CASES_PER_GALLERY: u64 = 25;

#[test]
fn random_combinations_agree_between_list_folder_and_archive() {
    const CHOICES: &[&[&str]] = &[
        &[
            "-k 0",
            "-k 2",
            "--board 5x5",
            "--board 2x8",
            "--board 7x4",
            "--board 8x5",
            "--board 3x6 --tilings",
            "--board aztec:2 --tiles domino --tilings",
        ],
        &["", "--format svg", "--format pdf", "--format text", "--format csv", "--format json"],
        &["", "--unique"],
        &["", "", "--rows 1-2", "--cols 1-3"],
        &["", "", "--sample 2 --seed 9"],
        &["", "--shard 2/3"],
        &[
            "",
            "--one-based",
            "--crop 1,1,1,2",
            "--scheme distance --legend",
            "--style rounded",
            "--labels number --font-size 5",
            "--gray --style line",
        ],
    ];
    const SHEETS: &[&str] =
        &["", "--per-page 3", "--board-captions", "--per-page 1 --board-captions"];
    let galleries = cases() / CASES_PER_GALLERY;
    let mut made = 0;
    for seed in 0..galleries {
        let (dir, mut rng) = (Dir::new(), Rng::new(seed));
        let words: Vec<&str> = CHOICES.iter().map(|choices| rng.pick(choices)).collect();
        let line = format!("gallery --cell 8 {}", words.join(" "));
        let is_shard = line.contains("--shard");
        let sheet =
            if is_shard { String::new() } else { format!("--sheet s.pdf {}", rng.pick(SHEETS)) };
        let run = dir.run(&format!("{line} -o g --archive a.zip {sheet}"));
        if run.status != Some(0) {
            assert!(
                matches!(run.status, Some(1 | 2)) && run.stderr.starts_with("error: "),
                "{run:?}"
            );
            assert!(dir.names("").is_empty(), "{line}");
            continue;
        }
        made += 1;
        let files = dir.files("g");
        assert!(
            unzip(&dir.read(if is_shard { "a.2-of-3.zip" } else { "a.zip" })) == files,
            "{line}"
        );
        let list = dir.run(&format!("{line} --list")).ok().text();
        let listed = list.lines().skip(1).map(|entry| entry.split(',').next().unwrap());
        assert!(listed.eq(files.keys().filter(|name| name.starts_with(['r', 't']))), "{line}");
        assert!(is_shard || dir.read("s.pdf").starts_with(b"%PDF"));
    }
    assert!(5 * made > 3 * galleries, "only {made} of {galleries} were made");
}
