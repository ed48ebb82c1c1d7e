//! Images that stand in for photographs: smooth light, hard edges, and texture at every scale.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

use super::Rng;

/// Smooth noise from -1 to 1, which changes over about one unit.
fn noise(x: f64, y: f64) -> f64 {
    let at = |x: f64, y: f64| {
        let seed = (x as u64).wrapping_mul(0x9e37_79b9) ^ (y as u64).wrapping_mul(0x85eb_ca6b_c2b2);
        Rng::new(seed).below(2001) as f64 / 1000.0 - 1.0
    };
    let (left, top) = (x.floor(), y.floor());
    let along = |y: f64| at(left, y) + (x - left) * (at(left + 1.0, y) - at(left, y));
    along(top) + (y - top) * (along(top + 1.0) - along(top))
}

/// Noise at five scales, each half as large and 0.7 times as strong as the last.
fn texture(x: f64, y: f64) -> f64 {
    (0..5).map(|step| noise(x * 2f64.powi(step), y * 2f64.powi(step)) * 0.7f64.powi(step)).sum()
}

/// Each part of `color` times `light`.
fn lit(color: [f64; 3], light: f64) -> Rgb<u8> {
    Rgb(color.map(|part| (part * light) as u8))
}

/// Hills under a sky with clouds and a sun.
pub fn landscape(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let (x, y) = (f64::from(x) / f64::from(width), f64::from(y) / f64::from(height));
        let ridge = |row: f64| 0.45 + 0.2 * row + 0.06 * texture(4.0 * x, 9.0 * row);
        if y > ridge(1.0) {
            lit([70.0, 110.0, 40.0], 1.0 + 0.3 * texture(24.0 * x, 30.0 * y))
        } else if y > ridge(0.0) {
            lit([95.0, 90.0, 120.0], 1.0 + 0.15 * texture(12.0 * x, 8.0 * y))
        } else if (x - 0.7).hypot(y - 0.2) < 0.07 {
            Rgb([255, 240, 190])
        } else {
            let cloud = (texture(3.0 * x, 8.0 * y) - 0.2).max(0.0) * 110.0;
            lit([90.0 + 200.0 * y + cloud, 140.0 + 110.0 * y + cloud, 220.0 + cloud / 3.0], 1.0)
        }
    })
}

/// Shaded balls on a grained table.
pub fn still_life(width: u32, height: u32) -> RgbImage {
    const BALLS: [([f64; 3], [f64; 3]); 3] = [
        ([0.62, 0.66, 0.17], [225.0, 190.0, 50.0]),
        ([0.33, 0.5, 0.24], [200.0, 45.0, 35.0]),
        ([0.74, 0.28, 0.13], [60.0, 130.0, 190.0]),
    ];
    RgbImage::from_fn(width, height, |x, y| {
        let (x, y) = (f64::from(x) / f64::from(width), f64::from(y) / f64::from(height));
        match BALLS
            .iter()
            .find(|([across, down, radius], _)| (x - across).hypot(y - down) < *radius)
        {
            Some(&([across, down, radius], color)) => {
                let from_light = ((x - across) / radius + 0.4).hypot((y - down) / radius + 0.4);
                lit(color, 1.2 - 0.55 * from_light + 0.06 * texture(30.0 * x, 30.0 * y))
            }
            None => lit([150.0, 105.0, 70.0], 1.1 - 0.5 * y + 0.2 * texture(3.0 * x, 26.0 * y)),
        }
    })
}

/// As PNG or JPEG.
pub fn encoded(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}
