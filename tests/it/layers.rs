//! A layer imports only those before it, and only the command knows the terminal.

use std::path::Path;

const LAYERS: [&str; 7] = ["tiling", "coloring", "scene", "output", "picture", "gallery", "cli"];

fn sources(path: &Path) -> Vec<(String, String)> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![(
            path.display().to_string(),
            std::fs::read_to_string(path.with_extension("rs")).unwrap(),
        )],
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
        for (path, text) in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer))
        {
            for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
                assert!(!banned.iter().any(|name| line.contains(name)), "{path}: {line}");
            }
        }
    }
}
