//! Moves derived colors, as little as it can, until those that may be neighbors look different.

use palette::color_difference::Ciede2000;
use palette::{Lab, Oklab};

use super::Color;

/// A color that a scheme would like, and its group. Colors of one group are never neighbors.
pub(super) struct Wish {
    pub color: Oklab,
    pub group: usize,
}

struct Placed {
    color: Color,
    lab: Lab,
    group: usize,
}

/// The wishes as colors, with those of different groups `distance` apart in CIEDE2000.
///
/// Colors are placed in order. One that is too near an earlier color moves to the nearest spot
/// that is free, which may be an earlier color of its own group.
pub(super) fn separate(wishes: &[Wish], distance: f32, gray: bool) -> Vec<Color> {
    let moves = moves(gray);
    let mut placed: Vec<Placed> = Vec::with_capacity(wishes.len());
    for &Wish { color: wish, group } in wishes {
        let is_free = |color: &Color| {
            let lab = color.lab();
            // CIEDE2000 weighs lightness by no less than 1 / 1.75.
            let is_far = |other: &Placed| {
                (other.lab.l - lab.l).abs() > 1.75 * distance
                    || other.lab.difference(lab) >= distance
            };
            placed.iter().all(|other| other.group == group || is_far(other))
        };
        let shift = |color: &Color| {
            let step = color.oklab() - wish;
            step.l * step.l + step.a * step.a + step.b * step.b
        };
        let moved = moves.iter().map(|&step| Color::from_oklab(wish + step)).find(is_free);
        let fellows = placed.iter().filter(|other| other.group == group).map(|other| other.color);
        let color = moved.into_iter().chain(fellows).min_by(|a, b| shift(a).total_cmp(&shift(b)));
        // With nothing free nearby and no fellow yet, any gray will do that is not taken.
        let color = color
            .or_else(|| {
                (0..=255)
                    .map(|level| Color::rgb(level, level, level))
                    .find(|color| placed.iter().all(|other| other.color != *color))
            })
            .unwrap_or(Color::BLACK);
        placed.push(Placed { color, lab: color.lab(), group });
    }
    placed.into_iter().map(|placed| placed.color).collect()
}

/// Steps in Oklab, the shortest first, beginning with none.
fn moves(gray: bool) -> Vec<Oklab> {
    let sideways = if gray { 0 } else { 3 };
    let mut steps = Vec::new();
    for l in -40..=40i32 {
        // Long moves are needed only where the palette is short of room, and go by lightness.
        let reach = if l.abs() <= 4 { sideways } else { 0 };
        for a in -reach..=reach {
            steps.extend((-reach..=reach).map(|b| (l, a, b)));
        }
    }
    steps.sort_by_key(|&(l, a, b)| l * l + 2 * (a * a + b * b));
    steps
        .into_iter()
        .map(|(l, a, b)| Oklab::new(l as f32 * 0.008, a as f32 * 0.008, b as f32 * 0.008))
        .collect()
}
