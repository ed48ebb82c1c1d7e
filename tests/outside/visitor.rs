//! Someone who uses any page in Chromium: with a mouse, a finger and keys, from disk or from a
//! server.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::chromium::Chromium;
use crate::common::Dir;

/// The bits of DevTools for keys that are held.
pub const SHIFT: u32 = 8;
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Visitor {
    pub browser: Chromium,
    /// The pages, and the folder `saved` for downloads.
    pub dir: Dir,
    /// The address of `dir`, or of the explorer.
    pub root: String,
}

impl Visitor {
    /// A window under 600 pixels wide is a phone's, with a touch screen.
    pub fn new(width: u32, height: u32) -> Self {
        let (mut browser, dir) = (Chromium::start(width, height), Dir::new());
        browser.call("Emulation.setTouchEmulationEnabled", json!({"enabled": width < 600}));
        browser.call(
            "Page.setDownloadBehavior",
            json!({"behavior": "allow", "downloadPath": dir.path("saved")}),
        );
        let root = format!("file://{}", dir.path("").display());
        Self { browser, dir, root }
    }

    /// From now on, pages come from a server on this machine.
    pub fn use_server(&mut self) {
        self.root = serve(&self.dir);
    }

    /// Loads a page of `dir` anew, even if only the fragment of `path` differs from the last one.
    pub fn visit(&mut self, path: &str) {
        self.browser.call("Page.navigate", json!({"url": "about:blank"}));
        self.browser.call("Page.navigate", json!({"url": format!("{}{path}", self.root)}));
        self.browser.expect("location.protocol != 'about:' && document.readyState", "complete");
    }

    pub fn prefer_dark(&mut self) {
        self.prefer("prefers-color-scheme", "dark");
    }

    pub fn prefer(&mut self, feature: &str, value: &str) {
        let features = json!({"features": [{"name": feature, "value": value}]});
        self.browser.call("Emulation.setEmulatedMedia", features);
    }

    fn center(&mut self, selector: &str) -> (f64, f64) {
        self.browser.eval(&format!(
            "document.querySelector('{selector}').scrollIntoView({{block: 'nearest'}})"
        ));
        self.browser.point_in(selector, 0.5, 0.5)
    }

    pub fn click(&mut self, selector: &str) {
        let at = self.center(selector);
        self.browser.click(at);
    }

    pub fn drag(&mut self, from: (f64, f64), (x, y): (f64, f64)) {
        self.browser.mouse("mousePressed", from);
        let held = json!({"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1});
        self.browser.call("Input.dispatchMouseEvent", held);
        self.browser.mouse("mouseReleased", (x, y));
    }

    pub fn wheel(&mut self, pixels: f64) {
        let event =
            json!({"type": "mouseWheel", "x": 300, "y": 300, "deltaX": 0, "deltaY": pixels});
        self.browser.call("Input.dispatchMouseEvent", event);
    }

    /// Puts fingers down at the first points, moves them to each of the others, and lifts them.
    pub fn touch(&mut self, path: &[Vec<(f64, f64)>]) {
        for (index, fingers) in path.iter().enumerate() {
            let points: Vec<Value> = fingers
                .iter()
                .enumerate()
                .map(|(id, (x, y))| json!({"id": id, "x": x, "y": y}))
                .collect();
            let kind = if index == 0 { "touchStart" } else { "touchMove" };
            self.browser
                .call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
        }
        self.browser
            .call("Input.dispatchTouchEvent", json!({"type": "touchEnd", "touchPoints": []}));
    }

    pub fn tap(&mut self, selector: &str) {
        let at = self.center(selector);
        // A touch goes by what has been painted, which may not have scrolled yet.
        self.browser
            .eval("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
        self.touch(&[vec![at]]);
    }

    /// With the key's code, without which the browser itself does nothing.
    pub fn press(&mut self, key: &str, modifiers: u32) {
        let codes = [
            ("Backspace", 8),
            ("Tab", 9),
            ("Enter", 13),
            ("End", 35),
            ("Home", 36),
            ("0", 48),
            ("+", 187),
            ("-", 189),
            ("ArrowLeft", 37),
            ("ArrowUp", 38),
            ("ArrowRight", 39),
            ("ArrowDown", 40),
        ];
        let code = codes.iter().find(|(name, _)| *name == key).unwrap().1;
        let text = if key == "Enter" { "\r" } else { "" };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "modifiers": modifiers, "text": text});
            self.browser.call("Input.dispatchKeyEvent", event);
        }
    }

