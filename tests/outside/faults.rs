//! File systems that fail late, played by a small C library.
#![cfg(target_os = "linux")]

use crate::common::Dir;
use crate::common::command::Run;

fn on_share(dir: &Dir, quota: u32, line: &str) -> Run {
    dir.write("faults.c", include_str!("faults.c"));
    dir.tool("cc -shared -fPIC -o faults.so faults.c");
    dir.shell(&format!(
        "mkdir -p share; cd share; QUOTA_BYTES={quota} LD_PRELOAD=../faults.so \"$TRIOMINO\" {line}"
    ))
}

#[test]
fn an_error_on_closing_fails_the_run_and_keeps_no_such_file() {
    let dir = Dir::new();
    dir.write("share/old.png", "old");
    for line in ["render -k 3 -o new.png", "render -k 3 -o old.png", "tile -k 5 -o new.csv"] {
        on_share(&dir, 100, line).ends(1, &["cannot write", "quota"]);
        assert_eq!(dir.files("share"), [("old.png".to_owned(), b"old".to_vec())].into());
    }
    on_share(&dir, 100, "tile -k 5 > ../redirected").ends(1, &["standard output", "quota"]);
    on_share(&dir, 80_000, "gallery -k 6 --rows 0 --format svg --flat -o g").ends(1, &["quota"]);
    assert_eq!(dir.names("share/g"), ["index.html", "manifest.json"]);
}

#[test]
fn a_file_is_replaced_where_permissions_cannot_be_set_and_nothing_syncs() {
    let dir = Dir::new();
    dir.write("share/old.png", "old");
    on_share(&dir, u32::MAX, "render -k 3 -o old.png").ok();
    let failing =
        "SYNC_FAILS=1 LD_PRELOAD=./faults.so \"$TRIOMINO\" tile -k 1 --format csv -o share/old.png";
    dir.shell(failing).ends(1, &["cannot write"]);
    assert!(dir.read("share/old.png").starts_with(b"\x89PNG"));
}
