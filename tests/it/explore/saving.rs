//! The file, the command and the template that the explorer gives for a design.

use super::{LOGO, preview};
#[cfg(unix)]
use crate::common::explorer::run_copied;
use crate::common::{Dir, Explorer};

#[cfg(unix)]
#[track_caller]
fn assert_command_makes_the_file(explorer: &Explorer, dir: &Dir, state: &str) -> Vec<u8> {
    let preview = preview(explorer, state);
    if let Some(text) = preview["drawing"]["text"].as_str() {
        dir.write("region.txt", text);
    }
    let saved = explorer.post("/picture", state).ok();
    assert!(saved == run_copied(dir, preview["command"].as_str().unwrap()), "{state}");
    saved
}

#[cfg(unix)]
fn starting_state(explorer: &Explorer) -> String {
    let catalog = explorer.get("/catalog").json();
    let entries = catalog["start"].as_object().unwrap().iter();
    let pairs = entries.map(|(key, value)| (key, value.as_str().unwrap()));
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}

#[cfg(unix)]
#[test]
fn the_command_makes_the_saved_file() {
    let dir = Dir::new();
    let explorer = Explorer::start(&dir, "");
    for format in explorer.get("/catalog").json()["formats"].as_array().unwrap() {
        let state = format!("k=2&defect=1,2&cell=20&format={}", format.as_str().unwrap());
        assert_command_makes_the_file(&explorer, &dir, &state);
    }
    for state in [
        "k=4&template=poster&paper=a6&dpi=60&title=&facts=false&outlines=auto&format=pdf",
        "k=2&title=-o+x+%27%22%24(exit+1)+%60!%5C%0Aand+%3Cmore%3E&caption=--axes&format=svg",
        "k=3&defect=random&one-based=true&crop=2,2,4,5&axes=true&palette=%23123,gold,teal",
        "k=31&defect=715827882,1431655765&width=300",
        "k=31&defect=715827882,1431655765&width=300&step=4",
        "k=31&defect=715827882,1431655765&width=300&crop=1000001,2000003,70001,70001",
        "k=12&template=poster-relief&paper=300x420px&crop=3000,100,90,90",
        "k=4&defect=3,9&step=2&graded=2&cell=10",
        "k=3&defect=0,0&hole=1,+5+2,2;7,7&scheme=nested&outlines=2&seed=5&cell=10",
        "board=6x9&defect=none&cell=10",
        "drawing=...../..%23%23X/..%23%23%23/..%23%23&defect=3,2&crop=2,0,3,4&cell=10",
        "drawing=...../..%23%23X/..%23%23%23/..%23%23&defect=c2&coordinates=chess&cell=10",
    ] {
        assert_command_makes_the_file(&explorer, &dir, state);
    }
}

#[cfg(unix)]
#[test]
fn the_command_line_gives_the_first_state_and_its_files() {
    let dir = Dir::new();
    dir.write("my logo.svg", LOGO);
    dir.write("mine.toml", "width = 300\ntitle = \"Mine\"\n");
    dir.write("ring.txt", include_str!("../../../samples/ring.txt"));
    dir.write("two.txt", "0 1\n1 1\n\n- a\na a\n");
    for arguments in [
        "-k 3 --defect 2,7 --one-based --template mine.toml --logo 'my logo.svg' --outlines",
        "-k 4 --defect random --seed 3 --cell 5 --template POSTER-full",
        "--board 7x7 --hole 1,1 --hole 2,5 --hole 4,4 --cell 9",
        "--region ring.txt --cell 4",
        "--from two.txt --which 1 --defect 0,0 --labels number",
        "--from two.txt --which last --hole-label=-",
    ] {
        let explorer = Explorer::start(&dir, arguments);
        let saved = assert_command_makes_the_file(&explorer, &dir, &starting_state(&explorer));
        assert!(saved == dir.run(&format!("render {arguments} -o - --format png")).ok().stdout);
    }
}

#[test]
fn a_saved_template_draws_the_same_from_any_folder() {
    let dir = Dir::new();
    dir.write("logo.svg", LOGO);
    let explorer = Explorer::start(&dir, "--logo logo.svg");
    let look = "k=3&template=poster-graded&paper=300x420px&title=%22Mine%22";
    // Nothing of this board, its view or its proof belongs to the look.
    let state = format!("{look}&k=20&crop=0,0,4000,4000&step=9");
    dir.write("downloads/template.toml", explorer.post("/template", &state).ok());
    let again = dir.run("render -k 3 --template downloads/template.toml -o - --format png").ok();
    assert!(again.stdout == explorer.post("/picture", look).ok());
}

#[test]
fn a_design_that_is_too_much_work_has_the_command_of_its_preview() {
    let explorer = Explorer::start(&Dir::new(), "");
    for state in
        ["k=4&step=2&graded=2", "k=14&defect=random", "board=2x3&template=poster&format=pdf"]
    {
        let alone = explorer.post("/command", state).json();
        assert_eq!(alone["command"], preview(&explorer, state)["command"]);
    }
}
