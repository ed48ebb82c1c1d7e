//! Galleries: their pictures, selections, shards and resuming.

use std::collections::HashSet;
use std::fs;
use std::sync::{Arc, Mutex};

use image::ImageFormat;
use triomino::{Control, ErrorKind, Format, Gallery};

use crate::common::command::TRIOMINO;
use crate::common::photos::{encoded, landscape, still_life};
use crate::common::{Dir, Grid, Pixels, split, textbook};
use crate::{bytes, options, picture};

/// The paths and defects that `--list` prints.
pub fn listed(dir: &Dir, arguments: &str) -> Vec<(String, (u32, u32))> {
    let csv = dir.run(&format!("gallery {arguments} --list")).ok().text();
    let entry = |line: &str| {
        let fields: Vec<&str> = line.split(',').collect();
        (fields[0].to_owned(), (fields[1].parse().unwrap(), fields[2].parse().unwrap()))
    };
    csv.strip_prefix("path,row,col\n").unwrap().lines().map(entry).collect()
}

#[test]
fn every_picture_at_k4_equals_what_render_gives() {
    for (format, words) in [
        (Format::Png, "cell=8 border=1 margin=0"),
        (
            Format::Png,
            "cell=9 border=2 scheme=nested outlines outline-shape=supertile defect-mark=empty",
        ),
        (Format::Png, "cell=6 scheme=distance crop=2,3,12,9 locate facts"),
        (Format::Png, "layout=full paper=100x60px scheme=shuffle"),
        (Format::Svg, "scheme=level"),
        (Format::Pdf, "labels=number"),
    ] {
        let dir = Dir::new();
        assert_eq!(
            Gallery::new(4, &options(words)).format(format).save(dir.path("")).unwrap().written,
            256
        );
        assert_eq!(dir.names("").len(), if format == Format::Pdf { 514 } else { 258 });
        for (row, col) in (0..256).map(|index| (index / 16, index % 16)) {
            assert!(
                dir.read(&format!("r{row:02}-c{col:02}.{format}"))
                    == bytes(&picture(4, (row, col), words), format),
                "{words}: {row},{col}"
            );
        }
    }
}

#[test]
fn blocks_and_bands_shared_between_larger_boards_are_right() {
    for scheme in crate::common::SCHEMES {
        let (dir, words) = (Dir::new(), format!("cell=4 border=1 scheme={scheme} seed=3"));
        Gallery::new(7, &options(&words)).sample(24).save(dir.path("")).unwrap();
        for (path, defect) in listed(&dir, "-k 7 --sample 24 --seed 3") {
            assert!(
                dir.read(&path) == bytes(&picture(7, defect, &words), Format::Png),
                "{words}: {path}"
            );
        }
    }
}

#[test]
fn bands_shared_between_styled_boards_are_right() {
    let styles = ["rounded", "relief", "stripes", "hatch", "line", "halftone"];
    let styled = styles.map(|style| format!("style={style}"));
    let dressed = [
        "style=rounded scheme=distance background=transparent",
        "style=rounded scheme=shuffle outlines locate",
        "style=relief facts labels=level",
        "spacing=10% scheme=nested grid",
        "graded",
    ];
    for more in styled.iter().map(String::as_str).chain(dressed) {
        let (dir, words) = (Dir::new(), format!("cell=24 seed=3 {more}"));
        Gallery::new(4, &options(&words)).sample(24).save(dir.path("")).unwrap();
        for (path, defect) in listed(&dir, "-k 4 --sample 24 --seed 3") {
            assert!(
                dir.read(&path) == bytes(&picture(4, defect, &words), Format::Png),
                "{words}: {path}"
            );
        }
    }
}

#[test]
fn passages_shared_between_pdfs_are_right() {
    let dir = Dir::new();
    dir.run("gallery -k 5 --rows 3-4 --format pdf -o g --threads 1").ok();
    for (path, defect) in listed(&dir, "-k 5 --rows 3-4 --format pdf") {
        assert!(
            dir.read(&format!("g/{path}")) == bytes(&picture(5, defect, ""), Format::Pdf),
            "{path}"
        );
    }
}

