//! SVG and PDF, rendered by resvg and hayro.

use triomino::Format;

use crate::common::{Grid, Pixels, SCHEMES, textbook, textbook_window};
use crate::{bytes, cells_of, picture, png};

fn svg_text(k: u32, words: &str) -> String {
    String::from_utf8(bytes(&picture(k, (1, 2), words), Format::Svg)).unwrap()
}

#[test]
fn every_defect_up_to_k5_is_found_in_the_svg() {
    for k in 0..=5 {
        for defect in (0..1 << (2 * k)).map(|index| (index >> k, index % (1 << k))) {
            let pixels =
                Pixels::svg(&bytes(&picture(k, defect, "cell=1 margin=0"), Format::Svg), 1.0);
            pixels.assert_shows(
                &textbook(k, defect),
                cells_of(1),
                false,
                &format!("k={k} {defect:?}"),
            );
        }
    }
}

#[test]
fn png_svg_and_pdf_show_the_same_pixels() {
    // resvg leaves a speck in the middle of a line of one pixel that is over 511 long.
    let schemes = SCHEMES.map(|scheme| (7, format!("scheme={scheme} cell=3 border=1 margin=4")));
    let others = [
        (0, ""),
        (3, "cell=16 border=3 margin=0"),
        (5, "outlines cell=16"),
        (7, "outlines=5 outline-shape=supertile cell=8 margin=8 border=0"),
        (8, "level=6 cell=4 border=2 margin=4"),
        (7, "highlight=77-300,level:6 cell=4 margin=4"),
        (4, "background=transparent defect-mark=empty cell=16 margin=8"),
        (31, "crop=1073741800,1073741790,70,130 cell=8 border=2 margin=8 outlines scheme=nested"),
        (9, "crop=33,31,101,98 cell=4 border=1 margin=0 outlines=7 outline-shape=supertile"),
    ];
    for (k, words) in schemes.into_iter().chain(others.map(|(k, words)| (k, words.to_owned()))) {
        let defect = (37 % (1 << k), 99 % (1 << k));
        // resvg rounds the corners of closed lines of one pixel, so the flat form gets wider ones.
        for words in [words.clone(), format!("{words} flat border=2")] {
            Pixels::svg(&bytes(&picture(k, defect, &words), Format::Svg), 1.0).assert_same(
                &png(k, defect, &words),
                1,
                &words,
            );
        }
        // At 72 dpi a pixel is a point.
        let words = format!("{words} dpi=72");
        Pixels::pdf(&bytes(&picture(k, defect, &words), Format::Pdf), 1.0)[0].assert_same(
            &png(k, defect, &words),
            2,
            &words,
        );
    }
}

#[test]
fn windows_at_k31_are_right_in_vector_formats() {
    let (far, defect) = (u32::MAX / 2 - 39, (u32::MAX / 2, u32::MAX / 2 - 7));
    let (picture, matrix) = (
        picture(31, defect, &format!("crop={far},{far},40,40 cell=8 margin=0 scheme=distance")),
        textbook_window(31, defect, [far, far, 40, 40]),
    );
    Pixels::svg(&bytes(&picture, Format::Svg), 1.0).assert_shows(
        &matrix,
        cells_of(8),
        false,
        "svg",
    );
    Pixels::pdf(&bytes(&picture, Format::Pdf), 2.0)[0].assert_shows(
        &matrix,
        cells_of(12),
        false,
        "pdf",
    );
}

#[test]
fn no_background_shows_through_a_seam() {
    for words in ["scheme=plain", "scheme=nested", "scheme=shuffle", "scheme=supertile flat"] {
        let render = |background: &str| {
            let picture = picture(
                7,
                (40, 90),
                &format!(
                    "{words} cell=3 border=0 margin=0 defect-color=black background={background}"
                ),
            );
            [
                Pixels::svg(&bytes(&picture, Format::Svg), 1.37),
                Pixels::pdf(&bytes(&picture, Format::Pdf), 1.83).remove(0),
            ]
            .map(|pixels| pixels.part(1, 1, 520, 520))
        };
        for (red, green) in render("red").iter().zip(render("lime")) {
            red.assert_same(&green, 0, words);
        }
    }
}

