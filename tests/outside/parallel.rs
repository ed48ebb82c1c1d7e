//! Shards under GNU parallel, with the command that the manual gives.

use crate::common::Dir;

#[test]
fn gnu_parallel_makes_the_unsharded_gallery() {
    let dir = Dir::new();
    assert!(dir.tool("parallel --version").text().starts_with("GNU parallel"));
    dir.run("gallery -k 5 --cell 4 -o whole").ok();
    let manual = include_str!("../../docs/galleries.md");
    let commands: Vec<_> = manual.lines().filter(|line| line.starts_with("parallel ")).collect();
    assert_eq!(commands.len(), 1);
    let command = commands[0].replace("triomino", "--halt now,fail=1 -j 4 \"$TRIOMINO\"");
    dir.shell(&format!("HOME=. {command}")).ok();
    assert!(dir.files("gallery") == dir.files("whole"));
    dir.shell("HOME=. parallel \"$TRIOMINO\" gallery -k 5 --cell 4 --shard {}/3 -o part{} ::: 1 2 3 && mkdir merged && cp -R part*/. merged").ok();
    assert!(dir.files("merged") == dir.files("whole"));
}