#[test]
fn logos_that_are_encoded_once_are_right_in_every_picture() {
    let dir = Dir::new();
    dir.write("a.png", encoded(&landscape(48, 48), ImageFormat::Png));
    dir.write("b.png", encoded(&still_life(48, 48), ImageFormat::Png));
    for format in ["png", "svg", "pdf"] {
        let design = format!("-k 1 --width 300 --logo a.png --logo b.png --format {format}");
        dir.run(&format!("gallery {design} -o {format} --threads 1")).ok();
        for (path, (row, col)) in listed(&dir, &design) {
            let alone = dir.run(&format!("render {design} --defect {row},{col} -o -")).ok().stdout;
            assert!(dir.read(&format!("{format}/{path}")) == alone, "{path}");
        }
    }
}

#[test]
fn unique_keeps_one_board_of_each_symmetry_class() {
    for (k, count) in [(0, 1), (1, 1), (2, 3), (4, 36)] {
        let (kept, last) = (listed(&Dir::new(), &format!("-k {k} --unique")), (1 << k) - 1);
        let images = |&(_, (row, col)): &(String, (u32, u32))| {
            [row, last - row].into_iter().flat_map(move |row| {
                [col, last - col].into_iter().flat_map(move |col| [(row, col), (col, row)])
            })
        };
        assert_eq!(
            (kept.len(), kept.iter().flat_map(images).collect::<HashSet<_>>().len()),
            (count, 1 << (2 * k))
        );
    }
}

#[test]
fn ranges_and_samples_select_from_boards_of_any_size() {
    let dir = Dir::new();
    let defects = |arguments: &str| {
        listed(&dir, arguments).into_iter().map(|entry| entry.1).collect::<Vec<_>>()
    };
    assert_eq!(
        listed(&dir, "-k 7 --rows 5 --cols 12-13 --one-based -o g"),
        [("g/r005/r005-c012.png".into(), (5, 12)), ("g/r005/r005-c013.png".into(), (5, 13))]
    );
    for (rows, cols) in [(0..=9, 3..=5), (4..=6, 2..=12), (1..=3, 7..=7)] {
        let expected: Vec<_> = defects("-k 4 --unique")
            .into_iter()
            .filter(|(row, col)| rows.contains(row) && cols.contains(col))
            .collect();
        assert_eq!(
            defects(&format!(
                "-k 4 --unique --rows {}-{} --cols {}-{}",
                rows.start(),
                rows.end(),
                cols.start(),
                cols.end()
            )),
            expected
        );
    }
    let huge = "-k 31 --crop 0,0,8,8 --sample 50 --seed";
    let sample = defects(&format!("{huge} 1"));
    assert!(sample.len() == 50 && sample.is_sorted_by(|a, b| a < b) && sample[49].0 > 1 << 30);
    assert!(sample == defects(&format!("{huge} 1")) && sample != defects(&format!("{huge} 2")));
    dir.run(&format!("gallery {huge} 1 -o g")).ends(0, &["wrote 50 pictures"]);
    dir.run(&format!("gallery {huge} 1 -o g")).ends(0, &["wrote 0 pictures", "kept 50"]);
    assert!(dir.read("g/manifest.json").len() < 1000);
}

#[test]
fn a_folders_name_stays_text_in_the_list() {
    let list = Dir::new().run("gallery -k 0 --list -o '=a,\"b'").ok().text();
    assert_eq!(list, "path,row,col\n\"./=a,\"\"b/r0-c0.png\",0,0\n");
}

#[test]
fn the_sheet_has_each_board_at_its_defects_position() {
    let dir = Dir::new();
    dir.run("gallery -k 2 --cell 10 --margin 0 --border 0 --sheet a.png").ok();
    let pixels = Pixels::png(&dir.read("a.png"));
    assert_eq!((pixels.size(), dir.names("").len()), ((175, 175), 1));
    for (row, col) in (0..16).map(|index| (index / 4, index % 4)) {
        pixels.assert_shows(
            &textbook(2, (row, col)),
            Grid { x: f64::from(45 * col), y: f64::from(45 * row), cell: 10.0 },
            false,
            "sheet",
        );
    }
    dir.run("gallery -k 2 --unique --paper a5 --title Boards --sheet a.pdf -o g").ok();
    assert_eq!(
        (Pixels::pdf(&dir.read("a.pdf"), 1.0)[0].size(), dir.names("g").len()),
        ((419, 595), 5)
    );
}

