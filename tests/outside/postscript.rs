//! EPS in Ghostscript.

use crate::common::{CAPTION, Dir, Grid, Pixels, textbook};

const GS: &str = "gs -q -dSAFER -dBATCH -dNOPAUSE";

/// It draws finely, and shrinks that, since its own smoothing thickens every shape.
pub fn ghostscript(dir: &Dir, file: &str, dpi: u32) -> Pixels {
    let run = dir.tool(&format!(
        "{GS} -dEPSCrop -sDEVICE=png16m -r{} -dDownScaleFactor=4 -o gs.png {file}",
        4 * dpi
    ));
    assert_eq!(run.text() + &run.stderr, "");
    Pixels::png(&dir.read("gs.png"))
}

#[test]
fn ghostscript_shows_the_tiling() {
    let dir = Dir::new();
    for more in ["", "--scheme nested", "--scheme shuffle --touch corner", "--style rounded"] {
        dir.run(&format!(
            "render -k 7 --defect 40,90 --cell 6 --margin 0 --dpi 72 {more} -o a.eps"
        ))
        .ok();
        ghostscript(&dir, "a.eps", 72).assert_shows(
            &textbook(7, (40, 90)),
            Grid { x: 0.0, y: 0.0, cell: 6.0 },
            false,
            more,
        );
        assert!(
            dir.text("a.eps").lines().all(|line| line.is_ascii() && line.len() <= 255),
            "{more}"
        );
    }
}

#[test]
fn the_bounding_box_is_exactly_what_is_drawn() {
    let dir = Dir::new();
    for line in [
        "render -k 3 --width 89mm",
        "steps -k 2 --width 100.3pt --font-size 3pt",
        "render -k 5 --paper a6 --layout full --bleed 3mm",
    ] {
        dir.run(&format!("{line} --background gray -o a.eps")).ok();
        let numbers = |text: &str| -> Vec<f64> {
            let boxes = text.lines().filter_map(|line| line.split_once("BoundingBox:"));
            boxes
                .flat_map(|(_, numbers)| {
                    numbers.split_whitespace().map(|number| number.parse().unwrap())
                })
                .collect()
        };
        let (stated, found) = (
            numbers(&dir.text("a.eps")),
            numbers(&dir.tool(&format!("{GS} -sDEVICE=bbox a.eps")).stderr),
        );
        assert_eq!(stated[..4], [0.0, 0.0, stated[6].ceil(), stated[7].ceil()], "{line}");
        assert!((4..8).all(|at| (stated[at] - found[at]).abs() < 0.05), "{stated:?} {found:?}");
    }
}

#[test]
fn text_stays_text_and_a_logo_keeps_its_colors() {
    let dir = Dir::new();
    image::RgbaImage::from_fn(41, 30, |x, _| {
        image::Rgba([255, 0, 0, if x < 20 { 255 } else { 0 }])
    })
    .save(dir.path("logo.png"))
    .unwrap();
    for format in ["eps", "png"] {
        dir.run(&format!("render -k 2 --width 400 --dpi 72 --title ') show (\n%%EOF' --caption '{CAPTION}' --logo logo.png --background ivory -o a.{format}")).ok();
    }
    assert_eq!(dir.text("a.eps").lines().filter(|line| line.starts_with("%%EOF")).count(), 1);
    assert_eq!(
        ghostscript(&dir, "a.eps", 72).share_unlike_from_afar(
            &Pixels::png(&dir.read("a.png")),
            8,
            50
        ),
        0.0
    );
    dir.tool(&format!("{GS} -dEPSCrop -sDEVICE=pdfwrite -o a.pdf a.eps"));
    assert!(
        dir.tool("pdftotext a.pdf -").text().replace(' ', "").contains(&CAPTION.replace(' ', ""))
    );
    assert!(!dir.tool("pdffonts a.pdf").text().contains("Type 3"));
}
