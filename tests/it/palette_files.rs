//! Palettes from files and from pasted addresses.

use crate::common::{Dir, Explorer, sample_input};

const TYPED: &str = "#14453d,#f0c987,#d02060";

fn drawn(dir: &Dir, options: &str) -> Vec<u8> {
    dir.run(&format!("render -k 2 {options} --format svg -o -")).ok().stdout
}

#[test]
fn a_palette_gives_the_same_bytes_however_it_is_written() {
    let dir = Dir::new();
    let expected = drawn(&dir, &format!("--palette {TYPED}"));
    for text in [
        "14453d-f0c987-d02060",
        "#14453D-#F0C987-#D02060",
        "https://example.org/palette/14453d-f0c987-d02060/?from=mail",
        "example.org/14453d-f0c987-d02060",
    ] {
        assert!(drawn(&dir, &format!("--palette {text}")) == expected, "{text}");
    }
    let samples =
        ["palette.gpl", "palette.hex"].map(|name| String::from_utf8(sample_input(name)).unwrap());
    for content in samples.iter().map(String::as_str).chain([
        "GIMP Palette\r\nName: 1 2 3\r\nColumns: 3\r\n# by #123456\r\n20 69 61 #ffffff\r\n240 201 135 Red\r\n208 32 96\r\n",
        "\u{feff}Our colors\n\n# The dark one\n#14453D\n\n#F0C987\r#D02060",
        "name;hex\nFacade;#14453d\nTan;#f0c987\nRed;#d02060\n",
        "name,r,g,b\nGreen,20,69,61\nSand,240,201,135\nRose,208,32,96\n",
        "[\n  \"#14453d\", \"#f0c987\",\n  \"#d02060\"\n]\n",
        ":root {\n  --green-900: #14453d;\n  --sand: rgb(240, 201, 135);\n  --rose: #d02060;\n}\n",
        "14453d-f0c987-d02060\n",
        "/* old:\n #ff0000 */\n$a: #14453d; // was #112233\n$b: #f0c987; /* #00ff00 */\n$c: #d02060;\n",
        "| Name | Hex |\n|---|---|\n| Green | `#14453d` |\n| Sand | `#f0c987` |\n| Rose | `#d02060` |\n",
        "c(\"#14453d\", \"#f0c987\", \"#d02060\")\n",
        "[[20, 69, 61], [240, 201, 135], [208, 32, 96]]",
        "0.078 0.271 0.239\n0.941 0.788 0.529\n0.816 0.125 0.376\n",
    ]) {
        dir.write("brand (new).txt", content);
        assert!(drawn(&dir, "--palette 'brand (new).txt'") == expected, "{content}");
    }
}

#[test]
fn no_color_of_a_file_is_lost_in_silence() {
    let dir = Dir::new();
    for (content, phrase) in [
        ("#14453\n#f0c987\n#d02060\n#123456\n", "line 1"),
        ("14453d\nf0c98\nd02060\n", "line 2"),
        ("red\ngren\nblue\n", "line 2"),
        ("ff14453d\nfff0c9ff\nffd02060\n", "line 1"),
        ("GIMP Palette\n20 69 61\n240 301 135\n", "line 3"),
        ("ASEF\0\u{1}", "no text"),
        ("Red\n#d02060\nBlue\n#2060d0\n", "name of the next"),
        ("name,h,s,l\nNavy,197,37,24\n", "other numbers"),
        ("name,r,g,b\nGreen,,69,61\nSand,240,201,135\n", "line 2"),
        ("Green,14453\nSand,f0c987\n", "line 1"),
        ("Navy PMS #286 #264653\n", "an ink's number"),
        ("", "no line of the file"),
    ] {
        dir.write("p.txt", content);
        dir.run("render -k 2 --palette p.txt -o a.png").ends(2, &["--palette", "p.txt", phrase]);
    }
    dir.write("p.txt", "gren\nred\nblue\ngold\n");
    dir.run("render -k 2 --palette p.txt -o a.png").ends(0, &["skipped line 1", "gren"]);
    dir.run("render -k 2 --palette gone.gpl -o a.png").ends(2, &["cannot read gone.gpl"]);
    dir.run("render -k 2 --palette https://example.org/nice -o a.png")
        .ends(2, &["nothing is fetched"]);
}

#[test]
fn templates_figures_and_galleries_find_a_palettes_file_and_record_its_colors() {
    let dir = Dir::new();
    dir.write("brand/p.gpl", sample_input("palette.gpl"));
    dir.write("brand/t.toml", "palette = \"p.gpl\"\n");
    assert!(drawn(&dir, "--template brand/t.toml") == drawn(&dir, &format!("--palette {TYPED}")));
    dir.write("brand/f.toml", "[[panel]]\nk = 2\npalette = \"p.gpl\"\n");
    for line in
        ["figure brand/f.toml", "render -k 2 --vary palette=brand/p.gpl --vary palette=dusk"]
    {
        dir.run(&format!("{line} -o a.svg")).ok();
        assert!(dir.text("a.svg").contains("#d02060"), "{line}");
        dir.run(&format!("{line} --format svg -o brand/p.gpl")).ends(2, &["is an input"]);
    }
    dir.run("gallery -k 1 --palette brand/p.gpl -o g").ok();
    assert!(dir.text("g/manifest.json").contains(TYPED));
}

#[test]
fn the_explorer_starts_with_a_files_colors_and_its_page_names_no_file() {
    let dir = Dir::new();
    dir.write("p.gpl", sample_input("palette.gpl"));
    let explorer = Explorer::start(&dir, "--palette p.gpl");
    assert!(String::from_utf8(explorer.get("/catalog").ok()).unwrap().contains("14453d"));
    explorer.post("/picture", "k=2&palette=p.gpl").refuses(422, "not given that file");
}
