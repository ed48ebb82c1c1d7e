//! Random combinations of options and formats give the right picture or a clean refusal.

use triomino::{Board, Cell, ErrorKind, Format, Length, Options, Paper, Picture, StepBy, Steps};

use crate::common::{Grid, Pixels, Rng, SCHEMES, textbook_window};

const WILD: [&str; 14] = [
    "0",
    "-3",
    "NaN",
    "inf",
    "1e300",
    "9999999",
    "9999999in",
    "0.000001",
    "0.4",
    "1",
    "37.5",
    "3mm",
    "0.1pt",
    "2in",
];
const FORMATS: [Format; 7] =
    [Format::Png, Format::Svg, Format::Pdf, Format::Tiff, Format::Tikz, Format::Gif, Format::Apng];

/// Options that leave the centers of the cells as they are.
const QUIET: &[(&str, &[&str])] = &[
    ("scheme", &SCHEMES),
    (
        "palette",
        &[
            "dusk",
            "grayscale",
            "ember",
            "okabe-ito",
            "red,blue",
            "red,blue,gold,teal,white,black,pink,navy,tan",
        ],
    ),
    ("seed", &["0", "18446744073709551615"]),
    ("supertile-level", &["0", "1", "3", "31"]),
    ("background", &["transparent", "black", "ivory"]),
    ("highlight", &["1-5", "level:2", "0-18446744073709551615,level:31"]),
    ("border", &["0", "1", "2", "1e7", "-1", "NaN"]),
    ("rgb", &["true"]),
    ("flat", &["true"]),
    ("standalone", &["true"]),
];

const LOUD: &[(&str, &[&str])] = &[
    ("cell", &WILD),
    ("width", &WILD),
    ("width", &["300", "60mm"]),
    ("paper", &["a6", "200x90px", "1x1px", "1x9999999px", "0.001x3mm", "9999999x9999999in"]),
    ("dpi", &["0", "1", "30", "100000", "4294967295"]),
    ("margin", &WILD),
    ("bleed", &WILD),
    ("border", &WILD),
    ("font-size", &WILD),
    ("outline-width", &WILD),
    ("outlines", &["auto", "1", "3", "31", "4294967295"]),
    ("outline-shape", &["supertile"]),
    ("level", &["0", "1", "30", "99"]),
    ("layout", &["poster", "centered", "full"]),
    ("layout", &["poster", "centered", "full"]),
    ("labels", &["number", "level"]),
    ("defect-mark", &["cross", "hatched", "empty"]),
    ("simulate", &["gray", "protan"]),
    (
        "title",
        &[
            "",
            " ",
            "T",
            "A title\n\nof  some length, with Averyveryverylongword",
            "e\u{301}\u{200b}",
        ],
    ),
    ("caption", &["Caption"]),
    ("landscape", &["true"]),
    ("crop-marks", &["true"]),
    ("locate", &["true"]),
    ("inset", &["true"]),
    ("facts", &["true"]),
    ("axes", &["true"]),
    ("legend", &["true"]),
    ("text-as-paths", &["true"]),
    ("one-based", &["true"]),
];

