//! Drives headless Firefox over its own Marionette protocol, so that input events are real ones.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use base64::Engine;
use serde_json::{Value, json};

use crate::common::{Dir, Pixels};

const PATIENCE: Duration = Duration::from_secs(60);

/// WebDriver's characters for keys.
pub const ENTER: &str = "\u{e007}";
pub const ARROW_DOWN: &str = "\u{e015}";

pub struct Firefox {
    child: Child,
    connection: BufReader<TcpStream>,
    /// It has the folder `saved` for downloads.
    profile: Dir,
}

/// Waits until `attempt` gives something.
#[track_caller]
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Firefox {
    pub fn start(width: u32, height: u32) -> Self {
        let profile = Dir::new();
        profile.tool("firefox-esr --version");
        let preferences = json!({
            "marionette.port": 0,
            "browser.download.folderList": 2,
            "browser.download.dir": profile.path("saved"),
            "browser.download.alwaysOpenPanel": false,
            // It looks up no host, and so reaches nothing but the tests' own servers.
            "network.dns.disabled": true,
        });
        let lines = preferences.as_object().unwrap().iter();
        let lines = lines.map(|(name, value)| format!("user_pref(\"{name}\", {value});\n"));
        profile.write("user.js", lines.collect::<String>());
        profile.write("saved/.keep", "");
        let script = "HOME=$PWD exec timeout 300 firefox-esr --headless --marionette --no-remote --profile \"$PWD\"";
        let mut command = profile.command("sh", &["-c".into(), script.into()]);
        let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let stream = eventually("Firefox to listen", || {
            let port = std::fs::read_to_string(profile.path("MarionetteActivePort")).ok()?;
            TcpStream::connect(("127.0.0.1", port.trim().parse().ok()?)).ok()
        });
        let mut browser = Self { child, connection: BufReader::new(stream), profile };
        browser.receive();
        browser.call("NewSession", json!({}));
        browser.call("SetWindowRect", json!({"width": width, "height": height}));
        browser
    }

    /// A message is its length, a colon, and JSON.
    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.connection.read_until(b':', &mut length).unwrap();
        assert_eq!(length.pop(), Some(b':'), "Firefox has ended");
        let mut message = vec![0; String::from_utf8(length).unwrap().parse().unwrap()];
        self.connection.read_exact(&mut message).unwrap();
        serde_json::from_slice(&message).unwrap()
    }

    fn send(&mut self, command: &str, parameters: Value) -> std::io::Result<()> {
        let message = json!([0, 1, command, parameters]).to_string();
        self.connection.get_mut().write_all(format!("{}:{message}", message.len()).as_bytes())
    }

    #[track_caller]
    fn call(&mut self, command: &str, parameters: Value) -> Value {
        self.send(&format!("WebDriver:{command}"), parameters).unwrap();
        let mut reply = self.receive();
        assert!(reply[2].is_null(), "{command}: {reply}");
        reply[3]["value"].take()
    }

    pub fn open(&mut self, address: &str) {
        self.call("Navigate", json!({"url": "about:blank"}));
        self.call("Navigate", json!({"url": address}));
    }

    #[track_caller]
    pub fn eval(&mut self, script: &str) -> Value {
        self.call("ExecuteScript", json!({"script": format!("return {script}"), "args": []}))
    }

    #[track_caller]
    pub fn waits_until(&mut self, condition: &str) {
        eventually(condition, || (self.eval(condition) == true).then_some(()));
    }

    /// Waits until the element is displayed, with `phrase` in it.
    #[track_caller]
    pub fn reads(&mut self, selector: &str, phrase: &str) {
        let phrase = json!(phrase);
        self.waits_until(&format!(
            "(e => e?.checkVisibility() && e.textContent.includes({phrase}))(document.querySelector('{selector}'))"
        ));
    }

    pub fn text_of(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector('{selector}').textContent"));
        text.as_str().unwrap().to_owned()
    }

    /// The point at these fractions of an element's width and height, once that is in view.
    pub fn point_in(&mut self, selector: &str, x: f64, y: f64) -> (f64, f64) {
        let rect = self.eval(&format!(
            "(e => (e.scrollIntoView({{block: 'nearest'}}), e.getBoundingClientRect().toJSON()))(document.querySelector('{selector}'))"
        ));
        let number = |name: &str| rect[name].as_f64().unwrap();
        (number("x") + x * number("width"), number("y") + y * number("height"))
    }

    fn act(&mut self, device: &str, actions: Vec<Value>) {
        let source = json!({"type": device, "id": device, "actions": actions});
        self.call("PerformActions", json!({"actions": [source]}));
    }

    /// Presses the mouse at the first point, and lets go at the last.
    pub fn drag(&mut self, points: &[(f64, f64)]) {
        let to =
            |&(x, y): &(f64, f64)| json!({"type": "pointerMove", "x": x as i32, "y": y as i32});
        let mut actions: Vec<Value> = points.iter().map(to).collect();
        actions.insert(1, json!({"type": "pointerDown", "button": 0}));
        actions.push(json!({"type": "pointerUp", "button": 0}));
        self.act("pointer", actions);
    }

    pub fn click(&mut self, selector: &str) {
        let at = self.point_in(selector, 0.5, 0.5);
        self.drag(&[at]);
    }

    pub fn scroll_at(&mut self, (x, y): (f64, f64), pixels: i32) {
        let turn =
            json!({"type": "scroll", "x": x as i32, "y": y as i32, "deltaX": 0, "deltaY": pixels});
        self.act("wheel", vec![turn]);
    }

    pub fn types(&mut self, text: &str) {
        let stroke =
            |key: char| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        self.act("key", text.chars().flat_map(stroke).collect());
    }

    /// Clicks a button, and takes the file that is saved under `name`.
    #[track_caller]
    pub fn download(&mut self, button: &str, name: &str) -> Vec<u8> {
        self.click(button);
        let path = self.profile.path(&format!("saved/{name}"));
        // The name is reserved by an empty file, until the whole one takes its place.
        let bytes =
            eventually(name, || std::fs::read(&path).ok().filter(|bytes| !bytes.is_empty()));
        std::fs::remove_file(path).unwrap();
        bytes
    }

    /// Also leaves the picture in `target/tmp`, for people to look at.
    pub fn screenshot(&mut self, name: &str) -> Pixels {
        let data = self.call("TakeScreenshot", json!({"full": false}));
        let png = base64::engine::general_purpose::STANDARD.decode(data.as_str().unwrap()).unwrap();
        std::fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png")), &png)
            .unwrap();
        Pixels::png(&png)
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        let _ = self.send("Marionette:Quit", json!({"flags": ["eForceQuit"]}));
        let _ = self.child.wait();
    }
}
