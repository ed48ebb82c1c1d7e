//! Five things hold in every picture whose options leave room for them, and it gets no warning.

use std::collections::HashMap;
use std::sync::Arc;

use palette::color_difference::Wcag21RelativeContrast;
use resvg::usvg::roxmltree;
use triomino::{ErrorKind, Format, Job, Memory, Palette, Picture, Request, WarningKind};

use crate::bytes;
use crate::common::pixels::{Color, distance, linear};
use crate::common::profile::press_profile;
use crate::common::{Pixels, Rng, SCHEMES, regions};

const STYLES: [&str; 6] = ["solid", "rounded", "relief", "stripes", "line", "hatch"];
const INKS: [&[(&str, &str)]; 4] = [
    &[],
    &[("gray", "true")],
    &[("cmyk", "press.icc")],
    &[("gray", "true"), ("cmyk", "press.icc")],
];
/// Each kind of board, with the rows and columns of its holes.
type Kind = (&'static [(&'static str, &'static str)], &'static [(u32, u32)]);
const BOARDS: [Kind; 7] = [
    (&[("k", "3"), ("defect", "4,3")], &[(4, 3)]),
    (&[("k", "4"), ("defect", "0,7")], &[(0, 7)]),
    (&[("board", "5x9")], &[]),
    (&[("board", "10x13"), ("defect", "4,6")], &[(4, 6)]),
    (
        &[("board", "6x9"), ("hole", "0,4"), ("hole", "3,3"), ("hole", "5,4")],
        &[(0, 4), (3, 3), (5, 4)],
    ),
    (&[("region", "diamond.txt")], &[]),
    (&[("matrix", "1 1 2 2\n1 3 3 2\n4 3 0 5\n4 4 5 5\n")], &[(2, 2)]),
];
/// The width of the board in the decoded picture, and the width that fine stripes need.
const BOARD_PIXELS: f64 = 420.0;
const STRIPED_PIXELS: f64 = 800.0;

/// A picture as resvg shows its SVG, which for a press is the soft proof.
struct Decoded {
    pixels: Pixels,
    /// Where the top left corner of the board lies.
    corner: [f64; 2],
    /// The side of a cell, in pixels.
    cell: f64,
    page: Color,
    svg: String,
}

impl Decoded {
    fn new(picture: &Picture) -> Self {
        // TikZ tells where the board lies, in points.
        let tikz = String::from_utf8(bytes(picture, Format::Tikz)).unwrap();
        let numbers = |after: &str| -> Vec<f64> {
            let rest = tikz.split_once(after).unwrap().1.lines().next().unwrap();
            let words = rest.split(|c: char| {
                !c.is_ascii_digit() && c != '.' && (c != '-' || after == "corner-")
            });
            words.filter_map(|word| word.parse().ok()).take(3).collect()
        };
        let ([x, y, cell], first) =
            (numbers("on board/.style=").try_into().unwrap(), numbers("corner-"));
        let window = picture.boards()[0].window();
        let width = if picture.description().contains("concentric") {
            STRIPED_PIXELS
        } else {
            BOARD_PIXELS
        };
        let side = width / f64::from(window.rows().max(window.cols()));
        let corner = [x / cell - first[1], -y / cell - first[0]].map(|cells| cells * side);
        let svg = String::from_utf8(bytes(picture, Format::Svg)).unwrap();
        let pixels = Pixels::svg(svg.as_bytes(), (side / cell * 0.75) as f32).on_white();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let page =
            document.descendants().find(|node| node.attribute("data-name") == Some("background"));
        Self { pixels, corner, cell: side, page: page.map_or([255; 4], fill), svg: svg.clone() }
    }

    /// The pixel at a point in cells; `None` off the page.
    fn at(&self, row: f64, col: f64) -> Option<Color> {
        let (x, y) = (self.corner[0] + col * self.cell, self.corner[1] + row * self.cell);
        let (width, height) = self.pixels.size();
        let is_on_page =
            x >= 1.0 && y >= 1.0 && x < f64::from(width - 1) && y < f64::from(height - 1);
        is_on_page.then(|| self.pixels.at(x as u32, y as u32))
    }

    /// The pixels from one point to another.
    fn along(&self, from: [f64; 2], to: [f64; 2]) -> Vec<Color> {
        let steps = ((to[0] - from[0]).hypot(to[1] - from[1]) * self.cell).ceil() as u32;
        let mix = |axis: usize, step: u32| {
            from[axis] + (to[axis] - from[axis]) * f64::from(step) / f64::from(steps)
        };
        (0..=steps).filter_map(|step| self.at(mix(0, step), mix(1, step))).collect()
    }
}

