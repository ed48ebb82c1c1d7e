//! A built-in palette or a user's list, and the choice of colors from it by measurement.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use palette::color_difference::Ciede2000;

use super::palettes::{BUILTINS, Builtin};
use super::{Color, Vision, palette_file, palette_text};
use crate::error::{Error, Result};
use crate::note::{Note, inferred};
use crate::world::World;
use crate::{limits, words};

/// The Oklab lightnesses at which shades are tried when a palette has too few colors.
const SHADE_LIGHTNESSES: [f32; 12] =
    [0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95];
/// When colors are picked, a difference in L* counts this much beside CIEDE2000, until it is ample.
const GRAY_WEIGHT: f32 = 0.7;
const AMPLE_GRAY_DISTANCE: f32 = 20.0;
/// Any piece may lie beside the defect, which is nearly black. So a pair scores at most this many
/// times the difference in L* between its darker color and the defect.
const DEFECT_WEIGHT: f32 = 1.5;

/// The colors that a scheme draws from: a built-in set, or your own list.
///
/// It parses from a name such as `okabe-ito`, from colors with commas between them, or from hex
/// colors joined by hyphens, alone or at the end of an address.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Palette {
    builtin: Option<&'static Builtin>,
    colors: Vec<Color>,
    /// The stops of its ramp, as indexes into `colors`.
    ramp: Vec<usize>,
    is_on_dark_page: bool,
    /// Within options, the file that has yet to give the colors.
    pub(crate) file: Option<PathBuf>,
}

impl Palette {
    /// Your own list of 1 to 32 opaque colors. Repeats count once.
    pub fn from_colors(colors: impl IntoIterator<Item = Color>) -> Result<Self> {
        let mut distinct = Vec::new();
        for color in colors {
            if color.is_transparent() {
                return Err(Error::invalid(
                    "pieces cannot be transparent; only the background can",
                ));
            }
            if !distinct.contains(&color) {
                distinct.push(color);
            }
            if distinct.len() > limits::PALETTE_COLORS {
                return Err(Error::limit(format!(
                    "a palette may have {} colors; leave some out",
                    limits::PALETTE_COLORS
                )));
            }
        }
        if distinct.is_empty() {
            return Err(Error::invalid(
                "the palette is empty; give a name from `triomino palettes`, or a list of colors",
            ));
        }
        let ramp = (0..distinct.len()).collect();
        Ok(Self { builtin: None, colors: distinct, ramp, is_on_dark_page: false, file: None })
    }

    /// It stands for the colors in a file, until it is [read](Self::read).
    pub(crate) fn in_file(path: PathBuf) -> Self {
        Self { file: Some(path), ..Self::of(&BUILTINS[0]) }
    }

    /// Takes the colors of its file, if it has one, and says what was skipped there.
    pub(crate) fn read(&mut self, world: &dyn World) -> Result<Vec<Note>> {
        let Some(path) = self.file.take() else { return Ok(Vec::new()) };
        let naming_file = |error: Error| error.reading(path.display());
        let (colors, note) = palette_file::read(&world.read_text(&path)?).map_err(naming_file)?;
        *self = Self::from_colors(colors).map_err(naming_file)?;
        Ok(inferred(Vec::from_iter(note)))
    }

    /// All built-in palettes.
    pub fn builtins() -> impl Iterator<Item = Self> {
        BUILTINS.iter().map(Self::of)
    }

    fn of(builtin: &'static Builtin) -> Self {
        Self {
            builtin: Some(builtin),
            colors: builtin.colors.iter().copied().map(Color::hex).collect(),
            ramp: builtin.ramp.to_vec(),
            is_on_dark_page: builtin.background.is_some(),
            file: None,
        }
    }

    pub(super) fn builtin(name: &str) -> Self {
        Self::of(
            BUILTINS
                .iter()
                .find(|builtin| builtin.name == name)
                .expect("schemes name built-in palettes"),
        )
    }

