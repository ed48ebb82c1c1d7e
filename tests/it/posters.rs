//! Paper, bleed, layouts and preflight.

use triomino::{Format, Paper};

use crate::common::{Dir, Pixels};
use crate::{bytes, picture, png};

#[test]
fn paper_sizes_are_read_in_any_case_and_turn_on_request() {
    for (words, size) in [
        ("paper=a0", (9933, 14043)),
        ("paper=A4 landscape", (3508, 2480)),
        ("paper=B2 dpi=254", (5000, 7070)),
        ("paper=Letter", (2550, 3300)),
        ("paper=tabloid dpi=100", (1100, 1700)),
        ("paper=24X36IN dpi=10", (240, 360)),
        ("'paper=50 x 70 cm' dpi=127", (2500, 3500)),
        ("paper=3840x2160px", (3840, 2160)),
        ("paper=3840pxx2160px", (3840, 2160)),
        ("paper=a6 dpi=254 bleed=3mm", (1110, 1540)),
    ] {
        assert_eq!(picture(3, (0, 0), words).pixel_size(), size, "{words}");
    }
    assert!(
        ["a7", "50x70", "0x5cm", "x", "-1x5cm", "5xcm"]
            .iter()
            .all(|text| text.parse::<Paper>().is_err())
    );
}

#[test]
fn the_background_fills_the_bleed_and_text_stays_in_the_safe_margin() {
    for layout in ["figure", "poster", "centered"] {
        let words = format!(
            "layout={layout} paper=a6 dpi=254 bleed=3mm border=0 background=#102030 facts 'title=A title that is long enough to need more than one line'"
        );
        // A template's margin gives way, and a typed one is obeyed.
        let template = triomino::Options::from_toml("margin = 0").unwrap();
        let request =
            triomino::Request::new(triomino::Job::Render).set("k", "5").options(&template);
        let split = crate::common::split(&words);
        let pairs = split.iter().map(|word| word.split_once('=').unwrap_or((word, "true")));
        let request = pairs.fold(request, |request, (key, value)| request.set(key, value));
        let draw = |request: triomino::Request| {
            request.picture(std::sync::Arc::new(triomino::Memory::new())).unwrap()
        };
        let typed =
            draw(request.clone().set("margin", "0")).warnings(triomino::Format::Pdf).unwrap();
        assert!(typed[0].to_string().contains("within 5 mm"));
        let pixels =
            crate::common::Pixels::png(&crate::bytes(&draw(request), triomino::Format::Png));
        for (x, y, width, height) in
            [(0, 0, 1110, 79), (0, 1461, 1110, 79), (0, 0, 79, 1540), (1031, 0, 79, 1540)]
        {
            assert_eq!(
                pixels.part(x, y, width, height).colors(),
                [[16, 32, 48, 255]].into(),
                "{layout}"
            );
        }
    }
}

#[test]
fn crop_marks_lie_outside_the_bleed_in_line_with_the_trim() {
    let pixels = png(5, (3, 3), "paper=100x100mm dpi=254 bleed=3mm crop-marks layout=full");
    assert_eq!(pixels.size(), (1200, 1200));
    let marked = |y: u32| (0..1200).filter(|&x| pixels.at(x, y) != [255; 4]).collect::<Vec<_>>();
    assert_eq!((marked(30), marked(1170), marked(65)), (vec![100, 1100], vec![100, 1100], vec![]));
    assert_eq!(marked(600), (70..1130).collect::<Vec<_>>());
}

#[test]
fn the_full_layout_covers_the_page_and_keeps_the_defect_in_sight() {
    for defect in [(0, 0), (127, 3), (64, 64)] {
        let pixels =
            png(7, defect, "layout=full paper=640x360px border=0 background=red defect-color=lime");
        assert!(!pixels.colors().contains(&[255, 0, 0, 255]));
        assert_eq!(pixels.0.pixels().filter(|pixel| pixel.0 == [0, 255, 0, 255]).count(), 25);
    }
}

#[test]
fn all_formats_show_the_same_page() {
    let dir = Dir::new();
    for template in ["poster", "poster-dark", "poster-full", "poster --landscape"] {
        for format in ["png", "tif", "svg", "pdf"] {
            dir.run(&format!("render -k 5 --defect 9,20 --template {template} --paper 9x12in --dpi 96 --bleed 0.125in --inset --title Same --text-as-paths --border 0 -o a.{format}")).ok();
        }
        let expected = Pixels::png(&dir.read("a.png"));
        Pixels::tiff(&dir.read("a.tif")).assert_same(&expected, 0, template);
        for rendered in [
            Pixels::svg(&dir.read("a.svg"), 1.0),
            Pixels::pdf(&dir.read("a.pdf"), 1.3334).remove(0),
        ] {
            // Rasters snap edges that viewers smooth, so a few pixels along them differ.
            assert!(
                rendered.share_unlike(&expected, 60) < 0.01,
                "{template}: {}",
                rendered.share_unlike(&expected, 60)
            );
        }
    }
}

