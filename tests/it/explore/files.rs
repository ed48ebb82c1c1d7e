//! The files that the explorer reads, and those that it must not.

use super::LOGO;
use crate::common::{Dir, Explorer};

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
