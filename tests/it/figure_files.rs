//! Figure files: their panels, their annotations and their errors.

use triomino::{FigureFile, Format, Options, Picture};

use crate::bytes;
use crate::common::{Dir, Grid, Pixels, sample_figures, textbook};
use crate::comparisons::boards;

const RED: [u8; 4] = [255, 0, 0, 255];

fn picture(text: &str) -> Result<Picture, triomino::Error> {
    Picture::figure(&FigureFile::from_toml(text)?, &Options::new())
}

struct Drawing {
    grids: Vec<Grid>,
    pixels: Pixels,
    svg: String,
}

fn draw(text: &str) -> Drawing {
    let picture = picture(text).unwrap();
    let svg = String::from_utf8(bytes(&picture, Format::Svg)).unwrap();
    Drawing { grids: boards(&svg), pixels: Pixels::png(&bytes(&picture, Format::Png)), svg }
}

impl Drawing {
    /// The left, top, right and bottom of all that is red, in cells of the first board.
    fn red_bounds(&self) -> [f64; 4] {
        let Grid { x, y, cell } = self.grids[0];
        let red = self
            .pixels
            .0
            .enumerate_pixels()
            .filter(|(_, _, pixel)| pixel[0] > 240 && pixel[1] < 140 && pixel[2] < 140);
        let [left, top, right, bottom] =
            red.fold([f64::MAX, f64::MAX, 0.0, 0.0], |bounds, (x, y, _)| {
                let (x, y) = (f64::from(x), f64::from(y));
                [bounds[0].min(x), bounds[1].min(y), bounds[2].max(x + 1.0), bounds[3].max(y + 1.0)]
            });
        [(left - x) / cell, (top - y) / cell, (right - x) / cell, (bottom - y) / cell]
    }
}

#[test]
fn every_sample_is_drawn_without_a_remark_and_shown_in_the_manual() {
    let manual = include_str!("../../docs/figure-samples.md");
    for (name, path) in sample_figures() {
        let picture =
            Picture::figure(&FigureFile::open(&path).unwrap(), &crate::options("dpi=150")).unwrap();
        for format in [Format::Pdf, Format::Svg, Format::Png, Format::Tikz, Format::Eps] {
            assert_eq!(
                (picture.warnings(format).unwrap(), picture.notes()),
                (vec![], &[][..]),
                "{name}"
            );
        }
        let pdf = Pixels::pdf(&bytes(&picture, Format::Pdf), 150.0 / 72.0).remove(0).on_white();
        assert!(
            Pixels::png(&bytes(&picture, Format::Png)).share_unlike_from_afar(&pdf, 8, 60) < 0.002,
            "{name}"
        );
        for end in ["toml", "png"] {
            let link = format!("(../samples/figures/{name}.{end})");
            assert!(manual.contains(&link), "docs/figure-samples.md lacks {link}");
        }
    }
}

#[test]
fn panels_have_their_own_boards_at_a_common_cell_or_height() {
    let panels = "cell = 12\ndefect = [1, 2]\npanel = [{k = 3}, {k = 2, scheme = 'level'}, {k = 4, defect = 'a1'}]";
    for (common, cells) in [("cell", [12.0; 3]), ("height", [24.0, 48.0, 12.0])] {
        let Drawing { grids, pixels, .. } = draw(&format!("common = '{common}'\n{panels}"));
        for ((grid, (k, defect)), cell) in
            grids.into_iter().zip([(3, (1, 2)), (2, (1, 2)), (4, (15, 0))]).zip(cells)
        {
            pixels.assert_shows(&textbook(k, defect), grid, false, common);
            assert_eq!(grid.cell, cell);
        }
    }
}

