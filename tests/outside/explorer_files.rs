//! Files that are picked or dropped. The server's page and the static site take them alike.

use serde_json::json;

use crate::common::photos::{encoded, landscape};
use crate::visitor::Visitor;

impl Visitor {
    /// Clicks the button for the use `key`, and picks the file `name` in the browser's dialog.
    pub fn picks(&mut self, key: &str, name: &str) {
        self.browser.call("Page.setInterceptFileChooserDialog", json!({"enabled": true}));
        self.click(&format!("[data-gives={key}]"));
        let script = json!({"expression": "document.getElementById('chooser')"});
        let input = self.browser.call("Runtime.evaluate", script)["result"]["objectId"].clone();
        let files = json!({"objectId": input, "files": [self.dir.path(name)]});
        self.browser.call("DOM.setFileInputFiles", files);
    }

    pub fn drops(&mut self, selector: &str, names: &[&str]) {
        let (x, y) = self.browser.point_in(selector, 0.5, 0.5);
        let files: Vec<_> = names.iter().map(|name| self.dir.path(name)).collect();
        let data = json!({"items": [], "files": files, "dragOperationsMask": 1});
        for kind in ["dragEnter", "dragOver", "drop"] {
            let event = json!({"type": kind, "x": x, "y": y, "data": data});
            self.browser.call("Input.dispatchDragEvent", event);
        }
    }

    /// On a page that is open. Each saved file must be what the command makes of the same files.
    pub fn designs_with_own_files(&mut self) {
        self.dir.write("my logo.svg", include_str!("../../samples/logo.svg"));
        self.dir.write("serif.ttf", dejavu::serif::regular());
        self.dir.write("ring.txt", include_str!("../../samples/ring.txt"));
        self.dir.write("matrix.csv", "Title\n0;1;1;0\n2;2;1;3\n2;0;3;3\n");
        self.dir.write("house.toml", "title = 'Ours'\nwidth = 300\nlogo = 'art/mark.svg'\n");
        self.dir.write("art/mark.svg", include_str!("../../samples/logo.svg"));

        self.picks("logo", "my logo.svg");
        self.has_command("--logo 'my logo.svg'");
        self.replace_text("#field-title", "Ring");
        // A folder cannot be taken, and the files after it still are.
        self.drops("#stage", &["serif.ttf", "art", "ring.txt"]);
        self.reads("#notices", "Art cannot be read");
        self.has_command("--region ring.txt");
        self.has_command("--font serif.ttf");
        let first = self.saves_what_the_command_makes("tiling.png");

        // The address names the files, and the browser has kept them.
        self.browser.eval("new Promise(done => setTimeout(done, 500))");
        self.browser.eval("window.isOld = true");
        self.browser.call("Page.reload", json!({}));
        self.browser.expect("window.isOld ?? document.readyState", "complete");
        self.has_command("--font serif.ttf");
        assert!(self.download("#save", "tiling.png") == first);

        self.dir.write("ring.txt", "##\n##\n##\n");
        self.drops("#field-defect", &["ring.txt"]);
        self.browser.expect("document.getElementById('picture').alt.includes('3 × 2')", true);

        self.picks("board", "matrix.csv");
        self.reads("[data-key=from] .problems", "tiling by L-triominoes");
        self.enter("#field-hole-label", "0");
        self.has_command("--from matrix.csv --hole-label 0");
        self.saves_what_the_command_makes("tiling.png");

        // A template's own file is on the disk, but the page has it only once it is given.
        self.click("#start-over");
        self.drops("#stage", &["house.toml"]);
        self.reads("#notices", "art/mark.svg: the page was not given that file");
        self.browser.expect("document.getElementById('field-title').value", "Ours");
        self.drops("#stage", &["art/mark.svg"]);
        self.has_command("--template house.toml");
        self.dir.write("mark.svg", self.dir.read("art/mark.svg"));
        self.saves_what_the_command_makes("tiling.png");
        self.makes_a_mosaic();
    }

    /// A photograph becomes the image, and chooses its own board.
    fn makes_a_mosaic(&mut self) {
        self.dir.write("hills.jpg", encoded(&landscape(300, 200), image::ImageFormat::Jpeg));
        self.click("#start-over");
        self.drops("#stage", &["hills.jpg"]);
        self.has_command("render --image hills.jpg -");
        self.field_has("k-number", "8");
        self.saves_what_the_command_makes("tiling.png");
        self.browser.screenshot("explorer-image");
        self.click("#zoom-in");
        self.has_command("--crop");
        self.saves_what_the_command_makes("tiling.png");
        self.replace_text("#field-lettering", "Ls");
        self.has_command("render --lettering Ls -");
        self.saves_what_the_command_makes("tiling.png");
    }
}
