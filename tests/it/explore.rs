//! The explorer's server, without a browser. `tests/outside` drives its page.

use std::collections::BTreeSet;

use base64::Engine;
use image::imageops::{self, FilterType};
use serde_json::{Value, json};

use crate::arguments::flags;
#[cfg(target_os = "linux")]
use crate::common::command::TRIOMINO;
#[cfg(unix)]
use crate::common::explorer::run_copied;
use crate::common::graded::graded_matrix;
#[cfg(target_os = "linux")]
use crate::common::split;
use crate::common::{Dir, Explorer, Grid, Pixels, textbook, textbook_window};

const LOGO: &str = include_str!("../../samples/logo.svg");

fn preview(explorer: &Explorer, state: &str) -> Value {
    explorer.post("/preview?width=400&height=400", state).json()
}

fn pixels(preview: &Value) -> Pixels {
    let source = preview["picture"]["source"].as_str();
    let (_, data) = source.unwrap_or_else(|| panic!("{preview}")).split_once(',').unwrap();
    Pixels::png(&base64::engine::general_purpose::STANDARD.decode(data).unwrap())
}

/// Where the answer says that the cells lie.
fn grid(preview: &Value, pixels: &Pixels) -> Grid {
    let frame = |name: &str| preview["picture"]["frame"][name].as_f64().unwrap();
    let cols = preview["picture"]["view"]["width"].as_f64().unwrap();
    let (width, height) = (f64::from(pixels.size().0), f64::from(pixels.size().1));
    Grid { x: frame("x") * width, y: frame("y") * height, cell: frame("width") * width / cols }
}

#[track_caller]
fn assert_problem(preview: &Value, severity: &str, field: &str, phrase: &str) {
    let problems = &preview["problems"];
    let is_it = |problem: &Value| {
        problem["severity"] == severity
            && problem["field"].as_str().unwrap_or("") == field
            && problem["message"].as_str().unwrap().contains(phrase)
    };
    assert!(problems.as_array().unwrap().iter().any(is_it), "{phrase}: {problems}");
}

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
    dir.write("ring.txt", include_str!("../../samples/ring.txt"));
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
fn the_preview_is_the_tiling_where_it_says() {
    let explorer = Explorer::start(&Dir::new(), "");
    let far = (1_000_003, 2_000_005);
    for (state, matrix) in [
        ("k=3&defect=1,6", textbook(3, (1, 6))),
        ("k=8&defect=90,171&template=poster&scheme=plain", textbook(8, (90, 171))),
        ("k=5&defect=9,20&style=rounded&paper=a0&bleed=3mm&title=T", textbook(5, (9, 20))),
        ("k=5&defect=9,20&graded=2&paper=a3&landscape=true", graded_matrix(5, (9, 20), 2.0)),
        (
            "k=31&defect=1000003,2000005&crop=1000000,2000000,9,14",
            textbook_window(31, far, [1_000_000, 2_000_000, 9, 14]),
        ),
    ] {
        let preview = preview(&explorer, state);
        let pixels = pixels(&preview);
        assert!(pixels.size().0.max(pixels.size().1) <= 1400, "{state}");
        pixels.assert_shows(&matrix, grid(&preview, &pixels), false, state);
    }
}

#[test]
fn the_preview_looks_like_the_saved_picture() {
    let dir = Dir::new();
    dir.write("logo.svg", LOGO);
    let explorer = Explorer::start(&dir, "--logo logo.svg");
    for look in [
        "template=poster&outlines=2&inset=true&locate=true",
        "template=poster-relief&bleed=3mm&crop-marks=true",
        "template=poster-stripes",
        "template=poster-rounded&border=1mm&defect-mark=cross",
    ] {
        let state = format!("k=4&defect=5,10&paper=a5&dpi=150&{look}");
        let small =
            |pixels: Pixels| Pixels(imageops::resize(&pixels.0, 70, 99, FilterType::Triangle));
        let saved = small(Pixels::png(&explorer.post("/picture", &state).ok()));
        let unlike = small(pixels(&preview(&explorer, &state))).share_unlike(&saved, 32);
        assert!(unlike < 0.01, "{look}: {unlike}");
    }
}

