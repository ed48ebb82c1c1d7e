//! The file of an image: its formats, its limits, and what reaches the output of it.

use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use image_webp::{ColorType, WebPEncoder};

use crate::common::photos::{encoded, landscape};
use crate::common::pixels::distance;
use crate::common::{Dir, Pixels};
use crate::images::{FLAT, dir_with, draw};

const SECRET: &str = "Secret Street 12";

/// Says that the picture must be turned a quarter clockwise, and where it was taken.
fn exif() -> Vec<u8> {
    let header = b"MM\0\x2a\0\0\0\x08\0\x02";
    let place = b"\x01\x0e\0\x02\0\0\0\x11\0\0\0\x26";
    let orientation = b"\x01\x12\0\x03\0\0\0\x01\0\x06\0\0";
    [&header[..], place, orientation, &[0; 4], SECRET.as_bytes(), &[0]].concat()
}

fn jpeg_with_exif(image: &image::RgbImage) -> Vec<u8> {
    let (jpeg, data) = (encoded(image, ImageFormat::Jpeg), [b"Exif\0\0", &exif()[..]].concat());
    [&jpeg[..2], &[0xff, 0xe1], &(data.len() as u16 + 2).to_be_bytes(), &data, &jpeg[2..]].concat()
}

#[test]
fn jpeg_and_webp_are_turned_upright_and_their_metadata_stays_behind() {
    let upright = landscape(160, 240);
    let mut lying = DynamicImage::from(upright.clone());
    lying.apply_orientation(Orientation::Rotate270);
    let lying = lying.into_rgb8();
    let mut webp = Vec::new();
    let mut encoder = WebPEncoder::new(&mut webp);
    encoder.set_exif_metadata(exif());
    encoder.encode(&lying, 240, 160, ColorType::Rgb8).unwrap();

    let dir = dir_with(&upright);
    let options = format!("-k 6 --defect 3,3 --graded=none {FLAT}");
    let expected = draw(&dir, &format!("--image in.png {options}"));
    for (name, file) in [("home/in.webp", webp), ("home/in.jpg", jpeg_with_exif(&lying))] {
        dir.write(name, file);
        let pixels = draw(&dir, &format!("--image {name} {options}"));
        assert!(pixels.share_unlike(&expected, 16) < 0.01, "{name}");
    }
    // A photograph from elsewhere, in another folder, gives the same bytes.
    let mut moved = dir.read("home/in.jpg");
    let place = moved.windows(SECRET.len()).position(|text| text == SECRET.as_bytes()).unwrap();
    moved[place..][..6].copy_from_slice(b"Public");
    dir.write("away/in.jpg", moved);
    for format in ["png", "svg", "pdf", "eps", "tif", "gif", "apng", "tex"] {
        let [home, away] = ["home", "away"].map(|folder| {
            let line = format!("render --image {folder}/in.jpg --width 300 -o - --format {format}");
            dir.run(&line).ok().stdout
        });
        assert!(home == away, "{format}");
    }
}

#[test]
fn a_large_image_is_averaged_and_not_sampled() {
    // Any single pixel is black or white.
    let dir = dir_with(&image::RgbImage::from_fn(3001, 40, |x, y| {
        image::Rgb([255 * ((x + y) % 2) as u8; 3])
    }));
    let pixels = draw(&dir, &format!("--image in.png --defect 1,1 {FLAT}"));
    assert!((20..pixels.size().0).all(|x| distance(pixels.at(x, 2), [128, 128, 128, 255]) < 8.0));
}

