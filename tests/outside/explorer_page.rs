//! The explorer's page in Chromium, with real pointer, touch and key events.

use serde_json::json;

use crate::common::{Pixels, textbook, textbook_window};
use crate::visitor::{SHIFT, Visitor};

pub const SMALL: &str = "-k 3 --defect 1,6 --margin 0";

pub fn at_desk() -> Visitor {
    Visitor::new(1400, 900)
}

#[test]
fn a_poster_is_designed_and_the_copied_command_makes_the_saved_bytes() {
    let mut visitor = at_desk();
    visitor.dir.write("logo.svg", include_str!("../../samples/logo.svg"));
    let _explorer = visitor.explore("-k 6 --logo logo.svg");
    visitor.choose("template", "poster-relief");
    visitor.choose("palette", "lagoon");
    visitor.enter("#field-paper", "a6");
    visitor.click("#field-landscape");
    visitor.replace_text("#field-title", "Müller's <b>\"$HOME\"</b>");
    visitor.has_command("<b>");
    let on_board = visitor.browser.point_in("#sheet", 0.3, 0.4);
    visitor.browser.click(on_board);
    visitor.has_command("--defect");
    visitor.scroll_at(on_board, -200.0);
    visitor.has_command("--crop");
    visitor.sees_all_pictures();
    visitor.browser.screenshot("explorer-poster");
    assert_eq!(visitor.browser.eval("document.querySelector('b')"), json!(null));

    let png = visitor.saves_what_the_command_makes("tiling.png");
    assert_eq!(Pixels::png(&png).size(), (1748, 1240));
    for format in ["svg", "pdf"] {
        visitor.browser.eval("document.getElementById('field-format').focus()");
        visitor.press("ArrowDown", 0);
        visitor.has_command(&format!("-o tiling.{format}"));
        visitor.saves_what_the_command_makes(&format!("tiling.{format}"));
    }

    let template = visitor.download("#save-template", "template.toml");
    visitor.dir.write("template.toml", template);
    let board = visitor.command().split(" --template").next().unwrap().replace("triomino ", "");
    let words = crate::common::split(&visitor.command());
    let view = words.windows(2).filter(|pair| ["--crop", "--max-arm"].contains(&&*pair[0]));
    let view = view.flatten().cloned().collect::<Vec<_>>().join(" ");
    let again =
        visitor.dir.run(&format!("{board} {view} --template template.toml -o - --format png"));
    assert!(again.ok().stdout == png);
    visitor.assert_clean();
}

#[test]
fn the_manuals_screenshot_has_all_its_pictures() {
    let mut visitor = Visitor::new(1280, 800);
    let _explorer = visitor.explore("-k 7 --defect 45,85 --template poster-relief");
    let at = visitor.browser.point_in("#sheet", 0.36, 0.46);
    visitor.browser.mouse("mouseMoved", at);
    visitor.reads("#pointed", "level");
    visitor.sees_all_pictures();
    visitor.browser.screenshot("explorer");
    visitor.assert_clean();
}

#[test]
fn a_click_moves_the_defect_and_the_address_holds_it() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore(SMALL);
    let sees = |visitor: &mut Visitor, defect: (u32, u32)| {
        visitor.has_command(&format!("--defect {},{}", defect.0, defect.1));
        let (pixels, grid) = visitor.look("explorer-click", 8);
        pixels.assert_shows(&textbook(3, defect), grid, false, "preview");
    };
    sees(&mut visitor, (1, 6));
    visitor.click_cell((5, 2), 8);
    sees(&mut visitor, (5, 2));

    let at = visitor.point_at_cell((0, 7), 8);
    visitor.browser.mouse("mouseMoved", at);
    let number = textbook(3, (5, 2))[0][7];
    visitor.reads("#pointed", &format!("Piece {number}, level 3 · row 0, column 7"));

    let bookmark = visitor.browser.eval("location.hash");
    visitor.browser.eval("history.back()");
    sees(&mut visitor, (1, 6));
    visitor.visit(bookmark.as_str().unwrap());
    sees(&mut visitor, (5, 2));

    visitor.click("[data-group=View] summary");
    visitor.click("#field-one-based");
    visitor.has_command("--defect 6,3");
    visitor.click("#start-over");
    sees(&mut visitor, (1, 6));
    visitor.assert_clean();
}

#[test]
fn the_view_goes_from_the_whole_of_k31_down_to_one_cell() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("-k 31 --defect 715827882,1431655765 --margin 0");
    visitor.reads("#notices", "big Ls");
    let at = visitor.browser.point_in("#sheet", 0.25, 0.75);
    visitor.scroll_at(at, -27.0 * 300.0);
    let [row, col, rows, cols] = visitor.crop().unwrap();
    assert_eq!((rows, cols), (16, 16));
    let share = |index: u32| f64::from(index) / 2f64.powi(31);
    assert!((share(row) - 0.75).abs() < 0.01 && (share(col) - 0.25).abs() < 0.01);
    assert!(!visitor.command().contains("--max-arm"));

    let (from, to) = (visitor.point_at_cell((8, 8), 16), visitor.point_at_cell((5, 12), 16));
    visitor.drag(from, to);
    let window = [row + 3, col - 4, 16, 16];
    visitor.has_command(&format!("--crop {},{},16,16", window[0], window[1]));
    let (pixels, grid) = visitor.look("explorer-window", 16);
    let matrix = textbook_window(31, (715_827_882, 1_431_655_765), window);
    pixels.assert_shows(&matrix, grid, false, "window");
    visitor.saves_what_the_command_makes("tiling.png");

    visitor.click("#zoom-defect");
    visitor.has_command("--crop 7158278");
    (0..6).for_each(|_| visitor.click("#zoom-in"));
    visitor.has_command("--crop 715827882,1431655765,1,1");
    visitor.scroll_at(at, 40.0 * 300.0);
    assert_eq!(visitor.crop(), None);
    visitor.assert_clean();
}

