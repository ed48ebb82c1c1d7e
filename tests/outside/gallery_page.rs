//! The gallery's page, used as a person would.

use serde_json::json;

use crate::visitor::{SHIFT, Visitor};

pub const K3: (u32, u32) = (8, 8);
const K4: (u32, u32) = (16, 16);

pub fn at_a_desk() -> Visitor {
    Visitor::new(1280, 900)
}

#[test]
fn only_a_deliberate_act_changes_the_board_from_disk_and_from_a_server() {
    let mut visitor = at_a_desk();
    visitor.dir.run("gallery -k 4 --margin 0 --scheme supertile -o g").ok();
    for is_served in [false, true] {
        if is_served {
            visitor.use_server();
        }
        // As after a reload.
        visitor.open("g", "#14,2");
        visitor.sees("r14-c02.png");
        let elsewhere = visitor.cell((8, 15), K4);
        for (row, col) in [(15, 0), (5, 12), (3, 9)] {
            let at = visitor.cell((row, col), K4);
            visitor.browser.click(at);
            visitor.browser.mouse("mouseMoved", elsewhere);
            visitor.has_selected(row, col);
        }
        visitor.sees("r03-c09.png");
        assert!(visitor.download("#download", "r03-c09.png") == visitor.dir.read("g/r03-c09.png"));
        visitor
            .browser
            .eval("navigator.clipboard.writeText = async text => { window.copied = text }");
        visitor.click("#copy");
        let command =
            "triomino render -k 4 --defect 3,9 --margin 0px --scheme supertile -o r03-c09.png";
        visitor.browser.expect("window.copied", command);

        visitor.press("ArrowDown", 0);
        visitor.press("ArrowLeft", SHIFT);
        visitor.browser.mouse("mouseMoved", elsewhere);
        visitor.browser.mouse("mouseMoved", (elsewhere.0 + 1.0, elsewhere.1));
        visitor.has_selected(4, 1);
        visitor.sees("r04-c01.png");
        visitor
            .browser
            .expect("document.getElementById('picture').alt.includes('row 4, column 1.')", true);

        let to = visitor.cell((10, 6), K4);
        visitor.drag(elsewhere, to);
        visitor.browser.mouse("mouseMoved", elsewhere);
        visitor.has_selected(10, 6);
    }
    visitor.sees_all_pictures();
    assert!(visitor.browser.screenshot("gallery-wide").at(2, 2)[0] > 200);
    visitor.prefer_dark();
    assert!(visitor.browser.screenshot("gallery-wide-dark").at(2, 2)[0] < 50);
    visitor.assert_clean();
}

#[test]
fn at_k6_thumbnails_keep_coming_and_among_them_the_keys_scroll() {
    let mut visitor = at_a_desk();
    visitor.open_new("g", "-k 6 --cell 2 --margin 0");
    visitor.sees_all_pictures();
    assert!(visitor.browser.requests.len() < 1000, "pictures out of sight were loaded");
    let at = visitor.cell((20, 30), (64, 64));
    visitor.browser.click(at);
    visitor.has_selected(20, 30);

    visitor.wheel(1000.0);
    visitor.browser.expect("scrollY", 1000);
    // Chromium drops a key's scrolling while it still follows the wheel, so the key may need repeating.
    for _ in 0..20 {
        if visitor.browser.eval("scrollY") == 1000 {
            visitor.press("ArrowDown", 0);
            std::thread::sleep(std::time::Duration::from_millis(300));
        }
    }
    visitor.browser.expect("scrollY > 1000", true);
    (0..12).for_each(|_| visitor.wheel(6000.0));
    visitor.browser.expect(
        "document.querySelector('#grid a:last-child').getBoundingClientRect().bottom < innerHeight",
        true,
    );
    visitor.sees_all_pictures();
    visitor.has_selected(20, 30);
    visitor.browser.screenshot("gallery-thumbnails");

    // The ring of the last thumbnail is at its bottom right.
    let ring = visitor.browser.point_in("#grid a:last-child .ring", 0.5, 0.5);
    let defect = visitor.browser.point_in("#grid a:last-child img", 63.5 / 64.0, 63.5 / 64.0);
    assert!((ring.0 - defect.0).abs() < 1.0 && (ring.1 - defect.1).abs() < 1.0);
    visitor.click("#grid a:last-child");
    visitor.sees("r63-c63.png");
    visitor.browser.expect("scrollY", 0);

    // The page carries no copies of so many files, so from disk it opens one beside itself.
    visitor.reads("#download", "Open file");
    visitor.reads("#saving", "on your disk already");
    visitor.click("#download");
    let is_open = |visitor: &mut Visitor| {
        visitor.browser.call("Target.getTargets", json!({})).to_string().contains("g/r63-c63.png")
    };
    assert!((0..100_000).any(|_| is_open(&mut visitor)));
    visitor.has_selected(63, 63);
    visitor.assert_clean();
}

