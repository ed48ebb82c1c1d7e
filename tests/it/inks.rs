//! Gray and CMYK, with an imaginary press. The tests with outside programs have a real one.

use triomino::Format;

use crate::common::pixels::chunks;
use crate::common::profile::press_profile;
use crate::common::{Dir, Pixels, textbook};
use crate::{bytes, cells_of, picture};

fn with_profile() -> Dir {
    let dir = Dir::new();
    dir.write("press.icc", press_profile());
    dir
}

#[test]
fn gray_has_one_channel_in_every_format_that_can() {
    for style in ["solid", "relief"] {
        let words = format!("cell=16 margin=0 style={style} caption=Gray");
        let gray = picture(3, (1, 6), &format!("{words} gray"));
        let expected = Pixels(gray.to_rgba_image().unwrap());
        assert!(expected.colors().iter().all(|color| color[0] == color[1] && color[1] == color[2]));
        for format in [Format::Png, Format::Apng] {
            // The color type of the header.
            assert_eq!(chunks(&bytes(&gray, format))[0].1[9], 0);
            Pixels::png(&bytes(&gray, format)).assert_same(&expected, 0, style);
        }
        let tiff = bytes(&gray, Format::Tiff);
        assert_eq!(
            tiff::decoder::Decoder::new(std::io::Cursor::new(&tiff)).unwrap().colortype().unwrap(),
            tiff::ColorType::Gray(8)
        );
        Pixels::tiff(&tiff).assert_same(&expected, 0, style);
        let text = |format| String::from_utf8(bytes(&gray, format)).unwrap();
        assert!(!text(Format::Tikz).contains("{HTML}") && !text(Format::Eps).contains(" rg "));
    }
    let clear = bytes(&picture(2, (0, 0), "gray background=transparent"), Format::Png);
    assert_eq!((chunks(&clear)[0].1[9], Pixels::png(&clear).at(0, 0)[3]), (4, 0));
}

#[test]
fn a_cmyk_tiff_shows_the_tiling_with_text_and_lines_in_black_ink_alone() {
    let dir = with_profile();
    for style in ["solid", "relief"] {
        dir.run(&format!("render -k 3 --defect 1,6 --cell 32 --margin 0 --border 2 --style {style} --caption Black --text-color #14101c --cmyk press.icc -o a.tif")).ok();
        let inks = Pixels::tiff(&dir.read("a.tif"));
        inks.assert_shows(&textbook(3, (1, 6)), cells_of(32), false, style);
        assert_eq!(inks.at(64, 16), [0, 0, 0, 255]);
        let caption = inks.part(0, 260, 256, inks.size().1 - 260).colors();
        assert!(
            caption.len() > 5
                && caption.contains(&[0; 4])
                && caption.iter().all(|ink| ink[..3] == [0; 3])
        );
        let header = &press_profile()[..64];
        assert!(dir.read("a.tif").windows(64).any(|part| part == header));
    }
}

#[test]
fn a_neutral_picture_gets_no_colored_ink_from_a_press() {
    let dir = with_profile();
    dir.run("render -k 3 --palette grayscale --cell 8 --cmyk press.icc -o a.tif").ok();
    let inks = Pixels::tiff(&dir.read("a.tif")).colors();
    assert!(inks.len() >= 5 && inks.iter().all(|ink| ink[..3] == [0; 3]), "{inks:?}");
}

#[test]
fn screen_formats_get_a_soft_proof_that_says_so() {
    let dir = with_profile();
    let line = "render -k 2 --cell 8 --margin 0 --palette blue,lime,red";
    dir.run(&format!("{line} -o screen.png")).ok();
    for format in ["png", "svg", "gif"] {
        dir.run(&format!("{line} --cmyk press.icc -o a.{format}"))
            .ends(0, &["soft proof", "Imaginary press"]);
    }
    let proof = Pixels::png(&dir.read("a.png"));
    proof.assert_shows(&textbook(2, (0, 0)), cells_of(8), false, "proof");
    assert!(proof.share_unlike(&Pixels::png(&dir.read("screen.png")), 20) > 0.9);
    proof.assert_same(&Pixels::svg(&dir.read("a.svg"), 1.0), 1, "svg");
    proof.assert_same(&Pixels::gif(&dir.read("a.gif"))[0], 0, "gif");
}

