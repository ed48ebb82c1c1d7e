//! Templates: the built-in ones, and users' own files.

use triomino::{Format, Options};

use crate::common::{Dir, Pixels};

#[test]
fn every_built_in_template_prints_as_a_file_that_draws_the_same() {
    let dir = Dir::new();
    let listing = dir.run("templates").ok().text();
    let names: Vec<&str> = listing.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(
        names,
        [
            "paper",
            "paper-gray",
            "slide",
            "nature",
            "ieee",
            "acm",
            "elsevier",
            "plos",
            "poster",
            "poster-dark",
            "poster-full",
            "poster-relief",
            "poster-rounded",
            "poster-graded",
            "poster-stripes",
            "poster-image",
            "event",
            "event-dark"
        ]
    );
    for name in names {
        dir.write("mine.toml", dir.run(&format!("templates {name}")).ok().stdout);
        let [built_in, own] = [name, "mine.toml"].map(|template| {
            dir.run(&format!("render -k 4 --template {template} -o - --format pdf")).ok()
        });
        assert!(
            built_in.stdout == own.stdout && built_in.stderr.is_empty(),
            "{name}: {}",
            built_in.stderr
        );
    }
}

#[test]
fn journal_templates_keep_to_their_widths_lines_and_text_sizes() {
    for (name, mm, most_line, text) in [
        ("nature", 89.0, 1.0, 5.0..=7.01),
        ("ieee", 88.5, 1.5, 8.99..=10.0),
        ("acm", 84.7, 1.5, 7.0..=9.0),
        ("elsevier", 88.5, 1.5, 6.99..=7.01),
        ("plos", 132.0, 1.5, 7.99..=12.0),
    ] {
        let options = Options::template(name)
            .unwrap()
            .set("labels", "number")
            .unwrap()
            .axes(true)
            .title("Title")
            .outlines(triomino::Outlines::Auto);
        let picture = triomino::Picture::new(
            triomino::Board::new(3, triomino::Cell::new(1, 6)).unwrap(),
            &options,
        )
        .unwrap();
        let code = String::from_utf8(crate::bytes(&picture, Format::Tikz)).unwrap();
        let points = |key: &str| {
            code.split(key)
                .skip(1)
                .map(|rest| rest.split("bp").next().unwrap().parse().unwrap())
                .collect::<Vec<f64>>()
        };
        assert!(
            points("line width=").len() > 21
                && points("line width=").iter().all(|width| (0.25..=most_line).contains(width)),
            "{name}"
        );
        assert!(
            points("\\fontsize{").len() > 21
                && points("\\fontsize{").iter().all(|size| text.contains(size)),
            "{name}"
        );
        assert!(
            String::from_utf8(crate::bytes(&picture, Format::Svg))
                .unwrap()
                .contains(&format!("width=\"{mm}mm\""))
        );
    }
}

#[test]
fn options_on_the_command_line_win() {
    let dir = Dir::new();
    dir.write("t.toml", "version = 1\npaper = \"a4\"\naxes = true\nmargin = 0\noutlines = true\nbackground = \"red\"\n");
    dir.run("render -k 3 --template t.toml --cell 4 --axes=false --outlines=none -o a.png").ok();
    assert!(Pixels::png(&dir.read("a.png")) == crate::png(3, (0, 0), "cell=4 margin=0"));
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let (dir, text) = (
        Dir::new(),
        "version = 1\ncaption = \"\"\"Müller\nSöhne\"\"\"\npalette = [\"red\", \"gold\", \"teal\"]\ndefect_mark = \"cross\"\ncrop = [0, 0, 2, 4]\n",
    );
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
    for content in [
        text.into(),
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace("version = 1\n", "").into(),
        utf16,
        latin,
    ] {
        dir.write("t.toml", content);
        assert_eq!(
            Options::template(dir.path("t.toml")).unwrap(),
            crate::options(
                "caption=Müller\nSöhne palette=red,gold,teal defect-mark=cross crop=0,0,2,4"
            )
        );
    }
}

#[test]
fn a_font_is_found_beside_its_template() {
    let dir = Dir::new();
    dir.write("house/own.ttf", notosans::ITALIC_TTF);
    dir.write("house/t.toml", "font = \"own.ttf\"\ntitle = \"Own\"\n");
    dir.run("render -k 1 --template house/t.toml -o a.pdf").ok();
    assert!(String::from_utf8_lossy(&dir.read("a.pdf")).contains("NotoSans-Italic"));
}