#[test]
fn on_a_phone_the_board_takes_taps_and_lets_gestures_pass() {
    let mut visitor = Visitor::new(390, 844);
    visitor.open_new("g", "-k 3 --margin 0 --scheme supertile --defect-mark cross --outline-shape supertile --outlines");
    let at = visitor.cell((2, 6), K3);
    visitor.touch(&[vec![at]]);
    visitor.sees("r2-c6.png");
    visitor.tap("#down");
    visitor.has_selected(3, 6);
    visitor.tap("#left");
    visitor.has_selected(3, 5);
    visitor.enter("#row", "6");
    visitor.enter("#col", "99");
    visitor.has_selected(6, 7);
    visitor.sees("r6-c7.png");

    visitor.browser.expect("document.documentElement.scrollWidth", 390);
    // No option of the command is broken over two lines, though the command is.
    let heights = "[...document.querySelectorAll('#command span')].map(part => part.offsetHeight)";
    visitor.browser.expect(&format!("new Set({heights}).size"), 1);
    visitor.browser.expect(
        &format!("document.getElementById('command').clientHeight > 3 * {heights}[0]"),
        true,
    );
    visitor.browser.eval("document.activeElement.blur(); scrollTo(0, 0)");
    visitor.browser.screenshot("gallery-narrow");
    visitor.prefer_dark();
    visitor.browser.screenshot("gallery-narrow-dark");

    let (x, y) = visitor.cell((4, 4), K3);
    let steps = || (0..10).map(|step| f64::from(step) * 12.0);
    visitor
        .touch(&steps().map(|by| vec![(x - 20.0 - by, y), (x + 20.0 + by, y)]).collect::<Vec<_>>());
    visitor.browser.expect("visualViewport.scale > 1.2", true);
    visitor.has_selected(6, 7);
    visitor.use_server();
    visitor.open("g", "#6,7");
    visitor.touch(&steps().map(|by| vec![(x, y - by)]).collect::<Vec<_>>());
    visitor.browser.expect("visualViewport.pageTop > 30", true);
    visitor.has_selected(6, 7);
    visitor.assert_clean();
}

