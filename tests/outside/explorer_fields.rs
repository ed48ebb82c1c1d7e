//! The explorer's fields and buttons: an error knows its field, and no edit undoes another.

use serde_json::json;

use crate::common::explorer::run_copied;
use crate::common::{Explorer, Pixels};
use crate::explorer_page::{SMALL, at_desk};
use crate::visitor::Visitor;

/// Longer than the page waits for more typing.
const PAUSE: u32 = 700;

#[track_caller]
fn has_errors_at(visitor: &mut Visitor, keys: &[&str]) {
    let fields = "[...document.querySelectorAll('.problems .error')].map(item => item.closest('[data-key]').dataset.key).sort()";
    visitor.browser.expect(fields, keys);
}

/// The last button under the preview.
fn resets(visitor: &mut Visitor) {
    visitor.reads("#notices button:last-child", "Reset");
    visitor.click("#notices button:last-child");
}

#[test]
fn five_bad_values_get_five_messages_in_the_pages_words() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore(SMALL);
    visitor.unfolds_all();
    // These are found at different stages: in reading, in settling, and in the layout.
    let bad = [
        ("bleed", "wide"),
        ("defect", "9,9"),
        ("dpi", "0"),
        ("paper", "a9"),
        ("title", "\u{10fffd}"),
    ];
    bad.iter().for_each(|(key, text)| visitor.enter(&format!("#field-{key}"), text));
    has_errors_at(&mut visitor, &bad.map(|(key, _)| key));
    let text = visitor.browser.eval("document.getElementById('panels').textContent").to_string();
    assert!(!text.contains("--") && !text.contains('`'), "{text}");
    visitor.browser.screenshot("explorer-five-errors");
    visitor.assert_clean();
}

#[test]
fn an_error_stands_at_the_field_that_caused_it_and_reset_keeps_the_others() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("-k 3 --template poster");
    visitor.unfolds_all();
    visitor.enter("#field-margin", "20mm");
    visitor.choose("scheme", "level");
    visitor.dir.write("own.ttf", dejavu::serif::regular());
    visitor.picks("font", "own.ttf");
    visitor.has_command("--font own.ttf");
    let good = visitor.command();
    // No font has this character, as none with outlines has most emoji.
    for (key, text) in [("title-size", "2000pt"), ("palette", "red"), ("title", "Party \u{10fffd}")]
    {
        visitor.enter(&format!("#field-{key}"), text);
        has_errors_at(&mut visitor, &[key]);
        resets(&mut visitor);
        visitor.has_command(&good);
    }

    visitor.enter("#field-paper", "50x70cm");
    visitor.enter("#field-width", "wide");
    has_errors_at(&mut visitor, &["width"]);
    visitor.field_has("field-paper", "50x70cm");
    resets(&mut visitor);
    visitor.has_command("--paper 50x70cm");
    visitor.assert_clean();
}

#[test]
fn a_pause_in_the_typing_changes_nothing_by_halves() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("-k 6 --defect 10,21 --crop 8,16,16,16 --template paper");
    let before = visitor.command();
    visitor.replace_text("#k-number", "4");
    visitor.pause(PAUSE);
    visitor.type_more("0");
    visitor.reads("[data-key=k] .problems", "from 0 to 31");
    visitor.press("Enter", 0);
    assert_eq!(visitor.command(), before);
    // Another k keeps the view, and a way down and up again loses nothing.
    visitor.enter("#k-number", "7");
    visitor.has_command("-k 7 --defect 20,43 --template paper --crop 16,32,32,32");
    has_errors_at(&mut visitor, &[]);
    visitor.enter("#k-number", "1");
    visitor.enter("#k-number", "6");
    visitor.has_command(&before);

    visitor.unfolds_all();
    visitor.browser.expect("document.getElementById('field-dpi').placeholder", "600");
    visitor.replace_text("#field-dpi", "600");
    visitor.pause(PAUSE);
    visitor.type_more("0");
    visitor.has_command("--dpi 6000");
    visitor.field_has("field-dpi", "6000");
    visitor.assert_clean();
}

