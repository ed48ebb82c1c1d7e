//! The cell that the explorer takes is the one that it shows, and it has one name throughout.

use serde_json::json;

use crate::explorer_page::at_desk;
use crate::visitor::{SHIFT, Visitor};

/// A pad of 12 cells a side, with a rectangle of 4 x 4 at row 5 and column 3, and these `more` cells.
fn drawing(more: &[(usize, usize)]) -> String {
    let symbol = |row, col| {
        let is_drawn =
            ((5..9).contains(&row) && (3..7).contains(&col)) || more.contains(&(row, col));
        if is_drawn { "%23" } else { "." }
    };
    let rows: Vec<String> =
        (0..12).map(|row| (0..12).map(|col| symbol(row, col)).collect()).collect();
    format!("drawing={}&margin=0", rows.join("/"))
}

fn points_at(visitor: &mut Visitor, at: (f64, f64), name: &str) {
    visitor.browser.mouse("mouseMoved", at);
    visitor.reads("#pointed", name);
}

#[test]
fn a_click_at_once_after_scrolling_takes_the_cell_under_the_pointer() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("-k 5 --margin 0");
    visitor.holds_back("preview");
    // The second notch comes while the first still waits for its picture.
    let (x, y) = visitor.browser.point_in("#sheet", 0.5, 0.5);
    for crop in ["8,8,16,16", "12,12,8,8"] {
        let event = json!({"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": -300});
        visitor.browser.call("Input.dispatchMouseEvent", event);
        visitor.browser.expect(&format!("location.hash.includes('{crop}')"), true);
    }
    visitor.click_cell((1, 6), 8);
    visitor.releases();
    visitor.has_command("--defect 13,18 --margin 0 --crop 12,12,8,8");
    visitor.assert_clean();
}

#[test]
fn the_inset_has_its_own_cells_and_a_plate_has_none() {
    const WITH_PLATE: &str = "template=poster-full&title=Plate";
    let mut visitor = at_desk();
    let explorer = visitor.explore("");
    for look in [WITH_PLATE, "margin=0", "template=poster"] {
        let state = format!("k=8&defect=90,41&inset=true&defect-color=lime&{look}");
        visitor.opens_design(&state);
        // The board's own defect is smaller than this.
        let (pixels, _) = visitor.look("explorer-inset", 1);
        let is_lime =
            |x: u32, y: u32| (0..6).all(|by| pixels.at(x + by, y + by)[..3] == [0, 255, 0]);
        let (x, y) = (0..880)
            .flat_map(|y| (320..1050).map(move |x| (x, y)))
            .find(|&(x, y)| is_lime(x, y))
            .unwrap();
        points_at(
            &mut visitor,
            (f64::from(x) + 3.0, f64::from(y) + 3.0),
            "The defect · row 90, column 41",
        );
        let covers =
            explorer.post("/preview?width=9&height=9", &state).json()["picture"]["covers"].take();
        if look == WITH_PLATE {
            let [_mat, plate] = &covers.as_array().unwrap()[..] else { panic!("{covers}") };
            let [x, y] = ["x", "y"].map(|axis| plate[axis].as_f64().unwrap() + 0.02);
            let at = visitor.browser.point_in("#sheet", x, y);
            visitor.browser.click(at);
            visitor.browser.expect("document.getElementById('pointed').hidden", true);
            assert!(visitor.command().contains("--defect 90,41"));
        }
    }
    visitor.assert_clean();
}

#[test]
fn enter_takes_a_cell_that_is_in_view_after_a_pan() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("-k 6 --defect 1,1 --crop 0,0,8,8 --margin 0");
    visitor.browser.eval("document.getElementById('stage').focus()");
    // The defect is out of sight by then, so Enter only brings the cursor.
    (0..4).for_each(|_| visitor.press("ArrowRight", SHIFT));
    visitor.press("Enter", 0);
    visitor.reads("#pointed", "row 1, column 8");
    visitor.has_command("--defect 1,1 --margin 0 --crop 0,8,8,8");
    (0..5).for_each(|_| visitor.press("ArrowDown", SHIFT));
    visitor.press("Enter", 0);
    visitor.has_command("--defect 11,8 --margin 0 --crop 10,8,8,8");
    visitor.assert_clean();
}