fn fill(node: roxmltree::Node<'_, '_>) -> Color {
    let [red, green, blue] =
        node.attribute("fill").unwrap().parse::<triomino::Color>().unwrap().to_rgb();
    [red, green, blue, 255]
}

/// `may_use_lines` in line art and in exact colors.
fn check(picture: &Picture, holes: &[(u32, u32)], may_use_lines: bool) -> Result<(), String> {
    let decoded = Decoded::new(picture);
    let center = |(row, col): (u32, u32)| [row, col].map(|at| f64::from(at) + 0.5);
    // For each cell, its piece and the color at the center of that piece's middle square.
    let mut cells = HashMap::new();
    for (index, (piece, _)) in picture.boards()[0].pieces().enumerate() {
        let own: Vec<(u32, u32)> = piece.cells().map(|cell| (cell.row, cell.col)).collect();
        let (first, arm) = (piece.top_left(), piece.arm());
        let has = |down: u32, right: u32| {
            own.contains(&(first.row + down * arm, first.col + right * arm))
        };
        let (down, right) = [(0, 0), (0, 1), (1, 0), (1, 1)]
            .into_iter()
            .find(|&(down, right)| !has(1 - down, 1 - right))
            .unwrap();
        let middle =
            |start: u32, step: u32| f64::from(start) + (f64::from(step) + 0.5) * f64::from(arm);
        let Some(color) = decoded.at(middle(first.row, down), middle(first.col, right)) else {
            continue;
        };
        cells.extend(own.iter().map(|&cell| (cell, (index, color))));
    }
    if cells.is_empty() {
        return Err("no pieces were found".into());
    }
    let has_line = |from: [f64; 2], to: [f64; 2], color: Color| {
        may_use_lines && decoded.along(from, to).iter().any(|&pixel| distance(pixel, color) >= 6.0)
    };
    let sides = |(row, col): (u32, u32)| {
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))]
    };
    for (&cell, &(piece, color)) in &cells {
        for side in sides(cell) {
            let Some(&(_, other)) = cells.get(&side).filter(|&&(other, _)| other != piece) else {
                continue;
            };
            let is_seen =
                [cell, side].map(center).iter().all(|&[row, col]| decoded.at(row, col).is_some());
            if is_seen
                && distance(color, other) < 2.0
                && !has_line(center(cell), center(side), color)
            {
                return Err(format!(
                    "the neighbors at {cell:?} and {side:?} are {color:?} and {other:?}"
                ));
            }
        }
        let [row, col] = center(cell);
        let is_by_edge =
            !cells.contains_key(&(cell.0 + 1, cell.1)) && decoded.at(row + 0.6, col).is_some();
        if distance(color, decoded.page) < 5.0
            && (!may_use_lines || (is_by_edge && !has_line([row, col], [row + 0.6, col], color)))
        {
            return Err(format!("the piece at {cell:?} is {color:?} on {:?}", decoded.page));
        }
    }
    for &hole in holes {
        let [row, col] = center(hole);
        let Some(color) = decoded.at(row, col) else { continue };
        let mut around = sides(hole).into_iter().filter_map(|side| cells.get(&side));
        // A hatching is no color, and hides nothing.
        let is_hatched = decoded.svg.contains("style = \"hatch\"");
        if let Some((_, other)) =
            around.find(|&&(_, other)| distance(color, other) < 8.0 && !is_hatched)
        {
            // A cross lies on the page's color.
            if decoded.at(row - 0.35, col).is_none_or(|ground| distance(ground, color) < 30.0) {
                return Err(format!("the hole at {hole:?} is {color:?} beside {other:?}"));
            }
        }
    }
    let document = roxmltree::Document::parse(&decoded.svg).unwrap();
    let size: Vec<f64> = document
        .root_element()
        .attribute("viewBox")
        .unwrap()
        .split(' ')
        .map(|side| side.parse().unwrap())
        .collect();
    for text in document.descendants().filter(|node| node.has_tag_name("text")) {
        let [x, y] = ["x", "y"].map(|name| text.attribute(name).unwrap().parse::<f64>().unwrap());
        let scale = f64::from(decoded.pixels.size().0) / size[2];
        // resvg has no fonts here, so the pixel shows what the text stands on.
        let ground = decoded
            .pixels
            .0
            .get_pixel_checked((x * scale) as u32 + 1, (y * scale) as u32)
            .ok_or("text is off the page")?;
        if linear(fill(text)).relative_contrast(linear(ground.0)) < 4.0 {
            return Err(format!("{:?} is {:?} on {ground:?}", text.text(), fill(text)));
        }
    }
    Ok(())
}

