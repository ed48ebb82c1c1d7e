//! A world gives a request all that it reads.

use std::sync::Arc;

use resvg::usvg::roxmltree::Document;
use triomino::{
    Animation, Board, Cell, Disk, Format, Job, Memory, Motion, MotionPath, Options, Picture,
    Request,
};

use crate::bytes;
use crate::common::profile::press_profile;
use crate::common::{Dir, Pixels};

const LOGO: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="40" height="20" fill="#12ab34"/></svg>"##;
const FIGURE: &str = r#"
template = "../brand/look.toml"
title = "From memory"
region = "steps.txt"
labels = "number"
"#;

fn files() -> [(&'static str, &'static [u8]); 5] {
    [
        ("figures/steps.toml", FIGURE.as_bytes()),
        ("figures/steps.txt", b"##..\n####\n####\n..##\n"),
        ("brand/look.toml", b"logo = 'logo.svg'\nfont = 'type.ttf'\ncell = 60\n"),
        ("brand/logo.svg", LOGO.as_bytes()),
        ("brand/type.ttf", dejavu::serif::regular()),
    ]
}

fn svg(request: &Request, world: Memory) -> String {
    String::from_utf8(bytes(&request.picture(Arc::new(world)).unwrap(), Format::Svg)).unwrap()
}

#[test]
fn a_figure_with_a_logo_a_font_and_a_region_is_drawn_from_memory_alone() {
    let world =
        files().into_iter().fold(Memory::new(), |world, (name, file)| world.with_file(name, file));
    let request = Request::new(Job::Figure).set("file", "figures/steps.toml");
    let picture = request.picture(Arc::new(world.clone())).unwrap();

    let mut cells: Vec<_> =
        picture.boards()[0].pieces().flat_map(|(piece, _)| piece.cells()).collect();
    cells.sort();
    let drawn: String = (0..16)
        .map(|at| if cells.contains(&Cell::new(at / 4, at % 4)) { '#' } else { '.' })
        .collect();
    assert_eq!((cells.len(), drawn.as_str()), (12, "##..########..##"));
    let png = bytes(&picture, Format::Png);
    let pixels = image::load_from_memory(&png).unwrap().to_rgb8();
    assert!(pixels.pixels().filter(|pixel| pixel.0 == [0x12, 0xab, 0x34]).count() > 100);
    let svg = svg(&request, world);
    let svg = Document::parse(&svg).unwrap();
    let title = svg.descendants().find(|node| {
        node.has_tag_name("text") && node.text().is_some_and(|text| text.contains("From memory"))
    });
    let mut families = title.unwrap().ancestors().filter_map(|node| node.attribute("font-family"));
    assert!(families.next().unwrap().contains("DejaVu Serif"));

    // The same files on the disk give the same bytes.
    let dir = Dir::new();
    files().into_iter().for_each(|(name, file)| dir.write(name, file));
    let on_disk =
        request.set("file", dir.path("figures/steps.toml")).picture(Arc::new(Disk::new()));
    assert!(bytes(&on_disk.unwrap(), Format::Png) == png);
}

#[test]
fn memory_reads_nothing_from_the_disk() {
    let dir = Dir::new();
    files().into_iter().for_each(|(name, file)| dir.write(name, file));
    dir.write("press.icc", press_profile());
    dir.write("m.txt", "0 1\n1 1\n");
    for (key, name) in [
        ("logo", "brand/logo.svg"),
        ("font", "brand/type.ttf"),
        ("title-font", "brand/type.ttf"),
        ("cmyk", "press.icc"),
        ("template", "brand/look.toml"),
        ("region", "figures/steps.txt"),
        ("from", "m.txt"),
    ] {
        let mut request = Request::new(Job::Render).set(key, dir.path(name));
        if !["region", "from"].contains(&key) {
            request = request.set("k", "1");
        }
        request.picture(Arc::new(Disk::new())).unwrap();
        let error = request.picture(Arc::new(Memory::new())).unwrap_err();
        assert_eq!(error.diagnostics()[0].option(), Some(key), "{error}");
    }
}

#[test]
fn fonts_in_memory_are_found_by_family_and_by_character() {
    let request = Request::new(Job::Render).set("k", "1");
    // Of the fonts here, only DejaVu Serif has this italic letter of mathematics.
    for request in [
        request.clone().set("title", "A").set("font", "dejavu serif"),
        request.set("title", "\u{1d434}"),
    ] {
        assert!(request.picture(Arc::new(Memory::new())).is_err());
        assert!(
            svg(&request, Memory::new().with_font(dejavu::serif::regular()))
                .contains("DejaVu Serif")
        );
    }
}

#[test]
fn the_date_of_a_pdf_for_the_press_is_the_worlds() {
    let request = Request::new(Job::Render).set("k", "1").set("cmyk", "press.icc");
    let world = Memory::new().with_file("press.icc", press_profile());
    let pdf = |world: Memory| {
        let picture = request.picture(Arc::new(world))?;
        Ok::<_, triomino::Error>(
            String::from_utf8_lossy(&bytes(&picture, Format::Pdf)).into_owned(),
        )
    };
    assert!(pdf(world.clone()).unwrap().contains("D:20000101000000"));
    assert!(pdf(world.clone().with_date(1_709_210_096)).unwrap().contains("D:20240229123456"));
    assert!(pdf(world.with_date(u64::MAX)).unwrap_err().to_string().contains("9999"));
}

#[test]
fn nothing_is_saved_over_a_file_that_it_was_made_from() {
    let (dir, board) = (Dir::new(), Board::new(1, Cell::new(0, 0)).unwrap());
    let logo = bytes(&Picture::new(board, &Options::new()).unwrap(), Format::Png);
    dir.write("frame-0001.png", &logo);
    let path = dir.path("frame-0001.png");
    let options = Options::new().logo(&path);
    let animation =
        Animation::new(board, &options, &Motion::new(MotionPath::Wander).frames(2)).unwrap();
    for result in [
        Picture::new(board, &options).unwrap().save(&path),
        animation.save_frames(Format::Png, dir.path("")),
    ] {
        assert!(result.unwrap_err().to_string().contains("is an input"));
    }
    assert_eq!(dir.names(""), ["frame-0001.png"]);
    Pixels::png(&dir.read("frame-0001.png")).assert_same(&Pixels::png(&logo), 0, "the logo");
}

#[test]
fn a_file_that_is_named_and_overridden_is_an_input_too() {
    let dir = Dir::new();
    dir.write("old.svg", LOGO);
    dir.write("new.svg", LOGO);
    dir.write("f.toml", "k = 1\nlogo = 'old.svg'\n");
    let request =
        Request::new(Job::Figure).set("file", dir.path("f.toml")).set("logo", dir.path("new.svg"));
    let error =
        request.picture(Arc::new(Disk::new())).unwrap().save(dir.path("old.svg")).unwrap_err();
    assert!(error.to_string().contains("is an input") && dir.text("old.svg") == LOGO);
}
