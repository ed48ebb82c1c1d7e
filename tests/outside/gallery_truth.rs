//! The gallery's page: the picture, the words around it, the file and the command are of one board.

use serde_json::json;

use crate::common::{Dir, Grid, textbook};
use crate::gallery_page::{K3, at_a_desk};
use crate::visitor::Visitor;

const LOGO: &str = include_str!("../../samples/logo.svg");
const LIME: [u8; 3] = [0, 255, 0];

/// The color on the screen at the center of an element.
fn color_at(visitor: &mut Visitor, selector: &str, name: &str) -> [u8; 3] {
    visitor.browser.mouse("mouseMoved", (1.0, 1.0));
    let (x, y) = visitor.browser.point_in(selector, 0.5, 0.5);
    let [red, green, blue, _] = visitor.browser.screenshot(name).at(x as u32, y as u32);
    [red, green, blue]
}

/// Runs the page's command in `dir`, and returns what it says besides.
#[track_caller]
fn run_command(visitor: &mut Visitor, dir: &Dir) -> String {
    dir.shell(&visitor.shown_command().replacen("triomino", "2>&1 \"$TRIOMINO\"", 1)).ok().text()
}

#[test]
fn with_unique_a_mirrored_cell_selects_the_board_that_stands_for_it() {
    let mut visitor = at_a_desk();
    visitor.open_new("g", "-k 3 --unique --margin 0 --border 0");
    for (row, col) in [(2, 1), (6, 2), (5, 6)] {
        let at = visitor.cell((row, col), K3);
        visitor.browser.click(at);
        visitor.has_selected(1, 2);
        visitor.sees("r1-c2.png");
        visitor.reads("#note", &format!("A defect at row {row}, column {col} gives a"));
        let twin = visitor.browser.point_in("#board .twin", 0.5, 0.5);
        assert!((twin.0 - at.0).hypot(twin.1 - at.1) < 1.0);
    }
    let (x, y) = visitor.browser.point_in("#board", 0.0, 0.0);
    let cell = (visitor.browser.point_in("#board", 1.0, 1.0).0 - x) / 8.0;
    let screen = visitor.browser.screenshot("gallery-mirrored");
    screen.assert_shows(&textbook(3, (1, 2)), Grid { x, y, cell }, false, "unique");
    visitor.browser.expect("picture.alt.includes('row 1, column 2')", true);
    let elsewhere = Dir::new();
    run_command(&mut visitor, &elsewhere);
    assert!(visitor.download("#download", "r1-c2.png") == elsewhere.read("r1-c2.png"));

    visitor.open_new("window", "-k 3 --unique --crop 0,0,4,6 --defect-color lime --facts");
    let at = visitor.browser.point_in("#cells", 5.5 / 6.0, 3.5 / 4.0);
    visitor.browser.click(at);
    visitor.sees("r2-c3.png");
    assert_eq!(color_at(&mut visitor, "#board .cursor", "gallery-unique-window"), LIME);
    visitor.assert_clean();
}

#[test]
fn the_command_runs_without_a_warning_beside_the_files_that_the_page_names() {
    let mut visitor = at_a_desk();
    visitor.dir.write("assets/logo.svg", LOGO);
    visitor.dir.write("assets/plain.toml", "width = 200\nscheme = 'level'\n");
    visitor.dir.write("assets/house.toml", "width = 200\nlegend = true\nlogo = 'logo.svg'\n");
    for (index, (arguments, files)) in [
        ("--logo assets/logo.svg --cell 40", &["logo.svg"][..]),
        ("--template assets/house.toml", &["house.toml", "logo.svg"]),
        ("--template assets/plain.toml", &[]),
        ("--template paper --format svg", &[]),
        ("--template poster-full --paper 300x420px", &[]),
        ("--template nature --sample 2 --seed 5", &[]),
    ]
    .into_iter()
    .enumerate()
    {
        visitor.open_new(&format!("g{index}"), &format!("-k 1 {arguments}"));
        let needs = visitor.browser.eval("needs.hidden ? '' : needs.textContent");
        let expected = format!("Run it in a folder that has {}.", files.join(" and "));
        assert_eq!(needs, if files.is_empty() { "" } else { &expected });
        let elsewhere = Dir::new();
        files
            .iter()
            .for_each(|name| elsewhere.write(name, visitor.dir.read(&format!("assets/{name}"))));
        let said = run_command(&mut visitor, &elsewhere);
        assert!(!said.contains("warning"), "{arguments}: {said}");
        let name = visitor.shown_command().rsplit(' ').next().unwrap().to_owned();
        // A picture records a sample's seed.
        let is_same = elsewhere.read(&name) == visitor.dir.read(&format!("g{index}/{name}"));
        assert!(is_same || arguments.contains("--seed"), "{arguments}");
    }
    visitor.assert_clean();
}

