//! What nobody means is refused, at once and with a remedy that fits.

use crate::common::{Dir, Rng};
use crate::defaults::drawn;
use crate::text::texts;

#[test]
fn slips_are_refused() {
    let dir = Dir::new();
    for (more, phrases) in [
        ("--template paper --width 120", ["--width has no unit", "120mm or 120px"]),
        ("--template poster --bleed 3", ["--bleed has no unit", "3mm"]),
        ("--math --caption 'costs $5 and $10'", ["prices", r"\$"]),
        ("--math --title '5$ or 10$'", ["prices", r"\$"]),
    ] {
        dir.run(&format!("render -k 2 {more} -o a.png")).ends(2, &phrases);
    }
    drawn(&dir, "render -k 2 --template paper --width 120px", "png");
    drawn(&dir, r"render -k 2 --math --caption '$5$ and $10$ or $2^k$, for \$5'", "png");
    // Stored files still open.
    let stored = "paper = \"a6\"\nbleed = 3\nmath = true\ncaption = \"costs $5 and $10\"\n";
    dir.write("t.toml", stored);
    dir.write("f.toml", format!("k = 2\n{stored}"));
    for line in ["render -k 2 --template t.toml", "figure f.toml"] {
        dir.run(&format!("{line} -o a.svg")).ends(0, &["warning", "has no unit"]);
        assert!(texts(&dir.read("a.svg")).iter().any(|text| text.0 == "costs $5 and $10"));
    }
    dir.run("animate -k 2 -o a.mp4").ends(2, &["numbered frames", "ffmpeg -framerate"]);
}

#[test]
fn a_name_is_suggested_only_if_it_is_near() {
    let dir = Dir::new();
    let tip = |line: &str, phrase: &str| dir.run(line).ends(2, &[phrase]).stderr;
    assert!(!tip("render -k 2 --pages", "--pages is an option of").contains("axes"));
    tip("figure f.toml --columns 2", "`columns` is a key of figure files");
    tip("gallery --board 6x6 --tiling all", "--tilings draws all");
    tip("poster -o a.pdf", "--template poster");
    tip("render a.jpg -o a.pdf", "--image FILE");
    tip("render --photo a.jpg", "--image");
    tip("render -k 2 --location Hall", "--place");
    tip("render -k 2 --portrait", "--landscape=false");
    tip("render -k 2 --pallete dusk", "'--palette'");
    assert!(!tip("render -k 2 --wobble", "unexpected").contains("similar"));
    assert!(
        !tip("render -k 2 --style watercolor --dry-run", "the choices are solid")
            .contains("nearest")
    );
}

/// The benchmark has their times.
#[test]
fn refusals_come_before_the_long_work() {
    let dir = Dir::new();
    let mut rng = Rng::new(0);
    let row = |_| {
        (0..1024)
            .map(|_| if rng.below(100) == 0 { 'X' } else { '#' })
            .chain(['\n'])
            .collect::<String>()
    };
    let mut region: String = (0..1024).map(row).collect();
    if region.matches('#').count().is_multiple_of(3) {
        region = region.replacen('#', "X", 1);
    }
    dir.write("r.txt", region);
    dir.run("tile --region r.txt").ends(1, &["not a multiple of 3", "uncovered with --hole"]);
    assert_eq!(
        dir.run("gallery --board 1000x1000 --highlight 300000 --sample 1 --dry-run").ok().stderr,
        ""
    );
    let text = dir.run("gallery --board 4094x4094 --dry-run").ok().text();
    assert!(text.contains("16,760,836 to write") && text.contains(" TB"), "{text}");
    dir.run("render -k 31 --graded=32 --defect 715827882,1431655765 --width 2000 --vary palette=all --vary scheme=all -o a.png").ends(2, &["no room"]);
}
