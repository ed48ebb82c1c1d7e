//! Shards under GNU parallel, with the command that the manual gives.

use crate::common::Dir;

#[test]
fn gnu_parallel_makes_the_unsharded_gallery() {
    let dir = Dir::new();
    assert!(dir.tool("parallel --version").text().starts_with("GNU parallel"));
    dir.run("gallery -k 5 --cell 4 -o whole").ok();
    dir.shell("HOME=. parallel --halt now,fail=1 -j 4 \"$TRIOMINO\" gallery -k 5 --cell 4 --threads 1 --shard {}/16 -o shared ::: $(seq 16)").ok();
    assert!(dir.files("shared") == dir.files("whole"));
    dir.shell("HOME=. parallel \"$TRIOMINO\" gallery -k 5 --cell 4 --shard {}/3 -o part{} ::: 1 2 3 && mkdir merged && cp -R part*/. merged").ok();
    assert!(dir.files("merged") == dir.files("whole"));
}
