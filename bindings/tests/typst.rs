//! The Typst package, compiled by Typst and read back by poppler.

use crate::common::command::Run;
use crate::common::{Dir, Grid, Pixels, sample_figures, textbook};
use crate::{ROOT, copy_built};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Compiles `body` to `output`, with the package installed as a local one. A point is a pixel.
fn compile(body: &str, output: &str) -> (Dir, Run) {
    let dir = Dir::new();
    copy_built("typst", &dir, &format!("packages/local/triomino/{VERSION}"));
    dir.write("logo.svg", include_str!("../../samples/logo.svg"));
    dir.write("ring.txt", include_str!("../../samples/ring.txt"));
    dir.write("induction.toml", include_str!("../../samples/figures/induction.toml"));
    let page = "#set page(width: 400pt, height: auto, margin: 0pt)";
    dir.write("a.typ", format!("#import \"@local/triomino:{VERSION}\"\n{page}\n{body}"));
    let run = dir.shell(&format!("typst compile --package-path packages --ppi 72 a.typ {output}"));
    (dir, run)
}

#[track_caller]
fn compiled(body: &str, output: &str) -> Dir {
    let (dir, run) = compile(body, output);
    assert_eq!(run.ok().stderr, "", "{body}");
    dir
}

#[track_caller]
fn pixels(body: &str) -> Pixels {
    Pixels::png(&compiled(body, "a.png").read("a.png"))
}

/// Each word of `a.pdf`, with its left, top, right and bottom.
fn words(dir: &Dir) -> Vec<(String, [f64; 4])> {
    let page = dir.tool("pdftotext -bbox a.pdf -").text();
    let word = |line: &str| {
        let parts: Vec<&str> = line.trim().strip_prefix("<word ")?.split('"').collect();
        let text = parts[8].strip_prefix('>')?.strip_suffix("</word>")?;
        Some((text.to_owned(), [1, 3, 5, 7].map(|at| parts[at].parse().unwrap())))
    };
    page.lines().filter_map(word).collect()
}

fn fonts(dir: &Dir, file: &str) -> Vec<String> {
    let list = dir.tool(&format!("pdffonts {file}")).text();
    list.lines().skip(2).map(|line| line[7..].split([' ', '-']).next().unwrap().into()).collect()
}

#[test]
fn the_article_has_every_sample_with_live_text_and_is_accessible() {
    let dir = Dir::new();
    let article = format!("{ROOT}/samples/article.typ");
    let run =
        dir.tool(&format!("typst compile --pdf-standard ua-1 --root '{ROOT}' '{article}' a.pdf"));
    assert_eq!(run.stderr, "");
    std::fs::copy(dir.path("a.pdf"), format!("{}/typst-article.pdf", env!("CARGO_TARGET_TMPDIR")))
        .unwrap();
    let source = std::fs::read_to_string(article).unwrap();
    for (name, _) in sample_figures() {
        assert!(source.contains(&format!(") <{name}>")), "{name}");
    }
    assert!(fonts(&dir, "a.pdf").iter().all(|font| font.starts_with("NewCM")));
    let text = dir.tool("pdftotext a.pdf -").text();
    for phrase in ["bottom right", "(b) The calls", "Around the defect", "Each of the nine will do"]
    {
        assert!(text.contains(phrase), "{phrase}");
    }
    let structure = dir.tool("pdfinfo -struct a.pdf").text();
    assert!(structure.matches("Figure").count() >= 13, "{structure}");
}

