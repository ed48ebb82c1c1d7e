//! What a visitor does and sees on a gallery's page.

use crate::visitor::Visitor;

impl Visitor {
    /// Opens the page of the gallery in `folder`.
    pub fn open(&mut self, folder: &str, fragment: &str) {
        self.visit(&format!("{folder}/index.html{fragment}"));
        self.browser.expect("document.querySelector('#grid a') != null", true);
    }

    /// Draws a gallery with these arguments into `folder`, and opens it.
    pub fn open_new(&mut self, folder: &str, arguments: &str) {
        self.dir.run(&format!("gallery {arguments} -o {folder}")).ok();
        self.open(folder, "");
    }

    /// The center of a cell in the large picture of a board of that size, which has no margin.
    pub fn cell(&mut self, (row, col): (u32, u32), (rows, cols): (u32, u32)) -> (f64, f64) {
        let share = |index: u32, count: u32| (f64::from(index) + 0.5) / f64::from(count);
        self.browser.point_in("#board", share(col, cols), share(row, rows))
    }

    /// Waits until the large picture is that file.
    #[track_caller]
    pub fn sees(&mut self, file: &str) {
        let shown = "(p => p.complete && p.naturalWidth > 0 && !p.hidden && p.getAttribute('src').split('?')[0])(document.getElementById('picture'))";
        self.browser.expect(shown, file);
    }

    pub fn shown_command(&mut self) -> String {
        self.browser.eval("document.getElementById('command').textContent").as_str().unwrap().into()
    }

    /// Waits until the address and the fields have this defect.
    #[track_caller]
    pub fn has_selected(&mut self, row: u32, col: u32) {
        let script = "[location.hash, ...[...document.querySelectorAll('input')].map(field => field.value)].join(' ')";
        self.browser.expect(script, format!("#{row},{col} {row} {col}"));
    }
}