#[test]
fn templates_palettes_schemes_styles_boards_and_inks_make_good_pictures() {
    let profile = std::env::var("TRIOMINO_PROFILE")
        .map_or_else(|_| press_profile(), |path| std::fs::read(path).unwrap());
    let world = Arc::new(
        Memory::new()
            .with_file("press.icc", profile)
            .with_file("diamond.txt", regions::aztec_diamond(5)),
    );
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/templates")).unwrap();
    let names = folder.filter_map(|file| {
        Some(file.unwrap().file_name().to_str()?.strip_suffix(".toml")?.to_owned())
    });
    let mut templates: Vec<Option<String>> = names.map(Some).chain([None]).collect();
    templates.sort();
    let palettes: Vec<Option<String>> =
        Palette::builtins().map(|palette| Some(palette.to_string())).chain([None]).collect();
    // Each template meets each palette, and the rest is drawn at random.
    let pairs = templates.len() * palettes.len();
    let count = std::env::var("TRIOMINO_CASES").map_or(pairs, |cases| cases.parse().unwrap());
    let (mut faults, mut drawn) = (Vec::new(), 0);
    for seed in 0..count {
        let mut rng = Rng::new(seed as u64);
        let (board, holes) = rng.pick(&BOARDS);
        let scheme = (rng.below(4) > 0).then(|| rng.pick(&SCHEMES));
        let style = (rng.below(3) > 0).then(|| rng.pick(&STYLES));
        let template = templates[seed % templates.len()].as_deref();
        let palette = palettes[seed / templates.len() % palettes.len()].as_deref();
        let named =
            [("template", template), ("palette", palette), ("scheme", scheme), ("style", style)];
        let named = named.into_iter().filter_map(|(key, value)| Some((key, value?)));
        let options: Vec<(&str, &str)> =
            board.iter().chain(rng.pick(&INKS)).copied().chain(named).collect();
        let request = options
            .iter()
            .fold(Request::new(Job::Render), |request, (key, value)| request.set(key, value));

        let has_recursion = matches!(board[0].0, "k" | "matrix");
        let is_line_art = matches!(style, Some("line" | "hatch"));
        if !has_recursion
            && !is_line_art
            && matches!(scheme, Some("level" | "supertile" | "nested"))
        {
            let error = request.picture(world.clone()).unwrap_err();
            assert!(
                error.kind() == ErrorKind::Invalid
                    && error.to_string().contains("needs the recursion"),
                "{options:?}: {error}"
            );
            continue;
        }
        let picture =
            request.picture(world.clone()).unwrap_or_else(|error| panic!("{options:?}: {error}"));
        let warnings = picture.warnings(Format::Pdf).unwrap();
        let unused = if is_line_art { [scheme, palette].iter().flatten().count() } else { 0 };
        assert!(
            warnings.len() == unused
                && warnings.iter().all(|warning| warning.kind() == WarningKind::NoEffect),
            "{options:?}: {warnings:?}"
        );
        let phrases = [
            ("rounded", "rounded"),
            ("relief", "raised"),
            ("stripes", "concentric"),
            ("hatch", "hatched"),
        ];
        for (_, phrase) in phrases.into_iter().filter(|&(name, _)| style == Some(name)) {
            assert!(picture.description().contains(phrase), "{options:?}");
        }
        let is_exact = matches!(template, Some("poster-graded" | "poster-stripes"));
        faults.extend(
            check(&picture, holes, is_line_art || is_exact)
                .err()
                .map(|fault| format!("{options:?}: {fault}")),
        );
        drawn += 1;
    }
    assert!(faults.is_empty(), "{} of {drawn}:\n{}", faults.len(), faults.join("\n"));
    assert!(4 * drawn > 3 * count, "{drawn}");
}

#[test]
fn the_check_finds_each_fault_that_typed_values_force() {
    for (words, fault) in [
        ("palette=#4477aa,#4478aa,gold border=0", "neighbors"),
        ("palette=white,red,blue background=white border=0", "the piece"),
        ("palette=#4477aa,red,gold defect-color=#ffd701", "the hole"),
        ("title=Faint text-color=#ddd background=white", "Faint"),
    ] {
        let found = check(&crate::picture(3, (4, 3), words), &[(4, 3)], false).unwrap_err();
        assert!(found.contains(fault), "{words}: {found}");
    }
}
