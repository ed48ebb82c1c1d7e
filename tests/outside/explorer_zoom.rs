//! Zooming in the explorer, judged by what the screen shows.

use serde_json::json;

use crate::common::Pixels;
use crate::explorer_page::at_desk;
use crate::visitor::Visitor;

const K20: &str = "k=20&defect=338602,709973";
const SIDE: u32 = 1 << 20;
/// One notch of a wheel.
const NOTCH: f64 = 120.0;
/// Two frames are compared in this many patches a side.
const PATCHES: u32 = 8;
/// How far the mean colors of a patch may be apart in two frames, from 0 to 255: on average over all
/// patches. Unrelated views of the board are about twice as far apart.
const MOST_DRIFT: f64 = 25.0;
/// The frame may be this many pixels off, besides the line around it. That grows with the cells, up to
/// the second number for a single one.
const MOST_SHIFT: f64 = 3.0;
const WIDEST_LINE: f64 = 10.0;

struct Frame {
    pixels: Pixels,
    /// The left, the top and the side of the board on the screen.
    place: [f64; 3],
    /// The same in cells.
    view: [f64; 3],
}

impl Frame {
    fn take(visitor: &mut Visitor, name: &str) -> Self {
        let [row, col, side, cols] = visitor.crop().unwrap_or([0, 0, SIDE, SIDE]);
        assert_eq!(side, cols, "the frame keeps its shape");
        let (left, top) = visitor.browser.point_in("#stage", 0.0, 0.0);
        let (right, bottom) = visitor.browser.point_in("#stage", 1.0, 1.0);
        let pixels = visitor.browser.screenshot(name);
        // The board is what lies within the page's white margin, on the light desk.
        let is_inked = |x: u32, y: u32| pixels.at(x, y)[..3].iter().any(|&channel| channel < 170);
        let (middle_x, middle_y) = (((left + right) / 2.0) as u32, ((top + bottom) / 2.0) as u32);
        let across = || (left as u32 + 2..right as u32 - 2).filter(|&x| is_inked(x, middle_y));
        let y = (top as u32 + 2..bottom as u32).find(|&y| is_inked(middle_x, y)).unwrap();
        let (x, last) = (across().next().unwrap(), across().next_back().unwrap());
        let (place, view) = ([x, y, last + 1 - x].map(f64::from), [col, row, side].map(f64::from));
        Self { pixels, place, view }
    }

    /// The color at a point among the cells.
    fn at(&self, x: f64, y: f64) -> [f64; 3] {
        let on_screen = |at: f64, axis: usize| {
            (self.place[axis] + (at - self.view[axis]) / self.view[2] * self.place[2]) as u32
        };
        let color = self.pixels.at(on_screen(x, 0), on_screen(y, 1));
        [color[0], color[1], color[2]].map(f64::from)
    }

    /// The mean color of each patch of `view`.
    fn patches(&self, [left, top, side]: [f64; 3]) -> Vec<[f64; 3]> {
        const SAMPLES: u32 = 23;
        let along = |patch: u32, sample: u32| {
            side * (f64::from(patch * SAMPLES + sample) + 0.5) / f64::from(PATCHES * SAMPLES)
        };
        let mean = |patch: u32| {
            let colors = (0..SAMPLES * SAMPLES).map(|sample| {
                let x = left + along(patch % PATCHES, sample % SAMPLES);
                self.at(x, top + along(patch / PATCHES, sample / SAMPLES))
            });
            let sum = colors.fold([0.0; 3], |sum, color| [0, 1, 2].map(|at| sum[at] + color[at]));
            sum.map(|channel| channel / f64::from(SAMPLES * SAMPLES))
        };
        (0..PATCHES * PATCHES).map(mean).collect()
    }