struct Case {
    board: Board,
    window: [u32; 4],
    corners: bool,
    format: Format,
    settings: Vec<(&'static str, String)>,
}

fn case(rng: &mut Rng) -> Case {
    let k = rng.pick(&[0, 1, 2, 3, 4, 5, 6, 9, 30, 31, 31]);
    let side = 1u32 << k;
    let mut axis = || {
        let count = rng.pick(&[1, 2, 7, 33, 64]).min(side);
        let start = rng.pick(&[0, side - count, side - count, (side - count) / 2]);
        (start, count, rng.pick(&[0, side - 1, start + count / 2]))
    };
    let ((row, rows, defect_row), (col, cols, defect_col)) = (axis(), axis());
    let (window, corners) = (
        if k <= 6 && rng.below(2) == 0 { [0, 0, side, side] } else { [row, col, rows, cols] },
        rng.below(2) == 0,
    );
    let mut settings = vec![
        ("crop", window.map(|at| at.to_string()).join(",")),
        ("touch", if corners { "corner" } else { "edge" }.to_owned()),
    ];
    settings.extend(some(QUIET, 4, rng));
    Case {
        board: Board::new(k, Cell::new(defect_row, defect_col)).unwrap(),
        window,
        corners,
        format: rng.pick(&FORMATS),
        settings,
    }
}

fn some(
    table: &[(&'static str, &[&str])],
    one_in: usize,
    rng: &mut Rng,
) -> Vec<(&'static str, String)> {
    let mut chosen = Vec::new();
    for &(key, values) in table {
        if rng.below(one_in) == 0 {
            chosen.push((key, rng.pick(values).to_owned()));
        }
    }
    chosen
}

/// The file, decoded where that is possible; `None` for a clean refusal or a picture too large to try.
fn attempt(case: &Case, steps: Option<Steps>) -> Option<Option<Pixels>> {
    let work = || {
        let options = case
            .settings
            .iter()
            .try_fold(Options::new(), |options, (key, value)| options.set(key, value))?;
        let picture = steps.map_or_else(
            || Picture::new(case.board, &options),
            |steps| Picture::steps(case.board, &options, &steps),
        )?;
        picture.preflight(case.format)?;
        let ((width, height), mut bytes) = (picture.pixel_size(), Vec::new());
        let is_small = width.saturating_mul(height) < 1_500_000;
        if !is_small && !matches!(case.format, Format::Svg | Format::Pdf | Format::Tikz) {
            return Ok(None);
        }
        picture.write(case.format, &mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let pixels = match case.format {
            Format::Png => Some(Pixels::png(&bytes)),
            Format::Tiff => Some(Pixels::tiff(&bytes)),
            Format::Apng => Some(Pixels(image::load_from_memory(&bytes).unwrap().into())),
            Format::Svg | Format::Tikz
                if text.contains("NaN") || text.contains("inf\"") || text.contains("inf,") =>
            {
                panic!("{text}")
            }
            Format::Svg if case.settings.contains(&("cell", "8".into())) => {
                Some(Pixels::svg(&bytes, 1.0))
            }
            Format::Svg => resvg::usvg::roxmltree::Document::parse(&text).map(|_| None).unwrap(),
            Format::Pdf if case.settings.contains(&("cell", "8".into())) => {
                Some(Pixels::pdf(&bytes, 4.0 / 3.0 + 1e-6).remove(0))
            }
            Format::Pdf => hayro::hayro_syntax::Pdf::new(bytes).map(|_| None).unwrap(),
            _ => None,
        };
        assert!(
            pixels.as_ref().is_none_or(|pixels| pixels.size() == (width as u32, height as u32))
        );
        Ok::<_, triomino::Error>(Some(pixels))
    };
    work().unwrap_or_else(|error| {
        assert!(
            matches!(error.kind(), ErrorKind::Invalid | ErrorKind::Limit)
                && error.to_string().len() > 20
                && !error.to_string().contains(" NaN"),
            "{error}"
        );
        None
    })
}

fn cases() -> u64 {
    std::env::var("TRIOMINO_CASES").map_or(1000, |cases| cases.parse().unwrap())
}

#[test]
fn random_colors_windows_and_formats_show_the_right_tiling() {
    let mut checked = 0;
    for seed in 0..cases() {
        let mut case = case(&mut Rng::new(seed));
        case.settings.extend([("cell", "8".into()), ("margin", "4".into())]);
        let what = format!("seed {seed}: {:?} {} {:?}", case.board, case.format, case.settings);
        if let Some(Some(pixels)) = attempt(&case, None) {
            let matrix = textbook_window(
                case.board.k(),
                (case.board.defect().row, case.board.defect().col),
                case.window,
            );
            pixels.assert_shows(&matrix, Grid { x: 4.0, y: 4.0, cell: 8.0 }, case.corners, &what);
            checked += 1;
        }
    }
    assert!(checked > cases() / 2, "{checked}");
}

#[test]
fn random_sizes_text_and_layouts_never_panic() {
    let mut drawn = 0;
    for seed in 0..3 * cases() {
        let mut rng = Rng::new(seed + (1 << 40));
        let mut case = case(&mut rng);
        case.settings.extend(some(LOUD, 6, &mut rng));
        let steps = (rng.below(8) == 0 && case.board.k() < 4).then(|| {
            Steps::new().by(rng.pick(&[StepBy::Level, StepBy::Piece])).per_row(rng.pick(&[
                0,
                1,
                3,
                u32::MAX,
            ]))
        });
        let result = std::panic::catch_unwind(|| attempt(&case, steps));
        drawn += u64::from(
            result
                .unwrap_or_else(|_| {
                    panic!("seed {seed}: {:?} {} {:?}", case.board, case.format, case.settings)
                })
                .is_some(),
        );
    }
    assert!(drawn > cases() / 2, "{drawn}");
}

#[test]
fn lengths_that_a_program_builds_are_checked_too() {
    for value in [f64::NAN, f64::INFINITY, -1.0, 1e300] {
        let length = Length::mm(value);
        for options in [
            Options::new().cell(length),
            Options::new().margin(length),
            Options::new().paper(Paper::new(length, length)),
        ] {
            assert_eq!(
                Picture::new(Board::new(1, Cell::new(0, 0)).unwrap(), &options).unwrap_err().kind(),
                ErrorKind::Invalid
            );
        }
    }
}
