//! The static site in Chromium, from a subfolder of a host that only serves files.

use serde_json::json;

use crate::common::textbook;
use crate::copy_built;
use crate::visitor::Visitor;

const FOLDER: &str = "some/folder";
/// Its search takes minutes in a browser.
const SLOW: &str = "board=4095x4096&hole=1,1+2000,9+4000,4000";

fn visitor() -> Visitor {
    let mut visitor = Visitor::new(1400, 900);
    copy_built("site", &visitor.dir, FOLDER);
    visitor.use_server();
    visitor
}

fn open(visitor: &mut Visitor, state: &str) {
    visitor.opens_explorer(&format!("{FOLDER}/index.html#{state}"));
}

/// Runs `script` in each page before its own.
fn prepare(visitor: &mut Visitor, script: &str) {
    visitor.browser.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": script}));
}

#[test]
fn a_poster_is_designed_and_saved_as_the_command_makes_it() {
    let mut visitor = visitor();
    open(&mut visitor, "k=3&defect=1,6&margin=0");
    visitor.click_cell((5, 2), 8);
    visitor.has_command("--defect 5,2");
    visitor.reads("#pointed", "The defect");
    let (pixels, grid) = visitor.look("site-board", 8);
    pixels.assert_shows(&textbook(3, (5, 2)), grid, false, "the site");

    open(&mut visitor, "k=7&defect=45,85&paper=a6");
    visitor.choose("template", "poster-relief");
    visitor.has_command("poster-relief");
    visitor.sees_all_pictures();
    visitor.browser.screenshot("site");
    visitor.saves_what_the_command_makes("tiling.png");
    visitor.download("#save-template", "template.toml");
    visitor.assert_clean();
}

#[test]
fn files_are_taken_and_nothing_is_sent() {
    let mut visitor = visitor();
    open(&mut visitor, "");
    visitor.designs_with_own_files();
    visitor.assert_clean();
    let own = visitor.dir.names(FOLDER);
    for address in visitor.browser.requests.iter().filter(|address| address.starts_with("http")) {
        let name = address.strip_prefix(&format!("{}{FOLDER}/", visitor.root));
        assert!(name.is_some_and(|name| own.iter().any(|file| file == name)), "{address}");
    }
}

#[test]
fn a_stale_picture_is_abandoned_with_its_worker() {
    let mut visitor = visitor();
    let count = "window.ended = 0; const end = Worker.prototype.terminate;
        Worker.prototype.terminate = function () { ended += 1; end.call(this) }";
    prepare(&mut visitor, count);
    open(&mut visitor, "k=2");
    visitor.dir.write("logo.svg", include_str!("../../samples/logo.svg"));
    visitor.drops("#stage", &["logo.svg"]);
    visitor.has_command("--logo");
    visitor.browser.eval(&format!("location.hash = '{SLOW}'"));
    visitor.browser.expect("document.getElementById('stage').ariaBusy", "true");
    visitor.browser.eval("new Promise(done => setTimeout(done, 100))");
    // The new worker needs the logo again.
    visitor.browser.eval("location.hash = 'k=4&logo=logo.svg'");
    visitor.has_command("-k 4 --logo");
    assert_eq!(visitor.browser.eval("ended"), 1);
    visitor.assert_clean();
}

#[test]
fn a_job_that_is_too_large_gets_its_command() {
    let mut visitor = visitor();
    // A minute passes in a moment for the slow board alone.
    let hurry = "const wait = setTimeout; window.setTimeout = (call, ms) =>
        wait(call, ms >= 60000 && document.getElementById('stage').ariaBusy == 'true' && window.isSlow ? (isSlow = false, 100) : ms)";
    prepare(&mut visitor, hurry);
    open(&mut visitor, "k=2");
    visitor.sees_all_pictures();
    visitor.browser.expect("[...document.images].every(image => image.naturalWidth > 0)", true);
    visitor.browser.eval(&format!("window.isSlow = true; location.hash = '{SLOW}'"));
    visitor.reads("#notices", "too much for the browser");
    visitor.has_command("render --board 4095x4096 --hole 1,1 --hole 2000,9 --hole 4000,4000 -o");
    let disabled = "['save', 'copy'].map(id => document.getElementById(id).disabled)";
    assert_eq!(visitor.browser.eval(disabled), json!([true, false]));
    visitor.browser.eval("history.back()");
    visitor.has_command("-k 2");
    visitor.assert_clean();
}

#[test]
fn the_page_shows_how_far_it_has_loaded_or_why_it_has_not() {
    let mut visitor = visitor();
    let watch = "window.shares = new Set(); new MutationObserver(() => shares.add(document.querySelector('progress')?.position))
        .observe(document, {subtree: true, attributeFilter: ['value']})";
    prepare(&mut visitor, watch);
    open(&mut visitor, "");
    assert_eq!(
        visitor.browser.eval("shares.has(1) && [...shares].some(share => 0 < share && share < 1)"),
        true
    );

    for (lost, phrase) in
        [("worker.js", "does not run"), ("triomino.wasm", "404 for triomino.wasm")]
    {
        std::fs::remove_file(visitor.dir.path(&format!("{FOLDER}/{lost}"))).unwrap();
        visitor.visit(&format!("{FOLDER}/index.html"));
        visitor.reads("#loading", phrase);
    }
}
