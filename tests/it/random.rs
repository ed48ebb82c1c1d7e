//! Random combinations of options and formats give the right picture or a clean refusal.

use std::collections::HashMap;

use triomino::{
    Animation, Board, Cell, ErrorKind, FigureFile, Format, Length, Motion, MotionPath, Options,
    Paper, Picture, Remedy, StepBy, Steps,
};

use crate::common::photos::{encoded, landscape};
use crate::common::{Grid, Pixels, Rng, textbook_window};
use crate::random_options::{FONT, FORMATS, HOSTILE, IMAGES, LOUD, PHOTO, PROFILE, QUIET};

struct Case {
    board: Board,
    window: [u32; 4],
    corners: bool,
    format: Format,
    settings: Vec<(&'static str, String)>,
}

impl Case {
    fn leave_out(&mut self, keys: &[&str]) {
        self.settings.retain(|(key, _)| !keys.contains(key));
    }

    fn has(&self, key: &str) -> bool {
        self.settings.iter().any(|&(own, _)| own == key)
    }

    /// That layout is for one still board.
    fn leave_out_open(&mut self) {
        self.settings.retain(|(key, value)| (*key, &**value) != ("layout", "open"));
    }
}

/// The cases avoid what the manual refuses, so only a page that is too small may stop one.
#[track_caller]
fn assert_nearly_all_drawn(drawn: u64, count: u64) {
    assert!(10 * drawn >= 9 * count, "only {drawn} of {count} cases were drawn");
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
        picture.warnings(case.format)?;
        let ((width, height), mut bytes) = (picture.pixel_size(), Vec::new());
        let is_small = width.saturating_mul(height) < 1_500_000;
        if !is_small
            && !matches!(case.format, Format::Svg | Format::Pdf | Format::Tikz | Format::Eps)
        {
            return Ok(None);
        }
        picture.write(case.format, &mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let pixels = match case.format {
            Format::Png => Some(Pixels::png(&bytes)),
            Format::Tiff => Some(Pixels::tiff(&bytes)),
            Format::Apng => Pixels::apng(&bytes).pop(),
            Format::Gif => Pixels::gif(&bytes).pop(),
            Format::Svg | Format::Tikz | Format::Eps
                if has_nan(&text) || text.contains("inf\"") || text.contains("inf,") =>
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

/// An SVG's ids are a `b` and five random characters, which may spell it too.
fn has_nan(text: &str) -> bool {
    let is_in_id = |at: usize| {
        text.as_bytes()[at.saturating_sub(4)..at]
            .windows(2)
            .any(|two| two == b"\"b" || two == b"#b")
    };
    text.match_indices("NaN").any(|(at, _)| !is_in_id(at))
}

pub fn cases() -> u64 {
    std::env::var("TRIOMINO_CASES").map_or(1000, |cases| cases.parse().unwrap())
}

#[test]
fn random_colors_windows_and_formats_show_the_right_tiling() {
    let mut checked = HashMap::<Format, u64>::new();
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
            *checked.entry(case.format).or_default() += 1;
        }
    }
    // TikZ and EPS are left to the tests that have TeX and Ghostscript.
    for format in FORMATS.into_iter().filter(|format| !matches!(format, Format::Tikz | Format::Eps))
    {
        let share = checked[&format] as f64 * FORMATS.len() as f64 / cases() as f64;
        assert!(share > 0.75, "only {share:.2} of the cases in {format} were decoded");
    }
}

/// The format and the options of such a case, for another board.
pub fn loud_settings(rng: &mut Rng) -> (Format, Vec<(&'static str, String)>) {
    let (case, _) = loud_case(rng);
    (case.format, case.settings)
}

/// A case with loud options, and now and then the steps of the proof.
fn loud_case(rng: &mut Rng) -> (Case, Option<Steps>) {
    static WRITE_FILES: std::sync::Once = std::sync::Once::new();
    WRITE_FILES.call_once(|| {
        std::fs::write(FONT, notosans::BOLD_ITALIC_TTF).unwrap();
        std::fs::write(PROFILE, crate::common::profile::press_profile()).unwrap();
        std::fs::write(PHOTO, encoded(&landscape(90, 60), image::ImageFormat::Jpeg)).unwrap();
    });
    let mut case = case(rng);
    case.settings.push(("cell", "10".into()));
    case.settings.extend(some(LOUD, 6, rng));
    // Only a PDF can be split.
    if case.format != Format::Pdf {
        case.leave_out(&["split-onto"]);
    }
    if !case.has("link") {
        case.leave_out(&["qr"]);
    }
    // A few cells of ten pixels have no room for legible text on them.
    let covers_page = case.settings.iter().any(|(_, value)| value == "full" || value == "open");
    if covers_page && !case.has("paper") {
        case.settings.push(("paper", "600x840px".into()));
    }
    if case.has("level") && rng.below(4) > 0 {
        case.leave_out(&["graded"]);
    }
    if case.has("one-based") {
        let [row, col, rows, cols] = case.window;
        case.settings.push(("crop", format!("{},{},{rows},{cols}", row + 1, col + 1)));
    }
    let steps = Steps::new().by(rng.pick(&[StepBy::Level, StepBy::Piece])).per_row(rng.pick(&[
        1,
        3,
        u32::MAX,
    ]));
    let steps = steps.pages(matches!(case.format, Format::Gif | Format::Apng));
    let has_steps = rng.below(4) == 0 && case.board.k() < 3;
    // Steps refuse it, which has a test of its own.
    if has_steps {
        case.leave_out(&["max-arm"]);
        case.leave_out_open();
    }
    (case, has_steps.then_some(steps))
}

/// Whether the case was drawn. A panic names it.
fn is_drawn(seed: u64, case: &Case, steps: Option<Steps>) -> bool {
    std::panic::catch_unwind(|| attempt(case, steps))
        .unwrap_or_else(|_| {
            panic!("seed {seed}: {:?} {} {:?}", case.board, case.format, case.settings)
        })
        .is_some()
}

#[test]
fn random_sizes_text_and_layouts_are_drawn() {
    // How often each option was tried, and how often the picture was then drawn.
    let mut counts = HashMap::<&str, [u64; 2]>::new();
    for seed in 0..cases() {
        let (case, steps) = loud_case(&mut Rng::new(seed + (1 << 40)));
        let is_drawn = is_drawn(seed, &case, steps);
        for (key, _) in case.settings {
            let [tried, drawn] = counts.entry(key).or_default();
            *tried += 1;
            *drawn += u64::from(is_drawn);
        }
    }
    for (key, [tried, drawn]) in counts {
        assert!(4 * drawn > 3 * tried, "only {drawn} of {tried} cases with {key} were drawn");
    }
}

#[test]
fn random_options_on_images_are_drawn() {
    // Each case reads an image, and so costs as much as a few others.
    let (count, mut drawn) = (cases() / 4, 0);
    for seed in 0..count {
        let mut rng = Rng::new(seed + (13 << 40));
        let (mut case, _) = loud_case(&mut rng);
        let k = case.board.k();
        case.leave_out(&["crop", "scheme", "cell"]);
        case.settings.insert(0, ("width", "420".into()));
        let (key, values) = rng.pick(&IMAGES[..2]);
        case.settings.push((key, rng.pick(values).to_owned()));
        case.settings.push((IMAGES[2].0, rng.pick(IMAGES[2].1).to_owned()));
        // These are refused with their reasons, which other tests check.
        if k > 6 || !case.settings.contains(&("max-pieces", "2000".into())) {
            case.leave_out(&["max-arm"]);
            case.settings.retain(|(key, value)| *key != "graded" || value == "none");
        }
        if case.has("level") {
            case.leave_out(&["graded"]);
        }
        if !case.has("palette") {
            case.leave_out(&["exact-colors"]);
        }
        drawn += u64::from(is_drawn(seed, &case, None));
    }
    assert!(4 * drawn > 3 * count, "only {drawn} of {count} cases were drawn");
}

#[test]
fn random_animations_are_drawn_or_refused() {
    // A few frames cost as much as a few pictures.
    let (count, mut drawn) = (cases() / 4, 0);
    for seed in 0..count {
        let mut rng = Rng::new(seed + (9 << 40));
        let (mut case, _) = loud_case(&mut rng);
        let (kind, frames) = (rng.below(3), rng.pick(&[2, 3]));
        case.leave_out(&["split-onto"]);
        case.leave_out_open();
        if kind == 0 {
            // The defect needs room to walk in, and starts there.
            let k = case.board.k().clamp(1, 5);
            let mut index = || rng.below(1 << k) as u32;
            case.board = Board::new(k, Cell::new(index(), index())).unwrap();
            case.leave_out(&["crop"]);
        } else {
            case.leave_out(&["inset"]);
        }
        if kind == 2 {
            case.leave_out(&[
                "crop",
                "level",
                "highlight",
                "axes",
                "labels",
                "outlines",
                "supertile-level",
                "max-arm",
            ]);
            case.settings.extend([("graded", "2".into()), ("width", "240".into())]);
        }
        let work = || {
            let mut settings = case.settings.iter();
            let options =
                settings.try_fold(Options::new(), |all, (key, value)| all.set(key, value))?;
            let path = if kind == 0 { MotionPath::Wander } else { MotionPath::Zoom };
            let motion = Motion::new(path).frames(frames);
            let animation = match kind {
                2 => Animation::endless_zoom(&options, &motion)?,
                _ => Animation::new(case.board, &options, &motion)?,
            };
            let ((width, height), mut gif) = (animation.frame(0)?.pixel_size(), Vec::new());
            if width.saturating_mul(height) < 500_000 {
                animation.write(Format::Gif, &mut gif)?;
                assert_eq!(Pixels::gif(&gif).len(), frames as usize);
            }
            Ok::<_, triomino::Error>(())
        };
        match std::panic::catch_unwind(work) {
            Ok(Ok(())) => drawn += 1,
            Ok(Err(error)) => {
                assert!(matches!(error.kind(), ErrorKind::Invalid | ErrorKind::Limit))
            }
            Err(_) => panic!("seed {seed}: {:?} {:?}", case.board, case.settings),
        }
    }
    assert_nearly_all_drawn(drawn, count);
}

#[test]
fn hostile_values_are_drawn_or_refused_without_a_panic() {
    let mut drawn = 0;
    for seed in 0..cases() {
        let mut rng = Rng::new(seed + (2 << 40));
        let (mut case, steps) = loud_case(&mut rng);
        let (key, values) = rng.pick(HOSTILE);
        case.settings.push((key, rng.pick(values).to_owned()));
        drawn += u64::from(is_drawn(seed, &case, steps));
    }
    assert!((cases() / 4..3 * cases() / 4).contains(&drawn), "{drawn}");
}

#[test]
fn random_options_on_the_sample_figures_are_drawn_or_refused() {
    let samples: Vec<(String, FigureFile)> = crate::common::sample_figures()
        .iter()
        .map(|(_, path)| (std::fs::read_to_string(path).unwrap(), FigureFile::open(path).unwrap()))
        .collect();
    let (count, mut usual, mut drawn) = (cases() / 8, 0, 0);
    for seed in 0..count {
        let mut rng = Rng::new(seed + (11 << 40));
        let (mut case, _) = loud_case(&mut rng);
        case.leave_out(&["crop", "one-based", "cell", "level"]);
        let (text, sample) = &samples[seed as usize % samples.len()];
        let has = |key: &str| text.lines().any(|line| line.starts_with(key));
        if has("board") || has("matrix") || has("tiles") {
            case.leave_out(&["graded", "max-arm", "outlines", "highlight"]);
            case.settings
                .retain(|(_, value)| !["level", "nested", "supertile"].contains(&value.as_str()));
        }
        if has("level") || has("tree") {
            case.leave_out(&["graded", "max-arm"]);
        }
        case.settings.retain(|(_, value)| value != "full");
        case.leave_out_open();
        case.settings.insert(0, ("dpi", "96".into()));
        let is_hostile = rng.below(4) == 0;
        usual += u64::from(!is_hostile);
        if is_hostile {
            let (key, values) = rng.pick(HOSTILE);
            case.settings.push((key, rng.pick(values).to_owned()));
        }

        let work = || {
            let options = case
                .settings
                .iter()
                .try_fold(Options::new(), |all, (key, value)| all.set(key, value))?;
            let picture = Picture::figure(sample, &options)?;
            picture.warnings(case.format)?;
            let (width, height) = picture.pixel_size();
            if width.saturating_mul(height) < 1_500_000 {
                picture.write(case.format, std::io::sink())?;
            }
            Ok::<_, triomino::Error>(())
        };
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)) {
            Ok(Ok(())) => drawn += u64::from(!is_hostile),
            Ok(Err(error)) => {
                assert!(matches!(error.kind(), ErrorKind::Invalid | ErrorKind::Limit), "{error}")
            }
            Err(_) => panic!("seed {seed}: {} {:?}", case.format, case.settings),
        }
    }
    assert_nearly_all_drawn(drawn, usual);
}

#[test]
fn every_remedy_that_names_a_value_works() {
    let mut followed = 0;
    for seed in 0..cases() {
        let mut rng = Rng::new(seed + (3 << 40));
        let (mut case, steps) = loud_case(&mut rng);
        let (key, values) = rng.pick(&[
            ("cell", &["0.3", "90000", "900mm"][..]),
            ("width", &["20", "3mm", "999999", "9999in"]),
            ("paper", &["30x30px", "300x300in", "900000x900000px"]),
        ]);
        case.settings.push((key, rng.pick(values).to_owned()));
        let check = |more: Option<(&str, &str)>| {
            let mut settings =
                case.settings.iter().map(|(key, value)| (*key, value.as_str())).chain(more);
            let options = settings
                .try_fold(Options::new(), |options, (key, value)| options.set(key, value))?;
            match &steps {
                Some(steps) => Picture::steps(case.board, &options, steps)?.warnings(case.format),
                None => Picture::new(case.board, &options)?.warnings(case.format),
            }
        };
        let Err(error) = check(None) else { continue };
        for remedy in error.diagnostics().iter().flat_map(|problem| problem.remedies()) {
            if let Remedy::Set { option, value } = remedy
                && value.starts_with(|c: char| c.is_ascii_digit())
            {
                check(Some((&option, &value)))
                    .unwrap_or_else(|next| panic!("seed {seed}: {error}\nthen: {next}"));
                followed += 1;
            }
        }
    }
    assert!(followed > cases() / 8, "{followed}");
}

#[test]
fn every_drawing_option_takes_part() {
    let help = crate::common::Dir::new().run("render --help").ok().text();
    let keys = crate::arguments::flags(&help).into_iter().map(|flag| &flag[2..]);
    for key in
        keys.filter(|key| Options::new().get(key).is_ok() && !["crop", "touch"].contains(key))
    {
        assert!(
            QUIET.iter().chain(LOUD).chain(IMAGES).any(|&(tried, _)| tried == key),
            "add {key}"
        );
    }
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
