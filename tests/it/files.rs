//! Failing writes, pipes, links, devices and Ctrl-C.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::Read;
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;

use crate::common::command::TRIOMINO;
use crate::common::{Dir, split};

/// A command for each format, and its extension. Each writes well over a kilobyte.
const WRITERS: [(&str, &str); 11] = [
    ("render -k 6 --scheme shuffle", "png"),
    ("render -k 6 --scheme shuffle --rgb", "png"),
    ("render -k 6", "svg"),
    ("render -k 6", "pdf"),
    ("render -k 5", "tex"),
    ("render -k 5", "tif"),
    ("steps -k 3", "gif"),
    ("steps -k 3", "apng"),
    ("tile -k 6", "txt"),
    ("tile -k 6", "csv"),
    ("tile -k 6", "json"),
];

#[test]
fn a_failed_write_exits_1_and_leaves_the_old_file() {
    for (command, format) in WRITERS {
        let dir = Dir::new();
        dir.write(&format!("a.{format}"), "old");
        // Past this size, writing fails as it does on a full disk.
        dir.shell(&format!(
            "trap '' XFSZ; ulimit -f 1; exec \"$TRIOMINO\" {command} -o a.{format}"
        ))
        .ends(1, &["cannot write a.", "free some space"]);
        assert_eq!(dir.files(""), [(format!("a.{format}"), b"old".to_vec())].into());
        dir.run(&format!("{command} --format {format} -o /dev/full")).ends(1, &["No space left"]);
        dir.shell(&format!("\"$TRIOMINO\" {command} --format {format} -o - >/dev/full"))
            .ends(1, &["standard output", "No space left"]);
        dir.run(&format!("{command} -o gone/a.{format}"))
            .ends(1, &["cannot write gone/a.", "create its folder"]);
    }
}

#[test]
fn a_read_only_folder_or_file_is_refused() {
    let dir = Dir::new();
    let set_mode = |name: &str, mode| {
        fs::set_permissions(dir.path(name), fs::Permissions::from_mode(mode)).unwrap()
    };
    dir.write("locked/keep", "");
    dir.write("open/a.png", "old");
    fs::copy(TRIOMINO, dir.path("triomino")).unwrap();
    [("", 0o755), ("locked", 0o555), ("open", 0o777), ("open/a.png", 0o444)]
        .into_iter()
        .for_each(|(name, mode)| set_mode(name, mode));
    let lines = WRITERS.map(|(command, format)| format!("{command} -o locked/a.{format}"));
    for line in lines
        .iter()
        .map(String::as_str)
        .chain(["render -k 2 -o open/a.png", "gallery -k 1 -o locked"])
    {
        // The copy may still be open in a child that another test forked a moment ago.
        let mut command = dir.command(
            "sh",
            &[
                "-c".into(),
                format!(
                    "while ! ./triomino -V; do :; done >/dev/null 2>&1; exec ./triomino {line}"
                ),
            ],
        );
        if fs::metadata(dir.path("open")).unwrap().uid() == 0 {
            // Root may write anywhere.
            command.uid(65534).gid(65534);
        }
        let output = command.output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && message.contains("a place that you may write to"),
            "{line}: {message}"
        );
    }
    assert_eq!(
        (dir.names("locked"), dir.text("open/a.png")),
        (vec!["keep".to_owned()], "old".to_owned())
    );
    set_mode("locked", 0o755);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let dir = Dir::new();
    let lines = WRITERS.map(|(command, format)| format!("{command} --format {format} -o -"));
    for line in lines.iter().map(String::as_str).chain([
        "gallery -k 12 --list",
        "palettes",
        "templates",
        "man",
        "completions bash",
    ]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = dir.command(TRIOMINO, &split(line)).stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()),
            (Some(0), ""),
            "{line}"
        );
    }
}

#[test]
fn links_and_devices_are_written_through() {
    for (command, format) in WRITERS {
        let dir = Dir::new();
        let line = |path: &str| format!("{command} --format {format} -o {path}");
        let expected = dir.run(&line("-")).ok().stdout;
        dir.write("real/old", "old");
        for (link, target) in [("to-old", "real/old"), ("to-new", "real/new")] {
            symlink(target, dir.path(link)).unwrap();
            dir.run(&line(link)).ok();
            assert!(dir.path(link).is_symlink() && dir.read(target) == expected);
        }
        dir.tool("mkfifo pipe");
        let mut writer = dir.command(TRIOMINO, &split(&line("pipe"))).spawn().unwrap();
        let mut received = Vec::new();
        fs::File::open(dir.path("pipe")).unwrap().read_to_end(&mut received).unwrap();
        assert!(
            writer.wait().unwrap().success()
                && received == expected
                && fs::metadata(dir.path("pipe")).unwrap().file_type().is_fifo()
        );
        dir.shell(&format!("printf start >log; \"$TRIOMINO\" {} >>log", line("/dev/stdout"))).ok();
        assert!(dir.read("log") == [b"start", &expected[..]].concat());
    }
}

#[test]
fn new_files_get_ordinary_permissions_and_old_ones_keep_theirs() {
    let dir = Dir::new();
    dir.shell("umask 022; touch old.png; chmod 640 old.png; for name in old new; do \"$TRIOMINO\" render -k 1 -o $name.png; done; \"$TRIOMINO\" gallery -k 0 -o g").ok();
    let mode = |name| fs::metadata(dir.path(name)).unwrap().mode() & 0o777;
    assert_eq!(["old.png", "new.png", "g/r0-c0.png"].map(mode), [0o640, 0o644, 0o644]);
}

