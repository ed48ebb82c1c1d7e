//! Templates and defaults suit every job, and a stored gallery keeps those that began it.

use super::{POSTERS, drawn, svg};
use crate::common::{Dir, Pixels, SCHEMES};
use crate::png;
use crate::text::texts;

#[test]
fn a_stored_gallery_resumes_in_the_scheme_that_it_began_with() {
    let (dir, line) = (Dir::new(), "gallery -k 7 --cell 2 --sample 3");
    dir.run(&format!("{line} --scheme plain -o old")).ok();
    let plain = dir.files("old");
    // Release 0.2.0 drew these pictures for the command without a scheme.
    let mut manifest: serde_json::Value = serde_json::from_slice(&plain["manifest.json"]).unwrap();
    manifest["release"] = "0.2.0".into();
    manifest["settings"].as_object_mut().unwrap().remove("scheme").unwrap();
    dir.write("old/manifest.json", manifest.to_string());
    let name = plain.keys().find(|name| name.ends_with(".png")).unwrap();
    std::fs::remove_file(dir.path(&format!("old/{name}"))).unwrap();
    dir.run(&format!("{line} -o old")).ends(0, &["wrote 1 picture", "kept 2"]);
    assert!(Pixels::png(&dir.read(&format!("old/{name}"))) == Pixels::png(&plain[name]));

    dir.run(&format!("{line} -o new")).ok();
    assert!(dir.text("new/manifest.json").contains("\"nested\""));
    dir.run(&format!("{line} -o new")).ends(0, &["kept 3"]);
    dir.run(&format!("{line} --locate=false -o new")).ends(2, &["locate is not set there"]);
}

#[test]
fn every_template_suits_every_job() {
    let dir = Dir::new();
    dir.write("f.toml", "[[panel]]\nk = 2\n[[panel]]\nboard = \"2x3\"\n");
    for template in POSTERS {
        let rectangle = svg(&format!("render --board 30x45 --template {template}"));
        assert!(
            !rectangle.contains("power of two")
                && !rectangle.contains("One cell is missing")
                && !rectangle.contains("four Ls")
        );
        for job in [
            "steps -k 3",
            "figure f.toml",
            "render -k 3 --level 2",
            "render -k 2 --vary touch=all",
            "render -k 3 --border 0 --style solid",
            "render -k 3 --exact-colors=false",
        ] {
            drawn(&dir, &format!("{job} --template {template}"), "svg");
        }
        assert!(
            !dir.run(&format!("gallery -k 1 --template {template} --sheet s.svg"))
                .ok()
                .stderr
                .contains("warning")
        );
    }
    dir.write("t.toml", "level = 6\ncrop = [9, 9, 4, 4]\nscheme = \"supertile\"\nsupertile-level = 5\ninset = true\nhighlight = \"900\"\nborder = 40\nfont-size = 300\ntitle = \"T\"\n");
    drawn(&dir, "render -k 2 --template t.toml --paper 200x200px", "png");
    drawn(&dir, "animate -k 2 --path zoom --frames 2 --template t.toml --width 200", "gif");
    dir.run("render -k 2 --level 6 --dry-run").ends(2, &["levels 0 to 2"]);
}

#[test]
fn all_means_the_values_that_apply() {
    let headings = |more: &str| -> Vec<String> {
        let texts = texts(svg(&format!("render {more} --vary scheme=all")).as_bytes());
        texts.into_iter().map(|text| text.0).collect()
    };
    assert_eq!(headings("-k 3"), SCHEMES);
    assert_eq!(headings("--board 6x6"), ["plain", "orientation", "distance", "shuffle"]);
    assert_eq!(headings("--board 6x6 --palette red,gold,teal"), ["plain", "distance"]);
    Dir::new()
        .run("render --board 6x6 --vary scheme=level --dry-run")
        .ends(2, &["needs the recursion"]);
}

#[test]
fn level_0_is_the_bare_board_of_any_shape() {
    let dir = Dir::new();
    dir.write("m.txt", "1 1 2\n1 2 2\n");
    dir.write("r.txt", "##.\n#X#\n");
    for (board, colors) in [
        ("--board 5x9", 2),
        ("--board 5x5 --defect 1,2", 3),
        ("--board 3x3", 2),
        ("--from m.txt", 2),
        ("--region r.txt", 4),
    ] {
        let line = format!("render {board} --level 0 --cell 1 --margin 0");
        let found = Pixels::png(&drawn(&dir, &line, "png")).colors();
        assert!(
            found.len() == colors && found.iter().all(|color| color[0] == color[2]),
            "{board}: {found:?}"
        );
    }
    dir.run("render --board 5x9 --level 1 --dry-run").ends(2, &["--level 0"]);
    let list = |more: &str| {
        dir.run(&format!("gallery --board 5x8 --sample 6 --seed 3 --list {more}")).ok().text()
    };
    assert_eq!(list("--level 0"), list(""));
    dir.run("gallery --board 5x5 --level 0 -o g").ends(0, &["wrote 9 pictures"]);
}

#[test]
fn an_older_gallery_keeps_its_size_and_its_bare_lengths() {
    let dir = Dir::new();
    dir.run("gallery -k 1 --cell 40 --dpi 300 --bleed 3px --crop 0,0,2,2 -o g").ok();
    dir.run("gallery -k 2 --cell 40 --locate -o h").ok();
    for folder in ["g", "h"] {
        let manifest = format!("{folder}/manifest.json");
        dir.write(&manifest, dir.text(&manifest).replace(env!("CARGO_PKG_VERSION"), "0.2.0"));
        std::fs::remove_file(dir.path(&format!("{folder}/r0-c0.png"))).unwrap();
    }
    dir.run("gallery -k 1 --cell 40 --dpi 300 --bleed 3 --crop 0,0,2,2 -o g")
        .ends(0, &["wrote 1 picture"]);
    dir.run("gallery -k 2 --cell 40 --locate -o h").ends(0, &["wrote 1 picture"]);
    assert_eq!(Pixels::png(&dir.read("h/r0-c0.png")).size(), png(2, (0, 0), "cell=40").size());
}