#[test]
fn the_proof_is_stepped_through() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore(SMALL);
    visitor.click("#step");
    visitor.has_command("--level 0");
    for (level, phrase) in [(1, "Split the board"), (2, "4 squares"), (3, "16 squares")] {
        visitor.click("#step-on");
        visitor.has_command(&format!("--level {level}"));
        visitor.reads("#narration", phrase);
    }
    visitor.saves_what_the_command_makes("tiling.png");
    visitor.click("#step-on");
    visitor.has_command("--margin 0 -o");
    visitor.assert_clean();
}

#[test]
fn holes_and_a_drawn_region_are_tiled_or_the_page_says_why_not() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore(&format!("{SMALL} --scheme nested"));
    visitor.choose("tool", "hole");
    visitor.click_cell((4, 4), 8);
    visitor.reads("[data-key=shape]", "not a multiple of 3");
    visitor.browser.expect("document.getElementById('save').disabled", true);
    for cell in [(6, 1), (0, 0), (2, 2), (0, 0)] {
        visitor.click_cell(cell, 8);
    }
    visitor.has_command("--hole 4,4 --hole 6,1 --hole 2,2 --margin 0 --scheme distance");
    visitor.reads("[data-key=scheme]", "no recursion");
    visitor.saves_what_the_command_makes("tiling.png");

    visitor.choose("shape", "drawing");
    visitor.click("#pad-clear");
    visitor.reads("#notices", "no cell yet");
    let mut stroke = |row: f64, cols: [f64; 2]| {
        let [from, to] = cols
            .map(|col| visitor.browser.point_in("#pad", (col + 0.5) / 12.0, (row + 0.5) / 12.0));
        visitor.drag(from, to);
    };
    stroke(3.0, [2.0, 7.0]);
    stroke(4.0, [2.0, 7.0]);
    stroke(5.0, [2.0, 3.0]);
    visitor.reads("[data-key=shape]", "14 cells");
    visitor.browser.screenshot("explorer-drawing");
    let at = visitor.browser.point_in("#sheet", 0.25, 5.0 / 6.0);
    visitor.browser.click(at);
    visitor.reads("[data-key=shape]", "13 cells");
    let at = visitor.browser.point_in("#sheet", 1.0 / 12.0, 5.0 / 6.0);
    visitor.browser.click(at);
    visitor.browser.expect("document.getElementById('save').disabled", false);
    let region = visitor.download("#save-region", "region.txt");
    assert_eq!(region, b"######\n######\nXX....\n");
    visitor.dir.write("region.txt", region);
    visitor.saves_what_the_command_makes("tiling.png");
    visitor.assert_clean();
}

#[test]
fn every_option_has_a_labeled_field_with_its_problems_beside_it() {
    let mut visitor = at_desk();
    let explorer = visitor.explore(SMALL);
    for option in explorer.get("/catalog").json()["options"].as_array().unwrap() {
        let key = option["key"].as_str().unwrap();
        let control = format!("document.querySelector('#field-{key}, [name={key}]')");
        assert_eq!(visitor.browser.eval(&format!("{control}.labels.length")), 1, "{key}");
    }
    visitor.click("#field-landscape");
    visitor.reads("#problems-landscape", "there is no paper to turn");
    visitor.enter("#field-background", "<i>mauvish");
    visitor.reads("#problems-background", "<i>mauvish");
    visitor.browser.expect("document.getElementById('field-background').ariaInvalid", "true");
    visitor.browser.screenshot("explorer-error");

    // The field of this one is folded away.
    visitor.visit("#k=2&bleed=wide");
    visitor.reads("#notices", "Bleed");
    visitor.click("#notices button");
    visitor.reads("#problems-bleed", "wide");
    assert_eq!(visitor.browser.eval("document.activeElement.id"), "field-bleed");
    visitor.click("#notices button + button");
    visitor.has_command("-k 2 -o");

    // One size takes the place of another, and an empty text removes the template's.
    visitor.choose("template", "poster");
    visitor.enter("#field-paper", "a6");
    visitor.enter("#field-width", "500");
    visitor.replace_text("#field-title", "x");
    visitor.press("Backspace", 0);
    visitor.has_command("--template poster --width 500 --title '' -o");
    visitor.assert_clean();

    drop(explorer);
    visitor.choose("style", "rounded");
    visitor.reads("#notices", "does not answer");
}

