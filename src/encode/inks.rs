//! What a file has in place of the scene's sRGB: the same, one gray, or the inks of a press.

use foldhash::HashSet;

use super::Document;
use crate::coloring::{Cmyk, Color, Pair, Press, Role, Vision};
use crate::options::Encoding;
use crate::scene::{Bitmap, Item, Scene};

#[derive(Clone, Copy)]
pub(crate) enum Inks<'a> {
    Rgb,
    Gray,
    Press(&'a Press),
    /// A press that gets only neutral colors, and prints them with its black ink.
    Black(&'a Press),
}

/// One color in those inks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tint {
    Rgb([u8; 3]),
    Gray([u8; 1]),
    Cmyk(Cmyk),
}

impl Tint {
    pub(super) fn parts(&self) -> &[u8] {
        match self {
            Self::Rgb(parts) => parts,
            Self::Gray(parts) => parts,
            Self::Cmyk(parts) => parts,
        }
    }

    /// From 0 to 1. Four decimals are the fewest that every viewer turns back into the same byte.
    pub(super) fn shares(&self) -> impl Iterator<Item = f32> + '_ {
        self.parts().iter().map(|&part| (f32::from(part) / 255.0 * 1e4).ceil() / 1e4)
    }
}

/// What a press makes of a picture's colors.
pub(crate) struct InkSurvey {
    /// The color that takes the most ink, and the sum of its inks in percent.
    pub heaviest: (Color, f32),
    /// The color of an area that changes most, and its look in print.
    pub largest_shift: Option<Pair>,
}

impl<'a> Inks<'a> {
    /// A picture whose colors are all neutral gets no colored ink, which journals charge for.
    pub(crate) fn of(document: &'a Document) -> Self {
        Self::of_pages(&document.pages, &document.encoding)
    }

    pub(super) fn of_pages(pages: &[Scene], encoding: &'a Encoding) -> Self {
        let has_own_inks = |item: &Item| matches!(item, Item::Bitmap(Bitmap { inks: Some(_), .. }));
        let is_neutral = encoding.gray
            || (pages.iter().flat_map(Scene::colors).all(|(color, _)| color.is_neutral())
                && !pages.iter().flat_map(|page| &page.items).any(has_own_inks));
        match (encoding.press(), is_neutral) {
            (None, false) => Self::Rgb,
            (None, true) => Self::Gray,
            (Some(press), false) => Self::Press(press),
            (Some(press), true) => Self::Black(press),
        }
    }

    pub(super) fn tint(self, color: Color, role: Role) -> Tint {
        match self {
            Self::Rgb => Tint::Rgb(color.to_rgb()),
            Self::Gray => Tint::Gray([color.to_rgb()[0]]),
            Self::Press(press) => Tint::Cmyk(press.inks(color, role)),
            Self::Black(press) => Tint::Cmyk(press.black_ink(color, role)),
        }
    }

    /// The number of parts in a [`Tint`].
    pub(super) fn count(self) -> usize {
        self.tint(Color::WHITE, Role::Area).parts().len()
    }

    /// The samples of opaque pixels, one after the other.
    pub(super) fn samples(self, pixels: impl Iterator<Item = [u8; 3]>) -> Vec<u8> {
        let (mut samples, mut last) = (Vec::new(), None);
        for pixel @ [red, green, blue] in pixels {
            // A logo has long runs of one color.
            last = last.filter(|&(known, _)| known == pixel);
            let (_, tint) = last.get_or_insert_with(|| {
                (pixel, self.tint(Color::rgb(red, green, blue), Role::Area))
            });
            samples.extend_from_slice(tint.parts());
        }
        samples
    }

    /// How `color` looks once it is printed.
    pub(crate) fn look_of(self, color: Color, role: Role) -> Color {
        match (self, self.tint(color, role)) {
            (Self::Press(press) | Self::Black(press), Tint::Cmyk(inks)) => press.look_of(inks),
            _ => color,
        }
    }

    /// `None` without a press.
    pub(crate) fn survey(self, pages: &[Scene]) -> Option<InkSurvey> {
        if !matches!(self, Self::Press(_) | Self::Black(_)) {
            return None;
        }
        let colors: HashSet<(Color, Role)> = pages.iter().flat_map(Scene::colors).collect();
        let mut colors: Vec<(Color, Role)> = colors.into_iter().collect();
        // Ties must fall the same way in every run.
        colors.sort_unstable_by_key(|(color, _)| color.to_rgb());
        let total = |&(color, role): &(Color, Role)| {
            (color, 100.0 * self.tint(color, role).shares().sum::<f32>())
        };
        let shift = |&(color, role): &(Color, Role)| {
            let look = self.look_of(color, role);
            Pair { colors: [color, look], distance: Vision::Normal.distance(color, look) }
        };
        let areas = colors.iter().filter(|(_, role)| *role == Role::Area);
        Some(InkSurvey {
            heaviest: colors.iter().map(total).max_by(|a, b| a.1.total_cmp(&b.1))?,
            largest_shift: areas.map(shift).max_by(|a, b| a.distance.total_cmp(&b.distance)),
        })
    }
}
