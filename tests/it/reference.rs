//! Small pictures that span the formats, layouts and options, compared with those in
//! `tests/reference` as decoded pixels.
//!
//! After a change that is meant to alter them, run `TRIOMINO_RENEW=1 cargo test reference`, and
//! look at each picture that `git status` lists.

use std::path::{Path, PathBuf};

use crate::common::{Dir, Pixels};

/// A tiling that is not the divide-and-conquer one, and one with faults.
const BRICKS: &str = "a a b c c d\na b b c d d\ne f f g h h\ne e f g g h\n";
const FAULTY: &str = "1 1 2 2\n1 0 3 2\n4 4 4 5\n6 6 5 5\n";

/// The file to write, whose name is that of its reference, and the command that ends with it.
/// SVG text becomes paths, since resvg would look for an installed font.
#[rustfmt::skip]
const PICTURES: &[(&str, &str)] = &[
    ("hatch.png", "render -k 3 --defect f6 --cell 32 --style hatch --highlight 1 --axes --coordinates chess -o"),
    ("line.pdf", "steps -k 2 --cell 16 --style line --grid -o"),
    ("math.svg", r"render -k 1 --cell 90 --math --caption '$\frac{4^k-1}{3} \le \sqrt{n}$ pieces' -o"),
    ("vary.png", "render -k 2 --cell 24 --vary style=all -o"),
    ("annotated.png", "figure figure-v1.toml -o"),
    ("annotated.pdf", "figure figure-v1.toml -o"),
    ("plain.png", "render -k 3 --defect 1,6 --cell 20 -o"),
    ("one-cell.png", "render -k 0 --cell 40 -o"),
    ("level.png", "render -k 5 --defect 10,6 --cell 8 --scheme level --legend -o"),
    ("orientation.png", "render -k 4 --defect 9,2 --cell 16 --scheme orientation --legend -o"),
    ("supertile.png", "render -k 6 --defect 20,41 --cell 3 --scheme supertile --touch corner -o"),
    ("distance.png", "render -k 6 --defect 20,41 --cell 4 --scheme distance --legend -o"),
    ("nested.png", "render -k 7 --defect 45,85 --cell 2 --scheme nested --locate -o"),
    ("shuffle.png", "render -k 4 --cell 10 --scheme shuffle --seed 7 --palette okabe-ito -o"),
    ("outlines.png", "render -k 5 --defect 10,6 --cell 10 --outlines -o"),
    ("big-ls.png", "render -k 5 --defect 10,6 --cell 8 --outlines=2 --outline-shape supertile -o"),
    ("partial.png", "render -k 4 --defect 3,9 --cell 14 --level 2 --outlines=2 -o"),
    ("highlight.png", "render -k 4 --defect 3,9 --cell 12 --highlight 1,5-9,level:2 -o"),
    ("labels.png", "render -k 3 --defect 2,7 --cell 28 --labels number --axes --one-based -o"),
    ("window.png", "render -k 31 --crop 1000000,1000000,20,45 --cell 7 --scheme nested --facts -o"),
    ("transparent.png", "render -k 2 --cell 36 --background transparent --defect-mark empty --title Clear -o"),
    ("cross.png", "render -k 2 --defect 1,2 --cell 30 --defect-mark cross --simulate deutan -o"),
    ("hatched.png", "render -k 2 --defect 1,2 --template paper-gray --dpi 60 --defect-mark hatched -o"),
    ("inset.png", "render -k 7 --defect 90,20 --cell 2 --inset --palette ember -o"),
    ("poster.png", "render -k 5 --defect 10,21 --template poster --paper 300x424px --inset -o"),
    ("poster-wide.png", "render -k 5 --template poster --paper 424x300px --scheme level -o"),
    ("poster-dark.png", "render -k 5 --defect 10,21 --template poster-dark --paper 300x424px -o"),
    ("poster-full.png", "render -k 6 --defect 10,21 --template poster-full --paper 320x180px --title Full -o"),
    ("crop-marks.png", "render -k 4 --template poster-full --paper a6 --dpi 50 --bleed 3mm --crop-marks -o"),
    ("steps.png", "steps -k 3 --defect 1,6 --cell 14 --per-row 2 -o"),
    ("steps-by-piece.png", "steps -k 2 --defect 1,2 --cell 20 --by piece -o"),
    ("sheet.png", "gallery -k 2 --cell 10 --facts --sheet"),
    ("bricks.png", "render --from bricks.txt --cell 30 --labels number -o"),
    ("faults.png", "check faulty.txt --cell 36 -o"),
    ("rounded.png", "render -k 4 --defect 5,10 --cell 16 --style rounded --outlines=2 -o"),
    ("relief.png", "render -k 6 --defect 20,41 --template poster-relief --paper 300x424px -o"),
    ("stripes.svg", "render -k 4 --defect 5,10 --cell 18 --style stripes --graded=1.5 -o"),
    ("graded.pdf", "render -k 6 --template poster-graded --paper a6 --subtitle Sub --credit Credit -o"),
    ("region.svg", "render --region ring.txt --cell 8 --border 1 --scheme distance -o"),
    ("figure.tif", "render -k 3 --defect 1,6 --template plos --dpi 50 --caption Caption -o"),
    ("proof.gif", "steps -k 2 --defect 1,2 --cell 30 -o"),
    ("proof.apng", "steps -k 2 --defect 3,0 --cell 30 --by piece -o"),
    ("blocks.svg", "render -k 7 --defect 45,85 --cell 2 --scheme distance --outlines=2 -o"),
    ("flat.svg", "render -k 3 --defect 1,6 --cell 24 --flat --level 2 --locate -o"),
    ("text.svg", "render -k 3 --cell 28 --labels level --title Title --text-as-paths -o"),
    ("window.svg", "render -k 20 --crop 700,501,21,40 --cell 8 --border 1 --outlines -o"),
    ("figure.pdf", "render -k 3 --defect 1,6 --template paper --labels number --axes -o"),
    ("poster.pdf", "render -k 5 --defect 10,21 --template poster --paper a6 --bleed 3mm -o"),
    ("slides.pdf", "steps -k 2 --defect 1,2 --cell 40 --pages -o"),
    ("sheet.pdf", "gallery -k 3 --unique --cell 8 --defect-mark empty --sheet"),
];

