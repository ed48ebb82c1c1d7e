//! An event's texts, its link and its logos, and what gives way to them.

use resvg::usvg::roxmltree::Document;
use triomino::{List, Options};

use crate::common::logos::svg;
use crate::common::{Dir, Pixels};

const POSTER: &str = "render -k 5 --layout poster --paper slide --title Order";

struct Line {
    text: String,
    x: f64,
    y: f64,
    size: f64,
    color: String,
}

#[track_caller]
fn lines(dir: &Dir, command: &str) -> Vec<Line> {
    dir.run(&format!("{command} -o a.svg")).ok();
    let svg = dir.text("a.svg");
    let document = Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    let line = |node: resvg::usvg::roxmltree::Node<'_, '_>| {
        let [x, y, size] =
            ["x", "y", "font-size"].map(|name| node.attribute(name).unwrap().parse().unwrap());
        Line {
            text: node.text().unwrap().into(),
            x,
            y,
            size,
            color: node.attribute("fill").unwrap().into(),
        }
    };
    texts.map(line).collect()
}

fn words(dir: &Dir, command: &str) -> Vec<String> {
    lines(dir, command).into_iter().map(|line| line.text).collect()
}

#[test]
fn sections_flow_into_columns_whose_baselines_line_up() {
    let dir = Dir::new();
    let all = lines(
        &dir,
        &format!(
            r"{POSTER} --date '14 June' --place Hall --section 'Talks\nOne\nTwo' --section 'Films\nThree\nFour'"
        ),
    );
    let line = |text: &str| all.iter().find(|line| line.text == text).unwrap();
    for (left, right) in
        [("14 June", "Hall"), ("Talks", "Films"), ("One", "Three"), ("Two", "Four")]
    {
        assert!(line(left).y == line(right).y && line(left).x < line(right).x, "{left}");
    }
    assert!(["Talks", "One", "Two"].iter().all(|text| line(text).x == line("14 June").x));
    assert!(
        line("14 June").color == line("Talks").color && line("Talks").color != line("One").color
    );
    // All sizes lie on one scale, whose half steps are the root of 1.25.
    for line in &all {
        let half_steps = 2.0 * (line.size / all[all.len() - 1].size).log(1.25);
        assert!((half_steps - half_steps.round()).abs() < 0.01, "{}", line.text);
    }

    let entries: Vec<String> = (1..=24).map(|number| format!("Talk {number}")).collect();
    let long = lines(&dir, &format!(r"{POSTER} --section 'Program\n{}'", entries.join(r"\n")));
    assert_eq!(long[2..].iter().map(|line| line.text.clone()).collect::<Vec<_>>(), entries);
    let tops = long[2..].chunk_by(|a, b| a.x == b.x).map(|column| column[0].y).collect::<Vec<_>>();
    assert!(tops.len() >= 3 && tops.iter().all(|&top| top == tops[0]), "{tops:?}");
}

#[test]
fn no_paragraph_ends_in_a_lone_word() {
    let dir = Dir::new();
    let text = "Divide the board in four and place one piece at the center uninterruptedly";
    for width in (200..520).step_by(40) {
        let all = words(&dir, &format!("render -k 1 --width {width} --caption '{text}'"));
        assert!(all.len() > 1 && all[all.len() - 1].contains(' '), "{all:?}");
    }
}