    /// The widest gap between the colors at the centers of some cells.
    fn contrast(&self) -> f64 {
        let [left, top, side] = self.view;
        let count = side.min(16.0) as u32;
        let center = |index: u32| {
            (f64::from(index) * side / f64::from(count) + 0.37 * side / f64::from(count)).floor()
                + 0.5
        };
        let colors: Vec<_> = (0..count * count)
            .map(|at| self.at(left + center(at % count), top + center(at / count)))
            .collect();
        colors.iter().map(|&color| apart(color, colors[0])).fold(0.0, f64::max)
    }
}

fn apart(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|channel| (a[channel] - b[channel]).abs()).fold(0.0, f64::max)
}

fn drift(a: &[[f64; 3]], b: &[[f64; 3]]) -> f64 {
    a.iter().zip(b).map(|(&a, &b)| apart(a, b)).sum::<f64>() / a.len() as f64
}

fn scroll(visitor: &mut Visitor, (x, y): (f64, f64), pixels: f64) {
    // The page has dealt with a notch once a listener that was added last hears of it.
    visitor.browser.eval("void (window.turned = new Promise(done => addEventListener('wheel', () => done(), {once: true})))");
    let event = json!({"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": pixels});
    visitor.browser.call("Input.dispatchMouseEvent", event);
    visitor.browser.eval("turned");
}

#[test]
fn k20_zooms_anywhere_without_a_blank_frame_or_a_jump() {
    let mut visitor = Visitor::new(900, 640);
    let _explorer = visitor.explore("");
    let mut seed = 20u64;
    let mut share = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        0.05 + 0.9 * (seed >> 40) as f64 / f64::from(1 << 24)
    };
    let (mut widest_drift, mut unrelated) = (0.0f64, Vec::new());
    for _ in 0..3 {
        visitor.opens_design(K20);
        let at = visitor.browser.point_in("#sheet", share(), share());
        let mut last = Frame::take(&mut visitor, "explorer-zoom");
        let (place, whole) = (last.place, last.patches(last.view));
        while last.view[2] > 1.0 {
            scroll(&mut visitor, at, -NOTCH);
            let frame = Frame::take(&mut visitor, "explorer-zoom");
            let view = frame.view;
            assert!(view[2] >= (last.view[2] * 0.75 - 1.0).floor(), "{view:?}");
            assert!(
                apart(frame.place, place) <= MOST_SHIFT + WIDEST_LINE / view[2],
                "{view:?} lies at {:?}, not {place:?}",
                frame.place
            );
            assert!(view[2] < 2.0 || frame.contrast() > 8.0, "{view:?} has one color");
            // A view snaps to whole cells, and so may reach a little past the last.
            let [x, y] = [0, 1].map(|axis| view[axis].max(last.view[axis]));
            let ends =
                [0, 1].map(|axis| (view[axis] + view[2]).min(last.view[axis] + last.view[2]));
            let shared = [x, y, (ends[0] - x).min(ends[1] - y)];
            assert!(
                shared[2] >= view[2] - 1.0 && shared[2] > 0.0,
                "{view:?} after {:?}",
                last.view
            );
            let drifted = drift(&frame.patches(shared), &last.patches(shared));
            assert!(drifted < MOST_DRIFT, "{view:?} drifts by {drifted}");
            widest_drift = widest_drift.max(drifted);
            unrelated.push(drift(&frame.patches(view), &whole));
            last = frame;
        }
    }
    let unrelated = unrelated.iter().sum::<f64>() / unrelated.len() as f64;
    println!("frames drift by up to {widest_drift:.1}, and unrelated ones by {unrelated:.1}");
    assert!(unrelated > 1.5 * MOST_DRIFT);
    visitor.assert_clean();
}

