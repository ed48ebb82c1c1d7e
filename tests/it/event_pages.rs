//! Any text on any page, in every poster layout: measured as resvg sets and draws it.

use std::sync::Arc;

use resvg::usvg::{self, Node, Rect};
use triomino::{Format, Job, Memory, Request};

use crate::bytes;
use crate::common::logos::svg;
use crate::common::{Pixels, Rng};

const WORDS: [&str; 12] = [
    "a",
    "of",
    "the",
    "tiling",
    "Ångström",
    "piece",
    "quadrant",
    "joyful",
    "recursion",
    "Substitution",
    "<&>",
    "14–16",
];
/// Each with its size in the units of the SVG, and how many of those are a millimeter in print.
const PAGES: [(&str, Option<f32>); 11] = [
    ("a1", Some(PRINT_MM)),
    ("a4", Some(PRINT_MM)),
    ("a6", Some(PRINT_MM)),
    ("297x210mm", Some(PRINT_MM)),
    ("1200x300mm", Some(PRINT_MM)),
    ("500x2000px", None),
    ("2000x500px", None),
    ("slide", None),
    ("square", None),
    ("story", None),
    ("banner", None),
];
const PRINT_MM: f32 = 300.0 / 25.4;
const LAYOUTS: [&str; 6] = ["poster", "centered", "exhibit", "full", "open", "open"];
const PLACES: [&str; 8] =
    ["top-left", "top", "top-right", "left", "right", "bottom-left", "bottom", "bottom-right"];
/// Pieces are blue, the defect green, and all else gray.
const LOOK: &str = "scheme = 'plain'\npalette = ['#000080', '#0000ff', '#4080ff', '#80c0ff']\n\
    defect-color = 'lime'\nborder = 0\nflat = true\nlocate = false\n\
    caption = 'What a template has to say of the tiling'\nfacts = true";
/// The longer side of the raster that the art is measured in.
const PIXELS: f32 = 600.0;

fn phrase(rng: &mut Rng, most_words: usize) -> String {
    (0..=rng.below(most_words)).map(|_| rng.pick(&WORDS)).collect::<Vec<_>>().join(" ")
}

/// The options of a page, and the lines of text among them.
fn case(rng: &mut Rng) -> (Vec<(&'static str, String)>, Vec<String>) {
    let mut options = vec![("title", phrase(rng, 15))];
    for (key, most_words) in [("subtitle", 8), ("date", 3), ("place", 6), ("credit", 8)] {
        options.extend((rng.below(2) == 0).then(|| (key, phrase(rng, most_words))));
    }
    for _ in 0..rng.pick(&[0, 0, 1, 2, 4]) {
        let lines: Vec<String> = (0..=rng.below(6)).map(|_| phrase(rng, 4)).collect();
        options.push(("section", lines.join("\n")));
    }
    let has_link = rng.below(3) > 0;
    options.extend(has_link.then(|| ("link", "https://example.org/order".to_owned())));
    let texts = options.iter().flat_map(|(_, text)| text.lines()).map(String::from).collect();
    options.extend((has_link && rng.below(2) == 0).then(|| ("qr", "true".to_owned())));
    for _ in 0..rng.pick(&[0, 1, 3, 8]) {
        options.push(("logo", rng.pick(&["wide.svg", "tall.svg"]).to_owned()));
    }
    (options, texts)
}

/// The built-in faces, in place of the file's own subsets.
struct NotoSans;

impl usvg::FontResolver for NotoSans {
    fn select_font(&self, font: &usvg::Font) -> Option<usvg::FontKey> {
        let is_italic = font.style() != usvg::FontStyle::Normal;
        Some(usvg::FontKey(if font.weight() > 500 {
            1
        } else if is_italic {
            2
        } else {
            0
        }))
    }

    fn select_fallback(
        &self,
        _: char,
        _: &usvg::Font,
        _: &[usvg::FontKey],
    ) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, key: usvg::FontKey) -> Option<usvg::FontData> {
        let fonts = [notosans::REGULAR_TTF, notosans::BOLD_TTF, notosans::ITALIC_TTF];
        Some(usvg::FontData::new(fonts[key.0 as usize].to_vec(), 0))
    }
}

/// The ink of each line of text with its size, and the box of each logo and code.
fn boxes(group: &usvg::Group, found: &mut Vec<(Rect, Option<f32>, String)>) {
    for node in group.children() {
        match node {
            Node::Group(group) => boxes(group, found),
            Node::Text(text) => {
                let chunk = &text.chunks()[0];
                let size = chunk.spans()[0].font_size().get();
                found.push((
                    text.flattened().bounding_box().unwrap(),
                    Some(size),
                    chunk.text().to_owned(),
                ));
            }
            _ if node.id().starts_with("logo") || node.id() == "qr-ground" => {
                found.push((node.bounding_box().unwrap(), None, String::new()));
            }
            _ => {}
        }
    }
}

