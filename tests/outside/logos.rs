//! Logos as Chromium draws them, and their colors as Little CMS converts them.

use std::path::Path;

use crate::chromium::Chromium;
use crate::common::logos::{PAGE, logo_of};
use crate::common::pixels::distance;
use crate::common::{Dir, Pixels};

const PROFILES: &str = "/usr/share/color/icc/ghostscript";

#[test]
fn logos_in_the_manners_of_design_programs_look_as_in_chromium() {
    let dir = Dir::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/outside/logos");
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    assert!(files.len() >= 20);
    let mut browser = Chromium::start(800, 400);
    let (mut unlike, mut pairs) = (Vec::new(), Vec::new());
    for file in files {
        let name = file.file_name().unwrap().to_str().unwrap();
        dir.write(name, std::fs::read(&file).unwrap());
        let ours = logo_of(&dir, name, "--background #f4efe6");
        let (width, height) = ours.size();
        // Drawn at its own size and then enlarged, since a non-scaling stroke depends on that.
        dir.write(
            "page.html",
            format!(
                "<body style='margin:0;background:#f4efe6'><img src='{name}' width=240 height=120 style='transform-origin:0 0;transform:scale({},{})'>",
                f64::from(width) / 240.0,
                f64::from(height) / 120.0
            ),
        );
        browser.open(&dir.path("page.html"), "");
        let theirs = browser.screenshot("logo").part(0, 0, width, height);
        // Colors agree closely but at edges, and edges lie in the same places.
        let shares = [ours.share_unlike(&theirs, 6), ours.share_unlike_from_afar(&theirs, 6, 60)];
        if shares[0] > 0.05 || shares[1] > 0.002 || theirs.colors().len() < 2 {
            unlike.push(format!("{name}: {shares:?}"));
        }
        pairs.push(Pixels::side_by_side(&[ours, theirs]));
    }
    for (pair, number) in pairs.iter().zip(1..) {
        pair.0.save(format!("{}/logo-{number:02}.png", env!("CARGO_TARGET_TMPDIR"))).unwrap();
    }
    assert!(unlike.is_empty(), "{unlike:#?}");
}

/// What Little CMS makes of one color, relative to the paper.
fn converted(dir: &Dir, from: &str, to: &str, color: &str) -> Vec<f32> {
    let run = dir.shell(&format!("echo {color} | transicc -n -t1 -i '{from}' -o '{to}'")).ok();
    run.text().split_whitespace().map(|number| number.parse().unwrap()).collect()
}

fn assert_shows(pixels: &Pixels, expected: &[f32], what: &str) {
    let [red, green, blue] = [0, 1, 2].map(|part| expected[part].round() as u8);
    let found = pixels.at(pixels.size().0 / 4, pixels.size().1 / 2);
    assert!(distance(found, [red, green, blue, 255]) < 2.0, "{what}: {found:?}, not {expected:?}");
}

#[test]
fn a_logos_own_profile_is_applied() {
    let dir = Dir::new();
    dir.write("profiled.py", include_str!("profiled.py"));
    dir.tool(&format!("/usr/bin/python3 profiled.py {PROFILES}"));
    for (logo, profile, color) in [
        ("wide.png", "rommrgb", "150 90 60"),
        ("adobe.jpg", "a98", "60 160 90"),
        ("gray.png", "sgray", "90"),
        ("inks.jpg", "default_cmyk", "100 0 100 0"),
        ("progressive.jpg", "default_cmyk", "100 0 100 0"),
        ("within.svg", "rommrgb", "150 90 60"),
    ] {
        let expected = converted(&dir, &format!("{PROFILES}/{profile}.icc"), "*sRGB", color);
        assert_shows(&logo_of(&dir, logo, ""), &expected, logo);
    }
    dir.run(&format!("{PAGE} --logo bare.jpg -o a.png")).ends(2, &["CMYK without a profile"]);
    for whole in ["progressive.jpg", "adobe.jpg"].map(|name| dir.read(name)) {
        dir.write("cut.jpg", &whole[..whole.len() - 60]);
        dir.run(&format!("{PAGE} --logo cut.jpg -o a.png")).ends(2, &["cut short"]);
    }
}

#[test]
fn a_logo_in_the_inks_of_the_press_keeps_them() {
    let dir = Dir::new();
    dir.write("profiled.py", include_str!("profiled.py"));
    dir.tool(&format!("/usr/bin/python3 profiled.py {PROFILES}"));
    let count = |file: &str, inks: [u8; 4]| {
        let mut decoder =
            tiff::decoder::Decoder::new(std::io::Cursor::new(dir.read(file))).unwrap();
        let tiff::decoder::DecodingResult::U8(samples) = decoder.read_image().unwrap() else {
            panic!()
        };
        let is_near = |pixel: &&[u8]| pixel.iter().zip(inks).all(|(a, b)| a.abs_diff(b) <= 2);
        samples.chunks(4).filter(is_near).count()
    };
    for logo in ["inks.jpg", "bare.jpg"] {
        for format in ["tiff", "pdf", "eps"] {
            let press = format!("--cmyk {PROFILES}/default_cmyk.icc --defect-color red --border 0");
            dir.run(&format!("{PAGE} {press} --dpi 72 --logo {logo} -o a.{format}")).ok();
            let file = if format == "tiff" { "a.tiff" } else { "b.tiff" };
            if format != "tiff" {
                dir.tool(&format!("gs -q -dEPSCrop -sDEVICE=tiff32nc -sCompression=lzw -dUseFastColor -o b.tiff a.{format}"));
            }
            for inks in [[0, 0, 0, 255], [255, 0, 255, 0]] {
                assert!(count(file, inks) > 20_000, "{logo} {format} {inks:?}");
            }
        }
    }
}
