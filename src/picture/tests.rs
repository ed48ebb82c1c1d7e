//! What the stages can do that no option reaches.

#[allow(dead_code)]
#[path = "../../tests/common/pixels.rs"]
mod pixels;
#[allow(dead_code)]
#[path = "../../tests/common/rng.rs"]
mod rng;
#[allow(dead_code)]
#[path = "../../tests/common/tilings.rs"]
mod tilings;

use kurbo::{BezPath, Circle, Rect, Shape as _};
use pixels::{Grid, Pixels};
use rng::Rng;
use tilings::{Matrix, textbook, textbook_window};

use super::{Picture, Pipeline};
use crate::coloring::Color;
use crate::control::Control;
use crate::encode::Format;
use crate::error::Errors;
use crate::figure::{Appearance, Figure, Panel, PanelContent};
use crate::options::{Occasion, Options, PanelSettings};
use crate::random;
use crate::scene::{Item, Paint, Pen, Shape, View};
use crate::tiling::{Board, Cell, SplitRule, Window};
use crate::world;

fn options(words: &str) -> Options {
    let pairs = words.split(' ').map(|word| word.split_once('=').unwrap());
    pairs.fold(Options::new(), |options, (key, value)| options.set(key, value).unwrap())
}

fn bytes(picture: &Picture, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write(format, &mut bytes).unwrap();
    bytes
}

/// The PNG, the SVG and the PDF, each as its own decoder shows it.
fn decoded(picture: &Picture) -> [Pixels; 3] {
    [
        Pixels::png(&bytes(picture, Format::Png)),
        Pixels::svg(&bytes(picture, Format::Svg), 1.0),
        Pixels::pdf(&bytes(picture, Format::Pdf), 4.0 / 3.0 + 1e-6).remove(0),
    ]
}

fn board(k: u32, (row, col): (u32, u32)) -> Board {
    Board::new(k, Cell::new(row, col)).unwrap()
}

/// Draws the boards side by side, and checks each against the recursion and against its own picture.
fn assert_panels_keep_their_looks(panels: [(u32, (u32, u32), &str); 2]) {
    let page = "cell=4 margin=0 border=0";
    let pipeline = Pipeline::new(&options(page), Occasion::default(), &world::usual()).unwrap();
    let settings = &pipeline.settings.page;
    let appearance = |words: &str| {
        let panel = PanelSettings::new(
            &options(&format!("{page} {words}")),
            settings,
            &mut Errors::default(),
        );
        Appearance::new(panel, settings.colors)
    };
    // Panels with equal options share their cache of blocks.
    let first = appearance(panels[0].2);
    let second = if panels[0].2 == panels[1].2 { first.clone() } else { appearance(panels[1].2) };
    let placed =
        (0..).zip(panels).zip([first, second]).map(|((col, (k, defect, _)), appearance)| {
            let content = PanelContent::new(board(k, defect).into(), &appearance.settings).unwrap();
            Panel::new(PanelContent { place: Cell::new(0, col), ..content }, &appearance).unwrap()
        });
    let picture = pipeline.lay_out(&[Figure::of(placed.collect())]).unwrap();

    for pixels in decoded(&picture) {
        for (index, (k, defect, words)) in panels.into_iter().enumerate() {
            let side = 4 << k;
            let shown =
                pixels.part(if index == 0 { 0 } else { pixels.size().0 - side }, 0, side, side);
            shown.assert_shows(
                &textbook(k, defect),
                Grid { x: 0.0, y: 0.0, cell: 4.0 },
                false,
                words,
            );
            let alone =
                Picture::new(board(k, defect), &options(&format!("{page} {words}"))).unwrap();
            shown.assert_same(&Pixels::png(&bytes(&alone, Format::Png)), 1, words);
        }
    }
}