/// What is wrong with a page that has these `texts`. `mm` is a millimeter, if it is for print.
fn fault(file: &[u8], layout: &str, mm: Option<f32>, texts: &[String]) -> Option<String> {
    let resolvers = usvg::Resolvers { font: &NotoSans, ..Default::default() };
    let tree = usvg::Tree::from_data(file, &Default::default(), &resolvers).unwrap();
    let mut found = Vec::new();
    boxes(tree.root(), &mut found);
    // On paper, the SVG's own size is in CSS pixels.
    let unit = mm.map_or(1.0, |mm| mm * 25.4 / 96.0);
    let (width, height) = (tree.size().width() * unit, tree.size().height() * unit);

    let letters = |text: &str| text.replace(char::is_whitespace, "");
    let printed: String = found.iter().map(|(.., text)| letters(text)).collect();
    if let Some(lost) = texts.iter().find(|text| !printed.contains(&letters(text))) {
        return Some(format!("{lost:?} is lost"));
    }
    let least_size = mm.map_or(14.0, |mm| 8.0 * mm * 25.4 / 72.0);
    let safe = mm.map_or(0.02 * width.min(height), |mm| 5.0 * mm) - 0.5;
    for (index, (rect, size, text)) in found.iter().enumerate() {
        if size.is_some_and(|size| size < least_size - 0.01) {
            return Some(format!("{text:?} is too small"));
        }
        if rect.left().min(rect.top()).min(width - rect.right()).min(height - rect.bottom()) < safe
        {
            return Some(format!("{text:?} is outside the safe margin"));
        }
        for (other, _, other_text) in &found[..index] {
            if rect.intersect(other).is_some_and(|both| both.height() > 0.0 && both.width() > 0.0) {
                return Some(format!("{text:?} overlaps {other_text:?}"));
            }
        }
    }

    let scale = PIXELS / width.max(height);
    let pixels = Pixels::svg(file, scale * unit);
    let is_art =
        |pixel: &image::Rgba<u8>| pixel[0].abs_diff(pixel[2]).max(pixel[0].abs_diff(pixel[1])) > 50;
    let art: Vec<(f32, f32)> = (pixels.0.enumerate_pixels().filter(|(.., pixel)| is_art(pixel)))
        .map(|(x, y, _)| ((x as f32 + 0.5) / scale, (y as f32 + 0.5) / scale))
        .collect();
    for (rect, _, text) in &found {
        let (across, down) = (rect.left()..rect.right(), rect.top()..rect.bottom());
        if art.iter().any(|(x, y)| across.contains(x) && down.contains(y)) {
            return Some(format!("{text:?} lies on the art"));
        }
    }
    let share = art.len() as f32 / (pixels.size().0 * pixels.size().1) as f32;
    // No layout's margins take more than 18% of the short side.
    let spans_short_side = share * width * height >= (0.81 * width.min(height)).powi(2);
    let has_share = match layout {
        "open" => share >= 0.497,
        "full" => share >= 0.397,
        _ => share >= 0.397 || spans_short_side,
    };
    let has_defect = pixels.0.pixels().any(|pixel| pixel[1] > 200 && pixel[2] < 100);
    if layout == "open" && !has_defect {
        return Some("the defect is lost".to_owned());
    }
    (!has_share).then(|| format!("the art has {share:.3} of the page"))
}

fn world() -> Arc<Memory> {
    let tall = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 50"><path d="M0 0h30v50H0z"/></svg>"#;
    let world = Memory::new().with_file("look.toml", LOOK).with_file("tall.svg", tall);
    Arc::new(world.with_file("wide.svg", svg(r#"<path d="M0 0h120v60H0z"/>"#)))
}

fn request(options: &[(&str, String)]) -> Request {
    let request = Request::new(Job::Render)
        .set("k", "6")
        .set("template", "look.toml")
        .set("text-color", "black");
    options.iter().fold(request, |request, (key, value)| request.set(key, value))
}

#[test]
fn any_text_on_any_page_is_legible_and_clear_of_the_art() {
    let usual = 2 * PAGES.len() * LAYOUTS.len();
    let count = std::env::var("TRIOMINO_CASES").map_or(usual, |cases| cases.parse().unwrap());
    let (mut faults, mut refused) = (Vec::new(), 0);
    for seed in 0..count {
        let mut rng = Rng::new(seed as u64);
        let (page, mm) = PAGES[seed % PAGES.len()];
        let layout = LAYOUTS[seed / PAGES.len() % LAYOUTS.len()];
        let (mut options, texts) = case(&mut rng);
        options.extend([("paper", page.to_owned()), ("layout", layout.to_owned())]);
        if matches!(layout, "open" | "full") && rng.below(2) == 0 {
            options.push(("text-at", rng.pick(&PLACES).to_owned()));
        } else if rng.below(2) == 0 {
            options.push(("defect", format!("{},{}", rng.below(64), rng.below(64))));
        }
        options.extend((rng.below(4) > 0).then(|| ("graded", "2".to_owned())));
        match request(&options).picture(world()) {
            Ok(picture) => {
                let fault = fault(&bytes(&picture, Format::Svg), layout, mm, &texts);
                faults.extend(fault.map(|fault| format!("seed {seed}: {fault}: {options:?}")));
            }
            Err(error) => {
                refused += 1;
                let is_large = ["a1", "slide", "story", "1200x300mm"].contains(&page);
                if is_large
                    || !error.to_string().contains("too long")
                        && !error.to_string().contains("text-at")
                {
                    faults.push(format!("seed {seed}: {error}: {options:?}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} of {count}:\n{}", faults.len(), faults.join("\n"));
    assert!(10 * refused <= count, "{refused} of {count} were refused");
}

#[test]
fn the_check_finds_what_typed_sizes_force() {
    for (key, value, phrase) in [
        ("font-size", "6pt", "too small"),
        ("margin", "1mm", "safe margin"),
        ("title-size", "240pt", "the art has"),
    ] {
        let options = [("paper", "a4"), ("layout", "poster"), ("title", "To do it"), (key, value)];
        let picture =
            request(&options.map(|(key, value)| (key, value.to_owned()))).picture(world());
        let fault = fault(&bytes(&picture.unwrap(), Format::Svg), "poster", Some(PRINT_MM), &[]);
        assert!(fault.as_ref().is_some_and(|fault| fault.contains(phrase)), "{key}: {fault:?}");
    }
}