#[test]
fn a_served_gallery_that_was_drawn_anew_shows_its_new_pictures() {
    let mut visitor = at_a_desk();
    visitor.use_server();
    visitor.open_new("g", "-k 2 --defect-color black");
    visitor.sees("r0-c0.png");
    visitor.sees_all_pictures();
    visitor.dir.run("gallery -k 2 --defect-color lime --overwrite -o g").ok();
    visitor.open("g", "#1,1");
    visitor.sees("r1-c1.png");
    assert_eq!(color_at(&mut visitor, "#board .cursor", "gallery-anew"), LIME);
    assert!(visitor.download("#download", "r1-c1.png") == visitor.dir.read("g/r1-c1.png"));
    visitor.assert_clean();
}

#[test]
fn a_slow_server_is_waited_for_and_a_failing_one_is_named() {
    let mut visitor = at_a_desk();
    visitor.use_server();
    // The thumbnails of the last boards are too far down to have been loaded.
    visitor.dir.run("gallery -k 6 --cell 2 -o g").ok();
    visitor.dir.write("g/r00-c01.png.fails", "");
    visitor.open("g", "");
    visitor.sees("r00-c00.png");
    visitor.holds_back("r63");
    visitor.enter("#row", "63");
    visitor.reads("#absence", "Loading");
    assert_eq!(visitor.browser.eval("picture.hidden"), true);
    visitor.releases();
    visitor.sees("r63-c00.png");

    visitor.enter("#row", "0");
    visitor.enter("#col", "1");
    visitor.reads("#absence", "The server answers with error 503");
    visitor.browser.expect("grid.children[1].firstChild.dataset.absence", "Not loaded");
    visitor.browser.screenshot("gallery-failing");
    visitor.browser.call("Network.setBlockedURLs", json!({"urls": ["*.png*"]}));
    visitor.reads("#absence", "does not answer");
    visitor.browser.call("Network.setBlockedURLs", json!({"urls": []}));
    std::fs::remove_file(visitor.dir.path("g/r00-c01.png.fails")).unwrap();
    visitor.sees("r00-c01.png");
}

#[test]
fn small_cells_are_sharp_and_all_shows_on_any_ground() {
    let mut visitor = at_a_desk();
    let board_colors = |visitor: &mut Visitor, name: &str| {
        let (x, y) = visitor.browser.point_in("#board", 0.3, 0.3);
        visitor.browser.screenshot(name).part(x as u32, y as u32, 400, 400).colors().len()
    };
    visitor.open_new("fine", "-k 4 --cell 2");
    visitor.sees("r00-c00.png");
    assert_eq!(board_colors(&mut visitor, "gallery-fine"), 3);

    visitor.open_new("light", "-k 3 --style line --border-color white --background transparent");
    visitor.sees("r0-c0.png");
    assert!(board_colors(&mut visitor, "gallery-light") > 1);

    visitor.prefer("forced-colors", "active");
    visitor.open_new("forced", "--board 5x5 --margin 0 --rows 0-3");
    let at = visitor.cell((1, 1), (5, 5));
    visitor.browser.click(at);
    let cursor = visitor.browser.point_in("#board .cursor", 1.0, 0.5);
    let screen = visitor.browser.screenshot("gallery-forced");
    assert!(matches!(
        screen.at(cursor.0 as u32 + 3, cursor.1 as u32),
        [200..=255, 0..60, 0..60, _]
    ));
    let [even, odd] = [(2, 2), (2, 1)]
        .map(|cell| visitor.cell(cell, (5, 5)))
        .map(|(x, y)| screen.at(x as u32 + 50, y as u32));
    assert_ne!(even, odd);
    visitor.assert_clean();
}