#[test]
fn a_drawn_board_keeps_its_defect_its_holes_and_its_view() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("");
    visitor.opens_design(&format!("{}&crop=5,3,3,3&hole=8,6", drawing(&[])));
    visitor.click_cell((0, 0), 3);
    visitor.choose("tool", "hole");
    visitor.click_cell((2, 1), 3);
    visitor.has_command("--defect 0,0 --hole 3,3 --margin 0 --crop 0,0,3,3");
    // A stroke above moves the board's corner, and nothing on the pad.
    let at = visitor.browser.point_in("#pad", 3.5 / 12.0, 4.5 / 12.0);
    visitor.browser.click(at);
    visitor.has_command("--defect 1,0 --hole 4,3 --margin 0 --crop 1,0,3,3");
    visitor.field_has("field-defect", "5,3");

    let (before, region) = (visitor.command(), b"#...\n####\n####\n#X##\n####\n");
    visitor.browser.eval("document.getElementById('pad-side').focus()");
    for (key, side) in [("End", "64"), ("Home", "12"), ("ArrowUp", "12"), ("ArrowDown", "16")] {
        visitor.press(key, 0);
        visitor.field_has("pad-side", side);
    }
    assert_eq!(visitor.command(), before);
    assert_eq!(visitor.download("#save-region", "region.txt"), region);
    visitor.assert_clean();
}

#[test]
fn on_a_drawn_board_the_die_and_the_reasons_go_by_the_pad() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("");
    visitor.opens_design(&drawing(&[(1, 10), (1, 9), (2, 10)]));
    for _ in 0..8 {
        visitor.enter("#field-defect", "none");
        visitor.click("#random-defect");
        visitor.browser.expect(
            "/^([5-8],[3-6]|1,9|[12],10)$/.test(document.getElementById('field-defect').value)",
            true,
        );
    }

    visitor.opens_design(&format!("{}&defect=5,3", drawing(&[(8, 7), (8, 8), (8, 9)])));
    visitor.reads("[data-key=shape]", "no piece can cover the cell in row 8, column 8");
    let at = visitor.browser.point_in("#sheet", 5.5 / 7.0, 3.5 / 4.0);
    points_at(&mut visitor, at, "row 8, column 8");
    let (pixels, _) = visitor.look("explorer-reason", 7);
    for (selector, x, y) in [("#sheet", 5.0 / 7.0, 3.5 / 4.0), ("#pad", 8.0 / 12.0, 8.5 / 12.0)] {
        let (x, y) = visitor.browser.point_in(selector, x, y);
        let is_red = |x: f64| matches!(pixels.at(x as u32, y as u32), [200..=255, 0..60, 0..60, _]);
        assert!([-1.0, 0.0, 1.0].iter().any(|off| is_red(x + off)), "{selector}");
    }
    visitor.assert_clean();
}

#[test]
fn chess_coordinates_hold_in_labels_reasons_and_holes() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("-k 3 --defect 7,7 --margin 0");
    visitor.unfolds_all();
    visitor.browser.eval("document.getElementById('field-coordinates').focus()");
    visitor.press("End", 0);
    visitor.field_has("field-defect", "h1");
    visitor.has_command("--defect h1");
    let at = visitor.point_at_cell((5, 2), 8);
    points_at(&mut visitor, at, "· c3");

    visitor.choose("tool", "hole");
    [(0, 1), (1, 0), (4, 4), (3, 3), (4, 4), (2, 2)]
        .into_iter()
        .for_each(|cell| visitor.click_cell(cell, 8));
    visitor.field_has("field-hole", "b8 a7 d5 c6");
    visitor.click_cell((2, 2), 8);
    visitor.reads("[data-key=shape]", "the cell in a8");
    visitor.click("#field-one-based");
    visitor.has_command("--defect h1 --hole b8 --hole a7 --hole d5");
    visitor.browser.eval("document.getElementById('field-coordinates').focus()");
    visitor.press("Home", 0);
    visitor.has_command("--defect 8,8 --hole 1,2 --hole 2,1 --hole 4,4");
    visitor.assert_clean();
}

#[test]
fn a_rectangle_keeps_the_cells_that_it_still_has() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("--board 10x13 --defect 4,6 --crop 2,2,6,8");
    for (size, command) in [
        ("13x13", "--defect 4,6 --crop 2,2,6,8 -o"),
        ("1x1", "1x1 -o"),
        ("10x10", "--defect 4,6 --crop 2,2,6,8 -o"),
    ] {
        visitor.enter("#field-board", size);
        visitor.has_command(&format!("--board {size}"));
        visitor.has_command(command);
    }
    visitor.assert_clean();
}
