//! Galleries as one archive, and as matrices.

use triomino::{Control, ErrorKind, Gallery, MatrixFormat, Shard};

use crate::common::zip::unzip;
use crate::common::{Dir, textbook, tilings};
use crate::options;

#[test]
fn an_archive_has_the_files_of_the_folder_and_the_same_bytes_on_any_threads() {
    for line in [
        "-k 3 --cell 8 --border 1",
        "-k 7 --cell 1 --rows 3-4 --cols 1-20 --one-based",
        "-k 2 --format pdf --unique",
        "--board 5x5 --format json",
    ] {
        let dir = Dir::new();
        dir.run(&format!("gallery {line} -o g --archive one.zip --threads 1"))
            .ends(0, &["one.zip"]);
        dir.run(&format!("gallery {line} --archive five.zip --threads 5")).ok();
        let streamed = dir.run(&format!("gallery {line} --archive -")).ok().stdout;
        assert!(unzip(&streamed) == dir.files("g"), "{line}");
        assert!(dir.read("one.zip") == streamed && dir.read("five.zip") == streamed, "{line}");
    }
}

#[test]
fn each_shard_writes_an_archive_of_its_own() {
    let dir = Dir::new();
    let gallery = Gallery::new(1, &options("cell=4"));
    gallery.save(dir.path("g")).unwrap();
    let mut merged = std::collections::BTreeMap::new();
    // One of five shards has no board.
    for index in 1..=5 {
        let shard = gallery.clone().shard(Shard::new(index, 5).unwrap());
        let summary = shard.save_archive(dir.path("k.1.zip")).unwrap();
        let archive = dir.read(&format!("k.1.{index}-of-5.zip"));
        let files = unzip(&archive);
        assert_eq!(
            (summary.written + 2, summary.bytes),
            (files.len() as u64, archive.len() as u64)
        );
        merged.extend(files);
    }
    assert!(merged == dir.files("g"));
    dir.run("gallery -k 1 --shard 1/1 --archive A.ZIP").ends(0, &["A.1-of-1.ZIP"]);
}

#[test]
fn an_archive_is_whole_or_not_there_and_an_old_one_stays() {
    let dir = Dir::new();
    dir.write("a.zip", "old");
    let canceled_at_the_third = || {
        let control = Control::new().threads(2);
        let remote = control.clone();
        let control = control.on_progress(move |done, _| {
            if done == 3 {
                remote.cancel();
            }
        });
        Gallery::new(3, &options("cell=4")).control(control)
    };
    let error = canceled_at_the_third().save_archive(dir.path("a.zip")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Canceled);
    #[cfg(unix)]
    {
        let script = "trap '' XFSZ; ulimit -f 8; exec \"$TRIOMINO\" gallery -k 3 --archive a.zip";
        assert_eq!(dir.shell(script).ends(1, &["cannot write a.zip"]).stderr.lines().count(), 1);
    }
    assert_eq!(dir.files(""), [("a.zip".to_owned(), b"old".to_vec())].into());

    // A stream cannot be taken back, so it must lack the record that ends an archive.
    let mut stream = Vec::new();
    canceled_at_the_third().write_archive(&mut stream).unwrap_err();
    assert!(stream.starts_with(b"PK") && !stream[stream.len() - 22..].starts_with(b"PK\x05\x06"));
}

#[test]
fn what_an_archive_cannot_be_is_refused_and_an_output_named_like_one_is_one() {
    let dir = Dir::new();
    dir.write("t.zip", "cell = 4");
    for (line, phrase) in [
        ("-k 1 --archive a.tar", "does not end in .zip"),
        ("-k 1 --archive a.zip --list", "cannot be used with"),
        ("-k 1 --archive a.zip -o a.zip", "both name an archive"),
        ("-k 1 --archive t.zip --template ./t.zip", "would replace it"),
        ("-k 11 --archive a.zip", "--shard I/4"),
        ("-k 11 --archive a.zip -o g", "1,048,576"),
    ] {
        dir.run(&format!("gallery {line}")).ends(2, &[phrase]);
    }
    assert!(dir.run("gallery -k 2 --archive a.zip --dry-run").ok().text().contains("16 to write"));
    assert_eq!(dir.names(""), ["t.zip"]);
    dir.run("gallery -k 1 -o g.zip").ok();
    dir.run("gallery -k 1 --archive h.zip").ok();
    assert_eq!(dir.read("g.zip"), dir.read("h.zip"));
    // A gallery that lies in a folder of such a name is still finished there.
    dir.run("gallery -k 1 -o folder.zip/ --shard 1/2").ok();
    dir.run("gallery -k 1 -o folder.zip").ends(0, &["kept 2"]);
    assert_eq!(dir.names("folder.zip").len(), 6);
}

#[test]
fn matrices_are_those_of_the_textbook_and_of_tile() {
    let dir = Dir::new();
    Gallery::new(2, &options("")).matrices(MatrixFormat::Csv).save(dir.path("csv")).unwrap();
    assert_eq!(dir.names("csv").len(), 17);
    for (row, col) in (0..16).map(|index| (index / 4, index % 4)) {
        let expected = tilings::join(&textbook(2, (row, col)), ",", |number| number.to_string());
        assert_eq!(dir.text(&format!("csv/r{row}-c{col}.csv")).trim_end(), expected.trim_end());
    }
    for (format, extension) in [("text", "txt"), ("json", "json")] {
        let common = format!("--board 4x7 --seed 5 --one-based --crop 2,2,3,4 --format {format}");
        dir.run(&format!("gallery {common} --cell 9 -o {format}"))
            .ends(0, &["--cell has no effect"]);
        let expected = dir.run(&format!("tile {common} --defect 3,7")).ok().stdout;
        assert_eq!(dir.read(&format!("{format}/r3-c7.{extension}")), expected);
        dir.run(&format!("gallery {common} -o {format}")).ends(0, &["kept 28"]);
    }
    dir.run("gallery -k 15 --sample 1 --format csv -o big").ends(2, &["--crop"]);
    assert!(!dir.path("big").exists());
}

#[test]
fn a_matrix_is_ours_only_if_it_is_what_its_manifest_would_write() {
    let (dir, line) = (Dir::new(), "gallery -k 2 --format csv -o g");
    dir.write("g/index.html", "mine");
    assert!(!dir.run(line).ok().stderr.contains("warning"));
    let whole = dir.files("g");
    let matrix = dir.text("g/r1-c1.csv");
    let first_line = &matrix[..=matrix.find('\n').unwrap()];
    for torn in ["", first_line, &format!("{first_line}\0\0\0")] {
        dir.write("g/r1-c1.csv", torn);
        dir.run(line).ends(0, &["wrote 1 file"]);
        assert!(dir.files("g") == whole);
    }

    let edited = [("g/r3-c3.csv", matrix.clone()), ("g/r3-c2.csv", dir.text("g/r3-c2.csv") + "\n")];
    edited.iter().for_each(|(name, text)| dir.write(name, text));
    dir.run(line).ends(0, &["kept 16"]);
    dir.run(&format!("{line} --crop 0,0,2,2 --overwrite")).ends(2, &["is in the way"]);
    dir.run("gallery -k 1 --format text --overwrite -o g").ok();
    assert!(edited.iter().all(|(name, text)| dir.text(name) == *text));
    assert_eq!(dir.names("g").len(), 4 + 2 + edited.len());
}