#[test]
fn clicks_work_where_the_tiling_runs_off_the_page() {
    let mut visitor = at_a_desk();
    for (folder, look) in
        [("tall", "--paper 300x480px --bleed 12px"), ("wide", "--paper 480x200px --style rounded")]
    {
        let texts = "--title '' --caption '' --subtitle '' --facts=false";
        visitor.open_new(
            folder,
            &format!("-k 4 --template poster-full --defect-color lime {texts} {look}"),
        );
        // The board slides as the defect nears an edge, so that repeated clicks reach its far corners.
        for (x, y) in [
            (0.5, 0.5),
            (0.96, 0.96),
            (0.96, 0.96),
            (0.96, 0.96),
            (0.3, 0.6),
            (0.04, 0.04),
            (0.04, 0.04),
        ] {
            visitor.browser.expect("picture.complete && !picture.hidden", true);
            let at = visitor.browser.point_in("#board", x, y);
            let (left, top) = visitor.browser.point_in("#cells", 0.0, 0.0);
            let cell = (visitor.browser.point_in("#cells", 1.0, 1.0).0 - left) / 16.0;
            visitor.browser.click(at);
            let [row, col] = [at.1 - top, at.0 - left].map(|offset| (offset / cell) as u32);
            visitor.has_selected(row, col);
            visitor.sees(&format!("r{row:02}-c{col:02}.png"));
            let screen = visitor.browser.screenshot("gallery-full");
            for (x, y) in [(0.25, 0.5), (0.75, 0.5), (0.5, 0.25), (0.5, 0.75)] {
                let (x, y) = visitor.browser.point_in("#board .cursor", x, y);
                assert_eq!(screen.at(x as u32, y as u32)[..3], LIME, "{folder} {row},{col}");
            }
        }
    }
    visitor.assert_clean();
}

#[test]
fn an_impossible_defect_gets_its_reason_beside_the_board() {
    let mut visitor = at_a_desk();
    visitor.open_new("g", "--board 5x5 --margin 0 --one-based");
    let at = visitor.cell((1, 2), (5, 5));
    visitor.browser.click(at);
    visitor.reads("#note", "no piece covers two of the 9 cells in rows 1, 3, 5");
    assert_eq!(visitor.browser.eval("[absence.hidden, copy.ariaDisabled]"), json!([true, "true"]));
    assert!(!visitor.shown_command().contains("triomino"));
    visitor.browser.screenshot("gallery-impossible");
    visitor.assert_clean();
}

#[test]
fn math_alt_text_and_chess_coordinates_are_the_pages_too() {
    let mut visitor = at_a_desk();
    let texts =
        r#"--math --title 'The $2^k \times 2^k$ <b>board, $\frac{a<b}{3}$' --alt 'A "board"'"#;
    visitor.open_new("g", &format!("-k 3 --coordinates chess --axes {texts}"));
    let heading = "(h => [h.textContent, h.querySelector('svg').ariaLabel, h.querySelector('svg').getBoundingClientRect().width > 50, h.querySelector('b')])(document.querySelector('h1'))";
    assert_eq!(visitor.browser.eval(heading), json!(["The  <b>board, ", "2^k×2^k", true, null]));
    assert!(
        visitor
            .browser
            .eval("document.title")
            .as_str()
            .unwrap()
            .starts_with("The 2^k×2^k <b>board")
    );

    let at = visitor.browser.point_in("#cells", 2.5 / 8.0, 5.5 / 8.0);
    visitor.browser.click(at);
    visitor.sees("r5-c2.png");
    assert_eq!(visitor.browser.eval("picture.alt"), "A \"board\"");
    visitor.browser.expect("[location.hash, row.value, col.value]", json!(["#c3", "3", "c"]));
    visitor.reads("#command", "--defect c3");
    visitor.reads("#grid a[aria-current]", "c3");
    visitor.click("#row + button");
    visitor.enter("#col", "F");
    visitor.sees("r4-c5.png");
    visitor.browser.screenshot("gallery-chess");
    visitor.open("g", "#h1");
    visitor.sees("r7-c7.png");
    visitor.assert_clean();
}

#[test]
fn an_address_off_the_board_selects_none_and_the_focus_stays_on_download() {
    let mut visitor = at_a_desk();
    visitor.dir.run("gallery -k 3 --rows 2-3 -o g").ok();
    for address in ["99,99", "junk"] {
        visitor.open("g", &format!("#{address}"));
        visitor.reads("#absence", &format!("“{address}”, which is not on the board"));
        let offered = "[picture.hidden, download.ariaDisabled, copy.ariaDisabled]";
        assert_eq!(visitor.browser.eval(offered), json!([true, "true", "true"]));
    }
    visitor.browser.screenshot("gallery-stray");
    visitor.click("#next");
    visitor.sees("r2-c0.png");
    visitor.browser.eval("download.focus()");
    visitor.press("ArrowUp", 0);
    visitor.reads("#absence", "Not in this gallery");
    visitor.pause(100);
    assert_eq!(visitor.browser.eval("document.activeElement.id"), "download");
    visitor.enter("#col", "99");
    visitor.reads("#note", "The board has no column 99");
    visitor.assert_clean();
}
