//! The gallery's page, and SVG, in Chromium.

use serde_json::{Value, json};

use crate::chromium::Chromium;
use crate::common::{CAPTION, Dir, Grid, Pixels, textbook};

const SHOWN: &str = "(p => p.complete && p.naturalWidth > 0 && p.getAttribute('src'))(document.getElementById('picture'))";
const ALL_LOADED: &str = "[...document.images].filter(i => i.getBoundingClientRect().top < innerHeight).every(i => i.complete)";

fn assert_clean(browser: &mut Chromium) {
    browser.eval("0");
    assert_eq!(browser.complaints, Vec::<Value>::new());
    assert!(
        browser
            .requests
            .iter()
            .all(|url| ["file:", "data:", "about:"].iter().any(|scheme| url.starts_with(scheme)))
    );
}

#[test]
fn pointer_keys_and_address_move_the_defect() {
    let dir = Dir::new();
    dir.run("gallery -k 4 --cell 40 --margin 80 --scheme supertile -o g").ok();
    let (mut browser, page) = (Chromium::start(1280, 900), dir.path("g/index.html"));
    browser.open(&page, "");
    browser.expect(SHOWN, "r00-c00.png");
    let cell = |browser: &mut Chromium, row: f64, col: f64| {
        browser.point_in("#picture", 0.1 + 0.05 * (col + 0.5), 0.1 + 0.05 * (row + 0.5))
    };
    for (row, col) in [(15.0, 0.0), (5.0, 12.0)] {
        let at = cell(&mut browser, row, col);
        browser.mouse("mouseMoved", at);
        browser.expect(SHOWN, format!("r{row:02}-c{col:02}.png"));
    }
    browser.expect("location.hash", "#5,12");
    ["ArrowDown", "ArrowLeft", "ArrowLeft"].into_iter().for_each(|key| browser.press(key));
    browser.expect(SHOWN, "r06-c10.png");
    browser.expect("location.hash", "#6,10");
    browser.expect("document.getElementById('picture').alt.includes('row 6, column 10')", true);

    // A click holds the cell, so that the pointer can reach the buttons.
    let (held, elsewhere) = (cell(&mut browser, 3.0, 9.0), cell(&mut browser, 8.0, 15.0));
    browser.click(held);
    browser.mouse("mouseMoved", elsewhere);
    browser.expect("location.hash", "#3,9");
    browser.expect("(a => a.hasAttribute('download') && a.getAttribute('href'))(document.getElementById('download'))", "r03-c09.png");
    browser.eval("navigator.clipboard.writeText = async text => { window.copied = text }");
    let button = browser.point_in("#copy", 0.5, 0.5);
    browser.click(button);
    browser.expect("window.copied", "triomino render -k 4 --defect 3,9 --cell 40px --margin 80px --scheme supertile -o r03-c09.png");
    browser.expect(ALL_LOADED, true);
    browser.screenshot("gallery-desktop");

    browser.open(&page, "#14,2");
    browser.expect(SHOWN, "r14-c02.png");
    browser.open(&page, "#99,junk");
    browser.expect(SHOWN, "r00-c00.png");
    assert_clean(&mut browser);
}

