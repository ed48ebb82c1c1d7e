//! Our files in other people's readers.

use crate::common::{CAPTION, Dir, Grid, Pixels, SCHEMES, textbook};

/// `a.pdf` as poppler and as MuPDF draw it.
pub fn rendered(dir: &Dir, dpi: u32) -> [Pixels; 2] {
    dir.tool(&format!("pdftoppm -r {dpi} -png -singlefile a.pdf poppler"));
    dir.tool(&format!("mutool draw -q -r {dpi} -o mupdf.png a.pdf 1"));
    ["poppler.png", "mupdf.png"].map(|name| Pixels::png(&dir.read(name)))
}

#[test]
fn qpdf_finds_nothing_wrong() {
    let dir = Dir::new();
    for line in [
        "render -k 0",
        "render -k 10 --outlines --locate",
        "render -k 3 --template paper --labels number --axes --defect-mark hatched",
        "render -k 8 --template poster --inset --bleed 3mm --crop-marks",
        "steps -k 3 --template slide --pages",
        "palettes",
    ] {
        dir.run(&format!("{line} -o a.pdf")).ok();
        assert!(
            dir.tool("qpdf --check a.pdf").text().contains("No syntax or stream encoding errors"),
            "{line}"
        );
        assert_eq!(dir.tool("pdftotext a.pdf -").stderr, "", "{line}");
    }
}

#[test]
fn poppler_and_mupdf_show_the_tiling_with_no_background_in_a_seam() {
    let dir = Dir::new();
    for scheme in SCHEMES {
        let [red, green] = ["red", "lime"].map(|background| {
            dir.run(&format!("render -k 7 --defect 40,90 --scheme {scheme} --width 5in --margin 0.25in --border 0 --locate=false --background {background} -o a.pdf")).ok();
            rendered(&dir, 160)
        });
        for (red, green) in red.iter().zip(&green) {
            red.assert_shows(&textbook(7, (40, 90)), Grid::within(red, 128, 0.05), false, scheme);
            assert_ne!(red.at(9, 9), green.at(9, 9));
            red.part(41, 41, 718, 718).assert_same(&green.part(41, 41, 718, 718), 0, scheme);
        }
    }
}

#[test]
fn text_in_a_pdf_is_live_literal_and_in_embedded_subsets() {
    let dir = Dir::new();
    dir.run(&format!("render -k 3 --template paper --labels number --title 'Office figures' --caption '{CAPTION}' -o a.pdf")).ok();
    for text in
        [dir.tool("pdftotext a.pdf -").text(), dir.tool("mutool draw -q -F txt a.pdf").text()]
    {
        assert!(
            text.contains(CAPTION) && text.contains("Office figures") && text.contains("21"),
            "{text}"
        );
    }
    let fonts = dir.tool("pdffonts a.pdf").text();
    assert_eq!(
        fonts
            .lines()
            .filter(|line| line.contains("+NotoSans") && line.contains("yes yes yes"))
            .count(),
        2,
        "{fonts}"
    );
    assert!(dir.tool("pdfinfo -struct a.pdf").text().contains("Figure"));

    dir.run("render -k 3 --template poster-dark --title 'Spaced title' -o a.pdf").ok();
    let text = dir.tool("pdftotext a.pdf -").text();
    assert!(text.contains("Spaced title") && text.contains("Pieces: 21"), "{text}");
    dir.run("render -k 3 --caption Gone --text-as-paths -o a.pdf").ok();
    assert_eq!(dir.tool("pdffonts a.pdf").text().lines().count(), 2);
}

#[test]
fn a_users_opentype_font_is_embedded_too() {
    let dir = Dir::new();
    let font = dir.tool("kpsewhich lmroman10-regular.otf").text();
    let line = format!(
        "render -k 0 --cell 600 --dpi 72 --font-size 60 --caption 'Quartz Ж glyph' --font '{}'",
        font.trim()
    );
    dir.run(&format!("{line} -o a.pdf")).ok();
    dir.run(&format!("{line} -o a.png")).ok();
    assert!(
        dir.tool("pdffonts a.pdf").text().contains("CID Type 0C")
            && dir.tool("pdftotext a.pdf -").text().contains("Quartz Ж glyph")
    );
    let caption = |pixels: &Pixels| pixels.part(0, 630, 900, 100);
    let expected = caption(&Pixels::png(&dir.read("a.png")));
    assert!(
        expected.colors().len() > 10
            && rendered(&dir, 72)
                .iter()
                .all(|pixels| caption(pixels).share_unlike(&expected, 160) < 0.004)
    );
}

#[test]
fn poppler_reports_the_ordered_boxes() {
    let dir = Dir::new();
    for (marks, around) in [("", 3.0), ("--crop-marks", 10.0)] {
        dir.run(&format!(
            "render -k 8 --defect 90,171 --template poster --paper a0 --bleed 3mm {marks} -o a.pdf"
        ))
        .ok();
        let info = dir.tool("pdfinfo -box a.pdf").text();
        for (name, grown) in [("TrimBox:", 0.0), ("BleedBox:", 3.0), ("MediaBox:", around)] {
            let points = info
                .lines()
                .find_map(|line| line.strip_prefix(name))
                .unwrap()
                .split_whitespace()
                .map(|number| number.parse::<f64>().unwrap());
            let expected =
                [around - grown, around - grown, around + 841.0 + grown, around + 1189.0 + grown];
            assert!(
                points.zip(expected).all(|(points, mm)| (points * 25.4 / 72.0 - mm).abs() < 0.01),
                "{info}"
            );
        }
    }
    let objects = dir.tool("qpdf --qdf a.pdf -").text();
    assert!(objects.contains("/DestOutputProfile") && objects.contains("acsp"));
}