#[test]
fn a_view_is_saved_as_it_is_shown_and_a_template_without_it() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("");
    visitor.opens_design(&format!("{K20}&palette=lagoon"));
    let at = visitor.browser.point_in("#sheet", 0.2, 0.7);
    visitor.scroll_at(at, -2000.0);
    visitor.has_command("--max-arm 256");
    let frame = Frame::take(&mut visitor, "explorer-zoomed");
    let pixels = Pixels::png(&visitor.saves_what_the_command_makes("tiling.png"));
    let width = f64::from(pixels.size().0);
    let margin = f64::from((0..).find(|&x| pixels.at(x, 500)[0] < 200).unwrap());
    let saved = Frame { pixels, place: [margin, margin, width - 2.0 * margin], ..frame };
    let drifted = drift(&saved.patches(frame.view), &frame.patches(frame.view));
    assert!(drifted < MOST_DRIFT / 4.0, "{drifted}");

    let template = visitor.download("#save-template", "template.toml");
    let text = String::from_utf8(template).unwrap();
    assert!(text.contains("lagoon") && !text.contains("crop") && !text.contains("arm"), "{text}");
    visitor.dir.write("look.toml", text);
    visitor.dir.run("render -k 2 --template look.toml -o a.png").ok();
    visitor.assert_clean();
}

#[test]
fn the_proof_has_a_view_of_its_own_and_leaves_the_users_alone() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("-k 9 --defect 100,300 --crop 400,40,20,20");
    visitor.click("#step-on");
    visitor.has_command("--defect 100,300 --level 0");
    visitor.click("#step-on");
    visitor.click("#zoom-defect");
    visitor.has_command("--crop 93,293,16,16 --level 1");
    visitor.enter("#k-number", "10");
    visitor.has_command("-k 10 --defect 200,601 --level 1");
    visitor.enter("#field-hole", "1,1");
    visitor.reads("#step", "Proof");
    visitor.has_command("--crop 800,80,40,40");
    visitor.assert_clean();
}

#[test]
fn text_beside_the_board_keeps_the_frame_in_place() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("");
    visitor.opens_design(&format!("{K20}&caption=Hello"));
    let at = visitor.browser.point_in("#sheet", 0.2, 0.7);
    let place = Frame::take(&mut visitor, "explorer-text").place;
    for doublings in [15.9, 2.1, 2.0] {
        visitor.scroll_at(at, -300.0 * doublings);
        let frame = Frame::take(&mut visitor, "explorer-text");
        assert!(apart(frame.place, place) <= MOST_SHIFT + WIDEST_LINE, "{:?}", frame.place);
    }
    visitor.assert_clean();
}

#[test]
fn the_proof_shows_its_split_and_its_central_piece_at_any_k() {
    let mut visitor = at_desk();
    let _explorer = visitor.explore("");
    for k in [7, 11, 31] {
        visitor.opens_design(&format!("k={k}&defect=3,5&margin=0&palette=red,lime,blue"));
        visitor.click("#step");
        for level in 1..=k {
            visitor.click("#step-on");
            visitor.has_command(&format!("--level {level} "));
            if ![1, 3, k - 2].contains(&level) {
                continue;
            }
            let side = visitor.crop().map_or(1 << k, |crop| crop[2]);
            let (pixels, grid) = visitor.look(&format!("explorer-proof-{level}"), side);
            // The first square of the level before lies at the top left, with the defect or beside it.
            let half = grid.cell * f64::from(1u32 << (k - level));
            let at = |x: f64, y: f64| pixels.at((grid.x + x) as u32, (grid.y + y) as u32);
            let is_vivid =
                |color: [u8; 4]| color[..3].iter().filter(|&&channel| channel < 60).count() == 2;
            let around = [(-7.0, -7.0), (7.0, -7.0), (-7.0, 7.0), (7.0, 7.0)];
            let covered = around.iter().filter(|(x, y)| is_vivid(at(half + x, half + y))).count();
            assert_eq!(covered, 3, "k={k}, level {level}");
            let is_dark = |color: [u8; 4]| color[..3].iter().all(|&channel| channel < 140);
            let on_split = (-2..=2).any(|off| is_dark(at(half + f64::from(off), 1.65 * half)));
            assert!(on_split, "k={k}, level {level}");
        }
        visitor.click("#step-on");
        visitor.reads("#step", "Proof");
        assert_eq!(visitor.crop(), None);
    }
    visitor.assert_clean();
}
