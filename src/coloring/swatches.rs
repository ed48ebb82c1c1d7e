//! Derives a scheme's colors from a palette. A painter's result is an index into them.

use palette::color_difference::Ciede2000;
use palette::{Lab, Oklab};

use super::recipe::{Recipe, class_spacing};
use super::separate::{TargetColor, is_within, separate};
use super::{Color, ColorSettings, HARD_TO_TELL, Pair, Palette, Scheme, Touch, Vision};
use crate::error::{Error, Result};
use crate::words::counted;

/// The least CIEDE2000 between derived colors that may be neighbors: the 4 that the manual
/// promises, and some to spare.
const NEIGHBOR_DISTANCE: f32 = 4.2;
/// How far faded pieces move toward the page's color.
const FADE: f32 = 0.66;
/// Gray has no hue to tell a faded piece from a bare cell, so faded grays keep to this Oklab
/// lightness, which is below that of a bare board.
const FADED_GRAYS: [f32; 2] = [0.775, 0.845];
/// The least CIEDE2000 between faded neighbors: barely visible, since they are meant to recede.
const FADED_DISTANCE: f32 = 1.0;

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
#[derive(Debug)]
pub(crate) struct Swatches {
    pub colors: Vec<Color>,
    /// Colors of one group are never neighbors.
    groups: Vec<usize>,
    gray: bool,
    /// The first of the colors that lie around the defect.
    first_near_defect: usize,
    /// Two colors of a user's list that are hard to tell apart.
    pub too_close: Option<Pair>,
    /// Some neighbors may have one color, so that a line or a space must part them.
    pub needs_parting: bool,
    is_exact: bool,
}

impl Swatches {
    pub(crate) fn new(settings: &ColorSettings, spec: SwatchSpec) -> Result<Self> {
        let palette = &settings.palette;
        if settings.is_exact {
            return Self::exact(palette, spec);
        }
        let SwatchSpec { scheme, touch, classes, .. } = spec;
        let (needed, reason) = scheme.rule().fewest_colors(touch, classes);
        let given = palette.colors().len();
        if !palette.is_builtin() && given < needed {
            let graded = if spec.is_graded { "on this graded tiling " } else { "" };
            return Err(Error::invalid(format!(
                "the palette has {}, and {graded}‹scheme={scheme}› with ‹touch={touch}› needs {needed} ({reason}); add colors, name a built-in palette, or give ‹+exact-colors=true›",
                counted(given as u64, "distinct color")
            )).about("palette"));
        }
        let recipe = scheme.rule().recipe(palette, spec);
        let too_close = if palette.is_builtin() { None } else { too_close(&recipe) };
        let gray = palette.is_gray();
        let (colors, groups) = match recipe.targets {
            Some(targets) => {
                let distance = NEIGHBOR_DISTANCE * class_spacing(palette, classes);
                (
                    separate(&targets, distance, gray),
                    targets.iter().map(|target| target.group).collect(),
                )
            }
            None => (recipe.sources.clone(), (0..recipe.sources.len()).collect()),
        };
        Ok(Self {
            colors,
            groups,
            gray,
            first_near_defect: recipe.first_near_defect,
            too_close,
            needs_parting: false,
            is_exact: false,
        })
    }

    /// One color for every class.
    pub(crate) fn all(color: Color, spec: SwatchSpec) -> Self {
        Self {
            colors: vec![color; spec.classes],
            groups: vec![0; spec.classes],
            gray: true,
            first_near_defect: 0,
            too_close: None,
            needs_parting: true,
            is_exact: true,
        }
    }

    fn exact(palette: &Palette, spec: SwatchSpec) -> Result<Self> {
        if palette.colors().len() < 2 {
            return Err(Error::invalid(
                "the palette has 1 distinct color, and ‹exact-colors› needs 2 or more; add a color",
            )
            .about("palette"));
        }
        let colors = spec.scheme.rule().exact_colors(palette, spec);
        // Equal colors form a group, since their distance is of no interest.
        let first_equal = |color: &Color| colors.iter().take_while(|&other| other != color).count();
        let groups: Vec<usize> = colors.iter().map(first_equal).collect();
        Ok(Self {
            needs_parting: spec.shares_classes
                || groups.iter().enumerate().any(|(index, &group)| index != group),
            too_close: Vision::Normal
                .closest(palette.colors())
                .filter(|pair| pair.distance < HARD_TO_TELL),
            colors,
            groups,
            gray: palette.is_gray(),
            first_near_defect: 0,
            is_exact: true,
        })
    }

    /// The closest two colors that may be neighbors.
    pub(crate) fn closest(&self) -> Option<Pair> {
        self.closest_as(|color| color)
    }

    /// The same where each color turns into another, as in print. The distance is between those.
    pub(crate) fn closest_as(&self, shown: impl Fn(Color) -> Color) -> Option<Pair> {
        let labs: Vec<Lab> = self.colors.iter().map(|&color| shown(color).lab()).collect();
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

    /// The color around the defect that is most like `color`: one that hides it, or else the closest.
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
        pairs
            .min_by(|a, b| {
                b.hides_a_cell().cmp(&a.hides_a_cell()).then(a.distance.total_cmp(&b.distance))
            })
            .expect("every scheme has colors")
    }

    /// The share of the other colors that are darker than this one.
    fn rank_in_lightness(&self, index: usize) -> f32 {
        let darker =
            self.colors.iter().filter(|other| other.lightness() < self.colors[index].lightness());
        darker.count() as f32 / (self.colors.len() - 1).max(1) as f32
    }

    /// The colors washed out toward `paper`, with neighbors still distinct.
    pub(crate) fn faded(&self, paper: Color) -> Vec<Color> {
        if self.is_exact {
            return self.colors.iter().map(|color| color.toward(paper, FADE)).collect();
        }
        let washed: Vec<Oklab> =
            self.colors.iter().map(|color| color.toward(paper, FADE).oklab()).collect();
        let is_among_bare_tones = self.gray && !paper.is_dark();
        let fade = |(index, &color): (usize, &Oklab)| {
            let [darkest, lightest] = FADED_GRAYS;
            let l = if is_among_bare_tones {
                darkest + (lightest - darkest) * self.rank_in_lightness(index)
            } else {
                color.l
            };
            TargetColor { color: Oklab { l, ..color }, group: self.groups[index] }
        };
        separate(
            &washed.iter().enumerate().map(fade).collect::<Vec<_>>(),
            FADED_DISTANCE,
            self.gray,
        )
    }
}

/// The closest two of the colors that a recipe takes from the palette, if they are hard to tell apart.
fn too_close(recipe: &Recipe) -> Option<Pair> {
    let sources = &recipe.sources;
    let is_far = |&color: &Color| Vision::Normal.distance(color, sources[0]) >= HARD_TO_TELL;
    if recipe.is_ramp && sources.iter().any(is_far) {
        return None;
    }
    Vision::Normal.closest(sources).filter(|pair| pair.distance < HARD_TO_TELL)
}
