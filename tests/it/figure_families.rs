//! Panels that stand for many, lines, grids, arrows around panels, and figures that build up.

use crate::common::all_tilings::all;
use crate::common::{Dir, Grid, Pixels, textbook};
use crate::comparisons::boards;

const RED: [u8; 4] = [255, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

struct Drawing {
    grids: Vec<Grid>,
    pixels: Pixels,
    texts: Vec<String>,
    stderr: String,
}

fn draw(figure: &str) -> Drawing {
    let dir = Dir::new();
    let figure = format!("cell = 20\n{figure}");
    dir.pipe("figure - -o a.svg", figure.as_bytes()).ok();
    let stderr = dir.pipe("figure - -o a.png", figure.as_bytes()).ok().stderr;
    let svg = dir.text("a.svg");
    let tree = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
    let texts =
        tree.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
    let texts = texts.map(|text| text.replace('\u{a0}', " ")).collect();
    Drawing { grids: boards(&svg), pixels: Pixels::png(&dir.read("a.png")), texts, stderr }
}

impl Drawing {
    /// At a point that is given in the cells of a board.
    fn at(&self, board: usize, down: f64, across: f64) -> [u8; 4] {
        let Grid { x, y, cell } = self.grids[board];
        self.pixels.at((x + across * cell) as u32, (y + down * cell) as u32)
    }

    fn red_within(&self, board: usize, side: u32) -> usize {
        let Grid { x, y, cell } = self.grids[board];
        self.pixels
            .part(x as u32, y as u32, side * cell as u32, side * cell as u32)
            .0
            .pixels()
            .filter(|pixel| pixel.0 == RED)
            .count()
    }
}

#[test]
fn a_panel_stands_for_each_board_defect_and_tiling() {
    let drawing = draw(
        "letters = true\none-based = true\n[[panel]]\nk = [1, 2]\ndefect = 'all'\ncaption = '{k}: {row},{col}'",
    );
    assert_eq!(
        (drawing.grids.len(), &*drawing.texts[0], &*drawing.texts[19]),
        (20, "(a) 1: 1,1", "(t) 2: 4,4")
    );
    for (index, &grid) in (0..).zip(&drawing.grids[4..]) {
        drawing.pixels.assert_shows(
            &textbook(2, (index / 4, index % 4)),
            grid,
            false,
            "all defects",
        );
    }
    let drawing = draw("board = '3x6'\ntiling = 'all'");
    assert_eq!(drawing.grids.len(), 8);
    for (&grid, tiling) in drawing.grids.iter().zip(all(&vec!["######".to_owned(); 3], "l")) {
        let matrix = tiling
            .into_iter()
            .map(|row| row.into_iter().map(|number| number as u64).collect())
            .collect();
        drawing.pixels.assert_shows(&matrix, grid, false, "all tilings");
    }
    let drawing = draw("[[panel]]\nboard = '5x5'\ndefect = 'all'\ncaption = '{defect}'");
    assert_eq!(drawing.texts, ["0,0", "0,2", "0,4", "2,0", "2,2", "2,4", "4,0", "4,2", "4,4"]);
    assert!(drawing.stderr.contains("leaves out 16 boards"));
    for (panel, texts) in [
        (
            "k = 2\ndefect = [[0, 1], 'a1']\ncaption = '{row},{col}:2^{k}{x}'",
            &["0,1:2^{k}{x}", "3,0:2^{k}{x}"][..],
        ),
        ("board = '6x6'\ntiling = [3, 162]\nheading = '{board}/{tiling}'", &["6x6/3", "6x6/162"]),
        (
            "board = '6x6'\ntiling = 'all'\nfault-free = true\nunique = true\ncaption = '{tiling}'",
            &["21"],
        ),
        // A panel that stands for itself keeps its braces, as it always did.
        ("k = 2\ndefect = [0, 1]\ncaption = '{row}'", &["{row}"]),
    ] {
        assert_eq!(draw(&format!("[[panel]]\n{panel}")).texts, texts);
    }
}

#[test]
fn a_family_that_cannot_be_drawn_names_its_line() {
    for (figure, status, phrase) in [
        ("k = 5\ndefect = 'all'", 2, "line 2: a figure may have 256 panels"),
        ("board = '9x9'\ntiling = 'all'", 2, "1,193,600 tilings"),
        ("board = '6x6'\nunique = true", 2, "line 2: `unique` chooses among all tilings"),
        ("board = '3x3'\ndefect = 'all'", 1, "tiled = false"),
        ("k = []", 2, "empty list"),
        ("board = '6x6'\ntiling = ['random', 'random']", 2, "own `seed`"),
        (
            "k = 1\ndefect = 'all'\ncolumns = [1, 2]",
            2,
            "line 3: columns: the rows hold 3 panels, and the figure has 4",
        ),
        ("k = 1\nannotations = [{ line = 'corner 0,0' }]", 2, "two ends"),
        (
            "k = 1\nannotations = [{ colors = 'red red red' }]",
            2,
            "1x3 entries, and the board has 2x2",
        ),
        ("k = 1\nannotations = [{ texts = \"a b\\nc\" }]", 2, "its line 2 has 1 cell"),
        ("k = 1\nannotations = [{ colors = \"red gren\\n. .\" }]", 2, "gren"),
    ] {
        Dir::new()
            .pipe("figure - -o a.png", figure.as_bytes())
            .ends(status, &["standard input", phrase]);
    }
}

#[test]
fn lines_and_grids_lie_on_their_cells() {
    let line = |more: &str| {
        let drawing = draw(&format!(
            "k = 3\nannotations = [{{ line = ['corner 0,3', 'corner 8,3'], color = 'red', size = 2{more} }}]"
        ));
        let is_red: Vec<bool> =
            (0..160).map(|step| drawing.at(0, f64::from(step) / 20.0, 3.0) == RED).collect();
        assert!(is_red[0] && is_red[159] && drawing.at(0, 4.0, 3.5) != RED);
        is_red.chunk_by(|a, b| a == b).count()
    };
    assert!(line("") == 1 && line(", dashed = true") > 8);
    for rows in
        ["red . #00f\n. RED .", "red,.,blue\n.,red,.", "\n  red;  .;  blue;\r\n\n  .;\tred;  .\n"]
    {
        let drawing = draw(&format!(
            "board = '2x3'\ntiled = false\nbare = 'plain'\nannotations = [{{ colors = '''{rows}''' }}]"
        ));
        let colors = [(0.5, 0.5), (0.5, 1.5), (0.5, 2.5), (1.5, 1.5)]
            .map(|(down, across)| drawing.at(0, down, across));
        assert_eq!(colors, [RED, WHITE, [0, 0, 255, 255], RED], "{rows}");
    }
    for rows in ["1 . <\n. 2 .", "1.<\n.2."] {
        assert_eq!(
            draw(&format!("board = '2x3'\nannotations = [{{ texts = '''{rows}''' }}]")).texts,
            ["1", "<", "2"]
        );
    }
}

#[test]
fn the_whole_of_a_region_is_only_its_cells() {
    for annotation in ["fill = 'board'", "fill = '0,0..5,5'", "mark = 'board'", "outline = 'board'"]
    {
        let drawing = draw(&format!(
            "board = 'aztec:4'\ntiles = 'domino'\nannotations = [{{ {annotation}, color = 'red' }}]"
        ));
        assert!(drawing.red_within(0, 1) == 0 && drawing.red_within(0, 3) > 0, "{annotation}");
    }
    assert!(
        draw("board = 'aztec:3'\nannotations = [{ fill = '0,0', color = 'red' }]").red_within(0, 1)
            > 0
    );
}

#[test]
fn equal_rows_line_up_whatever_their_captions() {
    let panel = |caption: &str| format!("{{ caption = '{caption}' }}");
    let panels = ["x", "i", "i", "Widewidewidewide", "i"].map(panel).join(", ");
    let grids = draw(&format!("k = 1\ncolumns = [1, 2, 2]\npanel = [{panels}]")).grids;
    assert_eq!([grids[1].x, grids[2].x], [grids[3].x, grids[4].x]);
}

#[test]
fn an_arrow_goes_around_the_panels_between_its_ends() {
    for (from, to) in (0..9)
        .flat_map(|from| (0..9).map(move |to| (from, to)))
        .filter(|(from, to)| from != to && (from + to) % 2 == 0)
    {
        let arrow = format!(
            "annotations = [{{ arrow = 'panel', panel = {}, color = 'red', size = 2 }}]",
            to + 1
        );
        let panels: String = (0..9)
            .map(|index| format!("[[panel]]\n{}\n", if index == from { &arrow } else { "" }))
            .collect();
        let drawing = draw(&format!("k = 2\ncolumns = 3\n{panels}"));
        assert!(drawing.pixels.colors().contains(&RED));
        assert!((0..9).all(|board| drawing.red_within(board, 4) == 0), "{from} to {to}");
    }
    let straight = "k = 2\npanel = [{ annotations = [{ arrow = 'panel', panel = 3, bend = 0, color = 'red', size = 2 }] }, {}, {}]";
    assert!(draw(straight).red_within(1, 4) > 0);
}

#[test]
fn pages_add_one_part_at_a_time_and_nothing_moves() {
    let dir = Dir::new();
    let figure = |steps: [&str; 3]| {
        format!(
            "k = 2\ncell = 20\n[[panel]]\ncaption = 'A'\nannotations = [{{ arrow = 'panel', panel = 2 }}, {{ fill = '1,1', color = 'red'{} }}, {{ dimension = 'board'{} }}]\n[[panel]]\ncaption = 'B'\n{}",
            steps[0], steps[1], steps[2]
        )
    };
    for (steps, count) in [(["", "", ""], 4), ([", step = 2", ", step = 2", "step = 7"], 3)] {
        dir.write("a.toml", figure(steps));
        dir.run("figure a.toml --pages -o a.pdf").ok();
        dir.run("figure a.toml -o whole.pdf").ok();
        let pages = Pixels::pdf(&dir.read("a.pdf"), 4.0 / 3.0);
        assert_eq!(pages.len(), count);
        pages[count - 1].assert_same(
            &Pixels::pdf(&dir.read("whole.pdf"), 4.0 / 3.0)[0],
            0,
            "the last page",
        );
        for pair in pages.windows(2) {
            let mut pixels = pair[0].0.pixels().zip(pair[1].0.pixels());
            let covered = pixels
                .clone()
                .filter(|(before, after)| before.0 != WHITE && before != after)
                .count();
            // Only the fill lies over what was there.
            assert!(covered <= 22 * 22 && pixels.any(|(before, after)| before != after));
        }
    }
    dir.run("figure a.toml --pages -o a.gif").ok();
    assert_eq!(Pixels::gif(&dir.read("a.gif")).len(), 3);
    dir.run("figure a.toml --pages -o a.png").ends(2, &["pdf"]);
}

#[test]
fn a_figure_for_a_paper_has_the_documents_page_and_font() {
    let dir = Dir::new();
    let corner = |options: &str| {
        dir.run(&format!("render --board aztec:2 --title A {options} -o a.svg")).ok();
        dir.text("a.svg").contains("data-name=\"background\"")
    };
    assert!(!corner("--template paper") && !corner("--template ieee --cell 5mm"));
    assert!(
        corner("")
            && corner("--template paper --background white")
            && corner("--template slide")
            && corner("--template poster")
    );
    dir.run("render -k 1 --template paper -o a.png").ok();
    assert_eq!(Pixels::png(&dir.read("a.png")).at(0, 0), WHITE);
    for (font, is_sans_serif) in [("", false), ("--font sans-serif", true)] {
        dir.run(&format!("render -k 1 --template paper --labels number {font} -o a.tex")).ok();
        assert_eq!(dir.text("a.tex").contains("\\sffamily"), is_sans_serif);
        assert!(dir.text("a.tex").contains("\\node[anchor=base"));
    }
}

#[test]
fn a_figure_for_a_document_paints_no_paper_but_where_a_line_would_strike_a_text() {
    let dir = Dir::new();
    let figure = "k = 3\n[[panel]]\nannotations = [
        { text = 'struck', at = '3,7', side = 'right' },
        { text = 'clear', at = '3,0', side = 'left' },
        { zoom = '6,6..7,7', panel = 2 },
    ]\n[[panel]]\nk = 1\nscale = 2";
    dir.write("f.toml", figure);
    for template in ["paper", "paper-gray", "nature", "ieee", "acm", "elsevier", "plos"] {
        for (more, alpha, grounds) in [("", 0, 1), ("--background white", 255, 2)] {
            for format in ["svg", "pdf", "png"] {
                dir.run(&format!("figure f.toml --template {template} {more} -o a.{format}")).ok();
            }
            let (svg, pdf) = (dir.read("a.svg"), dir.read("a.pdf"));
            for pixels in [Pixels::svg(&svg, 1.0), Pixels::pdf(&pdf, 1.0).remove(0)] {
                assert_eq!(pixels.at(2, 2)[3], alpha, "{template} {more}");
            }
            // Those of the zoom's lines, and of its frames.
            assert_eq!(dir.text("a.svg").matches("\"halo").count(), 2, "{template}");
            assert_eq!(dir.text("a.svg").matches("\"text-ground").count(), grounds, "{template}");
            assert_eq!(Pixels::png(&dir.read("a.png")).at(2, 2), WHITE);
        }
    }
}