#[test]
fn a_sample_a_range_and_a_window_say_what_they_lack() {
    let mut visitor = at_a_desk();
    let sample = "-k 4 --margin 0 --sample 12 --seed 2";
    visitor.open_new("sample", sample);
    let list = visitor.dir.run(&format!("gallery {sample} --list")).ok().text();
    let files: Vec<&str> = list.lines().skip(1).map(|line| &line[..11]).collect();
    visitor.reads("#summary", "a sample of 256 positions");
    visitor.click("#next");
    visitor.press("ArrowDown", 0);
    visitor.sees(files[2]);
    visitor.click("#previous");
    visitor.reads("#count", "2 of 12");
    let distance = |file: &&str| {
        let [row, col] = [&file[1..3], &file[5..7]].map(|digits| digits.parse::<i32>().unwrap());
        (row - 15).pow(2) + col.pow(2)
    };
    let corner = visitor.cell((15, 0), K4);
    visitor.browser.click(corner);
    visitor.sees(files.iter().copied().min_by_key(distance).unwrap());
    visitor.browser.screenshot("gallery-sample");

    visitor.use_server();
    visitor.open_new("range", "-k 3 --margin 0 --rows 2-3 --cols 1-5");
    visitor.reads("#summary", "rows 2 to 3 and columns 1 to 5");
    visitor.press("ArrowUp", 0);
    visitor.reads("#absence", "Not in this gallery");
    visitor.reads("#command", "--defect 1,1");
    visitor.browser.expect("document.getElementById('download').hasAttribute('href')", false);
    visitor.browser.screenshot("gallery-range");
    visitor.click("#next");
    visitor.sees("r2-c1.png");

    visitor.open_new("window", "-k 4 --crop 0,0,6,8");
    visitor.reads("#summary", "The pictures show rows 0 to 5 and columns 0 to 7");
    let on_map = visitor.browser.point_in("#map", 12.5 / 16.0, 9.5 / 16.0);
    visitor.browser.click(on_map);
    visitor.sees("r09-c12.png");
    visitor.reads("#note", "outside the part");
    visitor.browser.screenshot("gallery-window");

    // Some cells are off the page, and the map reaches those.
    visitor.open_new("full", "-k 3 --layout full --paper 320x160px");
    let on_map = visitor.browser.point_in("#map", 0.3, 0.95);
    visitor.browser.click(on_map);
    visitor.sees("r7-c2.png");
    visitor.assert_clean();
}

#[test]
fn what_unfinished_shards_lack_is_not_drawn_yet_until_it_is() {
    let mut visitor = at_a_desk();
    for folder in ["disk", "served"] {
        if folder == "served" {
            visitor.use_server();
        }
        visitor.open_new(folder, "-k 2 --shard 1/4");
        visitor.press("ArrowDown", 0);
        visitor.reads("#absence", "Not drawn yet");
        let labels = "[...document.querySelectorAll('#grid .frame')].filter(frame => getComputedStyle(frame, '::before').content.includes('Not drawn yet')).length";
        visitor.browser.expect(labels, 12);
        visitor.browser.screenshot("gallery-unfinished");
        visitor.dir.run(&format!("gallery -k 2 --shard 2/4 -o {folder}")).ok();
        visitor.sees("r1-c0.png");
    }

    // The page is that of all 65,536 pictures, of which this shard draws the first 64.
    visitor.open_new("large", "-k 8 --cell 1 --shard 1/1024");
    assert!(visitor.dir.read("large/index.html").len() < 60_000);
    visitor.reads("#stretch", "1 to 4,096 of 65,536");
    visitor.click("#later");
    visitor.reads("#grid a", "16, 0");
    visitor.enter("#row", "255");
    visitor.reads("#grid a[aria-current]", "255, 0");
}

#[test]
fn a_pdf_gallery_shows_its_real_look_and_saves_the_pdf() {
    let mut visitor = at_a_desk();
    visitor.open_new("g", "-k 2 --format pdf --margin 0 --defect-color lime --style rounded");
    visitor.click("#next");
    visitor.sees("previews/r0-c1.svg");
    visitor.sees_all_pictures();
    let (x, y) = visitor.cell((0, 1), (4, 4));
    assert_eq!(visitor.browser.screenshot("gallery-pdf").at(x as u32, y as u32)[..3], [0, 255, 0]);
    assert!(visitor.download("#download", "r0-c1.pdf") == visitor.dir.read("g/r0-c1.pdf"));
    visitor.use_server();
    visitor.open("g", "#3,2");
    visitor.sees("previews/r3-c2.svg");
    assert!(visitor.download("#download", "r3-c2.pdf") == visitor.dir.read("g/r3-c2.pdf"));
    visitor.assert_clean();
}

