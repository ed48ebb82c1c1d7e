//! The page of a gallery of tilings, and other tiles in the explorer.

use crate::explorer_page::at_desk;
use crate::gallery_page::at_a_desk;
use crate::visitor::Visitor;

#[test]
fn the_page_steps_through_the_tilings_and_its_command_draws_each() {
    let mut visitor = at_a_desk();
    visitor.open_new("g", "--board 6x6 --tilings");
    visitor.reads("#summary", "All 162 tilings");
    visitor.sees("tiling-001.png");
    visitor.press("ArrowRight", 0);
    visitor.sees("tiling-002.png");
    visitor.enter("#number", "161");
    visitor.click("#next");
    visitor.sees("tiling-162.png");
    visitor.browser.expect("location.hash", "#162");
    let file = visitor.dir.read("g/tiling-162.png");
    assert!(visitor.download("#download", "tiling-162.png") == file);
    let command = visitor.shown_command();
    visitor.dir.run(command.strip_prefix("triomino ").unwrap()).ok();
    assert!(visitor.dir.read("tiling-162.png") == file, "{command}");
    visitor.enter("#number", "163");
    visitor.reads("#note", "the numbers 1 to 162");
    visitor.sees_all_pictures();
    visitor.browser.screenshot("tilings-wide");
    visitor.assert_clean();
}

#[test]
fn a_sample_keeps_its_long_numbers_and_names_what_it_lacks() {
    let mut visitor = Visitor::new(390, 800);
    visitor.open_new("h", "--board 6x60 --tilings --sample 5 --cell 6");
    let files: Vec<String> =
        visitor.dir.names("h").into_iter().filter(|name| name.ends_with(".png")).collect();
    assert!(files[4].len() > 30, "{files:?}");
    visitor.reads("#summary", "A sample of 5 tilings");
    visitor.open("h", "#1");
    visitor.reads("#absence", "Not in this gallery");
    for file in &files {
        visitor.click("#next");
        visitor.sees(file);
    }
    visitor.browser.expect("document.documentElement.scrollWidth <= innerWidth", true);
    visitor.browser.screenshot("tilings-narrow");
    visitor.assert_clean();
}

#[test]
fn the_explorer_takes_a_named_board_other_tiles_and_a_number() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("--board 6x6 --cell 20");
    visitor.unfolds_all();
    for (key, text) in [("board", "aztec:4"), ("tiles", "domino"), ("tiling", "1000")] {
        visitor.enter(&format!("#field-{key}"), text);
        visitor.has_command(&format!("--{key} {text}"));
    }
    visitor.waits_for_picture();
    visitor.browser.screenshot("explorer-dominoes");
    visitor.saves_what_the_command_makes("tiling.png");
    visitor.enter("#field-tiling", "1025");
    visitor.reads("[data-key=tiling] .problems", "1 to 1,024");
}
