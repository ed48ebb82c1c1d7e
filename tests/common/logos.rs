//! Cuts the logo out of a page.

use super::{Dir, Pixels};

/// The logo is about 480 pixels wide on it.
pub const PAGE: &str = "render -k 1 --width 900 --logo-size 240";

pub fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 60">{content}</svg>"#)
}

/// What stands where a logo does that is twice as wide as high.
#[track_caller]
pub fn logo_of(dir: &Dir, file: &str, options: &str) -> Pixels {
    let draw = |file: &str, options: &str| {
        dir.run(&format!("{PAGE} {options} --logo {file} -o page.png")).ok();
        Pixels::png(&dir.read("page.png"))
    };
    dir.write("marker.svg", svg(r##"<rect width="120" height="60" fill="#f0f"/>"##));
    let marked = draw("marker.svg", "");
    let is_marker = |pixel: &image::Rgba<u8>| pixel[0] == 255 && pixel[2] == 255 && pixel[1] < 128;
    let mut places = marked.0.enumerate_pixels().filter(|(.., pixel)| is_marker(pixel));
    let ((left, top, _), (right, bottom, _)) = (places.next().unwrap(), places.last().unwrap());
    draw(file, options).part(left, top, right - left + 1, bottom - top + 1)
}
