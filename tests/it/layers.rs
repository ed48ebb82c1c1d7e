//! A layer imports only those before it, and only the command knows the terminal.

use std::path::Path;

const LAYERS: [&str; 7] = ["tiling", "coloring", "scene", "output", "picture", "gallery", "cli"];
const SHARED: [&str; 6] = ["control", "error", "input", "limits", "random", "words"];

fn sources(path: &Path) -> Vec<(String, String)> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![(
            path.display().to_string(),
            std::fs::read_to_string(path.with_extension("rs")).unwrap(),
        )],
    }
}

/// Also fails on ways around the names: a group after `crate::`, and the crate's re-exports.
fn assert_lacks(module: &str, banned: &[String]) {
    for (path, text) in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)) {
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let is_roundabout = |rest: &str| match rest.strip_prefix('{') {
                Some(group) => group
                    .split([',', '}', ';'])
                    .map(str::trim)
                    .any(|name| !name.is_empty() && !SHARED.contains(&name)),
                None => rest.starts_with(char::is_uppercase) && !rest.starts_with("Error"),
            };
            assert!(!line.split("crate::").skip(1).any(is_roundabout), "{path}: {line}");
            assert!(!banned.iter().any(|name| line.contains(name)), "{path}: {line}");
        }
    }
}

#[test]
fn imports_follow_the_layers() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let mut banned: Vec<String> =
            LAYERS[index + 1..].iter().map(|later| format!("crate::{later}")).collect();
        banned.extend(
            ["clap", "indicatif", "println!"]
                .map(String::from)
                .into_iter()
                .filter(|_| *layer != "cli"),
        );
        banned.extend(
            [" Options", "Scheme"].map(String::from).into_iter().filter(|_| *layer == "output"),
        );
        assert_lacks(layer, &banned);
    }
    for shared in SHARED {
        assert_lacks(shared, &LAYERS.map(|layer| format!("crate::{layer}")));
    }
}
