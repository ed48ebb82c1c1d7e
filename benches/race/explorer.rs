//! How long the explorer takes from a click on its preview until Chromium has painted the change, and
//! what the previews cost that nobody waits for.

use std::io::Write;
use std::net::TcpStream;
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use crate::chromium::Chromium;
use crate::common::command::TRIOMINO;
use crate::common::{Dir, Explorer};
use crate::measure::{Track, verdict};

const WINDOW: (u32, u32) = (1440, 900);
const CLICKS: usize = 15;
/// In a race, each build gets that many clicks this many times.
const TURNS: usize = 3;
const MOST_MS: f64 = 100.0;

const DESIGNS: [&str; 5] = [
    "--scheme plain",
    "--template poster",
    "--template poster-full",
    "--template poster-relief",
    "--template poster --paper a0 --style rounded",
];

/// Resolves after the frame that has the next picture, with the milliseconds since the click.
const STOPWATCH: &str = "void (window.latency = new Promise((done) => {
    let start;
    addEventListener('pointerup', (event) => (start = event.timeStamp), { once: true, capture: true });
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    }).observe(document.getElementById('sheet'), { childList: true });
}))";

/// As in slow typing, each of this many previews is dropped after the second time.
const DROPPED: u32 = 8;
const KEYSTROKE: Duration = Duration::from_millis(500);

pub fn latency(_: &Track) {
    abandoned_work();
    let Some(mut browser) = start_browser() else { return };
    println!(
        "| `explore -k 8` | Median | Slowest | At 2x pixels | Slowest |\n|---|--:|--:|--:|--:|"
    );
    let mut worst_median: f64 = 0.0;
    for design in DESIGNS {
        let dir = Dir::new();
        let explorer = explore(TRIOMINO, &dir, design);
        let [plain, fine] = [1, 2].map(|density| click_around(&mut browser, &explorer, density));
        worst_median = worst_median.max(plain[CLICKS / 2]);
        let cells = [plain, fine]
            .map(|times| format!("{:.0} ms | {:.0} ms", times[CLICKS / 2], times[CLICKS - 1]));
        println!("| `{design}` | {} |", cells.join(" | "));
    }
    let verdict = verdict(worst_median <= MOST_MS);
    println!("\nThe greatest median at 1x is {worst_median:.0} ms (at most {MOST_MS}: {verdict}).");
}

/// The median milliseconds of our explorer and of the `baseline`'s, which take turns.
pub fn race(design: &str, baseline: &str) -> Option<[f64; 2]> {
    let (mut browser, dir) = (start_browser()?, Dir::new());
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..TURNS {
        for (program, times) in [TRIOMINO, baseline].into_iter().zip(&mut times) {
            times.extend(click_around(&mut browser, &explore(program, &dir, design), 1));
        }
    }
    Some(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }))
}

fn start_browser() -> Option<Chromium> {
    if std::process::Command::new("chromium").arg("--version").output().is_err() {
        println!("\nThe explorer is not timed: Chromium is not installed.");
        return None;
    }
    let mut browser = Chromium::start(WINDOW.0, WINDOW.1);
    // To report each request would send every picture through the pipe of DevTools.
    browser.call("Network.disable", json!({}));
    Some(browser)
}

fn explore(program: &str, dir: &Dir, design: &str) -> Explorer {
    Explorer::start_build(program, dir, &format!("-k 8 --defect 90,171 {design}"))
}

fn abandoned_work() {
    if !cfg!(target_os = "linux") {
        return;
    }
    println!(
        "| {DROPPED} dropped previews | Work in all | After the last | Memory |\n|---|--:|--:|--:|"
    );
    type StateAt = fn(u32) -> String;
    let designs: [(&str, StateAt); 2] = [
        ("One board of 4095 x 4095, with other titles", |at| format!("board=4095x4095&title={at}")),
        ("Other boards of about that size", |at| format!("board=4095x{}", 4095 - at)),
    ];
    for (name, state) in designs {
        let dir = Dir::new();
        let explorer = Explorer::start(&dir, "");
        let about = |file: &str| {
            std::fs::read_to_string(format!("/proc/{}/{file}", explorer.process_id())).unwrap()
        };
        // The user's and the system's time, in hundredths of a second.
        let work = || {
            let stat = about("stat");
            let ticks = stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap());
            ticks.sum::<f64>() / 100.0
        };
        for state in (0..DROPPED).map(state) {
            let mut stream = TcpStream::connect(&explorer.host).unwrap();
            let head = format!("Host: {}\r\nContent-Length: {}", explorer.host, state.len());
            write!(stream, "POST /preview?width=800&height=800 HTTP/1.1\r\n{head}\r\n\r\n{state}")
                .unwrap();
            sleep(KEYSTROKE);
        }
        let (at_last_drop, mut total) = (work(), 0.0);
        while total != work() {
            total = work();
            sleep(KEYSTROKE);
        }
        let status = about("status");
        let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
        let mebibytes = peak.parse::<u64>().unwrap() / 1024;
        println!("| {name} | {total:.1} s | {:.2} s | {mebibytes} MiB |", total - at_last_drop);
    }
    println!();
}

/// The times in milliseconds, in order. `density` is the screen's pixels to one of the page's.
fn click_around(browser: &mut Chromium, explorer: &Explorer, density: u32) -> Vec<f64> {
    let (width, height) = WINDOW;
    let screen =
        json!({"width": width, "height": height, "deviceScaleFactor": density, "mobile": false});
    browser.call("Page.navigate", json!({"url": "about:blank"}));
    browser.call("Emulation.setDeviceMetricsOverride", screen);
    browser.call("Page.navigate", json!({"url": explorer.address()}));
    let is_ready = "document.images.length > 9 && [...document.images].every(i => i.naturalWidth)";
    browser.expect(is_ready, true);
    let click = |index: usize| {
        let share = 0.2 + 0.3 * index as f64 / CLICKS as f64;
        let at = browser.point_in("#sheet", 1.0 - share, share);
        browser.eval(STOPWATCH);
        browser.click(at);
        browser.eval("latency").as_f64().unwrap()
    };
    let mut times: Vec<f64> = (0..CLICKS).map(click).collect();
    times.sort_by(f64::total_cmp);
    times
}