#[test]
fn a_poster_states_its_facts_and_its_inset_enlarges_the_defect() {
    let words = "layout=poster paper=600x850px facts defect-color=lime border=0";
    let texts: Vec<String> = crate::text::texts(&bytes(&picture(8, (90, 171), words), Format::Svg))
        .into_iter()
        .map(|text| text.0)
        .collect();
    assert!(
        ["k = 8, 256 × 256", "row 90, column 171", "21,845"]
            .iter()
            .all(|fact| texts.contains(&fact.to_string())),
        "{texts:?}"
    );
    let lime = |words: &str| {
        png(8, (90, 171), words).0.pixels().filter(|pixel| pixel.0 == [0, 255, 0, 255]).count()
    };
    assert!(lime(&format!("{words} inset")) > 10 * lime(words));
}

#[test]
fn a_dry_run_reports_and_writes_nothing() {
    let dir = Dir::new();
    let report = dir
        .run("render -k 8 --paper a0 --margin 36.5mm --bleed 3mm --border 0.5pt --scheme plain --dry-run -o a.pdf")
        .ok()
        .text();
    for phrase in [
        "841.0 x 1189.0 mm, trimmed from 847.0 x 1195.0 mm",
        "10,004 x 14,114 at 300 dpi",
        "3.000 mm",
        "0.50 pt",
        "#6699cc and #994455 (CIEDE2000 43.0)",
    ] {
        assert!(report.contains(phrase), "{phrase} is not in {report}");
    }
    assert!(dir.names("").is_empty());
}

#[test]
fn preflight_warns_with_the_remedy() {
    let dir = Dir::new();
    for (line, phrases) in [
        ("-k 3 --width 89mm --border 0.1pt -o a.pdf", ["0.10 pt", "--border 0.25pt"]),
        ("-k 10 --width 89mm -o a.pdf", ["too small to print", "--crop"]),
        ("-k 11 -o a.svg", ["slowly", "PNG"]),
        ("-k 12 --cell 6 --dry-run -o a.png", ["may refuse", "smaller size"]),
        ("-k 8 --width 89mm --outlines=8 -o a.pdf", ["too fine", "--outlines=6"]),
        ("-k 8 --cell 1 --border 1 -o a.png", ["left out", "thinner --border"]),
    ] {
        dir.run(&format!("render {line}")).ends(0, &phrases);
        assert_eq!(dir.run(&format!("render {line} --quiet")).ok().stderr, "");
    }
}

#[test]
fn a_forgotten_unit_is_refused() {
    let dir = Dir::new();
    for (arguments, meant) in [
        ("poster --bleed 3", "3mm"),
        ("paper --facts --font-size 10", "10pt"),
        ("paper --width 183", "183mm"),
    ] {
        let line = format!("render -k 3 --dry-run --template {arguments}");
        dir.run(&line).ends(2, &["has no unit", meant]);
        assert!(dir.run(&format!("{line}{}", &meant[meant.len() - 2..])).ok().stderr.is_empty());
    }
    assert!(dir.run("render -k 3 --dry-run --width 64 --bleed 2").ok().stderr.is_empty());
}

#[test]
fn a_window_is_among_the_facts_and_may_lack_the_defect() {
    let dir = Dir::new();
    for template in ["poster", "poster-dark"] {
        dir.run(&format!(
            "render -k 31 --crop 900,800,20,30 --locate --template {template} -o a.svg"
        ))
        .ends(0, &["--locate draws no ring"]);
        let texts = crate::text::texts(&dir.read("a.svg")).into_iter();
        let texts: String = texts.map(|text| text.0.replace('\u{a0}', " ")).collect();
        assert!(texts.contains("20 × 30 from row 900, column 800"), "{texts}");
    }
}

#[test]
fn the_full_layout_shows_the_whole_window_or_says_what_it_cuts() {
    let words = "layout=full paper=540x540px border=0 crop=213,554,256,256";
    let pixels = png(10, (0, 0), words);
    let matrix = crate::common::textbook_window(10, (0, 0), [213, 554, 256, 256]);
    pixels.assert_shows(&matrix, crate::common::Grid::within(&pixels, 256, 0.0), false, words);
    assert!(picture(10, (0, 0), words).warnings(Format::Png).unwrap().is_empty());
    let cut =
        picture(10, (0, 0), &words.replace("540x540", "540x270")).warnings(Format::Png).unwrap();
    assert!(cut[0].to_string().contains("only 128 of the window's 256 rows"), "{cut:?}");
}

#[test]
fn the_full_layout_keeps_the_heading_of_a_step() {
    let dir = Dir::new();
    dir.run("steps -k 0 --pages --template poster-full -o a.svg").ok();
    assert_eq!(crate::text::texts(&dir.read("a.svg"))[0].0, "Bare board");
}

#[test]
fn a_poster_without_facts_has_no_empty_band() {
    for size in ["paper=420x594px", "width=420"] {
        let pixels = png(5, (3, 3), &format!("layout=poster title=Title caption=Caption {size}"));
        let (width, height) = pixels.size();
        let inked: Vec<u32> =
            (0..height).filter(|&y| pixels.part(0, y, width, 1).colors().len() > 1).collect();
        assert!(inked[0].abs_diff(height - inked[inked.len() - 1]) < 5, "{size}");
    }
}

#[test]
fn a_unit_of_print_on_either_side_makes_a_paper_one_for_print() {
    assert_eq!(picture(1, (0, 0), "paper=100mmx800px").pixel_size(), (1181, 800));
    assert_eq!(picture(1, (0, 0), "paper=800pxx100mm").pixel_size(), (800, 1181));
}
