//! TikZ and TIFF, and what every format carries besides the picture.

use std::collections::HashMap;

use tiff::decoder::ifd::Value;
use tiff::tags::Tag;
use triomino::{Format, Options};

use crate::common::pixels::chunks;
use crate::common::{Dir, Pixels, textbook};
use crate::{bytes, cells_of, options, picture};

#[test]
fn tikz_has_one_line_a_piece_with_the_right_cells_and_named_colors() {
    let code = String::from_utf8(bytes(&picture(4, (5, 11), "width=89mm"), Format::Tikz)).unwrap();
    let (mut matrix, mut fills) = (vec![vec![0; 16]; 16], HashMap::new());
    for (line, number) in code.lines().filter_map(|line| line.split_once("% board-piece-")) {
        let point = |text: &str| {
            text.split_once(')')
                .unwrap()
                .0
                .split(',')
                .map(|at| at.parse().unwrap())
                .collect::<Vec<f64>>()
        };
        let corners: Vec<Vec<f64>> = line.split('(').skip(1).map(point).collect();
        for (row, col) in (0..16).flat_map(|row| (0..16).map(move |col| (row, col))) {
            // A ray to the left crosses the outline an odd number of times from inside.
            let (x, y) = (col as f64 + 0.5, row as f64 + 0.5);
            if (0..6)
                .filter(|&at| {
                    corners[at][0] < x && (corners[at][1] < y) != (corners[(at + 1) % 6][1] < y)
                })
                .count()
                % 2
                == 1
            {
                matrix[row][col] = number.parse().unwrap();
            }
        }
        *fills.entry(line.split(['=', ',']).nth(1).unwrap()).or_insert(0) += 1;
    }
    assert_eq!(matrix, textbook(4, (5, 11)));
    assert!(
        fills.len() == 3
            && fills.keys().all(|name| code.contains(&format!("\\definecolor{{{name}}}")))
    );
    assert!(!code.contains("\\documentclass"));
}

#[test]
fn tiff_is_rgb_with_lzw_and_its_resolution() {
    let file =
        bytes(&picture(7, (5, 11), "cell=8 margin=0 dpi=600 background=transparent"), Format::Tiff);
    Pixels::tiff(&file).assert_shows(&textbook(7, (5, 11)), cells_of(8), false, "tiff");
    let mut decoder = tiff::decoder::Decoder::new(std::io::Cursor::new(file)).unwrap();
    assert_eq!(
        (decoder.colortype().unwrap(), decoder.get_tag_u32(Tag::Compression).unwrap()),
        (tiff::ColorType::RGB(8), 5)
    );
    assert_eq!(
        (
            decoder.get_tag(Tag::XResolution).unwrap(),
            decoder.get_tag_u32(Tag::ResolutionUnit).unwrap()
        ),
        (Value::Rational(600, 1), 2)
    );
}

#[test]
fn pngs_carry_their_resolution_and_rgb_ones_nothing_that_pdftex_must_convert() {
    for words in ["width=2in dpi=254", "width=2in dpi=254 rgb"] {
        let file = bytes(&picture(3, (1, 6), words), Format::Png);
        let chunks: HashMap<_, _> = chunks(&file).into_iter().collect();
        assert_eq!(
            (Pixels::png(&file).size(), &chunks["pHYs"][..]),
            ((508, 508), &[0, 0, 0x27, 0x10, 0, 0, 0x27, 0x10, 1][..])
        );
        assert!(["sRGB", "iCCP", "tRNS", "gAMA"].iter().all(|name| !chunks.contains_key(*name)));
    }
}

#[test]
fn every_format_carries_its_settings_and_its_description() {
    let picture = picture(3, (1, 6), "scheme=level seed=77 level=2 labels=number one-based");
    let description = picture.description();
    for phrase in [
        "8 × 8",
        "row 2, column 7 (counted from 1)",
        "5 L-triominoes",
        "level 2",
        "shows its number",
    ] {
        assert!(description.contains(phrase), "{description}");
    }
    let has = |file: &[u8], text: &[u8]| file.windows(text.len()).any(|window| window == text);
    for format in [
        Format::Png,
        Format::Svg,
        Format::Tikz,
        Format::Tiff,
        Format::Gif,
        Format::Apng,
        Format::Pdf,
    ] {
        let file = bytes(&picture, format);
        // PDF has its texts in UTF-16, as hexadecimal digits.
        let encode = |text: &str| match format {
            Format::Pdf => text.encode_utf16().map(|unit| format!("{unit:04X}")).collect(),
            _ => text.to_owned(),
        };
        for text in ["seed = 77", "render -k 3 --defect 2,7", "row 2, column 7"] {
            assert!(has(&file, encode(text).as_bytes()), "{format}: {text}");
        }
        assert!(format != Format::Pdf || has(&file, b"/Alt <"));
    }
    assert_eq!(crate::picture(1, (0, 0), "alt=Mine").description(), "Mine");
    assert!(!crate::picture(9, (0, 0), "labels=number cell=4").description().contains("number"));
}

#[test]
fn the_settings_in_a_picture_make_it_again() {
    let (dir, words) = (
        Dir::new(),
        r#"width=3.1in palette=red,gold,teal outlines=2 'caption=a "b" \ c' locate seed=18446744073709551615"#,
    );
    let first = bytes(&picture(4, (2, 9), words), Format::Png);
    let comment = chunks(&first)
        .into_iter()
        .find_map(|(_, data)| Some(data.strip_prefix(b"Comment\0\0\0\0\0")?.to_vec()))
        .unwrap();
    let comment = String::from_utf8(comment).unwrap();
    assert_eq!(Options::from_toml(&comment).unwrap(), options(words));
    dir.write("again.toml", &comment);
    dir.run(&format!(
        "{} --template again.toml -o again.png",
        comment.lines().next().unwrap().strip_prefix("# triomino ").unwrap()
    ))
    .ok();
    assert_eq!(dir.read("again.png"), first);
}

#[test]
fn the_texts_of_a_tiff_are_ascii_and_still_make_it_again() {
    let words = "title=Söhne×𝔸 cell=100";
    let file = bytes(&picture(2, (0, 0), words), Format::Tiff);
    let mut decoder = tiff::decoder::Decoder::new(std::io::Cursor::new(file)).unwrap();
    let [description, settings] = [Tag::ImageDescription, Tag::Software]
        .map(|tag| decoder.get_tag_ascii_string(tag).unwrap());
    assert!(description.is_ascii() && description.contains("4 x 4") && settings.is_ascii());
    assert_eq!(Options::from_toml(&settings).unwrap(), options(words));
}

#[test]
fn a_tiff_has_the_pixels_of_the_png_however_often_its_table_fills() {
    for (k, words) in [
        (0, "cell=1 margin=0"),
        (2, "cell=300"),
        (8, "cell=1 scheme=shuffle"),
        (6, "cell=13 scheme=nested style=rounded title=T"),
    ] {
        let picture = crate::picture(k, (0, 0), words);
        let [png, tiff] = [triomino::Format::Png, triomino::Format::Tiff]
            .map(|format| crate::bytes(&picture, format));
        crate::common::Pixels::tiff(&tiff).assert_same(&crate::common::Pixels::png(&png), 0, words);
    }
}
