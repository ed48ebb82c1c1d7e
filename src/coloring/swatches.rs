//! Derives a scheme's colors from a palette. A painter's result is an index into them.

use palette::Oklab;

use super::ramp::Ramp;
use super::separate::{Wish, separate};
use super::{Color, HARD_TO_TELL, Pair, Palette, Scheme, Touch, Vision};
use crate::error::{Error, Result};

/// The least CIEDE2000 between derived colors that may be neighbors.
const APART: f32 = 4.2;

/// What a painter needs of the palette.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Demand {
    pub(super) scheme: Scheme,
    pub(super) touch: Touch,
    pub(super) classes: usize,
    /// How many values the scheme's field takes, such as levels or steps of a ramp.
    pub(super) fields: usize,
}

impl Demand {
    /// The number of colors that `shuffle` deals from.
    pub(super) fn shuffled(self, palette: &Palette) -> usize {
        palette.colors().len().max(self.scheme.need(self.touch, self.classes).0)
    }
}

/// The colors of the pieces.
#[derive(Debug)]
pub(crate) struct Swatches {
    pub colors: Vec<Color>,
    /// Colors of one group are never neighbors.
    groups: Vec<usize>,
    gray: bool,
    /// The first of the colors that lie around the defect.
    first_near_defect: usize,
    pub warning: Option<String>,
}

impl Swatches {
    pub(crate) fn new(palette: &Palette, demand: Demand) -> Result<Self> {
        let Demand { scheme, touch, classes, fields } = demand;
        let (needed, reason) = scheme.need(touch, classes);
        let (is_users, given) = (palette.credit().is_none(), palette.colors().len());
        if is_users && given < needed {
            return Err(Error::invalid(format!(
                "the palette has {}, and --scheme {scheme} with --touch {touch} needs {needed} ({reason}); add colors, or name a built-in palette",
                crate::words::counted(given as u64, "distinct color")
            )));
        }
        let ramp = || Ramp::new(palette);
        let along = |ramp: Ramp| {
            let position =
                |step: usize| if fields == 1 { 0.6 } else { step as f32 / (fields - 1) as f32 };
            // The far distances cover nearly all of the board, so they get the larger steps.
            let bent = |at: f32| {
                if scheme == Scheme::Distance { 1.0 - 0.9 * (1.0 - at).powf(1.7) } else { at }
            };
            (0..fields).map(|step| ramp.at(bent(position(step)))).collect::<Vec<_>>()
        };
        let chosen = match scheme {
            Scheme::Plain if is_users => palette.pick(classes),
            Scheme::Plain => by_class(palette.pick(classes)),
            Scheme::Shuffle => palette.at_least(demand.shuffled(palette)),
            Scheme::Orientation => palette.pick(4),
            Scheme::Supertile => supertile_hues(palette),
            Scheme::Level | Scheme::Distance | Scheme::Nested => palette.stops(),
        };
        let hues = || chosen.iter().map(|color| color.oklab()).collect::<Vec<_>>();
        // In gray, the field and the class share one axis, so the classes must take less of it.
        let gray = palette.is_gray();
        let room = if gray { 1.7 / classes as f32 } else { 1.0 };
        let wishes = match scheme {
            Scheme::Plain | Scheme::Shuffle => None,
            Scheme::Level => {
                Some(level_wishes(&ramp(), classes - 1, fields, palette.background().is_some()))
            }
            Scheme::Orientation | Scheme::Supertile => Some(shade_wishes(&hues(), classes, room)),
            Scheme::Distance | Scheme::Nested => Some(shade_wishes(&along(ramp()), classes, room)),
        };
        let (colors, groups) = match wishes {
            Some(wishes) => (
                separate(&wishes, APART * room, gray),
                wishes.iter().map(|wish| wish.group).collect(),
            ),
            None => (chosen.clone(), (0..chosen.len()).collect()),
        };
        // The stops of a ramp may lie close, as long as its ends do not.
        let is_ramp = matches!(scheme, Scheme::Level | Scheme::Distance | Scheme::Nested);
        let flat =
            || chosen.iter().all(|&color| Vision::Normal.distance(color, chosen[0]) < HARD_TO_TELL);
        let warning = (is_users && (!is_ramp || flat()))
            .then(|| Vision::Normal.closest(&chosen))
            .flatten()
            .filter(|pair| pair.distance < HARD_TO_TELL)
            .map(|pair| {
                format!("{pair} are hard to tell apart; make one of them lighter or darker")
            });
        let first_near_defect = if matches!(scheme, Scheme::Distance | Scheme::Nested) {
            colors.len() * 2 / 3
        } else {
            0
        };
        Ok(Self { colors, groups, gray, first_near_defect, warning })
    }