#[test]
fn a_rectangle_marks_the_defects_that_leave_no_tiling() {
    let mut visitor = at_a_desk();
    visitor.open_new("g", "--board 5x8 --margin 0");
    visitor.browser.expect("document.querySelectorAll('#board .cross').length", 2);
    let at = visitor.cell((2, 1), (5, 8));
    let cross = visitor.browser.point_in("#board .cross", 0.5, 0.5);
    assert!((cross.0 - at.0).abs() < 1.0 && (cross.1 - at.1).abs() < 1.0);
    visitor.browser.click(at);
    visitor.reads("#note", "No tiling");
    visitor.browser.screenshot("gallery-untileable");
    visitor.press("ArrowRight", 0);
    visitor.sees("r2-c2.png");
    visitor.reads("#command", "render --board 5x8 --defect 2,2");
    assert!(visitor.download("#download", "r2-c2.png") == visitor.dir.read("g/r2-c2.png"));
    visitor.browser.screenshot("gallery-rectangle");
    visitor.assert_clean();
}

#[test]
fn a_title_with_markup_stays_text_and_the_command_gives_the_picture() {
    let (mut visitor, title) =
        (at_a_desk(), r#"</title></script><b>it's {{data}} & "$HOME" `x`</b><!--"#);
    visitor
        .dir
        .write("t.toml", format!("title = {}\noutlines = 1\none-based = true", json!(title)));
    visitor.open_new("g", "-k 2 --template t.toml --format svg");
    // The title and the margin must not shift the cells.
    let cell = visitor.browser.point_in("#cells", 0.6, 0.3);
    visitor.browser.click(cell);
    visitor.sees("r2-c3.svg");
    let texts = "[document.title, document.querySelector('h1').textContent, document.querySelectorAll('b').length]";
    assert_eq!(visitor.browser.eval(texts), json!([title, title, 0]));
    let center = visitor.browser.point_in("#board .cursor", 0.5, 0.5);
    assert!(
        visitor.browser.screenshot("gallery-title").at(center.0 as u32, center.1 as u32)[0] < 50
    );
    let command = visitor.browser.eval("document.getElementById('command').textContent");
    visitor.dir.shell(&command.as_str().unwrap().replacen("triomino", "\"$TRIOMINO\"", 1)).ok();
    assert!(visitor.dir.read("r2-c3.svg") == visitor.dir.read("g/r2-c3.svg"));
    visitor.assert_clean();
}

#[test]
fn the_page_selects_the_same_boards_as_the_program() {
    let mut visitor = at_a_desk();
    let selections = [
        "-k 4 --unique --cols 2-9",
        "-k 31 --crop 0,0,4,4 --sample 40 --seed 18446744073709551615",
        "-k 5 --unique --sample 9",
        "--board 5x5 --unique",
        "--board 14x2 --rows 1-9",
        "--board 5x11 --unique --sample 14",
    ];
    for (index, selection) in selections.iter().enumerate() {
        visitor.open_new(&format!("g{index}"), selection);
        let list = visitor.dir.run(&format!("gallery {selection} --list")).ok().text();
        let addresses: Vec<String> = list
            .lines()
            .skip(1)
            .map(|line| format!("#{}", line.split_once(',').unwrap().1))
            .collect();
        visitor.browser.expect(
            "[...document.querySelectorAll('#grid a')].map(a => a.hash)",
            addresses.clone(),
        );
        visitor.click("#next");
        visitor.browser.expect("location.hash", addresses[1].clone());
    }
    visitor.assert_clean();
}

#[test]
fn a_stored_gallery_of_version_1_gets_a_page_that_finds_its_pictures() {
    let mut visitor = at_a_desk();
    let stored = visitor.dir.files(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/gallery-v1"));
    stored.iter().for_each(|(name, content)| visitor.dir.write(&format!("g/{name}"), content));
    visitor.open_new("g", "-k 7 --cell 1 --scheme level --one-based --unique --sample 3 --seed 11");
    visitor.sees("r006/r006-c043.png");
    visitor.click("#next");
    visitor.sees("r023/r023-c055.png");
    visitor.has_selected(23, 55);
    visitor.assert_clean();
}