#[test]
fn panels_of_one_page_differ_in_k_scheme_and_palette() {
    assert_panels_keep_their_looks([
        (7, (90, 17), "scheme=nested palette=lagoon"),
        (6, (5, 40), "scheme=supertile palette=okabe-ito"),
    ]);
}

#[test]
fn boards_of_different_k_never_get_each_others_blocks() {
    for words in ["scheme=nested", "scheme=supertile", "scheme=distance", "scheme=level"] {
        assert_panels_keep_their_looks([(7, (90, 17), words), (6, (26, 17), words)]);
    }
}

#[test]
fn a_view_may_cut_through_cells() {
    let pipeline =
        Pipeline::new(&options("cell=8 margin=6 border=0"), Occasion::default(), &world::usual())
            .unwrap();
    let appearance =
        Appearance::new(pipeline.settings.panel.clone(), pipeline.settings.page.colors);
    let first = (1 << 30) - 20;
    let window = Window::new(Cell::new(first, first), 40, 40).unwrap();
    let view = View { window, visible: Rect::new(0.25, 0.375, 39.75, 39.625) };
    let content = PanelContent::new(board(31, (7, 7)).into(), &appearance.settings).unwrap();
    let panel = Panel::new(PanelContent { view, ..content }, &appearance).unwrap();
    let matrix: Matrix = textbook_window(31, (7, 7), [first, first, 40, 40]);
    for pixels in decoded(&pipeline.lay_out(&[Figure::of(vec![panel])]).unwrap()) {
        assert_eq!(pixels.size(), (316 + 12, 314 + 12));
        pixels.assert_shows(
            &matrix,
            Grid { x: 4.0, y: 3.0, cell: 8.0 },
            false,
            "a fractional view",
        );
        for margin in [pixels.part(0, 0, 6, 326), pixels.part(0, 320, 328, 6)] {
            assert_eq!(margin.colors(), [[255; 4]].into());
        }
    }
}

/// A board with a translucent disk and a translucent stroked curve over it, `x` pixels from the left.
fn with_curves(mut picture: Picture, x: f64) -> Picture {
    let mut curve = BezPath::new();
    curve.move_to((x + 20.0, 200.0));
    curve.curve_to((x + 80.0, -60.0), (x + 160.0, 400.0), (x + 230.0, 40.0));
    let pen = Pen { width: 14.0, color: Color::rgb(0, 0, 255) };
    let disk = Circle::new((x + 60.0, 60.0), 55.0).to_path(0.01);
    let shapes = [
        Shape {
            name: "disk",
            path: disk,
            paint: Paint { opacity: 0.5, ..Paint::fill(Color::rgb(255, 0, 0)) },
        },
        Shape { name: "curve", path: curve, paint: Paint { opacity: 0.4, ..Paint::stroke(pen) } },
    ];
    picture.document.pages[0].items.extend(shapes.map(Item::Shape));
    picture
}

#[test]
fn a_translucent_curve_over_cells_is_alike_in_png_svg_and_pdf() {
    let words = "cell=16 margin=12 border=2 caption=Curves text-as-paths=true";
    let flat = Picture::new(board(4, (9, 2)), &options(words)).unwrap();
    let under = Pixels::png(&bytes(&flat, Format::Png));
    let [png, svg, pdf] = decoded(&with_curves(flat, 0.0));
    for pixels in [&png, &svg, &pdf] {
        // In the disk, on the middle of the curve, and clear of both.
        for ((x, y), ink, opacity) in [
            ((36, 36), [255, 0, 0], 0.5),
            ((121, 157), [0, 0, 255], 0.4),
            ((250, 250), [0; 3], 0.0),
        ] {
            for (part, ink) in ink.into_iter().enumerate() {
                let expected =
                    f64::from(ink) * opacity + f64::from(under.at(x, y)[part]) * (1.0 - opacity);
                assert!((f64::from(pixels.at(x, y)[part]) - expected).abs() <= 2.0, "{x},{y}");
            }
        }
        // Renderers differ a little along smooth edges, and nowhere else.
        assert!(pixels.share_unlike(&png, 3) < 0.02);
        pixels.assert_same(&png, 80, "translucent curves");
    }
}