    /// The closest two colors that may be neighbors.
    pub(crate) fn closest(&self) -> Option<Pair> {
        Vision::Normal.closest_where(&self.colors, |a, b| self.groups[a] != self.groups[b])
    }

    /// The color around the defect that is closest to `color`.
    pub(crate) fn closest_to(&self, color: Color) -> Pair {
        let near = self
            .colors
            .iter()
            .enumerate()
            .filter(|&(index, &other)| index >= self.first_near_defect || other == color);
        let pairs = near.map(|(_, &other)| Pair {
            colors: [color, other],
            distance: Vision::Normal.distance(color, other),
        });
        pairs.min_by(|a, b| a.distance.total_cmp(&b.distance)).expect("every scheme has colors")
    }

    /// The colors washed out toward `paper`, with neighbors still distinct.
    pub(crate) fn faded(&self, paper: Color) -> Vec<Color> {
        let fade = |(color, &group): (&Color, &usize)| Wish {
            color: color.toward(paper, 0.66).oklab(),
            group,
        };
        separate(
            &self.colors.iter().zip(&self.groups).map(fade).collect::<Vec<_>>(),
            1.0,
            self.gray,
        )
    }
}

/// The darkest color goes to the last class, the larger pieces, which cover the least area.
fn by_class(mut colors: Vec<Color>) -> Vec<Color> {
    colors.sort_by(|a, b| b.lightness().total_cmp(&a.lightness()));
    colors.swap(0, 1);
    colors
}

/// Three colors for the big Ls and one for the square that holds the defect.
fn supertile_hues(palette: &Palette) -> Vec<Color> {
    if palette.credit().is_none() {
        let mut hues = palette.pick(palette.colors().len().min(4));
        hues.resize(4, hues[0].toward(Color::WHITE, 0.8));
        return hues;
    }
    let mut hues = palette.pick(4);
    hues.sort_by(|a, b| a.lightness().total_cmp(&b.lightness()));
    hues.swap(0, 2);
    hues
}

/// One shade of each base for each class, at `base * classes + class`.
fn shade_wishes(bases: &[Oklab], classes: usize, room: f32) -> Vec<Wish> {
    let offsets: Vec<f32> = match classes {
        3 => vec![0.0, -0.06, 0.06],
        // Alternately darker and lighter, so that the rarest classes are the farthest out.
        _ => (0..classes)
            .map(|class| class.div_ceil(2) as f32 * if class % 2 == 1 { -0.055 } else { 0.055 })
            .collect(),
    };
    let offsets: Vec<f32> = offsets.into_iter().map(|offset| offset * room).collect();
    let reach = offsets.iter().fold(0.0f32, |reach, offset| reach.max(offset.abs()));
    let shades = |base: &Oklab| {
        let (base, middle) = (*base, base.l.max(0.2 + reach).min(0.985 - reach));
        offsets
            .iter()
            .enumerate()
            .map(move |(group, offset)| Wish { color: Oklab { l: middle + offset, ..base }, group })
    };
    bases.iter().flat_map(shades).collect()
}

/// Quiet tints for the classes of the smallest pieces, then one color for each larger order.
fn level_wishes(ramp: &Ramp, tints: usize, orders: usize, dark: bool) -> Vec<Wish> {
    let from_quiet = |position: f32| ramp.at(if dark { position } else { 1.0 - position });
    let quiet = from_quiet(0.0);
    let (start, step) =
        if quiet.l < 0.5 { (quiet.l.min(0.3) - 0.06, 0.06) } else { (quiet.l.max(0.965), -0.058) };
    let tint = |group: usize| Wish {
        color: Oklab::new(start + step * group as f32, quiet.a * 0.5, quiet.b * 0.5),
        group,
    };
    // Pieces of order 2 may touch larger ones at a corner; larger ones never touch each other.
    let order = |index: usize| {
        let rise = if orders == 1 { 0.5 } else { index as f32 / (orders - 1) as f32 };
        // Order 2 covers a fifth of the board, so it is the quieter the more orders follow.
        let start = (0.9 / orders as f32).clamp(0.13, 0.26);
        Wish {
            color: from_quiet(start + (1.0 - start) * rise.powf(0.7)),
            group: tints + index.min(1),
        }
    };
    (0..tints).map(tint).chain((0..orders).map(order)).collect()
}
