//! What a visitor does and sees on the explorer's page.

use serde_json::json;

use crate::common::explorer::run_copied;
use crate::common::{Explorer, Grid, Pixels};
use crate::visitor::Visitor;

impl Visitor {
    /// Starts the explorer with these arguments, and opens its page. It runs until it is dropped.
    pub fn explore(&mut self, arguments: &str) -> Explorer {
        let explorer = Explorer::start(&self.dir, arguments);
        self.root = explorer.address();
        self.opens_explorer("");
        explorer
    }

    /// Opens the explorer's page at `path`, with the clipboard allowed.
    pub fn opens_explorer(&mut self, path: &str) {
        let grant = json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]});
        self.browser.call("Browser.grantPermissions", grant);
        self.browser.call("Page.bringToFront", json!({}));
        self.visit(path);
        self.waits_for_picture();
    }

    #[track_caller]
    pub fn waits_for_picture(&mut self) {
        self.browser.expect("document.getElementById('stage')?.ariaBusy", "false");
    }

    /// Waits until the picture is there, and its command has `words`.
    #[track_caller]
    pub fn has_command(&mut self, words: &str) {
        self.reads("#command", words);
        self.waits_for_picture();
    }

    pub fn command(&mut self) -> String {
        self.waits_for_picture();
        self.browser.eval("document.getElementById('command').textContent").as_str().unwrap().into()
    }

    /// The row, the column, and the numbers of rows and columns; `None` for the whole board.
    pub fn crop(&mut self) -> Option<[u32; 4]> {
        let command = self.command();
        let numbers = command.split_once("--crop ")?.1.split([',', ' ']);
        numbers.take(4).map(|number| number.parse().unwrap()).collect::<Vec<_>>().try_into().ok()
    }

    pub fn choose(&mut self, name: &str, value: &str) {
        self.click(&format!("input[name={name}][value=\"{value}\"]"));
    }

    /// The center of a cell, in a picture without a margin that shows `side` cells across.
    pub fn point_at_cell(&mut self, (row, col): (u32, u32), side: u32) -> (f64, f64) {
        let share = |index: u32| (f64::from(index) + 0.5) / f64::from(side);
        self.browser.point_in("#sheet", share(col), share(row))
    }

    pub fn click_cell(&mut self, cell: (u32, u32), side: u32) {
        let at = self.point_at_cell(cell, side);
        self.browser.click(at);
    }

    /// The window with nothing pointed at, and where the cells of such a picture lie in it.
    pub fn look(&mut self, name: &str, side: u32) -> (Pixels, Grid) {
        self.browser.mouse("mouseMoved", (1.0, 1.0));
        self.waits_for_picture();
        self.browser.expect("document.getElementById('pointed').hidden", true);
        let (x, y) = self.browser.point_in("#sheet", 0.0, 0.0);
        let (right, _) = self.browser.point_in("#sheet", 1.0, 0.0);
        (self.browser.screenshot(name), Grid { x, y, cell: (right - x) / f64::from(side) })
    }

    pub fn scroll_at(&mut self, (x, y): (f64, f64), pixels: f64) {
        let before = self.command();
        let event = json!({"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": pixels});
        self.browser.call("Input.dispatchMouseEvent", event);
        let script = format!("document.getElementById('command').textContent != {}", json!(before));
        self.browser.expect(&script, true);
    }

    /// Opens the design of this address.
    pub fn opens_design(&mut self, state: &str) {
        self.opens_explorer(&format!("#{state}"));
    }

    /// Waits until the field has that text.
    #[track_caller]
    pub fn field_has(&mut self, id: &str, text: &str) {
        self.browser.expect(&format!("document.getElementById('{id}').value"), text);
    }

    pub fn unfolds_all(&mut self) {
        self.browser
            .eval("document.querySelectorAll('details').forEach(group => group.open = true)");
    }

    /// Copies the command with its button, runs it, and compares its file with the one that is saved.
    #[track_caller]
    pub fn saves_what_the_command_makes(&mut self, name: &str) -> Vec<u8> {
        let shown = self.command();
        self.click("#copy");
        self.browser.expect("navigator.clipboard.readText()", shown.as_str());
        let saved = self.download("#save", name);
        assert!(saved == run_copied(&self.dir, &shown), "{shown}");
        saved
    }
}
