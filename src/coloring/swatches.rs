//! Derives a scheme's colors from a palette. A painter's result is an index into them.

use palette::color_difference::Ciede2000;
use palette::{Lab, Oklab};

use super::recipe::Recipe;
use super::separate::{Obstacle, TargetColor, is_within};
use super::{Color, ColorSettings, HARD_TO_TELL, Medium, Pair, Scheme, Touch, Vision};
use crate::error::{Error, Result};
use crate::words::counted;

/// Under this CIEDE2000, a line must part an exact color from its neighbor or from the page.
const PARTED_BY_COLOR: f32 = 6.0;
/// A defect at the edge of a large L may touch a piece of any shade, so all keep this far from it.
const ANY_FROM_DEFECT: f32 = 10.0;
/// How far faded pieces move toward the page's color.
const FADE: f32 = 0.66;
/// Gray has no hue to tell a faded piece from a bare cell, so faded grays keep to this Oklab
/// lightness, which is below that of a bare board.
const FADED_GRAYS: [f32; 2] = [0.775, 0.845];
/// The least CIEDE2000 between faded neighbors: barely visible, since they are meant to recede.
const FADED_DISTANCE: f32 = 1.0;
const FADED_FROM_PAGE: f32 = 3.0;
/// The most pieces of an image that the color of its holes is chosen against.
const MOST_NEAR_DEFECT: usize = 64;

/// Which swatches a coloring needs. With the palette, it decides their colors.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SwatchSpec {
    pub(super) scheme: Scheme,
    pub(super) touch: Touch,
    pub(super) classes: usize,
    /// How many values the scheme's field takes, such as levels or steps of a ramp.
    pub(super) values: usize,
    /// The pieces are of mixed sizes, for which a scheme may have another recipe.
    pub(super) is_graded: bool,
    /// Neighbors may be of one class.
    pub(super) shares_classes: bool,
}

impl SwatchSpec {
    /// One color for each swatch, which depends on its value and not on its class.
    pub(super) fn by_value(self, color_of: impl Fn(usize) -> Color) -> Vec<Color> {
        (0..self.values * self.classes).map(|swatch| color_of(swatch / self.classes)).collect()
    }
}

/// The colors of the pieces.
#[derive(Debug, Clone)]
pub(crate) struct Swatches {
    pub colors: Vec<Color>,
    /// Colors of one group are never neighbors. Those of an image have none, and may be alike.
    groups: Vec<usize>,
    /// The first of the colors that lie around the defect.
    first_near_defect: usize,
    /// Two colors of a user's list that are hard to tell apart.
    pub too_close: Option<Pair>,
    /// Some neighbors may have one color, so that a line or a space must part them.
    pub needs_parting: bool,
    /// A color that had to stay as it is looks like the page, so that a line must go around it.
    pub blends_with_page: bool,
}

impl Swatches {
    /// Those that are free to move keep away from the color of the `defect`, if that is settled.
    pub(crate) fn new(
        settings: &ColorSettings,
        spec: SwatchSpec,
        defect: Option<Color>,
    ) -> Result<Self> {
        if settings.is_exact {
            return Self::exact(settings, spec);
        }
        let SwatchSpec { scheme, touch, classes, .. } = spec;
        let (needed, reason) = scheme.rule().fewest_colors(touch, classes);
        let mut palette = settings.palette.clone();
        let given = palette.colors().len();
        if settings.is_list_typed && given < needed {
            let graded = if spec.is_graded { "on this graded tiling " } else { "" };
            return Err(Error::invalid(format!(
                "the palette has {}, and {graded}‹scheme={scheme}› with ‹touch={touch}› needs {needed} ({reason}); add colors, name a built-in palette, or give ‹+exact-colors=true›",
                counted(given as u64, "distinct color")
            )).about("palette"));
        }
        if !palette.is_builtin() {
            palette = palette.recolored(palette.at_least(needed));
        }
        let recipe = scheme.rule().recipe(&palette, spec);
        let is_shaded = recipe.targets.is_some();
        let closest = settings.keeps_colors.then(|| too_close(&recipe, &settings.medium)).flatten();
        // Only a typed list is left with colors that are too close.
        let stays =
            !is_shaded && settings.keeps_colors && (settings.is_list_typed || closest.is_none());
        let too_close = closest.filter(|_| settings.is_list_typed);
        let Recipe { sources, targets, first_near_defect, .. } = recipe;
        let targets = targets.unwrap_or_else(|| TargetColor::each(&sources));
        let colors = if stays {
            sources
        } else {
            let distance = if is_shaded {
                settings.between_shades(classes)
            } else {
                settings.between_colors(sources.len())
            };
            let near_defect = |color| Obstacle {
                first_target: first_near_defect,
                ..Obstacle::new(color, settings.around_defect())
            };
            let obstacles = defect
                .into_iter()
                .flat_map(|color| [near_defect(color), Obstacle::new(color, ANY_FROM_DEFECT)])
                .chain([settings.page_obstacle(is_shaded)]);
            settings.room(obstacles.collect()).separate(&targets, distance)
        };
        Ok(Self {
            blends_with_page: stays && blends_with_page(&colors, settings),
            colors,
            groups: targets.iter().map(|target| target.group).collect(),
            first_near_defect,
            too_close,
            needs_parting: false,
        })
    }

    /// One color for every class.
    pub(crate) fn all(color: Color, spec: SwatchSpec) -> Self {
        Self {
            colors: vec![color; spec.classes],
            groups: vec![0; spec.classes],
            first_near_defect: 0,
            too_close: None,
            needs_parting: true,
            blends_with_page: false,
        }
    }