#[test]
fn a_mistake_gets_its_line_and_its_remedy() {
    let dir = Dir::new();
    for (text, phrases) in [
        (
            "version = 1\n\npallete = \"dusk\"\n",
            &["t.toml: line 3", "`pallete`", "nearest is `palette`"][..],
        ),
        ("# mine\r\nscheme = \"nestd\"\r\n", &["line 2", "nearest is `nested`"]),
        ("cell =\u{a0}4\n", &["line 1", "no-break"]),
        ("width = 89mm\n", &["line 1", "key = \"value\""]),
        ("width = \"8,9cm\"\n", &["line 1", "decimal point"]),
        ("cell = 4\nwidth = 100\n", &["line 2", "`cell` and `width`"]),
        ("novel = 1\nversion = 2\n", &["line 2", "upgrade"]),
        ("[color]\nscheme = \"level\"\n", &["line 1", "no tables"]),
        ("font_size = 9\nfont-size = 8\n", &["line 2", "twice"]),
        ("title = [\"a\", \"b\"]\n", &["not a list"]),
        ("k = 4\n", &["command line"]),
        ("", &["empty"]),
    ] {
        dir.write("t.toml", text);
        dir.run("render -k 2 --template t.toml -o a.png").ends(2, phrases);
    }
    dir.run("render -k 2 --template natur -o a.png").ends(2, &["nearest is `nature`"]);
    dir.run("render -k 2 --template t -o a.png").ends(2, &["extension .toml"]);
    let missing = Options::template(dir.path("gone.toml")).unwrap_err();
    assert_eq!(missing.io_kind(), Some(std::io::ErrorKind::NotFound));
    dir.run("render -k 2 --template gone.toml -o a.png").ends(2, &["cannot read gone.toml"]);
}

#[test]
fn accents_survive_every_encoding_in_templates_and_matrices() {
    let dir = Dir::new();
    for word in ["Größe", "Café", "8×8", "Golomb’s", "90°", "1½", "Año", "Ærø", "é", "×"]
    {
        let encodings = |text: &str| -> [Vec<u8>; 5] {
            let marked = format!("\u{feff}{text}");
            let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
                text.encode_utf16().flat_map(bytes).collect()
            };
            [
                text.into(),
                marked.clone().into(),
                encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
                utf16(&marked, u16::to_le_bytes),
                utf16(&marked, u16::to_be_bytes),
            ]
        };
        for (index, bytes) in encodings(&format!("title = \"{word}\"\n")).into_iter().enumerate() {
            dir.write("t.toml", bytes);
            let title =
                triomino::Options::template(dir.path("t.toml")).unwrap().get("title").unwrap();
            assert_eq!(title.unwrap(), word, "encoding {index}");
        }
        for (index, bytes) in
            encodings(&format!("{word},{word},1\n{word},1,1\n")).into_iter().enumerate()
        {
            let svg = dir
                .pipe("render --from - --labels number --cell 200 -o - --format svg", &bytes)
                .ok();
            assert_eq!(
                crate::text::texts(&svg.stdout)[0].0.replace('\'', "’"),
                word,
                "encoding {index}"
            );
        }
    }
}

#[test]
fn nature_keeps_to_its_height_and_says_when_its_font_is_missing() {
    let dir = Dir::new();
    let report = dir.run("steps -k 3 --per-row 1 --template nature --dry-run").ok().text();
    assert!(report.contains("89.0 x 170.0 mm"), "{report}");
    dir.run("render -k 3 --max-height 170mm --cell 30mm --dry-run")
        .ends(0, &["over the --max-height of 170 mm"]);
    dir.run("render -k 3 --axes --font 'No Such Font, sans-serif' --dry-run")
        .ends(0, &["none of the fonts No Such Font is installed"]);
}

#[test]
fn utf16_without_a_mark_is_refused_with_the_remedy() {
    let dir = Dir::new();
    for (option, text) in
        [("-k 1 --template", "cell = 8\n"), ("--from", "0 1\n1 1\n"), ("--region", "##\n#.\n")]
    {
        dir.write("in.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
        dir.run(&format!("render {option} in.txt -o a.png")).ends(2, &["in.txt", "as UTF-8"]);
    }
}
