//! The colors of an indexed raster: those of the scene, and the blends along smooth edges.

use foldhash::HashMap;

use crate::render::pixels::{Pixel, Rgba};
use crate::render::stencil::SHADES;

/// The type of a pixel: a byte if the table is small enough.
pub(crate) trait Index: Pixel + PartialEq + Into<u16> + Send + 'static {
    fn new(index: u16) -> Self;
}

impl Index for u8 {
    fn new(index: u16) -> Self {
        index as Self
    }
}

impl Index for u16 {
    fn new(index: u16) -> Self {
        index
    }
}

#[derive(Default, Clone)]
pub(crate) struct ColorTable {
    colors: Vec<Rgba>,
    indexes: HashMap<Rgba, u16>,
}

impl ColorTable {
    pub(crate) fn colors(&self) -> &[Rgba] {
        &self.colors
    }

    pub(crate) fn has_alpha(&self) -> bool {
        self.colors.iter().any(|color| color[3] < u8::MAX)
    }

    /// The index of `color`, which is added if it is new and there is room.
    pub(crate) fn add(&mut self, color: Rgba) -> u16 {
        let Ok(next) = u16::try_from(self.colors.len()) else { return self.nearest(color) };
        *self.indexes.entry(color).or_insert_with(|| {
            self.colors.push(color);
            next
        })
    }

    /// The index of `color`, or else of the color that is most like it.
    pub(crate) fn nearest(&self, color: Rgba) -> u16 {
        let search =
            || (0..self.colors.len()).min_by_key(|&index| distance(self.colors[index], color));
        self.indexes.get(&color).copied().unwrap_or_else(|| search().unwrap_or(0) as u16)
    }

    /// Adds candidates until the table has `limit` colors: each time the one that would otherwise
    /// be shown worst, going by its weight and its distance from the nearest color in the table.
    pub(crate) fn add_most_needed(&mut self, candidates: &[(Rgba, u64)], limit: usize) {
        let distance_to_table = |color: Rgba| {
            self.colors
                .iter()
                .map(|&other| distance(color, other))
                .min()
                .unwrap_or(distance([0; 4], [255; 4]))
        };
        let mut distances: Vec<u32> =
            candidates.iter().map(|&(color, _)| distance_to_table(color)).collect();
        while self.colors.len() < limit {
            let error = |&index: &usize| u64::from(distances[index]) * candidates[index].1;
            let Some(worst) =
                (0..candidates.len()).filter(|index| error(index) > 0).max_by_key(error)
            else {
                return;
            };
            let added = candidates[worst].0;
            self.add(added);
            for (least, &(color, _)) in distances.iter_mut().zip(candidates) {
                *least = distance(color, added).min(*least);
            }
        }
    }
}

/// The sum of the squared differences of the components.
fn distance(a: Rgba, b: Rgba) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

/// An opaque `ink` that covers `shade` of a pixel. They are mixed in sRGB, as viewers smooth text.
pub(super) fn blend(ink: Rgba, under: Rgba, shade: u8) -> Rgba {
    let ink_weight = u32::from(shade) * 255;
    let under_weight = u32::from(SHADES - shade) * u32::from(under[3]);
    let total = ink_weight + under_weight;
    let mix = |part: usize| {
        (u32::from(ink[part]) * ink_weight + u32::from(under[part]) * under_weight + total / 2)
            / total
    };
    let alpha = (total + u32::from(SHADES) / 2) / u32::from(SHADES);
    [mix(0), mix(1), mix(2), alpha].map(|part| part as u8)
}
