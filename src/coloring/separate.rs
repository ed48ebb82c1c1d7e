//! Moves derived colors, as little as it can, until those that may be neighbors look different.

use std::sync::LazyLock;

use palette::color_difference::Ciede2000;
use palette::{Lab, Oklab};

use super::{Color, Medium};

/// CIEDE2000 divides a difference in L* by at most this, so colors that differ by more in L* are
/// far enough apart without the whole formula.
const LIGHTNESS_DIVISOR: f32 = 1.75;
/// Moves are multiples of this in Oklab, about half of what the eye notices.
const STEP: f32 = 0.008;
/// The longest move in lightness, in steps.
const LONGEST_MOVE: i32 = 80;
/// Moves of up to this many steps in lightness may also change the hue, by up to `HUE_MOVE`.
const SHORT_MOVE: i32 = 4;
const HUE_MOVE: i32 = 3;

/// Where room is short, what a color wants beyond this distance is the first to be given up.
const AMPLE_DISTANCE: f32 = 7.0;

/// Sorting them takes longer than placing a small palette.
static COLOR_MOVES: LazyLock<Vec<Oklab>> = LazyLock::new(|| moves(false));
static GRAY_MOVES: LazyLock<Vec<Oklab>> = LazyLock::new(|| moves(true));

/// A color that a scheme would like, and its group. Colors of one group are never neighbors.
pub(super) struct TargetColor {
    pub color: Oklab,
    pub group: usize,
}

impl TargetColor {
    /// Any two of these may be neighbors.
    pub(super) fn each(colors: &[Color]) -> Vec<Self> {
        let target = |(group, color): (usize, &Color)| Self { color: color.oklab(), group };
        colors.iter().enumerate().map(target).collect()
    }
}

/// A color that stays as it is, and that others keep away from.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub color: Color,
    pub distance: f32,
    /// Targets of this group never lie beside it, and nor do those before `first_target`.
    pub group: Option<usize>,
    pub first_target: usize,
}

impl Obstacle {
    pub(super) fn new(color: Color, distance: f32) -> Self {
        Self { color, distance, group: None, first_target: 0 }
    }
}

/// Where colors may go.
pub(super) struct Room<'a> {
    /// Distances are measured there.
    pub medium: &'a Medium,
    /// Colors move only in lightness.
    pub is_gray: bool,
    pub obstacles: Vec<Obstacle>,
}

impl Room<'_> {
    /// The targets as colors, with those of different groups `distance` apart in CIEDE2000.
    ///
    /// Colors are placed in order. One that is too near an earlier color or an obstacle moves to the
    /// nearest spot that is free, which may be an earlier color of its own group.
    pub(super) fn separate(&self, targets: &[TargetColor], distance: f32) -> Vec<Color> {
        let moves = if self.is_gray { &*GRAY_MOVES } else { &*COLOR_MOVES };
        let look = |color: Color| self.medium.look(color).lab();
        let mut taken: Vec<(Obstacle, Lab)> =
            self.obstacles.iter().map(|&obstacle| (obstacle, look(obstacle.color))).collect();
        for (index, &TargetColor { color: target, group }) in targets.iter().enumerate() {
            // For each color that is too near, the share of its distance that it is left with.
            let freedom = |color: Color| {
                let lab = look(color);
                let crowding = taken.iter().filter(move |(other, at)| {
                    other.group != Some(group)
                        && index >= other.first_target
                        && is_within(*at, lab, other.distance)
                });
                crowding
                    .map(move |(other, at)| at.difference(lab) / other.distance.min(AMPLE_DISTANCE))
            };
            let is_free = |&color: &Color| freedom(color).next().is_none();
            let shift = |color: &Color| {
                let step = color.oklab() - target;
                step.l * step.l + step.a * step.a + step.b * step.b
            };
            let spots = || moves.iter().map(|&step| Color::from_oklab(target + step));
            let placed = taken[self.obstacles.len()..].iter().map(|(other, _)| other);
            let same_group =
                placed.filter(|other| other.group == Some(group)).map(|other| other.color);
            let mut near: Vec<Color> =
                spots().find(is_free).into_iter().chain(same_group).collect();
            near.sort_by(|a, b| shift(a).total_cmp(&shift(b)));
            // With nothing free, the least crowded spot must do.
            let color = near.into_iter().find(is_free).unwrap_or_else(|| {
                let rated = spots().map(|color| (freedom(color).fold(f32::MAX, f32::min), color));
                rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Color::BLACK, |(_, color)| color)
            });
            taken.push((
                Obstacle { group: Some(group), ..Obstacle::new(color, distance) },
                look(color),
            ));
        }
        taken[self.obstacles.len()..].iter().map(|(placed, _)| placed.color).collect()
    }
}

/// Whether two colors are less than `distance` apart in CIEDE2000.
pub(super) fn is_within(a: Lab, b: Lab, distance: f32) -> bool {
    (a.l - b.l).abs() <= LIGHTNESS_DIVISOR * distance && a.difference(b) < distance
}

/// Steps in Oklab, the shortest first, beginning with none.
fn moves(gray: bool) -> Vec<Oklab> {
    let sideways = if gray { 0 } else { HUE_MOVE };
    let mut steps = Vec::new();
    for l in -LONGEST_MOVE..=LONGEST_MOVE {
        // Long moves are needed only where the palette is short of room, and go by lightness.
        let reach = if l.abs() <= SHORT_MOVE { sideways } else { 0 };
        for a in -reach..=reach {
            steps.extend((-reach..=reach).map(|b| (l, a, b)));
        }
    }
    steps.sort_by_key(|&(l, a, b)| l * l + 2 * (a * a + b * b));
    steps
        .into_iter()
        .map(|(l, a, b)| Oklab::new(l as f32 * STEP, a as f32 * STEP, b as f32 * STEP))
        .collect()
}
