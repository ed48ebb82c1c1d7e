//! The explorer's fields: their choices, their problems and the die.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{assert_problem, preview};
use crate::arguments::flags;
use crate::common::{Dir, Explorer, Pixels};

#[test]
fn each_problem_names_its_field() {
    let explorer = Explorer::start(&Dir::new(), "");
    let too_wide = format!("drawing={}", "%23".repeat(65));
    for (state, severity, field, phrase) in [
        ("k=32", "error", "k", "31"),
        ("k=2&defect=4,0", "error", "defect", "off the 4x4 board"),
        ("k=2&hole=1", "error", "hole", "ROW,COL"),
        ("board=5", "error", "board", "5x9"),
        ("k=2&margin=3furlongs", "error", "margin", "unit"),
        ("k=3&paper=a4&width=3", "error", "width", "needs at least one"),
        ("k=2&template=poster&margin=20mm&title-size=2000pt", "error", "title-size", "no room"),
        ("k=2&template=poster&title-size=2000pt&margin=20mm", "error", "title-size", "no room"),
        ("k=2&palette=red&scheme=nested", "error", "palette", "1 distinct color"),
        ("k=2&title=%F4%8F%BF%BD&margin=x", "error", "title", "U+10FFFD"),
        ("k=2&title=%F4%8F%BF%BD&margin=x", "error", "margin", "“x” is not a length"),
        ("drawing=../.%23&defect=0,1", "error", "defect", "0,1 lies outside the drawing"),
        ("board=5x5&defect=b4&coordinates=chess", "error", "shape", "columns a, c, e"),
        ("k=2&colour=red", "error", "colour", "unknown option"),
        ("k=2&step=3", "error", "step", "from 0 to 2"),
        ("board=2x3&step=0", "error", "step", "leave the proof"),
        ("k=2&format=doc", "error", "format", "png"),
        ("k=8&format=tex", "error", "format", "limit for TikZ"),
        ("board=5x5&defect=1,1", "error", "shape", "no tiling"),
        ("k=2&landscape=true", "warning", "landscape", "no effect"),
        ("board=2x3&template=poster", "substitution", "scheme", "Scheme “distance”"),
        ("k=2&board=2x3", "error", "", "two boards"),
        ("file=true", "error", "", "in a file"),
        ("drawing=../.X", "error", "shape", "no cell"),
        ("drawing=%23%C3%A9", "error", "shape", "draw it anew"),
        (&too_wide, "error", "shape", "at most 64"),
    ] {
        assert_problem(&preview(&explorer, state), severity, field, phrase);
    }
    let untileable = preview(&explorer, "board=5x5&defect=1,1");
    assert_eq!(untileable["picture"]["markedHoles"], json!([{"row": 1, "col": 1}]));
    explorer.post("/picture", "board=5x5&defect=1,1").refuses(422, "no tiling");
}

#[test]
fn the_die_finds_a_cell_that_can_be_the_defect() {
    let explorer = Explorer::start(&Dir::new(), "");
    let rolls = |state: &str| -> BTreeSet<String> {
        let roll = |seed| explorer.post(&format!("/die?seed={seed}"), state).json();
        (0..60).map(|seed| roll(seed)["defect"].as_str().unwrap().to_owned()).collect()
    };
    let set = |names: &str| names.split(' ').map(String::from).collect();
    assert_eq!(rolls("drawing=..../..%23./.%23%23X/...%23"), set("1,2 2,1 2,2 3,3"));
    assert_eq!(rolls("board=5x5&coordinates=chess"), set("a1 a3 a5 c1 c3 c5 e1 e3 e5"));
}

#[test]
fn the_catalog_has_every_drawing_option_and_each_choice_has_its_picture() {
    let dir = Dir::new();
    let explorer = Explorer::start(&dir, "");
    let catalog = explorer.get("/catalog").json();
    let options = catalog["options"].as_array().unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    for help in options.iter().map(|option| text(&option["help"])) {
        assert!(!help.contains("--") && !help.contains('`'), "{help}");
    }
    let listed: BTreeSet<String> =
        options.iter().map(|option| format!("--{}", text(&option["key"]))).collect();
    let help = dir.run("render --help").ok().text();
    let drawing = help
        .split_once("\nSize:")
        .unwrap()
        .1
        .split("\n\n")
        .filter(|group| !group.starts_with("Running:") && !group.starts_with("Examples:"));
    for flag in drawing.flat_map(flags).filter(|&flag| flag != "--help-all") {
        assert!(listed.contains(flag), "{flag}");
    }

    let templates = catalog["templates"].as_array().unwrap();
    let mut choices: Vec<_> =
        templates.iter().map(|one| ("template", text(&one["name"]))).collect();
    for key in ["style", "scheme", "palette"] {
        let option = options.iter().find(|option| option["key"] == key).unwrap();
        let values = ["choices", "suggestions"].map(|list| option[list].as_array().unwrap());
        choices.extend(values.into_iter().flatten().map(|value| (key, text(value))));
    }
    assert!(listed.len() > 50 && choices.len() > 35);
    for (key, value) in choices {
        let picture = explorer.get(&format!("/thumbnail?key={key}&value={value}")).ok();
        let least_colors = if matches!(&*value, "line" | "hatch") { 2 } else { 3 };
        assert!(Pixels::png(&picture).colors().len() >= least_colors, "{value}");
    }
}