#[test]
fn one_color_of_the_palette_is_changed() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("-k 2 --scheme level");
    visitor.browser.expect("document.querySelector('[name=palette]:checked') != null", true);
    visitor.enter("#field-palette", "navy, gold, teal");
    visitor.has_command("teal");
    // The chooser is a window of the browser's own, which events cannot reach.
    visitor.browser.eval(
        "(well => { well.value = '#ff8000'; well.dispatchEvent(new Event('input', {bubbles: true})) })(swatches.children[1])",
    );
    visitor.has_command("--palette '#000080,#ff8000,#008080'");
    visitor.assert_clean();
}

#[test]
fn keys_alone_will_do() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore(SMALL);
    let tab_to = |visitor: &mut Visitor, selector: &str| {
        let is_there = format!("document.activeElement.matches('{selector}')");
        let reached = (0..60).any(|_| {
            visitor.press("Tab", 0);
            visitor.browser.eval(&is_there) == true
        });
        assert!(reached, "{selector}");
    };
    tab_to(&mut visitor, "#stage");
    visitor.reads("#keys", "Arrows");
    ["ArrowDown", "ArrowLeft"].into_iter().for_each(|key| visitor.press(key, 0));
    visitor.reads("#pointed", "row 2, column 5");
    visitor.press("Enter", 0);
    visitor.has_command("--defect 2,5");
    visitor.press("+", 0);
    visitor.has_command(",4,4");
    let [row, col, ..] = visitor.crop().unwrap();
    visitor.press("ArrowDown", SHIFT);
    visitor.has_command(&format!("--crop {},{col},4,4", row + 1));
    visitor.press("0", 0);
    assert_eq!(visitor.crop(), None);

    tab_to(&mut visitor, "[name=style]");
    visitor.press("ArrowRight", 0);
    visitor.has_command("--style rounded");
    tab_to(&mut visitor, "[name=shape]");
    visitor.press("ArrowLeft", 0);
    visitor.reads("[data-gives=board]", "File");
    visitor.press("ArrowLeft", 0);
    tab_to(&mut visitor, "#pad");
    visitor.press("Enter", 0);
    visitor.reads("#pad-count", "109 cells");
    visitor.choose("shape", "k");
    visitor.has_command("-k 3 --defect 2,5");
    tab_to(&mut visitor, "#field-k");
    visitor.press("ArrowRight", 0);
    visitor.has_command("-k 4 --defect 4,11");
    visitor.press("ArrowLeft", 0);
    visitor.has_command("-k 3 --defect 2,5");
    visitor.enter("#k-number", "2");
    visitor.has_command("-k 2 --defect 1,2");
    tab_to(&mut visitor, "#save");
    visitor.assert_clean();
}

#[test]
fn a_phone_taps_and_pinches_in_the_dark() {
    let mut visitor = Visitor::new(360, 740);
    visitor.prefer_dark();
    let _explorer = visitor.explore("-k 4 --margin 0");
    let at = visitor.point_at_cell((9, 4), 16);
    visitor.touch(&[vec![at]]);
    visitor.has_command("--defect 9,4");
    let (x, y) = visitor.browser.point_in("#sheet", 0.5, 0.5);
    let fingers = |apart: f64| vec![(x - apart, y), (x + apart, y)];
    visitor.touch(&[fingers(40.0), fingers(60.0), fingers(80.0)]);
    visitor.has_command("--defect 9,4 --margin 0 --crop 4,4,8,8");

    // The preview stays in sight while the controls scroll under it.
    visitor.unfolds_all();
    visitor.tap("#field-axes");
    visitor.has_command("--axes");
    assert!(visitor.browser.point_in("#sheet", 0.0, 0.0).1 >= 0.0);
    assert_eq!(visitor.browser.eval("document.documentElement.scrollWidth"), 360);
    let [red, ..] = visitor.browser.screenshot("explorer-phone").at(2, 738);
    assert!(red < 64);
    visitor.assert_clean();
}

#[test]
fn a_stale_picture_is_canceled_and_its_command_is_not_copied() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore(SMALL);
    // The browser holds each preview back, so that the first is sure to be under way.
    visitor.holds_back("preview");
    visitor.choose("style", "relief");
    visitor.choose("style", "rounded");
    visitor.click("#copy");
    visitor.releases();
    visitor.has_command("--style rounded");
    let command = visitor.command();
    visitor.browser.expect("navigator.clipboard.readText()", command);
    assert_eq!(visitor.browser.canceled_requests, 1);
    visitor.assert_clean();
}

#[test]
fn files_are_picked_and_dropped() {
    let mut visitor = at_desk();
    let first = visitor.explore("");
    visitor.designs_with_own_files();
    visitor.assert_clean();

    // The browser still has the old house.toml, for this port.
    let port = first.host.rsplit(':').next().unwrap().to_owned();
    drop(first);
    visitor.dir.write("house.toml", "title = 'Newer'");
    let _second = visitor.explore(&format!("--port {port} --template house.toml"));
    visitor.browser.expect("document.getElementById('field-title').value", "Newer");
    visitor.saves_what_the_command_makes("tiling.png");
}