#[test]
fn the_profile_leaves_the_colors_as_they_are() {
    let dir = Dir::new();
    dir.run("render -k 2 --paper 4x4in --margin 0 -o a.pdf").ok();
    for pixels in rendered(&dir, 50) {
        assert!(
            pixels
                .at(75, 25)
                .iter()
                .zip([0x66, 0x99, 0xcc])
                .all(|(part, expected)| part.abs_diff(expected) <= 2),
            "{:?}",
            pixels.at(75, 25)
        );
    }
}

#[test]
fn librsvg_draws_the_k10_svg() {
    let dir = Dir::new();
    for (lines, zoom) in [("--cell 2", 1.0), ("--cell 16 --border 1", 0.25)] {
        dir.run(&format!("render -k 10 --defect 700,300 --margin 0 {lines} -o a.svg")).ok();
        let pixels = Pixels::png(&dir.tool(&format!("rsvg-convert --zoom {zoom} a.svg")).stdout);
        pixels.assert_shows(
            &textbook(10, (700, 300)),
            Grid::within(&pixels, 1024, 0.0),
            false,
            lines,
        );
    }
}

#[test]
fn pngcheck_and_libtiff_accept_every_kind() {
    let dir = Dir::new();
    for line in [
        "render -k 0",
        "render -k 10 --cell 16 --border 1",
        "render -k 5 --rgb --title Müller",
        "render -k 5 --scheme nested --labels level --background transparent",
    ] {
        dir.run(&format!("{line} -o a.png")).ok();
        dir.tool("pngcheck -q a.png");
    }
    dir.run("steps -k 2 -o a.apng").ok();
    dir.tool("pngcheck -q a.apng");
    dir.run("render -k 4 --defect 3,3 --template plos -o a.tif").ok();
    let info = dir.tool("tiffinfo -D a.tif");
    assert!(
        info.stderr.is_empty()
            && ["600, 600 pixels/inch", "LZW", "RGB color"]
                .iter()
                .all(|part| info.text().contains(part)),
        "{}",
        info.stderr
    );
}

#[test]
fn a_dark_poster_has_no_hairlines_in_poppler() {
    let dir = Dir::new();
    dir.run("render -k 7 --defect 45,85 --template poster-dark --layout figure --title= --caption= --facts=false --border 0 --locate=false --defect-color white --width 5in --margin 0.25in -o a.pdf").ok();
    for pixels in rendered(&dir, 333) {
        // Along the middle of each row of cells, a pixel lies between those to its left and right.
        // A hairline that can be seen is 40 or more darker, in the sum of red and green.
        let grid = Grid::within(&pixels, 128, 0.05);
        for y in (0..128).map(|row| (grid.y + (f64::from(row) + 0.5) * grid.cell) as u32) {
            for x in grid.x as u32 + 3..pixels.size().0 - grid.x as u32 - 3 {
                let [left, middle, right] = [x - 2, x, x + 2]
                    .map(|x| i32::from(pixels.at(x, y)[0]) + i32::from(pixels.at(x, y)[1]));
                assert!(middle >= left.min(right) - 20, "{x},{y}: {left} {middle} {right}");
            }
        }
    }
    dir.run("render -k 2 --template poster-dark --paper a3 -o a.pdf").ok();
    let [poppler, _] = rendered(&dir, 60);
    assert_eq!(poppler.at(9, poppler.size().1 - 1), poppler.at(9, 9));
}

#[test]
fn the_embedded_profile_is_srgb_to_little_cms() {
    let dir = Dir::new();
    dir.run("render -k 2 --paper a6 -o a.pdf").ok();
    let objects = dir.tool("qpdf --qdf a.pdf -").stdout;
    let start = objects.windows(4).position(|bytes| bytes == b"acsp").unwrap() - 36;
    let length = u32::from_be_bytes(objects[start..start + 4].try_into().unwrap()) as usize;
    dir.write("a.icc", &objects[start..start + length]);
    // Version 2, which PDF 1.5 takes.
    assert_eq!(objects[start + 8], 2);
    for (intent, color) in [(1, [102.0, 153.0, 204.0]), (3, [255.0; 3]), (3, [153.0, 68.0, 85.0])] {
        let line = format!(
            "echo {} {} {} | transicc -n -t{intent} -i a.icc -o '*sRGB'",
            color[0], color[1], color[2]
        );
        let shown = dir.shell(&line).ok().text();
        let parts: Vec<f64> = shown.split_whitespace().map(|part| part.parse().unwrap()).collect();
        assert!(
            parts.len() == 3
                && parts.iter().zip(color).all(|(part, given)| (part - given).abs() < 1.0),
            "{shown}"
        );
    }
}

#[test]
fn styled_posters_open_in_every_viewer() {
    let dir = Dir::new();
    for template in ["poster-relief", "poster --style rounded", "poster-stripes", "poster-graded"] {
        let line =
            format!("render -k 8 --defect 90,171 --paper a0 --text-as-paths --template {template}");
        for file in ["a.svg", "a.pdf", "a.png --dpi 120"] {
            dir.run(&format!("{line} -o {file}")).ok();
        }
        dir.tool("qpdf --check a.pdf");
        let small = |pixels: &Pixels| Pixels(image::imageops::thumbnail(&pixels.0, 210, 297));
        let expected = small(&Pixels::png(&dir.read("a.png")));
        let librsvg = Pixels::png(&dir.tool("rsvg-convert --dpi-x 60 --dpi-y 60 a.svg").stdout);
        for pixels in rendered(&dir, 60).iter().chain([&librsvg]) {
            assert!(small(pixels).share_unlike(&expected, 60) < 0.02, "{template}");
        }
    }
}