#[test]
fn a_title_with_markup_stays_text_and_the_command_gives_the_picture() {
    let (dir, title) = (Dir::new(), r#"</title></script><b>it's {{data}} & "$HOME" `x`</b><!--"#);
    dir.write("t.toml", format!("title = {}\noutlines = 1\none-based = true", json!(title)));
    dir.run("gallery -k 2 --template t.toml --format svg -o g").ok();
    let mut browser = Chromium::start(1280, 900);
    browser.open(&dir.path("g/index.html"), "#2,3");
    browser.expect(SHOWN, "r2-c3.svg");
    assert_eq!(browser.eval("[document.title, document.querySelector('h1').textContent, document.querySelectorAll('b').length]"), json!([title, title, 0]));
    let command = browser.eval("document.getElementById('command').textContent");
    dir.shell(&command.as_str().unwrap().replacen("triomino", "\"$TRIOMINO\"", 1)).ok();
    assert!(dir.read("r2-c3.svg") == dir.read("g/r2-c3.svg"));
    assert_clean(&mut browser);
}

#[test]
fn on_a_phone_it_fits_takes_taps_and_has_a_dark_mode() {
    let dir = Dir::new();
    dir.run("gallery -k 3 --margin 0 -o g").ok();
    let mut browser = Chromium::start(390, 844);
    browser.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true}));
    browser.open(&dir.path("g/index.html"), "");
    let (x, y) = browser.point_in("#picture", 0.8, 0.3);
    browser.call(
        "Input.dispatchTouchEvent",
        json!({"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}),
    );
    browser.call("Input.dispatchTouchEvent", json!({"type": "touchEnd", "touchPoints": []}));
    browser.expect(SHOWN, "r2-c6.png");
    browser.expect("document.documentElement.scrollWidth", 390);
    browser.expect(ALL_LOADED, true);
    assert!(browser.screenshot("gallery-phone").at(2, 2)[0] > 200);
    browser.call(
        "Emulation.setEmulatedMedia",
        json!({"features": [{"name": "prefers-color-scheme", "value": "dark"}]}),
    );
    assert!(browser.screenshot("gallery-phone-dark").at(2, 2)[0] < 50);
    assert_clean(&mut browser);
}

#[test]
fn at_k8_the_page_is_small_and_loads_thumbnails_as_they_come_near() {
    let dir = Dir::new();
    // The page is that of all 65,536 pictures, of which this shard draws the first 1,024.
    dir.run("gallery -k 8 --cell 1 --shard 1/64 -o g").ok();
    assert!(dir.read("g/index.html").len() < 20_000);
    let mut browser = Chromium::start(1280, 900);
    browser.open(&dir.path("g/index.html"), "");
    browser.expect(SHOWN, "r000/r000-c000.png");
    browser
        .expect("document.getElementById('summary').textContent.startsWith('65,536 boards')", true);
    browser.expect("document.images.length", 61);
    browser.eval("scrollTo(0, document.body.scrollHeight)");
    browser.expect("document.images.length > 61 && document.images.length < 400", true);
    assert_clean(&mut browser);
}

#[test]
fn the_page_selects_the_same_boards_as_the_program() {
    let (dir, mut browser) = (Dir::new(), Chromium::start(1280, 2400));
    for (index, selection) in [
        "-k 4 --unique --cols 2-9",
        "-k 31 --crop 0,0,4,4 --sample 40 --seed 18446744073709551615",
        "-k 5 --unique --sample 9 --format pdf",
    ]
    .iter()
    .enumerate()
    {
        dir.run(&format!("gallery {selection} -o g{index}")).ok();
        let list = dir.run(&format!("gallery {selection} --list")).ok().text();
        let expected: Vec<String> = list
            .lines()
            .skip(1)
            .map(|line| format!("#{}", line.split_once(',').unwrap().1))
            .collect();
        browser.open(&dir.path(&format!("g{index}/index.html")), "");
        browser
            .expect("[...document.querySelectorAll('#grid a')].map(a => a.hash)", expected.clone());
        browser.press("ArrowRight");
        browser.expect("location.hash", expected[1].clone());
    }
    assert_clean(&mut browser);
}

#[test]
fn chromium_draws_the_k10_svg_and_text_in_the_embedded_font() {
    let dir = Dir::new();
    dir.run("render -k 10 --defect 700,300 --margin 0 -o a.svg").ok();
    let mut browser = Chromium::start(2048, 2048);
    browser.open(&dir.path("a.svg"), "");
    browser.screenshot("svg-k10").assert_shows(
        &textbook(10, (700, 300)),
        Grid { x: 0.0, y: 0.0, cell: 2.0 },
        false,
        "chromium",
    );

    for format in ["svg", "png"] {
        dir.run(&format!("render -k 1 --cell 400 --font-size 40 --title Bold --caption '{CAPTION}' -o text.{format}")).ok();
    }
    browser.open(&dir.path("text.svg"), "");
    browser.expect("[...document.fonts].map(font => font.status)", json!(["loaded", "loaded"]));
    let expected = Pixels::png(&dir.read("text.png"));
    assert!(
        browser
            .screenshot("svg-text")
            .part(0, 0, expected.size().0, expected.size().1)
            .share_unlike(&expected, 200)
            < 0.0005
    );
    assert_clean(&mut browser);
}