    /// The browser keeps all requests whose address has `word` from leaving, until they are released.
    pub fn holds_back(&mut self, word: &str) {
        self.browser
            .call("Fetch.enable", json!({"patterns": [{"urlPattern": format!("*/{word}*")}]}));
    }

    pub fn releases(&mut self) {
        self.browser.call("Fetch.disable", json!({}));
    }

    /// Lets the page's timers run for that long.
    pub fn pause(&mut self, milliseconds: u32) {
        self.browser.eval(&format!("new Promise(done => setTimeout(done, {milliseconds}))"));
    }

    /// Adds text in the field that has the focus.
    pub fn type_more(&mut self, text: &str) {
        self.browser.call("Input.insertText", json!({"text": text}));
    }

    pub fn enter(&mut self, field: &str, text: &str) {
        self.replace_text(field, text);
        self.press("Enter", 0);
    }

    pub fn replace_text(&mut self, field: &str, text: &str) {
        self.browser.eval(&format!(
            "(field => {{ field.focus(); field.select() }})(document.querySelector('{field}'))"
        ));
        self.type_more(text);
    }

    /// Waits until the element is displayed, with `phrase` in it.
    #[track_caller]
    pub fn reads(&mut self, selector: &str, phrase: &str) {
        let phrase = json!(phrase);
        let script = format!(
            "(e => e?.checkVisibility() && (e.textContent.includes({phrase}) || e.textContent))(document.querySelector('{selector}'))"
        );
        self.browser.expect(&script, true);
    }

    /// Clicks a button, and takes the file that is saved under `name`. The page must stay.
    #[track_caller]
    pub fn download(&mut self, button: &str, name: &str) -> Vec<u8> {
        let page = self.browser.eval("location.pathname");
        self.click(button);
        let bytes = self.takes_download(name);
        assert_eq!(self.browser.eval("location.pathname"), page);
        bytes
    }

    /// Waits for the file that is saved under `name`, and removes it.
    #[track_caller]
    pub fn takes_download(&mut self, name: &str) -> Vec<u8> {
        let (path, start) = (self.dir.path(&format!("saved/{name}")), Instant::now());
        // The name is reserved by an empty file first.
        while !path.metadata().is_ok_and(|file| file.len() > 0) {
            assert!(start.elapsed() < PATIENCE, "{name} was not saved");
            self.pause(20);
        }
        let bytes = std::fs::read(&path).unwrap();
        std::fs::remove_file(path).unwrap();
        bytes
    }

    /// Waits until the window has pictures, and all of them are loaded.
    #[track_caller]
    pub fn sees_all_pictures(&mut self) {
        let script = "(images => images.length > 0 && images.every(image => image.naturalWidth > 0))(
            [...document.images].filter(image => (box => box.bottom > 0 && box.top < innerHeight)(image.getBoundingClientRect())))";
        self.browser.expect(script, true);
    }

    /// Nothing failed, and nothing came from elsewhere.
    #[track_caller]
    pub fn assert_clean(&mut self) {
        self.browser.eval("0");
        assert_eq!(self.browser.complaints, Vec::<Value>::new());
        let own = ["file:", "data:", "about:", "blob:", &self.root];
        for url in &self.browser.requests {
            assert!(own.iter().any(|start| url.starts_with(start)), "{url}");
        }
    }
}

/// Starts a server on this machine for the files of `dir`, and returns its address.
pub fn serve(dir: &Dir) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/", listener.local_addr().unwrap());
    let folder = dir.path("");
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let folder = folder.clone();
            std::thread::spawn(move || answer(stream, &folder));
        }
    });
    address
}

/// Answers one request for a file of `folder`. A browser may keep a PNG, and one that has a file
/// `NAME.fails` beside it gets an error.
fn answer(mut stream: TcpStream, folder: &Path) {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let Some(path) = head.first().and_then(|line| line.split(' ').nth(1)) else { return };
    let path = path.split('?').next().unwrap();
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("pdf") => "application/pdf",
        _ => "image/png",
    };
    let (status, body) = match std::fs::read(folder.join(&path[1..])) {
        _ if folder.join(format!("{}.fails", &path[1..])).exists() => ("503 Busy", Vec::new()),
        Ok(body) if path.ends_with(".png") => ("200 OK\r\nCache-Control: max-age=3600", body),
        Ok(body) => ("200 OK", body),
        Err(_) => ("404 Not Found", Vec::new()),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    );
    let _ = stream.write_all(&[head.as_bytes(), &body].concat());
}
