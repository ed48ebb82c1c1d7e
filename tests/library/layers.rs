//! The source keeps to `docs/architecture.md`: its layers, its one way to the machine, and no flags.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The names of the folders in `src`, or of its files.
fn modules(folders: bool) -> BTreeSet<String> {
    let paths = std::fs::read_dir(src()).unwrap().map(|entry| entry.unwrap().path());
    let names = paths
        .filter(|path| path.is_dir() == folders)
        .map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned());
    names.filter(|name| name != "lib" && name != "main").collect()
}

/// Each layer in order, with the layers above it that it must not know.
fn documented_layers() -> Vec<(String, Vec<String>)> {
    let manual = include_str!("../../docs/architecture.md");
    let rows = manual.lines().skip_while(|line| !line.starts_with("| In `src/`")).skip(2);
    let names = |cell: &str| -> Vec<String> {
        cell.split('`').skip(1).step_by(2).map(String::from).collect()
    };
    rows.take_while(|line| line.starts_with('|'))
        .map(|row| row.split('|').collect::<Vec<_>>())
        .map(|cells| (names(cells[1]).remove(0), names(cells[3])))
        .collect()
}

/// The code of each file at `path`, without comments, and how many modules deep it lies.
fn sources(path: &Path, depth: usize) -> Vec<(PathBuf, String, usize)> {
    if path.is_dir() {
        let entries = std::fs::read_dir(path).unwrap();
        return entries.flat_map(|entry| sources(&entry.unwrap().path(), depth + 1)).collect();
    }
    if path.extension().is_some_and(|extension| extension != "rs") {
        return Vec::new();
    }
    let text = std::fs::read_to_string(path.with_extension("rs")).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    vec![(path.to_owned(), code, depth - usize::from(path.ends_with("mod.rs")))]
}

/// The name after each `crate::`, or the first name of each path in a group there.
fn imports(code: &str) -> Vec<&str> {
    fn first_name(path: &str) -> &str {
        path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        match rest.strip_prefix('{') {
            Some(group) => {
                names.extend(group.split('}').next().unwrap().split(',').map(first_name))
            }
            None => names.push(first_name(rest)),
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// Also fails on the ways around a module's name: the crate's re-exports, and `super` up to the root.
fn assert_imports_only(module: &str, allowed: &BTreeSet<String>) {
    for (path, code, depth) in sources(&src().join(module), 1) {
        for name in imports(&code) {
            assert!(name == module || allowed.contains(name), "{} imports {name}", path.display());
        }
        assert!(!code.contains(&"super::".repeat(depth)), "{} climbs to the root", path.display());
        for terminal in ["clap", "indicatif", "println!"] {
            assert!(
                module == "cli" || !code.contains(terminal),
                "{} uses {terminal}",
                path.display()
            );
        }
    }
}

#[test]
fn every_folder_is_a_documented_layer() {
    let documented: BTreeSet<String> =
        documented_layers().into_iter().map(|(name, _)| name).collect();
    assert_eq!(documented, modules(true));
}

#[test]
fn imports_follow_the_layers() {
    let shared = modules(false);
    shared.iter().for_each(|module| assert_imports_only(module, &shared));
    let mut above = shared;
    for (layer, unknown) in documented_layers() {
        assert_imports_only(
            &layer,
            &above.iter().filter(|name| !unknown.contains(name)).cloned().collect(),
        );
        above.insert(layer);
    }
}

#[test]
fn imports_are_found_in_every_spelling() {
    let code = "use crate::{limits, cli::Cli}; let x = crate::Picture::new(crate::gallery::Plan);";
    assert_eq!(imports(code), ["limits", "cli", "Picture", "gallery"]);
}

/// The code of each module but these, which the front ends are not part of either.
fn core_but(excepted: &[&str]) -> Vec<(PathBuf, String)> {
    let all = modules(true).into_iter().chain(modules(false));
    let files = all.flat_map(|module| sources(&src().join(module), 1));
    let is_excepted = |path: &Path| {
        excepted.iter().chain(&["cli", "explore"]).any(|name| path.starts_with(src().join(name)))
    };
    files.filter(|(path, ..)| !is_excepted(path)).map(|(path, code, _)| (path, code)).collect()
}

#[test]
fn only_the_disk_files_and_galleries_reach_the_machine() {
    let ways = [
        "std::fs",
        "fs::",
        "File::",
        "env::",
        "tempfile",
        "SystemTime",
        "Instant",
        ".exists()",
        ".is_file()",
        ".is_dir()",
        "stdin",
        "system_fonts",
    ];
    for (path, code) in core_but(&["world/disk.rs", "file", "gallery"]) {
        let code = code.replace("FigureFile::", "").replace("PdfFile::", "");
        ways.iter().for_each(|way| assert!(!code.contains(way), "{} has {way}", path.display()));
    }
}

#[test]
fn the_core_spells_no_flag() {
    for (path, code) in core_but(&["options/command.rs"]) {
        let is_flag = |rest: &&str| rest.starts_with(|c: char| c.is_ascii_lowercase() || c == '{');

        let flag = code.split("--").skip(1).find(is_flag);
        assert!(
            flag.is_none() && !code.contains(" -k "),
            "{}: --{:.20}",
            path.display(),
            flag.unwrap_or("")
        );
    }
}

#[test]
fn every_placeholder_names_an_option_of_the_manual() {
    let manual = include_str!("../../docs/reference.md");
    let only_in_files = ["tiled", "file", "figure"];
    let mut count = 0;
    for (path, code) in core_but(&["message"]) {
        for rest in code.split('‹').skip(1) {
            let name = rest.trim_start_matches(['+', '-']).split(['=', '›']).next().unwrap();
            let flag = if name == "k" { "-k".to_owned() } else { format!("--{name}") };
            let is_documented =
                [' ', '`', '['].iter().any(|end| manual.contains(&format!("`{flag}{end}")));
            let is_known = is_documented || name.starts_with('{') || only_in_files.contains(&name);
            assert!(is_known, "{} names {name}", path.display());
            count += 1;
        }
    }
    assert!(count > 200, "{count}");
}