#[test]
fn a_swatch_changes_the_palette_that_was_chosen_last() {
    let mut visitor = at_desk();
    let explorer = visitor.explore(SMALL);
    // The chooser is a window of the browser's own, which events cannot reach.
    let pick = "(well => { well.value = '#ff8000'; well.dispatchEvent(new Event('input', {bubbles: true})) })(swatches.children[1])";
    let changed = |name: &str| {
        let answer = explorer.post("/preview?width=9&height=9", &format!("k=3&palette={name}"));
        let mut colors: Vec<String> =
            serde_json::from_value(answer.json()["palette"]["colors"].take()).unwrap();
        colors[1] = "#ff8000".into();
        colors.join(",")
    };
    visitor.enter("#field-paper", "a9");
    visitor.choose("palette", "lagoon");
    visitor.waits_for_picture();
    visitor.browser.eval(pick);
    visitor.field_has("field-palette", &changed("lagoon"));

    // The same before the answer is there.
    visitor.holds_back("preview");
    visitor.choose("palette", "kiln");
    visitor.browser.eval(pick);
    visitor.releases();
    visitor.field_has("field-palette", &changed("kiln"));
    visitor.assert_clean();
}

#[test]
fn each_save_gives_one_file() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore(SMALL);
    let nothing_more = |visitor: &mut Visitor| {
        visitor.reads("#save", "Save PNG");
        assert!(visitor.dir.files("saved").is_empty());
    };
    visitor.click("#save");
    visitor.click("#save");
    visitor.takes_download("tiling.png");
    nothing_more(&mut visitor);

    // The click comes before the correction has had its answer, or has even been sent.
    visitor.enter("#field-paper", "a9");
    visitor.browser.expect("document.getElementById('save').disabled", true);
    visitor.replace_text("#field-paper", "300x200px");
    assert_eq!(Pixels::png(&visitor.download("#save", "tiling.png")).size(), (300, 200));
    nothing_more(&mut visitor);

    visitor.holds_back("picture");
    visitor.click("#save");
    visitor.reads("#save", "Saving");
    assert!(!visitor.download("#save-template", "template.toml").is_empty());
    visitor.releases();
    visitor.takes_download("tiling.png");
    nothing_more(&mut visitor);
    visitor.assert_clean();
}

#[test]
fn a_stopped_explorer_is_noticed_and_its_command_brings_the_design_back() {
    let mut visitor = at_desk();
    let explorer = visitor.explore(SMALL);
    visitor.choose("style", "rounded");
    visitor.has_command("--style rounded");
    let (design, at) = (visitor.command(), visitor.point_at_cell((4, 4), 8));
    visitor.browser.mouse("mouseMoved", at);
    visitor.reads("#pointed", "row 4, column 4");
    drop(explorer);
    visitor.reads("#stopped", "has stopped");
    assert_eq!(visitor.browser.eval("document.getElementById('pointed').hidden"), true);
    visitor.browser.screenshot("explorer-stopped");

    visitor.click("#copy-restart");
    visitor.reads("#copy-restart", "Copied");
    let command = visitor.browser.eval("navigator.clipboard.readText()");
    let words = crate::common::split(command.as_str().unwrap());
    let again =
        Explorer::spawn(&mut visitor.dir.command(crate::common::command::TRIOMINO, &words[1..]));
    visitor.has_command(&design);
    assert_eq!(visitor.browser.eval("document.getElementById('stopped').hidden"), true);
    // It starts with the design by itself too.
    assert_eq!(again.address(), visitor.root);
    visitor.opens_explorer("");
    assert!(visitor.download("#save", "tiling.png") == run_copied(&visitor.dir, &design));
}

#[test]
fn a_phone_shows_all_of_a_message_and_takes_a_tap_that_slips() {
    let mut visitor = Visitor::new(360, 740);
    let _explorer = visitor.explore("-k 4 --margin 0");
    let shows_all = |visitor: &mut Visitor, name: &str| {
        visitor.waits_for_picture();
        let script = "(status => [status.scrollHeight <= status.clientHeight, pointed.getBoundingClientRect().bottom <= status.getBoundingClientRect().top])(document.getElementById('status'))";
        assert_eq!(visitor.browser.eval(script), json!([true, true]), "{name}");
        visitor.browser.screenshot(name);
    };
    let (x, y) = visitor.point_at_cell((9, 4), 16);
    visitor.touch(&[vec![(x, y)], vec![(x + 6.0, y)], vec![(x + 6.0, y + 6.0)]]);
    visitor.has_command("--defect 9,4 --margin 0 -o");
    visitor.reads("#pointed", "The defect");
    let button = visitor.browser.point_in("#step-on", 0.5, 0.5);
    for level in 0..=3 {
        visitor.touch(&[vec![button]]);
        visitor.has_command(&format!("--level {level}"));
        shows_all(&mut visitor, "explorer-phone-proof");
    }
    visitor.opens_design("board=5x5&defect=1,1");
    visitor.reads("#notices", "can be tiled with");
    shows_all(&mut visitor, "explorer-phone-error");
    visitor.assert_clean();
}