#[test]
fn big_ls_stand_for_pieces_that_are_too_small_and_it_is_said() {
    let explorer = Explorer::start(&Dir::new(), "");
    for (state, arm) in [
        ("k=31", Some(1 << 25)),
        ("k=31&crop=5,5,2049,10", Some(64)),
        ("k=31&crop=5,5,65,65", Some(2)),
        ("k=31&crop=5,5,64,64", None),
        ("k=31&crop=5,5,1,1", None),
        ("k=9&width=300", Some(8)),
        ("k=9&width=300&crop=0,0,256,256", Some(4)),
        ("k=10&paper=a0", None),
        ("k=10&crop=0,0,100,100", None),
        ("k=11&scheme=distance&caption=A&crop=0,0,8,8", None),
        ("k=20&graded=3", None),
        ("k=20&graded=3&crop=900000,900000,100,100", Some(16)),
        ("k=20&template=poster-graded&level=3", Some(1 << 14)),
        ("k=8&step=1", Some(16)),
        ("k=6&step=1", None),
    ] {
        let preview = preview(&explorer, state);
        assert!(preview["picture"].is_object() && preview["canSave"] == true, "{state}");
        let command = preview["command"].as_str().unwrap();
        let given = command.split_once("--max-arm ").map(|(_, rest)| rest.split(' ').next());
        assert_eq!(given.map(|arm| arm.unwrap().parse::<u32>().unwrap()), arm, "{state}");
        if arm.is_some() {
            assert_problem(&preview, "substitution", "max-arm", "big Ls");
        }
    }
    // The user's word holds: the file can be saved, though not shown.
    let refused = preview(&explorer, "k=14&graded=none");
    assert_problem(&refused, "error", "graded", "zoom in");
    assert!(refused["picture"].is_null() && refused["canSave"] == true);
}

#[test]
fn the_piece_at_a_cell_has_the_number_of_the_recursion() {
    let explorer = Explorer::start(&Dir::new(), "");
    let piece = |state: &str, row: usize, col: usize| {
        explorer.post(&format!("/piece?row={row}&col={col}"), state).json()
    };
    for (row, numbers) in textbook(2, (1, 2)).iter().enumerate() {
        for (col, number) in numbers.iter().enumerate() {
            let expected = match number {
                0 => "The defect".to_owned(),
                _ => format!("Piece {number}, level {}", number.min(&2)),
            };
            assert_eq!(piece("k=2&defect=1,2", row, col)["what"], expected);
        }
    }
    let big = piece("k=31&graded=1&one-based=true", (1 << 31) - 1, (1 << 31) - 1);
    assert_eq!(big["place"], "row 2147483648, column 2147483648");
    assert!(
        big["outline"]
            .as_array()
            .unwrap()
            .contains(&json!({"x": 2f64.powi(31), "y": 2f64.powi(31)}))
    );
    assert_eq!(piece("k=2&step=1", 3, 3)["what"], "A bare cell");
    assert_eq!(piece("board=2x3", 1, 2)["what"], "Piece 2");
    assert_eq!(piece("board=4x4&hole=1,1+2,3", 1, 1)["what"], "A hole");
    explorer.post("/piece?row=4&col=0", "k=2").refuses(422, "from 0 to 3");
}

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