#[test]
fn a_large_svg_reuses_blocks_and_keeps_to_what_viewers_take() {
    for words in ["", "cell=16 border=1 margin=0", "cell=16 outlines"] {
        let text = svg_text(10, &format!("scheme=plain {words}"));
        assert!(text.len() <= 280_000, "{words}: {} bytes", text.len());
        assert!(
            text.contains("<use ")
                && text.contains("xlink:href")
                && text.contains("<title>")
                && text.contains("<desc>")
        );
        assert!(!text.contains("class=") && !text.contains("style") && !text.contains("<pattern"));
    }
    for scheme in SCHEMES {
        assert!(
            svg_text(7, &format!("scheme={scheme} outlines"))
                .split(" d=\"")
                .skip(1)
                .all(|rest| rest.find('"').unwrap() < 16_000)
        );
    }
    let pixels = Pixels::svg(&bytes(&picture(10, (700, 300), "cell=1 margin=0"), Format::Svg), 1.0);
    pixels.assert_shows(&textbook(10, (700, 300)), cells_of(1), false, "k=10");
}

#[test]
fn flat_svg_has_one_named_shape_a_piece_in_a_group_a_level() {
    let text = svg_text(3, "flat");
    let document = resvg::usvg::roxmltree::Document::parse(&text).unwrap();
    let named =
        |id: String| document.descendants().find(|node| node.attribute("id") == Some(&id)).unwrap();
    assert_eq!(
        [1, 2, 3].map(|level| named(format!("board-level-{level}"))
            .children()
            .filter(|node| node.has_tag_name("path"))
            .count()),
        [1, 4, 16]
    );
    assert_eq!(named("board-piece-7".into()).parent(), Some(named("board-level-2".into())));
    assert!(!text.contains("<use"));
}

#[test]
fn a_large_pdf_is_small_and_the_same_on_every_run() {
    for words in ["", "cell=16 border=1", "paper=a0 title=Same"] {
        let words = &format!("scheme=plain {words}");
        let file = bytes(&picture(10, (5, 900), words), Format::Pdf);
        assert!(file.len() <= 150_000, "{words}: {} bytes", file.len());
        assert_eq!(file, bytes(&picture(10, (5, 900), words), Format::Pdf));
    }
}

#[test]
fn vector_files_have_exactly_the_physical_size() {
    for (words, mm) in [
        ("width=89mm", 89.0),
        ("width=8.9cm", 89.0),
        ("width=3.5in", 88.9),
        ("width=252pt", 88.9),
        ("cell=5mm margin=2mm", 44.0),
    ] {
        let picture = picture(3, (1, 6), words);
        assert!(
            String::from_utf8(bytes(&picture, Format::Svg))
                .unwrap()
                .contains(&format!(r#"width="{mm}mm""#)),
            "{words}"
        );
        let pdf = hayro::hayro_syntax::Pdf::new(bytes(&picture, Format::Pdf)).unwrap();
        assert!(
            (f64::from(pdf.pages()[0].render_dimensions().0) - mm / 25.4 * 72.0).abs() < 0.001,
            "{words}"
        );
    }
    let pixels =
        Pixels::pdf(&bytes(&picture(4, (1, 6), "width=100mm margin=10mm"), Format::Pdf), 2.0)
            .remove(0);
    pixels.assert_shows(&textbook(4, (1, 6)), Grid::within(&pixels, 16, 0.1), false, "pdf");
}

#[test]
fn two_svgs_in_one_page_keep_their_own_cells() {
    let words = "cell=2 margin=0 crop=0,0,120,120";
    let [first, second] =
        ["plain", "nested"].map(|scheme| svg_text(7, &format!("{words} scheme={scheme}")));
    let inline = |svg: &str, x: u32| {
        svg.split_once("?>").unwrap().1.replacen("<svg ", &format!("<svg x=\"{x}\" "), 1)
    };
    let page = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="480" height="240">{}{}</svg>"#,
        inline(&first, 0),
        inline(&second, 240)
    );
    let ids: Vec<&str> =
        page.split(" id=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(
        ids.len() > 8 && ids.iter().collect::<std::collections::HashSet<_>>().len() == ids.len()
    );
    let pixels = Pixels::svg(page.as_bytes(), 1.0);
    for (svg, x) in [(first, 0), (second, 240)] {
        pixels.part(x, 0, 240, 240).assert_same(&Pixels::svg(svg.as_bytes(), 1.0), 0, "inlined");
    }
}