    /// The colors that an image gave, of which those `near` lie around the defect.
    pub(super) fn of_image(
        mut colors: Vec<Color>,
        near: &[Color],
        are_inks: bool,
        settings: &ColorSettings,
    ) -> Self {
        let first_near_defect = colors.len();
        for color in near.iter().filter(|color| !color.is_transparent()).take(MOST_NEAR_DEFECT) {
            colors.push(*color);
        }
        let blends_with_page = are_inks && blends_with_page(&colors, settings);
        Self {
            colors,
            groups: Vec::new(),
            first_near_defect,
            too_close: None,
            needs_parting: are_inks,
            blends_with_page,
        }
    }

    pub(crate) fn are_of_image(&self) -> bool {
        self.groups.is_empty()
    }

    fn exact(settings: &ColorSettings, spec: SwatchSpec) -> Result<Self> {
        let ColorSettings { palette, medium, .. } = settings;
        if palette.colors().len() < 2 {
            return Err(Error::invalid(
                "the palette has 1 distinct color, and ‹exact-colors› needs 2 or more; add a color",
            )
            .about("palette"));
        }
        let colors = spec.scheme.rule().exact_colors(palette, spec);
        // Equal colors form a group, since their distance is of no interest.
        let first_equal = |color: &Color| colors.iter().take_while(|&other| other != color).count();
        let is_like_earlier =
            |index: usize| medium.clearance(colors[index], &colors[..index]) < PARTED_BY_COLOR;
        let closest = Vision::Normal.closest(palette.colors()).filter(|_| settings.is_list_typed);
        Ok(Self {
            needs_parting: spec.shares_classes || (1..colors.len()).any(is_like_earlier),
            blends_with_page: blends_with_page(&colors, settings),
            too_close: closest.filter(|pair| pair.distance < HARD_TO_TELL),
            groups: colors.iter().map(first_equal).collect(),
            colors,
            first_near_defect: 0,
        })
    }

    /// The closest two colors that may be neighbors.
    pub(crate) fn closest(&self) -> Option<Pair> {
        self.closest_as(|color| color)
    }

    /// The same where each color turns into another, as in print. The distance is between those.
    pub(crate) fn closest_as(&self, shown: impl Fn(Color) -> Color) -> Option<Pair> {
        let grouped = self.colors.iter().take(self.groups.len());
        let labs: Vec<Lab> = grouped.map(|&color| shown(color).lab()).collect();
        let mut closest: Option<Pair> = None;
        for (first, second) in
            (0..labs.len()).flat_map(|second| (0..second).map(move |first| (first, second)))
        {
            let least = closest.map_or(f32::MAX, |pair| pair.distance);
            if self.groups[first] != self.groups[second]
                && is_within(labs[first], labs[second], least)
            {
                closest = Some(Pair {
                    colors: [self.colors[first], self.colors[second]],
                    distance: labs[first].difference(labs[second]),
                });
            }
        }
        closest
    }

    /// The colors that lie around the defect.
    pub(crate) fn near_defect(&self) -> &[Color] {
        &self.colors[self.first_near_defect..]
    }

    /// The share of the other colors that are darker than this one.
    fn rank_in_lightness(&self, index: usize) -> f32 {
        let darker =
            self.colors.iter().filter(|other| other.lightness() < self.colors[index].lightness());
        darker.count() as f32 / (self.colors.len() - 1).max(1) as f32
    }

    /// The colors washed out toward the page, with neighbors still distinct.
    pub(crate) fn faded(&self, settings: &ColorSettings) -> Vec<Color> {
        let paper = settings.paper;
        if settings.is_exact || self.are_of_image() {
            let fade = |&color: &Color| {
                if color.is_transparent() { color } else { color.toward(paper, FADE) }
            };
            return self.colors.iter().map(fade).collect();
        }
        let washed: Vec<Oklab> =
            self.colors.iter().map(|color| color.toward(paper, FADE).oklab()).collect();
        let is_among_bare_tones = settings.is_gray() && !paper.is_dark();
        let fade = |(index, &color): (usize, &Oklab)| {
            let [darkest, lightest] = FADED_GRAYS;
            let l = if is_among_bare_tones {
                darkest + (lightest - darkest) * self.rank_in_lightness(index)
            } else {
                color.l
            };
            TargetColor { color: Oklab { l, ..color }, group: self.groups[index] }
        };
        // A faded piece may lie beside one that is not.
        let unfaded = self.colors.iter().zip(&self.groups).map(|(&color, &group)| Obstacle {
            group: Some(group),
            ..Obstacle::new(color, FADED_DISTANCE)
        });
        let room = settings.room(unfaded.chain([Obstacle::new(paper, FADED_FROM_PAGE)]).collect());
        room.separate(&washed.iter().enumerate().map(fade).collect::<Vec<_>>(), FADED_DISTANCE)
    }
}

fn blends_with_page(colors: &[Color], settings: &ColorSettings) -> bool {
    settings.medium.clearance(settings.paper, colors) < PARTED_BY_COLOR
}

/// The closest two of the colors that a recipe takes from the palette, if they are hard to tell apart.
fn too_close(recipe: &Recipe, medium: &Medium) -> Option<Pair> {
    // Derived shades are kept apart in any medium.
    let look = |&color: &Color| if recipe.targets.is_some() { color } else { medium.look(color) };
    let sources: Vec<Color> = recipe.sources.iter().map(look).collect();
    let is_far = |&color: &Color| Vision::Normal.distance(color, sources[0]) >= HARD_TO_TELL;
    if recipe.is_ramp && sources.iter().any(is_far) {
        return None;
    }
    Vision::Normal.closest(&sources).filter(|pair| pair.distance < HARD_TO_TELL)
}