#[test]
fn the_date_of_pdfx_is_fixed_or_comes_from_the_environment() {
    let dir = with_profile();
    let pdf = |date: &str| {
        dir.shell(&format!(
            "SOURCE_DATE_EPOCH={date} $TRIOMINO render -k 1 --cmyk press.icc -o - --format pdf"
        ))
    };
    assert!(pdf("").ok().stdout == pdf("").ok().stdout);
    for (date, info, xmp) in [
        ("", "D:20000101000000Z", "2000-01-01T00:00:00Z"),
        ("1700000000", "D:20231114221320Z", "2023-11-14T22:13:20Z"),
    ] {
        let text = pdf(date).ok().text();
        assert!(text.contains(info) && text.contains(xmp), "{date}");
    }
    pdf("soon").ends(2, &["SOURCE_DATE_EPOCH", "seconds since 1970"]);
}

#[test]
fn a_file_that_is_no_cmyk_output_profile_is_refused() {
    let (dir, whole) = (Dir::new(), press_profile());
    let with = |at: usize, part: &[u8]| [&whole[..at], part, &whole[at + part.len()..]].concat();
    for (bytes, cause) in [
        (b"not a profile".to_vec(), "no ICC profile"),
        (whole[..3000].to_vec(), "ask the shop"),
        (
            include_bytes!("../../src/encode/pdf/sRGB-v2-magic.icc").to_vec(),
            "for RGB, not for CMYK",
        ),
        (with(12, b"scnr"), "not the output profile"),
        (with(131, &[4]), "both ways"),
    ] {
        dir.write("p.icc", bytes);
        dir.run("render -k 1 --cmyk p.icc -o a.pdf").ends(2, &["--cmyk", "p.icc", cause]);
    }
    dir.run("render -k 1 --cmyk missing.icc -o a.pdf").ends(2, &["cannot read"]);
    assert_eq!(dir.names(""), ["p.icc"]);
}

#[test]
fn typed_colors_are_moved_apart_in_gray_and_warned_of_on_a_press() {
    let dir = with_profile();
    let run = dir
        .run("render -k 2 --palette #ff0000,#7f7f7f,gold --gray --cell 1 --margin 0 -o a.png")
        .ok();
    let pairs = Pixels::png(&dir.read("a.png")).assert_shows(
        &textbook(2, (0, 0)),
        cells_of(1),
        false,
        "gray",
    );
    assert!(
        run.stderr.is_empty() && pairs.iter().all(|[a, b]| a[0].abs_diff(b[0]) > 25),
        "{pairs:?}"
    );
    let line = "render -k 2 --palette #000,#000018,gold -o a.pdf";
    assert_eq!(dir.run(line).ok().stderr, "");
    dir.run(&format!("{line} --cmyk press.icc")).ends(0, &["hard to tell apart"]);
}

#[test]
fn a_gallery_notices_another_profile_of_the_same_name() {
    let dir = with_profile();
    let line = "gallery -k 1 --format pdf --cmyk press.icc -o g";
    dir.run(line).ok();
    let mut other = press_profile();
    other[80] = b'x';
    dir.write("press.icc", other);
    dir.run(line).ends(2, &["the profile's checksum"]);
}

#[test]
fn a_profile_may_have_up_to_32_mib() {
    let dir = Dir::new();
    for (size, status, phrase) in [(32 << 20, 0, ""), ((32 << 20) + 1, 2, "over 32 MiB")] {
        let mut profile = crate::common::profile::press_profile();
        profile.resize(size, 0);
        profile[..4].copy_from_slice(&(size as u32).to_be_bytes());
        dir.write("large.icc", profile);
        dir.run("render -k 1 --cmyk large.icc -o a.eps").ends(status, &[phrase]);
    }
}

#[test]
fn the_perceptual_tables_stand_in_for_missing_ones() {
    let dir = Dir::new();
    let mut profile = crate::common::profile::press_profile();
    let draw = |profile: &[u8]| {
        dir.write("press.icc", profile);
        dir.run("render -k 2 --cmyk press.icc --format eps -o -").ok().stdout
    };
    let expected = draw(&profile);
    for tag in [b"A2B1", b"B2A1"] {
        let at = profile.windows(4).position(|name| name == tag).unwrap();
        profile[at] = b'z';
    }
    assert!(draw(&profile) == expected);
}