#[test]
fn every_kind_of_place_is_where_it_says() {
    let matrix = textbook(3, (1, 6));
    let pieces = (1..=21).map(|number| {
        let cells: Vec<(usize, usize)> = (0..64)
            .map(|at| (at / 8, at % 8))
            .filter(|&(row, col)| matrix[row][col] == number)
            .collect();
        let (row, col) = (cells[0].0 as f64, cells.iter().map(|cell| cell.1).min().unwrap() as f64);
        (format!("'piece {number}'"), [col, row, col + 2.0, row + 2.0])
    });
    let others = [
        ("'2,3'", [3.0, 2.0, 4.0, 3.0]),
        ("[2, 3]", [3.0, 2.0, 4.0, 3.0]),
        ("'C3'", [2.0, 5.0, 3.0, 6.0]),
        ("'d4..a1'", [0.0, 4.0, 4.0, 8.0]),
        ("['0,0', [7, 1]]", [0.0, 0.0, 2.0, 8.0]),
        ("'defect'", [6.0, 1.0, 7.0, 2.0]),
        ("'Quadrant bottom right top-left'", [4.0, 4.0, 6.0, 6.0]),
        ("'board'", [0.0, 0.0, 8.0, 8.0]),
    ];
    for (place, bounds) in
        others.map(|(place, bounds)| (place.to_owned(), bounds)).into_iter().chain(pieces)
    {
        let drawing = draw(&format!(
            "k = 3\ndefect = '1,6'\ncell = 8\nannotations = [{{fill = {place}, color = 'red'}}]"
        ));
        assert_eq!(drawing.red_bounds(), bounds, "{place}");
    }
    let far = draw(
        "k = 31\ncrop = '2000000000,1000,6,6'\ncell = 20\none-based = true\nannotations = [{mark = 'corner 2000000002,1003', color = 'red', shape = 'square', size = 1.25}]",
    );
    assert_eq!(far.red_bounds(), [2.8, 1.8, 3.2, 2.2]);
}

#[test]
fn a_fill_spares_holes_and_lines_and_an_outline_follows_the_union() {
    let fill =
        draw("k = 2\ncell = 20\nborder = 2\nannotations = [{fill = 'board', color = 'red'}]");
    let at = |drawing: &Drawing, x: f64, y: f64| {
        drawing
            .pixels
            .at((drawing.grids[0].x + 20.0 * x) as u32, (drawing.grids[0].y + 20.0 * y) as u32)
            == RED
    };
    assert!(at(&fill, 1.5, 0.5) && !at(&fill, 0.5, 0.5) && !at(&fill, 2.0, 0.5));
    let outline = draw(
        "k = 2\ncell = 20\nannotations = [{outline = ['0,0..1,1', '1,1..2,2'], color = 'red'}]",
    );
    assert!(at(&outline, 2.0, 0.5) && at(&outline, 1.0, 2.5) && at(&outline, 2.5, 3.0));
    assert!(!at(&outline, 2.0, 1.5) && !at(&outline, 1.0, 1.5));
}

#[test]
fn the_page_grows_to_hold_annotations_and_those_keep_apart() {
    let text = |size: &str, more: &str| {
        format!(
            "k = 2\n{size}\nmargin = 4\nannotations = [{more}{{text = 'A long remark', at = '1,3', side = 'right', color = 'red'}}]"
        )
    };
    let alone = draw(&text("cell = 30", ""));
    let [left, _, right, _] = alone.red_bounds();
    assert!(left > 4.0 && alone.grids[0].x + 30.0 * right < f64::from(alone.pixels.size().0) - 4.0);
    let stacked = draw(&text("cell = 30", "{dimension = 'board', side = 'right'}, "));
    assert!(stacked.red_bounds()[0] > left + 0.5);
    let fitted = draw(&text("width = 300", ""));
    let right = fitted.grids[0].x + fitted.grids[0].cell * fitted.red_bounds()[2];
    assert!(fitted.pixels.size().0 == 300 && (285.0..296.0).contains(&right), "{right}");
}