#[test]
fn the_picture_is_the_tiling_and_each_label_lies_on_its_piece() {
    let call = "#triomino.tiling(k: 3, defect: (1, 6), width: 100%, margin: none";
    let (matrix, grid) = (textbook(3, (1, 6)), Grid { x: 0.0, y: 0.0, cell: 50.0 });
    pixels(&format!("{call})")).assert_shows(&matrix, grid, false, "Typst");

    let labeled =
        format!("#set text(font: \"DejaVu Sans Mono\", size: 15pt)\n{call}, labels: \"number\") 0");
    let dir = compiled(&labeled, "a.pdf");
    assert_eq!(fonts(&dir, "a.pdf"), ["DejaVuSansMono"]);
    let (prose, labels): (Vec<_>, Vec<_>) =
        words(&dir).into_iter().partition(|(text, _)| text == "0");
    assert_eq!(labels.len(), 21);
    for (text, [left, top, right, bottom]) in labels {
        let (x, y) = ((left + right) / 2.0, (top + bottom) / 2.0);
        assert_eq!(matrix[y as usize / 50][x as usize / 50].to_string(), text);
        assert!((x % 50.0 - 25.0).abs() < 0.5, "{text}: {x}, {y}");
        assert!((bottom - top - (prose[0].1[3] - prose[0].1[1])).abs() < 0.01, "{text}");
    }
    let corner = pixels(&labeled).part(5, 5, 40, 40);
    let is_inked = |y: &u32| (0..40).any(|x| corner.at(x, *y) != corner.at(0, 0));
    let inked: Vec<u32> = (0..40).filter(is_inked).collect();
    assert!((inked[0] + inked[inked.len() - 1]).abs_diff(39) <= 1, "{inked:?}");
}

#[test]
fn content_is_wrapped_below_the_board_and_text_stays_text() {
    let body = r##"#show "board": "BOARD"
        #triomino.tiling(k: 1, width: 120pt, margin: none, title: "#x $y$ *z*",
            caption: [A board with $ sum_(i=0)^k 4^i $ and _many more words_ than "one" line holds])"##;
    let words = words(&compiled(body, "a.pdf"));
    let text = words.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>().join(" ");
    for phrase in ["#x $y$ *z*", "BOARD", "∑", "many", "“one”", "holds"] {
        assert!(text.contains(phrase), "{phrase}: {text}");
    }
    let title_bottom = words[0].1[3];
    for (text, [left, top, right, bottom]) in &words[3..] {
        assert!(*left >= 0.0 && *right <= 120.5, "{text}");
        assert!((top + bottom) / 2.0 > title_bottom + 120.0, "{text}");
    }
}

#[test]
fn any_content_keeps_below_the_board_and_within_its_width() {
    for caption in [
        "Steps:\n+ first\n+ last",
        "#align(left)[first last]",
        "first #h(1fr) last",
        "#context [first #lorem(20) last]",
        "#link(\"https://example.org\")[first #lorem(12)] last",
    ] {
        let call =
            format!("#h(1fr)#box(triomino.tiling(k: 1, width: 150pt, caption: [{caption}]))");
        let words = words(&compiled(&call, "a.pdf"));
        assert!(words.iter().any(|(text, _)| text == "last"), "{caption}");
        assert_eq!(words.iter().any(|(text, _)| text == "2."), caption.contains('+'));
        for (text, [left, top, right, _]) in words {
            assert!(left >= 250.0 && right <= 400.5 && top > 148.0, "{caption}: {text}");
        }
    }
}

#[test]
fn text_has_the_documents_color_and_shows_on_its_page() {
    const YELLOW: [u8; 4] = [255, 220, 0, 255];
    for (fill, background, is_yellow) in [
        ("navy", "auto", true),
        ("navy", "none", true),
        ("gradient.linear(navy, black)", "none", true),
        ("gradient.linear(navy, black)", "auto", true),
        ("rgb(0, 0, 0, 20)", "auto", false),
        ("navy", "white", false),
    ] {
        let page = format!("#set page(fill: {fill})\n#set text(fill: yellow, size: 40pt)");
        let call = format!("#triomino.tiling(k: 1, caption: [Word], background: {background})");
        let colors = pixels(&format!("{page}\n{call}")).colors();
        assert_eq!(colors.contains(&YELLOW), is_yellow, "{fill}, {background}");
    }
}