/// The renderers of SVG and PDF round differently on different processors.
const VECTOR_TOLERANCE: u8 = 3;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference")
}

/// `plain.png` for a PNG, and `figure-pdf.png` for another format.
fn reference_name(file: &str) -> String {
    if file.ends_with(".png") { file.to_owned() } else { file.replace('.', "-") + ".png" }
}

/// The pages or frames side by side, and by how much they may differ from their reference.
fn decode(file: &str, bytes: &[u8]) -> (Pixels, u8) {
    match file.rsplit_once('.').unwrap().1 {
        "png" => (Pixels::png(bytes), 0),
        "tif" => (Pixels::tiff(bytes), 0),
        "gif" => (Pixels::side_by_side(&Pixels::gif(bytes)), 0),
        "apng" => (Pixels::side_by_side(&Pixels::apng(bytes)), 0),
        "svg" => (Pixels::svg(bytes, 1.0), VECTOR_TOLERANCE),
        "pdf" => (Pixels::side_by_side(&Pixels::pdf(bytes, 1.0)), VECTOR_TOLERANCE),
        other => panic!("no decoder for {other}"),
    }
}

#[test]
fn pictures_look_like_their_references() {
    let dir = Dir::new();
    dir.write("bricks.txt", BRICKS);
    dir.write("faulty.txt", FAULTY);
    dir.write("figure-v1.toml", include_str!("../stored/figure-v1.toml"));
    dir.write("ring.txt", include_str!("../../samples/ring.txt"));
    let mut failures = Vec::new();
    for (file, command) in PICTURES {
        let status = if command.starts_with("check") { 1 } else { 0 };
        dir.run(&format!("{command} {file}")).ends(status, &[]);
        let (actual, tolerance) = decode(file, &dir.read(file));
        let path = folder().join(reference_name(file));
        let expected = image::open(&path).map(|image| Pixels(image.into_rgba8()));
        let failure = match expected {
            Ok(expected) => actual.mismatch(&expected, tolerance, file),
            Err(error) => Some(format!("{}: {error}", path.display())),
        };
        match failure {
            Some(_) if std::env::var_os("TRIOMINO_RENEW").is_some() => actual.save_small(&path),
            failure => failures.extend(failure),
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_reference_has_its_command() {
    for entry in std::fs::read_dir(folder()).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(PICTURES.iter().any(|(file, _)| reference_name(file) == name), "remove {name}");
    }
}