#[test]
fn transparent_parts_show_the_page_or_nothing_and_white_gets_a_plate() {
    let disk = |color: [u8; 4]| {
        let is_in = |x: u32, y: u32| (f64::from(x) - 40.0).hypot(f64::from(y) - 40.0) < 30.0;
        RgbaImage::from_fn(80, 80, |x, y| Rgba(if is_in(x, y) { color } else { [0, 255, 0, 0] }))
    };
    let dir = Dir::new();
    disk([200, 0, 0, 255]).save(dir.path("red.png")).unwrap();
    disk([255; 4]).save(dir.path("white.png")).unwrap();
    for board in ["--cell 4", "--board 30x30 --cell 16", "--board 30x30 --cell 16 --style solid"] {
        let corner_and_middle = |options: &str| {
            let pixels = draw(&dir, &format!("{options} {board} --margin 0"));
            let middle = pixels.size().0 / 2 + 7;
            (pixels.at(24, 24), pixels.at(middle, middle))
        };
        let (corner, middle) = corner_and_middle("--image red.png --background gold");
        assert!(
            distance(corner, [255, 215, 0, 255]) < 12.0
                && distance(middle, [200, 0, 0, 255]) < 15.0
        );
        let (corner, middle) = corner_and_middle("--image red.png --background transparent");
        assert_eq!((corner[3], middle[3]), (0, 255), "{board}");
        let (corner, middle) = corner_and_middle("--image white.png");
        assert!(distance(corner, middle) > 50.0, "{board}");
        for form in ["", "--flat"] {
            let options = format!("--image red.png --background transparent {board} {form}");
            dir.run(&format!("render {options} --margin 0 -o out.svg")).ok();
            assert_eq!(Pixels::svg(&dir.read("out.svg"), 1.0).at(24, 24)[3], 0, "{options}");
        }
    }
}

#[test]
fn on_a_transparent_page_there_is_nothing_around_the_letters() {
    let dir = Dir::new();
    for style in ["relief", "halftone"] {
        let pixels = draw(&dir, &format!("--lettering I --style {style} --background transparent"));
        let (width, height) = pixels.size();
        let drawn = pixels.0.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0);
        let columns: Vec<u32> = drawn
            .filter(|&(_, y, _)| (height * 2 / 5..height * 3 / 5).contains(&y))
            .map(|(x, ..)| x)
            .collect();
        assert!(
            columns.len() > 1000 && columns.iter().all(|x| (width / 4..width * 3 / 4).contains(x)),
            "{style}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_used_gets_one_clear_error() {
    let dir = Dir::new();
    let whole = encoded(&landscape(64, 64), ImageFormat::Jpeg);
    let mut huge = whole.clone();
    let frame = huge.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    huge[frame + 5..frame + 9].fill(0x40);
    for (content, phrase) in [
        (whole[..whole.len() / 2].to_vec(), "damaged or cut short"),
        (huge, "the limit is 134,217,728"),
        (b"\0\0\0\x18ftypheic\0\0\0\0".to_vec(), "convert it"),
        (encoded(&image::RgbImage::new(70_000, 1), ImageFormat::Png), "the limit is 65,535"),
        (
            b"<svg xmlns='http://www.w3.org/2000/svg'><circle r='9' opacity='0'/></svg>".to_vec(),
            "transparent all over",
        ),
        (b"Dear all".to_vec(), "no PNG, JPEG or WebP"),
    ] {
        dir.write("in", content);
        let run = dir.run("render --image in -o out.png").ends(2, &["--image", phrase]);
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
    }
    dir.write("in", "image = ");
    let run = dir.run("render --template ./in -o out.png").ends(2, &["line 1"]);
    assert!(!run.stderr.contains("no board"), "{}", run.stderr);
    dir.write("in.png", encoded(&landscape(8, 8), ImageFormat::Png));
    dir.run("render --image in.png -o in.png").ends(2, &["is an input"]);
    assert_eq!(dir.names(""), ["in", "in.png"]);
}

#[test]
fn standard_input_is_read_once() {
    let dir = dir_with(&landscape(60, 40));
    dir.pipe(&format!("render --image - {FLAT} -o piped.png"), &dir.read("in.png")).ok();
    Pixels::png(&dir.read("piped.png")).assert_same(
        &draw(&dir, &format!("--image in.png {FLAT}")),
        0,
        "piped",
    );
}

#[test]
fn a_template_finds_its_image_and_a_gallery_knows_another_one() {
    let dir = Dir::new();
    let png = encoded(&landscape(16, 16), ImageFormat::Png);
    dir.write("own/in.png", &png);
    dir.write("own/t.toml", "image = 'in.png'\ncell = 8\n");
    dir.run("render --template own/t.toml -o out.png").ok();
    dir.run("gallery -k 2 --template own/t.toml -o g").ok();
    let manifest: serde_json::Value = serde_json::from_slice(&dir.read("g/manifest.json")).unwrap();
    let mut checksum = flate2::Crc::new();
    checksum.update(&png);
    assert_eq!(manifest["image_crc32"], checksum.sum());
    dir.write("own/in.png", encoded(&landscape(17, 17), ImageFormat::Png));
    dir.run("gallery -k 2 --template own/t.toml -o g").ends(2, &["the image's checksum"]);
}
