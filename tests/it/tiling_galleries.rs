//! `gallery --tilings`.

use crate::common::all_tilings::{all, passing, random_board};
use crate::common::zip::unzip;
use crate::common::{Dir, Grid, Pixels, Rng};
use crate::comparisons::boards;

fn listed(dir: &Dir, arguments: &str) -> Vec<String> {
    let list = dir.run(&format!("gallery --tilings --list {arguments}")).ok().text();
    list.lines().skip(1).map(|line| line.split_once(',').unwrap().1.to_owned()).collect()
}

#[test]
fn the_selection_agrees_with_a_plain_search() {
    let (dir, mut lists) = (Dir::new(), 0);
    let square = (vec!["######".to_owned(); 6], "l");
    for (rows, tiles) in
        [square].into_iter().chain((0..40).map(|seed| random_board(&mut Rng::new(seed))))
    {
        dir.write("r.txt", rows.join("\n") + "\n");
        for filter in ["", "--unique", "--fault-free", "--unique --fault-free"] {
            let expected =
                passing(&all(&rows, tiles), filter.contains("unique"), filter.contains("fault"));
            let arguments = format!("--region r.txt --tiles {tiles} {filter} --format csv");
            if expected.is_empty() {
                dir.run(&format!("gallery --tilings --list {arguments}")).ends(1, &[]);
                continue;
            }
            let expected: Vec<String> = expected.iter().map(usize::to_string).collect();
            assert_eq!(listed(&dir, &arguments), expected, "{rows:?} {arguments}");
            let sample =
                listed(&dir, &format!("{arguments} --sample {}", expected.len().div_ceil(2)));
            assert!(
                sample.len() == expected.len().div_ceil(2)
                    && sample.iter().all(|number| expected.contains(number))
            );
            lists += 1;
        }
    }
    assert!(lists > 40, "{lists}");
}

#[test]
fn each_file_is_what_render_gives_for_its_number() {
    let dir = Dir::new();
    dir.run("gallery --board 3x6 --tilings --style rounded -o g --archive a.zip")
        .ends(0, &["wrote 8 pictures"]);
    let files = dir.files("g");
    assert!(unzip(&dir.read("a.zip")) == files && files.len() == 10);
    for number in 1..=8 {
        dir.run(&format!("render --board 3x6 --tiling {number} --style rounded -o a.png")).ok();
        assert!(dir.read("a.png") == files[&format!("tiling-{number}.png")]);
    }
    for shard in 1..=3 {
        dir.run(&format!("gallery --board 3x6 --tilings --style rounded --shard {shard}/3 -o s"))
            .ok();
    }
    assert!(dir.files("s") == files);
}

#[test]
fn a_sample_of_very_many_passes_its_filters() {
    let dir = Dir::new();
    let numbers = listed(&dir, "--board 12x12 --fault-free --unique --sample 5 --seed 1");
    assert_eq!(numbers.len(), 5);
    for number in &numbers {
        let matrix = crate::other_tiles::parse(
            &dir.run(&format!("tile --board 12x12 --tiling {number}")).ok().text(),
        );
        let tiling = matrix
            .into_iter()
            .map(|row| row.into_iter().map(|number| number as i64).collect())
            .collect();
        assert!(crate::common::all_tilings::is_fault_free(&tiling));
    }
    assert_ne!(numbers, listed(&dir, "--board 12x12 --fault-free --unique --sample 5 --seed 2"));
}

#[test]
fn another_gallery_is_refused_and_overwriting_removes_only_its_own_files() {
    let dir = Dir::new();
    for format in ["png", "csv"] {
        let line = format!("gallery --board 6x6 --tilings --format {format} -o {format}");
        dir.run(&format!("{line} --fault-free")).ok();
        dir.run(&format!("{line} --fault-free")).ends(0, &["wrote 0", "kept 2"]);
        // It has our name and our signature, but the gallery does not have it.
        let command = if format == "png" { "render" } else { "tile" };
        dir.run(&format!("{command} --board 6x6 --tiling 7 -o {format}/tiling-007.{format}")).ok();
        let other = format!("gallery -k 1 --format {format} -o {format}");
        dir.run(&other).ends(2, &["other settings", "tilings is `true` there"]);
        dir.run(&format!("{other} --overwrite")).ok();
        let left: Vec<String> =
            dir.names(format).into_iter().filter(|name| name.starts_with("tiling")).collect();
        assert_eq!(left, [format!("tiling-007.{format}")]);
    }
}

#[test]
fn a_sheet_has_the_tilings_in_order_with_their_numbers() {
    let dir = Dir::new();
    for format in ["svg", "png"] {
        dir.run(&format!(
            "gallery --board 3x6 --tilings --cell 20 --board-captions --sheet a.{format}"
        ))
        .ok();
    }
    let (svg, pixels) = (dir.text("a.svg"), Pixels::png(&dir.read("a.png")));
    let (grids, tilings): (Vec<Grid>, _) = (boards(&svg), all(&vec!["######".to_owned(); 3], "l"));
    assert_eq!(grids.len(), 8);
    for (index, (grid, tiling)) in grids.into_iter().zip(tilings).enumerate() {
        let matrix = tiling
            .into_iter()
            .map(|row| row.into_iter().map(|number| number as u64).collect())
            .collect();
        pixels.assert_shows(&matrix, grid, false, "a sheet");
        assert!(svg.contains(&format!(">tiling {}<", index + 1)));
    }
}

#[test]
fn what_cannot_be_listed_is_refused() {
    let dir = Dir::new();
    for (line, status, phrase) in [
        ("--board 12x12 --tilings", 2, "--sample"),
        ("--board 9x9 --tilings --sheet a.png", 2, "--sample"),
        ("--board 6x6 --tilings --sample 163", 2, "162 tilings"),
        ("--board 6x6 --tilings --rows 1", 2, "choose among defects"),
        ("-k 2 --fault-free", 2, "--tilings"),
        ("-k 2 --tiles i", 2, "--tilings"),
        ("--board aztec:2", 2, "--tilings"),
        ("--board 3x2000 --tilings --sample 2", 2, "302 digits"),
        ("--board 3x5 --tilings", 1, "no tiling"),
        ("--board 3x6 --tilings --fault-free", 1, "each of the board's 8 tilings"),
    ] {
        dir.run(&format!("gallery {line} -o g")).ends(status, &[phrase]);
    }
    assert!(dir.names("").is_empty());
}
