//! Finds out whether part of a logo would vanish on the page, and puts a plate under one that would.

use std::sync::Arc;

use image::{Rgba, RgbaImage, imageops};
use kurbo::{Affine, Point, Shape as _, Size};

use super::logo::Art;
use crate::coloring::{Color, Vision};
use crate::scene::{CURVE_TOLERANCE, Shape};

/// A logo is judged at this many pixels along its longer side.
pub(super) const SKETCH_SIDE: u32 = 200;
/// From this alpha on, a pixel is part of the logo.
const LEAST_ALPHA: u8 = 64;
/// In CIEDE2000, a color this near to the page's is lost on it. On a dark page so is one under this
/// WCAG contrast, whatever its hue: navy on black.
const LEAST_DISTANCE: f32 = 12.0;
const LEAST_CONTRAST_ON_DARK: f32 = 2.2;
/// An area of such colors is a ground or an outline, and no loss, if this share of its edge lies
/// along colors that show.
const EDGE_OF_A_GROUND: f64 = 0.2;
/// The share of a logo that may be lost, as a shadow or a highlight is.
const TOLERATED_LOSS: f64 = 0.02;
/// The gray is for a logo that has both black and white.
const PLATES: [Color; 3] = [Color::WHITE, Color::hex(0x202020), Color::hex(0x909090)];
/// As shares of the logo's shorter side.
const PADDING: f64 = 0.18;
const CORNER: f64 = 0.12;

/// The color of the plate, if the logo in `sketch` needs one. What lies behind a transparent page is not known.
pub(super) fn needed(sketch: &RgbaImage, background: Color) -> Option<Color> {
    let on_page = lost_share(sketch, background);
    if background.is_transparent() || on_page <= TOLERATED_LOSS {
        return None;
    }
    let losses = PLATES.map(|plate| (lost_share(sketch, plate).max(TOLERATED_LOSS), plate));
    let (loss, plate) = losses.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    (loss < on_page).then_some(plate)
}

/// The share of `sketch` that differs from `ground`. Black on white counts fully, and paler ink for less.
pub(super) fn shown_share(sketch: &RgbaImage, ground: Color) -> f64 {
    /// From this difference of an sRGB component on, ink is as strong as it gets.
    const FULL_STRENGTH: u8 = 160;
    let strength = |Rgba(pixel): &Rgba<u8>| {
        let differences =
            pixel.iter().zip(ground.to_rgb()).map(|(own, ground)| own.abs_diff(ground));
        let difference = differences.fold(0, u8::max).min(FULL_STRENGTH);
        f64::from(pixel[3]) / 255.0 * f64::from(difference) / f64::from(FULL_STRENGTH)
    };
    sketch.pixels().map(strength).sum::<f64>() / sketch.pixels().len().max(1) as f64
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sight {
    Clear,
    Shows,
    Faint,
    /// It is faint, and its area has been measured.
    Counted,
}

/// The share of the logo that cannot be made out on `ground`.
fn lost_share(sketch: &RgbaImage, ground: Color) -> f64 {
    let is_dark = ground.is_dark();
    let mut known = foldhash::HashMap::default();
    let mut sight = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| {
        let color = Color::rgb(red, green, blue);
        let is_faint = || {
            Vision::Normal.distance(color, ground) < LEAST_DISTANCE
                || (is_dark && color.contrast_on(ground) < LEAST_CONTRAST_ON_DARK)
        };
        match alpha {
            ..LEAST_ALPHA => Sight::Clear,
            _ if *known.entry(color).or_insert_with(is_faint) => Sight::Faint,
            _ => Sight::Shows,
        }
    };
    let mut sights: Vec<Sight> = sketch.pixels().map(&mut sight).collect();
    let drawn = sights.iter().filter(|&&sight| sight != Sight::Clear).count();
    let lost: usize =
        (0..sights.len()).map(|start| lost_area(&mut sights, start, sketch.width() as usize)).sum();
    lost as f64 / drawn.max(1) as f64
}

/// The pixels of the faint area that has `start`, if that is new and lost.
fn lost_area(sights: &mut [Sight], start: usize, width: usize) -> usize {
    if sights[start] != Sight::Faint {
        return 0;
    }
    sights[start] = Sight::Counted;
    let (mut pending, mut area, mut along_clear, mut along_shown) = (vec![start], 0, 0.0, 0.0);
    while let Some(at) = pending.pop() {
        area += 1;
        let beside = [
            (at % width > 0).then(|| at - 1),
            (at % width + 1 < width).then_some(at + 1),
            at.checked_sub(width),
            Some(at + width).filter(|&below| below < sights.len()),
        ];
        for other in beside.into_iter().flatten() {
            match sights[other] {
                Sight::Clear => along_clear += 1.0,
                Sight::Shows => along_shown += 1.0,
                Sight::Faint => {
                    sights[other] = Sight::Counted;
                    pending.push(other);
                }
                Sight::Counted => {}
            }
        }
    }
    if along_shown > EDGE_OF_A_GROUND * (along_shown + along_clear) { 0 } else { area }
}

/// The logo on a plate of `color`, and the size of that.
pub(super) fn put_under(art: Art, size: Size, color: Color) -> (Size, Art) {
    let measures = |size: Size| {
        let padding = PADDING * size.min_side();
        (padding, size + Size::new(2.0 * padding, 2.0 * padding), CORNER * size.min_side())
    };
    match art {
        Art::Shapes(mut shapes) => {
            let (padding, plate, radius) = measures(size);
            shapes
                .iter_mut()
                .for_each(|shape| shape.path.apply_affine(Affine::translate((padding, padding))));
            let outline = plate.to_rounded_rect(radius).to_path(CURVE_TOLERANCE * radius / 100.0);
            shapes.insert(0, Shape::filled("logo", outline, color));
            (plate, Art::Shapes(shapes))
        }
        // EPS has no transparency, so the plate is part of the pixels.
        Art::Pixels(pixels, _) => {
            let (padding, plate, radius) =
                measures(Size::new(pixels.width().into(), pixels.height().into()));
            let (plate, [red, green, blue]) = (plate.round(), color.to_rgb());
            let core = plate.to_rect().inset(-radius);
            let mut whole = RgbaImage::from_fn(plate.width as u32, plate.height as u32, |x, y| {
                let middle = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                let nearest =
                    Point::new(middle.x.clamp(core.x0, core.x1), middle.y.clamp(core.y0, core.y1));
                Rgba([red, green, blue, (255.0 * (radius + 0.5 - middle.distance(nearest))) as u8])
            });
            imageops::overlay(&mut whole, &*pixels, padding.round() as i64, padding.round() as i64);
            (plate, Art::Pixels(Arc::new(whole), None))
        }
    }
}
