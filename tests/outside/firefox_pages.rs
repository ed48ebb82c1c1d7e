//! The main jobs of the explorer and of a gallery's page, in Firefox.

use crate::common::explorer::run_copied;
use crate::common::{Dir, Explorer, Grid, textbook};
use crate::firefox::{ARROW_DOWN, ENTER, Firefox};
use crate::visitor::serve;

/// Waits until the picture is there, and its command has `words`.
#[track_caller]
fn has_command(browser: &mut Firefox, words: &str) {
    browser.reads("#command", words);
    browser.waits_until("document.getElementById('stage').ariaBusy == 'false'");
}

#[track_caller]
fn shows(browser: &mut Firefox, selector: &str, defect: (u32, u32), name: &str) {
    let (x, y) = browser.point_in(selector, 0.0, 0.0);
    let cell = (browser.point_in(selector, 1.0, 0.0).0 - x) / 8.0;
    browser.screenshot(name).assert_shows(&textbook(3, defect), Grid { x, y, cell }, false, name);
}

#[test]
fn a_picture_is_designed_zoomed_and_saved_in_firefox() {
    let (dir, mut browser) = (Dir::new(), Firefox::start(1400, 1000));
    let explorer = Explorer::start(&dir, "-k 3 --margin 0");
    browser.open(&explorer.address());
    has_command(&mut browser, "-k 3");
    let at = browser.point_in("#sheet", 2.5 / 8.0, 5.5 / 8.0);
    browser.drag(&[at]);
    has_command(&mut browser, "--defect 5,2");
    browser.reads("#pointed", "The defect · row 5, column 2");
    browser.click("#field-paper");
    shows(&mut browser, "#sheet", (5, 2), "firefox-click");

    browser.types(&format!("a9{ENTER}"));
    browser.reads("#problems-paper", "unknown paper “a9”");
    browser.click("#notices button:last-child");
    browser.click("input[name=shape][value=drawing]");
    let stroke = [0.5, 2.5].map(|col| browser.point_in("#pad", col / 12.0, 2.5 / 12.0));
    browser.drag(&stroke);
    browser.reads("#pad-count", "111 cells");
    has_command(&mut browser, "--region region.txt");

    browser.open(&format!("{}#k=20&defect=338602,709973&paper=400x560px", explorer.address()));
    has_command(&mut browser, "--max-arm 16384");
    browser.click("input[name=template][value=poster]");
    browser.click("#field-subtitle");
    browser.types("Müller");
    has_command(&mut browser, "Müller");
    let at = browser.point_in("#sheet", 0.3, 0.5);
    browser.scroll_at(at, -1200);
    has_command(&mut browser, "65536,65536 --max-arm 1024");
    let before = browser.text_of("#command");
    browser.drag(&[at, (at.0 + 30.0, at.1), (at.0 + 60.0, at.1)]);
    browser.waits_until(&format!("document.getElementById('command').textContent != {before:?}"));
    has_command(&mut browser, "65536,65536 --max-arm 1024");
    browser.screenshot("firefox-explorer");
    let command = browser.text_of("#command");
    assert!(browser.download("#save", "tiling.png") == run_copied(&dir, &command));

    browser.click("#step");
    browser.click("#step-on");
    browser.reads("#narration", "Split the board");
    drop(explorer);
    browser.reads("#restart", "triomino explore -k 20");
}

#[test]
fn a_gallery_is_browsed_and_saved_from_in_firefox() {
    let (dir, mut browser) = (Dir::new(), Firefox::start(1280, 1000));
    dir.run("gallery -k 3 --margin 0 -o g").ok();
    let sees = |browser: &mut Firefox, name: &str| {
        browser.waits_until(&format!(
            "(p => p.complete && !p.hidden && p.src.includes('{name}'))(document.getElementById('picture'))"
        ));
    };
    for root in [format!("file://{}", dir.path("").display()), serve(&dir)] {
        browser.open(&format!("{root}g/index.html#6,1"));
        sees(&mut browser, "r6-c1.png");
        let at = browser.point_in("#board", 5.5 / 8.0, 2.5 / 8.0);
        browser.drag(&[at]);
        browser.types(ARROW_DOWN);
        sees(&mut browser, "r3-c5.png");
        browser.waits_until("location.hash == '#3,5'");
        browser.reads("#command", "--defect 3,5");
        assert!(browser.download("#download", "r3-c5.png") == dir.read("g/r3-c5.png"));
        shows(&mut browser, "#board", (3, 5), "firefox-gallery");
        browser.click("#grid a:last-child");
        sees(&mut browser, "r7-c7.png");
    }
}