#[test]
fn text_hides_the_lines_under_it_and_shows_on_dark_pieces() {
    let Drawing { grids, pixels, .. } =
        draw("k = 2\ncell = 40\nstyle = 'line'\nannotations = [{text = '. .', at = 'corner 2,3'}]");
    let line = |x: f64| pixels.at((grids[0].x + 40.0 * x) as u32, grids[0].y as u32 + 80)[0];
    assert_eq!((line(3.0), line(3.7)), (255, 0));
    assert!(
        draw("k = 1\nannotations = [{text = '<A>', at = 'defect'}]")
            .svg
            .contains(r##"fill="#ffffff" font-family"##)
    );
}

#[test]
fn the_graph_joins_exactly_the_neighbors_and_the_tree_has_every_call() {
    let matrix = textbook(4, (5, 9));
    let mut pairs = std::collections::HashSet::new();
    for (a, b) in (0..16).flat_map(|a| (1..16).map(move |b| (a, b))) {
        for (one, other) in [(matrix[a][b], matrix[a][b - 1]), (matrix[b][a], matrix[b - 1][a])] {
            if one != other && one != 0 && other != 0 {
                pairs.insert((one.min(other), one.max(other)));
            }
        }
    }
    let Drawing { svg, .. } = draw(
        "k = 4\ndefect = '5,9'\ncell = 10\npanel = [{graph = true}, {tree = true, level = 4}]",
    );
    assert_eq!(
        ["graph-edge", "graph-vertex", "tree-piece"].map(|name| svg.matches(name).count()),
        [pairs.len(), 85, 85]
    );
}

#[test]
fn an_enlargement_keeps_the_colors_of_its_board() {
    let Drawing { grids, pixels, .. } = draw(
        "k = 6\ncell = 12\nborder = 0\nscheme = 'nested'\npanel = [{annotations = [{zoom = 'window', panel = 2}]}, {crop = '20,30,8,8', scale = 2}]",
    );
    for (row, col) in (1..7).flat_map(|row| (1..7).map(move |col| (row, col))) {
        assert_eq!(pixels.cell(grids[0], 20 + row, 30 + col), pixels.cell(grids[1], row, col));
    }
}

#[test]
fn files_are_relative_to_the_figure_and_options_override_its_top() {
    let dir = Dir::new();
    dir.write("paper/own.toml", "cell = 50\nmargin = 0");
    dir.write("paper/m.txt", "1 1 2\n1 2 2\n");
    dir.write("paper/f.toml", "template = 'own.toml'\ncell = 20\nfrom = 'm.txt'");
    dir.write("other.toml", "cell = 70\nmargin = 5");
    for (arguments, width) in [("", 60), ("--cell 10", 30), ("--template other.toml", 70)] {
        dir.run(&format!("figure paper/f.toml {arguments} -o a.png")).ok();
        assert_eq!(Pixels::png(&dir.read("a.png")).size().0, width, "{arguments}");
    }
    for input in ["f.toml", "m.txt", "own.toml"] {
        dir.run(&format!("figure paper/f.toml --format svg -o paper/{input}"))
            .ends(2, &["is an input"]);
    }
    dir.write("none.toml", "board = '5x5'\ndefect = '1,1'");
    dir.run("figure none.toml -o a.png").ends(1, &["none.toml", "line 1"]);
}

#[test]
fn a_file_as_people_type_it_gives_the_same_picture() {
    let clean = "cell = 20\ndefect-mark = 'cross'\n[[panel]]\nmatrix = '''\na a\na 0\n'''\nannotations = [{mark = 'a2'}]\n";
    let typed = "\u{feff}# Mine\r\n\r\nCell = '20px'\r\ndefect_mark = 'CROSS'\r\n[Panel]\r\nMatrix = '''\r\n\r\n\ta,a\r\n\ta,0\r\n'''\r\n[[Panel.annotations]]\r\nMark = ' A2 '\r\n";
    draw(typed).pixels.assert_same(&draw(clean).pixels, 0, "typed");
}

#[test]
fn an_error_gives_the_line_and_the_remedy() {
    let annotated =
        |annotation: &str| format!("k = 2\nmath = true\nannotations = [\n{annotation}\n]");
    let cases = [
        (String::new(), "line 1: the panel names no board"),
        ("k = 2\nversion = 2".into(), "line 2: the figure file has version `2`"),
        ("k = 2\ncolums = 2".into(), "line 2: unknown key `colums`; the nearest is `columns`"),
        ("k = 2\nboard = '2x3'".into(), "line 2: board: `k` and `board` both name the board"),
        ("k = 2\nscheme = 'nestet'".into(), "line 2: scheme: unknown scheme"),
        ("k = 2\ncolumns = [1, 2]".into(), "line 2: columns: the rows hold 3 panels"),
        ("k = 2\nwhich = 1".into(), "line 2: `which` is about a matrix"),
        ("k = 2\nmath = true\ntitle = '$\\input x$'".into(), "line 3: `title`: the math"),
        ("k = 2\ntitle = \"$\\sqrt 2$\"".into(), "'single quotes'"),
        ("[[panel]]\nk = 2\nwidth = 90".into(), "line 3: `width` holds for the whole page"),
        ("[[panel]]\nk = 2\ntitle = 'A'".into(), "line 3: `title` is the page's"),
        ("[[panel]]\nk = 2\ntext = 'A'".into(), "line 2: a panel with `text` shows no board"),
        ("[[panel]]\ntext = 'A'".into(), "the figure has no board"),
        ("k = 1\n[[panel]]\n[[panel]]\ndefect = '9,0'".into(), "line 4: `defect`: row 9 is off"),
        ("\n[[panel]]\nmatrix = \"a a\\na a\"\ntiles = 'l'".into(), "line 3: not a tiling"),
        ("k = 2\n[[panel]]\ntree = true\naxes = true".into(), "line 4: a tree shows no board"),
        ("k = 2\n[[panel]]\ntiled = false\nlevel = 1".into(), "line 4: with `tiled = false`"),
        ("k = 2\ntree = true\nannotations = [{mark = 'piece 99'}]".into(), "99"),
        ("matrix = [[1, 1], [1, 0]]".into(), "line 1: `matrix` takes no list"),
        (annotated("{from = 'a1', to = 'b2'}"), "line 4: an annotation has no `from`"),
        (annotated("{brace = 'corner 0,0..corner 0,2'}"), "a range takes cells"),
        (
            format!(
                "region = \"{}\"\ntiled = false\nannotations = [{}]",
                format!("{}\\n", "#X".repeat(64)).repeat(128),
                "{fill = 'board'},".repeat(200)
            ),
            "times the holes",
        ),
        ("from = 'missing.txt'".into(), "cannot read missing.txt"),
        ("board = '2x3'\ntree = true".into(), "needs the recursion"),
        ("k = 9\ntree = true\nlevel = 9".into(), "may have 1 to 5"),
        ("k = 31\ngraph = true".into(), "2,048 pieces"),
        (
            "k = 31\nannotations = [{mark = 'board'}]".into(),
            "line 2: a figure may have 16,384 marks",
        ),
        (format!("k = 0\npanel = [{}]", "{},".repeat(257)), "256 panels"),
        (
            "board = '4096x4096'\ntiled = false\npanel = [{board = '2x2'}, {}]".into(),
            "16,777,216 cells",
        ),
        (annotated("{text = 'A'}"), "line 4: the annotation has no place"),
        (annotated("{at = '0,0'}"), "line 4: `at` places text"),
        (
            annotated("{mark = '0,0', fill = '0,0'}"),
            "line 4: `mark` and `fill` are two annotations",
        ),
        (annotated("{fill = '0,0', side = 'top'}"), "line 4: `side` does not go with `fill`"),
        (annotated("{mark = 'middle'}"), "line 4: mark: `middle` is no place"),
        (annotated("{mark = '4,0'}"), "line 4: row 4 is off"),
        (
            annotated("{mark = 'corner 5,0'}"),
            "line 4: corner 5,0 is off the board, whose corners run from 0,0 to 4,4",
        ),
        (annotated("{mark = 'piece 6'}"), "line 4: the panel shows no piece `6`"),
        (annotated("{mark = '0,0', size = 'nan'}"), "line 4: size: `nan` is not a number"),
        (annotated("{arrow = '0,0'}"), "line 4: the arrow leads nowhere"),
        (annotated("{arrow = '0,0', to = '0,0'}"), "line 4: the arrow ends where it starts"),
        (annotated("{zoom = '0,0', panel = 2}"), "line 4: there is no panel 2"),
        (annotated("{brace = 'corner 0,0'}"), "line 4: the place has no length"),
        (annotated("{text = \"$a \\times b$\", at = '0,0'}"), "line 4: the math"),
        (annotated("'0,0'"), "line 3: `annotations` takes tables"),
    ];
    for (text, message) in cases {
        let error = picture(&text).map(drop).unwrap_err().to_string();
        assert!(error.contains(message), "{text}\n{error}");
    }
}

#[test]
fn arrows_between_panels_keep_clear_of_text_and_of_each_other() {
    let arrow =
        |to: u32, more: &str| format!("annotations = [{{arrow = 'panel', panel = {to}{more}}}]");
    let red = ", color = 'red'";
    let stacked = |text: &str| {
        let text = format!(
            "k = 2\ncell = 20\ncolumns = 1\n[[panel]]\n{text}\n{}\n[[panel]]",
            arrow(2, red)
        );
        draw(&text).red_bounds()
    };
    assert!(stacked("caption = 'Above'")[1] > stacked("")[1] + 0.5);

    let side_by_side = |first: &str, second: &str| {
        draw(&format!("k = 2\ncell = 20\n[[panel]]\n{}\n[[panel]]\n{second}", arrow(2, first)))
            .red_bounds()
    };
    let (alone, large) = (side_by_side(red, ""), side_by_side(&format!("{red}, size = 3"), ""));
    assert!(alone[1] < 2.0 && alone[3] > 2.0 && large[3] - large[1] > 1.5 * (alone[3] - alone[1]));
    assert!(side_by_side(red, &arrow(1, ""))[3] <= 2.0);
}

#[test]
fn a_panel_with_tree_switched_off_gets_the_shared_annotations() {
    let text =
        "k = 2\ncell = 8\nannotations = [{fill = '1,1', color = 'red'}]\n[[panel]]\ntree = false";
    let bounds = draw(text).red_bounds();
    assert!(
        bounds.iter().zip([1.0, 1.0, 2.0, 2.0]).all(|(a, b)| (a - b).abs() < 0.2),
        "{bounds:?}"
    );
}

#[test]
fn text_wraps_to_the_page_and_legends_that_differ_name_their_boards() {
    let text = "A sentence that is much too long for half of one column of a journal's page.";
    assert_eq!(
        draw(&format!("template = 'ieee'\npanel = [{{k = 2}}, {{text = \"{text}\"}}]")).grids.len(),
        1
    );
    let svg = draw("scheme = 'level'\nlegend = true\npanel = [{k = 3}, {k = 5}, {k = 3}]").svg;
    assert!(svg.contains("Level, boards 1, 3") && svg.contains("Level, board 2"));
}

#[test]
fn an_option_of_the_file_that_has_no_effect_gets_a_warning() {
    for text in ["k = 2\nsupertile-level = 1", "k = 2\npanel = [{}, {supertile-level = 1}]"] {
        let warnings = picture(text).unwrap().warnings(Format::Png).unwrap();
        assert!(
            warnings[0].to_string().contains("line 2: `supertile-level` has no effect"),
            "{text}"
        );
    }
    let line = "render -k 2 --style line --vary palette=ember --vary palette=kiln -o a.png";
    Dir::new().run(line).ends(0, &["--palette has no effect"]);
}