#[test]
fn smooth_pictures_keep_their_alpha_on_any_threads_and_at_any_width() {
    // The curves lie across the seam between two tiles of the path painter.
    let words = "cell=16 margin=12 border=2 background=transparent crop=0,0,32,1100 scheme=plain";
    let wide = with_curves(Picture::new(board(11, (9, 2)), &options(words)).unwrap(), 16_320.0);
    let [one, five] = [1, 5]
        .map(|threads| bytes(&wide.clone().control(Control::new().threads(threads)), Format::Png));
    assert!(one == five);
    let png = Pixels::png(&one);
    assert_eq!((png.at(16_380, 8), png.at(0, 0)[3]), ([255, 0, 0, 128], 0));
    let cells = |pixels: &Pixels| pixels.part(16_300, 14, 300, 300);
    cells(&png).assert_same(
        &cells(&Pixels::svg(&bytes(&wide, Format::Svg), 1.0)),
        80,
        "a wide picture",
    );
}

#[test]
fn neighbors_differ_whatever_rule_splits_the_ls() {
    const SIDE: u32 = 512;
    // Single cells lie against the Ls of the first level, which have 256 of them to a side.
    let but_the_first = SplitRule::new(|_, piece| piece.coarse.level() > 1);
    let at_random = SplitRule::new(|_, piece| {
        piece.order > 6 || random::below(piece.order.into(), piece.square().first.key(), 3) > 0
    });
    for (rule, scheme) in
        [(&but_the_first, "plain"), (&at_random, "nested"), (&at_random, "shuffle")]
    {
        for touch in ["edge", "corner"] {
            let words = format!("cell=1 margin=0 border=0 graded=3 scheme={scheme} touch={touch}");
            let pipeline =
                Pipeline::new(&options(&words), Occasion::default(), &world::usual()).unwrap();
            let settings =
                PanelSettings { split_rule: Some(rule.clone()), ..pipeline.settings.panel.clone() };
            let appearance = Appearance::new(settings, pipeline.settings.page.colors);
            let figure = Figure::single(board(9, (170, 300)).into(), &appearance).unwrap();
            let picture = pipeline.lay_out(&[figure]).unwrap();

            let mut owners: Matrix = vec![vec![0; SIDE as usize]; SIDE as usize];
            let pieces: Vec<_> = picture.boards()[0].pieces().collect();
            for (number, (piece, _)) in (1..).zip(&pieces) {
                for cell in piece.cells() {
                    assert_eq!(
                        std::mem::replace(
                            &mut owners[cell.row as usize][cell.col as usize],
                            number
                        ),
                        0
                    );
                }
            }
            assert_eq!(owners.iter().flatten().filter(|&&owner| owner == 0).count(), 1);
            let (mut most_apart, steps) = (0, [(0, 1), (1, 0), (1, 1), (1, -1)]);
            for cell in Window::whole(SIDE, SIDE).cells() {
                let owner = |row: u32, col: u32| {
                    owners.get(row as usize)?.get(col as usize)?.checked_sub(1)
                };
                for &(down, right) in &steps[..if touch == "edge" { 2 } else { 4 }] {
                    let beside = owner(cell.row + down, cell.col.wrapping_add_signed(right));
                    if let Some((a, b)) =
                        owner(cell.row, cell.col).zip(beside).filter(|(a, b)| a != b)
                    {
                        let [(a, a_color), (b, b_color)] = [a, b].map(|at| pieces[at as usize]);
                        assert_ne!(a_color, b_color, "{words} at {cell}");
                        most_apart = most_apart.max(a.order().abs_diff(b.order()));
                    }
                }
            }
            assert!(most_apart >= 6, "{words}: {most_apart}");
        }
    }
}