#[test]
fn no_request_reads_or_writes_a_file() {
    let dir = Dir::new();
    dir.write("logo.svg", LOGO);
    dir.write("mine.toml", "title = \"Private\"\n");
    dir.write("poster", "title = \"Private\"\n");
    let before = dir.files("");
    let explorer = Explorer::start(&dir, "");
    let catalog = explorer.get("/catalog").json();
    let options = catalog["options"].as_array().unwrap().iter();
    let files = options.filter(|option| option["control"] == "file");
    let keys: Vec<&str> = files.map(|option| option["key"].as_str().unwrap()).collect();
    assert!(["logo", "font", "title-font"].iter().all(|key| keys.contains(key)));
    let private = dir.path("logo.svg").display().to_string();
    for key in keys {
        let phrase = if key.ends_with("font") { "there is no file" } else { "not given that file" };
        explorer.post("/picture", &format!("k=2&{key}=logo.svg")).refuses(422, phrase);
        explorer.get(&format!("/thumbnail?key={key}&value=logo.svg")).refuses(422, "no pictures");
        explorer.post("/file?id=1", &format!("{key} = '{private}'")).ok();
        explorer.post("/picture?file=1/a.toml", "k=2&template=a.toml").refuses(422, phrase);
    }
    for state in
        ["region=logo.svg", "from=logo.svg", "k=2&palette=logo.svg", "k=2&template=mine.toml"]
    {
        explorer.post("/picture", state).refuses(422, "not given that file");
    }
    explorer.post("/picture", "k=2&output=logo.svg").refuses(422, "unknown option");
    for key in ["template", "palette"] {
        let path = format!("/thumbnail?key={key}&value=mine.toml");
        explorer.get(&path).refuses(422, "not given that file");
    }
    let builtin = explorer.post("/template", "k=2&template=poster").ok();
    assert!(!String::from_utf8(builtin).unwrap().contains("Private"));
    for path in ["/mine.toml", "/../mine.toml"] {
        explorer.get(path).refuses(404, "no such page");
    }
    explorer.post("/picture", "k=2").ok();
    assert!(dir.files("") == before);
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

#[test]
fn a_dropped_file_is_told_by_its_kind() {
    let explorer = Explorer::start(&Dir::new(), "");
    for (name, text, key) in [
        ("A.SVG", LOGO, "logo"),
        ("a.txt", "Ring\n..##..\n.####.\n######\n", "region"),
        ("a.csv", "1,1,0\n1,1,1\n0,1,0\n", "region"),
        ("a.csv", "0;1;1;0\n2;2;1;3\n2;0;3;3\n", "from"),
        ("a.txt", "1 1 2\n1 2 2\n3 3 3\n", "from"),
        ("a.txt", "#112233\n#1f8800\n#eeeeee\n", "palette"),
        ("a.csv", "10,20,30\n200,100,0\n250,240,230\n", "palette"),
    ] {
        explorer.post("/file?id=1", text).ok();
        let purpose = explorer.post(&format!("/purpose?name={name}&file=1/{name}"), "").json();
        assert_eq!(purpose["key"], key, "{text}");
    }
}

#[test]
fn a_file_of_the_page_is_found_by_its_id_alone() {
    let dir = Dir::new();
    dir.write("logo.svg", LOGO);
    let explorer = Explorer::start(&dir, "--logo logo.svg");
    let state = "region=a.txt&logo=b.svg";
    explorer.post("/picture?file=1/a.txt&file=2/b.svg", state).refuses(409, "choose it again");
    let files = [("a.txt", "##\n#.\n"), ("b.svg", &LOGO.replace("<svg ", "<svg opacity='0.5' "))];
    for (id, (name, text)) in (1..).zip(files) {
        explorer.post(&format!("/file?id={id}"), text).ok();
        dir.write(name, text);
    }
    let saved = explorer.post("/picture?file=1/a.txt&file=2/b.svg", state).ok();
    assert!(saved == dir.run("render --region a.txt --logo b.svg -o - --format png").ok().stdout);
    explorer.post("/picture", state).refuses(422, "not given that file");
    let template = explorer.post("/template?file=2/b.svg", "k=1&logo=b.svg").ok();
    assert!(String::from_utf8(template).unwrap().contains("logo = \"b.svg\""));
    explorer.post("/file?id=3", r"logo = 'C:\me\b.svg'").ok();
    explorer.post("/picture?file=2/b.svg&file=3/a.toml", "k=1&template=a.toml").ok();
    let host = &explorer.host;
    let huge = format!("POST /file HTTP/1.1\r\nHost: {host}\r\nContent-Length: 40000000\r\n\r\n");
    explorer.send(&huge).refuses(413, "body is over");
}

#[test]
fn only_its_own_page_is_served_and_within_limits() {
    let explorer = Explorer::start(&Dir::new(), "");
    let host = &explorer.host;
    assert!(host.starts_with("127.0.0.1:"));
    let with =
        |headers: &str| explorer.send(&format!("GET /catalog HTTP/1.1\r\n{headers}\r\n\r\n"));
    with(&format!("Host: {host}\r\nOrigin: http://{host}")).ok();
    with("Host: localhost:9").ok();
    for headers in ["Host: other.example", "Host: localhost.other.example:80", "Accept: */*"] {
        with(headers).refuses(403, "another host");
    }
    for header in ["Origin: http://other.example", "Origin: null", "Sec-Fetch-Site: cross-site"] {
        with(&format!("Host: {host}\r\n{header}")).refuses(403, "another site");
    }
    with(&format!("Host: {host}\r\nContent-Length: 9999999")).refuses(413, "body is over");
    with(&format!("Host: {host}\r\nCookie: {}", "x".repeat(40_000))).refuses(413, "head is over");
    explorer.send("hello\r\n\r\n").refuses(400, "HTTP/1.1");
    explorer.post("/preview?width=99999&height=5", "k=2").refuses(422, "from 1 to 4096");
    explorer.get("/").ok();
}

#[test]
fn a_bad_start_is_refused_with_the_remedy() {
    let dir = Dir::new();
    let running = Explorer::start(&dir, "");
    let port = running.host.rsplit(':').next().unwrap();
    dir.run(&format!("explore --no-open --port {port}")).ends(2, &["--port 0"]);
    for (arguments, phrase) in [
        ("--logo missing.svg", "check the path"),
        ("--scheme nest", "nested"),
        ("-k 2 --defect 9,9", "off the 4x4 board"),
        ("--which 2", "needs --from"),
    ] {
        let run = dir.run(&format!("explore --no-open --port 0 {arguments}")).ends(2, &[phrase]);
        assert_eq!(run.text(), "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_opened_on_the_address() {
    let dir = Dir::new();
    // A stand-in for the desktop's opener, which reports through a named pipe.
    dir.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    dir.shell("chmod +x bin/xdg-open && mkfifo opened").ok();
    let mut command = dir.command(TRIOMINO, &split("explore --port 0 --quiet"));
    let explorer = Explorer::spawn(command.env("PATH", dir.path("bin")));
    assert_eq!(dir.shell("timeout 60 cat opened").text().trim(), explorer.address());
}
