//! A gallery mends what was torn, and runs and inputs keep out of each other's way.

use crate::common::Dir;
#[cfg(unix)]
use crate::common::command::TRIOMINO;
#[cfg(unix)]
use crate::common::split;

#[test]
fn the_same_command_repairs_every_torn_file() {
    for format in ["png", "svg", "pdf"] {
        let dir = Dir::new();
        let line = format!("gallery -k 1 --format {format} -o g");
        dir.run(&line).ok();
        let whole = dir.files("g");
        for name in [&format!("r0-c0.{format}"), "index.html", "manifest.json"] {
            let bytes = &whole[name];
            for torn in [
                vec![],
                bytes[..3].to_vec(),
                bytes[..bytes.len() / 2].to_vec(),
                bytes[..bytes.len() - 4].to_vec(),
                vec![0; bytes.len()],
            ] {
                dir.write(&format!("g/{name}"), &torn);
                dir.run(&line).ok();
                assert!(dir.files("g") == whole, "{name} of {} bytes", torn.len());
            }
        }
    }
}

#[test]
fn an_empty_manifest_does_not_let_other_settings_in() {
    let dir = Dir::new();
    dir.run("gallery -k 1 -o g").ok();
    dir.write("g/manifest.json", "");
    let before = dir.files("g");
    dir.run("gallery -k 1 --cell 9 -o g").ends(2, &["cut short", "--overwrite"]);
    assert!(dir.files("g") == before);
    dir.run("gallery -k 1 --cell 9 --overwrite -o g").ends(0, &["wrote 4"]);
}

#[test]
#[cfg(unix)]
fn a_second_run_leaves_a_live_one_alone() {
    let dir = Dir::new();
    let line = "gallery -k 5 --cell 12 --scheme shuffle -o g";
    let mut first = dir.command(TRIOMINO, &split(&format!("{line} --threads 1"))).spawn().unwrap();
    while !dir.path("g/r00-c02.png").exists() {
        assert!(first.try_wait().unwrap().is_none());
    }
    dir.shell(&format!("kill -STOP {}", first.id())).ok();
    let live = "g/.triomino-AbCdEfGhr00-c07.part";
    dir.write(live, "");
    let other_settings = dir.run("gallery -k 5 --cell 3 --overwrite -o g");
    let same_settings = dir.run(line);
    dir.shell(&format!("kill -CONT {}", first.id())).ok();
    assert!(first.wait().unwrap().success());
    other_settings.ends(2, &["another run"]);
    same_settings.ok();
    assert!(dir.path(live).exists());
    dir.run(line).ends(0, &["kept 1,024"]);
    assert_eq!(dir.names("g").len(), 1026);
}

#[test]
fn no_output_replaces_an_input_or_a_gallerys_picture() {
    let dir = Dir::new();
    dir.write("t.toml", "cell = 9");
    dir.write("f.ttf", notosans::REGULAR_TTF);
    dir.write("m.txt", "0 1\n1 1\n");
    dir.run("gallery -k 1 -o g").ok();
    let before = dir.files("");
    for line in [
        "render -k 1 --template t.toml --format png -o ./t.toml",
        "steps -k 1 --font f.ttf --format png -o f.ttf",
        "check m.txt --template t.toml --format png -o t.toml",
        "gallery -k 1 -o g --sheet g/r0-c1.png",
        "gallery -k 1 --sheet g/r0-c1.png",
        "gallery -k 7 --rows 0 --cols 0 -o new --sheet new/r000/r000-c000.png",
    ] {
        dir.run(line).ends(2, &["would replace it"]);
    }
    #[cfg(unix)]
    dir.shell("\"$TRIOMINO\" render --from - --format png -o m.txt < m.txt")
        .ends(2, &["would replace it"]);
    assert!(dir.files("") == before);
    dir.run("gallery -k 1 -o g --sheet g/sheet.png").ok();
}

#[test]
fn a_gallery_begun_with_a_released_template_resumes_with_its_values() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored");
    for (template, width) in [("ieee", "88.9mm"), ("nature", "89mm")] {
        let dir = Dir::new();
        let manifest = std::fs::read(format!("{stored}/manifest-v1-{template}.json")).unwrap();
        dir.write("g/manifest.json", &manifest);
        dir.run(&format!("gallery -k 1 --template {template} --format svg -o g"))
            .ends(0, &["wrote 4"]);
        let picture = dir.text("g/r1-c1.svg");
        assert!(picture.contains(&format!("width=\"{width}\"")) && !picture.contains("Arial"));
        assert_eq!(dir.read("g/manifest.json"), manifest);
    }
}

#[test]
fn the_previews_of_a_pdf_gallery_are_made_mended_and_removed_like_its_pictures() {
    let (dir, line) = (Dir::new(), "gallery -k 7 --rows 3 --cols 0-1 --cell 2 --format pdf -o g");
    dir.run(line).ok();
    let (whole, preview) = (dir.files("g"), "previews/r003/r003-c001.svg");
    let rendered = dir.run("render -k 7 --defect 3,1 --cell 2 --format svg -o -").ok().stdout;
    assert!(whole[preview] == rendered);
    dir.write(&format!("g/{preview}"), &rendered[..100]);
    dir.run(line).ends(0, &["kept 2"]);
    assert!(dir.files("g") == whole);
    // As an earlier release left the gallery.
    std::fs::remove_dir_all(dir.path("g/previews")).unwrap();
    dir.run(line).ok();
    assert!(dir.files("g") == whole);

    dir.run(&format!("gallery -k 1 --sheet g/{preview}")).ends(2, &["would replace it"]);
    dir.run("gallery -k 1 --overwrite -o g").ok();
    assert!(!dir.path("g/previews").exists());
    dir.write("g/previews/r0-c0.svg", "mine");
    dir.run("gallery -k 1 --format pdf --overwrite -o g").ends(2, &["r0-c0.svg is in the way"]);
}
