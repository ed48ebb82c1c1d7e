//! Finds neighbors that fall together in gray or on a press, and a palette in which they would not.

use super::Picture;
use super::pipeline::Look;
use crate::coloring::{Color, Pair, Palette, Role, Vision};
use crate::encode::Inks;
use crate::warning::{WarningKind, Warnings};

/// Below this CIEDE2000, two printed colors pass for one.
const FALLING_TOGETHER: f32 = 2.0;

/// The closest two neighbors as they are printed, if that is otherwise than on screen.
pub(crate) fn closest_in_print(picture: &Picture) -> Option<Pair> {
    closest(picture, &printer(picture)?).map(|(_, pair)| pair)
}

/// What becomes of a piece's color.
fn printer(picture: &Picture) -> Option<impl Fn(Color) -> Color + '_> {
    let encoding = &picture.document.encoding;
    if !encoding.gray && encoding.press_job.is_none() {
        return None;
    }
    let vision = if encoding.gray { Vision::Gray } else { Vision::Normal };
    let inks = Inks::of(&picture.document);
    Some(move |color| inks.look_of(vision.see(color), Role::Area))
}

fn closest<'a>(
    picture: &'a Picture,
    printed: &impl Fn(Color) -> Color,
) -> Option<(&'a Look, Pair)> {
    let pairs = picture
        .findings
        .looks
        .iter()
        .filter_map(|look| Some((look, look.colors.swatches.closest_as(printed)?)));
    pairs.min_by(|(_, a), (_, b)| a.distance.total_cmp(&b.distance))
}

pub(super) fn warn_of_close_colors(picture: &Picture, warnings: &mut Warnings) {
    let Some(printed) = printer(picture) else { return };
    let Some((look, pair)) =
        closest(picture, &printed).filter(|(_, pair)| pair.distance < FALLING_TOGETHER)
    else {
        return;
    };
    let remedy = match surviving_palette(look, &printed) {
        Some((palette, distance)) => format!("‹+palette={palette}› keeps them {distance:.1} apart"),
        None => "give ‹+scheme=plain›, or part them with ‹+border›".to_owned(),
    };
    let medium = if picture.document.encoding.gray { "in gray" } else { "in print" };
    warnings.add(
        "palette",
        WarningKind::CloseColors,
        format!("neighbors fall together {medium}: {pair}; {remedy}"),
    );
}

/// The built-in palette whose neighbors stay farthest apart. One for the same kind of page, light
/// or dark, comes first, and one with colors before a gray one.
fn surviving_palette(look: &Look, printed: &impl Fn(Color) -> Color) -> Option<(Palette, f32)> {
    let settings = &look.appearance.settings;
    let measured = Palette::builtins().filter_map(|palette| {
        let pair =
            look.colors.swatches_from(palette.clone(), settings).ok()?.closest_as(printed)?;
        (pair.distance >= FALLING_TOGETHER).then_some((palette, pair.distance))
    });
    let is_for_dark_page = settings.coloring.palette.background().is_some();
    let likeness = |palette: &Palette| {
        (palette.background().is_some() == is_for_dark_page, !palette.is_gray())
    };
    measured.max_by(|(a, a_distance), (b, b_distance)| {
        likeness(a).cmp(&likeness(b)).then(a_distance.total_cmp(b_distance))
    })
}