#[test]
fn shards_at_once_or_apart_give_the_unsharded_gallery() {
    let (dir, line) = (Dir::new(), "gallery -k 7 --cell 1 --rows 60-63");
    dir.run(&format!("{line} --threads 7 -o whole")).ok();
    dir.run("gallery -k 7 --cell 2 --rows 61 -o together").ok();
    let start = |shard| {
        dir.command(TRIOMINO, &split(&format!("{line} --overwrite --shard {shard}/5 -o together")))
            .spawn()
            .unwrap()
    };
    (1..=5)
        .map(start)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|child| assert!(child.wait_with_output().unwrap().status.success()));
    assert!(dir.files("together") == dir.files("whole"));
    let mut merged = dir.files("whole");
    merged.clear();
    for shard in 1..=3 {
        dir.run(&format!("{line} --threads 1 --shard {shard}/3 -o part{shard}")).ok();
        let part = dir.files(&format!("part{shard}"));
        assert!((172..=173).contains(&part.len()));
        part.into_iter().for_each(|(name, content)| {
            assert!(*merged.entry(name).or_insert(content.clone()) == content)
        });
    }
    assert!(merged == dir.files("whole"));
    dir.run("gallery -k 0 --shard 1/3 -o empty").ends(0, &["wrote 0 pictures"]);
}