#[test]
fn typsts_values_mean_what_their_text_means() {
    for (values, text) in [
        ("k: 2, width: 25% + 2em, defect: (1, 2)", r#"k: "2", width: "122pt", defect: "1,2""#),
        (
            "k: 2, palette: (red, luma(50%), blue), style: \"rounded\", spacing: 10%, title: auto",
            r##"k: 2, palette: "#ff4136,#808080,#0074d9", style: "rounded", spacing: "10%""##,
        ),
        (
            "board: (2, 2), defect: none, hole: ((0, 1),)",
            r#"board: "2x2", defect: "none", hole: "b2""#,
        ),
        (
            r#"k: 5, template: "event", text-at: top + right, date: datetime(year: 2030, month: 6, day: 14), section: (([A], "b"), "C"), link: "example.org", qr: true, logo: (path("logo.svg"),) * 2"#,
            r#"k: 5, template: "event", text-at: "top-right", date: "2030-06-14", section: ("A\nb", "C"), link: "example.org", qr: true, logo: (read("logo.svg"),) * 2"#,
        ),
        (
            r#"image: path("logo.svg"), max-pieces: 300"#,
            r#"image: read("logo.svg"), max-pieces: "300""#,
        ),
        ("lettering: 27, max-pieces: 300", r#"lettering: [27], max-pieces: 300"#),
        ("region: ((true, false), (1, 1))", r##"region: "#.\n##""##),
        (
            r#"region: path("ring.txt"), logo: read("logo.svg")"#,
            r#"region: read("ring.txt"), logo: read("logo.svg", encoding: none)"#,
        ),
    ] {
        let [ours, expected] =
            [values, text].map(|call| pixels(&format!("#triomino.tiling({call})")));
        ours.assert_same(&expected, 0, "typst-values");
    }
}

#[test]
fn a_size_that_was_not_typed_keeps_within_the_line() {
    for (call, height) in [
        ("tiling(k: 2)", 100),
        ("tiling(k: 2, template: \"nature\")", 100),
        ("tiling(k: 4, template: \"poster\")", 141),
        ("tiling(k: 2, width: 200pt)", 200),
    ] {
        let picture = pixels(&format!("#set page(width: 100pt)\n#triomino.{call}"));
        assert_eq!(picture.size().1, height, "{call}");
    }
    let dark = pixels("#set page(fill: navy)\n#triomino.tiling(k: 1, margin: 20pt)");
    assert_eq!(dark.at(5, 5), dark.at(395, 5));
}

#[test]
fn what_covers_a_label_in_the_command_covers_it_here() {
    let call = "#triomino.tiling(k: 3, paper: (400pt, 400pt), layout: \"full\", title: [#box(width: 200pt, height: 60pt)]";
    let [labeled, bare] = [", labels: \"number\")", ")"].map(|end| pixels(&format!("{call}{end}")));
    let plate = |picture: &Pixels| picture.part(40, 300, 180, 50);
    assert!(labeled.share_unlike(&bare, 0) > 0.001);
    plate(&labeled).assert_same(&plate(&bare), 0, "typst-plate");
}

#[test]
fn a_picture_has_alt_text() {
    for (call, alt) in [
        ("tiling(k: 3, defect: (1, 6))", "row 1, column 6"),
        ("steps(k: 1, alt: [Side $2^k$])", "Side 2^k"),
    ] {
        let dir = compiled(&format!("#triomino.{call}"), "a.pdf");
        let objects = dir.tool("qpdf --json a.pdf").text();
        assert!(
            objects.lines().any(|line| line.contains("\"/Alt\"") && line.contains(alt)),
            "{call}"
        );
    }
}

#[test]
fn an_error_or_a_warning_names_the_argument() {
    for (call, status, phrase) in [
        (r#"tiling(k: 2, scheme: "plane")"#, 1, "`scheme`: unknown scheme"),
        (r#"tiling(k: 2, fontsize: 9pt)"#, 1, "the nearest is `font-size`"),
        (r#"tiling(k: 2, width: 1fr)"#, 1, "`width` takes no fraction"),
        (r#"tiling(k: 2, logo: "logo.svg")"#, 1, r#"give `path("logo.svg")`"#),
        (r#"tiling(k: 2, cmyk: bytes("x"))"#, 1, "`cmyk` is for a file of its own"),
        (r#"tiling(board: (5, 5), defect: (1, 1))"#, 1, "in triomino.tiling(board: (5, 5)"),
        (r#"tiling(lettering: [*A*])"#, 1, "only plain text"),
        (r#"tiling(2)"#, 1, "by name"),
        (r#"tiling(k: 2, width: 6)"#, 1, "`width` needs a unit"),
        (r#"tiling(k: 2, logo: image("logo.svg"))"#, 1, "`logo` takes no content"),
        (r#"tiling(k: 2, border-color: red.transparentize(50%))"#, 1, "give an opaque one"),
        (r#"tiling(k: 2, annotations: ())"#, 1, "`triomino.figure`"),
        (r#"figure(triomino.tiling(k: 2), caption: [A])"#, 1, "`std.figure`"),
        (r#"figure(toml("induction.toml"), board: (2, 3))"#, 1, "off the 2x3 board"),
        (r#"steps(k: 2, pages: true)"#, 1, "`pages` makes several pictures"),
        (r#"figure(k: 1, panel: ((:), (level: 5)))"#, 1, "panel 2: `level"),
        (r#"tiling(k: 1, landscape: true)"#, 0, "`landscape` has no effect"),
    ] {
        compile(&format!("#triomino.{call}"), "a.pdf").1.ends(status, &[phrase]);
    }
}

#[test]
fn the_examples_of_the_manual_compile() {
    for page in [include_str!("../../README.md"), include_str!("../../docs/typst.md")] {
        let blocks = page.split("```typst\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        let dir = compiled(&blocks.collect::<String>(), "a.pdf");
        assert!(!words(&dir).is_empty());
    }
}

#[test]
fn counts_are_numbers_and_tilings_can_be_chosen() {
    let body = r##"#assert.eq(triomino.count(board: (6, 6)), 162)
        #assert.eq(triomino.count(board: (6, 6), fault-free: true, unique: true), 1)
        #assert.eq(triomino.count(board: "aztec:3", tiles: ("domino",)), 64)
        #assert.eq(triomino.count(board: (3, 128)), "18446744073709551616")
        #assert.eq(triomino.count(region: "#.\n##\n.#", each-defect: true), ((1, none), (0, 0), (none, 1)))
        #triomino.heat-map(k: 3, width: 100%)
        #triomino.sheet(board: (6, 6), tilings: true, fault-free: true, board-captions: true)"##;
    let text: Vec<String> =
        words(&compiled(body, "a.pdf")).into_iter().map(|word| word.0).collect();
    // The four corners, and the legend.
    assert_eq!(text.iter().filter(|word| *word == "30355").count(), 5, "{text:?}");
    assert!(text.iter().any(|word| word.ends_with("21")), "{text:?}");

    let call =
        r#"#triomino.tiling(board: (2, 4), tiles: "domino", tiling: 5, width: 100%, margin: none)"#;
    let (upright, grid) = (vec![vec![1, 2, 3, 4]; 2], Grid { x: 0.0, y: 0.0, cell: 100.0 });
    pixels(&call.replace("5,", "1,")).assert_shows(&upright, grid, false, "the first");
    let flat = vec![vec![1, 1, 2, 2], vec![3, 3, 4, 4]];
    pixels(call).assert_shows(&flat, grid, false, "the last");
    let error = compile("#triomino.count(board: (60, 60))", "a.pdf").1.stderr;
    assert!(error.contains("triomino.count") && error.contains("26x26"), "{error}");
    let error = compile("#triomino.count(k: 3, each-defect: true, width: 5cm)", "a.pdf").1.stderr;
    assert!(error.contains("use `triomino.heat-map`"), "{error}");
}