#[test]
fn a_signal_leaves_no_partial_file_and_the_old_one() {
    for (signal, line, name) in [
        ("TERM", "render -k 17 --scheme shuffle", "a.png"),
        ("HUP", "render -k 17 --scheme shuffle", "a.png"),
        ("INT", "render -k 8 --labels number --cell 40 --text-as-paths", "a.svg"),
        ("INT", "render -k 12 --cell 5 --rgb --scheme shuffle", "a.png"),
        ("INT", "steps -k 1 --cell 5000", "a.gif"),
    ] {
        let dir = Dir::new();
        dir.write(name, "old");
        // `env` undoes a `nohup` around the tests.
        let line = format!("--default-signal '{TRIOMINO}' {line} -q -o {name}");
        let mut child = dir.command("env", &split(&line)).spawn().unwrap();
        while fs::read_dir(dir.path("")).unwrap().count() < 2 {
            assert!(child.try_wait().unwrap().is_none());
        }
        dir.shell(&format!("kill -{signal} {}", child.id())).ok();
        assert_eq!(child.wait().unwrap().code(), Some(130), "{line}");
        assert_eq!(dir.files(""), [(name.to_owned(), b"old".to_vec())].into());
    }
}

#[test]
fn one_signal_ends_a_blocked_write_but_nohup_is_heeded() {
    let dir = Dir::new();
    dir.tool("mkfifo pipe");
    for (wrapper, signal, status) in [("env", "TERM", Some(130)), ("nohup", "HUP", Some(0))] {
        let line = format!("'{TRIOMINO}' render -k 9 --scheme shuffle --format svg -o pipe");
        let mut child = dir.command(wrapper, &split(&line)).spawn().unwrap();
        let mut pipe = fs::File::open(dir.path("pipe")).unwrap();
        pipe.read_exact(&mut [0]).unwrap();
        dir.shell(&format!("kill -{signal} {}", child.id())).ok();
        if wrapper == "nohup" {
            pipe.read_to_end(&mut Vec::new()).unwrap();
        }
        assert_eq!(child.wait().unwrap().code(), status);
    }
}

/// Starts `line`, and sends it `signal` once a file whose name has `part` lies in `folder`.
fn interrupt(dir: &Dir, line: &str, folder: &str, part: &str, signal: &str) {
    let mut child = dir.command(TRIOMINO, &split(line)).spawn().unwrap();
    let has_begun = || {
        let mut files = fs::read_dir(dir.path(folder)).into_iter().flatten().flatten();
        files.any(|file| file.file_name().to_string_lossy().contains(part))
    };
    while !has_begun() {
        assert!(child.try_wait().unwrap().is_none(), "{line} ended");
    }
    dir.shell(&format!("kill -{signal} {}", child.id())).ok();
    assert!(!child.wait().unwrap().success());
}

#[test]
fn the_next_run_to_a_name_clears_what_a_killed_one_left() {
    let dir = Dir::new();
    interrupt(&dir, "tile -k 14 -o big.csv", "", ".part", "KILL");
    dir.run("tile -k 1 -o other.csv").ok();
    assert_eq!(fs::read_dir(dir.path("")).unwrap().count(), 2);
    dir.run("tile -k 1 -o big.csv").ok();
    assert_eq!(dir.names(""), ["big.csv", "other.csv"]);
    dir.shell("ulimit -f 1; exec \"$TRIOMINO\" tile -k 8 -o limited.csv")
        .ends(1, &["cannot write"]);
    assert_eq!(dir.names(""), ["big.csv", "other.csv"]);
}

#[test]
fn a_run_leaves_the_temporary_file_of_a_live_one_alone() {
    let dir = Dir::new();
    let mut slow = dir.command(TRIOMINO, &split("tile -k 11 -o a.csv")).spawn().unwrap();
    let has_bytes = |file: std::io::Result<fs::DirEntry>| {
        file.unwrap().metadata().is_ok_and(|file| file.len() > 0)
    };
    while !fs::read_dir(dir.path("")).unwrap().any(has_bytes) {
        assert!(slow.try_wait().unwrap().is_none());
    }
    dir.shell(&format!(
        "kill -STOP {0}; \"$TRIOMINO\" tile -k 1 -o a.csv; s=$?; kill -CONT {0}; exit $s",
        slow.id()
    ))
    .ok();
    assert!(slow.wait().unwrap().success());
    assert_eq!(dir.names(""), ["a.csv"]);
}

#[test]
fn frames_replace_only_frames_of_ours() {
    for format in ["png", "svg", "pdf", "eps", "tex", "tif"] {
        let dir = Dir::new();
        let line = format!("animate -k 1 --cell 8 --frames 2 --format {format} -o fr");
        dir.write("fr/notes.txt", "mine");
        dir.run(&line).ok();
        dir.run(&format!("{line} --title Again")).ok();
        dir.write(&format!("fr/frame-0001.{format}"), "mine");
        let before = dir.files("fr");
        dir.run(&line).ends(2, &["frame-0001", "in the way"]);
        assert!(before.len() == 3 && dir.files("fr") == before);
    }
}

#[test]
fn an_interrupted_animation_leaves_the_old_frames_alone() {
    for signal in ["TERM", "KILL"] {
        let dir = Dir::new();
        dir.run("animate -k 2 --frames 4 -o fr").ok();
        let old = dir.files("fr");
        interrupt(
            &dir,
            "animate -k 6 --frames 9000 -o fr",
            "fr/.triomino-frames.part",
            "frame-0001",
            signal,
        );
        let mut now = dir.files("fr");
        now.retain(|name, _| signal == "TERM" || !name.starts_with('.'));
        assert!(now == old, "{:?}", now.keys());
        dir.run("animate -k 1 --frames 4 -o fr").ok();
        assert!(dir.files("fr").keys().eq(old.keys()) && dir.files("fr") != old);
    }
}