#[test]
fn after_a_kill_the_same_command_finishes_the_rest() {
    let (dir, line) = (Dir::new(), "gallery -k 5 --cell 6 --scheme shuffle");
    dir.run(&format!("{line} -o whole")).ok();
    let mut child =
        dir.command(TRIOMINO, &split(&format!("{line} --threads 1 -o killed"))).spawn().unwrap();
    while !dir.path("killed/r01-c00.png").exists() {
        assert!(child.try_wait().unwrap().is_none());
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let (whole, part) = (dir.files("whole"), dir.files("killed"));
    assert!(
        part.len() < whole.len()
            && part
                .iter()
                .all(|(name, content)| name.ends_with(".part") || whole[name] == *content)
    );

    // What a kill leaves where files cannot be made without a name, and what a power cut leaves.
    let (ours, other_shards) =
        ("killed/.triomino-AbCdEfGhr00-c07.part", "killed/.triomino-AbCdEfGhr31-c07.part");
    [ours, other_shards, "killed/r00-c03.png"].iter().for_each(|name| dir.write(name, ""));
    let first_written =
        || fs::metadata(dir.path("killed/r00-c00.png")).unwrap().modified().unwrap();
    let before = first_written();
    dir.run(&format!("{line} --shard 1/2 -o killed")).ends(0, &["kept"]);
    assert!(!dir.path(ours).exists() && dir.path(other_shards).exists());
    dir.run(&format!("{line} -o killed")).ok();
    assert!(dir.files("killed") == whole && first_written() == before);
}

#[test]
#[cfg(unix)]
fn after_a_failing_write_the_same_command_finishes_the_rest() {
    let (dir, line) = (Dir::new(), "gallery -k 2 --cell 700 --scheme shuffle --format svg --flat");
    dir.run(&format!("{line} -o whole")).ok();
    dir.run(&format!("{line} --shard 1/4 -o full")).ok();
    dir.shell(&format!("trap '' XFSZ; ulimit -f 1; exec \"$TRIOMINO\" {line} -o full"))
        .ends(1, &["cannot write full/r", "the same command"]);
    assert_eq!(dir.names("full").len(), 6);
    dir.run(&format!("{line} -o full")).ends(0, &["wrote 12 pictures", "kept 4"]);
    assert!(dir.files("full") == dir.files("whole"));
}

#[test]
fn other_settings_are_refused_and_others_files_never_touched() {
    let dir = Dir::new();
    dir.run("gallery -k 2 --cell 4 --rows 0-2 -o g").ok();
    let foreign =
        ["g/notes.txt", "g/r9-c9.png", "g/r0-c0.png.bak", "g/r0/r0-c0.png", "g/r3-c3.png"];
    foreign.iter().for_each(|name| dir.write(name, "mine"));
    let before = dir.files("g");
    dir.run("gallery -k 2 --cell 5 --rows 0-2 --scheme level -o g")
        .ends(2, &["cell is `4px` there and `5px` here", "scheme is not set there", "--overwrite"]);
    dir.run("gallery -k 2 --overwrite -o g").ends(2, &["r3-c3.png is in the way"]);
    assert!(dir.files("g") == before);
    dir.run("gallery -k 1 --format svg --overwrite -o g").ok();
    assert!(
        foreign.iter().all(|name| dir.text(name) == "mine")
            && dir.names("g").len() == foreign.len() + 6
    );

    dir.write("g/index.html", "mine");
    dir.run("gallery -k 1 --format svg -o g")
        .ends(0, &["index.html is not the page that triomino wrote"]);
    assert_eq!(dir.text("g/index.html"), "mine");
    for name in ["index.html", "manifest.json", "r0-c1.png"] {
        let dir = Dir::new();
        dir.write(&format!("g/{name}"), "{}");
        dir.run("gallery -k 1 --overwrite -o g").ends(2, &[name, "another folder"]);
        assert_eq!(dir.files("g"), [(name.to_owned(), b"{}".to_vec())].into());
    }
}

#[test]
fn a_dry_run_estimates_and_a_run_that_cannot_fit_is_refused() {
    let dir = Dir::new();
    let report = dir.run("gallery -k 4 --dry-run -o g").ok().text();
    assert!(report.contains("256 to write") && !dir.path("g").exists());
    let estimate: f64 =
        report.split("about ").nth(1).unwrap().split(" kB").next().unwrap().parse().unwrap();
    let actual = Gallery::new(4, &options("")).save(dir.path("g")).unwrap().bytes as f64 / 1000.0;
    assert!((estimate / actual - 1.0).abs() < 0.15, "{estimate} for {actual}");
    // Over 400 TB.
    dir.run("gallery -k 12 --crop 0,0,1024,1024 --format svg --flat -o huge")
        .ends(2, &["need about", "free"]);
    assert!(!dir.path("huge").exists());
}

#[test]
fn progress_is_reported_and_a_run_can_be_canceled() {
    let (dir, seen, control) =
        (Dir::new(), Arc::new(Mutex::new(Vec::new())), Control::new().threads(1));
    let (log, remote) = (seen.clone(), control.clone());
    let control = control.on_progress(move |done, total| {
        log.lock().unwrap().push((done, total));
        if done == 3 {
            remote.cancel();
        }
    });
    let error = Gallery::new(2, &options("")).control(control).save(dir.path("")).unwrap_err();
    assert_eq!(
        (error.kind(), &seen.lock().unwrap()[..], dir.names("").len()),
        (ErrorKind::Canceled, &[(1, 16), (2, 16), (3, 16)][..], 5)
    );
}

#[test]
fn a_file_of_the_users_under_a_pictures_name_is_never_removed() {
    for format in ["png", "svg", "pdf"] {
        let dir = Dir::new();
        // Over 128 kB each, so that their two ends do not meet.
        let large = "-k 8 --sample 2 --scheme shuffle --cell 24 --title Söhne";
        dir.run(&format!("gallery {large} --format {format} -o g")).ok();
        dir.run(&format!("gallery -k 2 --overwrite --shard 1/2 --format {format} -o g")).ok();
        let files_a_board = if format == "pdf" { 2 } else { 1 };
        assert_eq!(dir.files("g").len(), 2 + 8 * files_a_board, "{format}");
        let mine = format!("g/r3-c3.{format}");
        dir.write(&mine, "mine");
        dir.run(&format!("gallery -k 2 --cell 9 --overwrite --format {format} -o g"))
            .ends(2, &["is in the way"]);
        dir.run(&format!("gallery -k 1 --overwrite --format {format} -o g")).ok();
        assert_eq!(
            (dir.text(&mine).as_str(), dir.files("g").len()),
            ("mine", 3 + 4 * files_a_board)
        );
    }
}

#[test]
fn resuming_keeps_an_edited_page_and_minds_the_release_but_not_the_fonts_folder() {
    let dir = Dir::new();
    ["own.ttf", "house/own.ttf"].iter().for_each(|name| dir.write(name, notosans::ITALIC_TTF));
    dir.run("gallery -k 1 --font house/own.ttf --title A -o g").ok();
    let made = dir.files("g");
    assert!(!made.values().any(|bytes| String::from_utf8_lossy(bytes).contains("house/")));
    dir.write("g/index.html", dir.text("g/index.html") + "<p>Edited");
    let line = "gallery -k 1 --font ./own.ttf --title A -o g";
    dir.run(&format!("{line} --facts=false --overwrite")).ends(0, &["kept 4"]);
    assert!(dir.text("g/index.html").ends_with("Edited"));

    let manifest = dir.text("g/manifest.json").replace(env!("CARGO_PKG_VERSION"), "0.0.1");
    dir.write("g/manifest.json", manifest);
    dir.run(line).ends(0, &["release `0.0.1` began", "kept 4"]);
    dir.run(&format!("{line} --overwrite")).ends(0, &["wrote 4 pictures"]);
    assert!(dir.files("g") == made);
}