#[test]
fn lists_read_alike_from_every_source_and_replace_those_of_a_template() {
    let dir = Dir::new();
    let expected = words(&dir, &format!(r"{POSTER} --section 'A\nb' --section C"));
    assert_eq!(expected, ["Order", "A", "b", "C"]);
    for list in [r#"["A\nb", "C"]"#, r#"[["A", "b"], "C"]"#, r#"[" A\r\n\r\n b\r\n", "", "C"]"#] {
        dir.write("t.toml", format!("section = {list}"));
        assert_eq!(words(&dir, &format!("{POSTER} --template t.toml")), expected, "{list}");
    }
    assert_eq!(words(&dir, &format!("{POSTER} --template t.toml --section D")), ["Order", "D"]);
    assert_eq!(words(&dir, &format!("{POSTER} --template t.toml --section ''")), ["Order"]);
    let options = Options::new()
        .section(List::from_iter(["A\nb", "C"]))
        .logo(List::from_iter(["a.svg", "b.png"]));
    assert_eq!(Options::from_toml(&options.to_toml()).unwrap(), options);
    assert!(options.to_toml().contains(r#"logo = ["a.svg", "b.png"]"#));
    dir.run(&format!("{POSTER} {} -o a.svg", "--logo a.svg ".repeat(9)))
        .ends(2, &["--logo", "more than 8"]);
}

#[test]
fn only_a_web_address_becomes_a_live_link() {
    let dir = Dir::new();
    for (typed, address) in [
        ("https://example.org/a?b=1&c=<2>", Some("https://example.org/a?b=1&c=%3C2%3E")),
        ("HTTP://example.org/é", Some("http://example.org/%C3%A9")),
        ("example.org:8080/$a$", Some("https://example.org:8080/$a$")),
        ("javascript:alert(1)//example.org", None),
        ("file:///example.org", None),
        ("mailto:office@example.org", None),
        ("office@example.org", None),
    ] {
        let command = format!("{POSTER} --math --link '{typed}'");
        assert_eq!(words(&dir, &command), ["Order", typed]);
        let svg = dir.text("a.svg");
        let document = Document::parse(&svg).unwrap();
        let link = document.descendants().find(|node| node.has_tag_name("a"));
        assert_eq!(
            link.and_then(|link| link.attribute(("http://www.w3.org/1999/xlink", "href"))),
            address
        );
        dir.run(&format!("{command} -o a.pdf")).ok();
        let pdf = String::from_utf8_lossy(&dir.read("a.pdf")).into_owned();
        assert_eq!(
            pdf.split_once("/URI (").map(|(_, rest)| rest.split_once(")\n").unwrap().0),
            address
        );
    }
    dir.run(&format!("{POSTER} --qr -o a.svg")).ends(2, &["--qr", "--link"]);
    dir.run(&format!("{POSTER} --link 'see example.org' -o a.svg")).ends(2, &["--link", "space"]);
}

/// The width, the height and the number of the pixels that have `color`.
fn extent(pixels: &Pixels, color: [u8; 4]) -> [f64; 3] {
    let own: Vec<(u32, u32)> = pixels
        .0
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel.0 == color)
        .map(|(x, y, _)| (x, y))
        .collect();
    let span = |at: fn(&(u32, u32)) -> u32| {
        own.iter().map(at).max().unwrap() - own.iter().map(at).min().unwrap() + 1
    };
    [span(|at| at.0).into(), span(|at| at.1).into(), own.len() as f64]
}

#[test]
fn the_host_has_its_size_and_partners_have_one_weight() {
    let dir = Dir::new();
    let logo = |view: &str, shape: &str| svg(shape).replace("0 0 120 60", view);
    dir.write("host.svg", logo("0 0 60 60", r##"<path d="M0 0h60v60H0z" fill="#a00"/>"##));
    dir.write("square.svg", logo("0 0 9 9", r##"<path d="M0 0h9v9H0z" fill="#0a0"/>"##));
    dir.write("wide.svg", logo("0 0 900 200", r##"<path d="M0 0h900v200H0z" fill="#00a"/>"##));
    dir.write(
        "thin.svg",
        logo("0 0 60 60", r##"<path d="M0 0h60v60H0zM5 5v50h50V5z" fill="#a0a"/>"##),
    );
    let draw = |more: &str| {
        dir.run(&format!("{POSTER} --logo host.svg --logo square.svg --logo wide.svg --logo thin.svg {more} -o a.png")).ok();
        let pixels = Pixels::png(&dir.read("a.png"));
        [[170, 0, 0, 255], [0, 170, 0, 255], [0, 0, 170, 255], [170, 0, 170, 255]]
            .map(|color| extent(&pixels, color))
    };
    let [host, square, wide, thin] = draw("--logo-size 100");
    assert!((99.0..=100.0).contains(&host[1]) && square[1] < 0.8 * host[1]);
    assert!(
        wide[1] < square[1] && (1.0..1.4).contains(&(wide[2] / square[2])),
        "{wide:?} {square:?}"
    );
    assert!(thin[1] > 1.15 * square[1] && thin[2] < square[2]);
    assert!((draw("--font-size 14")[0][1] - draw("--font-size 24")[0][1]).abs() <= 1.0);
    dir.run(&format!("{POSTER} --logo host.svg --logo-size 2000 -o a.png"))
        .ends(2, &["--logo-size", "no room"]);

    let gallery = "gallery -k 1 --logo host.svg --logo square.svg -o folder";
    dir.run(gallery).ok();
    dir.run(gallery).ok();
    dir.write("square.svg", dir.read("thin.svg"));
    dir.run(gallery).ends(2, &["the logo's checksum"]);
    dir.run(&format!("{POSTER} --logo host.svg --logo square.svg -o square.svg"))
        .ends(2, &["square.svg"]);
}

#[test]
fn what_a_template_says_gives_way_and_typed_text_does_not() {
    let dir = Dir::new();
    let has = |words: &[String], phrase: &str| words.iter().any(|line| line.contains(phrase));
    let stock = words(&dir, "render -k 5 --template poster");
    assert!(has(&stock, "Take any") && has(&stock, "PIECES"));
    for event in ["--date June", "--place June", "--section June"] {
        assert_eq!(
            words(&dir, &format!("render -k 5 --template poster {event}")),
            ["Triomino tiling", "June"]
        );
    }
    let typed = words(&dir, "render -k 5 --template poster --date June --facts --caption Mine");
    assert!(has(&typed, "Mine") && has(&typed, "PIECES"));

    let small = "render -k 5 --template poster --paper 300x300px";
    assert_eq!(words(&dir, small), ["Triomino tiling"]);
    dir.run(&format!("{small} -o a.svg")).ends(0, &["without the template's --caption"]);
    let long = "many words ".repeat(60);
    for key in ["title", "subtitle", "place", "section", "caption", "credit"] {
        dir.run(&format!("{small} --date June --{key} '{long}' -o a.svg"))
            .ends(2, &[&format!("--{key} is too long"), "14 px", "shorten"]);
    }
    // Without a size, the picture grows instead.
    let grown = words(&dir, &format!("render -k 4 --layout open --caption '{long}{long}{long}'"));
    assert_eq!(grown.join(" "), long.repeat(3).trim());
}

#[test]
fn on_a_screen_what_a_template_has_for_print_gives_way() {
    let dir = Dir::new();
    dir.write("t.toml", "paper = 'a1'\nlandscape = true\ndpi = 600\nbleed = '3mm'\ncrop-marks = true\ncmyk = 'gone.icc'\nfont-size = '60pt'\ntitle = 'T'");
    for (paper, size) in [
        ("slide", (1920, 1080)),
        ("square", (1080, 1080)),
        ("Story", (1080, 1920)),
        ("banner", (1500, 500)),
    ] {
        dir.run(&format!("render -k 2 --template t.toml --paper {paper} -o a.png"))
            .ends(0, &["screen"]);
        assert_eq!(Pixels::png(&dir.read("a.png")).size(), size);
    }
    dir.run("render -k 2 --template t.toml --paper square --bleed 10 -o a.png").ok();
    assert_eq!(Pixels::png(&dir.read("a.png")).size(), (1100, 1100));
    dir.run("render -k 2 --template t.toml --paper square --dpi 300 -o a.png")
        .ends(2, &["gone.icc"]);
}

#[test]
fn a_figure_file_on_paper_starts_at_the_top() {
    let dir = Dir::new();
    dir.write("f.toml", "paper = 'a4'\ntitle = 'Sheet'\n[[panel]]\nk = 2\n[[panel]]\nk = 2\n");
    let title = &lines(&dir, "figure f.toml")[0];
    assert!(title.y < 0.07 * 3508.0, "{}", title.y);
}

#[test]
fn a_typed_line_break_is_one_unless_it_is_escaped_or_in_a_formula() {
    let dir = Dir::new();
    let typed =
        r"--math --date 'June\n10:00' --section 'Tickets\nAdults \$5\nFiles in C:\\new\n$\nu$'";
    assert_eq!(
        words(&dir, &format!("{POSTER} {typed}")),
        ["Order", "June", "10:00", "Tickets", "Adults $5", r"Files in C:\new"]
    );
    assert!(dir.text("a.svg").contains("aria-label"));
    dir.run(&format!("{POSTER} --link htps://example.org -o a.svg")).ends(0, &["no web address"]);
}

#[test]
fn centered_lines_are_centered_and_four_sections_stand_two_by_two() {
    let dir = Dir::new();
    let place = "The great hall of the old print works, on the second floor, by the yard";
    let all = lines(
        &dir,
        &format!("render -k 4 --layout centered --paper story --date June --place '{place}'"),
    );
    assert!(all.len() > 2 && all.iter().all(|line| (line.x - 540.0).abs() < 1.0));

    let sections = ["A", "B", "C", "D"]
        .map(|heading| format!(r"--section '{heading}\nAn entry of some length'"));
    let all =
        lines(&dir, &format!("render -k 4 --layout poster --paper a3 {}", sections.join(" ")));
    let rows: Vec<f64> = all.iter().step_by(2).map(|heading| heading.y).collect();
    assert!(rows[0] == rows[1] && rows[2] == rows[3], "{rows:?}");
}

#[test]
fn text_from_the_right_is_flush_right_and_its_columns_run_leftward() {
    let dir = Dir::new();
    dir.write("hebrew.ttf", dejavu::sans::regular());
    let all = lines(
        &dir,
        "render -k 6 --template event --paper square --font hebrew.ttf --title שלום --section 1 --section 2",
    );
    let [title, first, second] = [0, 1, 2].map(|index| all[index].x);
    assert!(title > 540.0 && first > 950.0 && second < first, "{title} {first} {second}");
}

#[test]
fn a_refusal_names_what_is_in_the_way() {
    let dir = Dir::new();
    let crowded = r"--date June --section 'A\nb\nc\nd\ne\nf\ng\nh' --link example.org --qr";
    for (words, phrase) in [
        ("-k 8 --paper 1000x200px --link a.bc --qr --text-at top".to_owned(), "--text-at"),
        ("-k 8 --paper 1000x100px --title Hi --link a.bc --qr".to_owned(), "--qr"),
        (format!("-k 1 --paper square {crowded}"), "larger -k"),
        ("-k 8 --paper 20x20px --title Hi".to_owned(), "larger size"),
    ] {
        dir.run(&format!("render --template event {words} -o a.png")).ends(2, &[phrase]);
    }
    dir.run("render -k 8 --template event --title Hi --date June --paper 728x90px -o a.png").ok();
    // It is found before any file is written.
    dir.run("gallery -k 5 --template event --paper 400x400px --text-at bottom-right --dry-run")
        .ends(2, &["defect at 31,31", "--text-at"]);
}

#[test]
fn an_animation_grows_for_its_text_as_a_still_does() {
    let dir = Dir::new();
    dir.write("wide.svg", svg(r#"<path d="M0 0h120v60H0z"/>"#));
    dir.run("render -k 2 --logo wide.svg --logo-size 300 -o a.png").ok();
    dir.run("animate -k 2 --frames 2 --logo wide.svg --logo-size 300 -o a.gif").ok();
    assert!(Pixels::gif(&dir.read("a.gif"))[0].size().0 > 600);
}

#[test]
fn two_typed_colors_stay_as_they_are_in_an_event() {
    let dir = Dir::new();
    for template in ["event", "event-dark"] {
        dir.run(&format!(
            "render -k 6 --template {template} --paper square --palette '#e4002b,#3070c0' -o a.png"
        ))
        .ok();
        let pixels = Pixels::png(&dir.read("a.png"));
        for ink in [[0xe4, 0, 0x2b, 255], [0x30, 0x70, 0xc0, 255]] {
            assert!(extent(&pixels, ink)[2] > 50_000.0, "{template}");
        }
    }
}