    /// The name of a built-in palette; `None` for your own list.
    pub fn name(&self) -> Option<&'static str> {
        self.builtin.map(|builtin| builtin.name)
    }

    /// Its colors.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    pub(crate) fn is_builtin(&self) -> bool {
        self.builtin.is_some()
    }

    /// Who made a built-in palette; `None` for a user's list.
    pub fn credit(&self) -> Option<&'static str> {
        self.builtin.map(|builtin| builtin.credit)
    }

    /// The dark page that this palette was made for, if any.
    pub fn background(&self) -> Option<Color> {
        self.builtin?.background.map(Color::hex)
    }

    pub(crate) fn is_gray(&self) -> bool {
        self.colors.iter().all(|color| color.is_neutral())
    }

    /// The stops of the ramp: a user's list as it was typed.
    pub(crate) fn stops(&self) -> Vec<Color> {
        self.ramp.iter().map(|&index| self.colors[index]).collect()
    }

    pub(super) fn is_on_dark_page(&self) -> bool {
        self.is_on_dark_page
    }

    pub(super) fn on_page(self, paper: Color) -> Self {
        Self { is_on_dark_page: paper.is_dark(), ..self }
    }

    /// With `colors` in the place of its own. Any further ones lengthen the ramp.
    pub(super) fn recolored(&self, colors: Vec<Color>) -> Self {
        let ramp = self.ramp.iter().copied().chain(self.colors.len()..colors.len()).collect();
        Self { colors, ramp, file: None, ..*self }
    }

    /// With only the colors that it should `keep`, if that leaves a ramp.
    pub(super) fn retaining(&self, keep: impl Fn(Color) -> bool) -> Self {
        let colors: Vec<Color> = self.colors.iter().copied().filter(|&color| keep(color)).collect();
        let place = |stop: &Color| colors.iter().position(|color| color == stop);
        let ramp: Vec<usize> = self.stops().iter().filter_map(place).collect();
        if ramp.len() < 2 { self.clone() } else { Self { colors, ramp, file: None, ..*self } }
    }

    /// The colors, with shades of them added until there are `count`.
    pub(super) fn at_least(&self, count: usize) -> Vec<Color> {
        let mut colors = self.colors.clone();
        while colors.len() < count {
            let shades = self.colors.iter().flat_map(|color| {
                SHADE_LIGHTNESSES.map(|l| Color::from_oklab(palette::Oklab { l, ..color.oklab() }))
            });
            colors.extend(farthest(shades, &colors));
        }
        colors
    }

    /// `chosen`, with the palette's most different colors added until there are `count`.
    pub(super) fn extended(&self, mut chosen: Vec<Color>, count: usize) -> Vec<Color> {
        while chosen.len() < count {
            chosen.extend(farthest(self.at_least(count).into_iter(), &chosen));
        }
        chosen
    }

    /// The `count` colors, in the palette's order, whose closest pair is farthest apart for all
    /// kinds of vision and in gray.
    pub(crate) fn pick(&self, count: usize) -> Vec<Color> {
        let colors = self.at_least(count);
        // Each color as each kind of vision sees it, and its lightness.
        let look = |color: &Color| {
            (Vision::WITH_HUE.map(|vision| vision.see(*color).lab()), color.lab().l)
        };
        let (looks, ink): (Vec<_>, f32) = (colors.iter().map(look).collect(), Color::INK.lab().l);
        let score = |first: usize, second: usize| {
            let ((a, a_gray), (b, b_gray)) = (looks[first], looks[second]);
            let hue = a.into_iter().zip(b).map(|(a, b)| a.difference(b)).fold(f32::MAX, f32::min);
            let above_ink = (a_gray - ink).abs().min((b_gray - ink).abs());
            let gray = (a_gray - b_gray).abs().min(AMPLE_GRAY_DISTANCE);
            (hue + GRAY_WEIGHT * gray).min(DEFECT_WEIGHT * above_ink)
        };
        let scores: Vec<Vec<f32>> = (0..colors.len())
            .map(|second| (0..second).map(|first| score(first, second)).collect())
            .collect();
        let mut best = (-1.0, Vec::new());
        search(&scores, count, &mut Vec::new(), f32::MAX, &mut best);
        best.1.into_iter().map(|index| colors[index]).collect()
    }
}

/// The candidate that is farthest from the nearest of `colors`.
fn farthest(candidates: impl Iterator<Item = Color>, colors: &[Color]) -> Option<Color> {
    let distance_to_nearest = |candidate: Color| {
        colors
            .iter()
            .map(|&color| Vision::Normal.distance(candidate, color))
            .fold(f32::MAX, f32::min)
    };
    let best = candidates
        .map(|candidate| (distance_to_nearest(candidate), candidate))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, candidate)| candidate)
}

/// Extends `chosen`, whose closest pair scores `least`, in every way that could beat `best`.
fn search(
    scores: &[Vec<f32>],
    count: usize,
    chosen: &mut Vec<usize>,
    least: f32,
    best: &mut (f32, Vec<usize>),
) {
    if chosen.len() == count {
        *best = (least, chosen.clone());
        return;
    }
    for next in chosen.last().map_or(0, |last| last + 1)..=scores.len() - (count - chosen.len()) {
        let least = chosen.iter().map(|&index| scores[next][index]).fold(least, f32::min);
        if least > best.0 {
            chosen.push(next);
            search(scores, count, chosen, least, best);
            chosen.pop();
        }
    }
}

impl fmt::Display for Palette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.builtin) {
            (Some(path), _) => path.display().fmt(f),
            (None, Some(builtin)) => f.pad(builtin.name),
            (None, None) => {
                f.write_str(&self.colors.iter().map(Color::to_string).collect::<Vec<_>>().join(","))
            }
        }
    }
}

impl FromStr for Palette {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name =
            text.trim().to_ascii_lowercase().replace(['_', ' '], "-").replace("grey", "gray");
        if let Some(builtin) = BUILTINS.iter().find(|builtin| builtin.name == name) {
            return Ok(Self::of(builtin));
        }
        match palette_text::joined_by_hyphens(text).map_or_else(|| palette_text::list(text), Ok) {
            Ok(colors) => Self::from_colors(colors),
            Err(_) if text.contains("://") => Err(Error::invalid(format!(
                "{} does not end in colors such as 264653-2a9d8f-e9c46a, and nothing is fetched; paste the colors themselves",
                words::quoted(text)
            ))),
            Err(_) if !text.contains([',', ';', '#', '(']) => Err(words::unknown(
                "palette",
                text,
                &BUILTINS.each_ref().map(|builtin| builtin.name),
            )),
            Err(error) => Err(error),
        }
    }
}
