//! What `--dry-run` reports of a picture.

use super::terminal;
use crate::encode::Inks;
use crate::error::Result;
use crate::picture::{Picture, closest_in_print};
use crate::words::grouped;

/// The preflight report on the last page, which has the most on it.
pub(super) fn report(picture: &Picture) -> Result<()> {
    let document = &picture.document;
    let scene = document.last();
    let (units, (width, height)) = (scene.units, scene.pixels());
    let size = |width: f64, height: f64| {
        format!("{:.1} x {:.1} mm", units.in_mm(width), units.in_mm(height))
    };
    let mut page = size(scene.width, scene.height);
    if let Some(boxes) = scene.boxes.filter(|boxes| boxes.trim.x0 > 0.0) {
        page = format!("{}, trimmed from {page}", size(boxes.trim.width(), boxes.trim.height()));
    }
    let board = scene.boards().next();
    let closest = picture.findings.closest_colors();
    let lines = [
        ("page", Some(page)),
        ("pages", (document.pages.len() > 1).then(|| document.pages.len().to_string())),
        ("image", picture.findings.image_in_words()),
        ("pixels", Some(format!("{} x {} at {} dpi", grouped(width), grouped(height), units.dpi))),
        (
            "cell",
            board.map(|board| format!("{:.3} mm, {:.2} px", units.in_mm(board.cell), board.cell)),
        ),
        (
            "thinnest line",
            Some(scene.thinnest_line().map_or("none".to_owned(), |width| {
                format!("{:.2} pt, {width:.2} px", units.in_points(width))
            })),
        ),
        ("closest colors", closest.map(|pair| pair.to_string())),
    ];
    terminal::print(|out| {
        lines
            .iter()
            .chain(&print_lines(picture))
            .filter_map(|(name, value)| Some((name, value.as_ref()?)))
            .try_for_each(|(name, value)| Ok(writeln!(out, "{:<16}{value}", format!("{name}:"))?))
    })
}

/// What a press or an office printer makes of the picture.
fn print_lines(picture: &Picture) -> [(&'static str, Option<String>); 6] {
    let document = &picture.document;
    let job = document.encoding.press_job.as_deref();
    let survey = job.and_then(|_| Inks::of(document).survey(&document.pages));
    let sheets = document.sheets.first().map(|map| {
        let [width, height] =
            [map.scene.width, map.scene.height].map(|side| map.scene.units.in_mm(side));
        format!("{} of {width:.0} x {height:.0} mm, and a map", document.sheets.len() - 1)
    });
    let shift = survey.as_ref().and_then(|survey| survey.largest_shift);
    [
        ("in print", closest_in_print(picture).map(|pair| pair.to_string())),
        ("press", job.map(|job| job.press.name.clone())),
        (
            "greatest ink",
            survey.map(|survey| format!("{:.0}%, for {}", survey.heaviest.1, survey.heaviest.0)),
        ),
        (
            "largest shift",
            shift.map(|pair| {
                format!(
                    "{} prints as {} (CIEDE2000 {:.1})",
                    pair.colors[0], pair.colors[1], pair.distance
                )
            }),
        ),
        (
            "PDF/X date",
            job.map(|job| format!("{}, from SOURCE_DATE_EPOCH or else fixed", job.date)),
        ),
        ("sheets", sheets),
    ]
}
